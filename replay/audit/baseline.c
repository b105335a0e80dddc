/* Each row is counted under two keys: its meaning, and its meaning with its values. The first
 * decides how many rows are known. The second only decides which, so that of several alike the one
 * reported as new is the one that is. */
#include "replay/audit/baseline.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

const char *const baseline_columns[BASELINE_COLUMNS] = {"game",     "verdict", "rule",  "turn",
                                                        "phase",    "faction", "world", "reason",
                                                        "recorded", "derived"};

/* The key of the columns before `end`; NULL if memory ran out. Only the game keeps its case. */
static const char *make_key(struct baseline *baseline, const struct baseline_row *row, int end)
{
    struct buffer *key = &baseline->key;
    buffer_clear(key);
    buffer_format(key, "%d %zu ", end, strlen(row->values[BASELINE_GAME]));
    buffer_add_text(key, row->values[BASELINE_GAME]);
    for (int column = BASELINE_GAME + 1; column < end; column++) {
        buffer_add_byte(key, '\n');
        for (const char *at = row->values[column] ? row->values[column] : "*"; *at; at++)
            buffer_add_byte(key, *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    return key->failed ? NULL : buffer_text(key);
}

static bool count_one(struct baseline *baseline, struct text_map *map, const char *key)
{
    size_t *count = key ? text_map_find(map, key) : NULL;
    if (count) {
        ++*count;
        return true;
    }
    const char *kept = key ? arena_text(&baseline->keys, key, strlen(key)) : NULL;
    return kept && text_map_put(map, kept, 1);
}

bool baseline_add(struct baseline *baseline, const struct baseline_row *row)
{
    return count_one(baseline, &baseline->games, row->values[BASELINE_GAME]) &&
           count_one(baseline, &baseline->left, make_key(baseline, row, BASELINE_RECORDED)) &&
           count_one(baseline, &baseline->left, make_key(baseline, row, BASELINE_COLUMNS));
}

enum { NUMBER_BYTES = 24 };

static const char *value_word(struct value value, char room[NUMBER_BYTES])
{
    if (value.kind == VALUE_NUMBER) {
        snprintf(room, NUMBER_BYTES, "%" PRId64, value.number);
        return room;
    }
    if (value.kind == VALUE_FLAG)
        return value.number ? "true" : "false";
    return value.kind == VALUE_TEXT ? value.text : "";
}

static bool use_one(struct baseline *baseline, const struct baseline_row *row, int end,
                    bool *failed)
{
    const char *key = make_key(baseline, row, end);
    size_t *left = key ? text_map_find(&baseline->left, key) : NULL;
    *failed |= !key;
    if (!left || *left == 0)
        return false;
    --*left;
    return true;
}

/* From the closest match to the loosest. */
enum closeness { SAME_VALUES, SAME_MEANING, SAME_BUT_NO_REASON, CLOSENESS_COUNT };

static bool match_row(struct baseline *baseline, const char *game, const void *values,
                      int closeness, bool *failed)
{
    char rooms[BASELINE_COLUMNS][NUMBER_BYTES];
    struct baseline_row row = {.values[BASELINE_GAME] = game};
    for (int column = BASELINE_GAME + 1; column < BASELINE_COLUMNS; column++) {
        const struct column *own = view_column(&views[VIEW_AUDIT], baseline_columns[column]);
        row.values[column] = value_word(column_value(own, values), rooms[column]);
    }
    if (closeness == SAME_BUT_NO_REASON)
        row.values[BASELINE_REASON] = NULL;
    return (closeness != SAME_VALUES || use_one(baseline, &row, BASELINE_COLUMNS, failed)) &&
           use_one(baseline, &row, BASELINE_RECORDED, failed);
}

bool baseline_match(struct baseline *baseline, const char *game, const struct rows *rows)
{
    if (!ARRAY_RESERVE(baseline->known, baseline->known_capacity, rows->count + 1))
        return false;
    memset(baseline->known, 0, rows->count * sizeof *baseline->known);
    size_t *unseen = text_map_find(&baseline->games, game);
    if (!unseen)
        return true;
    baseline->expected += *unseen;
    *unseen = 0;

    bool failed = false;
    for (int closeness = 0; closeness < CLOSENESS_COUNT; closeness++) {
        for (size_t i = 0; i < rows->count; i++) {
            if (!baseline->known[i])
                baseline->known[i] =
                    match_row(baseline, game, rows_at(rows, i), closeness, &failed);
        }
    }
    return !failed;
}

void baseline_free(struct baseline *baseline)
{
    text_map_free(&baseline->left);
    text_map_free(&baseline->games);
    arena_free(&baseline->keys);
    buffer_free(&baseline->key);
    free(baseline->known);
}
