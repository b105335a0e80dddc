#include "log/formats/foreign/atlas.h"

#include <assert.h>
#include <strings.h>

#include "log/formats/foreign/log_builder.h"

int atlas_spot(const char *name, size_t size, int sector)
{
    size_t article = size > 4 && strncasecmp(name, "the", 3) == 0 ? 4 : 0;
    int territory = territory_find(name + article, size - article, NAME_WHOLE);
    if (territory <= 0)
        return 0;
    bool lies_there =
        sector > 0 && sector <= SECTORS && (territory_facts[territory].sectors & BIT(sector));
    return spot_at(territory, lies_there ? sector : 0);
}

static int post_order(int faction, int spot)
{
    return faction * SPOT_SLOTS + spot;
}

void atlas_add_post(struct atlas *atlas, int faction, int spot, const uint8_t counters[KINDS])
{
    struct post *post = atlas->posts;
    const struct post *end = post + atlas->post_count;
    if (spot == 0 || counters[NORMAL] + counters[ELITE] == 0)
        return;
    while (post < end && post_order(post->faction, post->spot) < post_order(faction, spot))
        post++;
    if (post == end || post->faction != faction || post->spot != spot) {
        if (atlas->post_count == MOST_POSTS)
            return;
        memmove(post + 1, post, (size_t)(end - post) * sizeof *post);
        *post = (struct post){.spot = (uint16_t)spot, .faction = (uint16_t)faction};
        atlas->post_count++;
    }
    for (enum kind kind = NORMAL; kind < KINDS; kind++)
        post->counters[kind] = (uint8_t)least(post->counters[kind] + counters[kind], COUNTERS);
}

void atlas_set_pile(struct atlas *atlas, int spot, int amount)
{
    struct pile *pile = atlas->piles;
    const struct pile *end = pile + atlas->pile_count;
    while (pile < end && pile->spot < spot)
        pile++;
    if (pile < end && pile->spot == spot) {
        memmove(pile, pile + 1, (size_t)(--end - pile) * sizeof *pile);
        atlas->piles[--atlas->pile_count] = (struct pile){0};
    }
    if (spot == 0 || amount <= 0 || atlas->pile_count == MOST_PILES)
        return;
    memmove(pile + 1, pile, (size_t)(end - pile) * sizeof *pile);
    *pile = (struct pile){(uint16_t)spot, (uint16_t)least(amount, UINT16_MAX)};
    atlas->pile_count++;
}

int atlas_headcount(const struct atlas *atlas, int faction, int spot)
{
    int count = 0;
    for (const struct post *post = atlas->posts; post < atlas->posts + atlas->post_count; post++) {
        if (post->faction == faction && spot_territory(post->spot) == spot_territory(spot))
            count += post->counters[NORMAL] + post->counters[ELITE];
    }
    return count;
}

int atlas_pile(const struct atlas *atlas, int spot)
{
    for (size_t i = 0; i < atlas->pile_count; i++) {
        if (atlas->piles[i].spot == spot)
            return atlas->piles[i].amount;
    }
    return 0;
}

/* ---- The goal ---- */

/* The post in which a counter saved as the other kind most likely hides: one where the log has more
 * of its true kind than the picture has. With `anywhere`, any that has the other kind. */
static struct post *disguised(struct log_builder *builder, int faction, enum kind kind,
                              bool anywhere)
{
    for (size_t i = 0; i < builder->goal.post_count; i++) {
        struct post *post = &builder->goal.posts[i];
        if (post->faction == faction && post->counters[!kind] > 0 &&
            (anywhere || board_headcount(&builder->board, faction, post->spot).least[kind] >
                             post->counters[kind]))
            return post;
    }
    return NULL;
}

