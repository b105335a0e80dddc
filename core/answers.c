/* Reading and writing questions and their answers. */
#include <stdio.h>
#include <string.h>

#include "core/base/spelling.h"
#include "core/limits.h"
#include "core/questions.h"

static const char *const words[] = {
    [A_NO] = "no",
    [A_YES] = "yes",
    [A_UNDISPUTED] = "undisputed",
    [A_UNTIL_DEPARTURE] = "until-departure",
    [A_UNTIL_BOUNDARY] = "until-boundary",
    [A_FIRST_QUALIFIER] = "first-qualifier",
    [A_LATEST_QUALIFIER] = "latest-qualifier",
    [A_ALL_QUALIFIERS] = "all-qualifiers",
    [A_WHEN_PAID] = "when-paid",
    [A_ALWAYS] = "always",
    [A_TOTAL] = "total",
    [A_EACH] = "each",
    [A_ALL] = "all",
    [A_DESERT] = "desert",
    [A_CLAIMS] = "claims",
    [A_HARVESTS] = "harvests",
    [A_FREE_RATE] = "free-rate",
    [A_PLUS_ONE] = "plus-one",
    [A_FREE_USED] = "free-used",
    [A_TOTAL_USED] = "total-used",
    [A_REFUND] = "refund",
    [A_CURRENT] = "current",
    [A_SNAPSHOT] = "snapshot",
    [A_KEPT] = "kept",
    [A_LOST] = "lost",
    [A_LIMIT] = "limit",
    [A_SEVEN] = "seven",
    [A_REQUOTED] = "requoted",
    [A_WITH_TLEILAXU] = "with-tleilaxu",
    [A_NEVER] = "never",
    [A_EXEMPT] = "exempt",
    [A_BINDS] = "binds",
    [A_EMPEROR] = "emperor",
    [A_ALLY] = "ally",
    [A_ALL_FREE] = "all-free",
    [A_ORDINARY_ONLY] = "ordinary-only",
    [A_BEFORE] = "before",
    [A_AFTER] = "after",
    [A_PER_CYBORG] = "per-cyborg",
    [A_PER_REQUEST] = "per-request",
    [A_PARTIAL] = "partial",
    [A_PAIRS] = "pairs",
    [A_PREVENTED] = "prevented",
    [A_SURVIVES] = "survives",
    [A_ALLOWED] = "allowed",
    [A_REFUSED] = "refused",
    [A_GUILD_ONLY] = "guild-only",
    [A_SHARED] = "shared",
    [A_WHILE_HIGH] = "while-high",
    [A_PHASE] = "phase",
    [A_ARRAKIS] = "arrakis",
    [A_ANY] = "any",
    [A_BANK] = "bank",
    [A_GUILD] = "guild",
    [A_WORLDS] = "worlds",
    [A_CLOSED] = "closed",
    [A_OPEN] = "open",
    [A_OFF_PLANET] = "off-planet",
    [A_RESERVES_ONLY] = "reserves-only",
    [A_PRESENCE] = "presence",
    [A_QUALIFICATION] = "qualification",
    [A_BY_TYPE] = "by-type",
    [A_RICHESE] = "richese",
    [A_COUNTS] = "counts",
    [A_NEEDED] = "needed",
    [A_NONE] = "none",
};

static const char open_word[] = "unresolved";

void answers_standard(struct answers *answers)
{
    for (int question = 0; question < QUESTION_COUNT; question++)
        answers->to[question] = questions[question].standard;
}

void answers_unset(struct answers *overlay)
{
    for (int question = 0; question < QUESTION_COUNT; question++)
        overlay->to[question] = ANSWER_UNSET;
}

void answers_overlay(struct answers *answers, const struct answers *overlay)
{
    for (int question = 0; question < QUESTION_COUNT; question++)
        answers->to[question] =
            overlay->to[question] == ANSWER_UNSET ? answers->to[question] : overlay->to[question];
}

static int find_question(const char *typed, size_t size)
{
    /* Files mostly spell it exactly, which is far cheaper to find. */
    for (int question = 0; size > 0 && question < QUESTION_COUNT; question++) {
        const char *key = questions[question].key;
        if (key[0] == typed[0] && strlen(key) == size && memcmp(key, typed, size) == 0)
            return question;
    }
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (spelling_compare(typed, size, questions[question].key) == SPELLING_SAME)
            return question;
    }
    return NO_QUESTION;
}

