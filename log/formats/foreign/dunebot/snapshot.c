#include "log/formats/foreign/dunebot/snapshot.h"

#include <assert.h>
#include <xxhash.h>

#include "core/limits.h"

int snapshot_number(const struct json *object, const char *key, int most)
{
    int64_t value = 0;
    if (!json_integer(json_member(object, key), &value) || value < 0)
        return 0;
    return value < most ? (int)value : most;
}

const char *snapshot_text(const struct json *object, const char *key)
{
    const char *text = json_text_of(object, key);
    return text ? text : "";
}

uint8_t snapshot_faction(const struct json *object, const char *key)
{
    const char *name = snapshot_text(object, key);
    return (uint8_t)bot_faction(name, strlen(name));
}

static uint8_t small_number(const struct json *object, const char *key)
{
    return (uint8_t)snapshot_number(object, key, UINT8_MAX);
}

static bool has_option(const struct json *state, const char *wanted)
{
    JSON_FOR_EACH (option, json_member(state, "gameOptions")) {
        if (json_text(option) && strcmp(option->text, wanted) == 0)
            return true;
    }
    return false;
}

/* A phase whose first step has not run is still the one before. */
static int phase_in_play(int step, int sub_phase, int tracker)
{
    if (tracker >= PHASE_STORM && tracker < PHASE_SLOTS && (tracker == step || tracker == step - 1))
        return tracker;
    bool has_parts = step == STEP_SPICE_BLOW || step == STEP_BIDDING || step == STEP_REVIVAL;
    if (step <= STEP_STORM)
        return PHASE_STORM;
    return has_parts && sub_phase > 1 ? step : step - 1;
}

static enum status read_time(const struct json *state, struct snapshot *snapshot,
                             struct error *error)
{
    int64_t turn = -1;
    int64_t step = -1;
    if (!json_within(json_member(state, "turn"), 0, LIMIT_TURN, &turn))
        return error_input(error, "its `turn` is not a number from 0 to the limit of %d",
                           LIMIT_TURN);
    if (!json_within(json_member(state, "phase"), 0, STEP_NEXT_TURN, &step))
        return error_input(error, "its `phase` is not a number from 0 to %d", STEP_NEXT_TURN);
    snapshot->turn = (int32_t)turn;
    snapshot->under_way = turn > 0 || json_flag(state, "setupStarted");
    if (turn == 0)
        return STATUS_OK;
    snapshot->step = (uint8_t)step;
    snapshot->sub_phase = small_number(state, "subPhase");
    snapshot->phase = (uint8_t)phase_in_play(snapshot->step, snapshot->sub_phase,
                                             small_number(state, "phaseForTracker"));
    return STATUS_OK;
}

static void read_draft(const struct json *shipment, const struct json *territories,
                       struct draft *draft)
{
    const char *name = snapshot_text(shipment, "territoryName");
    if (!*name)
        return;
    const struct json *territory = json_member(territories, name);
    int64_t no_field = -1;
    draft->place = (uint8_t)bot_place(name);
    draft->spot = (uint16_t)bot_spot(name, small_number(territory, "sector"));
    draft->cross_from = (uint8_t)bot_place(snapshot_text(shipment, "crossShipFrom"));
    draft->counters[NORMAL] = small_number(shipment, "force");
    draft->counters[ELITE] = small_number(shipment, "specialForce");
    draft->no_field = json_integer(json_member(shipment, "noField"), &no_field) && no_field >= 0;
    draft->to_reserves = json_flag(shipment, "toReserves");
    draft->in_fremen_range = json_flag(territory, "inFremenRange");
    bool cheap = is_world(draft->place) || json_flag(territory, "isStronghold") ||
                 json_flag(territory, "isDiscoveryToken");
    draft->unit_price = cheap ? 1 : 2;
}

