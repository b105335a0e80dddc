/* The operation `explain`: turns what was asked into a subject to tell of, with the sentence that
 * comes first where no rule supplies one. */
#include <inttypes.h>

#include "core/event_table.h"
#include "core/rules/hearing/reading.h"
#include "replay/explain/explainer.h"
#include "replay/games/walk.h"

static const struct moment log_end = {0};

/* ---- An event ---- */

/* How many events the log had before anything after `seq` could correct or undo it. */
static size_t before_amendments(const struct game_log *log, int32_t seq)
{
    size_t count = (size_t)seq + 1;
    while (count < log->count && !event_is_amendment(&log->events[count]))
        count++;
    return count;
}

static int32_t rewind_of(const struct teller *teller, int32_t seq)
{
    int32_t at = seq + 1;
    while (!teller->places[at].entry || teller->log.events[at].type != EVENT_REWIND)
        at++;
    return at;
}

static const char *describe_header(struct teller *teller, const struct game_event *header)
{
    uint32_t factions = 0;
    for (size_t i = 0; i < header->factions.count; i++)
        factions |= BIT(header->factions.items[i]);
    factions_describe(factions, "and", &teller->text);
    const char *names = teller_take_text(teller);
    return teller_say(teller, "Event 0 starts %s game of %s%s, judged under %s.",
                      header->mode == MODE_ADVANCED ? "an Advanced" : "a Basic", names,
                      header->module_off ? " without the Homeworlds module" : "",
                      teller_rules(teller, 0));
}

static const char *describe_ruling(struct teller *teller, int32_t seq)
{
    if (teller->request->options.rules)
        return teller_say(teller, "Event %d changes the game's own rules, which --rules replaces.",
                          seq);
    if (teller->places[seq].ruled_at == seq)
        return teller_say(teller,
                          "Event %d changes some answers of the rules from here on; what was "
                          "settled before keeps its terms.",
                          seq);
    return teller_say(teller,
                      "From event %d on the game is judged under %s; what was settled before keeps "
                      "its terms.",
                      seq, teller_rules(teller, seq));
}

/* For an event of which the rules conclude nothing, or that is more than what they conclude. */
static const char *describe_event(struct teller *teller, const struct event *event, int32_t seq)
{
    const struct place_in_log *place = &teller->places[seq];
    switch (event->type) {
    case EVENT_GAME:
        return describe_header(teller, &event->game);
    case EVENT_POSITION:
        return teller_say(teller, "Event %d sets out the board as it stood in turn %d, %s.", seq,
                          place->turn, phase_title(place->phase));
    case EVENT_PHASE:
        return teller_say(teller, "Event %d opens %s in turn %d, and nothing falls due.", seq,
                          phase_title(place->phase), place->turn);
    case EVENT_END:
        return teller_say(teller, "Event %d ends the game, and nothing falls due.", seq);
    case EVENT_NOTE:
        return teller_say(teller, "Event %d is a note, which no rule reads.", seq);
    case EVENT_RULING:
        return describe_ruling(teller, seq);
    case EVENT_REVIVAL_REQUEST:
        return teller_say(teller, "Event %d is a request, judged at the revival that settles it.",
                          seq);
    default:
        return teller_say(
            teller, "Event %d is taken as a fact: by itself it breaks no rule and pays nobody.",
            seq);
    }
}

static const char *describe_populations(struct teller *teller, int32_t seq)
{
    const struct rows *rows = &teller->own.projection.rows[VIEW_POPULATION];
    for (size_t i = 0; i < rows->count; i++) {
        const struct population_row *row = rows_at(rows, i);
        if (row->seq == seq && row->side)
            buffer_format(&teller->text, "%s%s has a population of %d and is %s.",
                          teller->text.size > 0 ? " " : "After it, ", place_title(row->world),
                          row->population, row->side == SIDE_HIGH ? "High" : "Low");
    }
    return teller->text.size > 0 ? teller_take_text(teller) : NULL;
}

