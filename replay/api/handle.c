/* Opening a ledger only notes where its store is, so that work on files never touches one. */
#include "replay/api/handle.h"

#include <stdlib.h>

#define DEFAULT_STORE "dunelog.store"

int dunelog_open(dunelog **ledger, const char *store)
{
    if (!store) {
        store = getenv("DUNELOG_STORE");
        if (!store || store[0] == '\0')
            store = DEFAULT_STORE;
    }
    *ledger = calloc(1, sizeof **ledger + strlen(store) + 1);
    if (!*ledger)
        return DUNELOG_FAILED;
    memcpy((*ledger)->folder, store, strlen(store) + 1);
    return DUNELOG_OK;
}

void dunelog_close(dunelog *ledger)
{
    if (!ledger)
        return;
    if (ledger->kept)
        ledger->free_kept(ledger->kept);
    if (ledger->store)
        host.store.close(ledger->store);
    free(ledger);
}

static enum status open_store(dunelog *ledger, bool create, struct store **store,
                              struct error *error)
{
    enum status status = STATUS_OK;
    if (!ledger->store && host.store.open)
        status = host.store.open(&ledger->store, ledger->folder, create, error);
    *store = ledger->store;
    return status;
}

enum status ledger_find_store(dunelog *ledger, struct store **store, struct error *error)
{
    return open_store(ledger, false, store, error);
}

enum status ledger_need_store(dunelog *ledger, struct store **store, struct error *error)
{
    TRY(open_store(ledger, false, store, error));
    if (*store)
        return STATUS_OK;
    return error_input(
        error,
        "there is no store at %s; `dunelog import` makes one, and {--store|dunelog_open} or "
        "DUNELOG_STORE names another",
        ledger->folder);
}

enum status ledger_make_store(dunelog *ledger, struct store **store, struct error *error)
{
    return host.store.open ? open_store(ledger, true, store, error) : host_lacks(error, "store");
}
