/* What the engine records having paid in a turn. */
#include "core/limits.h"
#include "log/formats/foreign/quintine/state.h"

enum { GIEDI_BONUS = 2 };

static const struct json *income_entry(const struct state *state, int turn)
{
    JSON_FOR_EACH (entry, json_member(state->root, "homeworldOccupiedIncomeHistory")) {
        if (state_equals(entry, "turn", turn))
            return entry;
    }
    const struct json *pending = json_member(state->root, "pendingHomeworldOccupiedIncome");
    return state_equals(pending, "turn", turn) ? pending : NULL;
}

static enum status check_list(const struct state *state, const struct json *object, const char *key)
{
    const struct json *list = json_member(object, key);
    if (list && !json_is(list, JSON_ARRAY))
        return error_input(state->error, "`%s` is not a list", key);
    JSON_FOR_EACH (item, list) {
        if (!json_is(item, JSON_OBJECT))
            return error_input(state->error, "an item of `%s` is not an object", key);
    }
    return STATUS_OK;
}

static enum status check_turn(const struct state *state, const struct json *record)
{
    int turn = 0;
    return state_number(state, record, "turn", state->turn, &turn);
}

static enum status check_receipt(const struct state *state, const struct json *receipt)
{
    if (!json_says(receipt, "status", "settled") && !json_says(receipt, "status", "pending") &&
        !json_says(receipt, "status", "blocked"))
        return error_input(state->error, "expected the `status` `settled`, `pending` or `blocked`");
    TRY(check_list(state, receipt, "credits"));
    JSON_FOR_EACH (credit, json_member(receipt, "credits")) {
        if (!state_seat(state, json_text_of(credit, "player")))
            return error_input(state->error, "the `player` of a credit is not in the game");
    }
    return STATUS_OK;
}

static enum status check_entry(const struct state *state, const struct json *entry)
{
    const struct json *queue = json_member(entry, "queue");
    const struct json *receipts = json_member(entry, "receipts");
    TRY(check_turn(state, entry));
    TRY(check_list(state, entry, "queue"));
    TRY(check_list(state, entry, "receipts"));
    if (!queue || !receipts || queue->size != receipts->size)
        return error_input(state->error, "expected one of `receipts` for each row of `queue`");
    JSON_FOR_EACH (receipt, receipts)
        TRY(check_receipt(state, receipt));
    return STATUS_OK;
}

enum status receipts_check(const struct state *state)
{
    const struct json *pending = json_member(state->root, "pendingHomeworldOccupiedIncome");
    const struct json *ledger = json_member(state->root, "homeworldOccupiedPercentageLedger");
    const struct json *giedi = json_member(state->root, "giediCollection");
    TRY(check_list(state, state->root, "homeworldOccupiedIncomeHistory"));
    JSON_FOR_EACH (entry, json_member(state->root, "homeworldOccupiedIncomeHistory"))
        TRY(check_entry(state, entry));
    if (pending)
        TRY(check_entry(state, pending));
    if (ledger && !json_member(ledger, "receipts"))
        return error_input(state->error, "`homeworldOccupiedPercentageLedger` has no `receipts`");
    TRY(check_list(state, ledger, "receipts"));
    JSON_FOR_EACH (row, json_member(ledger, "receipts")) {
        TRY(check_turn(state, row));
        TRY(check_receipt(state, row));
    }
    return giedi ? check_turn(state, giedi) : STATUS_OK;
}

/* What each faction got from the worlds' printed spice, as occupier or as its ally. */
static enum status sum_credits(const struct state *state, const struct json *entry, int *credits)
{
    JSON_FOR_EACH (receipt, json_member(entry, "receipts")) {
        JSON_FOR_EACH (credit, json_member(receipt, "credits")) {
            int amount = 0;
            TRY(state_number(state, credit, "amount", LIMIT_SPICE, &amount));
            int *sum = &credits[state_seat(state, json_text_of(credit, "player"))];
            *sum = least(*sum + amount, LIMIT_SPICE);
        }
    }
    return STATUS_OK;
}

struct entitlement {
    int world, occupier, ally;
};

static enum status read_entitlement(const struct state *state, const struct json *row,
                                    struct entitlement *entitlement)
{
    const struct json *ally = json_member(row, "ally");
    entitlement->world = state_world(state, json_text_of(row, "world"));
    entitlement->occupier = state_seat(state, json_text_of(row, "occupier"));
    entitlement->ally = state_seat(state, json_text(ally));
    if (!entitlement->world || !entitlement->occupier || (ally && !entitlement->ally) ||
        entitlement->ally == entitlement->occupier)
        return error_input(state->error,
                           "an entitlement's `world`, `occupier` or `ally` is unknown");
    return STATUS_OK;
}

