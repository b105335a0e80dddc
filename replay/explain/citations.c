/* Whose word each step of an explanation is. */
#include "core/rules/answer_authority.h"
#include "replay/explain/explainer.h"

static const char *const labels[AUTHORITY_SLOTS] = {
    [AUTHORITY_PRINT] = "Printed",
    [AUTHORITY_CARD] = "Card",
    [AUTHORITY_UNOFFICIAL] = "Unofficial",
    [AUTHORITY_INTERPRETATION] = "Interpretation",
};

/* The authorities that are official or not as the first is, so that no fan's page stands beside
 * print as its equal. */
static const char *listed(struct explainer *explainer, const struct authority *cited, size_t count,
                          bool labelled)
{
    enum authority_kind last = NO_AUTHORITY;
    for (size_t i = 0; i < count && cited[i].kind; i++) {
        if (is_official(&cited[i]) != is_official(cited))
            continue;
        bool opens = labelled && cited[i].kind != last;
        if (i > 0)
            buffer_add_text(&explainer->text, opens ? ". " : "; ");
        if (opens)
            buffer_format(&explainer->text, "%s: ", labels[cited[i].kind]);
        authority_cite(&cited[i], &explainer->text);
        last = cited[i].kind;
    }
    return explainer_take_text(explainer);
}

void cite_rule(struct explainer *explainer, struct line *line, const struct trace_step *step)
{
    const struct authority *cited = step->cited.kind ? &step->cited : rules[step->rule].authorities;
    size_t count = step->cited.kind ? 1 : MOST_AUTHORITIES;
    line->authority_kind = authority_words[cited->kind];
    line->source = listed(explainer, cited, count, false);
    line->authority = listed(explainer, cited, count, true);
}

void cite_choice(struct explainer *explainer, struct line *line, const struct trace_step *choice)
{
    static const char *const whose[AUTHORITY_SLOTS] = {
        [NO_AUTHORITY] = "Left open by this ruleset",
        [AUTHORITY_PRINT] = "This ruleset's choice, which follows from print",
        [AUTHORITY_CARD] = "This ruleset's choice, which follows from a card",
        [AUTHORITY_UNOFFICIAL] = "This ruleset's choice, from the unofficial book",
        [AUTHORITY_INTERPRETATION] = "This ruleset's choice, an interpretation",
    };
    struct authority authority = answer_authority(choice->question, choice->answer);
    const struct answers *in_print =
        &explainer->rulesets.builtins[ruleset_builtin_find("publisher")].answers;
    bool silent =
        authority.kind == AUTHORITY_INTERPRETATION && in_print->to[choice->question] == ANSWER_OPEN;
    struct answer_word word;
    line->kind = LINE_CHOICE;
    line->question = questions[choice->question].key;
    line->answer = answer_value(choice->question, choice->answer, &word);
    if (line->answer.kind == VALUE_TEXT)
        line->answer.text = explainer_say(explainer, "%s", word.text);
    line->follows_print = (struct value){.kind = VALUE_FLAG, .number = is_official(&authority)};
    line->authority_kind = authority_words[authority.kind];
    line->source = authority.title ? listed(explainer, &authority, 1, false) : NULL;
    buffer_format(&explainer->text, "%s%s: %s = %s", whose[authority.kind],
                  silent ? " where print is silent" : "", line->question, word.text);
    if (line->source)
        buffer_format(&explainer->text, " (%s)", line->source);
    line->authority = explainer_take_text(explainer);
}

void add_caveats(struct explainer *explainer)
{
    bool told[QUESTION_COUNT] = {0};
    for (size_t i = 0; i < explainer->line_count; i++) {
        struct line *line = &explainer->lines[i];
        const struct trace_step *step = line->step;
        if (line->kind != LINE_CHOICE || !step || step->question == NO_QUESTION ||
            told[step->question])
            continue;
        const struct sourced_answer *sourced = sourced_answer(step->question, step->answer);
        if (sourced && sourced->caveat) {
            line->text = explainer_say(explainer, "%s %s", line->text, sourced->caveat);
            told[step->question] = true;
        }
    }
}
