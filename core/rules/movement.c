/* Counters that change places with no shipment and no battle: a move, the Emperor's transfer, a
 * worm's work, and what a No-Field turns out to hold. */
#include "core/rules/rules.h"

enum { MOST_UNDER_NO_FIELD = 5 };

struct party party_of(const struct forces_event *forces)
{
    struct party party = {0};
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->normal + move->elite == 0)
            continue;
        party.first = party.first ? party.first : move;
        party.counters += move->normal + move->elite;
        party.factions |= BIT(move->faction);
        party.origins |= BIT(move->from);
        party.destinations |= BIT(move->to);
    }
    return party;
}

static void fault_second_movement(int earlier, struct hearing *hearing)
{
    SAY_FACT(hearing, earlier, 0, "The Emperor moved earlier in this turn.");
    breach(hearing, RULE_MOVEMENT_ONCE, FACTION_EMPEROR, 0,
           "A transfer is the Emperor's one movement of the turn, and he has made two.");
}

void judge_transfer(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const uint32_t his_worlds = BIT(PLACE_KAITAIN) | BIT(PLACE_SALUSA_SECUNDUS);
    struct party party = party_of(&event->forces);
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_TRANSFER);
    if (!party.first)
        return;
    if (party.factions != BIT(FACTION_EMPEROR) ||
        ((party.origins | party.destinations) & ~his_worlds))
        breach(hearing, RULE_SHIPMENT_TRANSFER, event->forces.moves.items[0].faction, 0,
               "A transfer is the Emperor's, between Kaitain and Salusa Secundus.");
    else if (!game->board.module)
        breach(hearing, RULE_SHIPMENT_TRANSFER, FACTION_EMPEROR, 0,
               "Without the Homeworlds module, the Emperor has no transfer.");
    else if (!check_phase(game, event, FACTION_EMPEROR, hearing))
        return;
    else if (party.origins == his_worlds)
        breach(hearing, RULE_MOVEMENT_ONCE, FACTION_EMPEROR, 0,
               "A transfer is one movement, so it goes one way.");
    else if (game->this_turn.uses.emperor_moved_at)
        fault_second_movement(game->this_turn.uses.emperor_moved_at, hearing);
}

void judge_move(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct party party = party_of(&event->forces);
    if (!party.first)
        return;
    uint32_t off_arrakis = (party.origins | party.destinations) & ~BIT(PLACE_ARRAKIS);
    if (off_arrakis)
        breach(hearing, RULE_MOVEMENT_PLACE, party.first->faction, set_only(off_arrakis),
               "A move starts and ends on Arrakis.");
    else if (check_phase(game, event, party.first->faction, hearing) &&
             game->phase == PHASE_SHIPMENT && (party.factions & BIT(FACTION_EMPEROR)) &&
             game->this_turn.uses.transferred_at)
        fault_second_movement(game->this_turn.uses.transferred_at, hearing);
}

void judge_worm(const struct game *game, const struct event *event, struct hearing *hearing)
{
    for (size_t i = 0; i < event->forces.moves.count; i++) {
        const struct move *move = &event->forces.moves.items[i];
        int world = is_world(move->to) ? move->to : move->to == PLACE_TANKS ? move->from : 0;
        if (move->normal + move->elite > 0 && is_world(world)) {
            breach(hearing, RULE_MOVEMENT_PLACE, move->faction, world, "No worm reaches %s.",
                   place_title(world));
            return;
        }
    }
    check_phase(game, event, 0, hearing);
}

void judge_reveal(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct party party = party_of(&event->forces);
    if (!party.first)
        return;
    int faction = party.first->faction;
    SAY_IN_GENERAL(hearing, RULE_SHIPMENT_NO_FIELD);
    if (!board_seats(&game->board, FACTION_RICHESE) ||
        (party.factions & ~with_ally(game, FACTION_RICHESE)))
        breach(hearing, RULE_SHIPMENT_NO_FIELD, faction, 0,
               "A No-Field holds only counters of Richese or its ally.");
    else if ((party.origins & ~own_worlds(faction)) || !set_only(party.destinations) ||
             party.first->to == PLACE_TANKS)
        breach(hearing, RULE_SHIPMENT_NO_FIELD, faction, 0,
               "A No-Field's counters come from home to where it lies.");
    else if (party.counters > MOST_UNDER_NO_FIELD)
        breach(hearing, RULE_SHIPMENT_NO_FIELD, faction, 0, "A No-Field holds at most %d, not %d.",
               MOST_UNDER_NO_FIELD, party.counters);
    else if (game->board.no_field != party.first->to &&
             !(game->this_phase.uses.lifted & BIT(party.first->to)))
        check_invasion(game, faction, party.first->to, hearing);
}
