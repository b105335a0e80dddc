/* Takes each event to its rule. The rule is heard on the game before the event, and its outcome is
 * settled after the board check has passed it. */
#include <inttypes.h>

#include "core/event_table.h"
#include "core/rules/cargo.h"
#include "projections/folding.h"

static rule_function *const event_rules[EVENT_SLOTS] = {
    [EVENT_ALLIANCE] = judge_alliance,
    [EVENT_CHARITY] = judge_charity,
    [EVENT_CHOAM_INCOME] = judge_choam_income,
    [EVENT_PURCHASE] = judge_purchase,
    [EVENT_HARVEST] = judge_harvest,
    [EVENT_QUALIFICATION] = judge_qualification,
    [EVENT_OCCUPIER] = judge_occupier,
    [EVENT_BATTLE] = judge_battle,
    [EVENT_INSPECTION] = judge_inspection,
    [EVENT_PROMISE] = judge_promise,
    [EVENT_SEAL] = judge_seal,
    [EVENT_PLAN] = judge_plan,
    [EVENT_WINNER] = judge_winner,
    [EVENT_POWER] = judge_power,
    [EVENT_HAND] = judge_hand,
};

static rule_function *const cause_rules[CAUSE_SLOTS] = {
    [CAUSE_BATTLE] = judge_battle_losses,
    [CAUSE_EXPLOSION] = judge_explosion,
    [CAUSE_FACE_DANCE] = judge_face_dance,
    [CAUSE_SUBSTITUTION] = judge_substitution,
    [CAUSE_TRANSFER] = judge_transfer,
    [CAUSE_MOVE] = judge_move,
    [CAUSE_WORM] = judge_worm,
    [CAUSE_NO_FIELD] = judge_reveal,
    [CAUSE_REINFORCE] = judge_reinforcement,
    [CAUSE_ACCOMPANY] = judge_advisors,
    [CAUSE_DEPLOY] = judge_deploy,
};

static void count_ruling(struct fold *fold, bool recorded)
{
    if (fold_is_exempt(fold))
        return;
    ++*(recorded || fold->game.complete ? &fold->projection->compared
                                        : &fold->projection->not_recorded);
}

static void label_price(const struct outcome *outcome, const void *context, struct buffer *text)
{
    (void)context;
    prices_describe((uint64_t)outcome->figures[FIGURE_PRICES], text);
    buffer_add_text(text, " spice");
}

static void tell_fare(struct fold *fold, const struct shipment_event *shipment, bool open)
{
    int place = shipment_destination(shipment);
    int world = is_world(place) ? place : 0;
    const char *who = faction_title(shipment->faction);
    if (open) {
        buffer_format(fold_text(fold), "The rules do not settle the price of this shipment of %s.",
                      who);
        readings_describe(fold, label_price, NULL);
        audit_add(fold, (struct audit_row){.verdict = VERDICT_UNRESOLVED,
                                           .rule = fare_rule(shipment),
                                           .faction = shipment->faction,
                                           .world = world,
                                           .recorded = value_number(shipment->paid.given
                                                                        ? shipment->paid.value +
                                                                              shipment->ally_paid
                                                                        : NO_NUMBER)});
    } else if (fold->hearing.trace) {
        buffer_format(fold_text(fold), "This shipment of %s to %s costs ", who,
                      site_title(place, shipment_spot(shipment)).text);
        label_price(fold->hearing.branches, NULL, &fold->text);
        buffer_add_byte(&fold->text, '.');
        conclude(fold, (struct trace_step){.rule = fare_rule(shipment),
                                           .world = world,
                                           .factions = (uint32_t)BIT(shipment->faction)});
    }
}

/* What a fare that is left out may have paid to Guild, and to Junction's occupier. A log drops a
 * `paid` of 0, so a receipt for the Fremen's arrival is held against that. */
static void allow_fare(struct fold *fold, const struct shipment_event *shipment, struct span untold)
{
    const struct game *game = &fold->game;
    const struct standing *junction = &game->standings[PLACE_JUNCTION];
    struct cargo cargo = cargo_of(game, shipment);
    bool arrives = is_fremen_arrival(&cargo);
    uint16_t certain = 0;
    uint32_t occupiers =
        junction->contested ? standing_candidates(junction, &game->answers, &certain) : 0;
    struct derived_receipt most = {REASON_SHIPPING_INCOME, 0, shipment->faction, FACTION_GUILD,
                                   untold.most};
    if (!arrives)
        receipts_allow(fold, &most);
    books_note_allowed(fold, &most, untold.least);
    FOR_EACH_BIT (occupier, occupiers & ALL_FACTIONS) {
        most = (struct derived_receipt){REASON_OCCUPIER_SHARE, PLACE_JUNCTION, shipment->faction,
                                        occupier, half_up(untold.most)};
        if (!arrives)
            receipts_allow(fold, &most);
        books_note_allowed(fold, &most, 0);
    }
}

