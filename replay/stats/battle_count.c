/* Who won and lost each battle. One with a `battle` event is a row of the view; a log may show
 * others only by their losses. */
#include "core/worlds.h"
#include "replay/stats/figures.h"

/* All zeros is no battle. */
struct fight {
    uint32_t sides, bereaved;
    int place, territory; /* 0 if not known */
    int winner;           /* 0 if not known; FACTION_NONE if both lost */
    bool declared;        /* by a `battle` event */
};

static void count_side(struct stats_row *row, const struct fight *fight, int faction)
{
    row->battles++;
    ++*(!fight->winner             ? &row->battles_unknown
        : fight->winner == faction ? &row->battles_won
                                   : &row->battles_lost);
}

static void count_fight(struct game_figures *figures, const struct fight *fight)
{
    figures->whole.battles++;
    figures->whole.battles_unknown += !fight->winner;
    FOR_EACH_BIT (faction, fight->sides)
        count_side(&figures->factions[faction], fight, faction);
    if (is_world(fight->place)) {
        int native = world_facts[fight->place].native;
        if ((fight->sides & BIT(native)) || !fight->winner)
            count_side(&figures->worlds[fight->place], fight, native);
        else
            figures->worlds[fight->place].battles++;
    }
}

static void close_fight(struct game_figures *figures, struct fight *fight)
{
    if (fight->sides && !fight->declared)
        count_fight(figures, fight);
    *fight = (struct fight){0};
}

static bool may_agree(int a, int b)
{
    return !a || !b || a == b;
}

static void take_losses(struct game_figures *figures, struct fight *fight,
                        const struct forces_event *losses)
{
    uint32_t bereaved = 0;
    for (uint32_t i = 0; i < losses->moves.count; i++)
        bereaved |= (uint32_t)BIT(losses->moves.items[i].faction);
    if (!bereaved)
        return;
    int place = losses->place ? losses->place : losses->moves.items[0].from;
    int territory = spot_territory(losses->spot ? losses->spot : losses->moves.items[0].from_spot);
    bool fits = fight->declared
                    ? !fight->bereaved || (bereaved & ~fight->bereaved & fight->sides) ||
                          !(bereaved & ~fight->sides) ||
                          (territory && territory == fight->territory)
                    : !(bereaved & fight->bereaved) && set_size(fight->sides | bereaved) <= 2;
    if (!fits || !may_agree(place, fight->place) || !may_agree(territory, fight->territory))
        close_fight(figures, fight);
    fight->bereaved |= bereaved;
    if (fight->declared)
        return;
    fight->sides |= bereaved;
    fight->place = place;
    fight->territory = territory;
}

void figures_count_battles(struct game_figures *figures, const struct history *history,
                           const struct rows *battles)
{
    for (size_t i = 0; i < battles->count; i++) {
        const struct battle_row *row = rows_at(battles, i);
        count_fight(figures, &(struct fight){.sides = (uint32_t)row->factions,
                                             .place = row->world,
                                             .winner = row->winner});
    }
    struct fight fight = {0};
    for (size_t i = 0; i < history->count; i++) {
        const struct event *event = history->entries[i].event;
        int type = event ? event->type : 0;
        if (type == EVENT_PHASE || type == EVENT_BATTLE ||
            (type == EVENT_WINNER && fight.winner && !fight.declared))
            close_fight(figures, &fight);
        if (type == EVENT_BATTLE) {
            fight = (struct fight){.place = event->battle.place,
                                   .territory = spot_territory(event->battle.spot),
                                   .declared = true};
            for (uint32_t side = 0; side < event->battle.sides.count; side++)
                fight.sides |= (uint32_t)BIT(event->battle.sides.items[side].faction);
        } else if (type == EVENT_WINNER) {
            fight.winner = event->plan.faction;
            fight.sides |= fight.declared ? 0 : (uint32_t)(BIT(fight.winner) & ALL_FACTIONS);
        } else if (type == EVENT_FORCES && (event->forces.cause == CAUSE_BATTLE ||
                                            event->forces.cause == CAUSE_EXPLOSION)) {
            take_losses(figures, &fight, &event->forces);
        }
    }
    close_fight(figures, &fight);
}
