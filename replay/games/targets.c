/* From what a user named to origins: stored games, files and streams, in the order of their rows.
 */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/spelling.h"
#include "replay/api/handle.h"
#include "replay/games/origins.h"

enum { MOST_IDS_TO_SUGGEST = 4096 }; /* a mistake must not cost a walk over a huge store */

struct listing {
    dunelog_request *request;
    const struct walk_setting *setting;
    struct origin_sink *sink;
    struct store_list *list;
};

static enum status settle(struct listing *listing, struct error *error)
{
    return listing->sink->settle(listing->sink, error);
}

/* Reports a target's own problem in its place among the games. */
static enum status refuse(struct listing *listing, const struct error *problem, struct error *error)
{
    TRY(settle(listing, error));
    if (!listing->request->stopped) {
        listing->request->counts[COUNT_REFUSED]++;
        request_problem(listing->request, problem);
    }
    return STATUS_OK;
}

static enum status refuse_path(struct listing *listing, const char *path, int number,
                               struct error *error)
{
    struct error problem;
    bool is_ours = number == ENOMEM || number == EIO || number == EMFILE || number == ENFILE;
    error_write(&problem, is_ours ? STATUS_FAILED : STATUS_BAD_INPUT, "%s: %s", path,
                strerror(number));
    return refuse(listing, &problem, error);
}

/* ---- Folders ---- */

static enum status list_entry(void *context, const char *path, size_t size, int cause,
                              struct error *error)
{
    struct listing *listing = context;
    struct origin origin = {.kind = ORIGIN_IS_FILE, .name = path, .size = size, .in_folder = true};
    if (cause != FOLDER_TOO_DEEP)
        return cause ? refuse_path(listing, path, cause, error)
                     : listing->sink->give(listing->sink, &origin, error);
    struct error problem;
    error_write(&problem, STATUS_BAD_INPUT, "folders are past the limit of %d deep at %s",
                LIMIT_FOLDER_DEPTH, path);
    return refuse(listing, &problem, error);
}

static int64_t games_seen(const dunelog_request *request)
{
    return request->counts[COUNT_GAMES] + request->counts[COUNT_REFUSED];
}

static enum status list_folder(struct listing *listing, const char *path, struct error *error)
{
    struct error problem;
    if (!host.walk_folder)
        return refuse_path(listing, path, EISDIR, error);
    if (host_holds_store(path)) {
        error_write(&problem, STATUS_BAD_INPUT,
                    "%s is a store, not a folder of logs; name it with {--store|dunelog_open}",
                    path);
        return refuse(listing, &problem, error);
    }
    if (listing->setting->id)
        return error_input(error, "{--id} names one game, so it takes one file, not the folder %s",
                           path);
    TRY(settle(listing, error));
    int64_t before = games_seen(listing->request);
    TRY(host.walk_folder(path, list_entry, listing, &listing->request->stopped, error));
    TRY(settle(listing, error));
    if (games_seen(listing->request) > before)
        return STATUS_OK;
    error_write(&problem, STATUS_BAD_INPUT, "%s: no file in this folder holds a game", path);
    return refuse(listing, &problem, error);
}

/* ---- Stored games ---- */

static enum status start_list(struct listing *listing, struct error *error)
{
    free(listing->list);
    listing->list = calloc(1, sizeof *listing->list);
    return listing->list ? STATUS_OK : error_memory(error);
}

static enum status give_stored(struct listing *listing, const char *id,
                               const struct store_game *game, struct error *error)
{
    if (listing->setting->id)
        return error_input(error, "{--id} names a file's game, but `%s` is a stored one",
                           error_excerpt_of(id).text);
    struct origin origin = {.kind = ORIGIN_IS_STORED, .name = id, .stored = *game};
    return listing->sink->give(listing->sink, &origin, error);
}

static enum status list_all(struct listing *listing, struct error *error)
{
    dunelog_request *request = listing->request;
    struct store *store = listing->setting->store;
    if (host.store.count(store, &listing->sink->total, error) != STATUS_OK)
        listing->sink->total = 0; /* the list itself will say what is damaged */
    TRY(start_list(listing, error));
    bool any = false;
    do {
        struct error problem;
        if (host.store.list_next(store, listing->list, &problem) != STATUS_OK)
            return refuse(listing, &problem, error);
        for (size_t i = 0; i < listing->list->count && !request->stopped; i++) {
            const struct store_entry *entry = &listing->list->entries[i];
            TRY(give_stored(listing, entry->id, &entry->game, error));
            any = true;
        }
    } while (listing->list->count > 0 && !request->stopped);
    if (!any && !request->stopped && !(listing->setting->flags & WALK_ALLOW_EMPTY))
        return error_input(error, "the store %s holds no game; add some with `dunelog import`",
                           request->ledger->folder);
    return STATUS_OK;
}

/* The nearest of the first stored ids, or "". */
static struct excerpt nearest_id(struct listing *listing, const char *name)
{
    struct excerpt nearest = {""};
    struct error ignored;
    if (!listing->setting->store || start_list(listing, &ignored) != STATUS_OK)
        return nearest;
    struct suggestion suggestion = suggestion_start(name, strlen(name));
    for (size_t seen = 0; seen < MOST_IDS_TO_SUGGEST; seen += STORE_LIST_GAMES) {
        if (host.store.list_next(listing->setting->store, listing->list, &ignored) != STATUS_OK ||
            listing->list->count == 0)
            break;
        for (size_t i = 0; i < listing->list->count; i++)
            suggestion_offer(&suggestion, listing->list->entries[i].id);
        if (suggestion.word)
            nearest = error_excerpt_of(suggestion.word);
        suggestion.word = NULL;
    }
    return nearest;
}

