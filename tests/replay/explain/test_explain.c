#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define WIPED                                                                                      \
    "game table7 advanced atreides,harkonnen,fremen\n"                                             \
    "position 3 shipment rest=tanks / atreides caladan 4 / fremen southern_hemisphere 2\n"         \
    "shipment harkonnen / giedi_prime caladan 6\n"                                                 \
    "phase 3 battle\n"                                                                             \
    "forces battle place=caladan / atreides caladan tanks 4\n"                                     \
    "phase 4 revival\n"                                                                            \
    "revival atreides 2 free=2\n"                                                                  \
    "effect recruits\n"                                                                            \
    "revival fremen 8 free=8\n"
#define DISPUTE WIPED "phase 4 collection\nreceipt occupation atreides 2 world=caladan\n"

static const char *explain(const char *log, const char *options, const char *columns)
{
    struct outcome outcome =
        RUN(dunelog_explain, .text = log, .options = options, .columns = columns);
    ck_assert_msg(outcome.status == DUNELOG_OK, "%s: %s", options, outcome.problems);
    return outcome.rows;
}

static const char *verdict(const char *log, const char *options)
{
    const char *rows = explain(log, options, "text");
    return test_format("%.*s", (int)strcspn(rows, "\n"), rows);
}

#define HAS(rows, part) ck_assert_msg(strstr(rows, part), "no `%s` in:\n%s", part, rows)
#define LACKS(rows, part) ck_assert_msg(!strstr(rows, part), "`%s` in:\n%s", part, rows)

/* A world's spice is traced to the battle that made the occupier, and to what happened since. */
TEST(a_worlds_spice_rests_on_its_occupation)
{
    ck_assert_str_eq(explain(DISPUTE, "world=caladan turn=4", "kind seq rule question ruleset"),
                     "verdict 9 receipt.occupation - standard\n"
                     "also 10 receipt.occupation - -\n"
                     "printed - receipt.occupation - -\n"
                     "fact 4 - - -\n"
                     "printed - occupation.qualification - -\n"
                     "choice - - occupation.advanced -\n"
                     "fact 6 - - -\n"
                     "fact 4 - - -\n"
                     "ruleset - - - dunebot\n"
                     "ruleset - - - publisher\n"
                     "ruleset - - - treachery-online\n"
                     "assumed 1 - - -\n");
}

/* A receipt paid to the wrong faction is explained by the one that is due to another. */
TEST(a_wrong_receipt_brings_in_what_was_due)
{
    const char *rows = explain(DISPUTE, "seq=10", "kind seq verdict faction");
    HAS(rows, "verdict 10 wrong atreides\nresult 9 - harkonnen\n");
    LACKS(explain(DISPUTE, "seq=10", "text"), "Giedi Prime");
}

/* A claim on a world that nobody occupies is explained by the ruling that paid nothing. */
TEST(a_receipt_for_nothing_brings_in_that_ruling)
{
    const char *rows = explain("game g advanced atreides,harkonnen\nphase 1 collection\n"
                               "receipt occupation harkonnen 2 world=caladan\n",
                               "seq=2", "kind text");
    HAS(rows, "result Nothing is due for occupying Caladan.\n");
    HAS(rows, "fact Nobody occupies Caladan.\n");
    LACKS(rows, "Giedi Prime");
}

/* Of several sales in a phase, a receipt is explained by its own alone. */
TEST_LOOP(a_receipt_is_held_against_its_own_cause, 2)
{
    const char *log = test_format("game g advanced atreides,harkonnen,emperor\nphase 1 bidding\n"
                                  "purchase atreides emperor 3\nreceipt sale_income emperor 3\n"
                                  "purchase harkonnen emperor 5\nreceipt sale_income emperor %d\n"
                                  "purchase atreides emperor 1\nreceipt sale_income emperor 1\n",
                                  5 + _i);
    const char *rows = explain(log, "seq=5", "kind seq");
    HAS(rows, "result 4\n");
    LACKS(rows, "result 2\n");
    LACKS(rows, "result 6\n");
}

