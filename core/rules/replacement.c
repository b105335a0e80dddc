/* What follows a battle's result: an explosion's losses, a Face Dance, Ixian substitution. Each is
 * judged from its `forces` group, and from the battle's own events where the log has them. */
#include "core/rules/rules.h"

static int battle_bonus(const struct standing *standing, struct hearing *hearing)
{
    const struct world_facts *facts = &world_facts[standing->world];
    return facts->bonus_high == facts->bonus_low || has_high_advantage(standing, hearing)
               ? facts->bonus_high
               : facts->bonus_low;
}

/* The most counters that the natives' dial can stand for. */
static int most_dialled(const struct game *game, int world)
{
    int side =
        game->battle.place == world ? battle_side(&game->battle, world_facts[world].native) : -1;
    return side < 0 || game->battle.sides[side].dial < 0 ? COUNTERS : game->battle.sides[side].dial;
}

void judge_explosion(const struct game *game, const struct event *event, struct hearing *hearing)
{
    int lost[PLACE_SLOTS] = {0};
    for (size_t i = 0; i < event->forces.moves.count; i++) {
        const struct move *move = &event->forces.moves.items[i];
        if (is_own_world(move->faction, move->from) && move->to == PLACE_TANKS)
            lost[move->from] += move->normal + move->elite;
    }
    FOR_EACH_BIT (world, game->homeworlds) {
        if (lost[world] == 0)
            continue;
        int native = world_facts[world].native;
        int bonus = battle_bonus(&game->standings[world], hearing);
        SAY_RULE(hearing, RULE_BATTLE_EXPLOSION, NO_SEQ,
                 "In an explosion on %s its natives lose at most its battle bonus of %d.",
                 place_title(world), bonus);
        if (lost[world] > bonus && (ask(hearing, Q_BATTLE_EXPLOSION_TAKES_DIAL) == A_NO ||
                                    lost[world] > bonus + most_dialled(game, world)))
            breach(hearing, RULE_BATTLE_EXPLOSION, native, world,
                   "%s lost %d in an explosion on %s, where the battle bonus is %d.",
                   faction_title(native), lost[world], place_title(world), bonus);
    }
}

/* The most counters of a kind that a faction can have had at that site, as the battle's event has
 * it. */
static int most_in_battle(const struct game *game, int faction, int site, enum kind kind)
{
    int side =
        game->battle.place == site && !is_world(site) ? battle_side(&game->battle, faction) : -1;
    return side >= 0 && game->battle.sides[side].counted ? game->battle.sides[side].counters[kind]
                                                         : COUNTERS;
}

/* Whether a returning move ends where those counters belong. */
static bool goes_home(const struct game *game, const struct move *move, struct hearing *hearing)
{
    if ((move->normal == 0 || move->to == board_home(&game->board, move->faction, NORMAL)) &&
        (move->elite == 0 || move->to == board_home(&game->board, move->faction, ELITE)))
        return true;
    return is_own_world(move->faction, move->to) &&
           ask(hearing, Q_FACE_DANCE_EMPEROR_RETURN) == A_ANY;
}

static void check_dance_moves(const struct game *game, const struct forces_event *forces, int site,
                              struct hearing *hearing)
{
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->normal + move->elite == 0)
            continue;
        if (move->faction == FACTION_TLEILAXU) {
            if (move->to == site &&
                (move->from == PLACE_TLEILAX || move->from == PLACE_ARRAKIS ||
                 (is_world(move->from) && ask(hearing, Q_FACE_DANCE_FROM_GARRISON) == A_ALLOWED)))
                continue;
            breach(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, site,
                   "Tleilaxu bring their counters to the battle's site from Tleilax or Arrakis.");
            return;
        }
        if (move->from != site || !goes_home(game, move, hearing)) {
            breach_against(
                hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, BIT(move->faction), site,
                "The survivors of %s go from the battle's site to the world where each started, "
                "not from %s to %s.",
                faction_title(move->faction), place_title(move->from), place_title(move->to));
            return;
        }
    }
}

void judge_face_dance(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct face_dance dance = face_dance_of(&event->forces);
    const struct phase_state *phase = &game->this_phase;
    int site = dance.site;
    int winner = game->battle.place == site && game->battle.winner ? game->battle.winner
                                                                   : set_only(dance.returning);
    /* The two halves of a dance may be written as two groups. */
    int vacancies = dance.sent_home > 0              ? dance.sent_home
                    : phase->face_dance_site == site ? phase->vacancies
                                                     : 0;
    SAY_IN_GENERAL(hearing, RULE_BATTLE_FACE_DANCE);
    check_native_call(FACTION_TLEILAXU, site, "Face Dancer", hearing);
    if (!board_seats(&game->board, FACTION_TLEILAXU))
        breach(hearing, RULE_BATTLE_FACE_DANCE, 0, site,
               "A Face Dance needs Tleilaxu in the game.");
    else if (dance.returning & ~BIT(winner))
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, dance.returning, site,
                       "Only the winner's survivors go home, but those of %s did.",
                       list_factions(hearing, dance.returning, "and"));
    else if (dance.returning && is_world(site) &&
             dance.sent_home < board_count(&game->board, winner, site))
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, BIT(winner), site,
                       "All %d survivors of %s go home, not %d.",
                       board_count(&game->board, winner, site), faction_title(winner),
                       dance.sent_home);
    else if (dance.sent_home >
             most_in_battle(game, winner, site, NORMAL) + most_in_battle(game, winner, site, ELITE))
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, BIT(winner), site,
                       "%d of %s went home, more than were in that battle.", dance.sent_home,
                       faction_title(winner));
    else if (dance.brought_in > vacancies)
        breach(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, site,
               "Tleilaxu brought in %d, but only %d went home.", dance.brought_in, vacancies);
    else
        check_dance_moves(game, &event->forces, site, hearing);
    if (dance.returning)
        check_protection(game, PLACE_TLEILAX, FACTION_TLEILAXU, winner, "A Face Dancer", hearing);
}

void judge_substitution(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct phase_state *phase = &game->this_phase;
    int site = phase->ixian_site;
    int suboids = 0;
    int cyborgs = 0;
    bool stray = false;
    for (size_t i = 0; i < event->forces.moves.count; i++) {
        const struct move *move = &event->forces.moves.items[i];
        bool ixian = move->faction == FACTION_IXIANS;
        stray |= move->normal > 0 && !(ixian && move->from == site && move->to == PLACE_TANKS);
        stray |= move->elite > 0 && !(ixian && move->from == PLACE_TANKS && move->to == site);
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
               "The Ixians lost nothing in a battle in this phase, so there is nothing to "
               "substitute.");
    else if (stray || suboids != cyborgs)
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "Suboids on %s go to the Tanks, and as many Cyborgs come back there; this does "
               "otherwise.",
               place_title(site));
    else if (cyborgs > phase->cyborgs_lost)
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "%d Cyborgs came back, but that battle left %d to substitute.", cyborgs,
               (int)most_of(0, phase->cyborgs_lost));
    else if (suboids + phase->suboids_lost > most_in_battle(game, FACTION_IXIANS, site, NORMAL))
        breach(hearing, RULE_BATTLE_SUBSTITUTION, faction, site,
               "%d Suboids went to the Tanks, more than survived that battle.", suboids);
}
