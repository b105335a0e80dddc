/* A Face Dancer and its dance. Each is judged from its own event, and from the battle's where the
 * log has them. */
#include "core/rules/battle/fight.h"
#include "core/rules/powers/powers.h"

/* Whom a Face Dancer at the latest battle is against. */
static int victim_of(int winner, int target)
{
    return target || winner == FACTION_NONE ? target : winner;
}

void check_face_dancer(const struct game *game, const struct power_event *use,
                       struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    bool described = is_at_battle(game, use->place, use->spot);
    int site = described ? battle->place : use->place;
    int winner = described ? known_winner(game, hearing) : 0;
    int victim = victim_of(winner, use->target);
    uint32_t sides = BIT(battle->sides[0].faction) | BIT(battle->sides[1].faction);
    if (use->faction != FACTION_TLEILAXU) {
        breach(hearing, RULE_BATTLE_FACE_DANCE, use->faction, site,
               "Only Tleilaxu have Face Dancers.");
        return;
    }
    if (victim == FACTION_TLEILAXU || winner == FACTION_TLEILAXU || winner == FACTION_NONE) {
        breach(hearing, RULE_BATTLE_FACE_DANCE, use->faction, site,
               "A Face Dancer follows another faction's victory, %s.",
               winner == FACTION_NONE ? "and nobody won" : "not Tleilaxu's own");
        return;
    }
    check_native_call(use->faction, site, "Face Dancer", hearing);
    check_protection(game, PLACE_TLEILAX, use->faction, victim, "A Face Dancer", hearing);
    if (described && victim && !(fighting_as(game, victim) & (winner ? BIT(winner) : sides)))
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, use->faction, BIT(victim), site,
                       "A Face Dancer is revealed against the winner, and %s did not win.",
                       faction_title(victim));
    else if (described && game->this_phase.uses.aftermath.dancer_at)
        breach(hearing, RULE_BATTLE_FACE_DANCE, use->faction, site,
               "A Face Dancer was already revealed in this battle.");
    else if (!winner)
        not_checked(hearing, RULE_BATTLE_FACE_DANCE, "the `battle` and its `winner`");
}

void judge_dance_done(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    const struct aftermath *after = &game->this_phase.uses.aftermath;
    int winner = is_at_battle(game, 0, 0) ? known_winner(game, hearing) : 0;
    int victim = victim_of(winner, after->dancer_target);
    /* One that broke a rule is reported already, and demands nothing. */
    if (victim == FACTION_TLEILAXU || (is_world(after->place) && after->place != PLACE_TLEILAX) ||
        (winner && victim != winner) ||
        (victim && side_occupies(game, PLACE_TLEILAX, victim, hearing)))
        return;
    struct bounds survivors = victim && after->place
                                  ? survivors_at(game, victim, after->place, after->spot)
                                  : (struct bounds){.most = COUNTERS};
    if (survivors.most == 0)
        return;
    SAY_FACT(hearing, after->dancer_at, 0, "A Face Dancer was revealed.");
    if (game->complete && survivors.least > 0)
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, BIT(victim), after->place,
                       "A Face Dancer sends the survivors of %s home, but %d stayed.",
                       faction_title(victim), survivors.least);
    else
        not_checked(hearing, RULE_BATTLE_FACE_DANCE,
                    "the `forces face_dance` that sent the winner's survivors home");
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
                              int spot, struct hearing *hearing)
{
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->normal + move->elite == 0)
            continue;
        if (move->faction == FACTION_TLEILAXU) {
            if (!is_elsewhere(move->to, move->to_spot, site, spot) &&
                (move->from == PLACE_TLEILAX || move->from == PLACE_ARRAKIS ||
                 (is_world(move->from) && ask(hearing, Q_FACE_DANCE_FROM_GARRISON) == A_ALLOWED)))
                continue;
            breach(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, site,
                   "Tleilaxu bring their counters to the battle's site from Tleilax or Arrakis.");
            return;
        }
        if (is_elsewhere(move->from, move->from_spot, site, spot) ||
            !goes_home(game, move, hearing)) {
            breach_against(
                hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, BIT(move->faction), site,
                "The survivors of %s go from the battle's site to the world where each started, "
                "not from %s to %s.",
                faction_title(move->faction), place_title(move->from), place_title(move->to));
            return;
        }
    }
}

