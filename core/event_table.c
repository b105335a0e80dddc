#include "core/event_table.h"

#include "core/limits.h"

// clang-format off
/* Each line of the table: the field's name, its tag, where it lies, what it holds, its meaning. */
#define IN(member) .offset = offsetof(struct event, member)
#define OF(row, member) .offset = offsetof(struct row, member)
#define IN_WITH(member, other) IN(member), .beside = offsetof(struct event, other)
#define OF_WITH(row, member, other) OF(row, member), .beside = offsetof(struct row, other)

#define NAME(set) .kind = FIELD_NAME, .names = &set##_names
#define PLACE(set) .kind = FIELD_PLACE, .names = &set##_names, .least = PLACE_ARRAKIS
#define REST .kind = FIELD_PLACE, .names = &rest_names, .least = REST_ARRAKIS
#define NUMBER(from, to) .kind = FIELD_NUMBER, .least = (from), .most = (to)
#define MAYBE(to) .kind = FIELD_MAYBE, .most = (to)
#define FLAG .kind = FIELD_FLAG
#define FLAG_ON .kind = FIELD_FLAG_ON
#define MAYBE_FLAG .kind = FIELD_MAYBE_FLAG, .most = 1
#define TEXT(from, to) .kind = FIELD_TEXT, .least = (from), .most = (to)
#define FACTIONS(from, to) .kind = FIELD_FACTIONS, .names = &faction_names, .least = (from), .most = (to)
#define ROWS(row, from, to) .kind = FIELD_ROWS, .record = &row##_record, .least = (from), .most = (to)
#define MAP(row) .kind = FIELD_MAP, .record = &row##_record, .most = LIMIT_MOVES
#define NESTED .kind = FIELD_EVENT

#define COUNT NUMBER(0, COUNTERS)
#define SPICE NUMBER(0, LIMIT_SPICE)
#define TURN NUMBER(0, LIMIT_TURN)
#define SEQ NUMBER(0, LIMIT_EVENTS - 1)
#define ID TEXT(1, LIMIT_ID_BYTES)
#define PROSE TEXT(0, LIMIT_TEXT_BYTES)

#define REQUIRED(word, number, where, what, text) {.name = #word, .tag = (number), where, what, .flags = FIELD_REQUIRED, .meaning = (text)}
#define UNNAMED(word, number, where, what, text) {.name = #word, .tag = (number), where, what, .flags = FIELD_POSITIONAL, .meaning = (text)}
#define OPTIONAL(word, number, where, what, text) {.name = #word, .tag = (number), where, what, .meaning = (text)}
#define ADDED(word, number, where, what, text) {.name = #word, .tag = (number), where, what, .flags = FIELD_ADDED, .meaning = (text)}

/* What any event may carry. */
#define ENVELOPE_WITH(text_flags) \
    {.name = "exempt", .tag = TAG_EXEMPT, IN(exempt), TEXT(1, LIMIT_TEXT_BYTES), .flags = FIELD_ADDED, .meaning = "A card, skill or house rule that dunelog does not know; the event is not checked."}, \
    {.name = "text", .tag = TAG_TEXT, IN(text), PROSE, .flags = (text_flags), .meaning = "Free text."}, \
    {.name = "key", .tag = TAG_KEY, IN(key), TEXT(1, LIMIT_KEY_BYTES), .meaning = "An idempotency key, used once in a game."}, \
    {.name = "at", .tag = TAG_AT, IN(at), ID, .meaning = "When it happened, in RFC 3339."}, \
    {.name = "by", .tag = TAG_BY, IN(by), PROSE, .meaning = "Who wrote it down."}
#define ENVELOPE ENVELOPE_WITH(0)

#define RECORD(name, type, text) {name##_fields, LENGTH(name##_fields), sizeof(struct type), text}

enum { MOST_CARDS = 100 };

static const struct field move_fields[] = {
    REQUIRED(faction, 1, OF(move, faction), NAME(faction), "Whose counters."),
    REQUIRED(from, 2, OF_WITH(move, from, from_spot), PLACE(place), "Where they were."),
    REQUIRED(to, 3, OF_WITH(move, to, to_spot), PLACE(place), "Where they go."),
    UNNAMED(normal, 4, OF(move, normal), COUNT, "Normal counters."),
    OPTIONAL(elite, 5, OF(move, elite), COUNT, "Elite counters."),
};
static const struct record move_record = RECORD(move, move, "Counters that move.");

