/* Small games that restate reported bugs and disputes. Their verdicts are model-labelled. */
#include <stdlib.h>

#include "tests/support/operation.h"
#include "tests/support/test.h"

#define FOLDER TEST_ROOT "/tests/findings/rules/"

/* "--rules NAME --set A=B" as "rules=NAME set=A=B". */
static const char *options_of(char *flags)
{
    const char *options = "";
    for (char *flag = NULL; (flag = strsep(&flags, " ")) != NULL && flags;)
        options = test_format("%s%s%s=%s", options, *options ? " " : "", flag + strlen("--"),
                              strsep(&flags, " "));
    return *options ? options : NULL;
}

/* Rows of verdict and seq as `clean`, `unresolved`, or `fault@SEQ,...` with each seq once. */
static const char *summary_of(const char *rows)
{
    const char *seqs = "";
    long latest = -1;
    char *rest = (char *)test_format("%s", rows);
    for (char *row = NULL; (row = strsep(&rest, "\n")) != NULL && *row;) {
        long seq = strtol(strchr(row, ' '), NULL, 10);
        if (strstr(row, "unresolved") || seq == latest)
            continue;
        seqs = test_format("%s%s%ld", seqs, *seqs ? "," : "", seq);
        latest = seq;
    }
    return *seqs ? test_format("fault@%s", seqs) : *rows ? "unresolved" : "clean";
}

TEST(each_finding_gets_its_verdict)
{
    char *table = test_read(FOLDER "expected.tsv", NULL);
    const char *failures = "";
    size_t games = 0;
    strsep(&table, "\n");
    for (char *line = NULL; (line = strsep(&table, "\n")) != NULL && *line; games++) {
        const char *name = strsep(&line, "\t");
        const char *options = options_of(strsep(&line, "\t"));
        const char *expected = strsep(&line, "\t");
        struct outcome outcome =
            RUN(dunelog_audit, .text = test_read(test_format(FOLDER "%s.dune", name), NULL),
                .options = options, .columns = "verdict seq");
        const char *found = summary_of(outcome.rows);
        bool faulted = strchr(found, '@') != NULL;
        if (outcome.status != (faulted ? DUNELOG_FOUND : DUNELOG_OK) ||
            (strcmp(expected, "fault") == 0 ? !faulted : strcmp(expected, found) != 0))
            failures = test_format("%s\n%s should be %s, not %s %s", failures, name, expected,
                                   found, outcome.problems);
    }
    EXPECT(!*failures, "%s", failures);
    ck_assert(games > 0 && test_glob(FOLDER "*.dune")[games] == NULL);
}
