/* Reading users' rulesets. They are few, so a name is proven free by adding them all up. */
#include "log/store/internal.h"

struct ruleset_list {
    struct arena *arena; /* NULL: only check them */
    struct store_ruleset *items;
    size_t count;
};

static enum status add_up(struct transaction *transaction, struct ruleset_list *list)
{
    uint64_t digest = 0;
    list->count = 0;
    for (MDB_cursor_op step = MDB_FIRST;; step = MDB_NEXT) {
        MDB_val key;
        MDB_val record;
        MDB_val text;
        int code = transaction_get(transaction, TABLE_RULESETS, &key, &record, step);
        if (code > 0)
            return transaction_failure(transaction, code);
        if (code == MDB_NOTFOUND && digest == transaction->summary.rulesets_digest)
            return STATUS_OK;
        if (code != 0 || !record_unwrap(TABLE_RULESETS, key, record, &text))
            return transaction_damage(transaction, "its rulesets cannot be read");
        digest += record_checksum(TABLE_RULESETS, key, text);
        if (list->items) {
            struct store_ruleset *item = &list->items[list->count];
            item->name = arena_text(list->arena, key.mv_data, key.mv_size);
            item->text = arena_text(list->arena, text.mv_data, text.mv_size);
            if (!item->name || !item->text)
                return error_memory(transaction->error);
        }
        list->count++;
    }
}

enum status rulesets_check(struct transaction *transaction)
{
    return add_up(transaction, &(struct ruleset_list){0});
}

enum status ruleset_search(struct transaction *transaction, const char *name, MDB_val *text)
{
    MDB_val key = value_of_text(name);
    MDB_val record;
    int code = transaction_get(transaction, TABLE_RULESETS, &key, &record, MDB_SET);
    if (code == 0 && record_unwrap(TABLE_RULESETS, key, record, text))
        return STATUS_OK;
    *text = (MDB_val){0};
    if (code != MDB_NOTFOUND)
        return transaction_failure(transaction, code == 0 ? MDB_CORRUPTED : code);
    return rulesets_check(transaction);
}

struct ruleset_query {
    const char *name;
    struct arena *arena;
    const char *text;
};

static enum status find(struct transaction *transaction, void *context)
{
    struct ruleset_query *query = context;
    MDB_val text;
    TRY(transaction_summary(transaction));
    TRY(ruleset_search(transaction, query->name, &text));
    if (!text.mv_data)
        return STATUS_OK;
    query->text = arena_text(query->arena, text.mv_data, text.mv_size);
    return query->text ? STATUS_OK : error_memory(transaction->error);
}

enum status store_find_ruleset(struct store *store, const char *name, struct arena *arena,
                               const char **text, struct error *error)
{
    struct ruleset_query query = {name, arena, NULL};
    enum status status =
        name_fits(value_of_text(name)) ? store_read(store, find, &query, error) : STATUS_OK;
    *text = query.text;
    return status;
}

static enum status copy_all(struct transaction *transaction, void *context)
{
    struct ruleset_list *list = context;
    TRY(transaction_summary(transaction));
    TRY(add_up(transaction, list));
    list->items = arena_allocate(list->arena, (list->count + 1) * sizeof *list->items);
    return list->items ? add_up(transaction, list) : error_memory(transaction->error);
}

enum status store_list_rulesets(struct store *store, struct arena *arena,
                                struct store_ruleset **rulesets, size_t *count, struct error *error)
{
    struct ruleset_list list = {.arena = arena};
    TRY(store_read(store, copy_all, &list, error));
    *rulesets = list.items;
    *count = list.count;
    return STATUS_OK;
}