static const struct field route_fields[] = {
    REQUIRED(from, 1, OF_WITH(move, from, from_spot), PLACE(place), "Where they were."),
    REQUIRED(to, 2, OF_WITH(move, to, to_spot), PLACE(place), "Where they go."),
    UNNAMED(normal, 3, OF(move, normal), COUNT, "Normal counters."),
    OPTIONAL(elite, 4, OF(move, elite), COUNT, "Elite counters."),
};
static const struct record route_record = RECORD(route, move, "Counters of the shipper that move.");

static const struct field garrison_fields[] = {
    REQUIRED(faction, 1, OF(garrison, faction), NAME(faction), "Whose counters."),
    REQUIRED(place, 2, OF_WITH(garrison, place, spot), PLACE(place), "Where they are."),
    UNNAMED(normal, 3, OF(garrison, normal), COUNT, "Normal counters."),
    OPTIONAL(elite, 4, OF(garrison, elite), COUNT, "Elite counters."),
};
static const struct record garrison_record = RECORD(garrison, garrison, "Counters at a place.");

static const struct field elite_count_fields[] = {
    REQUIRED(faction, 1, OF(elite_count, faction), NAME(faction), "The faction."),
    REQUIRED(count, 2, OF(elite_count, count), COUNT, "How many of its 20 are elites."),
};
static const struct record elite_count_record = RECORD(elite_count, elite_count, "A faction's number of elites.");

static const struct field known_occupier_fields[] = {
    REQUIRED(world, 1, OF(known_occupier, world), NAME(world), "The world."),
    REQUIRED(faction, 2, OF(known_occupier, faction), NAME(occupier), "Its occupier, or none."),
};
static const struct record known_occupier_record = RECORD(known_occupier, known_occupier, "A world's occupier.");

static const struct field setting_fields[] = {
    REQUIRED(question, 1, OF(setting, question), ID, "The question."),
    REQUIRED(answer, 2, OF(setting, answer), ID, "Its answer."),
};
static const struct record setting_record = RECORD(setting, setting, "An answer to a question.");

static const struct field side_fields[] = {
    REQUIRED(faction, 1, OF(side, faction), NAME(faction), "Who fights."),
    UNNAMED(normal, 2, OF(side, normal), COUNT, "Normal counters."),
    OPTIONAL(elite, 3, OF(side, elite), COUNT, "Elite counters."),
};
static const struct record side_record = RECORD(side, side, "A side, with its counters at the site; without counts, all that it has at that place.");

static const struct field claim_fields[] = {
    REQUIRED(part, 1, OF(claim, part), NAME(number_part), "What it is about."),
    REQUIRED(value, 2, OF_WITH(claim, value, half), NUMBER(0, MOST_DIAL), "The number."),
    OPTIONAL(half, 3, OF(claim, half), FLAG, "Add a half to the number."),
    OPTIONAL(test, 4, OF(claim, test), NAME(test), "How the plan compares with it; is by default."),
};
static const struct record claim_record = RECORD(claim, claim, "A statement about a battle plan.");

static const struct field game_fields[] = {
    REQUIRED(id, 1, IN(game.id), ID, "The game's id."),
    REQUIRED(mode, 2, IN(game.mode), NAME(mode), "Which game is played."),
    REQUIRED(factions, 3, IN(game.factions), FACTIONS(2, FACTION_NONE - 1), "Who is seated."),
    OPTIONAL(elites, 4, IN(game.elites), MAP(elite_count), "Numbers of elites that differ from the usual."),
    OPTIONAL(homeworlds, 5, IN(game.module_off), FLAG_ON, "False if the module is off."),
    OPTIONAL(rules, 6, IN(game.rules), ID, "The ruleset played under; standard by default."),
    OPTIONAL(complete, 7, IN(game.complete), FLAG, "Every receipt that was paid is recorded."),
    OPTIONAL(title, 8, IN(game.title), PROSE, "A title."),
    ENVELOPE,
};

