#include "core/rules/state/game.h"

static bool is_in_territory(const struct ground *ground, int spot)
{
    return spot_territory(ground->spot) == spot_territory(spot);
}

const struct ground *ground_at(const struct arrakis *arrakis, int spot)
{
    const struct ground *exact = NULL;
    const struct ground *pile = NULL;
    const struct ground *emptied = NULL;
    int piles = 0;
    for (const struct ground *ground = arrakis->grounds; ground < arrakis->grounds + arrakis->count;
         ground++) {
        if (spot_territory(ground->spot) > spot_territory(spot))
            break;
        if (!is_in_territory(ground, spot))
            continue;
        exact = ground->spot == spot ? ground : exact;
        if (!ground->piled_at || (spot_sector(spot) && spot_sector(ground->spot)))
            continue;
        piles += ground->most > 0;
        *(ground->most > 0 ? &pile : &emptied) = ground;
    }
    if (piles > 1 || (exact && exact->piled_at && spot_sector(spot)))
        return exact && spot_sector(spot) ? exact : NULL;
    return pile ? pile : emptied ? emptied : exact;
}

/* The ground at just that spot, which is made if need be. */
static struct ground *take_ground(struct arrakis *arrakis, int spot)
{
    struct ground *ground = arrakis->grounds;
    const struct ground *end = ground + arrakis->count;
    while (ground < end && ground->spot < spot)
        ground++;
    if (ground == end || ground->spot != spot) {
        assert(arrakis->count < MOST_GROUNDS);
        memmove(ground + 1, ground, (size_t)(end - ground) * sizeof *ground);
        *ground = (struct ground){.spot = spot};
        arrakis->count++;
    }
    return ground;
}

const struct gathering *gathering_at(const struct game *game, const struct ground *ground)
{
    const struct gathering *gathering = ground ? &ground->gathering : NULL;
    return gathering && gathering->turn == game->turn && gathering->phase == game->phase ? gathering
                                                                                         : NULL;
}

/* A pile on plain Arrakis may be any of those known. One with no sector is all that lies in its
 * territory, and gives way to one that has a sector. */
static void put_pile(struct game *game, const struct pile_event *pile)
{
    struct arrakis *arrakis = &game->arrakis;
    const struct ground *only = pile->spot ? ground_at(arrakis, pile->spot) : NULL;
    int spot = !spot_sector(pile->spot) && only && only->most > 0 ? only->spot : pile->spot;
    for (struct ground *ground = arrakis->grounds; ground < arrakis->grounds + arrakis->count;
         ground++) {
        if (!spot) {
            ground->least = pile->amount < ground->least ? pile->amount : ground->least;
            ground->most = pile->amount > ground->most ? pile->amount : ground->most;
        } else if (is_in_territory(ground, spot) &&
                   !(spot_sector(spot) && spot_sector(ground->spot))) {
            ground->piled_at = ground->least = ground->most = 0;
        }
    }
    if (!spot)
        return;
    struct ground *ground = take_ground(arrakis, spot);
    ground->piled_at = game->seq;
    ground->least = ground->most = pile->amount;
}

static int32_t less(int32_t spice, int32_t taken)
{
    return spice > taken ? spice - taken : 0;
}

/* The spice of a harvest that names no one pile may have come from any within its spot. */
static void blur_piles(struct arrakis *arrakis, const struct harvest_event *harvest)
{
    for (struct ground *ground = arrakis->grounds; ground < arrakis->grounds + arrakis->count;
         ground++) {
        if (!harvest->spot || is_in_territory(ground, harvest->spot))
            ground->least = less(ground->least, harvest->amount);
    }
}

static int piles_in(const struct arrakis *arrakis, int spot)
{
    int piles = 0;
    for (size_t i = 0; i < arrakis->count; i++)
        piles += is_in_territory(&arrakis->grounds[i], spot) && arrakis->grounds[i].most > 0;
    return piles;
}

static void gather(struct game *game, const struct harvest_event *harvest, bool exempt)
{
    const struct ground *found = harvest->spot ? ground_at(&game->arrakis, harvest->spot) : NULL;
    bool desert = harvest->source == HARVEST_DESERT;
    if (desert && !found && !spot_sector(harvest->spot)) {
        blur_piles(&game->arrakis, harvest);
        game->this_phase.placeless_by[HARVEST_DESERT] |=
            piles_in(&game->arrakis, harvest->spot) > 1 ? BIT(harvest->faction) : 0;
    }
    game->phase_touched = true;
    if (!harvest->spot) {
        game->this_phase.placeless_by[harvest->source] |= BIT(harvest->faction);
        game->this_phase.placeless[harvest->source][harvest->faction] +=
            exempt ? 0 : harvest->amount;
        return;
    }
    struct ground *ground = take_ground(&game->arrakis, found ? found->spot : harvest->spot);
    struct gathering *gathering = &ground->gathering;
    if (!gathering_at(game, ground))
        *gathering = (struct gathering){.turn = game->turn, .phase = game->phase};
    gathering->harvesters[harvest->source] |= BIT(harvest->faction);
    if (!desert)
        return;
    int32_t *taken = &gathering->taken[harvest->faction];
    *taken = LIMIT_SPICE - less(LIMIT_SPICE, *taken + harvest->amount);
    gathering->harvested_at[harvest->faction] = game->seq;
    gathering->exempt |= exempt;
    ground->least = less(ground->least, harvest->amount);
    ground->most = less(ground->most, harvest->amount);
}

void arrakis_apply(struct game *game, const struct event *event)
{
    if (event->type == EVENT_PILE) {
        put_pile(game, &event->pile);
    } else if (event->type == EVENT_HARVEST) {
        gather(game, &event->harvest, event->exempt != NULL);
    } else {
        game->arrakis.storm = event->storm.sector;
        game->arrakis.storm_at = game->seq;
    }
}

static bool has_token(const struct game *game, int faction)
{
    return faction == FACTION_RICHESE && game->board.no_field == PLACE_ARRAKIS;
}

struct headcount fighters_at(const struct game *game, int faction, int spot)
{
    const struct map *map = &game->board.map;
    struct headcount there = board_headcount(&game->board, faction, spot);
    uint64_t territory = spot ? BIT(spot_territory(spot)) : 0;
    if (faction == FACTION_BENE_GESSERIT && (map->advisors & territory))
        return (struct headcount){{0}, {0}};
    if (faction == FACTION_BENE_GESSERIT && (map->maybe_advisors & territory))
        there.least[NORMAL] = there.least[ELITE] = 0;
    if (has_token(game, faction)) {
        there.least[NORMAL] += spot_lies_within(map->no_field, spot);
        there.most[NORMAL] +=
            spot_lies_within(map->no_field, spot) || spot_lies_within(spot, map->no_field);
    }
    return there;
}

int fighters_unlocated(const struct game *game, int faction)
{
    const struct board *board = &game->board;
    const uint8_t *located = board->map.stacks[faction].located;
    return board_count(board, faction, PLACE_ARRAKIS) - located[NORMAL] - located[ELITE] +
           (has_token(game, faction) && !board->map.no_field);
}
