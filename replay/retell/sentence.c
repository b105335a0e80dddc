#include "replay/retell/sentence.h"

#include "replay/retell/phrases.h"

static void say_game(struct buffer *out, const struct event *event)
{
    const struct game_event *game = &event->game;
    say_factions(out, &game->factions);
    buffer_format(out, " sat down to %s game",
                  game->mode == MODE_ADVANCED ? "an Advanced" : "a Basic");
    if (game->title)
        buffer_format(out, " called \"%s\"", game->title);
    buffer_add_text(out, game->module_off ? ", without Homeworlds" : "");
    if (game->rules)
        buffer_format(out, ", under the %s rules", game->rules);
}

static void say_end(struct buffer *out, const struct event *event)
{
    say_factions(out, &event->end.winners);
    buffer_add_text(out, event->end.winners.count > 0 ? " won the game"
                                                      : "the game ended, with no winner named");
}

static void say_alliance(struct buffer *out, const struct event *event)
{
    say_factions(out, &event->alliance.factions);
    buffer_add_text(out, event->alliance.ended ? " broke their alliance" : " became allies");
}

static void say_qualification(struct buffer *out, const struct event *event)
{
    static const char *const causes[QUALIFICATION_SLOTS] = {
        "", "by being alone there", "as the turn began", "as the turn ended"};
    const struct qualification_event *held = &event->qualification;
    buffer_format(out, "The table held that %s qualified to occupy %s %s", say_party(held->faction),
                  place_title(held->world), causes[held->cause]);
}

static void say_ruling(struct buffer *out, const struct event *event)
{
    const struct ruling_event *ruling = &event->ruling;
    buffer_add_text(out, "The rules changed from here on");
    if (ruling->rules)
        buffer_format(out, ", to the %s rules", ruling->rules);
    for (uint32_t i = 0; i < ruling->set.count; i++)
        buffer_format(out, "%s%s is %s", i == 0 ? ": " : say_between(i, ruling->set.count),
                      ruling->set.items[i].question, ruling->set.items[i].answer);
}

static void say_correction(struct buffer *out, const struct event *event)
{
    const struct correction_event *correction = &event->correction;
    if (correction->insert)
        buffer_format(out, "A missing event was put in after event %d", correction->target);
    else
        buffer_format(out, "Event %d was %s", correction->target,
                      correction->event ? "corrected" : "struck out");
}

static void say_pile(struct buffer *out, const struct event *event)
{
    if (event->pile.amount > 0)
        buffer_format(out, "%d spice now lay", event->pile.amount);
    else
        buffer_add_text(out, "No spice was left");
    say_at(out, event->pile.place, event->pile.spot);
}

/* The events whose sentence is one format. */
static void say_simple(struct buffer *out, const struct event *event)
{
    static const char *const tokens[TOKEN_SLOTS] = {"", "Axlotl Tanks", "Heighliners",
                                                    "Spice Production"};
    switch (event->type) {
    case EVENT_PHASE:
        buffer_format(out, "Turn %d's %s phase began", event->phase.turn,
                      phase_title(event->phase.phase));
        break;
    case EVENT_REVIVAL_STOPPED:
        buffer_format(out, "A revival was stopped (request %s)", event->revival.request);
        break;
    case EVENT_TECH_TOKEN:
        buffer_format(out, "%s took the %s token", say_party(event->tech_token.faction),
                      tokens[event->tech_token.token]);
        break;
    case EVENT_CHARITY:
        buffer_format(out, "%s claimed charity", say_party(event->charity.faction));
        if (event->charity.faction != FACTION_BENE_GESSERIT) /* who may claim with any purse */
            buffer_format(out, ", holding %d spice", event->charity.spice);
        break;
    case EVENT_CHOAM_INCOME:
        buffer_add_text(out, "CHOAM took its income");
        break;
    case EVENT_SHARE:
        buffer_format(out, "%s gave its ally %d of %s's spice", say_party(event->share.faction),
                      event->share.amount, place_title(event->share.world));
        break;
    case EVENT_OCCUPIER:
        buffer_format(out, "The table held that %s occupied %s", say_party(event->occupier.faction),
                      place_title(event->occupier.world));
        break;
    case EVENT_NOTE:
        buffer_add_text(out, "A note was made");
        break;
    case EVENT_REWIND:
        buffer_format(out, "Everything after event %d was taken back", event->rewind.to);
        break;
    case EVENT_SEAL:
        buffer_format(out, "%s sealed its battle plan", say_party(event->plan.faction));
        break;
    case EVENT_WINNER:
        buffer_format(out, "%s won the battle", say_party(event->plan.faction));
        break;
    case EVENT_HAND:
        buffer_format(out, "%s held %d Treachery card%s", say_party(event->hand.faction),
                      event->hand.cards, event->hand.cards == 1 ? "" : "s");
        break;
    case EVENT_STORM:
        buffer_format(out, "The storm moved to sector %d", event->storm.sector);
        break;
    default:
        assert(!"each type of event has a sentence");
    }
}

void sentence_write(struct buffer *out, const struct event *event)
{
    static sayer *const sayers[EVENT_SLOTS] = {
        [EVENT_GAME] = say_game,
        [EVENT_POSITION] = say_position,
        [EVENT_END] = say_end,
        [EVENT_FORCES] = say_forces,
        [EVENT_SHIPMENT] = say_shipment,
        [EVENT_REVIVAL] = say_revival,
        [EVENT_REVIVAL_REQUEST] = say_revival_request,
        [EVENT_EFFECT] = say_effect,
        [EVENT_ALLIANCE] = say_alliance,
        [EVENT_PURCHASE] = say_purchase,
        [EVENT_HARVEST] = say_harvest,
        [EVENT_QUALIFICATION] = say_qualification,
        [EVENT_RECEIPT] = say_receipt,
        [EVENT_RULING] = say_ruling,
        [EVENT_CORRECTION] = say_correction,
        [EVENT_BATTLE] = say_battle,
        [EVENT_INSPECTION] = say_inspection,
        [EVENT_PROMISE] = say_promise,
        [EVENT_PLAN] = say_plan,
        [EVENT_POWER] = say_power,
        [EVENT_NO_FIELD] = say_no_field,
        [EVENT_PILE] = say_pile,
        [EVENT_ADVISORS] = say_advisors,
        [EVENT_PURSE] = say_purse,
        [EVENT_PAYMENT] = say_payment,
    };
    size_t start = out->size;
    (sayers[event->type] ? sayers[event->type] : say_simple)(out, event);
    if (event->text)
        buffer_format(out, ": \"%s\"", event->text);
    if (!event->text || !*event->text || !strchr(".!?", event->text[strlen(event->text) - 1]))
        buffer_add_byte(out, '.');
    if (event->exempt)
        buffer_format(out, " That was under \"%s\", so it is not checked.", event->exempt);
    if (!out->failed && out->bytes[start] >= 'a' && out->bytes[start] <= 'z')
        out->bytes[start] = (char)(out->bytes[start] - 'a' + 'A');
}
