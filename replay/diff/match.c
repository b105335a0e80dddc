/* Rows are sorted by a hash of their key, so that pairing takes n log n however many are alike. */
#include "replay/diff/match.h"

#include <stdlib.h>
#include <xxhash.h>

#include "core/base/numbers.h"

struct match_entry {
    uint64_t key, values;
    uint32_t row;
};

static void list_add(struct column_list *list, const struct column *column)
{
    assert(list->count < LENGTH(list->items));
    list->items[list->count++] = column;
}

/* The first column with that flag, or NULL. A change reads it as a number of `names`. */
static const struct column *flagged(const struct view *view, unsigned flag,
                                    const struct names *names)
{
    for (size_t i = 0; i < view->column_count; i++) {
        const struct column *column = &view->columns[i];
        if (!(column->flags & flag))
            continue;
        assert(!names || (column->kind == COLUMN_NAME && column->names->words == names->words));
        return column;
    }
    return NULL;
}

void meanings_make(struct meaning meanings[VIEW_COUNT], bool same_log)
{
    unsigned ignored = COLUMN_PROSE | COLUMN_HIDDEN | (same_log ? 0 : COLUMN_SEQ);
    FOR_EACH_BIT (id, COMPARED_VIEWS) {
        const struct view *view = &views[id];
        struct meaning *meaning = &meanings[id];
        *meaning = (struct meaning){.seq = flagged(view, COLUMN_SEQ, NULL),
                                    .turn = flagged(view, COLUMN_TURN, NULL),
                                    .phase = view_column(view, "phase"),
                                    .faction = flagged(view, COLUMN_WHO, &faction_names),
                                    .world = flagged(view, COLUMN_WHERE, &place_names),
                                    .about = flagged(view, COLUMN_ABOUT, NULL)};
        for (size_t i = 0; i < view->column_count; i++) {
            const struct column *column = &view->columns[i];
            if ((column->flags & COLUMN_KEY) || (same_log && column == view_column(view, "seq")))
                list_add(&meaning->key, column);
            else if (column->flags & COLUMN_ASIDE)
                list_add(&meaning->aside, column);
            else if (!(column->flags & ignored))
                list_add(&meaning->compared, column);
            if (column->flags & COLUMN_HEADLINE)
                list_add(&meaning->headline, column);
        }
        assert(meaning->key.count > 0 && meaning->headline.count > 0);
    }
}

uint64_t value_hash(struct value value)
{
    if (value.kind == VALUE_TEXT)
        return XXH3_64bits(value.text, strlen(value.text));
    return value.kind == VALUE_NULL ? 0 : (uint64_t)value.number * VALUE_LIST + value.kind;
}

static uint64_t hash_columns(const struct column_list *list, const char *row)
{
    uint64_t words[MOST_CODED_COLUMNS];
    for (size_t i = 0; i < list->count; i++) {
        const struct column *column = list->items[i];
        words[i] = column->kind == COLUMN_NUMBER || column->kind == COLUMN_NAME
                       ? (uint32_t)column_number(column, row)
                       : value_hash(column_value(column, row));
    }
    return list->count > 0 ? XXH3_64bits(words, list->count * sizeof words[0]) : 0;
}

static int by_key_and_row(const void *first, const void *second)
{
    const struct match_entry *a = first;
    const struct match_entry *b = second;
    return a->key != b->key ? compare_numbers(a->key, b->key) : compare_numbers(a->row, b->row);
}

static int by_values_and_row(const void *first, const void *second)
{
    const struct match_entry *a = first;
    const struct match_entry *b = second;
    return a->values != b->values ? compare_numbers(a->values, b->values)
                                  : compare_numbers(a->row, b->row);
}

bool match_side_load(struct match_side *side, const struct meaning *meaning,
                     const struct rows *rows)
{
    side->rows = rows;
    if (!ARRAY_RESERVE(side->entries, side->entry_capacity, rows->count + 1) ||
        !ARRAY_RESERVE(side->partners, side->partner_capacity, rows->count + 1))
        return false;
    for (uint32_t i = 0; i < rows->count; i++)
        side->entries[i] =
            (struct match_entry){hash_columns(&meaning->key, rows_at(rows, i)),
                                 hash_columns(&meaning->compared, rows_at(rows, i)), i};
    qsort(side->entries, rows->count, sizeof *side->entries, by_key_and_row);
    return true;
}

