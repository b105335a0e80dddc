/* One game against its line of a manifest. If the game's root is the same, nothing more is looked
 * at. If not, the cause is found by elimination: the log's tree is compared, and then the intact
 * log is replayed under the recorded rules, which tells a change of rules from one of the
 * derivation. */
#ifndef REPLAY_FREEZE_VERIFY_GAME_H
#define REPLAY_FREEZE_VERIFY_GAME_H

#include "replay/freeze/manifest.h"

enum verification {
    VERIFICATION_NONE,
    VERIFICATION_SAME,
    VERIFICATION_EXTENDED,
    VERIFICATION_MISSING,
    VERIFICATION_MISMATCH,
    VERIFICATION_SLOTS
};

struct finding {
    int32_t verification;
    int32_t seq;      /* or NO_NUMBER */
    const char *tree; /* static; or NULL */
    struct hash log;  /* the root of all the events that the game has now */
};

/* One thread's. Starts as all zeros, and is used again. */
struct trial {
    const struct manifest *manifest;
    const struct manifest_entry *entry;
    const struct game_log *log;
    struct frozen_game now, recorded; /* under the rules asked for, and under the manifest's */
    struct manifest_game frozen;
    struct finding finding;
    struct buffer message; /* about the last game, unless it was the same */
};

/* Holds the game against the trial's `manifest` and `entry`, and sets its `finding` and `message`.
 * `rules` are the manifest's, with any that the user asked for in their place. */
enum status verify_game(struct trial *trial, const struct rulesets *rules, struct walk_game *game,
                        struct error *error);

void trial_free(void *state);

#endif
