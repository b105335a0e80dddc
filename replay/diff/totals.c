/* From one game's changes to spice gained and lost, and to what became of its plays. */
#include "replay/diff/totals.h"

#include <stdlib.h>

#include "core/base/numbers.h"

static const int signs[SIDES] = {[BEFORE] = -1, [AFTER] = 1};

/* ---- Sets of numbers, in the differ's scratch ---- */

static void marks_add(struct buffer *marks, uint64_t mark)
{
    buffer_add(marks, &mark, sizeof mark);
}

static void marks_sort(struct buffer *marks)
{
    if (marks->size > 0)
        qsort(marks->bytes, marks->size / sizeof(uint64_t), sizeof(uint64_t), by_number);
}

static bool marks_have(const struct buffer *marks, uint64_t mark)
{
    return marks->size > 0 &&
           bsearch(&mark, marks->bytes, marks->size / sizeof mark, sizeof mark, by_number);
}

/* ---- Spice ---- */

/* A receipt whose recipient falls into doubt is one row removed and another added. This is what the
 * two have in common. */
static uint64_t receipt_mark(const struct receipt_row *receipt, bool same_log)
{
    uint64_t when = same_log ? (uint64_t)receipt->seq
                             : (uint64_t)receipt->turn * PHASE_SLOTS + (uint64_t)receipt->phase;
    return (when * REASON_SLOTS + (uint64_t)receipt->reason) * PLACE_SLOTS +
           (uint64_t)receipt->world;
}

/* A card, a shipment or a revival costs its price whoever receives it, so those receipts cost their
 * payer nothing more. */
static bool is_cut_of_price(const struct receipt_row *receipt)
{
    return receipt->reason == REASON_SALE_INCOME || receipt->reason == REASON_SHIPPING_INCOME ||
           receipt->reason == REASON_TLEILAXU_PAYMENT ||
           (receipt->reason == REASON_OCCUPIER_SHARE &&
            receipt->world != PLACE_SOUTHERN_HEMISPHERE);
}

static void tally_receipt(struct spice_tally *spice, const struct receipt_row *receipt, int sign,
                          bool in_doubt)
{
    if (receipt->status == CERTAINTY_UNRESOLVED) {
        spice->doubts++;
    } else if (in_doubt) {
        spice->in_doubt[receipt->to] += receipt->amount;
    } else {
        spice->income[receipt->to] += sign * receipt->amount;
        if (!is_cut_of_price(receipt))
            spice->income[receipt->from] -= sign * receipt->amount;
    }
}

static void tally_receipts(struct differ *differ, struct spice_tally *spice)
{
    bool same_log = !differ->setting->options->base;
    struct buffer *doubted = &differ->scratch;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < differ->change_count; i++) {
            const struct change *change = &differ->changes[i];
            for (int side = 0; change->view == VIEW_RECEIPTS && change->is_first && side < SIDES;
                 side++) {
                const struct receipt_row *receipt = change->rows[side];
                if (receipt && pass == 0 && receipt->status == CERTAINTY_UNRESOLVED)
                    marks_add(doubted, receipt_mark(receipt, same_log));
                else if (receipt && pass == 1)
                    tally_receipt(spice, receipt, signs[side],
                                  marks_have(doubted, receipt_mark(receipt, same_log)));
            }
        }
        marks_sort(doubted);
    }
}

static void tally_revival(struct spice_tally *spice, const struct change *change)
{
    int32_t costs[SIDES];
    int payer = 0;
    for (int side = 0; side < SIDES; side++) {
        const struct revival_row *revival = change->rows[side];
        costs[side] = revival ? revival->cost : 0;
        if (revival)
            payer = revival->source == SOURCE_EMPEROR_ALLY ? FACTION_EMPEROR : revival->faction;
    }
    if (costs[BEFORE] != NO_NUMBER && costs[AFTER] != NO_NUMBER) {
        spice->prices[payer] += (int64_t)costs[AFTER] - costs[BEFORE];
    } else if (costs[BEFORE] != costs[AFTER]) {
        spice->in_doubt[payer] += costs[costs[BEFORE] == NO_NUMBER ? AFTER : BEFORE];
        spice->doubts++;
    }
}

