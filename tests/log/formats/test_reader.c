/* From entries to games: which are kept, which are refused, and what is no log at all. */
#include <sys/wait.h>
#include <unistd.h>

#include "core/limits.h"
#include "tests/log/formats/reading.h"
#include "tests/support/test.h"

#define GAME(id) "game " id " basic guild,ecaz\n"
#define HEADER(id) "{'type':'game','id':'" id "','mode':'basic','factions':['guild','ecaz']}"

static struct buffer text;

/* Games by id and number of events, errors by their place. JSON is given with ' for ". */
static const char *outline_of(const char *description)
{
    static struct buffer out;
    buffer_clear(&out);
    size_t events = 0;
    for (const char *line = description;; line = strchr(line, '\n') + 1) {
        bool is_error = *line == '!' || *line == '?';
        bool is_header = strncmp(line, "game ", 5) == 0;
        if (events > 0 && (is_error || is_header || *line == '\0')) {
            buffer_format(&out, "=%zu ", events);
            events = 0;
        }
        if (*line == '\0')
            return buffer_text(&out);
        if (is_error)
            buffer_format(&out, "%c%.*s ", *line, (int)strspn(line + 4, "0123456789"), line + 4);
        if (is_header)
            buffer_add(&out, line + 5, strcspn(line + 5, " "));
        events += is_header || (events > 0 && strncmp(line, "ruleset", 7) != 0);
    }
}

static const char *outline(const char *log)
{
    static struct buffer quoted;
    buffer_clear(&quoted);
    for (; *log; log++)
        buffer_add_byte(&quoted, *log == '\'' ? '"' : *log);
    return outline_of(reading_text(buffer_text(&quoted)));
}