/* The same, for a key whose world or faction is written as it may be in a log: `free_rate.BG`. */
static int find_named_question(const char *typed, size_t size, enum name_style style)
{
    const char *end = typed + size;
    const char *first = memchr(typed, '.', size);
    const char *second = first ? memchr(first + 1, '.', (size_t)(end - first - 1)) : NULL;
    if (!second || size > LIMIT_ID_BYTES)
        return NO_QUESTION;
    int world = names_find(&world_names, first + 1, (size_t)(second - first - 1), style);
    int faction = names_find(&faction_names, second + 1, (size_t)(end - second - 1), style);
    char key[2 * LIMIT_ID_BYTES] = "";
    if (world > 0)
        snprintf(key, sizeof key, "%.*s.%s%.*s", (int)(first - typed), typed,
                 world_names.words[world], (int)(end - second), second);
    else if (faction > 0)
        snprintf(key, sizeof key, "%.*s.%s", (int)(second - typed), typed,
                 faction_names.words[faction]);
    return find_question(key, strlen(key));
}

enum status question_parse(const char *typed, size_t size, int *question, struct error *error)
{
    *question = find_question(typed, size);
    if (*question == NO_QUESTION)
        *question = find_named_question(typed, size, NAME_WHOLE);
    if (*question != NO_QUESTION)
        return STATUS_OK;
    struct suggestion suggestion = suggestion_start(typed, size);
    for (int offered = 0; offered < QUESTION_COUNT; offered++)
        suggestion_offer(&suggestion, questions[offered].key);
    int shortened = find_named_question(typed, size, NAME_PREFIX);
    return error_input(error, "unknown question `%s`; did you mean `%s`?",
                       error_excerpt(typed, size).text,
                       shortened == NO_QUESTION ? suggestion.nearest : questions[shortened].key);
}

/* A whole number, also when it is written as 2.0. */
static enum status number_parse(const struct question *question, const char *typed, size_t size,
                                int32_t *answer, struct error *error)
{
    size_t digits = 0;
    int32_t value = 0;
    while (digits < size && typed[digits] >= '0' && typed[digits] <= '9' && value <= question->most)
        value = value * 10 + (typed[digits++] - '0');
    size_t end = digits;
    if (end + 1 < size && typed[end] == '.') {
        for (end++; end < size && typed[end] == '0';)
            end++;
    }
    if (digits == 0 || end < size || value > question->most)
        return error_input(error, "`%s` is no answer to `%s`; expected a whole number from 0 to %d",
                           error_excerpt(typed, size).text, question->key, question->most);
    *answer = value;
    return STATUS_OK;
}

static bool means(const char *typed, size_t size, int answer)
{
    const char *other = answer == A_YES ? "true" : answer == A_NO ? "false" : "";
    return spelling_compare(typed, size, words[answer]) == SPELLING_SAME ||
           spelling_compare(typed, size, other) == SPELLING_SAME;
}

enum status answer_parse(int question, const char *typed, size_t size, int32_t *answer,
                         struct error *error)
{
    const struct question *asked = &questions[question];
    if (asked->answer_count == 0)
        return number_parse(asked, typed, size, answer, error);
    *answer = ANSWER_OPEN;
    if (spelling_compare(typed, size, open_word) == SPELLING_SAME)
        return STATUS_OK;
    for (int i = 0; i < asked->answer_count; i++) {
        *answer = asked->answers[i];
        if (means(typed, size, *answer))
            return STATUS_OK;
    }
    struct suggestion suggestion = suggestion_start(typed, size);
    char list[MOST_ANSWERS * sizeof(struct answer_word)];
    size_t used = 0;
    for (int i = 0; i < asked->answer_count; i++) {
        suggestion_offer(&suggestion, words[asked->answers[i]]);
        used += (size_t)snprintf(list + used, sizeof list - used, "%s, ", words[asked->answers[i]]);
    }
    suggestion_offer(&suggestion, open_word);
    return error_input(error, "`%s` is no answer to `%s`; did you mean `%s`? It takes %sor %s",
                       error_excerpt(typed, size).text, asked->key, suggestion.nearest, list,
                       open_word);
}

enum status answers_set(struct answers *answers, const char *question, const char *answer,
                        struct error *error)
{
    int asked = 0;
    int32_t value = 0;
    TRY(question_parse(question, strlen(question), &asked, error));
    TRY(answer_parse(asked, answer, strlen(answer), &value, error));
    answers->to[asked] = value;
    return STATUS_OK;
}

struct answer_word answer_word(int question, int32_t answer)
{
    struct answer_word word;
    if (answer >= 0 && questions[question].answer_count == 0)
        snprintf(word.text, sizeof word.text, "%d", answer);
    else
        snprintf(word.text, sizeof word.text, "%s", answer < 0 ? open_word : words[answer]);
    return word;
}
