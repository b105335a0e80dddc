/* `diff --summary` as rows of one shape, told apart by `item`. Each game's own rows come as it is
 * compared, so that only the sums are held; those come last, in the order in which they are read.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "replay/diff/totals.h"

static const char *const outcome_words[OUTCOME_SLOTS] = {[NEWLY_ILLEGAL] = "newly_illegal",
                                                         [NEWLY_LEGAL] = "newly_legal",
                                                         [NEWLY_UNRESOLVED] = "newly_unresolved",
                                                         [NEWLY_DECIDED] = "newly_decided",
                                                         [NEWLY_WRONG] = "newly_wrong",
                                                         [NEWLY_RIGHT] = "newly_right",
                                                         [GAME_CHANGED] = "changed",
                                                         [GAME_REMOVED] = "removed",
                                                         [GAME_ADDED] = "added"};
static const struct names outcome_names = {
    "change", outcome_words, OUTCOME_SLOTS, BIT(OUTCOME_SLOTS) - 2, NULL, 0};

static const struct column summary_columns[] = {
    COLUMN(summary_row, item, TEXT, NULL, 0),
    COLUMN(summary_row, change, NAME, &outcome_names, 0),
    COLUMN(summary_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(summary_row, turn, NUMBER, NULL, 0),
    COLUMN(summary_row, phase, NAME, &phase_names, 0),
    COLUMN(summary_row, faction, NAME, &faction_names, 0),
    COLUMN(summary_row, rule, NAME, &rule_names, 0),
    COLUMN(summary_row, question, TEXT, NULL, 0),
    COLUMN(summary_row, before, VALUE, NULL, 0),
    COLUMN(summary_row, after, VALUE, NULL, 0),
    COLUMN(summary_row, count, WIDE, NULL, 0),
    COLUMN(summary_row, games, WIDE, NULL, 0),
    COLUMN(summary_row, net, WIDE, NULL, 0),
    COLUMN(summary_row, income, WIDE, NULL, 0),
    COLUMN(summary_row, prices, WIDE, NULL, 0),
    COLUMN(summary_row, in_doubt, WIDE, NULL, 0),
    COLUMN(summary_row, text, TEXT, NULL, COLUMN_PROSE),
};

const struct view summary_view = {"diff_summary", ROWS_OF(summary)};

struct answer_sum {
    struct answer_change change;
    int64_t games; /* in which it changed something */
};

struct summary_row summary_blank(const char *item)
{
    return (struct summary_row){.item = item,
                                .seq = NO_NUMBER,
                                .turn = NO_NUMBER,
                                .count = NO_NUMBER,
                                .games = NO_NUMBER,
                                .net = NO_NUMBER,
                                .income = NO_NUMBER,
                                .prices = NO_NUMBER,
                                .in_doubt = NO_NUMBER};
}

void summary_free(struct summary *summary)
{
    free(summary->answers);
    rows_free(&summary->rows);
    buffer_free(&summary->text);
}

/* ---- Each game ---- */

static bool add_answer(struct summary *summary, struct answer_change change, bool is_cause)
{
    size_t at = 0;
    while (at < summary->answer_count &&
           memcmp(&summary->answers[at].change, &change, sizeof change) != 0)
        at++;
    if (!ARRAY_RESERVE(summary->answers, summary->answer_capacity, at + 1))
        return false;
    if (at == summary->answer_count)
        summary->answers[summary->answer_count++] = (struct answer_sum){.change = change};
    summary->answers[at].games += is_cause;
    return true;
}

static void add_spice(struct summary *summary, const struct spice_tally *spice)
{
    summary->spice.doubts += spice->doubts;
    FOR_EACH_BIT (faction, ALL_FACTIONS) {
        summary->spice.income[faction] += spice->income[faction];
        summary->spice.prices[faction] += spice->prices[faction];
        summary->spice.in_doubt[faction] += spice->in_doubt[faction];
        summary->spice_games[faction] +=
            spice->income[faction] || spice->prices[faction] || spice->in_doubt[faction];
    }
}

static void add_outcome(struct summary *summary, const char *id, const struct summary_row *play)
{
    struct outcome_sum *sum = &summary->outcomes[play->change][play->rule];
    int64_t game = summary->request->counts[COUNT_GAMES];
    sum->count++;
    sum->games += sum->last_game != game;
    sum->last_game = game;
    if (play->change == NEWLY_ILLEGAL || play->change == NEWLY_LEGAL)
        request_row(summary->request, id, play);
}

enum status summary_add(struct summary *summary, const char *id, size_t changes,
                        struct cursor *cursor, struct error *error)
{
    struct game_tally tally;
    memcpy(&tally, cursor->at, sizeof tally);
    cursor->at += sizeof tally;
    for (size_t i = 0; i < tally.answer_count; i++) {
        struct answer_change change;
        memcpy(&change, cursor->at, sizeof change);
        cursor->at += sizeof change;
        if (!add_answer(summary, change, question_set_has(&tally.causes, change.question)))
            return error_memory(error);
    }
    if (!rows_decode(&summary->rows, cursor))
        return error_memory(error);
    add_spice(summary, &tally.spice);

    struct summary_row row = summary_blank("game");
    row.change = GAME_CHANGED;
    row.count = (int64_t)changes;
    if (changes > 0)
        request_row(summary->request, id, &row);
    for (size_t i = 0; i < summary->rows.count; i++)
        add_outcome(summary, id, rows_at(&summary->rows, i));
    return STATUS_OK;
}

