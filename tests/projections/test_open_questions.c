/* On random games: an open question never settles what its answers would not all give. */
#include "core/rules/catalogue.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static struct random_game game;
static struct projection first, second;

static bool has_receipt(const struct projection *projection, const struct receipt_row *sought,
                        bool or_doubt)
{
    FOR_EACH_ROW (receipt_row, row, projection, VIEW_RECEIPTS) {
        if (row->seq != sought->seq || row->turn != sought->turn || row->phase != sought->phase ||
            row->reason != sought->reason || row->world != sought->world)
            continue;
        if (row->status == sought->status && row->from == sought->from && row->to == sought->to &&
            row->amount == sought->amount)
            return true;
        if (or_doubt && row->status == CERTAINTY_UNRESOLVED)
            return true;
    }
    return false;
}

/* Which of a group's receipts is the first wrong one may depend on the answers. */
static bool is_same_matter(const struct audit_row *a, const struct audit_row *b)
{
    if (!a->reason)
        return a->seq == b->seq;
    return a->turn == b->turn && a->phase == b->phase && a->reason == b->reason &&
           (a->faction == b->faction || !b->faction);
}

static bool has_finding(const struct projection *projection, const struct audit_row *sought,
                        bool or_doubt)
{
    FOR_EACH_ROW (audit_row, row, projection, VIEW_AUDIT) {
        if (is_same_matter(sought, row) &&
            (row->verdict == sought->verdict || (or_doubt && row->verdict == VERDICT_UNRESOLVED)))
            return true;
    }
    return false;
}

static bool is_unchecked(const struct projection *projection, const struct audit_row *sought)
{
    FOR_EACH_ROW (unchecked_row, row, projection, VIEW_UNCHECKED) {
        if (row->seq == sought->seq && strcmp(row->rule, rule_names.words[sought->rule]) == 0)
            return true;
    }
    return false;
}

/* `first` has some questions open, and `second` answers them as `set` says. */
static void expect_settled_to_hold(const char *set)
{
    FOR_EACH_ROW (receipt_row, row, &first, VIEW_RECEIPTS)
        HOLDS(&game, row->status == CERTAINTY_UNRESOLVED || has_receipt(&second, row, false),
              "the settled %s at %d goes with%s", reason_names.words[row->reason], row->seq, set);
    FOR_EACH_ROW (receipt_row, row, &second, VIEW_RECEIPTS)
        HOLDS(&game, has_receipt(&first, row, true), "%s at %d comes only with%s",
              reason_names.words[row->reason], row->seq, set);
    FOR_EACH_ROW (audit_row, row, &first, VIEW_AUDIT)
        HOLDS(&game, row->verdict == VERDICT_UNRESOLVED || has_finding(&second, row, false),
              "the fault at %d goes with%s: %s", row->seq, set, row->message);
    /* An amount in doubt has its own row, and leaves a purse a range in which all is right. */
    FOR_EACH_ROW (audit_row, row, &second, VIEW_AUDIT)
        HOLDS(&game,
              (row->rule >= RULE_PURSE_COUNT && row->rule <= RULE_PURSE_CHARITY) ||
                  has_finding(&first, row, true) || is_unchecked(&first, row),
              "the row at %d comes only with%s: %s", row->seq, set, row->message);
    FOR_EACH_ROW (revival_row, row, &first, VIEW_REVIVALS) {
        const void *answered = rows_at(&second.rows[VIEW_REVIVALS], row_index);
        for (size_t i = 0; i < views[VIEW_REVIVALS].column_count; i++) {
            const struct column *column = &views[VIEW_REVIVALS].columns[i];
            struct value value = column_value(column, row);
            HOLDS(&game,
                  value.kind == VALUE_NULL || values_equal(value, column_value(column, answered)),
                  "%s at %d changes with%s", column->name, row->seq, set);
        }
    }
    FOR_EACH_ROW (world_row, row, &first, VIEW_WORLDS) {
        const struct world_row *answered = rows_at(&second.rows[VIEW_WORLDS], row_index);
        HOLDS(&game,
              (row->candidates || row->occupier == answered->occupier) &&
                  (!row->side || row->side == answered->side) &&
                  !(row->effects & ~answered->effects) &&
                  !(answered->effects & ~row->effects & ~row->open_effects),
              "%s changes with%s", place_title(row->world), set);
    }
}

static int doubts_met;

static void check_open_questions(void)
{
    /* A recorded `free` is the one claim that later outcomes may rest on. */
    game.log.events[0].game.complete = false;
    for (size_t seq = 0; seq < game.log.count; seq++) {
        if (game.log.events[seq].type == EVENT_REVIVAL)
            game.log.events[seq].revival.free = (struct maybe){0};
    }
    struct answers open = random_answers(&game.random);
    int rarity = 1 + random_below(&game.random, 6);
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (questions[question].answer_count && random_one_in(&game.random, rarity))
            open.to[question] = ANSWER_OPEN;
    }
    logs_fold(&first, &game.log, (struct fold_plan){.rules.fixed = &open});
    FOR_EACH_ROW (audit_row, row, &first, VIEW_AUDIT)
        doubts_met += row->verdict == VERDICT_UNRESOLVED;
    /* Each question takes each of its answers in turn, from a start of its own. */
    struct buffer set = {0};
    for (int round = 0; round < MOST_ANSWERS; round++) {
        struct random starts = game.random;
        struct answers answered = open;
        buffer_clear(&set);
        for (int question = 0; question < QUESTION_COUNT; question++) {
            const struct question *asked = &questions[question];
            if (open.to[question] == ANSWER_OPEN)
                answered.to[question] =
                    asked->answers[(random_below(&starts, MOST_ANSWERS) + round) %
                                   asked->answer_count];
            if (answered.to[question] != asked->standard || open.to[question] == ANSWER_OPEN)
                buffer_format(&set, " %s=%s%s", asked->key,
                              answer_word(question, answered.to[question]).text,
                              open.to[question] == ANSWER_OPEN ? "?" : "");
        }
        logs_fold(&second, &game.log, (struct fold_plan){.rules.fixed = &answered});
        expect_settled_to_hold(buffer_text(&set));
    }
    buffer_free(&set);
}

/* What is called settled under open questions is the same under each of their answers. */
TEST(settled_means_settled)
{
    random_games_check(&game, false, check_open_questions);
    ck_assert_int_ge(doubts_met, RANDOM_GAMES);
}
