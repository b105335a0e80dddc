/* What must hold of every possible game. */
#include <ctype.h>

#include "core/event_table.h"
#include "core/rules/catalogue.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static struct random_game game;
static struct game_log other_log;
static struct projection first, second;
static struct trace trace;

static void expect_same(uint32_t compared, unsigned ignored)
{
    const char *difference = logs_difference(&first, &second, compared, ignored);
    HOLDS(&game, !difference, "%s", difference);
}

static struct {
    uint64_t types, reasons;
    bool rules[RULE_SLOTS];
    int occupied, unresolved_spans, unresolved_receipts, unresolved_revivals;
} reached;

static void note_what_is_reached(void)
{
    for (size_t seq = 0; seq < game.log.count; seq++)
        reached.types |= BIT(game.log.events[seq].type);
    struct answers answers = random_answers(&game.random);
    bool own = random_one_in(&game.random, 2);
    logs_fold(&first, &game.log, (struct fold_plan){.rules.fixed = own ? NULL : &answers});
    FOR_EACH_ROW (occupation_row, row, &first, VIEW_OCCUPATION)
        ++*(row->status == CERTAINTY_OCCUPIED ? &reached.occupied : &reached.unresolved_spans);
    FOR_EACH_ROW (receipt_row, row, &first, VIEW_RECEIPTS) {
        reached.reasons |= BIT(row->reason);
        reached.unresolved_receipts += row->status == CERTAINTY_UNRESOLVED;
    }
    FOR_EACH_ROW (revival_row, row, &first, VIEW_REVIVALS)
        reached.unresolved_revivals += row->source == SOURCE_NORMAL && row->free == NO_NUMBER;
    FOR_EACH_ROW (audit_row, row, &first, VIEW_AUDIT)
        reached.rules[row->rule] = true;
}

/* The games are worth testing on: they have every event and reach the hard states. */
TEST(the_games_reach_far)
{
    random_games_check(&game, true, note_what_is_reached);
    int rules_met = 0;
    for (int rule = 0; rule < RULE_SLOTS; rule++)
        rules_met += reached.rules[rule];
    ck_assert_uint_eq(reached.types, event_type_names.allowed);
    ck_assert_int_ge(set_size(reached.reasons), REASON_SLOTS - 2);
    ck_assert_int_ge(rules_met, RULE_SLOTS - 10);
    ck_assert_int_ge(reached.occupied, 1000);
    ck_assert_int_ge(reached.unresolved_spans, 1000);
    ck_assert_int_ge(reached.unresolved_receipts, 1000);
    ck_assert_int_ge(reached.unresolved_revivals, 20);
}

static void check_counters(void)
{
    for (int32_t seq = (int32_t)game.log.count - 1; seq >= 0; seq -= 1 + seq / 4) {
        logs_fold(&first, &game.log,
                  (struct fold_plan){.views = BIT(VIEW_BOARD),
                                     .at = {.kind = MOMENT_SEQ, .seq = seq, .as_known = true}});
        int counters[FACTION_SLOTS] = {0};
        int elites[FACTION_SLOTS] = {0};
        FOR_EACH_ROW (board_row, row, &first, VIEW_BOARD) {
            HOLDS(&game, row->normal >= 0 && row->elite >= 0, "a count is negative at %d", seq);
            counters[row->faction] += row->normal + row->elite;
            elites[row->faction] += row->elite;
        }
        FOR_EACH_BIT (faction, game.checker.board.factions)
            HOLDS(&game,
                  counters[faction] == 20 && elites[faction] == faction_facts[faction].elites,
                  "%s has %d counters at %d", faction_title(faction), counters[faction], seq);
    }
}

/* Each faction always has 20 counters, and the same number of elites among them. */
TEST(counters_are_conserved)
{
    random_games_check(&game, true, check_counters);
}

static bool is_paid_once(const struct receipt_row *row)
{
    return row->reason == REASON_OCCUPATION || row->reason == REASON_GIEDI_BONUS ||
           (row->reason == REASON_OCCUPIER_SHARE && row->world == PLACE_SOUTHERN_HEMISPHERE);
}