/* Where a play paid nothing, the choice that kept it from paying is named. */
TEST(a_play_that_paid_nothing_is_brought_in)
{
    const char *log = "game g advanced guild,harkonnen,atreides\nphase 1 shipment\n"
                      "shipment harkonnen / giedi_prime caladan 4\n"
                      "receipt shipping_income guild 4\n";
    HAS(explain(log, "seq=3", "kind question answer"), "choice shipment.homeworld_fee bank\n");
    HAS(explain(log, "seq=3", "agrees group"), "false dunebot, treachery-online\n");
}

/* A choice follows from print only where `publisher` makes it too, and a changed number is a choice
 * and no printed rule. */
TEST(each_step_has_its_own_authority)
{
    const char *columns = "kind question answer follows_print";
    HAS(explain(DISPUTE, "seq=8", columns), "choice revival.low_limit free-rate true\n");
    HAS(explain(DISPUTE, "seq=8 rules=treachery-online", columns),
        "choice revival.low_limit plus-one false\n");
    HAS(explain(DISPUTE, "seq=8", "rule source"),
        "revival.recruits Ecaz & Moritani rulebook, pp. 11 and 16\n");
    const char *rows = explain(DISPUTE, "seq=9 set=world.caladan.spice=5", "kind rule question");
    HAS(rows, "choice receipt.occupation world.caladan.spice\n");
    LACKS(rows, "printed receipt.occupation");
}

/* The fan's book is named as such, and is never print. */
TEST(the_unofficial_book_is_not_print)
{
    const char *log = "game g advanced atreides,guild\n"
                      "position 1 battle / atreides caladan 0 / guild caladan 1\n"
                      "phase 1 collection\n";
    const char *asked = "world=caladan turn=1";
    HAS(explain(log, asked, "kind authority_kind follows_print source"),
        "choice unofficial false Unofficial Revised Dune Rulebook v2.3, p. 20\n");
    HAS(explain(log, asked, "text"), "also counts a foreigner that is present as a turn starts");
    const char *rows = explain(log, "world=caladan turn=1 rules=publisher", "authority_kind text");
    LACKS(rows, "unofficial");
}

TEST(a_factions_numbers_cite_its_own_book)
{
    static const char *const books[][2] = {{"ixians", "Ixians & Tleilaxu"},
                                           {"richese", "CHOAM & Richese"},
                                           {"moritani", "Ecaz & Moritani"},
                                           {"atreides", "base"}};
    for (size_t i = 0; i < sizeof books / sizeof *books; i++) {
        const char *who = books[i][0];
        const char *log = test_format("game g advanced %s,guild\nposition 1 revival / %s tanks 3\n"
                                      "revival %s 1\nrevival %s 1 source=ghola\n",
                                      who, who, who, who);
        HAS(explain(log, "seq=2", "rule source"),
            test_format("revival.free %s rulebook\n", books[i][1]));
        HAS(explain(log, "seq=3", "kind authority"), "printed Card: the Tleilaxu Ghola card\n");
    }
}

/* Under an open question each reading is given, and a step says which it holds under. */
TEST(an_open_question_gives_each_reading)
{
    const char *options = "seq=8 set=revival.low_limit=unresolved";
    HAS(explain(DISPUTE, options, "kind verdict"), "verdict unresolved\nreading -\nreading -\n");
    HAS(explain(DISPUTE, options, "kind when"), "choice revival.low_limit is plus-one\n");
    HAS(explain(DISPUTE, options, "kind ruleset"), "ruleset standard\n");
}

