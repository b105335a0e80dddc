/* The operation `stats`: each game's figures, summed by faction or by world, or a row a game. */
#include "core/worlds.h"
#include "replay/games/projector.h"
#include "replay/stats/figures.h"
#include "replay/stats/repeats.h"

#define FIGURE(name) COLUMN(stats_row, name, WIDE, NULL, 0)

static const struct column faction_columns[] = {
    COLUMN(stats_row, faction, NAME, &faction_names, 0),
    FIGURE(games),
    FIGURE(wins),
    FIGURE(undecided),
    FIGURE(battles_won),
    FIGURE(battles_lost),
    FIGURE(battles_unknown),
    FIGURE(turns_occupier),
    FIGURE(turns_occupied),
    FIGURE(turns_unresolved),
    FIGURE(income),
    FIGURE(income_unresolved),
    FIGURE(games_without_purse),
    FIGURE(revived_free),
    FIGURE(revived_paid),
    FIGURE(revived_unresolved),
};

static const struct column world_columns[] = {
    COLUMN(stats_row, world, NAME, &world_names, 0),
    COLUMN(stats_row, native, NAME, &faction_names, 0),
    FIGURE(games),
    FIGURE(games_occupied),
    FIGURE(turns),
    FIGURE(turns_occupied),
    FIGURE(turns_unresolved),
    FIGURE(battles),
    FIGURE(battles_won),
    FIGURE(battles_lost),
    FIGURE(battles_unknown),
    FIGURE(income),
    FIGURE(income_unresolved),
};

static const struct column game_columns[] = {
    COLUMN(stats_row, winners, SET, &faction_names, 0),
    FIGURE(turns),
    FIGURE(battles),
    FIGURE(battles_unknown),
    FIGURE(turns_occupied),
    FIGURE(turns_unresolved),
    FIGURE(income),
    FIGURE(income_unresolved),
    FIGURE(games_without_purse),
    FIGURE(revived_free),
    FIGURE(revived_paid),
    FIGURE(revived_unresolved),
    FIGURE(faults),
    FIGURE(unresolved),
    FIGURE(unchecked),
};

#define STATS_VIEW(columns)                                                                        \
    {                                                                                              \
        "stats", columns, LENGTH(columns), sizeof(struct stats_row)                                \
    }

static const struct view stats_views[GROUPINGS] = {[BY_FACTION] = STATS_VIEW(faction_columns),
                                                   [BY_WORLD] = STATS_VIEW(world_columns),
                                                   [BY_GAME] = STATS_VIEW(game_columns)};

struct counting {
    dunelog_request *request;
    struct projecting projecting;
    struct game_figures sums;
    struct repeats repeats;
};

struct counter {
    struct projector projector;
    struct history history;
    struct buffer scratch;
    size_t games; /* counted on this thread, so no more than came before the next one */
};

static void free_counter(void *state)
{
    struct counter *counter = state;
    projector_free(&counter->projector);
    history_free(&counter->history);
    buffer_free(&counter->scratch);
}

static enum status count_game(const void *context, void *state, struct walk_game *game,
                              struct buffer *result, struct error *error)
{
    const struct counting *counting = context;
    struct counter *counter = state;
    const struct game_log *log = NULL;
    TRY(projector_fold(&counter->projector, &counting->projecting, game, COUNTED_VIEWS,
                       (struct moment){0}, error));
    TRY(walk_log(game, &log, error));
    TRY(history_build(&counter->history, log, log->count, error));
    struct game_figures figures;
    figures_count(&figures, &counter->history, &counter->projector.projection);
    buffer_add(result, &figures, sizeof figures);
    if (counter->games++ < REPEATS_GAMES)
        likeness_write(result, log, &counter->scratch);
    return STATUS_OK;
}

static enum status add_game(void *context, const char *id, const char *result, size_t size,
                            struct error *error)
{
    (void)error;
    struct counting *counting = context;
    const struct game_figures *figures = (const void *)result;
    if (size > sizeof *figures)
        repeats_check(&counting->repeats, counting->request, id, (const void *)(figures + 1));
    FOR_EACH_BIT (faction, ALL_FACTIONS)
        figures_add(&counting->sums.factions[faction], &figures->factions[faction]);
    FOR_EACH_BIT (world, ALL_WORLDS)
        figures_add(&counting->sums.worlds[world], &figures->worlds[world]);
    if (counting->request->options.by == BY_GAME)
        request_row(counting->request, id, &figures->whole);
    return STATUS_OK;
}

static void hand_out_sums(struct counting *counting)
{
    int by = counting->request->options.by;
    FOR_EACH_BIT (faction, by == BY_FACTION ? ALL_FACTIONS : 0) {
        struct stats_row *row = &counting->sums.factions[faction];
        row->faction = faction;
        if (row->games > 0)
            request_row(counting->request, NULL, row);
    }
    FOR_EACH_BIT (world, by == BY_WORLD ? ALL_WORLDS : 0) {
        struct stats_row *row = &counting->sums.worlds[world];
        row->world = world;
        row->native = world_facts[world].native;
        if (row->games > 0)
            request_row(counting->request, NULL, row);
    }
}

OPERATION(stats, OF_TARGETS OF_RULES "by");

int dunelog_stats(dunelog_request *request)
{
    int by = request->options.by;
    if (!request_start(request, &terms_stats, &stats_views[by], by == BY_GAME ? ROW_HAS_GAME : 0))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct counting counting = {.request = request};
    struct walk_plan plan = {.context = &counting,
                             .state_size = sizeof(struct counter),
                             .free_state = free_counter,
                             .work = count_game,
                             .take = add_game};
    enum status status = projecting_from_options(&counting.projecting, request, &error);
    if (status == STATUS_OK)
        status = walk(request, &plan, &error);
    if (status == STATUS_OK)
        hand_out_sums(&counting);
    repeats_free(&counting.repeats);
    return request_end(request, status, &error);
}
