/* From what was written to a name's number. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "core/base/spelling.h"
#include "core/names.h"

/* The set of numbers whose name or alias matches in that way. */
static uint64_t matching(const struct names *names, const char *typed, size_t size,
                         enum spelling_match match)
{
    uint64_t found = 0;
    for (int value = 0; value < names->count; value++) {
        if (names_allow(names, value) &&
            spelling_compare(typed, size, names->words[value]) == match)
            found |= BIT(value);
    }
    for (const struct alias *alias = names->aliases; alias && alias->word; alias++) {
        if (match == SPELLING_SAME && spelling_compare(typed, size, alias->word) == match)
            found |= BIT(alias->value);
    }
    return found & names->allowed;
}

/* "The Emperor" and "House Atreides" are the Emperor and Atreides. */
static size_t article_size(const char *typed, size_t size)
{
    static const char *const articles[] = {"the", "house"};
    for (size_t i = 0; i < LENGTH(articles); i++) {
        size_t length = strlen(articles[i]);
        if (size > length + 1 && (typed[length] == ' ' || typed[length] == '_') &&
            spelling_compare(typed, length, articles[i]) == SPELLING_SAME)
            return length + 1;
    }
    return 0;
}

static uint64_t candidates(const struct names *names, const char *typed, size_t size,
                           enum name_style style)
{
    size_t skipped = article_size(typed, size);
    uint64_t found = matching(names, typed + skipped, size - skipped, SPELLING_SAME);
    if (found != 0 || style != NAME_PREFIX || skipped > 0)
        return found;
    found = matching(names, typed, size, SPELLING_PREFIX);
    for (uint64_t later = names->additions; later != 0; later &= later - 1) {
        uint64_t older = found & (BIT(__builtin_ctzll(later)) - 1);
        if (older != 0)
            return older;
    }
    return found;
}

int names_find(const struct names *names, const char *typed, size_t size, enum name_style style)
{
    if (size == 0)
        return -1;
    for (uint64_t left = names->allowed; left != 0; left &= left - 1) {
        int value = __builtin_ctzll(left);
        const char *word = names->words[value];
        if (word[0] == typed[0] && strlen(word) == size && memcmp(word, typed, size) == 0)
            return value;
    }
    uint64_t found = candidates(names, typed, size, style);
    return set_size(found) == 1 ? __builtin_ctzll(found) : -1;
}

static struct suggestion suggest(const struct names *names, const char *typed, size_t size)
{
    struct suggestion suggestion = suggestion_start(typed, size);
    for (int offered = 0; offered < names->count; offered++) {
        if (names_allow(names, offered))
            suggestion_offer(&suggestion, names->words[offered]);
    }
    return suggestion;
}

bool names_could_be(const struct names *names, const char *typed, size_t size,
                    enum name_style style)
{
    return candidates(names, typed, size, style) != 0;
}

int names_nearness(const struct names *names, const char *typed, size_t size, enum name_style style)
{
    if (names_could_be(names, typed, size, style))
        return 1;
    struct suggestion suggestion = suggest(names, typed, size);
    return suggestion.word ? -(int)suggestion.distance : INT_MIN;
}

static void list_words(const struct names *names, uint64_t set, char *list, size_t room)
{
    size_t size = 0;
    list[0] = '\0';
    for (int value = 0; value < names->count; value++) {
        if ((set & BIT(value)) && size < room)
            size += (size_t)snprintf(list + size, room - size, "%s%s", size ? ", " : "",
                                     names->words[value]);
    }
}

enum status names_parse(const struct names *names, const char *typed, size_t size,
                        enum name_style style, int32_t *value, struct error *error)
{
    int found = names_find(names, typed, size, style);
    if (found >= 0) {
        *value = found;
        return STATUS_OK;
    }
    struct excerpt shown = error_excerpt(typed, size);
    char list[ERROR_MESSAGE_BYTES / 2];
    uint64_t several = candidates(names, typed, size, style);
    if (several != 0) {
        list_words(names, several, list, sizeof list);
        return error_input(error, "ambiguous %s `%s`: it could be %s", names->kind, shown.text,
                           list);
    }
    struct suggestion suggestion = suggest(names, typed, size);
    if (suggestion.word)
        return error_input(error, "unknown %s `%s`; did you mean `%s`?", names->kind, shown.text,
                           suggestion.word);
    list_words(names, names->allowed, list, sizeof list);
    return error_input(error, "unknown %s `%s`; expected one of %s", names->kind, shown.text, list);
}
