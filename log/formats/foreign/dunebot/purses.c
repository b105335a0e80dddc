/* The spice that no play accounts for. Each save's events are booked as an account would book them,
 * and what the balances changed by besides is written as payments, so the log's purses stay the
 * bot's. They are counted as each phase opens. */
#include "core/limits.h"
#include "log/formats/foreign/dunebot/infer_events.h"

#define UNPROVEN "Play that the saves do not prove"

enum { DISCARD_PRICE = 2, POISON_INCOME = 3, TERROR_INCOME = 4 };

/* What a receipt takes out of a price is paid with that price. */
static int receipt_payer(const struct receipt_event *receipt)
{
    bool own_spice =
        receipt->reason == REASON_CHARITY || receipt->world == PLACE_SOUTHERN_HEMISPHERE;
    return own_spice ? receipt->from : 0;
}

static int part(int faction, int whose, int amount)
{
    return faction == whose ? amount : 0;
}

/* What the event adds to the faction's purse, and to the spice in front of it. */
static int booked(const struct inference *inference, const struct event *event, int faction)
{
    int ally = inference->before->allies[faction];
    switch (event->type) {
    case EVENT_RECEIPT:
        return part(faction, event->receipt.to, event->receipt.amount) -
               part(faction, receipt_payer(&event->receipt), event->receipt.amount);
    case EVENT_HARVEST:
        return part(faction, event->harvest.faction, event->harvest.amount);
    case EVENT_PURCHASE:
        return -part(faction, event->purchase.faction, event->purchase.paid) -
               part(ally, event->purchase.faction, event->purchase.ally_paid);
    case EVENT_SHIPMENT:
        return -part(faction, event->shipment.faction, event->shipment.paid.value) -
               part(ally, event->shipment.faction, event->shipment.ally_paid);
    case EVENT_REVIVAL:
        return -part(faction,
                     event->revival.source == SOURCE_EMPEROR_ALLY ? FACTION_EMPEROR
                                                                  : event->revival.faction,
                     event->revival.paid.value);
    case EVENT_PAYMENT:
        return part(faction, event->payment.to, event->payment.amount) -
               part(faction, event->payment.from, event->payment.amount);
    default:
        return 0;
    }
}

static int held_gain(const struct inference *inference, int faction)
{
    return inference->after->seats[faction].held - inference->before->seats[faction].held;
}

int purses_rest(const struct inference *inference, int faction)
{
    const struct game_log *log = inference->builder.log;
    int rest = inference->gains.of[faction] + held_gain(inference, faction) -
               inference->set_aside.of[faction];
    for (size_t seq = inference->first_event; seq < log->count; seq++)
        rest -= booked(inference, &log->events[seq], faction);
    return rest;
}

static void write_payment(struct inference *inference, int from, int to, int amount, int reason,
                          bool held)
{
    struct payment_event payment = {from, to, least(amount, LIMIT_SPICE), reason, given(held)};
    if (amount > 0)
        builder_write(&inference->builder,
                      (struct event){.type = EVENT_PAYMENT, .payment = payment});
}

/* The one faction that lost spice, if just one gained it, and all of it; else the bank. */
static int sole_payer(const struct inference *inference, const struct gains *gains)
{
    uint32_t payers = 0;
    uint32_t payees = 0;
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        payers |= gains->of[faction] < 0 ? BIT(faction) : 0;
        payees |= gains->of[faction] > 0 ? BIT(faction) : 0;
    }
    bool paired = set_only(payers) && set_only(payees) &&
                  gains->of[set_only(payers)] + gains->of[set_only(payees)] == 0;
    return paired ? set_only(payers) : FACTION_BANK;
}

void purses_pay(struct inference *inference, const struct gains *gains, int reason)
{
    int payer = reason == PAYMENT_UNEXPLAINED ? FACTION_BANK : sole_payer(inference, gains);
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        write_payment(inference, payer, faction, gains->of[faction], reason, false);
        if (payer == FACTION_BANK)
            write_payment(inference, faction, FACTION_BANK, -gains->of[faction], reason, false);
    }
}

static void write_power(struct inference *inference, int power, int faction, int count)
{
    struct power_event use = {.power = power, .faction = faction, .count = {count, count > 0}};
    builder_write(&inference->builder, (struct event){.type = EVENT_POWER, .power = use});
}

/* The three payments of worlds that are High. */
static void write_high_payments(struct inference *inference)
{
    int deed = inference->action.deed;
    int poisons = inference->after->poisons_discarded - inference->before->poisons_discarded;
    if (deed == DEED_PAID_DISCARD && purses_rest(inference, FACTION_EMPEROR) == -DISCARD_PRICE) {
        write_power(inference, POWER_CARD_DISCARD, FACTION_EMPEROR, 0);
        write_payment(inference, FACTION_EMPEROR, FACTION_BANK, DISCARD_PRICE, PAYMENT_CARD, false);
    }
    if (deed == DEED_TERROR_CHANGE && purses_rest(inference, FACTION_MORITANI) == TERROR_INCOME) {
        write_power(inference, POWER_TERROR_CHANGE, FACTION_MORITANI, 0);
        builder_receipt(&inference->builder, REASON_GRUMMAN_TERROR, FACTION_MORITANI, TERROR_INCOME,
                        0, 0);
    }
    if (poisons > 0 && inference->builder.board.module &&
        purses_rest(inference, FACTION_ECAZ) >= poisons * POISON_INCOME) {
        write_power(inference, POWER_POISON_DISCARD, FACTION_ECAZ, poisons);
        builder_receipt(&inference->builder, REASON_ECAZ_POISON, FACTION_ECAZ,
                        poisons * POISON_INCOME, 0, 0);
    }
}

