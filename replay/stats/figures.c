#include "replay/stats/figures.h"

#include "core/limits.h"
#include "core/worlds.h"

void figures_add(struct stats_row *sum, const struct stats_row *part)
{
#define ADD_FIGURE(name) sum->name += part->name;
    FIGURES(ADD_FIGURE)
#undef ADD_FIGURE
}

uint64_t history_winners(const struct history *history)
{
    uint64_t winners = 0;
    for (size_t i = 0; i < history->count; i++) {
        const struct event *event = history->entries[i].event;
        for (int at = 0; event && event->type == EVENT_END && at < event->end.winners.count; at++)
            winners |= BIT(event->end.winners.items[at]);
    }
    return winners;
}

/* Sets of who occupied, who was occupied and where, in any part of one turn. */
struct turn_sets {
    uint16_t occupiers, natives, worlds;
};

static void count_turn(struct game_figures *figures, struct turn_sets sure, struct turn_sets open)
{
    FOR_EACH_BIT (faction, sure.occupiers)
        figures->factions[faction].turns_occupier++;
    FOR_EACH_BIT (faction, sure.natives)
        figures->factions[faction].turns_occupied++;
    FOR_EACH_BIT (faction, (open.occupiers & ~sure.occupiers) | (open.natives & ~sure.natives))
        figures->factions[faction].turns_unresolved++;
    FOR_EACH_BIT (world, sure.worlds) {
        figures->worlds[world].turns_occupied++;
        figures->worlds[world].games_occupied = 1;
    }
    FOR_EACH_BIT (world, open.worlds & ~sure.worlds)
        figures->worlds[world].turns_unresolved++;
    figures->whole.turns_occupied += sure.worlds != 0;
    figures->whole.turns_unresolved += !sure.worlds && open.worlds;
}

static void count_occupation(struct game_figures *figures, const struct projection *projection)
{
    const struct rows *spans = &projection->rows[VIEW_OCCUPATION];
    struct turn_sets sure[LIMIT_TURN + 1] = {{0}};
    struct turn_sets open[LIMIT_TURN + 1] = {{0}};
    assert(projection->turn <= LIMIT_TURN);
    for (size_t i = 0; i < spans->count; i++) {
        const struct occupation_row *span = rows_at(spans, i);
        int last = span->to_turn == NO_NUMBER ? projection->turn : span->to_turn;
        /* It may be sure that a world is occupied, and open by whom. */
        struct turn_sets *held = span->candidates & BIT(FACTION_NONE) ? open : sure;
        for (int turn = span->from_turn; turn <= last; turn++) {
            if (span->faction)
                sure[turn].occupiers |= (uint16_t)BIT(span->faction);
            open[turn].occupiers |= (uint16_t)(span->candidates & ALL_FACTIONS);
            held[turn].natives |= (uint16_t)BIT(world_facts[span->world].native);
            held[turn].worlds |= (uint16_t)BIT(span->world);
        }
    }
    for (int turn = 1; turn <= projection->turn; turn++)
        count_turn(figures, sure[turn], open[turn]);
}

static void count_revivals(struct game_figures *figures, const struct rows *revivals)
{
    for (size_t i = 0; i < revivals->count; i++) {
        const struct revival_row *revival = rows_at(revivals, i);
        int counters = revival->normal + revival->elite;
        int free = revival->cost == 0 ? counters : revival->free;
        if (revival->leader || revival->source == SOURCE_EDIT)
            continue;
        struct stats_row part = {.revived_unresolved = counters};
        if (free != NO_NUMBER)
            part = (struct stats_row){.revived_free = free, .revived_paid = counters - free};
        figures_add(&figures->factions[revival->faction], &part);
        figures_add(&figures->whole, &part);
    }
}

static int64_t above_zero(int64_t amount)
{
    return amount > 0 ? amount : 0;
}