void match_side_free(struct match_side *side)
{
    free(side->entries);
    free(side->partners);
}

/* One side's rows with one key. */
struct group {
    struct match_entry *at, *end;
    uint32_t *partners;
};

static struct group take_group(struct match_side *side, size_t *next, uint64_t key)
{
    struct group group = {.at = side->entries + *next, .partners = side->partners};
    while (*next < side->rows->count && side->entries[*next].key == key)
        side->partners[side->entries[(*next)++].row] = NO_PARTNER;
    group.end = side->entries + *next;
    return group;
}

static void pair_firsts(struct group *a, struct group *b)
{
    a->partners[a->at->row] = b->at->row;
    b->partners[b->at->row] = a->at->row;
    a->at++;
    b->at++;
}

static void sort_groups(struct group a, struct group b, int (*order)(const void *, const void *))
{
    qsort(a.at, (size_t)(a.end - a.at), sizeof *a.at, order);
    qsort(b.at, (size_t)(b.end - b.at), sizeof *b.at, order);
}

static void pair_equal(struct group a, struct group b)
{
    while (a.at < a.end && b.at < b.end) {
        if (a.at->values == b.at->values)
            pair_firsts(&a, &b);
        else if (a.at->values < b.at->values)
            a.at++;
        else
            b.at++;
    }
}

static void pair_rest(struct group a, struct group b)
{
    while (a.at < a.end && b.at < b.end) {
        if (a.partners[a.at->row] != NO_PARTNER)
            a.at++;
        else if (b.partners[b.at->row] != NO_PARTNER)
            b.at++;
        else
            pair_firsts(&a, &b);
    }
}

void match_sides(struct match_side *a, struct match_side *b)
{
    size_t i = 0;
    size_t j = 0;
    while (i < a->rows->count || j < b->rows->count) {
        bool a_first =
            j == b->rows->count || (i < a->rows->count && a->entries[i].key < b->entries[j].key);
        uint64_t key = a_first ? a->entries[i].key : b->entries[j].key;
        struct group ours = take_group(a, &i, key);
        struct group theirs = take_group(b, &j, key);
        if (ours.end - ours.at > 1 || theirs.end - theirs.at > 1) {
            sort_groups(ours, theirs, by_values_and_row);
            pair_equal(ours, theirs);
            sort_groups(ours, theirs, by_key_and_row);
        }
        pair_rest(ours, theirs);
    }
}

const void *match_partner(const struct match_side *side, size_t row, const struct match_side *other)
{
    return side->partners[row] == NO_PARTNER ? NULL : rows_at(other->rows, side->partners[row]);
}

static void add_differing(struct column_list *found, const struct column_list *columns,
                          const void *before, const void *after)
{
    for (size_t i = 0; i < columns->count; i++) {
        const struct column *column = columns->items[i];
        if (!values_equal(column_value(column, before), column_value(column, after)))
            list_add(found, column);
    }
}

/* The numbers that the row has; its words only if it has none, or if it is in doubt. */
static struct column_list headline_of(const struct meaning *meaning, const void *row)
{
    struct column_list found = {0};
    const struct column *word = NULL;
    for (size_t i = 0; i < meaning->headline.count; i++) {
        const struct column *column = meaning->headline.items[i];
        struct value value = column_value(column, row);
        if (value.kind == VALUE_TEXT)
            word = column;
        else if (value.kind != VALUE_NULL && value.number != 0)
            list_add(&found, column);
    }
    if (word && (found.count == 0 || (word->names == &certainty_names &&
                                      column_number(word, row) == CERTAINTY_UNRESOLVED)))
        list_add(&found, word);
    return found;
}

struct column_list pair_differences(const struct meaning *meaning, const void *before,
                                    const void *after)
{
    if (!before || !after)
        return headline_of(meaning, before ? before : after);
    struct column_list found;
    found.count = 0;
    add_differing(&found, &meaning->compared, before, after);
    if (found.count > 0)
        add_differing(&found, &meaning->aside, before, after);
    return found;
}
