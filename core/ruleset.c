/* The built-in rulesets, and a ruleset's canonical form. */
#include "core/ruleset.h"

#include <stdio.h>
#include <strings.h>
#include <xxhash.h>

#include "core/base/embedded.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"

/* Room for the canonical line of any question. */
enum { CANONICAL_LINE_BYTES = 96 };

static const char reserved_prefix[] = "dunelog-";

const int later_answers[LATER_ANSWERS] = {
    Q_COLLECTION_GIEDI_FOLLOWS_SHARE,
    Q_COLLECTION_CONTESTED_STRONGHOLD,
    Q_INCOME_RICHESE_OWN_PART,
    Q_REVIVAL_EMPEROR_ALLY_PRICE,
    Q_REVIVAL_IX_BONUS_INCOME,
    Q_REVIVAL_LA_LA_LA_STOPS_IX_BONUS,
    Q_REVIVAL_PREVENTION_STOPS_KARAMA,
    Q_BATTLE_DEFEAT_OWN_PROMISE,
    Q_BATTLE_ANSWER_AGAIN,
    Q_BATTLE_PLAIN_SARDAUKAR_SPICE,
    Q_FACE_DANCE_FROM_GARRISON,
    Q_PLAY_OUT_OF_PHASE,
    Q_VICTORY_EMPEROR_COUNTS_TWICE,
};

const char *ruleset_builtin_name(size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (!built_in_rulesets[i].name)
            return NULL;
    }
    return built_in_rulesets[index].name;
}

int ruleset_builtin_find(const char *name)
{
    for (int i = 0; built_in_rulesets[i].name; i++) {
        if (strcmp(name, built_in_rulesets[i].name) == 0)
            return i;
    }
    for (int i = 0; built_in_rulesets[i].name; i++) {
        if (spelling_compare(name, strlen(name), built_in_rulesets[i].name) == SPELLING_SAME)
            return i;
    }
    return -1;
}

enum status ruleset_builtin(size_t index, struct answers *answers, struct error *error)
{
    struct answers above;
    answers_unset(&above);
    for (int depth = 0, next = (int)index; depth <= LIMIT_EXTENDS && next >= 0; depth++) {
        const struct embedded_file *file = &built_in_rulesets[next];
        struct ruleset_file parsed;
        TRY(ruleset_parse(file->name, file->text, strlen(file->text), &parsed, error));
        answers_overlay(&parsed.answers, &above);
        above = parsed.answers;
        if (parsed.extends[0] == '\0') {
            answers_standard(answers);
            answers_overlay(answers, &above);
            return STATUS_OK;
        }
        next = ruleset_builtin_find(parsed.extends);
    }
    return error_failed(error, "the built-in ruleset `%s` does not lead back to `standard`",
                        built_in_rulesets[index].name);
}

const char *ruleset_builtin_about(size_t index, size_t *size)
{
    const char *about = built_in_rulesets[index].text;
    about += strspn(about, "; ");
    *size = strcspn(about, "\n");
    return about;
}

enum status ruleset_check_name(const char *name, struct error *error)
{
    size_t size = strlen(name);
    struct excerpt shown = error_excerpt(name, size);
    if (size == 0 || size > LIMIT_ID_BYTES || utf8_valid_size(name, size) < size)
        return error_input(error, "`%s` is no name for a ruleset; expected 1 to %d bytes of UTF-8",
                           shown.text, LIMIT_ID_BYTES);
    if (strncasecmp(name, reserved_prefix, strlen(reserved_prefix)) == 0)
        return error_input(error,
                           "`%s` is no name for your own ruleset: names that start with `%s` are "
                           "kept for built-in ones",
                           shown.text, reserved_prefix);
    return STATUS_OK;
}

size_t ruleset_differences(const struct answers *answers, int sorted[QUESTION_COUNT])
{
    size_t count = 0;
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (answers->to[question] == questions[question].standard)
            continue;
        size_t at = count++;
        for (; at > 0 && strcmp(questions[sorted[at - 1]].key, questions[question].key) > 0; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = question;
    }
    return count;
}

struct canonical {
    char text[QUESTION_COUNT * CANONICAL_LINE_BYTES];
    size_t size;
};

static void write_canonical(const struct answers *answers, struct canonical *canonical)
{
    int sorted[QUESTION_COUNT];
    size_t count = ruleset_differences(answers, sorted);
    canonical->size = 0;
    for (size_t i = 0; i < count; i++) {
        int question = sorted[i];
        char *line = canonical->text + canonical->size;
        snprintf(line, CANONICAL_LINE_BYTES, "%s=%s\n", questions[question].key,
                 answer_word(question, answers->to[question]).text);
        canonical->size += strlen(line);
    }
}

void ruleset_write(const struct answers *answers, struct buffer *text)
{
    struct canonical canonical;
    write_canonical(answers, &canonical);
    buffer_add(text, canonical.text, canonical.size);
}

enum status ruleset_read(const char *text, size_t size, struct answers *answers,
                         struct error *error)
{
    answers_standard(answers);
    for (const char *end = text + size; text < end;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *equals = newline ? memchr(text, '=', (size_t)(newline - text)) : NULL;
        if (!equals)
            return error_input(error, "`%s` is no line of a stored ruleset",
                               error_excerpt(text, (size_t)(end - text)).text);
        int question = 0;
        TRY(question_parse(text, (size_t)(equals - text), &question, error));
        TRY(answer_parse(question, equals + 1, (size_t)(newline - equals - 1),
                         &answers->to[question], error));
        text = newline + 1;
    }
    return STATUS_OK;
}

struct ruleset_digest ruleset_digest(const struct answers *answers)
{
    struct canonical canonical;
    canonical.text[0] = '\0';
    write_canonical(answers, &canonical);
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(canonical.text, canonical.size));
    struct ruleset_digest digest;
    memcpy(digest.bytes, hash.digest, sizeof digest.bytes);
    return digest;
}
