/* The guarded parser, and JSON's numbers and strings. */
#include "log/formats/json/json.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/utf8.h"

/* yajl uses what its allocator returns without looking, so a failure jumps out of it instead. The
 * parser lists yajl's few blocks, to free them whatever state that left. */
static void **slot_of(struct json_parser *parser, const void *block)
{
    for (size_t i = 0; i < JSON_PARSER_BLOCKS; i++) {
        if (parser->blocks[i] == block)
            return &parser->blocks[i];
    }
    return NULL;
}

static void *resize_block(void *context, void *block, size_t size)
{
    struct json_parser *parser = context;
    void **slot = slot_of(parser, block);
    void *resized = slot ? realloc(block, size) : NULL;
    if (!resized)
        longjmp(parser->no_memory, 1);
    *slot = resized;
    return resized;
}

static void *new_block(void *context, size_t size)
{
    return resize_block(context, NULL, size);
}

static void free_block(void *context, void *block)
{
    void **slot = slot_of(context, block);
    if (slot)
        *slot = NULL;
    free(block);
}

bool json_parser_open(struct json_parser *parser, const yajl_callbacks *callbacks, void *context,
                      unsigned flags)
{
    memset(parser, 0, sizeof *parser);
    parser->flags = flags;
    if (setjmp(parser->no_memory) != 0)
        return false;
    yajl_alloc_funcs allocator = {new_block, resize_block, free_block, parser};
    parser->handle = yajl_alloc(callbacks, &allocator, context);
    yajl_config(parser->handle, yajl_dont_validate_strings, 1);
    yajl_config(parser->handle, yajl_allow_multiple_values, (parser->flags & JSON_SEVERAL) != 0);
    return true;
}

void json_parser_close(struct json_parser *parser)
{
    for (size_t i = 0; i < JSON_PARSER_BLOCKS; i++) {
        free(parser->blocks[i]);
        parser->blocks[i] = NULL;
    }
    parser->handle = NULL;
}

enum { ESCAPE_NONE, ESCAPE_BEGUN, ESCAPE_FIRST_DIGIT, ESCAPE_LAST_DIGIT = ESCAPE_FIRST_DIGIT + 3 };

/* False if the byte shows that a \u escape is half a surrogate pair. */
static bool follow_escape(struct json_parser *parser, unsigned char byte)
{
    if (parser->escape_state < ESCAPE_FIRST_DIGIT) {
        bool goes_on = byte == (parser->escape_state == ESCAPE_NONE ? '\\' : 'u');
        parser->escape_state = goes_on ? parser->escape_state + 1 : ESCAPE_NONE;
        parser->escape_code = 0;
        return goes_on || !parser->wants_low_surrogate;
    }
    parser->escape_code = parser->escape_code << 4 | ((byte & 0xfU) + (byte > '9' ? 9 : 0));
    if (parser->escape_state++ < ESCAPE_LAST_DIGIT)
        return true;
    parser->escape_state = ESCAPE_NONE;
    bool paired = (parser->escape_code >> 10 == 0xdc00 >> 10) == parser->wants_low_surrogate;
    parser->wants_low_surrogate = parser->escape_code >> 10 == 0xd800 >> 10;
    return paired;
}

/* How many leading bytes come before a lone surrogate shows itself. */
static size_t well_paired_size(struct json_parser *parser, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        if (parser->escape_state == ESCAPE_NONE && !parser->wants_low_surrogate) {
            const char *slash = memchr(bytes + at, '\\', size - at);
            if (!slash)
                break;
            at = (size_t)(slash - bytes);
        }
        if (!follow_escape(parser, (unsigned char)bytes[at]))
            return at;
    }
    return size;
}