void summary_add_lone(struct summary *summary, const char *id, enum diff_side side)
{
    struct summary_row row = summary_blank("game");
    row.change = side == BEFORE ? GAME_REMOVED : GAME_ADDED;
    request_row(summary->request, id, &row);
}

/* ---- The sums ---- */

/* A summary is read apart from the command that made it, so it says what it leaves out. */
static void add_scope(struct buffer *text, const struct options *options)
{
    if (options->turn.given || options->faction || options->world) {
        buffer_add_text(text, " This counts only what changes");
        if (options->faction)
            buffer_format(text, " for %s", faction_title(options->faction));
        if (options->world)
            buffer_format(text, " on %s", place_title(options->world));
        if (options->turn.given)
            buffer_format(text, " in turn %d", options->turn.value);
        buffer_add_byte(text, '.');
    }
    if (options->at.kind == MOMENT_SEQ)
        buffer_format(text, " Play after event %d is left out.", options->at.seq);
    else if (options->at.kind == MOMENT_PHASE)
        buffer_format(text, " Play after %s in turn %d is left out.",
                      phase_title(options->at.phase), options->at.turn);
}

static void report_total(struct summary *summary)
{
    const struct options *options = &summary->request->options;
    const int64_t *counts = summary->request->counts;
    const char *from = options->from ? options->from : options->rules;
    const char *to = options->to ? options->to : options->rules;
    struct buffer *text = &summary->text;
    if (options->base)
        buffer_format(text, "The change from the logs in %s%s", options->base,
                      options->from || options->to || options->has_set ? ", and of the rules,"
                                                                       : "");
    else if (!from && !to)
        buffer_add_text(text, "Changing these answers");
    else
        buffer_format(text, "Changing from %s to %s%s", from ? from : "each game's own rules",
                      to ? to : "each game's own rules", options->has_set ? ", amended," : "");
    buffer_format(text, " affects %" PRId64 " of %" PRId64 " %s.", counts[COUNT_AFFECTED],
                  counts[COUNT_GAMES], counts[COUNT_GAMES] == 1 ? "game" : "games");
    if (counts[COUNT_REFUSED] > 0)
        buffer_format(text, " %" PRId64 " more could not be compared.", counts[COUNT_REFUSED]);
    add_scope(text, options);
    struct summary_row row = summary_blank("total");
    row.count = counts[COUNT_AFFECTED];
    row.games = counts[COUNT_GAMES];
    row.text = buffer_text(text);
    request_row(summary->request, NULL, &row);
}

static int by_reach(const void *first, const void *second)
{
    const struct answer_sum *a = first;
    const struct answer_sum *b = second;
    if (a->games != b->games)
        return a->games > b->games ? -1 : 1;
    int order = strcmp(questions[a->change.question].key, questions[b->change.question].key);
    for (int side = 0; order == 0 && side < SIDES; side++)
        order = a->change.answers[side] - b->change.answers[side];
    return order;
}

static void report_answers(struct summary *summary)
{
    if (summary->answer_count > 1)
        qsort(summary->answers, summary->answer_count, sizeof *summary->answers, by_reach);
    for (size_t i = 0; i < summary->answer_count; i++) {
        const struct answer_change *change = &summary->answers[i].change;
        const struct question *question = &questions[change->question];
        struct answer_word words[SIDES];
        struct summary_row row = summary_blank("answer");
        row.question = question->key;
        row.before = answer_value(change->question, change->answers[BEFORE], &words[BEFORE]);
        row.after = answer_value(change->question, change->answers[AFTER], &words[AFTER]);
        row.games = summary->answers[i].games;
        row.text = question->asks;
        request_row(summary->request, NULL, &row);
    }
}

static int64_t net_of(const struct summary *summary, int faction)
{
    return summary->spice.income[faction] - summary->spice.prices[faction];
}

/* From the faction that gains most. */
static void report_spice(struct summary *summary)
{
    for (uint32_t left = ALL_FACTIONS; left != 0;) {
        int best = __builtin_ctz(left);
        FOR_EACH_BIT (faction, left)
            best = net_of(summary, faction) > net_of(summary, best) ? faction : best;
        left &= ~BIT(best);
        struct summary_row row = summary_blank("spice");
        row.faction = best;
        row.games = summary->spice_games[best];
        row.net = net_of(summary, best);
        row.income = summary->spice.income[best];
        row.prices = summary->spice.prices[best];
        row.in_doubt = summary->spice.in_doubt[best];
        if (row.games > 0)
            request_row(summary->request, NULL, &row);
    }
    struct summary_row row = summary_blank("doubt");
    row.count = summary->spice.doubts;
    if (row.count > 0)
        request_row(summary->request, NULL, &row);
}

static void report_outcomes(struct summary *summary)
{
    for (int outcome = NEWLY_ILLEGAL; outcome <= NEWLY_RIGHT; outcome++) {
        for (int rule = 0; rule < RULE_SLOTS; rule++) {
            struct summary_row row = summary_blank("rule");
            row.change = outcome;
            row.rule = rule;
            row.count = summary->outcomes[outcome][rule].count;
            row.games = summary->outcomes[outcome][rule].games;
            if (row.count > 0)
                request_row(summary->request, NULL, &row);
        }
    }
}

enum status summary_finish(struct summary *summary, struct error *error)
{
    report_total(summary);
    report_answers(summary);
    report_spice(summary);
    report_outcomes(summary);
    struct summary_row row = summary_blank("note");
    row.text =
        "The plays themselves are held fixed: other rules judge the same moves again, though "
        "under them the players might have chosen differently.";
    if (!summary->request->options.base)
        request_row(summary->request, NULL, &row);
    return summary->text.failed ? error_memory(error) : STATUS_OK;
}
