/* A request's options, read from their command-line names and values. */
#ifndef REPLAY_API_OPTIONS_H
#define REPLAY_API_OPTIONS_H

#include "core/event.h"
#include "projections/fold.h"

/* All zeros is "none given". */
struct options {
    /* Which games, and which of their rows or events. */
    bool all;
    struct maybe turn, since, seq;
    int32_t faction, world, type;
    struct moment at;

    /* Which rules. */
    const char *rules, *from, *to;
    bool has_set;
    struct answers set; /* an overlay, if `has_set` */

    struct maybe jobs;
    const char *id;                       /* the id for a file's game, in place of its own */
    const char *format;                   /* export */
    bool follow;                          /* log */
    bool strict, dry_run;                 /* append */
    bool require_end, fail_on_unresolved; /* audit */
    const char *baseline;
    bool summary; /* diff */
    const char *base;
    const char *name;                /* rules add */
    const char *sign, *key, *source; /* freeze and verify */
    bool findings;                   /* explain */

    /* quote */
    struct maybe normal, elite, free_elite, home, salusa;
    int32_t mode;
    uint32_t effects, with; /* sets of effects and of other factions in the game */
};

/* Texts are copied into the arena. */
enum status options_set(struct options *options, const char *name, const char *value,
                        struct arena *arena, struct error *error);

#endif
