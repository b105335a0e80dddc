/* Keeps each world's standing in step with the board. A world that no foreigner has touched is not
 * `active`, and costs only its count. */
#include "core/rules/state/game.h"

static void count_natives(struct game *game, int world)
{
    struct standing *standing = &game->standings[world];
    int population = board_population(&game->board, world);
    int threshold = answer_to(&game->answers, Q_HIGH(world));
    if (world == PLACE_SALUSA_SECUNDUS && !standing->high)
        threshold += answer_to(&game->answers, Q_SALUSA_REGAIN_MARGIN);
    if (population != standing->population)
        standing->counted_at = game->seq;
    standing->population = (uint8_t)population;
    standing->threshold = (uint16_t)threshold;
    standing->high = population >= threshold;
}

/* Copies the tenure's result to the standing. A new epoch starts wherever an unresolved occupier
 * need not be the one that it was. */
static void publish(struct game *game, int world, bool afresh)
{
    struct standing *standing = &game->standings[world];
    const struct tenure *tenure = &game->tenures[world];
    uint16_t foreigners = game_presence(game, world).foreigners;
    if (!afresh && foreigners == game->foreigners[world] &&
        standing->qualifiers == tenure->qualifiers &&
        memcmp(standing->holders, tenure->holders, sizeof tenure->holders) == 0)
        return;
    uint16_t certain = 0;
    uint16_t before = standing_candidates(standing, &game->answers, &certain);
    memcpy(standing->holders, tenure->holders, sizeof tenure->holders);
    standing->qualifiers = tenure->qualifiers;
    standing->epoch = ++game->epoch;
    standing->contested = false;
    for (int lifecycle = 0; lifecycle < LIFECYCLES; lifecycle++)
        standing->contested |= tenure->holders[lifecycle] != NOBODY;
    if (standing_candidates(standing, &game->answers, &certain) != before) {
        standing->occupied_at = game->seq;
        standing->assumed = false;
    }
    game->foreigners[world] = foreigners;
    if (world == PLACE_ECAZ)
        game->uses.held_ecaz |= certain;
}

static void watch_junction(struct game *game)
{
    const struct standing *junction = &game->standings[PLACE_JUNCTION];
    struct standing *kept = &game->junction_when_high;
    if (junction->high && (!kept->world || kept->contested))
        *kept = *junction;
}

void worlds_start(struct game *game)
{
    game->homeworlds = game->board.module ? game->board.places & ALL_WORLDS : 0;
    FOR_EACH_BIT (world, game->homeworlds) {
        struct standing *standing = &game->standings[world];
        standing->world = (uint8_t)world;
        standing->high = true;
        standing->lifecycle_question =
            game->board.advanced ? Q_OCCUPATION_ADVANCED : Q_OCCUPATION_BASIC;
        tenure_start(&game->tenures[world]);
        memcpy(standing->holders, game->tenures[world].holders, sizeof standing->holders);
        count_natives(game, world);
    }
    watch_junction(game);
}

void worlds_position(struct game *game, const struct position_event *position)
{
    game->junction_when_high.world = 0;
    FOR_EACH_BIT (world, game->homeworlds) {
        int listed = 0;
        for (size_t i = 0; i < position->occupiers.count; i++) {
            if (position->occupiers.items[i].world == world)
                listed = position->occupiers.items[i].faction;
        }
        count_natives(game, world);
        game->standings[world].counted_at = game->seq;
        struct presence presence = game_presence(game, world);
        if (!listed && !presence.foreigners)
            continue;
        game->active |= BIT(world);
        tenure_position(&game->tenures[world], presence, listed, position->phase == PHASE_STORM);
        publish(game, world, true);
        game->standings[world].occupied_at = game->seq;
        game->standings[world].assumed = true;
    }
}

void worlds_observe(struct game *game, uint32_t changed, int decided)
{
    FOR_EACH_BIT (world, (changed | BIT(decided)) & game->homeworlds) {
        count_natives(game, world);
        struct presence presence = game_presence(game, world);
        if (presence.foreigners)
            game->active |= BIT(world);
        if (game->active & BIT(world)) {
            if (changed & BIT(world))
                tenure_change(&game->tenures[world], presence);
            if (world == decided)
                tenure_decide(&game->tenures[world], presence);
            publish(game, world, false);
        }
        if (world == PLACE_JUNCTION)
            watch_junction(game);
    }
}

void game_review(struct game *game, const struct rulebook *before)
{
    FOR_EACH_BIT (world, game->homeworlds) {
        struct standing *standing = &game->standings[world];
        bool was_high = standing->high;
        count_natives(game, world);
        if (!(game->active & BIT(world)))
            continue;
        if (standing->high != was_high)
            tenure_review(&game->tenures[world], game_presence(game, world));
        uint16_t certain = 0;
        if (standing_candidates(standing, before, &certain) !=
            standing_candidates(standing, &game->answers, &certain))
            standing->occupied_at = game->seq;
        publish(game, world,
                answer_to(before, standing->lifecycle_question) !=
                    answer_to(&game->answers, standing->lifecycle_question));
    }
    watch_junction(game);
}

void game_open_phase(struct game *game, int phase)
{
    game->phase = phase;
    if (phase == PHASE_STORM)
        game->arrakis.storm = 0;
    if (phase == PHASE_REVIVAL)
        game->tleilax_at_opening = game->standings[PLACE_TLEILAX];
    game->junction_when_high.world = 0;
    watch_junction(game);
}

void game_end_turn(struct game *game)
{
    FOR_EACH_BIT (world, game->active) {
        tenure_end_turn(&game->tenures[world], game_presence(game, world));
        /* Unless the game ends here, the next turn's start follows at once and is what counts. */
        if (game->board.ended)
            publish(game, world, false);
    }
}

void game_start_turn(struct game *game)
{
    game->turn++;
    game->phase = PHASE_STORM;
    game->this_turn = (struct turn_state){0};
    FOR_EACH_BIT (faction, game->board.factions)
        memset(&game->tallies[TALLY(faction, 0)], 0, TURN_TALLIES * sizeof *game->tallies);
    FOR_EACH_BIT (world, game->active) {
        struct tenure *tenure = &game->tenures[world];
        tenure_start_turn(tenure, game_presence(game, world));
        publish(game, world, true);
        /* Only an occupation that lasts from turn to turn can still rest on a position. */
        int32_t lifecycle = answer_to(&game->answers, game->standings[world].lifecycle_question);
        game->standings[world].assumed &=
            lifecycle == A_UNTIL_DEPARTURE || lifecycle == ANSWER_OPEN;
        if (!game->standings[world].contested && !game->foreigners[world] &&
            !tenure->ended_last_turn)
            game->active &= ~BIT(world);
    }
}

bool side_occupies(const struct game *game, int world, int faction, struct hearing *hearing)
{
    const struct standing *standing = &game->standings[world];
    int ally = game->board.ally[faction];
    if (!occupier_in(standing, with_ally(game, faction), hearing))
        return false;
    uint16_t certain = 0;
    if (hearing->trace && ally &&
        (standing_candidates(standing, hearing->answers, &certain) & BIT(ally)))
        SAY_FACT(hearing, game->allied_at[faction], 0, "%s is allied with %s.",
                 faction_title(faction), faction_title(ally));
    return true;
}
