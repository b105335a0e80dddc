/* The renderers, on rows made for the purpose. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "replay/api/row.h"
#include "tests/support/test.h"
#include "tools/cli/cli.h"
#include "tools/render/output.h"
#include "tools/render/render.h"
#include "tools/render/text.h"

struct sample {
    int64_t amount;
    const char *name;
    bool leader;
    uint64_t allies;
    const char *message;
};

static const struct column sample_columns[] = {
    COLUMN(sample, amount, WIDE, NULL, 0),  COLUMN(sample, name, TEXT, NULL, 0),
    COLUMN(sample, leader, FLAG, NULL, 0),  COLUMN(sample, allies, SET, &faction_names, 0),
    COLUMN(sample, message, TEXT, NULL, 0),
};
static const struct view view = {"sample", sample_columns, LENGTH(sample_columns),
                                 sizeof(struct sample)};

#define ALLIES (BIT(FACTION_ATREIDES) | BIT(FACTION_FREMEN))

static struct command command;
static struct cli cli = {.command = &command};

static void start(enum format format, const char *width)
{
    int file = open("printed", O_WRONLY | O_CREAT, 0600);
    ck_assert_int_eq(dup2(file, STDOUT_FILENO), STDOUT_FILENO);
    setenv("COLUMNS", width, 1);
    text_start();
    output_start();
    cli.format = format;
}

static void put(const char *game, struct sample sample)
{
    dunelog_row row = {{&view, game ? ROW_HAS_GAME : 0}, &sample, game, NULL, 0};
    EXPECT(cli_render_row(&cli, &row) == 0, "the renderer stopped");
}

static char *printed(void)
{
    table_flush();
    output_flush();
    return test_read("printed", NULL);
}

/* Each type of value has its JSON form, and the least number keeps its sign. */
TEST(jsonl_types)
{
    start(FORMAT_JSONL, "80");
    put("g", (struct sample){INT64_MIN, "x", true, ALLIES, NULL});
    put("g", (struct sample){.amount = NO_NUMBER, .message = ""});
    ck_assert_str_eq(printed(), "{\"game\":\"g\",\"amount\":-9223372036854775808,\"name\":\"x\","
                                "\"leader\":true,\"allies\":[\"atreides\",\"fremen\"],"
                                "\"message\":null}\n"
                                "{\"game\":\"g\",\"amount\":null,\"name\":null,\"leader\":false,"
                                "\"allies\":[],\"message\":\"\"}\n");
}

static const struct {
    const char *text, *json, *csv, *table;
} texts[] = {
    {"a\"b\\", "a\\\"b\\\\", "\"a\"\"b\\\"", "a\"b\\"},
    {"a,b", "a,b", "\"a,b\"", "a,b"},
    {"a\nb", "a\\nb", "\"a\nb\"", "a\\nb"},
    {"\033[2J", "\\u001b[2J", "\\u001b[2J", "\\u001b[2J"},
    {"\xc2\x9b\x7f", "\\u009b\\u007f", "\\u009b\\u007f", "\\u009b\\u007f"},
    {"\xd8\x9c", "\\u061c", "\\u061c", "\\u061c"},
    {"\xff\xc0\xaf", "\\ufffd\\ufffd\\ufffd", "\\xff\\xc0\\xaf", "\\xff\\xc0\\xaf"},
    {"\xed\xa0\x80", "\\ufffd\\ufffd\\ufffd", "\\xed\\xa0\\x80", "\\xed\\xa0\\x80"},
    {"\xf4\x90\x80\x80", "\\ufffd\\ufffd\\ufffd\\ufffd", "\\xf4\\x90\\x80\\x80",
     "\\xf4\\x90\\x80\\x80"},
    {"é砂\xe7\xa0", "é砂\\ufffd\\ufffd", "é砂\\xe7\\xa0", "é砂\\xe7\\xa0"},
    {"\xef\xbf\xbd", "\\ufffd", "\xef\xbf\xbd", "\xef\xbf\xbd"},
    {"=1+1", "=1+1", "'=1+1", "=1+1"},
    {"+1", "+1", "'+1", "+1"},
    {"-1", "-1", "'-1", "-1"},
    {" @A1", " @A1", "' @A1", " @A1"},
    {"\t=1", "\\t=1", "\"'\t=1\"", "\\t=1"},
    {"\r=1", "\\r=1", "'\\r=1", "\\r=1"},
    {"a;=1", "a;=1", "\"a;=1\"", "a;=1"},
};

/* Any text is a valid JSON string with no control code in it. */
TEST_LOOP(jsonl_text, LENGTH(texts))
{
    start(FORMAT_JSONL, "80");
    put(NULL, (struct sample){.message = texts[_i].text});
    ck_assert_str_eq(strstr(printed(), "\"message\""),
                     test_format("\"message\":\"%s\"}\n", texts[_i].json));
}

/* In CSV a text is one cell and never a formula, while a negative number stays a number. */
TEST_LOOP(csv_text, LENGTH(texts))
{
    start(FORMAT_CSV, "80");
    put(NULL, (struct sample){-3, texts[_i].text, true, ALLIES, NULL});
    ck_assert_str_eq(printed(), test_format("amount,name,leader,allies,message\r\n"
                                            "-3,%s,true,\"atreides,fremen\",\r\n",
                                            texts[_i].csv));
}

