/* Saves of the Quintine/Dune engine: a fixture with a history, changed a little for each test, and
 * a bare position. Everything private in them holds the word SECRET. */
#include "log/formats/json/json.h"
#include "tests/log/formats/foreign/told.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

static const char position[] =
    "{\"schema\":1,\"code\":\"abc\",\"version\":3,\"status\":\"playing\",\"advanced\":true,"
    "\"turn\":4,\"phase\":4,\"homeworlds\":null,\"players\":["
    "{\"id\":\"e\",\"faction\":\"emperor\",\"ally\":\"f\",\"reserves\":12,\"tanks\":3,"
    "\"forces\":{\"a:1\":2,\"b:2\":3},\"revived\":2,\"leaderRevived\":true,"
    "\"elites\":{\"reserves\":4,\"tanks\":1,\"forces\":{},\"revived\":1}},"
    "{\"id\":\"f\",\"faction\":\"fremen\",\"ally\":null,\"reserves\":20,\"tanks\":0,\"forces\":{}}]"
    "}";

static const char *fixture(void)
{
    return test_read(TEST_ROOT "/tests/fixtures/quintine-save.json", NULL);
}

static const char *events_of(const char *save)
{
    const char *events = told_events(told_read(save), 0);
    ck_assert_ptr_null(strstr(events, "SECRET"));
    return events;
}

static const char *changed(const char *old, const char *replacement)
{
    return events_of(told_replace(fixture(), old, replacement));
}

static void expect_in(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "no `%s` in:\n%s", part, text);
}

/* The whole of a history, which audits clean though it repeats a `sole`. */
TEST(history)
{
    ck_assert_str_eq(
        strstr(events_of(fixture()), "-7 "),
        "-7 advanced fremen,harkonnen,bene_gesserit\n"
        "phase 1 storm\n"
        "forces setup / bene_gesserit wallach_ix arrakis 1"
        " / fremen southern_hemisphere arrakis 8 elite=2 / harkonnen giedi_prime arrakis 10\n"
        "phase 1 shipment\n"
        "forces other / fremen southern_hemisphere arrakis 9 elite=1"
        " / harkonnen giedi_prime southern_hemisphere 3\n"
        "qualification southern_hemisphere harkonnen sole\n"
        "phase 1 collection\n"
        "alliance harkonnen,bene_gesserit\n"
        "receipt occupation harkonnen 2 world=southern_hemisphere\n"
        "share harkonnen southern_hemisphere 1\n"
        "harvest fremen other 5\n"
        "receipt occupier_share harkonnen 2 world=southern_hemisphere from=fremen\n"
        "harvest harkonnen desert 3\n"
        "receipt giedi_bonus harkonnen 2\n"
        "phase 2 storm\n"
        "qualification southern_hemisphere harkonnen turn_end\n"
        "qualification southern_hemisphere harkonnen turn_start\n"
        "phase 2 revival\n"
        "forces other / harkonnen arrakis tanks 2\n"
        "revival harkonnen 2 free=2\n"
        "qualification southern_hemisphere harkonnen sole\n"
        "phase 2 shipment\n"
        "forces other / fremen arrakis tanks 1 elite=1\n");
    ck_assert_str_eq(RUN(dunelog_audit, .text = fixture()).rows, "");
}

/* A backup gives the same log as the state inside it. */
TEST(backups)
{
    struct buffer state = {0};
    json_write_string(&state, fixture());
    const char *backup =
        test_format("{\"tables\":{\"chat\":[\"SECRET\"]},\"format\":1,\"room\":{\"state\":%s}}",
                    buffer_text(&state));
    buffer_free(&state);
    ck_assert_str_eq(events_of(backup), events_of(fixture()));
    expect_in(told_read(told_replace(backup, "\"format\":1", "\"format\":2"))->error.message,
              "file: the backup's `format` is not 1");
}

/* With no history there is a position. The id's digits are those of SHA-256("abc"). With the module
 * off the Sardaukar are on Salusa; a one-sided alliance is none. */
TEST(no_history)
{
    ck_assert_str_eq(
        events_of(position),
        "game quintine-ba7816bf8f01-3 advanced emperor,fremen elites=fremen:0"
        " homeworlds=false\n"
        "position 4 revival / emperor kaitain 8 / emperor salusa_secundus elite=4"
        " / emperor arrakis 5 / emperor tanks 2 elite=1 / fremen southern_hemisphere 20\n"
        "note \"Emperor revived 2 this turn; how many free is not saved.\"\n"
        "note \"Emperor revived a leader this turn.\"\n"
        "note \"Emperor revived 1 elite this turn, Gholas included.\"\n");
    ck_assert_uint_eq(told_read(position)->log.unproven, 3);
}

