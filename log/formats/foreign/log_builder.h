/* Writes the log that another program's file implies, keeping the board as it goes, so that a
 * reader can ask how far the log stands from the next picture. After a failure writing does
 * nothing, so the status is checked once, at builder_close. */
#ifndef LOG_FORMATS_FOREIGN_LOG_BUILDER_H
#define LOG_FORMATS_FOREIGN_LOG_BUILDER_H

#include "core/base/numbers.h"
#include "core/board.h"
#include "core/game_log.h"
#include "log/formats/foreign/atlas.h"
#include "log/hash/sha256.h"

enum { GAME_ID_DIGITS = 12 }; /* of a hash */

/* Where every counter is. */
struct census {
    uint8_t counters[PLACE_SLOTS][FACTION_NONE][KINDS];
};

/* At most one row fewer than the places for each faction and kind, or one for each counter. */
struct moves {
    struct move items[FACTION_NONE * PLACE_SLOTS * KINDS];
    uint32_t count;
};

/* Adds the move to a row with the same faction and route, or as a new one. */
void moves_add(struct moves *moves, struct move move);

/* Starts as all zeros but for `log`, which is empty, and `error`. */
struct log_builder {
    struct game_log *log;
    struct error *error;
    enum status status;
    struct board board;

    /* Where the events now being written come from. */
    uint64_t line;
    uint32_t save;  /* its number among the file's saves, oldest first */
    const char *at; /* or NULL */

    /* Of a whole log: Arrakis as it is to be, and the piles and the storm as the log has them. */
    bool aimed;
    struct atlas goal, told;
    uint8_t unlocated[FACTION_NONE][KINDS]; /* in the goal */

    struct sha256 hasher;
    struct buffer chain; /* the last key's hash, then the next event's bytes */
};

/* A text's SHA-256, for an id that must tell nothing of what it was made from. */
struct sha_text builder_hash(struct log_builder *builder, const void *bytes, size_t size);

/* Finishes the event, checks it against the board, and adds a deep copy with its key. */
void builder_write(struct log_builder *builder, struct event event);

void builder_note(struct log_builder *builder, const char *format, ...) PRINTF_LIKE(2);
void builder_receipt(struct log_builder *builder, int reason, int to, int amount, int world,
                     int from);

/* These write nothing if there is nothing to say. */
void builder_forces(struct log_builder *builder, int cause, int place, const struct moves *moves,
                    const char *text);
void builder_harvest(struct log_builder *builder, int faction, int source, int amount);

/* The same at a spot, which may be 0. A desert harvest lowers the pile there. */
void builder_harvest_at(struct log_builder *builder, struct harvest_event harvest,
                        const char *exempt);
void builder_purse(struct log_builder *builder, int faction, int spice, int held,
                   const char *exempt);

/* Opens the phase, unless the log has got that far already. */
void builder_open(struct log_builder *builder, int turn, int phase);

/* Puts the No-Field at that place and spot, or lifts it for 0. */
void builder_no_field(struct log_builder *builder, int place, int spot);

/* Starts from the middle of a game. `occupiers` is by world, 0 where it is not known, or NULL. */
void builder_position(struct log_builder *builder, int turn, int phase, const struct census *census,
                      const uint8_t *occupiers);

/* Gives the faction that ally, or none for 0, parting old pairs first. */
void builder_ally(struct log_builder *builder, int faction, int ally);

/* The same for all, by faction. An alliance counts only if it is mutual. */
void builder_alliances(struct log_builder *builder, const uint8_t *allies);

/* The moves that take the board to the census, whose totals must be the board's. Losses are paired
 * with gains in the order of `places`, which ends with 0; NULL is all, as they are numbered. */
void builder_moves(const struct log_builder *builder, const struct census *census,
                   const uint8_t *places, struct moves *moves);

/* Frees the builder and gives its status, with a located error. */
enum status builder_close(struct log_builder *builder);

#endif
