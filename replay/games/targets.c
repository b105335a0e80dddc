/* From what a user named to origins: stored games, files and streams, in the order of their rows.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/spelling.h"
#include "replay/api/handle.h"
#include "replay/games/walker.h"

enum { MOST_IDS_TO_SUGGEST = 4096 }; /* a mistake must not cost a walk over a huge store */

/* Reports a target's own problem, which is in `error`, in its place among the games. */
static enum status refuse(struct walker *walker, struct error *error)
{
    struct error problem = *error;
    TRY(walker->settle(walker, error));
    if (!walker->request->stopped) {
        walker->request->counts[COUNT_REFUSED]++;
        request_problem(walker->request, &problem);
    }
    return STATUS_OK;
}

static enum status refuse_path(struct walker *walker, const char *path, int number,
                               struct error *error)
{
    bool is_ours = number == ENOMEM || number == EIO || number == EMFILE || number == ENFILE;
    error_write(error, is_ours ? STATUS_FAILED : STATUS_BAD_INPUT, "%s: %s", path,
                strerror(number));
    return refuse(walker, error);
}

/* ---- Folders ---- */

static enum status list_entry(void *context, const char *path, size_t size, int cause,
                              struct error *error)
{
    struct walker *walker = context;
    struct origin origin = {.name = path, .size = size, .in_folder = true};
    bool taken = false;
    if (cause == 0)
        TRY(snapshots_offer(&walker->snapshots, path, &taken, error));
    if (taken)
        return STATUS_OK;
    if (walker->id)
        return error_input(
            error, "{--id} names one game, so it takes one file, not the folder that holds %s",
            path);
    if (cause != FOLDER_TOO_DEEP)
        return cause ? refuse_path(walker, path, cause, error)
                     : walker->give(walker, &origin, error);
    error_write(error, STATUS_BAD_INPUT, "folders are past the limit of %d deep at %s",
                LIMIT_FOLDER_DEPTH, path);
    return refuse(walker, error);
}

static int64_t games_seen(const dunelog_request *request)
{
    return request->counts[COUNT_GAMES] + request->counts[COUNT_REFUSED];
}

static enum status list_folder(struct walker *walker, const char *path, struct error *error)
{
    if (!host.walk_folder)
        return refuse_path(walker, path, EISDIR, error);
    if (host_holds_store(path) && walker->plan->take_store && !walker->id)
        return walker->plan->take_store(walker->plan->context, path, error) == STATUS_OK
                   ? STATUS_OK
                   : refuse(walker, error);
    if (host_holds_store(path)) {
        error_write(error, STATUS_BAD_INPUT,
                    "%s is a store, not a folder of logs; name it with {--store|dunelog_open}",
                    path);
        return refuse(walker, error);
    }
    TRY(walker->settle(walker, error));
    int64_t before = games_seen(walker->request);
    int64_t passed = walker->request->counts[COUNT_PASSED_OVER];
    enum status status =
        host.walk_folder(path, list_entry, walker, &walker->request->stopped, error);
    if (status == STATUS_OK)
        status = snapshots_give(&walker->snapshots, walker, error);
    snapshots_clear(&walker->snapshots);
    TRY(status);
    passed = walker->request->counts[COUNT_PASSED_OVER] - passed;
    if (games_seen(walker->request) > before) {
        if (passed > 0)
            request_remark(walker->request, "%s: passed over %" PRId64 " %s no game", path, passed,
                           passed == 1 ? "file that holds" : "files that hold");
        return STATUS_OK;
    }
    error_write(error, STATUS_BAD_INPUT, "%s: no file in this folder holds a game", path);
    return refuse(walker, error);
}

/* ---- Stored games ---- */

static enum status start_list(struct walker *walker, struct error *error)
{
    free(walker->list);
    walker->list = calloc(1, sizeof *walker->list);
    return walker->list ? STATUS_OK : error_memory(error);
}

