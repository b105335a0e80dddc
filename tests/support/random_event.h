/* Random events, made by walking the event table, so that a new field is covered by itself. They
 * are well formed, with awkward texts, but make no possible game. */
#ifndef TESTS_SUPPORT_RANDOM_EVENT_H
#define TESTS_SUPPORT_RANDOM_EVENT_H

#include "core/event_table.h"
#include "tests/support/random.h"

/* A finished event of that type, with its texts and lists in the arena. */
struct event random_event(struct random *random, int type, struct arena *arena);

#endif