// clang-format off
static const char *const outlines[][2] = {
    /* A bad game goes whole, with one error, and the others stay. */
    {GAME("a") "end\n" GAME("b") "oops\nphase 0\nend\n" GAME("c"), "!4 a=2 c=1 "},
    {HEADER("a") "\n{'type':'phase','turn':1,\n" HEADER("b"), "!2 b=1 "},
    {HEADER("a") "\n{'type':'note','text':\n" HEADER("b"), "!2 b=1 "},
    {HEADER("a") "\n{'type':'note','text':'cut\n" HEADER("b"), "!2 b=1 "},
    {HEADER("a") "\n{'type':'end'", "!2 "},
    {HEADER("a") " 'tail", "!1 "},
    {HEADER("a") " 12", "!1 "},
    /* A bad header is not laid to the game before it. */
    {GAME("a") "gaem b basic guild,ecaz\nend\n" GAME("c"), "!2 a=1 c=1 "},
    {HEADER("a") "\n{'type':'gmae','id':'b','mode':'basic','factions':[]}\n{'type':'end'}", "!2 a=1 "},
    {HEADER("a") "\n{'type':'game' 'id':'b'}\n{'type':'end','game':'b'}", "!2 a=1 "},
    {"end\nend\n" GAME("a"), "!1 a=1 "},
    /* Arrays, and events over several lines. */
    {"[" HEADER("a") ",{'type':'end'}," HEADER("b") "]", "a=2 b=1 "},
    {"[\n " HEADER("a") ",\n {\n  'type': end,\n  'x_': [\n   {}]\n },\n " HEADER("b") "\n]", "!4 b=1 "},
    {"[" HEADER("a") "," HEADER("b") ",{'type':'end'}", "!1 a=1 "},
    {"[[" HEADER("a") "],[" HEADER("b") "]]\n" GAME("c"), "a=1 b=1 c=1 "},
    /* `game`, `seq` and `key`. */
    {GAME("a") GAME("b") "end game=a seq=1\nnote x\nnote y game=b seq=2", "a=2 b=3 "},
    {GAME("a") GAME("b") "phase oops game=a\nend", "!3 b=2 "},
    {GAME("a") "end game=z\nend game=z", "!2 a=1 "},
    {GAME("a") GAME("b") "{'type':'note',\nnote x game=a\n", "!3 !3 "},
    {GAME("a") GAME("b") "{'game':'b','type':\n{'game':'a','type':'end'}\n", "!3 a=2 "},
    {GAME("a") "\n\r\n\r\r\n\noops", "!7 "},
    {GAME("a") "end seq=2", "!2 "},
    {GAME("a") "note x seq=1\nnote x seq=1", "a=2 "},
    {GAME("a") "note x\nnote y seq=1", "!3 "},
    {GAME("a") "note x key=k\nend\nnote x key=k\n" GAME("b") "note y key=k", "a=3 b=2 "},
    {GAME("a") "note x key=k\nnote y key=k", "!3 "},
    {"game a basic guild,ecaz key=h\ngame a basic guild,ecaz key=h\nend", "a=2 "},
    {GAME("a") "end\n" GAME("a"), "a=2 a=1 "},
    /* A game never goes out under answers that were refused. */
    {"ruleset r answers=revival.limit:4\nruleset r\ngame a basic guild,ecaz rules=r\n" GAME("b"), "!2 !3 b=1 "},
    {GAME("a") "ruleset r answers=oops:1\n" GAME("b") "ruling rules=r", "!2 !4 a=1 "},
    {"ruleset r", "! "},
    /* A mistake in the first line leaves a log a log. */
    {"gaem a basic guild,ecaz\n", "!1 "},
    {"game a advnced guild,ecaz\n", "!1 "},
    {"{'typ':'game','id':'a','mode':'basic','factions':[]}", "!1 "},
    {"{type: game, id: a}", "!1 "},
    {"Our Friday game\n" GAME("a") "phase 1 storm\n", "!1 a=2 "},
    /* As copied from a chat, where a long log takes several messages. */
    {"Stilgar \u2014 Today at 9:41\u202fPM\n```\n" GAME("a") "end\n```\n", "a=2 "},
    {"Game Master \u2014 24.12.2026 21:41\r\n```dune\r\n" GAME("a") "```(edited)\r\n"
     "[Mod] Storm \u2014 Heute um 21:45 Uhr\r\n```note x\r\nend``` (edited)", "a=3 "},
    {"Ledger\nAPP\n \u2014 9:41 PM\n" GAME("a") "Chani\nRole icon, Mod \u2014 9:42 PM\nend (edited)", "a=2 "},
    {"[9:41 PM]Stilgar: ```" HEADER("a") "\n{'type':'end'}```\n[21:42]\n[9:43 PM] Chani: note x", "a=3 "},
    {"```game a basic guild,ecaz```\n```end\n```", "a=2 "},
    /* No event is taken for an author, and what else people say is an error at its line. */
    {GAME("a") "note x # \u2014 9:41\nnote 'y \u2014 9:41'\nnote (edited)\nnote x```", "a=5 "},
    {GAME("a") "phase 1 storm \u2014 9:41 PM", "!2 "},
    {GAME("a") "winner guild \u2014 9:41 PM", "!2 "},
    {GAME("a") "phaze 1\nChani \u2014 9:42 PM\nend", "!2 "},
    {"Stilgar \u2014 9:41 PM\n```\n" GAME("a") "```\nIs that right?", "!5 "},
    {"Stilgar \u2014 9:41 PM\nGood game, all.\n", "?2 "},
    /* These are no logs. */
    {"", "? "},
    {"# Only a remark\n", "? "},
    {"# Games\n\nNote that these were played by bots.\n", "?3 "},
    {"# Games\n\n```\n" GAME("a") "end\n```\n", "?4 "},
    {"For example:\n\n    " GAME("a") "    end\n", "?1 "},
    {"game\tseq\tverdict\na\t3\twrong\n", "?1 "},
    {"game,seq,turn\na,1,1\n", "?1 "},
    {"[revival]\nlimit = 4\n", "?1 "},
    {"extends = standard\n", "?1 "},
    {"{'manifest':'dunelog','version':1}\n{'game':'a','events':2}\n", "?1 "},
    {"{'board':[{'faction':'guild'}],'events':[{'type':'end'}]}", "?1 "},
    {"{'game':'a','seq':3,'verdict':'wrong'}\n", "?1 "},
    {"{'game':'a','seq':0,'turn':0,'type':'game','status':null,'by_seq':null,'event':'game a'}\n", "?1 "},
    {"{'type':'module','name':'site'}", "?1 "},
    {"\x89PNG\r\n\x1a\n", "? "},
};
// clang-format on

/* Each input gives these games, with so many events, and errors at these lines. */
TEST_LOOP(games_and_errors, LENGTH(outlines))
{
    ck_assert_str_eq(outline(outlines[_i][0]), outlines[_i][1]);
}

/* A header is known for one even if its `type` comes after a long title. */
TEST(type_far_into_the_file)
{
    ck_assert_str_eq(outline(test_format("{'factions':['guild','ecaz'],'id':'a','mode':'basic','"
                                         "title':'%60000s','by':'%60000s','type':'game'}",
                                         "", "")),
                     "a=1 ");
}

/* An error names its game; a conflict, the seq and the field. */
TEST(conflict)
{
    ck_assert_str_eq(
        reading_text(GAME("a") "note x key=k\nnote y key=k"),
        "! f:3: seq 1: conflict: the earlier event with that `key` has another `text`; the next "
        "seq is 2 (in game `a`)\n");
}

/* Each game carries the rulesets that it names, also from inside a correction, and one that no game
 * names goes with the next. */
TEST(rulesets)
{
    static const char ruleset[] = "ruleset r answers=revival.limit:4\n";
    static const char games[] = GAME("a") "correction 0 x insert=true : ruling rules=r\n" GAME("b");
    ck_assert_str_eq(reading_text(test_format("ruleset unused\n%s%s%s", ruleset, ruleset, games)),
                     test_format("ruleset unused\n%s%s", ruleset, games));
}

