/* Counters that leave the Tanks, and the terms on which they do. */
#include "log/formats/foreign/dunebot/infer_events.h"

enum { USUAL_LIMIT = 3, GRANTED_RATE = 3, RECRUITS_LIMIT = 7, GHOLA_COUNTERS = 5 };

static struct revival_event returned(const struct inference *inference, int faction)
{
    const uint8_t *was = inference->builder.board.counters[PLACE_TANKS][faction];
    const uint8_t *now = inference->target.counters[PLACE_TANKS][faction];
    return (struct revival_event){.faction = faction,
                                  .normal = was[NORMAL] - least(was[NORMAL], now[NORMAL]),
                                  .elite = was[ELITE] - least(was[ELITE], now[ELITE])};
}

/* The set of factions that revive, if the save moves counters in no other way; else 0. Sardaukar
 * that the bot takes for normal counters return to Kaitain. */
static uint32_t revivers(const struct inference *inference)
{
    uint32_t factions = 0;
    for (uint32_t i = 0; i < inference->moves.count; i++) {
        const struct move *move = &inference->moves.items[i];
        const struct board *board = &inference->builder.board;
        bool home = move->to == board_home(board, move->faction, NORMAL) ||
                    (move->normal == 0 && move->to == board_home(board, move->faction, ELITE));
        if (move->from != PLACE_TANKS || !home)
            return 0;
        factions |= BIT(move->faction);
    }
    return factions;
}

static void write_revival(struct inference *inference, struct revival_event revival,
                          const char *text)
{
    if (revival.normal + revival.elite == 0)
        return;
    builder_write(&inference->builder,
                  (struct event){.type = EVENT_REVIVAL, .text = text, .revival = revival});
    inference->memory.may_deploy &= ~BIT(revival.faction);
    inference->memory.may_deploy |= revival.free.value > 0 ? BIT(revival.faction) : 0;
}

void revivals_edit(struct inference *inference, const char *text)
{
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        struct revival_event revival = returned(inference, faction);
        revival.source = SOURCE_EDIT;
        write_revival(inference, revival, text);
    }
}

static void write_effect(struct inference *inference, struct effect_event effect)
{
    if (!inference_seats(inference, effect.faction))
        effect.faction = 0;
    builder_write(&inference->builder, (struct event){.type = EVENT_EFFECT, .effect = effect});
}

/* What a faction may give its ally, the bot always gives. */
static void follow_grant(struct inference *inference, int effect, int giver, uint8_t *holder)
{
    uint8_t ally = inference->builder.board.ally[giver];
    if (ally == *holder)
        return;
    if (*holder)
        write_effect(inference, (struct effect_event){effect, giver, *holder, .ended = true});
    if (ally)
        write_effect(inference, (struct effect_event){effect, giver, ally, .ended = false});
    *holder = ally;
}

static void follow_limit(struct inference *inference, int faction)
{
    uint8_t *held = &inference->memory.limits[faction];
    uint8_t limit = inference->after->seats[faction].limit;
    if (limit <= USUAL_LIMIT || limit > COUNTERS)
        limit = 0;
    if (limit != *held)
        write_effect(inference, (struct effect_event){EFFECT_TLEILAXU_LIMIT,
                                                      FACTION_TLEILAXU,
                                                      faction,
                                                      .ended = limit == 0,
                                                      {limit, limit != 0}});
    *held = limit;
}

void revivals_follow_terms(struct inference *inference)
{
    const struct snapshot *after = inference->after;
    struct phase_memory *memory = &inference->memory;
    if (memory->phase != PHASE_REVIVAL)
        return;
    if (!memory->recruits && (after->recruits || inference->action.deed == DEED_RECRUITS)) {
        memory->recruits = true;
        write_effect(inference, (struct effect_event){.effect = EFFECT_RECRUITS,
                                                      .faction = after->recruits_holder});
    }
    follow_grant(inference, EFFECT_FREMEN_GRANT, FACTION_FREMEN, &memory->grantee);
    follow_grant(inference, EFFECT_TLEILAXU_DISCOUNT, FACTION_TLEILAXU, &memory->discounted);
    uint32_t unlimited = BIT(FACTION_TLEILAXU) | BIT(FACTION_CHOAM);
    FOR_EACH_BIT (faction, inference->builder.board.factions & ~unlimited)
        follow_limit(inference, faction);
}

