/* Names the correction that makes a game differ from a manifest of an earlier projector. */
#ifndef REPLAY_FREEZE_CORRECTED_H
#define REPLAY_FREEZE_CORRECTED_H

#include "core/game_log.h"
#include "projections/views/views.h"

/* Adds "; a ruling was corrected: ..." if one is known that fits. `seq` is where the rows first
 * differ, or NO_NUMBER. `added` is the first audit row that the manifest lacks, or NULL. */
void corrected_explain(struct buffer *message, const struct game_log *log, int64_t projector,
                       int32_t seq, const struct audit_row *added);

#endif
