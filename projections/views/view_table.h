/* Every view that the fold derives: its number, name, row, uses and columns. Stored rows hold the
 * number, so add at the end. views.h has the rows and the uses, and rows.h the columns' flags. */
#ifndef PROJECTIONS_VIEWS_VIEW_TABLE_H
#define PROJECTIONS_VIEWS_VIEW_TABLE_H

// clang-format off
#define VIEW_TABLE(VIEW)                                                                           \
VIEW(VIEW_OCCUPATION, "occupation", occupation_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED, \
     NAME(occupation_row, world, world, COLUMN_KEY | COLUMN_WHERE),                                \
     NAME(occupation_row, faction, faction, COLUMN_KEY | COLUMN_WHO),                              \
     NAME(occupation_row, status, certainty, COLUMN_HEADLINE),                                     \
     NUMBER(occupation_row, from_seq, COLUMN_SEQ),                                                 \
     NUMBER(occupation_row, from_turn, COLUMN_KEY | COLUMN_TURN),                                  \
     NUMBER(occupation_row, to_seq, COLUMN_SEQ),                                                   \
     NUMBER(occupation_row, to_turn, 0),                                                           \
     SET(occupation_row, candidates, occupier, 0))                                                 \
VIEW(VIEW_QUALIFICATIONS, "qualifications", qualification_row,                                     \
     IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED,                                               \
     SEQ_AND_TURN(qualification_row),                                                              \
     NAME(qualification_row, world, world, COLUMN_KEY | COLUMN_WHERE),                             \
     NAME(qualification_row, faction, faction, COLUMN_KEY | COLUMN_WHO),                           \
     NAME(qualification_row, cause, qualification, COLUMN_KEY | COLUMN_HEADLINE | COLUMN_ABOUT))   \
VIEW(VIEW_RECEIPTS, "receipts", receipt_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED,       \
     SEQ_AND_TURN(receipt_row),                                                                    \
     NAME(receipt_row, phase, phase, COLUMN_KEY),                                                  \
     NAME(receipt_row, reason, reason, COLUMN_KEY | COLUMN_ABOUT),                                 \
     NAME(receipt_row, world, world, COLUMN_KEY | COLUMN_WHERE),                                   \
     NAME(receipt_row, from, payer, 0),                                                            \
     NAME(receipt_row, to, faction, COLUMN_KEY | COLUMN_WHO),                                      \
     COLUMN(receipt_row, amount, WIDE, NULL, COLUMN_HEADLINE),                                     \
     NAME(receipt_row, status, certainty, COLUMN_HEADLINE))                                        \
VIEW(VIEW_REVIVALS, "revivals", revival_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED,       \
     SEQ_AND_TURN(revival_row),                                                                    \
     NAME(revival_row, faction, faction, COLUMN_KEY | COLUMN_WHO),                                 \
     NAME(revival_row, source, source, COLUMN_KEY | COLUMN_HEADLINE | COLUMN_ABOUT),               \
     NUMBER(revival_row, normal, COLUMN_HEADLINE),                                                 \
     NUMBER(revival_row, elite, COLUMN_HEADLINE),                                                  \
     COLUMN(revival_row, leader, FLAG, NULL, COLUMN_HEADLINE),                                     \
     NUMBER(revival_row, free, 0),                                                                 \
     NUMBER(revival_row, cost, 0),                                                                 \
     NUMBER(revival_row, bonus, 0),                                                                \
     NUMBER(revival_row, rate, COLUMN_ASIDE),                                                      \
     NUMBER(revival_row, limit, COLUMN_ASIDE),                                                     \
     NUMBER(revival_row, used, 0),                                                                 \
     NUMBER(revival_row, free_used, 0),                                                            \
     NAME(revival_row, phase, phase, COLUMN_KEY | COLUMN_HIDDEN))                                  \
VIEW(VIEW_BOARD, "board", board_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED | IS_STATE,    \
     NAME(board_row, faction, faction, COLUMN_KEY | COLUMN_WHO),                                   \
     NAME(board_row, place, place, COLUMN_KEY | COLUMN_WHERE),                                     \
     NUMBER(board_row, normal, COLUMN_HEADLINE),                                                   \
     NUMBER(board_row, elite, COLUMN_HEADLINE))                                                    \
