#include "projections/rows/row_filter.h"

#include "core/worlds.h"
#include "projections/views/views.h"

static bool is_one_of(const struct column *column, const struct names *names)
{
    return column->names && column->names->words == names->words;
}

/* Whether any column names that faction or place: as payer, payee, native, occupier or candidate.
 */
static bool row_names(const struct view *view, const char *row, const struct names *names, int name)
{
    for (size_t i = 0; i < view->column_count; i++) {
        const struct column *column = &view->columns[i];
        const void *member = row + column->offset;
        if (is_one_of(column, names) &&
            (column->kind == COLUMN_SET ? (*(const uint64_t *)member & BIT(name)) != 0
                                        : *(const int32_t *)member == name))
            return true;
    }
    return false;
}

static bool is_in_turn(const struct view *view, const void *row, int32_t turn)
{
    if (view == &views[VIEW_OCCUPATION]) {
        const struct occupation_row *span = row;
        return span->from_turn <= turn && (span->to_turn == NO_NUMBER || turn <= span->to_turn);
    }
    const struct column *column = view_column(view, "turn");
    return !column || column_value(column, row).number == turn;
}

/* A revival concerns its faction's worlds. */
static bool is_on_world(const struct view *view, const void *row, int32_t world)
{
    if (view == &views[VIEW_REVIVALS])
        return ((const struct revival_row *)row)->faction == world_facts[world].native;
    return row_names(view, row, &world_names, world);
}

bool row_passes(const struct view *view, const void *row, struct row_filter filter)
{
    return (!filter.turn.given || is_in_turn(view, row, filter.turn.value)) &&
           (!filter.faction || row_names(view, row, &faction_names, filter.faction)) &&
           (!filter.world || is_on_world(view, row, filter.world));
}

void rows_filter(struct rows *rows, struct row_filter filter)
{
    if (!filter.turn.given && !filter.faction && !filter.world)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (row_passes(rows->view, rows_at(rows, i), filter))
            memmove(rows_at(rows, kept++), rows_at(rows, i), rows->view->row_size);
    }
    rows->count = kept;
}
