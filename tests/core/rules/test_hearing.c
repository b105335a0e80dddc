/* Readings, tallies and hearings, on rules made for the purpose. */
#include "core/rules/hearing/hearing.h"
#include "tests/support/test.h"

static bool consulted[QUESTION_COUNT];
static struct rulebook answers = {.consulted = consulted};
static struct doubts doubts;
static struct hearing hearing;
static struct tally tally;

static void prepare(void)
{
    for (int question = 0; question < QUESTION_COUNT; question++)
        answers.given.to[question] = questions[question].answer_count ? ANSWER_OPEN : 0;
    hearing.answers = &answers;
    hearing.doubts = &doubts;
    ck_assert(hearing_prepare(&hearing));
}

static const char *described(struct condition condition)
{
    buffer_clear(&hearing.scratch);
    terms_describe(doubts.terms + condition.first, condition.count, &hearing.scratch);
    return buffer_text(&hearing.scratch);
}

#define RULE(name)                                                                                 \
    static int64_t name##_figure(struct hearing *asker);                                           \
    static void name(const struct game *game, const struct event *event, struct hearing *asker)    \
    {                                                                                              \
        (void)game;                                                                                \
        (void)event;                                                                               \
        asker->outcome->figures[0] = name##_figure(asker);                                         \
    }                                                                                              \
    static int64_t name##_figure(struct hearing *asker)

/* Asks its second question only under one answer to its first, which it asks twice. */
RULE(nested)
{
    if (ask(asker, Q_REVIVAL_FREMEN_MAY_BUY) == A_NEVER)
        return ask(asker, Q_REVIVAL_IX_BONUS) == A_PER_CYBORG ? 20 : 21;
    return ask(asker, Q_REVIVAL_FREMEN_MAY_BUY) == A_ALWAYS ? 30 : 10;
}

/* A rule is run once for each combination that it meets, and just once if nothing is open. */
TEST(a_hearing_visits_each_reading_once)
{
    static const int64_t figures[] = {10, 20, 21, 30};
    prepare();
    hear(&hearing, nested, NULL, NULL);
    ck_assert(hearing.count == LENGTH(figures) && !hearing.reading.lost);
    for (size_t i = 0; i < LENGTH(figures); i++)
        ck_assert_int_eq(hearing.branches[i].figures[0], figures[i]);
    ck_assert_str_eq(described(hearing.branches[2].condition),
                     "revival.fremen_may_buy is never and revival.ix_bonus is per-request");
    answers.given.to[Q_REVIVAL_FREMEN_MAY_BUY] = A_ALWAYS;
    hear(&hearing, nested, NULL, NULL);
    ck_assert(hearing.count == 1 && hearing.branches->condition.count == 0);
    ck_assert_int_eq(hearing.branches->figures[0], 30);
}

RULE(tally_less_nested)
{
    return tally_read(asker->doubts, tally, &asker->reading) - nested_figure(asker);
}

/* A tally gives each reading its own amount, so what depends on it in the same way is settled. */
TEST(a_tally_follows_its_readings)
{
    prepare();
    tally.certain = 5;
    hear(&hearing, nested, NULL, NULL);
    for (size_t i = 0; i < hearing.count; i++)
        ck_assert(tally_add_doubt(&doubts, &tally, hearing.branches[i].figures[0],
                                  hearing.branches[i].condition));
    hear(&hearing, tally_less_nested, NULL, NULL);
    ck_assert(hearing.count == 4 && !hearing.reading.lost);
    for (size_t i = 0; i < hearing.count; i++)
        ck_assert_int_eq(hearing.branches[i].figures[0], 5);
}

/* A tally follows 128 doubts, and past that whatever reads it is unresolved. */
TEST(a_tally_has_its_limit)
{
    prepare();
    for (int count = 1; count <= 130; count++) {
        ck_assert(tally_add_doubt(&doubts, &tally, 1, (struct condition){0}));
        reading_start(&hearing.reading);
        int64_t amount = tally_read(&doubts, tally, &hearing.reading);
        ck_assert(count <= 128 ? amount == count && !hearing.reading.lost : hearing.reading.lost);
    }
}

/* As many coins as the subject says. */
RULE(coins)
{
    int64_t faces = 0;
    for (int coin = 0; coin < asker->subject; coin++)
        faces = 2 * faces + !reading_holds(&asker->reading, (struct term){(uint32_t)coin, 3, 1});
    return faces;
}

/* A hearing follows 512 readings, and gives up past that. */
TEST(a_hearing_has_its_limit)
{
    prepare();
    hearing.subject = 9;
    hear(&hearing, coins, NULL, NULL);
    ck_assert(hearing.count == 512 && !hearing.reading.lost);
    for (size_t i = 0; i < hearing.count; i++)
        EXPECT(hearing.branches[i].figures[0] == (int64_t)i, "reading %zu", i);
    hearing.subject = 10;
    hear(&hearing, coins, NULL, NULL);
    ck_assert(hearing.reading.lost && !hearing.failed);
}

/* A game remembers 1,048,576 decisions, and past that every open outcome is unresolved. */
TEST(a_game_has_its_limit)
{
    prepare();
    hearing.subject = 8;
    for (int hearings = 0; hearings <= 512; hearings++) {
        hear(&hearing, coins, NULL, NULL);
        EXPECT(hearing.reading.lost == (hearings == 512), "hearing %d", hearings);
    }
    ck_assert_uint_eq(doubts.term_count, 1048576);
}

/* A reading makes 48 decisions, and gives up past that. */
TEST(a_reading_has_its_limit)
{
    prepare();
    for (hearing.subject = 48; hearing.subject <= 49; hearing.subject++) {
        reading_start(&hearing.reading);
        coins_figure(&hearing);
        ck_assert_int_eq(hearing.reading.lost, hearing.subject > 48);
    }
}

/* What a reading has decided of an occupier narrows what it can still decide. */
TEST(an_occupier_is_narrowed_and_described)
{
    const uint16_t sides = BIT(FACTION_GUILD) | BIT(FACTION_ECAZ);
    const uint16_t anyone = sides | BIT(FACTION_FREMEN) | BIT(FACTION_NONE);
    uint32_t key = occupier_key(1, 0, PLACE_CALADAN);
    struct reading *reading = &hearing.reading;
    reading_start(reading);
    ck_assert(reading_holds(reading, (struct term){key, anyone, sides}));
    ck_assert(!reading_holds(reading, (struct term){key, anyone, BIT(FACTION_NONE)}));
    ck_assert(reading->depth == 1 && reading_next(reading));
    ck_assert(!reading_holds(reading, (struct term){key, anyone, sides}));
    terms_describe(reading->terms, 1, &hearing.scratch);
    ck_assert_str_eq(buffer_text(&hearing.scratch), "Caladan's occupier is Fremen or nobody");
    ck_assert(!reading_next(reading));
    ck_assert_str_eq(list_factions(&hearing, sides | BIT(FACTION_FREMEN), "and"),
                     "Fremen, Guild and Ecaz");
}