static enum status tell_standing(struct teller *teller, struct subject subject, struct error *error)
{
    const struct event *event = teller_event(teller, subject.seq);
    TRY(teller_fold(teller, log_end, NULL, error));
    pick_conclusions(teller, &teller->own, &subject, &teller->picks);
    bool is_frame = event->type == EVENT_POSITION || event->type == EVENT_RULING;
    if (teller->picks.count == 0 || is_frame)
        subject.headline = describe_event(teller, event, subject.seq);
    if (teller->picks.count == 0 && !subject.note && subject.seq > 0)
        subject.note = describe_populations(teller, subject.seq);
    return tell(teller, &subject, error);
}

/* Says that it no longer counts, and then how it was judged while it did. */
static enum status tell_undone(struct teller *teller, const struct game_log *log,
                               struct subject subject, struct error *error)
{
    TRY(teller_read(teller, log, before_amendments(log, subject.seq), error));
    TRY(teller_fold(teller, log_end, NULL, error));
    pick_conclusions(teller, &teller->own, &subject, &teller->picks);
    if (teller->picks.count > 0)
        subject.note = "What follows is how it was judged while it stood.";
    return tell(teller, &subject, error);
}

static enum status tell_amendment(struct teller *teller, struct subject subject,
                                  struct error *error)
{
    int32_t seq = subject.seq;
    const struct event *event = &teller->log.events[seq];
    int32_t target = event->type == EVENT_REWIND ? event->rewind.to : event->correction.target;
    int32_t winner = event->type == EVENT_REWIND ? seq : teller->places[target].entry->origin;
    if (event->type == EVENT_REWIND) {
        subject.headline = teller_say(
            teller, "Event %d rewinds the log: it stands again as it did after event %d.", seq,
            target);
    } else if (winner != seq) {
        subject.headline = teller_say(
            teller, "Event %d counts for nothing: event %d is a later correction of event %d.", seq,
            winner, target);
    } else if (!event->correction.event) {
        subject.headline =
            teller_say(teller, "Event %d voids event %d, which counts for nothing.", seq, target);
    } else {
        subject.seq = target;
        subject.note =
            teller_say(teller, "Event %d puts this in place of event %d, which was: %s", seq,
                       target, teller_notation(teller, &teller->log.events[target]));
        return tell_standing(teller, subject, error);
    }
    TRY(teller_fold(teller, log_end, NULL, error));
    return tell(teller, &subject, error);
}

static enum status explain_event(struct teller *teller, const struct game_log *log,
                                 struct error *error)
{
    const struct options *options = &teller->request->options;
    int32_t seq = options->seq.value;
    if ((size_t)seq >= log->count)
        return error_input(error, "game `%s`: there is no event %d; the log ends at seq %zu",
                           error_excerpt_of(teller->id).text, seq, log->count - 1);
    if (options->at.as_known)
        TRY(teller_read(teller, log, before_amendments(log, seq), error));
    const struct history_entry *entry = teller->places[seq].entry;
    const struct event *written = &log->events[seq];
    struct subject subject = {.kind = ABOUT_EVENT, .seq = seq};
    if (!entry || (!entry->event && entry->origin != seq)) {
        subject.headline = teller_say(teller, "Event %d counts for nothing: event %d %s it.", seq,
                                      entry ? entry->origin : rewind_of(teller, seq),
                                      entry ? "voided" : "rewound the log to before");
        return tell_undone(teller, log, subject, error);
    }
    if (!entry->event)
        return tell_amendment(teller, subject, error);
    if (entry->origin != seq)
        subject.note = teller_say(teller, "Event %d put this in place of what was written: %s",
                                  entry->origin, teller_notation(teller, written));
    else if (written->type == EVENT_CORRECTION)
        subject.note = teller_say(teller, "This correction inserts it after event %d.",
                                  written->correction.target);
    return tell_standing(teller, subject, error);
}

/* ---- A world's or a faction's turn ---- */

static bool has_world(const struct teller *teller, int world)
{
    const struct rows *rows = &teller->own.projection.rows[VIEW_POPULATION];
    for (size_t i = 0; i < rows->count; i++) {
        if (((const struct population_row *)rows_at(rows, i))->world == world)
            return true;
    }
    return false;
}

