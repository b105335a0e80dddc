/* The sentences of counters that move. */
#include "replay/retell/phrases.h"

void say_position(struct buffer *out, const struct event *event)
{
    const struct position_event *position = &event->position;
    buffer_format(out, "We join the game in turn %d's %s phase", position->turn,
                  phase_title(position->phase));
    for (uint32_t i = 0; i < position->forces.count; i++) {
        const struct garrison *garrison = &position->forces.items[i];
        if (i > 0 && garrison[-1].faction == garrison->faction)
            buffer_add_text(out, ", and ");
        else
            buffer_format(out, "%s %s had ", i == 0 ? ":" : ";", say_party(garrison->faction));
        say_counters(out, garrison->faction, garrison->normal, garrison->elite);
        say_at(out, garrison->place, garrison->spot);
    }
    for (uint32_t i = 0; i < position->occupiers.count; i++)
        buffer_format(out, "; %s occupied %s", say_party(position->occupiers.items[i].faction),
                      place_title(position->occupiers.items[i].world));
}

static void say_route(struct buffer *out, const struct move *move)
{
    buffer_add_text(out, " from ");
    say_place(out, move->from, move->from_spot);
    buffer_add_text(out, " to ");
    say_place(out, move->to, move->to_spot);
}

static const char *verb_of(int cause, const struct move *move)
{
    if (move->to == PLACE_TANKS)
        return "lost";
    if (move->from == PLACE_TANKS)
        return "brought back";
    return cause == CAUSE_SETUP ? "placed" : "moved";
}

void say_forces(struct buffer *out, const struct event *event)
{
    static const char *const openings[CAUSE_SLOTS] = {
        [CAUSE_SETUP] = "At setup",
        [CAUSE_STORM] = "In the storm",
        [CAUSE_WORM] = "When the worm came",
        [CAUSE_BATTLE] = "In the battle",
        [CAUSE_EXPLOSION] = "In the explosion",
        [CAUSE_FACE_DANCE] = "With the Face Dancer revealed",
        [CAUSE_SUBSTITUTION] = "Giving up Suboids for Cyborgs",
        [CAUSE_TRANSFER] = "By a transfer between worlds",
        [CAUSE_REINFORCE] = "To reinforce the survivors",
        [CAUSE_ACCOMPANY] = "Going along with a shipment",
        [CAUSE_DEPLOY] = "Deploying after a revival",
        [CAUSE_NO_FIELD] = "With the No-Field revealed",
        [CAUSE_EDIT] = "By an edit"};
    const struct forces_event *forces = &event->forces;
    const char *opening = openings[forces->cause];
    if (opening) {
        buffer_add_text(out, opening);
        say_at(out, forces->place, forces->spot);
        buffer_add_text(out, ", ");
    }
    if (forces->moves.count == 0)
        buffer_add_text(out, "no counter moved");
    for (uint32_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        const char *verb = verb_of(forces->cause, move);
        if (i > 0 && move[-1].faction == move->faction && verb_of(forces->cause, move - 1) == verb)
            buffer_add_text(out, ", and ");
        else
            buffer_format(out, "%s%s %s ", i > 0 ? "; " : "", say_party(move->faction), verb);
        say_counters(out, move->faction, move->normal, move->elite);
        bool is_at_site = opening && move->from == forces->place &&
                          spot_territory(move->from_spot) == spot_territory(forces->spot);
        if (move->to != PLACE_TANKS && forces->cause == CAUSE_SETUP)
            say_at(out, move->to, move->to_spot);
        else if (move->to != PLACE_TANKS)
            say_route(out, move);
        else if (!is_at_site)
            say_at(out, move->from, move->from_spot);
    }
}

void say_shipment(struct buffer *out, const struct event *event)
{
    static const char *const specials[SPECIAL_SLOTS] = {
        "", ", under a No-Field", ", by a Nexus card", ", with a Smuggler", ", by an Ambassador"};
    static const char *const leaves[VIA_SLOTS] = {"", ", by way of Junction", ", as Guild's ally",
                                                  ", by special leave"};
    const struct shipment_event *shipment = &event->shipment;
    bool is_bare = shipment->moves.count == 0;
    buffer_format(out, "%s shipped %s", say_party(shipment->faction), is_bare ? "a No-Field" : "");
    for (uint32_t i = 0; i < shipment->moves.count; i++) {
        const struct move *move = &shipment->moves.items[i];
        buffer_add_text(out, i > 0 ? ", and " : "");
        say_counters(out, shipment->faction, move->normal, move->elite);
        buffer_add_text(out, " from ");
        say_place(out, move->from, move->from_spot);
    }
    buffer_add_text(out, " to ");
    say_place(out, shipment_destination(shipment), shipment_spot(shipment));
    if (shipment->paid.given && shipment->paid.value + shipment->ally_paid == 0)
        buffer_add_text(out, " for free");
    else if (shipment->paid.given)
        buffer_format(out, " for %d spice", shipment->paid.value + shipment->ally_paid);
    if (shipment->ally_paid > 0)
        buffer_format(out, ", with its ally paying %d", shipment->ally_paid);
    buffer_format(out, "%s%s%s%s", is_bare ? "" : specials[shipment->special],
                  leaves[shipment->via], shipment->rate == RATE_HALF ? ", at half rate" : "",
                  shipment->karama ? ", with a Karama" : "");
}

void say_revival(struct buffer *out, const struct event *event)
{
    static const char *const sources[SOURCE_SLOTS] = {"",
                                                      " with a Ghola",
                                                      " with the Emperor's Karama",
                                                      " as the Emperor's ally",
                                                      " by an Ambassador",
                                                      " by a Nexus card",
                                                      " by an edit"};
    const struct revival_event *revival = &event->revival;
    buffer_format(out, "%s revived ", say_party(revival->faction));
    if (revival->leader)
        buffer_add_text(out, "a leader");
    else
        say_counters(out, revival->faction, revival->normal, revival->elite);
    buffer_add_text(out, sources[revival->source]);
    int free = revival->free.given ? revival->free.value : 0;
    if (free > 0 && free == revival->normal + revival->elite)
        buffer_add_text(out, " for free");
    else if (free > 0)
        buffer_format(out, ", %d of them free", free);
    if (revival->paid.given && revival->paid.value > 0)
        buffer_format(out, ", and paid %d spice", revival->paid.value);
    if (revival->bonus > 0)
        buffer_format(out, ", with %d bonus Suboid%s", revival->bonus,
                      revival->bonus == 1 ? "" : "s");
}

void say_revival_request(struct buffer *out, const struct event *event)
{
    const struct revival_event *revival = &event->revival;
    buffer_format(out, "%s asked to revive ", say_party(revival->faction));
    say_counters(out, revival->faction, revival->normal, revival->elite);
    buffer_format(out, " (request %s)", revival->request);
}

void say_no_field(struct buffer *out, const struct event *event)
{
    buffer_format(out, "Richese %s its No-Field", event->no_field.ended ? "lifted" : "placed");
    say_at(out, event->no_field.place, event->no_field.spot);
}

void say_advisors(struct buffer *out, const struct event *event)
{
    buffer_add_text(out, "Bene Gesserit's counters");
    say_at(out, event->advisors.place, event->advisors.spot);
    buffer_add_text(out, event->advisors.ended ? " became fighters" : " became advisors");
}
