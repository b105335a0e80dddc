/* Listing games. A sound store is walked along the chain of ids. Where the chain breaks, ids are
 * gathered from all that still holds one: other games' records, and each game's first block. */
#include <inttypes.h>
#include <stdio.h>

#include "log/codec/codec.h"
#include "log/store/internal.h"

static enum status count_games(struct transaction *transaction, void *context)
{
    TRY(transaction_summary(transaction));
    *(uint64_t *)context = transaction->summary.games;
    return STATUS_OK;
}

enum status store_count(struct store *store, uint64_t *games, struct error *error)
{
    return store_read(store, count_games, games, error);
}

struct listing {
    struct store_list *list;
    bool broken;

    /* Of the search for ids, once the chain is broken. */
    enum table table;
    MDB_cursor_op start, step;
    struct arena arena;
};

static bool step_to(struct transaction *transaction, const char *id, MDB_cursor_op step,
                    struct head *head)
{
    MDB_val key = value_of_text(id);
    MDB_val record;
    return transaction_get(transaction, TABLE_GAMES, &key, &record, step) == 0 &&
           head_read(key, record, head) && strcmp(head->id, id) == 0;
}

static enum status follow_chain(struct transaction *transaction, void *context)
{
    struct listing *listing = context;
    struct store_list *list = listing->list;
    struct head head;
    enum presence presence = ABSENT;
    head.id[0] = '\0';
    TRY(transaction_summary(transaction));
    if (list->after[0] != '\0')
        TRY(head_search(transaction, list->after, &head, &presence));
    if (head.id[0] == '\0')
        memcpy(head.next, transaction->summary.first, ID_BYTES);
    listing->broken = presence == UNPROVEN;
    while (!listing->broken && head.next[0] != '\0' && list->count < STORE_LIST_GAMES) {
        struct store_entry *entry = &list->entries[list->count];
        name_copy(entry->id, value_of_text(head.next));
        listing->broken =
            !step_to(transaction, entry->id, list->count > 0 ? MDB_NEXT : MDB_SET_KEY, &head);
        if (!listing->broken) {
            entry->game = head.game;
            list->count++;
        }
    }
    return STATUS_OK;
}

/* Keeps the lowest ids after the last one given, in order. `game` is NULL for a bare id. */
static void offer(struct store_list *list, const char *id, const struct store_game *game)
{
    if (strcmp(id, list->after) <= 0)
        return;
    size_t place = list->count;
    while (place > 0 && strcmp(list->entries[place - 1].id, id) >= 0)
        place--;
    if (place == STORE_LIST_GAMES)
        return;
    struct store_entry *entry = &list->entries[place];
    if (place == list->count || strcmp(entry->id, id) != 0) {
        list->count += list->count < STORE_LIST_GAMES;
        memmove(entry + 1, entry, (list->count - 1 - place) * sizeof *entry);
        *entry = (struct store_entry){0};
        name_copy(entry->id, value_of_text(id));
    }
    if (game)
        entry->game = *game;
}

static enum decoding offer_header(struct listing *listing, MDB_val key, MDB_val record)
{
    MDB_val block;
    if (key.mv_size != BLOCK_KEY_BYTES || block_first_seq(key) != 0 ||
        !record_unwrap(TABLE_EVENTS, key, record, &block) || block.mv_size <= BLOCK_COUNT_BYTES)
        return DECODING_MALFORMED;
    struct event header;
    size_t used = 0;
    arena_clear(&listing->arena);
    enum decoding decoding =
        event_decode(&header, (const char *)block.mv_data + BLOCK_COUNT_BYTES,
                     block.mv_size - BLOCK_COUNT_BYTES, &used, &listing->arena);
    if (decoding == DECODING_DONE && header.type == EVENT_GAME &&
        name_fits(value_of_text(header.game.id)))
        offer(listing->list, header.game.id, NULL);
    return decoding;
}

static enum status gather_ids(struct transaction *transaction, void *context)
{
    struct listing *listing = context;
    TRY(transaction_summary(transaction));
    offer(listing->list, transaction->summary.first, NULL);
    for (MDB_cursor_op step = listing->start;; step = listing->step) {
        MDB_val key;
        MDB_val record;
        struct head head;
        int code = transaction_get(transaction, listing->table, &key, &record, step);
        if (code != 0)
            return code > 0 ? transaction_failure(transaction, code) : STATUS_OK;
        if (listing->table == TABLE_EVENTS) {
            if (offer_header(listing, key, record) == DECODING_NO_MEMORY)
                return error_memory(transaction->error);
        } else if (head_read(key, record, &head)) {
            offer(listing->list, head.id, &head.game);
            offer(listing->list, head.next, NULL);
        }
    }
}

/* A cursor cannot pass a damaged page, so each table is read from both ends. */
static enum status salvage(struct store *store, struct listing *listing, struct error *error)
{
    enum status status = STATUS_OK;
    for (int pass = 0; pass < 4 && status == STATUS_OK; pass++) {
        listing->table = pass < 2 ? TABLE_GAMES : TABLE_EVENTS;
        listing->start = pass % 2 ? MDB_LAST : MDB_FIRST;
        listing->step = pass % 2 ? MDB_PREV : MDB_NEXT;
        status = store_read(store, gather_ids, listing, error);
    }
    arena_free(&listing->arena);
    return status;
}

/* The chain cannot show a page that was swapped for an older copy of itself; the digest does. */
static enum status check_total(struct transaction *transaction, void *context)
{
    (void)context;
    TRY(transaction_summary(transaction));
    uint64_t digest = 0;
    uint64_t records = 0;
    MDB_val key;
    MDB_val record;
    int code = 0;
    while ((code = transaction_get(transaction, TABLE_GAMES, &key, &record, MDB_NEXT)) == 0) {
        struct head head;
        digest += head_read(key, record, &head) ? head_digest(&head) : 0;
        records++;
    }
    if (code > 0)
        return transaction_failure(transaction, code);
    const struct summary *summary = &transaction->summary;
    if (code == MDB_NOTFOUND && records == summary->games && digest == summary->games_digest)
        return STATUS_OK;
    char what[96];
    snprintf(what, sizeof what, "the records of its %" PRIu64 " games do not add up",
             summary->games);
    return transaction_damage(transaction, what);
}

enum status store_list_next(struct store *store, struct store_list *list, struct error *error)
{
    list->count = 0;
    if (list->done)
        return STATUS_OK;
    struct listing listing = {.list = list};
    enum status status = store_read(store, follow_chain, &listing, error);
    if (status == STATUS_OK && listing.broken && list->count == 0)
        status = salvage(store, &listing, error);
    if (status == STATUS_OK && list->count > 0) {
        memcpy(list->after, list->entries[list->count - 1].id, ID_BYTES);
        return STATUS_OK;
    }
    list->count = 0;
    list->done = true;
    return status == STATUS_OK ? store_read(store, check_total, NULL, error) : status;
}
