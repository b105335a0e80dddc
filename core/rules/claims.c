/* Recorded qualifications and occupiers, held against the worlds' records. */
#include "core/rules/rules.h"

static const char *const cause_phrases[QUALIFICATION_SLOTS] = {
    [QUALIFICATION_SOLE] = "by being alone there",
    [QUALIFICATION_TURN_START] = "by being there as the turn started",
    [QUALIFICATION_TURN_END] = "by being there as the turn ended",
};

static const char *const lifecycle_phrases[LIFECYCLES] = {
    [UNDISPUTED] = "This turn's only qualifier occupies, if it has stayed, no other foreigner has "
                   "come and the natives have not been High; otherwise the rules do not say.",
    [UNTIL_DEPARTURE] = "A foreigner left alone on a world occupies it until its last counter "
                        "leaves, whoever arrives or returns.",
    [UNTIL_BOUNDARY] = "The occupier is decided at a turn's start, and after a shipment to the "
                       "world or an event there: a foreigner alone there occupies. In between it "
                       "lasts, even if the occupier has left.",
    [FIRST_QUALIFIER] = "This turn's first qualifier occupies, even if it has left.",
    [LATEST_QUALIFIER] = "The latest of this turn's qualifiers that is still there occupies.",
    [ALL_QUALIFIERS] = "Every qualifier of this turn collects the world's spice.",
};

static void say_presence(const struct game *game, int world, struct hearing *hearing)
{
    const struct standing *standing = &game->standings[world];
    if (!standing->world) {
        SAY_FACT(hearing, 0, world,
                 "The Homeworlds module is off, so nobody qualifies or occupies.");
        return;
    }
    int native = world_facts[world].native;
    int natives = board_count(&game->board, native, world);
    uint32_t foreigners = game_presence(game, world).foreigners;
    SAY_FACT(hearing, NO_SEQ, world, "%s holds %d %s counter%s and %s%s.", place_title(world),
             natives, faction_title(native), natives == 1 ? "" : "s",
             foreigners ? "forces of " : "no foreigner",
             foreigners ? list_factions(hearing, foreigners, "and") : "");
    for (int cause = QUALIFICATION_SOLE; cause < QUALIFICATION_SLOTS; cause++) {
        uint32_t qualified = game->tenures[world].qualified[cause];
        if (qualified)
            SAY_RULE(hearing, RULE_OCCUPATION_QUALIFICATION, NO_SEQ,
                     "%s qualified on %s in turn %d, %s.", list_factions(hearing, qualified, "and"),
                     place_title(world), game->turn, cause_phrases[cause]);
    }
}

void describe_occupation(const struct game *game, const struct event *event,
                         struct hearing *hearing)
{
    (void)event;
    int world = hearing->subject;
    const struct standing *standing = &game->standings[world];
    say_presence(game, world, hearing);
    if (standing->assumed)
        SAY_ASSUMED(
            hearing, standing->occupied_at, world,
            game->tenures[world].unknown
                ? "The position does not say what happened on %s before it, or who occupies it."
                : "The position has no history, so what it shows of %s is taken as established.",
            place_title(world));
    int32_t answer = answer_to(&game->answers, standing->lifecycle_question);
    if (answer != ANSWER_OPEN)
        SAY_CHOICE(hearing, standing->lifecycle_question, "%s",
                   lifecycle_phrases[answer - A_UNDISPUTED]);
    else
        ask(hearing, standing->lifecycle_question);
}

bool may_have_qualified(const struct game *game, int faction, int world, struct hearing *hearing)
{
    const struct standing *standing = &game->standings[world];
    if (!(game->tenures[world].unknown & BIT(faction)))
        return false;
    SAY_ASSUMED(hearing, 1, world,
                "The position does not say what happened on %s earlier in this turn.",
                place_title(world));
    return reading_holds(&hearing->reading,
                         (struct term){occupier_key(standing->epoch, UNDISPUTED, world),
                                       standing->holders[UNDISPUTED], (uint16_t)BIT(faction)});
}

static bool has_qualified(const struct game *game, const struct qualification_event *claim,
                          struct hearing *hearing)
{
    const struct tenure *tenure = &game->tenures[claim->world];
    const struct standing *standing = &game->standings[claim->world];
    uint32_t qualified = tenure->qualified[claim->cause] | tenure->qualified[0];
    if (claim->cause == QUALIFICATION_TURN_END)
        qualified |= tenure->ended_last_turn;
    if (claim->cause == QUALIFICATION_SOLE)
        qualified |= presence_sole(game_presence(game, claim->world));
    if (!standing->world || (qualified & BIT(claim->faction)))
        return standing->world != 0;
    return may_have_qualified(game, claim->faction, claim->world, hearing);
}

void judge_qualification(const struct game *game, const struct event *event,
                         struct hearing *hearing)
{
    const struct qualification_event *claim = &event->qualification;
    say_presence(game, claim->world, hearing);
    if (has_qualified(game, claim, hearing))
        return;
    SAY_IN_GENERAL(hearing, RULE_OCCUPATION_QUALIFICATION);
    dispute(hearing,
            (struct finding){.rule = RULE_OCCUPATION_QUALIFICATION,
                             .faction = claim->faction,
                             .world = claim->world,
                             .recorded = claim->cause,
                             .derived = NO_FIGURE,
                             .names = &qualification_names},
            "%s did not qualify on %s %s.", faction_title(claim->faction),
            place_title(claim->world), cause_phrases[claim->cause]);
}

void judge_occupier(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct known_occupier *claim = &event->occupier;
    uint32_t occupiers = occupiers_of(&game->standings[claim->world], hearing);
    if (occupiers == 0) {
        occupiers = NOBODY;
        say_presence(game, claim->world, hearing);
    }
    if (occupiers & BIT(claim->faction))
        return;
    dispute(hearing,
            (struct finding){.rule = RULE_OCCUPATION_OCCUPIER,
                             .faction = claim->faction == FACTION_NONE ? 0 : claim->faction,
                             .others = occupiers,
                             .world = claim->world,
                             .recorded = claim->faction,
                             .derived = set_only(occupiers) ? set_only(occupiers) : NO_FIGURE,
                             .names = &occupier_names},
            "%s is occupied by %s, but the log says %s%s.", place_title(claim->world),
            list_factions(hearing, occupiers, "and"),
            claim->faction == FACTION_NONE ? "that it is free" : "by ",
            claim->faction == FACTION_NONE ? "" : faction_title(claim->faction));
}
