/* Whatever the decoder accepts must encode to the very bytes that it read, and be safe to fold with
 * no other check, as a stored block is. */
#include <stdlib.h>

#include "core/event_table.h"
#include "log/codec/codec.h"
#include "projections/fold.h"
#include "tests/support/fuzz.h"

static enum status find_standard(void *context, const char *name, struct answers *answers,
                                 struct error *error)
{
    (void)context;
    (void)name;
    (void)error;
    answers_standard(answers);
    return STATUS_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct game_log log = {0};
    enum decoding decoding = events_decode(&log, data, size);
    struct buffer again = {0};
    for (size_t seq = 0; seq < log.count; seq++)
        event_encode(&log.events[seq], &again);
    if (again.size > size || (decoding == DECODING_DONE && again.size != size) ||
        (again.size > 0 && memcmp(again.bytes, data, again.size) != 0))
        abort();

    struct error error;
    if (log.count > 0) {
        struct projection projection = {0};
        struct fold_plan plan = {.rules.find = find_standard, .views = STORED_VIEWS};
        if (projection_fold(&projection, &log, &plan, &error) == STATUS_FAILED)
            abort();
        projection_free(&projection);
    }
    for (size_t seq = 0; seq < log.count; seq++)
        (void)event_finish(&log.events[seq], &log.arena, &error);
    buffer_free(&again);
    game_log_free(&log);
    return 0;
}
