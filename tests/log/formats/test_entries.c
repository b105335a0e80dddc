/* One entry at a time: what each form accepts, and what it says of what it does not. */
#include <unistd.h>

#include "core/limits.h"
#include "log/formats/entries.h"
#include "tests/log/formats/reading.h"
#include "tests/support/test.h"

static struct arena arena;
static struct error error;

/* The first entry in the notation, or its error. JSON is given with ' for ". */
static const char *first_entry(const char *text)
{
    char *bytes = arena_text(&arena, text, strlen(text));
    for (char *at = bytes; text[0] == '{' && (at = strchr(at, '\''));)
        *at = '"';
    struct input *input = NULL;
    struct entries *entries = NULL;
    struct entry entry;
    struct buffer out = {0};
    ck_assert_int_eq(input_open_memory(&input, "f", bytes, strlen(bytes), &error), STATUS_OK);
    ck_assert_int_eq(entries_open(&entries, input, false, &error), STATUS_OK);
    if (entries_next(entries, true, &arena, &entry, &error) == STATUS_OK)
        writer_notation(&out, &entry.event);
    else
        buffer_add_text(&out, error.message);
    const char *result = test_format("%s", buffer_text(&out));
    buffer_free(&out);
    entries_close(entries);
    input_close(input);
    return result;
}

static const char *const readings[][2] = {
    {"{'phase':'Spice Blow','x_n':{'type':[1]},'TURN':'2','Type':'PHASE'}", "phase 2 spice_blow"},
    {"{'type':'revival','faction':'BG','normal':2.0,'elite':null,'free':0,'leader':false}",
     "revival bene_gesserit 2 free=0"},
    {"{'type':'ruling','set':{'revival.limit':4,'occupation.keeps_high':true,'revival.price':null}"
     "}",
     "ruling set=occupation.keeps_high:yes,revival.limit:4"},
    {"{\n 'event': {'text': 'a\\tb',\n 'type': 'note'},\n 'target': 1, 'text': 7, 'type': "
     "'correction'\n}",
     "correction 1 7 : note \"a\\tb\""},
    {"{\u201ctype\u201d:\u00a0\u201cnote\u201d,'text':'\u201ckept\u201d'}",
     "note \"\u201ckept\u201d\""},
    {"SHIP\tHouse Harkonnen/Giedi Prime Wallach IX 3 pa = 3 # why",
     "shipment harkonnen paid=3 / giedi_prime wallach_ix 3"},
    {"game t Advanced Bene Gesserit, Spacing Guild,hark comp=yes",
     "game t advanced bene_gesserit,guild,harkonnen complete=true"},
    {"revival normal=2 faction=fre x_seat=\"a b\"", "revival fremen 2"},
    {"Revival Request r1 fremen", "revival_request r1 fremen"},
    {"position 2 Mentat Pause occupiers=Giedi Prime:BG, cal:none",
     "position 2 mentat occupiers=caladan:none,giedi_prime:bene_gesserit"},
    {"note \u201cit\u2019s \u201cfine\u201d now\u201d", "note \"it\u2019s \u201cfine\u201d now\""},
    {"note \u2018it\u2019s\u2019 by=\"me\u201d", "note \"it\u2019s\" by=me"},
    {"note a/b:c,d#e", "note \"a/b:c,d#e\""},
    {"correction 7 \"why\":note x", "correction 7 why : note x"},
    {"```\n// remark\n# remark\n\nend", "end"},
};

/* Untidy entries read as the clean ones. */
TEST_LOOP(untidy, LENGTH(readings))
{
    ck_assert_str_eq(first_entry(readings[_i][0]), readings[_i][1]);
}