static void fit_faction(struct log_builder *builder, int faction, const uint8_t all[KINDS])
{
    int left[KINDS] = {all[NORMAL], all[ELITE]};
    for (size_t i = 0; i < builder->goal.post_count; i++) {
        const struct post *post = &builder->goal.posts[i];
        for (enum kind kind = NORMAL; post->faction == faction && kind < KINDS; kind++)
            left[kind] -= post->counters[kind];
    }
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        for (; left[!kind] < 0; left[!kind]++) {
            struct post *post = disguised(builder, faction, kind, false);
            post = post ? post : disguised(builder, faction, kind, true);
            assert(post);
            post->counters[!kind]--;
            if (left[kind] > 0) {
                post->counters[kind]++;
                left[kind]--;
            }
        }
    }
    for (enum kind kind = NORMAL; kind < KINDS; kind++)
        builder->unlocated[faction][kind] = (uint8_t)left[kind];
}

void atlas_aim(struct log_builder *builder, const struct atlas *atlas, const struct census *census)
{
    if (!builder->log->whole)
        return;
    builder->goal = *atlas;
    builder->aimed = true;
    FOR_EACH_BIT (faction, builder->board.factions)
        fit_faction(builder, faction, census->counters[PLACE_ARRAKIS][faction]);
}

/* ---- Moves ---- */

/* One faction's spots, with what the log has there and how many more the goal has. */
struct survey {
    struct site {
        int spot, has[KINDS], lacks[KINDS];
    } sites[1 + COUNTERS + COUNTERS]; /* the first is for the unlocated */
    size_t count;
};

static struct site *site_at(struct survey *survey, int spot)
{
    size_t i = 0;
    while (i < survey->count && survey->sites[i].spot != spot)
        i++;
    assert(i < LENGTH(survey->sites));
    if (i == survey->count)
        survey->sites[survey->count++] = (struct site){.spot = spot};
    return &survey->sites[i];
}

static void count_in(struct site *site, enum kind kind, int count)
{
    site->has[kind] += count;
    site->lacks[kind] -= count;
}

static void survey_faction(const struct log_builder *builder, int faction, struct survey *survey)
{
    const struct stacks *stacks = &builder->board.map.stacks[faction];
    survey->count = 0;
    for (enum kind kind = NORMAL; kind < KINDS; kind++) {
        site_at(survey, 0)->lacks[kind] = builder->unlocated[faction][kind];
        count_in(site_at(survey, 0), kind,
                 builder->board.counters[PLACE_ARRAKIS][faction][kind] - stacks->located[kind]);
        for (size_t i = 0; i < stacks->count; i++)
            count_in(site_at(survey, stacks->items[i].spot), kind, stacks->items[i].counters[kind]);
        for (size_t i = 0; i < builder->goal.post_count; i++) {
            const struct post *post = &builder->goal.posts[i];
            if (post->faction == faction && post->counters[kind] > 0)
                site_at(survey, post->spot)->lacks[kind] += post->counters[kind];
        }
    }
}

/* Takes one counter (-1) or puts one (1), and gives the spot. Best is the event's own territory,
 * then a spot that comes nearer to the goal by it. */
static int step(struct survey *survey, enum kind kind, int sign, int near)
{
    struct site *best = survey->sites;
    int best_score = 0;
    for (struct site *site = survey->sites; site < survey->sites + survey->count; site++) {
        bool nearer = site->lacks[kind] * sign > 0;
        bool own = near != 0 && spot_territory(site->spot) == spot_territory(near);
        int score = (sign > 0 ? nearer : site->has[kind] > 0) ? 2 * own + nearer : 0;
        if (score > best_score) {
            best = site;
            best_score = score;
        }
    }
    best->has[kind] += sign;
    best->lacks[kind] -= sign;
    return best->spot;
}

static void locate_move(struct survey *survey, const struct move *move, int near,
                        struct moves *located)
{
    for (int i = 0; i < move->normal + move->elite; i++) {
        enum kind kind = i < move->normal ? NORMAL : ELITE;
        struct move one = *move;
        one.normal = kind == NORMAL;
        one.elite = kind == ELITE;
        if (move->from == PLACE_ARRAKIS)
            one.from_spot = step(survey, kind, -1, near);
        if (move->to == PLACE_ARRAKIS && move->to_spot == 0)
            one.to_spot = step(survey, kind, 1, near);
        moves_add(located, one);
    }
    if (move->normal + move->elite == 0)
        moves_add(located, *move);
}

