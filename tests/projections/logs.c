#include "tests/projections/logs.h"

#include "core/ruleset.h"
#include "log/formats/writer.h"
#include "tests/support/test.h"

void logs_add(struct game_log *log, const struct event *event)
{
    struct error error;
    EXPECT(game_log_add(log, event, 0, &error) == STATUS_OK, "%s", error.message);
}

const char *logs_text(const struct game_log *log)
{
    struct buffer text = {0};
    writer_game(&text, FORM_DUNE, log, NULL, 0);
    const char *kept = test_format("%s", buffer_text(&text));
    buffer_free(&text);
    return kept;
}

static enum status find_built_in(void *context, const char *name, struct answers *answers,
                                 struct error *error)
{
    (void)context;
    int index = ruleset_builtin_find(name);
    EXPECT(index >= 0, "no ruleset is named %s", name);
    return ruleset_builtin((size_t)index, answers, error);
}

void logs_fold(struct projection *projection, const struct game_log *log, struct fold_plan plan)
{
    struct error error;
    plan.rules.find = find_built_in;
    plan.views = plan.views ? plan.views : EVERY_VIEW;
    EXPECT(projection_fold(projection, log, &plan, &error) == STATUS_OK, "%s", error.message);
}

void logs_strip(struct game_log *bare, const struct game_log *log)
{
    game_log_clear(bare);
    for (size_t seq = 0; seq < log->count; seq++) {
        struct event event = log->events[seq];
        if (event.type == EVENT_QUALIFICATION || event.type == EVENT_OCCUPIER ||
            event.type == EVENT_RECEIPT)
            continue;
        /* On Arrakis several fares may be right, and then the log says which. */
        if (event.type == EVENT_SHIPMENT && shipment_is_priced(&event.shipment) &&
            !shipment_spot(&event.shipment))
            event.shipment.paid = (struct maybe){0};
        /* A leader's price is a fact, and so is all of what is taken as recorded. */
        if (event.type == EVENT_REVIVAL && !event.revival.leader &&
            event.revival.source != SOURCE_NEXUS && event.revival.source != SOURCE_EDIT)
            event.revival.free = event.revival.paid = (struct maybe){0};
        logs_add(bare, &event);
    }
}

static void *copy_of(struct game_log *log, const void *items, size_t size)
{
    void *copy = arena_allocate(&log->arena, size + 1);
    EXPECT(copy, "out of memory");
    return size ? memcpy(copy, items, size) : copy;
}

static const struct move *without_spots(struct game_log *log, const struct move *moves,
                                        size_t count)
{
    struct move *copy = copy_of(log, moves, count * sizeof *moves);
    for (size_t i = 0; i < count; i++)
        copy[i].from_spot = copy[i].to_spot = 0;
    return copy;
}

static void forget_territories(struct game_log *log, struct event *event)
{
    switch (event->type) {
    case EVENT_POSITION: {
        size_t count = event->position.forces.count;
        struct garrison *rows = copy_of(log, event->position.forces.items, count * sizeof *rows);
        for (size_t i = 0; i < count; i++)
            rows[i].spot = 0;
        event->position.forces.items = rows;
        break;
    }
    case EVENT_FORCES:
        event->forces.spot = 0;
        event->forces.moves.items =
            without_spots(log, event->forces.moves.items, event->forces.moves.count);
        break;
    case EVENT_SHIPMENT:
        event->shipment.moves.items =
            without_spots(log, event->shipment.moves.items, event->shipment.moves.count);
        break;
    case EVENT_HARVEST:
        event->harvest.spot = 0;
        break;
    case EVENT_BATTLE:
        event->battle.spot = 0;
        break;
    case EVENT_NO_FIELD:
        event->no_field.spot = 0;
        break;
    case EVENT_PILE:
        event->pile.spot = 0;
        break;
    case EVENT_ADVISORS:
        event->advisors.spot = 0;
        break;
    default:
        break;
    }
}

void logs_blur(struct game_log *vague, const struct game_log *log, enum vagueness vagueness,
               bool (*chosen)(void))
{
    game_log_clear(vague);
    for (size_t seq = 0; seq < log->count; seq++) {
        struct event event = log->events[seq];
        if ((vagueness & NO_PURSE) && event.type == EVENT_PURSE)
            event = (struct event){.type = EVENT_NOTE, .text = "A count."};
        if ((vagueness & NO_LEADER) && event.type == EVENT_PLAN && chosen())
            event.plan.leader = (struct maybe){0};
        if ((vagueness & NO_TERRITORY) && chosen())
            forget_territories(vague, &event);
        logs_add(vague, &event);
    }
}

const struct audit_row *logs_fault(const struct projection *projection)
{
    FOR_EACH_ROW (audit_row, row, projection, VIEW_AUDIT) {
        if (row->verdict != VERDICT_UNRESOLVED)
            return row;
    }
    return NULL;
}

const char *logs_difference(const struct projection *a, const struct projection *b,
                            uint32_t compared, unsigned ignored)
{
    FOR_EACH_BIT (id, compared) {
        const struct view *view = &views[id];
        if (a->rows[id].count != b->rows[id].count)
            return test_format("%s has %zu rows, then %zu", view->name, a->rows[id].count,
                               b->rows[id].count);
        for (size_t row = 0; row < a->rows[id].count; row++) {
            for (size_t i = 0; i < view->column_count; i++) {
                const struct column *column = &view->columns[i];
                if (!(column->flags & ignored) &&
                    !values_equal(column_value(column, rows_at(&a->rows[id], row)),
                                  column_value(column, rows_at(&b->rows[id], row))))
                    return test_format("%s, row %zu, differs in %s", view->name, row, column->name);
            }
        }
    }
    return NULL;
}
