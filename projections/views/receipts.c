/* The receipts view: each receipt is derived once, from its cause. */
#include <inttypes.h>

#include "projections/folding.h"

static_assert(REASON_SLOTS <= (int)SET_BITS, "reasons are kept in sets");

void receipts_describe(int reason, int world, struct buffer *text)
{
    static const char *const phrases[REASON_SLOTS] = {
        [REASON_OCCUPATION] = "for occupying",
        [REASON_ALLY_SHARE] = "as an ally's share from",
        [REASON_OCCUPIER_SHARE] = "as the occupier's half from",
        [REASON_GIEDI_BONUS] = "as Giedi Prime's bonus",
        [REASON_SALE_INCOME] = "from a card sale",
        [REASON_SHIPPING_INCOME] = "from shipping",
        [REASON_CHARITY] = "in charity",
        [REASON_CHOAM_INCOME] = "as CHOAM's income",
        [REASON_CHARITY_BONUS] = "as the Low bonus on charity",
        [REASON_TLEILAXU_FREE] = "for a free revival",
        [REASON_TLEILAXU_PAYMENT] = "for a paid revival",
        [REASON_TLEILAXU_GHOLA] = "for a Ghola",
        [REASON_AXLOTL_TANKS] = "from Axlotl Tanks",
        [REASON_HEIGHLINERS] = "from Heighliners",
        [REASON_SPICE_PRODUCTION] = "from Spice Production",
        [REASON_REFUND] = "as a refund after Recruits",
        [REASON_GRUMMAN_TERROR] = "for a Terror change",
        [REASON_ECAZ_POISON] = "for discarded poison",
        [REASON_SUPPORT_SHARE] = "as its share of a battle's support",
        [REASON_LEADER_BOUNTY] = "for the leaders killed in a battle",
    };
    buffer_add_text(text, phrases[reason]);
    if (reason <= REASON_OCCUPIER_SHARE) {
        buffer_add_byte(text, ' ');
        buffer_add_text(text, world ? place_title(world) : "a world");
    } else if (world) {
        buffer_format(text, " on %s", place_title(world));
    }
}

static void add_due(struct fold *fold, const struct derived_receipt *derived,
                    struct condition condition, bool allowed)
{
    struct reconciler *reconciler = &fold->reconciler;
    if (!fold->auditing)
        return;
    if (ARRAY_RESERVE(reconciler->dues, reconciler->due_capacity, reconciler->due_count + 1))
        reconciler->dues[reconciler->due_count++] =
            (struct due){*derived, condition, fold->entry->seq,
                         battle_of_receipt(fold, derived->reason, derived->to), allowed};
    else
        fold->failed = true;
}

static void add_row(struct fold *fold, const struct derived_receipt *derived, int status)
{
    struct receipt_row *row = fold_row(fold, VIEW_RECEIPTS);
    if (row)
        *row = (struct receipt_row){fold->entry->seq, fold->game.turn, fold->game.phase,
                                    derived->reason,  derived->world,  derived->from,
                                    derived->to,      status,          derived->amount};
}

/* A battle's receipts are heard at the close, but do not wait for it. */
static bool awaits_close(const struct fold *fold, const struct derived_receipt *derived)
{
    return fold->provisional && !is_battle_reason(derived->reason);
}

void receipts_add(struct fold *fold, const struct derived_receipt *derived)
{
    add_due(fold, derived, (struct condition){0}, false);
    if (fold->books.kept)
        books_note_receipt(fold, derived);
    add_row(fold, derived, awaits_close(fold, derived) ? CERTAINTY_PROVISIONAL : CERTAINTY_SETTLED);
}

void receipts_allow(struct fold *fold, const struct derived_receipt *most)
{
    add_due(fold, most, (struct condition){0}, true);
}

static void settle(struct fold *fold, const struct derived_receipt *derived)
{
    receipts_add(fold, derived);
    if (!fold->hearing.trace)
        return;
    struct buffer *text = fold_text(fold);
    buffer_format(text, "%" PRId64 " spice goes to %s ", derived->amount,
                  faction_title(derived->to));
    receipts_describe(derived->reason, derived->world, text);
    buffer_format(text, ", paid by %s%s.", faction_title(derived->from),
                  awaits_close(fold, derived) ? ", if the phase ends as it stands" : "");
    conclude(fold, (struct trace_step){.rule = RULE_OF_REASON(derived->reason),
                                       .world = derived->world,
                                       .factions = (uint32_t)BIT(derived->to),
                                       .amount = derived->amount,
                                       .reason = derived->reason});
}

