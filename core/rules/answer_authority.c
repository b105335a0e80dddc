#include "core/rules/answer_authority.h"

static const struct sourced_answer sourced[] = {
    {Q_OCCUPATION_BASIC, A_UNDISPUTED, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_OCCUPATION_ADVANCED, A_UNDISPUTED, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_OCCUPATION_ADVANCED, A_UNTIL_DEPARTURE, UNOFFICIAL("p. 20"),
     "This follows the unofficial book, a fan's compilation. The publisher, Gale Force Nine, also "
     "counts a foreigner that is present as a turn starts or ends, alone or not."},
    {Q_OCCUPATION_KEEPS_LOW_PENALTY, A_YES, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_OCCUPATION_COUNTS_AS_LOW, A_NO, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_COLLECTION_GIEDI_COUNTS_HOMEWORLDS, A_YES, CARD("Giedi Prime's card"), NULL},
    {Q_COLLECTION_GIEDI_COUNTS_SOUTHERN, A_WHEN_PAID, CARD("Giedi Prime's card"), NULL},
    {Q_COLLECTION_SOUTHERN_COUNTS, A_ALL, CARD("Southern Hemisphere's card"), NULL},
    {Q_CHARITY_SPICE_PRODUCTION, A_CLAIMS, IXIAN_BOOK(NULL), NULL},
    {Q_REVIVAL_LOW_LIMIT, A_FREE_RATE, ECAZ_BOOK("p. 16"), NULL},
    {Q_REVIVAL_FREMEN_MAY_BUY, A_WITH_TLEILAXU, FAQ("p. 5"), NULL},
    {Q_REVIVAL_KARAMA_ELITE_LIMIT, A_EXEMPT, UNOFFICIAL("p. 29"), NULL},
    {Q_REVIVAL_GHOLA_ELITE_LIMIT, A_BINDS, BASE_BOOK(NULL), NULL},
    {Q_REVIVAL_GHOLA_INCOME, A_YES, IXIAN_BOOK("pp. 6-7"), NULL},
    {Q_REVIVAL_IX_BONUS, A_PER_CYBORG, CARD("Ix's card"), NULL},
    {Q_REVIVAL_TLEILAX_LOW_OWN_INCOME, A_YES, CARD("Tleilax's card"), NULL},
    {Q_SHIPMENT_ADVISORS_FOLLOW, A_ARRAKIS, BASE_BOOK("pp. 17, 19 and 23"), NULL},
    {Q_SHIPMENT_HOMEWORLD_FEE, A_BANK, BASE_BOOK("pp. 19 and 23"), NULL},
    {Q_SHIPMENT_GUILD_ALLY_PAYMENT, A_GUILD, FAQ("p. 2"), NULL},
    {Q_SHIPMENT_GUILD_ALLY_ROUTES, A_ARRAKIS, BASE_BOOK("pp. 19 and 23"), NULL},
    {Q_SHIPMENT_ALLY_WORLD, A_CLOSED, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_SHIPMENT_HEIGHLINERS, A_OFF_PLANET, ECAZ_BOOK("p. 15"), NULL},
    {Q_SHIPMENT_HEIGHLINERS_ON_ARRAKIS, A_NO, IXIAN_BOOK(NULL), NULL},
    {Q_ALLIANCE_INVASION_BARS, A_YES, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_BATTLE_EXPLOSION_TAKES_DIAL, A_NO, ECAZ_BOOK("pp. 9-10"), NULL},
    {Q_PLAY_OUT_OF_PHASE, A_REFUSED, BASE_BOOK("p. 7"), NULL},
    {Q_REVIVAL_LIMIT, 3, BASE_BOOK("p. 9"), NULL},
    {Q_REVIVAL_PRICE, 2, BASE_BOOK("p. 9"), NULL},
    {Q_SALUSA_REGAIN_MARGIN, 0, ECAZ_BOOK("pp. 9-10"), NULL},
};

static const struct authority faction_books[FACTION_NONE] = {
    [FACTION_ATREIDES] = BASE_BOOK(NULL),  [FACTION_BENE_GESSERIT] = BASE_BOOK(NULL),
    [FACTION_EMPEROR] = BASE_BOOK(NULL),   [FACTION_FREMEN] = BASE_BOOK("p. 16"),
    [FACTION_HARKONNEN] = BASE_BOOK(NULL), [FACTION_GUILD] = BASE_BOOK(NULL),
    [FACTION_IXIANS] = IXIAN_BOOK(NULL),   [FACTION_TLEILAXU] = IXIAN_BOOK("pp. 6-7"),
    [FACTION_CHOAM] = CHOAM_BOOK("p. 7"),  [FACTION_RICHESE] = CHOAM_BOOK(NULL),
    [FACTION_ECAZ] = ECAZ_BOOK(NULL),      [FACTION_MORITANI] = ECAZ_BOOK(NULL),
};

struct authority faction_book(int faction)
{
    assert(faction > 0 && faction < FACTION_NONE);
    return faction_books[faction];
}

const struct sourced_answer *sourced_answer(int question, int32_t answer)
{
    for (size_t i = 0; i < LENGTH(sourced); i++) {
        if (sourced[i].question == question && sourced[i].answer == answer)
            return &sourced[i];
    }
    return NULL;
}

struct authority answer_authority(int question, int32_t answer)
{
    assert(question >= 0 && question < QUESTION_COUNT);
    if (answer == ANSWER_OPEN)
        return (struct authority){NO_AUTHORITY, NULL, NULL};
    if (question >= Q_FIRST_FREE_RATE && answer == questions[question].standard)
        return question >= Q_FIRST_HIGH ? (struct authority)CARD("that world's card")
                                        : faction_book(question - Q_FREE_RATE(0));
    const struct sourced_answer *found = sourced_answer(question, answer);
    return found ? found->authority : (struct authority)INTERPRETATION(NULL);
}
