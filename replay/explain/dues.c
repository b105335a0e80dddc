/* A recorded receipt is judged against what its phase makes due, so its explanation is that of
 * those dues; or, where there is none, of the play that might have paid it. */
#include "replay/explain/explainer.h"

enum {
    MOST_DUES = 6,  /* shown under a recorded receipt */
    FEW_DUES = 2,   /* up to so many, each has its steps */
    NEAR = 256,     /* how far from a receipt its causes are looked for */
    JUST_AFTER = 6, /* how far after its cause a receipt is plainly that cause's */
};

struct dues {
    const struct trace_step *items[MOST_DUES];
    size_t count;
    bool more;
};

static size_t distance(const struct teller *teller, const struct trace_step *due,
                       const struct trace_step *claim)
{
    /* A receipt is usually written just after its cause. */
    ptrdiff_t gap = teller_entry(teller, claim->seq) - teller_entry(teller, due->seq);
    return gap >= 0 ? (size_t)gap : teller->history.count + (size_t)-gap;
}

/* Keeps the nearest, nearest first. */
static void keep_due(const struct teller *teller, struct dues *dues, const struct trace_step *due,
                     const struct trace_step *claim)
{
    size_t at = dues->count;
    dues->more |= at == MOST_DUES;
    dues->count += at < MOST_DUES;
    for (; at > 0 && distance(teller, dues->items[at - 1], claim) > distance(teller, due, claim);
         at--) {
        if (at < MOST_DUES)
            dues->items[at] = dues->items[at - 1];
    }
    if (at < MOST_DUES)
        dues->items[at] = due;
}

/* The part of a phase's dues that lies around a claim. */
static struct shelf dues_near(const struct teller *teller, const struct trace_step *claim)
{
    struct shelf all = account_dues(&teller->own, claim->turn, claim->phase, claim->reason);
    struct shelf after = all;
    while (after.first < after.end) {
        const struct filed *middle = after.first + (after.end - after.first) / 2;
        if (teller_entry(teller, middle->step->seq) < teller_entry(teller, claim->seq))
            after.first = middle + 1;
        else
            after.end = middle;
    }
    return (struct shelf){after.first - all.first > NEAR ? after.first - NEAR : all.first,
                          all.end - after.first > NEAR ? after.first + NEAR : all.end};
}

/* The type of the event that pays it; 0 if it falls due with time. */
static int cause_of(const struct trace_step *claim)
{
    static const int types[REASON_SLOTS] = {
        [REASON_ALLY_SHARE] = EVENT_SHARE,          [REASON_SALE_INCOME] = EVENT_PURCHASE,
        [REASON_SHIPPING_INCOME] = EVENT_SHIPMENT,  [REASON_CHARITY] = EVENT_CHARITY,
        [REASON_CHOAM_INCOME] = EVENT_CHOAM_INCOME, [REASON_CHARITY_BONUS] = EVENT_CHARITY,
        [REASON_TLEILAXU_FREE] = EVENT_REVIVAL,     [REASON_TLEILAXU_PAYMENT] = EVENT_REVIVAL,
        [REASON_TLEILAXU_GHOLA] = EVENT_REVIVAL,    [REASON_HEIGHLINERS] = EVENT_SHIPMENT,
        [REASON_GRUMMAN_TERROR] = EVENT_POWER,      [REASON_ECAZ_POISON] = EVENT_POWER};
    if (claim->reason == REASON_OCCUPIER_SHARE && claim->world != PLACE_SOUTHERN_HEMISPHERE)
        return claim->world == PLACE_JUNCTION ? EVENT_SHIPMENT : EVENT_PURCHASE;
    return types[claim->reason];
}

/* Whether another receipt than the claim, just after the due's cause, records it as it is. */
static bool is_recorded_apart(const struct teller *teller, const struct trace_step *due,
                              const struct trace_step *claim)
{
    const struct history_entry *entry = teller_entry(teller, due->seq);
    const struct history_entry *end = teller_entry(teller, NO_SEQ);
    for (int i = 0; i < JUST_AFTER && ++entry < end; i++) {
        const struct event *event = entry->event;
        if (event && (event->type == cause_of(claim) || event->type == EVENT_PHASE))
            break;
        if (event && event->type == EVENT_RECEIPT && entry->seq != claim->seq &&
            event->receipt.reason == due->reason && event->receipt.amount == due->amount &&
            BIT(event->receipt.to) == due->factions)
            return true;
    }
    return false;
}

