/* The sentences of effects and powers. */
#include "replay/retell/phrases.h"

void say_effect(struct buffer *out, const struct event *event)
{
    /* Each is the subject of its sentence. */
    static const char *const effects[] = {
        [EFFECT_RECRUITS] = "Recruits",
        [EFFECT_INFLATION_DOUBLE] = "Inflation, doubling charity,",
        [EFFECT_INFLATION_CANCEL] = "Inflation, cancelling charity,",
        [EFFECT_FREMEN_GRANT] = "the Fremen's grant of free revivals",
        [EFFECT_TLEILAXU_LIMIT] = "a higher revival limit",
        [EFFECT_TLEILAXU_DISCOUNT] = "revival at half price",
        [EFFECT_LA_LA_LA] = "La La La",
        [EFFECT_TLEILAXU_KARAMA] = "Tleilaxu's Karama on revival",
        [EFFECT_CANCEL_TLEILAXU_LIMIT] = "a Karama on Tleilaxu's revival limit",
        [EFFECT_CANCEL_TLEILAXU_PRICE] = "a Karama on Tleilaxu's revival price",
        [EFFECT_CANCEL_TLEILAXU_INCOME] = "a Karama on Tleilaxu's income",
        [EFFECT_CANCEL_CHOAM_REVIVAL] = "a Karama on CHOAM's revival",
        [EFFECT_CANCEL_CHOAM_CHARITY] = "a Karama on CHOAM's charity",
        [EFFECT_CANCEL_BENE_GESSERIT_CHARITY] = "a Karama on Bene Gesserit's charity",
        [EFFECT_CANCEL_EMPEROR_INCOME] = "a Karama on the Emperor's income",
        [EFFECT_CANCEL_GUILD_INCOME] = "a Karama on Guild's income",
        [EFFECT_CANCEL_GUILD_RATE] = "a Karama on Guild's half fare",
        [EFFECT_CANCEL_GUILD_ALLY_RATE] = "a Karama on the half fare of Guild's ally",
        [EFFECT_CANCEL_GUILD_ROUTES] = "a Karama on Guild's routes",
        [EFFECT_CANCEL_IXIAN_SUBSTITUTION] = "a Karama on trading Suboids for Cyborgs",
        [EFFECT_WINS_TIES] = "the right to win ties",
        [EFFECT_CUNNING] = "a Nexus card's Cunning",
        [EFFECT_CANCEL_ELITE_STRENGTH] = "a Karama on the strength of elites",
        [EFFECT_CANCEL_FREE_SUPPORT] = "a Karama on fighting without spice",
    };
    static_assert(LENGTH(effects) == EFFECT_SLOTS, "each effect has its words");
    const struct effect_event *effect = &event->effect;
    buffer_add_text(out, effects[effect->effect]);
    if (effect->limit.given)
        buffer_format(out, ", of %d,", effect->limit.value);
    buffer_add_text(out, effect->ended ? " was no longer in force" : " came into force");
    if (effect->target)
        buffer_format(out, " for %s", say_party(effect->target));
    if (effect->faction && effect->faction != effect->target)
        buffer_format(out, ", as %s chose", say_party(effect->faction));
}

void say_power(struct buffer *out, const struct event *event)
{
    static const struct {
        const char *did, *before_target;
    } powers[] = {
        [POWER_VOICE] = {"used the Voice", "on"},
        [POWER_TRAITOR] = {"called a Traitor", "against"},
        [POWER_FACE_DANCER] = {"revealed a Face Dancer", "against"},
        [POWER_TERROR] = {"revealed a Terror token", "against"},
        [POWER_TERROR_CHANGE] = {"changed a Terror token", "against"},
        [POWER_POISON_DISCARD] = {"claimed spice for discarded poison", "from"},
        [POWER_SPICE_LOOK] = {"looked at the next spice card", "for"},
        [POWER_BIDDING_LOOK] = {"looked at the card on sale", "for"},
        [POWER_EXTRA_CARD] = {"took Harkonnen's extra card", "for"},
        [POWER_CARD_DISCARD] = {"paid to discard a card", "of"},
        [POWER_CARD_PICK] = {"chose the Richese card to be sold", "for"},
        [POWER_BIDDING_POWER] = {"used the Ixian power over the cards on sale", "for"},
        [POWER_STRONGHOLD_MOVE] = {"moved the Hidden Mobile Stronghold", "for"},
        [POWER_WORTHLESS_SALE] = {"sold a worthless card", "to"},
        [POWER_TUPILE_QUESTION] = {"put Tupile's question", "to"},
        [POWER_NO_FIELD_MOVE] = {"moved the No-Field", "for"},
        [POWER_ALLY_CHOICE] = {"chose whether Ecaz or its ally would fight", "and named"},
        [POWER_DUKE_VIDAL] = {"fielded Duke Vidal", "against"},
        [POWER_HOMEWORLD_VICTORY] = {"claimed Ecaz's victory by homeworlds", "with"},
    };
    static_assert(LENGTH(powers) == POWER_SLOTS, "each power has its words");
    const struct power_event *power = &event->power;
    buffer_format(out, "%s %s", say_party(power->faction), powers[power->power].did);
    if (power->target)
        buffer_format(out, " %s %s", powers[power->power].before_target, say_party(power->target));
    say_at(out, power->place, power->spot);
    if (power->count.given)
        buffer_format(out, " (%d %s%s)", power->count.value,
                      power->power == POWER_TERROR ? "counter" : "card",
                      power->count.value == 1 ? "" : "s");
}
