#include "core/answer_meanings.h"

enum { ANY = NO_QUESTION };

/* The first that fits is taken, so a question's own come before those of ANY. */
static const struct {
    int question;
    int32_t answer;
    const char *text;
} meanings[] = {
    {Q_COLLECTION_GIEDI_COUNTS_SOUTHERN, A_WHEN_PAID, "No, only if it brings spice"},
    {Q_COLLECTION_GIEDI_COUNTS_SOUTHERN, A_ALWAYS, "Yes"},
    {Q_COLLECTION_SOUTHERN_COUNTS, A_ALL, "All that they collect"},
    {Q_COLLECTION_SOUTHERN_COUNTS, A_DESERT, "Only their desert spice"},
    {Q_CHARITY_SPICE_PRODUCTION, A_CLAIMS, "A claim of charity"},
    {Q_CHARITY_SPICE_PRODUCTION, A_HARVESTS, "A harvest in the desert"},
    {Q_REVIVAL_LOW_LIMIT, A_FREE_RATE, "To the free rate, if that is higher, up to 7"},
    {Q_REVIVAL_LOW_LIMIT, A_PLUS_ONE, "By 1, while any of the faction's worlds is Low"},
    {Q_REVIVAL_RECRUITS_AFTER_PAID, A_FREE_USED, "They stay bought, and use none of the new rate"},
    {Q_REVIVAL_RECRUITS_AFTER_PAID, A_TOTAL_USED, "They stay bought, and use up the new rate"},
    {Q_REVIVAL_RECRUITS_AFTER_PAID, A_REFUND, "They become free, and the spice comes back"},
    {Q_REVIVAL_RECRUITS_RATE, A_CURRENT, "As it is now"},
    {Q_REVIVAL_RECRUITS_RATE, A_SNAPSHOT, "As it was when played"},
    {Q_REVIVAL_RECRUITS_LIMIT_WHEN_CANCELLED, A_KEPT, "Yes"},
    {Q_REVIVAL_RECRUITS_LIMIT_WHEN_CANCELLED, A_LOST, "No"},
    {Q_REVIVAL_RECRUITS_FREE_CAP, A_LIMIT, "Yes"},
    {Q_REVIVAL_RECRUITS_FREE_CAP, A_SEVEN, "No"},
    {Q_REVIVAL_PENDING_QUOTE, A_KEPT, "Yes"},
    {Q_REVIVAL_PENDING_QUOTE, A_REQUOTED, "No, it is priced again"},
    {Q_REVIVAL_FREMEN_MAY_BUY, A_WITH_TLEILAXU, "Only if Tleilaxu are in the game"},
    {Q_REVIVAL_EMPEROR_ALLY_PRICE, A_ALLY, "The ally's"},
    {Q_REVIVAL_EMPEROR_ALLY_PRICE, A_EMPEROR, "His own"},
    {Q_REVIVAL_SALUSA_LOW_BLOCKS, A_ALL_FREE, "Every one"},
    {Q_REVIVAL_SALUSA_LOW_BLOCKS, A_ORDINARY_ONLY, "Only those of ordinary revival"},
    {Q_REVIVAL_IX_BONUS, A_PER_CYBORG, "With each Cyborg"},
    {Q_REVIVAL_IX_BONUS, A_PER_REQUEST, "With each request"},
    {Q_REVIVAL_IX_SHORTAGE, A_PARTIAL, "Those that are there"},
    {Q_REVIVAL_IX_SHORTAGE, A_PAIRS, "Only whole pairs"},
    {Q_REVIVAL_PREVENTION_LOW_BONUS, A_PREVENTED, "Yes"},
    {Q_REVIVAL_PREVENTION_LOW_BONUS, A_SURVIVES, "No, it may return alone"},
    {Q_SHIPMENT_WORLD_HALF_RATE, A_GUILD_ONLY, "No, only Guild does"},
    {Q_SHIPMENT_WORLD_HALF_RATE, A_SHARED, "Yes"},
    {Q_SHIPMENT_JUNCTION_OFFER, A_WHILE_HIGH, "At the shipment"},
    {Q_SHIPMENT_JUNCTION_OFFER, A_PHASE, "At any time in the phase"},
    {Q_SHIPMENT_ADVISORS_FOLLOW, A_ARRAKIS, "Another faction's, from off the planet to Arrakis"},
    {Q_SHIPMENT_ADVISORS_FOLLOW, A_ANY, "Any"},
    {Q_SHIPMENT_GUILD_ALLY_ROUTES, A_ARRAKIS, "No, only those across Arrakis"},
    {Q_SHIPMENT_GUILD_ALLY_ROUTES, A_WORLDS, "Yes"},
    {Q_SHIPMENT_ALLY_WORLD, A_CLOSED, "No"},
    {Q_SHIPMENT_ALLY_WORLD, A_OPEN, "Yes"},
    {Q_SHIPMENT_HEIGHLINERS, A_OFF_PLANET, "Those that leave any world, and a No-Field"},
    {Q_SHIPMENT_HEIGHLINERS, A_RESERVES_ONLY, "Only ordinary ones from home, and a bare No-Field"},
    {Q_ALLIANCE_BARRED_BY, A_PRESENCE, "Counters on the world now"},
    {Q_ALLIANCE_BARRED_BY, A_QUALIFICATION, "Having qualified there this turn"},
    {Q_FACE_DANCE_EMPEROR_RETURN, A_BY_TYPE, "Salusa takes the Sardaukar, and Kaitain the rest"},
    {Q_FACE_DANCE_EMPEROR_RETURN, A_ANY, "Either, as he chooses"},

    {ANY, A_UNDISPUTED, "The turn's only qualifier, while nothing disputes it"},
    {ANY, A_UNTIL_DEPARTURE, "Whoever is left alone there, until its last counter leaves"},
    {ANY, A_UNTIL_BOUNDARY, "A lone foreigner, as of the last turn start, shipment or battle"},
    {ANY, A_FIRST_QUALIFIER, "The first to qualify this turn, present or not"},
    {ANY, A_LATEST_QUALIFIER, "The last to qualify this turn, of those still present"},
    {ANY, A_ALL_QUALIFIERS, "Everyone who qualified this turn"},
    {ANY, A_YES, "Yes"},
    {ANY, A_NO, "No"},
    {ANY, A_ALLOWED, "Yes"},
    {ANY, A_REFUSED, "No"},
    {ANY, A_BINDS, "Yes"},
    {ANY, A_EXEMPT, "No"},
    {ANY, A_ALWAYS, "Always"},
    {ANY, A_NEVER, "Never"},
    {ANY, A_TOTAL, "Once"},
    {ANY, A_EACH, "Each apart"},
    {ANY, A_BEFORE, "Before"},
    {ANY, A_AFTER, "After"},
    {ANY, A_BANK, "The bank"},
    {ANY, A_GUILD, "Guild"},
    {ANY, A_RICHESE, "Richese"},
    {ANY, A_COUNTS, "Yes, it counts"},
    {ANY, A_NEEDED, "They need spice"},
    {ANY, A_NONE, "They need none"},
    {ANY, A_EMPEROR, "The Emperor"},
};

const char *answer_meaning(int question, int32_t answer)
{
    for (size_t i = 0; i < LENGTH(meanings); i++) {
        if (meanings[i].answer == answer &&
            (meanings[i].question == question || meanings[i].question == ANY))
            return meanings[i].text;
    }
    return NULL;
}
