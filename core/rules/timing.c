/* The phase that each play belongs to. */
#include "core/rules/rules.h"

struct timing {
    const char *play;
    int phase;
    uint32_t also; /* further phases, in which a card or a rarer rule allows it */
};

// clang-format off
#define IN_BATTLE(play) {play, PHASE_BATTLE, 0}
// clang-format on

static const struct timing powers[POWER_SLOTS] = {
    [POWER_VOICE] = IN_BATTLE("Voice"),
    [POWER_TRAITOR] = IN_BATTLE("A Traitor"),
    [POWER_FACE_DANCER] = IN_BATTLE("A Face Dancer"),
    [POWER_ALLY_CHOICE] = IN_BATTLE("The choice of which ally fights"),
    /* Counters also enter a stronghold on a worm, and straight from a revival. */
    [POWER_TERROR] = {"Terror", PHASE_SHIPMENT, BIT(PHASE_SPICE_BLOW) | BIT(PHASE_REVIVAL)},
    [POWER_TERROR_CHANGE] = {"Grumman's change of a Terror token", PHASE_COLLECTION, 0},
    [POWER_SPICE_LOOK] = {"The look at the spice deck", PHASE_SHIPMENT, 0},
    [POWER_BIDDING_LOOK] = {"The look at the card up for bid", PHASE_BIDDING, 0},
    [POWER_CARD_DISCARD] = {"Kaitain's paid discard", PHASE_BIDDING, 0},
    [POWER_CARD_PICK] = {"The pick of Richese's card", PHASE_BIDDING, 0},
    [POWER_BIDDING_POWER] = {"The Ixian bidding power", PHASE_BIDDING, 0},
    [POWER_STRONGHOLD_MOVE] = {"The Hidden Mobile Stronghold's move", PHASE_STORM,
                               BIT(PHASE_SHIPMENT)},
    [POWER_NO_FIELD_MOVE] = {"A No-Field's move", PHASE_SHIPMENT, 0},
    [POWER_HOMEWORLD_VICTORY] = {"A claim of victory", PHASE_MENTAT, 0},
};

static const struct timing causes[CAUSE_SLOTS] = {
    [CAUSE_WORM] = {"A worm", PHASE_SPICE_BLOW, 0},
    [CAUSE_FACE_DANCE] = IN_BATTLE("A Face Dance"),
    [CAUSE_SUBSTITUTION] = IN_BATTLE("A substitution"),
    [CAUSE_REINFORCE] = IN_BATTLE("Caladan's reinforcement"),
    [CAUSE_TRANSFER] = {"The Emperor's move between his worlds", PHASE_SHIPMENT, 0},
    /* A worm is ridden, and the mobile stronghold moves, at other times. */
    [CAUSE_MOVE] = {"A move", PHASE_SHIPMENT, BIT(PHASE_SPICE_BLOW) | BIT(PHASE_STORM)},
};

static const struct timing effects[EFFECT_SLOTS] = {
    [EFFECT_INFLATION_DOUBLE] = {"Inflation", PHASE_CHARITY, 0},
    [EFFECT_INFLATION_CANCEL] = {"Inflation", PHASE_CHARITY, 0},
    [EFFECT_CANCEL_TLEILAXU_LIMIT] = {"A Karama on Tleilaxu's limit", PHASE_REVIVAL, 0},
    [EFFECT_CANCEL_TLEILAXU_PRICE] = {"A Karama on Tleilaxu's price", PHASE_REVIVAL, 0},
    [EFFECT_CANCEL_CHOAM_REVIVAL] = {"A Karama on CHOAM's revival", PHASE_REVIVAL, 0},
    [EFFECT_CANCEL_CHOAM_CHARITY] = {"A Karama on CHOAM's income", PHASE_CHARITY, 0},
    [EFFECT_CANCEL_BENE_GESSERIT_CHARITY] = {"A Karama on a charity claim", PHASE_CHARITY, 0},
    [EFFECT_CANCEL_EMPEROR_INCOME] = {"A Karama on the Emperor's income", PHASE_BIDDING, 0},
    [EFFECT_CANCEL_GUILD_INCOME] = {"A Karama on Guild's income", PHASE_SHIPMENT, 0},
    [EFFECT_CANCEL_GUILD_RATE] = {"A Karama on Guild's rate", PHASE_SHIPMENT, 0},
    [EFFECT_CANCEL_GUILD_ALLY_RATE] = {"A Karama on the rate of Guild's ally", PHASE_SHIPMENT, 0},
    [EFFECT_CANCEL_GUILD_ROUTES] = {"A Karama on Guild's routes", PHASE_SHIPMENT, 0},
    [EFFECT_CANCEL_IXIAN_SUBSTITUTION] = IN_BATTLE("A Karama on substitution"),
    [EFFECT_WINS_TIES] = IN_BATTLE("The winning of ties"),
    [EFFECT_CANCEL_ELITE_STRENGTH] = IN_BATTLE("A Karama on elites"),
    [EFFECT_CANCEL_FREE_SUPPORT] = IN_BATTLE("A Karama on the Fremen's support"),
};

static struct timing effect_timing(const struct effect_event *effect)
{
    if (effect->effect == EFFECT_CUNNING && effect->target == FACTION_GUILD)
        return (struct timing){"Guild's Cunning", PHASE_SHIPMENT, 0};
    if (effect->effect == EFFECT_CUNNING &&
        (effect->target == FACTION_EMPEROR || effect->target == FACTION_IXIANS))
        return (struct timing)IN_BATTLE("This Cunning");
    return effects[effect->effect];
}

/* Its phase is 0 if any will do. An Ambassador answers an entry, whenever that is; and it, like
 * Richese's Karama, buys its card from the bank. */
static struct timing timing_of(const struct event *event)
{
    switch (event->type) {
    case EVENT_POWER:
        return powers[event->power.power];
    case EVENT_FORCES:
        return causes[event->forces.cause];
    case EVENT_EFFECT:
        return effect_timing(&event->effect);
    case EVENT_SHIPMENT:
        return (struct timing){
            "A shipment", event->shipment.special == SPECIAL_AMBASSADOR ? 0 : PHASE_SHIPMENT, 0};
    case EVENT_NO_FIELD:
        return (struct timing){"A No-Field's arrival on a world",
                               is_world(event->no_field.place) ? PHASE_SHIPMENT : 0, 0};
    case EVENT_PURCHASE:
        return (struct timing){"A card's sale",
                               event->purchase.seller == FACTION_BANK ? 0 : PHASE_BIDDING, 0};
    case EVENT_CHARITY:
    case EVENT_CHOAM_INCOME:
        return (struct timing){"Charity", PHASE_CHARITY, 0};
    default:
        return (struct timing){0};
    }
}

bool check_phase(const struct game *game, const struct event *event, int faction,
                 struct hearing *hearing)
{
    struct timing timing = timing_of(event);
    if (!timing.phase || timing.phase == game->phase || (timing.also & BIT(game->phase)))
        return true;
    if (!game->phase) {
        not_checked(hearing, RULE_PLAY_PHASE, "a `phase` or a `position` before it");
        return true;
    }
    if (ask(hearing, Q_PLAY_OUT_OF_PHASE) == A_ALLOWED)
        return true;
    breach(hearing, RULE_PLAY_PHASE, faction, 0, "%s belongs to %s, not to %s.", timing.play,
           phase_title(timing.phase), phase_title(game->phase));
    return false;
}
