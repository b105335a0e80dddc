/* Games in the line notation, with what the rules make of them written alongside:
 *
 *     == A sentence that says what is tested.
 *     game g advanced atreides,harkonnen
 *     position 1 shipment
 *     shipment harkonnen / giedi caladan 6
 *     | shipment harkonnen / giedi caladan 1   ! illegal shipment.once
 *     | forces battle / atreides caladan tanks 20
 *       ? worlds:occupier world=caladan => harkonnen
 *
 *     |    starts another ending to the lines before the first `|`.
 *     !    gives an event's audit rows, with `;` between; an event without one must have none.
 *          `! refused WORDS` says that the event is impossible, with those words in the error.
 *     ?    VIEW[:COLUMN,...] [OPTION...] => ROW; ROW   of the log so far, in any order.
 *          `=> refused WORDS` expects an error. `? audit` with no option replaces the `!` marks.
 *     @    QUESTION VIEW[:COLUMN,...] [OPTION...] => ANSWER: ROWS | ANSWER: ROWS   is a `?` under
 *          each answer, and replaces the marks too.
 *
 * The expectations are model-labelled, from the rules and never from the program's output. */
#ifndef TESTS_PROJECTIONS_SCENARIO_H
#define TESTS_PROJECTIONS_SCENARIO_H

#include "core/questions.h"
#include "core/rules/catalogue.h"

/* A word's place among its question's answers, with `unresolved` last. For a number, 0 is the
 * standard one and 1 any other. */
enum { ANSWER_PLACES = MOST_ANSWERS + 1 };

/* What the scenarios came to. Starts as all zeros. */
struct scenario_results {
    int checks, failures;
    bool told_apart[QUESTION_COUNT][ANSWER_PLACES][ANSWER_PLACES];
    bool faulted[RULE_SLOTS];
    bool legal_power[POWER_SLOTS], illegal_power[POWER_SLOTS];
};

/* Prints each failure, under `name` and its line. */
void scenarios_run(const char *name, const char *text, struct scenario_results *results);

/* The same, but a failure ends the test. */
void scenarios_expect(const char *text);

#endif
