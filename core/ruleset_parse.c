/* Reading a ruleset's INI text. inih finds the sections and keys. Its settings are globals of the
 * whole process, so they are left alone, and it is handed lines on which they have no bearing: none
 * is indented, which would continue the value above, and none overflows its buffer. A value is
 * taken from the whole line, so that it may be long, or quoted around a comment's mark. */
#include <ini.h>
#include <stdio.h>

#include "core/base/spelling.h"
#include "core/base/utf8.h"
#include "core/ruleset.h"

enum { MOST_KEY_BYTES = 320 };

static const char blanks[] = " \t\r\f\v";

struct parser {
    const char *next, *end;
    int number;                    /* of the current line */
    char line[RULESET_PATH_BYTES]; /* tidied */
    const char *lent;              /* inih's copy of its start */
    bool awaits_key;               /* it is neither blank, a comment nor a section */
    int answered_on[QUESTION_COUNT];
    int name_line;
    struct ruleset_file *parsed;
    enum status status;
    struct error *error;
};

/* What a word processor puts in place of a plain character; else 0. */
static char plain_character(uint32_t code)
{
    switch (code) {
    case 0x00A0:
    case 0x202F:
        return ' ';
    case 0x2010:
    case 0x2011:
    case 0x2013:
        return '-';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201C:
    case 0x201D:
    case 0x201E:
        return '"';
    default:
        return 0;
    }
}

static bool ends_here(const char *rest)
{
    rest += strspn(rest, blanks);
    return *rest == '\0' || *rest == ';' || *rest == '#';
}

static enum status refuse_line(struct parser *parser)
{
    return error_input(parser->error, "`%s` is neither `question = answer` nor `[section]`",
                       error_excerpt_of(parser->line).text);
}

/* Copies the next line without its indentation, and no more of a comment than fits. */
static enum status tidy_line(struct parser *parser)
{
    const char *at = parser->next;
    const char *end = memchr(at, '\n', (size_t)(parser->end - at));
    parser->next = end ? end + 1 : parser->end;
    end = end ? end : parser->end;
    parser->number++;

    size_t size = 0;
    while (at < end && size + 4 < sizeof parser->line) {
        uint32_t code = 0;
        size_t width = utf8_decode(at, (size_t)(end - at), &code);
        if (width == 0 || code == 0)
            return error_input(parser->error, "it holds the byte 0x%02x, so " NOT_UNICODE,
                               (unsigned char)*at);
        char plain = (char)plain_character(code);
        code = plain ? (uint32_t)plain : code;
        if (code != 0xFEFF && (size > 0 || code > ' ' || !strchr(blanks, (int)code))) {
            memcpy(parser->line + size, plain ? &plain : at, plain ? 1 : width);
            size += plain ? 1 : width;
        }
        at += width;
    }
    parser->line[size] = '\0';
    if (at < end && !ends_here(parser->line))
        return error_input(parser->error, "the line is past the limit of %d bytes",
                           RULESET_PATH_BYTES - 4);
    return STATUS_OK;
}

/* inih would drop whatever follows a section's bracket. */
static enum status check_line(struct parser *parser, int room)
{
    const char *bracket = strchr(parser->line, ']');
    bool is_section = parser->line[0] == '[';
    parser->awaits_key = !is_section && !ends_here(parser->line);
    if (is_section && (!bracket || !ends_here(bracket + 1) || bracket + 2 - parser->line > room))
        return refuse_line(parser);
    return STATUS_OK;
}

static char *give_line(char *buffer, int room, void *stream)
{
    struct parser *parser = stream;
    if (parser->status == STATUS_OK && parser->awaits_key)
        parser->status = refuse_line(parser);
    if (parser->status != STATUS_OK || parser->next == parser->end)
        return NULL;
    parser->status = tidy_line(parser);
    if (parser->status == STATUS_OK)
        parser->status = check_line(parser, room);
    if (parser->status != STATUS_OK)
        return NULL;
    snprintf(buffer, (size_t)room, "%.*s", room - 2, parser->line);
    parser->lent = buffer;
    return buffer;
}

/* Cuts a value's quotes and the comment after it. */
static enum status cut_value(char **value, struct error *error)
{
    char *start = *value + strspn(*value, blanks);
    char *end = start;
    if (*start == '"' || *start == '\'') {
        end = strchr(start + 1, *start);
        if (!end || !ends_here(end + 1))
            return error_input(error, "`%s` does not end at its closing quote",
                               error_excerpt_of(start).text);
        start++;
    } else {
        while (*end != '\0' && *end != ';' && (*end != '#' || (end > start && end[-1] > ' ')))
            end++;
        while (end > start && strchr(blanks, end[-1]))
            end--;
    }
    *end = '\0';
    *value = start;
    return STATUS_OK;
}

