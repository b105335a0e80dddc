/* Writing. Changes wait in memory as bytes, so that a commit is short and can be made again after
 * the map has grown.
 *
 * A game's newest events ride in its record until they fill a block, so one appended event dirties
 * one path of one table. Blocks never change, and are keyed by the order in which games arrived, so
 * an import fills their pages from left to right whatever its ids. */
#include <stdlib.h>

#include "log/codec/codec.h"
#include "log/store/internal.h"

enum { BATCH_BYTES = 4 << 20, BATCH_CHANGES = 2048 };

/* In the batch's bytes: the id and each ruleset's name and text, all terminated; then the events,
 * each after its size as a uint32_t, or the stamp and the rows. */
struct store_change {
    size_t start, body, end;
    size_t first_piece, piece_count; /* the events before those of its body */
    enum { ADD_EVENTS, PUT_ROWS, REMOVE_GAME } kind;
    enum store_slot slot;
    size_t from;
    bool has_number;
    uint64_t number; /* that the stored game must have */
    enum store_outcome outcome;
};

static void add_terminated(struct buffer *bytes, const char *text)
{
    buffer_add(bytes, text, strlen(text) + 1);
}

static enum status finish_change(struct store_batch *batch, struct store_change change,
                                 struct error *error)
{
    if (batch->bytes.failed || !ARRAY_RESERVE(batch->changes, batch->capacity, batch->count + 1)) {
        batch->bytes.failed = false;
        batch->bytes.size = change.start;
        return error_memory(error);
    }
    change.end = batch->bytes.size;
    batch->changes[batch->count++] = change;
    return STATUS_OK;
}

static enum status check_name(const char *name, struct error *error)
{
    if (name_fits(value_of_text(name)))
        return STATUS_OK;
    return error_input(error, "`%s` cannot be stored: a name has 1 to %d bytes",
                       error_excerpt_of(name).text, LIMIT_ID_BYTES);
}

/* Moves the change's events so far out of memory, so that a huge game is never held twice. */
static enum status spool_body(struct store_batch *batch, struct store_change *change,
                              struct error *error)
{
    struct buffer *bytes = &batch->bytes;
    size_t size = bytes->size - change->body;
    bytes->size = change->start;
    if (!ARRAY_RESERVE(batch->pieces, batch->piece_capacity, batch->piece_count + 1))
        return error_memory(error);
    TRY(spool_add(&batch->spool, bytes->bytes + change->body, size,
                  &batch->pieces[batch->piece_count], error));
    batch->piece_count++;
    change->piece_count++;
    bytes->size = change->body;
    return STATUS_OK;
}

enum status store_batch_events(struct store_batch *batch, const struct game_log *log, size_t from,
                               const struct store_ruleset *rulesets, size_t ruleset_count,
                               struct error *error)
{
    TRY(check_name(game_log_id(log), error));
    for (size_t i = 0; i < ruleset_count; i++)
        TRY(check_name(rulesets[i].name, error));
    struct buffer *bytes = &batch->bytes;
    struct store_change change = {
        .start = bytes->size, .first_piece = batch->piece_count, .from = from};
    add_terminated(bytes, game_log_id(log));
    for (size_t i = 0; i < ruleset_count; i++) {
        add_terminated(bytes, rulesets[i].name);
        add_terminated(bytes, rulesets[i].text);
    }
    change.body = bytes->size;
    for (size_t seq = from; seq < log->count; seq++) {
        if (bytes->size - change.body > BATCH_BYTES)
            TRY(spool_body(batch, &change, error));
        uint32_t size = 0;
        size_t start = bytes->size;
        buffer_add(bytes, &size, sizeof size);
        event_encode(&log->events[seq], bytes);
        if (bytes->failed)
            break;
        size = (uint32_t)(bytes->size - start - sizeof size);
        memcpy(bytes->bytes + start, &size, sizeof size);
    }
    return finish_change(batch, change, error);
}

