#include "projections/views/views.h"

#include "core/rules/catalogue.h"
#include "core/territories.h"
#include "projections/rows/row_bytes.h"
#include "projections/rows/row_codec.h"

static const char *const certainty_words[] = {NULL, "occupied", "settled", "provisional",
                                              "unresolved"};
static const char *const side_words[] = {NULL, "high", "low"};
static const char *const verdict_words[] = {NULL, "wrong", "missing", "illegal", "unresolved"};

const struct names certainty_names = {
    "status", certainty_words, CERTAINTY_SLOTS, BIT(CERTAINTY_SLOTS) - 2, NULL, 0};
const struct names side_names = {"side", side_words, SIDE_SLOTS, BIT(SIDE_SLOTS) - 2, NULL, 0};
const struct names verdict_names = {
    "verdict", verdict_words, VERDICT_SLOTS, BIT(VERDICT_SLOTS) - 2, NULL, 0};

#define WORD(id, name, ...) name,
static const char *const view_words[] = {VIEW_TABLE(WORD)};
const struct names view_names = {"view",      view_words, VIEW_COUNT,
                                 SHOWN_VIEWS, NULL,       BIT(VIEW_UNCHECKED) | BIT(VIEW_POSTINGS)};

#define NUMBER(row, member, flags) COLUMN(row, member, NUMBER, NULL, flags)
#define NAME(row, member, set, flags) COLUMN(row, member, NAME, &set##_names, flags)
#define SET(row, member, set, flags) COLUMN(row, member, SET, &set##_names, flags)
#define SEQ_AND_TURN(row) NUMBER(row, seq, COLUMN_SEQ), NUMBER(row, turn, COLUMN_KEY | COLUMN_TURN)

#define COLUMNS(id, name, row, uses, ...)                                                          \
    static const struct column id##_columns[] = {__VA_ARGS__};                                     \
    static_assert(LENGTH(id##_columns) <= MOST_CODED_COLUMNS && sizeof(struct row) <= BIGGEST_ROW, \
                  "the row codec has room for " name);
VIEW_TABLE(COLUMNS)

#define VIEW(id, name, row, ...) {name, id##_columns, LENGTH(id##_columns), sizeof(struct row)},
const struct view views[VIEW_COUNT] = {VIEW_TABLE(VIEW)};

static_assert((int)VIEW_COUNT <= SET_BITS, "views are kept in sets");
static_assert((int)MOST_CODED_COLUMNS <= MOST_HASHED_COLUMNS, "every column can be frozen");
