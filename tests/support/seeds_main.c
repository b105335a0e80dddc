/* Stands in for libFuzzer: gives a fuzz target each file of a folder, so that seeds and past finds
 * are tests under any compiler. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/fuzz.h"

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", arguments[0]);
        return EXIT_FAILURE;
    }
    for (const char *const *seed = test_glob(test_format("%s/*", arguments[1])); *seed; seed++) {
        size_t size = 0;
        const char *bytes = test_read(*seed, &size);
        uint8_t *exact = malloc(size > 0 ? size : 1); /* so that ASan sees a read past the end */
        if (!exact)
            return EXIT_FAILURE;
        memcpy(exact, bytes, size);
        fprintf(stderr, "%s\n", *seed);
        LLVMFuzzerTestOneInput(exact, size);
        free(exact);
    }
    return EXIT_SUCCESS;
}
