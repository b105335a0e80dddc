#include "core/board.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "core/event_table.h"

static const char *const kind_words[KINDS] = {"normal", "elite"};

int board_home(const struct board *board, int faction, enum kind kind)
{
    if (faction == FACTION_EMPEROR && kind == ELITE && board->advanced)
        return PLACE_SALUSA_SECUNDUS;
    return faction_facts[faction].home;
}

static void add_counters(struct board *board, int faction, int place, int normal, int elite)
{
    uint8_t *counters = board->counters[place][faction];
    normal += counters[NORMAL];
    elite += counters[ELITE];
    counters[NORMAL] = (uint8_t)normal;
    counters[ELITE] = (uint8_t)elite;
    board->holders[place] = (uint16_t)((board->holders[place] & ~BIT(faction)) |
                                       (uint32_t)((normal | elite) != 0) << faction);
}

static void move_counters(struct board *board, int faction, const struct move *move)
{
    if (move->from == move->to || move->normal + move->elite == 0)
        return;
    add_counters(board, faction, move->from, -move->normal, -move->elite);
    add_counters(board, faction, move->to, move->normal, move->elite);
    board->changed |= BIT(move->from) | BIT(move->to);
}

/* Refuses a faction of the set that is not seated. */
static enum status need_factions(const struct board *board, uint32_t set, struct error *error)
{
    uint32_t absent = set & ALL_FACTIONS & ~board->factions;
    if (absent == 0)
        return STATUS_OK;
    return error_input(error, "`%s` is not in this game",
                       faction_names.words[__builtin_ctz(absent)]);
}

static enum status need_places(const struct board *board, uint32_t set, struct error *error)
{
    uint32_t absent = set & ALL_WORLDS & ~board->places;
    if (absent == 0)
        return STATUS_OK;
    int world = __builtin_ctz(absent);
    int native = world_facts[world].native;
    if (board_seats(board, native))
        return error_input(error, "`%s` is not in this game, which is basic",
                           place_names.words[world]);
    return error_input(error, "`%s` is not in this game, which has no `%s`",
                       place_names.words[world], faction_names.words[native]);
}

static enum status need(const struct board *board, uint32_t factions, int place,
                        struct error *error)
{
    TRY(need_factions(board, factions, error));
    return need_places(board, BIT(place), error);
}

SELDOM static enum status lack_counters(const struct board *board, int faction, int place,
                                        int normal, int elite, struct error *error)
{
    const uint8_t *there = board->counters[place][faction];
    enum kind kind = normal > there[NORMAL] ? NORMAL : ELITE;
    char hint[sizeof "; the position put 255 unlisted ones on `arrakis`, so add `rest=tanks` to it "
                     "if they are in the Tanks"] = "";
    if (place == PLACE_TANKS && board->unlisted[faction][kind] > 0)
        snprintf(hint, sizeof hint,
                 "; the position put %d unlisted ones on `arrakis`, so add `rest=tanks` to it if "
                 "they are in the Tanks",
                 board->unlisted[faction][kind]);
    else if (elite == 0 && normal <= there[NORMAL] + there[ELITE])
        snprintf(hint, sizeof hint, "; its %d elite there must be written `elite=`", there[ELITE]);
    return error_input(error, "`%s` has %d %s counters in `%s`, not %d%s",
                       faction_names.words[faction], there[kind], kind_words[kind],
                       place_names.words[place], kind == NORMAL ? normal : elite, hint);
}

static enum status need_counters(const struct board *board, int faction, int place, int normal,
                                 int elite, struct error *error)
{
    const uint8_t *there = board->counters[place][faction];
    return normal <= there[NORMAL] && elite <= there[ELITE]
               ? STATUS_OK
               : lack_counters(board, faction, place, normal, elite, error);
}

static void start(struct board *board, const struct game_event *game)
{
    board->advanced = game->mode == MODE_ADVANCED;
    board->module = !game->module_off;
    board->places = BIT(PLACE_ARRAKIS) | BIT(PLACE_TANKS);
    for (size_t i = 0; i < game->factions.count; i++) {
        int faction = game->factions.items[i];
        int elites = faction_facts[faction].elites;
        for (size_t j = 0; j < game->elites.count; j++) {
            if (game->elites.items[j].faction == faction)
                elites = game->elites.items[j].count;
        }
        board->factions |= BIT(faction);
        board->places |=
            BIT(board_home(board, faction, NORMAL)) | BIT(board_home(board, faction, ELITE));
        add_counters(board, faction, board_home(board, faction, NORMAL), COUNTERS - elites, 0);
        add_counters(board, faction, board_home(board, faction, ELITE), 0, elites);
    }
}

