/* Each row is counted under two keys: its meaning, and its meaning with its values. The first
 * decides how many rows are known. The second decides which, so that of several alike the one
 * reported as new or as changed is the one that is. */
#include "replay/audit/baseline.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "log/formats/json/json.h"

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

/* NULL stays so. */
static bool keep_text(struct baseline *baseline, const char *text, const char **kept)
{
    *kept = text ? arena_text(&baseline->keys, text, strlen(text)) : NULL;
    return !text || *kept;
}

static bool list_values(struct baseline *baseline, const struct baseline_row *row)
{
    struct baseline_values values = {0};
    const char *meaning = NULL;
    if (!ARRAY_RESERVE(baseline->values, baseline->value_capacity, baseline->value_count + 1) ||
        !keep_text(baseline, row->values[BASELINE_RECORDED], &values.recorded) ||
        !keep_text(baseline, row->values[BASELINE_DERIVED], &values.derived) ||
        !keep_text(baseline, make_key(baseline, row, BASELINE_COLUMNS), &values.key) ||
        !keep_text(baseline, make_key(baseline, row, BASELINE_RECORDED), &meaning) || !values.key ||
        !meaning)
        return false;
    size_t *head = text_map_find(&baseline->lists, meaning);
    values.next = head ? *head : 0;
    baseline->values[baseline->value_count++] = values;
    if (head)
        *head = baseline->value_count;
    return head || text_map_put(&baseline->lists, meaning, baseline->value_count);
}

bool baseline_add(struct baseline *baseline, const struct baseline_row *row)
{
    return list_values(baseline, row) &&
           count_one(baseline, &baseline->games, row->values[BASELINE_GAME]) &&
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

/* Uses up the values of a row with that meaning, of which there is one left. */
static const struct baseline_values *take_values(struct baseline *baseline, const char *meaning)
{
    size_t *head = text_map_find(&baseline->lists, meaning);
    for (;;) {
        assert(head && *head > 0);
        const struct baseline_values *values = &baseline->values[*head - 1];
        size_t *left = text_map_find(&baseline->left, values->key);
        *head = values->next;
        if (*left > 0) {
            --*left;
            return values;
        }
    }
}

/* A spreadsheet may have turned 3 into 3.0. A column that the baseline lacks has not changed. */
static void describe_change(const char *column, const char *was, const char *now,
                            struct buffer *text)
{
    int64_t numbers[2];
    if (!was || strcasecmp(was, now) == 0 ||
        (json_whole_number(was, strlen(was), &numbers[0]) &&
         json_whole_number(now, strlen(now), &numbers[1]) && numbers[0] == numbers[1]))
        return;
    buffer_format(text, "%s`%s` went from %s to %s", text->size > 0 ? " and " : "", column,
                  *was ? error_excerpt_of(was).text : "nothing", *now ? now : "nothing");
}

/* After the row's meaning was used, which leaves that as the baseline's `key`. */
static const char *find_change(struct baseline *baseline, const struct baseline_row *row,
                               bool *failed)
{
    struct buffer *text = &baseline->key;
    const struct baseline_values *was = take_values(baseline, buffer_text(text));
    const char *change = NULL;
    buffer_clear(text);
    describe_change("recorded", was->recorded, row->values[BASELINE_RECORDED], text);
    describe_change("derived", was->derived, row->values[BASELINE_DERIVED], text);
    *failed |= text->failed || (text->size > 0 && !keep_text(baseline, buffer_text(text), &change));
    return change;
}

/* The ways to match, as a set: from the closest, which has none of these, to the loosest. */
enum { WITHOUT_REASON = 1, WITHOUT_VALUES = 2, LOOSEST = WITHOUT_REASON | WITHOUT_VALUES };

static struct baseline_match match_row(struct baseline *baseline, const char *game,
                                       const void *values, int way, bool *failed)
{
    char rooms[BASELINE_COLUMNS][NUMBER_BYTES];
    struct baseline_row row = {.values[BASELINE_GAME] = game};
    for (int column = BASELINE_GAME + 1; column < BASELINE_COLUMNS; column++) {
        const struct column *own = view_column(&views[VIEW_AUDIT], baseline_columns[column]);
        row.values[column] = value_word(column_value(own, values), rooms[column]);
    }
    if (way & WITHOUT_REASON)
        row.values[BASELINE_REASON] = NULL;
    bool known = ((way & WITHOUT_VALUES) || use_one(baseline, &row, BASELINE_COLUMNS, failed)) &&
                 use_one(baseline, &row, BASELINE_RECORDED, failed);
    return (struct baseline_match){
        known, known && (way & WITHOUT_VALUES) ? find_change(baseline, &row, failed) : NULL};
}

bool baseline_match(struct baseline *baseline, const char *game, const struct rows *rows)
{
    if (!ARRAY_RESERVE(baseline->matches, baseline->match_capacity, rows->count + 1))
        return false;
    memset(baseline->matches, 0, rows->count * sizeof *baseline->matches);
    size_t *unseen = text_map_find(&baseline->games, game);
    if (!unseen)
        return true;
    baseline->expected += *unseen;
    *unseen = 0;

    bool failed = false;
    for (int way = 0; way <= LOOSEST; way++) {
        for (size_t i = 0; i < rows->count; i++) {
            if (!baseline->matches[i].known)
                baseline->matches[i] = match_row(baseline, game, rows_at(rows, i), way, &failed);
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
    text_map_free(&baseline->lists);
    free(baseline->values);
    free(baseline->matches);
}
