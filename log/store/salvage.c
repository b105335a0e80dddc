/* Puts games together again from carved records. An event is kept only if the last commit is known
 * to have had it: its block is no stale copy, or a root that the game had vouches for it. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "log/codec/codec.h"
#include "log/store/carve.h"

/* A game that a record, or its first block, or another game's record tells of. */
struct trace_of_game {
    const char *id;
    uint64_t number;
    const struct carved *head; /* NULL unless its record is known to be the current one */
    enum currency currency;
    size_t count; /* that its record gives */
};

struct salvage {
    struct carving carving;
    struct trace_of_game *games;
    size_t count, capacity;
    struct game_log log;
    struct merkle tree; /* of the log */
};

static const struct carved *end_of(const struct salvage *salvage, enum table table)
{
    return carved_find(&salvage->carving, table + 1, value_of_text(""));
}

static const struct carved *start_of(const struct salvage *salvage, enum table table)
{
    return carved_find(&salvage->carving, table, value_of_text(""));
}

static enum status add_game(struct salvage *salvage, struct trace_of_game game, struct error *error)
{
    game.id = arena_text(&salvage->carving.arena, game.id, strlen(game.id));
    if (!game.id || !ARRAY_RESERVE(salvage->games, salvage->capacity, salvage->count + 1))
        return error_memory(error);
    salvage->games[salvage->count++] = game;
    return STATUS_OK;
}

/* Adds events to the log and its tree, all or none. */
static enum decoding add_events(struct salvage *salvage, const char *bytes, size_t size)
{
    size_t before = salvage->log.count;
    enum decoding decoding = events_decode(&salvage->log, bytes, size);
    size_t offset = 0;
    if (decoding == DECODING_DONE)
        decoding = events_pass(value_of(bytes, size), salvage->log.count - before, &salvage->tree,
                               &offset);
    if (decoding != DECODING_DONE)
        salvage->log.count = before;
    return decoding;
}

static enum decoding add_block(struct salvage *salvage, const struct carved *block)
{
    MDB_val payload;
    if (!carved_read(&salvage->carving, block, &payload) || payload.mv_size <= BLOCK_COUNT_BYTES)
        return salvage->carving.record.failed ? DECODING_NO_MEMORY : DECODING_MALFORMED;
    return add_events(salvage, (const char *)payload.mv_data + BLOCK_COUNT_BYTES,
                      payload.mv_size - BLOCK_COUNT_BYTES);
}

static void start_log(struct salvage *salvage)
{
    game_log_clear(&salvage->log);
    salvage->tree.count = 0;
}

/* The best trace of each id comes first. */
static int by_id(const void *first, const void *second)
{
    const struct trace_of_game *a = first;
    const struct trace_of_game *b = second;
    int order = strcmp(a->id, b->id);
    if (order == 0)
        order = (b->currency != STALE) - (a->currency != STALE);
    if (order == 0)
        order = (b->head != NULL) - (a->head != NULL);
    if (order == 0)
        order = (b->number > a->number) - (b->number < a->number);
    return order != 0 ? order : (b->count > a->count) - (b->count < a->count);
}

/* A game that is only named is a STALE trace. */
static enum status find_games(struct salvage *salvage, struct error *error)
{
    struct carving *carving = &salvage->carving;
    const struct carved *end = end_of(salvage, TABLE_EVENTS);
    for (const struct carved *carved = start_of(salvage, TABLE_GAMES); carved < end; carved++) {
        struct head head;
        if (carved->currency == STALE)
            continue;
        if (carved->table == TABLE_GAMES && carved_head(carving, carved, &head)) {
            TRY(add_game(salvage,
                         (struct trace_of_game){head.id, head.game.number,
                                                carved->currency == CURRENT ? carved : NULL,
                                                carved->currency, head.game.count},
                         error));
            if (head.next[0] != '\0')
                TRY(add_game(salvage, (struct trace_of_game){.id = head.next}, error));
        } else if (carved->table == TABLE_EVENTS && carved->key.mv_size == BLOCK_KEY_BYTES &&
                   block_first_seq(carved->key) == 0) {
            start_log(salvage);
            enum decoding decoding = add_block(salvage, carved);
            if (decoding == DECODING_NO_MEMORY)
                return error_memory(error);
            if (decoding == DECODING_DONE)
                TRY(add_game(salvage,
                             (struct trace_of_game){.id = game_log_id(&salvage->log),
                                                    .number = block_number(carved->key),
                                                    .currency = carved->currency},
                             error));
        }
    }
    if (carving->has_summary && carving->summary.first[0] != '\0')
        TRY(add_game(salvage, (struct trace_of_game){.id = carving->summary.first}, error));
    if (salvage->count > 0)
        qsort(salvage->games, salvage->count, sizeof *salvage->games, by_id);
    return STATUS_OK;
}

