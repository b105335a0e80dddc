#include "core/rules/hearing/hearing.h"

#include <stdlib.h>

bool hearing_prepare(struct hearing *hearing)
{
    hearing->failed = false;
    return ARRAY_RESERVE(hearing->branches, hearing->capacity, 1);
}

void hearing_free(struct hearing *hearing)
{
    free(hearing->branches);
    buffer_free(&hearing->scratch);
    *hearing = (struct hearing){0};
}

static bool keep_condition(struct hearing *hearing)
{
    struct doubts *doubts = hearing->doubts;
    size_t depth = (size_t)hearing->reading.depth;
    if (doubts->term_count + depth > MOST_TERMS)
        return false;
    if (!ARRAY_RESERVE(doubts->terms, doubts->term_capacity, doubts->term_count + depth)) {
        hearing->failed = true;
        return false;
    }
    memcpy(doubts->terms + doubts->term_count, hearing->reading.terms,
           depth * sizeof *doubts->terms);
    hearing->outcome->condition = (struct condition){(uint32_t)doubts->term_count, (uint32_t)depth};
    doubts->term_count += depth;
    return true;
}

void hearing_branch(struct hearing *hearing, rule_function *rule, const struct game *game,
                    const struct event *event)
{
    while (!hearing->reading.lost && keep_condition(hearing)) {
        if (!reading_next(&hearing->reading))
            return;
        if (hearing->count == MOST_BRANCHES)
            break;
        if (!ARRAY_RESERVE(hearing->branches, hearing->capacity, hearing->count + 1)) {
            hearing->failed = true;
            break;
        }
        hearing_open_branch(hearing, &hearing->branches[hearing->count++]);
        rule(game, event, hearing);
    }
    hearing->reading.lost = true;
}

static int32_t choose(struct hearing *hearing, int question)
{
    const struct question *asked = &questions[question];
    struct term term = {(uint32_t)question, (uint16_t)(BIT(asked->answer_count) - 1), 0};
    int index = 0;
    for (; index < asked->answer_count - 1; index++) {
        term.chosen = (uint16_t)BIT(index);
        if (reading_holds(&hearing->reading, term))
            break;
    }
    return asked->answers[index];
}

int32_t ask_aloud(struct hearing *hearing, int question)
{
    const struct question *asked = &questions[question];
    int32_t answer = answer_to(hearing->answers, question);
    if (answer == ANSWER_OPEN) {
        SAY(hearing, STEP(STEP_CHOICE, NO_RULE, question, .basis = NO_SEQ, .general = true),
            "%s This ruleset leaves that open.", asked->asks);
        return choose(hearing, question);
    }
    /* A number that stands as it is printed is no choice. */
    if (asked->answer_count > 0 || answer != asked->standard)
        SAY(hearing, STEP(STEP_CHOICE, NO_RULE, question, .basis = NO_SEQ, .general = true),
            "%s This ruleset answers %s.", asked->asks, answer_word(question, answer).text);
    return answer;
}

static void add_finding(struct hearing *hearing, struct finding finding, const char *format,
                        va_list arguments)
{
    finding.message = hearing->texts ? arena_format_list(hearing->texts, format, arguments) : "";
    if (!finding.message) {
        hearing->failed = true;
        finding.message = "";
    }
    if (hearing->outcome->finding_count < MOST_FINDINGS)
        hearing->outcome->findings[hearing->outcome->finding_count++] = finding;
}

void breach_against(struct hearing *hearing, int rule, int faction, uint32_t others, int world,
                    const char *format, ...)
{
    struct finding finding = {.rule = rule,
                              .faction = faction,
                              .others = others,
                              .world = is_world(world) ? world : 0,
                              .recorded = NO_FIGURE,
                              .derived = NO_FIGURE};
    va_list arguments;
    va_start(arguments, format);
    add_finding(hearing, finding, format, arguments);
    va_end(arguments);
    SAY_IN_GENERAL(hearing, rule);
}

void dispute(struct hearing *hearing, struct finding finding, const char *format, ...)
{
    finding.claim = true;
    va_list arguments;
    va_start(arguments, format);
    add_finding(hearing, finding, format, arguments);
    va_end(arguments);
}

const char *list_factions(struct hearing *hearing, uint32_t set, const char *conjunction)
{
    buffer_clear(&hearing->scratch);
    factions_describe(set ? set : BIT(FACTION_NONE), conjunction, &hearing->scratch);
    hearing->failed |= hearing->scratch.failed;
    return buffer_text(&hearing->scratch);
}

void hearing_say(struct hearing *hearing, struct trace_step step, const char *format, ...)
{
    struct trace *trace = hearing->trace;
    const struct reading *reading = &hearing->reading;
    if (reading->depth < reading->planned)
        return; /* the run before this one said it */
    va_list arguments;
    va_start(arguments, format);
    step.text = arena_format_list(&trace->texts, format, arguments);
    va_end(arguments);
    if (step.kind == STEP_RULE && !step.cited.kind && !is_official(rules[step.rule].authorities)) {
        step.kind = STEP_CHOICE;
        step.question = rules[step.rule].question;
    }
    if (step.question != NO_QUESTION)
        step.answer = answer_to(hearing->answers, step.question);
    step.share = step.reach = BIT(MOST_DECISIONS - reading->depth);
    for (int i = 0; i < reading->depth; i++)
        step.reach += reading->untried[i] ? 0 : BIT(MOST_DECISIONS - 1 - i);
    if (reading->depth > 0) {
        buffer_clear(&hearing->scratch);
        terms_describe(reading->terms, (size_t)reading->depth, &hearing->scratch);
        step.when = arena_format(&trace->texts, "%s", buffer_text(&hearing->scratch));
        trace->failed |= !step.when || hearing->scratch.failed;
    }
    trace_add(trace, step);
}