/* Custody says what is on Salusa, which a Basic game does not have. */
TEST(the_emperors_worlds)
{
    expect_in(events_of(told_replace(
                  position, "\"homeworlds\":null",
                  "\"homeworlds\":{\"custody\":{\"salusa\":{\"normal\":1,\"elite\":3}}}")),
              "/ emperor kaitain 7 elite=1 / emperor salusa_secundus 1 elite=3 /");
    expect_in(events_of(told_replace(position, "\"advanced\":true", "\"advanced\":false")),
              "/ emperor kaitain 8 elite=4 / emperor arrakis");
}

/* Until Revival has opened, the counts are last turn's. */
TEST(stale_usage)
{
    ck_assert_ptr_null(
        strstr(events_of(told_replace(position, "\"phase\":4", "\"phase\":3")), "revived 2"));
    ck_assert_ptr_null(
        strstr(events_of(told_replace(position, "\"phase\":4", "\"phase\":4,\"phaseOpening\":{}")),
               "revived 2"));
    expect_in(changed("\"phase\":5", "\"phase\":3"),
              "phase 2 bidding\nforces other / harkonnen arrakis giedi_prime 2\n");
}

/* Any doubt about a revival's terms or its source leaves it a move and a note. */
TEST_LOOP(revival_in_doubt, 7)
{
    static const char *const doubts[][2] = {
        {"\"recruits\":null", "\"recruits\":{\"turn\":2,\"player\":\"SECRET-a\"}"},
        {"\"freeRevival\":[]", "\"freeRevival\":[\"SECRET-c\"]"},
        {"\"emperorExtra\":{}", "\"emperorExtra\":{\"SECRET-c\":1}"},
        {"\"fullPrice\":false", "\"fullPrice\":true"},
        {"\"recruits\":null", "\"revivalPrevention\":{\"turn\":2}"},
        {"\"revived\":2,\"freeForcesRevived\":2", "\"revived\":2"},
        {"[[\\\"SECRET-b\\\",9,0]]", "[[\\\"SECRET-b\\\",9,0],[\\\"SECRET-a\\\",1,0]]"},
    };
    const char *events = changed(doubts[_i][0], doubts[_i][1]);
    ck_assert_ptr_null(strstr(events, "revival"));
    expect_in(events, "harkonnen arrakis giedi_prime 2\n");
    expect_in(events, "note \"Harkonnen revived 2 this turn");
}

/* A prevention of an older turn is no doubt, and Recruits is an effect only in Revival. */
TEST(permissions)
{
    expect_in(
        changed("\"recruits\":null", "\"revivalPrevention\":{\"player\":\"SECRET-b\",\"turn\":1}"),
        "revival harkonnen 2 free=2\n");
    const char *recruits = "\"recruits\":{\"turn\":4,\"player\":\"f\"},\"phase\":";
    expect_in(events_of(told_replace(position, "\"phase\":4", test_format("%s4", recruits))),
              "effect recruits faction=fremen\n");
    expect_in(events_of(told_replace(position, "\"phase\":4", test_format("%s5", recruits))),
              "note \"Recruits was played this turn.\"\n");
}

/* What a log has no event for is a note, and what is not settled is left out. */
TEST(ledger_rows)
{
    expect_in(changed("\"settled\",\"ownAmount\":2", "\"settled\",\"ownAmount\":0"),
              "note \"Harkonnen gave its ally 2 of its half of the Fremen's Collection.\"\n");
    expect_in(
        changed("fremen-collection", "guild-shipping"),
        "note \"In turn 1, Harkonnen took 2 of a payment as occupier of Southern Hemisphere.\"\n"
        "phase 1 collection\n");
    ck_assert_ptr_null(
        strstr(changed("\"settled\",\"ownAmount\":1", "\"pending\""), "receipt occupation"));
}

/* The present's alliances replace those of the income records, and a finished game ends. */
TEST(the_end)
{
    const char *save = told_replace(fixture(), "playing", "finished");
    save = told_replace(save, "\"winner\":[]", "\"winner\":[\"SECRET-c\",\"SECRET-a\"]");
    save = told_replace(save, "\"ally\":null", "\"ally\":\"SECRET-c\"");
    save = told_replace(save, "\"ally\":\"SECRET-b\"", "\"ally\":\"SECRET-a\"");
    expect_in(events_of(save), "alliance bene_gesserit,harkonnen active=false\n"
                               "alliance bene_gesserit,fremen\nend winners=bene_gesserit,fremen\n");
}

/* A marker puts the No-Field on a world before that source's claims, and its absence takes it off.
 */
TEST(no_field)
{
    const char *save = fixture();
    while (strstr(save, "beneGesserit"))
        save = told_replace(save, "beneGesserit", "richese");
    save = told_replace(save, "]]]]\",\n\"[[", "]]]]\",\n\"[\\\"homeworldOccupationMarker\\\",[[");
    save = told_replace(save, "7,0]]]]", "7,0]]]],\\\"homeworld:harkonnen\\\",\\\"SECRET-c\\\"]");
    const char *events = events_of(save);
    expect_in(events, "no_field giedi_prime\nqualification southern_hemisphere harkonnen sole\n");
    expect_in(events, "giedi_prime 2\nno_field giedi_prime active=false\n");
}

