#include "tests/projections/random_game.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/event_table.h"
#include "tests/projections/logs.h"
#include "tests/support/test.h"

enum { MOST_ROWS = 4, MOST_LISTED = 4 * FACTION_SLOTS };

static int below(struct random_game *game, int bound)
{
    return random_below(&game->random, bound);
}

static bool one_in(struct random_game *game, int count)
{
    return random_one_in(&game->random, count);
}

/* A member of the set, or 0 if it has none. */
static int pick(struct random_game *game, uint64_t set)
{
    for (int skipped = set ? below(game, set_size(set)) : 0; skipped > 0; skipped--)
        set &= set - 1;
    return set ? __builtin_ctzll(set) : 0;
}

static int any_faction(struct random_game *game)
{
    return pick(game, game->checker.board.factions);
}

static int any_world(struct random_game *game)
{
    return pick(game, game->checker.board.places & ALL_WORLDS);
}

static int any_site(struct random_game *game)
{
    return one_in(game, 3) ? PLACE_ARRAKIS : any_world(game);
}

/* Usually that faction, if it is seated. */
static int rather(struct random_game *game, int faction)
{
    return faction && board_seats(&game->checker.board, faction) && !one_in(game, 6)
               ? faction
               : any_faction(game);
}

/* Usually a foreigner who is on that world. */
static int visitor(struct random_game *game, int world)
{
    return rather(game, pick(game, board_present(&game->checker.board, world) &
                                       ~BIT(world_facts[world].native)));
}

static struct maybe sometimes(struct random_game *game, int bound)
{
    return one_in(game, 3) ? given(below(game, bound)) : (struct maybe){0};
}

static void *room(struct random_game *game, size_t size)
{
    void *bytes = arena_allocate(&game->log.arena, size);
    EXPECT(bytes, "out of memory");
    return bytes;
}

/* One of a few territories, so that factions meet there; or 0, as always in some games. */
static int any_spot(struct random_game *game, int place)
{
    static const int spots[][2] = {{TERRITORY_ARRAKEEN, 0},  {TERRITORY_CARTHAG, 0},
                                   {TERRITORY_RED_CHASM, 0}, {TERRITORY_OLD_GAP, 8},
                                   {TERRITORY_OLD_GAP, 9},   {TERRITORY_OLD_GAP, 0}};
    if (place != PLACE_ARRAKIS || !game->mapped || one_in(game, 12))
        return 0;
    const int *spot = spots[below(game, one_in(game, 2) ? 3 : LENGTH(spots))];
    return spot_at(spot[0], spot[1]);
}

/* Usually a spot where the faction stands. */
static int held_spot(struct random_game *game, int faction, int place)
{
    const struct stacks *stacks = &game->checker.board.map.stacks[faction];
    return place == PLACE_ARRAKIS && stacks->count > 0 && !one_in(game, 12)
               ? stacks->items[below(game, stacks->count)].spot
               : any_spot(game, place);
}

/* All, or a few, of the faction's counters there. */
static struct move move_of(struct random_game *game, int faction, int from, int to)
{
    const struct board *board = &game->checker.board;
    struct move move = {.faction = faction,
                        .from = from,
                        .to = to,
                        .from_spot = held_spot(game, faction, from),
                        .to_spot = any_spot(game, to)};
    struct stacks stacks = board->map.stacks[faction];
    memset(stacks.doubted, 0, sizeof stacks.doubted); /* a doubt allows more than can be */
    struct headcount there =
        stacks_count(&stacks, board->counters[PLACE_ARRAKIS][faction], move.from_spot);
    int normal = move.from_spot ? there.most[NORMAL] : board->counters[from][faction][NORMAL];
    int elite = move.from_spot ? there.most[ELITE] : board->counters[from][faction][ELITE];
    int most = one_in(game, 4) ? 8 : 3;
    bool all = to == PLACE_TANKS && one_in(game, 2);
    move.normal = all ? normal : below(game, 1 + (normal < most ? normal : most));
    move.elite = all ? elite : below(game, 1 + (elite < most ? elite : most));
    return move;
}

