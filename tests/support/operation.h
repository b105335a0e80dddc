/* Runs a public operation and gives what it said as text, for a test to compare whole:
 *
 *     struct outcome outcome = RUN(dunelog_audit, .text = log, .columns = "seq verdict");
 *     ck_assert_str_eq(outcome.rows, "3 wrong\n");
 */
#ifndef TESTS_SUPPORT_OPERATION_H
#define TESTS_SUPPORT_OPERATION_H

#include "replay/dunelog.h"

/* Any member may be left out. The store is the test's own ./dunelog.store. */
struct operation {
    int (*plain)(dunelog_request *);
    int (*with_argument)(dunelog_request *, const char *);
    const char *argument;
    const char *text;    /* a target, named "text" */
    const char *targets; /* separated by spaces */
    const char *options; /* such as "all rules=publisher set=revival.limit=4" */
    const char *columns; /* separated by spaces; by default, all */
};

/* Its texts last until the process ends. */
struct outcome {
    int status;
    const char *rows;     /* a line each: values between spaces, null as -, a list as a,b or [] */
    const char *problems; /* a line each, remarks included */
    const char *output;
    size_t output_size;
};

struct outcome run_operation(struct operation operation);

#define RUN(function, ...) run_operation((struct operation){.plain = (function), __VA_ARGS__})
#define RUN_WITH(function, word, ...)                                                              \
    run_operation((struct operation){.with_argument = (function), .argument = (word), __VA_ARGS__})

#endif