static void settle_shipment(struct fold *fold, const struct shipment_event *shipment)
{
    struct span untold = {LIMIT_SPICE, 0};
    for (size_t i = 0; i < fold->hearing.count; i++) {
        const int64_t *figures = fold->hearing.branches[i].figures;
        untold = (struct span){least_of(untold.least, figures[FIGURE_SURELY]),
                               most_of(untold.most, figures[FIGURE_UNTOLD])};
    }
    bool priced = fold->auditing && fold->hearing.branches->figures[FIGURE_PRICES];
    bool open = priced && shipment_is_priced(shipment) && !readings_agree(fold, FIGURE_PRICES);
    if (priced && shipment_is_priced(shipment))
        count_ruling(fold, shipment->paid.given);
    if (open || (priced && fold->hearing.trace && readings_agree(fold, FIGURE_PRICES)))
        tell_fare(fold, shipment, open);
    settle_outcome(fold, open);
    if (untold.most > 0 && board_seats(&fold->game.board, FACTION_GUILD))
        allow_fare(fold, shipment, untold);
}

static void settle_harvest(struct fold *fold, const struct harvest_event *harvest)
{
    bool right = settled_figure(fold, FIGURE_COST) == harvest->amount;
    fold->projection->compared +=
        harvest->spot && fold->hearing.branches->figures[FIGURE_COST] != NO_FIGURE;
    settle_outcome(fold, false);
    if (right)
        conclude_otherwise(fold,
                           (struct trace_step){.rule = RULE_HARVEST_AMOUNT,
                                               .factions = (uint32_t)BIT(harvest->faction)},
                           "%s rightly collects %d spice %s %s.", faction_title(harvest->faction),
                           harvest->amount, harvest->spot ? "in" : "on",
                           site_title(PLACE_ARRAKIS, harvest->spot).text);
}

static void settle_revival(struct fold *fold, const struct event *event)
{
    const struct revival_event *revival = &event->revival;
    if (!revival->leader && revival->source != SOURCE_NEXUS && revival->source != SOURCE_EDIT) {
        count_ruling(fold, revival->free.given);
        count_ruling(fold, revival->paid.given);
    }
    revivals_settle(fold, revival);
    if (fold->game.battle.place && revival->faction == FACTION_EMPEROR) {
        hear_event(fold, judge_return_in_battle, event, 0);
        settle_outcome(fold, false);
    }
}

static void offer_refunds(struct fold *fold)
{
    FOR_EACH_BIT (faction, fold->game.board.factions) {
        if (fold->game.this_turn.usage[faction].counters == 0)
            continue;
        hear_event(fold, refund_recruits, NULL, faction);
        receipts_doubt(fold, REASON_REFUND, 0);
        if (fold->hearing.reading.lost)
            tally_lose(game_tally(&fold->game, TALLY(faction, TALLY_FREE_USED)));
        settle_outcome(fold, false);
    }
}

/* Tells the trace that a ruling found nothing to say. */
static void approve(struct fold *fold, const struct event *event)
{
    struct trace_step step = {.factions = event_factions(event)};
    if (event->type == EVENT_OCCUPIER) {
        step.rule = RULE_OCCUPATION_OCCUPIER;
        step.world = event->occupier.world;
        conclude_otherwise(fold, step, "The record is right: %s is occupied by %s.",
                           place_title(step.world), faction_title(event->occupier.faction));
    } else if (event->type == EVENT_QUALIFICATION) {
        step.rule = RULE_OCCUPATION_QUALIFICATION;
        step.world = event->qualification.world;
        conclude_otherwise(fold, step, "The record is right: %s qualified on %s.",
                           faction_title(event->qualification.faction), place_title(step.world));
    } else if (fold->hearing.trace->count > fold->hearing.trace->ruling_start) {
        conclude_otherwise(fold, step, "This breaks no rule, and pays nobody.");
    }
}

/* With `from_purse`, the books will have their say on it. */
static BY_TYPE void settle(struct fold *fold, const struct event *event, int type, bool from_purse)
{
    if (type == EVENT_REVIVAL) {
        settle_revival(fold, event);
        return;
    }
    if (type == EVENT_SHIPMENT)
        settle_shipment(fold, &event->shipment);
    else if (type == EVENT_HARVEST)
        settle_harvest(fold, &event->harvest);
    else
        settle_outcome(fold, false);
    fold->projection->compared +=
        !event->exempt && (type == EVENT_QUALIFICATION || type == EVENT_OCCUPIER);
    if (fold->hearing.trace && !event->exempt && !from_purse)
        approve(fold, event);
}

