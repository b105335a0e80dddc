/* The archive as a whole: its container, its chain of rewinds, its id and keys, and refusals. */
#include "core/event_table.h"
#include "core/limits.h"
#include "log/formats/foreign/archive.h"
#include "tests/log/formats/foreign/bot.h"
#include "tests/support/test.h"

#define REMOVE "remove-forces factionname: Atreides to-tanks: true killed-in-battle: false"

static const struct told *read_all(void)
{
    return told_read(bot_archive(bot_saves()));
}

static int lose(int count)
{
    bot_move("Atreides", count, "Caladan", TANKS);
    return bot_command(REMOVE);
}

static int dead(const struct told *told)
{
    return board_count(&told->checker.board, FACTION_ATREIDES, PLACE_TANKS);
}

static void expect_refusal(const char *archive, const char *message)
{
    const struct told *told = told_read(archive);
    ck_assert_int_eq(told->status, STATUS_BAD_INPUT);
    ck_assert_msg(strstr(told->error.message, message), "%s", told->error.message);
    ck_assert_ptr_null(strstr(told->error.message, "SECRET"));
}

/* The id and keys are pinned: a stored game must still match its archive in later releases. */
TEST(header_id_keys_and_times)
{
    bot_start("Atreides Fremen Guild");
    const struct told *told = read_all();
    ck_assert_str_eq(told_events(told, 0),
                     "game dunebot-56edf6a37aca advanced atreides,fremen,guild rules=dunebot\n"
                     "phase 1 storm\n");
    ck_assert_str_eq(told->log.events[1].key, "2-97335cf03234e044974b8b5c");
    ck_assert_str_eq(told->log.events[1].at, "2026-03-01T00:01:00Z");
    ck_assert(told->log.keyed);
    ck_assert_uint_eq(told->log.edition, 2);
}

/* Factions and options that are added during setup all reach the header. */
TEST(header_waits_for_setup)
{
    bot_seat("Atreides", "");
    const char *alone = bot_state();
    bot_seat("Atreides Fremen", "");
    bot_save_payload("Dropdown menu update", alone);
    bot_move("Atreides", 10, "Caladan", "Arrakeen");
    bot_command("setup faction faction: Fremen player: @SECRET");
    bot_set("", "gameOptions", "[\"HOMEWORLDS\"]");
    bot_move("Fremen*", 2, "Southern Hemisphere", "Sietch Tabr");
    bot_press("execute-shipment-starting-forces");
    bot_advance(1, 1);
    ck_assert_str_eq(strstr(bot_news(), "advanced"),
                     "advanced atreides,fremen rules=dunebot\n"
                     "forces setup / atreides caladan arrakis 10\n"
                     "forces setup / fremen southern_hemisphere arrakis elite=2\n"
                     "phase 1 storm\n");
}

/* Without the module the header says so, and no occupier is claimed. */
TEST(module_off)
{
    bot_seat("Atreides Fremen", "");
    bot_occupy("Caladan", "Fremen");
    bot_command("setup advance");
    ck_assert_str_eq(strstr(bot_news(), "advanced"),
                     "advanced atreides,fremen homeworlds=false rules=dunebot\n");
}

/* The id follows the shuffle, and not the players. */
TEST(id_comes_from_content)
{
    const char *ids[3];
    for (int i = 0; i < 3; i++) {
        bot_seat("Atreides Fremen", "");
        if (i == 1)
            bot_set("Atreides", "userName", "\"Another\"");
        if (i == 2)
            bot_set("", "spiceDeck", "[{\"name\":\"Shai-Hulud\"},{\"name\":\"Red Chasm\"}]");
        bot_command("setup advance");
        ids[i] = test_format("%s", game_log_id(&read_all()->log));
    }
    ck_assert_str_eq(ids[0], ids[1]);
    ck_assert_str_ne(ids[0], ids[2]);
}

/* An archive whose oldest save is in play starts from a position. */
TEST(starts_in_the_middle)
{
    bot_seat("Atreides Harkonnen", "\"HOMEWORLDS\"");
    bot_at(3, 7, 1, 6);
    bot_move("Harkonnen", 2, "Giedi Prime", "Caladan");
    bot_move("Atreides", 19, "Caladan", TANKS);
    bot_occupy("Caladan", "Harkonnen");
    bot_press("pass-shipment");
    ck_assert_str_eq(told_events(read_all(), 1),
                     "position 3 shipment occupiers=caladan:harkonnen,giedi_prime:none"
                     " / atreides caladan 1 / atreides tanks 19"
                     " / harkonnen caladan 2 / harkonnen giedi_prime 18\n");
}

