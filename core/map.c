#include "core/map.h"

#include <assert.h>
#include <string.h>

static_assert(TERRITORY_SLOTS <= 64 && SPOT_SLOTS <= UINT16_MAX, "sets and stacks hold them");

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

struct headcount stacks_count(const struct stacks *stacks, const uint8_t all[KINDS], int spot)
{
    struct headcount count = {{0}, {0}};
    for (const struct stack *stack = stacks->items; stack < stacks->items + stacks->count;
         stack++) {
        if (spot != 0 && spot_territory(stack->spot) != spot_territory(spot))
            continue;
        bool within = spot_lies_within(stack->spot, spot);
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            count.least[kind] += within ? stack->counters[kind] : 0;
            count.most[kind] +=
                within || spot_lies_within(spot, stack->spot) ? stack->counters[kind] : 0;
        }
    }
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        int unlocated = all[kind] - stacks->located[kind];
        count.least[kind] += spot == 0 ? unlocated : 0;
        count.most[kind] += unlocated;
        int doubted = spot == 0 ? 0 : stacks->doubted[kind];
        count.least[kind] -= lesser(doubted, count.least[kind]);
        count.most[kind] = lesser(count.most[kind] + doubted, all[kind]);
    }
    return count;
}

enum status stacks_need(const struct stacks *stacks, const uint8_t all[KINDS], int faction,
                        int spot, const int counts[KINDS], struct error *error)
{
    struct headcount there = stacks_count(stacks, all, spot);
    enum kind kind = counts[NORMAL] > there.most[NORMAL] ? NORMAL : ELITE;
    if (counts[kind] <= there.most[kind])
        return STATUS_OK;
    return error_input(error, "`%s` has %s%d %s counters in `%s`, not %d",
                       faction_names.words[faction],
                       there.least[kind] < there.most[kind] ? "at most " : "", there.most[kind],
                       kind == NORMAL ? "normal" : "elite", spot_word(spot).text, counts[kind]);
}

/* Changes a spot's stack, making or dropping it as needed. Spot 0 has none. */
static void add(struct stacks *stacks, int spot, enum kind kind, int amount)
{
    if (spot == 0 || amount == 0)
        return;
    struct stack *stack = stacks->items;
    const struct stack *end = stack + stacks->count;
    while (stack < end && stack->spot < spot)
        stack++;
    if (stack == end || stack->spot != spot) {
        assert(stacks->count < COUNTERS);
        memmove(stack + 1, stack, (size_t)(end - stack) * sizeof *stack);
        *stack = (struct stack){.spot = (uint16_t)spot};
        stacks->count++;
    }
    assert(stack->counters[kind] + amount >= 0);
    stack->counters[kind] = (uint8_t)(stack->counters[kind] + amount);
    stacks->located[kind] = (uint8_t)(stacks->located[kind] + amount);
    if (stack->counters[NORMAL] + stack->counters[ELITE] == 0) {
        memmove(stack, stack + 1, (size_t)(end - stack - 1) * sizeof *stack);
        stacks->items[--stacks->count] = (struct stack){0};
    }
}

/* One faction's counters while a group of moves takes from them. */
struct taking {
    struct stacks stacks;
    uint8_t all[KINDS];
};

/* Those that the log puts at just that spot, and at none within it. */
static int counters_at(const struct taking *taking, int spot, enum kind kind)
{
    const struct stacks *stacks = &taking->stacks;
    if (spot == 0)
        return taking->all[kind] - stacks->located[kind];
    for (size_t i = 0; i < stacks->count; i++) {
        if (stacks->items[i].spot == spot)
            return stacks->items[i].counters[kind];
    }
    return 0;
}

/* Takes what it can of those, and returns how many are still wanted. */
static int take_at(struct taking *taking, int spot, enum kind kind, int wanted)
{
    int there = counters_at(taking, spot, kind);
    int taken = lesser(wanted, there);
    add(&taking->stacks, spot, kind, -taken);
    taking->all[kind] = (uint8_t)(taking->all[kind] - taken);
    return wanted - taken;
}

/* Forgets where within an area the counters stand. */
static void blur(struct stacks *stacks, int area)
{
    const struct stacks before = *stacks;
    for (const struct stack *stack = before.items; stack < before.items + before.count; stack++) {
        for (enum kind kind = NORMAL; spot_lies_within(stack->spot, area) && kind < KINDS; kind++) {
            add(stacks, stack->spot, kind, -stack->counters[kind]);
            add(stacks, area, kind, stack->counters[kind]);
        }
    }
}

