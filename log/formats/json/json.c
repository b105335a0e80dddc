/* Whole documents, their values, and JSON's numbers and strings. */
#include "log/formats/json/json.h"

#include "core/base/utf8.h"
#include "log/formats/json/json_reader.h"

static enum status locate(const char *bytes, size_t at, struct error *error)
{
    size_t line = 1;
    size_t start = 0;
    for (size_t i = 0; i + 1 < at; i++) {
        if (bytes[i] == '\n') {
            line++;
            start = i + 1;
        }
    }
    if (line == 1)
        return error_prefix(error, "bad JSON at byte %zu", at);
    return error_prefix(error, "bad JSON at line %zu, byte %zu", line, at - start);
}

enum status json_parse(const char *bytes, size_t size, unsigned flags, struct arena *arena,
                       const struct json **root, struct error *error)
{
    struct json_reader reader = {.flags = flags, .arena = arena};
    enum status status = json_feed(&reader, bytes, size);
    size_t at = reader.consumed < size ? reader.consumed : size;
    if (status == STATUS_OK)
        status = json_feed(&reader, NULL, 0);
    *root = status == STATUS_OK ? json_take(&reader) : NULL;
    json_reader_free(&reader);
    if (status != STATUS_OK)
        *error = reader.error;
    return status == STATUS_BAD_INPUT ? locate(bytes, at, error) : status;
}

const struct json *json_member(const struct json *object, const char *key)
{
    if (!json_is(object, JSON_OBJECT))
        return NULL;
    JSON_FOR_EACH (member, object) {
        if (strcmp(member->key, key) == 0)
            return member->kind == JSON_NULL ? NULL : member;
    }
    return NULL;
}

const char *json_text(const struct json *string)
{
    return json_is(string, JSON_STRING) && strlen(string->text) == string->size ? string->text
                                                                                : NULL;
}

bool json_integer(const struct json *number, int64_t *value)
{
    return (json_is(number, JSON_NUMBER) || json_is(number, JSON_STRING)) &&
           json_whole_number(number->text, number->size, value);
}

bool json_within(const struct json *number, int64_t least, int64_t most, int64_t *value)
{
    return json_integer(number, value) && *value >= least && *value <= most;
}

const char *json_text_of(const struct json *object, const char *key)
{
    return json_text(json_member(object, key));
}

bool json_says(const struct json *object, const char *key, const char *text)
{
    const char *value = json_text_of(object, key);
    return value && strcmp(value, text) == 0;
}

bool json_flag(const struct json *object, const char *key)
{
    return json_is(json_member(object, key), JSON_TRUE);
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