static int held_site(struct random_game *game, int faction)
{
    uint32_t sites = 0;
    FOR_EACH_BIT (place, game->checker.board.places & ~BIT(PLACE_TANKS))
        sites |= board_count(&game->checker.board, faction, place) ? BIT(place) : 0;
    return sites ? pick(game, sites) : PLACE_ARRAKIS;
}

/* The faction that a cause belongs to, or 0. */
static int mover(struct random_game *game, int cause)
{
    switch (cause) {
    case CAUSE_SUBSTITUTION:
        return FACTION_IXIANS;
    case CAUSE_TRANSFER:
        return FACTION_EMPEROR;
    case CAUSE_REINFORCE:
        return FACTION_ATREIDES;
    case CAUSE_ACCOMPANY:
        return FACTION_BENE_GESSERIT;
    case CAUSE_NO_FIELD:
        return FACTION_RICHESE;
    case CAUSE_DEPLOY:
        return one_in(game, 2) ? FACTION_FREMEN : FACTION_TLEILAXU;
    default:
        return 0;
    }
}

static void make_forces(struct random_game *game, struct forces_event *forces)
{
    int cause = one_in(game, 2) ? CAUSE_BATTLE : pick(game, cause_names.allowed);
    if (game->checker.board.phase == PHASE_REVIVAL && one_in(game, 2))
        cause = CAUSE_DEPLOY;
    int site = game->site && game->mapped && cause == CAUSE_BATTLE ? game->site : any_site(game);
    struct move *moves = room(game, MOST_ROWS * sizeof *moves);
    uint32_t count = 1 + (uint32_t)below(game, 2);
    for (uint32_t i = 0; i < count; i++) {
        int owner = mover(game, cause);
        int faction = rather(game, owner ? owner : pick(game, game->checker.board.holders[site]));
        int home = board_home(&game->checker.board, faction, (enum kind)below(game, KINDS));
        if (cause == CAUSE_SUBSTITUTION || cause == CAUSE_EDIT)
            moves[i] = i ? move_of(game, faction, site, PLACE_TANKS)
                         : move_of(game, faction, PLACE_TANKS, site);
        else if (cause == CAUSE_FACE_DANCE)
            moves[i] = i ? move_of(game, rather(game, FACTION_TLEILAXU), PLACE_ARRAKIS, site)
                         : move_of(game, faction, site, home);
        else if (cause >= CAUSE_STORM && cause <= CAUSE_EXPLOSION)
            moves[i] = move_of(game, faction, site, PLACE_TANKS);
        else
            moves[i] = move_of(game, faction, owner ? home : held_site(game, faction), site);
    }
    *forces = (struct forces_event){
        .cause = cause, .place = one_in(game, 2) ? site : 0, .moves = {moves, count}};
}

static void make_shipment(struct random_game *game, struct shipment_event *shipment)
{
    int faction = any_faction(game);
    int to = any_site(game);
    struct move *moves = room(game, MOST_ROWS * sizeof *moves);
    uint32_t count = one_in(game, 6) ? (uint32_t)below(game, 3) : 1;
    for (uint32_t i = 0; i < count; i++) {
        moves[i] = move_of(game, faction, held_site(game, faction), to);
        moves[i].faction = 0;
        moves[i].to_spot = moves[0].to_spot;
    }
    shipment->faction = faction;
    shipment->moves.items = moves;
    shipment->moves.count = count;
    shipment->paid = to == PLACE_ARRAKIS ? given(below(game, 6)) : sometimes(game, 4);
    shipment->ally_paid = sometimes(game, 4).value;
    shipment->rate = below(game, RATE_SLOTS);
    shipment->via = sometimes(game, VIA_SLOTS).value;
    shipment->special = one_in(game, 3) ? sometimes(game, SPECIAL_SLOTS).value : 0;
    shipment->karama = one_in(game, 8);
}

