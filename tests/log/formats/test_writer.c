/* The three forms against each other, against their fixtures, and against the manual. */
#include "tests/log/formats/reading.h"
#include "tests/support/operation.h"
#include "tests/support/random_event.h"
#include "tests/support/test.h"

#define FIXTURE TEST_ROOT "/tests/fixtures/logs/every-event."

enum { ROUNDS = 60 };

static struct outcome export_file(const char *path, const char *form)
{
    size_t size = 0;
    const char *bytes = test_read(path, &size);
    test_write_bytes("log", bytes, size);
    struct outcome outcome =
        RUN(dunelog_export, .targets = "log", .options = test_format("format=%s", form));
    EXPECT(outcome.status == 0, "%s", outcome.problems);
    return outcome;
}

/* Each case in the notation exports the same bytes as its twin in JSON Lines. */
TEST(cases)
{
    for (const char *const *path = test_glob(TEST_ROOT "/tests/cases/*.dune"); *path; path++) {
        const char *twin = test_format("%.*sjsonl", (int)(strlen(*path) - strlen("dune")), *path);
        ck_assert_str_eq(export_file(*path, "jsonl").output, export_file(twin, "jsonl").output);
    }
}

/* Each form's fixture exports as each form's fixture, byte for byte. */
TEST_LOOP(fixtures, FORM_SLOTS *FORM_SLOTS)
{
    const char *from = log_form_names.words[_i / FORM_SLOTS];
    const char *to = log_form_names.words[_i % FORM_SLOTS];
    size_t size = 0;
    const char *expected = test_read(test_format(FIXTURE "%s", to), &size);
    struct outcome outcome = export_file(test_format(FIXTURE "%s", from), to);
    ck_assert_uint_eq(outcome.output_size, size);
    ck_assert_mem_eq(outcome.output, expected, size);
}

/* Random events of each type read back as themselves, alone and as a game, in every form. */
TEST_LOOP(round_trips, EVENT_SLOTS - 1)
{
    struct random random = {(uint64_t)_i};
    struct game_log log = {0};
    struct buffer packed = {0};
    struct error error;
    for (int round = 0; round < ROUNDS; round++) {
        struct event event = random_event(&random, round == 0 ? EVENT_GAME : _i + 1, &log.arena);
        reading_check_event(&event);
        event.key = NULL;
        if (round == 0 || event.type != EVENT_GAME)
            ck_assert_int_eq(game_log_add(&log, &event, 0, &error), STATUS_OK);
    }
    struct buffer typed = {0};
    writer_game(&packed, FORM_MSGPACK, &log, NULL, 0);
    writer_game(&typed, FORM_DUNE, &log, NULL, 0);
    EXPECT(strcmp(reading_bytes(packed.bytes, packed.size), buffer_text(&typed)) == 0,
           "it changed");
    ck_assert_uint_eq(reading_check_games(packed.bytes, packed.size), 1);
    buffer_free(&packed);
    buffer_free(&typed);
    game_log_free(&log);
}

/* Of three MessagePack games joined, a flipped bit anywhere in one costs that game and no other;
 * and a cut anywhere inside one is an error. */
TEST_LOOP(damaged_messagepack, 3)
{
    test_write("small", "game a basic guild,ecaz\nend\n");
    struct outcome one = export_file("small", "msgpack");
    struct buffer three = {0};
    for (int i = 0; i < 3; i++)
        buffer_add(&three, one.output, one.output_size);
    ck_assert_uint_eq(reading_check_games(three.bytes, three.size), 3);
    size_t start = (size_t)_i * one.output_size;
    for (size_t at = start; at < start + one.output_size; at++) {
        ((unsigned char *)three.bytes)[at] ^= 1U << at % 8;
        EXPECT(strstr(reading_bytes(three.bytes, three.size), "! f: the MessagePack game"),
               "flip %zu", at);
        EXPECT(reading_check_games(three.bytes, three.size) == 2, "flip %zu", at);
        ((unsigned char *)three.bytes)[at] ^= 1U << at % 8;
        EXPECT(at == start || strstr(reading_bytes(three.bytes, at), "cut short"), "cut %zu", at);
        EXPECT(reading_check_games(three.bytes, at) == (size_t)_i, "cut %zu", at);
    }
    buffer_free(&three);
}

static void check_documented(const char *section, const struct record *record)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        bool required = field->flags & FIELD_REQUIRED;
        if (field->tag >= TAG_EXEMPT && !required)
            continue;
        EXPECT(strstr(section, test_format(required ? "`%s`" : "`[%s]`", field->name)),
               "no `%s` in: %s", field->name, section);
        if (field->kind == FIELD_ROWS)
            check_documented(section, field->record);
    }
}

static void check_names_documented(const char *page, const struct record *record)
{
    for (const struct field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        for (int value = 0; field->names && value < field->names->count; value++) {
            const char *word = field->names->words[value];
            EXPECT(!names_allow(field->names, value) || strstr(page, test_format("`%s`", word)),
                   "the manual lacks `%s`", word);
        }
        if (field->record)
            check_names_documented(page, field->record);
    }
}

/* The manual has a row for each type with each of its fields, marked if optional, and every name.
 */
TEST(manual)
{
    const char *page = test_read(TEST_ROOT "/docs/events.md", NULL);
    for (int type = EVENT_GAME; type < EVENT_SLOTS; type++) {
        const char *start = test_format("\n| `%s` | ", event_type_names.words[type]);
        const char *row = strstr(page, start);
        EXPECT(row, "the manual lacks `%s`", event_type_names.words[type]);
        row += strlen(start);
        check_documented(test_format("%.*s", (int)strcspn(row, "|"), row), &event_records[type]);
        check_names_documented(page, &event_records[type]);
    }
}
