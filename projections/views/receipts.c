/* The receipts view: each receipt is derived once, from its cause. */
#include <inttypes.h>

#include "projections/folding.h"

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
    };
    buffer_add_text(text, phrases[reason]);
    if (reason <= REASON_OCCUPIER_SHARE) {
        buffer_add_byte(text, ' ');
        buffer_add_text(text, world ? place_title(world) : "a world");
    } else if (world) {
        buffer_format(text, " on %s", place_title(world));
    }
}

static void add_due(struct fold *fold, const struct award *award, struct condition condition)
{
    struct ledger *ledger = &fold->ledger;
    if (!fold->auditing)
        return;
    if (ARRAY_RESERVE(ledger->dues, ledger->due_capacity, ledger->due_count + 1))
        ledger->dues[ledger->due_count++] = (struct due){*award, condition, fold->entry->seq};
    else
        fold->failed = true;
}

static void add_row(struct fold *fold, const struct award *award, int status)
{
    struct receipt_row *row = fold_row(fold, VIEW_RECEIPTS);
    if (row)
        *row = (struct receipt_row){fold->entry->seq, fold->game.turn, fold->game.phase,
                                    award->reason,    award->world,    award->from,
                                    award->to,        status,          award->amount};
}

void receipts_add(struct fold *fold, const struct award *award)
{
    add_due(fold, award, (struct condition){0});
    add_row(fold, award, fold->provisional ? STANDING_PROVISIONAL : STANDING_SETTLED);
}

static void settle(struct fold *fold, const struct award *award)
{
    receipts_add(fold, award);
    if (!fold->hearing.trace)
        return;
    struct buffer *text = fold_text(fold);
    buffer_format(text, "%" PRId64 " spice goes to %s ", award->amount, faction_title(award->to));
    receipts_describe(award->reason, award->world, text);
    buffer_format(text, ", paid by %s%s.", faction_title(award->from),
                  fold->provisional ? ", if the phase ends as it stands" : "");
    conclude(fold, (struct trace_step){.rule = RULE_OF_REASON(award->reason),
                                       .world = award->world,
                                       .factions = (uint32_t)BIT(award->to),
                                       .amount = award->amount,
                                       .reason = award->reason});
}

static bool same_cause(const struct award *a, const struct award *b)
{
    return a->reason == b->reason && a->world == b->world;
}

static bool is_settled(const struct hearing *hearing, const struct award *award)
{
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        const struct award *other = branch->awards;
        const struct award *end = other + branch->award_count;
        while (other < end && !(same_cause(award, other) && other->from == award->from &&
                                other->to == award->to && other->amount == award->amount))
            other++;
        if (other == end)
            return false;
    }
    return !hearing->reading.lost;
}

static void label_awards(const struct outcome *outcome, const void *cause, struct buffer *text)
{
    size_t start = text->size;
    for (size_t i = 0; i < outcome->award_count; i++) {
        const struct award *award = &outcome->awards[i];
        if (same_cause(award, cause))
            buffer_format(text, "%s%" PRId64 " to %s", text->size > start ? " and " : "",
                          award->amount, faction_title(award->to));
    }
    if (text->size == start)
        buffer_add_text(text, "nothing");
}

/* One row for all the unsettled awards of that cause, with whatever they have in common. Where some
 * reading pays nothing, the doubt is about the recipient if that is an occupier, else the amount.
 */
static void leave_unresolved(struct fold *fold, const struct award *cause)
{
    const struct hearing *hearing = &fold->hearing;
    struct award common = *cause;
    size_t paying = 0;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        bool pays = false;
        for (const struct award *award = branch->awards;
             award < branch->awards + branch->award_count; award++) {
            if (!same_cause(award, cause) || is_settled(hearing, award))
                continue;
            pays = true;
            common.from = award->from == common.from ? common.from : 0;
            common.to = award->to == common.to ? common.to : 0;
            common.amount = award->amount == common.amount ? common.amount : NO_NUMBER;
        }
        paying += pays;
    }
    bool to_occupier = cause->reason == REASON_OCCUPATION || cause->reason == REASON_OCCUPIER_SHARE;
    bool whole = paying == hearing->count && !hearing->reading.lost;
    if (!whole && to_occupier)
        common.to = 0;
    if ((!whole && !to_occupier) || hearing->reading.lost)
        common.amount = NO_NUMBER;
    add_row(fold, &common, STANDING_UNRESOLVED);
    if (!fold->auditing)
        return;
    buffer_add_text(fold_text(fold), "The rules do not settle what is due ");
    receipts_describe(cause->reason, cause->world, &fold->text);
    buffer_add_byte(&fold->text, '.');
    readings_describe(fold, label_awards, cause);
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
    fold->ledger.lost |= hearing->reading.lost;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        for (const struct award *award = branch->awards;
             award < branch->awards + branch->award_count; award++) {
            if (is_settled(hearing, award)) {
                if (i == 0)
                    settle(fold, award);
                continue;
            }
            if (!hearing->reading.lost)
                add_due(fold, award, branch->condition);
            if (!(reported & BIT(award->reason)))
                leave_unresolved(fold, award);
            reported |= BIT(award->reason);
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
        if (hearing->branches[i].award_count > 0)
            return;
    }
    leave_unresolved(fold, &(struct award){.reason = reason, .world = world});
}
