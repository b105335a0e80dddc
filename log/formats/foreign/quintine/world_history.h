/* A save's history of the worlds, read and checked: a picture of them at each change, and at each
 * turn's end and start. It shows no other place, so all that is on no world counts as on Arrakis.
 */
#ifndef LOG_FORMATS_FOREIGN_QUINTINE_WORLD_HISTORY_H
#define LOG_FORMATS_FOREIGN_QUINTINE_WORLD_HISTORY_H

#include "core/base/text_map.h"
#include "log/formats/foreign/quintine/state.h"

enum moment { MOMENT_SETUP, MOMENT_CHANGE, MOMENT_TURN_END, MOMENT_TURN_START, MOMENTS };

struct picture {
    struct census census;
    uint8_t order[PLACE_SLOTS]; /* its worlds as listed, then Arrakis, then 0 */
    int no_field;
};

struct sighting {
    const struct picture *picture;
    enum moment moment;
    int turn;
    size_t first_claim, last_claim; /* from 1, or 0 for none */
};

/* A qualification that the engine recorded. */
struct recorded {
    struct qualification_event claim;
    size_t next; /* of the same source, from 1 */
};

/* Starts as all zeros but for `state`. Its user frees the arenas and `events`. */
struct world_history {
    const struct state *state;
    struct arena arena, scratch;
    struct picture *pictures;
    struct sighting *sources; /* oldest first */
    struct recorded *claims;
    size_t picture_count, source_count;
    struct text_map events; /* to their sources */
};

/* Needs the header to have been written. There is at least one source if it succeeds. */
enum status world_history_read(struct world_history *world_history, const struct json *history);

#endif
