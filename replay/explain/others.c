/* What the other built-in rulesets make of a subject: only where they differ, and once for all that
 * say the same. */
#include "replay/explain/teller.h"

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

static bool has(const struct picks *picks, const struct trace_step *step,
                bool (*matches)(const struct trace_step *, const struct trace_step *))
{
    for (size_t i = 0; i < picks->count && i < MOST_COMPARED; i++) {
        if (matches(picks->items[i], step))
            return true;
    }
    return false;
}

static bool has_verdict(const struct picks *picks, bool only_faults)
{
    for (size_t i = 0; i < picks->count; i++) {
        if (only_faults ? is_fault(picks->items[i]) : picks->items[i]->verdict != 0)
            return true;
    }
    return false;
}

static bool all_same(const struct picks *ours, const struct picks *theirs)
{
    for (size_t i = 0; i < ours->count && i < theirs->count; i++) {
        if (!is_same(ours->items[i], theirs->items[i]))
            return false;
    }
    return ours->count == theirs->count;
}

static void add_sentence(struct buffer *text, const char *opening, const char *sentence)
{
    buffer_format(text, "%s%s%s", text->size > 0 ? " " : "", opening, sentence);
}

/* Leaves the text empty if they agree. */
static void describe_differences(const struct picks *ours, const struct picks *theirs,
                                 struct buffer *text)
{
    size_t count = 0;
    if (all_same(ours, theirs))
        return;
    bool acquits = has_verdict(ours, true) && !has_verdict(theirs, false);
    if (acquits)
        add_sentence(text, "", "No fault.");
    for (size_t i = 0; i < theirs->count && i < MOST_COMPARED; i++) {
        if (!has(ours, theirs->items[i], is_same) && count++ < MOST_DIFFERENCES)
            add_sentence(text, "", theirs->items[i]->text);
    }
    for (size_t i = 0; i < ours->count && i < MOST_COMPARED; i++) {
        const struct trace_step *step = ours->items[i];
        bool is_answered = is_fault(step)
                               ? acquits || has(theirs, step, is_same) ||
                                     (count > 0 && has(theirs, step, is_counterpart))
                               : has(theirs, step, is_counterpart) && (count > 0 || !step->verdict);
        if (!is_answered && !has(theirs, step, is_same) && count++ < MOST_DIFFERENCES)
            add_sentence(text, "It does not find this: ", step->text);
    }
    if (count > MOST_DIFFERENCES || ours->count > MOST_COMPARED || theirs->count > MOST_COMPARED)
        add_sentence(text, "", "For all that differs, see `diff`.");
}

/* Names, on each line, all the rulesets that say what it says. */
static void name_groups(struct teller *teller, size_t first)
{
    for (size_t i = first; i < teller->line_count; i++) {
        for (size_t other = first; other < teller->line_count; other++) {
            if (strcmp(teller->lines[i].text, teller->lines[other].text) == 0)
                buffer_format(&teller->text, "%s%s", teller->text.size > 0 ? ", " : "",
                              teller->lines[other].ruleset);
        }
        teller->lines[i].group = teller_take_text(teller);
    }
}

enum status add_other_rulesets(struct teller *teller, const struct subject *subject,
                               struct error *error)
{
    const char *own = teller_rules(teller, subject->seq);
    size_t first = teller->line_count;
    bool any_concludes = teller->picks.count > 0;
    for (size_t i = 0; i < teller->rulesets.builtin_count; i++) {
        const struct account *account = NULL;
        if (strcmp(own, teller->rulesets.builtins[i].name) == 0)
            continue;
        TRY(teller_other(teller, i, &account, error));
        pick_conclusions(teller, account, subject, &teller->other_picks);
        any_concludes |= teller->other_picks.count > 0;
        describe_differences(&teller->picks, &teller->other_picks, &teller->text);
        bool agrees = teller->text.size == 0;
        struct line *line =
            teller_add(teller, LINE_RULESET, agrees ? "The same." : teller_take_text(teller));
        line->ruleset = teller->rulesets.builtins[i].name;
        line->agrees = (struct value){.kind = VALUE_FLAG, .number = agrees};
        if (subject->kind == ABOUT_QUOTE)
            line_set_quote(line, &account->quote);
    }
    if (!any_concludes)
        teller->line_count = first;
    name_groups(teller, first);
    return STATUS_OK;
}
