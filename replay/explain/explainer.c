/* An explanation as rows, in the order in which a judge reads them: the verdict, what else was
 * concluded, the steps, the other rulesets, and what was assumed. */
#include "replay/explain/explainer.h"

#include <ctype.h>

#include "log/formats/writer.h"

/* How many rulings have their steps told, and how many further conclusions are listed. */
enum { MOST_RULINGS = 8, MOST_LISTED = 40 };

static const char *const kind_words[LINE_SLOTS] = {NULL,     "verdict", "reading", "also",
                                                   "note",   "result",  "fact",    "printed",
                                                   "choice", "ruleset", "assumed"};
static const struct names kind_names = {"kind", kind_words, LINE_SLOTS, BIT(LINE_SLOTS) - 2,
                                        NULL,   0};

// clang-format off
#define LINE_COLUMNS \
    COLUMN(line, part, NUMBER, NULL, 0), \
    COLUMN(line, kind, NAME, &kind_names, 0), \
    COLUMN(line, seq, NUMBER, NULL, COLUMN_SEQ), \
    COLUMN(line, turn, NUMBER, NULL, 0), \
    COLUMN(line, phase, NAME, &phase_names, 0), \
    COLUMN(line, verdict, NAME, &verdict_names, 0), \
    COLUMN(line, rule, NAME, &rule_names, 0), \
    COLUMN(line, faction, NAME, &faction_names, 0), \
    COLUMN(line, world, NAME, &world_names, 0), \
    COLUMN(line, text, TEXT, NULL, COLUMN_PROSE), \
    COLUMN(line, event, TEXT, NULL, 0), \
    COLUMN(line, when, TEXT, NULL, COLUMN_PROSE), \
    COLUMN(line, authority, TEXT, NULL, COLUMN_PROSE), \
    COLUMN(line, source, TEXT, NULL, COLUMN_PROSE), \
    COLUMN(line, question, TEXT, NULL, 0), \
    COLUMN(line, answer, VALUE, NULL, 0), \
    COLUMN(line, follows_print, VALUE, NULL, 0), \
    COLUMN(line, ruleset, TEXT, NULL, 0), \
    COLUMN(line, agrees, VALUE, NULL, 0), \
    COLUMN(line, group, TEXT, NULL, COLUMN_PROSE)
// clang-format on
#define QUOTED(member) .name = #member, offsetof(struct line, quote.member), .kind = COLUMN_NUMBER

static const struct column line_columns[] = {
    LINE_COLUMNS,
    COLUMN(line, authority_kind, TEXT, NULL, 0),
};
static const struct column quote_columns[] = {
    LINE_COLUMNS,   {QUOTED(most)},  {QUOTED(most_free)},
    {QUOTED(free)}, {QUOTED(cost)},  {QUOTED(bonus)},
    {QUOTED(rate)}, {QUOTED(limit)}, COLUMN(line, authority_kind, TEXT, NULL, 0),
};

const struct view explanation_view = {"explanation", line_columns, LENGTH(line_columns),
                                      sizeof(struct line)};
const struct view quote_view = {"quote", quote_columns, LENGTH(quote_columns), sizeof(struct line)};

/* ---- Texts and lines ---- */

const char *explainer_say(struct explainer *explainer, const char *format, ...)
{
    va_list arguments;
    struct wording wording;
    va_start(arguments, format);
    const char *text =
        arena_format_list(&explainer->texts, wording_of(format, &wording), arguments);
    va_end(arguments);
    explainer->failed |= !text;
    return text ? text : "";
}

const char *explainer_take_text(struct explainer *explainer)
{
    const char *text = explainer_say(explainer, "%s", buffer_text(&explainer->text));
    explainer->failed |= explainer->text.failed;
    buffer_clear(&explainer->text);
    return text;
}

const char *explainer_notation(struct explainer *explainer, const struct event *event)
{
    writer_plain(&explainer->text, event);
    return explainer_take_text(explainer);
}

struct line *explainer_add(struct explainer *explainer, enum line_kind kind, const char *text)
{
    struct line *line = &explainer->spare;
    if (ARRAY_RESERVE(explainer->lines, explainer->line_capacity, explainer->line_count + 1))
        line = &explainer->lines[explainer->line_count++];
    else
        explainer->failed = true;
    *line = (struct line){.kind = (int32_t)kind, .text = text};
    line->seq = line->turn = line->quote.most = line->quote.most_free = line->quote.free =
        NO_NUMBER;
    line->quote.cost = line->quote.bonus = line->quote.rate = line->quote.limit = NO_NUMBER;
    return line;
}