static void make_revival(struct random_game *game, struct event *event)
{
    struct revival_event *revival = &event->revival;
    if (event->type != EVENT_REVIVAL_REQUEST && game->request &&
        (event->type == EVENT_REVIVAL_STOPPED || one_in(game, 2))) {
        *revival = event->type == EVENT_REVIVAL ? *game->request : *revival;
        revival->request = game->request->request;
        game->request = NULL;
        return;
    }
    /* One faction revives more than the others, so that its requests build on each other. */
    revival->faction =
        one_in(game, 2) ? game->log.events[0].game.factions.items[0] : any_faction(game);
    struct move move = move_of(game, revival->faction, PLACE_TANKS, PLACE_ARRAKIS);
    revival->normal = move.normal;
    revival->elite = move.elite;
    revival->free_elite = sometimes(game, 2);
    if (event->type == EVENT_REVIVAL_REQUEST) {
        revival->request = arena_format(&game->log.arena, "r%zu", game->log.count);
        game->request = memcpy(room(game, sizeof *revival), revival, sizeof *revival);
        return;
    }
    bool in_phase = game->checker.board.phase == PHASE_REVIVAL;
    revival->source = in_phase && !one_in(game, 4) ? SOURCE_NORMAL : below(game, SOURCE_SLOTS);
    revival->free = sometimes(game, 4);
    revival->paid = sometimes(game, 5);
    revival->bonus = revival->faction == FACTION_IXIANS && move.elite ? below(game, 3) : 0;
    if (one_in(game, 10))
        *revival = (struct revival_event){.faction = revival->faction,
                                          .source = revival->source,
                                          .leader = true,
                                          .paid = revival->paid};
}

static void make_effect(struct random_game *game, struct effect_event *effect)
{
    int phase = game->checker.board.phase;
    effect->effect = pick(game, effect_names.allowed);
    if (phase == PHASE_REVIVAL && !one_in(game, 3))
        effect->effect = one_in(game, 2) ? EFFECT_RECRUITS : pick(game, TARGETED_EFFECTS);
    if (phase == PHASE_CHARITY && one_in(game, 2))
        effect->effect = EFFECT_INFLATION_DOUBLE;
    effect->target = TARGETED_EFFECTS & BIT(effect->effect) ? any_faction(game) : 0;
    effect->faction = one_in(game, 2) ? any_faction(game) : 0;
    effect->ended = one_in(game, 8);
    effect->limit = sometimes(game, 8);
}

int32_t random_answer(struct random *random, int question)
{
    const struct question *asked = &questions[question];
    return asked->answer_count ? asked->answers[random_below(random, asked->answer_count)]
                               : random_below(random, 6);
}

static void make_ruling(struct random_game *game, struct ruling_event *ruling)
{
    static const char *const names[] = {"standard", "publisher", "treachery-online", "dunebot"};
    int question = below(game, one_in(game, 2) ? 2 : QUESTION_COUNT);
    struct setting *setting = room(game, sizeof *setting);
    setting->question = questions[question].key;
    setting->answer = arena_format(
        &game->log.arena, "%s", answer_word(question, random_answer(&game->random, question)).text);
    ruling->rules = one_in(game, 3) ? names[below(game, LENGTH(names))] : NULL;
    ruling->set.items = setting;
    ruling->set.count = 1;
}

static void make_battle(struct random_game *game, struct battle_event *battle)
{
    struct side *sides = room(game, 2 * sizeof *sides);
    battle->place = game->site = any_site(game);
    for (int i = 0; i < 2; i++) {
        game->fighters[i] = i ? visitor(game, battle->place) : rather(game, FACTION_EMPEROR);
        struct move move = move_of(game, game->fighters[i], battle->place, PLACE_ARRAKIS);
        battle->spot = move.from_spot;
        if (game->mapped && !one_in(game, 4))
            move.normal = move.elite = 0;
        sides[i] = (struct side){move.faction, move.normal, move.elite};
    }
    battle->sides.items = sides;
    battle->sides.count = 2;
}

