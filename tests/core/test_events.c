/* The table of events, and what is checked and made canonical without a game. */
#include "core/event_table.h"
#include "core/limits.h"
#include "log/formats/writer.h"
#include "tests/log/formats/foreign/first_game.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/projections/scenario.h"
#include "tests/support/test.h"

static struct game_log story;
static struct arena arena;

static void check_record(const struct record *record, const char *name)
{
    ck_assert_msg(record->meaning && record->field_count > 0, "%s is not described", name);
    for (size_t i = 0; i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        ck_assert_msg(field->tag > (i > 0 ? field[-1].tag : 0) && field->tag < TAG_SLOTS,
                      "the tag of %s.%s does not ascend", name, field->name);
        ck_assert(field->offset < record->size &&
                  (field->least <= field->most || field->kind == FIELD_PLACE));
        ck_assert(field->meaning && field->meaning[strlen(field->meaning) - 1] == '.');
        ck_assert((field->names != NULL) ==
                  (field->kind == FIELD_NAME || field->kind == FIELD_PLACE ||
                   field->kind == FIELD_FACTIONS));
        ck_assert((field->record != NULL) ==
                  (field->kind == FIELD_ROWS || field->kind == FIELD_MAP));
        for (size_t j = 0; j < i; j++)
            ck_assert_msg(strcmp(field->name, record->fields[j].name) != 0 &&
                              field->offset != record->fields[j].offset,
                          "%s.%s is there twice", name, field->name);
        if (field->record)
            check_record(field->record, field->name);
    }
}

/* Each type has a name, distinct fields with ascending tags, the envelope last, and zero defaults.
 */
TEST_LOOP(the_table_is_well_formed, EVENT_SLOTS - 1)
{
    const struct record *record = &event_records[_i + 1];
    struct event zeroed;
    memset(&zeroed, 0, sizeof zeroed);
    ck_assert_ptr_nonnull(event_type_names.words[_i + 1]);
    check_record(record, event_type_names.words[_i + 1]);
    ck_assert_int_eq(record->fields[record->field_count - ENVELOPE_FIELDS].tag, TAG_EXEMPT);
    for (size_t i = 0; i < record->field_count; i++)
        ck_assert(field_is_default(&record->fields[i], &zeroed));
}

static const char *const spellings[][2] = {
    {"phase 1 storm", NULL},
    {"effect tleilaxu_limit target=guild limit=5 active=true",
     "effect tleilaxu_limit target=guild"},
    {"shipment guild paid=0 rate=full karama=false", "shipment guild"},
    {"shipment guild paid=0 / junction ecaz 1", NULL},
    {"revival guild leader=true paid=0 source=normal", "revival guild leader=true"},
    {"revival guild 1 free=0 paid=0", NULL},
    {"position 1 storm occupiers=ecaz:guild,junction:none",
     "position 1 storm occupiers=junction:none,ecaz:guild"},
    {"ruling set=Revival.Price:2.0,occupation.keeps_high:TRUE",
     "ruling set=occupation.keeps_high:yes,revival.price:2"},
    {"correction 1 slip : shipment guild paid=0", "correction 1 slip : shipment guild"},
};

/* Two ways to write one event are one event; a recorded 0 is not the same as nothing recorded. */
TEST_LOOP(an_event_has_one_form, LENGTH(spellings))
{
    struct buffer text = {0};
    read_first_game(&story, test_format("game g basic guild,ecaz\n%s\n", spellings[_i][0]));
    writer_notation(&text, &story.events[1]);
    ck_assert_str_eq(buffer_text(&text), spellings[_i][spellings[_i][1] != NULL]);
    buffer_free(&text);
}

/* A header drops the ruleset and the elites that it would have anyway. */
TEST(a_header_has_one_form)
{
    read_first_game(&story, "game g basic fremen,ecaz rules=standard elites=ecaz:1,fremen:3\n");
    ck_assert_ptr_null(story.events[0].game.rules);
    ck_assert_uint_eq(story.events[0].game.elites.count, 1);
    ck_assert_int_eq(story.events[0].game.elites.items[0].faction, FACTION_ECAZ);
}

/* What is wrong in any game is refused, by name. */
TEST(a_malformed_event_is_refused)
{
    scenarios_expect("| game g basic guild ! refused factions\n"
                     "| game g basic guild,guild ! refused twice\n"
                     "| game g basic guild,ecaz elites=fremen:1 ! refused not in this game\n"
                     "==\ngame g basic guild,ecaz\n"
                     "| phase 1001 storm ! refused 1000\n"
                     "| charity guild 1000001 ! refused 1000000\n"
                     "| revival guild 21 ! refused 20\n"
                     "| effect la_la_la ! refused needs a `target`\n"
                     "| revival guild 1 leader=true ! refused no counters\n"
                     "| shipment guild / junction ecaz 1 / junction arrakis 1 ! refused one place\n"
                     "| shipment guild / junction tanks 1 ! refused `tanks`\n"
                     "| correction 0 slip insert=true ! refused needs an `event`\n"
                     "| correction 0 slip insert=true : effect la_la_la ! refused `target`\n"
                     "| ruling set=revival.limt:4 ! refused did you mean `revival.limit`\n"
                     "| ruling set=revival.limit:4,Revival.Limit:5 ! refused twice\n"
                     "| position 1 storm occupiers=ecaz:none,ecaz:guild ! refused twice\n"
                     "| inspection guild dial ! refused `value`\n"
                     "| inspection guild weapon 2 ! refused `value`\n"
                     "| inspection guild support 2 half=true ! refused only a dial\n");
}

