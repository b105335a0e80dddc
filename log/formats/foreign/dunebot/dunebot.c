/* DuneBot's `gamestate-aggregate.jsonl.gz`: the bot's whole state after each action, newest first;
 * and such states bare, as the bot gives them to moderators.
 * chain.c boils each save down as it streams by, and infer_events.c tells what adjacent ones prove.
 * Nothing that is written depends on a later save, so a later archive of the game repeats this
 * one's events, keys and id. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "core/limits.h"
#include "log/formats/foreign/archive.h"
#include "log/formats/foreign/dunebot/chain.h"
#include "log/formats/foreign/dunebot/infer_events.h"

enum { START_BYTES = 32 * FACTION_NONE }; /* room for a name and a number for each faction */

/* The save that settles factions and options: the first of turn 1 or, in an archive that has not
 * got so far, the last. */
static const struct snapshot *find_settled(const struct chain *chain)
{
    const struct snapshot *settled = NULL;
    for (size_t i = chain->count; i-- > 0 && !(settled && settled->turn > 0);) {
        if (chain->saves[i].survives && chain->saves[i].snapshot)
            settled = chain->saves[i].snapshot;
    }
    return settled;
}

/* The index of the earliest save with just those factions, of which there is one. */
static size_t find_earliest(const struct chain *chain, uint32_t factions, bool surviving)
{
    size_t i = chain->count - 1;
    while (!chain->saves[i].snapshot || chain->saves[i].snapshot->factions != factions ||
           (surviving && !chain->saves[i].survives)) {
        assert(i > 0);
        i--;
    }
    return i;
}

/* A rewind or an upload takes back only time that has passed, so an archive whose time mostly runs
 * backwards has had its lines turned round. */
static bool is_oldest_first(const struct chain *chain)
{
    enum { LEAST_STEPS_BACK = 3 };
    size_t forward = 0;
    size_t back = 0;
    for (size_t i = 1; i < chain->count; i++) {
        const struct snapshot *newer = chain->saves[i - 1].snapshot;
        const struct snapshot *older = chain->saves[i].snapshot;
        if (!newer || !older)
            continue;
        int passed = snapshot_lateness(newer, older);
        forward += passed > 0;
        back += passed < 0;
    }
    return back >= LEAST_STEPS_BACK && back > 2 * forward;
}

/* Only a rewind or an upload, perhaps a muted one, takes a game back. Gives the newer of two
 * adjacent saves that cannot be of one game, or NULL. An upload may be the wrong game's by mistake,
 * so it counts only if it is a game that has not started. */
static const struct save *find_seam(const struct chain *chain)
{
    for (size_t i = chain->count - 1; i-- > 0;) {
        const struct save *save = &chain->saves[i];
        const struct snapshot *older = save[1].snapshot;
        int deed = save->action.deed;
        if (!save->snapshot || !older || deed == DEED_REWIND || deed == DEED_UNMUTE ||
            (deed == DEED_UPLOAD && save->snapshot->under_way))
            continue;
        /* Two actions at once can lose a step and a command, but no more. */
        bool restarts =
            snapshot_lateness(save->snapshot, older) < 0 &&
            (!save->snapshot->under_way || save->snapshot->mod_commands + 1 < older->mod_commands);
        if (restarts || snapshot_is_of_another_game(older, save->snapshot))
            return save;
    }
    return NULL;
}

static enum status check_readable(const struct chain *chain, const struct snapshot *settled,
                                  const char *file, struct error *error)
{
    if (!chain->bare && is_oldest_first(chain))
        return error_input_at(error, file, 0,
                              "its saves run oldest first; expected the newest on the first line, "
                              "as the bot exports them");
    const struct save *seam = chain->bare ? NULL : find_seam(chain);
    if (seam)
        return error_input_at(error, file, seam[1].line,
                              "the save here is of another game or export than the one before it; "
                              "give each as a file of its own");
    for (size_t i = chain->count; i-- > 0;) {
        const struct save *save = &chain->saves[i];
        if (save->survives && save->snapshot && save->snapshot->homebrew &&
            (save->snapshot->turn > 0 || save->snapshot == settled))
            return error_input_at(error, file, save->line,
                                  "the game has a homebrew faction, whose rules are "
                                  "unknown; only the twelve printed factions can be read");
    }
    if (!settled || !settled->under_way || settled->order.count < 2)
        return error_input_at(error, file, 0,
                              "the game is still in setup, with factions or options to be added; "
                              "export it again once it has started");
    return STATUS_OK;
}