/* A sentence if the log starts after that phase of the turn, or ended before it; else NULL. */
static const char *describe_gap(struct teller *teller, int turn, int first, int last,
                                const char *what)
{
    const struct projection *projection = &teller->own.projection;
    const struct event *start = teller_event(teller, 1);
    if (start && start->type == EVENT_POSITION &&
        (turn < start->position.turn ||
         (turn == start->position.turn && last < start->position.phase)))
        return teller_say(teller, "The log starts in turn %d, %s, after %s.", start->position.turn,
                          phase_title(start->position.phase), what);
    if (turn < projection->turn || (turn == projection->turn && first <= projection->phase))
        return NULL;
    return teller_say(teller,
                      projection->ended ? "The game ended in turn %d, before %s."
                                        : "The log stops in turn %d and has not reached %s.",
                      projection->turn, what);
}

static enum status explain_world(struct teller *teller, struct subject subject, struct error *error)
{
    const struct projection *projection = &teller->own.projection;
    const char *world = place_title(subject.world);
    const char *what = teller_say(teller, "the Collection of turn %d", subject.turn);
    bool is_ahead = subject.turn > projection->turn ||
                    (subject.turn == projection->turn && projection->phase < PHASE_COLLECTION);
    subject.kind = ABOUT_WORLD;
    if (teller->log.events[0].game.module_off) {
        subject.headline = teller_say(
            teller, "%s pays nobody: this game is played without the Homeworlds module.", world);
    } else if (subject.turn == 0) {
        subject.headline =
            teller_say(teller, "Turn 0 is the setup, in which %s pays nobody.", world);
    } else if (is_ahead && !projection->ended) {
        subject.preface =
            teller_say(teller, "The log has not reached %s; if nothing changes, ", what);
        TRY(teller_suppose(
            teller, (struct event){.type = EVENT_PHASE, .phase = {subject.turn, PHASE_COLLECTION}},
            error));
        TRY(teller_fold(teller, log_end, NULL, error));
    } else {
        subject.headline =
            describe_gap(teller, subject.turn, PHASE_COLLECTION, PHASE_COLLECTION, what);
        if (!subject.headline)
            subject.preface = teller_say(teller, "In turn %d, ", subject.turn);
    }
    return tell(teller, &subject, error);
}

static const char *sum_up_faction(struct teller *teller, const struct subject *subject)
{
    const struct rows *rows = &teller->own.projection.rows[VIEW_REVIVALS];
    int64_t spice = 0;
    int counters = 0;
    for (size_t i = 0; i < teller->picks.count; i++) {
        const struct trace_step *pick = teller->picks.items[i];
        spice += pick->reason && pick->factions == BIT(subject->faction) ? pick->amount : 0;
    }
    for (size_t i = 0; i < rows->count; i++) {
        const struct revival_row *row = rows_at(rows, i);
        if (row->turn == subject->turn && row->faction == subject->faction)
            counters += row->normal + row->elite;
    }
    return teller_say(teller,
                      "Turn %d %s %s %" PRId64 " spice of income and %d revived counter%s, with no "
                      "fault.",
                      subject->turn,
                      subject->turn == teller->own.projection.turn && !teller->own.projection.ended
                          ? "has so far brought"
                          : "brought",
                      faction_title(subject->faction), spice, counters, counters == 1 ? "" : "s");
}

