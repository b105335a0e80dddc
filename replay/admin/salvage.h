/* What `salvage` and `check` say of a game that is not whole. */
#ifndef REPLAY_ADMIN_SALVAGE_H
#define REPLAY_ADMIN_SALVAGE_H

#include <stddef.h>

struct loss {
    char text[192];
};

/* `sound` of its events are left, of those that it `had`; 0 if that is not known. */
struct loss salvage_loss(size_t sound, size_t had);

#endif