/* What a side says or does in a battle. */
static void make_commitment(struct random_game *game, struct event *event)
{
    int faction = rather(game, game->fighters[below(game, 2)]);
    int part = pick(game, number_part_names.allowed);
    bool half = part == PART_DIAL && one_in(game, 4);
    if (event->type == EVENT_INSPECTION) {
        event->inspection =
            (struct inspection_event){faction, part, given(below(game, 4)), half, one_in(game, 3)};
    } else if (event->type == EVENT_PROMISE) {
        struct claim *claims = room(game, 2 * sizeof *claims);
        claims[0] = (struct claim){part, below(game, 4), below(game, TEST_SLOTS), half};
        claims[1] = (struct claim){PART_DIAL, below(game, 4), TEST_IS, false};
        event->promise.faction = faction;
        event->promise.reply = pick(game, reply_names.allowed);
        event->promise.join = below(game, JOIN_SLOTS);
        event->promise.claims.items = claims;
        event->promise.claims.count = 1 + (uint32_t)below(game, 2);
    } else if (event->type == EVENT_PLAN) {
        event->plan = (struct plan_event){.faction = faction,
                                          .dial = below(game, 5),
                                          .half = half,
                                          .support = sometimes(game, 3)};
        if (game->mapped) {
            event->plan.dial /= 2;
            event->plan.leader = given(below(game, 7));
            event->plan.weapon = one_in(game, 2) ? pick(game, weapon_names.allowed) : 0;
            event->plan.defense = one_in(game, 2) ? pick(game, defense_names.allowed) : 0;
        }
    } else {
        event->plan.faction = faction;
    }
}

static void make_phase(struct random_game *game, struct phase_event *phase)
{
    const struct board *board = &game->checker.board;
    int now = board->turn * PHASE_MENTAT + board->phase - 1;
    int next = now + 1 + below(game, one_in(game, 8) ? 20 : 2);
    if (board->phase == 0)
        next += PHASE_MENTAT;
    *phase = (struct phase_event){next / PHASE_MENTAT, next % PHASE_MENTAT + 1};
}

/* The events that are a few names and numbers. */
static void make_table_fact(struct random_game *game, struct event *event, int faction, int amount)
{
    switch (event->type) {
    case EVENT_NO_FIELD:
        event->no_field = (struct no_field_event){.place = any_site(game), .ended = amount == 0};
        event->no_field.spot = any_spot(game, event->no_field.place);
        break;
    case EVENT_STORM:
        event->storm.sector = 6 + amount;
        break;
    case EVENT_PILE:
        event->pile = (struct pile_event){PLACE_ARRAKIS, any_spot(game, PLACE_ARRAKIS), amount};
        break;
    case EVENT_ADVISORS:
        event->advisors =
            (struct advisors_event){PLACE_ARRAKIS, any_spot(game, PLACE_ARRAKIS), amount == 0};
        break;
    case EVENT_PURSE:
        event->purse = (struct purse_event){.faction = faction, .amount = amount};
        break;
    case EVENT_PAYMENT:
        event->payment =
            (struct payment_event){.from = faction, .to = FACTION_BANK, .amount = amount};
        break;
    default:
        break;
    }
}