int sentence_end(const struct trace_step *conclusion, size_t sentence)
{
    const struct reading_starts *starts = &conclusion->readings;
    return (int)(sentence < starts->count ? starts->at[sentence] : strlen(conclusion->text));
}

void explainer_add_conclusion(struct explainer *explainer, enum line_kind kind,
                              const struct trace_step *conclusion)
{
    const char *text = conclusion->text;
    struct line *line = explainer_add(
        explainer, kind, explainer_say(explainer, "%.*s", sentence_end(conclusion, 0), text));
    line->seq = conclusion->seq == NO_SEQ ? NO_NUMBER : conclusion->seq;
    line->turn = conclusion->turn;
    line->phase = conclusion->phase;
    line->verdict = conclusion->verdict;
    line->rule = conclusion->rule;
    line->faction = set_only(conclusion->factions);
    line->world = conclusion->world;
    for (size_t i = 0; i < conclusion->readings.count; i++) {
        int start = sentence_end(conclusion, i) + 1;
        int size = sentence_end(conclusion, i + 1) - start;
        explainer_add(explainer, LINE_READING,
                      explainer_say(explainer, "%.*s", size, text + start));
    }
}

/* ---- The parts of an explanation ---- */

/* Returns how many of the selected conclusions it used. */
static size_t add_verdict(struct explainer *explainer, const struct subject *subject)
{
    bool concludes = !subject->headline && explainer->selection.count > 0;
    if (concludes)
        explainer_add_conclusion(explainer, LINE_VERDICT, explainer->selection.items[0]);
    else
        explainer_add(explainer, LINE_VERDICT, subject->headline ? subject->headline : "");
    if (explainer->failed)
        return 0;
    struct line *line = explainer->lines;
    line->ruleset =
        explainer_rules(explainer, concludes && line->seq >= 0 ? line->seq : subject->seq);
    if (subject->preface && *line->text)
        line->text = explainer_say(explainer, "%s%c%s", subject->preface,
                                   tolower((unsigned char)*line->text), line->text + 1);
    if (subject->kind == ABOUT_QUOTE) {
        line->quote = explainer->own.quote;
        line->verdict = line->quote.verdict;
    }
    if (subject->kind == ABOUT_EVENT && !concludes)
        line->seq = subject->seq;
    else if (!concludes)
        line->turn = subject->turn;
    return concludes;
}

/* The steps of one ruling are told once, and those of a world's turn only where spice moves. */
static bool has_own_steps(const struct explainer *explainer, const struct subject *subject,
                          size_t index, size_t used)
{
    const struct trace_step *step = explainer->selection.items[index];
    if (used > 0 && step->ruling == explainer->selection.items[0]->ruling)
        return false;
    if (step->unchecked || subject->kind == ABOUT_MATTER ||
        (step->recorded && subject->kind != ABOUT_EVENT))
        return false;
    return subject->kind != ABOUT_WORLD || used == 0 ||
           (step->reason && step->phase == PHASE_COLLECTION);
}

static size_t count_alike(const struct selection *selection, size_t start, size_t end,
                          const struct trace_step *step)
{
    size_t count = 0;
    for (size_t i = start; i < end; i++)
        count += strcmp(selection->items[i]->text, step->text) == 0;
    return count;
}

/* The same gap at several events is told once. */
static void add_skipped(struct explainer *explainer, size_t used, size_t listed)
{
    const struct selection *selection = &explainer->selection;
    for (size_t i = used; i < listed; i++) {
        const struct trace_step *step = selection->items[i];
        if (!step->unchecked || count_alike(selection, used, i, step) > 0)
            continue;
        size_t later = count_alike(selection, i + 1, selection->count, step);
        explainer_add_conclusion(explainer, LINE_ALSO, step);
        if (later > 0 && !explainer->failed)
            explainer->lines[explainer->line_count - 1].text =
                explainer_say(explainer, "%s So %s %zu later event%s.", step->text,
                              later == 1 ? "does" : "do", later, later == 1 ? "" : "s");
    }
}

/* What stands under the verdict, before any step. Returns how many conclusions are told at all. */
static size_t add_opening(struct explainer *explainer, const struct subject *subject, size_t used)
{
    const struct selection *selection = &explainer->selection;
    size_t listed = subject->kind == ABOUT_MATTER || selection->count < MOST_LISTED
                        ? selection->count
                        : MOST_LISTED;
    bool note_leads = subject->kind == ABOUT_FACTION; /* as it sums up what follows */
    if (subject->note && note_leads)
        explainer_add(explainer, LINE_NOTE, subject->note);
    /* Beside an event's finding, what was skipped matters least. */
    bool skipped_last = subject->kind == ABOUT_EVENT && used > 0 && selection->items[0]->verdict;
    if (!skipped_last)
        add_skipped(explainer, used, listed);
    for (size_t i = used; i < listed; i++) {
        if (!selection->items[i]->unchecked && !has_own_steps(explainer, subject, i, used))
            explainer_add_conclusion(explainer, LINE_ALSO, selection->items[i]);
    }
    if (skipped_last)
        add_skipped(explainer, used, listed);
    if (listed < selection->count)
        explainer_add(explainer, LINE_NOTE,
                      explainer_say(explainer,
                                    "%zu more rulings are left out; `show` and `audit` list them.",
                                    selection->count - listed));
    if (subject->note && !note_leads)
        explainer_add(explainer, LINE_NOTE, subject->note);
    return listed;
}

