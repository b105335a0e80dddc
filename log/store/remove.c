/* Removing a game. Its number is not used again, so no block of it that lingers in a free page can
 * be taken for another game's. */
#include "log/store/internal.h"

static enum status erase(struct transaction *transaction, enum table table, MDB_val key)
{
    int code = mdb_del(transaction->handle, transaction->store->tables[table], &key, NULL);
    transaction->changed |= code == 0;
    return code == 0 || code == MDB_NOTFOUND ? STATUS_OK : transaction_failure(transaction, code);
}

static enum status erase_blocks(struct transaction *transaction, uint64_t number)
{
    for (;;) {
        uint8_t bytes[BLOCK_KEY_BYTES];
        MDB_val key = block_key(bytes, number, 0);
        MDB_val record;
        int code = transaction_get(transaction, TABLE_EVENTS, &key, &record, MDB_SET_RANGE);
        if (code != 0 && code != MDB_NOTFOUND)
            return transaction_failure(transaction, code);
        if (code != 0 || key.mv_size != BLOCK_KEY_BYTES || block_number(key) != number)
            return STATUS_OK;
        code = mdb_cursor_del(transaction->cursors[TABLE_EVENTS], 0);
        if (code != 0)
            return transaction_failure(transaction, code);
    }
}

/* Takes the game out of the chain of ids, once its own record is gone. */
static enum status unlink_game(struct transaction *transaction, const struct head *head)
{
    struct summary *summary = &transaction->summary;
    if (strcmp(summary->first, head->id) == 0) {
        name_copy(summary->first, value_of_text(head->next));
        return STATUS_OK;
    }
    struct head before = {0};
    enum presence presence = UNPROVEN;
    TRY(head_search(transaction, head->id, &before, &presence));
    if (strcmp(before.next, head->id) != 0)
        return transaction_damage(transaction, "a game's record cannot be read");
    name_copy(before.next, value_of_text(head->next));
    return head_put(transaction, &before);
}

enum status game_remove(struct transaction *transaction, const struct head *head)
{
    struct summary *summary = &transaction->summary;
    uint8_t key[ID_BYTES];
    summary->games--;
    summary->games_digest -= head_digest(head);
    TRY(erase(transaction, TABLE_GAMES, value_of_text(head->id)));
    TRY(unlink_game(transaction, head));
    TRY(erase_blocks(transaction, head->game.number));
    for (enum store_slot slot = 0; slot < STORE_SLOTS; slot++)
        TRY(erase(transaction, TABLE_ROWS, rows_key(key, slot, head->id)));

    /* The summary names a game that the table must hold, so the first one stands in. */
    struct head first = {0};
    enum presence presence = ABSENT;
    if (summary->games > 0)
        TRY(head_search(transaction, summary->first, &first, &presence));
    if (summary->games > 0 && presence != PRESENT)
        return transaction_damage(transaction, "a game's record cannot be read");
    name_copy(summary->latest, value_of_text(first.id));
    summary->latest_count = first.game.count;
    return STATUS_OK;
}
