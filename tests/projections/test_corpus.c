/* The cases, whose verdicts are model-labelled from the rules, and the games that another engine's
 * bots played. DUNELOG_TEST_AGREED names another folder of agreed games. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/log/formats/foreign/first_game.h"
#include "tests/projections/logs.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

static struct game_log recorded, bare;
static struct projection projection;

/* The next line of a table as its first three cells; false after the last. */
static bool next_cells(char **table, char *cells[3])
{
    char *line = strsep(table, "\n");
    for (int i = 0; i < 3; i++)
        cells[i] = strsep(&line, "\t");
    return cells[2] != NULL;
}

/* `rows` are lines of verdict and seq, and `expected` is VERDICT@SEQ,... */
static bool has_just_those_faults(const char *rows, const char *expected)
{
    char *wanted = (char *)test_format("%s", expected);
    for (char *fault = NULL; (fault = strsep(&wanted, ",")) != NULL;) {
        *strchr(fault, '@') = ' ';
        if (!strstr(rows, test_format("%s\n", fault)))
            return false;
    }
    char *found = (char *)test_format("%s", rows);
    for (char *row = NULL; (row = strsep(&found, "\n")) != NULL && *row;) {
        if (row[0] != 'u' &&
            !strstr(test_format("%s,", expected), test_format("@%s,", strchr(row, ' ') + 1)))
            return false;
    }
    return true;
}

static void check_cases(const char *folder, int forms)
{
    char *table = test_read(test_format("%s/expected.tsv", folder), NULL);
    char *cells[3];
    size_t cases = 0;
    for (next_cells(&table, cells); next_cells(&table, cells); cases++) {
        for (int form = 0; form < forms; form++) {
            struct outcome outcome =
                RUN(dunelog_audit, .columns = "verdict seq",
                    .text = test_read(
                        test_format("%s/%s.%s", folder, cells[0], form ? "jsonl" : "dune"), NULL),
                    .options = strcmp(cells[1], "-") != 0 ? test_format("set=%s", cells[1]) : NULL);
            bool right = strchr(cells[2], '@')
                             ? outcome.status == DUNELOG_FOUND &&
                                   has_just_those_faults(outcome.rows, cells[2])
                             : outcome.status == DUNELOG_OK &&
                                   (*outcome.rows == '\0') == (strcmp(cells[2], "clean") == 0);
            EXPECT(right, "%s should be %s, not:\n%s%s", cells[0], cells[2], outcome.rows,
                   outcome.problems);
        }
    }
    ck_assert(cases > 0 && test_glob(test_format("%s/*.dune", folder))[cases] == NULL);
}

/* Each case gets its verdict, in each form that it has. */
TEST(each_case_gets_its_verdict)
{
    check_cases(TEST_ROOT "/tests/cases", 2);
    check_cases(TEST_ROOT "/tests/cases/table", 1);
}

/* Each disputed game gives its first fault. */
TEST(each_disputed_game_has_its_first_fault)
{
    char *table = test_read(TEST_ROOT "/corpus/disputed/expected.tsv", NULL);
    char *cells[3];
    size_t games = 0;
    for (next_cells(&table, cells); next_cells(&table, cells); games++) {
        const char *path = test_format(TEST_ROOT "/corpus/disputed/%s.jsonl", cells[0]);
        struct outcome outcome =
            RUN(dunelog_audit, .text = test_read(path, NULL), .columns = "verdict seq");
        if (strcmp(cells[1], "clean") == 0) {
            EXPECT(outcome.status == DUNELOG_OK && !*outcome.rows, "%s should be clean, not:\n%s",
                   cells[0], outcome.rows);
            continue;
        }
        *strchr(cells[1], '@') = ' ';
        const char *fault = test_format("%s\n", cells[1]);
        EXPECT(outcome.status == DUNELOG_FOUND && strncmp(outcome.rows, fault, strlen(fault)) == 0,
               "%s should start with %s, not:\n%s", cells[0], cells[1], outcome.rows);
    }
    ck_assert(games > 0 && test_glob(TEST_ROOT "/corpus/disputed/*.jsonl")[games] == NULL);
}

/* `check` returns how many things it compared. */
static void for_each_agreed_game(const char *things, int (*check)(void))
{
    const char *folder = getenv("DUNELOG_TEST_AGREED");
    int games = 0;
    int compared = 0;
    for (const char *const *path =
             test_glob(test_format("%s/*.jsonl", folder ? folder : TEST_ROOT "/corpus/agreed"));
         *path; path++, games++) {
        read_first_game(&recorded, test_read(*path, NULL));
        compared += check();
    }
    printf("%d %s in %d games\n", compared, things, games);
    ck_assert_int_ge(compared, games);
}

static int check_clean(void)
{
    logs_fold(&projection, &recorded, (struct fold_plan){0});
    FOR_EACH_ROW (audit_row, row, &projection, VIEW_AUDIT)
        ck_abort_msg("%s, %d: %s", game_log_id(&recorded), row->seq, row->message);
    return (int)projection.compared;
}

/* The agreed games have no audit row. */
TEST(agreed_games_are_clean)
{
    for_each_agreed_game("rulings agreed", check_clean);
}

/* Where each event stands in time, and in the log without its rulings. */
struct place_in_log {
    int turn, phase;
    int32_t bare_seq;
};

static void advance(struct place_in_log *at, const struct event *event)
{
    if (event->type == EVENT_PHASE)
        *at = (struct place_in_log){event->phase.turn, event->phase.phase, at->bare_seq};
    at->bare_seq += event->type != EVENT_RECEIPT && event->type != EVENT_OCCUPIER &&
                    event->type != EVENT_QUALIFICATION;
}

