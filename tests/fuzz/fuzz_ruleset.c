/* Any text is parsed or refused, and what is parsed survives its canonical form. */
#include <stdlib.h>

#include "core/ruleset.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = size > 0 ? (const char *)data : "";
    struct ruleset_file parsed;
    struct answers answers;
    struct answers again;
    struct error error;
    ruleset_read(text, size, &answers, &error);
    if (ruleset_parse("fuzz.ini", text, size, &parsed, &error) != STATUS_OK)
        return 0;
    answers_standard(&answers);
    answers_overlay(&answers, &parsed.answers);
    struct buffer canonical = {0};
    ruleset_write(&answers, &canonical);
    if (ruleset_read(buffer_text(&canonical), canonical.size, &again, &error) != STATUS_OK ||
        memcmp(&answers, &again, sizeof answers) != 0)
        abort();
    buffer_free(&canonical);
    return 0;
}
