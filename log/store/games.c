/* Reading games. Each game's record names the next id, so "no such game" is something that a sound
 * record says, never something that a damaged page fails to say. Events are copied out of the map
 * and decoded once the transaction is over. */
#include <stdio.h>

#include "log/codec/codec.h"
#include "log/store/internal.h"

static bool comes_before(const char *id, const char *next)
{
    return next[0] == '\0' || strcmp(id, next) < 0;
}

static enum presence presence_by(const struct head *head, const char *id)
{
    int order = strcmp(head->id, id);
    if (order == 0)
        return PRESENT;
    return order < 0 && comes_before(id, head->next) ? ABSENT : UNPROVEN;
}

enum status head_search(struct transaction *transaction, const char *id, struct head *head,
                        enum presence *presence)
{
    MDB_val key = value_of_text(id);
    MDB_val record;
    *presence = UNPROVEN;
    int code = transaction_get(transaction, TABLE_GAMES, &key, &record, MDB_SET_RANGE);
    bool exact = code == 0 && same_bytes(key, value_of_text(id));
    if (!exact && (code == 0 || code == MDB_NOTFOUND))
        code = transaction_get(transaction, TABLE_GAMES, &key, &record, code ? MDB_LAST : MDB_PREV);
    if (code == 0 && head_read(key, record, head))
        *presence = presence_by(head, id);
    if (code == MDB_NOTFOUND && comes_before(id, transaction->summary.first)) {
        head->id[0] = '\0';
        *presence = ABSENT;
    }
    return code > 0 ? transaction_failure(transaction, code) : STATUS_OK;
}

enum status games_check_fresh(struct transaction *transaction)
{
    const struct summary *summary = &transaction->summary;
    if (summary->games == 0)
        return STATUS_OK;
    struct head head;
    enum presence presence = UNPROVEN;
    TRY(head_search(transaction, summary->latest, &head, &presence));
    if (presence == ABSENT || (presence == PRESENT && head.game.count != summary->latest_count))
        return transaction_damage(transaction, "its games are not those of its last commit");
    return STATUS_OK;
}

static enum status game_damage(struct transaction *transaction, const char *id, const char *what)
{
    return error_damage(transaction->error,
                        "game `%s` is damaged in the store %s: %s; " DAMAGE_ADVICE,
                        error_excerpt_of(id).text, transaction->store->folder, what);
}

/* Leaves a count of 0 if there is no such game. */
static enum status find_head(struct transaction *transaction, const char *id, struct head *head)
{
    enum presence presence = ABSENT;
    if (name_fits(value_of_text(id))) {
        TRY(transaction_summary(transaction));
        TRY(head_search(transaction, id, head, &presence));
    }
    if (presence == UNPROVEN && comes_before(id, transaction->summary.first))
        presence = ABSENT;
    for (MDB_cursor_op step = MDB_FIRST; presence == UNPROVEN; step = MDB_NEXT) {
        MDB_val key;
        MDB_val record;
        if (transaction_get(transaction, TABLE_GAMES, &key, &record, step) != 0)
            return game_damage(transaction, id,
                               "its record, or the place where it would be, cannot be read");
        if (head_read(key, record, head))
            presence = presence_by(head, id);
    }
    if (presence == ABSENT)
        *head = (struct head){0};
    return STATUS_OK;
}

struct loading {
    const char *id;
    struct store_game game;
    struct buffer *bytes; /* NULL: no events are wanted */
    size_t from;
    size_t first; /* the seq at which `bytes` starts: `from`, or the start of its block */
    struct merkle *frontier; /* or NULL */
};

/* The cursor is expected on the block before, unless this is the first. Failing that, every record
 * is looked at, since one damaged key leads the search for others astray. */
