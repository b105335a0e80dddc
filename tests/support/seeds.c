/* Stands in for libFuzzer, so that seeds and past finds are tests under any compiler. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/fuzz.h"

void fuzz_seeds(const char *suite, int (*target)(const uint8_t *data, size_t size))
{
    const char *pattern = test_format(TEST_ROOT "/tests/fuzz/seeds%s/*", strchr(suite, '/'));
    for (const char *const *seed = test_glob(pattern); *seed; seed++) {
        size_t size = 0;
        const char *bytes = test_read(*seed, &size);
        uint8_t *exact = malloc(size > 0 ? size : 1); /* so that ASan sees a read past the end */
        if (!exact)
            abort();
        memcpy(exact, bytes, size);
        fprintf(stderr, "%s\n", *seed);
        target(exact, size);
        free(exact);
    }
}
