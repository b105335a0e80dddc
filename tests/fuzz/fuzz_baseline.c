/* Any bytes are read as a baseline, or refused as bad input. */
#include <stdlib.h>

#include "replay/audit/baseline.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct baseline baseline = {0};
    struct input *input = NULL;
    struct error error;
    if (input_open_memory(&input, "fuzz", data, size, &error) != STATUS_OK ||
        baseline_read(&baseline, input, &error) == STATUS_FAILED)
        abort();
    input_close(input);
    baseline_free(&baseline);
    return 0;
}