static const struct {
    struct event event;
    const char *diagnostic;
} built[] = {
    {{.type = 0}, "unknown event type"},
    {{.type = EVENT_SLOTS}, "unknown event type"},
    {{.type = EVENT_NOTE}, "`text` is missing"},
    {{.type = EVENT_NOTE, .text = "\xff"}, "not UTF-8"},
    {{.type = EVENT_END, .key = ""}, "at least 1"},
    {{.type = EVENT_CHARITY}, "`faction` is missing"},
    {{.type = EVENT_CHARITY, .charity = {FACTION_BANK, 0}}, "unknown faction"},
    {{.type = EVENT_CHARITY, .charity = {FACTION_GUILD, -1}}, "`spice` is -1"},
    {{.type = EVENT_END, .end = {{1, {99}}}}, "unknown faction"},
    {{.type = EVENT_END, .at = "2026-03-01T09:30:00Z"}, NULL},
    {{.type = EVENT_END, .at = "2024-02-29t23:59:60.25-11:30"}, NULL},
    {{.type = EVENT_END, .at = "2000-02-29 00:00:00z"}, NULL},
    {{.type = EVENT_END, .at = "1900-02-29T00:00:00Z"}, "RFC 3339"},
    {{.type = EVENT_END, .at = "2026-09-31T00:00:00Z"}, "RFC 3339"},
    {{.type = EVENT_END, .at = "2026-03-01T24:00:00Z"}, "RFC 3339"},
    {{.type = EVENT_END, .at = "2026-03-01T09:30:00"}, "RFC 3339"},
    {{.type = EVENT_END, .at = "2026-03-01T09:30:00.Z"}, "RFC 3339"},
    {{.type = EVENT_END, .at = "2026-03-01"}, "RFC 3339"},
};

/* The checks hold for an event that no reader made. */
TEST_LOOP(a_built_event_is_checked, LENGTH(built))
{
    struct event event = built[_i].event;
    struct error error = {0};
    ck_assert_int_eq(event_finish(&event, &arena, &error),
                     built[_i].diagnostic ? STATUS_BAD_INPUT : STATUS_OK);
    ck_assert_msg(!built[_i].diagnostic || strstr(error.message, built[_i].diagnostic), "%s",
                  error.message);
}

/* A text may be as long as its limit, and no longer. */
TEST(a_text_has_its_limit)
{
    struct error error;
    const char *text = test_format("%*s", LIMIT_TEXT_BYTES + 1, "");
    struct event note = {.type = EVENT_NOTE, .text = text + 1};
    ck_assert_int_eq(event_finish(&note, &arena, &error), STATUS_OK);
    note.text = text;
    ck_assert_int_eq(event_finish(&note, &arena, &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "limit of 65536"));
}

/* A difference is named by its field, and an event's factions are found at any depth. */
TEST(events_are_compared_and_searched)
{
    read_first_game(&story,
                    "game g basic guild,ecaz,fremen\n"
                    "forces storm / guild junction tanks 1\n"
                    "forces storm / guild junction tanks 2\n"
                    "correction 1 slip : forces storm / ecaz ecaz tanks / fremen ecaz tanks\n");
    ck_assert_str_eq(event_difference(&story.events[1], &story.events[2]), "moves");
    ck_assert_str_eq(event_difference(&story.events[1], &story.events[3]), "type");
    ck_assert_uint_eq(event_factions(&story.events[3]), BIT(FACTION_ECAZ) | BIT(FACTION_FREMEN));
}

/* A copy outlives its original, and finishing it again changes nothing. */
TEST(a_copy_is_whole)
{
    static struct random_game game;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        struct error error;
        random_game_play(&game, seed, true);
        const char *text = logs_text(&game.log);
        game_log_clear(&story);
        for (size_t seq = 0; seq < game.log.count; seq++) {
            struct event copy;
            EXPECT(event_copy(&copy, &game.log.events[seq], &story.arena) &&
                       event_finish(&copy, &story.arena, &error) == STATUS_OK &&
                       !event_difference(&copy, &game.log.events[seq]),
                   "seed %d, event %zu", (int)seed, seq);
            logs_add(&story, &copy);
        }
        random_game_play(&game, seed + 1, true);
        EXPECT(strcmp(logs_text(&story), text) == 0, "seed %d", (int)seed);
    }
}
