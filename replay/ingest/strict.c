/* A fault is known by what it claims, not by its seq or by what was due: a correction moves the
 * one, and a later fact may change the other, without adding anything wrong.
 *
 * An engine records a play and then its receipt. Between the two, the phase's earlier receipts may
 * fall short of the sum that is owed. That is no fault yet, and becomes one if the phase closes. */
#include "replay/ingest/strict.h"

#include <stdlib.h>
#include <xxhash.h>

#include "core/base/numbers.h"
#include "core/history.h"
#include "replay/diff/match.h"

/* Below these a check is too quick to be worth sharing. */
enum { LONG_GAME_EVENTS = 2000, CROWDED_PHASE_RECEIPTS = 256 };

static uint64_t fault_hash(const struct audit_row *row)
{
    const int64_t meaning[] = {row->turn,    row->phase, row->verdict, row->rule,
                               row->faction, row->world, row->reason};
    return XXH3_64bits_withSeed(meaning, sizeof meaning, value_hash(row->recorded));
}

static enum status audit(const struct game_log *log, size_t events, const struct rulesets *rulesets,
                         bool resume, struct projection *projection, struct error *error)
{
    struct game_rules rules = {rulesets, log};
    struct fold_plan plan = {.rules = rulesets_choice(&rules),
                             .views = BIT(VIEW_AUDIT),
                             .events = events,
                             .growing = true,
                             .resume = resume};
    return projection_fold(projection, log, &plan, error);
}

static const struct audit_row *row_at(const struct projection *projection, size_t index)
{
    return rows_at(&projection->rows[VIEW_AUDIT], index);
}

static bool has_fault(const struct known_faults *faults, uint64_t hash)
{
    return faults->count > 0 &&
           bsearch(&hash, faults->hashes, faults->count, sizeof hash, by_number);
}

static void sort_faults(struct known_faults *faults)
{
    if (faults->count > 1)
        qsort(faults->hashes, faults->count, sizeof *faults->hashes, by_number);
}

/* Adds the faults among a span of the audit's rows. */
static enum status add_faults(struct known_faults *faults, const struct projection *projection,
                              size_t first, size_t end, struct error *error)
{
    if (!ARRAY_RESERVE(faults->hashes, faults->capacity, faults->count + end - first))
        return error_memory(error);
    for (size_t i = first; i < end; i++) {
        assert(faults->hashes);
        if (row_at(projection, i)->verdict != VERDICT_UNRESOLVED)
            faults->hashes[faults->count++] = fault_hash(row_at(projection, i));
    }
    return STATUS_OK;
}

static bool is_shortfall(const struct audit_row *row)
{
    return row->verdict == VERDICT_WRONG && row->reason != 0 &&
           row->recorded.kind == VALUE_NUMBER && row->derived.kind == VALUE_NUMBER &&
           row->recorded.number < row->derived.number;
}

/* The events that stand when it is to be judged: up to the last that records it, or may change it,
 * if that comes after `least`. */
static size_t judged_at(const struct audit_row *row, const struct game_log *log, size_t least,
                        size_t events)
{
    for (; events > least; events--) {
        const struct event *event = &log->events[events - 1];
        if (event_is_amendment(event) || event->type == EVENT_RULING ||
            (event->type == EVENT_RECEIPT && event->receipt.reason == row->reason &&
             event->receipt.to == row->faction))
            break;
    }
    return events;
}

/* Whether the receipts were right when the last of them was recorded, or the log last amended. The
 * judge's `before` has the faults of the first `known` events. */
static enum status awaits_receipt(const struct strict_judge *judge, const struct audit_row *row,
                                  const struct game_log *log, size_t known,
                                  const struct rulesets *rulesets, bool *awaits,
                                  struct error *error)
{
    size_t events = judged_at(row, log, known, judge->events);
    *awaits = events == known && !has_fault(&judge->before, fault_hash(row));
    if (events == known || events == judge->events)
        return STATUS_OK;
    struct projection then = {0};
    enum status status = audit(log, events, rulesets, false, &then, error);
    *awaits = true;
    for (size_t i = 0; status == STATUS_OK && i < then.rows[VIEW_AUDIT].count; i++)
        *awaits &= fault_hash(row_at(&then, i)) != fault_hash(row);
    projection_free(&then);
    return status;
}