static void add_conclusions(struct explainer *explainer, const struct subject *subject, size_t used)
{
    const struct selection *selection = &explainer->selection;
    size_t listed = add_opening(explainer, subject, used);
    if (used > 0)
        add_steps(explainer, subject, selection->items[0]);
    size_t rulings = used;
    uint32_t reasons = 0; /* a faction's further receipts for one reason follow the same steps */
    for (size_t i = used; i < listed; i++) {
        if (!has_own_steps(explainer, subject, i, used))
            continue;
        explainer_add_conclusion(explainer, LINE_RESULT, selection->items[i]);
        bool is_last =
            i + 1 == listed || selection->items[i + 1]->ruling != selection->items[i]->ruling;
        bool is_repeat = subject->kind == ABOUT_FACTION && !selection->items[i]->verdict &&
                         (reasons & BIT(selection->items[i]->reason)) &&
                         selection->items[i - 1]->ruling != selection->items[i]->ruling;
        reasons |= selection->items[i]->reason ? BIT(selection->items[i]->reason) : 0;
        if (is_last && !is_repeat && rulings++ < MOST_RULINGS)
            add_steps(explainer, subject, selection->items[i]);
    }
}

static void add_assumptions(struct explainer *explainer, const struct subject *subject)
{
    const struct event *event = explainer_event(explainer, 1);
    if (subject->assumed)
        explainer_add(explainer, LINE_ASSUMED, subject->assumed);
    if (!event || event->type != EVENT_POSITION || subject->supposed ||
        (explainer->selection.count == 0 && subject->seq != 1))
        return;
    const struct position_event *position = &event->position;
    explainer_add(
        explainer, LINE_ASSUMED,
        explainer_say(
            explainer,
            "No revival, card or alliance is known from before the position (turn %d, %s). "
            "Counters that it does not list are at home, or %s if it lists that home.",
            position->turn, phase_title(position->phase),
            position->rest == REST_TANKS ? "in the Tanks" : "on Arrakis"))
        ->seq = 1;
}

/* Gives a line the event that it rests on, if somebody wrote one. */
static void cite(struct explainer *explainer, const struct subject *subject, struct line *line)
{
    if (subject->supposed)
        line->turn = NO_NUMBER;
    if (subject->supposed || (size_t)line->seq >= explainer->written)
        line->seq = NO_NUMBER;
    if (line->seq == NO_NUMBER)
        return;
    const struct event *event = explainer_event(explainer, line->seq);
    const struct place_in_log *place = &explainer->places[line->seq];
    line->event = explainer_notation(explainer, event ? event : &explainer->log.events[line->seq]);
    if (line->turn == NO_NUMBER && place->entry) {
        line->turn = place->turn;
        line->phase = place->phase;
    }
}

static void hand_out(struct explainer *explainer, const struct subject *subject, bool assumed)
{
    for (size_t i = 0; i < explainer->line_count && !explainer->failed; i++) {
        struct line *line = &explainer->lines[i];
        if (!line->kind || (line->kind == LINE_ASSUMED) != assumed)
            continue;
        line->part = explainer->parts;
        cite(explainer, subject, line);
        if (!explainer->failed)
            request_row(explainer->request, subject->supposed ? NULL : explainer->id, line);
    }
}

enum status explain_subject(struct explainer *explainer, const struct subject *subject,
                            struct error *error)
{
    explainer->parts++;
    explainer->line_count = 0;
    select_conclusions(explainer, &explainer->own, subject, &explainer->selection);
    add_conclusions(explainer, subject, add_verdict(explainer, subject));
    prune_steps(explainer);
    enum status status = add_other_rulesets(explainer, subject, error);
    add_assumptions(explainer, subject);
    if (status == STATUS_OK) {
        hand_out(explainer, subject, false);
        hand_out(explainer, subject, true);
    }
    bool failed = explainer->failed;
    explainer->failed = false;
    arena_clear(&explainer->texts);
    return failed ? error_memory(error) : status;
}