static const char *const refusals[][2] = {
    {"{'type':'phase','trun':1}", "f:1: unknown field `trun`; did you mean `turn`?"},
    {"{'type':'phase','turn':1,'phase':'sto'}", "f:1: unknown phase `sto`; did you mean `storm`?"},
    {"{'type':'phase','phase':'storm','turn':null}", "f:1: `turn` is missing"},
    {"{'type':'phase','phase':'storm'}", "f:1: `turn` is missing"},
    {"{'type':'phase','turn':1,'turn':1,'phase':'storm'}", "f:1: `turn` is given twice"},
    {"{'type':'phase','turn':1.5}", "f:1: `turn` is `1.5`; expected a whole number from 0"},
    {"{'type':'phase','turn':-1}", "f:1: `turn` is `-1`"},
    {"{'type':'phase','turn':4294967297}", "f:1: `turn` is `4294967297`"},
    {"{'type':'phase','turn':true}", "f:1: `turn` is `true`"},
    {"{'type':'phase','turn':01,'phase':'storm'}", "f:1: bad JSON"},
    {"{'type':'phase','turn':[1]}", "f:1: `turn` holds a list"},
    {"{'type':'end','type':'end'}", "f:1: `type` is given twice"},
    {"{'type':'end',}", "f:1: bad JSON: a comma too many"},
    {"{'turn':1}", "f:1: `type` is missing"},
    {"{'type':'note','text':'a\\u0000'}", "f:1: `text` holds a NUL"},
    {"{'type':'note','text':'caf\xe9'}", "f:1: it is neither UTF-8 nor UTF-16"},
    {"{'type':'note','text':'\\udfdc'}", "f:1: bad JSON: a \\u escape is half"},
    {"{'type':'note','text':'a\tb'}", "f:1: bad JSON"},
    {"{'type':'note','text':'cut\n", "f:1: bad JSON: the line ends inside a string"},
    {"{'type':'forces','cause':'edit','moves':[{'faction':'guild'}]}",
     "f:1: `moves`, row 1: `from` is missing"},
    {"{'type':'correction','target':1,'text':'x','event':{'type':'ruleset','name':'a'}}",
     "f:1: a correction cannot supply a `ruleset` line"},
    {"{'type':'game','game':'b','id':'a','mode':'basic','factions':['guild','ecaz']}",
     "f:1: `game` is `b`"},
    {"\nphase 2 s", "f:2:9: ambiguous phase `s`: it could be storm, spice_blow, shipment"},
    {"revival hark fr=2", "f:1:14: ambiguous field `fr`: it could be free, free_elite"},
    {"note \"\u00e9\u00e9\" more", "f:1:11: `more` is one word too many; a text of several words"},
    {"note \"open", "f:1:6: this quote is never closed"},
    {"note \"C:\\dir\"", "f:1:6: in quoted text, where a backslash is written twice"},
    {"shipment hark / giedi", "f:1:22: `to` is missing"},
    {"phase 1 storm / x", "f:1:15: `/` starts a row, but this event has no list"},
    {"note x : end", "f:1:8: `:` starts the event"},
    {"correction 1 a : correction 1 b : end", "f:1:33: `:` starts the event"},
    {"alliance guild,sg", "f:1:16: `factions` names `guild` twice"},
    {"revival hark paid=", "f:1:19: `paid` has no value"},
    {"  effect la_la_la", "f:1:3: `la_la_la` needs a `target`"},
    {"ruleset house answers=revival.limt:4", "f:1:1: unknown question `revival.limt`"},
};

/* Each mistake is named, with its line, and in the notation its column. */
TEST_LOOP(mistakes, LENGTH(refusals))
{
    const char *message = first_entry(refusals[_i][0]);
    ck_assert_msg(strstr(message, refusals[_i][1]) == message, "%s", message);
}

/* One of our lines is quoted with a mark under the place; another program's never is. */
TEST(quoting)
{
    ck_assert_str_eq(first_entry("occupier\tgeidi_prime \x1b"),
                     "f:1:10: unknown world `geidi_prime`; did you mean `giedi_prime`?\n"
                     "  occupier geidi_prime ?\n"
                     "           ^");
    ck_assert_str_eq(first_entry("{'user':'Paul','text':'secret'}"),
                     "f:1: `type` is missing; every event has one");
}

static const char *repeated(const char *before, const char *part, size_t count, const char *after)
{
    struct buffer text = {0};
    buffer_add_text(&text, before);
    while (count-- > 0)
        buffer_add_text(&text, part);
    buffer_add_text(&text, after);
    const char *copy = test_format("%s", buffer_text(&text));
    buffer_free(&text);
    return copy;
}