static BY_TYPE enum status play(struct fold *fold, int type, rule_function *rule, int subject,
                                struct error *error)
{
    const struct event *event = fold->entry->event;
    if (rule)
        hear_event(fold, rule, event, subject);
    uint32_t payers = fold->auditing || fold->books.kept ? books_note(fold, type) : 0;
    TRY(game_apply_as(&fold->game, event, type, error));
    if (rule)
        settle(fold, event, type, payers & fold->books.counted);
    if (payers || fold->books.kept)
        books_follow(fold, type, payers);
    return STATUS_OK;
}

/* An event that may change who is on a world, or decide who occupies `site`. */
static BY_TYPE enum status play_on_board(struct fold *fold, int type, rule_function *rule, int site,
                                         struct error *error)
{
    TRY(play(fold, type, rule, 0, error));
    uint32_t touched = (fold->game.board.changed | BIT(site)) & fold->game.active;
    if (touched)
        occupation_observe(fold, touched);
    return STATUS_OK;
}

static enum status play_share(struct fold *fold, const struct share_event *share,
                              struct error *error)
{
    int ally = fold->game.board.ally[share->faction];
    bool waits = share_must_wait(&fold->game, share);
    if (waits)
        reconcile_keep(fold, &fold->reconciler.shares, ally);
    return play(fold, EVENT_SHARE, waits ? NULL : judge_share, ally, error);
}

static enum status play_effect(struct fold *fold, struct error *error)
{
    bool had_recruits = in_force(&fold->game, EFFECT_RECRUITS);
    TRY(play(fold, EVENT_EFFECT, judge_effect, 0, error));
    if (!had_recruits && in_force(&fold->game, EFFECT_RECRUITS))
        offer_refunds(fold);
    return STATUS_OK;
}

static BY_TYPE enum status play_as(struct fold *fold, int type, struct error *error)
{
    const struct event *event = fold->entry->event;
    unchecked_play(fold, type);
    switch (type) {
    case EVENT_RECEIPT:
        if (is_claim_of_battle(fold))
            battle_note_claim(fold, &event->receipt);
        if (fold->books.kept)
            books_note(fold, type);
        if (fold->auditing)
            reconcile_keep(fold, &fold->reconciler.claims, 0);
        return board_apply_as(&fold->game.board, event, type, error);
    case EVENT_FORCES:
        return play_on_board(fold, type, cause_rules[event->forces.cause], event->forces.place,
                             error);
    case EVENT_SHIPMENT:
        return play_on_board(fold, type, judge_shipment, shipment_destination(&event->shipment),
                             error);
    case EVENT_REVIVAL:
        return play_on_board(fold, type, judge_revival, 0, error);
    case EVENT_NO_FIELD:
        return play_on_board(fold, EVENT_NO_FIELD, judge_no_field, event->no_field.place, error);
    case EVENT_SHARE:
        return play_share(fold, &event->share, error);
    case EVENT_EFFECT:
        return play_effect(fold, error);
    case EVENT_BATTLE:
        follow_up_battle(fold);
        battle_open(fold);
        break;
    default:
        break;
    }
    return play(fold, type, event_rules[type], 0, error);
}

/* The commonest types each get a copy of the whole way, so that their type is looked at once. */
// clang-format off
#define COMMON_TYPES(X) \
    X(RECEIPT) X(FORCES) X(SHIPMENT) X(REVIVAL) X(PURCHASE) X(HARVEST) X(CHARITY) X(TECH_TOKEN) \
    X(EFFECT) X(PURSE) X(PILE)
// clang-format on

#define PLAYER(type)                                                                               \
    static enum status play_##type(struct fold *fold, struct error *error)                         \
    {                                                                                              \
        return play_as(fold, EVENT_##type, error);                                                 \
    }
COMMON_TYPES(PLAYER)

APART static enum status play_any(struct fold *fold, struct error *error)
{
    return play_as(fold, fold->entry->event->type, error);
}

enum status play_event(struct fold *fold, struct error *error)
{
#define ENTRY(type) [EVENT_##type] = play_##type,
    static enum status (*const players[EVENT_SLOTS])(struct fold *,
                                                     struct error *) = {COMMON_TYPES(ENTRY)};
    int type = fold->entry->event->type;
    return (players[type] ? players[type] : play_any)(fold, error);
}
