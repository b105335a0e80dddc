/* The older side of `diff --base`. The two sides may list their games in any order, so this one is
 * projected first and kept, as encoded rows rather than logs. */
#include <stdlib.h>

#include "projections/rows/row_codec.h"
#include "replay/diff/diff.h"

struct loading {
    struct base *base;
    dunelog_request *request;
    const struct projecting *projecting;
    bool out_of_memory;
};

static enum status project(const void *context, void *state, struct walk_game *game,
                           struct buffer *result, struct error *error)
{
    const struct loading *loading = context;
    struct projector *projector = state;
    TRY(projector_run(projector, loading->projecting, game, COMPARED_VIEWS, error));
    projection_encode(&projector->projection, COMPARED_VIEWS, result);
    return STATUS_OK;
}

/* `rows` is NULL for a game that was refused. */
static bool add_game(struct base *base, const char *id, const char *rows, size_t size)
{
    struct base_game game = {.id = arena_text(&base->arena, id, strlen(id)),
                             .rows = rows ? arena_text(&base->arena, rows, size) : NULL,
                             .size = size};
    if (!game.id || (rows && !game.rows) ||
        !ARRAY_RESERVE(base->games, base->capacity, base->count + 1) ||
        !text_map_put(&base->places, game.id, base->count))
        return false;
    base->games[base->count++] = game;
    return true;
}

static enum status keep(void *context, const char *id, const char *result, size_t size,
                        struct error *error)
{
    struct loading *loading = context;
    struct base_game *twin = base_find(loading->base, id);
    if (!twin)
        return add_game(loading->base, id, result, size) ? STATUS_OK : error_memory(error);
    if (twin->rows && (twin->size != size || memcmp(twin->rows, result, size) != 0)) {
        twin->rows = NULL;
        error_write(error, STATUS_BAD_INPUT, "{--base} holds two different games with the id `%s`",
                    error_excerpt_of(id).text);
        request_problem(loading->request, error);
    }
    return STATUS_OK;
}

static void keep_refused(void *context, const char *id)
{
    struct loading *loading = context;
    struct base_game *twin = base_find(loading->base, id);
    if (twin)
        twin->rows = NULL;
    else
        loading->out_of_memory |= !add_game(loading->base, id, NULL, 0);
}

enum status base_load(struct base *base, dunelog_request *request,
                      const struct projecting *projecting, struct error *error)
{
    struct target target = {.name = request->options.base};
    bool is_store = host_holds_store(target.name);
    struct loading loading = {.base = base, .request = request, .projecting = projecting};
    struct walk_plan plan = {.flags = WALK_ALL_IF_NONE,
                             .targets = &target,
                             .target_count = is_store ? 0 : 1,
                             .context = &loading,
                             .state_size = sizeof(struct projector),
                             .free_state = projector_free,
                             .work = project,
                             .take = keep,
                             .failed = keep_refused};
    dunelog *own = request->ledger;
    dunelog *other = NULL;
    if (is_store && dunelog_open(&other, target.name) != DUNELOG_OK)
        return error_memory(error);
    request->ledger = other ? other : own;
    enum status status = walk(request, &plan, error);
    request->ledger = own;
    request->counts[COUNT_GAMES] = 0;
    dunelog_close(other);
    return loading.out_of_memory ? error_memory(error) : status;
}

struct base_game *base_find(const struct base *base, const char *id)
{
    const size_t *place = text_map_find(&base->places, id);
    return place ? &base->games[*place] : NULL;
}

void base_free(struct base *base)
{
    free(base->games);
    text_map_free(&base->places);
    arena_free(&base->arena);
}