static void check_collections(void)
{
    struct answers answers = random_answers(&game.random);
    int lifecycle = answers.to[Q_OCCUPATION_BASIC] = answers.to[Q_OCCUPATION_ADVANCED];
    logs_fold(&first, &game.log, (struct fold_plan){.rules.fixed = &answers});
    FOR_EACH_ROW (receipt_row, row, &first, VIEW_RECEIPTS) {
        HOLDS(&game, row->amount > 0 || row->status == CERTAINTY_UNRESOLVED,
              "nothing is paid at %d", row->seq);
        HOLDS(&game, !is_paid_once(row) || row->phase == PHASE_COLLECTION, "%d is no Collection",
              row->seq);
        bool joint = lifecycle == A_ALL_QUALIFIERS && row->reason == REASON_OCCUPATION;
        int64_t kept = 0;
        FOR_EACH_ROW (receipt_row, other, &first, VIEW_RECEIPTS) {
            if (other->turn != row->turn || other->phase != row->phase ||
                other->world != row->world)
                continue;
            HOLDS(&game,
                  other == row || !is_paid_once(row) || other->reason != row->reason ||
                      (joint && other->to != row->to),
                  "turn %d pays %s twice", row->turn, reason_names.words[row->reason]);
            if (other->reason != REASON_ALLY_SHARE && other->status == CERTAINTY_UNRESOLVED)
                kept += INT32_MAX;
            else if (other->reason != REASON_ALLY_SHARE && other->to == row->from)
                kept += other->amount;
            else if (other->from == row->from && other->reason == REASON_ALLY_SHARE &&
                     other->status != CERTAINTY_UNRESOLVED)
                kept -= other->amount;
        }
        HOLDS(&game, row->reason != REASON_ALLY_SHARE || kept >= 0, "%d shares too much", row->seq);
    }
}

/* A Collection never pays twice, and nobody shares more than a world paid it. */
TEST(a_collection_pays_once)
{
    random_games_check(&game, true, check_collections);
}

static int stripped_games;

static void check_stripped(void)
{
    struct answers answers = random_answers(&game.random);
    struct fold_plan plan = {.rules.fixed = &answers};
    logs_strip(&other_log, &game.log);
    logs_fold(&first, &other_log, plan);
    /* An occupier may be open under any answers, and then a recorded `free` may be built on. */
    FOR_EACH_ROW (revival_row, row, &first, VIEW_REVIVALS) {
        if (row->source == SOURCE_NORMAL && row->free == NO_NUMBER)
            return;
    }
    logs_fold(&second, &game.log, plan);
    /* The books follow what was paid. */
    expect_same(EVERY_VIEW & ~(BIT(VIEW_AUDIT) | BIT(VIEW_UNCHECKED) | BOOKS_VIEWS), COLUMN_SEQ);
    stripped_games += other_log.count < game.log.count;
}

/* With nothing open, recorded rulings change no derived row. */
TEST(recorded_rulings_derive_nothing)
{
    random_games_check(&game, false, check_stripped);
    ck_assert_int_ge(stripped_games, RANDOM_GAMES / 2);
}

static void expect_sentence(const char *text)
{
    size_t size = strlen(text);
    bool starts = isupper((unsigned char)text[0]) || isdigit((unsigned char)text[0]);
    HOLDS(&game,
          size > 10 && starts && text[size - 1] == '.' && !strstr(text, "  ") &&
              !strstr(text, "..") && !strstr(text, " .") && !strstr(text, " ,") &&
              !strstr(text, "(null)") && !strstr(text, "nowhere") && !strstr(text, " -"),
          "no sentence: %s", text);
}

static void check_trace(void)
{
    logs_fold(&first, &game.log, (struct fold_plan){0});
    logs_fold(&second, &game.log, (struct fold_plan){.trace = &trace});
    expect_same(EVERY_VIEW, 0);
    HOLDS(&game, first.compared == second.compared && first.not_recorded == second.not_recorded,
          "the counts differ");
    FOR_EACH_ROW (audit_row, row, &first, VIEW_AUDIT) {
        expect_sentence(row->message);
        size_t step = 0;
        while (step < trace.count && !(trace.steps[step].verdict == row->verdict &&
                                       strcmp(trace.steps[step].text, row->message) == 0))
            step++;
        HOLDS(&game, step < trace.count, "the trace never concludes: %s", row->message);
    }
    for (size_t i = 0; i < trace.count; i++)
        expect_sentence(trace.steps[i].text);
}

