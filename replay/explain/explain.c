/* The operation `explain`: turns what was asked into a subject to tell of, with the sentence that
 * comes first where no rule supplies one. */
#include "core/event_table.h"
#include "core/rules/hearing/reading.h"
#include "replay/explain/explainer.h"
#include "replay/games/slips.h"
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

static int32_t rewind_of(const struct explainer *explainer, int32_t seq)
{
    int32_t at = seq + 1;
    while (!explainer->places[at].entry || explainer->log.events[at].type != EVENT_REWIND)
        at++;
    return at;
}

static const char *describe_header(struct explainer *explainer, const struct game_event *header)
{
    uint32_t factions = 0;
    for (size_t i = 0; i < header->factions.count; i++)
        factions |= BIT(header->factions.items[i]);
    factions_describe(factions, "and", &explainer->text);
    const char *names = explainer_take_text(explainer);
    return explainer_say(explainer, "Event 0 starts %s game of %s%s, judged under %s.",
                         header->mode == MODE_ADVANCED ? "an Advanced" : "a Basic", names,
                         header->module_off ? " without the Homeworlds module" : "",
                         explainer_rules(explainer, 0));
}

static const char *describe_ruling(struct explainer *explainer, int32_t seq)
{
    if (explainer->request->options.rules)
        return explainer_say(
            explainer, "Event %d changes the game's own rules, which {--rules} replaces.", seq);
    if (explainer->places[seq].ruled_at == seq)
        return explainer_say(explainer,
                             "Event %d changes some answers of the rules from here on; what was "
                             "settled before keeps its terms.",
                             seq);
    return explainer_say(
        explainer,
        "From event %d on the game is judged under %s; what was settled before keeps "
        "its terms.",
        seq, explainer_rules(explainer, seq));
}

/* For an event of which the rules conclude nothing, or that is more than what they conclude. */
static const char *describe_event(struct explainer *explainer, const struct event *event,
                                  int32_t seq)
{
    const struct place_in_log *place = &explainer->places[seq];
    switch (event->type) {
    case EVENT_GAME:
        return describe_header(explainer, &event->game);
    case EVENT_POSITION:
        return explainer_say(explainer, "Event %d sets out the board as it stood in turn %d, %s.",
                             seq, place->turn, phase_title(place->phase));
    case EVENT_PHASE:
        return explainer_say(explainer, "Event %d opens %s in turn %d, and nothing falls due.", seq,
                             phase_title(place->phase), place->turn);
    case EVENT_END:
        return explainer_say(explainer, "Event %d ends the game, and nothing falls due.", seq);
    case EVENT_NOTE:
        return explainer_say(explainer, "Event %d is a note, which no rule reads.", seq);
    case EVENT_RULING:
        return describe_ruling(explainer, seq);
    case EVENT_REVIVAL_REQUEST:
        return explainer_say(explainer,
                             "Event %d is a request, judged at the revival that settles it.", seq);
    case EVENT_BATTLE:
        return explainer_say(explainer,
                             "Not checked: who won the battle of event %d. Explain its `winner` "
                             "to see what that needs.",
                             seq);
    case EVENT_REVIVAL_STOPPED:
    case EVENT_TECH_TOKEN:
    case EVENT_STORM:
    case EVENT_PILE:
    case EVENT_ADVISORS:
        return explainer_say(
            explainer, "Event %d is a fact, taken on the log's word: no rule judges it.", seq);
    default:
        return explainer_say(
            explainer, "Event %d is taken as a fact: by itself it breaks no rule and pays nobody.",
            seq);
    }
}

static const char *describe_populations(struct explainer *explainer, int32_t seq)
{
    const struct rows *rows = &explainer->own.projection.rows[VIEW_POPULATION];
    for (size_t i = 0; i < rows->count; i++) {
        const struct population_row *row = rows_at(rows, i);
        if (row->seq == seq && row->side)
            buffer_format(&explainer->text, "%s%s has a population of %d and is %s.",
                          explainer->text.size > 0 ? " " : "After it, ", place_title(row->world),
                          row->population, row->side == SIDE_HIGH ? "High" : "Low");
    }
    return explainer->text.size > 0 ? explainer_take_text(explainer) : NULL;
}

