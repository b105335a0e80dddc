/* Runs the suites linked with it: all, or `SUITE [TEST]`.
 * Check alone passes when it runs no test; this does not. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/test.h"

enum { HANG_GUARD_SECONDS = 600 };

static SRunner *runner;
static const char *scratch;

static void enter_empty_folder(void)
{
    char folder[] = "XXXXXX";
    ck_assert(chdir(scratch) == 0 && mkdtemp(folder) && chdir(folder) == 0);
}

/* A file's tests register one after another. */
void test_register(const char *suite_name, const TTest *test, int count)
{
    static Suite *suite;
    static const char *last_name = "";
    if (!runner)
        runner = srunner_create(NULL);
    if (strcmp(suite_name, last_name) != 0) {
        last_name = suite_name;
        suite = suite_create(suite_name);
        srunner_add_suite(runner, suite);
    }
    if (count < 1) {
        fprintf(stderr, "%s has no cases\n", test->name);
        exit(EXIT_FAILURE);
    }
    TCase *alone = tcase_create(test->name);
    tcase_set_timeout(alone, HANG_GUARD_SECONDS);
    tcase_add_checked_fixture(alone, enter_empty_folder, NULL);
    tcase_add_loop_test(alone, test, 0, count);
    suite_add_tcase(suite, alone);
}

int main(int count, char **arguments)
{
    unsetenv("DUNELOG_STORE");
    scratch = test_make_scratch();
    srunner_run(runner, count > 1 ? arguments[1] : NULL, count > 2 ? arguments[2] : NULL, CK_ENV);
    int run = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    test_remove(scratch);
    if (run == 0)
        fputs("no test ran\n", stderr);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
