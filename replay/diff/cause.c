/* Which question caused a change. No rule is asked: the game is folded again under mixes of the two
 * sides' answers, and a cause is an answer that moves that very value.
 *
 * A game's own rules can change with each `ruling`, so they are no single set of answers. But
 * wherever the sides differ, at least one of them has one answer for the whole game. So a mix is
 * the other side with some of those steady answers set on top.
 *
 * Changing an answer that a fold never read would give the same fold, so that mix is not tried. */
#include "replay/diff/diff.h"

struct search {
    struct differ *differ;
    struct game_rules rules; /* of the side that mixes are built on */
    enum diff_side steady;
    struct answers answers; /* the steady side's; ANSWER_UNSET where it has none */
    struct question_set differing;
    int count;
};

static struct search search_start(struct differ *differ, const struct game_log *log)
{
    const struct rulesets *before = &differ->setting->sides[BEFORE].rulesets;
    const struct rulesets *after = &differ->setting->sides[AFTER].rulesets;
    bool is_before = before->has_fixed && !after->has_fixed;
    struct search search = {.differ = differ,
                            .rules = {is_before ? after : before, log},
                            .steady = is_before ? BEFORE : AFTER};
    const struct rulesets *steady = is_before ? before : after;
    answers_unset(&search.answers);
    if (steady->has_fixed)
        search.answers = steady->fixed;
    answers_overlay(&search.answers, &steady->overlay);
    return search;
}

/* ---- The answers that differ ---- */

static bool is_noted(const struct differ *differ, const struct answer_change *change)
{
    for (size_t i = 0; i < differ->answer_count; i++) {
        if (memcmp(&differ->answers[i], change, sizeof *change) == 0)
            return true;
    }
    return false;
}

static enum status note_answers(const struct search *search, struct answers held,
                                struct error *error)
{
    enum { MOST_NOTED = 4 * QUESTION_COUNT }; /* past this, only questions that are new */
    struct differ *differ = search->differ;
    answers_overlay(&held, &search->rules.rulesets->overlay);
    struct question_set noted = {0};
    for (size_t i = 0; i < differ->answer_count; i++)
        question_set_add(&noted, differ->answers[i].question);
    for (int question = 0; question < QUESTION_COUNT; question++) {
        int32_t steady = search->answers.to[question];
        struct answer_change change = {question, {held.to[question], held.to[question]}};
        change.answers[search->steady] = steady;
        if (steady == ANSWER_UNSET || steady == held.to[question] ||
            (question_set_has(&noted, question) &&
             (differ->answer_count >= MOST_NOTED || is_noted(differ, &change))))
            continue;
        if (!ARRAY_RESERVE(differ->answers, differ->answer_capacity, differ->answer_count + 1))
            return error_memory(error);
        differ->answers[differ->answer_count++] = change;
    }
    return STATUS_OK;
}

enum status diff_find_answers(struct differ *differ, const struct game_log *log,
                              struct error *error)
{
    struct search search = search_start(differ, log);
    differ->answer_count = 0;
    if (search.rules.rulesets->has_fixed)
        return note_answers(&search, search.rules.rulesets->fixed, error);

    struct answers held;
    struct rule_choice choice = rulesets_choice(&search.rules);
    TRY(history_build(&differ->history, log, log->count, error));
    for (size_t i = 0; i < differ->history.count; i++) {
        const struct event *event = differ->history.entries[i].event;
        if (!event || (event->type != EVENT_GAME && event->type != EVENT_RULING))
            continue;
        TRY(rule_choice_follow(&choice, event, &held, error));
        TRY(note_answers(&search, held, error));
    }
    return STATUS_OK;
}

/* ---- Trials ---- */

/* Folds with the later answers to those questions, and the earlier ones to the rest. */
static enum status fold_mix(struct search *search, const struct question_set *later,
                            uint32_t wanted, struct error *error)
{
    struct answers overlay = search->rules.rulesets->overlay;
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (question_set_has(&search->differing, question) &&
            question_set_has(later, question) == (search->steady == AFTER))
            overlay.to[question] = search->answers.to[question];
    }
    struct fold_plan plan = {.rules = rulesets_choice(&search->rules),
                             .views = wanted,
                             .wordless = true,
                             .at = search->differ->setting->sides[AFTER].at};
    plan.rules.overlay = &overlay;
    return projection_fold(&search->differ->trial, search->rules.log, &plan, error);
}

/* What a trial does with each change that is not yet explained, given its value in that mix. */
typedef void trial_judge(struct change *change, struct value value, int question);

static struct value value_after(const struct change *change)
{
    return value_in(change->column, change->rows[AFTER]);
}

/* Under the earlier rules the later log has this value; if that is all, no question caused it. */
static void judge_log(struct change *change, struct value value, int question)
{
    (void)question;
    change->known = value_hash(value);
    change->is_explained = values_equal(value, value_after(change));
}

/* One answer was changed. */
static void judge_alone(struct change *change, struct value value, int question)
{
    if (value_hash(value) == change->known)
        return;
    question_set_add(&change->movers, question);
    change->mover_count++;
    change->is_reached = values_equal(value, value_after(change));
}

/* All answers but one were changed. */
static void judge_without(struct change *change, struct value value, int question)
{
    if (!values_equal(value, value_after(change)))
        question_set_add(&change->causes, question);
}

/* All answers up to this one were changed. */
static void judge_step(struct change *change, struct value value, int question)
{
    if (value_hash(value) != change->known)
        question_set_add(&change->causes, question);
    change->known = value_hash(value);
}

