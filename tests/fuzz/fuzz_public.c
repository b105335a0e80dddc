/* Any possible log has a public part that is possible too, holds no purse or payment, and ends on
 * the same board. */
#include <stdlib.h>

#include "core/checker.h"
#include "log/formats/reader.h"
#include "replay/query/public_log.h"
#include "tests/support/fuzz.h"

static void check_public(const struct game_log *log)
{
    struct error error;
    struct game_log shown = {0};
    struct checker whole = {0};
    struct checker part = {0};
    if (checker_check(&whole, log, &error) == STATUS_OK &&
        (public_log_make(log, &shown, &error) != STATUS_OK ||
         checker_check(&part, &shown, &error) != STATUS_OK ||
         memcmp(whole.board.counters, part.board.counters, sizeof part.board.counters) != 0))
        abort();
    for (int32_t seq = 0; seq < (int32_t)shown.count; seq++) {
        const struct event *event = history_event(&shown, seq);
        if (event && (event->type == EVENT_PURSE || event->type == EVENT_PAYMENT))
            abort();
    }
    checker_free(&whole);
    checker_free(&part);
    game_log_free(&shown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct input *input = NULL;
    struct reader *reader = NULL;
    struct game_log log = {0};
    if (input_open_memory(&input, "fuzz", data, size, &error) != STATUS_OK ||
        reader_open(&reader, input, NULL, &error) != STATUS_OK)
        abort();
    if (reader_next(reader, &log, &error) == STATUS_OK && log.count > 0)
        check_public(&log);
    game_log_free(&log);
    reader_close(reader);
    input_close(input);
    return 0;
}
