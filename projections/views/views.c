#include "projections/views/views.h"

#include "core/rules/catalogue.h"

static const char *const certainty_words[] = {NULL, "occupied", "settled", "provisional",
                                              "unresolved"};
static const char *const side_words[] = {NULL, "high", "low"};
static const char *const verdict_words[] = {NULL, "wrong", "missing", "illegal", "unresolved"};
static const char *const view_words[VIEW_COUNT] = {"occupation", "qualifications", "receipts",
                                                   "revivals",   "board",          "worlds",
                                                   "audit",      "population"};

const struct names certainty_names = {"status", certainty_words, CERTAINTY_SLOTS,
                                      BIT(CERTAINTY_SLOTS) - 2, NULL};
const struct names side_names = {"side", side_words, SIDE_SLOTS, BIT(SIDE_SLOTS) - 2, NULL};
const struct names verdict_names = {"verdict", verdict_words, VERDICT_SLOTS, BIT(VERDICT_SLOTS) - 2,
                                    NULL};
const struct names view_names = {"view", view_words, VIEW_COUNT,
                                 BIT(VIEW_COUNT) - 1 - BIT(VIEW_AUDIT), NULL};

#define NUMBER(row, member) COLUMN(row, member, NUMBER, NULL, 0)
#define SEQ(row, member) COLUMN(row, member, NUMBER, NULL, COLUMN_SEQ)
#define NAME(row, member, set) COLUMN(row, member, NAME, &set##_names, 0)
#define SET(row, member, set) COLUMN(row, member, SET, &set##_names, 0)
#define WHEN(row) SEQ(row, seq), NUMBER(row, turn), NAME(row, phase, phase)

// clang-format off
static const struct column occupation_columns[] = {
    NAME(occupation_row, world, world),
    NAME(occupation_row, faction, faction),
    NAME(occupation_row, status, certainty),
    SEQ(occupation_row, from_seq),
    NUMBER(occupation_row, from_turn),
    SEQ(occupation_row, to_seq),
    NUMBER(occupation_row, to_turn),
    SET(occupation_row, candidates, occupier),
};

static const struct column qualification_columns[] = {
    SEQ(qualification_row, seq),
    NUMBER(qualification_row, turn),
    NAME(qualification_row, world, world),
    NAME(qualification_row, faction, faction),
    NAME(qualification_row, cause, qualification),
};

static const struct column receipt_columns[] = {
    WHEN(receipt_row),
    NAME(receipt_row, reason, reason),
    NAME(receipt_row, world, world),
    NAME(receipt_row, from, payer),
    NAME(receipt_row, to, faction),
    COLUMN(receipt_row, amount, WIDE, NULL, 0),
    NAME(receipt_row, status, certainty),
};

static const struct column revival_columns[] = {
    SEQ(revival_row, seq),
    NUMBER(revival_row, turn),
    NAME(revival_row, faction, faction),
    NAME(revival_row, source, source),
    NUMBER(revival_row, normal),
    NUMBER(revival_row, elite),
    COLUMN(revival_row, leader, FLAG, NULL, 0),
    NUMBER(revival_row, free),
    NUMBER(revival_row, cost),
    NUMBER(revival_row, bonus),
    NUMBER(revival_row, rate),
    NUMBER(revival_row, limit),
    NUMBER(revival_row, used),
    NUMBER(revival_row, free_used),
    COLUMN(revival_row, phase, NAME, &phase_names, COLUMN_HIDDEN),
};

static const struct column board_columns[] = {
    NAME(board_row, faction, faction),
    NAME(board_row, place, place),
    NUMBER(board_row, normal),
    NUMBER(board_row, elite),
};

static const struct column world_columns[] = {
    NAME(world_row, world, world),
    NAME(world_row, native, faction),
    NUMBER(world_row, population),
    NAME(world_row, side, side),
    NAME(world_row, occupier, faction),
    SET(world_row, effects, world_effect),
    SET(world_row, open_effects, world_effect),
    SET(world_row, candidates, occupier),
};

static const struct column audit_columns[] = {
    WHEN(audit_row),
    NAME(audit_row, verdict, verdict),
    NAME(audit_row, rule, rule),
    NAME(audit_row, faction, faction),
    NAME(audit_row, world, world),
    COLUMN(audit_row, recorded, VALUE, NULL, 0),
    COLUMN(audit_row, derived, VALUE, NULL, 0),
    COLUMN(audit_row, message, TEXT, NULL, COLUMN_PROSE),
    NAME(audit_row, reason, reason),
    COLUMN(audit_row, origin, NUMBER, NULL, COLUMN_HIDDEN),
};

static const struct column population_columns[] = {
    WHEN(population_row),
    NAME(population_row, world, world),
    NUMBER(population_row, population),
    NAME(population_row, side, side),
    NAME(population_row, occupier, faction),
    SET(population_row, foreigners, faction),
    SET(population_row, candidates, occupier),
};
// clang-format on

#define VIEW(name, row)                                                                            \
    {                                                                                              \
        name, row##_columns, LENGTH(row##_columns), sizeof(struct row##_row)                       \
    }

const struct view views[VIEW_COUNT] = {
    [VIEW_OCCUPATION] = VIEW("occupation", occupation),
    [VIEW_QUALIFICATIONS] = VIEW("qualifications", qualification),
    [VIEW_RECEIPTS] = VIEW("receipts", receipt),
    [VIEW_REVIVALS] = VIEW("revivals", revival),
    [VIEW_BOARD] = VIEW("board", board),
    [VIEW_WORLDS] = VIEW("worlds", world),
    [VIEW_AUDIT] = VIEW("audit", audit),
    [VIEW_POPULATION] = VIEW("population", population),
};