/* No view has shipments, but where the price is not the recorded one, the audit gives both. */
static void tally_shipment(struct spice_tally *spice, const struct change *change)
{
    int64_t rise = 0;
    for (int side = 0; side < SIDES; side++) {
        const struct audit_row *row = change->rows[side];
        if (row && row->rule != RULE_SHIPMENT_PRICE)
            return;
        if (row && (row->recorded.kind != VALUE_NUMBER || row->derived.kind != VALUE_NUMBER)) {
            spice->doubts++;
            return;
        }
        rise += row ? signs[side] * (row->derived.number - row->recorded.number) : 0;
    }
    spice->prices[change->faction] += rise;
}

/* ---- Plays and rulings ---- */

static uint64_t play_mark(int32_t seq, int side)
{
    return (uint64_t)seq * SIDES + (uint64_t)side;
}

static void mark_illegal_plays(struct differ *differ)
{
    for (int side = 0; side < SIDES; side++) {
        const struct rows *rows = &differ->sides[side].projection.rows[VIEW_AUDIT];
        for (size_t i = 0; i < rows->count; i++) {
            const struct audit_row *row = rows_at(rows, i);
            if (row->verdict == VERDICT_ILLEGAL)
                marks_add(&differ->scratch, play_mark(row->seq, side));
        }
    }
    marks_sort(&differ->scratch);
}

/* A play that breaks some rule on both sides is neither newly legal nor newly illegal. */
static int outcome_of(const struct differ *differ, const struct change *change)
{
    const struct audit_row *before = change->rows[BEFORE];
    const struct audit_row *after = change->rows[AFTER];
    int was = before ? before->verdict : 0;
    int is = after ? after->verdict : 0;
    if (was == is)
        return 0;
    if (is == VERDICT_ILLEGAL)
        return marks_have(&differ->scratch, play_mark(after->seq, BEFORE)) ? 0 : NEWLY_ILLEGAL;
    if (is == VERDICT_UNRESOLVED)
        return NEWLY_UNRESOLVED;
    if (was == VERDICT_ILLEGAL)
        return marks_have(&differ->scratch, play_mark(before->seq, AFTER)) ? 0 : NEWLY_LEGAL;
    if (is != 0)
        return was == 0 || was == VERDICT_UNRESOLVED ? NEWLY_WRONG : 0;
    return was == VERDICT_UNRESOLVED ? NEWLY_DECIDED : NEWLY_RIGHT;
}

static bool list_outcomes(struct differ *differ)
{
    bool same_log = !differ->setting->options->base;
    int32_t last_play = NO_NUMBER; /* which counts once, however many rules it breaks */
    differ->rows.view = &summary_view;
    differ->rows.count = 0;
    if (same_log)
        mark_illegal_plays(differ);
    for (size_t i = 0; i < differ->change_count; i++) {
        const struct change *change = &differ->changes[i];
        int outcome =
            change->view == VIEW_AUDIT && change->is_first ? outcome_of(differ, change) : 0;
        bool is_play = outcome == NEWLY_ILLEGAL || outcome == NEWLY_LEGAL;
        if (outcome == 0 || (same_log && is_play && change->seq == last_play))
            continue;
        last_play = is_play ? change->seq : last_play;
        const struct audit_row *found = change->rows[change->rows[AFTER] ? AFTER : BEFORE];
        struct summary_row *row = rows_add(&differ->rows);
        if (!row)
            return false;
        *row = summary_blank("play");
        row->change = outcome;
        row->seq = change->seq;
        row->turn = change->turn;
        row->phase = change->phase;
        row->faction = change->faction;
        row->rule = found->rule;
        row->text = found->message;
    }
    return true;
}

bool summary_encode(struct differ *differ, struct buffer *result)
{
    struct game_tally tally = {.answer_count = differ->answer_count};
    for (size_t i = 0; i < differ->change_count; i++) {
        const struct change *change = &differ->changes[i];
        for (size_t word = 0; word < LENGTH(tally.causes.bits); word++)
            tally.causes.bits[word] |= change->causes.bits[word];
        if (change->is_first && change->view == VIEW_REVIVALS)
            tally_revival(&tally.spice, change);
        if (change->is_first && change->view == VIEW_AUDIT && !differ->setting->options->base)
            tally_shipment(&tally.spice, change);
    }
    buffer_clear(&differ->scratch);
    tally_receipts(differ, &tally.spice);
    bool failed = differ->scratch.failed;
    buffer_clear(&differ->scratch);
    if (failed || !list_outcomes(differ) || differ->scratch.failed)
        return false;
    buffer_add(result, &tally, sizeof tally);
    buffer_add(result, differ->answers, differ->answer_count * sizeof *differ->answers);
    rows_encode(&differ->rows, result);
    return true;
}