enum status store_batch_rows(struct store_batch *batch, const char *id, enum store_slot slot,
                             const struct store_stamp *stamp, const void *rows, size_t size,
                             struct error *error)
{
    TRY(check_name(id, error));
    struct store_change change = {.start = batch->bytes.size, .kind = PUT_ROWS, .slot = slot};
    uint8_t stamp_bytes[STAMP_BYTES];
    stamp_write(stamp_bytes, stamp);
    add_terminated(&batch->bytes, id);
    change.body = batch->bytes.size;
    buffer_add(&batch->bytes, stamp_bytes, sizeof stamp_bytes);
    buffer_add(&batch->bytes, rows, size);
    return finish_change(batch, change, error);
}

void store_batch_expect(struct store_batch *batch, const struct store_game *game)
{
    batch->changes[batch->count - 1].has_number = game->count > 0;
    batch->changes[batch->count - 1].number = game->number;
}

enum status store_batch_remove(struct store_batch *batch, const char *id,
                               const struct store_game *game, struct error *error)
{
    TRY(check_name(id, error));
    struct store_change change = {
        .start = batch->bytes.size, .kind = REMOVE_GAME, .from = game->count};
    add_terminated(&batch->bytes, id);
    change.body = batch->bytes.size;
    TRY(finish_change(batch, change, error));
    store_batch_expect(batch, game);
    return STATUS_OK;
}

bool store_batch_is_full(const struct store_batch *batch)
{
    return batch->bytes.size >= BATCH_BYTES || batch->count >= BATCH_CHANGES ||
           batch->piece_count > 0;
}

enum store_outcome store_batch_outcome(const struct store_batch *batch, size_t index)
{
    return batch->changes[index].outcome;
}

/* Takes the first of a change's events. */
static MDB_val take_event(MDB_val *events)
{
    uint32_t size = 0;
    memcpy(&size, events->mv_data, sizeof size);
    const char *event = (const char *)events->mv_data + sizeof size;
    *events = value_of(event + size, events->mv_size - sizeof size - size);
    return value_of(event, size);
}

static MDB_val body_of(const char *bytes, const struct store_change *change)
{
    return value_of(bytes + change->body, change->end - change->body);
}

/* A change's events come in parts: each of its pieces, and last its body. */
static enum status read_part(struct store_batch *batch, const struct store_change *change,
                             size_t part, MDB_val *events, struct error *error)
{
    *events = body_of(batch->bytes.bytes, change);
    if (part == change->piece_count)
        return STATUS_OK;
    TRY(spool_read(&batch->spool, batch->pieces[change->first_piece + part], &batch->piece, error));
    *events = value_of(batch->piece.bytes, batch->piece.size);
    return STATUS_OK;
}

enum status store_batch_decode(struct store_batch *batch, size_t index, struct game_log *log,
                               struct error *error)
{
    for (size_t part = 0; part <= batch->changes[index].piece_count; part++) {
        MDB_val left;
        TRY(read_part(batch, &batch->changes[index], part, &left, error));
        while (left.mv_size > 0) {
            MDB_val event = take_event(&left);
            TRY(decoding_status(events_decode(log, event.mv_data, event.mv_size), STATUS_FAILED,
                                error));
        }
    }
    return STATUS_OK;
}

void store_batch_clear(struct store_batch *batch)
{
    batch->count = batch->piece_count = 0;
    spool_free(&batch->spool);
    buffer_clear(&batch->bytes);
}

void store_batch_free(struct store_batch *batch)
{
    free(batch->changes);
    buffer_free(&batch->bytes);
    spool_free(&batch->spool);
    free(batch->pieces);
    buffer_free(&batch->piece);
    buffer_free(&batch->block);
    *batch = (struct store_batch){0};
}

/* Raises the outcome: from unchanged to written, or to taken. Without `write` it only looks. */
static enum status put_ruleset(struct transaction *transaction, struct store_ruleset ruleset,
                               bool write, enum store_outcome *outcome)
{
    MDB_val key = value_of_text(ruleset.name);
    MDB_val text = value_of_text(ruleset.text);
    MDB_val stored;
    TRY(ruleset_search(transaction, ruleset.name, &stored));
    if (stored.mv_data && !same_bytes(stored, text))
        *outcome = STORE_TAKEN;
    if (stored.mv_data || !write)
        return STATUS_OK;
    *outcome = STORE_WRITTEN;
    transaction->summary.rulesets_digest += record_checksum(TABLE_RULESETS, key, text);
    return transaction_put(transaction, TABLE_RULESETS, key, text, MDB_NOOVERWRITE);
}