/* Finds fault, and returns false, unless just the winner's survivors go home. */
static bool check_sent_home(const struct game *game, struct face_dance dance, int spot, int winner,
                            struct hearing *hearing)
{
    struct bounds survivors = {0};
    FOR_EACH_BIT (faction, dance.returning) {
        struct bounds own = survivors_at(game, faction, dance.site, spot);
        survivors.least += own.least;
        survivors.most += own.most;
    }
    if (dance.returning & ~fighting_as(game, winner))
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, dance.returning,
                       dance.site, "Only the winner's survivors go home, but those of %s did.",
                       list_factions(hearing, dance.returning, "and"));
    else if (dance.sent_home < survivors.least)
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, dance.returning,
                       dance.site, "All %d survivors of %s go home, not %d.", survivors.least,
                       faction_title(winner), dance.sent_home);
    else if (dance.sent_home > survivors.most)
        breach_against(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, dance.returning,
                       dance.site, "%d of %s went home, but at most %d survived that battle.",
                       dance.sent_home, faction_title(winner), survivors.most);
    else if (survivors.least < survivors.most)
        not_checked(hearing, RULE_BATTLE_FACE_DANCE,
                    "a `battle` with its territory or its counts, and its losses");
    return dance.sent_home >= survivors.least && dance.sent_home <= survivors.most &&
           !(dance.returning & ~fighting_as(game, winner));
}

/* The territory of a dance, as far as its group says. */
static int spot_of(const struct forces_event *forces)
{
    int spot = forces->spot;
    for (size_t i = 0; !spot && i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        spot = move->faction == FACTION_TLEILAXU ? move->to_spot : move->from_spot;
    }
    return spot;
}

void judge_face_dance(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct face_dance dance = face_dance_of(&event->forces);
    const struct phase_state *phase = &game->this_phase;
    int site = dance.site;
    int spot = spot_of(&event->forces);
    int known = is_at_battle(game, site, spot) ? known_winner(game, hearing) : 0;
    int winner = known                                 ? known
                 : dance.returning & BIT(FACTION_ECAZ) ? FACTION_ECAZ
                                                       : set_only(dance.returning);
    /* The two halves of a dance may be written as two groups. */
    int vacancies = dance.sent_home > 0              ? dance.sent_home
                    : phase->face_dance_site == site ? phase->vacancies
                                                     : 0;
    SAY_IN_GENERAL(hearing, RULE_BATTLE_FACE_DANCE);
    check_phase(game, event, game->board.factions & BIT(FACTION_TLEILAXU) ? FACTION_TLEILAXU : 0,
                hearing);
    check_native_call(FACTION_TLEILAXU, site, "Face Dancer", hearing);
    if (dance.returning)
        check_protection(game, PLACE_TLEILAX, FACTION_TLEILAXU, winner, "A Face Dancer", hearing);
    if (!board_seats(&game->board, FACTION_TLEILAXU))
        breach(hearing, RULE_BATTLE_FACE_DANCE, 0, site,
               "A Face Dance needs Tleilaxu in the game.");
    else if (winner == FACTION_TLEILAXU && dance.returning)
        breach(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, site,
               "A Face Dancer follows another faction's victory, not Tleilaxu's own.");
    else if (!check_sent_home(game, dance, spot, winner, hearing))
        return;
    else if (dance.brought_in > vacancies)
        breach(hearing, RULE_BATTLE_FACE_DANCE, FACTION_TLEILAXU, site,
               "Tleilaxu brought in %d, but only %d went home.", dance.brought_in, vacancies);
    else
        check_dance_moves(game, &event->forces, site, spot, hearing);
    if (!known)
        not_checked(hearing, RULE_BATTLE_FACE_DANCE, "the `battle` and its `winner`");
}
