/* Notes what each event of the open phase does with spice, for the books to post at its close. */
#include <stdlib.h>

#include "projections/folding.h"

enum { MOST_FARE = 2 * COUNTERS, BATTLE_ROOM = 5 };

void books_start(struct fold *fold)
{
    struct books *books = &fold->books;
    books->kept = fold->plan->views & BOOKS_VIEWS;
    books->counted = 0;
    for (size_t i = 0; fold->auditing && !books->kept && i < fold->history.count; i++) {
        const struct event *event = fold->history.entries[i].event;
        books->kept = event && event->type == EVENT_PURSE;
    }
    if (books->kept)
        memset(&books->last_play, 0, sizeof *books - offsetof(struct books, last_play));
}

void books_free(struct books *books)
{
    free(books->items);
    free(books->postings);
}

/* Returns its place, counted from 1; 0 if the books are not kept. */
static size_t note(struct fold *fold, struct item item)
{
    struct books *books = &fold->books;
    if (!books->kept)
        return 0;
    item.entry = fold->entry;
    item.closing = books->now.closing;
    if (books->filling) {
        assert(books->filling < books->room + BATTLE_ROOM);
        books->items[books->filling - 1] = item;
        return books->filling++;
    }
    if (!ARRAY_RESERVE(books->items, books->item_capacity, books->now.item_count + 1)) {
        fold->failed = true;
        return 0;
    }
    books->items[books->now.item_count++] = item;
    return books->now.item_count;
}

/* ---- Prices ---- */

/* What the hearing's readings make of the cost, up to the figure `dearest`; `otherwise` if one of
 * them has no figure. */
static struct span heard_cost(const struct fold *fold, enum figure dearest, struct span otherwise)
{
    const struct hearing *hearing = &fold->hearing;
    struct span cost = {hearing->branches->figures[FIGURE_COST],
                        hearing->branches->figures[dearest]};
    for (size_t i = 1; i < hearing->count; i++) {
        cost.least = least_of(cost.least, hearing->branches[i].figures[FIGURE_COST]);
        cost.most = most_of(cost.most, hearing->branches[i].figures[dearest]);
    }
    return cost.least == NO_FIGURE || hearing->reading.lost ? otherwise : cost;
}

/* A price whose parts are facts. With no ally in the log, the bank stands for whoever helped. */
static struct item price_of(const struct fold *fold, const char *word, int faction, int64_t own,
                            int64_t from_ally)
{
    int ally = fold->game.board.ally[faction];
    return (struct item){.kind = ITEM_PRICE,
                         .word = word,
                         .from = faction,
                         .to = FACTION_BANK,
                         .due = exactly(own),
                         .paid = exactly(own),
                         .ally = ally ? ally : FACTION_BANK,
                         .ally_due = exactly(from_ally),
                         .ally_paid = exactly(from_ally)};
}

/* Makes the own part what the hearing leaves of the cost after the ally's. `unknown` is all that it
 * might be, where neither the log nor the rules say. */
static void rule_on_price(const struct fold *fold, struct item *price, struct maybe paid,
                          enum figure dearest, struct span unknown)
{
    bool recorded = paid.given || fold->game.complete;
    int64_t helped = price->ally_paid.least;
    if (recorded && fold->entry->event->exempt)
        return;
    struct span cost = heard_cost(fold, dearest, recorded ? exactly(paid.value + helped) : unknown);
    price->due = (struct span){most_of(0, cost.least - helped), most_of(0, cost.most - helped)};
    price->ally_due = (struct span){least_of(helped, cost.least), least_of(helped, cost.most)};
    if (!recorded)
        price->paid = price->due;
}

static uint32_t payers_of(const struct item *price)
{
    return (price->due.most + price->paid.most > 0 ? BIT(price->from) : 0) |
           (price->ally_paid.most > 0 ? BIT(price->ally) : 0);
}

