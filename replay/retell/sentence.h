/* An event as a player would say it. It tells what the log says, and judges nothing. */
#ifndef REPLAY_RETELL_SENTENCE_H
#define REPLAY_RETELL_SENTENCE_H

#include "core/base/memory.h"
#include "core/event.h"

/* Adds the event's sentence, then what it is exempt under and its remark. A correction's does not
 * hold the event that it supplies. */
void sentence_write(struct buffer *out, const struct event *event);

#endif
