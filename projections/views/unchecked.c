/* The unchecked view: a check that had to be skipped is neither a fault nor a pass. The rules say
 * what they skip. What no rule covers, and what the log exempts, is listed here. */
#include <stdlib.h>

#include "core/base/numbers.h"
#include "core/event_table.h"
#include "projections/folding.h"

/* What is listed: a rule's name, or that of a matter on which dunelog has no rule. */
struct matter {
    const char *name, *needs;
};

static const struct matter edit = {"log.edit",
                                   "the moderator's reason for it, or the plays that it replaces"};

static const struct matter causes[CAUSE_SLOTS] = {
    [CAUSE_SETUP] = {"forces.setup", "a look at the faction's sheet, for its starting forces"},
    [CAUSE_STORM] = {"forces.storm",
                     "a look at the board, for who stood unsheltered in the storm's path"},
    [CAUSE_WORM] = {"forces.worm", "a look at the board, for who stood where the worm appeared"},
    [CAUSE_MOVE] = {"forces.move", "a look at the board, for the move's range and its path"},
    [CAUSE_OTHER] = {"forces.other", "a judge's word on the card or power that moved them"},
};

static const struct matter token_taken = {
    "tech_token.taken", "a judge's word that it was won in battle from its last holder"};

static bool is_of_battle(const struct event *event)
{
    return (event->type >= EVENT_INSPECTION && event->type <= EVENT_WINNER) ||
           (event->type == EVENT_FORCES && event->forces.cause == CAUSE_BATTLE);
}

/* Whom a skipped check bears on. One that names nobody may bear on anyone. */
static uint32_t factions_of(const struct game *game, const struct event *event)
{
    uint32_t named = event_factions(event);
    if (is_of_battle(event) && game->battle.place)
        named |= BIT(game->battle.sides[0].faction) | BIT(game->battle.sides[1].faction);
    return named & ALL_FACTIONS ? named & ALL_FACTIONS : game->board.factions;
}

static uint32_t places_in(const struct move *moves, size_t count)
{
    uint32_t places = 0;
    for (size_t i = 0; i < count; i++)
        places |= BIT(moves[i].from) | BIT(moves[i].to);
    return places;
}

static uint32_t places_of(const struct game *game, const struct event *event)
{
    switch (event->type) {
    case EVENT_FORCES:
        return BIT(event->forces.place) |
               places_in(event->forces.moves.items, event->forces.moves.count);
    case EVENT_SHIPMENT:
        return places_in(event->shipment.moves.items, event->shipment.moves.count);
    case EVENT_REVIVAL:
        return BIT(faction_facts[event->revival.faction].home);
    case EVENT_RECEIPT:
        return BIT(event->receipt.world);
    case EVENT_SHARE:
        return BIT(event->share.world);
    case EVENT_QUALIFICATION:
        return BIT(event->qualification.world);
    case EVENT_OCCUPIER:
        return BIT(event->occupier.world);
    case EVENT_BATTLE:
        return BIT(event->battle.place);
    case EVENT_POWER:
        return BIT(event->power.place ? event->power.place : game->battle.place);
    default:
        return is_of_battle(event) ? BIT(game->battle.place) : 0;
    }
}

APART static void tell(struct fold *fold, int rule, const char *name, const char *needs)
{
    const struct event *event = fold->entry->event;
    const struct game *game = &fold->game;
    struct unchecked_row *row = fold_row(fold, VIEW_UNCHECKED);
    if (row) {
        size_t count = fold->projection->rows[VIEW_UNCHECKED].count;
        *row = (struct unchecked_row){.seq = fold->entry->seq,
                                      .turn = game->turn,
                                      .phase = game->phase,
                                      .rule = name,
                                      .needs = needs,
                                      .factions = factions_of(game, event),
                                      .worlds = places_of(game, event) & ALL_WORLDS,
                                      .order = fold_order(fold, count)};
        fold->skips_unsorted |= count > 1 && row[-1].order > row->order;
    }
    if (!fold->hearing.trace)
        return;
    buffer_format(fold_text(fold), "Not checked: `%s` needs %s.", name, needs);
    conclude(fold, (struct trace_step){.rule = rule,
                                       .world = set_only(places_of(game, event) & ALL_WORLDS),
                                       .factions = factions_of(game, event),
                                       .unchecked = true});
}

void unchecked_add(struct fold *fold, struct skipped_check skipped)
{
    if (fold_is_exempt(fold))
        return;
    fold->projection->unchecked++;
    if (fold->tells_skips)
        tell(fold, skipped.rule, rule_names.words[skipped.rule], skipped.needs);
}

void unchecked_settle(struct fold *fold)
{
    const struct hearing *hearing = &fold->hearing;
    bool listed[RULE_SLOTS] = {0};
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        for (size_t at = 0; at < branch->skipped_count; at++) {
            if (!listed[branch->skipped[at].rule])
                unchecked_add(fold, branch->skipped[at]);
            listed[branch->skipped[at].rule] = true;
        }
    }
}

/* Neither its name nor its needs, if the rules cover the event. */
static BY_TYPE struct matter matter_of(const struct game *game, const struct event *event, int type)
{
    static const struct matter none = {0};
    switch (type) {
    case EVENT_FORCES:
        return event->forces.cause == CAUSE_EDIT ? edit : causes[event->forces.cause];
    case EVENT_REVIVAL:
        return event->revival.source == SOURCE_EDIT ? edit : none;
    case EVENT_PAYMENT:
        return event->payment.reason == PAYMENT_EDIT ? edit : none;
    case EVENT_TECH_TOKEN: {
        int holder = game->token_holders[event->tech_token.token];
        return holder && holder != event->tech_token.faction ? token_taken : none;
    }
    default:
        return none;
    }
}

static void list_matter(struct fold *fold, const char *name, const char *needs)
{
    fold->projection->unchecked++;
    if (!fold->tells_skips)
        return;
    begin_ruling(fold);
    tell(fold, NO_RULE, name, needs);
}

SELDOM static void list_exempt(struct fold *fold)
{
    const char *needs = fold->tells_skips
                            ? arena_format(&fold->projection->texts, "a judge's word on \"%s\"",
                                           fold->entry->event->exempt)
                            : "";
    fold->failed |= !needs;
    if (needs)
        list_matter(fold, "log.exempt", needs);
}

BY_TYPE void unchecked_play(struct fold *fold, int type)
{
    const struct event *event = fold->entry->event;
    struct matter matter = matter_of(&fold->game, event, type);
    if (event->exempt)
        list_exempt(fold);
    else if (matter.needs)
        list_matter(fold, matter.name, matter.needs);
}

static int by_order(const void *a, const void *b)
{
    return compare_numbers((uint64_t)((const struct unchecked_row *)a)->order,
                           (uint64_t)((const struct unchecked_row *)b)->order);
}

void unchecked_sort(struct fold *fold)
{
    struct rows *rows = &fold->projection->rows[VIEW_UNCHECKED];
    if (fold->skips_unsorted)
        qsort(rows->data, rows->count, sizeof(struct unchecked_row), by_order);
}