VIEW(VIEW_WORLDS, "worlds", world_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED | IS_STATE,  \
     NAME(world_row, world, world, COLUMN_KEY | COLUMN_WHERE),                                     \
     NAME(world_row, native, faction, COLUMN_HEADLINE | COLUMN_WHO),                               \
     NUMBER(world_row, population, 0),                                                             \
     NAME(world_row, side, side, 0),                                                               \
     NAME(world_row, occupier, faction, 0),                                                        \
     SET(world_row, effects, world_effect, 0),                                                     \
     SET(world_row, open_effects, world_effect, 0),                                                \
     SET(world_row, candidates, occupier, 0))                                                      \
VIEW(VIEW_AUDIT, "audit", audit_row, IS_STORED | IS_FROZEN | IS_COMPARED,                          \
     SEQ_AND_TURN(audit_row),                                                                      \
     NAME(audit_row, phase, phase, COLUMN_KEY),                                                    \
     NAME(audit_row, verdict, verdict, COLUMN_HEADLINE),                                           \
     NAME(audit_row, rule, rule, COLUMN_KEY | COLUMN_ABOUT),                                       \
     NAME(audit_row, faction, faction, COLUMN_KEY | COLUMN_WHO),                                   \
     NAME(audit_row, world, world, COLUMN_KEY | COLUMN_WHERE),                                     \
     COLUMN(audit_row, recorded, VALUE, NULL, 0),                                                  \
     COLUMN(audit_row, derived, VALUE, NULL, 0),                                                   \
     COLUMN(audit_row, message, TEXT, NULL, COLUMN_PROSE),                                         \
     NAME(audit_row, reason, reason, COLUMN_KEY),                                                  \
     NUMBER(audit_row, origin, COLUMN_HIDDEN))                                                     \
/* For timelines. It follows from the others. */                                                   \
VIEW(VIEW_POPULATION, "population", population_row, IS_SHOWN,                                      \
     SEQ_AND_TURN(population_row),                                                                 \
     NAME(population_row, phase, phase, 0),                                                        \
     NAME(population_row, world, world, 0),                                                        \
     NUMBER(population_row, population, 0),                                                        \
     NAME(population_row, side, side, 0),                                                          \
     NAME(population_row, occupier, faction, 0),                                                   \
     SET(population_row, foreigners, faction, 0),                                                  \
     SET(population_row, candidates, occupier, 0))                                                 \
/* Not stored: its sentences would outweigh the log several times. */                              \
VIEW(VIEW_UNCHECKED, "unchecked", unchecked_row, IS_SHOWN,                                         \
     SEQ_AND_TURN(unchecked_row),                                                                  \
     NAME(unchecked_row, phase, phase, 0),                                                         \
     COLUMN(unchecked_row, rule, TEXT, NULL, 0),                                                   \
     COLUMN(unchecked_row, needs, TEXT, NULL, COLUMN_PROSE),                                       \
     SET(unchecked_row, factions, faction, COLUMN_HIDDEN),                                         \
     SET(unchecked_row, worlds, world, COLUMN_HIDDEN))                                             \
VIEW(VIEW_POSTINGS, "postings", posting_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED,       \
     SEQ_AND_TURN(posting_row),                                                                    \
     NAME(posting_row, phase, phase, COLUMN_KEY),                                                  \
     COLUMN(posting_row, reason, TEXT, NULL, COLUMN_KEY | COLUMN_ABOUT),                           \
     NAME(posting_row, from, payer, COLUMN_KEY),                                                   \
     NAME(posting_row, to, payer, COLUMN_KEY),                                                     \
     COLUMN(posting_row, due, WIDE, NULL, COLUMN_HEADLINE),                                        \
     COLUMN(posting_row, paid, WIDE, NULL, COLUMN_HEADLINE),                                       \
     COLUMN(posting_row, held, FLAG, NULL, 0),                                                     \
     NAME(posting_row, status, certainty, COLUMN_HEADLINE),                                        \
     NAME(posting_row, faction, faction, COLUMN_HIDDEN | COLUMN_WHO),                              \
     NAME(posting_row, world, world, COLUMN_HIDDEN | COLUMN_KEY | COLUMN_WHERE),                   \
     COLUMN(posting_row, is_receipt, FLAG, NULL, COLUMN_HIDDEN),                                   \
     COLUMN(posting_row, is_price, FLAG, NULL, COLUMN_HIDDEN))                                     \