/* Audits the log's first `events` events, and keeps the faults of the open phase's close. */
static enum status advance(struct strict_judge *judge, const struct game_log *log, size_t events,
                           const struct rulesets *rulesets, struct error *error)
{
    const struct projection *projection = &judge->projection;
    size_t known = judge->events;
    judge->open.count = judge->events = 0;
    TRY(audit(log, events, rulesets, known > 0, &judge->projection, error));
    judge->events = events;
    for (size_t i = projection->lasting_findings; i < projection->rows[VIEW_AUDIT].count; i++) {
        bool awaits = false;
        if (is_shortfall(row_at(projection, i)))
            TRY(awaits_receipt(judge, row_at(projection, i), log, known, rulesets, &awaits, error));
        if (!awaits)
            TRY(add_faults(&judge->open, projection, i, i + 1, error));
    }
    return STATUS_OK;
}

/* Of the faults in the lasting rows from `first` on and in the open phase, a row of one that is
 * there more often than before; or NULL. */
static enum status find_added(struct strict_judge *judge, size_t first,
                              const struct audit_row **fault, struct error *error)
{
    const struct projection *projection = &judge->projection;
    const struct known_faults *before = &judge->before;
    struct known_faults after = {0};
    size_t lasting = projection->lasting_findings;
    TRY(add_faults(&after, projection, first < lasting ? first : lasting, lasting, error));
    if (!ARRAY_RESERVE(after.hashes, after.capacity, after.count + judge->open.count)) {
        free(after.hashes);
        return error_memory(error);
    }
    for (size_t i = 0; i < judge->open.count; i++)
        after.hashes[after.count++] = judge->open.hashes[i];
    sort_faults(&after);
    size_t added = 0;
    for (size_t old = 0; added < after.count; added++) {
        while (old < before->count && before->hashes[old] < after.hashes[added])
            old++;
        if (old == before->count || before->hashes[old++] != after.hashes[added])
            break;
    }
    for (size_t i = projection->rows[VIEW_AUDIT].count; added < after.count && !*fault && i-- > 0;)
        *fault =
            fault_hash(row_at(projection, i)) == after.hashes[added] ? row_at(projection, i) : NULL;
    free(after.hashes);
    return STATUS_OK;
}

enum status strict_check(struct strict_judge *judge, const struct game_log *log, size_t from,
                         size_t to, const struct rulesets *rulesets, struct error *error)
{
    const struct projection *projection = &judge->projection;
    if (judge->events != from || from == 0) {
        judge->events = judge->before.count = judge->open.count = 0;
        if (from > 0)
            TRY(advance(judge, log, from, rulesets, error));
    }
    /* Only an amendment can change a row that lasts, so without one those need no second look. */
    size_t lasting = from > 0 ? projection->lasting_findings : 0;
    size_t first = lasting;
    for (size_t seq = from; seq < to; seq++)
        first = event_is_amendment(&log->events[seq]) ? 0 : first;
    struct known_faults open = judge->open;
    judge->open = judge->before;
    judge->before = open;
    TRY(add_faults(&judge->before, projection, first, lasting, error));
    sort_faults(&judge->before);

    const struct audit_row *fault = NULL;
    TRY(advance(judge, log, to, rulesets, error));
    TRY(find_added(judge, first, &fault, error));
    if (!fault)
        return STATUS_OK;
    judge->rule = column_value(view_column(&views[VIEW_AUDIT], "rule"), fault).text;
    error_write(
        error, STATUS_FOUND, "{--strict} refuses it: the audit would say `%s` (%s) at seq %d: %s",
        names_word(&verdict_names, fault->verdict), judge->rule, fault->seq, fault->message);
    return STATUS_FOUND;
}

bool strict_is_costly(const struct strict_judge *judge, const struct event *event)
{
    return (judge->events > LONG_GAME_EVENTS && event_is_amendment(event)) ||
           (judge->events > 0 && judge->projection.open_receipts > CROWDED_PHASE_RECEIPTS);
}

void strict_judge_free(struct strict_judge *judge)
{
    free(judge->open.hashes);
    free(judge->before.hashes);
    projection_free(&judge->projection);
}
