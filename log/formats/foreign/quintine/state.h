/* A save's state, and the log being made of it. Seat ids, event ids and the room's code are only
 * looked up, and an error names the field at fault, never its value. */
#ifndef LOG_FORMATS_FOREIGN_QUINTINE_STATE_H
#define LOG_FORMATS_FOREIGN_QUINTINE_STATE_H

#include "log/formats/foreign/log_builder.h"
#include "log/formats/json/json.h"

enum { LEAST_PLAYERS = 2, MOST_PLAYERS = 6 };

struct state {
    const struct json *root;
    struct error *error;
    int turn, phase;
    bool advanced, module, finished;
    struct faction_list factions; /* in the players' order */
    const struct json *players[FACTION_NONE];
    const char *seats[FACTION_NONE];
    uint8_t elites[FACTION_NONE];
    struct census census; /* the present board */

    struct log_builder builder;
    uint8_t world_order[PLACE_SLOTS]; /* as the history lists them, then Arrakis, then 0 */
    uint32_t revived;                 /* the factions whose usage became a `revival` */
    uint8_t revived_elites[FACTION_NONE];
};

/* ---- state.c ---- */

/* Reads and checks the present position. `root` and `error` are set, and all else is zeros. */
enum status state_read(struct state *state);

/* These give 0 for a value that names no player, or no world of this game. */
int state_seat(const struct state *state, const char *id);
int state_world(const struct state *state, const char *name);

/* A member that must be a whole number from 0 to `most`. */
enum status state_number(const struct state *state, const struct json *object, const char *key,
                         int most, int *value);

/* The same, where absent means 0. */
enum status state_count(const struct state *state, const struct json *object, const char *key,
                        int most, int *value);

/* Whether the member is that number. */
bool state_equals(const struct json *object, const char *key, int64_t number);

/* Whether the players' counts of revivals are this turn's. */
bool state_usage_is_current(const struct state *state);

/* Puts every counter that is on no world on Arrakis. False if the worlds hold too many. */
bool state_fill_arrakis(const struct state *state, struct census *census);

/* ---- world_events.c ---- */

/* Writes every turn that the history covers. */
enum status world_events_write(struct state *state, const struct json *history);

/* ---- receipts.c ---- */

/* Refuses records of income whose shape is damaged, so that none is left out in silence. */
enum status receipts_check(const struct state *state);

/* Writes what the save records of that turn's income, opening its Collection if there is any. */
enum status receipts_tell(struct state *state, int turn);

/* ---- table.c ---- */

/* In a whole log, makes the present map the goal of the moves to come; then writes all that is left
 * of it, and the purses. */
void table_aim(struct state *state);
enum status table_tell(struct state *state);

/* ---- usage.c ---- */

/* Whether this turn's usage can become `revival` events: no permission can have changed its terms.
 */
bool usage_is_plain(const struct state *state);

/* Writes this turn's usage that became no `revival`, and Recruits. */
enum status usage_tell(struct state *state);

#endif
