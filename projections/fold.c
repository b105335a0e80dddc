/* Walks the corrected log: whose rules apply, how time passes, and where to stop. */
#include <stdlib.h>

#include "projections/folding.h"

enum status rule_choice_follow(const struct rule_choice *choice, const struct event *event,
                               struct answers *held, struct error *error)
{
    bool is_ruling = event->type == EVENT_RULING;
    assert(is_ruling || event->type == EVENT_GAME);
    const char *name = is_ruling ? event->ruling.rules : event->game.rules;
    if (name && strcmp(name, "standard") != 0)
        TRY(choice->find ? choice->find(choice->context, name, held, error)
                         : error_input(error, "unknown ruleset `%s`", error_excerpt_of(name).text));
    else if (name || !is_ruling)
        answers_standard(held);
    for (size_t i = 0; is_ruling && i < event->ruling.set.count; i++)
        TRY(answers_set(held, event->ruling.set.items[i].question,
                        event->ruling.set.items[i].answer, error));
    return STATUS_OK;
}

static void adopt_answers(struct fold *fold)
{
    const struct rule_choice *choice = &fold->plan->rules;
    fold->game.answers.given = choice->fixed ? *choice->fixed : fold->own;
    if (choice->overlay)
        answers_overlay(&fold->game.answers.given, choice->overlay);
}

static enum status change_rules(struct fold *fold, const struct event *ruling, struct error *error)
{
    if (fold->plan->rules.fixed)
        return STATUS_OK;
    TRY(rule_choice_follow(&fold->plan->rules, ruling, &fold->own, error));
    struct rulebook before = fold->game.answers;
    adopt_answers(fold);
    game_review(&fold->game, &before);
    occupation_observe(fold, ALL_WORLDS);
    return STATUS_OK;
}

static bool is_before(int turn, int phase, int other_turn, int other_phase)
{
    return turn < other_turn || (turn == other_turn && phase < other_phase);
}

static bool is_at_moment(const struct fold *fold)
{
    const struct moment *at = &fold->plan->at;
    return at->kind == MOMENT_PHASE && at->turn == fold->game.turn && at->phase == fold->game.phase;
}

/* Passes through every phase up to that one. False if it met the moment to stop at. */
static bool pass_time(struct fold *fold, const struct phase_event *target)
{
    const struct game *game = &fold->game;
    while (is_before(game->turn, game->phase, target->turn, target->phase)) {
        if (is_at_moment(fold))
            return false;
        phase_close(fold);
        /* Setup has no phases to pass through. */
        if (game->phase == PHASE_MENTAT || (game->phase == 0 && target->turn > 0)) {
            turn_end(fold);
            turn_start(fold);
            phase_open(fold, PHASE_STORM);
        } else {
            phase_open(fold, game->phase + 1);
        }
    }
    return true;
}

/* An event that is no play: it starts the game, moves time on, or changes the rules. */
APART static enum status frame_game(struct fold *fold, bool *stopped, struct error *error)
{
    const struct event *event = fold->entry->event;
    struct game *game = &fold->game;
    switch (event->type) {
    case EVENT_GAME:
        if (!fold->plan->rules.fixed)
            TRY(rule_choice_follow(&fold->plan->rules, event, &fold->own, error));
        adopt_answers(fold);
        return game_apply(game, event, error);
    case EVENT_POSITION:
        TRY(game_apply(game, event, error));
        game->phase = event->position.phase;
        occupation_observe(fold, ALL_WORLDS);
        phase_open(fold, event->position.phase);
        return STATUS_OK;
    case EVENT_PHASE:
        TRY(board_apply_as(&game->board, event, EVENT_PHASE, error));
        *stopped = !pass_time(fold, &event->phase);
        return STATUS_OK;
    case EVENT_END:
        *stopped = is_at_moment(fold);
        if (*stopped)
            return STATUS_OK;
        TRY(game_apply(game, event, error));
        phase_close(fold);
        if (game->phase == PHASE_MENTAT)
            turn_end(fold);
        return STATUS_OK;
    default:
        TRY(game_apply(game, event, error));
        return change_rules(fold, event, error);
    }
}