/* A ruleset that faults a receipt's fellow has not cleared the receipt. */
TEST(a_shared_fault_is_no_acquittal)
{
    const char *log = "game g advanced guild,harkonnen,atreides rules=treachery-online\n"
                      "phase 1 shipment\n"
                      "shipment harkonnen / giedi_prime caladan 4\n"
                      "receipt shipping_income guild 4\n"
                      "shipment atreides / caladan giedi_prime 3\n"
                      "receipt shipping_income guild 2\n";
    const char *rows = explain(log, "seq=5", "ruleset text");
    HAS(rows, "together with event 3");
    LACKS(rows, "No fault");
}

/* A Collection that the log does not have is never passed off as one that it has. */
TEST(a_collection_outside_the_log_is_called_that)
{
    const char *ahead = verdict(WIPED, "world=caladan");
    HAS(ahead,
        "has not reached the Collection of turn 4; if nothing changes, 2 spice goes to Hark");
    LACKS(explain(WIPED, "world=caladan", "seq"), "9");
    HAS(verdict(WIPED "end\n", "world=caladan turn=4"), "ended in turn 4, before the Collection");
    HAS(verdict(WIPED, "world=caladan turn=2"), "starts in turn 3");
    HAS(verdict(WIPED, "faction=fremen turn=7"), "has not reached turn 7");
    HAS(verdict("game g basic atreides,guild homeworlds=false\n", "world=caladan turn=1"),
        "without the Homeworlds module");
}

/* A faction's turn leads with its fault, or else sums it up. */
TEST(a_factions_turn)
{
    HAS(verdict(DISPUTE, "faction=fremen turn=4"), "may revive 7");
    HAS(verdict(DISPUTE, "faction=harkonnen turn=3"), "Harkonnen 4 spice of income");
    HAS(verdict(DISPUTE, "faction=harkonnen turn=4"), "2 is owed to Harkonnen");
}

static const char *typed(const char *name)
{
    return test_read(test_format(TEST_ROOT "/tests/typed/%s.dune", name), NULL);
}

/* Harvests and payments are income too, and what an occupier or a seller takes is paid out. */
TEST(a_factions_turn_shows_its_spice)
{
    const char *rows = explain(typed("harvest-is-income"), "faction=fremen", "text");
    HAS(rows, "Fremen 11 spice of income and 0 revived counters, and cost 5 spice");
    HAS(rows, "\nTaken in: 11 by `harvest`. Paid out: 5 by `occupier_share` to Harkonnen.\n");
    const char *log =
        "game g basic atreides,emperor\nphase 1 bidding\npayment emperor atreides 2 reason=gift\n"
        "purchase atreides emperor 3\npurchase atreides emperor 4\nhand atreides 9\nphase 2 "
        "storm\n";
    HAS(explain(log, "faction=atreides turn=1", "text"),
        "must go.\nTaken in: 2 by `gift` from Emperor. Paid out: 7 by `sale_income` to "
        "Emperor.\n");
    HAS(explain(log, "faction=atreides turn=1", "text"),
        "whoever pays. So do 2 later events.\nThe hand");
    LACKS(explain(log, "faction=atreides turn=2", "text"), "Taken in");
}

/* A world that has a faction's name does not make a fault that faction's. */
TEST(another_factions_fault_is_left_out)
{
    const char *log = typed("another-factions-fault");
    HAS(verdict(log, "faction=ecaz turn=1"), "with no fault");
    LACKS(explain(log, "faction=ecaz turn=1", "verdict"), "wrong");
    HAS(verdict(log, "faction=atreides turn=1"), "The log pays Atreides 2");
}

