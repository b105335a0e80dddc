/* What a fuzz target defines. It returns 0, and aborts on anything that should not happen.
 * Without libFuzzer, including this makes the file a suite that gives the target its seeds. */
#ifndef TESTS_SUPPORT_FUZZ_H
#define TESTS_SUPPORT_FUZZ_H

#include <stddef.h>
#include <stdint.h>

#include "tests/support/test.h"

/* Gives the target of the suite fuzz/NAME each file in tests/fuzz/seeds/NAME. */
void fuzz_seeds(const char *suite, int (*target)(const uint8_t *data, size_t size));

#ifdef TEST_SUITE
/* The definition takes its linkage from here, so that all targets fit in one program. */
static int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

TEST(seeds)
{
    fuzz_seeds(TEST_SUITE, LLVMFuzzerTestOneInput);
}
#else
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
#endif

#endif
