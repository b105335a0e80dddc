/* UTF-8, and users' text in errors. */
#include <string.h>

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "tests/support/test.h"

static size_t encode(uint32_t code, char bytes[4])
{
    static const uint32_t lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t width = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = width - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead[width] | code);
    return width;
}

/* Each character reads back in its shortest form, and not when cut short; no surrogate does. */
TEST(every_character_reads_back)
{
    for (uint32_t code = 0; code <= 0x10ffff; code++) {
        char bytes[4];
        uint32_t read = 0;
        size_t width = encode(code, bytes);
        bool surrogate = code >= 0xd800 && code <= 0xdfff;
        size_t shortest = 1U + (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
        EXPECT(surrogate || (width == shortest && utf8_decode(bytes, width, &read) == width &&
                             read == code && utf8_valid_size(bytes, width - 1) == 0),
               "U+%X", code);
    }
}

static const char *const malformed[] = {
    "\x80",         "\xc0\x80",         "\xc1\xbf",         "\xe0\x9f\xbf", "\xed\xa0\x80",
    "\xed\xbf\xbf", "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xf8\x88\x80", "\xc3z",
    "\xff",
};

/* Overlong forms, surrogates and stray bytes end what is valid. */
TEST_LOOP(malformed_bytes_are_refused, LENGTH(malformed))
{
    const char *text = test_format("ten bytes \xc3\xa9%s and more", malformed[_i]);
    ck_assert_uint_eq(utf8_valid_size(text, strlen(text)), 12);
}

/* What a terminal would obey is a control; its neighbours are not. */
TEST(controls_are_known)
{
    static const uint32_t controls[] = {0,      0x1b,   0x1f,   0x7f,   0x9b,   0x61c,
                                        0x200e, 0x200f, 0x202a, 0x202e, 0x2066, 0x2069};
    static const uint32_t shown[] = {' ', '~', 0xa0, 0xe9, 0x202f, 0x4e2d, 0x1f600};
    for (size_t i = 0; i < LENGTH(controls); i++)
        ck_assert(utf8_is_control(controls[i]));
    for (size_t i = 0; i < LENGTH(shown); i++)
        ck_assert(!utf8_is_control(shown[i]));
}

/* An excerpt escapes what is not text, and is cut between characters. */
TEST(an_excerpt_is_safe_to_print)
{
    ck_assert_str_eq(error_excerpt("a\0\x1b\xff\xc3\xa9", 6).text, "a\\x00\\x1b\\xff\xc3\xa9");
    const char *wide = "";
    for (int i = 0; i < 100; i++)
        wide = test_format("%s\xf0\x9f\x98\x80", wide);
    struct excerpt cut = error_excerpt(wide, strlen(wide));
    size_t size = strlen(cut.text);
    ck_assert_uint_eq(utf8_valid_size(cut.text, size), size);
    ck_assert_str_eq(cut.text + size - 3, "...");
}

/* Context goes in front and keeps the status, and a message is UTF-8 however it was cut. */
TEST(an_error_gains_context)
{
    struct error error;
    ck_assert_int_eq(error_failed(&error, "disk %d", 2), STATUS_FAILED);
    ck_assert_int_eq(error_prefix(&error, "file %s", "a\xff"), STATUS_FAILED);
    ck_assert_str_eq(error.message, "file a?: disk 2");
    error_write(&error, STATUS_BAD_INPUT, "%*s\xc3\xa9", ERROR_MESSAGE_BYTES - 2, "");
    ck_assert_uint_eq(utf8_valid_size(error.message, ERROR_MESSAGE_BYTES - 1),
                      ERROR_MESSAGE_BYTES - 1);
}