static void read_inflation(const struct json *choam, struct snapshot *snapshot)
{
    int first = snapshot_number(choam, "firstInflationRound", LIMIT_TURN);
    const char *type = snapshot_text(choam, "firstInflationType");
    bool doubles = strcmp(type, "DOUBLE") == 0;
    if (first == 0 || (!doubles && strcmp(type, "CANCEL") != 0))
        return;
    if (snapshot->turn == first || snapshot->turn == first + 1)
        snapshot->inflation = doubles == (snapshot->turn == first) ? EFFECT_INFLATION_DOUBLE
                                                                   : EFFECT_INFLATION_CANCEL;
}

/* Shipping once had an offer of its own. Only the Emperor and CHOAM help in battle. */
static void read_offers(const struct json *entry, int faction, struct seat *seat)
{
    seat->offer = seat->shipping_offer = snapshot_number(entry, "spiceForAlly", LIMIT_SPICE);
    if (json_is(json_member(entry, "allySpiceForShipping"), JSON_FALSE))
        seat->shipping_offer = 0;
    if (!json_member(entry, "spiceForAlly"))
        seat->offer = snapshot_number(entry, "allySpiceBidding", LIMIT_SPICE);
    if (json_member(entry, "allySpiceShipment"))
        seat->shipping_offer = snapshot_number(entry, "allySpiceShipment", LIMIT_SPICE);
    if (faction == FACTION_EMPEROR || json_flag(entry, "allySpiceForBattle"))
        seat->battle_offer = seat->offer;
}

static uint8_t length_of(const struct json *object, const char *key)
{
    const struct json *list = json_member(object, key);
    return json_is(list, JSON_ARRAY) ? (uint8_t)list->size : 0;
}

static void read_seat(const struct json *entry, const struct json *territories, int faction,
                      struct snapshot *snapshot)
{
    struct seat *seat = &snapshot->seats[faction];
    seat->spice = snapshot_number(entry, "spice", LIMIT_SPICE);
    seat->held = snapshot_number(entry, "frontOfShieldSpice", LIMIT_SPICE);
    seat->leaders = length_of(entry, "leaders");
    read_offers(entry, faction, seat);
    seat->free_rate = small_number(entry, "freeRevival");
    seat->limit = small_number(entry, "maxRevival");
    seat->occupied_income = small_number(entry, "occupiedIncome");
    seat->high = !snapshot->module || json_flag(entry, "isHighThreshold");
    seat->declines_charity = json_flag(entry, "decliningCharity");
    read_draft(json_member(entry, "shipment"), territories, &seat->draft);
    snapshot->allies[faction] = snapshot_faction(entry, "ally");
    JSON_FOR_EACH (held, json_member(entry, "techTokens")) {
        int token = bot_token(snapshot_text(held, "name"));
        snapshot->tokens[token].holder = (uint8_t)faction;
        snapshot->tokens[token].spice = small_number(held, "spice");
    }
    if (faction == FACTION_CHOAM)
        read_inflation(entry, snapshot);
}

static enum status read_factions(const struct json *state, struct snapshot *snapshot,
                                 struct error *error)
{
    const struct json *factions = json_member(state, "factions");
    if (!json_is(factions, JSON_ARRAY))
        return error_input(error, "it has no list of `factions`");
    JSON_FOR_EACH (entry, factions) {
        uint8_t faction = snapshot_faction(entry, "name");
        if (!json_text_of(entry, "name"))
            return error_input(error, "one of its `factions` has no `name`");
        if (snapshot->factions & BIT(faction))
            return error_input(error, "it seats `%s` twice", faction_names.words[faction]);
        snapshot->homebrew |= faction == 0;
        if (faction == 0)
            continue;
        snapshot->factions |= BIT(faction);
        assert(snapshot->order.count < LENGTH(snapshot->order.items));
        snapshot->order.items[snapshot->order.count++] = faction;
        read_seat(entry, json_member(state, "territories"), faction, snapshot);
    }
    return STATUS_OK;
}

/* A game's id rests on this hash, so what goes into it can never change. */
static uint64_t hash_decks(const struct json *state)
{
    static const char *const decks[] = {"spiceDeck",     "treacheryDeck",   "traitorDeck",
                                        "nexusDeck",     "leaderSkillDeck", "hieregTokens",
                                        "smugglerTokens"};
    uint64_t hash = 0;
    for (size_t i = 0; i < LENGTH(decks); i++) {
        JSON_FOR_EACH (card, json_member(state, decks[i])) {
            const char *name = json_text(card) ? card->text : snapshot_text(card, "name");
            hash = XXH64(name, strlen(name), hash);
        }
    }
    return hash;
}