static const char *with_id(const char *log, const char *id)
{
    struct input *input = NULL;
    struct error error;
    ck_assert_int_eq(input_open_memory(&input, "f", log, strlen(log), &error), STATUS_OK);
    buffer_clear(&text);
    reading_describe(input, id, &text);
    input_close(input);
    return buffer_text(&text);
}

/* Another id is given to a lone game, whose events may still use its own, and to no several. */
TEST(another_id)
{
    ck_assert_str_eq(with_id(GAME("a") "end game=a", "z"), GAME("z") "end\n");
    ck_assert_str_eq(outline_of(with_id(GAME("a") GAME("b"), "z")), "!2 ");
    ck_assert_ptr_nonnull(strstr(with_id(GAME("a"), ""), "! option `id`: "));
}

/* A game may have as many events as the limit, here in one line of several MiB, and no more. */
TEST_LOOP(most_events, 2)
{
    buffer_add_text(&text, "[" HEADER("a"));
    for (int seq = 1; seq < LIMIT_EVENTS + _i; seq++)
        buffer_add_text(&text, ",{'type':'note','text':'a\\nb'}");
    buffer_add_text(&text, "," HEADER("b") "]");
    ck_assert_str_eq(outline(buffer_text(&text)), _i ? "!1 b=1 " : "a=100000 b=1 ");
}

enum { MANY_GAMES = 8000 };

static void write_late_event(void)
{
    for (int game = 0; game < MANY_GAMES; game++)
        buffer_format(&text, GAME("%d") "end\n", game);
    buffer_add_text(&text, "note late game=0\n");
}

/* In a file, an event finds its game however many lie between. */
TEST(late_event_in_a_file)
{
    write_late_event();
    const char *read = outline(buffer_text(&text));
    EXPECT(!strchr(read, '!') && strstr(read, " 0=3 ") && strncmp(read, "1=2 2=2 ", 8) == 0,
           "%.80s", read);
}

/* A stream cannot be read twice, so past its window the same event is an error that says so. */
TEST(late_event_in_a_stream)
{
    write_late_event();
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    pid_t writer = fork();
    if (writer == 0)
        _exit(write(ends[1], text.bytes, text.size) < 0);
    close(ends[1]);
    struct input *input = NULL;
    struct error error;
    ck_assert_int_eq(input_open_descriptor(&input, "f", ends[0], &error), STATUS_OK);
    buffer_clear(&text);
    reading_describe(input, NULL, &text);
    input_close(input);
    waitpid(writer, NULL, 0);
    ck_assert_ptr_nonnull(strstr(buffer_text(&text),
                                 "! f:16001: this event's game has no header, or is so far back"));
}

/* Thousands of games that take turns, event by event, all come out whole. */
TEST(games_that_take_turns)
{
    for (int game = 0; game < MANY_GAMES; game++)
        buffer_format(&text, GAME("%d"), game);
    for (int line = 0; line < 3 * MANY_GAMES; line++)
        buffer_format(&text, "{'type':'note','text':'x','game':'%d'}\n", line % MANY_GAMES);
    size_t whole = 0;
    for (const char *at = outline(buffer_text(&text)); (at = strchr(at, '=')); at++)
        whole += at[1] == '4';
    ck_assert_uint_eq(whole, MANY_GAMES);
}

/* Gzip that is cut short loses its last game; with a wrong checksum, all that it had not yet given.
 */
TEST(damaged_gzip)
{
    static const char log[] = GAME("a") "end\n" GAME("b") "end\n";
    reading_gzip(log, strlen(log), &text);
    ck_assert_str_eq(outline_of(reading_bytes(text.bytes, text.size - 4)), "! a=2 ");
    text.bytes[text.size - 6] ^= 1;
    ck_assert_str_eq(outline_of(reading_bytes(text.bytes, text.size)), "! ");
}

/* A treachery.online savegame is known, and refused with the reason. */
TEST(treachery_online)
{
    ck_assert_ptr_nonnull(
        strstr(reading_text("{\"Version\":1,\"_events\":[]}"), "! f: a treachery.online savegame"));
}

enum { SPLICES = 150 };

/* The inputs above, with pieces of one another spliced in at seeded places, give games that survive
 * an export, or errors fit to print. */
TEST_LOOP(spliced, LENGTH(outlines))
{
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < SPLICES; round++) {
        const char *base = outlines[_i][0];
        buffer_clear(&text);
        for (int splices = 1 + random_below(&random, 3); splices > 0; splices--) {
            const char *other = outlines[random_below(&random, LENGTH(outlines))][0];
            size_t kept = (size_t)random_below(&random, (int)strlen(base) + 1);
            other += random_below(&random, (int)strlen(other) + 1);
            buffer_add(&text, base, kept);
            buffer_add(&text, other, (size_t)random_below(&random, (int)strlen(other) + 1));
            base += kept + (base[kept] != '\0' && random_one_in(&random, 2));
        }
        buffer_add_text(&text, base);
        for (size_t at = 0; at < text.size; at++)
            text.bytes[at] = (char)(text.bytes[at] == '\'' ? '"' : text.bytes[at]);
        reading_check_games(text.bytes, text.size);
    }
}