static void take(struct taking *taking, int spot, enum kind kind, int wanted)
{
    struct stacks *stacks = &taking->stacks;
    int taken = wanted;
    if (wanted == 0)
        return;
    wanted = take_at(taking, spot, kind, wanted);
    taken -= wanted;
    int places = 0;
    int inner = spot;
    for (size_t i = 0; i < stacks->count; i++) {
        const struct stack *stack = &stacks->items[i];
        if (stack->counters[kind] > 0 && stack->spot != spot &&
            spot_lies_within(stack->spot, spot)) {
            places++;
            inner = stack->spot;
        }
    }
    bool blurs = places > 1 && wanted > 0;
    if (blurs)
        blur(stacks, spot);
    else if (places > 0)
        stacks->doubted[kind] = (uint8_t)(stacks->doubted[kind] + taken);
    wanted = take_at(taking, blurs ? spot : inner, kind, wanted);
    wanted = take_at(taking, spot - spot_sector(spot), kind, wanted);
    wanted = take_at(taking, 0, kind, wanted);
    if (wanted > 0) { /* then the doubt was right */
        blur(stacks, 0);
        take_at(taking, 0, kind, wanted);
    }
    for (enum kind each = NORMAL; each < KINDS; each++)
        stacks->doubted[each] = (uint8_t)lesser(stacks->doubted[each], stacks->located[each]);
}

static int vagueness(int spot)
{
    return (spot == 0) + (spot_sector(spot) == 0);
}

/* The exact moves take first, so that a vaguer one cannot use up what they need. */
static enum status take_all(struct taking *taking, int faction, int shipper,
                            const struct move *moves, size_t count, struct error *error)
{
    uint32_t levels = 0;
    for (const struct move *move = moves; move < moves + count; move++)
        levels |= (uint32_t)(move->from == PLACE_ARRAKIS) << vagueness(move->from_spot);
    FOR_EACH_BIT (vague, levels) {
        for (const struct move *move = moves; move < moves + count; move++) {
            if ((shipper ? shipper : move->faction) != faction || move->from != PLACE_ARRAKIS ||
                vagueness(move->from_spot) != vague)
                continue;
            const int counts[KINDS] = {move->normal, move->elite};
            TRY(stacks_need(&taking->stacks, taking->all, faction, move->from_spot, counts, error));
            for (enum kind kind = NORMAL; kind < KINDS; kind++)
                take(taking, move->from_spot, kind, counts[kind]);
        }
    }
    return STATUS_OK;
}

void map_put(struct map *map, int faction, int spot, int normal, int elite)
{
    add(&map->stacks[faction], spot, NORMAL, normal);
    add(&map->stacks[faction], spot, ELITE, elite);
    map->mapped |= map->stacks[faction].count > 0 ? (uint32_t)BIT(faction) : 0;
}

/* The mark goes with the last of them, and is in doubt where that one may have gone. */
static void review_advisors(struct map *map, uint64_t left, const uint8_t all[KINDS])
{
    for (left &= map->advisors | map->maybe_advisors; left != 0; left &= left - 1) {
        int territory = __builtin_ctzll(left);
        struct headcount there =
            stacks_count(&map->stacks[FACTION_BENE_GESSERIT], all, territory * SPOT_STRIDE);
        if (there.least[NORMAL] + there.least[ELITE] > 0)
            continue;
        map->advisors &= ~BIT(territory);
        map->maybe_advisors &= ~BIT(territory);
        map->maybe_advisors |= there.most[NORMAL] + there.most[ELITE] > 0 ? BIT(territory) : 0;
    }
}

enum status map_move(struct map *map, const uint8_t all[][KINDS], int shipper,
                     const struct move *moves, size_t count, struct error *error)
{
    struct taking takings[FACTION_NONE];
    uint32_t movers = 0;
    for (size_t i = 0; i < count; i++)
        movers |= BIT(shipper ? shipper : moves[i].faction);
    FOR_EACH_BIT (faction, movers) {
        takings[faction] =
            (struct taking){map->stacks[faction], {all[faction][NORMAL], all[faction][ELITE]}};
        TRY(take_all(&takings[faction], faction, shipper, moves, count, error));
    }
    FOR_EACH_BIT (faction, movers) {
        // cppcheck-suppress uninitvar ; the loop above set it for the same factions
        map->stacks[faction] = takings[faction].stacks;
        map->mapped &= map->stacks[faction].count > 0 ? UINT32_MAX : ~(uint32_t)BIT(faction);
    }
    uint64_t left = 0; /* the territories that Bene Gesserit may have left */
    for (const struct move *move = moves; move < moves + count; move++) {
        int faction = shipper ? shipper : move->faction;
        if (move->to == PLACE_ARRAKIS) {
            map_put(map, faction, move->to_spot, move->normal, move->elite);
            takings[faction].all[NORMAL] += move->normal;
            takings[faction].all[ELITE] += move->elite;
        }
        if (faction == FACTION_BENE_GESSERIT && move->from == PLACE_ARRAKIS &&
            move->normal + move->elite > 0)
            left |= move->from_spot ? BIT(spot_territory(move->from_spot)) : UINT64_MAX;
    }
    if (left != 0)
        review_advisors(map, left, takings[FACTION_BENE_GESSERIT].all);
    return STATUS_OK;
}

void map_mark_advisors(struct map *map, const struct advisors_event *advisors)
{
    uint64_t where = advisors->spot ? BIT(spot_territory(advisors->spot)) : territory_names.allowed;
    if (advisors->spot) {
        map->maybe_advisors &= ~where;
        map->advisors = advisors->ended ? map->advisors & ~where : map->advisors | where;
    } else if (advisors->ended) {
        map->maybe_advisors |= map->advisors;
        map->advisors = 0;
    } else {
        map->maybe_advisors |= where & ~map->advisors;
    }
}