/* Goes on from the log's blocks with the events that ride in one of the game's records. Returns how
 * many events that record's root vouches for, which is 0 if it is not theirs. */
static size_t add_tail(struct salvage *salvage, const struct trace_of_game *game)
{
    MDB_val key = value_of_text(game->id);
    const struct carved *end = end_of(salvage, TABLE_GAMES);
    const struct carved *longest = NULL;
    size_t count = 0;
    struct head head;
    for (const struct carved *carved = carved_find(&salvage->carving, TABLE_GAMES, key);
         carved < end && same_bytes(carved->key, key); carved++) {
        if ((!game->head || carved == game->head) &&
            carved_head(&salvage->carving, carved, &head) && head.game.number == game->number &&
            head.sealed == salvage->log.count && head.game.count > count) {
            longest = carved;
            count = head.game.count;
        }
    }
    bool holds = longest && carved_head(&salvage->carving, longest, &head) &&
                 add_events(salvage, head.tail.mv_data, head.tail.mv_size) == DECODING_DONE &&
                 memcmp(merkle_root(&salvage->tree).bytes, head.game.root, HASH_BYTES) == 0;
    return holds ? count : 0;
}

/* Leaves the game's sound start in the log. */
static enum status read_game(struct salvage *salvage, const struct trace_of_game *game,
                             struct error *error)
{
    const struct carved *end = end_of(salvage, TABLE_EVENTS);
    struct head head = {.sealed = SIZE_MAX};
    if (game->head)
        carved_head(&salvage->carving, game->head, &head);
    size_t sound = 0;
    enum decoding decoding = DECODING_DONE;
    start_log(salvage);
    while (game->currency != STALE && decoding == DECODING_DONE &&
           salvage->log.count < head.sealed) {
        uint8_t bytes[BLOCK_KEY_BYTES];
        size_t first = salvage->log.count;
        MDB_val key = block_key(bytes, game->number, first);
        const struct carved *block = carved_find(&salvage->carving, TABLE_EVENTS, key);
        if (block >= end || !same_bytes(block->key, key))
            break;
        decoding = add_block(salvage, block);
        if (sound == first && block->currency != STALE)
            sound = salvage->log.count;
    }
    if (decoding == DECODING_NO_MEMORY || decoding == DECODING_NEWER)
        return decoding_status(decoding, STATUS_FAILED, error);
    bool has_all_blocks = salvage->log.count == head.sealed;
    size_t vouched = add_tail(salvage, game);
    if (has_all_blocks && vouched == 0)
        sound = 0; /* some block is another game's, from a commit that never ended */
    salvage->log.count = vouched > sound ? vouched : sound;
    if (strcmp(salvage->log.count > 0 ? game_log_id(&salvage->log) : "", game->id) != 0)
        salvage->log.count = 0;
    return salvage->carving.record.failed ? error_memory(error) : STATUS_OK;
}

static bool is_first_trace(const struct salvage *salvage, size_t index)
{
    return index == 0 || strcmp(salvage->games[index - 1].id, salvage->games[index].id) != 0;
}

