/* One line of JSON, by the short cut for tidy lines and by yajl. Whatever the first accepts, the
 * second must read as the same event. */
#include "log/formats/json/json_entry.h"
#include "log/formats/json/json_fast.h"
#include "log/formats/json/json_reader.h"
#include "tests/log/formats/reading.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct span line = {(const char *)data, size};
    struct arena arena = {0};
    struct error error;
    struct parsing parsing = {.arena = &arena, .error = &error};
    struct json_reader json = {.flags = JSON_UNCHECKED, .item = "an event"};
    struct entry tidy = {0};
    struct entry general = {0};
    bool fed = json_feed(&json, line.bytes, line.size) == STATUS_OK;
    const struct json *object = json_take(&json);
    bool read = fed && object && json_entry_read(&parsing, object, &general) == STATUS_OK;
    if (json_fast_read(&parsing, line, &tidy)) {
        REQUIRE(read && !json_take(&json) && !event_difference(&tidy.event, &general.event));
        REQUIRE(tidy.seq.given == general.seq.given && tidy.seq.value == general.seq.value);
        REQUIRE(strcmp(tidy.game ? tidy.game : "", general.game ? general.game : "") == 0);
    }
    if (read && general.kind == ENTRY_EVENT)
        reading_check_event(&general.event);
    json_reader_free(&json);
    parsing_free(&parsing);
    arena_free(&arena);
    return 0;
}