static enum status fold_event(struct fold *fold, bool *stopped, struct error *error)
{
    int type = fold->entry->event->type;
    if (type <= EVENT_END || type == EVENT_RULING)
        return frame_game(fold, stopped, error);
    return play_event(fold, error);
}

/* How many of the log's events were known at the moment, going by the corrected log. */
static size_t known_at(const struct history *history, const struct moment *at, size_t count)
{
    if (at->kind == MOMENT_SEQ)
        return (size_t)at->seq + 1;
    for (size_t i = 0; i < history->count; i++) {
        const struct event *event = history->entries[i].event;
        if (event && (event->type == EVENT_END ||
                      (event->type == EVENT_PHASE &&
                       is_before(at->turn, at->phase, event->phase.turn, event->phase.phase))))
            return (size_t)history->entries[i].seq + 1;
    }
    return count;
}

/* Builds the corrected log, and cuts it after the seq to stop at. */
static enum status find_history(struct fold *fold, const struct game_log *log, size_t count,
                                struct error *error)
{
    const struct moment *at = &fold->plan->at;
    struct history *history = &fold->history;

    if (at->kind == MOMENT_SEQ && (size_t)at->seq >= count)
        return error_input(error, "there is no event %d; the log ends at seq %zu", at->seq,
                           count - 1);
    TRY(history_build(history, log, count, error));
    if (at->as_known && at->kind != MOMENT_END)
        return history_build(history, log, known_at(history, at, count), error);
    for (size_t i = 0; at->kind == MOMENT_SEQ; i++) {
        if (i == history->count)
            return error_input(
                error, "event %d was undone by a rewind; {--as-known} shows how things stood then",
                at->seq);
        if (history->entries[i].seq == at->seq) {
            history->count = i + 1;
            break;
        }
    }
    return STATUS_OK;
}

static enum status walk(struct fold *fold, const struct game_log *log, size_t start,
                        struct error *error)
{
    const struct history_entry *end = fold->history.entries + fold->history.count;
    bool follows_population = fold_wants(fold, VIEW_POPULATION);
    bool stopped = false;
    for (const struct history_entry *entry = fold->history.entries + start; entry < end && !stopped;
         entry++) {
        if (!entry->event)
            continue;
        fold->entry = fold->latest = entry;
        fold->game.seq = entry->seq;
        if (fold_event(fold, &stopped, error) != STATUS_OK)
            return game_log_locate(log, (size_t)entry->origin, error);
        if (follows_population)
            population_observe(fold);
    }
    return STATUS_OK;
}

/* What is left to do where the log stops: an open phase is seen as if it closed now. */
static enum status finish(struct fold *fold, const struct game_log *log, size_t count,
                          struct error *error)
{
    const struct fold_plan *plan = fold->plan;
    const struct game *game = &fold->game;
    if (plan->at.kind == MOMENT_PHASE && !is_at_moment(fold))
        return error_input(error, "the log does not cover turn %d `%s`", plan->at.turn,
                           phase_names.words[plan->at.phase]);
    if (plan->quote && !board_seats(&game->board, plan->quote->faction))
        return error_input(error, "`%s` is not in this game",
                           faction_names.words[plan->quote->faction]);
    if (plan->quote)
        revivals_quote(fold, plan->quote);
    if (fold_wants(fold, VIEW_BOARD))
        board_list(fold);
    if (fold_wants(fold, VIEW_MAP))
        map_list(fold);
    if (fold_wants(fold, VIEW_WORLDS))
        worlds_list(fold);
    fold->provisional = !game->board.ended;
    if (plan->growing) {
        bookmark_close(fold, log, count);
    } else {
        if (fold->provisional)
            phase_close(fold);
        audit_sort(fold);
        unchecked_sort(fold);
    }
    if (fold_wants(fold, VIEW_PURSES))
        purses_list(fold);
    fold->projection->ended = game->board.ended;
    fold->projection->turn = game->turn;
    fold->projection->phase = game->phase;
    if (fold->failed || fold->text.failed || fold->hearing.failed ||
        (plan->trace && plan->trace->failed)) {
        fold->bookmark.events = NULL;
        return error_memory(error);
    }
    return STATUS_OK;
}

