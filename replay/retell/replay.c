/* The operation `replay`: a game's corrected log in sentences, with what the fold makes of it told
 * where it happens. */
#include <stdlib.h>

#include "core/event_table.h"
#include "core/history.h"
#include "core/rules/catalogue.h"
#include "replay/games/projector.h"
#include "replay/query/public_log.h"
#include "replay/retell/phrases.h"
#include "replay/retell/sentence.h"

enum kind {
    KIND_PLAY = 1,
    KIND_PHASE,
    KIND_RECORDED,
    KIND_PURSE,
    KIND_PAYMENT,
    KIND_NOTE,
    KIND_EDIT,
    KIND_RULING,
    KIND_CORRECTION,
    KIND_OCCUPIER,
    KIND_FINDING,
    KIND_SLOTS
};

static const char *const kind_words[KIND_SLOTS] = {NULL,     "play",       "phase",    "recorded",
                                                   "purse",  "payment",    "note",     "edit",
                                                   "ruling", "correction", "occupier", "finding"};
static const struct names kind_names = {"kind", kind_words, KIND_SLOTS, BIT(KIND_SLOTS) - 2,
                                        NULL,   0};

struct replay_row {
    int32_t seq, turn, phase, kind, type, verdict;
    bool by_hand, secret;
    const char *text;
    size_t place; /* in the corrected log */
    size_t order; /* in which the sentences were made */
};

