/* The operations on bytes in memory, with a host that has nothing. Check would bring threads and
 * signals with it, so this is a plain program. Its argument is the folder of fixtures. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "log/host.h"
#include "tools/report/report.h"

const struct host host = {0};

/* A low Fremen world gives a fourth free revival, and this game charges for it. */
static const char game[] = "game charged advanced fremen,tleilaxu\n"
                           "position 2 revival rest=tanks / fremen southern_hemisphere 2\n"
                           "revival fremen 4 free=3\n";

/* Whether a low world raises the limit too is an open question. */
static const char disputed[] = "game fourth advanced atreides,tleilaxu\n"
                               "position 2 revival rest=tanks / atreides caladan 2\n"
                               "revival atreides 4\n";

static int show_revivals(dunelog_request *request)
{
    return dunelog_show(request, "revivals");
}

static int show_league(dunelog_request *request)
{
    return dunelog_rules_show(request, "rulesets/league.ini");
}

static int add_league(dunelog_request *request)
{
    return dunelog_rules_add(request, "rulesets/league.ini");
}

static int verify_plain(dunelog_request *request)
{
    return dunelog_verify(request, "manifest/version-1.manifest");
}

static int verify_sealed(dunelog_request *request)
{
    return dunelog_verify(request, "manifest/version-1-sealed.manifest");
}

static const struct trial {
    int (*operation)(dunelog_request *request);
    const char *target; /* a log, which is given as bytes, or a path */
    const char *option, *value;
    int status;
    const char *says;
} trials[] = {
    {dunelog_audit, game, "jobs", "4", DUNELOG_FOUND, "verdict=wrong "},
    {dunelog_audit, game, "rules", "rulesets/league.ini", DUNELOG_FOUND, "recorded=3 derived=4 "},
    {show_revivals, game, "faction", "fremen", DUNELOG_OK, "free=4 cost=0 "},
    {dunelog_log, game, NULL, NULL, DUNELOG_OK, "revival fremen 4 free=3"},
    {dunelog_explain, game, "seq", "2", DUNELOG_OK, "Southern Hemisphere"},
    {dunelog_quote, game, "faction", "fremen", DUNELOG_OK, "Fremen"},
    {dunelog_diff, disputed, "set", "revival.low_limit=plus-one", DUNELOG_FOUND, "before=illegal "},
    {dunelog_export, game, NULL, NULL, DUNELOG_OK, "\"type\":\"revival\",\"faction\":\"fremen\""},
    {dunelog_games, game, NULL, NULL, DUNELOG_OK, "game=charged mode=advanced events=3 turn=2 "},
    {dunelog_rules_list, NULL, NULL, NULL, DUNELOG_OK, "name=standard status=built-in "},
    {show_league, NULL, NULL, NULL, DUNELOG_OK, "differs=1 "},
    {dunelog_schema, NULL, NULL, NULL, DUNELOG_OK, "\"$schema\""},
    {verify_plain, "manifest/games.dune", NULL, NULL, DUNELOG_OK, " mismatched=0 missing=0"},

    /* What needs the host is refused by name. */
    {dunelog_audit, NULL, "all", NULL, DUNELOG_BAD_INPUT, "there is no store"},
    {dunelog_audit, "logs", NULL, NULL, DUNELOG_BAD_INPUT, "logs: Is a directory"},
    {dunelog_audit, "quintine-save.json", NULL, NULL, DUNELOG_FAILED, "has no SHA-256"},
    {dunelog_audit, "dunebot-archive.jsonl", NULL, NULL, DUNELOG_FAILED, "has no SHA-256"},
    {add_league, NULL, NULL, NULL, DUNELOG_FAILED, "has no store"},
    {verify_sealed, game, NULL, NULL, DUNELOG_FAILED, "to check a seal with"},
    {verify_sealed, game, "key", "manifest/public.pem", DUNELOG_FAILED, "has no reader of keys"},
};

static int keep_row(void *said, const dunelog_row *row)
{
    for (size_t i = 0; dunelog_row_column(row, i); i++) {
        int64_t number = 0;
        const char *text = NULL;
        if (dunelog_row_at(row, i, &number, &text) == DUNELOG_TEXT)
            buffer_format(said, "%s=%s ", dunelog_row_column(row, i), text);
        else
            buffer_format(said, "%s=%d ", dunelog_row_column(row, i), (int)number);
    }
    return 0;
}

static int keep_output(void *said, const void *bytes, size_t size)
{
    buffer_add(said, bytes, size);
    return 0;
}

static int run(dunelog *ledger, const struct trial *trial, struct buffer *said)
{
    dunelog_request *request = NULL;
    const char *target = trial->target;
    bool is_log = target && strchr(target, '\n');
    if (dunelog_request_new(&request, ledger) ||
        (is_log && dunelog_request_add_bytes(request, "typed", target, strlen(target))) ||
        (target && !is_log && dunelog_request_add_target(request, target)) ||
        (trial->option && dunelog_request_set(request, trial->option, trial->value)))
        abort();
    dunelog_request_on_row(request, keep_row, said);
    dunelog_request_on_output(request, keep_output, said);
    int status = trial->operation(request);
    buffer_format(said, "%s mismatched=%d missing=%d", dunelog_request_message(request),
                  (int)dunelog_request_count(request, "mismatched"),
                  (int)dunelog_request_count(request, "missing"));
    dunelog_request_free(request);
    return status;
}

static bool differs(int status, struct buffer *said, const struct trial *trial)
{
    bool wrong = status != trial->status || !strstr(buffer_text(said), trial->says);
    if (wrong)
        fprintf(stderr, "wanted %d and `%s`, got %d and: %s\n", trial->status, trial->says, status,
                buffer_text(said));
    buffer_free(said);
    return wrong;
}

int main(int count, char **arguments)
{
    dunelog *ledger = NULL;
    if (count != 2 || chdir(arguments[1]) != 0 || dunelog_open(&ledger, NULL) != DUNELOG_OK)
        abort();
    int failures = 0;
    struct buffer said = {0};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
        failures += differs(run(ledger, &trials[i], &said), &said, &trials[i]);

    struct report report = {ledger, &(struct report_target){"typed", game, strlen(game)},
                            .target_count = 1};
    failures +=
        differs(report_make(&report, &said), &said, &(struct trial){.says = "Southern Hemisphere"});
    dunelog_close(ledger);
    return failures > 0;
}
