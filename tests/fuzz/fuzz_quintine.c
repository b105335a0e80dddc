/* Any bytes as a save of the Quintine/Dune engine. */
#include "tests/fuzz/archive_check.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_archive(data, size, ARCHIVE_QUINTINE, false);
    check_archive(data, size, ARCHIVE_QUINTINE, true);
    return 0;
}