static enum status check_position(const struct board *board, const struct position_event *position,
                                  struct error *error)
{
    int listed[FACTION_SLOTS][KINDS] = {{0}};
    for (size_t i = 0; i < position->forces.count; i++) {
        const struct garrison *row = &position->forces.items[i];
        TRY(need(board, BIT(row->faction), row->place, error));
        listed[row->faction][NORMAL] += row->normal;
        listed[row->faction][ELITE] += row->elite;
    }
    FOR_EACH_BIT (faction, board->factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            int owned = board->counters[board_home(board, faction, kind)][faction][kind];
            if (listed[faction][kind] > owned)
                return error_input(error, "`%s` has %d %s counters in all, not %d",
                                   faction_names.words[faction], owned, kind_words[kind],
                                   listed[faction][kind]);
        }
    }
    for (size_t i = 0; i < position->occupiers.count; i++) {
        const struct known_occupier *row = &position->occupiers.items[i];
        TRY(need(board, BIT(row->faction), row->world, error));
        if (row->faction == world_facts[row->world].native)
            return error_input(error, "`%s` cannot occupy its own world; write `none`",
                               faction_names.words[row->faction]);
    }
    return STATUS_OK;
}

SELDOM static enum status apply_position(struct board *board, const struct position_event *position,
                                         struct error *error)
{
    if (board->applied != 1)
        return error_input(error, "a `position` can only be event 1, straight after the header");
    TRY(check_position(board, position, error));
    int left[FACTION_SLOTS][KINDS] = {{0}};
    uint32_t listed[FACTION_SLOTS] = {0};
    FOR_EACH_BIT (faction, board->factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++)
            left[faction][kind] = board->counters[board_home(board, faction, kind)][faction][kind];
    }
    memset(board->counters, 0, sizeof board->counters);
    memset(board->holders, 0, sizeof board->holders);
    for (size_t i = 0; i < position->forces.count; i++) {
        const struct garrison *row = &position->forces.items[i];
        add_counters(board, row->faction, row->place, row->normal, row->elite);
        map_put(&board->map, row->faction, row->spot, row->normal, row->elite);
        left[row->faction][NORMAL] -= row->normal;
        left[row->faction][ELITE] -= row->elite;
        listed[row->faction] |= BIT(row->place);
    }
    int rest = position->rest == REST_TANKS ? PLACE_TANKS : PLACE_ARRAKIS;
    FOR_EACH_BIT (faction, board->factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            int home = board_home(board, faction, kind);
            bool away = listed[faction] & BIT(home);
            int counts[KINDS] = {0};
            counts[kind] = left[faction][kind];
            if (away && rest == PLACE_ARRAKIS && !position->rest_spot)
                board->unlisted[faction][kind] = (uint8_t)left[faction][kind];
            add_counters(board, faction, away ? rest : home, counts[NORMAL], counts[ELITE]);
            map_put(&board->map, faction, away ? position->rest_spot : 0, counts[NORMAL],
                    counts[ELITE]);
        }
    }
    board->turn = position->turn;
    board->phase = position->phase;
    board->changed = board->places;
    return STATUS_OK;
}

static enum status apply_phase(struct board *board, const struct phase_event *phase,
                               struct error *error)
{
    if (phase->turn == board->turn && phase->phase == board->phase)
        return error_input(error, "turn %d `%s` is already open; expected a later phase",
                           phase->turn, phase_names.words[phase->phase]);
    if (phase->turn < board->turn || (phase->turn == board->turn && phase->phase < board->phase))
        return error_input(error, "time runs backwards: turn %d `%s` cannot follow turn %d `%s`",
                           phase->turn, phase_names.words[phase->phase], board->turn,
                           phase_names.words[board->phase]);
    board->turn = phase->turn;
    board->phase = phase->phase;
    board->receipts = 0;
    return STATUS_OK;
}