static uint32_t note_price(struct fold *fold, const struct item *price)
{
    if (fold->books.kept)
        note(fold, *price);
    return payers_of(price);
}

static uint32_t note_shipment(struct fold *fold, const struct shipment_event *shipment)
{
    struct item price =
        price_of(fold, "shipment", shipment->faction, shipment->paid.value, shipment->ally_paid);
    rule_on_price(fold, &price, shipment->paid, FIGURE_DEAREST, (struct span){0, MOST_FARE});
    return note_price(fold, &price);
}

static bool lost_discount(const struct game *game, const struct revival_event *revival)
{
    const uint32_t cancellations =
        BIT(EFFECT_CANCEL_TLEILAXU_PRICE) | BIT(EFFECT_CANCEL_CHOAM_REVIVAL);
    const struct request *request = game_request(game, revival->request);
    if (!request)
        return false;
    uint32_t then = request->terms.effects;
    uint32_t now = game_revival_terms(game, revival->faction).effects;
    return (then & ~now & BIT(EFFECT_TLEILAXU_DISCOUNT)) || (now & ~then & cancellations);
}

static uint32_t note_revival(struct fold *fold, const struct revival_event *revival)
{
    int payer = revival->source == SOURCE_EMPEROR_ALLY ? FACTION_EMPEROR : revival->faction;
    payer = board_seats(&fold->game.board, payer) ? payer : FACTION_BANK;
    struct item price = price_of(fold, "revival", payer, revival->paid.value, 0);
    rule_on_price(fold, &price, revival->paid, FIGURE_COST,
                  (struct span){0, fold->hearing.reading.lost ? LIMIT_SPICE : 0});
    price.repriced = revival->request && lost_discount(&fold->game, revival);
    return note_price(fold, &price);
}

/* ---- Battles ---- */

static void strike_out(struct books *books, size_t *place, size_t count)
{
    for (size_t i = 0; *place && i < count; i++)
        books->items[*place - 1 + i].kind = ITEM_VOID;
    *place = 0;
}

static void keep_room(struct fold *fold)
{
    strike_out(&fold->books, &fold->books.room, BATTLE_ROOM);
    size_t last = 0;
    for (int i = 0; i < BATTLE_ROOM; i++)
        last = note(fold, (struct item){.kind = ITEM_VOID});
    fold->books.room = fold->failed || !last ? 0 : last - BATTLE_ROOM + 1;
}

void books_fill_room(struct fold *fold, bool filling)
{
    struct books *books = &fold->books;
    if (!books->kept)
        return;
    size_t room = books->room;
    if (filling)
        strike_out(books, &room, BATTLE_ROOM);
    books->filling = filling ? books->room : 0;
}

void books_sort_claims(struct fold *fold)
{
    struct books *books = &fold->books;
    for (size_t i = books->battle; books->kept && i < books->now.item_count; i++) {
        struct item *item = &books->items[i];
        if (item->of_battle)
            item->battle = battle_of_receipt(fold, item->reason, item->to);
    }
}

/* A side pays once: a later plan of its own takes the place of the first. */
static uint32_t note_support(struct fold *fold, const struct plan_event *plan)
{
    struct item price = price_of(fold, "support", plan->faction,
                                 plan->support.value - plan->ally_support, plan->ally_support);
    int side = battle_side(&fold->game.battle, plan->faction);
    if (!battle_takes_plan(&fold->game.battle, side) || !fold->books.kept)
        return note_price(fold, &price);
    struct support *support = &fold->books.supports[side];
    strike_out(&fold->books, &support->price, 1);
    strike_out(&fold->books, &support->refund, 2);
    support->price = note(fold, price);
    keep_room(fold);
    return payers_of(&price);
}

static size_t note_refund(struct fold *fold, int to, struct span amount)
{
    return note(fold, (struct item){.kind = ITEM_TRANSFER,
                                    .word = "support",
                                    .from = FACTION_BANK,
                                    .to = to,
                                    .due = amount,
                                    .paid = amount});
}