static int read_block(struct transaction *transaction, uint64_t number, size_t seq, MDB_val *block)
{
    uint8_t bytes[BLOCK_KEY_BYTES];
    MDB_val wanted = block_key(bytes, number, seq);
    MDB_val key = wanted;
    MDB_val record;
    int code = transaction_get(transaction, TABLE_EVENTS, &key, &record, seq ? MDB_NEXT : MDB_SET);
    if (code == 0 && key.mv_size == wanted.mv_size &&
        record_unwrap(TABLE_EVENTS, wanted, record, block))
        return 0;
    if (code == 0 || code == MDB_NOTFOUND)
        code = transaction_get(transaction, TABLE_EVENTS, &key, &record, MDB_FIRST);
    while (code == 0 &&
           !(same_bytes(key, wanted) && record_unwrap(TABLE_EVENTS, key, record, block)))
        code = transaction_get(transaction, TABLE_EVENTS, &key, &record, MDB_NEXT);
    return code;
}

static enum status copy_blocks(struct transaction *transaction, const struct head *head,
                               struct loading *loading)
{
    for (size_t seq = 0; seq < head->sealed;) {
        MDB_val block = {0};
        int code = read_block(transaction, head->game.number, seq, &block);
        if (code > 0)
            return transaction_failure(transaction, code);
        size_t count = code == 0 && block.mv_size > BLOCK_COUNT_BYTES
                           ? number_read(block.mv_data, BLOCK_COUNT_BYTES)
                           : 0;
        if (count == 0 || count > head->sealed - seq) {
            char what[64];
            snprintf(what, sizeof what, "its events from seq %zu on cannot be read", seq);
            return game_damage(transaction, head->id, what);
        }
        if (seq <= loading->from) {
            buffer_clear(loading->bytes);
            loading->first = seq;
        }
        buffer_add(loading->bytes, (const char *)block.mv_data + BLOCK_COUNT_BYTES,
                   block.mv_size - BLOCK_COUNT_BYTES);
        seq += count;
    }
    return STATUS_OK;
}

static enum status load(struct transaction *transaction, void *context)
{
    struct loading *loading = context;
    struct head head;
    TRY(find_head(transaction, loading->id, &head));
    loading->game = head.game;
    if (loading->frontier)
        merkle_restore(loading->frontier, head.game.count, head.frontier.mv_data,
                       head.frontier.mv_size);
    if (!loading->bytes)
        return STATUS_OK;
    if (head.game.count < loading->from)
        return game_damage(transaction, loading->id, "it has fewer events than it had");
    buffer_clear(loading->bytes);
    loading->first = head.sealed;
    if (loading->from < head.sealed)
        TRY(copy_blocks(transaction, &head, loading));
    buffer_add(loading->bytes, head.tail.mv_data, head.tail.mv_size);
    return loading->bytes->failed ? error_memory(transaction->error) : STATUS_OK;
}

enum status store_find(struct store *store, const char *id, struct store_game *game,
                       struct error *error)
{
    return store_load_bytes(store, id, NULL, game, error);
}

enum status store_load_bytes(struct store *store, const char *id, struct buffer *bytes,
                             struct store_game *game, struct error *error)
{
    struct loading loading = {.id = id, .bytes = bytes};
    enum status status = store_read(store, load, &loading, error);
    *game = loading.game;
    return status;
}

enum decoding events_pass(MDB_val events, size_t count, struct merkle *tree, size_t *offset)
{
    const char *bytes = events.mv_data;
    struct arena arena = {0};
    enum decoding decoding = DECODING_DONE;
    for (size_t i = 0; i < count && decoding == DECODING_DONE; i++) {
        struct event event;
        size_t used = 0;
        decoding = event_decode(&event, bytes + *offset, events.mv_size - *offset, &used, &arena);
        if (tree && decoding == DECODING_DONE)
            merkle_add(tree, bytes + *offset, used);
        *offset += used;
        arena_clear(&arena);
    }
    arena_free(&arena);
    return decoding;
}