/* A group's moves happen at once, so each must be covered by what was there before any of them. */
static enum status apply_moves(struct board *board, int shipper, const struct move *moves,
                               size_t count, struct error *error)
{
    uint8_t taken[PLACE_SLOTS][FACTION_SLOTS][KINDS];
    bool on_map = false;
    for (size_t i = 0; i < count; i++)
        memset(taken[moves[i].from][shipper ? shipper : moves[i].faction], 0, KINDS);
    for (size_t i = 0; i < count; i++) {
        const struct move *move = &moves[i];
        int faction = shipper ? shipper : move->faction;
        uint8_t *sum = taken[move->from][faction];
        TRY(need_factions(board, BIT(faction), error));
        TRY(need_places(board, BIT(move->from) | BIT(move->to), error));
        sum[NORMAL] = (uint8_t)(sum[NORMAL] + move->normal);
        sum[ELITE] = (uint8_t)(sum[ELITE] + move->elite);
        TRY(need_counters(board, faction, move->from, sum[NORMAL], sum[ELITE], error));
        on_map |= map_is_touched(&board->map, faction, move);
    }
    const struct board *before = board;
    if (on_map)
        TRY(map_move(&board->map, before->counters[PLACE_ARRAKIS], shipper, moves, count, error));
    for (size_t i = 0; i < count; i++)
        move_counters(board, shipper ? shipper : moves[i].faction, &moves[i]);
    return STATUS_OK;
}

static void put_no_field(struct board *board, int place, int spot)
{
    if (board->no_field != place)
        board->changed |= (BIT(board->no_field) | BIT(place)) & ~BIT(0);
    board->no_field = place;
    board->map.no_field = spot;
}

static enum status apply_forces(struct board *board, const struct forces_event *forces,
                                struct error *error)
{
    TRY(need_places(board, BIT(forces->place), error));
    for (size_t i = 0; i < forces->moves.count; i++) {
        if (forces->moves.items[i].from == PLACE_TANKS && forces->cause != CAUSE_SUBSTITUTION &&
            forces->cause != CAUSE_EDIT)
            return error_input(error,
                               "`%s` cannot take from `tanks`; expected a `revival`, or the cause "
                               "`substitution` or `edit`",
                               cause_names.words[forces->cause]);
    }
    TRY(apply_moves(board, 0, forces->moves.items, forces->moves.count, error));
    /* Counters that a No-Field turns into take its place. */
    for (size_t i = 0; forces->cause == CAUSE_NO_FIELD && i < forces->moves.count; i++) {
        if (forces->moves.items[i].to == board->no_field)
            put_no_field(board, 0, 0);
    }
    return STATUS_OK;
}

static size_t request_terms(const struct revival_event *request)
{
    return (size_t)request->faction << 16 | (size_t)request->normal << 8 | (size_t)request->elite;
}

enum status board_use_name(struct board *board, const char *name, struct error *error)
{
    size_t *uses = text_map_find(&board->requests, name);
    if (uses && *uses > 0)
        return error_input(error, "request `%s` was already used in this game",
                           error_excerpt_of(name).text);
    if (uses)
        *uses = 1;
    else if (!text_map_put(&board->requests, name, 1))
        return error_memory(error);
    return STATUS_OK;
}

void board_release_name(struct board *board, const char *name)
{
    size_t *uses = text_map_find(&board->requests, name);
    if (uses)
        *uses = 0;
}

APART static enum status open_request(struct board *board, const struct revival_event *request,
                                      struct error *error)
{
    TRY(need_factions(board, BIT(request->faction), error));
    if (board->open_requests >= LIMIT_OPEN_REQUESTS)
        return error_input(error, "past the limit of %d open requests", LIMIT_OPEN_REQUESTS);
    TRY(need_counters(board, request->faction, PLACE_TANKS, request->normal, request->elite,
                      error));
    if (!board->names_unchecked)
        TRY(board_use_name(board, request->request, error));
    board->open[board->open_requests++] =
        (struct open_request){request->request, request_terms(request)};
    return STATUS_OK;
}