/* Before the phase had a record and a third part, its last step made the free revivals. */
bool revivals_are_free(const struct inference *inference)
{
    const struct snapshot *before = inference->before;
    const struct snapshot *after = inference->after;
    if (before->step != STEP_REVIVAL || before->sub_phase >= SUB_PHASE_PAID_REVIVALS)
        return false;
    if (after->step == STEP_REVIVAL)
        return after->sub_phase >= SUB_PHASE_PAID_REVIVALS;
    return !before->tracks_revival;
}

static int bots_free_rate(const struct inference *inference, int faction)
{
    const struct seat *seat = &inference->before->seats[faction];
    int rate =
        (inference->memory.grantee == faction ? GRANTED_RATE : seat->free_rate) + !seat->high;
    return inference->memory.recruits ? least(2 * rate, RECRUITS_LIMIT) : rate;
}

/* Where other actions may hide in the save, a revival counts as free only if it is just what the
 * bot would have given: its rate, or all the normal counters that there were. */
static bool is_surely_free(const struct inference *inference, const struct revival_event *revival)
{
    int faction = revival->faction;
    int unused = bots_free_rate(inference, faction) - revival->normal - revival->elite;
    if (inference->gains.of[faction] < 0)
        return false;
    return !(inference->crowded || inference->action.unnamed) || unused == 0 ||
           (unused > 0 && inference->target.counters[PLACE_TANKS][faction][NORMAL] == 0);
}

static bool explain_free(struct inference *inference)
{
    uint32_t factions = revivers(inference);
    if (factions == 0 && inference->moves.count > 0)
        return false;
    bool all_sure = true;
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        struct revival_event revival = returned(inference, faction);
        bool sure = is_surely_free(inference, &revival);
        all_sure &= sure;
        inference->memory.quota_known |= sure ? BIT(faction) : 0;
        revival.source = sure ? SOURCE_NORMAL : SOURCE_EDIT;
        revival.free = (struct maybe){sure ? revival.normal + revival.elite : 0, sure};
        revival.paid.given = sure;
        write_revival(inference, revival,
                      sure ? NULL : "The saves do not show how many were free.");
    }
    inference->crowded |= !all_sure;
    int income = inference->gains.of[FACTION_TLEILAXU];
    if (!inference_seats(inference, FACTION_TLEILAXU) || factions == 0)
        return true;
    if (inference->crowded)
        income_note_misfits(inference, "the free revivals", BIT(FACTION_TLEILAXU));
    else
        builder_receipt(&inference->builder, REASON_TLEILAXU_FREE, FACTION_TLEILAXU, income, 0, 0);
    return true;
}

/* A price is proven if only its payer lost spice, and only Tleilaxu gained, by all of it. */
static bool find_price(const struct inference *inference, int payer, struct revival_event *revival)
{
    struct gains gains = {0};
    int price = -inference->gains.of[payer];
    gains.of[payer] = -price;
    if (payer != FACTION_TLEILAXU)
        gains.of[FACTION_TLEILAXU] = price;
    if (price < 0 || inference_misfits(inference, &gains) != 0)
        return false;
    revival->paid = given(price);
    return true;
}

static bool explain_bought(struct inference *inference, struct revival_event revival)
{
    int payer = revival.faction;
    if (inference->action.deed == DEED_BUY_CYBORGS) {
        if (revival.faction != FACTION_IXIANS)
            return false;
        revival.bonus = revival.normal;
        revival.normal = 0;
    }
    /* For an ally's Cyborgs the bot may buy fewer than were asked for. */
    int missing = inference->action.number - revival.normal - revival.elite;
    if (inference->action.deed == DEED_BUY_FOR_ALLY) {
        payer = FACTION_EMPEROR;
        revival.source = SOURCE_EMPEROR_ALLY;
        if (inference->builder.board.ally[payer] != revival.faction || missing < 0)
            return false;
    } else if (missing != 0 || revival.normal + revival.elite == 0) {
        return false;
    } else if (inference->memory.quota_known & BIT(revival.faction)) {
        revival.free = given(0);
    } else {
        revival.source = SOURCE_EDIT;
    }
    bool proven = find_price(inference, payer, &revival);
    bool judged = revival.source != SOURCE_EDIT;
    write_revival(inference, revival,
                  judged ? NULL : "Bought after free revivals that were not saved.");
    if (!proven)
        builder_note(&inference->builder, "The balances do not prove what that revival cost.");
    else if (judged && inference->gains.of[FACTION_TLEILAXU] > 0)
        builder_receipt(&inference->builder, REASON_TLEILAXU_PAYMENT, FACTION_TLEILAXU,
                        revival.paid.value, 0, payer);
    return true;
}