static const struct field position_fields[] = {
    REQUIRED(turn, 1, IN(position.turn), TURN, "The turn."),
    REQUIRED(phase, 2, IN(position.phase), NAME(phase), "The phase that opens."),
    REQUIRED(forces, 3, IN(position.forces), ROWS(garrison, 0, LIMIT_MOVES), "Counters; those not listed are at home."),
    OPTIONAL(rest, 4, IN_WITH(position.rest, position.rest_spot), REST, "Where the rest are when their home is listed; arrakis by default."),
    OPTIONAL(occupiers, 5, IN(position.occupiers), MAP(known_occupier), "Established occupiers."),
    ENVELOPE,
};

static const struct field phase_fields[] = {
    REQUIRED(turn, 1, IN(phase.turn), TURN, "The turn."),
    REQUIRED(phase, 2, IN(phase.phase), NAME(phase), "The phase that opens."),
    ENVELOPE,
};

static const struct field end_fields[] = {
    OPTIONAL(winners, 1, IN(end.winners), FACTIONS(0, FACTION_NONE - 1), "Who won."),
    ENVELOPE,
};

static const struct field forces_fields[] = {
    REQUIRED(cause, 1, IN(forces.cause), NAME(cause), "Why they move."),
    REQUIRED(moves, 2, IN(forces.moves), ROWS(move, 0, LIMIT_MOVES), "The moves."),
    OPTIONAL(place, 3, IN_WITH(forces.place, forces.spot), PLACE(place), "Where it was caused, such as a battle's site."),
    ENVELOPE,
};

static const struct field shipment_fields[] = {
    REQUIRED(faction, 1, IN(shipment.faction), NAME(faction), "The shipper."),
    REQUIRED(moves, 2, IN(shipment.moves), ROWS(route, 0, LIMIT_MOVES), "The moves; none for a bare No-Field."),
    OPTIONAL(paid, 3, IN(shipment.paid), MAYBE(LIMIT_SPICE), "The shipper's own part of the price; to a world, a recorded ruling."),
    OPTIONAL(ally_paid, 4, IN(shipment.ally_paid), SPICE, "Its ally's part."),
    OPTIONAL(rate, 5, IN(shipment.rate), NAME(rate), "What Junction offered; full by default."),
    OPTIONAL(via, 6, IN(shipment.via), NAME(via), "Whose permission."),
    OPTIONAL(karama, 7, IN(shipment.karama), FLAG, "Bought with a Karama."),
    OPTIONAL(special, 8, IN(shipment.special), NAME(special), "A special shipment, whose price is taken as paid."),
    ENVELOPE,
};

static const struct field revival_fields[] = {
    REQUIRED(faction, 1, IN(revival.faction), NAME(faction), "Whose."),
    OPTIONAL(source, 2, IN(revival.source), NAME(source), "By what right; normal by default."),
    UNNAMED(normal, 3, IN(revival.normal), COUNT, "Normal counters."),
    OPTIONAL(elite, 4, IN(revival.elite), COUNT, "Elite counters."),
    OPTIONAL(leader, 5, IN(revival.leader), FLAG, "A leader, and no counters."),
    OPTIONAL(free, 6, IN(revival.free), MAYBE(COUNTERS), "Recorded ruling: how many were free."),
    OPTIONAL(free_elite, 7, IN(revival.free_elite), MAYBE(COUNTERS), "How many of the free ones are elites; by default as many as may be."),
    OPTIONAL(paid, 8, IN(revival.paid), MAYBE(LIMIT_SPICE), "The price; for counters, a recorded ruling."),
    OPTIONAL(bonus, 9, IN(revival.bonus), COUNT, "Suboids that came with paid Cyborgs."),
    OPTIONAL(request, 10, IN(revival.request), ID, "The request that this settles."),
    ENVELOPE,
};

static const struct field revival_request_fields[] = {
    REQUIRED(request, 1, IN(revival.request), ID, "A name, used once in a game."),
    REQUIRED(faction, 2, IN(revival.faction), NAME(faction), "Whose."),
    UNNAMED(normal, 3, IN(revival.normal), COUNT, "Normal counters."),
    OPTIONAL(elite, 4, IN(revival.elite), COUNT, "Elite counters."),
    OPTIONAL(free_elite, 5, IN(revival.free_elite), MAYBE(COUNTERS), "How many of the free ones are elites; by default as many as may be."),
    ENVELOPE,
};

static const struct field revival_stopped_fields[] = {
    REQUIRED(request, 1, IN(revival.request), ID, "The request."),
    ENVELOPE,
};

