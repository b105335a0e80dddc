/* Notes what each event of the open phase does with spice, for the books to post at its close. */
#include <stdlib.h>

#include "projections/folding.h"

enum { MOST_FARE = 2 * COUNTERS, BATTLE_ROOM = 5 };

void books_start(struct fold *fold)
{
    struct books *books = &fold->books;
    books->kept = fold->plan->views & BOOKS_VIEWS;
    books->counted = 0;
    bool may_count =
        fold->auditing && (fold->history.types & (BIT(EVENT_PURSE) | BIT(EVENT_CORRECTION)));
    for (size_t i = 0; may_count && !books->kept && i < fold->history.count; i++) {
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

static struct item *next_item(struct fold *fold)
{
    struct books *books = &fold->books;
    assert(books->kept && books->filling < books->room + BATTLE_ROOM);
    if (books->filling)
        return &books->items[books->filling++ - 1];
    if (ARRAY_RESERVE(books->items, books->item_capacity, books->now.item_count + 1))
        return &books->items[books->now.item_count++];
    fold->failed = true;
    return &books->spare;
}

/* Adds an item with those members, if the books are kept. A macro, so that it is made in place. */
#define NOTE(fold, ...)                                                                            \
    ((fold)->books.kept                                                                            \
         ? (void)(*next_item(fold) = (struct item){.entry = (fold)->entry,                         \
                                                   .closing = (fold)->books.now.closing,           \
                                                   __VA_ARGS__})                                   \
         : (void)0)

/* The place of the item that was just added at the end, counted from 1; or 0. */
static size_t last_place(const struct fold *fold)
{
    return fold->books.kept && !fold->failed ? fold->books.now.item_count : 0;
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

struct price {
    int from, ally;
    struct span due, ally_due;
    struct span paid;
    int64_t ally_paid;
    bool repriced;
};

/* A price whose parts are facts. With no ally in the log, the bank stands for whoever helped. */
static inline struct price price_of(const struct fold *fold, int faction, int64_t own,
                                    int64_t from_ally)
{
    int ally = fold->game.board.ally[faction];
    return (struct price){.from = faction,
                          .ally = ally ? ally : FACTION_BANK,
                          .due = exactly(own),
                          .ally_due = exactly(from_ally),
                          .paid = exactly(own),
                          .ally_paid = from_ally};
}

/* Makes the own part what the hearing leaves of the cost after the ally's. `unknown` is all that it
 * might be, where neither the log nor the rules say. */
static inline void rule_on_price(const struct fold *fold, struct price *price, struct maybe paid,
                                 enum figure dearest, struct span unknown)
{
    bool recorded = paid.given || fold->game.complete;
    int64_t helped = price->ally_paid;
    if (recorded && fold->entry->event->exempt)
        return;
    struct span cost = heard_cost(fold, dearest, recorded ? exactly(paid.value + helped) : unknown);
    price->due = (struct span){most_of(0, cost.least - helped), most_of(0, cost.most - helped)};
    price->ally_due = (struct span){least_of(helped, cost.least), least_of(helped, cost.most)};
    if (!recorded)
        price->paid = price->due;
}

/* Returns the set of those who pay. */
static inline uint32_t note_price(struct fold *fold, const char *word, const struct price *price)
{
    NOTE(fold, .kind = ITEM_PRICE, .word = word, .from = price->from, .to = FACTION_BANK,
         .due = price->due, .paid = price->paid, .ally = price->ally, .ally_due = price->ally_due,
         .ally_paid = exactly(price->ally_paid), .repriced = price->repriced);
    return (price->due.most + price->paid.most > 0 ? BIT(price->from) : 0) |
           (price->ally_paid > 0 ? BIT(price->ally) : 0);
}

static uint32_t note_purchase(struct fold *fold, const struct purchase_event *purchase)
{
    struct price price = price_of(fold, purchase->faction, purchase->paid, purchase->ally_paid);
    return note_price(fold, "purchase", &price);
}

static uint32_t note_shipment(struct fold *fold, const struct shipment_event *shipment)
{
    struct price price =
        price_of(fold, shipment->faction, shipment->paid.value, shipment->ally_paid);
    rule_on_price(fold, &price, shipment->paid, FIGURE_DEAREST, (struct span){0, MOST_FARE});
    return note_price(fold, "shipment", &price);
}

SELDOM static bool lost_discount(const struct game *game, const struct revival_event *revival)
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
    struct price price = price_of(fold, payer, revival->paid.value, 0);
    rule_on_price(fold, &price, revival->paid, FIGURE_COST,
                  (struct span){0, fold->hearing.reading.lost ? LIMIT_SPICE : 0});
    price.repriced = revival->request && lost_discount(&fold->game, revival);
    /* A leader's price is its strength, which only the log can give. */
    bool untold = revival->leader && revival->source == SOURCE_NORMAL && !revival->paid.given &&
                  !fold->game.complete;
    if (untold)
        price.due = price.paid = (struct span){0, MOST_STRENGTH};
    uint32_t payers = note_price(fold, "revival", &price);
    if (untold && payer != FACTION_TLEILAXU)
        books_note_allowed(fold,
                           &(struct derived_receipt){REASON_TLEILAXU_PAYMENT, 0, payer,
                                                     FACTION_TLEILAXU, MOST_STRENGTH},
                           0);
    return untold ? 0 : payers; /* its rule lists that price as not checked */
}

/* ---- Battles ---- */

static void strike_out(struct books *books, size_t *place, size_t count)
{
    for (size_t i = 0; *place && i < count; i++)
        books->items[*place - 1 + i].kind = ITEM_VOID;
    *place = 0;
}

APART static void keep_room(struct fold *fold)
{
    strike_out(&fold->books, &fold->books.room, BATTLE_ROOM);
    for (int i = 0; i < BATTLE_ROOM; i++)
        NOTE(fold, .kind = ITEM_VOID);
    fold->books.room = last_place(fold) ? last_place(fold) - BATTLE_ROOM + 1 : 0;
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
APART static uint32_t note_support(struct fold *fold, const struct plan_event *plan)
{
    struct price price =
        price_of(fold, plan->faction, plan->support.value - plan->ally_support, plan->ally_support);
    if (!plan->support.given)
        price.due = price.paid = heard_cost(fold, FIGURE_DEAREST, price.paid);
    uint32_t payers = note_price(fold, "support", &price);
    int side = battle_side(&fold->game.battle, plan->faction);
    if (!battle_takes_plan(&fold->game.battle, side))
        return payers;
    fold->battle_receipts.untold_support[side] =
        plan->support.given || plan->faction == FACTION_CHOAM ? 0 : price.paid.most;
    if (!fold->books.kept)
        return payers;
    struct support *support = &fold->books.supports[side];
    strike_out(&fold->books, &support->price, 1);
    strike_out(&fold->books, &support->refund, 2);
    support->price = last_place(fold);
    keep_room(fold);
    return payers;
}

static size_t note_refund(struct fold *fold, int to, struct span amount)
{
    NOTE(fold, .kind = ITEM_TRANSFER, .word = "support", .from = FACTION_BANK, .to = to,
         .due = amount, .paid = amount);
    return last_place(fold);
}

/* A winner by a Traitor has its support back, until a second Traitor leaves no winner. */
APART static void follow_traitors(struct fold *fold)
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
    NOTE(fold, .kind = ITEM_TRANSFER, .word = "harvest", .from = FACTION_BANK,
         .to = harvest->faction, .due = heard_cost(fold, FIGURE_COST, paid), .paid = paid);
}

static uint32_t note_payment(struct fold *fold, const struct payment_event *payment)
{
    NOTE(fold, .kind = ITEM_TRANSFER, .word = payment_names.words[payment->reason],
         .from = payment->from, .to = payment->to, .due = exactly(payment->amount),
         .paid = exactly(payment->amount),
         .held = payment_is_held(payment) && is_faction(payment->to));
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

APART static void note_claim(struct fold *fold, const struct receipt_event *claim)
{
    NOTE(fold, .kind = ITEM_CLAIM, .word = reason_names.words[claim->reason],
         .reason = claim->reason, .world = is_battle_reason(claim->reason) ? 0 : claim->world,
         .from =
             claim->from ? payer_of(claim->reason, claim->from) : usual_payer(&fold->game, claim),
         .to = claim->to, .battle = battle_of_claim(fold), .of_battle = is_claim_of_battle(fold),
         .paid = exactly(claim->amount));
}

BY_TYPE uint32_t books_note(struct fold *fold, int type)
{
    const struct event *event = fold->entry->event;
    struct books *books = &fold->books;
    switch (type) {
    case EVENT_PURCHASE:
        return note_purchase(fold, &event->purchase);
    case EVENT_SHIPMENT:
        return note_shipment(fold, &event->shipment);
    case EVENT_REVIVAL:
        return note_revival(fold, &event->revival);
    case EVENT_PLAN:
        return note_support(fold, &event->plan);
    case EVENT_PAYMENT:
        return note_payment(fold, &event->payment);
    case EVENT_CHARITY:
        NOTE(fold, .kind = ITEM_CHARITY);
        return BIT(event->charity.faction);
    case EVENT_PURSE:
        books->counted |= BIT(event->purse.faction);
        NOTE(fold, .kind = ITEM_COUNT);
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

/* Kaitain's discard by a faction with a purse, with no payment of its own just before or after. */
static bool is_unpaid_discard(const struct fold *fold)
{
    const struct power_event *use = &fold->entry->event->power;
    const struct history_entry *end = fold->history.entries + fold->history.count;
    bool unpaid = use->power == POWER_CARD_DISCARD && (fold->books.counted & BIT(use->faction));
    for (const struct history_entry *near = fold->entry - 1;
         unpaid && near <= fold->entry + 1 && near < end; near++)
        unpaid = !near->event || near->event->type != EVENT_PAYMENT ||
                 near->event->payment.from != use->faction;
    return unpaid;
}

BY_TYPE void books_follow(struct fold *fold, int type, uint32_t payers)
{
    static const struct skipped_check no_payer = {RULE_PURSE_AFFORD,
                                                  "an earlier `purse` of whoever pays"};
    static const struct skipped_check no_claimant = {RULE_PURSE_CHARITY,
                                                     "an earlier `purse` of whoever claims"};
    static const struct skipped_check no_ally = {
        RULE_PURSE_AFFORD, "the `alliance` with whoever paid the ally's part"};
    static const struct skipped_check no_payment = {
        RULE_PURSE_AFFORD, "the discard's 2 spice, as a `payment` to the bank beside it"};
    const struct skipped_check *skipped = NULL;
    if (payers & ALL_FACTIONS & ~fold->books.counted)
        skipped = type == EVENT_CHARITY ? &no_claimant : &no_payer;
    else if ((payers & BIT(FACTION_BANK)) && type != EVENT_PAYMENT && type != EVENT_REVIVAL)
        skipped = &no_ally;
    else if (type == EVENT_POWER && is_unpaid_discard(fold))
        skipped = &no_payment;
    if (skipped && fold->auditing) {
        begin_ruling(fold);
        unchecked_add(fold, *skipped);
    }
    if (!fold->books.kept)
        return;
    if (type != EVENT_PURSE && type != EVENT_NOTE)
        fold->books.last_play = fold->entry;
    if (fold->game.battle.place)
        follow_traitors(fold);
}

/* ---- Derived receipts ---- */

static inline void note_receipt(struct fold *fold, const struct derived_receipt *derived,
                                struct span due, bool allowed, bool exclusive)
{
    NOTE(fold, .kind = ITEM_RECEIPT, .word = reason_names.words[derived->reason],
         .reason = derived->reason, .world = derived->world,
         .from = payer_of(derived->reason, derived->from), .to = derived->to,
         .battle = battle_of_receipt(fold, derived->reason, derived->to), .due = due,
         .allowed = allowed, .exclusive = exclusive);
}

APART void books_note_receipt(struct fold *fold, const struct derived_receipt *derived)
{
    note_receipt(fold, derived, exactly(derived->amount), false, false);
}

void books_note_allowed(struct fold *fold, const struct derived_receipt *most, int64_t least)
{
    if (fold->books.counted & BIT(most->to))
        note_receipt(fold, most, (struct span){least, most->amount}, true, false);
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
    FOR_EACH_BIT (to, recipients)
        note_receipt(fold, &examples[to], dues[to], false, exclusive);
    if (hearing->reading.lost)
        NOTE(fold, .kind = ITEM_LOST);
}