/* The moderator's paid Cyborgs bring their Suboids like anyone's. */
static void explain_by_hand(struct inference *inference, struct revival_event revival)
{
    int asked = inference->action.number;
    revival.source = SOURCE_EDIT;
    if (revival.faction == FACTION_IXIANS && revival.elite > 0 && asked >= 0 &&
        asked < revival.normal) {
        revival.bonus = revival.normal - asked;
        revival.normal = asked;
    }
    find_price(inference, revival.faction, &revival);
    write_revival(inference, revival, "By a moderator.");
}

static bool explain(struct inference *inference)
{
    int deed = inference->action.deed;
    if (revivals_are_free(inference))
        return (deed == DEED_STEP || deed == DEED_RECRUITS || deed == DEED_UNMUTE ||
                deed == DEED_OTHER) &&
               explain_free(inference);
    struct revival_event revival = returned(inference, set_only(revivers(inference)));
    if (revival.faction == 0)
        return false;
    if (deed == DEED_BUY_FORCES || deed == DEED_BUY_CYBORGS || deed == DEED_BUY_FOR_ALLY)
        return explain_bought(inference, revival);
    if (deed == DEED_EDIT_REVIVAL) {
        explain_by_hand(inference, revival);
        return true;
    }
    if ((deed != DEED_MENU && deed != DEED_POWER) || inference->crowded ||
        revival.normal + revival.elite > GHOLA_COUNTERS)
        return false;
    revival.source = deed == DEED_MENU ? SOURCE_GHOLA : SOURCE_AMBASSADOR;
    write_revival(inference, revival, NULL);
    return true;
}

bool revivals_explain(struct inference *inference)
{
    if (!explain(inference))
        return false;
    inference_recount(inference);
    builder_forces(&inference->builder, CAUSE_EDIT, 0, &inference->moves,
                   "The bot holds these elites as normal counters.");
    return true;
}

/* The one faction that has more leaders, now that one has left the Tanks; or 0. */
static int leaders_reviver(const struct inference *inference)
{
    uint32_t revivers = 0;
    FOR_EACH_BIT (faction, inference->builder.board.factions) {
        if (inference->after->seats[faction].leaders > inference->before->seats[faction].leaders)
            revivers |= BIT(faction);
    }
    return inference->after->leaders_dead + 1 == inference->before->leaders_dead
               ? set_only(revivers)
               : 0;
}

/* The moderator's command also stands in for cards, so outside Revival its right is unknown. */
void revivals_leader(struct inference *inference)
{
    int deed = inference->action.deed;
    struct revival_event revival = {
        .faction = leaders_reviver(inference), .source = SOURCE_EDIT, .leader = true};
    if (!inference_is_whole(inference) || !revival.faction)
        return;
    bool priced =
        !inference->crowded &&
        memcmp(&inference->before->census, &inference->after->census, sizeof(struct census)) == 0 &&
        find_price(inference, revival.faction, &revival);
    if (priced && deed == DEED_REVIVE_LEADER && inference->memory.phase == PHASE_REVIVAL)
        revival.source = SOURCE_NORMAL;
    else if (priced && (deed == DEED_MENU || deed == DEED_POWER))
        revival.source = deed == DEED_MENU ? SOURCE_GHOLA : SOURCE_AMBASSADOR;
    const char *text =
        deed == DEED_REVIVE_LEADER ? "By a moderator." : "The saves do not show how.";
    builder_write(&inference->builder,
                  (struct event){.type = EVENT_REVIVAL,
                                 .text = revival.source == SOURCE_EDIT ? text : NULL,
                                 .revival = revival});
    if (revival.source == SOURCE_NORMAL && inference->gains.of[FACTION_TLEILAXU] > 0)
        builder_receipt(&inference->builder, REASON_TLEILAXU_PAYMENT, FACTION_TLEILAXU,
                        revival.paid.value, 0, revival.faction);
}
