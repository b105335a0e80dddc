/* The bot pays a whole Collection in one save. Each gain is split by the bot's rules, which leave a
 * few things unsaid; a split is recorded if it is the only one that gives every balance. */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

enum { GIEDI_BONUS = 2, MOST_SHARED_SECTORS = 4, MOST_READINGS = 1 << 14 };

/* One way in which the Collection may have gone. */
struct reading {
    uint8_t payees[PLACE_SLOTS]; /* by world */
    unsigned second_first;       /* a bit for each shared sector: who of the two took first */
    bool half_left_behind;       /* older releases paid the Fremen's half and left it lying too */
};

/* Made of int32_t alone, so that two can be compared as bytes. */
struct split {
    struct gains desert, other, total;
    int32_t payees[PLACE_SLOTS];                               /* of the worlds that paid */
    int32_t fremen_harvests[MOST_BLOWS], fremen_harvest_count; /* each is halved apart */
    int32_t half, half_payee;
    int32_t giedi_bonus, token;
    int32_t taken[MOST_BLOWS][2]; /* as each blow lists its factions; not compared */
};

static int spice_left(const struct snapshot *after, uint32_t sector)
{
    for (size_t i = 0; i < after->blow_count; i++) {
        if (after->blows[i].sector == sector)
            return after->blows[i].spice;
    }
    return 0;
}

static int capacity(const struct inference *inference, const struct blow *blow, int index)
{
    int faction = blow->factions[index];
    int rate = inference->after->seats[faction].mines ? 3 : 2;
    return blow->counters[index][NORMAL] * rate +
           blow->counters[index][ELITE] * (faction == FACTION_IXIANS ? 3 : rate);
}

static void harvest(const struct reading *reading, struct split *split, const struct blow *blows,
                    size_t index, int which, int amount)
{
    int faction = blows[index].factions[which];
    split->taken[index][which] = amount;
    split->desert.of[faction] += amount;
    if (faction != FACTION_FREMEN)
        return;
    split->fremen_harvests[split->fremen_harvest_count++] = amount;
    if (reading->payees[PLACE_SOUTHERN_HEMISPHERE])
        split->half += amount / 2;
}

static void harvest_sector(const struct inference *inference, const struct reading *reading,
                           size_t index, int first, struct split *split)
{
    const struct blow *blows = inference->before->blows;
    const struct blow *blow = &blows[index];
    int fall = blow->spice - spice_left(inference->after, blow->sector);
    int orgiz = inference->after->orgiz != 0;
    if (fall <= 0 || blow->factions[0] == 0)
        return;
    split->other.of[inference->after->orgiz] += orgiz;
    fall -= orgiz;
    if (blow->factions[1] != 0) {
        int taken = least(capacity(inference, blow, first), fall);
        harvest(reading, split, blows, index, first, taken);
        harvest(reading, split, blows, index, !first, fall - taken);
        return;
    }
    int full = least(capacity(inference, blow, 0), blow->spice - orgiz);
    bool left = reading->half_left_behind && blow->factions[0] == FACTION_FREMEN &&
                reading->payees[PLACE_SOUTHERN_HEMISPHERE] && half_up(full) == fall;
    harvest(reading, split, blows, index, 0, left ? full : fall);
}

static int world_income(const struct inference *inference, int world)
{
    return inference->before->seats[world_facts[world].native].occupied_income;
}

/* Only a faction's first world pays, so Salusa does not. */
static uint32_t paying_worlds(const struct inference *inference)
{
    const struct board *board = &inference->builder.board;
    return board->module ? board->places & ALL_WORLDS & ~BIT(PLACE_SALUSA_SECUNDUS) : 0;
}

static void add_extras(const struct inference *inference, const struct reading *reading,
                       struct split *split)
{
    const struct snapshot *after = inference->after;
    bool giedi_earned = split->desert.of[FACTION_HARKONNEN] > 0;
    FOR_EACH_BIT (world, paying_worlds(inference)) {
        int payee = reading->payees[world];
        giedi_earned |= payee == FACTION_HARKONNEN;
        split->payees[world] = world_income(inference, world) > 0 ? payee : 0;
        split->total.of[payee] += world_income(inference, world);
    }
    if (giedi_earned && inference->builder.board.module && after->seats[FACTION_HARKONNEN].high)
        split->giedi_bonus = GIEDI_BONUS;
    FOR_EACH_BIT (faction, after->alternate_production ? inference->builder.board.factions : 0) {
        if (split->desert.of[faction] > 0 &&
            (faction != FACTION_FREMEN || after->fremen_trigger_production))
            split->token = snapshot_token_income(after, TOKEN_SPICE_PRODUCTION);
    }
}