/* Sets `name` or `extends`. */
static enum status set_text(struct parser *parser, const char *key, const char *value, char *text,
                            size_t room, int *line)
{
    if (*value == '\0' || strlen(value) >= room)
        return error_input(parser->error, "`%s` needs a value of 1 to %zu bytes", key, room - 1);
    if (*line > 0 && strcmp(text, value) != 0)
        return error_input(parser->error, "`%s` is already `%s` on line %d", key,
                           error_excerpt_of(text).text, *line);
    memcpy(text, value, strlen(value) + 1);
    *line = parser->number;
    return STATUS_OK;
}

/* A key is read within its section, or else as a whole question. */
static enum status find_question(const char *section, const char *key, int *question,
                                 struct error *error)
{
    char whole[MOST_KEY_BYTES];
    snprintf(whole, sizeof whole, "%s%s%s", section, *section ? "." : "", key);
    struct error unused;
    if (question_parse(whole, strlen(whole), question, error) == STATUS_OK ||
        question_parse(key, strlen(key), question, &unused) == STATUS_OK)
        return STATUS_OK;

    /* A right key under a wrong section, or under none, is nearer than spelling says. */
    for (int other = 0; other < QUESTION_COUNT; other++) {
        const char *meant = questions[other].key;
        if (spelling_compare(key, strlen(key), strchr(meant, '.') + 1) == SPELLING_SAME)
            return error_input(error, "unknown question `%s`; did you mean `%s`?",
                               error_excerpt_of(whole).text, meant);
    }
    struct suggestion suggestion = suggestion_start(whole, strlen(whole));
    suggestion_offer(&suggestion, "extends");
    if (suggestion.word)
        return error_input(error, "unknown key `%s`; did you mean `extends`?",
                           error_excerpt_of(whole).text);
    return error->status;
}

static enum status read_key(struct parser *parser, const char *section, const char *key,
                            char *value)
{
    struct ruleset_file *parsed = parser->parsed;
    TRY(cut_value(&value, parser->error));
    if (spelling_compare(key, strlen(key), "extends") == SPELLING_SAME)
        return set_text(parser, "extends", value, parsed->extends, sizeof parsed->extends,
                        &parsed->extends_line);
    if (spelling_compare(key, strlen(key), "name") == SPELLING_SAME)
        return set_text(parser, "name", value, parsed->name, sizeof parsed->name,
                        &parser->name_line);

    int question = 0;
    int32_t answer = 0;
    TRY(find_question(section, key, &question, parser->error));
    TRY(answer_parse(question, value, strlen(value), &answer, parser->error));
    int32_t earlier = parsed->answers.to[question];
    if (earlier != ANSWER_UNSET && earlier != answer)
        return error_input(parser->error, "`%s` is `%s` here, but `%s` on line %d",
                           questions[question].key, answer_word(question, answer).text,
                           answer_word(question, earlier).text, parser->answered_on[question]);
    parsed->answers.to[question] = answer;
    parser->answered_on[question] = parser->number;
    return STATUS_OK;
}

static int take_key(void *context, const char *section, const char *key, const char *value)
{
    struct parser *parser = context;
    if (value) {
        parser->awaits_key = false;
        parser->status = read_key(parser, section, key, parser->line + (value - parser->lent));
    }
    return parser->status == STATUS_OK;
}

enum status ruleset_parse(const char *file, const char *text, size_t size,
                          struct ruleset_file *parsed, struct error *error)
{
    parsed->name[0] = parsed->extends[0] = '\0';
    parsed->extends_line = 0;
    answers_unset(&parsed->answers);
    struct parser parser = {.next = text, .end = text + size, .parsed = parsed, .error = error};
    int bad_line = ini_parse_stream(give_line, &parser, take_key, &parser);
    if (parser.status != STATUS_OK)
        return error_prefix(error, "%s:%d", file, parser.number);
    if (bad_line < 0)
        return error_memory(error);
    if (bad_line > 0)
        return error_input(error, "%s:%d: expected `question = answer` or `[section]`", file,
                           bad_line);
    return STATUS_OK;
}
