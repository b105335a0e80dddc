/* One line of the notation. An event must read back as itself, and an error must point into it. */
#include "log/formats/notation/notation.h"
#include "log/formats/sniff.h"
#include "tests/log/formats/reading.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span line = {(const char *)data, size};
    struct arena arena = {0};
    struct error error;
    struct parsing parsing = {.arena = &arena, .error = &error};
    struct entry entry = {0};
    if (notation_read(&parsing, line, &entry) != STATUS_OK) {
        REQUIRE(parsing.culprit >= line.bytes && parsing.culprit <= line.bytes + size);
        REQUIRE(sniff_entry(line, &arena, &entry));
    } else if (entry.kind == ENTRY_EVENT) {
        reading_check_event(&entry.event);
    }
    parsing_free(&parsing);
    arena_free(&arena);
    return 0;
}
