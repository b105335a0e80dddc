#include <stdio.h>

#include "core/base/format.h"
#include "core/base/memory.h"
#include "tests/support/test.h"

static void expect_as_printf(const char *format, ...) PRINTF_LIKE(1);

static void expect_as_printf(const char *format, ...)
{
    for (size_t room = 1; room < 48; room++) {
        char ours[48];
        char theirs[48];
        va_list arguments;
        va_start(arguments, format);
        int size = format_text(ours, room, format, arguments);
        EXPECT(size == vsnprintf(theirs, room, format, arguments) && strcmp(ours, theirs) == 0,
               "`%s` in %zu bytes gave `%s`", format, room, ours);
        va_end(arguments);
    }
}

/* With any room, quick formats and others come out as the C library has them. */
TEST(texts_are_formatted_as_by_printf)
{
    expect_as_printf("plain");
    expect_as_printf("%s pays %d, not %ld.", "Guild", 0, 12345678901L);
    expect_as_printf("%s%s%d", "", "x", -7);
    expect_as_printf("%d%% of %zu is %.2s", 50, (size_t)4, "two");
}