static enum status give_stored(struct walker *walker, const char *id, const struct store_game *game,
                               struct error *error)
{
    if (walker->id)
        return error_input(error, "{--id} names a file's game, but `%s` is a stored one",
                           error_excerpt_of(id).text);
    struct origin origin = {.is_stored = true, .name = id, .stored = *game};
    return walker->give(walker, &origin, error);
}

static enum status list_all(struct walker *walker, struct error *error)
{
    dunelog_request *request = walker->request;
    struct store *store = walker->store;
    if (host.store.count(store, &walker->total, error) != STATUS_OK)
        walker->total = 0; /* the list itself will say what is damaged */
    TRY(start_list(walker, error));
    bool any = false;
    do {
        if (host.store.list_next(store, walker->list, error) != STATUS_OK)
            return refuse(walker, error);
        for (size_t i = 0; i < walker->list->count && !request->stopped; i++) {
            const struct store_entry *entry = &walker->list->entries[i];
            TRY(give_stored(walker, entry->id, &entry->game, error));
            any = true;
        }
    } while (walker->list->count > 0 && !request->stopped);
    if (!any && !request->stopped && !(walker->plan->flags & WALK_ALLOW_EMPTY))
        return error_input(error, "the store %s holds no game; add some with `dunelog import`",
                           request->ledger->folder);
    return STATUS_OK;
}

/* The nearest of the first stored ids, or "". */
static struct excerpt nearest_id(struct walker *walker, const char *name)
{
    struct excerpt nearest = {""};
    struct error ignored;
    if (!walker->store || start_list(walker, &ignored) != STATUS_OK)
        return nearest;
    struct suggestion suggestion = suggestion_start(name, strlen(name));
    for (size_t seen = 0; seen < MOST_IDS_TO_SUGGEST; seen += STORE_LIST_GAMES) {
        if (host.store.list_next(walker->store, walker->list, &ignored) != STATUS_OK ||
            walker->list->count == 0)
            break;
        for (size_t i = 0; i < walker->list->count; i++)
            suggestion_offer(&suggestion, walker->list->entries[i].id);
        if (suggestion.word)
            nearest = error_excerpt_of(suggestion.word);
        suggestion.word = NULL;
    }
    return nearest;
}

static enum status refuse_missing(struct walker *walker, const char *name, struct error *error)
{
    struct excerpt nearest = nearest_id(walker, name);
    const char *what = walker->plan->flags & WALK_STORED_ONLY ? "game" : "game or file";
    struct excerpt shown = error_excerpt_of(name);
    if (nearest.text[0] != '\0')
        error_write(error, STATUS_BAD_INPUT, "no %s `%s`; did you mean `%s`?", what, shown.text,
                    nearest.text);
    else if (walker->store)
        error_write(error, STATUS_BAD_INPUT, "no %s `%s`; `dunelog games` lists the stored ones",
                    what, shown.text);
    else
        error_write(error, STATUS_BAD_INPUT, "no %s `%s`, and no store at %s", what, shown.text,
                    walker->request->ledger->folder);
    return refuse(walker, error);
}

/* ---- Targets ---- */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Gives the one stored game whose id starts so. */
static enum status list_by_start(struct walker *walker, const char *start, struct error *error)
{
    if (!walker->store || walker->request->writes || start[0] == '\0' ||
        strlen(start) > LIMIT_ID_BYTES)
        return refuse_missing(walker, start, error);
    TRY(start_list(walker, error));
    const struct store_entry *entries = walker->list->entries;
    snprintf(walker->list->after, sizeof walker->list->after, "%s", start);
    if (host.store.list_next(walker->store, walker->list, error) != STATUS_OK)
        return refuse(walker, error);
    size_t count = 0;
    while (count < walker->list->count && starts_with(entries[count].id, start))
        count++;
    if (count <= 1)
        return count ? give_stored(walker, entries->id, &entries->game, error)
                     : refuse_missing(walker, start, error);
    error_write(error, STATUS_BAD_INPUT, "`%s` starts several games' ids: `%s`, `%s`%s",
                error_excerpt_of(start).text, error_excerpt_of(entries[0].id).text,
                error_excerpt_of(entries[1].id).text, count > 2 ? " and more" : "");
    return refuse(walker, error);
}

