#include "core/rules/state/game.h"

#include <stdlib.h>

void game_clear(struct game *game)
{
    board_clear(&game->board);
    game->doubts.count = game->doubts.term_count = 0;
    game->request_count = game->arrakis.count = 0;
    game->battle.place = game->battle.seq = game->arrakis.storm = 0;
    memset(&game->complete, 0, offsetof(struct game, requests) - offsetof(struct game, complete));
}

void game_free(struct game *game)
{
    board_free(&game->board);
    doubts_free(&game->doubts);
    free(game->requests);
}

void game_close_phase(struct game *game)
{
    if (game->phase_touched) {
        game->this_phase = (struct phase_state){0};
        game->fremen_revival.seq = game->tleilaxu_revival.seq = 0;
        game->battle.place = game->battle.seq = 0;
        game->phase_touched = false;
    }
    FOR_EACH_BIT (faction, game->tallied)
        memset(&game->tallies[TALLY(faction, TURN_TALLIES)], 0,
               (TALLY_KINDS - TURN_TALLIES) * sizeof *game->tallies);
    game->tallied = 0;
}

static struct phase_state *touch_phase(struct game *game)
{
    game->phase_touched = true;
    return &game->this_phase;
}

struct revival_terms game_revival_terms(const struct game *game, int faction)
{
    const uint8_t *tanks = game->board.counters[PLACE_TANKS][faction];
    const struct usage *usage = &game->this_turn.usage[faction];
    /* Standing 0 is no world at all. */
    return (struct revival_terms){
        .taken = {game->turn, usage->counters, usage->bonus,
                  game->tallies[TALLY(faction, TALLY_FREE_USED)]},
        .home = *home_of(game, faction),
        .salusa = game->standings[faction == FACTION_EMPEROR ? PLACE_SALUSA_SECUNDUS : 0],
        .effects = game->this_phase.effects | game->this_phase.targeted[faction],
        .raised_limit = game->this_phase.raised_limit[faction],
        .tanks = {tanks[NORMAL], tanks[ELITE]},
    };
}

const struct request *game_request(const struct game *game, const char *name)
{
    for (size_t i = 0; name && i < game->request_count; i++) {
        if (strcmp(game->requests[i].asked->request, name) == 0)
            return &game->requests[i];
    }
    return NULL;
}

static enum status open_request(struct game *game, const struct revival_event *asked,
                                struct error *error)
{
    if (!ARRAY_RESERVE(game->requests, game->request_capacity, game->request_count + 1))
        return error_memory(error);
    game->requests[game->request_count++] =
        (struct request){asked, game->seq, game_revival_terms(game, asked->faction)};
    return STATUS_OK;
}

static void close_request(struct game *game, const char *name)
{
    const struct request *request = game_request(game, name);
    if (request)
        game->requests[request - game->requests] = game->requests[--game->request_count];
}

static void count_usage(struct game *game, const struct revival_event *revival)
{
    struct usage *usage = &game->this_turn.usage[revival->faction];
    uint32_t effects = game->this_phase.effects | game->this_phase.targeted[revival->faction];
    int counters = revival->normal + revival->elite;
    int32_t *elites = &usage->elites;
    switch (revival->source) {
    case SOURCE_NORMAL:
        usage->counters += counters;
        usage->bonus += revival->bonus;
        usage->leaders += revival->leader;
        usage->prevented += effects & BIT(EFFECT_TLEILAXU_KARAMA) ? counters : 0;
        usage->price_effects = revival->leader ? usage->price_effects : effects;
        break;
    case SOURCE_GHOLA:
        elites = &usage->ghola_elites;
        break;
    case SOURCE_EMPEROR_KARAMA:
        game->emperor_karama_at = game->seq;
        elites = &usage->karama_elites;
        break;
    case SOURCE_EMPEROR_ALLY:
        usage->from_emperor += counters;
        break;
    case SOURCE_EDIT: /* a moderator's repair is no play */
        return;
    default:
        break;
    }
    *elites += revival->elite;
}

static struct latest_revival *latest_revival(struct game *game, int faction)
{
    return faction == FACTION_FREMEN     ? &game->fremen_revival
           : faction == FACTION_TLEILAXU ? &game->tleilaxu_revival
                                         : NULL;
}

