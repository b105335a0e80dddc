/* Qualifications and the six lifecycles on random games, against a naive model that looks at every
 * world after every event and shares nothing with core/rules/. */
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

/* Sets of occupiers: none is 0, and this one is unresolved. */
enum { UNKNOWN = 1 };

struct world_model {
    uint32_t foreigners, alone;
    bool natives, high, disputed;
    uint32_t qualified[QUALIFICATION_SLOTS], qualifiers;
    int qualified_at[FACTION_SLOTS];
    uint32_t staying, decided, first, previous;
};

static struct random_game game;
static struct game_log whole;
static struct projection projection;
static struct {
    struct board board;
    struct world_model worlds[PLACE_SLOTS];
    int lifecycle, seq, turn, clock;
    size_t qualifications;
} model;

static void qualify(int world, uint32_t factions, int cause)
{
    struct world_model *state = &model.worlds[world];
    if (factions && !state->qualifiers)
        state->first = set_only(factions)             ? factions
                       : (state->previous & factions) ? state->previous
                                                      : UNKNOWN;
    model.clock++;
    FOR_EACH_BIT (faction, factions) {
        state->qualified_at[faction] = model.clock;
        int rows = 0;
        FOR_EACH_ROW (qualification_row, row, &projection, VIEW_QUALIFICATIONS)
            rows += row->seq == model.seq && row->turn == model.turn && row->world == world &&
                    row->faction == faction && row->cause == cause;
        HOLDS(&game, rows == !(state->qualified[cause] & BIT(faction)), "%s on %s at %d",
              faction_title(faction), place_title(world), model.seq);
        model.qualifications += (size_t)rows;
    }
    state->qualified[cause] |= factions;
    state->qualifiers |= factions;
    state->disputed |= state->qualifiers && (!set_only(state->qualifiers) ||
                                             state->foreigners != state->qualifiers || state->high);
}

static uint32_t latest_qualifier(const struct world_model *state)
{
    uint32_t present = state->qualifiers & state->foreigners;
    uint32_t latest = present;
    FOR_EACH_BIT (one, present) {
        FOR_EACH_BIT (other, present)
            latest &= state->qualified_at[other] > state->qualified_at[one] ? ~BIT(one) : ~0U;
    }
    return set_size(latest) < 2 ? latest : (state->previous & latest) ? state->previous : UNKNOWN;
}

static uint32_t occupiers(const struct world_model *state)
{
    switch (model.lifecycle) {
    case A_UNTIL_DEPARTURE:
        return state->staying;
    case A_UNDISPUTED:
        return state->disputed ? UNKNOWN : state->qualifiers;
    case A_UNTIL_BOUNDARY:
        return state->decided;
    case A_FIRST_QUALIFIER:
        return state->qualifiers ? state->first : 0;
    case A_LATEST_QUALIFIER:
        return latest_qualifier(state);
    default:
        return state->qualifiers;
    }
}

static void look(int world, bool changed, bool decides)
{
    struct world_model *state = &model.worlds[world];
    uint32_t present = board_present(&model.board, world);
    state->foreigners = present & ~BIT(world_facts[world].native);
    state->natives = present != state->foreigners;
    state->alone = !state->natives && set_only(present) ? present : 0;
    state->high = board_population(&model.board, world) >= questions[Q_HIGH(world)].standard;
    qualify(world, changed ? state->alone : 0, QUALIFICATION_SOLE);
    state->staying = state->alone ? state->alone : state->staying & present;
    if (decides && (state->alone || (state->natives && !state->foreigners)))
        state->decided = state->alone;
}

static void next_turn(uint32_t worlds)
{
    FOR_EACH_BIT (world, worlds) {
        struct world_model *state = &model.worlds[world];
        uint32_t previous = occupiers(state);
        qualify(world, state->foreigners, QUALIFICATION_TURN_END);
        memset(state->qualified, 0, sizeof state->qualified);
        state->qualifiers = 0;
        state->disputed = false;
        state->previous = previous;
        state->decided = state->alone;
    }
    model.turn++;
    FOR_EACH_BIT (world, worlds)
        qualify(world, model.worlds[world].foreigners, QUALIFICATION_TURN_START);
}