static bool prepare(struct projection *projection, const struct fold_plan *plan)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        projection->rows[view].view = &views[view];
        projection->rows[view].count = 0;
    }
    arena_clear(&projection->texts);
    projection->compared = projection->not_recorded = projection->unchecked = 0;
    if (!projection->fold)
        projection->fold = calloc(1, sizeof *projection->fold);
    struct fold *fold = projection->fold;
    if (!fold)
        return false;
    game_clear(&fold->game);
    fold->bookmark.events = NULL;
    buffer_clear(&fold->text);
    memset(&fold->projection, 0, sizeof *fold - offsetof(struct fold, projection));
    fold->projection = projection;
    fold->plan = plan;
    fold->auditing =
        fold_wants(fold, VIEW_AUDIT) || fold_wants(fold, VIEW_UNCHECKED) || plan->trace;
    fold->tells_skips = fold_wants(fold, VIEW_UNCHECKED) || plan->trace;
    fold->reconciler.due_count = fold->reconciler.claims.count = fold->reconciler.shares.count = 0;
    fold->reconciler.lost = false;
    projection->is_folded = true;
    memset(projection->consulted, 0, sizeof projection->consulted);
    fold->game.answers.consulted = projection->consulted;
    fold->hearing.answers = &fold->game.answers;
    fold->hearing.doubts = &fold->game.doubts;
    fold->hearing.trace = plan->trace;
    fold->hearing.texts = fold->auditing && !plan->wordless ? &fold->said : NULL;
    if (plan->trace)
        trace_clear(plan->trace);
    return hearing_prepare(&fold->hearing);
}

static enum status name_game(const struct game_log *log, struct error *error)
{
    const char *id = game_log_id(log);
    return error_prefix(error, "game `%s`", error_excerpt_of(id).text);
}

enum status projection_fold(struct projection *projection, const struct game_log *log,
                            const struct fold_plan *plan, struct error *error)
{
    if (log->count == 0 || log->events[0].type != EVENT_GAME)
        return error_input(error, "a game starts with its `game` header");
    assert(!plan->growing || (plan->at.kind == MOMENT_END && !plan->trace && !plan->quote));
    size_t count = plan->events && plan->events < log->count ? plan->events : log->count;
    size_t start = projection->fold ? projection->fold->history.count : 0;
    if (plan->resume && projection->fold && bookmark_resume(projection->fold, log, count)) {
        projection->fold->plan = plan;
    } else {
        start = 0;
        if (!prepare(projection, plan))
            return error_memory(error);
        if (find_history(projection->fold, log, count, error) != STATUS_OK)
            return name_game(log, error);
        books_start(projection->fold);
    }
    arena_clear(&projection->fold->said);
    TRY(walk(projection->fold, log, start, error));
    return finish(projection->fold, log, count, error) == STATUS_OK ? STATUS_OK
                                                                    : name_game(log, error);
}

void projection_trim(struct projection *projection)
{
    struct fold *fold = projection->fold;
    if (fold) {
        game_free(&fold->game);
        hearing_free(&fold->hearing);
        history_free(&fold->history);
        reconcile_free(&fold->reconciler);
        books_free(&fold->books);
        buffer_free(&fold->text);
        arena_free(&fold->said);
        arena_free(&fold->bookmark.texts);
        free(fold);
    }
    projection->fold = NULL;
}

void projection_free(struct projection *projection)
{
    projection_trim(projection);
    for (int view = 0; view < VIEW_COUNT; view++)
        rows_free(&projection->rows[view]);
    arena_free(&projection->texts);
    *projection = (struct projection){0};
}
