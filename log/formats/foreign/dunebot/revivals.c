/* Counters that leave the Tanks, and the terms on which they do. */
#include "log/formats/foreign/dunebot/infer_events.h"

enum { USUAL_LIMIT = 3, GRANTED_RATE = 3, RECRUITS_LIMIT = 7, GHOLA_COUNTERS = 5 };

static struct revival_event returned(const struct story *story, int faction)
{
    const uint8_t *was = story->scribe.board.counters[PLACE_TANKS][faction];
    const uint8_t *now = story->target.counters[PLACE_TANKS][faction];
    return (struct revival_event){.faction = faction,
                                  .normal = was[NORMAL] - least(was[NORMAL], now[NORMAL]),
                                  .elite = was[ELITE] - least(was[ELITE], now[ELITE])};
}

/* The set of factions that revive, if the save moves counters in no other way; else 0. Sardaukar
 * that the bot takes for normal counters return to Kaitain. */
static uint32_t revivers(const struct story *story)
{
    uint32_t factions = 0;
    for (uint32_t i = 0; i < story->moves.count; i++) {
        const struct move *move = &story->moves.items[i];
        const struct board *board = &story->scribe.board;
        bool home = move->to == board_home(board, move->faction, NORMAL) ||
                    (move->normal == 0 && move->to == board_home(board, move->faction, ELITE));
        if (move->from != PLACE_TANKS || !home)
            return 0;
        factions |= BIT(move->faction);
    }
    return factions;
}

static void write_revival(struct story *story, struct revival_event revival, const char *text)
{
    if (revival.normal + revival.elite == 0)
        return;
    scribe_write(&story->scribe,
                 (struct event){.type = EVENT_REVIVAL, .text = text, .revival = revival});
    story->memory.may_deploy &= ~BIT(revival.faction);
    story->memory.may_deploy |= revival.free.value > 0 ? BIT(revival.faction) : 0;
}

void revivals_edit(struct story *story, const char *text)
{
    FOR_EACH_BIT (faction, story->scribe.board.factions) {
        struct revival_event revival = returned(story, faction);
        revival.source = SOURCE_EDIT;
        write_revival(story, revival, text);
    }
}

static void write_effect(struct story *story, struct effect_event effect)
{
    if (!story_seats(story, effect.faction))
        effect.faction = 0;
    scribe_write(&story->scribe, (struct event){.type = EVENT_EFFECT, .effect = effect});
}

/* What a faction may give its ally, the bot always gives. */
static void follow_grant(struct story *story, int effect, int giver, uint8_t *holder)
{
    uint8_t ally = story->scribe.board.ally[giver];
    if (ally == *holder)
        return;
    if (*holder)
        write_effect(story, (struct effect_event){effect, giver, *holder, .ended = true});
    if (ally)
        write_effect(story, (struct effect_event){effect, giver, ally, .ended = false});
    *holder = ally;
}

static void follow_limit(struct story *story, int faction)
{
    uint8_t *held = &story->memory.limits[faction];
    uint8_t limit = story->after->seats[faction].limit;
    if (limit <= USUAL_LIMIT || limit > COUNTERS)
        limit = 0;
    if (limit != *held)
        write_effect(story, (struct effect_event){EFFECT_TLEILAXU_LIMIT,
                                                  FACTION_TLEILAXU,
                                                  faction,
                                                  .ended = limit == 0,
                                                  {limit, limit != 0}});
    *held = limit;
}

void revivals_follow_terms(struct story *story)
{
    const struct snapshot *after = story->after;
    struct phase_memory *memory = &story->memory;
    if (memory->phase != PHASE_REVIVAL)
        return;
    if (!memory->recruits && (after->recruits || story->action.deed == DEED_RECRUITS)) {
        memory->recruits = true;
        write_effect(story, (struct effect_event){.effect = EFFECT_RECRUITS,
                                                  .faction = after->recruits_holder});
    }
    follow_grant(story, EFFECT_FREMEN_GRANT, FACTION_FREMEN, &memory->grantee);
    follow_grant(story, EFFECT_TLEILAXU_DISCOUNT, FACTION_TLEILAXU, &memory->discounted);
    uint32_t unlimited = BIT(FACTION_TLEILAXU) | BIT(FACTION_CHOAM);
    FOR_EACH_BIT (faction, story->scribe.board.factions & ~unlimited)
        follow_limit(story, faction);
}

/* Before the phase had a record and a third part, its last step made the free revivals. */
bool revivals_are_free(const struct story *story)
{
    const struct snapshot *before = story->before;
    const struct snapshot *after = story->after;
    if (before->step != STEP_REVIVAL || before->sub_phase >= SUB_PHASE_PAID_REVIVALS)
        return false;
    if (after->step == STEP_REVIVAL)
        return after->sub_phase >= SUB_PHASE_PAID_REVIVALS;
    return !before->tracks_revival;
}

static int bots_free_rate(const struct story *story, int faction)
{
    const struct seat *seat = &story->before->seats[faction];
    int rate = (story->memory.grantee == faction ? GRANTED_RATE : seat->free_rate) + !seat->high;
    return story->memory.recruits ? least(2 * rate, RECRUITS_LIMIT) : rate;
}

/* Where other actions may hide in the save, a revival counts as free only if it is just what the
 * bot would have given: its rate, or all the normal counters that there were. */