/* Undone saves count too, so that a rewind into setup leaves the id as it was. Bare snapshots may
 * start anywhere, and two positions of one phase are two games. */
static struct sha_text hash_start(struct log_builder *builder, const struct snapshot *first,
                                  bool bare)
{
    char text[START_BYTES];
    int size = snprintf(text, sizeof text, "%016" PRIx64 " %d %d", first->shuffle, first->turn,
                        first->step);
    FOR_EACH_BIT (faction, first->factions)
        size += snprintf(text + size, sizeof text - (size_t)size, " %s %d",
                         faction_names.words[faction], first->seats[faction].spice);
    if (bare)
        size += snprintf(text + size, sizeof text - (size_t)size, " %016" PRIx64,
                         XXH64(&first->census, sizeof first->census, first->mod_commands));
    assert((size_t)size < sizeof text);
    return builder_hash(builder, text, (size_t)size);
}

static void point_at(struct log_builder *builder, const struct chain *chain, size_t index)
{
    const struct save *save = &chain->saves[index];
    builder->line = save->line;
    builder->save = (uint32_t)(chain->count - index);
    builder->at = save->at[0] ? save->at : NULL;
}

static enum status tell(struct chain *chain, struct game_log *log, struct error *error)
{
    if (chain->bare)
        TRY(series_close(chain, log->file, error));
    chain_mark_survivors(chain);
    const struct snapshot *settled = find_settled(chain);
    TRY(check_readable(chain, settled, log->file, error));
    size_t earliest = find_earliest(chain, settled->factions, false);
    struct inference inference = {.builder = {.log = log, .error = error}};
    char id[LIMIT_ID_BYTES];
    snprintf(id, sizeof id, "dunebot-%.*s", GAME_ID_DIGITS,
             hash_start(&inference.builder, chain->saves[earliest].snapshot, chain->bare).text);
    struct game_event header = {.id = id,
                                .rules = "dunebot",
                                .mode = MODE_ADVANCED,
                                .factions = chain->saves[earliest].snapshot->order,
                                .module_off = !settled->module};
    point_at(&inference.builder, chain, earliest);
    builder_write(&inference.builder, (struct event){.type = EVENT_GAME, .game = header});
    size_t index = find_earliest(chain, settled->factions, true);
    point_at(&inference.builder, chain, index);
    inference_begin(&inference, chain->saves[index].snapshot);
    while (index-- > 0 && inference.builder.status == STATUS_OK) {
        const struct save *save = &chain->saves[index];
        point_at(&inference.builder, chain, index);
        if (save->survives && save->snapshot)
            infer_events(&inference, save->snapshot, save->action);
        else if (save->survives)
            builder_note(&inference.builder, "An upload here could not be read.");
    }
    inference.builder.save = (uint32_t)chain->count;
    log->is_sample = chain->bare;
    return builder_close(&inference.builder);
}

enum status dunebot_read(struct input *input, bool bare, struct game_log *log, struct error *error)
{
    struct chain chain = {.bare = bare};
    enum status status = chain_read(&chain, input, error);
    if (status == STATUS_OK)
        status = tell(&chain, log, error);
    chain_free(&chain);
    return status;
}

enum status dunebot_read_folder(const char **paths, size_t count, struct game_log *log,
                                struct error *error)
{
    struct chain chain = {.bare = true};
    enum status status = series_read(&chain, paths, count, error);
    if (status == STATUS_OK)
        status = tell(&chain, log, error);
    chain_free(&chain);
    return status;
}