static const struct column replay_columns[] = {
    COLUMN(replay_row, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(replay_row, turn, NUMBER, NULL, 0),
    COLUMN(replay_row, phase, NAME, &phase_names, 0),
    COLUMN(replay_row, kind, NAME, &kind_names, 0),
    COLUMN(replay_row, type, NAME, &event_type_names, 0),
    COLUMN(replay_row, verdict, NAME, &verdict_names, 0),
    COLUMN(replay_row, by_hand, FLAG, NULL, 0),
    COLUMN(replay_row, secret, FLAG, NULL, 0),
    COLUMN(replay_row, text, TEXT, NULL, COLUMN_PROSE),
};

static const struct view replay_view = {"replay", ROWS_OF(replay)};

struct reteller {
    dunelog_request *request;
    struct projecting projecting;
    struct projection projection;
    struct history history;
    struct rows rows;
    struct replay_row *told; /* by seq: the sentence of what stands there, without its text */
    size_t told_capacity;
    struct buffer text;
    struct arena texts;
    bool failed;
};

/* Takes the text that was written. */
static void add_row(struct reteller *teller, struct replay_row row)
{
    row.text = arena_text(&teller->texts, buffer_text(&teller->text), teller->text.size);
    row.order = teller->rows.count;
    struct replay_row *added = rows_add(&teller->rows);
    teller->failed |= !added || !row.text || teller->text.failed;
    if (added)
        *added = row;
    buffer_clear(&teller->text);
}

static bool is_edit(const struct event *event)
{
    return (event->type == EVENT_FORCES && event->forces.cause == CAUSE_EDIT) ||
           (event->type == EVENT_REVIVAL && event->revival.source == SOURCE_EDIT) ||
           (event->type == EVENT_PAYMENT && event->payment.reason == PAYMENT_EDIT);
}

static enum kind kind_of(const struct event *event)
{
    static const uint8_t kinds[EVENT_SLOTS] = {
        [EVENT_PHASE] = KIND_PHASE,       [EVENT_QUALIFICATION] = KIND_RECORDED,
        [EVENT_OCCUPIER] = KIND_RECORDED, [EVENT_RECEIPT] = KIND_RECORDED,
        [EVENT_PURSE] = KIND_PURSE,       [EVENT_PAYMENT] = KIND_PAYMENT,
        [EVENT_NOTE] = KIND_NOTE,         [EVENT_RULING] = KIND_RULING};
    return kinds[event->type] ? kinds[event->type] : is_edit(event) ? KIND_EDIT : KIND_PLAY;
}

static bool is_of_purses(const struct event *event)
{
    return event && (event->type == EVENT_PURSE || event->type == EVENT_PAYMENT);
}

/* What a side disclosed is secret until its plan is shown in that battle. */
static bool is_secret(const struct game_log *log, const struct history *history, size_t place)
{
    const struct event *event = history->entries[place].event;
    if (event->type == EVENT_NOTE)
        return public_log_masks(log, event);
    if (event->type != EVENT_INSPECTION)
        return is_of_purses(event);
    while (++place < history->count) {
        const struct event *later = history->entries[place].event;
        if (later && (later->type == EVENT_BATTLE || later->type == EVENT_PHASE))
            break;
        if (later && later->type == EVENT_PLAN && later->plan.faction == event->inspection.faction)
            return false;
    }
    return true;
}

/* A correction quotes what it supplies and what it corrects, which may be another correction. */
static bool may_tell_secret(const struct game_log *log, const struct event *event)
{
    for (;; event = &log->events[event->correction.target]) {
        const struct event *said =
            event->type == EVENT_CORRECTION ? event->correction.event : event;
        if (is_of_purses(said) ||
            (said && (said->type == EVENT_INSPECTION || public_log_masks(log, said))))
            return true;
        if (event->type != EVENT_CORRECTION || event->correction.insert)
            return false;
    }
}

static void tell_amendment(struct reteller *teller, const struct game_log *log,
                           struct replay_row row)
{
    const struct event *event = &log->events[row.seq];
    sentence_write(&teller->text, event);
    if (event->type == EVENT_CORRECTION) {
        const struct event *now = event->correction.event;
        const struct event *before =
            event->correction.insert ? NULL : history_event(log, event->correction.target);
        if (before) {
            buffer_add_text(&teller->text, " It had said: ");
            sentence_write(&teller->text, before);
        }
        if (before && now) {
            buffer_add_text(&teller->text, " It now says: ");
            sentence_write(&teller->text, now);
        }
        row.secret = may_tell_secret(log, event);
    }
    row.kind = KIND_CORRECTION;
    row.type = event->type;
    row.by_hand = true;
    add_row(teller, row);
}

static void tell_events(struct reteller *teller, const struct game_log *log)
{
    const struct history *history = &teller->history;
    struct replay_row now = {0};
    for (; now.place < history->count; now.place++) {
        const struct history_entry *entry = &history->entries[now.place];
        const struct event *event = entry->event;
        now.seq = entry->seq;
        if (event && (event->type == EVENT_PHASE || event->type == EVENT_POSITION)) {
            now.turn = event->type == EVENT_PHASE ? event->phase.turn : event->position.turn;
            now.phase = event->type == EVENT_PHASE ? event->phase.phase : event->position.phase;
        }
        if (event_is_amendment(&log->events[now.seq]))
            tell_amendment(teller, log, now);
        if (!event)
            continue;
        struct replay_row row = now;
        row.kind = kind_of(event);
        row.type = event->type;
        row.by_hand = is_edit(event) || event->type == EVENT_RULING || event->exempt;
        row.secret = is_secret(log, history, now.place);
        teller->told[row.seq] = row;
        sentence_write(&teller->text, event);
        if (entry->origin != entry->seq)
            buffer_format(&teller->text, " (As corrected by event %d.)", entry->origin);
        add_row(teller, row);
    }
}

/* What a `phase` event brings about in an earlier turn came as that turn ended. */
static void add_change(struct reteller *teller, int32_t seq, int32_t turn)
{
    const struct replay_row *cause = &teller->told[seq];
    add_row(teller, (struct replay_row){.seq = seq,
                                        .turn = turn,
                                        .phase = turn == cause->turn ? cause->phase
                                                 : turn > 0          ? PHASE_MENTAT
                                                                     : 0,
                                        .kind = KIND_OCCUPIER,
                                        .place = cause->place});
}

static void say_doubt(struct buffer *text, const struct occupation_row *span)
{
    buffer_format(text, "The rules do not settle who occupies %s: ", place_title(span->world));
    int left = set_size(span->candidates);
    FOR_EACH_BIT (faction, span->candidates) {
        left--;
        buffer_format(text, "%s%s", say_party(faction), left > 1 ? ", " : left ? " or " : ".");
    }
}

/* Spans come in the order in which they began, so one's end is told before the next one's start. */
static void tell_occupiers(struct reteller *teller)
{
    const struct rows *spans = &teller->projection.rows[VIEW_OCCUPATION];
    for (size_t i = 0; i < spans->count; i++) {
        const struct occupation_row *span = rows_at(spans, i);
        const char *world = place_title(span->world);
        if (span->faction)
            buffer_format(&teller->text, "%s now occupied %s.", say_party(span->faction), world);
        else
            say_doubt(&teller->text, span);
        add_change(teller, span->from_seq, span->from_turn);
        if (span->to_seq == NO_NUMBER)
            continue;
        bool passes_into_doubt = false;
        for (size_t next = i + 1; next < spans->count; next++) {
            const struct occupation_row *other = rows_at(spans, next);
            if (other->world == span->world && other->from_seq == span->to_seq)
                passes_into_doubt |= !other->faction;
            if (other->from_turn > span->to_turn)
                break;
        }
        if (passes_into_doubt)
            continue;
        if (span->faction)
            buffer_format(&teller->text, "%s no longer occupied %s.", say_party(span->faction),
                          world);
        else
            buffer_format(&teller->text, "The doubt over who occupies %s ended.", world);
        add_change(teller, span->to_seq, span->to_turn);
    }
}

static void tell_findings(struct reteller *teller)
{
    const struct rows *findings = &teller->projection.rows[VIEW_AUDIT];
    for (size_t i = 0; i < findings->count; i++) {
        const struct audit_row *finding = rows_at(findings, i);
        const struct replay_row *cause = &teller->told[finding->seq];
        const char *rule = names_word(&rule_names, finding->rule);
        bool is_of_purse = rule && strncmp(rule, "purse.", strlen("purse.")) == 0;
        buffer_add_text(&teller->text, finding->message);
        add_row(teller, (struct replay_row){.seq = finding->seq,
                                            .turn = finding->turn,
                                            .phase = finding->phase,
                                            .kind = KIND_FINDING,
                                            .verdict = finding->verdict,
                                            .secret = cause->secret || is_of_purse,
                                            .place = cause->place});
    }
}

/* What falls due as the game closes is told before its end. */
static int earlier_first(const void *first, const void *second)
{
    const struct replay_row *a = first;
    const struct replay_row *b = second;
    const size_t keys[][2] = {{(size_t)a->turn, (size_t)b->turn},
                              {(size_t)a->phase, (size_t)b->phase},
                              {a->place, b->place},
                              {a->type == EVENT_END, b->type == EVENT_END},
                              {a->order, b->order}};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static bool is_asked_for(const struct options *options, int turn, int phase)
{
    return (!options->turn.given || turn == options->turn.value) &&
           (!options->phase || phase == options->phase);
}

static void hand_out(struct reteller *teller, const char *id)
{
    dunelog_request *request = teller->request;
    const struct options *options = &request->options;
    const struct rows *skipped = &teller->projection.rows[VIEW_UNCHECKED];
    for (size_t i = 0; i < skipped->count; i++) {
        const struct unchecked_row *row = rows_at(skipped, i);
        request->counts[COUNT_UNCHECKED] += is_asked_for(options, row->turn, row->phase);
    }
    for (size_t i = 0; i < teller->rows.count; i++) {
        const struct replay_row *row = rows_at(&teller->rows, i);
        if (!is_asked_for(options, row->turn, row->phase) || (options->only_public && row->secret))
            continue;
        if (row->verdict)
            request->counts[row->verdict == VERDICT_UNRESOLVED ? COUNT_UNRESOLVED : COUNT_FAULTS]++;
        request_row(request, id, row);
    }
}

static enum status retell(void *context, struct game_log *log, struct error *error)
{
    struct reteller *teller = context;
    struct game_rules own = {.rulesets = &teller->projecting.rulesets, .log = log};
    struct fold_plan plan = {.rules = rulesets_choice(&own),
                             .views = BIT(VIEW_AUDIT) | BIT(VIEW_OCCUPATION) | BIT(VIEW_UNCHECKED)};
    TRY(projection_fold(&teller->projection, log, &plan, error));
    TRY(history_build(&teller->history, log, log->count, error));
    struct maybe turn = teller->request->options.turn;
    if (turn.given && turn.value > teller->projection.turn)
        request_remark(teller->request, "game `%s` has no turn %d; its log stops in turn %d",
                       error_excerpt_of(game_log_id(log)).text, turn.value,
                       teller->projection.turn);
    if (!ARRAY_RESERVE(teller->told, teller->told_capacity, log->count))
        return error_memory(error);
    memset(teller->told, 0, log->count * sizeof *teller->told);
    teller->rows.count = 0;
    arena_clear(&teller->texts);
    tell_events(teller, log);
    tell_occupiers(teller);
    tell_findings(teller);
    if (teller->failed)
        return error_memory(error);
    qsort(teller->rows.data, teller->rows.count, sizeof(struct replay_row), earlier_first);
    hand_out(teller, game_log_id(log));
    return STATUS_OK;
}

OPERATION(replay, OF_TARGETS OF_RULES "turn phase public");

int dunelog_replay(dunelog_request *request)
{
    if (!request_start(request, &terms_replay, &replay_view, ROW_HAS_GAME))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct reteller teller = {.request = request, .rows.view = &replay_view};
    enum status status = projecting_from_options(&teller.projecting, request, &error);
    if (status == STATUS_OK)
        status = walk_each(request, 0, retell, &teller, &error);
    projection_free(&teller.projection);
    history_free(&teller.history);
    rows_free(&teller.rows);
    free(teller.told);
    buffer_free(&teller.text);
    arena_free(&teller.texts);
    return request_end(request, status, &error);
}
