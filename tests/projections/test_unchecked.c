/* No kind of event passes in silence: a rule can find fault with it, or it is listed as not
 * checked, or it is named here as bookkeeping. Random games supply the events. */
#include "core/event_table.h"
#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static const uint64_t bookkeeping =
    BIT(EVENT_GAME) | BIT(EVENT_POSITION) | BIT(EVENT_PHASE) | BIT(EVENT_END) | BIT(EVENT_NOTE) |
    BIT(EVENT_RULING) | BIT(EVENT_CORRECTION) | BIT(EVENT_REWIND) | BIT(EVENT_REVIVAL_REQUEST) |
    BIT(EVENT_REVIVAL_STOPPED) | BIT(EVENT_STORM) | BIT(EVENT_PILE) | BIT(EVENT_ADVISORS);

struct fate {
    int played, faulted, listed;
};

/* By type; and by cause, source, effect or power. */
static struct fate fates[EVENT_SLOTS][SET_BITS];
static struct random_game game;
static struct projection projection;

static const struct names *kinds_of(int type)
{
    return type == EVENT_FORCES    ? &cause_names
           : type == EVENT_REVIVAL ? &source_names
           : type == EVENT_EFFECT  ? &effect_names
           : type == EVENT_POWER   ? &power_names
                                   : NULL;
}

static int kind_of(const struct event *event)
{
    return event->type == EVENT_FORCES    ? event->forces.cause
           : event->type == EVENT_REVIVAL ? event->revival.source
           : event->type == EVENT_EFFECT  ? event->effect.effect
           : event->type == EVENT_POWER   ? event->power.power
                                          : 0;
}

/* What only ends something, or gives a token its first holder, keeps the record too. */
static bool keeps_record(const struct event *event, int32_t *holders)
{
    if (event->type == EVENT_EFFECT)
        return event->effect.ended;
    if (event->type != EVENT_TECH_TOKEN)
        return false;
    int holder = holders[event->tech_token.token];
    holders[event->tech_token.token] = event->tech_token.faction;
    return !holder || holder == event->tech_token.faction;
}

static void note_fates(void)
{
    int32_t holders[TOKEN_SLOTS] = {0};
    logs_fold(&projection, &game.log, (struct fold_plan){0});
    HOLDS(&game, projection.unchecked == (int64_t)projection.rows[VIEW_UNCHECKED].count,
          "the count is that of the rows");
    for (int32_t seq = 0; (size_t)seq < game.log.count; seq++) {
        const struct event *event = &game.log.events[seq];
        int faults = 0;
        int listings = 0;
        FOR_EACH_ROW (audit_row, row, &projection, VIEW_AUDIT)
            faults += row->seq == seq && row->verdict != VERDICT_UNRESOLVED;
        FOR_EACH_ROW (unchecked_row, row, &projection, VIEW_UNCHECKED)
            listings += row->seq == seq;
        if (keeps_record(event, holders) || event->exempt)
            continue;
        struct fate *fate = &fates[event->type][kind_of(event)];
        fate->played++;
        fate->faulted += faults > 0;
        fate->listed += listings > 0;
    }
}

/* A kind that no rule ever faults is listed every time. */
TEST(every_kind_of_event_is_judged_or_listed)
{
    const char *silent = "";
    random_games_check(&game, false, note_fates);
    for (int type = 0; type < EVENT_SLOTS; type++) {
        if (!(event_type_names.allowed & ~bookkeeping & BIT(type)))
            continue;
        const struct names *kinds = kinds_of(type);
        FOR_EACH_BIT (kind, kinds ? kinds->allowed : BIT(0)) {
            struct fate fate = fates[type][kind];
            if (fate.played == 0 || (fate.faulted == 0 && fate.listed < fate.played))
                silent = test_format("%s\n%s %s: %d played, %d listed", silent,
                                     event_type_names.words[type], kinds ? kinds->words[kind] : "",
                                     fate.played, fate.listed);
        }
    }
    EXPECT(!*silent, "neither judged nor listed:%s", silent);
    projection_free(&projection);
}

/* Every play of a game is made exempt: then each is listed once, and none has a fault. */
static void exempt_every_play(void)
{
    for (size_t seq = 0; seq < game.log.count; seq++) {
        if (!(bookkeeping & BIT(game.log.events[seq].type)))
            game.log.events[seq].exempt = "house rule";
    }
    logs_fold(&projection, &game.log, (struct fold_plan){0});
    FOR_EACH_ROW (audit_row, row, &projection, VIEW_AUDIT)
        HOLDS(&game,
              !game.log.events[row->seq].exempt ||
                  (row->reason && row->verdict == VERDICT_UNRESOLVED),
              "seq %d: %s", row->seq, row->message);
    for (int32_t seq = 0; (size_t)seq < game.log.count; seq++) {
        int listings = 0;
        FOR_EACH_ROW (unchecked_row, row, &projection, VIEW_UNCHECKED)
            listings += row->seq == seq;
        HOLDS(&game, !game.log.events[seq].exempt || listings == 1, "seq %d is listed %d times",
              seq, listings);
    }
}

TEST(an_exempt_play_is_listed_and_never_faulted)
{
    random_games_check(&game, false, exempt_every_play);
    projection_free(&projection);
}
