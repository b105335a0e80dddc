/* On random games with no fault: saying less of a game never gives it one. */
#include <stdio.h>

#include "tests/projections/logs.h"
#include "tests/projections/random_game.h"
#include "tests/support/test.h"

static const struct fold_plan audit = {.views = BIT(VIEW_AUDIT)};
static struct random_game game;
static struct game_log vague;
static struct projection projection;
static int rarity, met;

static bool now_and_then(void)
{
    return random_one_in(&game.random, rarity);
}

/* Losses elsewhere end a battle, and blurred they would not. A later plan would then be another's.
 */
static void drop_late_plans(void)
{
    bool late = false;
    for (struct event *event = game.log.events; event < game.log.events + game.log.count; event++) {
        late = event->type != EVENT_BATTLE &&
               (late || (event->type == EVENT_FORCES && event->forces.cause == CAUSE_BATTLE));
        if (late && event->type == EVENT_PLAN)
            *event = (struct event){.type = EVENT_NOTE, .text = "-"};
    }
}

/* No spice blows in a city, so a harvest with no place is not taken to be from a pile in one. */
static bool is_from_a_city_pile(const struct event *event)
{
    int territory = event->type == EVENT_HARVEST && event->harvest.source == HARVEST_DESERT
                        ? spot_territory(event->harvest.spot)
                        : 0;
    return territory == TERRITORY_ARRAKEEN || territory == TERRITORY_CARTHAG;
}

/* Takes out each event that has a fault, until none has. False if that leaves an impossible log. */
static bool make_clean(void)
{
    struct error error;
    game.log.events[0].game.rules = NULL;
    for (size_t seq = 0; seq < game.log.count; seq++) {
        if (game.log.events[seq].type == EVENT_RULING || is_from_a_city_pile(&game.log.events[seq]))
            game.log.events[seq] = (struct event){.type = EVENT_NOTE, .text = "-"};
    }
    drop_late_plans();
    while (projection_fold(&projection, &game.log, &audit, &error) == STATUS_OK) {
        const struct audit_row *fault = logs_fault(&projection);
        if (!fault)
            return true;
        struct event *event = &game.log.events[fault->seq];
        bool moves = event->type >= EVENT_FORCES && event->type <= EVENT_REVIVAL;
        if (fault->verdict == VERDICT_MISSING)
            game.log.events[0].game.complete = false;
        else if (moves && !event->exempt) /* later events may need its counters */
            event->exempt = "a house rule";
        else
            *event = (struct event){.type = EVENT_NOTE, .text = "-"};
    }
    return false;
}

static void check_vaguer(void)
{
    if (!game.mapped || !make_clean())
        return;
    for (rarity = 1; rarity <= 4; rarity *= 2) {
        int vagueness = 1 + random_below(&game.random, NO_TERRITORY | NO_LEADER | NO_PURSE);
        logs_blur(&vague, &game.log, vagueness, now_and_then);
        logs_fold(&projection, &vague, audit);
        const struct audit_row *fault = logs_fault(&projection);
        if (fault)
            (void)fputs(logs_text(&vague), stderr);
        HOLDS(&game, !fault, "at %d of the vaguer log above: %s", fault->seq, fault->message);
    }
    met++;
}

TEST(a_vaguer_log_gains_no_fault)
{
    random_games_check(&game, false, check_vaguer);
    ck_assert_int_ge(met, RANDOM_GAMES / 4);
}
