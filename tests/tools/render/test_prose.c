/* The renderers of prose write to the sink that they are given, and keep no state of their own. */
#include "core/base/memory.h"
#include "tests/support/test.h"
#include "tools/render/diff_print.h"
#include "tools/render/explanation.h"

static void keep(void *context, struct passage passage, const char *text)
{
    buffer_format(context, "%s%s%s", passage.lead, text, passage.kind == PASSAGE_PIECE ? "" : "\n");
}

static int explain_row(void *context, const dunelog_row *row)
{
    print_explanation(context, row);
    return 0;
}

static const char *told(bool as_diff)
{
    static const char log[] =
        "game one basic atreides,guild\nphase 1 storm\noccupier caladan guild\n";
    struct buffer text = {0};
    struct prose to = {keep, &text};
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    ck_assert_int_eq(dunelog_request_new(&request, ledger), DUNELOG_OK);
    dunelog_request_add_bytes(request, "one.dune", log, strlen(log));
    dunelog_request_set(request, as_diff ? "summary" : "findings", NULL);
    if (as_diff)
        dunelog_request_set(request, "set", "world.kaitain.spice=9");
    dunelog_request_on_row(request, explain_row, &(struct explanation){.to = &to});
    ck_assert_int_eq(as_diff ? print_diff_summary(&to, request) : dunelog_explain(request),
                     DUNELOG_OK);
    dunelog_request_free(request);
    dunelog_close(ledger);
    const char *copy = test_format("%s", buffer_text(&text));
    buffer_free(&text);
    return copy;
}

TEST(explanation_reads_the_same_twice)
{
    const char *first = told(false);
    EXPECT(strncmp(first, "Wrong: ", strlen("Wrong: ")) == 0, "%s", first);
    EXPECT(strstr(first, "\n\nWhy, under standard:\n"), "%s", first);
    ck_assert_str_eq(told(false), first);
}

TEST(diff_summary_goes_to_the_sink)
{
    const char *text = told(true);
    EXPECT(strstr(text, "  With no effect on these games: world.kaitain.spice.\n"), "%s", text);
}