void atlas_locate(const struct log_builder *builder, struct event *event, struct moves *located)
{
    bool ships = event->type == EVENT_SHIPMENT;
    if (!builder->aimed || (!ships && event->type != EVENT_FORCES))
        return;
    const struct move *moves = ships ? event->shipment.moves.items : event->forces.moves.items;
    uint32_t count = ships ? event->shipment.moves.count : event->forces.moves.count;
    struct survey surveys[FACTION_NONE];
    FOR_EACH_BIT (faction, builder->board.factions)
        survey_faction(builder, faction, &surveys[faction]);
    located->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        int faction = ships ? event->shipment.faction : moves[i].faction;
        assert(board_seats(&builder->board, faction));
        locate_move(&surveys[faction], &moves[i], ships ? 0 : event->forces.spot, located);
    }
    for (uint32_t i = 1; ships && i < located->count; i++)
        located->items[i].to_spot = located->items[0].to_spot; /* it goes to one place */
    if (ships) {
        event->shipment.moves.items = located->items;
        event->shipment.moves.count = located->count;
    } else {
        event->forces.moves.items = located->items;
        event->forces.moves.count = located->count;
    }
}

void atlas_shifts(const struct log_builder *builder, struct moves *moves)
{
    moves->count = 0;
    FOR_EACH_BIT (faction, builder->aimed ? builder->board.factions : 0) {
        struct survey survey;
        struct move move = {.faction = faction, .from = PLACE_ARRAKIS, .to = PLACE_ARRAKIS};
        survey_faction(builder, faction, &survey);
        for (const struct site *site = survey.sites; site < survey.sites + survey.count; site++) {
            move.normal -= least(site->lacks[NORMAL], 0);
            move.elite -= least(site->lacks[ELITE], 0);
        }
        if (move.normal + move.elite > 0)
            moves_add(moves, move);
    }
}

/* ---- The rest of the picture ---- */

void atlas_follow_advisors(struct log_builder *builder)
{
    const struct map *map = &builder->board.map;
    if (!builder->aimed || !board_seats(&builder->board, FACTION_BENE_GESSERIT))
        return;
    uint64_t differing = (map->advisors ^ builder->goal.advisors) | map->maybe_advisors;
    for (; differing != 0; differing &= differing - 1) {
        int territory = __builtin_ctzll(differing);
        struct advisors_event mark = {PLACE_ARRAKIS, spot_at(territory, 0),
                                      .ended = !(builder->goal.advisors & BIT(territory))};
        builder_write(builder, (struct event){.type = EVENT_ADVISORS, .advisors = mark});
    }
}

static void follow_pile(struct log_builder *builder, int spot)
{
    int amount = atlas_pile(&builder->goal, spot);
    if (amount == atlas_pile(&builder->told, spot))
        return;
    atlas_set_pile(&builder->told, spot, amount);
    builder_write(builder,
                  (struct event){.type = EVENT_PILE, .pile = {PLACE_ARRAKIS, spot, amount}});
}

void atlas_follow_piles(struct log_builder *builder)
{
    for (size_t i = builder->told.pile_count; i-- > 0;) {
        if (atlas_pile(&builder->goal, builder->told.piles[i].spot) == 0)
            follow_pile(builder, builder->told.piles[i].spot);
    }
    for (size_t i = 0; i < builder->goal.pile_count; i++)
        follow_pile(builder, builder->goal.piles[i].spot);
}

void atlas_follow_storm(struct log_builder *builder)
{
    if (builder->goal.storm == 0 || builder->goal.storm == builder->told.storm)
        return;
    builder->told.storm = builder->goal.storm;
    builder_write(builder,
                  (struct event){.type = EVENT_STORM, .storm = {(int32_t)builder->goal.storm}});
}