static enum status put_rulesets(struct transaction *transaction, const char *bytes,
                                struct store_change *change, bool write)
{
    const char *id = bytes + change->start;
    for (const char *name = id + strlen(id) + 1; name < bytes + change->body;) {
        const char *text = name + strlen(name) + 1;
        TRY(put_ruleset(transaction, (struct store_ruleset){name, text}, write, &change->outcome));
        name = text + strlen(text) + 1;
    }
    return STATUS_OK;
}

enum status head_put(struct transaction *transaction, const struct head *head)
{
    uint8_t payload[HEAD_MOST_BYTES];
    return transaction_put(transaction, TABLE_GAMES, value_of_text(head->id),
                           head_write(head, payload), 0);
}

/* Puts a new game into the chain after `head`, which then becomes the new game's. */
static enum status link_game(struct transaction *transaction, const char *id, struct head *head)
{
    struct summary *summary = &transaction->summary;
    struct head linked = {.game.number = summary->numbers++};
    summary->games++;
    char *link = head->id[0] != '\0' ? head->next : summary->first;
    name_copy(linked.id, value_of_text(id));
    name_copy(linked.next, value_of_text(link));
    name_copy(link, value_of_text(id));
    if (head->id[0] != '\0')
        TRY(head_put(transaction, head));
    *head = linked;
    return STATUS_OK;
}

static enum status seal_block(struct transaction *transaction, struct head *head,
                              struct buffer *block)
{
    if (block->failed)
        return error_memory(transaction->error);
    if (head->sealed == head->game.count)
        return STATUS_OK;
    uint8_t key[BLOCK_KEY_BYTES];
    bool is_last = head->game.number + 1 == transaction->summary.numbers;
    number_write((uint8_t *)block->bytes, head->game.count - head->sealed, BLOCK_COUNT_BYTES);
    TRY(transaction_put(transaction, TABLE_EVENTS, block_key(key, head->game.number, head->sealed),
                        value_of(block->bytes, block->size),
                        is_last ? MDB_APPEND : MDB_NOOVERWRITE));
    head->sealed = head->game.count;
    block->size = BLOCK_COUNT_BYTES;
    return STATUS_OK;
}

static enum status add_events(struct transaction *transaction, struct head *head, MDB_val events,
                              struct merkle *tree, struct buffer *block)
{
    for (MDB_val left = events; left.mv_size > 0; head->game.count++) {
        MDB_val event = take_event(&left);
        if (block->size + event.mv_size > BLOCK_COUNT_BYTES + BLOCK_BYTES)
            TRY(seal_block(transaction, head, block));
        buffer_add(block, event.mv_data, event.mv_size);
        merkle_add(tree, event.mv_data, event.mv_size);
    }
    return STATUS_OK;
}

static enum status extend_game(struct transaction *transaction, struct head *head,
                               struct store_batch *batch, const struct store_change *change)
{
    struct buffer *block = &batch->block;
    struct summary *summary = &transaction->summary;
    struct merkle tree;
    bool is_new = head->game.count == 0;
    tree.count = 0;
    if (!is_new) {
        summary->games_digest -= head_digest(head);
        merkle_restore(&tree, head->game.count, head->frontier.mv_data, head->frontier.mv_size);
    }
    buffer_clear(block);
    buffer_add(block, (const uint8_t[BLOCK_COUNT_BYTES]){0}, BLOCK_COUNT_BYTES);
    buffer_add(block, head->tail.mv_data, head->tail.mv_size);
    size_t added = 0;
    for (size_t part = 0; part <= change->piece_count; part++) {
        MDB_val events;
        TRY(read_part(batch, change, part, &events, transaction->error));
        TRY(add_events(transaction, head, events, &tree, block));
        added += events.mv_size;
    }
    /* A header always goes into a block, so that a game can be named if its record is lost. */
    if (is_new || added > BLOCK_BYTES || block->failed)
        TRY(seal_block(transaction, head, block));
    head->tail = value_of(block->bytes + BLOCK_COUNT_BYTES, block->size - BLOCK_COUNT_BYTES);
    head->frontier = value_of(tree.peaks, merkle_frontier_size(tree.count));
    memcpy(head->game.root, merkle_root(&tree).bytes, HASH_BYTES);
    summary->games_digest += head_digest(head);
    summary->latest_count = head->game.count;
    name_copy(summary->latest, value_of_text(head->id));
    enum status status = head_put(transaction, head);
    head->frontier = (MDB_val){0};
    return status;
}