static bool same_cause(const struct derived_receipt *a, const struct derived_receipt *b)
{
    return a->reason == b->reason && a->world == b->world;
}

static bool is_settled(const struct hearing *hearing, const struct derived_receipt *derived)
{
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        const struct derived_receipt *other = branch->receipts;
        const struct derived_receipt *end = other + branch->receipt_count;
        while (other < end && !(same_cause(derived, other) && other->from == derived->from &&
                                other->to == derived->to && other->amount == derived->amount))
            other++;
        if (other == end)
            return false;
    }
    return !hearing->reading.lost;
}

static void label_receipts(const struct outcome *outcome, const void *cause, struct buffer *text)
{
    size_t start = text->size;
    for (size_t i = 0; i < outcome->receipt_count; i++) {
        const struct derived_receipt *derived = &outcome->receipts[i];
        if (same_cause(derived, cause))
            buffer_format(text, "%s%" PRId64 " to %s", text->size > start ? " and " : "",
                          derived->amount, faction_title(derived->to));
    }
    if (text->size == start)
        buffer_add_text(text, "nothing");
}

/* One row for all the unsettled receipts of that cause, with whatever they have in common. Where
 * some reading pays nothing, the doubt is about the recipient if that is an occupier, else the
 * amount.
 */
static void leave_unresolved(struct fold *fold, const struct derived_receipt *cause)
{
    const struct hearing *hearing = &fold->hearing;
    struct derived_receipt common = *cause;
    size_t paying = 0;
    uint32_t recipients = 0;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        bool pays = false;
        for (const struct derived_receipt *derived = branch->receipts;
             derived < branch->receipts + branch->receipt_count; derived++) {
            if (!same_cause(derived, cause) || is_settled(hearing, derived))
                continue;
            pays = true;
            recipients |= BIT(derived->to);
            common.from = derived->from == common.from ? common.from : 0;
            common.to = derived->to == common.to ? common.to : 0;
            common.amount = derived->amount == common.amount ? common.amount : NO_NUMBER;
        }
        paying += pays;
    }
    bool to_occupier = cause->reason == REASON_OCCUPATION || cause->reason == REASON_OCCUPIER_SHARE;
    bool whole = paying == hearing->count && !hearing->reading.lost;
    if (!whole && to_occupier)
        common.to = 0;
    if ((!whole && !to_occupier) || hearing->reading.lost)
        common.amount = NO_NUMBER;
    add_row(fold, &common, CERTAINTY_UNRESOLVED);
    if (fold->books.kept)
        books_note_doubt(fold, cause, is_settled);
    if (!fold->auditing)
        return;
    buffer_add_text(fold_text(fold), "The rules do not settle what is due ");
    receipts_describe(cause->reason, cause->world, &fold->text);
    buffer_add_byte(&fold->text, '.');
    fold->others = recipients;
    readings_describe(fold, label_receipts, cause);
    audit_add(fold, (struct audit_row){.verdict = VERDICT_UNRESOLVED,
                                       .rule = RULE_OF_REASON(cause->reason),
                                       .faction = common.to,
                                       .world = cause->world,
                                       .reason = cause->reason});
}

bool receipts_settle(struct fold *fold)
{
    const struct hearing *hearing = &fold->hearing;
    uint32_t reported = 0; /* a rule pays each reason from one world at most */
    fold->reconciler.lost |= hearing->reading.lost;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        for (const struct derived_receipt *derived = branch->receipts;
             derived < branch->receipts + branch->receipt_count; derived++) {
            if (is_settled(hearing, derived)) {
                if (i == 0)
                    settle(fold, derived);
                continue;
            }
            if (!hearing->reading.lost)
                add_due(fold, derived, branch->condition, false);
            if (!(reported & BIT(derived->reason)))
                leave_unresolved(fold, derived);
            reported |= BIT(derived->reason);
        }
    }
    return reported != 0;
}

void receipts_doubt(struct fold *fold, int reason, int world)
{
    const struct hearing *hearing = &fold->hearing;
    if (!hearing->reading.lost)
        return;
    for (size_t i = 0; i < hearing->count; i++) {
        if (hearing->branches[i].receipt_count > 0)
            return;
    }
    leave_unresolved(fold, &(struct derived_receipt){.reason = reason, .world = world});
}