/* Unexplained spice that comes and goes within a phase was only booked at the wrong moment. */
static void drop_passing_spice(struct game_figures *figures, const struct rows *postings)
{
    int64_t net[FACTION_SLOTS] = {0}; /* in the phase so far */
    const struct posting_row *last = NULL;
    for (size_t i = 0; i < postings->count; i++) {
        const struct posting_row *row = rows_at(postings, i);
        if (row->paid == NO_NUMBER ||
            strcmp(row->reason, payment_names.words[PAYMENT_UNEXPLAINED]) != 0)
            continue;
        if (last && (last->turn != row->turn || last->phase != row->phase))
            memset(net, 0, sizeof net);
        last = row;
        FOR_EACH_BIT (faction, (BIT(row->from) | BIT(row->to)) & ALL_FACTIONS) {
            int64_t gain = faction == row->to ? row->paid : 0;
            int64_t counted = above_zero(net[faction]) + gain;
            net[faction] += gain - (faction == row->from ? row->paid : 0);
            int64_t passing = counted - above_zero(net[faction]);
            figures->factions[faction].income -= passing;
            figures->whole.income -= passing;
        }
    }
}

static void count_income(struct game_figures *figures, const struct projection *projection)
{
    const struct rows *purses = &projection->rows[VIEW_PURSES];
    const struct rows *postings = &projection->rows[VIEW_POSTINGS];
    const struct rows *receipts = &projection->rows[VIEW_RECEIPTS];
    for (size_t i = 0; i < purses->count; i++) {
        const struct purse_row *purse = rows_at(purses, i);
        bool has_account = purse->spice != NO_NUMBER || purse->least != NO_NUMBER;
        figures->factions[purse->faction].income = purse->income;
        figures->factions[purse->faction].games_without_purse = !has_account;
        figures->whole.income += purse->income;
        figures->whole.games_without_purse |= !has_account;
    }
    drop_passing_spice(figures, postings);
    for (size_t i = 0; i < postings->count; i++) {
        const struct posting_row *posting = rows_at(postings, i);
        if (posting->to == FACTION_BANK || (posting->to && posting->paid != NO_NUMBER))
            continue;
        figures->whole.income_unresolved++;
        for (int faction = 1; faction < FACTION_NONE; faction++) {
            struct stats_row *row = &figures->factions[faction];
            row->income_unresolved += row->games && (!posting->to || posting->to == faction);
        }
    }
    for (size_t i = 0; i < receipts->count; i++) {
        const struct receipt_row *receipt = rows_at(receipts, i);
        if (receipt->reason != REASON_OCCUPATION || !is_world(receipt->world))
            continue;
        if (receipt->amount == NO_NUMBER)
            figures->worlds[receipt->world].income_unresolved++;
        else
            figures->worlds[receipt->world].income += receipt->amount;
    }
}

static int first_turn(const struct history *history)
{
    for (size_t i = 0; i < history->count; i++) {
        const struct event *event = history->entries[i].event;
        if (event && event->type == EVENT_POSITION)
            return event->position.turn;
    }
    return 1;
}

void figures_count(struct game_figures *figures, const struct history *history,
                   const struct projection *projection)
{
    const struct game_event *header = &history->entries[0].event->game;
    uint64_t winners = history_winners(history);
    int turns = projection->turn - first_turn(history) + 1;
    *figures = (struct game_figures){
        .whole = {.winners = winners, .turns = turns, .unchecked = projection->unchecked}};
    for (int i = 0; i < header->factions.count; i++) {
        int faction = header->factions.items[i];
        figures->factions[faction] = (struct stats_row){
            .games = 1, .wins = (winners & BIT(faction)) != 0, .undecided = !winners};
    }
    const struct rows *worlds = &projection->rows[VIEW_WORLDS];
    for (size_t i = 0; i < worlds->count && !header->module_off; i++) {
        const struct world_row *world = rows_at(worlds, i);
        figures->worlds[world->world] = (struct stats_row){.games = 1, .turns = turns};
    }
    const struct rows *findings = &projection->rows[VIEW_AUDIT];
    for (size_t i = 0; i < findings->count; i++) {
        const struct audit_row *finding = rows_at(findings, i);
        ++*(finding->verdict == VERDICT_UNRESOLVED ? &figures->whole.unresolved
                                                   : &figures->whole.faults);
    }
    count_occupation(figures, projection);
    count_revivals(figures, &projection->rows[VIEW_REVIVALS]);
    count_income(figures, projection);
    figures_count_battles(figures, history, &projection->rows[VIEW_BATTLES]);
}
