/* From two projections of a game to the values that differ, and from those to rows. */
#include <stdlib.h>

#include "core/base/numbers.h"
#include "replay/diff/diff.h"

static const struct column diff_columns[] = {
    COLUMN(diff_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(diff_row, turn, NUMBER, NULL, 0),
    COLUMN(diff_row, phase, NAME, &phase_names, 0),
    COLUMN(diff_row, view, TEXT, NULL, 0),
    COLUMN(diff_row, faction, NAME, &faction_names, 0),
    COLUMN(diff_row, world, NAME, &place_names, 0),
    COLUMN(diff_row, column, TEXT, NULL, 0),
    COLUMN(diff_row, before, VALUE, NULL, 0),
    COLUMN(diff_row, after, VALUE, NULL, 0),
    COLUMN(diff_row, question, TEXT, NULL, 0),
    COLUMN(diff_row, about, TEXT, NULL, 0),
    COLUMN(diff_row, change, TEXT, NULL, 0),
};

const struct view diff_view = {"diff", ROWS_OF(diff)};

/* ---- Changes ---- */

static int32_t number_in(const struct column *column, const void *row, int32_t otherwise)
{
    return column && row ? column_number(column, row) : otherwise;
}

static bool has_accounts(const struct differ *differ)
{
    for (int side = 0; side < SIDES; side++) {
        const struct rows *rows = &differ->sides[side].projection.rows[VIEW_PURSES];
        for (size_t i = 0; i < rows->count; i++) {
            if (((const struct purse_row *)rows_at(rows, i))->least != NO_NUMBER)
                return true;
        }
    }
    return false;
}

/* Adds a side's postings of that posting's price, or across two logs of its payer's prices in that
 * phase, to a sum of what was due and one of what was paid. */
static void sum_price(const struct differ *differ, int side, const struct posting_row *part,
                      int64_t sums[2])
{
    const struct rows *rows = &differ->sides[side].projection.rows[VIEW_POSTINGS];
    const struct posting_row *postings = (const void *)rows->data;
    size_t first = 0;
    for (size_t step = rows->count; step > 0; step /= 2) {
        while (first + step <= rows->count && postings[first + step - 1].turn < part->turn)
            first += step;
    }
    for (size_t i = first; i < rows->count && postings[i].turn == part->turn; i++) {
        if (postings[i].is_price && postings[i].from == part->from &&
            postings[i].phase == part->phase &&
            (postings[i].seq == part->seq || differ->setting->options->base)) {
            sums[0] += postings[i].due;
            sums[1] += postings[i].paid;
        }
    }
}

/* Whether, with no accounts to follow, a posting's change only repeats a receipt's or a revival's.
 * So does the bank's part of a price that stays the same. */
static bool is_repeat(const struct differ *differ, const struct posting_row *posting)
{
    if (has_accounts(differ))
        return false;
    if (posting->is_receipt || strcmp(posting->reason, "revival") == 0)
        return true;
    int64_t sums[SIDES][2] = {0};
    for (int side = 0; posting->is_price && side < SIDES; side++)
        sum_price(differ, side, posting, sums[side]);
    return posting->is_price && memcmp(sums[BEFORE], sums[AFTER], sizeof sums[BEFORE]) == 0;
}

/* `pair` has the view, the rows and their places. */
static bool add_changes(struct differ *differ, struct change pair)
{
    const struct options *options = differ->setting->options;
    const struct meaning *meaning = &differ->setting->meanings[pair.view];
    struct column_list columns = pair_differences(meaning, pair.rows[BEFORE], pair.rows[AFTER]);
    const void *row = pair.rows[AFTER] ? pair.rows[AFTER] : pair.rows[BEFORE];
    const struct view *view = &views[pair.view];
    assert(row);
    if (columns.count == 0 ||
        !(row_passes(view, row, filter_from(options)) ||
          (pair.rows[BEFORE] && row_passes(view, pair.rows[BEFORE], filter_from(options)))) ||
        (options->turn.given && !meaning->turn))
        return true;
    if (!ARRAY_RESERVE(differ->changes, differ->change_capacity,
                       differ->change_count + columns.count))
        return false;

    /* A seq of the older log would point at some other event of the newer one. */
    pair.seq = number_in(meaning->seq, options->base ? pair.rows[AFTER] : row, NO_NUMBER);
    pair.turn = number_in(meaning->turn, row, NO_NUMBER);
    pair.phase = (uint8_t)number_in(meaning->phase, row, 0);
    pair.is_by_phase = options->base != NULL;
    pair.faction = (uint8_t)number_in(meaning->faction, row, 0);
    pair.world = (uint8_t)number_in(meaning->world, row, 0);
    pair.is_unlisted = pair.view == VIEW_POSTINGS && is_repeat(differ, row);
    if (pair.is_unlisted && !options->summary)
        return true;
    differ->listed_count += pair.is_unlisted ? 0 : columns.count;
    for (size_t i = 0; i < columns.count; i++) {
        pair.column = columns.items[i];
        pair.is_first = i == 0;
        differ->changes[differ->change_count++] = pair;
    }
    return true;
}

static bool compare_view(struct differ *differ, int view)
{
    if (rows_are_identical(&differ->sides[BEFORE].projection.rows[view],
                           &differ->sides[AFTER].projection.rows[view]))
        return true;
    struct match_side *sides = differ->matches[view];
    for (int side = 0; side < SIDES; side++) {
        if (!match_side_load(&sides[side], &differ->setting->meanings[view],
                             &differ->sides[side].projection.rows[view]))
            return false;
    }
    match_sides(&sides[BEFORE], &sides[AFTER]);
    bool has_room = true;
    for (uint32_t i = 0; has_room && i < sides[BEFORE].rows->count; i++) {
        const void *after = match_partner(&sides[BEFORE], i, &sides[AFTER]);
        has_room =
            add_changes(differ, (struct change){.view = (uint8_t)view,
                                                .rows = {rows_at(sides[BEFORE].rows, i), after},
                                                .places = {i, sides[BEFORE].partners[i]}});
    }
    for (uint32_t i = 0; has_room && i < sides[AFTER].rows->count; i++) {
        if (sides[AFTER].partners[i] == NO_PARTNER)
            has_room =
                add_changes(differ, (struct change){.view = (uint8_t)view,
                                                    .rows[AFTER] = rows_at(sides[AFTER].rows, i),
                                                    .places = {NO_PARTNER, i}});
    }
    return has_room;
}

/* In the order of play, with the final board and worlds last, and a pair's columns together. */
static int by_time(const void *first, const void *second)
{
    uint64_t ranks[2][6];
    for (int i = 0; i < 2; i++) {
        const struct change *change = i == 0 ? first : second;
        const uint64_t rank[] = {
            (uint32_t)change->turn, (uint32_t)(change->is_by_phase ? change->phase : change->seq),
            (uint64_t)change->view, change->places[BEFORE],
            change->places[AFTER],  (uint64_t)(change->column - views[change->view].columns)};
        memcpy(ranks[i], rank, sizeof rank);
    }
    size_t at = 0;
    while (at + 1 < LENGTH(ranks[0]) && ranks[0][at] == ranks[1][at])
        at++;
    return compare_numbers(ranks[0][at], ranks[1][at]);
}

bool diff_find_changes(struct differ *differ)
{
    differ->change_count = differ->listed_count = 0;
    FOR_EACH_BIT (view, COMPARED_VIEWS) {
        if (!compare_view(differ, view))
            return false;
    }
    if (differ->change_count > 1)
        qsort(differ->changes, differ->change_count, sizeof *differ->changes, by_time);
    return true;
}

/* ---- Rows ---- */

/* The text built in `scratch`, kept until the next batch; NULL if it is empty. */
static const char *keep_scratch(struct differ *differ, bool *failed)
{
    struct buffer *scratch = &differ->scratch;
    const char *text =
        scratch->size > 0 ? arena_text(&differ->texts, scratch->bytes, scratch->size) : NULL;
    *failed |= scratch->failed || (scratch->size > 0 && !text);
    buffer_clear(scratch);
    return text;
}

static void add_item(struct buffer *list, const char *item)
{
    if (list->size > 0)
        buffer_add_text(list, ", ");
    buffer_add_text(list, item);
}

static struct value shown_value(struct differ *differ, const struct change *change,
                                enum diff_side side, bool *failed)
{
    struct value value = value_in(change->column, change->rows[side]);
    if (value.kind != VALUE_LIST)
        return value;
    for (int member = 0; member < value.names->count; member++) {
        if ((uint64_t)value.number & BIT(member))
            add_item(&differ->scratch, names_word(value.names, member));
    }
    return value_text(keep_scratch(differ, failed));
}

bool diff_make_rows(struct differ *differ, size_t *next)
{
    enum { BATCH = 4096 };
    bool failed = false;
    arena_clear(&differ->texts);
    buffer_clear(&differ->scratch);
    differ->rows.view = &diff_view;
    differ->rows.count = 0;
    while (*next < differ->change_count && differ->rows.count < BATCH && !failed) {
        const struct change *change = &differ->changes[(*next)++];
        const void *const *rows = change->rows;
        struct diff_row *row = rows_add(&differ->rows);
        if (!row)
            return false;
        const struct column *about = differ->setting->meanings[change->view].about;
        *row = (struct diff_row){.seq = change->seq,
                                 .turn = change->turn,
                                 .phase = change->phase,
                                 .view = views[change->view].name,
                                 .faction = change->faction,
                                 .world = change->world,
                                 .column = change->column->name,
                                 .about = value_in(about, rows[rows[AFTER] ? AFTER : BEFORE]).text,
                                 .change = !rows[BEFORE]  ? "added"
                                           : !rows[AFTER] ? "removed"
                                                          : "changed"};
        row->before = shown_value(differ, change, BEFORE, &failed);
        row->after = shown_value(differ, change, AFTER, &failed);
        for (int question = 0; question < QUESTION_COUNT; question++) {
            if (question_set_has(&change->causes, question))
                add_item(&differ->scratch, questions[question].key);
        }
        row->question = keep_scratch(differ, &failed);
    }
    return !failed;
}

void differ_free(void *state)
{
    struct differ *differ = state;
    for (int side = 0; side < SIDES; side++) {
        projector_free(&differ->sides[side]);
        for (int view = 0; view < VIEW_COUNT; view++)
            match_side_free(&differ->matches[view][side]);
    }
    free(differ->changes);
    free(differ->answers);
    projection_free(&differ->trial);
    match_side_free(&differ->trial_match);
    history_free(&differ->history);
    rows_free(&differ->rows);
    arena_free(&differ->texts);
    buffer_free(&differ->scratch);
}