static const struct field effect_fields[] = {
    REQUIRED(effect, 1, IN(effect.effect), NAME(effect), "Which."),
    OPTIONAL(faction, 2, IN(effect.faction), NAME(faction), "Who played it."),
    OPTIONAL(target, 3, IN(effect.target), NAME(faction), "Whom it is for or against."),
    OPTIONAL(active, 4, IN(effect.ended), FLAG_ON, "False ends it."),
    OPTIONAL(limit, 5, IN(effect.limit), MAYBE(COUNTERS), "What tleilaxu_limit allows; 5 by default."),
    ENVELOPE,
};

static const struct field alliance_fields[] = {
    REQUIRED(factions, 1, IN(alliance.factions), FACTIONS(2, 2), "The two."),
    OPTIONAL(active, 2, IN(alliance.ended), FLAG_ON, "False if they part."),
    ENVELOPE,
};

static const struct field tech_token_fields[] = {
    REQUIRED(token, 1, IN(tech_token.token), NAME(token), "Which."),
    REQUIRED(faction, 2, IN(tech_token.faction), NAME(faction), "Its new holder."),
    ENVELOPE,
};

static const struct field charity_fields[] = {
    REQUIRED(faction, 1, IN(charity.faction), NAME(faction), "The claimant."),
    REQUIRED(spice, 2, IN(charity.spice), SPICE, "The spice that it held before."),
    ENVELOPE,
};

static const struct field choam_income_fields[] = {
    ENVELOPE,
};

static const struct field purchase_fields[] = {
    REQUIRED(faction, 1, IN(purchase.faction), NAME(faction), "The buyer."),
    REQUIRED(seller, 2, IN(purchase.seller), NAME(seller), "Who sold it."),
    REQUIRED(paid, 3, IN(purchase.paid), SPICE, "The buyer's own part of the price."),
    OPTIONAL(ally_paid, 4, IN(purchase.ally_paid), SPICE, "Its ally's part."),
    ENVELOPE,
};

static const struct field harvest_fields[] = {
    REQUIRED(faction, 1, IN(harvest.faction), NAME(faction), "The collector."),
    REQUIRED(source, 2, IN(harvest.source), NAME(harvest), "From where."),
    REQUIRED(amount, 3, IN(harvest.amount), SPICE, "How much."),
    ADDED(place, 4, IN_WITH(harvest.place, harvest.spot), PLACE(arrakis), "Where it was collected."),
    ENVELOPE,
};

static const struct field share_fields[] = {
    REQUIRED(faction, 1, IN(share.faction), NAME(faction), "The occupier."),
    REQUIRED(world, 2, IN(share.world), NAME(world), "The world."),
    REQUIRED(amount, 3, IN(share.amount), SPICE, "How much."),
    ENVELOPE,
};

static const struct field qualification_fields[] = {
    REQUIRED(world, 1, IN(qualification.world), NAME(world), "The world."),
    REQUIRED(faction, 2, IN(qualification.faction), NAME(faction), "Who qualified."),
    REQUIRED(cause, 3, IN(qualification.cause), NAME(qualification), "How."),
    ENVELOPE,
};

static const struct field occupier_fields[] = {
    REQUIRED(world, 1, IN(occupier.world), NAME(world), "The world."),
    REQUIRED(faction, 2, IN(occupier.faction), NAME(occupier), "Its occupier, or none."),
    ENVELOPE,
};

static const struct field receipt_fields[] = {
    REQUIRED(reason, 1, IN(receipt.reason), NAME(reason), "What for."),
    REQUIRED(to, 2, IN(receipt.to), NAME(faction), "The recipient."),
    REQUIRED(amount, 3, IN(receipt.amount), SPICE, "How much; 0 claims that nothing was due."),
    OPTIONAL(world, 4, IN(receipt.world), NAME(world), "The world that it came from."),
    OPTIONAL(from, 5, IN(receipt.from), NAME(payer), "The payer."),
    ENVELOPE,
};

static const struct field note_fields[] = {
    ENVELOPE_WITH(FIELD_REQUIRED),
};

static const struct field ruling_fields[] = {
    OPTIONAL(rules, 1, IN(ruling.rules), ID, "Another ruleset, which drops earlier answers."),
    OPTIONAL(set, 2, IN(ruling.set), MAP(setting), "Answers that change."),
    ENVELOPE,
};

