/* Every allocation of each operation that folds is made to fail in turn. The operation must then
 * fail as the system's fault, or give the right answer all the same. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/replay/games.h"

static atomic_long allocations_left = -1;

static char message[ERROR_MESSAGE_BYTES]; /* of the last run */

static bool must_fail(void)
{
    return atomic_fetch_sub(&allocations_left, 1) == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size)
{
    return must_fail() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return must_fail() ? NULL : __real_realloc(old, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static int show_receipts(dunelog_request *request)
{
    return dunelog_show(request, "receipts");
}

static int show_rules(dunelog_request *request)
{
    return dunelog_rules_show(request, "top.ini");
}

static const struct {
    int (*run)(dunelog_request *);
    const char *target;
    const char *options[4][2];
} operations[] = {
    {show_receipts, "g", {{"jobs", "1"}}},
    {dunelog_audit, ".", {{"jobs", "2"}, {"baseline", "known.csv"}}},
    {dunelog_diff, "g", {{"jobs", "1"}, {"to", "publisher"}}},
    {dunelog_diff, "game.dune", {{"jobs", "2"}, {"to", "standard"}, {"summary", NULL}}},
    {dunelog_diff,
     "game.dune",
     {{"jobs", "1"}, {"base", "dunelog.store"}, {"set", "revival.limit=1"}}},
    {dunelog_rebuild, "g", {{"jobs", "1"}, {"rules", "top.ini"}}},
    {dunelog_rules_list, NULL, {{NULL}}},
    {show_rules, NULL, {{NULL}}},
};

/* Folds a row into a number, allocating nothing. */
static int mix_row(void *context, const dunelog_row *row)
{
    uint64_t *mix = context;
    const char *column = NULL;
    for (size_t i = 0; (column = dunelog_row_column(row, i)) != NULL; i++) {
        *mix = *mix * 31 + (uint64_t)dunelog_row_number(row, column);
        for (const char *at = dunelog_row_text(row, column); at && *at != '\0'; at++)
            *mix = *mix * 31 + (unsigned char)*at;
    }
    return 0;
}

/* Runs an operation whose Nth allocation fails; false if it made fewer. */
static bool run_failing(int index, long nth, int *status, uint64_t *rows)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    EXPECT(dunelog_open(&ledger, NULL) == 0 && dunelog_request_new(&request, ledger) == 0,
           "no request");
    if (operations[index].target)
        dunelog_request_add_target(request, operations[index].target);
    for (size_t i = 0; operations[index].options[i][0]; i++)
        dunelog_request_set(request, operations[index].options[i][0],
                            operations[index].options[i][1]);
    *rows = 0;
    dunelog_request_on_row(request, mix_row, rows);
    atomic_store(&allocations_left, nth);
    *status = operations[index].run(request);
    bool has_failed = atomic_exchange(&allocations_left, -1) < 0;
    snprintf(message, sizeof message, "%s", dunelog_request_message(request));
    dunelog_request_free(request);
    dunelog_close(ledger);
    return has_failed;
}

/* No failed allocation gives a crash, another status or other rows. */
TEST_LOOP(no_failed_allocation_gives_a_wrong_answer, LENGTH(operations))
{
    test_write("house.ini", "world.caladan.spice = 5\n");
    test_write("top.ini", "extends = house.ini\n");
    test_write("known.csv", "game,turn,phase,verdict,rule,faction,world\n"
                            "g,1,collection,wrong,receipt.occupation,harkonnen,caladan\n");
    test_write("game.dune", INVASION_UNDER("g", "rules=house")
                                CALADAN_PAYS(2) "phase 2 revival\nrevival atreides 4\nruling "
                                                "set=revival.limit:5\nrevival atreides 1\n");
    RUN_WITH(dunelog_rules_add, "house.ini");
    RUN(dunelog_import, .targets = "game.dune");

    int right_status = 0;
    uint64_t right_rows = 0;
    run_failing(_i, -1, &right_status, &right_rows);
    ck_assert_int_le(right_status, DUNELOG_FOUND);
    RUN(dunelog_rebuild, .options = "rules=publisher");
    int status = 0;
    uint64_t rows = 0;
    int failures = 0;
    for (long nth = 0; run_failing(_i, nth, &status, &rows); nth++) {
        failures += status == DUNELOG_FAILED;
        EXPECT(status == DUNELOG_FAILED || (status == right_status && rows == right_rows),
               "allocation %ld gave status %d or other rows: %s", nth, status, message);
    }
    ck_assert_int_gt(failures, 0);
}