static enum status explain_at_turn(struct explainer *explainer, struct subject subject,
                                   struct error *error)
{
    const struct event *event = explainer_event(explainer, subject.seq);
    TRY(explainer_fold(explainer, log_end, NULL, error));
    select_conclusions(explainer, &explainer->own, &subject, &explainer->selection);
    bool is_frame = event->type == EVENT_POSITION || event->type == EVENT_RULING;
    if (explainer->selection.count == 0 || is_frame)
        subject.headline = describe_event(explainer, event, subject.seq);
    if (explainer->selection.count == 0 && !subject.note && subject.seq > 0)
        subject.note = describe_populations(explainer, subject.seq);
    return explain_subject(explainer, &subject, error);
}

/* Says that it no longer counts, and then how it was judged while it did. */
static enum status explain_undone(struct explainer *explainer, const struct game_log *log,
                                  struct subject subject, struct error *error)
{
    TRY(explainer_read(explainer, log, before_amendments(log, subject.seq), error));
    TRY(explainer_fold(explainer, log_end, NULL, error));
    select_conclusions(explainer, &explainer->own, &subject, &explainer->selection);
    if (explainer->selection.count > 0)
        subject.note = "What follows is how it was judged while it stood.";
    return explain_subject(explainer, &subject, error);
}

static enum status explain_amendment(struct explainer *explainer, struct subject subject,
                                     struct error *error)
{
    int32_t seq = subject.seq;
    const struct event *event = &explainer->log.events[seq];
    int32_t target = event->type == EVENT_REWIND ? event->rewind.to : event->correction.target;
    int32_t winner = event->type == EVENT_REWIND ? seq : explainer->places[target].entry->origin;
    if (event->type == EVENT_REWIND) {
        subject.headline = explainer_say(
            explainer, "Event %d rewinds the log: it stands again as it did after event %d.", seq,
            target);
    } else if (winner != seq) {
        subject.headline = explainer_say(
            explainer, "Event %d counts for nothing: event %d is a later correction of event %d.",
            seq, winner, target);
    } else if (!event->correction.event) {
        subject.headline = explainer_say(
            explainer, "Event %d voids event %d, which counts for nothing.", seq, target);
    } else {
        subject.seq = target;
        subject.note =
            explainer_say(explainer, "Event %d puts this in place of event %d, which was: %s", seq,
                          target, explainer_notation(explainer, &explainer->log.events[target]));
        return explain_at_turn(explainer, subject, error);
    }
    TRY(explainer_fold(explainer, log_end, NULL, error));
    return explain_subject(explainer, &subject, error);
}

static enum status explain_event(struct explainer *explainer, const struct game_log *log,
                                 struct error *error)
{
    const struct options *options = &explainer->request->options;
    int32_t seq = options->seq.value;
    if ((size_t)seq >= log->count)
        return error_input(error, "game `%s`: there is no event %d; the log ends at seq %zu",
                           error_excerpt_of(explainer->id).text, seq, log->count - 1);
    if (options->at.as_known)
        TRY(explainer_read(explainer, log, before_amendments(log, seq), error));
    const struct history_entry *entry = explainer->places[seq].entry;
    const struct event *written = &log->events[seq];
    struct subject subject = {.kind = ABOUT_EVENT, .seq = seq};
    if (!entry || (!entry->event && entry->origin != seq)) {
        subject.headline = explainer_say(explainer, "Event %d counts for nothing: event %d %s it.",
                                         seq, entry ? entry->origin : rewind_of(explainer, seq),
                                         entry ? "voided" : "rewound the log to before");
        return explain_undone(explainer, log, subject, error);
    }
    if (!entry->event)
        return explain_amendment(explainer, subject, error);
    if (entry->origin != seq)
        subject.note =
            explainer_say(explainer, "Event %d put this in place of what was written: %s",
                          entry->origin, explainer_notation(explainer, written));
    else if (written->type == EVENT_CORRECTION)
        subject.note = explainer_say(explainer, "This correction inserts it after event %d.",
                                     written->correction.target);
    return explain_at_turn(explainer, subject, error);
}