/* What was not checked comes first, but after a fault, and is never said to break no rule. */
TEST(a_skipped_check_leads)
{
    const char *log =
        "game g basic atreides,guild\nphase 1 revival\nforces edit / guild junction tanks 2\n"
        "hand guild 9 exempt=\"house rule\"\nrevival guild leader=true\nrevival guild "
        "leader=true\n";
    HAS(verdict(log, "seq=2"), "Not checked: `log.edit` needs");
    ck_assert_str_eq(verdict(log, "seq=3"),
                     "Not checked: `log.exempt` needs a judge's word on \"house rule\".");
    HAS(verdict(log, "seq=4"), "Not checked: `revival.leader` needs");
    HAS(verdict(log, "seq=5"), "already revived a leader");
    HAS(explain(log, "seq=5", "kind text"), "\nalso Not checked: `revival.leader`");
    for (int seq = 2; seq <= 5; seq++)
        LACKS(explain(log, test_format("seq=%d", seq), "text"), "breaks no rule");
    HAS(verdict(test_format("%srewind 4\n", log), "faction=guild"), "; 3 points were not checked");
}

/* Receipts that are wrong together are told apart, as the event has only its own amount. */
TEST(a_wrong_sum_names_its_parts)
{
    const char *log =
        "game g basic atreides,emperor\nphase 1 bidding\npurchase atreides emperor 9\n"
        "receipt sale_income emperor 2\nreceipt sale_income emperor 1\n";
    HAS(verdict(log, "seq=3"), "The log pays Emperor 2 from a card sale here and 1 later in "
                               "this phase, but 9 is owed");
}

/* Whatever an occupier's ally has or is spared rests on the alliance. */
TEST(an_allys_due_cites_the_alliance)
{
    const char *log =
        "game g advanced bene_gesserit,choam,guild,harkonnen\n"
        "position 3 battle / bg wallach 0 / choam tupile 0 / guild wallach 1 / guild tupile 1\n"
        "alliance guild,harkonnen\npower voice bene_gesserit target=harkonnen\n"
        "hand harkonnen 9\npower voice bene_gesserit target=guild\n";
    HAS(explain(log, "seq=3", "seq text"), "\n2 Harkonnen is allied with Guild.\n");
    HAS(explain(log, "seq=4", "seq text"), "\n2 Harkonnen is allied with Guild.\n");
    LACKS(explain(log, "seq=5", "text"), "is allied with");
}

static const char *const fares[][2] = {
    {"shipment atreides paid=3 / caladan giedi 3\nreceipt shipping_income guild 2",
     "A fare to a world goes to the bank: 3 spice"},
    {"note -\nshipment guild paid=2 / junction giedi 4",
     "What Guild pays goes to the bank: 2 spice"},
    {"note -\nshipment guild paid=2 / junction giedi 4", "Guild's own shipment, at half price"},
    {"note -\nshipment atreides via=junction rate=half / caladan giedi 4",
     "on Junction's offer, at half price"},
    {"ruling set=shipment.world_half_rate:shared\nshipment atreides karama=true / caladan giedi 4",
     "by Karama, at Guild's half price"},
};

/* A fare's explanation says why it is halved, and why Guild does not receive it. */
TEST_LOOP(a_fare_gives_its_reasons, LENGTH(fares))
{
    const char *log = test_format(
        "game g advanced atreides,guild,harkonnen\nposition 1 shipment\n%s\n", fares[_i][0]);
    HAS(explain(log, "seq=3", "text"), fares[_i][1]);
}

/* An expansion's faction has its free rate from that expansion's book. */
TEST(a_free_rate_cites_its_factions_book)
{
    const char *log = "game g basic ixians,guild\nposition 1 revival rest=tanks / ixians ix "
                      "6\nrevival ixians 1\n";
    HAS(explain(log, "seq=2", "text source"),
        "The free rate of Ixians is 1. Ixians & Tleilaxu rulebook");
}