static const struct field correction_fields[] = {
    REQUIRED(target, 1, IN(correction.target), SEQ, "The seq of that event."),
    OPTIONAL(event, 2, IN(correction.event), NESTED, "What goes there; without it the target is voided."),
    OPTIONAL(insert, 3, IN(correction.insert), FLAG, "Put the event after the target instead of in its place."),
    ENVELOPE_WITH(FIELD_REQUIRED),
};

static const struct field rewind_fields[] = {
    REQUIRED(to, 1, IN(rewind.to), SEQ, "The log stands as it stood after this seq."),
    ENVELOPE,
};

static const struct field battle_fields[] = {
    REQUIRED(place, 1, IN_WITH(battle.place, battle.spot), PLACE(site), "Its site."),
    REQUIRED(sides, 2, IN(battle.sides), ROWS(side, 2, 2), "The aggressor, then the defender."),
    ENVELOPE,
};

static const struct field inspection_fields[] = {
    REQUIRED(faction, 1, IN(inspection.faction), NAME(faction), "Who answers."),
    REQUIRED(part, 2, IN(inspection.part), NAME(part), "The part asked about."),
    UNNAMED(value, 3, IN_WITH(inspection.value, inspection.half), MAYBE(MOST_DIAL), "The answer, for a dial or support; cards are never recorded."),
    OPTIONAL(half, 4, IN(inspection.half), FLAG, "Add a half to the dial."),
    OPTIONAL(cunning, 5, IN(inspection.cunning), FLAG, "The extra answer that the Nexus card's Cunning asks for."),
    ENVELOPE,
};

static const struct field promise_fields[] = {
    REQUIRED(faction, 1, IN(promise.faction), NAME(faction), "Who answers."),
    REQUIRED(reply, 2, IN(promise.reply), NAME(reply), "Its answer to the whole question."),
    REQUIRED(claims, 3, IN(promise.claims), ROWS(claim, 1, 16), "What was asked."),
    OPTIONAL(join, 4, IN(promise.join), NAME(join), "How the claims are joined; and by default."),
    ENVELOPE,
};

static const struct field seal_fields[] = {
    REQUIRED(faction, 1, IN(plan.faction), NAME(faction), "The side."),
    ENVELOPE,
};

static const struct field plan_fields[] = {
    REQUIRED(faction, 1, IN(plan.faction), NAME(faction), "The side."),
    REQUIRED(dial, 2, IN_WITH(plan.dial, plan.half), NUMBER(0, MOST_DIAL), "The whole number dialled."),
    OPTIONAL(half, 3, IN(plan.half), FLAG, "Add a half to the dial."),
    OPTIONAL(support, 4, IN(plan.support), MAYBE(MOST_DIAL), "The spice paid in support."),
    ADDED(leader, 5, IN(plan.leader), MAYBE(MOST_STRENGTH), "Its leader's strength; 0 for a Cheap Hero or none."),
    ADDED(weapon, 6, IN(plan.weapon), NAME(weapon), "The kind of its weapon."),
    ADDED(defense, 7, IN(plan.defense), NAME(defense), "The kind of its defense."),
    ADDED(haderach, 8, IN(plan.haderach), FLAG, "The Kwisatz Haderach is with the leader."),
    ADDED(bonus, 9, IN(plan.bonus), NUMBER(-MOST_STRENGTH, MOST_STRENGTH), "Whatever else counts toward its total."),
    ADDED(ally_support, 10, IN(plan.ally_support), NUMBER(0, MOST_DIAL), "The part of the support that its ally paid."),
    ENVELOPE,
};

static const struct field winner_fields[] = {
    REQUIRED(faction, 1, IN(plan.faction), NAME(occupier), "The winner, or none."),
    ENVELOPE,
};

static const struct field power_fields[] = {
    REQUIRED(power, 1, IN(power.power), NAME(power), "Which."),
    REQUIRED(faction, 2, IN(power.faction), NAME(faction), "Who uses it."),
    OPTIONAL(target, 3, IN(power.target), NAME(faction), "Against whom."),
    OPTIONAL(place, 4, IN_WITH(power.place, power.spot), PLACE(site), "Where; by default the battle's site."),
    OPTIONAL(count, 5, IN(power.count), MAYBE(MOST_CARDS), "For terror, the counters that entered; for poison_discard, the cards (1 by default)."),
    ENVELOPE,
};

