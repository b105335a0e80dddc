/* What every Check suite includes. A test registers itself, so none can be left out by mistake:
 *
 *     TEST(two_and_two)
 *     {
 *         ck_assert_int_eq(2 + 2, 4);
 *     }
 *
 * Each test runs in a process of its own, in an empty folder that is removed afterwards. To run
 * one alone, use `build-test/tests/suites SUITE TEST`; CK_FORK=no helps a debugger. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>

#include "tests/support/files.h"
#include "tests/support/random.h"

/* The build defines TEST_ROOT, the source tree, TEST_BUILD, the build folder, and in a suite
 * TEST_SUITE, its name. */
#define TEST_CLI TEST_BUILD "/dunelog"

/* Runs the body `count` times, with `_i` from 0. */
#define TEST_LOOP(name, count)                                                                     \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        test_register(TEST_SUITE, name, (int)(count));                                             \
    }                                                                                              \
    START_TEST(name)

#define TEST(name) TEST_LOOP(name, 1)

/* As ck_assert_msg, which writes to a file each time it passes; this one suits a long loop. */
#define EXPECT(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

void test_register(const char *suite_name, const TTest *test, int count);

#endif
