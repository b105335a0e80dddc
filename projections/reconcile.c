/* Holds a phase's recorded receipts against its derived ones as it closes, group by group: the same
 * reason, world and recipient. A group whose dues are in doubt is compared under each reading. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/base/numbers.h"
#include "projections/folding.h"

/* Sorting works on one number: what to sort by, above an index. */
enum { INDEX_BITS = 24, FEW = 24 };
static_assert((MOST_TERMS + 2 * LIMIT_EVENTS) * MOST_RECEIPTS < 1 << INDEX_BITS,
              "an index holds all the dues of a phase, settled or on a condition");

static uint64_t sortable(uint64_t key, size_t index)
{
    return key << INDEX_BITS | index;
}

static uint64_t key_of(uint64_t item)
{
    return item >> INDEX_BITS;
}

static size_t index_of(uint64_t item)
{
    return (size_t)(item & (BIT(INDEX_BITS) - 1));
}

static void sort(uint64_t *items, size_t count)
{
    if (count > FEW) {
        qsort(items, count, sizeof *items, by_number);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1] > item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static_assert(PLACE_SLOTS <= 16 && FACTION_SLOTS <= 16, "a group's key has 4 bits for each");

static uint64_t group_key(int battle, int reason, int world, int to)
{
    return (uint64_t)battle << 16 | (uint64_t)reason << 8 | (uint64_t)world << 4 | (uint64_t)to;
}

static const struct receipt_event *claim_at(const struct reconciler *reconciler, size_t index)
{
    return &reconciler->claims.items[index].entry->event->receipt;
}

struct group {
    const struct reconciler *reconciler;
    int battle, reason, world, to;
    const uint64_t *claims, *dues;
    size_t claim_count, due_count;
    uint64_t *amounts; /* room for both, to pair them off in */
};

/* What a comparison leaves, as the figures of its outcome. A claim is its index, or NO_FIGURE. */
enum {
    FIRST_CLAIM_LEFT,
    CLAIMED_LEFT,
    DUE_LEFT,
    DUES_LEFT,
    DUE_IN_ALL,
    CLAIMED_IN_ALL,
    STRANGER_CLAIM,
    PAYERS
};
static_assert(PAYERS < (int)FIGURE_COUNT, "an outcome has room for these");

/* Equal amounts pair off, the earliest first. The dues that are left stay at the front of `dues`.
 */
static void pair_off(const uint64_t *claims, size_t claim_count, uint64_t *dues, size_t due_count,
                     int64_t *figures)
{
    size_t due = 0;
    for (size_t claim = 0; claim < claim_count || due < due_count;) {
        if (claim < claim_count && due < due_count && key_of(claims[claim]) == key_of(dues[due])) {
            claim++;
            due++;
        } else if (claim < claim_count &&
                   (due == due_count || key_of(claims[claim]) < key_of(dues[due]))) {
            int64_t index = (int64_t)index_of(claims[claim]);
            figures[FIRST_CLAIM_LEFT] = figures[FIRST_CLAIM_LEFT] == NO_FIGURE
                                            ? index
                                            : least_of(index, figures[FIRST_CLAIM_LEFT]);
            figures[CLAIMED_LEFT] += (int64_t)key_of(claims[claim++]);
        } else {
            figures[DUE_LEFT] += (int64_t)key_of(dues[due]);
            dues[figures[DUES_LEFT]++] = dues[due++];
        }
    }
}

static void compare_group(const struct game *game, const struct event *event,
                          struct hearing *hearing)
{
    (void)event;
    const struct group *group = hearing->context;
    int64_t *figures = hearing->outcome->figures;
    memset(figures, 0, sizeof hearing->outcome->figures);
    figures[FIRST_CLAIM_LEFT] = figures[STRANGER_CLAIM] = NO_FIGURE;
    hearing->reading.lost |= group->reconciler->lost;
    uint64_t *dues = group->amounts;
    size_t due_count = 0;
    for (size_t i = 0; i < group->due_count; i++) {
        const struct due *due = &group->reconciler->dues[index_of(group->dues[i])];
        if (due->allowed || (due->condition.count > 0 &&
                             !condition_holds(&game->doubts, due->condition, &hearing->reading)))
            continue;
        dues[due_count++] = sortable((uint64_t)due->derived.amount, index_of(group->dues[i]));
        figures[DUE_IN_ALL] += due->derived.amount;
        figures[PAYERS] |= (int64_t)BIT(due->derived.from);
    }
    uint64_t *claims = dues + due_count;
    for (size_t i = group->claim_count; i-- > 0;) {
        const struct receipt_event *claim = claim_at(group->reconciler, index_of(group->claims[i]));
        claims[i] = sortable((uint64_t)claim->amount, index_of(group->claims[i]));
        figures[CLAIMED_IN_ALL] += claim->amount;
        if (claim->from && due_count > 0 && !((uint64_t)figures[PAYERS] & BIT(claim->from)))
            figures[STRANGER_CLAIM] = (int64_t)index_of(group->claims[i]);
    }
    sort(dues, due_count);
    sort(claims, group->claim_count);
    pair_off(claims, group->claim_count, dues, due_count, figures);
}

static bool has_wrong_sum(const struct outcome *outcome)
{
    return outcome->figures[FIRST_CLAIM_LEFT] != NO_FIGURE &&
           outcome->figures[CLAIMED_LEFT] != outcome->figures[DUE_LEFT];
}

/* The claim that a reading finds wrong, or NO_FIGURE. */
static int64_t wrong_claim(const struct outcome *outcome)
{
    return outcome->figures[has_wrong_sum(outcome) ? FIRST_CLAIM_LEFT : STRANGER_CLAIM];
}

static bool leaves_unrecorded(const struct outcome *outcome)
{
    return outcome->figures[FIRST_CLAIM_LEFT] == NO_FIGURE && outcome->figures[DUES_LEFT] > 0;
}

static void label_due(const struct outcome *outcome, const void *context, struct buffer *text)
{
    (void)context;
    if (outcome->figures[DUE_IN_ALL] == 0)
        buffer_add_text(text, "nothing is due");
    else
        buffer_format(text, "%" PRId64 " is due", outcome->figures[DUE_IN_ALL]);
}

static bool has_cause(const struct due *due, const struct group *group)
{
    return due->derived.reason == group->reason &&
           (due->derived.world == group->world || !group->world || !due->derived.world);
}

/* Names the others to whom that reason paid in this phase. */
static void describe_owed(struct fold *fold, const struct group *group)
{
    int64_t certain[FACTION_SLOTS] = {0};
    uint32_t possible = 0;
    for (size_t i = 0; i < fold->reconciler.due_count; i++) {
        const struct due *due = &fold->reconciler.dues[i];
        if (due->allowed || !has_cause(due, group) ||
            (due->derived.to == group->to && (due->derived.world || !group->world)))
            continue;
        fold->others |= BIT(due->derived.to);
        if (due->condition.count == 0)
            certain[due->derived.to] += due->derived.amount;
        else
            possible |= BIT(due->derived.to);
    }
    /* The sentence goes on. */
    fold->text.size -= fold->text.size > 0;
    FOR_EACH_BIT (faction, fold->game.board.factions) {
        if (certain[faction] > 0)
            buffer_format(&fold->text, "; %" PRId64 " is owed to %s%s", certain[faction],
                          faction_title(faction), faction == group->to ? ", from no world" : "");
    }
    if (possible)
        buffer_format(&fold->text, "; it may be owed to %s",
                      list_factions(&fold->hearing, possible, "or"));
    buffer_add_byte(&fold->text, '.');
}

static struct audit_row row_of(const struct group *group, int verdict, int64_t recorded,
                               int64_t derived)
{
    return (struct audit_row){.verdict = verdict,
                              .rule = RULE_OF_REASON(group->reason),
                              .faction = group->to,
                              .world = group->world,
                              .recorded = value_number(recorded),
                              .derived = value_number(derived),
                              .reason = group->reason};
}

/* Starts a ruling at an entry, which rests on the causes of the dues that bear on the group. */
static void begin_group_ruling(struct fold *fold, const struct group *group,
                               const struct history_entry *entry)
{
    enum { MOST_CITED = 12 };
    struct hearing *hearing = &fold->hearing;
    fold->entry = entry;
    if (!hearing->trace)
        return;
    begin_ruling(fold);
    hearing->trace->context.recorded = true;
    hearing->reading.depth = hearing->reading.planned = 0;
    SAY_IN_GENERAL(hearing, RULE_OF_REASON(group->reason));
    for (size_t i = 0; i < group->due_count && i < MOST_CITED; i++) {
        const struct due *due = &fold->reconciler.dues[index_of(group->dues[i])];
        if (!due->allowed)
            SAY_FACT(hearing, due->seq, due->derived.world, "The rules %s %s %" PRId64 " spice.",
                     due->condition.count ? "may give" : "give", faction_title(due->derived.to),
                     due->derived.amount);
    }
}

static void start_sentence(struct fold *fold, const struct group *group, const char *opening,
                           int64_t amount)
{
    buffer_format(fold_text(fold), "%s %s %" PRId64 " ", opening, faction_title(group->to), amount);
    receipts_describe(group->reason, group->world, &fold->text);
}

/* Reports a claim that `example`'s reading finds wrong; `certain` if all of them find one so. */
static void report_wrong(struct fold *fold, const struct group *group,
                         const struct outcome *example, bool certain)
{
    const int64_t *figures = example->figures;
    const struct receipt_event *claim = claim_at(&fold->reconciler, (size_t)wrong_claim(example));
    struct buffer *text = &fold->text;
    begin_group_ruling(fold, group, fold->reconciler.claims.items[wrong_claim(example)].entry);
    int64_t claimed = has_wrong_sum(example) ? figures[CLAIMED_LEFT] : claim->amount;
    struct audit_row row = row_of(group, certain ? VERDICT_WRONG : VERDICT_UNRESOLVED, claimed,
                                  settled_figure(fold, (enum figure)DUE_LEFT));
    bool in_doubt = !certain || !readings_agree(fold, (enum figure)DUE_IN_ALL);
    start_sentence(fold, group, "The log pays", claim->amount);
    int64_t rest = (in_doubt ? figures[CLAIMED_IN_ALL] : claimed) - claim->amount;
    if (rest > 0)
        buffer_format(text, " here and %" PRId64 " %s this phase", rest,
                      in_doubt ? "more in" : "later in");
    if (in_doubt) {
        buffer_add_text(text, certain ? ", which no reading of the rules gives."
                                      : ", which the rules do not settle.");
        readings_describe(fold, label_due, NULL);
        row.derived = value_number(NO_NUMBER);
    } else if (!has_wrong_sum(example)) {
        buffer_format(text, " from %s, but the payer is %s.", faction_title(claim->from),
                      list_factions(&fold->hearing, (uint32_t)figures[PAYERS], "or"));
        fold->others = (uint32_t)(BIT(claim->from) | (uint64_t)figures[PAYERS]);
        row.recorded = value_text(payer_names.words[claim->from]);
        row.derived = value_text(names_word(&payer_names, set_only((uint32_t)figures[PAYERS])));
    } else if (figures[DUE_LEFT] > 0) {
        buffer_format(text, ", but %" PRId64 " is owed to %s.", figures[DUE_LEFT],
                      faction_title(group->to));
    } else {
        buffer_format(text, ", but nothing%s is owed to %s.",
                      figures[DUE_IN_ALL] > 0 ? " more" : "", faction_title(group->to));
    }
    if (certain && settled_figure(fold, (enum figure)DUE_IN_ALL) == 0)
        describe_owed(fold, group);
    audit_add(fold, row);
}

static void report_missing(struct fold *fold, const struct group *group,
                           const struct history_entry *closing)
{
    const int64_t *figures = fold->hearing.branches->figures;
    bool plain = hearing_is_plain(fold);
    for (int64_t i = 0; i < (plain ? figures[DUES_LEFT] : 1); i++) {
        int64_t amount = plain ? (int64_t)key_of(group->amounts[i])
                               : settled_figure(fold, (enum figure)DUE_LEFT);
        begin_group_ruling(fold, group, closing);
        if (amount == NO_NUMBER) {
            buffer_format(fold_text(fold), "The log lacks a receipt to %s ",
                          faction_title(group->to));
            receipts_describe(group->reason, group->world, &fold->text);
            buffer_add_byte(&fold->text, '.');
            readings_describe(fold, label_due, NULL);
        } else {
            start_sentence(fold, group, "The log never pays", amount);
            buffer_add_byte(&fold->text, '.');
        }
        audit_add(fold, row_of(group, VERDICT_MISSING, NO_NUMBER, amount));
    }
}

/* For the trace: every other recorded receipt has a ruling too. */
static void approve_others(struct fold *fold, const struct group *group, int64_t reported)
{
    for (size_t i = 0; i < group->claim_count; i++) {
        size_t index = index_of(group->claims[i]);
        if ((int64_t)index == reported)
            continue;
        begin_group_ruling(fold, group, fold->reconciler.claims.items[index].entry);
        start_sentence(fold, group, reported == NO_FIGURE ? "The log rightly pays" : "The log pays",
                       claim_at(&fold->reconciler, index)->amount);
        if (reported == NO_FIGURE)
            buffer_add_byte(&fold->text, '.');
        else
            buffer_format(&fold->text, ", which is judged together with event %d.",
                          fold->reconciler.claims.items[reported].entry->seq);
        conclude(fold, (struct trace_step){.rule = RULE_OF_REASON(group->reason),
                                           .world = group->world,
                                           .factions = (uint32_t)BIT(group->to),
                                           .reason = group->reason,
                                           .shares_fault = reported != NO_FIGURE});
    }
}

/* With nothing to hold them against, a group's receipts are not checked. */
static void excuse_group(struct fold *fold, const struct group *group, const char *needs)
{
    const struct history_entry *closing = fold->entry;
    for (size_t i = 0; i < group->claim_count; i++) {
        begin_group_ruling(fold, group,
                           fold->reconciler.claims.items[index_of(group->claims[i])].entry);
        unchecked_add(fold, (struct skipped_check){RULE_OF_REASON(group->reason), needs});
    }
    fold->projection->compared -= (int64_t)group->claim_count;
    fold->entry = closing;
}

static const char *untold_needs(int reason)
{
    return is_battle_reason(reason)
               ? "its battle's result and each side's `support`, which were not checked"
               : "the `paid` of each shipment in its phase";
}

/* Whether what is not checked could account for the claims that a reading finds wrong. */
static bool may_be_untold(const struct group *group, const struct outcome *outcome)
{
    int64_t allowed = 0;
    for (size_t i = 0; i < group->due_count; i++) {
        const struct due *due = &group->reconciler->dues[index_of(group->dues[i])];
        allowed += due->allowed ? due->derived.amount : 0;
    }
    int64_t claimed = outcome->figures[CLAIMED_LEFT];
    int64_t surplus = claimed - outcome->figures[DUE_LEFT];
    return allowed > 0 && (claimed <= allowed || (surplus >= 0 && surplus <= allowed));
}

static void judge_group(struct fold *fold, const struct group *group)
{
    struct hearing *hearing = &fold->hearing;
    const struct history_entry *closing = fold->entry;
    hearing->context = group;
    hear_event(fold, compare_group, NULL, 0);
    const struct outcome *example = NULL;
    size_t wrong = 0;
    size_t unrecorded = 0;
    for (size_t i = hearing->count; i-- > 0;) {
        bool is_wrong = wrong_claim(&hearing->branches[i]) != NO_FIGURE;
        example = is_wrong ? &hearing->branches[i] : example;
        wrong += is_wrong;
        unrecorded += leaves_unrecorded(&hearing->branches[i]);
    }
    if (example && may_be_untold(group, example)) {
        excuse_group(fold, group, untold_needs(group->reason));
        settle_dismiss(fold);
        return;
    }
    if (example)
        report_wrong(fold, group, example, wrong == hearing->count && !hearing->reading.lost);
    if (unrecorded == hearing->count && !hearing->reading.lost) {
        fold->projection->not_recorded += hearing->branches->figures[DUES_LEFT];
        if (fold->game.complete && !fold->provisional)
            report_missing(fold, group, closing);
    }
    if (hearing->trace)
        approve_others(fold, group, example ? wrong_claim(example) : NO_FIGURE);
    fold->entry = closing;
    settle_dismiss(fold);
}

/* Most phases record just what is due, in its order. */
static bool matches_in_order(const struct reconciler *reconciler)
{
    for (size_t i = 0;
         reconciler->claims.count == reconciler->due_count && i < reconciler->due_count; i++) {
        const struct receipt_event *claim = claim_at(reconciler, i);
        const struct due *due = &reconciler->dues[i];
        if (reconciler->claims.items[i].entry->event->exempt || due->condition.count > 0 ||
            due->allowed || due->battle != reconciler->claims.items[i].battle ||
            claim->reason != due->derived.reason || claim->world != due->derived.world ||
            claim->to != due->derived.to || claim->amount != due->derived.amount ||
            (claim->from && claim->from != due->derived.from))
            return false;
    }
    return reconciler->claims.count == reconciler->due_count;
}

static int by_key(const void *key, const void *item)
{
    return compare_numbers(*(const uint64_t *)key, key_of(*(const uint64_t *)item));
}

/* A recorded receipt that leaves out its world stands for the worlds that no other one names. */
static uint64_t due_key(const struct due *due, const uint64_t *claims, size_t count)
{
    const struct derived_receipt *derived = &due->derived;
    uint64_t exact = group_key(due->battle, derived->reason, derived->world, derived->to);
    uint64_t loose = group_key(due->battle, derived->reason, 0, derived->to);
    return derived->world && bsearch(&loose, claims, count, sizeof *claims, by_key) &&
                   !bsearch(&exact, claims, count, sizeof *claims, by_key)
               ? loose
               : exact;
}

static size_t run_length(const uint64_t *items, const uint64_t *end, uint64_t key)
{
    size_t length = 0;
    while (items + length < end && key_of(items[length]) == key)
        length++;
    return length;
}

APART static void judge_groups(struct fold *fold)
{
    struct reconciler *reconciler = &fold->reconciler;
    size_t total = reconciler->claims.count + reconciler->due_count;
    if (!ARRAY_RESERVE(reconciler->order, reconciler->order_capacity, 2 * total)) {
        fold->failed = true;
        return;
    }
    uint64_t *claims = reconciler->order;
    uint64_t *dues = claims + reconciler->claims.count;
    uint64_t *end = dues + reconciler->due_count;
    uint32_t exempt[FACTION_SLOTS] = {0}; /* by recipient, the reasons that are not checked */
    for (size_t i = 0; i < reconciler->claims.count; i++) {
        const struct receipt_event *claim = claim_at(reconciler, i);
        claims[i] =
            sortable(group_key(reconciler->claims.items[i].battle, claim->reason,
                               is_battle_reason(claim->reason) ? 0 : claim->world, claim->to),
                     i);
        if (reconciler->claims.items[i].entry->event->exempt)
            exempt[claim->to] |= BIT(claim->reason);
    }
    sort(claims, reconciler->claims.count);
    for (size_t i = 0; i < reconciler->due_count; i++)
        dues[i] = sortable(due_key(&reconciler->dues[i], claims, reconciler->claims.count), i);
    sort(dues, reconciler->due_count);

    struct group group = {.reconciler = reconciler, .claims = claims, .dues = dues, .amounts = end};
    while (group.claims < dues || group.dues < end) {
        bool claimed = group.claims < dues &&
                       (group.dues == end || key_of(*group.claims) < key_of(*group.dues));
        uint64_t key = key_of(claimed ? *group.claims : *group.dues);
        group.battle = (int)(key >> 16);
        group.reason = (int)(key >> 8 & 0xff);
        group.world = (int)(key >> 4 & 0xf);
        group.to = (int)(key & 0xf);
        group.claim_count = run_length(group.claims, dues, key);
        group.due_count = run_length(group.dues, end, key);
        if (exempt[group.to] & BIT(group.reason))
            excuse_group(
                fold, &group,
                "a judge's word on the exempt receipt of this phase, reason and recipient");
        else if (group.battle == UNCHECKED_BATTLE)
            excuse_group(fold, &group, untold_needs(group.reason));
        else
            judge_group(fold, &group);
        group.claims += group.claim_count;
        group.dues += group.due_count;
    }
}

void reconcile_close(struct fold *fold)
{
    struct reconciler *reconciler = &fold->reconciler;
    fold->projection->compared += (int64_t)reconciler->claims.count;
    /* While a phase is open nothing is missing, so dues alone give a growing fold no row. */
    bool only_claims = fold->provisional && fold->plan->growing;
    if (reconciler->claims.count + (only_claims ? 0 : reconciler->due_count) > 0 &&
        (fold->hearing.trace || !matches_in_order(reconciler)))
        judge_groups(fold);
    reconciler->due_count = reconciler->claims.count = reconciler->shares.count = 0;
    reconciler->lost = false;
}

void reconcile_sort_claims(struct fold *fold)
{
    struct kept_list *claims = &fold->reconciler.claims;
    for (size_t i = fold->battle_receipts.first_claim; i < claims->count; i++) {
        const struct receipt_event *claim = claim_at(&fold->reconciler, i);
        if (claims->items[i].of_battle)
            claims->items[i].battle = battle_of_receipt(fold, claim->reason, claim->to);
    }
}

void reconcile_keep(struct fold *fold, struct kept_list *list, int ally)
{
    if (ARRAY_RESERVE(list->items, list->capacity, list->count + 1))
        list->items[list->count++] =
            (struct kept){fold->entry, ally, battle_of_claim(fold), is_claim_of_battle(fold)};
    else
        fold->failed = true;
}

void reconcile_free(struct reconciler *reconciler)
{
    free(reconciler->dues);
    free(reconciler->claims.items);
    free(reconciler->shares.items);
    free(reconciler->order);
}
