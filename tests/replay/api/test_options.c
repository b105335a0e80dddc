/* What operations do about options that they do not take, and how messages name an option. */
#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "replay/api/request.h"
#include "tests/replay/games.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define HEADER "game g advanced atreides,harkonnen\n"

static const struct {
    struct operation operation;
    const char *made; /* what it would have written */
} dangerous[] = {
    {{dunelog_import, .options = "dry-run"}, "dunelog.store"},
    {{dunelog_import, .options = "strict"}, "dunelog.store"},
    {{dunelog_rebuild, .options = "dry-run"}, NULL},
    {{NULL, dunelog_rules_add, "house.ini", .options = "dry-run"}, "dunelog.store"},
    {{NULL, dunelog_freeze, "manifest", .options = "dry-run"}, "manifest"},
    {{NULL, dunelog_backup, "copy", .options = "dry-run"}, "copy"},
    {{NULL, dunelog_backup, "copy", .options = "sign=key.pem"}, "copy"},
    {{dunelog_export, .options = "sign=key.pem"}, NULL},
    {{NULL, dunelog_verify, "manifest", .options = "sign=key.pem"}, NULL},
    {{NULL, dunelog_verify, "manifest", .options = "require-end"}, NULL},
    {{dunelog_audit, .options = "key=key.pem"}, NULL},
    {{dunelog_check, .options = "key=key.pem"}, NULL},
    {{dunelog_diff, .options = "fail-on=unresolved"}, NULL},
};

/* The refusal is all that happens. */
TEST_LOOP(a_dangerous_option_is_refused, LENGTH(dangerous))
{
    struct operation operation = dangerous[_i].operation;
    operation.text = HEADER;
    struct outcome outcome = run_operation(operation);
    int name = (int)strcspn(operation.options, "=");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(strstr(outcome.problems, " does"),
                     test_format(" does not take option `%.*s`, which is not safe to ignore; "
                                 "nothing was done\n",
                                 name, operation.options));
    ck_assert(!*outcome.rows && outcome.output_size == 0);
    ck_assert(!dangerous[_i].made || access(dangerous[_i].made, F_OK) != 0);
}

/* A key is no way to seal a manifest, so none is written without its seal. */
TEST(freeze_refuses_a_key_in_place_of_sign)
{
    struct outcome outcome =
        RUN_WITH(dunelog_freeze, "manifest", .text = HEADER, .options = "key=k");
    ASSERT_HAS(outcome.problems, "to make one, give option `sign`");
    ck_assert(outcome.status == DUNELOG_BAD_INPUT && access("manifest", F_OK) != 0);
}

/* Any other gets a remark, and a switch that is off is not given. */
TEST(a_harmless_option_gets_a_remark)
{
    struct outcome outcome =
        RUN(dunelog_import, .text = HEADER, .options = "turn=3 jobs=2 dry-run=false");
    ck_assert_str_eq(outcome.problems, "`import` does not take option `turn`, and ignores it\n");
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    outcome = RUN(dunelog_games, .options = "dry-run flags", .columns = "game");
    ck_assert_str_eq(outcome.problems, "`games` does not take --dry-run, and ignores it\n");
    ck_assert_str_eq(outcome.rows, "g\n");
}

static void count_problem(void *count, int status, const char *message)
{
    (void)message;
    ((int *)count)[status]++;
}

/* One request serves several operations, and after a reset it is as new but for its callbacks. */
TEST(a_request_is_reused_and_reset)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    int problems[DUNELOG_FAILED + 1] = {0};
    ck_assert(!dunelog_open(&ledger, NULL) && !dunelog_request_new(&request, ledger));
    dunelog_request_on_problem(request, count_problem, problems);
    dunelog_request_set(request, DUNELOG_OPTION_STRICT, NULL);
    ck_assert_int_eq(dunelog_append(request, NULL, HEADER, strlen(HEADER)), DUNELOG_OK);
    dunelog_request_add_target(request, "g");
    dunelog_request_set(request, DUNELOG_OPTION_FAIL_ON, "unresolved");
    ck_assert_int_eq(dunelog_check(request), DUNELOG_BAD_INPUT);
    ck_assert_int_eq(dunelog_audit(request), DUNELOG_OK);
    ck_assert_int_eq(dunelog_check(request), DUNELOG_OK); /* the audit has used it */
    ck_assert_int_eq(dunelog_import(request), DUNELOG_BAD_INPUT);
    ASSERT_HAS(dunelog_request_message(request), "option `strict`");

    dunelog_request_reset(request);
    ck_assert_str_eq(dunelog_request_message(request), "");
    memset(problems, 0, sizeof problems);
    ck_assert_int_eq(dunelog_audit(request), DUNELOG_BAD_INPUT); /* it has no target */
    ck_assert(problems[DUNELOG_OK] == 0 && problems[DUNELOG_BAD_INPUT] == 1);
    dunelog_request_set(request, DUNELOG_OPTION_ID, "h");
    ck_assert_int_eq(dunelog_append(request, "g", "end\n", 4), DUNELOG_BAD_INPUT);
    ASSERT_HAS(dunelog_request_message(request), "option `id`");
    dunelog_request_free(request);
    dunelog_close(ledger);
}