/* Each thing that can become of an event has its sentence. */
TEST(amended_events)
{
    const char *log = WIPED "correction 8 first : revival fremen 6 free=6\n" /* 9 */
                            "correction 8 second : revival fremen 7 free=7\n"
                            "correction 6 never\n"
                            "revival atreides 4\n" /* 12 */
                            "rewind 11\n"
                            "correction 7 forgot insert=true : revival atreides 1\n"
                            "note hello\n";
    static const char *const expected[][2] = {
        {"seq=0", "starts an Advanced game"},
        {"seq=6", "event 11 voided it"},
        {"seq=8", "Reviving 7 gives"},
        {"seq=8 as-known", "may revive 7 in this turn, not 8"},
        {"seq=9", "event 10 is a later"},
        {"seq=10", "Reviving 7 gives"},
        {"seq=11", "voids event 6"},
        {"seq=12", "event 13 rewound"},
        {"seq=13", "after event 11"},
        {"seq=14", "Reviving 1 gives Atreides"},
        {"seq=15", "is a note"}};
    for (size_t i = 0; i < sizeof expected / sizeof expected[0]; i++)
        HAS(verdict(log, expected[i][0]), expected[i][1]);
    HAS(explain(log, "seq=12", "kind text"), "result Reviving 4 gives Atreides");
}

TEST(what_cannot_be_explained_is_refused)
{
    static const char *const refused[][2] = {{"seq=11", "the log ends at seq 10"},
                                             {"world=kaitain", "`kaitain` is not in this game"},
                                             {"faction=guild", "`guild` is not in this game"},
                                             {"seq=1 world=caladan", "takes no option `world`"},
                                             {"turn=4", "say what to explain"}};
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++) {
        struct outcome outcome = RUN(dunelog_explain, .text = DISPUTE, .options = refused[i][0]);
        ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
        HAS(outcome.problems, refused[i][1]);
    }
}

/* ---- Over every case and disputed game ---- */

enum { MOST_FINDINGS = 4096 };

struct findings {
    const char *items[MOST_FINDINGS];
    size_t count;
};

static int keep_finding(void *context, const dunelog_row *row)
{
    struct findings *findings = context;
    const char *kind = dunelog_row_text(row, "kind");
    if (dunelog_row_text(row, "verdict") && !(kind && strcmp(kind, "result") == 0)) {
        const char *text = dunelog_row_text(row, kind ? "text" : "message");
        EXPECT(findings->count < MOST_FINDINGS, "too many findings");
        findings->items[findings->count++] = test_format(
            "%s %d %s %.*s", dunelog_row_text(row, "game"), (int)dunelog_row_number(row, "seq"),
            dunelog_row_text(row, "verdict"), (int)strcspn(text, "."), text);
    }
    return 0;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void gather(int (*operation)(dunelog_request *), const char *rules, struct findings *found)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert(dunelog_open(&ledger, NULL) == 0 && dunelog_request_new(&request, ledger) == 0);
    dunelog_request_add_target(request, TEST_ROOT "/corpus/disputed");
    for (const char *const *path = test_glob(TEST_ROOT "/tests/cases/*.dune"); *path; path++)
        dunelog_request_add_target(request, *path);
    dunelog_request_set(request, "rules", rules);
    dunelog_request_set(request, "findings", NULL);
    dunelog_request_on_row(request, keep_finding, found);
    ck_assert_int_le(operation(request), DUNELOG_FOUND);
    qsort(found->items, found->count, sizeof found->items[0], by_text);
    dunelog_request_free(request);
    dunelog_close(ledger);
}

/* Under each built-in ruleset, the findings explained are the audit's rows, each once. */
TEST_LOOP(every_row_of_the_audit_is_explained_once, 4)
{
    static struct findings audited;
    static struct findings explained;
    gather(dunelog_audit, dunelog_name("ruleset", (size_t)_i), &audited);
    gather(dunelog_explain, dunelog_name("ruleset", (size_t)_i), &explained);
    ck_assert_uint_gt(audited.count, 50);
    for (size_t i = 0; i < audited.count && i < explained.count; i++)
        EXPECT(strcmp(audited.items[i], explained.items[i]) == 0, "%s\nis not\n%s",
               explained.items[i], audited.items[i]);
    ck_assert_uint_eq(explained.count, audited.count);
}

