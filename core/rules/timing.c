/* The phase that each play belongs to. */
#include "core/rules/rules.h"

struct timing {
    int phase;
    const char *play;
    uint32_t also; /* further phases, in which a card or a rarer rule allows it */
};

#define IN_BATTLE(play)                                                                            \
    {                                                                                              \
        PHASE_BATTLE, play, 0                                                                      \
    }

static const struct timing powers[POWER_SLOTS] = {
    [POWER_VOICE] = IN_BATTLE("Voice"),
    [POWER_TRAITOR] = IN_BATTLE("A Traitor"),
    [POWER_FACE_DANCER] = IN_BATTLE("A Face Dancer"),
    [POWER_ALLY_CHOICE] = IN_BATTLE("The choice of which ally fights"),
    /* Counters also enter a stronghold on a worm, and straight from a revival. */
    [POWER_TERROR] = {PHASE_SHIPMENT, "Terror", BIT(PHASE_SPICE_BLOW) | BIT(PHASE_REVIVAL)},
    [POWER_TERROR_CHANGE] = {PHASE_COLLECTION, "Grumman's change of a Terror token", 0},
    [POWER_SPICE_LOOK] = {PHASE_SHIPMENT, "The look at the spice deck", 0},
    [POWER_BIDDING_LOOK] = {PHASE_BIDDING, "The look at the card up for bid", 0},
    [POWER_CARD_DISCARD] = {PHASE_BIDDING, "Kaitain's paid discard", 0},
    [POWER_CARD_PICK] = {PHASE_BIDDING, "The pick of Richese's card", 0},
    [POWER_BIDDING_POWER] = {PHASE_BIDDING, "The Ixian bidding power", 0},
    [POWER_STRONGHOLD_MOVE] = {PHASE_STORM, "The Hidden Mobile Stronghold's move",
                               BIT(PHASE_SHIPMENT)},
    [POWER_NO_FIELD_MOVE] = {PHASE_SHIPMENT, "A No-Field's move", 0},
    [POWER_HOMEWORLD_VICTORY] = {PHASE_MENTAT, "A claim of victory", 0},
};

static const struct timing causes[CAUSE_SLOTS] = {
    [CAUSE_WORM] = {PHASE_SPICE_BLOW, "A worm", 0},
    [CAUSE_FACE_DANCE] = IN_BATTLE("A Face Dance"),
    [CAUSE_SUBSTITUTION] = IN_BATTLE("A substitution"),
    [CAUSE_REINFORCE] = IN_BATTLE("Caladan's reinforcement"),
    [CAUSE_TRANSFER] = {PHASE_SHIPMENT, "The Emperor's move between his worlds", 0},
    /* A worm is ridden, and the mobile stronghold moves, at other times. */
    [CAUSE_MOVE] = {PHASE_SHIPMENT, "A move", BIT(PHASE_SPICE_BLOW) | BIT(PHASE_STORM)},
};

static const struct timing effects[EFFECT_SLOTS] = {
    [EFFECT_INFLATION_DOUBLE] = {PHASE_CHARITY, "Inflation", 0},
    [EFFECT_INFLATION_CANCEL] = {PHASE_CHARITY, "Inflation", 0},
    [EFFECT_CANCEL_TLEILAXU_LIMIT] = {PHASE_REVIVAL, "A Karama on Tleilaxu's limit", 0},
    [EFFECT_CANCEL_TLEILAXU_PRICE] = {PHASE_REVIVAL, "A Karama on Tleilaxu's price", 0},
    [EFFECT_CANCEL_CHOAM_REVIVAL] = {PHASE_REVIVAL, "A Karama on CHOAM's revival", 0},
    [EFFECT_CANCEL_CHOAM_CHARITY] = {PHASE_CHARITY, "A Karama on CHOAM's income", 0},
    [EFFECT_CANCEL_BENE_GESSERIT_CHARITY] = {PHASE_CHARITY, "A Karama on a charity claim", 0},
    [EFFECT_CANCEL_EMPEROR_INCOME] = {PHASE_BIDDING, "A Karama on the Emperor's income", 0},
    [EFFECT_CANCEL_GUILD_INCOME] = {PHASE_SHIPMENT, "A Karama on Guild's income", 0},
    [EFFECT_CANCEL_GUILD_RATE] = {PHASE_SHIPMENT, "A Karama on Guild's rate", 0},
    [EFFECT_CANCEL_GUILD_ALLY_RATE] = {PHASE_SHIPMENT, "A Karama on the rate of Guild's ally", 0},
    [EFFECT_CANCEL_GUILD_ROUTES] = {PHASE_SHIPMENT, "A Karama on Guild's routes", 0},
    [EFFECT_CANCEL_IXIAN_SUBSTITUTION] = IN_BATTLE("A Karama on substitution"),
    [EFFECT_WINS_TIES] = IN_BATTLE("The winning of ties"),
    [EFFECT_CANCEL_ELITE_STRENGTH] = IN_BATTLE("A Karama on elites"),
    [EFFECT_CANCEL_FREE_SUPPORT] = IN_BATTLE("A Karama on the Fremen's support"),
};

static struct timing effect_timing(const struct effect_event *effect)
{
    if (effect->effect == EFFECT_CUNNING && effect->target == FACTION_GUILD)
        return (struct timing){PHASE_SHIPMENT, "Guild's Cunning", 0};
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
        return (struct timing){event->shipment.special == SPECIAL_AMBASSADOR ? 0 : PHASE_SHIPMENT,
                               "A shipment", 0};
    case EVENT_NO_FIELD:
        return (struct timing){is_world(event->no_field.place) ? PHASE_SHIPMENT : 0,
                               "A No-Field's arrival on a world", 0};
    case EVENT_PURCHASE:
        return (struct timing){event->purchase.seller == FACTION_BANK ? 0 : PHASE_BIDDING,
                               "A card's sale", 0};
    case EVENT_CHARITY:
    case EVENT_CHOAM_INCOME:
        return (struct timing){PHASE_CHARITY, "Charity", 0};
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