/* ---- A world's or a faction's turn ---- */

static bool has_world(const struct explainer *explainer, int world)
{
    const struct rows *rows = &explainer->own.projection.rows[VIEW_POPULATION];
    for (size_t i = 0; i < rows->count; i++) {
        if (((const struct population_row *)rows_at(rows, i))->world == world)
            return true;
    }
    return false;
}

/* A sentence if the log starts after that phase of the turn, or ended before it; else NULL. */
static const char *describe_gap(struct explainer *explainer, int turn, int first, int last,
                                const char *what)
{
    const struct projection *projection = &explainer->own.projection;
    const struct event *start = explainer_event(explainer, 1);
    if (start && start->type == EVENT_POSITION &&
        (turn < start->position.turn ||
         (turn == start->position.turn && last < start->position.phase)))
        return explainer_say(explainer, "The log starts in turn %d, %s, after %s.",
                             start->position.turn, phase_title(start->position.phase), what);
    if (turn < projection->turn || (turn == projection->turn && first <= projection->phase))
        return NULL;
    return explainer_say(explainer,
                         projection->ended ? "The game ended in turn %d, before %s."
                                           : "The log stops in turn %d and has not reached %s.",
                         projection->turn, what);
}

static enum status explain_world(struct explainer *explainer, struct subject subject,
                                 struct error *error)
{
    const struct projection *projection = &explainer->own.projection;
    const char *world = place_title(subject.world);
    const char *what = explainer_say(explainer, "the Collection of turn %d", subject.turn);
    bool is_ahead = subject.turn > projection->turn ||
                    (subject.turn == projection->turn && projection->phase < PHASE_COLLECTION);
    subject.kind = ABOUT_WORLD;
    if (explainer->log.events[0].game.module_off) {
        subject.headline = explainer_say(
            explainer, "%s pays nobody: this game is played without the Homeworlds module.", world);
    } else if (subject.turn == 0) {
        subject.headline =
            explainer_say(explainer, "Turn 0 is the setup, in which %s pays nobody.", world);
    } else if (is_ahead && !projection->ended) {
        subject.preface =
            explainer_say(explainer, "The log has not reached %s; if nothing changes, ", what);
        TRY(explainer_suppose(
            explainer,
            (struct event){.type = EVENT_PHASE, .phase = {subject.turn, PHASE_COLLECTION}}, error));
        TRY(explainer_fold(explainer, log_end, NULL, error));
    } else {
        subject.headline =
            describe_gap(explainer, subject.turn, PHASE_COLLECTION, PHASE_COLLECTION, what);
        if (!subject.headline)
            subject.preface = explainer_say(explainer, "In turn %d, ", subject.turn);
    }
    return explain_subject(explainer, &subject, error);
}

static enum status explain_turn(struct explainer *explainer, struct error *error)
{
    const struct options *options = &explainer->request->options;
    TRY(explainer_fold(explainer, log_end, NULL, error));
    struct subject subject = {.kind = ABOUT_FACTION,
                              .turn = options->turn.given ? options->turn.value
                                                          : explainer->own.projection.turn,
                              .world = options->world,
                              .faction = options->faction};
    subject.seq = explainer_last_by(explainer, subject.turn, PHASE_COLLECTION);
    const char *stranger =
        subject.faction && !(event_factions(explainer->log.events) & BIT(subject.faction))
            ? faction_names.words[subject.faction]
        : subject.world && !has_world(explainer, subject.world) ? world_names.words[subject.world]
                                                                : NULL;
    if (stranger)
        return error_input(error, "game `%s`: `%s` is not in this game",
                           error_excerpt_of(explainer->id).text, stranger);
    if (subject.world)
        return explain_world(explainer, subject, error);
    select_conclusions(explainer, &explainer->own, &subject, &explainer->selection);
    subject.headline = describe_gap(explainer, subject.turn, 0, PHASE_MENTAT,
                                    explainer_say(explainer, "turn %d", subject.turn));
    if (!subject.headline)
        sum_up_faction(explainer, &subject);
    return explain_subject(explainer, &subject, error);
}