/* What shows that a save holds more actions than the one that it names. */
static void read_tallies(const struct json *state, struct snapshot *snapshot)
{
    JSON_FOR_EACH (tally, json_member(state, "modCommandExecutions")) {
        int64_t count = 0;
        if (json_integer(tally, &count))
            snapshot->mod_commands += (uint32_t)count;
    }
    JSON_FOR_EACH (card, json_member(state, "treacheryDiscard")) {
        snapshot->gholas_discarded += json_says(card, "name", "Tleilaxu Ghola");
        snapshot->karamas_discarded += json_says(card, "name", "Karama");
        snapshot->poisons_discarded += bot_is_poison(snapshot_text(card, "name"));
    }
    snapshot->leaders_dead = length_of(state, "leaderTanks");
    JSON_FOR_EACH (territory, json_member(state, "territories"))
        snapshot->terrors += length_of(territory, "terrorTokens");
}

static void read_phase_records(const struct json *state, struct snapshot *snapshot)
{
    const struct json *revival = json_member(state, "revival");
    snapshot->tracks_revival = revival != NULL;
    snapshot->recruits = json_flag(revival ? revival : state, "recruitsInPlay");
    if (snapshot->recruits)
        snapshot->recruits_holder = snapshot_faction(revival, "recruitsHolder");

    const struct json *bidding = json_member(state, "bidding");
    snapshot->bid.price = snapshot_number(bidding, "currentBid", LIMIT_SPICE);
    snapshot->bid.leader = snapshot_faction(bidding, "bidLeader");
    snapshot->bid.richese_sells =
        json_flag(bidding, "richeseCacheCard") || json_flag(bidding, "blackMarketCard");
    snapshot->bid.number = small_number(bidding, "bidCardNumber");
    snapshot->bid.open = json_member(bidding, "bidCard") != NULL;
    snapshot->bid.last_winner = snapshot_faction(bidding, "previousWinner");
    snapshot_read_fight(state, &snapshot->fight);
}

enum status snapshot_read(const struct json *state, struct snapshot *snapshot, struct error *error)
{
    memset(snapshot, 0, sizeof *snapshot);
    if (!json_is(state, JSON_OBJECT))
        return error_input(error, "it is not a JSON object");
    snapshot->module = has_option(state, "HOMEWORLDS");
    snapshot->alternate_production =
        has_option(state, "TECH_TOKENS") && has_option(state, "ALTERNATE_SPICE_PRODUCTION");
    snapshot->fremen_trigger_production =
        has_option(state, "FREMEN_TRIGGER_ALTERNATE_SPICE_PRODUCTION");
    TRY(read_time(state, snapshot, error));
    TRY(read_factions(state, snapshot, error));
    snapshot->shuffle = hash_decks(state);
    const char *role = snapshot_text(state, "gameRoleMention");
    snapshot->role = *role ? XXH32(role, strlen(role), 0) : 0;
    if (snapshot->step > STEP_STORM && small_number(state, "storm") <= SECTORS)
        snapshot->atlas.storm = small_number(state, "storm");
    read_tallies(state, snapshot);
    read_phase_records(state, snapshot);
    return snapshot_read_counters(state, snapshot, error);
}

int snapshot_token_income(const struct snapshot *snapshot, int token)
{
    int holder = snapshot->tokens[token].holder;
    int held = 0;
    for (int other = 1; holder && other < TOKEN_SLOTS; other++)
        held += snapshot->tokens[other].holder == holder;
    return held;
}

int snapshot_lateness(const struct snapshot *one, const struct snapshot *other)
{
    return one->turn != other->turn ? one->turn - other->turn : one->step - other->step;
}

bool snapshot_is_of_another_game(const struct snapshot *earlier, const struct snapshot *later)
{
    return (earlier->factions & ~later->factions) != 0 ||
           (earlier->role && later->role && earlier->role != later->role);
}
