/* The operation `games`: a row for each game, with how far its corrected log has got. */
#include "core/checker.h"
#include "replay/games/walk.h"
#include "replay/stats/figures.h"

struct game_row {
    int32_t mode, events, turn, phase;
    bool ended;
    const char *rules;
    uint64_t factions;
    const char *title;
    uint64_t winners;
};

static const struct column game_columns[] = {
    COLUMN(game_row, mode, NAME, &mode_names, 0),
    COLUMN(game_row, events, NUMBER, NULL, 0),
    COLUMN(game_row, turn, NUMBER, NULL, 0),
    COLUMN(game_row, phase, NAME, &phase_names, 0),
    COLUMN(game_row, ended, FLAG, NULL, 0),
    COLUMN(game_row, rules, TEXT, NULL, 0),
    COLUMN(game_row, factions, SET, &faction_names, 0),
    COLUMN(game_row, title, TEXT, NULL, COLUMN_PROSE),
    COLUMN(game_row, winners, SET, &faction_names, 0),
};

static const struct view games_view = {"games", ROWS_OF(game)};

static void free_checker(void *checker)
{
    checker_free(checker);
}

/* The result is the row, then its rules and its title, if it has one, each with a NUL. */
static enum status describe(const void *context, void *state, struct walk_game *game,
                            struct buffer *result, struct error *error)
{
    (void)context;
    struct checker *checker = state;
    const struct game_log *log = NULL;
    TRY(walk_log(game, &log, error));
    TRY(checker_resume(checker, log, error));
    const struct game_event *header = &log->events[0].game;
    const struct board *board = &checker->board;
    struct game_row row = {.mode = header->mode,
                           .events = (int32_t)log->count,
                           .turn = board->turn,
                           .phase = board->phase,
                           .ended = board->ended,
                           .factions = board->factions};
    struct history history = {0};
    enum status status = row.ended ? history_build(&history, log, log->count, error) : STATUS_OK;
    row.winners = status == STATUS_OK ? history_winners(&history) : 0;
    history_free(&history);
    TRY(status);
    const char *rules = header->rules ? header->rules : "standard";
    buffer_add(result, &row, sizeof row);
    buffer_add(result, rules, strlen(rules) + 1);
    if (header->title)
        buffer_add(result, header->title, strlen(header->title) + 1);
    return STATUS_OK;
}

static enum status hand_out(void *context, const char *id, const char *result, size_t size,
                            struct error *error)
{
    (void)error;
    dunelog_request *request = context;
    struct game_row row;
    memcpy(&row, result, sizeof row);
    row.rules = result + sizeof row;
    const char *title = row.rules + strlen(row.rules) + 1;
    row.title = title < result + size ? title : NULL;
    request->counts[COUNT_EVENTS] += row.events;
    request_row(request, id, &row);
    return STATUS_OK;
}

OPERATION(games, OF_TARGETS);

int dunelog_games(dunelog_request *request)
{
    if (!request_start(request, &terms_games, &games_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct walk_plan plan = {.flags = WALK_ALL_IF_NONE | WALK_ALLOW_EMPTY,
                             .context = request,
                             .state_size = sizeof(struct checker),
                             .free_state = free_checker,
                             .work = describe,
                             .take = hand_out};
    return request_end(request, walk(request, &plan, &error), &error);
}
