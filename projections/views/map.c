/* The map view: who stands where on Arrakis, and the spice that lies there. */
#include "projections/folding.h"

static void add_row(struct fold *fold, int spot, int faction, const int counters[KINDS])
{
    struct map_row *row = fold_row(fold, VIEW_MAP);
    int territory = spot_territory(spot);
    if (row)
        *row = (struct map_row){.territory = territory,
                                .sector = spot_sector(spot) ? spot_sector(spot) : NO_NUMBER,
                                .faction = faction,
                                .normal = counters[NORMAL],
                                .elite = counters[ELITE],
                                .advisors = faction == FACTION_BENE_GESSERIT &&
                                            (fold->game.board.map.advisors & BIT(territory)),
                                .spice = NO_NUMBER};
}

static void add_pile(struct fold *fold, const struct ground *ground)
{
    struct map_row *row = ground->piled_at && ground->most > 0 ? fold_row(fold, VIEW_MAP) : NULL;
    if (row)
        *row = (struct map_row){.territory = spot_territory(ground->spot),
                                .sector = spot_sector(ground->spot) ? spot_sector(ground->spot)
                                                                    : NO_NUMBER,
                                .normal = NO_NUMBER,
                                .elite = NO_NUMBER,
                                .spice = ground->least == ground->most ? ground->most : NO_NUMBER};
}

/* In order of their spots, a pile before the counters on it; then those that are unlocated. */
void map_list(struct fold *fold)
{
    const struct board *board = &fold->game.board;
    const struct ground *ground = fold->game.arrakis.grounds;
    const struct ground *end = ground + fold->game.arrakis.count;
    size_t listed[FACTION_NONE] = {0};
    for (;;) {
        int first = 0;
        const struct stack *next = NULL;
        FOR_EACH_BIT (faction, board->map.mapped) {
            const struct stacks *stacks = &board->map.stacks[faction];
            if (listed[faction] < stacks->count &&
                (!next || stacks->items[listed[faction]].spot < next->spot)) {
                next = &stacks->items[listed[faction]];
                first = faction;
            }
        }
        while (ground < end && (!next || ground->spot <= next->spot))
            add_pile(fold, ground++);
        if (!next)
            break;
        add_row(fold, next->spot, first, (int[]){next->counters[NORMAL], next->counters[ELITE]});
        listed[first]++;
    }
    FOR_EACH_BIT (faction, board->holders[PLACE_ARRAKIS]) {
        const uint8_t *all = board->counters[PLACE_ARRAKIS][faction];
        const uint8_t *located = board->map.stacks[faction].located;
        const int unlocated[KINDS] = {all[NORMAL] - located[NORMAL], all[ELITE] - located[ELITE]};
        if (both_kinds(unlocated) > 0)
            add_row(fold, 0, faction, unlocated);
    }
}