static enum status put_events(struct transaction *transaction, struct store_batch *batch,
                              struct store_change *change)
{
    const char *bytes = batch->bytes.bytes;
    const char *id = bytes + change->start;
    struct head head;
    enum presence presence = UNPROVEN;
    TRY(put_rulesets(transaction, bytes, change, false));
    TRY(head_search(transaction, id, &head, &presence));
    if (presence == UNPROVEN)
        return transaction_damage(transaction, "a game's record cannot be read");
    if ((presence == PRESENT ? head.game.count : 0) != change->from ||
        (presence == PRESENT && change->has_number && head.game.number != change->number))
        change->outcome = STORE_OUTRUN;
    if (change->outcome != STORE_UNCHANGED)
        return STATUS_OK;
    if (change->kind == REMOVE_GAME && presence == PRESENT) {
        change->outcome = STORE_WRITTEN;
        return game_remove(transaction, &head);
    }
    if (change->end > change->body) {
        if (presence == ABSENT)
            TRY(link_game(transaction, id, &head));
        TRY(extend_game(transaction, &head, batch, change));
        change->outcome = STORE_WRITTEN;
    }
    return put_rulesets(transaction, bytes, change, true);
}

static enum status put_rows(struct transaction *transaction, const char *bytes,
                            struct store_change *change)
{
    uint8_t key_bytes[ID_BYTES];
    MDB_val key = rows_key(key_bytes, change->slot, bytes + change->start);
    MDB_val payload = body_of(bytes, change);
    MDB_val record;
    MDB_val stored;
    if (mdb_get(transaction->handle, transaction->store->tables[TABLE_ROWS], &key, &record) == 0 &&
        record_unwrap(TABLE_ROWS, key, record, &stored) && same_bytes(stored, payload))
        return STATUS_OK;
    change->outcome = STORE_WRITTEN;
    return transaction_put(transaction, TABLE_ROWS, key, payload, 0);
}

static enum status put_changes(struct transaction *transaction, void *context)
{
    struct store_batch *batch = context;
    for (size_t i = 0; i < batch->count; i++) {
        struct store_change *change = &batch->changes[i];
        change->outcome = STORE_UNCHANGED;
        TRY(change->kind == PUT_ROWS ? put_rows(transaction, batch->bytes.bytes, change)
                                     : put_events(transaction, batch, change));
        if (batch->together && change->outcome >= STORE_OUTRUN) {
            for (size_t other = 0; other < batch->count; other++)
                batch->changes[other].outcome = change->outcome;
            transaction->changed = false;
            break;
        }
    }
    return STATUS_OK;
}

enum status store_commit(struct store *store, struct store_batch *batch, struct error *error)
{
    return batch->count > 0 ? store_write(store, put_changes, batch, error) : STATUS_OK;
}

struct lone_ruleset {
    struct store_ruleset ruleset;
    enum store_outcome *outcome;
};

static enum status put_lone_ruleset(struct transaction *transaction, void *context)
{
    struct lone_ruleset *lone = context;
    *lone->outcome = STORE_UNCHANGED;
    return put_ruleset(transaction, lone->ruleset, true, lone->outcome);
}

enum status store_add_ruleset(struct store *store, const struct store_ruleset *ruleset,
                              enum store_outcome *outcome, struct error *error)
{
    TRY(check_name(ruleset->name, error));
    return store_write(store, put_lone_ruleset, &(struct lone_ruleset){*ruleset, outcome}, error);
}
