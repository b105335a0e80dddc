/* A snapshot's counters need not add up: Family Atomics sends elites to the Tanks as normal ones,
 * and an upload can do anything. A log's always do, so this finds the nearest board that is
 * possible, sparing the worlds, which are what the rules look at. */
#include "core/worlds.h"
#include "log/formats/foreign/dunebot/infer_events.h"

/* Where a counter of the wrong type is looked for first, and where one too many is left out. */
static const uint8_t disguise_order[] = {PLACE_TANKS, PLACE_ARRAKIS};
static const uint8_t surplus_order[] = {PLACE_ARRAKIS, PLACE_TANKS};

/* Every place in turn, from 0: those two, then the worlds. */
static int nth_place(const uint8_t *first_two, int index)
{
    return index < 2 ? first_two[index] : index - 1;
}

static int surplus(const struct inference *inference, const struct census *census, int faction,
                   enum kind kind)
{
    int elites = faction_facts[faction].elites;
    int count = kind == ELITE ? -elites : elites - COUNTERS;
    FOR_EACH_BIT (place, inference->builder.board.places)
        count += census->counters[place][faction][kind];
    return count;
}

/* Gives counters that are saved as the other kind their true one. They are taken to be where they
 * were, as far as that can be; then where the other kind has grown; then anywhere. */
static void unmask(struct inference *inference, const struct census *earlier, int faction,
                   enum kind kind)
{
    enum kind other = kind == NORMAL ? ELITE : NORMAL;
    int wanted = least(-surplus(inference, &inference->target, faction, kind),
                       surplus(inference, &inference->target, faction, other));
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; wanted > 0 && i < PLACE_SLOTS - 1; i++) {
            int place = nth_place(disguise_order, i);
            uint8_t *there = inference->target.counters[place][faction];
            const uint8_t *was = earlier->counters[place][faction];
            const int likely[] = {
                inference->builder.board.counters[place][faction][kind] - was[kind],
                inference->after->census.counters[place][faction][other] - was[other],
                wanted,
            };
            int count = least(least(likely[pass], wanted), there[other]);
            if (count <= 0)
                continue;
            there[other] = (uint8_t)(there[other] - count);
            there[kind] = (uint8_t)(there[kind] + count);
            wanted -= count;
        }
    }
}

static void make_whole(struct inference *inference, int faction, enum kind kind)
{
    int extra = surplus(inference, &inference->target, faction, kind);
    if (extra < 0)
        inference->target.counters[PLACE_ARRAKIS][faction][kind] += (uint8_t)-extra;
    for (int i = 0; extra > 0 && i < PLACE_SLOTS - 1; i++) {
        uint8_t *there = &inference->target.counters[nth_place(surplus_order, i)][faction][kind];
        int count = least(extra, *there);
        *there = (uint8_t)(*there - count);
        extra -= count;
    }
}

void nearest_board_fit(struct inference *inference, const struct census *earlier)
{
    const struct board *board = &inference->builder.board;
    memset(&inference->target, 0, sizeof inference->target);
    FOR_EACH_BIT (faction, board->factions) {
        bool saved = inference->after->factions & BIT(faction);
        FOR_EACH_BIT (place, board->places)
            memcpy(inference->target.counters[place][faction],
                   saved ? inference->after->census.counters[place][faction]
                         : board->counters[place][faction],
                   KINDS);
        for (enum kind kind = NORMAL; kind < KINDS; kind++)
            unmask(inference, earlier, faction, kind);
        for (enum kind kind = NORMAL; kind < KINDS; kind++)
            make_whole(inference, faction, kind);
    }
}

void nearest_board_note(struct inference *inference, const struct census *earlier)
{
    FOR_EACH_BIT (faction, inference->builder.board.factions & inference->after->factions) {
        int normal = surplus(inference, &inference->after->census, faction, NORMAL);
        int elite = surplus(inference, &inference->after->census, faction, ELITE);
        if ((normal == 0 && elite == 0) ||
            (normal == surplus(inference, earlier, faction, NORMAL) &&
             elite == surplus(inference, earlier, faction, ELITE)))
            continue;
        if (normal + elite == 0)
            builder_note(&inference->builder,
                         "The bot holds %d %s counters of %s as %s; the log keeps their true type.",
                         elite < 0 ? normal : elite, elite < 0 ? "elite" : "normal",
                         faction_title(faction), elite < 0 ? "normal" : "elite");
        else
            builder_note(&inference->builder,
                         "The bot holds %d counters of %s; the log keeps %d, and makes up the "
                         "difference on Arrakis as far as it can.",
                         COUNTERS + normal + elite, faction_title(faction), COUNTERS);
    }
}