static enum status decoded(const struct store *store, const char *id, enum decoding decoding,
                           struct error *error)
{
    if (decoding_status(decoding, STATUS_FAILED, error) == STATUS_OK)
        return STATUS_OK;
    return error_prefix(error, "game `%s` in the store %s", error_excerpt_of(id).text,
                        store->folder);
}

static enum status load_into(struct store *store, struct loading *loading, struct game_log *log,
                             struct error *error)
{
    loading->from = log->count;
    TRY(store_read(store, load, loading, error));
    if (loading->game.count == loading->from)
        return STATUS_OK;
    const struct buffer *bytes = loading->bytes;
    size_t offset = 0;
    enum decoding decoding = events_pass(value_of(bytes->bytes, bytes->size),
                                         loading->from - loading->first, NULL, &offset);
    if (decoding == DECODING_DONE)
        decoding = events_decode(log, bytes->bytes + offset, bytes->size - offset);
    if (decoding == DECODING_DONE &&
        (log->count != loading->game.count || strcmp(game_log_id(log), loading->id) != 0))
        decoding = DECODING_MALFORMED;
    if (decoding != DECODING_DONE)
        log->count = loading->from;
    return decoded(store, loading->id, decoding, error);
}

enum status store_load(struct store *store, const char *id, struct game_log *log,
                       struct store_game *game, struct buffer *scratch, struct error *error)
{
    struct loading loading = {.id = id, .bytes = scratch};
    enum status status = load_into(store, &loading, log, error);
    *game = loading.game;
    return status;
}

enum status store_check_game(struct store *store, const char *id, struct game_log *log,
                             struct buffer *scratch, struct error *error)
{
    struct merkle recorded = {0};
    struct merkle tree = {0};
    struct loading loading = {.id = id, .bytes = scratch, .frontier = &recorded};
    size_t offset = 0;
    game_log_clear(log);
    TRY(load_into(store, &loading, log, error));
    TRY(decoded(store, id,
                events_pass(value_of(scratch->bytes, scratch->size), log->count, &tree, &offset),
                error));
    if (memcmp(merkle_root(&tree).bytes, loading.game.root, HASH_BYTES) == 0 &&
        memcmp(tree.peaks, recorded.peaks, merkle_frontier_size(tree.count)) == 0)
        return STATUS_OK;
    struct transaction ended = {.store = store, .error = error};
    return game_damage(&ended, id, "its events do not give its recorded root");
}

struct rows_search {
    MDB_val key;
    uint8_t stamp[STAMP_BYTES];
    struct buffer *rows;
    bool found;
};

static enum status find_rows(struct transaction *transaction, void *context)
{
    struct rows_search *search = context;
    MDB_val record;
    MDB_val payload;
    MDB_dbi table = transaction->store->tables[TABLE_ROWS];
    if (mdb_get(transaction->handle, table, &search->key, &record) != 0 ||
        record.mv_size < ENVELOPE_BYTES + STAMP_BYTES ||
        memcmp((const char *)record.mv_data + ENVELOPE_BYTES, search->stamp, STAMP_BYTES) != 0 ||
        !record_unwrap(TABLE_ROWS, search->key, record, &payload))
        return STATUS_OK;
    if (search->rows) {
        buffer_clear(search->rows);
        buffer_add(search->rows, (const char *)payload.mv_data + STAMP_BYTES,
                   payload.mv_size - STAMP_BYTES);
    }
    search->found = !search->rows || !search->rows->failed;
    return STATUS_OK;
}

bool store_rows(struct store *store, const char *id, enum store_slot slot,
                const struct store_stamp *stamp, struct buffer *rows)
{
    if (!name_fits(value_of_text(id)))
        return false;
    uint8_t key[ID_BYTES];
    struct rows_search search = {.key = rows_key(key, slot, id), .rows = rows};
    struct error ignored;
    stamp_write(search.stamp, stamp);
    return store_read(store, find_rows, &search, &ignored) == STATUS_OK && search.found;
}
