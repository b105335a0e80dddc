/* Counters that move other than by a shipment or a revival, and the edits for what is left. */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

#define ON_THE_MAP (ALL_WORLDS | BIT(PLACE_ARRAKIS))
#define EMPERORS_WORLDS (BIT(PLACE_KAITAIN) | BIT(PLACE_SALUSA_SECUNDUS))
#define BY_A_POWER "An Ambassador, a Terror token or a worm's ride."

enum { MOST_REINFORCEMENTS = 3 };

/* What all of a save's moves must be like, to have a cause. */
struct pattern {
    int cause;
    uint32_t factions, from, to;
    int most;  /* counters, or 0 for any number */
    int place; /* where it was caused */
    const char *text;
};

static bool fits(const struct moves *moves, const struct pattern *pattern)
{
    int counters = 0;
    for (uint32_t i = 0; i < moves->count; i++) {
        const struct move *move = &moves->items[i];
        if (!(pattern->factions & BIT(move->faction)) || !(pattern->from & BIT(move->from)) ||
            !(pattern->to & BIT(move->to)))
            return false;
        counters += move->normal + move->elite;
    }
    return pattern->most == 0 || counters <= pattern->most;
}

static struct pattern losses_on_arrakis(int cause, const char *text)
{
    return (struct pattern){cause, ALL_FACTIONS, BIT(PLACE_ARRAKIS), BIT(PLACE_TANKS),
                            .text = text};
}

static struct pattern from_home(int cause, int faction, int most, const struct move *first)
{
    return (struct pattern){cause, BIT(faction), BIT(faction_facts[faction].home),
                            BIT(first->to) & ON_THE_MAP, .most = most};
}

/* The rules judge these by the play just before, but the bot's buttons can wait, and that play may
 * have been muted. */
static struct pattern follow_up(struct pattern pattern, bool in_time)
{
    if (!in_time) {
        pattern.text = pattern.cause == CAUSE_DEPLOY ? "Deployed from an earlier revival."
                                                     : "Advisors for an earlier shipment.";
        pattern.cause = CAUSE_OTHER;
    }
    return pattern;
}

/* A battle takes counters from its site, to the Tanks or back home, and from reserves to the Tanks.
 * The bot removes both sides' in one save, so they are one group. */
static struct pattern battle(const struct inference *inference)
{
    const struct board *board = &inference->builder.board;
    int site = inference->before->fight.place ? inference->before->fight.place
                                              : inference->after->fight.place;
    if (!(board->places & BIT(site)))
        site = inference->moves.items[0].from;
    for (uint32_t i = 0; i < inference->moves.count; i++) {
        const struct move *move = &inference->moves.items[i];
        bool withdrawn = move->from == site && world_facts[move->to].native == move->faction;
        bool reserves = world_facts[move->from].native == move->faction &&
                        move->normal + move->elite <= MOST_REINFORCEMENTS;
        bool killed = move->to == PLACE_TANKS && (move->from == site || reserves);
        if (!withdrawn && !killed)
            return (struct pattern){0};
    }
    return (struct pattern){CAUSE_BATTLE, ALL_FACTIONS, ON_THE_MAP, board->places, .place = site};
}

static struct pattern by_step(const struct inference *inference)
{
    if (inference->crowded)
        return (struct pattern){0};
    if (inference->before->step == STEP_STORM && inference->after->step == STEP_SPICE_BLOW)
        return losses_on_arrakis(CAUSE_STORM, NULL);
    if (inference->before->step == STEP_SPICE_BLOW && inference->memory.phase == PHASE_SPICE_BLOW)
        return losses_on_arrakis(CAUSE_WORM, NULL);
    return (struct pattern){0};
}