static enum status refuse_missing(struct listing *listing, const char *name, struct error *error)
{
    struct error problem;
    struct excerpt nearest = nearest_id(listing, name);
    const char *what = listing->setting->flags & WALK_STORED_ONLY ? "game" : "game or file";
    struct excerpt shown = error_excerpt_of(name);
    if (nearest.text[0] != '\0')
        error_write(&problem, STATUS_BAD_INPUT, "no %s `%s`; did you mean `%s`?", what, shown.text,
                    nearest.text);
    else if (listing->setting->store)
        error_write(&problem, STATUS_BAD_INPUT, "no %s `%s`; `dunelog games` lists the stored ones",
                    what, shown.text);
    else
        error_write(&problem, STATUS_BAD_INPUT, "no %s `%s`, and no store at %s", what, shown.text,
                    listing->request->ledger->folder);
    return refuse(listing, &problem, error);
}

/* ---- Targets ---- */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static enum status find_stored(const struct walk_setting *setting, const char *id,
                               struct store_game *game, struct error *error)
{
    *error = setting->store_error;
    return setting->store ? host.store.find(setting->store, id, game, error) : error->status;
}

static enum status list_name(struct listing *listing, const char *name, struct error *error)
{
    unsigned flags = listing->setting->flags;
    struct stat file = {0};
    int missing = flags & WALK_STORED_ONLY ? ENOENT : stat(name, &file) == 0 ? 0 : errno;
    bool may_be_id =
        (flags & WALK_STORED_ONLY) || !((flags & WALK_FILES_ONLY) || starts_with(name, "./"));
    bool is_plainly_path = name[0] == '/' || starts_with(name, "../");

    struct store_game game = {0};
    struct error problem;
    if (may_be_id && find_stored(listing->setting, name, &game, &problem) != STATUS_OK) {
        if (!missing && !is_plainly_path)
            error_prefix(&problem,
                         "cannot tell if `%s` is a stored game (./ before it is the path)",
                         error_excerpt_of(name).text);
        if (missing || !is_plainly_path)
            return refuse(listing, &problem, error);
    } else if (game.count > 0) {
        return give_stored(listing, name, &game, error);
    }

    if (may_be_id && !is_plainly_path && (missing == ENOENT || missing == ENOTDIR))
        return refuse_missing(listing, name, error);
    if (missing)
        return refuse_path(listing, name, missing, error);
    if (S_ISDIR(file.st_mode))
        return list_folder(listing, name, error);
    struct origin origin = {.kind = ORIGIN_IS_FILE,
                            .name = name,
                            .size = S_ISREG(file.st_mode) ? (size_t)file.st_size : SIZE_MAX};
    return listing->sink->give(listing->sink, &origin, error);
}

static enum status list_target(struct listing *listing, const struct target *target,
                               struct error *error)
{
    struct origin origin = {.kind = target->bytes ? ORIGIN_IS_BYTES : ORIGIN_IS_FILE,
                            .name = target->name,
                            .bytes = target->bytes,
                            .size = target->bytes ? target->size : SIZE_MAX};
    if (!target->bytes && strcmp(target->name, "-") != 0)
        return list_name(listing, target->name, error);
    if (listing->setting->flags & WALK_STORED_ONLY)
        return refuse_missing(listing, target->name, error);
    return listing->sink->give(listing->sink, &origin, error);
}

static enum status check_usage(const struct walk_setting *setting, bool all, size_t count,
                               struct error *error)
{
    if (setting->flags & WALK_FILES_ONLY && (all || count == 0))
        return error_input(error, "name a file, a folder, or - for standard input");
    if (all && count > 0)
        return error_input(error, "{--all} is every stored game, so it takes no other target");
    if (!all && count == 0)
        return error_input(error, "name a game: a stored one's id, a file, a folder, or {--all}");
    if (setting->id && count != 1)
        return error_input(error, "{--id} names one game, so it takes one file");
    return STATUS_OK;
}

enum status targets_list(dunelog_request *request, const struct walk_plan *plan,
                         struct walk_setting *setting, struct origin_sink *sink,
                         struct error *error)
{
    const struct target *targets = plan->targets ? plan->targets : request->targets;
    size_t count = plan->targets ? plan->target_count : request->target_count;
    bool all = (!plan->targets && request->options.all) ||
               (count == 0 && (plan->flags & WALK_ALL_IF_NONE));
    *setting = (struct walk_setting){.flags = plan->flags, .id = request->options.id};
    TRY(check_usage(setting, all, count, error));
    if (all)
        TRY(ledger_need_store(request->ledger, &setting->store, error));
    else if (ledger_find_store(request->ledger, &setting->store, error) != STATUS_OK)
        setting->store_error = *error;

    struct listing listing = {.request = request, .setting = setting, .sink = sink};
    enum status status = all ? list_all(&listing, error) : STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK && !request->stopped; i++)
        status = list_target(&listing, &targets[i], error);
    if (status == STATUS_OK)
        status = settle(&listing, error);
    free(listing.list);
    return status;
}