/* A winner by a Traitor has its support back, until a second Traitor leaves no winner. */
static void follow_traitors(struct fold *fold)
{
    struct books *books = &fold->books;
    const struct battle *battle = &fold->game.battle;
    for (int side = 0; side < 2 && !fold->failed; side++) {
        struct support *support = &books->supports[side];
        if (!battle->sides[!side].betrayed_at || battle->sides[side].betrayed_at) {
            strike_out(books, &support->refund, 2);
        } else if (support->price && !support->refund) {
            struct item price = books->items[support->price - 1];
            support->refund = note_refund(fold, price.from, price.paid);
            note_refund(fold, price.ally, price.ally_paid);
        }
    }
}

/* ---- Events ---- */

static void note_harvest(struct fold *fold, const struct harvest_event *harvest)
{
    struct span paid = exactly(harvest->amount);
    note(fold, (struct item){.kind = ITEM_TRANSFER,
                             .word = "harvest",
                             .from = FACTION_BANK,
                             .to = harvest->faction,
                             .due = heard_cost(fold, FIGURE_COST, paid),
                             .paid = paid});
}

static uint32_t note_payment(struct fold *fold, const struct payment_event *payment)
{
    note(fold, (struct item){.kind = ITEM_TRANSFER,
                             .word = payment_names.words[payment->reason],
                             .from = payment->from,
                             .to = payment->to,
                             .due = exactly(payment->amount),
                             .paid = exactly(payment->amount),
                             .held = payment_is_held(payment) && is_faction(payment->to)});
    return payment->amount > 0 && payment->reason != PAYMENT_EDIT ? BIT(payment->from) : 0;
}

/* A battle's support is with the bank by the time that CHOAM takes its share. */
static int payer_of(int reason, int named)
{
    return reason == REASON_SUPPORT_SHARE ? FACTION_BANK : named;
}

/* Who pays such a receipt, for one that names nobody and answers to none that is derived. */
static int usual_payer(const struct game *game, const struct receipt_event *claim)
{
    int payer = FACTION_BANK;
    if (claim->reason == REASON_ALLY_SHARE)
        payer = game->board.ally[claim->to];
    else if (claim->reason == REASON_OCCUPIER_SHARE && claim->world == PLACE_SOUTHERN_HEMISPHERE)
        payer = FACTION_FREMEN;
    else if (claim->reason == REASON_CHARITY && !in_force(game, EFFECT_CANCEL_CHOAM_CHARITY))
        payer = FACTION_CHOAM;
    return is_faction(payer) && board_seats(&game->board, payer) ? payer : FACTION_BANK;
}

static void note_claim(struct fold *fold, const struct receipt_event *claim)
{
    note(fold, (struct item){.kind = ITEM_CLAIM,
                             .word = reason_names.words[claim->reason],
                             .reason = claim->reason,
                             .world = is_battle_reason(claim->reason) ? 0 : claim->world,
                             .from = claim->from ? payer_of(claim->reason, claim->from)
                                                 : usual_payer(&fold->game, claim),
                             .to = claim->to,
                             .battle = battle_of_claim(fold),
                             .of_battle = is_claim_of_battle(fold),
                             .paid = exactly(claim->amount)});
}