/* The summary's digest proves that the games whose records are lost end where their events do. */
static enum status count_games(struct salvage *salvage, struct salvage_losses *losses, bool *proven,
                               struct error *error)
{
    const struct summary *summary = &salvage->carving.summary;
    uint64_t digest = 0;
    uint64_t named = 0;
    for (size_t i = 0; i < salvage->count; i++) {
        const struct trace_of_game *game = &salvage->games[i];
        struct head head = {0};
        if (!is_first_trace(salvage, i))
            continue;
        if (!game->head || !carved_head(&salvage->carving, game->head, &head)) {
            TRY(read_game(salvage, game, error));
            name_copy(head.id, value_of_text(game->id));
            head.game.count = salvage->log.count;
            memcpy(head.game.root, merkle_root(&salvage->tree).bytes, HASH_BYTES);
        }
        digest += head_digest(&head);
        named++;
    }
    *proven = salvage->carving.has_summary && digest == summary->games_digest;
    losses->unnamed_games = summary->games > named ? summary->games - named : 0;
    losses->uncounted = !salvage->carving.has_summary;
    return STATUS_OK;
}

static enum status give_games(struct salvage *salvage, const struct salvage_plan *plan,
                              struct salvage_losses *losses, struct error *error)
{
    bool proven = false;
    TRY(find_games(salvage, error));
    TRY(count_games(salvage, losses, &proven, error));
    for (size_t i = 0; i < salvage->count; i++) {
        const struct trace_of_game *game = &salvage->games[i];
        if (!is_first_trace(salvage, i))
            continue;
        TRY(read_game(salvage, game, error));
        size_t had = game->head ? game->count : 0;
        TRY(plan->take_game(plan->context, game->id, &salvage->log,
                            proven && !had ? salvage->log.count : had, error));
    }
    return STATUS_OK;
}

/* A ruleset is never changed or removed, so a stale copy is as good as any. */
static enum status give_rulesets(struct salvage *salvage, const struct salvage_plan *plan,
                                 struct salvage_losses *losses, struct error *error)
{
    struct carving *carving = &salvage->carving;
    const struct carved *first = start_of(salvage, TABLE_RULESETS);
    uint64_t digest = 0;
    for (const struct carved *carved = first; carved < end_of(salvage, TABLE_RULESETS); carved++) {
        MDB_val text;
        if ((carved > first && same_bytes(carved[-1].key, carved->key)) ||
            !carved_read(carving, carved, &text))
            continue;
        digest += record_checksum(TABLE_RULESETS, carved->key, text);
        struct store_ruleset ruleset = {carved->key.mv_data,
                                        arena_text(&carving->arena, text.mv_data, text.mv_size)};
        if (plan->take_ruleset)
            TRY(ruleset.text ? plan->take_ruleset(plan->context, &ruleset, error)
                             : error_memory(error));
    }
    losses->rulesets = carving->has_summary && digest != carving->summary.rulesets_digest;
    return STATUS_OK;
}

static enum status give_all(struct salvage *salvage, const char *folder,
                            const struct salvage_plan *plan, struct salvage_losses *losses,
                            struct error *error)
{
    TRY(carve(&salvage->carving, error));
    if (salvage->carving.newest_format > STORE_FORMAT)
        return store_too_new(folder, salvage->carving.newest_format, error);
    if (salvage->carving.count == 0)
        return error_damage(error,
                            "nothing can be saved from %s: its " DATA_FILE
                            " holds no sound record; restore a backup, or import your logs again",
                            folder);
    TRY(give_rulesets(salvage, plan, losses, error));
    return give_games(salvage, plan, losses, error);
}

enum status salvage_file(int descriptor, const char *folder, const struct salvage_plan *plan,
                         struct salvage_losses *losses, struct error *error)
{
    struct salvage salvage = {.carving.descriptor = descriptor};
    *losses = (struct salvage_losses){0};
    enum status status = give_all(&salvage, folder, plan, losses, error);
    carving_free(&salvage.carving);
    game_log_free(&salvage.log);
    free(salvage.games);
    return status;
}

enum status store_salvage(const char *folder, const struct salvage_plan *plan,
                          struct salvage_losses *losses, struct error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" DATA_FILE, folder);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT ? error_input(error,
                                             "there is no %s, so nothing to save; "
                                             "{--store|the ledger} names the damaged store",
                                             path)
                               : error_failed(error, "cannot read %s: %s", path, strerror(errno));
    data_lock(descriptor, F_RDLCK); /* keeps writers off, where locks work */
    enum status status = salvage_file(descriptor, folder, plan, losses, error);
    close(descriptor);
    return status;
}