static const struct field hand_fields[] = {
    REQUIRED(faction, 1, IN(hand.faction), NAME(faction), "Whose."),
    REQUIRED(cards, 2, IN(hand.cards), NUMBER(0, MOST_CARDS), "How many Treachery Cards it holds."),
    ENVELOPE,
};

static const struct field no_field_fields[] = {
    REQUIRED(place, 1, IN_WITH(no_field.place, no_field.spot), PLACE(site), "Where it lies."),
    OPTIONAL(active, 2, IN(no_field.ended), FLAG_ON, "False lifts it from there."),
    ENVELOPE,
};

static const struct field storm_fields[] = {
    REQUIRED(sector, 1, IN(storm.sector), NUMBER(1, SECTORS), "Where it stands."),
    ENVELOPE,
};

static const struct field pile_fields[] = {
    REQUIRED(place, 1, IN_WITH(pile.place, pile.spot), PLACE(arrakis), "Where it lies."),
    REQUIRED(amount, 2, IN(pile.amount), SPICE, "How much lies there now."),
    ENVELOPE,
};

static const struct field advisors_fields[] = {
    REQUIRED(place, 1, IN_WITH(advisors.place, advisors.spot), PLACE(arrakis), "The territory."),
    OPTIONAL(active, 2, IN(advisors.ended), FLAG_ON, "False makes them fighters."),
    ENVELOPE,
};

static const struct field purse_fields[] = {
    REQUIRED(faction, 1, IN(purse.faction), NAME(faction), "Whose."),
    REQUIRED(amount, 2, IN(purse.amount), SPICE, "The spice behind its shield."),
    OPTIONAL(held, 3, IN(purse.held), MAYBE(LIMIT_SPICE), "The spice in front of it."),
    ENVELOPE,
};

static const struct field payment_fields[] = {
    REQUIRED(from, 1, IN(payment.from), NAME(payer), "The payer."),
    REQUIRED(to, 2, IN(payment.to), NAME(payer), "The payee."),
    REQUIRED(amount, 3, IN(payment.amount), SPICE, "How much."),
    OPTIONAL(reason, 4, IN(payment.reason), NAME(payment), "What for; other by default."),
    OPTIONAL(held, 5, IN(payment.held), MAYBE_FLAG, "It lies in front of the shield until the Mentat Pause; by default only a bribe does."),
    ENVELOPE,
};