static void make_plain(struct random_game *game, struct event *event)
{
    int faction = any_faction(game);
    int world = any_world(game);
    int guest = visitor(game, world);
    int ally = game->checker.board.ally[faction];
    int amount = below(game, 6);
    switch (event->type) {
    case EVENT_ALLIANCE:
        event->alliance.factions = (struct faction_list){
            2, {(uint8_t)faction, (uint8_t)(ally ? ally : any_faction(game))}};
        event->alliance.ended = ally && one_in(game, 3);
        break;
    case EVENT_TECH_TOKEN:
        event->tech_token = (struct tech_token_event){pick(game, token_names.allowed), faction};
        break;
    case EVENT_CHARITY:
        event->charity = (struct charity_event){faction, amount / 2};
        break;
    case EVENT_PURCHASE:
        event->purchase = (struct purchase_event){faction, pick(game, seller_names.allowed), amount,
                                                  sometimes(game, 4).value};
        break;
    case EVENT_HARVEST:
        event->harvest =
            (struct harvest_event){.faction = rather(game, amount % 2 ? FACTION_FREMEN : faction),
                                   .source = pick(game, harvest_names.allowed),
                                   .amount = below(game, 7)};
        event->harvest.spot = held_spot(game, event->harvest.faction, PLACE_ARRAKIS);
        event->harvest.place = event->harvest.spot ? PLACE_ARRAKIS : 0;
        break;
    case EVENT_SHARE:
        event->share = (struct share_event){guest, world, (amount + 1) / 2};
        break;
    case EVENT_QUALIFICATION:
        event->qualification =
            (struct qualification_event){world, guest, pick(game, qualification_names.allowed)};
        break;
    case EVENT_OCCUPIER:
        event->occupier = (struct known_occupier){world, amount ? guest : FACTION_NONE};
        break;
    case EVENT_RECEIPT:
        event->receipt = (struct receipt_event){
            one_in(game, 2) ? REASON_OCCUPATION : pick(game, reason_names.allowed), guest,
            amount / 2, one_in(game, 2) ? world : 0, one_in(game, 4) ? FACTION_BANK : 0};
        break;
    case EVENT_POWER:
        event->power = (struct power_event){.power = pick(game, power_names.allowed),
                                            .faction = one_in(game, 2) ? faction : guest,
                                            .target = one_in(game, 4) ? 0 : guest,
                                            .place = one_in(game, 4) ? world : 0,
                                            .count = sometimes(game, 5)};
        break;
    case EVENT_HAND:
        event->hand = (struct hand_event){guest, 3 + amount / 2};
        break;
    case EVENT_NOTE:
        event->text = "A remark.";
        break;
    default:
        make_table_fact(game, event, faction, amount);
        break;
    }
}

static int any_type(struct random_game *game)
{
    static const uint64_t usual[PHASE_SLOTS] = {
        [PHASE_STORM] = BIT(EVENT_FORCES) | BIT(EVENT_PHASE) | BIT(EVENT_TECH_TOKEN),
        [PHASE_SPICE_BLOW] = BIT(EVENT_ALLIANCE) | BIT(EVENT_PHASE),
        [PHASE_CHARITY] = BIT(EVENT_CHARITY) | BIT(EVENT_CHOAM_INCOME) | BIT(EVENT_EFFECT),
        [PHASE_BIDDING] = BIT(EVENT_PURCHASE) | BIT(EVENT_POWER) | BIT(EVENT_SHARE),
        [PHASE_REVIVAL] = BIT(EVENT_REVIVAL) | BIT(EVENT_EFFECT),
        [PHASE_SHIPMENT] = BIT(EVENT_SHIPMENT),
        [PHASE_BATTLE] =
            BIT(EVENT_FORCES) | BIT(EVENT_REVIVAL) | (BIT(EVENT_POWER) - BIT(EVENT_BATTLE)),
        [PHASE_COLLECTION] = BIT(EVENT_HARVEST) | BIT(EVENT_SHARE) | BIT(EVENT_RECEIPT),
        [PHASE_MENTAT] = BIT(EVENT_OCCUPIER) | BIT(EVENT_QUALIFICATION) | BIT(EVENT_PHASE),
    };
    const uint64_t apart = BIT(EVENT_GAME) | BIT(EVENT_POSITION) | BIT(EVENT_END) |
                           BIT(EVENT_CORRECTION) | BIT(EVENT_REWIND);
    int phase = game->checker.board.phase;
    if (phase == 0 || one_in(game, phase == PHASE_REVIVAL || phase == PHASE_BATTLE ? 12 : 5))
        return one_in(game, 4) ? EVENT_FORCES : EVENT_PHASE;
    if (game->mapped && one_in(game, 4) && phase >= PHASE_SHIPMENT && phase <= PHASE_COLLECTION)
        return phase == PHASE_SHIPMENT ? EVENT_STORM
               : phase == PHASE_BATTLE ? EVENT_PLAN
                                       : EVENT_PILE;
    if (one_in(game, 8))
        return phase == PHASE_REVIVAL && one_in(game, 2) ? EVENT_REVIVAL_REQUEST : EVENT_FORCES;
    return pick(game, one_in(game, 5) ? event_type_names.allowed & ~apart : usual[phase]);
}

