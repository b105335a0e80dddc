/* From one game's changes to spice gained and lost, and to what became of its plays. */
#include "replay/diff/totals.h"

#include <stdlib.h>
#include <xxhash.h>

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

static int64_t marks_count_distinct(const struct buffer *sorted)
{
    const size_t size = sizeof(uint64_t);
    int64_t count = 0;
    for (size_t at = 0; at < sorted->size; at += size)
        count += at == 0 || memcmp(sorted->bytes + at - size, sorted->bytes + at, size) != 0;
    return count;
}

/* ---- Spice ---- */

/* An amount that falls into doubt may be some rows removed and others added. This is what they
 * have in common: as a price to its payer, or else as a receipt. */
static uint64_t posting_mark(const struct posting_row *posting, bool as_price, bool same_log)
{
    const uint64_t meaning[] = {
        (uint64_t)(same_log ? posting->seq : posting->turn * PHASE_SLOTS + posting->phase),
        as_price, (uint64_t)(as_price ? posting->from : posting->world)};
    return XXH3_64bits_withSeed(meaning, sizeof meaning,
                                as_price ? 0 : value_hash(value_text(posting->reason)));
}

/* The plays are held fixed, so it is what was due that tells the sides apart. */
static void tally_posting(struct spice_tally *spice, const struct posting_row *posting, int sign,
                          const struct buffer *doubted, bool same_log)
{
    bool in_doubt = marks_have(doubted, posting_mark(posting, false, same_log));
    if (in_doubt)
        spice->in_doubt[posting->to] += posting->due;
    else
        spice->income[posting->to] += sign * posting->due;
    if (!posting->is_price)
        spice->income[posting->from] -= in_doubt ? 0 : sign * posting->due;
    else if (marks_have(doubted, posting_mark(posting, true, same_log)))
        spice->in_doubt[posting->from] += posting->due;
    else
        spice->prices[posting->from] += sign * posting->due;
}

static void tally_postings(struct differ *differ, struct spice_tally *spice)
{
    bool same_log = !differ->setting->options->base;
    struct buffer *doubted = &differ->scratch;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < differ->change_count; i++) {
            const struct change *change = &differ->changes[i];
            for (int side = 0; change->view == VIEW_POSTINGS && change->is_first && side < SIDES;
                 side++) {
                const struct posting_row *posting = change->rows[side];
                if (posting && pass == 0 && posting->due == NO_NUMBER)
                    marks_add(doubted, posting_mark(posting, posting->is_price, same_log));
                else if (posting && pass == 1 && posting->due != NO_NUMBER)
                    tally_posting(spice, posting, signs[side], doubted, same_log);
            }
        }
        marks_sort(doubted);
    }
    spice->doubts = marks_count_distinct(doubted);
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
    }
    buffer_clear(&differ->scratch);
    tally_postings(differ, &tally.spice);
    bool failed = differ->scratch.failed;
    buffer_clear(&differ->scratch);
    if (failed || !list_outcomes(differ) || differ->scratch.failed)
        return false;
    buffer_add(result, &tally, sizeof tally);
    buffer_add(result, differ->answers, differ->answer_count * sizeof *differ->answers);
    rows_encode(&differ->rows, result);
    return true;
}
