/* An earlier audit's rows, as a multiset matched by meaning: game, turn, phase, verdict, rule,
 * reason, faction and world, but never seq. Each row of it excuses one row of a later audit. */
#ifndef REPLAY_AUDIT_BASELINE_H
#define REPLAY_AUDIT_BASELINE_H

#include "core/base/text_map.h"
#include "log/io/input.h"
#include "projections/views/views.h"

/* The columns that are read. Those before BASELINE_REASON must be there. */
enum baseline_column {
    BASELINE_GAME,
    BASELINE_VERDICT,
    BASELINE_RULE,
    BASELINE_TURN,
    BASELINE_PHASE,
    BASELINE_FACTION,
    BASELINE_WORLD,
    BASELINE_REASON,
    BASELINE_RECORDED,
    BASELINE_DERIVED,
    BASELINE_COLUMNS
};

extern const char *const baseline_columns[BASELINE_COLUMNS];

/* A row's values as texts: "" for null, and NULL where the file lacks the column. */
struct baseline_row {
    const char *values[BASELINE_COLUMNS];
};

/* What a row of the baseline records and derives, in a list of those with its meaning. */
struct baseline_values {
    const char *key; /* of its meaning with these values */
    const char *recorded, *derived;
    size_t next; /* its index from 1; or 0 */
};

struct baseline_match {
    bool known;
    const char *change; /* "`recorded` went from 3 to 300"; NULL if its values are the known ones */
};

/* Starts as all zeros, which is an empty baseline. */
struct baseline {
    struct text_map left;  /* how many rows are left under each key */
    struct text_map games; /* how many rows each game has, until it is audited */
    size_t expected;       /* rows of the games audited so far */
    struct arena keys;
    struct buffer key;
    struct text_map lists; /* by meaning, the head of its list in `values` */
    struct baseline_values *values;
    size_t value_count, value_capacity;
    struct baseline_match *matches; /* by row, of the last match */
    size_t match_capacity;
};

/* Reads JSON Lines or CSV, told apart by content. An input with no rows is an empty baseline. */
enum status baseline_read(struct baseline *baseline, struct input *input, struct error *error);
enum status baseline_read_file(struct baseline *baseline, const char *path, struct error *error);

/* These return false if memory ran out. */
bool baseline_add(struct baseline *baseline, const struct baseline_row *row);

/* Sets `matches` for a game's audit rows, and uses up the baseline's rows that they match. */
bool baseline_match(struct baseline *baseline, const char *game, const struct rows *rows);

void baseline_free(struct baseline *baseline);

#endif
