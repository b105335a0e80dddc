/* What each world's card does as things stand, by name, for the `worlds` view. */
#include "core/rules/rules.h"

enum when { HIGH, HIGH_AND_FREE, PENALTY, LOW_AND_FREE, BONUS, OCCUPIED, HALVED, OVERFULL_HAND };

// clang-format off
#define EFFECTS(EFFECT) \
    EFFECT(low_bonus, 0, BONUS) \
    EFFECT(reinforcement, PLACE_CALADAN, HIGH) \
    EFFECT(no_spice_look, PLACE_CALADAN, PENALTY) \
    EFFECT(occupier_shares_bidding_look, PLACE_CALADAN, OCCUPIED) \
    EFFECT(two_advisors, PLACE_WALLACH_IX, HIGH) \
    EFFECT(no_advisors, PLACE_WALLACH_IX, PENALTY) \
    EFFECT(voice_protection, PLACE_WALLACH_IX, OCCUPIED) \
    EFFECT(paid_discard, PLACE_KAITAIN, HIGH) \
    EFFECT(half_card_income, PLACE_KAITAIN, PENALTY) \
    EFFECT(occupier_takes_card_half, PLACE_KAITAIN, HALVED) \
    EFFECT(sardaukar_need_no_spice, PLACE_SALUSA_SECUNDUS, HIGH_AND_FREE) \
    EFFECT(no_free_sardaukar, PLACE_SALUSA_SECUNDUS, PENALTY) \
    EFFECT(sardaukar_fight_as_normal, PLACE_SALUSA_SECUNDUS, OCCUPIED) \
    EFFECT(fedaykin_deploy, PLACE_SOUTHERN_HEMISPHERE, HIGH) \
    EFFECT(occupier_takes_collection_half, PLACE_SOUTHERN_HEMISPHERE, HALVED) \
    EFFECT(collection_bonus, PLACE_GIEDI_PRIME, HIGH) \
    EFFECT(occupier_takes_extra_card, PLACE_GIEDI_PRIME, OCCUPIED) \
    EFFECT(route_offers, PLACE_JUNCTION, HIGH) \
    EFFECT(half_shipping_income, PLACE_JUNCTION, PENALTY) \
    EFFECT(occupier_takes_shipping_half, PLACE_JUNCTION, HALVED) \
    EFFECT(free_suboids, PLACE_IX, HIGH) \
    EFFECT(stronghold_cannot_move, PLACE_IX, PENALTY) \
    EFFECT(occupier_has_bidding_power, PLACE_IX, OCCUPIED) \
    EFFECT(free_revivals_deploy, PLACE_TLEILAX, HIGH) \
    EFFECT(no_free_revival_income, PLACE_TLEILAX, PENALTY) \
    EFFECT(face_dancer_protection, PLACE_TLEILAX, OCCUPIED) \
    EFFECT(no_worthless_sales, PLACE_TUPILE, HIGH) \
    EFFECT(tupile_questions, PLACE_TUPILE, LOW_AND_FREE) \
    EFFECT(extra_card_in_hand, PLACE_TUPILE, OCCUPIED) \
    EFFECT(extra_card_must_go, PLACE_TUPILE, OVERFULL_HAND) \
    EFFECT(reserves_with_no_field, PLACE_RICHESE, HIGH) \
    EFFECT(no_fields_cannot_move, PLACE_RICHESE, PENALTY) \
    EFFECT(occupier_picks_card, PLACE_RICHESE, OCCUPIED) \
    EFFECT(occupier_takes_price_half, PLACE_RICHESE, HALVED) \
    EFFECT(poison_income, PLACE_ECAZ, HIGH) \
    EFFECT(homeworld_victory, PLACE_ECAZ, HIGH) \
    EFFECT(opponent_picks_fighter, PLACE_ECAZ, PENALTY) \
    EFFECT(occupier_has_duke_vidal, PLACE_ECAZ, OCCUPIED) \
    EFFECT(terror_income, PLACE_GRUMMAN, HIGH) \
    EFFECT(terror_needs_three, PLACE_GRUMMAN, PENALTY) \
    EFFECT(terror_protection, PLACE_GRUMMAN, OCCUPIED)

#define AS_WORD(name, world, when) #name,
#define AS_ROW(name, world, when) {world, when},

static const char *const words[] = {EFFECTS(AS_WORD)};

static const struct {
    int world; /* 0: every world */
    enum when when;
} effects[] = {EFFECTS(AS_ROW)};
// clang-format on

const struct names world_effect_names = {"effect", words, LENGTH(words), BIT(LENGTH(words)) - 1,
                                         NULL,     0};

/* Whether a hand, as last recorded, holds the extra card of an occupation that is over. */
static bool has_overfull_hand(const struct game *game, struct hearing *hearing)
{
    FOR_EACH_BIT (faction, game->board.factions) {
        if (game->hands[faction] > faction_facts[faction].hand_limit &&
            game->hands[faction] > hand_limit(game, faction, hearing))
            return true;
    }
    return false;
}

static bool holds(const struct game *game, const struct standing *standing, enum when when,
                  struct hearing *hearing)
{
    switch (when) {
    case HIGH:
        return has_high_advantage(standing, hearing);
    case HIGH_AND_FREE:
        return has_high_advantage(standing, hearing) && !is_occupied(standing, hearing);
    case PENALTY:
        return has_low_penalty(standing, hearing);
    case LOW_AND_FREE:
        return is_low(standing, hearing) && !is_occupied(standing, hearing);
    case BONUS:
        return standing->world != PLACE_SALUSA_SECUNDUS && has_low_bonus(standing, hearing);
    case OCCUPIED:
        return is_occupied(standing, hearing);
    case HALVED:
        return is_occupied(standing, hearing) && has_low_penalty(standing, hearing);
    case OVERFULL_HAND:
        return has_overfull_hand(game, hearing);
    }
    return false;
}

void list_world_effects(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    const struct standing *standing = &game->standings[hearing->subject];
    uint64_t set = 0;
    for (size_t i = 0; i < LENGTH(effects); i++) {
        if ((effects[i].world == 0 || effects[i].world == standing->world) &&
            holds(game, standing, effects[i].when, hearing))
            set |= BIT(i);
    }
    hearing->outcome->figures[FIGURE_EFFECTS] = (int64_t)set;
    hearing->outcome->figures[FIGURE_HIGH] = !is_low(standing, hearing);
}