static enum status tell_occupation(struct state *state, const struct json *row,
                                   const struct json *receipt)
{
    struct entitlement due;
    int spice = 0;
    int kept = 0;
    TRY(state_count(state, row, "spice", LIMIT_SPICE, &spice));
    if (!json_says(receipt, "status", "settled") || spice == 0)
        return STATUS_OK;
    TRY(read_entitlement(state, row, &due));
    TRY(state_number(state, receipt, "ownAmount", spice, &kept));
    builder_ally(&state->builder, due.occupier, due.ally);
    builder_receipt(&state->builder, REASON_OCCUPATION, due.occupier, spice, due.world, 0);
    if (kept < spice)
        builder_write(
            &state->builder,
            (struct event){.type = EVENT_SHARE, .share = {due.occupier, due.world, spice - kept}});
    return STATUS_OK;
}

static enum status tell_southern_half(struct state *state, const struct json *row,
                                      const int *credits, int occupier, int half)
{
    struct log_builder *builder = &state->builder;
    int collected = 0;
    int kept = 0;
    if (!state->players[FACTION_FREMEN])
        return error_input(state->error, "it has a Fremen Collection, but no Fremen play");
    TRY(state_number(state, json_member(row, "source"), "amount", LIMIT_SPICE, &collected));
    TRY(state_number(state, row, "ownAmount", half, &kept));
    builder_harvest(builder, FACTION_FREMEN, HARVEST_OTHER, collected - credits[FACTION_FREMEN]);
    builder_receipt(builder, REASON_OCCUPIER_SHARE, occupier, half, PLACE_SOUTHERN_HEMISPHERE,
                    FACTION_FREMEN);
    if (kept < half)
        builder_note(builder, "%s gave its ally %d of its half of the Fremen's Collection.",
                     faction_title(occupier), half - kept);
    return STATUS_OK;
}

/* The rows of the Fremen's Collection, or all the others. Those name no buyer and no route, so they
 * cannot be a `purchase` or a `shipment`. */
static enum status tell_ledger(struct state *state, int turn, const int *credits, bool southern)
{
    const struct json *ledger = json_member(state->root, "homeworldOccupiedPercentageLedger");
    JSON_FOR_EACH (row, json_member(ledger, "receipts")) {
        struct entitlement due;
        int half = 0;
        if (!state_equals(row, "turn", turn) || !json_says(row, "status", "settled") ||
            json_says(json_member(row, "source"), "kind", "fremen-collection") != southern)
            continue;
        TRY(state_count(state, row, "occupiedAmount", LIMIT_SPICE, &half));
        if (half == 0)
            continue;
        TRY(read_entitlement(state, json_member(row, "entitlement"), &due));
        if (southern) {
            builder_open(&state->builder, turn, PHASE_COLLECTION);
            TRY(tell_southern_half(state, row, credits, due.occupier, half));
        } else {
            builder_note(&state->builder, "In turn %d, %s took %d of a payment as occupier of %s.",
                         turn, faction_title(due.occupier), half, place_title(due.world));
        }
    }
    return STATUS_OK;
}

static enum status tell_giedi(struct state *state, const struct json *giedi, const int *credits)
{
    int qualifying = 0;
    if (state_seat(state, json_text_of(giedi, "player")) != FACTION_HARKONNEN)
        return error_input(state->error, "the `player` of `giediCollection` is not Harkonnen");
    TRY(state_number(state, giedi, "qualifying", LIMIT_SPICE, &qualifying));
    builder_harvest(&state->builder, FACTION_HARKONNEN, HARVEST_DESERT,
                    qualifying - credits[FACTION_HARKONNEN]);
    if (json_flag(giedi, "awarded"))
        builder_receipt(&state->builder, REASON_GIEDI_BONUS, FACTION_HARKONNEN, GIEDI_BONUS, 0, 0);
    return STATUS_OK;
}

static enum status tell_turn(struct state *state, int turn)
{
    const struct json *entry = income_entry(state, turn);
    const struct json *giedi = json_member(state->root, "giediCollection");
    bool giedi_collects = state_equals(giedi, "turn", turn);
    int credits[FACTION_NONE] = {0};
    TRY(sum_credits(state, entry, credits));
    TRY(tell_ledger(state, turn, credits, false));
    if (entry || giedi_collects)
        builder_open(&state->builder, turn, PHASE_COLLECTION);
    const struct json *receipt = json_first(json_member(entry, "receipts"));
    JSON_FOR_EACH (row, json_member(entry, "queue")) {
        TRY(tell_occupation(state, row, receipt));
        receipt = receipt ? receipt->next : NULL;
    }
    TRY(tell_ledger(state, turn, credits, true));
    return giedi_collects ? tell_giedi(state, giedi, credits) : STATUS_OK;
}

enum status receipts_tell(struct state *state, int turn)
{
    if (tell_turn(state, turn) != STATUS_OK)
        return error_prefix(state->error, "the income of turn %d", turn);
    return STATUS_OK;
}
