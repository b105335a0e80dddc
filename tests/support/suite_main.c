/* The main of every Check suite. Check alone passes when it runs no test; this does not. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/test.h"

enum { HANG_GUARD_SECONDS = 600 };

static Suite *suite;
static const char *scratch;

static void enter_empty_folder(void)
{
    char folder[] = "XXXXXX";
    ck_assert(chdir(scratch) == 0 && mkdtemp(folder) && chdir(folder) == 0);
}

void test_register(const TTest *test, int count)
{
    if (!suite)
        suite = suite_create(program_invocation_short_name);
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
    SRunner *runner = srunner_create(suite);
    srunner_run(runner, NULL, count > 1 ? arguments[1] : NULL, CK_ENV);
    int run = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    test_remove(scratch);
    if (run == 0)
        fputs("no test ran\n", stderr);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