static struct split work_out(const struct inference *inference, const struct reading *reading)
{
    struct split split = {0};
    unsigned order = reading->second_first;
    for (size_t i = 0; i < inference->before->blow_count; i++) {
        const struct blow *blow = &inference->before->blows[i];
        harvest_sector(inference, reading, i, (int)(order & 1), &split);
        order >>= blow->factions[1] != 0;
    }
    add_extras(inference, reading, &split);
    split.half_payee = split.half > 0 ? reading->payees[PLACE_SOUTHERN_HEMISPHERE] : 0;
    struct gains *total = &split.total;
    FOR_EACH_BIT (faction, inference->builder.board.factions)
        total->of[faction] += inference->after->seats[faction].stronghold_income +
                              split.desert.of[faction] + split.other.of[faction];
    total->of[FACTION_FREMEN] -= split.half;
    total->of[split.half_payee] += split.half;
    total->of[FACTION_HARKONNEN] += split.giedi_bonus;
    total->of[inference->after->tokens[TOKEN_SPICE_PRODUCTION].holder] += split.token;
    total->of[0] = 0;
    return split;
}

struct search {
    const struct inference *inference;
    struct reading reading;
    unsigned orders; /* in which the shared sectors can have been harvested */
    int tried, found;
    struct split split;
};

static void try_reading(struct search *search)
{
    struct reading *reading = &search->reading;
    for (unsigned i = 0; i < 2 * search->orders; i++, search->tried++) {
        reading->half_left_behind = i & 1;
        reading->second_first = i >> 1;
        struct split split = work_out(search->inference, reading);
        if (inference_misfits(search->inference, &split.total) != 0 ||
            (search->found > 0 &&
             memcmp(&split, &search->split, offsetof(struct split, taken)) == 0))
            continue;
        search->split = split;
        search->found++;
    }
}

/* Older releases ignored the occupier: a world with a foreigner on it paid any faction there. */
static void try_payees(struct search *search, uint32_t worlds)
{
    if (worlds == 0) {
        try_reading(search);
        return;
    }
    int world = __builtin_ctz(worlds);
    uint32_t present = board_present(&search->inference->builder.board, world);
    bool invaded = (present & ~BIT(world_facts[world].native)) != 0;
    FOR_EACH_BIT (payee, invaded ? present : BIT(0)) {
        search->reading.payees[world] = (uint8_t)payee;
        if (search->tried < MOST_READINGS)
            try_payees(search, worlds & (worlds - 1));
    }
}

/* Gives today's split if none is proven, for the sake of the factions whose part of it adds up. */
static struct split find_split(const struct inference *inference, uint32_t *misfits)
{
    struct search search = {.inference = inference, .orders = 1};
    for (size_t i = 0; i < inference->before->blow_count; i++) {
        if (inference->before->blows[i].factions[1] && search.orders < 1U << MOST_SHARED_SECTORS)
            search.orders *= 2;
    }
    FOR_EACH_BIT (world, paying_worlds(inference))
        search.reading.payees[world] = (uint8_t)snapshot_occupier(inference->after, world);
    struct split today = work_out(inference, &search.reading);
    try_reading(&search);
    if (search.found == 0 && !inference->crowded)
        try_payees(&search, paying_worlds(inference));
    bool proven = search.found == 1 && search.tried < MOST_READINGS;
    *misfits = proven ? 0 : inference_misfits(inference, &today.total);
    if (!proven && *misfits == 0)
        *misfits = inference->builder.board.factions;
    return proven ? search.split : today;
}

static bool only_fremen_harvested(const struct inference *inference, const struct split *split)
{
    FOR_EACH_BIT (faction, inference->builder.board.factions & ~BIT(FACTION_FREMEN)) {
        if (split->desert.of[faction] > 0)
            return false;
    }
    return true;
}

static void write_placed_harvests(struct inference *inference, const struct split *split,
                                  int faction)
{
    struct log_builder *builder = &inference->builder;
    FOR_EACH_BIT (i, inference->after->seats[faction].strongholds) {
        const struct stronghold *held = &paying_strongholds[i];
        builder_harvest_at(builder,
                           (struct harvest_event){faction, HARVEST_STRONGHOLD, held->income,
                                                  .spot = spot_at(held->territory, 0)},
                           NULL);
    }
    for (size_t i = 0; i < inference->before->blow_count; i++) {
        const struct blow *blow = &inference->before->blows[i];
        int which = blow->factions[1] == faction;
        if (blow->factions[which] == faction)
            builder_harvest_at(builder,
                               (struct harvest_event){faction, HARVEST_DESERT,
                                                      split->taken[i][which], .spot = blow->spot},
                               inference->after->orgiz ? "Orgiz Processing Station" : NULL);
    }
    builder_harvest(builder, faction, HARVEST_OTHER, split->other.of[faction]);
}