/* Every event of every case starts with one sentence, and no printed step lacks its page. */
TEST(every_event_of_every_case_has_an_explanation)
{
    for (const char *const *path = test_glob(TEST_ROOT "/tests/cases/*.dune"); *path; path++) {
        const char *log = test_read(*path, NULL);
        long events = strtol(RUN(dunelog_games, .text = log, .columns = "events").rows, NULL, 10);
        EXPECT(events > 0, "%s has no events", *path);
        for (long seq = 0; seq < events; seq++) {
            const char *rows = explain(log, test_format("seq=%ld", seq), "kind source text");
            const char *end = strchr(rows, '\n');
            EXPECT(strncmp(rows, "verdict - ", strlen("verdict - ")) == 0 && end[-1] == '.' &&
                       !strstr(rows, "\nverdict") && !strstr(rows, "\nprinted - "),
                   "%s %ld:\n%s", *path, seq, rows);
        }
    }
}

/* Ecaz and Richese are worlds too. A fault is a faction's only if it bears on that faction. */
TEST(a_fault_on_a_world_is_not_its_namesakes)
{
    const char *log = "game another-factions-fault advanced atreides,ecaz\n"
                      "phase 1 collection\n"
                      "receipt occupation atreides 2 world=ecaz\n";
    HAS(explain(log, "faction=atreides turn=1", "verdict"), "wrong");
    LACKS(explain(log, "faction=ecaz turn=1", "verdict"), "wrong");
}

TEST(a_fault_concerns_whoever_it_bears_on)
{
    HAS(explain(DISPUTE, "faction=harkonnen turn=4", "seq verdict"), "10 wrong");
    LACKS(explain(DISPUTE, "faction=fremen turn=4", "seq verdict"), "10 wrong");
    const char *log = WIPED "occupier caladan fremen\n";
    HAS(explain(log, "faction=harkonnen turn=4", "verdict rule"), "wrong occupation.occupier");
}

/* A winner that nothing derives is not said to break no rule, and the answer says what it lacks. */
TEST(an_undescribed_battles_winner_is_not_checked)
{
    ck_assert_str_eq(
        verdict(typed("winner-not-checked"), "seq=5"),
        "Not checked: `battle.winner` needs both sides' plans, each with its `leader`.");
}

TEST(a_native_cannot_dial_its_bonus)
{
    HAS(verdict(typed("native-dials-its-bonus"), "seq=4"),
        "the highest is 4, and the battle bonus of 2 is added afterwards");
}

/* At the battle, at either plan and at the winner; and with no winner recorded. */
TEST_LOOP(a_described_battle_leads_with_its_winner, 4)
{
    const char *log = test_format("game g basic atreides,harkonnen\n"
                                  "position 3 battle / atreides caladan 6 / harkonnen caladan 7\n"
                                  "battle caladan / harkonnen / atreides\n"
                                  "plan harkonnen 5 leader=4 weapon=poison\n"
                                  "plan atreides 3 leader=5 defense=snooper\n%s",
                                  _i == 3 ? "winner atreides\n" : "");
    HAS(verdict(log, test_format("seq=%d", 2 + _i)),
        "Atreides wins on Caladan by 10 to 9, and must lose 3 counters.");
}

TEST(beside_a_fault_what_was_skipped_comes_last)
{
    HAS(explain(DISPUTE, "seq=8", "text"), "may take 7 free, not 8.\nNot checked: `purse.afford`");
}

TEST(a_battle_with_no_counts_still_tells_what_it_can)
{
    const char *battle = "game g advanced harkonnen,atreides\nphase 1 battle\n"
                         "battle arrakeen / harkonnen / atreides\n";
    HAS(verdict(test_format("%splan harkonnen 2 support=2 leader=6\nplan atreides 1 leader=1\n",
                            battle),
                "seq=2"),
        "by 8 to 2, and must lose 2 counters.");
    HAS(verdict(test_format("%swinner harkonnen\n", battle), "seq=2"), "Not checked: who won");
}
