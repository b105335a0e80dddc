/* The views of how things stand: the board, the worlds, and each world's course through the game.
 */
#include "projections/folding.h"

void board_list(struct fold *fold)
{
    const struct board *board = &fold->game.board;
    FOR_EACH_BIT (faction, board->factions) {
        FOR_EACH_BIT (place, board->places) {
            struct board_row *row =
                board->holders[place] & BIT(faction) ? fold_row(fold, VIEW_BOARD) : NULL;
            if (row)
                *row = (struct board_row){faction, place, board->counters[place][faction][NORMAL],
                                          board->counters[place][faction][ELITE]};
        }
    }
}

static struct world_row world_now(struct fold *fold, int world)
{
    const struct game *game = &fold->game;
    struct hearing *hearing = &fold->hearing;
    struct world_row row = {.world = world,
                            .native = world_facts[world].native,
                            .population = board_population(&game->board, world)};
    if (!game->board.module)
        return row;
    uint16_t certain = 0;
    uint16_t candidates = standing_candidates(&game->standings[world], &game->answers, &certain);
    row.occupier = set_only(certain & ALL_FACTIONS);
    row.candidates = set_only(certain) ? 0 : candidates;

    struct trace *trace = hearing->trace;
    hearing->trace = NULL;
    hear_event(fold, list_world_effects, NULL, world);
    settle_dismiss(fold);
    hearing->trace = trace;
    row.effects = hearing->reading.lost ? 0 : UINT64_MAX;
    for (size_t i = 0; i < hearing->count; i++) {
        row.effects &= (uint64_t)hearing->branches[i].figures[FIGURE_EFFECTS];
        row.open_effects |= (uint64_t)hearing->branches[i].figures[FIGURE_EFFECTS];
    }
    row.open_effects &= ~row.effects;
    int64_t high = settled_figure(fold, (enum figure)FIGURE_HIGH);
    row.side = high == NO_NUMBER ? 0 : high ? SIDE_HIGH : SIDE_LOW;
    return row;
}

void worlds_list(struct fold *fold)
{
    FOR_EACH_BIT (world, fold->game.board.places & ALL_WORLDS) {
        struct world_row *row = fold_row(fold, VIEW_WORLDS);
        if (row)
            *row = world_now(fold, world);
    }
}

void population_observe(struct fold *fold)
{
    FOR_EACH_BIT (world, fold->game.board.places & ALL_WORLDS) {
        struct world_row now = world_now(fold, world);
        struct population_row *last = &fold->watches[world].population;
        uint16_t foreigners = game_presence(&fold->game, world).foreigners;
        if (last->world && last->population == now.population && last->side == now.side &&
            last->occupier == now.occupier && last->foreigners == foreigners &&
            last->candidates == now.candidates)
            continue;
        *last = (struct population_row){
            fold->entry->seq, fold->game.turn, fold->game.phase, world,         now.population,
            now.side,         now.occupier,    foreigners,       now.candidates};
        struct population_row *row = fold_row(fold, VIEW_POPULATION);
        if (row)
            *row = *last;
    }
}