static uint32_t spans_at(int world)
{
    uint32_t open = 0;
    FOR_EACH_ROW (occupation_row, row, &projection, VIEW_OCCUPATION) {
        if (row->world == world && row->from_seq <= model.seq &&
            (row->to_seq == NO_NUMBER || row->to_seq > model.seq))
            open |= row->status == CERTAINTY_UNRESOLVED ? UNKNOWN : BIT(row->faction);
    }
    return open;
}

/* The game with its position played out as a setup, so that it has a history; and with no end. */
static void give_history(void)
{
    static struct move moves[PLACE_SLOTS * FACTION_SLOTS * KINDS];
    struct error error;
    game_log_clear(&whole);
    board_clear(&model.board);
    for (size_t seq = 0; seq < game.log.count; seq++) {
        struct event event = game.log.events[seq];
        board_apply(&model.board, &event, &error);
        if (event.type == EVENT_POSITION) {
            event = (struct event){.type = EVENT_FORCES,
                                   .forces = {.cause = CAUSE_SETUP, .moves = {moves, 0}}};
            FOR_EACH_BIT (faction, model.board.factions) {
                FOR_EACH_BIT (place, model.board.places) {
                    const uint8_t *there = model.board.counters[place][faction];
                    for (enum kind kind = NORMAL; kind < KINDS; kind++)
                        moves[event.forces.moves.count++] =
                            (struct move){.faction = faction,
                                          .from = board_home(&model.board, faction, kind),
                                          .to = place,
                                          .normal = kind == NORMAL ? there[kind] : 0,
                                          .elite = kind == ELITE ? there[kind] : 0};
                }
            }
        }
        if (event.type != EVENT_END)
            logs_add(&whole, &event);
    }
    board_free(&model.board);
    memset(&model, 0, sizeof model);
}

static int lifecycle_place;
static int occupied, unresolved;

static void check_game(void)
{
    struct answers answers;
    struct error error;
    give_history();
    answers_standard(&answers);
    model.lifecycle = questions[Q_OCCUPATION_BASIC].answers[lifecycle_place];
    answers.to[Q_OCCUPATION_BASIC] = answers.to[Q_OCCUPATION_ADVANCED] = model.lifecycle;
    logs_fold(&projection, &whole,
              (struct fold_plan){.rules.fixed = &answers,
                                 .views = BIT(VIEW_OCCUPATION) | BIT(VIEW_QUALIFICATIONS)});
    for (model.seq = 0; model.seq < (int)whole.count; model.seq++) {
        const struct event *event = &whole.events[model.seq];
        EXPECT(board_apply(&model.board, event, &error) == STATUS_OK, "%s", error.message);
        uint32_t worlds = model.board.module ? model.board.places & ALL_WORLDS : 0;
        int site = event->type == EVENT_SHIPMENT ? shipment_destination(&event->shipment)
                   : event->type == EVENT_FORCES ? event->forces.place
                   : event->type == EVENT_NO_FIELD && !event->no_field.ended ? event->no_field.place
                                                                             : 0;
        while (model.turn < model.board.turn)
            next_turn(worlds);
        FOR_EACH_BIT (world, worlds) {
            look(world, model.board.changed & BIT(world), world == site);
            uint32_t expected = occupiers(&model.worlds[world]);
            HOLDS(&game, spans_at(world) == expected, "%s at %d should have the occupiers %#x",
                  place_title(world), model.seq, expected);
            occupied += expected > UNKNOWN;
            unresolved += expected == UNKNOWN;
        }
    }
    HOLDS(&game, model.qualifications == projection.rows[VIEW_QUALIFICATIONS].count,
          "there are too many qualifications");
}

/* After each event, the open spans are the model's occupiers; and the qualifications are its own.
 */
TEST_LOOP(each_lifecycle_follows_the_model, MOST_ANSWERS)
{
    lifecycle_place = _i;
    random_games_check(&game, false, check_game);
    ck_assert_int_ge(occupied, RANDOM_GAMES);
    ck_assert(model.lifecycle != A_UNDISPUTED || unresolved >= RANDOM_GAMES);
}
