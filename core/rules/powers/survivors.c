/* What a winner does with its survivors: the Ixians' substitution and Caladan's reinforcement. */
#include "core/rules/battle/fight.h"
#include "core/rules/powers/powers.h"

/* Whether the battle at that site is known not to be that faction's win. */
static bool did_not_win(const struct game *game, int faction, int site, int spot, int rule,
                        struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    uint32_t side = fighting_as(game, faction);
    bool described = is_at_battle(game, site, spot);
    int winner = described ? known_winner(game, hearing) : 0;
    if (winner)
        return !(side & BIT(winner));
    if (described && !(side & (BIT(battle->sides[0].faction) | BIT(battle->sides[1].faction))))
        return true;
    /* A loser has no survivor, so one that is certain shows the win. */
    if (!game->this_phase.uses.aftermath.losses_at ||
        survivors_at(game, faction, site, spot).least == 0)
        not_checked(hearing, rule, "the `battle` and its `winner`");
    return false;
}

void judge_substitution(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct phase_state *phase = &game->this_phase;
    int site = phase->ixian_site;
    int spot = phase->uses.aftermath.spot;
    int suboids = 0;
    int cyborgs = 0;
    bool stray = false;
    for (size_t i = 0; i < event->forces.moves.count; i++) {
        const struct move *move = &event->forces.moves.items[i];
        bool ixian = move->faction == FACTION_IXIANS;
        stray |= move->normal > 0 && (!ixian || move->to != PLACE_TANKS ||
                                      is_elsewhere(move->from, move->from_spot, site, spot));
        stray |= move->elite > 0 && (!ixian || move->from != PLACE_TANKS ||
                                     is_elsewhere(move->to, move->to_spot, site, spot));
        suboids += move->normal;
        cyborgs += move->elite;
    }
    if (suboids + cyborgs == 0)
        return;
    SAY_IN_GENERAL(hearing, RULE_BATTLE_SUBSTITUTION);
    if (site)
        SAY_FACT(hearing, phase->ixian_losses_at, 0, "The Ixians' latest losses were on %s.",
                 place_title(site));
    int faction = board_seats(&game->board, FACTION_IXIANS) ? FACTION_IXIANS : 0;
    if (in_force(game, EFFECT_CANCEL_IXIAN_SUBSTITUTION))
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "A Karama cancelled the Ixians' substitution.");
    else if (!site)
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, 0,
               "The Ixians lost nothing in this phase's latest battle, so there is nothing to "
               "substitute.");
    else if (stray || suboids != cyborgs)
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "Suboids at the battle's site on %s go to the Tanks, and as many Cyborgs come back "
               "there; this does otherwise.",
               place_title(site));
    else if (cyborgs > phase->cyborgs_lost)
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "%d Cyborgs came back, but that battle left %d to substitute.", cyborgs,
               (int)most_of(0, phase->cyborgs_lost));
    else if (suboids > survivors_at(game, FACTION_IXIANS, site, spot).most_normal)
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "%d Suboids went to the Tanks, more than survived that battle.", suboids);
    else if (did_not_win(game, FACTION_IXIANS, site, spot, RULE_BATTLE_SUBSTITUTION, hearing))
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "The Ixians did not win that battle, so no Suboid survived it.");
    else
        check_phase(game, event, faction, hearing);
}

void judge_reinforcement(const struct game *game, const struct event *event,
                         struct hearing *hearing)
{
    const struct forces_event *forces = &event->forces;
    const struct aftermath *after = &game->this_phase.uses.aftermath;
    struct party party = party_of(forces);
    if (!party.first)
        return;
    int site = party.first->to;
    int spot = party.first->to_spot ? party.first->to_spot : forces->spot;
    bool latest = !is_elsewhere(site, spot, after->place, after->spot);
    SAY_IN_GENERAL(hearing, RULE_BATTLE_REINFORCE);
    if (party.counters != 1 || party.factions != BIT(FACTION_ATREIDES) ||
        party.origins != BIT(PLACE_CALADAN) || (latest && after->reinforced_at))
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "One Atreides counter may reinforce after a battle, from Caladan.");
    else if (!has_high_advantage(&game->standings[PLACE_CALADAN], hearing))
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "Atreides may reinforce only while Caladan is High.");
    else if (!check_phase(game, event, FACTION_ATREIDES, hearing))
        return;
    else if (site == PLACE_TANKS || (game->battle.place && !latest) ||
             (forces->place && is_elsewhere(site, spot, forces->place, forces->spot)))
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "The reinforcement goes to the site of the battle just won.");
    else if (did_not_win(game, FACTION_ATREIDES, site, spot, RULE_BATTLE_REINFORCE, hearing))
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, PLACE_CALADAN,
               "Atreides reinforced after a battle that they did not win.");
    else if (survivors_at(game, FACTION_ATREIDES, site, spot).most == 0)
        breach(hearing, RULE_BATTLE_REINFORCE, FACTION_ATREIDES, site,
               "No Atreides counter survives at the battle's site on %s to be joined.",
               place_title(site));
}