struct event random_game_event(struct random_game *game)
{
    struct event event;
    memset(&event, 0, sizeof event);
    event.type = any_type(game);
    if (event.type == EVENT_PHASE)
        make_phase(game, &event.phase);
    else if (event.type == EVENT_FORCES)
        make_forces(game, &event.forces);
    else if (event.type == EVENT_SHIPMENT)
        make_shipment(game, &event.shipment);
    else if (event.type >= EVENT_REVIVAL && event.type <= EVENT_REVIVAL_STOPPED)
        make_revival(game, &event);
    else if (event.type == EVENT_EFFECT)
        make_effect(game, &event.effect);
    else if (event.type == EVENT_RULING)
        make_ruling(game, &event.ruling);
    else if (event.type == EVENT_BATTLE)
        make_battle(game, &event.battle);
    else if (event.type > EVENT_BATTLE && event.type <= EVENT_WINNER)
        make_commitment(game, &event);
    else
        make_plain(game, &event);
    return event;
}

struct event random_game_amendment(struct random_game *game)
{
    int count = (int)game->log.count;
    int target = count - 1 - below(game, count > 6 && !one_in(game, 4) ? 6 : count);
    if (one_in(game, 4))
        return (struct event){.type = EVENT_REWIND,
                              .rewind = {target < count / 2 ? count / 2 : target}};
    struct event *supplied = one_in(game, 3) ? NULL : room(game, sizeof *supplied);
    if (supplied)
        *supplied = random_game_event(game);
    return (struct event){.type = EVENT_CORRECTION,
                          .text = "A slip.",
                          .correction = {target, supplied && one_in(game, 2), supplied}};
}

bool random_game_offer(struct random_game *game, struct event event)
{
    struct error error;
    if (event_finish(&event, &game->log.arena, &error) != STATUS_OK)
        return false;
    logs_add(&game->log, &event);
    if (checker_advance(&game->checker, &game->log, &error) == STATUS_OK)
        return true;
    game->log.count--;
    return false;
}

static void start_game(struct random_game *game, uint64_t seed)
{
    struct event header = {.type = EVENT_GAME, .game = {.mode = MODE_ADVANCED}};
    header.game.id = arena_format(&game->log.arena, "seed-%d", (int)seed);
    header.game.mode = one_in(game, 3) ? MODE_BASIC : MODE_ADVANCED;
    header.game.module_off = one_in(game, 30);
    header.game.complete = one_in(game, 4);
    header.game.rules = one_in(game, 3) ? "publisher" : NULL;
    uint64_t left = ALL_FACTIONS;
    for (int seats = one_in(game, 20) ? 12 : 2 + below(game, 4); seats > 0; seats--) {
        /* These have the most rules of their own. */
        uint64_t rich = left & (BIT(FACTION_EMPEROR) | BIT(FACTION_FREMEN) | BIT(FACTION_IXIANS) |
                                BIT(FACTION_TLEILAXU) | BIT(FACTION_GUILD));
        int faction = pick(game, rich && one_in(game, 3) ? rich : left);
        header.game.factions.items[header.game.factions.count++] = (uint8_t)faction;
        left &= ~BIT(faction);
    }
    EXPECT(random_game_offer(game, header), "the header was refused");
}

