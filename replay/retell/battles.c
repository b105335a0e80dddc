/* The sentences of a battle. */
#include "replay/retell/phrases.h"

static const char *const parts[PART_SLOTS] = {"", "dial", "support", "leader", "weapon", "defense"};

static void say_number(struct buffer *out, int value, bool half)
{
    if (value > 0 || !half)
        buffer_format(out, "%d", value);
    buffer_add_text(out, half ? "½" : "");
}

void say_battle(struct buffer *out, const struct event *event)
{
    const struct battle_event *battle = &event->battle;
    for (uint32_t i = 0; i < battle->sides.count; i++) {
        const struct side *side = &battle->sides.items[i];
        buffer_format(out, "%s%s", i == 0 ? "" : " attacked ", say_party(side->faction));
        if (side->normal + side->elite > 0) {
            buffer_add_text(out, " (");
            say_counters(out, side->faction, side->normal, side->elite);
            buffer_add_byte(out, ')');
        }
    }
    say_at(out, battle->place, battle->spot);
}

void say_inspection(struct buffer *out, const struct event *event)
{
    const struct inspection_event *inspection = &event->inspection;
    buffer_format(out, "%s had to disclose its %s", say_party(inspection->faction),
                  parts[inspection->part]);
    if (inspection->value.given) {
        buffer_add_text(out, ", which was ");
        say_number(out, inspection->value.value, inspection->half);
    }
    buffer_add_text(out, inspection->cunning ? ", under the Nexus card" : "");
}

void say_promise(struct buffer *out, const struct event *event)
{
    static const char *const tests[TEST_SLOTS] = {"", "at least ", "at most "};
    const struct promise_event *promise = &event->promise;
    const char *join = promise->join == JOIN_OR ? " or" : " and";
    buffer_format(out, "Asked by a Truthtrance whether");
    for (uint32_t i = 0; i < promise->claims.count; i++) {
        const struct claim *claim = &promise->claims.items[i];
        buffer_format(out, "%s its %s would be %s", i == 0 ? "" : join, parts[claim->part],
                      tests[claim->test]);
        say_number(out, claim->value, claim->half);
    }
    buffer_format(out, ", %s said %s", say_party(promise->faction),
                  promise->reply == REPLY_YES ? "yes" : "no");
}

void say_plan(struct buffer *out, const struct event *event)
{
    static const char *const weapons[WEAPON_SLOTS] = {NULL,
                                                      "a projectile weapon",
                                                      "a poison weapon",
                                                      "a Poison Blade",
                                                      "a Lasgun",
                                                      "a Poison Tooth",
                                                      "an Artillery Strike",
                                                      "a worthless card",
                                                      "some other weapon"};
    static const char *const defenses[DEFENSE_SLOTS] = {
        NULL,           "a Shield",  "a Snooper",        "a Shield Snooper",
        "Weirding Way", "Chemistry", "a worthless card", "some other defense"};
    const struct plan_event *plan = &event->plan;
    buffer_format(out, "%s dialed ", say_party(plan->faction));
    say_number(out, plan->dial, plan->half);
    if (plan->support.given && plan->support.value > 0)
        buffer_format(out, " with %d spice", plan->support.value);
    if (plan->ally_support > 0)
        buffer_format(out, " (%d from its ally)", plan->ally_support);
    if (plan->leader.given && plan->leader.value > 0)
        buffer_format(out, ", under a leader of strength %d", plan->leader.value);
    else if (plan->leader.given)
        buffer_add_text(out, ", under a Cheap Hero or no leader");
    buffer_add_text(out, plan->haderach ? " and the Kwisatz Haderach" : "");
    if (plan->weapon)
        buffer_format(out, ", and played %s", weapons[plan->weapon]);
    if (plan->defense)
        buffer_format(out, "%s %s", plan->weapon ? " and" : ", and played",
                      defenses[plan->defense]);
    if (plan->bonus != 0)
        buffer_format(out, ", with %+d to its total", plan->bonus);
}
