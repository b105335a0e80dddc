/* `replay`: every event has a sentence, and what the fold finds is told where it happens. */
#include <ctype.h>

#include "replay/retell/sentence.h"
#include "tests/support/operation.h"
#include "tests/support/random_event.h"
#include "tests/support/test.h"

#define START "game g advanced atreides,harkonnen,ixians\n"

static const char *told(const char *log, const char *options, const char *columns)
{
    struct outcome outcome =
        RUN(dunelog_replay, .text = log, .options = options, .columns = columns);
    EXPECT(outcome.status == DUNELOG_OK, "%s", outcome.problems);
    return outcome.rows;
}

/* The notation's names have underscores and its fields equals signs; no player says either. */
TEST_LOOP(every_type_has_a_sentence, EVENT_SLOTS - 1)
{
    struct random random = {(uint64_t)_i + 1};
    struct arena arena = {0};
    struct buffer text = {0};
    for (int round = 0; round < 300; round++) {
        struct event event = random_event(&random, _i + 1, &arena);
        event.text = event.exempt = NULL;
        event.key = event.at = "KEY";
        if (event.type == EVENT_RULING)
            event.ruling.rules = "house";
        if (event.type == EVENT_GAME)
            event.game.title = event.game.rules = NULL;
        if (event.type == EVENT_REVIVAL_REQUEST || event.type == EVENT_REVIVAL_STOPPED)
            event.revival.request = "r1";
        buffer_clear(&text);
        sentence_write(&text, &event);
        const char *said = buffer_text(&text);
        EXPECT((isupper((unsigned char)*said) || isdigit((unsigned char)*said)) &&
                   said[text.size - 1] == '.' && strchr(said, ' ') != strrchr(said, ' ') &&
                   (event.type == EVENT_RULING || !strpbrk(said, "_=@")) && !strstr(said, "  ") &&
                   !strstr(said, "(null)") && !strstr(said, "KEY"),
               "%s", said);
    }
    buffer_free(&text);
    arena_free(&arena);
}

TEST(sentences_say_what_the_events_do)
{
    ck_assert_str_eq(
        told(START "phase 1 shipment\n"
                   "shipment ixians paid=5 ally_paid=1 / ix cielago_north@2 1 elite=2\n"
                   "forces edit text=oops / atreides caladan tanks 1\n"
                   "payment bank ixians 2 reason=bribe exempt=Gift\n",
             "turn=1", "kind by_hand text"),
        "phase false Turn 1's Shipment phase began.\n"
        "play false Ixians shipped 1 Suboid and 2 Cyborgs from Ix to Cielago North (sector 2) for "
        "6 spice, with its ally paying 1.\n"

        "edit true By an edit, Atreides lost 1 counter on Caladan: \"oops\".\n"
        "payment true The bank paid Ixians 2 spice as a bribe, to lie in front of the shield. That "
        "was under \"Gift\", so it is not checked.\n");
}

#define INVASION                                                                                   \
    START "phase 1 shipment\nshipment harkonnen paid=5 / giedi_prime caladan 6\n"                  \
          "forces other / atreides caladan tanks 20\nphase 2 bidding\nnote a\n"

TEST(findings_and_occupiers_come_where_they_happen)
{
    ck_assert_str_eq(told(INVASION, NULL, "seq turn phase kind verdict"),
                     "0 0 - play -\n1 1 shipment phase -\n2 1 shipment play -\n"
                     "2 1 shipment finding wrong\n3 1 shipment play -\n3 1 shipment occupier -\n"
                     "4 2 bidding phase -\n"
                     "5 2 bidding note -\n");
}

TEST(one_phase)
{
    ck_assert_str_eq(told(INVASION, "phase=bidding", "seq kind"), "4 phase\n5 note\n");
    ck_assert_str_eq(told(INVASION, "turn=1 phase=bidding", "seq"), "");
}

TEST(amendments_are_told_and_followed)
{
    ck_assert_str_eq(
        told(START "note a\nnote b\nnote c\nrewind 2\ncorrection 1 typo : note d\n"
                   "correction 2 twice\ncorrection 1 late insert=true : note e\n",
             NULL, "seq text") +
            strlen("0 Atreides, Harkonnen and Ixians sat down to an Advanced game.\n"),
        "1 A note was made: \"d\". (As corrected by event 5.)\n"
        "7 A missing event was put in after event 1: \"late\".\n"
        "7 A note was made: \"e\".\n"
        "4 Everything after event 2 was taken back.\n"
        "5 Event 1 was corrected: \"typo\". It had said: A note was made: \"a\". It now says: A "
        "note was made: \"d\".\n"
        "6 Event 2 was struck out: \"twice\". It had said: A note was made: \"b\".\n");
}

TEST(nothing_public_tells_of_a_purse)
{
    const char *log = START "purse atreides 77\nphase 1 charity\ncharity atreides 1\n"
                            "payment atreides ixians 77\npurse atreides 77\ncorrection 4 \"77\"\n";
    EXPECT(strstr(told(log, NULL, "kind secret"), "finding true"), "no finding of the purse");
    ck_assert_str_eq(told(log, "public", "seq kind"), "0 play\n2 phase\n3 play\n");
}

TEST(nor_does_a_claim_or_an_archives_note)
{
    const char *log = "game g advanced atreides,bene_gesserit\nphase 1 charity\n"
                      "charity bene_gesserit 77\ncharity atreides 1\n"
                      "note \"An upload changed the spice of Atreides by +77.\"\n"
                      "correction 2 \"78, not 77\" : charity bene_gesserit 78\n";
    EXPECT(strstr(told(log, NULL, "kind secret"), "note true"), "the note is not secret");
    ck_assert_str_eq(told(log, "public turn=1", "text"),
                     "Turn 1's Charity phase began.\n"
                     "Bene Gesserit claimed charity. (As corrected by event 5.)\n"
                     "Atreides claimed charity, holding 1 spice.\n");
}

/* An edit also stands for what another program's saves do not prove. */
TEST(no_edit_names_a_moderator)
{
    ck_assert_str_eq(told(START "phase 1 revival\nforces edit / atreides caladan tanks 1\n"
                                "revival atreides 1 source=edit\n"
                                "payment bank ixians 2 reason=edit\n",
                          "turn=1", "text"),
                     "Turn 1's Revival phase began.\n"
                     "By an edit, Atreides lost 1 counter on Caladan.\n"
                     "Atreides revived 1 counter by an edit.\n"
                     "The bank paid Ixians 2 spice by an edit.\n");
}

TEST(keys_and_times_are_left_out)
{
    const char *log = START "phase 1 shipment\nshipment harkonnen paid=5 key=k1 "
                            "at=2026-03-01T09:30:00Z by=judge / giedi_prime caladan 6\n"
                            "correction 1 a key=k2 : phase 1 shipment key=k3\n";
    ck_assert_str_eq(
        RUN(dunelog_log, .text = log, .options = "plain since=2", .columns = "event").rows,
        "shipment harkonnen paid=5 by=judge / giedi_prime caladan 6\n"
        "correction 1 a : phase 1 shipment\n");
    const char *explained = RUN(dunelog_explain, .text = log, .options = "seq=2").rows;
    EXPECT(strstr(explained, "by=judge") && !strstr(explained, "key="), "%s", explained);
}