APART static enum status close_request(struct board *board, const struct event *event,
                                       struct error *error)
{
    const struct revival_event *revival = &event->revival;
    struct open_request *open = board->open;
    const struct open_request *end = open + board->open_requests;
    while (open < end && strcmp(open->name, revival->request) != 0)
        open++;
    if (open == end)
        return error_input(error, "request `%s` is not open",
                           error_excerpt_of(revival->request).text);
    if (event->type == EVENT_REVIVAL && open->terms != request_terms(revival))
        return error_input(error, "request `%s` is for %d normal and %d elite counters of `%s`",
                           error_excerpt_of(open->name).text, (int)(open->terms >> 8 & 0xff),
                           (int)(open->terms & 0xff), faction_names.words[open->terms >> 16]);
    *open = board->open[--board->open_requests];
    return STATUS_OK;
}

static enum status apply_revival(struct board *board, const struct event *event,
                                 struct error *error)
{
    const struct revival_event *revival = &event->revival;
    int faction = revival->faction;
    int normal = revival->normal + revival->bonus;
    TRY(need_factions(board, BIT(faction), error));
    TRY(need_counters(board, faction, PLACE_TANKS, normal, revival->elite, error));
    if (revival->request)
        TRY(close_request(board, event, error));
    move_counters(board, faction,
                  &(struct move){.from = PLACE_TANKS,
                                 .to = board_home(board, faction, NORMAL),
                                 .normal = normal});
    move_counters(board, faction,
                  &(struct move){.from = PLACE_TANKS,
                                 .to = board_home(board, faction, ELITE),
                                 .elite = revival->elite});
    return STATUS_OK;
}

APART static enum status apply_alliance(struct board *board, const struct alliance_event *alliance,
                                        struct error *error)
{
    int one = alliance->factions.items[0];
    int other = alliance->factions.items[1];
    TRY(need_factions(board, BIT(one) | BIT(other), error));
    if (alliance->ended && board->ally[one] != other)
        return error_input(error, "`%s` and `%s` are not allied", faction_names.words[one],
                           faction_names.words[other]);
    int taken = board->ally[one] ? one : other;
    if (!alliance->ended && board->ally[taken])
        return error_input(error, "`%s` is already allied with `%s`", faction_names.words[taken],
                           faction_names.words[board->ally[taken]]);
    board->ally[one] = (uint8_t)(alliance->ended ? 0 : other);
    board->ally[other] = (uint8_t)(alliance->ended ? 0 : one);
    return STATUS_OK;
}

static enum status apply_receipt(struct board *board, const struct receipt_event *receipt,
                                 struct error *error)
{
    TRY(need(board, BIT(receipt->to) | BIT(receipt->from), receipt->world, error));
    if (board->receipts >= LIMIT_RECEIPTS)
        return error_input(error, "past the limit of %d receipts in a phase", LIMIT_RECEIPTS);
    board->receipts++;
    return STATUS_OK;
}

APART static enum status check_battle(const struct board *board, const struct battle_event *battle,
                                      struct error *error)
{
    const struct side *sides = battle->sides.items;
    if (sides[0].faction == sides[1].faction)
        return error_input(error, "`%s` cannot fight itself",
                           faction_names.words[sides[0].faction]);
    for (size_t i = 0; i < battle->sides.count; i++) {
        TRY(need(board, BIT(sides[i].faction), battle->place, error));
        TRY(need_counters(board, sides[i].faction, battle->place, sides[i].normal, sides[i].elite,
                          error));
        if (battle->spot)
            TRY(stacks_need(&board->map.stacks[sides[i].faction],
                            board->counters[PLACE_ARRAKIS][sides[i].faction], sides[i].faction,
                            spot_at(spot_territory(battle->spot), 0),
                            (int[]){sides[i].normal, sides[i].elite}, error));
    }
    return STATUS_OK;
}

static enum status apply_no_field(struct board *board, const struct no_field_event *token,
                                  struct error *error)
{
    TRY(need(board, BIT(FACTION_RICHESE), token->place, error));
    if (!token->ended)
        put_no_field(board, token->place, token->spot);
    else if (board->no_field == token->place)
        put_no_field(board, 0, 0);
    return STATUS_OK;
}