static struct pattern pattern_for(const struct inference *inference)
{
    const struct move *first = &inference->moves.items[0];
    uint32_t mover = BIT(first->faction);
    int deployer = first->faction == FACTION_FREMEN ? FACTION_FREMEN : FACTION_TLEILAXU;
    switch (inference->action.deed) {
    case DEED_MOVE:
        return (struct pattern){CAUSE_TRANSFER, BIT(FACTION_EMPEROR), EMPERORS_WORLDS,
                                .to = EMPERORS_WORLDS};
    case DEED_DEPLOY:
        return follow_up(from_home(CAUSE_DEPLOY, deployer, 0, first),
                         inference->memory.may_deploy & mover);
    case DEED_REINFORCE:
        return from_home(CAUSE_REINFORCE, FACTION_ATREIDES, 1, first);
    case DEED_ACCOMPANY:
        return follow_up(from_home(CAUSE_ACCOMPANY, FACTION_BENE_GESSERIT, 2, first),
                         inference->memory.may_accompany);
    case DEED_BATTLE:
        return battle(inference);
    case DEED_REMOVAL:
    case DEED_BATTLE_LOSS:
        if (inference->action.deed == DEED_REMOVAL && !battles_take_losses(inference))
            return (struct pattern){0};
        return (struct pattern){CAUSE_BATTLE, mover, BIT(first->from), BIT(PLACE_TANKS),
                                .place = first->from};
    case DEED_AMBASSADOR_SHIPMENT:
    case DEED_POWER:
        return (struct pattern){CAUSE_OTHER, first->to == PLACE_TANKS ? ALL_FACTIONS : mover,
                                ON_THE_MAP, BIT(first->to), .text = BY_A_POWER};
    case DEED_WORM:
        return losses_on_arrakis(CAUSE_WORM, NULL);
    case DEED_ATOMICS:
        return losses_on_arrakis(CAUSE_OTHER, "Family Atomics.");
    case DEED_STEP:
        return by_step(inference);
    default:
        return (struct pattern){0};
    }
}

int moves_revealed(const struct inference *inference)
{
    const struct snapshot *before = inference->before;
    const struct board *board = &inference->builder.board;
    if (!(board->places & BIT(before->no_field.place)) ||
        !inference_seats(inference, FACTION_RICHESE))
        return 0;
    return least(before->no_field.value, board->counters[PLACE_RICHESE][FACTION_RICHESE][NORMAL]);
}

void moves_reveal(struct inference *inference, int count)
{
    int place = inference->before->no_field.place;
    int spot = inference_is_whole(inference) ? inference->before->no_field.spot : 0;
    struct move move = {.faction = FACTION_RICHESE,
                        .from = PLACE_RICHESE,
                        .to = place,
                        .normal = count,
                        .to_spot = spot};
    if (count == 0 || place == PLACE_RICHESE)
        return;
    builder_write(&inference->builder, (struct event){.type = EVENT_FORCES,
                                                      .forces = {.cause = CAUSE_NO_FIELD,
                                                                 .place = place,
                                                                 .spot = spot,
                                                                 .moves = {&move, 1}}});
    inference_recount(inference);
}

/* A storm, a worm or a battle turns a No-Field into counters before it kills them. */
static void reveal_first(struct inference *inference)
{
    if (inference->before->no_field.place == 0 || inference->after->no_field.place != 0)
        return;
    int count = moves_revealed(inference);
    int left_home = inference->builder.board.counters[PLACE_RICHESE][FACTION_RICHESE][NORMAL] -
                    inference->target.counters[PLACE_RICHESE][FACTION_RICHESE][NORMAL];
    if (left_home >= count)
        moves_reveal(inference, count);
    moves_follow_no_field(inference);
}

bool moves_explain(struct inference *inference)
{
    reveal_first(inference);
    battles_begin(inference);
    if (inference->moves.count == 0)
        return true;
    struct pattern pattern = {CAUSE_SETUP, ALL_FACTIONS, ON_THE_MAP, .to = ON_THE_MAP};
    if (inference->before->turn > 0)
        pattern = pattern_for(inference);
    if (!fits(&inference->moves, &pattern))
        return false;
    if (pattern.cause == CAUSE_BATTLE && inference_is_whole(inference))
        battles_write_losses(inference, pattern.place);
    else
        builder_forces(&inference->builder, pattern.cause, pattern.place, &inference->moves,
                       pattern.text);
    inference->memory.may_accompany &= pattern.cause != CAUSE_ACCOMPANY;
    return true;
}