/* A refusal names the field at fault and nothing private. */
TEST(refusals)
{
    static const char *const faults[][3] = {
        {"\"schema\":1", "\"schema\":2", "file: the save's `schema` is not 1"},
        {"playing", "lobby", "the game is in `lobby` and has not started"},
        {"playing", "setup", "the game is in `setup`"},
        {"playing", "SECRET", "`status` is not"},
        {"\"phase\":5", "\"phase\":9", "`phase` is not a whole number from 0 to 8"},
        {"\"reserves\":9", "\"reserves\":10", "`harkonnen` has 21 counters in all; expected 20"},
        {"\"tanks\":1", "\"tanks\":3", "player 1: its `elites` are more"},
        {"\"faction\":\"harkonnen\"", "\"faction\":\"SECRET\"",
         "player 2: its `faction` is unknown"},
        {"\"id\":\"SECRET-c\"", "\"id\":\"SECRET-b\"", "player 3: its `id`"},
        {"{\"SECRET-b\":{", "{\"SECRET\":{", "`visitors` names a world or a seat"},
        {"\"coverage\":\"setup\"", "\"coverage\":\"later\"", "only `version` 1 with `coverage`"},
        {"[\"SECRET-a\",\"fremen\"]", "[\"SECRET-a\",\"guild\"]", "its `seats` are not"},
        {"\"snapshot\":2", "\"snapshot\":3",
         "source 4: `snapshot` is not a whole number from 0 to 2"},
        {"\"turn\":2,\"cause\":\"change\"", "\"turn\":1,\"cause\":\"change\"",
         "source 4: its `turn`"},
        {"\\\",9,1]", "\\\",9,4]", "snapshot 0: it holds more counters than a faction has"},
        {"\\\",9,1]", "\\\",9,1", "snapshot 0: bad JSON"},
        {"homeworld:harkonnen", "homeworld:SECRET", "snapshot 0: it does not list each world"},
        {"\"SECRET-1\",\"world\"", "\"SECRET\",\"world\"", "qualification 0: its `event`"},
        {"\"ownAmount\":1", "\"ownAmount\":3", "the income of turn 1: `ownAmount`"},
        {"\"version\":1,\"turn\":1,", "\"turn\":\"SECRET\",", "the records of income: `turn`"},
        {"\"queue\":[", "\"queue\":[7,", "an item of `queue` is not an object"},
        {"\"queue\":[", "\"queue\":[{},", "one of `receipts` for each row of `queue`"},
        {"\"settled\",\"ownAmount\":1", "\"SECRET\"", "expected the `status` `settled`"},
        {"\"credits\":[", "\"credits\":7,\"was\":[", "`credits` is not a list"},
        {"\"SECRET-c\",\"amount\"", "\"SECRET\",\"amount\"", "the `player` of a credit"},
        {"\"version\":1,\"receipts\"", "\"was\"", "Ledger` has no `receipts`"},
        {"{\"turn\":1,\"source\"", "{\"turn\":9,\"source\"", "the records of income: `turn`"},
        {"{\"turn\":1,\"player\"", "{\"player\"", "the records of income: `turn`"},
        {"\"log\":[", "\"log\":[SECRET", "file: bad JSON at line 6"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        const struct told *told = told_read(told_replace(fixture(), faults[i][0], faults[i][1]));
        expect_in(told->error.message, faults[i][2]);
        ck_assert_int_eq(told->status, STATUS_BAD_INPUT);
        ck_assert_ptr_null(strstr(told->error.message, "SECRET"));
    }
}

/* The engine's sector 1 is our 18. A territory that is unknown leaves its counters unlocated. */
TEST(the_whole_position)
{
    const char *save = told_replace(position, "\"a:1\":2", "\"meridian:1\":2");
    save = told_replace(save, "\"ally\":\"f\"", "\"spice\":7,\"bribes\":2");
    save = told_replace(save, "\"ally\":null", "\"spice\":3");
    save = told_replace(save, "\"turn\":4", "\"turn\":4,\"storm\":10,\"spice\":{\"oh_gap:10\":6}");
    ck_assert_ptr_null(strstr(events_of(save), "purse"));
    told_set_whole(true);
    expect_in(events_of(save), "/ emperor arrakis 3 /");
    expect_in(events_of(save), "/ emperor meridian@18 2\n");
    expect_in(events_of(save),
              "storm 9\npile old_gap@9 6\npurse emperor 7 held=2\npurse fremen 3 held=0\n");
    ck_assert_str_eq(told_read(position)->error.message,
                     "file: player 1: `spice` is not a whole number from 0 to 1000000");
}
