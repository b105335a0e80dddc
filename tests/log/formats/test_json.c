#include "core/limits.h"
#include "log/formats/json/json_reader.h"
#include "tests/support/test.h"

static struct arena arena;
static struct error error;

static const struct json *parse(const char *text, unsigned flags)
{
    const struct json *root = NULL;
    json_parse(text, strlen(text), flags, &arena, &root, &error);
    return root;
}

/* Members are found by key and listed in order; null, and another kind, are absent. */
TEST(tree)
{
    const struct json *root = parse("{\"a\":[1,\"2\",3.0],\"b\":null,\"c\":\"\\ud83c\\udfdc\"}", 0);
    int64_t digits = 0;
    JSON_FOR_EACH (item, json_member(root, "a")) {
        int64_t number = 0;
        ck_assert(json_integer(item, &number));
        digits = digits * 10 + number;
    }
    ck_assert_int_eq(digits, 123);
    ck_assert_ptr_null(json_member(root, "b"));
    ck_assert_ptr_null(json_text(json_member(root, "a")));
    ck_assert_str_eq(json_text(json_member(root, "c")), "\U0001f3dc");
    ck_assert_ptr_null(json_text(parse("\"a\\u0000b\"", 0)));
}

static const char *const refusals[][2] = {
    {"{\"k\":1,\"j\":2,\"k\":3}", "has a key twice"},
    {"\"\xc0\xaf\"", "not UTF-8"},
    {"\"\\ud800\"", "half a surrogate pair"},
    {"\"\\udc00\"", "half a surrogate pair"},
    {"\"\\ud800\\u0041\"", "half a surrogate pair"},
    {"[1,\n2", "line 2"},
    {"1 2", "trailing"},
    {"", "premature"},
};

/* What yajl would let through is refused, and so is what it would not. */
TEST_LOOP(strictness, LENGTH(refusals))
{
    ck_assert_ptr_null(parse(refusals[_i][0], 0));
    ck_assert_msg(strstr(error.message, refusals[_i][1]), "%s", error.message);
}

/* Half a pair passes where any text may, and an escaped backslash before `u` is no escape. */
TEST(surrogates_that_pass)
{
    ck_assert_ptr_nonnull(parse("\"\\ud800\"", JSON_ANY_TEXT));
    ck_assert_str_eq(json_text(parse("\"\\\\ud800\"", 0)), "\\ud800");
}

/* Nesting reads up to its limit and no further. */
TEST_LOOP(nesting, 2)
{
    char text[2 * LIMIT_NESTING + 3] = "";
    size_t depth = LIMIT_NESTING + (size_t)_i;
    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    ck_assert((parse(text, 0) == NULL) == _i);
}

/* Items come whole and in order however they are cut, also if every piece ends inside one. */
TEST(items_in_pieces_of_any_size)
{
    static const char text[] = "[{\"n\":0,\"s\":\"a\\n\"},{\"n\":1,\"s\":\"a\\n\"}] "
                               "{\"n\":2,\"s\":\"a\\n\"}{\"n\":3,\"s\":\"a\\n\"}";
    for (size_t step = 1; step < sizeof text; step++) {
        struct json_reader json = {.item = "a row"};
        int64_t count = 0;
        int64_t number = 0;
        for (size_t at = 0; at < strlen(text); at += step) {
            ck_assert_int_eq(json_feed(&json, text + at, strnlen(text + at, step)), STATUS_OK);
            for (const struct json *item = NULL; (item = json_take(&json)); count++) {
                ck_assert(json_integer(json_member(item, "n"), &number) && number == count);
                ck_assert_str_eq(json_text(json_member(item, "s")), "a\n");
            }
        }
        ck_assert_int_eq(count, 4);
        ck_assert_int_eq(json_feed(&json, "7 ", 2), STATUS_BAD_INPUT);
        ck_assert_str_eq(json.error.message, "expected a row, which is an object");
        json_reader_free(&json);
    }
}

/* A number is whole by its digits, not by the nearest double. */
TEST(whole_numbers)
{
    static const struct {
        const char *text;
        int64_t value;
    } whole[] = {{"2", 2},   {"2.000", 2},  {"20e-1", 2},         {"0.02E+2", 2},
                 {"-7", -7}, {"1e3", 1000}, {"0e999999999999", 0}};
    static const char *const others[] = {
        "2.5", "2.0000000000000001",  "1e-1", "1e18", "1e999999999999", "", "-", "2e", "0x10",
        "2 2", "18446744073709551618"};
    int64_t value = 0;
    for (size_t i = 0; i < LENGTH(whole); i++)
        EXPECT(json_whole_number(whole[i].text, strlen(whole[i].text), &value) &&
                   value == whole[i].value,
               "%s", whole[i].text);
    for (size_t i = 0; i < LENGTH(others); i++)
        EXPECT(!json_whole_number(others[i], strlen(others[i]), &value), "%s", others[i]);
}

/* Every control code is written as an escape, and bad UTF-8 as U+FFFD. */
TEST(writing)
{
    struct buffer out = {0};
    json_write_string(&out, "\"\\\n\x1b\x7f\xc2\x9b\u2028\u00e9\xff");
    ck_assert_str_eq(buffer_text(&out), "\"\\\"\\\\\\n\\u001b\\u007f\\u009b\\u2028\u00e9\\ufffd\"");
    buffer_free(&out);
}