extern const struct operation_terms *const all_operations[];

/* Each word of an operation's terms is an option, and the public question gives the same answer. */
TEST(terms_name_options)
{
    for (const struct operation_terms *const *terms = all_operations; *terms; terms++) {
        char *words = strdup((*terms)->takes);
        for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
            EXPECT(dunelog_takes((*terms)->name, word), "%s: %s", (*terms)->name, word);
        free(words);
    }
    ck_assert(dunelog_takes("append", "dry-run") && dunelog_takes("rules_show", "jobs"));
    ck_assert(!dunelog_takes("import", "dry-run") && !dunelog_takes("audit", "base"));
    ck_assert(!dunelog_takes("dance", "jobs") && !dunelog_takes("audit", "colour"));
}

/* The values of the header's constants of a prefix, a line each. Each is spelled as its value. */
static const char *constants(const char *prefix)
{
    const char *values = "";
    for (const char *at = test_read(TEST_ROOT "/replay/dunelog.h", NULL);
         (at = strstr(at, prefix));) {
        at += strlen(prefix);
        const char *value = strchr(at, '"') + 1;
        int size = (int)strcspn(value, "\"");
        ck_assert_int_eq(strcspn(at, " "), size);
        for (int i = 0; i < size; i++)
            ck_assert_int_eq(at[i], value[i] == '-' ? '_' : toupper(value[i]));
        values = test_format("%s%.*s\n", values, size, value);
    }
    return values;
}

/* The header has a constant for each option and count, in the tables' order, and no other. */
TEST(constants_match_the_tables)
{
    const char *names = "";
    for (size_t i = 0; dunelog_option_at(i); i++)
        names = test_format("%s%s\n", names, dunelog_option_at(i)->name);
    ck_assert_str_eq(constants("#define DUNELOG_OPTION_"), names);
#define LINE(name) DUNELOG_COUNT_##name "\n"
    ck_assert_str_eq(constants("#define DUNELOG_COUNT_"), COUNTS(LINE));
}

static const char *const wordings[][3] = {
    {"give {--as-known}.", "give --as-known.", "give option `as-known`."},
    {"{--at SEQ} or {--id}", "--at SEQ or --id", "option `at` (SEQ) or option `id`"},
    {"{`export --all`|an export}", "`export --all`", "an export"},
    {"{\"a\":{}} {--to} {", "{\"a\":{}} --to {", "{\"a\":{}} option `to` {"},
};

/* Each form, with flags and without; other braces stay. */
TEST_LOOP(options_are_worded, LENGTH(wordings))
{
    struct wording room;
    wording_has_flags = true;
    ck_assert_str_eq(wording_of(wordings[_i][0], &room), wordings[_i][1]);
    wording_has_flags = false;
    ck_assert_str_eq(wording_of(wordings[_i][0], &room), wordings[_i][2]);
}

/* Users' text stays as it is, however like an option, and worker threads word as they were asked.
 */
TEST(only_our_words_are_reworded)
{
    ASSERT_HAS(RUN(dunelog_audit, .targets = "{--all}--id").problems, "{--all}--id");
    ASSERT_HAS(RUN(dunelog_audit, .options = "all baseline={--at}").problems,
               "option `baseline`: {--at}");
    const char *targets = "";
    for (int i = 0; i < 200; i++) {
        test_write(test_format("%d.dune", i),
                   test_format("game g%d advanced atreides,harkonnen rules=mine\n", i));
        targets = test_format("%s %d.dune", targets, i);
    }
    const char *plain = RUN(dunelog_audit, .targets = targets, .options = "jobs=4").problems;
    const char *flags = RUN(dunelog_audit, .targets = targets, .options = "jobs=4 flags").problems;
    ck_assert(strstr(plain, "option `rules`") && !strstr(plain, "--"));
    ck_assert(strstr(flags, "--rules NAME") && !strstr(flags, "option"));
}