static struct gains rest_of(const struct inference *inference)
{
    struct gains rest = {0};
    FOR_EACH_BIT (faction, inference->builder.board.factions)
        rest.of[faction] = purses_rest(inference, faction);
    return rest;
}

static bool is_amal(const struct inference *inference)
{
    struct gains halves = {0};
    FOR_EACH_BIT (faction, inference->builder.board.factions)
        halves.of[faction] = -half_up(inference->before->seats[faction].spice);
    return (inference->action.deed == DEED_MENU || inference->action.unnamed) &&
           inference_misfits(inference, &halves) == 0;
}

static int find_reason(const struct inference *inference, bool plain)
{
    static const int oddities[] = {
        PAYMENT_UNEXPLAINED, [ODDITY_SKILL] = PAYMENT_SKILL,
        [ODDITY_STRONGHOLD_CARD] = PAYMENT_STRONGHOLD_CARD, [ODDITY_DISCOVERY] = PAYMENT_DISCOVERY};
    if (inference->action.deed == DEED_UPLOAD)
        return PAYMENT_EDIT;
    if (!plain || inference->crowded)
        return PAYMENT_UNEXPLAINED;
    if (is_amal(inference))
        return PAYMENT_CARD;
    if (inference->action.deed == DEED_BATTLE)
        return oddities[inference->after->fight.oddity];
    return inference->action.reason.given ? inference->action.reason.value : PAYMENT_UNEXPLAINED;
}

static bool has_note(const struct inference *inference)
{
    const struct game_log *log = inference->builder.log;
    for (size_t seq = inference->first_event; seq < log->count; seq++) {
        if (log->events[seq].type == EVENT_NOTE)
            return true;
    }
    return false;
}

/* A log that may be shared says that spice moved, but not whose or how much. A battle always costs
 * some, and a moderator's revival is an edit already. */
static void note_rest(struct inference *inference, int reason)
{
    static const char *const causes[PAYMENT_SLOTS] = {[PAYMENT_BRIBE] = "by a bribe",
                                                      [PAYMENT_CARD] = "by a card",
                                                      [PAYMENT_AMBASSADOR] = "by an Ambassador",
                                                      [PAYMENT_TERROR] = "by a Terror token",
                                                      [PAYMENT_DISCOVERY] = "by a discovery"};
    struct gains rest = rest_of(inference);
    int deed = inference->action.deed;
    if (memcmp(&rest, &(struct gains){0}, sizeof rest) != 0 && !has_note(inference) &&
        deed != DEED_BATTLE && deed != DEED_EDIT_REVIVAL)
        builder_note(&inference->builder, "Spice changed hands %s.",
                     causes[reason] ? causes[reason] : "in a way that this log leaves out");
}

/* Whether the log's own Mentat Pause, which is about to open, takes in the spice that was held. */
static bool opens_mentat(const struct inference *inference)
{
    const struct board *board = &inference->builder.board;
    return inference->after->phase == PHASE_MENTAT && inference->after->turn == board->turn &&
           board->phase < PHASE_MENTAT;
}

/* Writes what was put in front of shields. Only a count can take spice from there, so this gives
 * the set of factions that need one. */
static uint32_t settle_held(struct inference *inference, int reason)
{
    struct gains rest = rest_of(inference);
    int payer = reason == PAYMENT_BRIBE ? sole_payer(inference, &rest) : FACTION_BANK;
    uint32_t fallen = 0;
    bool released = opens_mentat(inference);
    if (released)
        inference_open(inference, inference->after->turn, PHASE_MENTAT);
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        int gain = released ? inference->after->seats[faction].held : held_gain(inference, faction);
        write_payment(inference, payer == faction ? FACTION_BANK : payer, faction, gain, reason,
                      true);
        fallen |= gain < 0 ? BIT(faction) : 0;
        inference->set_aside.of[faction] += least(gain, 0);
    }
    return fallen;
}

void purses_settle(struct inference *inference, bool plain)
{
    int reason = find_reason(inference, plain);
    uint32_t factions = inference->builder.board.factions;
    if (!inference_is_whole(inference)) {
        if (plain)
            note_rest(inference, reason);
        return;
    }
    uint32_t doubted = !plain || inference->crowded || has_note(inference) ? factions : 0;
    uint32_t moved = 0;
    if (plain && !inference->crowded)
        write_high_payments(inference);
    doubted |= settle_held(inference, reason);
    struct gains rest = rest_of(inference);
    purses_pay(inference, &rest, reason);
    FOR_EACH_BIT (faction, factions) {
        moved |= inference->gains.of[faction] || held_gain(inference, faction) ? BIT(faction) : 0;
    }
    inference->uncounted |= moved;
    inference->doubts = doubted;
    inference->doubted |= doubted;
    if (moved && inference->after->phase == inference->before->phase &&
        inference->after->turn == inference->before->turn)
        purses_count(inference, doubted);
}

/* A doubted count is taken as it is, since a difference would be this reader's and no player's. */
void purses_count(struct inference *inference, uint32_t factions)
{
    FOR_EACH_BIT (faction,
                  inference_is_whole(inference) ? factions & inference->after->factions : 0) {
        const struct seat *seat = &inference->after->seats[faction];
        builder_purse(&inference->builder, faction, seat->spice, seat->held,
                      inference->doubted & BIT(faction) ? UNPROVEN : NULL);
    }
}