static void write_harvests(struct inference *inference, const struct split *split, int faction)
{
    struct log_builder *builder = &inference->builder;
    if (inference_is_whole(inference)) {
        write_placed_harvests(inference, split, faction);
        return;
    }
    builder_harvest(builder, faction, HARVEST_STRONGHOLD,
                    inference->after->seats[faction].stronghold_income);
    if (faction != FACTION_FREMEN)
        builder_harvest(builder, faction, HARVEST_DESERT, split->desert.of[faction]);
    for (int i = 0; faction == FACTION_FREMEN && i < split->fremen_harvest_count; i++)
        builder_harvest(builder, faction, HARVEST_DESERT, split->fremen_harvests[i]);
    builder_harvest(builder, faction, HARVEST_OTHER, split->other.of[faction]);
}

/* The rules pay an occupier whether or not a log says so. A whole log therefore has what the bot
 * pays those factions, unchecked, even where no balance proves it. */
static void write_presumed(struct inference *inference, const struct split *split,
                           uint32_t factions, const char *why)
{
    struct event event = {.type = EVENT_RECEIPT, .exempt = why};
    FOR_EACH_BIT (world, inference_is_whole(inference) ? paying_worlds(inference) : 0) {
        event.receipt = (struct receipt_event){REASON_OCCUPATION, split->payees[world],
                                               world_income(inference, world), .world = world};
        if (factions & BIT(split->payees[world]))
            builder_write(&inference->builder, event);
    }
    event.receipt =
        (struct receipt_event){REASON_GIEDI_BONUS, FACTION_HARKONNEN, .amount = split->giedi_bonus};
    if (inference_is_whole(inference) && split->giedi_bonus > 0 &&
        (factions & BIT(FACTION_HARKONNEN)))
        builder_write(&inference->builder, event);
}

void income_collection(struct inference *inference)
{
    struct log_builder *builder = &inference->builder;
    uint32_t misfits = 0;
    struct split split = find_split(inference, &misfits);
    uint32_t proven = builder->board.factions & ~misfits;
    inference_open(inference, inference->after->turn, PHASE_COLLECTION);
    FOR_EACH_BIT (world, paying_worlds(inference)) {
        if (proven & BIT(split.payees[world]))
            builder_receipt(builder, REASON_OCCUPATION, split.payees[world],
                            world_income(inference, world), world, 0);
    }
    FOR_EACH_BIT (faction, proven)
        write_harvests(inference, &split, faction);
    if ((proven & BIT(split.half_payee)) && (proven & BIT(FACTION_FREMEN)) &&
        split.half_payee != FACTION_FREMEN)
        builder_receipt(builder, REASON_OCCUPIER_SHARE, split.half_payee, split.half,
                        PLACE_SOUTHERN_HEMISPHERE, FACTION_FREMEN);
    if (split.giedi_bonus > 0 && (proven & BIT(FACTION_HARKONNEN)))
        builder_receipt(builder, REASON_GIEDI_BONUS, FACTION_HARKONNEN, split.giedi_bonus, 0, 0);
    if (split.token > 0 && only_fremen_harvested(inference, &split))
        builder_note(builder,
                     "Spice Production paid %d for a Fremen harvest, by the game's option.",
                     split.token);
    else if (misfits == 0)
        income_record_token(inference, TOKEN_SPICE_PRODUCTION, split.token);
    write_presumed(inference, &split, misfits, "Not proven by the balances");
    income_note_misfits(inference, "Collection", misfits);
}

void income_already_collected(struct inference *inference)
{
    const struct snapshot *first = inference->after;
    struct split split = {0};
    if (first->phase != PHASE_COLLECTION || first->step <= STEP_COLLECTION)
        return;
    FOR_EACH_BIT (world, paying_worlds(inference)) {
        split.payees[world] = snapshot_occupier(first, world);
        if (split.payees[world] == FACTION_HARKONNEN && first->seats[FACTION_HARKONNEN].high)
            split.giedi_bonus = GIEDI_BONUS;
    }
    write_presumed(inference, &split, inference->builder.board.factions,
                   "Paid before the first save");
}
