/* Reading a row of the public header. */
#ifndef TOOLS_RENDER_ROW_H
#define TOOLS_RENDER_ROW_H

#include "replay/dunelog.h"
#include "tools/render/text.h"

enum { MOST_COLUMNS = 32, NAME_BYTES = 132 /* holds a game's id or a ruleset's name */ };

struct columns {
    const char *names[MOST_COLUMNS];
    size_t sizes[MOST_COLUMNS]; /* of the names */
    size_t count;
};

void columns_add(struct columns *columns, const char *name);

bool row_is(const dunelog_row *row, const char *column, const char *word);

/* A number, a boolean or a text as prose has it, with null as `-`. It may live in `digits`. */
const char *row_value_text(const dunelog_row *row, const char *column, char digits[NUMBER_BYTES]);

#endif
