/* Any bytes as a JSON document. Each string must survive being written, and each whole number must
 * be what the C library makes of it. */
#include <stdlib.h>

#include "log/formats/json/json.h"
#include "tests/log/formats/reading.h"
#include "tests/support/fuzz.h"

static void check_value(const struct json *value, struct arena *arena)
{
    int64_t number = 0;
    if (json_integer(value, &number))
        REQUIRE((double)number == strtod(value->text, NULL));
    if (json_text(value)) {
        struct buffer written = {0};
        const struct json *again = NULL;
        struct error error;
        json_write_string(&written, value->text);
        REQUIRE(json_parse(written.bytes, written.size, 0, arena, &again, &error) == STATUS_OK);
        REQUIRE(strcmp(again->text, value->text) == 0);
        buffer_free(&written);
    }
    JSON_FOR_EACH (member, value) {
        check_value(member, arena);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const struct json *root = NULL;
    struct error error;
    json_parse((const char *)data, size, JSON_ANY_TEXT, &arena, &root, &error);
    if (json_parse((const char *)data, size, 0, &arena, &root, &error) == STATUS_OK)
        check_value(root, &arena);
    arena_free(&arena);
    return 0;
}
