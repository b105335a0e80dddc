/* `export --public`: nothing secret is left, and what is left means what it did. */
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define START "game g advanced atreides,harkonnen\nphase 1 bidding\n"

static const char *exported(const char *log, const char *options)
{
    struct outcome outcome = RUN(dunelog_export, .text = log, .options = options);
    EXPECT(outcome.status == DUNELOG_OK, "%s", outcome.problems);
    return outcome.output;
}

/* Both go through an export, so the public one must also be a possible log. */
static void expect_public(const char *log, const char *expected)
{
    ck_assert_str_eq(exported(exported(log, "public"), "format=dune"),
                     exported(expected, "format=dune"));
}

TEST(purses_and_payments_go)
{
    expect_public(START "purse atreides 10\npayment atreides harkonnen 2 reason=bribe\nnote a\n",
                  START "note a\n");
}

TEST(amendments_name_the_same_events)
{
    expect_public(START "purse atreides 10\nnote a\npurse atreides 9\nnote b\nrewind 4\n"
                        "correction 3 text=wrong\n",
                  START "note a\nnote b\nrewind 2\ncorrection 2 text=wrong\n");
}

#define JSON_START                                                                                 \
    "{\"type\":\"game\",\"id\":\"g\",\"mode\":\"basic\",\"factions\":[\"atreides\",\"guild\"]}\n"
#define PURSE "{\"type\":\"purse\",\"faction\":\"guild\",\"amount\":77}"
#define NOTE(text) "{\"type\":\"note\",\"text\":\"" text "\"}"
#define FIX(target, text, rest)                                                                    \
    "{\"type\":\"correction\",\"target\":" #target ",\"text\":\"" text "\"" rest "}\n"
#define BY(event) ",\"event\":" event
#define INSERT(event) ",\"insert\":true" BY(event)

TEST(secrets_inside_corrections_go)
{
    expect_public(JSON_START PURSE "\n" FIX(1, "77", BY(PURSE)) FIX(2, "77", "")
                      FIX(0, "77", INSERT(PURSE)) FIX(4, "77", BY(PURSE)) NOTE("a"),
                  JSON_START NOTE("a"));
    expect_public(JSON_START NOTE("a") "\n" FIX(1, "77", BY(PURSE)),
                  JSON_START NOTE("a") "\n" FIX(1, "Withheld.", ""));
}

/* The latest correction still wins over the public one before it. */
TEST(a_secret_that_is_named_keeps_its_place)
{
    expect_public(JSON_START PURSE "\n" PURSE "\n" FIX(2, "late", INSERT(NOTE("a"))),
                  JSON_START NOTE("Withheld.") "\n" FIX(1, "late", INSERT(NOTE("a"))));
    expect_public(JSON_START PURSE "\n" FIX(1, "77", BY(NOTE("a"))) FIX(1, "77", BY(PURSE)),
                  JSON_START NOTE("Withheld.") "\n" FIX(1, "Withheld.", BY(NOTE("a")))
                      FIX(1, "Withheld.", ""));
}

#define BATTLE                                                                                     \
    START "phase 1 battle\nforces other / harkonnen giedi_prime caladan 3\n"                       \
          "battle caladan / atreides / harkonnen\n"
#define LOOK "inspection harkonnen dial value=2\n"

TEST(an_inspection_is_secret_until_the_plan_is_shown)
{
    expect_public(BATTLE LOOK, BATTLE);
    expect_public(BATTLE LOOK "plan harkonnen 2\n", BATTLE LOOK "plan harkonnen 2\n");
}

TEST(keys_that_hash_a_secret_go)
{
    expect_public(START "purse atreides 10\nnote a key=3-0123456789abcdef01234567\nnote b key=k\n",
                  START "note a\nnote b key=k\n");
}

#define ALMS(mode) "game g " mode " atreides,bene_gesserit\nphase 1 charity\n"
#define CLAIM "charity bene_gesserit 0 text=\"The spice that it held is withheld.\"\n"

TEST(a_claim_that_any_purse_may_make_loses_its_amount)
{
    expect_public(ALMS("advanced") "charity bene_gesserit 8 key=3-0123456789abcdef01234567\n"
                                   "charity atreides 1 key=3-1123456789abcdef01234567\n",
                  ALMS("advanced") CLAIM "charity atreides 1\n");
    expect_public(ALMS("advanced") "charity bene_gesserit 8\n"
                                   "correction 2 \"7, not 8\" : charity bene_gesserit 7\n"
                                   "correction 3 \"not 7\"\n",
                  ALMS("advanced") CLAIM "correction 2 Withheld. : " CLAIM
                                         "correction 3 Withheld.\n");
}

/* In the Basic game that claim is a fault, which the amount proves. */
TEST_LOOP(claims_audit_as_they_did, 2)
{
    const char *log = test_format("%scharity bene_gesserit 8\nreceipt charity bene_gesserit 1\n"
                                  "charity atreides 5\n",
                                  _i ? ALMS("basic") : ALMS("advanced"));
    const char *columns = "seq verdict rule message";
    const char *rows = RUN(dunelog_audit, .text = log, .columns = columns).rows;
    EXPECT(strstr(rows, _i ? "2 illegal charity.claim" : "3 wrong receipt.charity"), "%s", rows);
    ck_assert_str_eq(RUN(dunelog_audit, .text = exported(log, "public"), .columns = columns).rows,
                     rows);
}

#define IN_FRONT "note \"A moderator changed the spice in front of the shield of Guild by +3.\"\n"
#define BEHIND                                                                                     \
    "note \"Spice behind a shield was changed by hand; whose and how much is withheld.\"\n"

TEST(spice_changed_behind_a_shield_loses_its_amount)
{
    expect_public(START "note \"A moderator changed the spice of Guild by -1.\"\n"
                        "note \"An upload changed the spice of Guild by +7.\"\n" IN_FRONT,
                  START BEHIND BEHIND IN_FRONT);
}