static struct dues find_dues(const struct teller *teller, const struct trace_step *claim)
{
    const struct event *event = teller_event(teller, claim->seq);
    bool is_missing = claim->verdict == VERDICT_MISSING;
    struct dues all = {0};
    struct dues own = {0};
    struct dues equal = {0};
    for (struct shelf shelf = dues_near(teller, claim); shelf.first < shelf.end; shelf.first++) {
        const struct trace_step *due = shelf.first->step;
        if (claim->world && due->world && due->world != claim->world)
            continue;
        if (claim->verdict && cause_of(claim) && is_recorded_apart(teller, due, claim))
            continue;
        keep_due(teller, &all, due, claim);
        if (due->factions != claim->factions)
            continue;
        keep_due(teller, &own, due, claim);
        if (!is_missing && due->amount == event->receipt.amount)
            keep_due(teller, &equal, due, claim);
    }
    if (!claim->verdict && equal.count > 0)
        return (struct dues){{equal.items[0]}, 1, false};
    return own.count > 0 && (is_missing || !claim->verdict || all.count > FEW_DUES) ? own : all;
}

/* The ruling on the last play before a claim that might have paid it; or NULL. */
static const struct trace_step *find_cause(const struct teller *teller,
                                           const struct trace_step *claim)
{
    int type = cause_of(claim);
    const struct history_entry *entry = teller_entry(teller, claim->seq);
    for (int steps = 0; entry > teller->history.entries && steps < NEAR; steps++) {
        const struct event *event = (--entry)->event;
        if (event && event->type == EVENT_PHASE)
            break;
        struct shelf shelf = account_at(&teller->own, entry->seq);
        if (event && event->type == type && shelf.first < shelf.end)
            return shelf.first->step;
    }
    return NULL;
}

static bool pays_any(const struct dues *dues, int32_t seq)
{
    for (size_t i = 0; i < dues->count; i++) {
        if (dues->items[i]->seq == seq)
            return true;
    }
    return false;
}

static void add_dues(struct teller *teller, const struct subject *subject,
                     const struct trace_step *claim)
{
    const struct trace_step *rule = account_ruling(&teller->own, claim);
    struct dues dues = find_dues(teller, claim);
    struct shelf due = dues_near(teller, claim);
    if (rule != claim)
        add_step(teller, rule, rule->text);
    if (dues.count == 0)
        teller_add(teller, LINE_FACT,
                   due.first == due.end ? "Nothing in this phase makes such a receipt due."
                                        : "What this phase does make due is for another world, or "
                                          "has a receipt of its own.");
    for (size_t i = 0; i < dues.count; i++) {
        teller_add_conclusion(teller, LINE_RESULT, dues.items[i]);
        if (i == 0 || dues.count <= FEW_DUES)
            add_ruling(teller, subject, dues.items[i], claim->reason);
    }
    if (dues.more)
        teller_add(teller, LINE_RESULT, "More is due in this phase; `show receipts` lists it.");
    bool is_doubted = claim->verdict && claim->verdict != VERDICT_MISSING;
    const struct trace_step *cause = is_doubted ? find_cause(teller, claim) : NULL;
    if (cause && !pays_any(&dues, cause->seq) &&
        (dues.count == 0 || claim->reason != REASON_HEIGHLINERS)) {
        teller_add_conclusion(teller, LINE_RESULT, cause);
        add_ruling(teller, subject, cause, claim->reason);
    }
}

void add_steps(struct teller *teller, const struct subject *subject,
               const struct trace_step *conclusion)
{
    if (conclusion->recorded)
        add_dues(teller, subject, conclusion);
    else
        add_ruling(teller, subject, conclusion, conclusion->reason);
}