static enum status explain_turn(struct teller *teller, struct error *error)
{
    const struct options *options = &teller->request->options;
    TRY(teller_fold(teller, log_end, NULL, error));
    struct subject subject = {.kind = ABOUT_FACTION,
                              .turn = options->turn.given ? options->turn.value
                                                          : teller->own.projection.turn,
                              .world = options->world,
                              .faction = options->faction};
    subject.seq = teller_last_by(teller, subject.turn, PHASE_COLLECTION);
    const char *stranger =
        subject.faction && !(event_factions(teller->log.events) & BIT(subject.faction))
            ? faction_names.words[subject.faction]
        : subject.world && !has_world(teller, subject.world) ? world_names.words[subject.world]
                                                             : NULL;
    if (stranger)
        return error_input(error, "game `%s`: `%s` is not in this game",
                           error_excerpt_of(teller->id).text, stranger);
    if (subject.world)
        return explain_world(teller, subject, error);
    pick_conclusions(teller, &teller->own, &subject, &teller->picks);
    subject.headline = describe_gap(teller, subject.turn, 0, PHASE_MENTAT,
                                    teller_say(teller, "turn %d", subject.turn));
    if (!subject.headline && (teller->picks.count == 0 || !teller->picks.items[0]->verdict))
        subject.headline = sum_up_faction(teller, &subject);
    return tell(teller, &subject, error);
}

/* ---- Every finding ---- */

static bool is_wanted(const struct options *options, const struct trace_step *step)
{
    return step->verdict && (!options->turn.given || step->turn == options->turn.value) &&
           (!options->world || step->world == options->world) &&
           (!options->faction || (step->factions & BIT(options->faction)));
}

/* The findings on one matter share an explanation, which is told at the first of them. */
static bool opens_matter(const struct teller *teller, const struct trace_step *finding)
{
    const struct filed *first = account_on(&teller->own, finding).first;
    while (!is_wanted(&teller->request->options, first->step))
        first++;
    return first->step == finding;
}

static enum status explain_findings(struct teller *teller, struct error *error)
{
    /* Most games have no finding, which a fold without a trace tells far sooner. */
    struct game_rules judged = {&teller->rulesets, &teller->log};
    struct fold_plan plan = {.rules = rulesets_choice(&judged), .views = BIT(VIEW_AUDIT)};
    TRY(projection_fold(&teller->own.projection, &teller->log, &plan, error));
    if (teller->own.projection.rows[VIEW_AUDIT].count == 0)
        return STATUS_OK;
    TRY(teller_fold(teller, log_end, NULL, error));
    for (size_t i = 0; i < teller->history.count; i++) {
        struct shelf shelf = account_at(&teller->own, teller->history.entries[i].seq);
        for (; shelf.first < shelf.end && !teller->request->stopped; shelf.first++) {
            const struct trace_step *step = shelf.first->step;
            struct subject subject = {.kind = ABOUT_MATTER, .seq = step->seq, .matter = step};
            if (is_wanted(&teller->request->options, step) && opens_matter(teller, step))
                TRY(tell(teller, &subject, error));
        }
    }
    return STATUS_OK;
}

static enum status explain_game(void *context, struct game_log *log, struct error *error)
{
    struct teller *teller = context;
    const struct options *options = &teller->request->options;
    teller->parts = 0;
    TRY(teller_read(teller, log, log->count, error));
    if (options->findings)
        return explain_findings(teller, error);
    return options->seq.given ? explain_event(teller, log, error) : explain_turn(teller, error);
}

static enum status explain(struct teller *teller, struct error *error)
{
    const struct options *options = &teller->request->options;
    bool by_turn = options->world || options->faction;
    if (options->seq.given && (by_turn || options->turn.given || options->findings))
        return error_input(error, "a seq is one event, so it takes no --world, --faction, --turn "
                                  "or --findings");
    if (!options->seq.given && !by_turn && !options->findings)
        return error_input(error, "say what to explain: an event's seq, --world or --faction "
                                  "with --turn, or --findings");
    if (options->at.as_known && !options->seq.given)
        return error_input(error, "--as-known is for explaining one event; give its seq");
    TRY(rulesets_from_options(&teller->rulesets, teller->request, error));
    return walk_each(teller->request, 0, explain_game, teller, error);
}

int dunelog_explain(dunelog_request *request)
{
    request_begin(request, &explanation_view, ROW_HAS_GAME);
    struct error error;
    struct teller teller = {.request = request};
    enum status status = explain(&teller, &error);
    teller_free(&teller);
    return request_end(request, status, &error);
}