/* ---- Every finding ---- */

static bool is_wanted(const struct options *options, const struct trace_step *step)
{
    return step->verdict && (!options->turn.given || step->turn == options->turn.value) &&
           (!options->world || step->world == options->world) &&
           (!options->faction || (step->factions & BIT(options->faction)));
}

/* The findings on one matter share an explanation, which is told at the first of them. */
static bool opens_matter(const struct explainer *explainer, const struct trace_step *finding,
                         const struct filed *filed)
{
    for (const struct filed *at = trace_index_on(&explainer->own, finding).first;; at++) {
        struct trace_step step = trace_index_step(&explainer->own, at);
        if (is_wanted(&explainer->request->options, &step))
            return at->step == filed->step;
    }
}

static enum status explain_findings(struct explainer *explainer, struct error *error)
{
    /* Most games have no finding, which a fold without a trace tells far sooner. */
    struct game_rules judged = {&explainer->rulesets, &explainer->log};
    struct fold_plan plan = {.rules = rulesets_choice(&judged), .views = BIT(VIEW_AUDIT)};
    TRY(projection_fold(&explainer->own.projection, &explainer->log, &plan, error));
    if (explainer->own.projection.rows[VIEW_AUDIT].count == 0)
        return STATUS_OK;
    rows_free(&explainer->own.projection.rows[VIEW_AUDIT]);
    TRY(explainer_fold(explainer, log_end, NULL, error));
    for (size_t i = 0; i < explainer->history.count; i++) {
        struct step_range range =
            trace_index_at(&explainer->own, explainer->history.entries[i].seq);
        for (; range.first < range.end && !explainer->request->stopped; range.first++) {
            struct trace_step step = trace_index_step(&explainer->own, range.first);
            struct subject subject = {.kind = ABOUT_MATTER, .seq = step.seq, .matter = &step};
            if (is_wanted(&explainer->request->options, &step) &&
                opens_matter(explainer, &step, range.first))
                TRY(explain_subject(explainer, &subject, error));
        }
    }
    return STATUS_OK;
}

static enum status explain_game(void *context, struct game_log *log, struct error *error)
{
    struct explainer *explainer = context;
    const struct options *options = &explainer->request->options;
    TRY(explainer_read(explainer, log, log->count, error));
    if (log->file)
        TRY(slips_report(explainer->request, log, error));
    if (options->findings)
        return explain_findings(explainer, error);
    return options->seq.given ? explain_event(explainer, log, error)
                              : explain_turn(explainer, error);
}

static enum status explain(struct explainer *explainer, struct error *error)
{
    const struct options *options = &explainer->request->options;
    bool by_turn = options->world || options->faction;
    if (options->seq.given && (by_turn || options->turn.given || options->findings))
        return error_input(error,
                           "a seq is one event, so it takes no {--world}, {--faction}, {--turn} "
                           "or {--findings}");
    if (!options->seq.given && !by_turn && !options->findings)
        return error_input(error, "say what to explain: an event's seq, {--world} or {--faction} "
                                  "with {--turn}, or {--findings}");
    if (options->at.as_known && !options->seq.given)
        return error_input(error, "{--as-known} is for explaining one event; give its seq");
    TRY(rulesets_from_options(&explainer->rulesets, explainer->request, error));
    return walk_each(explainer->request, 0, explain_game, explainer, error);
}

OPERATION(explain, OF_TARGETS OF_RULES OF_FILTERS "seq findings as-known");

int dunelog_explain(dunelog_request *request)
{
    return explainer_run(request, &terms_explain, &explanation_view, explain);
}