static enum status find_stored(const struct walker *walker, const char *id, struct store_game *game,
                               struct error *error)
{
    *error = walker->store_error;
    return walker->store ? host.store.find(walker->store, id, game, error) : error->status;
}

static enum status list_name(struct walker *walker, const char *name, struct error *error)
{
    unsigned flags = walker->plan->flags;
    struct stat file = {0};
    int missing = flags & WALK_STORED_ONLY ? ENOENT : stat(name, &file) == 0 ? 0 : errno;
    bool may_be_id =
        (flags & WALK_STORED_ONLY) || !((flags & WALK_FILES_ONLY) || starts_with(name, "./"));
    bool is_plainly_path = name[0] == '/' || starts_with(name, "../");

    struct store_game game = {0};
    if (may_be_id && find_stored(walker, name, &game, error) != STATUS_OK) {
        if (!missing && !is_plainly_path)
            error_prefix(error, "cannot tell if `%s` is a stored game (./ before it is the path)",
                         error_excerpt_of(name).text);
        if (missing || !is_plainly_path)
            return refuse(walker, error);
    } else if (game.count > 0) {
        return give_stored(walker, name, &game, error);
    }

    if (may_be_id && !is_plainly_path && (missing == ENOENT || missing == ENOTDIR))
        return list_by_start(walker, name, error);
    if (missing)
        return refuse_path(walker, name, missing, error);
    if (S_ISDIR(file.st_mode))
        return list_folder(walker, name, error);
    struct origin origin = {.name = name,
                            .size = S_ISREG(file.st_mode) ? (size_t)file.st_size : SIZE_MAX};
    return walker->give(walker, &origin, error);
}

static enum status list_target(struct walker *walker, const struct target *target,
                               struct error *error)
{
    struct origin origin = {.name = target->name,
                            .bytes = target->bytes,
                            .size = target->bytes ? target->size : SIZE_MAX};
    if (!target->bytes && strcmp(target->name, "-") != 0)
        return list_name(walker, target->name, error);
    if (walker->plan->flags & WALK_STORED_ONLY)
        return refuse_missing(walker, target->name, error);
    return walker->give(walker, &origin, error);
}

static enum status check_usage(const struct walker *walker, bool all, size_t count,
                               struct error *error)
{
    if (walker->plan->flags & WALK_FILES_ONLY && (all || count == 0))
        return error_input(error, "name a file, a folder, or - for standard input");
    if (all && count > 0)
        return error_input(error, "{--all} is every stored game, so it takes no other target");
    if (!all && count == 0)
        return error_input(error, "name a game: a stored one's id, a file, a folder, or {--all}");
    if (walker->id && count != 1)
        return error_input(error, "{--id} names one game, so it takes one file");
    return STATUS_OK;
}

enum status targets_list(struct walker *walker, struct error *error)
{
    dunelog_request *request = walker->request;
    const struct walk_plan *plan = walker->plan;
    const struct target *targets = plan->targets ? plan->targets : request->targets;
    size_t count = plan->targets ? plan->target_count : request->target_count;
    bool all = (!plan->targets && request->options.all) ||
               (count == 0 && (plan->flags & WALK_ALL_IF_NONE));
    TRY(check_usage(walker, all, count, error));
    if (all)
        TRY(ledger_need_store(request->ledger, &walker->store, error));
    else if (ledger_find_store(request->ledger, &walker->store, error) != STATUS_OK)
        walker->store_error = *error;

    if (all)
        TRY(list_all(walker, error));
    for (size_t i = 0; i < count && !request->stopped; i++)
        TRY(list_target(walker, &targets[i], error));
    return walker->settle(walker, error);
}