VIEW(VIEW_PURSES, "purses", purse_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED | IS_STATE,  \
     NAME(purse_row, faction, faction, COLUMN_KEY | COLUMN_WHO),                                   \
     COLUMN(purse_row, spice, WIDE, NULL, COLUMN_HEADLINE),                                        \
     COLUMN(purse_row, held, WIDE, NULL, 0),                                                       \
     COLUMN(purse_row, least, WIDE, NULL, 0),                                                      \
     COLUMN(purse_row, most, WIDE, NULL, 0),                                                       \
     COLUMN(purse_row, income, WIDE, NULL, COLUMN_ASIDE),                                          \
     COLUMN(purse_row, spent, WIDE, NULL, COLUMN_ASIDE))                                           \
/* For `statement`. It follows from the postings. */                                               \
VIEW(VIEW_STATEMENT, "statement", statement_row, 0,                                                \
     SEQ_AND_TURN(statement_row),                                                                  \
     NAME(statement_row, phase, phase, 0),                                                         \
     COLUMN(statement_row, reason, TEXT, NULL, 0),                                                 \
     NAME(statement_row, from, payer, 0),                                                          \
     NAME(statement_row, to, payer, 0),                                                            \
     COLUMN(statement_row, due, WIDE, NULL, 0),                                                    \
     COLUMN(statement_row, paid, WIDE, NULL, 0),                                                   \
     COLUMN(statement_row, held, FLAG, NULL, 0),                                                   \
     NAME(statement_row, status, certainty, 0),                                                    \
     COLUMN(statement_row, balance, WIDE, NULL, 0),                                                \
     COLUMN(statement_row, least, WIDE, NULL, 0),                                                  \
     COLUMN(statement_row, most, WIDE, NULL, 0),                                                   \
     NAME(statement_row, faction, faction, COLUMN_HIDDEN))                                         \
VIEW(VIEW_MAP, "map", map_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_STATE,                        \
     NAME(map_row, territory, territory, 0),                                                       \
     NUMBER(map_row, sector, 0),                                                                   \
     NAME(map_row, faction, faction, 0),                                                           \
     NUMBER(map_row, normal, 0),                                                                   \
     NUMBER(map_row, elite, 0),                                                                    \
     COLUMN(map_row, advisors, FLAG, NULL, 0),                                                     \
     NUMBER(map_row, spice, 0))                                                                    \
VIEW(VIEW_BATTLES, "battles", battle_row, IS_SHOWN | IS_STORED | IS_FROZEN | IS_COMPARED,          \
     SEQ_AND_TURN(battle_row),                                                                     \
     COLUMN(battle_row, place, TEXT, NULL, COLUMN_KEY | COLUMN_ABOUT),                             \
     NAME(battle_row, aggressor, faction, COLUMN_KEY | COLUMN_WHO),                                \
     NAME(battle_row, defender, faction, COLUMN_KEY),                                              \
     COLUMN(battle_row, aggressor_total, HALVES, NULL, 0),                                         \
     COLUMN(battle_row, defender_total, HALVES, NULL, 0),                                          \
     NAME(battle_row, winner, occupier, COLUMN_HEADLINE),                                          \
     NAME(battle_row, decided_by, decider, 0),                                                     \
     NUMBER(battle_row, bounty, 0),                                                                \
     NAME(battle_row, world, world, COLUMN_HIDDEN | COLUMN_WHERE),                                 \
     SET(battle_row, factions, faction, COLUMN_HIDDEN))
// clang-format on

#endif
