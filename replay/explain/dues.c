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
    const struct filed *items[MOST_DUES];
    size_t count;
    bool more;
};

static size_t distance(const struct explainer *explainer, const struct filed *due,
                       const struct trace_step *claim)
{
    /* A receipt is usually written just after its cause. */
    ptrdiff_t gap = explainer_entry(explainer, claim->seq) -
                    explainer_entry(explainer, trace_index_seq(&explainer->own, due));
    return gap >= 0 ? (size_t)gap : explainer->history.count + (size_t)-gap;
}

/* Keeps the nearest, nearest first. */
static void keep_due(const struct explainer *explainer, struct dues *dues, const struct filed *due,
                     const struct trace_step *claim)
{
    size_t at = dues->count;
    dues->more |= at == MOST_DUES;
    dues->count += at < MOST_DUES;
    for (; at > 0 &&
           distance(explainer, dues->items[at - 1], claim) > distance(explainer, due, claim);
         at--) {
        if (at < MOST_DUES)
            dues->items[at] = dues->items[at - 1];
    }
    if (at < MOST_DUES)
        dues->items[at] = due;
}

/* The part of a phase's dues that lies around a claim. */
static struct step_range dues_near(const struct explainer *explainer,
                                   const struct trace_step *claim)
{
    struct step_range all =
        trace_index_dues(&explainer->own, claim->turn, claim->phase, claim->reason);
    struct step_range after = all;
    while (after.first < after.end) {
        const struct filed *middle = after.first + (after.end - after.first) / 2;
        if (explainer_entry(explainer, trace_index_seq(&explainer->own, middle)) <
            explainer_entry(explainer, claim->seq))
            after.first = middle + 1;
        else
            after.end = middle;
    }
    return (struct step_range){after.first - all.first > NEAR ? after.first - NEAR : all.first,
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
static bool is_recorded_apart(const struct explainer *explainer, const struct trace_step *due,
                              const struct trace_step *claim)
{
    const struct history_entry *entry = explainer_entry(explainer, due->seq);
    const struct history_entry *end = explainer_entry(explainer, NO_SEQ);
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

static struct dues find_dues(const struct explainer *explainer, const struct trace_step *claim)
{
    const struct event *event = explainer_event(explainer, claim->seq);
    bool is_missing = claim->verdict == VERDICT_MISSING;
    struct dues all = {0};
    struct dues own = {0};
    struct dues equal = {0};
    for (struct step_range range = dues_near(explainer, claim); range.first < range.end;
         range.first++) {
        struct trace_step due = trace_index_step(&explainer->own, range.first);
        if (claim->world && due.world && due.world != claim->world)
            continue;
        if (claim->verdict && cause_of(claim) && is_recorded_apart(explainer, &due, claim))
            continue;
        keep_due(explainer, &all, range.first, claim);
        if (due.factions != claim->factions)
            continue;
        keep_due(explainer, &own, range.first, claim);
        if (!is_missing && due.amount == event->receipt.amount)
            keep_due(explainer, &equal, range.first, claim);
    }
    if (!claim->verdict && equal.count > 0)
        return (struct dues){{equal.items[0]}, 1, false};
    return own.count > 0 && (is_missing || !claim->verdict || all.count > FEW_DUES) ? own : all;
}

/* The ruling on the last play before a claim that might have paid it; or NULL. */
static const struct trace_step *find_cause(struct explainer *explainer,
                                           const struct trace_step *claim)
{
    int type = cause_of(claim);
    const struct history_entry *entry = explainer_entry(explainer, claim->seq);
    for (int steps = 0; entry > explainer->history.entries && steps < NEAR; steps++) {
        const struct event *event = (--entry)->event;
        if (event && event->type == EVENT_PHASE)
            break;
        struct step_range range = trace_index_at(&explainer->own, entry->seq);
        if (event && event->type == type && range.first < range.end)
            return explainer_step(explainer, range.first);
    }
    return NULL;
}

static bool pays_any(const struct explainer *explainer, const struct dues *dues, int32_t seq)
{
    for (size_t i = 0; i < dues->count; i++) {
        if (trace_index_seq(&explainer->own, dues->items[i]) == seq)
            return true;
    }
    return false;
}

static void add_dues(struct explainer *explainer, const struct subject *subject,
                     const struct trace_step *claim)
{
    const struct trace_step *rule = explainer_ruling(explainer, claim);
    struct dues dues = find_dues(explainer, claim);
    struct step_range due = dues_near(explainer, claim);
    if (rule->kind != STEP_CONCLUSION)
        add_step(explainer, rule, rule->text);
    if (dues.count == 0)
        explainer_add(explainer, LINE_FACT,
                      due.first == due.end
                          ? "Nothing in this phase makes such a receipt due."
                          : "What this phase does make due is for another world, or "
                            "has a receipt of its own.");
    for (size_t i = 0; i < dues.count; i++) {
        const struct trace_step *derived = explainer_step(explainer, dues.items[i]);
        explainer_add_conclusion(explainer, LINE_RESULT, derived);
        if (i == 0 || dues.count <= FEW_DUES)
            add_ruling(explainer, subject, derived, claim->reason);
    }
    if (dues.more)
        explainer_add(explainer, LINE_RESULT,
                      "More is due in this phase; `show receipts` lists it.");
    bool is_doubted = claim->verdict && claim->verdict != VERDICT_MISSING;
    const struct trace_step *cause = is_doubted ? find_cause(explainer, claim) : NULL;
    if (cause && !pays_any(explainer, &dues, cause->seq) &&
        (dues.count == 0 || claim->reason != REASON_HEIGHLINERS)) {
        explainer_add_conclusion(explainer, LINE_RESULT, cause);
        add_ruling(explainer, subject, cause, claim->reason);
    }
}

void add_steps(struct explainer *explainer, const struct subject *subject,
               const struct trace_step *conclusion)
{
    if (conclusion->recorded && !conclusion->unchecked)
        add_dues(explainer, subject, conclusion);
    else
        add_ruling(explainer, subject, conclusion, conclusion->reason);
}