static void apply_revival(struct game *game, const struct revival_event *revival)
{
    close_request(game, revival->request);
    count_usage(game, revival);
    struct latest_revival *latest = revival->leader ? NULL : latest_revival(game, revival->faction);
    if (latest) {
        touch_phase(game);
        *latest =
            (struct latest_revival){.seq = game->seq, .before = *home_of(game, revival->faction)};
        *game_tally(game, TALLY(revival->faction, TALLY_DEPLOYABLE)) = (struct tally){0};
    }
    if (game->battle.place)
        game->salusa_before = game->standings[PLACE_SALUSA_SECUNDUS];
    worlds_observe(game, game->board.changed, 0);
    if (latest)
        latest->after = *home_of(game, revival->faction);
}

static void apply_effect(struct game *game, const struct effect_event *effect)
{
    struct phase_state *phase = touch_phase(game);
    uint32_t bit = BIT(effect->effect);
    uint32_t *effects = TARGETED_EFFECTS & bit ? &phase->targeted[effect->target] : &phase->effects;
    if (effect->ended) {
        *effects &= ~bit;
        return;
    }
    if (effect->effect == EFFECT_RECRUITS && !(*effects & bit)) {
        FOR_EACH_BIT (faction, game->board.factions)
            game->before_recruits[faction] = game_revival_terms(game, faction);
    }
    if (effect->effect == EFFECT_TLEILAXU_LIMIT)
        phase->raised_limit[effect->target] =
            (uint8_t)(effect->limit.given ? effect->limit.value : DEFAULT_TLEILAXU_LIMIT);
    if (effect->effect == EFFECT_TLEILAXU_KARAMA)
        game->tleilaxu_karama_at = game->seq;
    *effects |= bit;
    game->effect_at[effect->effect] = game->seq;
}

static void note_ixian_losses(struct game *game, const struct forces_event *forces)
{
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->faction != FACTION_IXIANS || move->to != PLACE_TANKS ||
            move->normal + move->elite == 0)
            continue;
        struct phase_state *phase = touch_phase(game);
        if (phase->ixian_losses_at != game->seq)
            phase->cyborgs_lost = 0;
        phase->cyborgs_lost += move->elite;
        phase->ixian_losses_at = game->seq;
        phase->ixian_site = move->from;
    }
}

static void note_face_dance(struct game *game, const struct forces_event *forces)
{
    struct phase_state *phase = touch_phase(game);
    struct face_dance dance = face_dance_of(forces);
    if (dance.site == game->battle.place && !game->battle.face_dancer_at)
        game->battle.face_dancer_at = game->seq;
    if (dance.sent_home > 0) {
        phase->vacancies = dance.sent_home;
        phase->face_dance_site = dance.site;
    }
    phase->vacancies =
        phase->vacancies > dance.brought_in ? phase->vacancies - dance.brought_in : 0;
}

/* Moves that later rules count. */
static void note_move(struct game *game, int cause, const struct move *move)
{
    struct latest_revival *latest = latest_revival(game, move->faction);
    if (cause == CAUSE_ACCOMPANY)
        game->this_turn.advisors += move->normal + move->elite;
    else if (cause == CAUSE_DEPLOY && latest)
        latest->deployed += move->normal + move->elite;
    else if (cause == CAUSE_SUBSTITUTION && move->from == PLACE_TANKS)
        touch_phase(game)->cyborgs_lost -= move->elite;
}

static void note_blasts(struct game *game, const struct event *event)
{
    const struct forces_event *forces = &event->forces;
    for (size_t i = 0; i < forces->moves.count; i++) {
        int world = forces->moves.items[i].from;
        if (!is_world(world) ||
            (forces->cause != CAUSE_EXPLOSION && !game->this_phase.blast_at[world]))
            continue;
        struct phase_state *phase = touch_phase(game);
        bool excused = event->exempt || (game->battle.place == world && game->battle.exempt);
        if (!phase->blast_at[world]) {
            phase->blast_at[world] = game->seq;
            phase->spared[world] = (uint16_t)~BIT(world_facts[world].native);
        }
        phase->spared[world] &= excused ? 0 : game->board.holders[world];
    }
}

static void apply_forces(struct game *game, const struct event *event)
{
    const struct forces_event *forces = &event->forces;
    note_blasts(game, event);
    if (forces->cause == CAUSE_BATTLE) {
        note_ixian_losses(game, forces);
    } else if (forces->cause == CAUSE_FACE_DANCE) {
        note_face_dance(game, forces);
    } else {
        for (size_t i = 0; i < forces->moves.count; i++)
            note_move(game, forces->cause, &forces->moves.items[i]);
    }
    worlds_observe(game, game->board.changed, forces->place);
}

