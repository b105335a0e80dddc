/* Any bytes as a log, through the operations that judge and tell it. None may fail, and what the
 * audit accepts the others must accept. The input's size picks the rules. */
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "replay/dunelog.h"
#include "tests/support/fuzz.h"

static int read_row(void *context, const dunelog_row *row)
{
    (void)context;
    for (size_t i = 0; dunelog_row_column(row, i); i++) {
        int64_t number = 0;
        const char *text = NULL;
        if (dunelog_row_at(row, i, &number, &text) == DUNELOG_TEXT &&
            utf8_valid_size(text, strlen(text)) != strlen(text))
            abort();
    }
    return 0;
}

static dunelog_request *about(dunelog_request *request, const uint8_t *data, size_t size)
{
    static const char *const rules[] = {"standard", "publisher", "dunebot", "treachery-online"};
    dunelog_request_reset(request);
    dunelog_request_on_row(request, read_row, NULL);
    if (dunelog_request_add_bytes(request, "fuzz", data, size) ||
        dunelog_request_set(request, DUNELOG_OPTION_JOBS, "1") ||
        dunelog_request_set(request, DUNELOG_OPTION_RULES, rules[size % 4]))
        abort();
    return request;
}

static void expect_at_most(int status, int worst)
{
    if (status > worst)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    if (dunelog_open(&ledger, "no-store") || dunelog_request_new(&request, ledger))
        abort();
    int status = dunelog_audit(about(request, data, size));
    expect_at_most(status, DUNELOG_BAD_INPUT);
    if (status <= DUNELOG_FOUND) {
        const char *view = NULL;
        for (size_t i = 0; (view = dunelog_name("view", i)) != NULL; i++)
            expect_at_most(dunelog_show(about(request, data, size), view), DUNELOG_FOUND);
        expect_at_most(dunelog_replay(about(request, data, size)), DUNELOG_FOUND);
        expect_at_most(dunelog_stats(about(request, data, size)), DUNELOG_FOUND);
        dunelog_request_set(about(request, data, size), DUNELOG_OPTION_FINDINGS, NULL);
        expect_at_most(dunelog_explain(request), DUNELOG_FOUND);
        dunelog_request_set(about(request, data, size), DUNELOG_OPTION_SET,
                            "world.caladan.spice=5");
        expect_at_most(dunelog_diff(request), DUNELOG_FOUND);
    }
    dunelog_request_free(request);
    dunelog_close(ledger);
    return 0;
}