/* A table shows what a terminal would obey, in a heading and under a row alike. */
TEST_LOOP(table_text, LENGTH(texts))
{
    start(FORMAT_TABLE, "80");
    put(texts[_i].text, (struct sample){.message = texts[_i].text});
    ck_assert_str_eq(printed(), test_format("%s\n"
                                            "amount  name  leader  allies\n"
                                            "     0  -     no      -\n"
                                            "    %s\n",
                                            texts[_i].table, texts[_i].table));
}

/* Wide characters count two columns and combining marks none; numbers line up on the right. */
TEST(table_aligns_by_width)
{
    start(FORMAT_TABLE, "80");
    put(NULL, (struct sample){.amount = 7, .name = "砂の惑星"});
    put(NULL, (struct sample){.amount = -120, .name = "e\xcc\x81\a", .allies = ALLIES});
    ck_assert_str_eq(printed(), "amount  name      leader  allies\n"
                                "     7  砂の惑星  no      -\n"
                                "  -120  e\xcc\x81\\u0007   no      atreides, fremen\n");
}

/* Each game heads its rows; what does not fit goes under the rows that have it, as does prose. */
TEST(table_moves_what_does_not_fit)
{
    start(FORMAT_TABLE, "40");
    put("one", (struct sample){.name = "a rather long name", .allies = ALLIES});
    put("one", (struct sample){.name = "b", .message = "A message so long that it has to wrap."});
    put("two", (struct sample){.name = "c"});
    ck_assert_str_eq(printed(), "one\n"
                                "amount  name                leader\n"
                                "     0  a rather long name  no\n"
                                "    allies: atreides, fremen\n"
                                "     0  b                   no\n"
                                "    A message so long that it has to\n"
                                "    wrap.\n"
                                "\n"
                                "two\n"
                                "amount  name                leader\n"
                                "     0  c                   no\n");
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (size_t size = strlen(part); *text; text++)
        count += strncmp(text, part, size) == 0;
    return count;
}

static const char *random_text(struct random *random, size_t *marks)
{
    static const char *const pieces[] = {"Q", "Q", "Q", " ", "砂", "\033", "\xff", "word"};
    const char *text = "Q";
    for (int left = random_below(random, 60); left > 0; left--)
        text = test_format("%s%s", text, pieces[random_below(random, LENGTH(pieces))]);
    *marks += count_of(text, "Q");
    return text;
}

/* At any width, and whatever the rows hold, no line is too long and no character is lost. */
TEST_LOOP(table_fits_and_loses_nothing, 40)
{
    struct random random = {(uint64_t)_i};
    size_t width = 40 + (size_t)random_below(&random, 90);
    size_t marks = 0;
    start(FORMAT_TABLE, test_format("%zu", width));
    command.game_column = _i % 2;
    for (int row = 0; row < 20; row++) {
        struct sample sample = {.amount = (int64_t)random_next(&random) >> row,
                                .allies = random_next(&random) & faction_names.allowed};
        sample.name = random_text(&random, &marks);
        sample.message = random_text(&random, &marks);
        put(test_format("%0*d", 2 + random_below(&random, 126), row), sample);
    }
    char *all = printed();
    ck_assert_uint_eq(count_of(all, "Q"), marks);
    for (const char *line = NULL; (line = strsep(&all, "\n")) != NULL;)
        EXPECT(text_width(line) <= width, "wider than %zu: %s", width, line);
}

/* Rows are printed as they come, not held to the end, and names again only when a column widens. */
TEST(table_streams)
{
    enum { ROWS = 50000 };
    start(FORMAT_TABLE, "80");
    for (int row = 0; row < ROWS; row++)
        put(NULL, (struct sample){.amount = row, .name = row == ROWS / 2 ? "a wider one" : "x"});
    ck_assert_uint_gt(count_of(test_read("printed", NULL), "\n"), ROWS * 9 / 10);
    const char *all = printed();
    ck_assert_uint_eq(count_of(all, "amount"), 2);
    ck_assert_uint_eq(count_of(all, "\n"), ROWS + 2);
}

/* Texts of the greatest size that a log may hold come out whole, over several batches. */
TEST(table_takes_the_longest_texts)
{
    enum { ROWS = 40, SIZE = 64 << 10 };
    static char text[SIZE + 1];
    memset(text, 'Q', SIZE);
    start(FORMAT_TABLE, "80");
    for (int row = 0; row < ROWS; row++)
        put(NULL, (struct sample){.name = text, .message = text});
    ck_assert_uint_eq(count_of(printed(), "Q"), (size_t)ROWS * 2 * SIZE);
}

/* A paragraph hangs from its lead, and a word longer than a line is split. */
TEST(paragraph_wraps)
{
    start(FORMAT_TABLE, "40");
    cli_paragraph(STYLE_BOLD, "  1. ", "Then %040d and the rest", 7);
    ck_assert_str_eq(printed(), "  1. Then\n"
                                "     00000000000000000000000000000000000\n"
                                "     00007 and the rest\n");
}