/* A rewind stands for its target, which may be among lines that another rewind undid. */
TEST(rewinds)
{
    bot_start("Atreides Fremen");
    int one = lose(1);
    int three = lose(2);
    int back = bot_rewind(one);
    ck_assert_int_eq(dead(read_all()), 1);
    ck_assert_uint_eq(read_all()->log.unproven, 1);
    bot_rewind(three);
    ck_assert_int_eq(dead(read_all()), 3);
    ck_assert_uint_eq(read_all()->log.unproven, 2);
    bot_rewind(back);
    ck_assert_str_eq(told_events(read_all(), 2),
                     "forces edit text=\"By a moderator.\" / atreides caladan tanks 1\n");
}

/* Of two older saves with its payload, a rewind takes the later. */
TEST(rewind_takes_the_latest_twin)
{
    bot_start("Atreides Fremen");
    int first = bot_saves() - 1;
    const char *state = bot_state();
    lose(1);
    bot_save_payload("", state);
    lose(1);
    bot_rewind(first);
    ck_assert_str_eq(told_events(read_all(), 2),
                     "forces edit text=\"By a moderator.\" / atreides caladan tanks 1\n"
                     "forces edit text=\"By an upload.\" / atreides tanks caladan 1\n");
}

/* A rewind that matches nothing is an upload, and so is any text that is not the bot's. */
TEST_LOOP(uploads, 3)
{
    static const char *const texts[] = {"Rewind to previous state", "fixed it, SECRET", ""};
    bot_start("Atreides Fremen");
    lose(2);
    bot_news();
    bot_move("Atreides", 1, TANKS, "Caladan");
    bot_pay("Fremen", 4);
    bot_save(texts[_i]);
    ck_assert_str_eq(bot_news(), "forces edit text=\"By an upload.\" / atreides tanks caladan 1\n"
                                 "note \"An upload changed the spice of Fremen by +4.\"\n");
}

/* Play that an upload repeats is not told twice. */
TEST(upload_goes_back_in_time)
{
    bot_start("Atreides Fremen");
    bot_move("Atreides", 1, "Caladan", "Arrakeen");
    bot_advance(1, 8);
    bot_pay("Atreides", 2);
    bot_advance(1, 9);
    bot_news();
    bot_at(1, 8, 1, 7);
    bot_save("");
    bot_pay("Atreides", 2);
    bot_advance(1, 10);
    ck_assert_str_eq(bot_news(), "note \"An upload went back to turn 1. Until play catches up, all "
                                 "is an edit.\"\nphase 1 mentat\n");
}

/* A botched upload costs only a note, unless nothing follows it. One with a BOM is sound. */
TEST(unreadable_upload)
{
    bot_start("Atreides Fremen");
    bot_news();
    bot_save_payload("", "{\"SECRET\": oops");
    expect_refusal(bot_archive(bot_saves()), "file:1: the snapshot cannot be read: bad JSON");
    bot_save_payload("", test_format("\xef\xbb\xbf \n%s\n", bot_state()));
    ck_assert_str_eq(bot_news(), "note \"An upload here could not be read.\"\n");
}

/* The same saves read alike as one array, over many lines, and with CRLF and blank lines. */
TEST(untidy_containers)
{
    bot_start("Atreides Fremen");
    const char *lines = bot_archive(2);
    const char *expected = told_events(told_read(lines), 0);
    const char *forms[] = {
        test_format("[%s]", told_replace(lines, "}\n{", "},{")),
        told_replace(told_replace(lines, "{", "{\n\t"), ",\"text\":", ",\n\"text\" :\n"),
        test_format("\r\n%s\r\n\r\n", told_replace(lines, "\n", "\r\n\r\n")),
        told_replace(lines, "\"user\"", "\"more\":[{\"text\":1}],\"user\""),
    };
    for (size_t i = 0; i < LENGTH(forms); i++)
        ck_assert_str_eq(told_events(told_read(forms[i]), 0), expected);
}