static BY_TYPE enum status apply_play(struct board *board, const struct event *event, int type,
                                      struct error *error)
{
    switch (type) {
    case EVENT_GAME:
        return error_input(error, "a game has only one header");
    case EVENT_POSITION:
        return apply_position(board, &event->position, error);
    case EVENT_PHASE:
        return apply_phase(board, &event->phase, error);
    case EVENT_END:
        TRY(need_factions(board, event_factions(event), error));
        board->ended = true;
        return STATUS_OK;
    case EVENT_FORCES:
        return apply_forces(board, &event->forces, error);
    case EVENT_SHIPMENT:
        TRY(need_factions(board, BIT(event->shipment.faction), error));
        return apply_moves(board, event->shipment.faction, event->shipment.moves.items,
                           event->shipment.moves.count, error);
    case EVENT_REVIVAL:
        return apply_revival(board, event, error);
    case EVENT_REVIVAL_REQUEST:
        return open_request(board, &event->revival, error);
    case EVENT_REVIVAL_STOPPED:
        return close_request(board, event, error);
    case EVENT_EFFECT:
        return need_factions(board, BIT(event->effect.faction) | BIT(event->effect.target), error);
    case EVENT_ALLIANCE:
        return apply_alliance(board, &event->alliance, error);
    case EVENT_TECH_TOKEN:
        return need_factions(board, BIT(event->tech_token.faction), error);
    case EVENT_CHARITY:
        return need_factions(board, BIT(event->charity.faction), error);
    case EVENT_CHOAM_INCOME:
        return need_factions(board, BIT(FACTION_CHOAM), error);
    case EVENT_PURCHASE:
        return need_factions(board, BIT(event->purchase.faction) | BIT(event->purchase.seller),
                             error);
    case EVENT_HARVEST:
        return need_factions(board, BIT(event->harvest.faction), error);
    case EVENT_SHARE:
        return need(board, BIT(event->share.faction), event->share.world, error);
    case EVENT_QUALIFICATION:
        return need(board, BIT(event->qualification.faction), event->qualification.world, error);
    case EVENT_OCCUPIER:
        return need(board, BIT(event->occupier.faction), event->occupier.world, error);
    case EVENT_RECEIPT:
        return apply_receipt(board, &event->receipt, error);
    case EVENT_BATTLE:
        return check_battle(board, &event->battle, error);
    case EVENT_POWER:
        return need(board, event_factions(event), event->power.place, error);
    case EVENT_NO_FIELD:
        return apply_no_field(board, &event->no_field, error);
    case EVENT_ADVISORS:
        TRY(need_factions(board, BIT(FACTION_BENE_GESSERIT), error));
        map_mark_advisors(&board->map, &event->advisors);
        return STATUS_OK;
    case EVENT_PURSE:
        return need_factions(board, BIT(event->purse.faction), error);
    case EVENT_PAYMENT:
        return need_factions(board, BIT(event->payment.from) | BIT(event->payment.to), error);
    case EVENT_STORM:
    case EVENT_PILE:
    case EVENT_NOTE:
    case EVENT_RULING:
        return STATUS_OK;
    default:
        return need_factions(board, event_factions(event), error);
    }
}

SELDOM static enum status apply_header(struct board *board, const struct event *event,
                                       struct error *error)
{
    if (event->type != EVENT_GAME)
        return error_input(error, "a game starts with its `game` header, not with `%s`",
                           event_type_names.words[event->type]);
    start(board, &event->game);
    board->applied = 1;
    return STATUS_OK;
}

BY_TYPE enum status board_apply_as(struct board *board, const struct event *event, int type,
                                   struct error *error)
{
    assert(type == event->type);
    board->changed = 0;
    if (board->applied == 0)
        return apply_header(board, event, error);
    if (board->ended && type != EVENT_NOTE)
        return error_input(
            error, "the game has ended; only a `note`, `correction` or `rewind` may follow `end`");
    TRY(apply_play(board, event, type, error));
    board->applied = 2;
    return STATUS_OK;
}

enum status board_apply(struct board *board, const struct event *event, struct error *error)
{
    return board_apply_as(board, event, event->type, error);
}

void board_clear(struct board *board)
{
    text_map_clear(&board->requests);
    memset(board, 0, offsetof(struct board, open));
    memset(board->unlisted, 0, sizeof board->unlisted);
    board->changed = 0;
}

void board_free(struct board *board)
{
    text_map_free(&board->requests);
}
