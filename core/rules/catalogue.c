#include "core/rules/catalogue.h"

#include "core/questions.h"

// clang-format off
#define RULES(RULE) \
    RULE(WORLD_SIDE, "world.side", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "A world is High while enough of its natives are there, and Low otherwise.") \
    RULE(WORLD_LOW_BONUS, "world.low_bonus", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "A Low world but Salusa gives its native one more free revival and one more charity spice.") \
    RULE(WORLD_LOW_PENALTY, "world.low_penalty", Q_OCCUPATION_KEEPS_LOW_PENALTY, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "A world's Low penalty holds while it is Low or occupied.") \
    RULE(OCCUPATION_QUALIFICATION, "occupation.qualification", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "A foreigner qualifies on a world by being alone there, or there as a turn starts or ends.") \
    RULE(OCCUPATION_OCCUPIER, "occupation.occupier", Q_OCCUPATION_BASIC, \
         NULL, \
         "Which qualifier occupies, and for how long.") \
    RULE(OCCUPATION_SHARE, "occupation.share", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "An occupier may give its ally up to what that world paid it in this phase.") \
    RULE(RECEIPT_OCCUPATION, "receipt.occupation", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "As Collection opens, each occupier collects that world's spice.") \
    RULE(RECEIPT_ALLY_SHARE, "receipt.ally_share", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "The occupier's ally receives what was shared.") \
    RULE(RECEIPT_OCCUPIER_SHARE, "receipt.occupier_share", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10 and 15", \
         "The occupier of Kaitain, Junction, Richese or Southern Hemisphere takes half of the native's income, rounded down.") \
    RULE(RECEIPT_GIEDI_BONUS, "receipt.giedi_bonus", Q_COLLECTION_GIEDI_COUNTS_HOMEWORLDS, \
         "Giedi Prime's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "High Harkonnen take 2 more, once, in a Collection that brought them desert spice or Homeworld income.") \
    RULE(RECEIPT_SALE_INCOME, "receipt.sale_income", Q_INCOME_SPLIT_ROUNDING, \
         "Ecaz & Moritani rulebook, p. 15", \
         "A card's seller receives its price; half, rounded up, under Kaitain's Low penalty or Richese's occupation.") \
    RULE(RECEIPT_SHIPPING_INCOME, "receipt.shipping_income", Q_SHIPMENT_HOMEWORLD_FEE, \
         "base rulebook, pp. 19 and 23; November 2020 FAQ, p. 2", \
         "Guild receives what others pay to ship to Arrakis; half, rounded up, under Junction's Low penalty.") \
    RULE(RECEIPT_CHARITY, "receipt.charity", NO_QUESTION, \
         "base rulebook, pp. 8-9 and 16-17", \
         "Charity brings a faction up to 2 spice; Advanced Bene Gesserit always take 2.") \
    RULE(RECEIPT_CHOAM_INCOME, "receipt.choam_income", NO_QUESTION, \
         "CHOAM & Richese rulebook, pp. 7-8", \
         "CHOAM opens Charity with 2 spice for each faction.") \
    RULE(RECEIPT_CHARITY_BONUS, "receipt.charity_bonus", Q_CHARITY_CHOAM_INCOME_BONUS, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "A Low faction that collects charity takes 1 more from the bank.") \
    RULE(RECEIPT_TLEILAXU_FREE, "receipt.tleilaxu_free", Q_REVIVAL_TLEILAX_LOW_OWN_INCOME, \
         "Ixians & Tleilaxu rulebook, pp. 6-7", \
         "Tleilaxu take 1 for each faction that revives free in a turn, unless Tleilax's Low penalty held as Revival opened.") \
    RULE(RECEIPT_TLEILAXU_PAYMENT, "receipt.tleilaxu_payment", NO_QUESTION, \
         "Ixians & Tleilaxu rulebook, pp. 6-7", \
         "Tleilaxu receive the price of other factions' revivals.") \
    RULE(RECEIPT_TLEILAXU_GHOLA, "receipt.tleilaxu_ghola", Q_REVIVAL_GHOLA_INCOME, \
         "Ixians & Tleilaxu rulebook, pp. 6-7", \
         "Tleilaxu take 1 for each Ghola.") \
    RULE(RECEIPT_AXLOTL_TANKS, "receipt.axlotl_tanks", NO_QUESTION, \
         "revised Advanced rulebook, p. 21", \
         "After a free revival by any but Tleilaxu, its holder takes 1 for each tech token held.") \
    RULE(RECEIPT_HEIGHLINERS, "receipt.heighliners", Q_SHIPMENT_HEIGHLINERS, \
         "Ecaz & Moritani rulebook, p. 15", \
         "After an off-planet shipment by any but Guild, its holder takes 1 for each tech token held.") \
    RULE(RECEIPT_SPICE_PRODUCTION, "receipt.spice_production", Q_CHARITY_SPICE_PRODUCTION, \
         NULL, \
         "After a charity claim by any but Bene Gesserit, its holder takes 1 for each tech token held.") \
    RULE(RECEIPT_REFUND, "receipt.refund", Q_REVIVAL_RECRUITS_AFTER_PAID, \
         NULL, \
         "Recruits may return the price of counters that the doubled rate now covers.") \
    RULE(RECEIPT_GRUMMAN_TERROR, "receipt.grumman_terror", NO_QUESTION, \
         "Grumman's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "High Moritani take 4 for a Terror change in Collection.") \
    RULE(RECEIPT_ECAZ_POISON, "receipt.ecaz_poison", NO_QUESTION, \
         "Ecaz's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "High Ecaz takes 3 for each poison weapon discarded.") \
    RULE(RECEIPT_SUPPORT_SHARE, "receipt.support_share", NO_QUESTION, \
         "CHOAM & Richese rulebook, pp. 7-8", \
         "CHOAM takes half of the spice that each other side pays in support, rounded down, unless a Traitor is called.") \
    RULE(RECEIPT_LEADER_BOUNTY, "receipt.leader_bounty", NO_QUESTION, \
         "base rulebook, p. 11", \
         "A battle's winner takes the strength of every leader killed in it, or of the Traitor.") \
    RULE(CHARITY_CLAIM, "charity.claim", NO_QUESTION, \
         "base rulebook, pp. 8-9; Ixians & Tleilaxu rulebook, p. 12", \
         "A faction claims once a turn, with less than 2 spice, and Bene Gesserit not when cancelled.") \
    RULE(CHARITY_INFLATION, "charity.inflation", Q_CHARITY_INFLATION_DOUBLES_BONUS, \
         "CHOAM & Richese rulebook, pp. 7-8", \
         "Inflation doubles or cancels charity and CHOAM's income.") \
    RULE(REVIVAL_FREE, "revival.free", NO_QUESTION, \
         "base rulebook, pp. 9 and 16", \
         "A faction revives free up to its rate, within its limit.") \
    RULE(REVIVAL_PRICE, "revival.price", NO_QUESTION, \
         "base rulebook, p. 9; Ixians & Tleilaxu rulebook, pp. 6-9; CHOAM & Richese rulebook, p. 7", \
         "A counter costs 2, a Cyborg 3 and one of CHOAM 1; Tleilaxu and those they favour pay half.") \
    RULE(REVIVAL_LIMIT, "revival.limit", Q_REVIVAL_LOW_LIMIT, \
         "base rulebook, p. 9; Ixians & Tleilaxu rulebook, pp. 6-7; CHOAM & Richese rulebook, p. 7", \
         "A faction revives 3 a turn, or 5 with Tleilaxu's leave; Tleilaxu and CHOAM have no limit.") \
    RULE(REVIVAL_RECRUITS, "revival.recruits", Q_REVIVAL_RECRUITS_RATE, \
         "Ecaz & Moritani rulebook, pp. 11 and 16", \
         "Recruits, played in Revival, doubles every free rate and raises the limit to 7.") \
    RULE(REVIVAL_FREMEN_GRANT, "revival.fremen_grant", NO_QUESTION, \
         "base rulebook, p. 16", \
         "Fremen may give their ally a free rate of 3.") \
    RULE(REVIVAL_LA_LA_LA, "revival.la_la_la", NO_QUESTION, \
         "CHOAM & Richese rulebook, pp. 7 and 12", \
         "La La La, played in Revival, stops a faction from reviving free.") \
    RULE(REVIVAL_PHASE, "revival.phase", NO_QUESTION, \
         "base rulebook, p. 9", \
         "Ordinary revival belongs to the Revival phase.") \
    RULE(REVIVAL_FREMEN_BUY, "revival.fremen_buy", Q_REVIVAL_FREMEN_MAY_BUY, \
         "base rulebook, p. 16; November 2020 FAQ, p. 5", \
         "Fremen pay to revive only in a game with Tleilaxu.") \
    RULE(REVIVAL_ELITE_LIMIT, "revival.elite_limit", Q_REVIVAL_KARAMA_ELITE_LIMIT, \
         "revised Advanced rulebook, p. 31", \
         "In Advanced one Sardaukar or Fedaykin returns in a turn, the Emperor's Karama aside.") \
    RULE(REVIVAL_LEADER, "revival.leader", NO_QUESTION, \
         "base rulebook, p. 9; November 2020 FAQ, pp. 6-7", \
         "Any but Tleilaxu revive one leader in a turn.") \
    RULE(REVIVAL_SALUSA, "revival.salusa", Q_REVIVAL_SALUSA_LOW_BLOCKS, \
         "Salusa Secundus's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "Under Salusa's Low penalty no Sardaukar returns free.") \
    RULE(REVIVAL_IX_BONUS, "revival.ix_bonus", Q_REVIVAL_IX_BONUS, \
         "Ix's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "While Ix is High each Cyborg that the Ixians pay for brings 2 Suboids.") \
    RULE(REVIVAL_SOURCE, "revival.source", NO_QUESTION, \
         "revised Advanced rulebook, pp. 31 and 39", \
         "A Ghola returns up to 5, the Ambassador 4, the Emperor's Karama 3, and the Emperor buys his ally up to 3 a turn.") \
    RULE(REVIVAL_PREVENTION, "revival.prevention", Q_REVIVAL_PREVENTION_LOW_BONUS, \
         "revised Advanced rulebook, p. 38; November 2020 FAQ, p. 3", \
         "Tleilaxu's Karama, once in an Advanced game and in Revival, stops a faction's revivals.") \
    RULE(REVIVAL_REQUEST, "revival.request", Q_REVIVAL_PENDING_QUOTE, \
         NULL, \
         "A waiting request keeps its terms, but for what is cancelled meanwhile.") \
    RULE(REVIVAL_DEPLOY, "revival.deploy", Q_REVIVAL_DEPLOY_TESTED, \
         "the cards of Southern Hemisphere and Tleilax and Ecaz & Moritani rulebook, pp. 9-10", \
         "High Fremen may deploy a revived Fedaykin, and High Tleilaxu their free revivals.") \
    RULE(SHIPMENT_ONCE, "shipment.once", NO_QUESTION, \
         "base rulebook, pp. 19 and 23; Ecaz & Moritani rulebook, pp. 9-10", \
         "A faction ships once a turn, from one place; the Emperor may draw on both his worlds.") \
    RULE(SHIPMENT_ROUTE, "shipment.route", Q_SHIPMENT_GARRISON_TO_ARRAKIS, \
         "Ecaz & Moritani rulebook, pp. 9-10; base rulebook, pp. 19 and 23", \
         "Any may ship from home or between foreign worlds; other routes are Guild's, or Junction's to offer.") \
    RULE(SHIPMENT_JUNCTION, "shipment.junction", Q_SHIPMENT_JUNCTION_OFFER, \
         "Junction's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "While Junction is High, Guild may offer any route at half or full price.") \
    RULE(SHIPMENT_ALLY_WORLD, "shipment.ally_world", Q_SHIPMENT_ALLY_WORLD, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "No faction ships to its ally's world.") \
    RULE(SHIPMENT_PRICE, "shipment.price", Q_SHIPMENT_WORLD_HALF_RATE, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "Shipping to a world costs 1 a counter; half, rounded up, for Guild or by Junction's offer.") \
    RULE(SHIPMENT_NO_FIELD, "shipment.no_field", NO_QUESTION, \
         "Richese's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "Richese's reserves go along with a No-Field only while its world is High.") \
    RULE(SHIPMENT_ADVISORS, "shipment.advisors", Q_SHIPMENT_ADVISORS_FOLLOW, \
         "base rulebook, pp. 17, 19 and 23, and Wallach IX's card", \
         "One advisor may follow another faction's shipment from off Arrakis to it; two while Wallach IX is High, none under its Low penalty.") \
    RULE(SHIPMENT_TRANSFER, "shipment.transfer", NO_QUESTION, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "Only the Emperor moves between worlds without shipping, and only between his own.") \
    RULE(ALLIANCE_INVASION, "alliance.invasion", Q_ALLIANCE_BARRED_BY, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "Two factions cannot ally while one is on the other's world.") \
    RULE(BATTLE_REINFORCE, "battle.reinforce", NO_QUESTION, \
         "Caladan's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "While Caladan is High, one counter from there may join the survivors of an Atreides win.") \
    RULE(BATTLE_EXPLOSION, "battle.explosion", Q_BATTLE_EXPLOSION_TAKES_DIAL, \
         "Ecaz & Moritani rulebook, pp. 9-10", \
         "In an explosion natives on their own world lose at most its battle bonus.") \
    RULE(BATTLE_NATIVE_CALL, "battle.native_call", NO_QUESTION, \
         "Ecaz & Moritani rulebook, p. 10", \
         "On a world only its native calls a Traitor or a Face Dancer.") \
    RULE(BATTLE_ORDER, "battle.order", NO_QUESTION, \
         "Ixians & Tleilaxu rulebook, p. 10", \
         "A Traitor comes first, then the winner, then a Face Dancer.") \
    RULE(BATTLE_FACE_DANCE, "battle.face_dance", Q_FACE_DANCE_EMPEROR_RETURN, \
         "Ixians & Tleilaxu rulebook, p. 6", \
         "The winner's survivors go home, and Tleilaxu bring in up to as many from Tleilax or Arrakis.") \
    RULE(BATTLE_SUBSTITUTION, "battle.substitution", NO_QUESTION, \
         "Ixians & Tleilaxu rulebook, pp. 9-10 and 12", \
         "Suboids that survive a battle may be lost in place of its Cyborgs, one for one.") \
    RULE(BATTLE_DIAL, "battle.dial", NO_QUESTION, \
         "revised Advanced rulebook, pp. 11-12, and Salusa Secundus's card", \
         "A dial and its support must be reachable from the counters at the site.") \
    RULE(BATTLE_INSPECTION, "battle.inspection", NO_QUESTION, \
         "revised Advanced rulebook, p. 41", \
         "An inspected answer binds the plan; one that can no longer be reached is given again before plans are sealed.") \
    RULE(BATTLE_PROMISE, "battle.promise", NO_QUESTION, \
         "revised Advanced rulebook, p. 39; November 2020 FAQ, p. 8", \
         "A Truthtrance answer binds the plan while it can be kept, and its giver may not make it impossible.") \
    RULE(BATTLE_SEALED_RETURN, "battle.sealed_return", Q_BATTLE_RETURN_AFTER_SEAL, \
         NULL, \
         "Whether a return may turn Salusa High once a plan is sealed.") \
    RULE(POWER_PROTECTION, "power.protection", NO_QUESTION, \
         "the cards of Wallach IX, Tleilax and Grumman and Ecaz & Moritani rulebook, pp. 9-10", \
         "Those worlds' occupiers and their allies are safe from Voice, Face Dancers and Terror.") \
    RULE(POWER_USE, "power.use", NO_QUESTION, \
         "that world's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "A power that a world gives, takes away or hands to its occupier is used only by whoever has it.") \
    RULE(POWER_HAND_LIMIT, "power.hand_limit", NO_QUESTION, \
         "Tupile's card and Ecaz & Moritani rulebook, pp. 9-10", \
         "Tupile's occupier and its ally hold one card over their limit, until the occupation ends.")

#define AS_RULE(id, name, question, printed, says) [RULE_##id] = {says, printed, question},
#define AS_WORD(id, name, question, printed, says) [RULE_##id] = (name),

const struct rule rules[RULE_SLOTS] = {[NO_RULE] = {NULL, NULL, NO_QUESTION}, RULES(AS_RULE)};
static const char *const rule_words[RULE_SLOTS] = {RULES(AS_WORD)};
// clang-format on

const struct names rule_names = {"rule", rule_words, RULE_SLOTS, 0, NULL, 0};

static_assert(RULE_OF_REASON(REASON_SLOTS - 1) == RULE_RECEIPT_LEADER_BOUNTY,
              "a rule for each reason");
