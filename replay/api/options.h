/* A request's options, and what each operation declares about them. */
#ifndef REPLAY_API_OPTIONS_H
#define REPLAY_API_OPTIONS_H

#include "core/event.h"
#include "projections/fold.h"

/* The member of `struct options` for each kind of option. */
#define MEMBER_SWITCH(member) bool member;
#define MEMBER_PART_SWITCH(member)              /* it lies within another option's member */
#define MEMBER_FAIL_ON(member) uint32_t member; /* the set of levels beyond a fault */
#define MEMBER_NUMBER(member) struct maybe member;
#define MEMBER_NAME(member) int32_t member;
#define MEMBER_NAMES(member) uint32_t member; /* a set, which adds up */
#define MEMBER_TEXT(member) const char *member;
#define MEMBER_MOMENT(member) struct moment member;
#define MEMBER_ANSWER(member) struct answers member; /* an overlay, if `has_set` */

enum fail_level {
    FAIL_ON_FAULT,
    FAIL_ON_UNRESOLVED,
    FAIL_ON_UNCHECKED,
    FAIL_ON_CHANGED,
    FAIL_LEVELS
};

enum grouping { BY_FACTION, BY_WORLD, BY_GAME, GROUPINGS };

enum { MOST_LIBRARY_OPTIONS = 128 };

/* All zeros is "none given". */
struct options { // NOLINT(clang-analyzer-optin.performance.Padding): in the table's order
#define OPTION(word, member, kind, ...) MEMBER_##kind(member)
#include "replay/api/options.def"
#undef OPTION
    bool has_set;
    uint8_t states[MOST_LIBRARY_OPTIONS]; /* by place in the table: whether given, and used since */
};

/* What an operation does, which decides the options that it would be dangerous for it to ignore. */
enum {
    WRITES = 1,        /* it changes the store, or makes a file */
    STORES_EVENTS = 2, /* which can never be taken out again */
    CHECKS = 4,        /* its status says whether all is well */
    ARCHIVES = 8,      /* it makes or checks a record of games to keep or hand on */
};

/* Its lists are names of options, between spaces. */
struct operation_terms {
    const char *name;
    const char *takes;
    unsigned does;
    const char *heeds; /* not offered, but not ignored: its own code obeys or refuses them */
};

#define OF_TARGETS " all id whole "
#define OF_RULES " rules set "
#define OF_MOMENTS " at as-known "
#define OF_FILTERS " turn faction world "

/* Declares the terms of dunelog_NAME, as `terms_NAME`. The build lists them. */
#define OPERATION(function, ...)                                                                   \
    const struct operation_terms terms_##function = {#function, .takes = __VA_ARGS__}

bool operation_takes(const struct operation_terms *terms, const char *option);

#endif