/* Natives near their threshold or nearly gone, with a few visitors. */
static void offer_position(struct random_game *game)
{
    const struct board *board = &game->checker.board;
    struct garrison *rows = room(game, MOST_LISTED * sizeof *rows);
    struct known_occupier *occupiers = room(game, PLACE_SLOTS * sizeof *occupiers);
    struct event event = {.type = EVENT_POSITION};
    event.position = (struct position_event){.turn = 1 + below(game, 3),
                                             .phase = pick(game, phase_names.allowed),
                                             .rest = one_in(game, 5) ? REST_ARRAKIS : REST_TANKS,
                                             .forces = {rows, 0},
                                             .occupiers = {occupiers, 0}};
    FOR_EACH_BIT (world, board->places & ALL_WORLDS) {
        int natives = one_in(game, 3) ? 0 : questions[Q_HIGH(world)].standard - 2 + below(game, 4);
        bool salusa = world == PLACE_SALUSA_SECUNDUS;
        int native = world_facts[world].native;
        rows[event.position.forces.count++] = (struct garrison){.faction = native,
                                                                .place = world,
                                                                .normal = salusa ? 0 : natives,
                                                                .elite = salusa ? natives : 0};
        int guest = pick(game, board->factions & ~BIT(native));
        if (one_in(game, 2))
            rows[event.position.forces.count++] =
                (struct garrison){.faction = guest, .place = world, .normal = 1};
        if (one_in(game, 4))
            occupiers[event.position.occupiers.count++] =
                (struct known_occupier){world, one_in(game, 4) ? FACTION_NONE : guest};
    }
    FOR_EACH_BIT (faction, game->mapped ? board->factions : 0)
        rows[event.position.forces.count++] = (struct garrison){
            faction, PLACE_ARRAKIS, 1 + below(game, 3), 0, any_spot(game, PLACE_ARRAKIS)};
    random_game_offer(game, event);
}

void random_game_play(struct random_game *game, uint64_t seed, bool amended)
{
    game_log_clear(&game->log);
    checker_clear(&game->checker);
    game->random = (struct random){seed};
    game->fighters[0] = game->fighters[1] = game->site = 0;
    game->mapped = one_in(game, 2);
    game->request = NULL;
    start_game(game, seed);
    if (!one_in(game, 5))
        offer_position(game);
    for (int tries = 10 + below(game, 150); tries > 0; tries--)
        random_game_offer(game, amended && one_in(game, 6) ? random_game_amendment(game)
                                                           : random_game_event(game));
    if (one_in(game, 2))
        random_game_offer(game, (struct event){.type = EVENT_END});
}

struct answers random_answers(struct random *random)
{
    struct answers answers;
    for (int question = 0; question < QUESTION_COUNT; question++)
        answers.to[question] = questions[question].answer_count || random_one_in(random, 20)
                                   ? random_answer(random, question)
                                   : questions[question].standard;
    return answers;
}

void random_games_check(struct random_game *game, bool amended, void (*check)(void))
{
    const char *asked = getenv("DUNELOG_TEST_GAMES");
    uint64_t games = asked ? strtoull(asked, NULL, 10) : 0;
    for (uint64_t seed = 1; seed <= games || seed <= RANDOM_GAMES; seed++) {
        random_game_play(game, seed, amended);
        check();
    }
}

void random_game_print(const struct random_game *game)
{
    fputs(logs_text(&game->log), stderr);
}

void random_game_free(struct random_game *game)
{
    game_log_free(&game->log);
    checker_free(&game->checker);
}
