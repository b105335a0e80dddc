/* Where each column of a table goes, so that the table fits its width and nothing is cut off. */
#ifndef TOOLS_RENDER_LAYOUT_H
#define TOOLS_RENDER_LAYOUT_H

#include "tools/render/render.h"

enum placing {
    PLACING_COLUMN,
    PLACING_HEADING, /* over the rows that share it */
    PLACING_PROSE,   /* wrapped under its row */
    PLACING_NOTE,    /* under its row as "name: value", where it has something to say */
};

/* How long a column stays one when room is short. */
enum rank { RANK_ORDINARY, RANK_USEFUL, RANK_ESSENTIAL };

struct column_layout {
    enum placing placing;
    enum rank rank;
    size_t width;   /* of its name and every value so far */
    size_t telling; /* values that a note would have to give */
    bool has_number, has_text;
};

struct layout {
    struct column_layout columns[MOST_COLUMNS];
    size_t count;
    size_t gap;
    size_t lead; /* the column that says what a row is about: never a note, but a heading if long */
};

/* Narrows the gaps, then makes notes of columns, until the rest fit. A note stays one in later
 * calls. */
void layout_fit(struct layout *layout, size_t width);

#endif