/* A trace changes no row and holds each audit message, and all that is said is whole sentences. */
TEST(a_trace_only_explains)
{
    random_games_check(&game, true, check_trace);
}

static void check_unread_answers(void)
{
    struct answers answers = random_answers(&game.random);
    struct answers others = random_answers(&game.random);
    logs_fold(&first, &game.log, (struct fold_plan){.rules.fixed = &answers});
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (first.consulted[question])
            others.to[question] = answers.to[question];
    }
    logs_fold(&second, &game.log, (struct fold_plan){.rules.fixed = &others, .wordless = true});
    expect_same(EVERY_VIEW, COLUMN_PROSE);
}

/* `diff` rests on both in its search for causes. */
TEST(unread_answers_and_messages_change_no_value)
{
    random_games_check(&game, true, check_unread_answers);
}

static void check_views_apart(void)
{
    logs_fold(&first, &game.log, (struct fold_plan){0});
    for (int view = 0; view < VIEW_COUNT; view++) {
        projection_free(&second);
        logs_fold(&second, &game.log, (struct fold_plan){.views = BIT(view)});
        expect_same(BIT(view), 0);
    }
}

/* A view is the same alone on fresh memory as among the others on memory that is used again. */
TEST(views_do_not_depend_on_each_other)
{
    random_games_check(&game, true, check_views_apart);
}

static void check_moments(void)
{
    int32_t seq = random_below(&game.random, (int)game.log.count);
    logs_fold(&first, &game.log, (struct fold_plan){.events = (size_t)seq + 1});
    logs_fold(&second, &game.log,
              (struct fold_plan){.at = {.kind = MOMENT_SEQ, .seq = seq, .as_known = true}});
    expect_same(EVERY_VIEW, 0);
}

/* As known at an event, a game is the log that stops there. */
TEST(as_known_is_the_log_so_far)
{
    random_games_check(&game, true, check_moments);
}

static void check_written_phases(void)
{
    struct event passed = {.type = EVENT_PHASE, .phase = {0, PHASE_MENTAT}};
    struct phase_event *now = &passed.phase;
    game_log_clear(&other_log);
    for (size_t seq = 0; seq < game.log.count; seq++) {
        const struct event *event = &game.log.events[seq];
        if (event->type == EVENT_POSITION)
            *now = (struct phase_event){event->position.turn, event->position.phase};
        if (event->type != EVENT_PHASE) {
            logs_add(&other_log, event);
            continue;
        }
        while (now->turn != event->phase.turn || now->phase != event->phase.phase) {
            now->turn += now->phase == PHASE_MENTAT;
            now->phase = now->phase % PHASE_MENTAT + 1;
            logs_add(&other_log, &passed);
        }
    }
    logs_fold(&first, &game.log, (struct fold_plan){0});
    logs_fold(&second, &other_log, (struct fold_plan){0});
    expect_same(STORED_VIEWS, COLUMN_SEQ | COLUMN_HIDDEN);
}

/* Skipped phases are passed through, as if each had been written. */
TEST(skipped_phases_still_happen)
{
    random_games_check(&game, false, check_written_phases);
}

static void check_quotes(void)
{
    for (size_t seq = 1; seq < game.log.count; seq++) {
        const struct revival_event *revival = &game.log.events[seq].revival;
        if (game.log.events[seq].type != EVENT_REVIVAL || revival->source != SOURCE_NORMAL ||
            revival->request || revival->normal + revival->elite == 0)
            continue;
        struct revival_quote quote = {revival->faction, revival->normal, revival->elite,
                                      .free_elite = revival->free_elite};
        logs_fold(&first, &game.log, (struct fold_plan){.events = seq, .quote = &quote});
        logs_fold(&second, &game.log, (struct fold_plan){.events = seq + 1});
        const struct rows *rows = &second.rows[VIEW_REVIVALS];
        const struct revival_row *row = rows_at(rows, rows->count - 1);
        HOLDS(&game,
              row->phase != PHASE_REVIVAL || (quote.free == row->free && quote.cost == row->cost &&
                                              quote.bonus == row->bonus &&
                                              quote.rate == row->rate && quote.limit == row->limit),
              "the quote differs from revival %zu", seq);
    }
}

/* A quote gives what the revival then gets. */
TEST(a_quote_is_kept)
{
    random_games_check(&game, false, check_quotes);
}