static bool is_surely_free(const struct story *story, const struct revival_event *revival)
{
    int faction = revival->faction;
    int unused = bots_free_rate(story, faction) - revival->normal - revival->elite;
    if (story->gains.of[faction] < 0)
        return false;
    return !story->crowded || unused == 0 ||
           (unused > 0 && story->target.counters[PLACE_TANKS][faction][NORMAL] == 0);
}

static bool explain_free(struct story *story)
{
    uint32_t factions = revivers(story);
    if (factions == 0 && story->moves.count > 0)
        return false;
    bool all_sure = true;
    FOR_EACH_BIT (faction, story->scribe.board.factions) {
        struct revival_event revival = returned(story, faction);
        bool sure = is_surely_free(story, &revival);
        all_sure &= sure;
        story->memory.quota_known |= sure ? BIT(faction) : 0;
        revival.source = sure ? SOURCE_NORMAL : SOURCE_EDIT;
        revival.free = (struct maybe){sure ? revival.normal + revival.elite : 0, sure};
        revival.paid.given = sure;
        write_revival(story, revival, sure ? NULL : "The saves do not show how many were free.");
    }
    story->crowded |= !all_sure;
    int income = story->gains.of[FACTION_TLEILAXU];
    if (!story_seats(story, FACTION_TLEILAXU) || factions == 0)
        return true;
    if (story->crowded)
        income_note_misfits(story, "the free revivals", BIT(FACTION_TLEILAXU));
    else
        scribe_receipt(&story->scribe, (struct receipt_event){.reason = REASON_TLEILAXU_FREE,
                                                              .to = FACTION_TLEILAXU,
                                                              .amount = income});
    return true;
}

/* A price is proven if only its payer lost spice, and only Tleilaxu gained, by all of it. */
static bool find_price(const struct story *story, int payer, struct revival_event *revival)
{
    struct gains gains = {0};
    int price = -story->gains.of[payer];
    gains.of[payer] = -price;
    if (payer != FACTION_TLEILAXU)
        gains.of[FACTION_TLEILAXU] = price;
    if (price < 0 || story_misfits(story, &gains) != 0)
        return false;
    revival->paid = given(price);
    return true;
}

static bool explain_bought(struct story *story, struct revival_event revival)
{
    int payer = revival.faction;
    if (story->action.deed == DEED_BUY_CYBORGS) {
        if (revival.faction != FACTION_IXIANS)
            return false;
        revival.bonus = revival.normal;
        revival.normal = 0;
    }
    /* For an ally's Cyborgs the bot may buy fewer than were asked for. */
    int missing = story->action.number - revival.normal - revival.elite;
    if (story->action.deed == DEED_BUY_FOR_ALLY) {
        payer = FACTION_EMPEROR;
        revival.source = SOURCE_EMPEROR_ALLY;
        if (story->scribe.board.ally[payer] != revival.faction || missing < 0)
            return false;
    } else if (missing != 0 || revival.normal + revival.elite == 0) {
        return false;
    } else if (story->memory.quota_known & BIT(revival.faction)) {
        revival.free = given(0);
    } else {
        revival.source = SOURCE_EDIT;
    }
    bool proven = find_price(story, payer, &revival);
    bool judged = revival.source != SOURCE_EDIT;
    write_revival(story, revival,
                  judged ? NULL : "Bought after free revivals that were not saved.");
    if (!proven)
        scribe_note(&story->scribe, "The balances do not prove what that revival cost.");
    else if (judged && story->gains.of[FACTION_TLEILAXU] > 0)
        scribe_receipt(&story->scribe,
                       (struct receipt_event){REASON_TLEILAXU_PAYMENT, FACTION_TLEILAXU,
                                              revival.paid.value, 0, payer});
    return true;
}

/* The moderator's paid Cyborgs bring their Suboids like anyone's. */
static void explain_by_hand(struct story *story, struct revival_event revival)
{
    int asked = story->action.number;
    revival.source = SOURCE_EDIT;
    if (revival.faction == FACTION_IXIANS && revival.elite > 0 && asked >= 0 &&
        asked < revival.normal) {
        revival.bonus = revival.normal - asked;
        revival.normal = asked;
    }
    find_price(story, revival.faction, &revival);
    write_revival(story, revival, "By a moderator.");
}

static bool explain(struct story *story)
{
    int deed = story->action.deed;
    if (revivals_are_free(story))
        return (deed == DEED_STEP || deed == DEED_RECRUITS || deed == DEED_UNMUTE ||
                deed == DEED_OTHER) &&
               explain_free(story);
    struct revival_event revival = returned(story, set_only(revivers(story)));
    if (revival.faction == 0)
        return false;
    if (deed == DEED_BUY_FORCES || deed == DEED_BUY_CYBORGS || deed == DEED_BUY_FOR_ALLY)
        return explain_bought(story, revival);
    if (deed == DEED_EDIT_REVIVAL) {
        explain_by_hand(story, revival);
        return true;
    }
    if ((deed != DEED_MENU && deed != DEED_POWER) || story->crowded ||
        revival.normal + revival.elite > GHOLA_COUNTERS)
        return false;
    revival.source = deed == DEED_MENU ? SOURCE_GHOLA : SOURCE_AMBASSADOR;
    write_revival(story, revival, NULL);
    return true;
}

bool revivals_explain(struct story *story)
{
    if (!explain(story))
        return false;
    story_recount(story);
    scribe_forces(&story->scribe, CAUSE_EDIT, 0, &story->moves,
                  "The bot holds these elites as normal counters.");
    return true;
}