static enum json_outcome outcome_of(struct json_parser *parser, yajl_status status)
{
    if (status == yajl_status_ok)
        return JSON_FED;
    parser->consumed = yajl_get_bytes_consumed(parser->handle);
    if (status == yajl_status_client_canceled)
        return JSON_STOPPED;
    /* The terse form is "parse error: WHAT\n", sometimes with a full stop. */
    const char *words = (const char *)yajl_get_error(parser->handle, 0, NULL, 0);
    const char *colon = strstr(words, ": ");
    words = colon ? colon + 2 : words;
    size_t size = strcspn(words, "\n");
    size -= size > 0 && words[size - 1] == '.';
    snprintf(parser->problem, sizeof parser->problem, "%.*s", (int)size, words);
    return JSON_MALFORMED;
}

static enum json_outcome feed(struct json_parser *parser, const char *bytes, size_t size)
{
    size_t good = parser->flags & JSON_ANY_TEXT ? size : well_paired_size(parser, bytes, size);
    yajl_status status = yajl_parse(parser->handle, (const unsigned char *)bytes, good);
    if (status != yajl_status_ok || good == size)
        return outcome_of(parser, status);
    parser->consumed = good;
    snprintf(parser->problem, sizeof parser->problem, "a \\u escape is half a surrogate pair");
    return JSON_MALFORMED;
}

enum json_outcome json_parser_feed(struct json_parser *parser, const char *bytes, size_t size)
{
    if (setjmp(parser->no_memory) != 0)
        return JSON_NO_MEMORY;
    return feed(parser, bytes, size);
}

enum json_outcome json_parser_finish(struct json_parser *parser)
{
    if (setjmp(parser->no_memory) != 0)
        return JSON_NO_MEMORY;
    return outcome_of(parser, yajl_complete_parse(parser->handle));
}

enum { MOST_DIGITS = 18, MOST_EXPONENT = 1 << 26 };

static size_t count_digits(const char *at, const char *end)
{
    size_t count = 0;
    while (at + count < end && at[count] >= '0' && at[count] <= '9')
        count++;
    return count;
}

static bool read_exponent(const char *at, const char *end, int64_t *exponent)
{
    *exponent = 0;
    if (at == end)
        return true;
    if (*at != 'e' && *at != 'E')
        return false;
    at++;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || at + count_digits(at, end) != end)
        return false;
    for (; at < end && *exponent < MOST_EXPONENT; at++)
        *exponent = *exponent * 10 + (*at - '0');
    *exponent = negative ? -*exponent : *exponent;
    return true;
}

/* Works on the digits, since a double would take 2.0000000000000001 for 2. */
bool json_whole_number(const char *bytes, size_t size, int64_t *value)
{
    const char *end = bytes + size;
    bool negative = size > 0 && *bytes == '-';
    bytes += size > 0 && (*bytes == '-' || *bytes == '+');
    size_t whole = count_digits(bytes, end);
    const char *stop = bytes + whole;
    if (stop < end && *stop == '.')
        stop += 1 + count_digits(stop + 1, end);
    int64_t places = 0;
    if (whole == 0 || !read_exponent(stop, end, &places))
        return false;
    places += (int64_t)whole; /* how many digits stand before the point */
    int64_t number = 0;
    for (int digits = 0; bytes < stop || (places > 0 && number > 0); places--) {
        bytes += bytes < stop && *bytes == '.';
        int digit = bytes < stop ? *bytes++ - '0' : 0;
        if (places <= 0 && digit != 0)
            return false;
        if (places <= 0)
            continue;
        digits += number > 0 || digit > 0;
        if (digits > MOST_DIGITS)
            return false;
        number = number * 10 + digit;
    }
    *value = negative ? -number : number;
    return true;
}

void json_write_string(struct buffer *buffer, const char *text)
{
    buffer_add_byte(buffer, '"');
    for (const char *end = text + strlen(text); text < end;) {
        struct json_escape escape = utf8_json_escape(text, (size_t)(end - text));
        if (escape.text[0] != '\0')
            buffer_add_text(buffer, escape.text);
        else
            buffer_add(buffer, text, escape.size);
        text += escape.size;
    }
    buffer_add_byte(buffer, '"');
}
