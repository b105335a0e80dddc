/* The board check: what is physically so, and whether an event can follow. It takes no ruleset, so
 * it refuses only the impossible and accepts what is merely against the rules. A release may loosen
 * it and never tightens it. */
#ifndef CORE_BOARD_H
#define CORE_BOARD_H

#include "core/base/text_map.h"
#include "core/event.h"
#include "core/limits.h"
#include "core/map.h"
#include "core/worlds.h"

struct open_request {
    const char *name;
    size_t terms; /* all that its revival must repeat */
};

/* Starts as all zeros; the header is the first event applied. It borrows the request names. */
struct board {
    uint32_t factions; /* the sets of those seated and of the places in this game */
    uint32_t places;
    bool advanced;
    bool module; /* whether the Homeworlds module is on */
    bool ended;
    int turn, phase; /* 0 before the first phase */
    int applied;     /* events so far, counted only as far as a position can be */
    int receipts;    /* recorded in this phase */
    int open_requests;
    int no_field; /* where the token lies, or 0 */
    uint8_t ally[FACTION_SLOTS];
    uint8_t counters[PLACE_SLOTS][FACTION_SLOTS + 1][KINDS];
    uint16_t holders[PLACE_SLOTS]; /* the set of factions with counters at each place */
    struct map map;
    struct open_request open[LIMIT_OPEN_REQUESTS];

    /* What follows is no part of its state. */
    uint32_t changed;     /* the set of places whose presence the last event changed */
    bool names_unchecked; /* the caller sees to it that no request's name is used twice */
    uint8_t unlisted[FACTION_SLOTS][KINDS]; /* what a position put on Arrakis with no `rest` */
    struct text_map requests;               /* how often each name is used */
};

/* Applies a finished event of the corrected log, or refuses it and leaves the board as it was. */
enum status board_apply(struct board *board, const struct event *event, struct error *error);

/* The same, for a caller that knows the event's type. */
enum status board_apply_as(struct board *board, const struct event *event, int type,
                           struct error *error);

/* Where counters of that kind start, and return to. */
int board_home(const struct board *board, int faction, enum kind kind);

static inline int board_count(const struct board *board, int faction, int place)
{
    return board->counters[place][faction][NORMAL] + board->counters[place][faction][ELITE];
}

/* A faction's counters within a spot of Arrakis. */
static inline struct headcount board_headcount(const struct board *board, int faction, int spot)
{
    return stacks_count(&board->map.stacks[faction], board->counters[PLACE_ARRAKIS][faction], spot);
}

/* The natives that count toward a world's threshold: on Salusa, Sardaukar only. */
static inline int board_population(const struct board *board, int world)
{
    const uint8_t *natives = board->counters[world][world_facts[world].native];
    return natives[ELITE] + (world == PLACE_SALUSA_SECUNDUS ? 0 : natives[NORMAL]);
}

/* The set of factions at a place. A No-Field is Richese's presence, though no counter. */
static inline uint32_t board_present(const struct board *board, int place)
{
    return board->holders[place] | (board->no_field == place ? BIT(FACTION_RICHESE) : 0);
}

static inline bool board_seats(const struct board *board, int faction)
{
    return (board->factions & BIT(faction)) != 0;
}

/* How many of its leading bytes are its state, to copy or compare. */
static inline size_t board_state_size(const struct board *board)
{
    return offsetof(struct board, open) + (size_t)board->open_requests * sizeof *board->open;
}

/* Counts one more use of a request's name, or refuses it as used. */
enum status board_use_name(struct board *board, const char *name, struct error *error);
void board_release_name(struct board *board, const char *name);

void board_clear(struct board *board);
void board_free(struct board *board);

#endif
