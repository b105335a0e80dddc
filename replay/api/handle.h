/* A ledger is the name of a store, which is opened when an operation first needs it. These are for
 * the calling thread; the store that they give may be handed to workers, and is the ledger's. */
#ifndef REPLAY_API_HANDLE_H
#define REPLAY_API_HANDLE_H

#include "log/host.h"
#include "replay/dunelog.h"

struct dunelog {
    struct store *store; /* NULL until it is opened */
    void *kept;          /* by `append`, from call to call; or NULL */
    void (*free_kept)(void *kept);
    char folder[];
};

/* The store if there is one, else STATUS_OK and NULL. Never creates it. */
enum status ledger_find_store(dunelog *ledger, struct store **store, struct error *error);

/* The same, but a missing store is bad input, with a message that says how to make one. */
enum status ledger_need_store(dunelog *ledger, struct store **store, struct error *error);

/* The store, created if there is none. Call it only with something to write. */
enum status ledger_make_store(dunelog *ledger, struct store **store, struct error *error);

#endif
