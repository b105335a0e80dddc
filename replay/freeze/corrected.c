#include "replay/freeze/corrected.h"

#include "core/event_table.h"
#include "core/rules/catalogue.h"

static bool buys_own_card(const struct event *event)
{
    return event->type == EVENT_PURCHASE && event->purchase.faction == FACTION_RICHESE &&
           event->purchase.seller == FACTION_RICHESE;
}

static bool ships_by_nexus(const struct event *event)
{
    return event->type == EVENT_SHIPMENT && event->shipment.special == SPECIAL_NEXUS;
}

static bool wins_beside_ecaz(const struct event *event)
{
    return event->type == EVENT_POWER && event->power.power == POWER_HOMEWORLD_VICTORY &&
           event->power.faction != FACTION_ECAZ;
}

static bool sends_ecaz_home(const struct event *event)
{
    return event->type == EVENT_FORCES && event->forces.cause == CAUSE_FACE_DANCE &&
           (event_factions(event) & BIT(FACTION_ECAZ));
}

/* The corrections that no new audit row names: they move a receipt, or take a fault away. */
static const struct {
    int projector; /* the first that has it */
    bool pays;
    bool (*touches)(const struct event *event);
    const char *ruling;
} corrections[] = {
    {2, true, buys_own_card,
     "when Richese buys its own card, the price goes to the Emperor (receipt.sale_income)"},
    {2, false, ships_by_nexus, "a Nexus card may open a route (shipment.route)"},
    {2, false, wins_beside_ecaz, "Ecaz's ally may claim its way to win (power.use)"},
    {2, false, sends_ecaz_home,
     "a Face Dancer sends Ecaz and its ally home together (battle.face_dance)"},
};

/* The first correction of that sort to touch an event from `first` to `last`; or NULL. */
static const char *find(const struct game_log *log, int64_t projector, bool pays, size_t first,
                        size_t last)
{
    for (size_t at = 0; at < log->count; at++) {
        const struct event *event = &log->events[at];
        size_t seq = at;
        if (event->type == EVENT_CORRECTION) {
            seq = (size_t)event->correction.target;
            event = event->correction.event;
        }
        bool within = event && ((seq >= first && seq <= last) || at == first);
        for (size_t i = 0; within && i < LENGTH(corrections); i++) {
            if (corrections[i].projector > projector && corrections[i].pays == pays &&
                corrections[i].touches(event))
                return corrections[i].ruling;
        }
    }
    return NULL;
}

void corrected_explain(struct buffer *message, const struct game_log *log, int64_t projector,
                       int32_t seq, const struct audit_row *added)
{
    size_t last = seq == NO_NUMBER ? SIZE_MAX : (size_t)seq;
    const char *ruling = find(log, projector, true, last, last);
    if (!ruling && !added)
        ruling = find(log, projector, false, 0, last);
    if (ruling)
        buffer_format(message, "; a ruling was corrected: %s", ruling);
    else if (added)
        buffer_format(message, "; a ruling was corrected: %s now finds what it missed at seq %d",
                      rule_names.words[added->rule], added->seq);
}