/* A time is kept if it can be made RFC 3339, and costs nothing if not. */
TEST(times)
{
    bot_start("Atreides Fremen");
    const char *lines = bot_archive(2);
    ck_assert_str_eq(told_read(told_replace(lines, "00:01Z", "00:01:05.123Z"))->log.events[1].at,
                     "2026-03-01T00:01:05.123Z");
    ck_assert_str_eq(told_read(told_replace(lines, "00:01Z", "00:01+05:30"))->log.events[1].at,
                     "2026-03-01T00:01:00+05:30");
    ck_assert_ptr_null(told_read(told_replace(lines, "00:01Z", "SECRET"))->log.events[1].at);
}

/* Damage is refused at its line, without a word of what the line holds. */
TEST(damage)
{
    bot_start("Atreides Fremen");
    const char *lines = bot_archive(2);
    expect_refusal(test_format("%.*s", (int)strlen(lines) - 9, lines),
                   "file:2: the save is cut short or damaged");
    expect_refusal(test_format("%sSECRET\n", lines), "file:3: the save is cut short or damaged");
    expect_refusal(test_format("%s\"SECRET\"\n", lines),
                   "file:3: the save is cut short or damaged: expected a save");
    expect_refusal(test_format("%s{\"text\":\"SECRET\"}", lines), "file:3: the save has no `bot");
    expect_refusal(told_replace(lines, ":\"eyJ", ":\"ey!"),
                   "file:1: `botDataBase64` is not padded");
    expect_refusal(told_replace(lines, "\"user\"", "\"botDataBase64\":\"\",\"user\""), "twice");
}

/* A snapshot may be as big as the limit, and no bigger. */
TEST(limit_on_a_snapshot)
{
    bot_start("Atreides Fremen");
    bot_save_payload("", test_format("%*s", LIMIT_SNAPSHOT_BYTES, bot_state()));
    ck_assert_int_eq(read_all()->status, STATUS_OK);
    bot_save_payload("", test_format("%*s", LIMIT_SNAPSHOT_BYTES + 1, bot_state()));
    expect_refusal(bot_archive(bot_saves()), "file:1: its snapshot is past the limit of 16 MiB");
}

/* A save of the bot's own that is no state of a game is damage too. */
TEST_LOOP(bad_snapshots, 6)
{
    static const char *const faults[][3] = {
        {"\"turn\":1", "\"turn\":1001", "its `turn` is not a number from 0 to the limit of 1000"},
        {"\"phase\":1", "\"phase\":\"SECRET\"", "its `phase` is not a number"},
        {"\"factions\"", "\"sides\"", "no list of `factions`"},
        {"\"territories\"", "\"lands\"", "no `territories`"},
        {"\"strength\":20", "\"strength\":2.5", "`strength`"},
        {"\"name\":\"Fremen\"", "\"name\":\"Atreides\"", "seats `atreides` twice"},
    };
    bot_start("Atreides Fremen");
    bot_save_payload("Dropdown menu update",
                     told_replace(bot_state(), faults[_i][0], faults[_i][1]));
    bot_press("pass-shipment");
    expect_refusal(bot_archive(bot_saves()), "file:2: the snapshot cannot be read");
    expect_refusal(bot_archive(bot_saves()), faults[_i][2]);
}

/* A game with a homebrew faction cannot be judged, and one in setup has no header yet. */
TEST(homebrew_and_setup_are_refused)
{
    bot_start("Atreides Fremen");
    bot_set("Guests", "name", "\"SECRET\"");
    bot_press("pass-shipment");
    expect_refusal(bot_archive(bot_saves()), "file:1: the game has a homebrew faction");
    bot_seat("Atreides Fremen", "");
    bot_set("", "setupStarted", "false");
    bot_command("setup faction");
    expect_refusal(bot_archive(1), "still in setup");
}

/* Each kind is told by its keys wherever they stand, and a log of ours is none. */
TEST(recognition)
{
    const struct {
        const char *text;
        enum archive_kind kind;
    } files[] = {
        {"[ {\"botDataBase64\":\"\"", ARCHIVE_DUNEBOT},
        {test_format("{\"players\":[],\"log\":\"%90000s\",\"schema\":1}", ""), ARCHIVE_QUINTINE},
        {"{\"room\":{},\"format\":1}", ARCHIVE_QUINTINE},
        {"{\"Version\":186,\"_events\":[]}", ARCHIVE_TREACHERY_ONLINE},
        {"{\"type\":\"note\",\"botDataBase64\":\"\"}", ARCHIVE_NONE},
        {"{\"a\":{\"_events\":1}}{\"_events\":1}", ARCHIVE_NONE},
        {"game a basic atreides,fremen", ARCHIVE_NONE},
        {"", ARCHIVE_NONE},
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        struct input *input = NULL;
        struct error error;
        enum archive_kind kind = ARCHIVE_NONE;
        ck_assert(!input_open_memory(&input, "f", files[i].text, strlen(files[i].text), &error));
        ck_assert(!archive_recognise(input, &kind, &error));
        ck_assert_msg(kind == files[i].kind && input_offset(input) == 0, "file %zu", i);
        input_close(input);
    }
    expect_refusal(files[3].text, "file: a treachery.online savegame holds only");
}

