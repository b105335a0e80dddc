/* What the other built-in rulesets make of a subject: only where they differ, and once for all that
 * say the same. */
#include "replay/explain/explainer.h"

enum { MOST_COMPARED = 256, MOST_DIFFERENCES = 4 };

static bool is_same(const struct trace_step *a, const struct trace_step *b)
{
    return a->seq == b->seq && strcmp(a->text, b->text) == 0;
}

/* Whether two rulesets answer the same point with these, however differently. */
static bool is_counterpart(const struct trace_step *a, const struct trace_step *b)
{
    return a->seq == b->seq && a->reason == b->reason && a->recorded == b->recorded &&
           (a->world == b->world || !a->reason) && is_tenure(a) == is_tenure(b);
}

static bool has(const struct selection *selection, const struct trace_step *step,
                bool (*matches)(const struct trace_step *, const struct trace_step *))
{
    for (size_t i = 0; i < selection->count && i < MOST_COMPARED; i++) {
        if (matches(selection->items[i], step))
            return true;
    }
    return false;
}

static bool has_fault(const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        if (is_fault(selection->items[i]))
            return true;
    }
    return false;
}

/* A receipt that shares another's fault has no verdict of its own, but is not called right. */
static bool is_clean(const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct trace_step *step = selection->items[i];
        if (step->verdict || step->shares_fault)
            return false;
    }
    return true;
}

static bool all_same(const struct selection *ours, const struct selection *theirs)
{
    for (size_t i = 0; i < ours->count && i < theirs->count; i++) {
        if (!is_same(ours->items[i], theirs->items[i]))
            return false;
    }
    return ours->count == theirs->count;
}

static void add_sentence(struct buffer *text, const char *sentence)
{
    buffer_format(text, "%s%s", text->size > 0 ? " " : "", sentence);
}

/* What each reading gives is told only of the main point, and only where it decides the verdict. */
static void add_theirs(struct buffer *text, const struct trace_step *step, bool is_main)
{
    static const char *const labels[] = {
        [VERDICT_WRONG] = "Wrong", [VERDICT_MISSING] = "Missing", [VERDICT_ILLEGAL] = "Illegal"};
    size_t size = is_main && !is_fault(step) ? strlen(step->text) : (size_t)sentence_end(step, 0);
    add_sentence(text, "");
    if (is_fault(step))
        buffer_format(text, "%s: ", labels[step->verdict]);
    buffer_add(text, step->text, size);
}

static void add_lack(struct buffer *text, const struct trace_step *step)
{
    add_sentence(text, "");
    if (step->verdict != VERDICT_UNRESOLVED)
        buffer_format(text, "It does not find this: %.*s", sentence_end(step, 0), step->text);
    else if (step->reason && !step->recorded)
        buffer_format(text, "Settled: no %s is due.", reason_names.words[step->reason]);
    else
        buffer_format(text, "Settled: it finds nothing under %s.", rule_names.words[step->rule]);
}

/* Leaves the text empty if they agree. */
static void describe_differences(const struct selection *ours, const struct selection *theirs,
                                 struct buffer *text)
{
    size_t count = 0;
    if (all_same(ours, theirs))
        return;
    bool acquits = has_fault(ours) && is_clean(theirs);
    if (acquits)
        add_sentence(text, "No fault.");
    for (size_t i = 0; i < theirs->count && i < MOST_COMPARED; i++) {
        if (!has(ours, theirs->items[i], is_same) && count++ < MOST_DIFFERENCES)
            add_theirs(text, theirs->items[i], i == 0);
    }
    bool says_more = count > 0;
    for (size_t i = 0; i < ours->count && i < MOST_COMPARED; i++) {
        const struct trace_step *step = ours->items[i];
        bool is_answered =
            (acquits && is_fault(step)) || (says_more && has(theirs, step, is_counterpart));
        if (!is_answered && !has(theirs, step, is_same) && count++ < MOST_DIFFERENCES)
            add_lack(text, step);
    }
    if (count > MOST_DIFFERENCES || ours->count > MOST_COMPARED || theirs->count > MOST_COMPARED)
        add_sentence(text, "For all that differs, see `diff`.");
}

/* Names, on each line, all the rulesets that say what it says. */
static void name_groups(struct explainer *explainer, size_t first)
{
    for (size_t i = first; i < explainer->line_count; i++) {
        for (size_t other = first; other < explainer->line_count; other++) {
            if (strcmp(explainer->lines[i].text, explainer->lines[other].text) == 0)
                buffer_format(&explainer->text, "%s%s", explainer->text.size > 0 ? ", " : "",
                              explainer->lines[other].ruleset);
        }
        explainer->lines[i].group = explainer_take_text(explainer);
    }
}

enum status add_other_rulesets(struct explainer *explainer, const struct subject *subject,
                               struct error *error)
{
    const char *own = explainer_rules(explainer, subject->seq);
    size_t first = explainer->line_count;
    struct subject compared = *subject;
    compared.only_spice = subject->kind == ABOUT_WORLD && !subject->headline;
    select_conclusions(explainer, &explainer->own, &compared, &explainer->selection);
    bool any_concludes = explainer->selection.count > 0;
    for (size_t i = 0; i < explainer->rulesets.builtin_count; i++) {
        const struct trace_index *traced = NULL;
        if (strcmp(own, explainer->rulesets.builtins[i].name) == 0)
            continue;
        TRY(explainer_other(explainer, i, &traced, error));
        select_conclusions(explainer, traced, &compared, &explainer->other_selection);
        any_concludes |= explainer->other_selection.count > 0;
        describe_differences(&explainer->selection, &explainer->other_selection, &explainer->text);
        bool agrees = explainer->text.size == 0;
        struct line *line = explainer_add(explainer, LINE_RULESET,
                                          agrees ? "The same." : explainer_take_text(explainer));
        line->ruleset = explainer->rulesets.builtins[i].name;
        line->agrees = (struct value){.kind = VALUE_FLAG, .number = agrees};
        if (subject->kind == ABOUT_QUOTE) {
            line->quote = traced->quote;
            line->verdict = line->quote.verdict;
        }
    }
    if (!any_concludes)
        explainer->line_count = first;
    name_groups(explainer, first);
    return STATUS_OK;
}