static const struct {
    const char *before, *part;
    size_t most;
    const char *after, *limit;
} limits[] = {
    {"{'type':'end','x_':'", "a", LIMIT_LINE_BYTES - 22, "'}\n", "line is past the limit of 1 MiB"},
    {"end", " ", LIMIT_LINE_BYTES - 3, "", "line is past the limit of 1 MiB"},
    {"note ", "a", LIMIT_TEXT_BYTES, "", "limit of 64 KiB"},
    {"{'type':'note','text':'", "a", LIMIT_TEXT_BYTES, "'}", "limit of 64 KiB"},
    {"game ", "a", LIMIT_ID_BYTES, " basic guild,ecaz", "limit of 128 bytes"},
    {"end game=", "a", LIMIT_ID_BYTES, "", "limit of 128 bytes"},
    {"end key=", "a", LIMIT_KEY_BYTES, "", "limit of 256 bytes"},
    {"phase 1", "0", 3, " storm", "limit of 1000"},
    {"charity guild 1", "0", 6, "", "limit of 1000000"},
    {"shipment guild", " / ix ix", LIMIT_MOVES, "", "limit of 1024 rows"},
    {"{'type':'shipment','faction':'guild','moves':[", "{'from':'ix','to':'ix'},", LIMIT_MOVES - 1,
     "{'from':'ix','to':'ix'}]}", "limit of 1024 rows"},
};

/* An entry at each limit is read, and one just past it is refused by the limit's name. */
TEST_LOOP(at_and_past_limits, LENGTH(limits))
{
    for (size_t over = 0; over <= 1; over++) {
        const char *read = first_entry(
            repeated(limits[_i].before, limits[_i].part, limits[_i].most + over, limits[_i].after));
        EXPECT(over ? strstr(read, limits[_i].limit) != NULL : strncmp(read, "f:", 2) != 0,
               "%.200s", read);
    }
}

/* Nesting is limited even in a field that is skipped, and so is an event spread over lines. */
TEST(nesting_and_long_events)
{
    const char *closing = repeated("", "]", LIMIT_NESTING - 1, "}");
    ck_assert_str_eq(first_entry(repeated("{'type':'end','x_':", "[", LIMIT_NESTING - 1, closing)),
                     "end");
    ck_assert_ptr_nonnull(
        strstr(first_entry(repeated("{'type':'end','x_':", "[", LIMIT_NESTING, "")),
               "nesting is past the limit of 64"));
    ck_assert_ptr_nonnull(
        strstr(first_entry(repeated("", "[", 100000, "")), "nesting is past the limit"));
    ck_assert_ptr_nonnull(
        strstr(first_entry(repeated("{'type':'end','x_':[", "1234567,\n", 200000, "1]}")),
               "f:1: the event is past the limit of 1 MiB"));
}

/* An event that fits a line only while its control codes are raw could not be exported. */
TEST(escapes_count_towards_a_line)
{
    const char *text = repeated("\"", "\x7f", LIMIT_TEXT_BYTES, "\"");
    const char *two = test_format("correction 1 %s by=%s", text, text);
    EXPECT(strncmp(first_entry(two), "correction", 10) == 0, "two texts were refused");
    ck_assert_ptr_nonnull(
        strstr(first_entry(test_format("%s : note %s", two, text)), "past a line's limit"));
}

/* On a pipe, an entry comes as soon as its last line has, with its game, seq and line. */
TEST(never_waits_for_more)
{
    static const char first[] = "# hello\nend game=g seq=4\n{\"type\":\n";
    int ends[2];
    struct input *input = NULL;
    struct entries *entries = NULL;
    struct entry entry;
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(input_open_descriptor(&input, "pipe", ends[0], &error), STATUS_OK);
    ck_assert_int_eq(entries_open(&entries, input, false, &error), STATUS_OK);
    ck_assert_int_eq(write(ends[1], first, strlen(first)), strlen(first));
    ck_assert_int_eq(entries_next(entries, true, &arena, &entry, &error), STATUS_OK);
    ck_assert(entry.kind == ENTRY_EVENT && entry.seq.value == 4 && entry.line == 2);
    ck_assert_str_eq(entry.game, "g");
    ck_assert_int_eq(entries_next(entries, false, &arena, &entry, &error), STATUS_OK);
    ck_assert_int_eq(entry.kind, ENTRY_WAITING);
    ck_assert_int_eq(write(ends[1], "\"end\"}\n", 7), 7);
    ck_assert_int_eq(entries_next(entries, false, &arena, &entry, &error), STATUS_OK);
    ck_assert(entry.kind == ENTRY_EVENT && entry.line == 3);
    close(ends[1]);
    ck_assert_int_eq(entries_next(entries, false, &arena, &entry, &error), STATUS_OK);
    ck_assert_int_eq(entry.kind, ENTRY_END);
    entries_close(entries);
    input_close(input);
}