static const char *const forces[] = {"Emperor", "Emperor*", "Ix", "Ix*", "Richese", "BT", "Guild"};
static const char *const territories[] = {"Kaitain",
                                          "Salusa Secundus",
                                          "Ix",
                                          "Richese",
                                          "Tleilax",
                                          "Junction",
                                          "Arrakeen",
                                          TANKS,
                                          "Basin",
                                          "Nowhere",
                                          "Meridian (West Sector)"};

#define PICK(random, list) ((list)[random_below(random, (int)LENGTH(list))])

static void change_at_random(struct random *random, int turn)
{
    static const char *const names[] = {"Emperor", "Ix", "Richese", "BT", "Guild"};
    const char *name = PICK(random, names);
    const char *place = PICK(random, territories);
    int phase = 1 + random_below(random, 10);
    switch (random_below(random, 13)) {
    case 0:
        bot_at(turn, phase, 1 + random_below(random, 3), phase - random_below(random, 2));
        break;
    case 1:
        bot_pay(name, random_below(random, 7) - 3);
        break;
    case 2:
        bot_ally(name, PICK(random, names));
        break;
    case 3:
        bot_occupy(place, random_one_in(random, 3) ? NULL : name);
        break;
    case 4:
        bot_set(test_format("@%s", place), "richeseNoField", random_one_in(random, 2) ? "3" : NULL);
        break;
    case 5:
        bot_set(name, "shipment",
                test_format("{\"territoryName\":\"%s\",\"force\":1,\"noField\":%d}",
                            random_one_in(random, 2) ? "" : place, random_below(random, 2) - 1));
        break;
    case 6:
        bot_set(name, "frontOfShieldSpice", test_format("%d", random_below(random, 3)));
        break;
    case 7:
        bot_set(test_format("@%s", place), "spice", test_format("%d", random_below(random, 9)));
        break;
    case 8:
        bot_set("", "battles",
                test_format("{\"currentBattle\":{\"wholeTerritoryName\":\"%s\",\"factionNames\":["
                            "\"%s\",\"Ix\"],"
                            "\"aggressorBattlePlan\":{\"spice\":1},\"defenderBattlePlan\":{"
                            "\"specialDialed\":1}}}",
                            place, name));
        break;
    default:
        bot_move(PICK(random, forces), 1, PICK(random, territories), place);
    }
}

/* Whatever the saves hold, the log is possible and private, and a shorter archive with no rewind
 * after it gives the start of it, keys and all. */
TEST_LOOP(any_saves_give_a_possible_log, 48)
{
    static const char *const ids[] = {
        "execute-shipment",   "revival-forces-1",    "battle-resolve",
        "bt-ht-execute",      "ecaz-bt-forces",      "execute-movement",
        "revival-emp-ally-1", "revival-cyborgs-1-0", "pass"};
    struct random random = {(uint64_t)_i};
    told_set_whole(_i % 2);
    bot_start("Emperor Ix Richese BT Guild");
    for (int save = 0; save < 120; save++) {
        for (int changes = 1 + random_below(&random, 2); changes > 0; changes--)
            change_at_random(&random, 1 + save / 6);
        if (random_one_in(&random, 12))
            bot_save("SECRET");
        else if (save < 40 && random_one_in(&random, 12))
            bot_rewind(1 + random_below(&random, bot_saves() - 1));
        else
            bot_press(PICK(&random, ids));
    }
    const struct told *whole = read_all();
    const struct told *start = told_read(bot_archive(42 + random_below(&random, 80)));
    ck_assert_ptr_null(strstr(told_events(whole, 0), "SECRET"));
    ck_assert_int_eq(start->status, STATUS_OK);
    ck_assert_uint_le(start->log.count, whole->log.count);
    for (size_t seq = 0; seq < start->log.count; seq++)
        EXPECT(!event_difference(&start->log.events[seq], &whole->log.events[seq]), "seq %zu", seq);
}
