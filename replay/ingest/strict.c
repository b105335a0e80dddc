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

/* The last row of that fault, or NULL. */
static const struct audit_row *find_fault(const struct projection *projection, uint64_t hash)
{
    const struct rows *rows = &projection->rows[VIEW_AUDIT];
    for (size_t row = rows->count; row-- > 0;) {
        if (fault_hash(rows_at(rows, row)) == hash)
            return rows_at(rows, row);
    }
    return NULL;
}

static bool is_shortfall(const struct audit_row *row, const struct projection *projection)
{
    return row->verdict == VERDICT_WRONG && row->reason != 0 && !projection->ended &&
           row->turn == projection->turn && row->phase == projection->phase &&
           row->recorded.kind == VALUE_NUMBER && row->derived.kind == VALUE_NUMBER &&
           row->recorded.number < row->derived.number;
}

/* Whether the receipts were right when the last of them was recorded, or the log last amended. */
static enum status awaits_receipt(const struct audit_row *row, const struct game_log *log,
                                  size_t events, const struct rulesets *rulesets, bool *awaits,
                                  struct error *error)
{
    for (; events > 1; events--) {
        const struct event *event = &log->events[events - 1];
        if (event_is_amendment(event) || event->type == EVENT_RULING ||
            (event->type == EVENT_RECEIPT && event->receipt.reason == row->reason &&
             event->receipt.to == row->faction))
            break;
    }
    struct projection then = {0};
    enum status status = audit(log, events, rulesets, false, &then, error);
    *awaits = status == STATUS_OK && !find_fault(&then, fault_hash(row));
    projection_free(&then);
    return status;
}

/* Audits the log's first `events` events, and keeps their faults. */
static enum status learn(struct known_faults *known, const struct game_log *log, size_t events,
                         const struct rulesets *rulesets, bool resume,
                         struct projection *projection, struct error *error)
{
    known->count = known->events = 0;
    if (events == 0)
        return STATUS_OK;
    TRY(audit(log, events, rulesets, resume, projection, error));
    const struct rows *rows = &projection->rows[VIEW_AUDIT];
    if (!ARRAY_RESERVE(known->hashes, known->capacity, rows->count))
        return error_memory(error);
    for (size_t i = 0; i < rows->count; i++) {
        const struct audit_row *row = rows_at(rows, i);
        bool awaits = false;
        if (is_shortfall(row, projection))
            TRY(awaits_receipt(row, log, events, rulesets, &awaits, error));
        if (row->verdict != VERDICT_UNRESOLVED && !awaits)
            known->hashes[known->count++] = fault_hash(row);
    }
    if (known->count > 1)
        qsort(known->hashes, known->count, sizeof *known->hashes, by_number);
    known->events = events;
    return STATUS_OK;
}

/* A fault that `after` holds more often than `before`, or NULL. */
static const struct audit_row *added_fault(const struct known_faults *before,
                                           const struct known_faults *after,
                                           const struct projection *projection)
{
    size_t old = 0;
    for (size_t i = 0; i < after->count; i++) {
        while (old < before->count && before->hashes[old] < after->hashes[i])
            old++;
        if (old == before->count || before->hashes[old++] != after->hashes[i])
            return find_fault(projection, after->hashes[i]);
    }
    return NULL;
}

enum status strict_check(struct strict_judge *judge, const struct game_log *log,
                         const struct rulesets *rulesets, struct error *error)
{
    struct known_faults *known = &judge->known;
    struct projection *projection = &judge->projection;
    if (known->events != log->count - 1 || known->events == 0)
        TRY(learn(known, log, log->count - 1, rulesets, false, projection, error));
    struct known_faults after = {0};
    enum status status =
        learn(&after, log, log->count, rulesets, known->events > 0, projection, error);
    const struct audit_row *fault =
        status == STATUS_OK ? added_fault(known, &after, projection) : NULL;
    free(known->hashes);
    *known = after;
    if (!fault)
        return status;
    const struct view *view = &views[VIEW_AUDIT];
    error_write(error, STATUS_FOUND,
                "{--strict} refuses it: the audit would say `%s` (%s) at seq %d: %s",
                names_word(&verdict_names, fault->verdict),
                column_value(view_column(view, "rule"), fault).text, fault->seq, fault->message);
    return STATUS_FOUND;
}

void strict_judge_free(struct strict_judge *judge)
{
    free(judge->known.hashes);
    projection_free(&judge->projection);
}