static void apply_shipment(struct game *game, const struct event *event)
{
    const struct shipment_event *shipment = &event->shipment;
    struct turn_state *turn = &game->this_turn;
    if (!event->exempt && shipment->special != SPECIAL_AMBASSADOR) {
        turn->usage[shipment->faction].shipments++;
        turn->usage[shipment->faction].shipped_at = game->seq;
    }
    turn->shipped_at = game->seq;
    turn->latest_shipment = shipment;
    turn->advisors = 0;
    worlds_observe(game, game->board.changed, shipment_destination(shipment));
}

static void apply_harvest(struct game *game, const struct harvest_event *harvest)
{
    if (harvest->faction != FACTION_FREMEN && harvest->faction != FACTION_HARKONNEN)
        return;
    struct phase_state *phase = touch_phase(game);
    struct harvests *sums = harvest->faction == FACTION_FREMEN ? &phase->fremen : &phase->harkonnen;
    sums->all += harvest->amount;
    sums->all_halves += harvest->amount / 2;
    if (harvest->source == HARVEST_DESERT) {
        sums->desert += harvest->amount;
        sums->desert_halves += harvest->amount / 2;
    }
}

static void apply_power(struct game *game, const struct power_event *power)
{
    if (power->power == POWER_TUPILE_QUESTION)
        game->asked_by_tupile |= BIT(power->target) & ALL_FACTIONS;
    if (power->power == POWER_TERROR_CHANGE && game->phase == PHASE_COLLECTION)
        game->this_turn.terror_changes++;
}

BY_TYPE enum status game_apply_as(struct game *game, const struct event *event, int type,
                                  struct error *error)
{
    TRY(board_apply_as(&game->board, event, type, error));
    uses_apply(game, event, type);
    switch (type) {
    case EVENT_GAME:
        game->complete = event->game.complete;
        worlds_start(game);
        break;
    case EVENT_POSITION:
        game->turn = event->position.turn;
        worlds_position(game, &event->position);
        break;
    case EVENT_FORCES:
        apply_forces(game, event);
        break;
    case EVENT_SHIPMENT:
        apply_shipment(game, event);
        break;
    case EVENT_REVIVAL:
        apply_revival(game, &event->revival);
        break;
    case EVENT_REVIVAL_REQUEST:
        return open_request(game, &event->revival, error);
    case EVENT_REVIVAL_STOPPED:
        close_request(game, event->revival.request);
        break;
    case EVENT_EFFECT:
        apply_effect(game, &event->effect);
        break;
    case EVENT_TECH_TOKEN:
        game->token_holders[event->tech_token.token] = (uint8_t)event->tech_token.faction;
        break;
    case EVENT_CHARITY:
        game->this_turn.usage[event->charity.faction].claims++;
        break;
    case EVENT_HARVEST:
        apply_harvest(game, &event->harvest);
        arrakis_apply(game, event);
        break;
    case EVENT_STORM:
    case EVENT_PILE:
        arrakis_apply(game, event);
        break;
    case EVENT_SHARE:
        if (event->share.world == PLACE_SOUTHERN_HEMISPHERE &&
            game->board.ally[event->share.faction] == FACTION_FREMEN)
            touch_phase(game)->given_back += event->share.amount;
        break;
    case EVENT_BATTLE:
        touch_phase(game);
        battle_start(game, event);
        break;
    case EVENT_POWER:
        apply_power(game, &event->power);
        break;
    case EVENT_ALLIANCE:
        for (size_t i = 0; i < event->alliance.factions.count; i++)
            game->allied_at[event->alliance.factions.items[i]] = game->seq;
        break;
    case EVENT_HAND:
        game->hands[event->hand.faction] = (uint8_t)event->hand.cards;
        break;
    case EVENT_NO_FIELD:
        worlds_observe(game, game->board.changed,
                       event->no_field.ended ? 0 : event->no_field.place);
        break;
    default:
        break;
    }
    if (game->battle.place)
        battle_apply(game, event);
    return STATUS_OK;
}

enum status game_apply(struct game *game, const struct event *event, struct error *error)
{
    return game_apply_as(game, event, event->type, error);
}
