/* Any bytes as a file of games. Whatever is accepted must survive an export in each form. */
#include "tests/log/formats/reading.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    reading_check_games(data, size);
    return 0;
}