uint32_t books_note(struct fold *fold)
{
    const struct event *event = fold->entry->event;
    struct books *books = &fold->books;
    switch (event->type) {
    case EVENT_PURCHASE: {
        const struct purchase_event *purchase = &event->purchase;
        struct item price =
            price_of(fold, "purchase", purchase->faction, purchase->paid, purchase->ally_paid);
        return note_price(fold, &price);
    }
    case EVENT_SHIPMENT:
        return note_shipment(fold, &event->shipment);
    case EVENT_REVIVAL:
        return note_revival(fold, &event->revival);
    case EVENT_PLAN:
        return note_support(fold, &event->plan);
    case EVENT_PAYMENT:
        return note_payment(fold, &event->payment);
    case EVENT_CHARITY:
        note(fold, (struct item){.kind = ITEM_CHARITY});
        return BIT(event->charity.faction);
    case EVENT_PURSE:
        books->counted |= BIT(event->purse.faction);
        note(fold, (struct item){.kind = ITEM_COUNT});
        return 0;
    case EVENT_BATTLE:
        memset(books->supports, 0, sizeof books->supports);
        books->battle = books->now.item_count;
        books->room = 0;
        keep_room(fold);
        return 0;
    case EVENT_HARVEST:
        note_harvest(fold, &event->harvest);
        return 0;
    case EVENT_RECEIPT:
        note_claim(fold, &event->receipt);
        return 0;
    default:
        return 0;
    }
}

void books_follow(struct fold *fold, uint32_t payers)
{
    static const struct skipped_check no_payer = {RULE_PURSE_AFFORD,
                                                  "an earlier `purse` of whoever pays"};
    static const struct skipped_check no_claimant = {RULE_PURSE_CHARITY,
                                                     "an earlier `purse` of whoever claims"};
    int type = fold->entry->event->type;
    if ((payers & ALL_FACTIONS & ~fold->books.counted) && fold->auditing) {
        begin_ruling(fold);
        unchecked_add(fold, type == EVENT_CHARITY ? no_claimant : no_payer);
    }
    if (!fold->books.kept)
        return;
    if (type != EVENT_PURSE && type != EVENT_NOTE)
        fold->books.last_play = fold->entry;
    if (fold->game.battle.place)
        follow_traitors(fold);
}

/* ---- Derived receipts ---- */

static struct item receipt_of(struct fold *fold, const struct derived_receipt *derived,
                              struct span due)
{
    return (struct item){.kind = ITEM_RECEIPT,
                         .word = reason_names.words[derived->reason],
                         .reason = derived->reason,
                         .world = derived->world,
                         .from = payer_of(derived->reason, derived->from),
                         .to = derived->to,
                         .battle = battle_of_receipt(fold, derived->reason, derived->to),
                         .due = due};
}

void books_note_receipt(struct fold *fold, const struct derived_receipt *derived)
{
    note(fold, receipt_of(fold, derived, exactly(derived->amount)));
}

void books_note_allowed(struct fold *fold, const struct derived_receipt *most)
{
    struct item item = receipt_of(fold, most, (struct span){0, most->amount});
    item.allowed = true;
    note(fold, item);
}

void books_note_doubt(struct fold *fold, const struct derived_receipt *cause,
                      bool (*is_settled)(const struct hearing *, const struct derived_receipt *))
{
    const struct hearing *hearing = &fold->hearing;
    struct derived_receipt examples[FACTION_SLOTS];
    struct span dues[FACTION_SLOTS] = {0};
    uint32_t recipients = 0;
    bool exclusive = true;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        int64_t sums[FACTION_SLOTS] = {0};
        uint32_t paid = 0;
        for (const struct derived_receipt *derived = branch->receipts;
             derived < branch->receipts + branch->receipt_count; derived++) {
            if (derived->reason != cause->reason || derived->world != cause->world ||
                is_settled(hearing, derived))
                continue;
            examples[derived->to] = *derived;
            sums[derived->to] += derived->amount;
            paid |= BIT(derived->to);
        }
        recipients |= paid;
        exclusive &= set_size(paid) <= 1;
        FOR_EACH_BIT (to, fold->game.board.factions)
            dues[to] = (struct span){i == 0 ? sums[to] : least_of(dues[to].least, sums[to]),
                                     most_of(dues[to].most, sums[to])};
    }
    FOR_EACH_BIT (to, recipients) {
        struct item item = receipt_of(fold, &examples[to], dues[to]);
        item.exclusive = exclusive;
        note(fold, item);
    }
    if (hearing->reading.lost)
        note(fold, (struct item){.kind = ITEM_LOST});
}