static void write_edit(struct inference *inference, const struct census *census, const char *text)
{
    builder_moves(&inference->builder, census, NULL, &inference->moves);
    builder_forces(&inference->builder, CAUSE_EDIT, 0, &inference->moves, text);
}

/* The bot names an occupier only when it is left alone, and drops one only when it has gone. If
 * that moment lies inside the save, it is written as an edit of its own; else the rules would never
 * see it, and would dispute every payment after. */
static void pass_through_occupation(struct inference *inference, int world)
{
    int was = snapshot_occupier(inference->before, world);
    int now = snapshot_occupier(inference->after, world);
    const uint8_t *held = inference->target.counters[world][now ? now : was];
    if (was == now || inference->before->occupiers[world] == 0 ||
        inference->after->occupiers[world] == 0 || held[NORMAL] + held[ELITE] == 0)
        return;
    struct census moment = inference->target;
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        if (now ? faction == now : faction != was)
            continue;
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            moment.counters[PLACE_ARRAKIS][faction][kind] += moment.counters[world][faction][kind];
            moment.counters[world][faction][kind] = 0;
        }
    }
    if (memcmp(&moment, &inference->target, sizeof moment) != 0)
        write_edit(inference, &moment,
                   "A moment that the change of occupier proves; counts unknown.");
}

static bool is_by_hand(const struct inference *inference)
{
    int deed = inference->action.deed;
    return (deed == DEED_EDIT_FORCES || deed == DEED_BATTLE_LOSS || deed == DEED_REMOVAL) &&
           !inference->crowded;
}

static const char *edit_text(const struct inference *inference)
{
    if (inference->action.deed == DEED_UPLOAD)
        return "By an upload.";
    return is_by_hand(inference) ? "By a moderator." : "The saves do not show how.";
}

void moves_edit(struct inference *inference)
{
    const char *text = edit_text(inference);
    if (inference->action.deed == DEED_UPLOAD) {
        write_edit(inference, &inference->target, text);
        return;
    }
    revivals_edit(inference, text);
    FOR_EACH_BIT (world, is_by_hand(inference) ? 0 : inference->builder.board.places & ALL_WORLDS)
        pass_through_occupation(inference, world);
    write_edit(inference, &inference->target, text);
}

void moves_within_arrakis(struct inference *inference, bool plain)
{
    struct log_builder *builder = &inference->builder;
    struct moves shifts;
    atlas_shifts(builder, &shifts);
    bool alone = plain && !inference->crowded && shifts.count == 1;
    if (plain && inference->before->turn == 0)
        builder_forces(builder, CAUSE_SETUP, 0, &shifts, NULL);
    else if (alone && inference->action.deed == DEED_MOVE)
        builder_forces(builder, CAUSE_MOVE, 0, &shifts, NULL);
    else if (alone && inference->action.deed == DEED_POWER)
        builder_forces(builder, CAUSE_OTHER, 0, &shifts, BY_A_POWER);
    else
        builder_forces(builder, CAUSE_EDIT, 0, &shifts, edit_text(inference));
}

void moves_follow_no_field(struct inference *inference)
{
    const struct board *board = &inference->builder.board;
    int place = inference->after->no_field.place;
    uint32_t shown = inference_is_whole(inference) ? ON_THE_MAP : ALL_WORLDS;
    if (!(board->places & shown & BIT(place)) || !inference_seats(inference, FACTION_RICHESE))
        place = 0;
    builder_no_field(&inference->builder, place, place ? inference->after->no_field.spot : 0);
}
