/* A fault is known by what it claims, not by its seq or by what was due: a correction moves the
 * one, and a later fact may change the other, without adding anything wrong. */
#include "replay/strict.h"

#include <stdlib.h>
#include <xxhash.h>

#include "replay/diff_match.h"

static uint64_t fault_hash(const struct audit_row *row)
{
    const int64_t meaning[] = {row->turn,    row->phase, row->verdict, row->rule,
                               row->faction, row->world, row->reason};
    return XXH3_64bits_withSeed(meaning, sizeof meaning, value_hash(row->recorded));
}

static int by_number(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Audits the log's first `events` events, and keeps their faults. */
static enum status learn(struct known_faults *known, const struct game_log *log, size_t events,
                         const struct rulesets *rulesets, struct projection *projection,
                         struct error *error)
{
    struct game_rules rules = {rulesets, log};
    struct fold_plan plan = {
        .rules = rulesets_choice(&rules), .views = BIT(VIEW_AUDIT), .events = events};
    known->count = known->events = 0;
    if (events == 0)
        return STATUS_OK;
    TRY(projection_fold(projection, log, &plan, error));
    const struct rows *rows = &projection->rows[VIEW_AUDIT];
    if (!ARRAY_RESERVE(known->hashes, known->capacity, rows->count))
        return error_memory(error);
    for (size_t i = 0; i < rows->count; i++) {
        const struct audit_row *row = rows_at(rows, i);
        if (row->verdict != VERDICT_UNRESOLVED)
            known->hashes[known->count++] = fault_hash(row);
    }
    if (known->count > 1)
        qsort(known->hashes, known->count, sizeof *known->hashes, by_number);
    known->events = events;
    return STATUS_OK;
}

/* The last row of a fault that `after` holds more often than `before`, or NULL. */
static const struct audit_row *added_fault(const struct known_faults *before,
                                           const struct known_faults *after,
                                           const struct rows *rows)
{
    size_t old = 0;
    for (size_t i = 0; i < after->count; i++) {
        while (old < before->count && before->hashes[old] < after->hashes[i])
            old++;
        if (old < before->count && before->hashes[old++] == after->hashes[i])
            continue;
        for (size_t row = rows->count; row-- > 0;) {
            if (fault_hash(rows_at(rows, row)) == after->hashes[i])
                return rows_at(rows, row);
        }
    }
    return NULL;
}

enum status strict_check(struct known_faults *known, const struct game_log *log,
                         const struct rulesets *rulesets, struct projection *projection,
                         struct error *error)
{
    if (known->events != log->count - 1 || known->events == 0)
        TRY(learn(known, log, log->count - 1, rulesets, projection, error));
    struct known_faults after = {0};
    enum status status = learn(&after, log, log->count, rulesets, projection, error);
    const struct audit_row *fault =
        status == STATUS_OK ? added_fault(known, &after, &projection->rows[VIEW_AUDIT]) : NULL;
    known_faults_free(known);
    *known = after;
    if (!fault)
        return status;
    const struct view *view = &views[VIEW_AUDIT];
    error_write(error, STATUS_FOUND,
                "--strict refuses it: the audit would say `%s` (%s) at seq %d: %s",
                names_word(&verdict_names, fault->verdict),
                column_value(view_column(view, "rule"), fault).text, fault->seq, fault->message);
    return STATUS_FOUND;
}

void known_faults_free(struct known_faults *known)
{
    free(known->hashes);
    *known = (struct known_faults){0};
}