const struct record event_records[EVENT_SLOTS] = {
    [EVENT_GAME] = RECORD(game, event, "The header: event 0 of a game."),
    [EVENT_POSITION] = RECORD(position, event, "A start from the middle of a game, only as event 1."),
    [EVENT_PHASE] = RECORD(phase, event, "Closes a phase and opens a later one."),
    [EVENT_END] = RECORD(end, event, "Closes the phase and the game."),
    [EVENT_FORCES] = RECORD(forces, event, "Moves that happen at once."),
    [EVENT_SHIPMENT] = RECORD(shipment, event, "A shipment, to one place."),
    [EVENT_REVIVAL] = RECORD(revival, event, "Counters, or a leader, return from the Tanks."),
    [EVENT_REVIVAL_REQUEST] = RECORD(revival_request, event, "A declared revival that waits on responses."),
    [EVENT_REVIVAL_STOPPED] = RECORD(revival_stopped, event, "A request was withdrawn or prevented."),
    [EVENT_EFFECT] = RECORD(effect, event, "A card or permission that holds until its phase closes."),
    [EVENT_ALLIANCE] = RECORD(alliance, event, "Two factions ally or part."),
    [EVENT_TECH_TOKEN] = RECORD(tech_token, event, "A tech token changes hands."),
    [EVENT_CHARITY] = RECORD(charity, event, "A claim of charity."),
    [EVENT_CHOAM_INCOME] = RECORD(choam_income, event, "CHOAM takes its opening income."),
    [EVENT_PURCHASE] = RECORD(purchase, event, "A Treachery Card is bought."),
    [EVENT_HARVEST] = RECORD(harvest, event, "Spice collected on Arrakis."),
    [EVENT_SHARE] = RECORD(share, event, "An occupier hands part of a world's income to its ally."),
    [EVENT_QUALIFICATION] = RECORD(qualification, event, "Recorded ruling: a faction qualified on a world."),
    [EVENT_OCCUPIER] = RECORD(occupier, event, "Recorded ruling: a world's occupier."),
    [EVENT_RECEIPT] = RECORD(receipt, event, "Recorded ruling: income was paid."),
    [EVENT_NOTE] = RECORD(note, event, "A remark."),
    [EVENT_RULING] = RECORD(ruling, event, "A change of rules from here on."),
    [EVENT_CORRECTION] = RECORD(correction, event, "Voids or replaces an earlier event, or inserts one after it."),
    [EVENT_REWIND] = RECORD(rewind, event, "An undo."),
    [EVENT_BATTLE] = RECORD(battle, event, "A battle begins, and ends the one before."),
    [EVENT_INSPECTION] = RECORD(inspection, event, "A side answers for one part of its plan, as to Prescience."),
    [EVENT_PROMISE] = RECORD(promise, event, "A side answers a Truthtrance about its plan."),
    [EVENT_SEAL] = RECORD(seal, event, "A side seals its plan."),
    [EVENT_PLAN] = RECORD(plan, event, "A side's plan is revealed."),
    [EVENT_WINNER] = RECORD(winner, event, "The battle is decided."),
    [EVENT_POWER] = RECORD(power, event, "A power or card effect that a world governs is used."),
    [EVENT_HAND] = RECORD(hand, event, "The size of a faction's hand."),
    [EVENT_NO_FIELD] = RECORD(no_field, event, "Richese's No-Field token is put somewhere, or lifted."),
    [EVENT_STORM] = RECORD(storm, event, "The storm stands in a sector until the next Storm phase."),
    [EVENT_PILE] = RECORD(pile, event, "The spice that lies at a place on Arrakis."),
    [EVENT_ADVISORS] = RECORD(advisors, event, "Bene Gesserit's counters in a territory are advisors, or fighters."),
    [EVENT_PURSE] = RECORD(purse, event, "A count of a faction's spice; after its first, a recorded ruling."),
    [EVENT_PAYMENT] = RECORD(payment, event, "Spice changes hands in a way that no other event accounts for."),
};
// clang-format on

static const char *const event_type_words[EVENT_SLOTS] = {
    [EVENT_GAME] = "game",
    [EVENT_POSITION] = "position",
    [EVENT_PHASE] = "phase",
    [EVENT_END] = "end",
    [EVENT_FORCES] = "forces",
    [EVENT_SHIPMENT] = "shipment",
    [EVENT_REVIVAL] = "revival",
    [EVENT_REVIVAL_REQUEST] = "revival_request",
    [EVENT_REVIVAL_STOPPED] = "revival_stopped",
    [EVENT_EFFECT] = "effect",
    [EVENT_ALLIANCE] = "alliance",
    [EVENT_TECH_TOKEN] = "tech_token",
    [EVENT_CHARITY] = "charity",
    [EVENT_CHOAM_INCOME] = "choam_income",
    [EVENT_PURCHASE] = "purchase",
    [EVENT_HARVEST] = "harvest",
    [EVENT_SHARE] = "share",
    [EVENT_QUALIFICATION] = "qualification",
    [EVENT_OCCUPIER] = "occupier",
    [EVENT_RECEIPT] = "receipt",
    [EVENT_NOTE] = "note",
    [EVENT_RULING] = "ruling",
    [EVENT_CORRECTION] = "correction",
    [EVENT_REWIND] = "rewind",
    [EVENT_BATTLE] = "battle",
    [EVENT_INSPECTION] = "inspection",
    [EVENT_PROMISE] = "promise",
    [EVENT_SEAL] = "seal",
    [EVENT_PLAN] = "plan",
    [EVENT_WINNER] = "winner",
    [EVENT_POWER] = "power",
    [EVENT_HAND] = "hand",
    [EVENT_NO_FIELD] = "no_field",
    [EVENT_STORM] = "storm",
    [EVENT_PILE] = "pile",
    [EVENT_ADVISORS] = "advisors",
    [EVENT_PURSE] = "purse",
    [EVENT_PAYMENT] = "payment",
};

const struct names event_type_names = {
    "event type", event_type_words, EVENT_SLOTS, BIT(EVENT_SLOTS) - 2, NULL, BIT(EVENT_STORM)};