static void judge_side(struct differ *differ, int view, enum diff_side side, trial_judge *judge,
                       int question)
{
    struct match_side *known = &differ->matches[view][side];
    bool is_matched = false;
    for (size_t i = 0; i < differ->change_count; i++) {
        struct change *change = &differ->changes[i];
        /* A change is followed from its earlier row, if it has one. */
        if (change->is_explained || change->view != view ||
            (change->rows[BEFORE] != NULL) != (side == BEFORE))
            continue;
        if (!is_matched)
            match_sides(known, &differ->trial_match);
        is_matched = true;
        const void *row = match_partner(known, change->places[side], &differ->trial_match);
        judge(change, value_in(change->column, row), question);
    }
}

static uint32_t unexplained_views(const struct differ *differ)
{
    uint32_t wanted = 0;
    for (size_t i = 0; i < differ->change_count; i++)
        wanted |= (uint32_t)!differ->changes[i].is_explained << differ->changes[i].view;
    return wanted;
}

static enum status try_mix(struct search *search, const struct question_set *later,
                           trial_judge *judge, int question, struct error *error)
{
    struct differ *differ = search->differ;
    uint32_t wanted = unexplained_views(differ);
    if (wanted == 0)
        return STATUS_OK;
    TRY(fold_mix(search, later, wanted, error));
    FOR_EACH_BIT (view, wanted) {
        if (judge == judge_alone && !differ->setting->options->base &&
            rows_are_identical(&differ->trial.rows[view], differ->matches[view][BEFORE].rows))
            continue;
        if (!match_side_load(&differ->trial_match, &differ->setting->meanings[view],
                             &differ->trial.rows[view]))
            return error_memory(error);
        judge_side(differ, view, BEFORE, judge, question);
        judge_side(differ, view, AFTER, judge, question);
    }
    return STATUS_OK;
}

/* The answers that a side's rules read in this log. Rows that were not folded here do not say. */
static enum status find_consulted(struct search *search, enum diff_side side, bool *consulted,
                                  struct error *error)
{
    struct differ *differ = search->differ;
    const struct projection *folded = &differ->sides[side].projection;
    if (!folded->is_folded) {
        struct question_set later = side == AFTER ? search->differing : (struct question_set){0};
        TRY(fold_mix(search, &later, unexplained_views(differ), error));
        folded = &differ->trial;
    }
    memcpy(consulted, folded->consulted, sizeof folded->consulted);
    return STATUS_OK;
}

static enum status try_each(struct search *search, trial_judge *judge, struct error *error)
{
    bool consulted[QUESTION_COUNT];
    if (unexplained_views(search->differ) == 0)
        return STATUS_OK;
    TRY(find_consulted(search, judge == judge_without ? AFTER : BEFORE, consulted, error));
    struct question_set so_far = {0};
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (!question_set_has(&search->differing, question))
            continue;
        question_set_add(&so_far, question);
        if (!consulted[question])
            continue;
        struct question_set later = {0};
        question_set_add(&later, question);
        for (size_t i = 0; judge == judge_without && i < LENGTH(later.bits); i++)
            later.bits[i] = ~later.bits[i];
        TRY(try_mix(search, judge == judge_step ? &so_far : &later, judge, question, error));
        if (judge == judge_step)
            memcpy(consulted, search->differ->trial.consulted, sizeof consulted);
    }
    return STATUS_OK;
}

static bool is_empty(const struct question_set *set)
{
    return memcmp(set, &(struct question_set){0}, sizeof *set) == 0;
}

/* The cause is the one answer that moves the value alone, if it moves it all the way. Else it is
 * those that the change cannot do without; else those of which any would do; else, where it takes
 * one group of answers or another, those that move it as they are changed one after another. */
static enum status search_causes(struct search *search, struct error *error)
{
    struct change *changes = search->differ->changes;
    size_t count = search->differ->change_count;
    TRY(try_each(search, judge_alone, error));
    for (size_t i = 0; i < count; i++) {
        if (!changes[i].is_explained && changes[i].mover_count == 1 && changes[i].is_reached) {
            changes[i].causes = changes[i].movers;
            changes[i].is_explained = true;
        }
    }
    TRY(try_each(search, judge_without, error));
    for (size_t i = 0; i < count; i++) {
        if (!changes[i].is_explained && is_empty(&changes[i].causes))
            changes[i].causes = changes[i].movers;
        changes[i].is_explained |= !is_empty(&changes[i].causes);
    }
    return try_each(search, judge_step, error);
}

enum status diff_find_causes(struct differ *differ, const struct game_log *log, struct error *error)
{
    struct search search = search_start(differ, log);
    for (size_t i = 0; i < differ->answer_count; i++) {
        search.count += !question_set_has(&search.differing, differ->answers[i].question);
        question_set_add(&search.differing, differ->answers[i].question);
    }
    if (search.count == 0)
        return STATUS_OK;
    for (size_t i = 0; i < differ->change_count; i++) {
        struct change *change = &differ->changes[i];
        change->known = value_hash(value_in(change->column, change->rows[BEFORE]));
    }
    if (differ->setting->options->base)
        TRY(try_mix(&search, &(struct question_set){0}, judge_log, NO_QUESTION, error));
    if (search.count > 1)
        return search_causes(&search, error);
    for (size_t i = 0; i < differ->change_count; i++) {
        if (!differ->changes[i].is_explained)
            differ->changes[i].causes = search.differing;
    }
    return STATUS_OK;
}
