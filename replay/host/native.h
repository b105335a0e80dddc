/* The parts of the native host that have no header of their own. */
#ifndef REPLAY_HOST_NATIVE_H
#define REPLAY_HOST_NATIVE_H

#include "log/host.h"

__typeof__(*host.walk_on_threads) walk_on_threads;
__typeof__(*host.walk_folder) walk_folder;

#endif