/* What the engine paid in that phase for that reason, world and recipient, less what is derived. */
static int64_t imbalance(struct receipt_row key)
{
    int64_t sum = 0;
    struct place_in_log at = {0};
    for (size_t seq = 0; seq < recorded.count; seq++) {
        const struct receipt_event *paid = &recorded.events[seq].receipt;
        advance(&at, &recorded.events[seq]);
        if (recorded.events[seq].type == EVENT_RECEIPT && at.turn == key.turn &&
            at.phase == key.phase && paid->reason == key.reason && paid->world == key.world &&
            paid->to == key.to)
            sum += paid->amount;
    }
    FOR_EACH_ROW (receipt_row, row, &projection, VIEW_RECEIPTS) {
        if (row->turn == key.turn && row->phase == key.phase && row->reason == key.reason &&
            row->world == key.world && row->to == key.to)
            sum -= row->amount;
    }
    return sum;
}

static void fold_bare(void)
{
    logs_strip(&bare, &recorded);
    bare.events[0].game.complete = false;
    logs_fold(&projection, &bare, (struct fold_plan){0});
}

static int check_receipts(void)
{
    fold_bare();
    FOR_EACH_ROW (receipt_row, row, &projection, VIEW_RECEIPTS)
        EXPECT(imbalance(*row) == 0, "%s: turn %d", game_log_id(&recorded), row->turn);
    int count = 0;
    struct place_in_log at = {0};
    for (size_t seq = 0; seq < recorded.count; seq++) {
        const struct receipt_event *paid = &recorded.events[seq].receipt;
        advance(&at, &recorded.events[seq]);
        if (recorded.events[seq].type != EVENT_RECEIPT)
            continue;
        EXPECT(imbalance((struct receipt_row){0, at.turn, at.phase, paid->reason, paid->world,
                                              .to = paid->to}) == 0,
               "%s, %zu", game_log_id(&recorded), seq);
        count++;
    }
    return count;
}

/* With every ruling stripped, the facts alone give the engine's receipts and no others. */
TEST(the_facts_give_the_receipts)
{
    for_each_agreed_game("receipts derived", check_receipts);
}

static int check_revivals(void)
{
    fold_bare();
    size_t count = 0;
    for (size_t seq = 0; seq < recorded.count; seq++) {
        const struct revival_event *revival = &recorded.events[seq].revival;
        if (recorded.events[seq].type != EVENT_REVIVAL)
            continue;
        const struct revival_row *row = rows_at(&projection.rows[VIEW_REVIVALS], count++);
        EXPECT(row->free == revival->free.value && row->cost == revival->paid.value &&
                   row->bonus == revival->bonus,
               "%s, %zu", game_log_id(&recorded), seq);
    }
    ck_assert_uint_eq(count, projection.rows[VIEW_REVIVALS].count);
    return (int)count;
}

/* They give its free counts and prices too. */
TEST(the_facts_give_the_revivals)
{
    for_each_agreed_game("revivals derived", check_revivals);
}

static int check_occupiers(void)
{
    logs_strip(&bare, &recorded);
    int count = 0;
    struct place_in_log at = {.bare_seq = -1};
    for (size_t seq = 0; seq < recorded.count; seq++) {
        const struct known_occupier *claim = &recorded.events[seq].occupier;
        advance(&at, &recorded.events[seq]);
        if (recorded.events[seq].type != EVENT_OCCUPIER)
            continue;
        logs_fold(&projection, &bare,
                  (struct fold_plan){.views = BIT(VIEW_WORLDS),
                                     .at = {.kind = MOMENT_SEQ, .seq = at.bare_seq}});
        FOR_EACH_ROW (world_row, row, &projection, VIEW_WORLDS) {
            if (row->world != claim->world)
                continue;
            int occupier =
                names_allow(&faction_names, row->occupier) ? row->occupier : FACTION_NONE;
            EXPECT(occupier == claim->faction && !row->candidates, "%s, %zu",
                   game_log_id(&recorded), seq);
            count++;
        }
    }
    return count;
}

/* And its occupiers. */
TEST(the_facts_give_the_occupiers)
{
    for_each_agreed_game("occupiers derived", check_occupiers);
}

static int check_overpayments(void)
{
    int count = 0;
    struct place_in_log at = {0};
    for (size_t seq = 0; seq < recorded.count; seq++) {
        struct receipt_event *paid = &recorded.events[seq].receipt;
        advance(&at, &recorded.events[seq]);
        if (recorded.events[seq].type != EVENT_RECEIPT)
            continue;
        paid->amount++;
        logs_fold(&projection, &recorded, (struct fold_plan){.views = BIT(VIEW_AUDIT)});
        paid->amount--;
        EXPECT(projection.rows[VIEW_AUDIT].count > 0, "%s, %zu", game_log_id(&recorded), seq);
        FOR_EACH_ROW (audit_row, row, &projection, VIEW_AUDIT)
            EXPECT(row->verdict == VERDICT_WRONG && row->turn == at.turn &&
                       row->phase == at.phase && row->reason == paid->reason &&
                       row->faction == paid->to,
                   "%s, %zu: %s", game_log_id(&recorded), seq, row->message);
        count++;
    }
    return count;
}

/* With 1 added to any one receipt, the audit finds just that: its phase, reason and recipient. */
TEST(one_spice_too_many_is_wrong)
{
    for_each_agreed_game("overpayments found", check_overpayments);
}
