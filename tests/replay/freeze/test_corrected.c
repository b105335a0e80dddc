/* The manifest was frozen by the first release, and is never frozen again. */
#include "core/names.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define FOLDER TEST_ROOT "/tests/fixtures/corrected/"

TEST(an_older_manifest_is_told_which_ruling_was_corrected)
{
    static const char *const expected[][2] = {
        {"own-card ", "a ruling was corrected: when Richese buys its own card"},
        {"late-discard ", "a ruling was corrected: play.phase now finds what it missed at seq 2"},
        {"nexus-route ", "a ruling was corrected: a Nexus card may open a route"},
    };
    struct outcome outcome =
        RUN_WITH(dunelog_verify, FOLDER "projector-1.manifest",
                 .text = test_read(FOLDER "games.dune", NULL), .columns = "game message");
    ck_assert_int_eq(outcome.status, DUNELOG_FOUND);
    char *rows = (char *)test_format("%s", outcome.rows);
    for (size_t i = 0; i < LENGTH(expected); i++) {
        const char *row = strsep(&rows, "\n");
        EXPECT(rows && strstr(row, expected[i][0]) == row && strstr(row, expected[i][1]),
               "expected \"%s\" in: %s", expected[i][1], row);
    }
    ck_assert_str_eq(rows, "");
}
