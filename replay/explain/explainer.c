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
static const struct names kind_names = {"kind", kind_words, LINE_SLOTS, BIT(LINE_SLOTS) - 2, NULL};

/* A quote's rows have them all, and an explanation's all but the last few. */
enum { QUOTE_COLUMNS = 7 };
static const struct column columns[] = {
    COLUMN(line, part, NUMBER, NULL, 0),
    COLUMN(line, kind, NAME, &kind_names, 0),
    COLUMN(line, seq, NUMBER, NULL, COLUMN_SEQ),
    COLUMN(line, turn, NUMBER, NULL, 0),
    COLUMN(line, phase, NAME, &phase_names, 0),
    COLUMN(line, verdict, NAME, &verdict_names, 0),
    COLUMN(line, rule, NAME, &rule_names, 0),
    COLUMN(line, faction, NAME, &faction_names, 0),
    COLUMN(line, world, NAME, &world_names, 0),
    COLUMN(line, text, TEXT, NULL, COLUMN_PROSE),
    COLUMN(line, event, TEXT, NULL, 0),
    COLUMN(line, when, TEXT, NULL, COLUMN_PROSE),
    COLUMN(line, authority, TEXT, NULL, COLUMN_PROSE),
    COLUMN(line, source, TEXT, NULL, COLUMN_PROSE),
    COLUMN(line, question, TEXT, NULL, 0),
    COLUMN(line, answer, VALUE, NULL, 0),
    COLUMN(line, follows_print, VALUE, NULL, 0),
    COLUMN(line, ruleset, TEXT, NULL, 0),
    COLUMN(line, agrees, VALUE, NULL, 0),
    COLUMN(line, group, TEXT, NULL, COLUMN_PROSE),
    COLUMN(line, most, NUMBER, NULL, 0),
    COLUMN(line, most_free, NUMBER, NULL, 0),
    COLUMN(line, free, NUMBER, NULL, 0),
    COLUMN(line, cost, NUMBER, NULL, 0),
    COLUMN(line, bonus, NUMBER, NULL, 0),
    COLUMN(line, rate, NUMBER, NULL, 0),
    COLUMN(line, limit, NUMBER, NULL, 0),
};

const struct view explanation_view = {"explanation", columns, LENGTH(columns) - QUOTE_COLUMNS,
                                      sizeof(struct line)};
const struct view quote_view = {"quote", columns, LENGTH(columns), sizeof(struct line)};

/* ---- Texts and lines ---- */

const char *teller_say(struct teller *teller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(&teller->texts, format, arguments);
    va_end(arguments);
    teller->failed |= !text;
    return text ? text : "";
}

const char *teller_take_text(struct teller *teller)
{
    const char *text = teller_say(teller, "%s", buffer_text(&teller->text));
    teller->failed |= teller->text.failed;
    buffer_clear(&teller->text);
    return text;
}

const char *teller_notation(struct teller *teller, const struct event *event)
{
    writer_notation(&teller->text, event);
    return teller_take_text(teller);
}

void line_set_quote(struct line *line, const struct revival_quote *quote)
{
    line->verdict = quote->verdict;
    line->most = quote->most;
    line->most_free = quote->most_free;
    line->free = quote->free;
    line->cost = quote->cost;
    line->bonus = quote->bonus;
    line->rate = quote->rate;
    line->limit = quote->limit;
}

struct line *teller_add(struct teller *teller, enum line_kind kind, const char *text)
{
    struct line *line = &teller->spare;
    if (ARRAY_RESERVE(teller->lines, teller->line_capacity, teller->line_count + 1))
        line = &teller->lines[teller->line_count++];
    else
        teller->failed = true;
    *line = (struct line){.kind = (int32_t)kind, .text = text};
    line->seq = line->turn = line->most = line->most_free = line->free = NO_NUMBER;
    line->cost = line->bonus = line->rate = line->limit = NO_NUMBER;
    return line;
}

size_t sentence_size(const char *text)
{
    const char *stop = strstr(text, ". ");
    return stop ? (size_t)(stop - text) + 1 : strlen(text);
}

void teller_add_conclusion(struct teller *teller, enum line_kind kind,
                           const struct trace_step *conclusion)
{
    const char *text = conclusion->text;
    size_t size = sentence_size(text);
    struct line *line = teller_add(teller, kind, teller_say(teller, "%.*s", (int)size, text));
    line->seq = conclusion->seq == NO_SEQ ? NO_NUMBER : conclusion->seq;
    line->turn = conclusion->turn;
    line->phase = conclusion->phase;
    line->verdict = conclusion->verdict;
    line->rule = conclusion->rule;
    line->faction = set_only(conclusion->factions);
    line->world = conclusion->world;
    while (text[size] != '\0') {
        text += size + 1;
        size = sentence_size(text);
        teller_add(teller, LINE_READING, teller_say(teller, "%.*s", (int)size, text));
    }
}

/* ---- The parts of an explanation ---- */

/* Returns how many of the picks it used. */
static size_t add_verdict(struct teller *teller, const struct subject *subject)
{
    bool concludes = !subject->headline && teller->picks.count > 0;
    if (concludes)
        teller_add_conclusion(teller, LINE_VERDICT, teller->picks.items[0]);
    else
        teller_add(teller, LINE_VERDICT, subject->headline ? subject->headline : "");
    if (teller->failed)
        return 0;
    struct line *line = teller->lines;
    line->ruleset = teller_rules(teller, concludes && line->seq >= 0 ? line->seq : subject->seq);
    if (subject->preface && *line->text)
        line->text = teller_say(teller, "%s%c%s", subject->preface,
                                tolower((unsigned char)*line->text), line->text + 1);
    if (subject->kind == ABOUT_QUOTE)
        line_set_quote(line, &teller->own.quote);
    if (subject->kind == ABOUT_EVENT && !concludes)
        line->seq = subject->seq;
    else if (!concludes)
        line->turn = subject->turn;
    return concludes;
}

/* The steps of one ruling are told once, and those of a world's turn only where spice moves. */
static bool has_own_steps(const struct teller *teller, const struct subject *subject, size_t index,
                          size_t used)
{
    const struct trace_step *pick = teller->picks.items[index];
    if (used > 0 && pick->ruling == teller->picks.items[0]->ruling)
        return false;
    if (subject->kind == ABOUT_MATTER || (pick->recorded && subject->kind != ABOUT_EVENT))
        return false;
    return subject->kind != ABOUT_WORLD || used == 0 ||
           (pick->reason && pick->phase == PHASE_COLLECTION);
}

static void add_conclusions(struct teller *teller, const struct subject *subject, size_t used)
{
    const struct picks *picks = &teller->picks;
    size_t listed =
        subject->kind == ABOUT_MATTER || picks->count < MOST_LISTED ? picks->count : MOST_LISTED;
    for (size_t i = used; i < listed; i++) {
        if (!has_own_steps(teller, subject, i, used))
            teller_add_conclusion(teller, LINE_ALSO, picks->items[i]);
    }
    if (listed < picks->count)
        teller_add(teller, LINE_NOTE,
                   teller_say(teller,
                              "%zu more rulings are left out; `show` and `audit` list them.",
                              picks->count - listed));
    if (subject->note)
        teller_add(teller, LINE_NOTE, subject->note);
    if (used > 0)
        add_steps(teller, subject, picks->items[0]);
    size_t rulings = used;
    uint32_t reasons = 0; /* a faction's further receipts for one reason follow the same steps */
    for (size_t i = used; i < listed; i++) {
        if (!has_own_steps(teller, subject, i, used))
            continue;
        teller_add_conclusion(teller, LINE_RESULT, picks->items[i]);
        bool is_last = i + 1 == listed || picks->items[i + 1]->ruling != picks->items[i]->ruling;
        bool is_repeat = subject->kind == ABOUT_FACTION && !picks->items[i]->verdict &&
                         (reasons & BIT(picks->items[i]->reason)) &&
                         picks->items[i - 1]->ruling != picks->items[i]->ruling;
        reasons |= picks->items[i]->reason ? BIT(picks->items[i]->reason) : 0;
        if (is_last && !is_repeat && rulings++ < MOST_RULINGS)
            add_steps(teller, subject, picks->items[i]);
    }
}

static void add_assumptions(struct teller *teller, const struct subject *subject)
{
    const struct event *event = teller_event(teller, 1);
    if (subject->assumed)
        teller_add(teller, LINE_ASSUMED, subject->assumed);
    if (!event || event->type != EVENT_POSITION || subject->supposed ||
        (teller->picks.count == 0 && subject->seq != 1))
        return;
    const struct position_event *position = &event->position;
    teller_add(
        teller, LINE_ASSUMED,
        teller_say(teller,
                   "No revival, card or alliance is known from before the position (turn %d, %s). "
                   "Counters that it does not list are at home, or %s if it lists that home.",
                   position->turn, phase_title(position->phase),
                   position->rest == REST_TANKS ? "in the Tanks" : "on Arrakis"))
        ->seq = 1;
}

/* Gives a line the event that it rests on, if somebody wrote one. */
static void cite(struct teller *teller, const struct subject *subject, struct line *line)
{
    if (subject->supposed)
        line->turn = NO_NUMBER;
    if (subject->supposed || (size_t)line->seq >= teller->written)
        line->seq = NO_NUMBER;
    if (line->seq == NO_NUMBER)
        return;
    const struct event *event = teller_event(teller, line->seq);
    const struct place_in_log *place = &teller->places[line->seq];
    line->event = teller_notation(teller, event ? event : &teller->log.events[line->seq]);
    if (line->turn == NO_NUMBER && place->entry) {
        line->turn = place->turn;
        line->phase = place->phase;
    }
}

static void hand_out(struct teller *teller, const struct subject *subject, bool assumed)
{
    for (size_t i = 0; i < teller->line_count && !teller->failed; i++) {
        struct line *line = &teller->lines[i];
        if (!line->kind || (line->kind == LINE_ASSUMED) != assumed)
            continue;
        line->part = teller->parts;
        cite(teller, subject, line);
        if (!teller->failed)
            request_row(teller->request, subject->supposed ? NULL : teller->id, line);
    }
}

enum status tell(struct teller *teller, const struct subject *subject, struct error *error)
{
    teller->parts++;
    teller->line_count = 0;
    pick_conclusions(teller, &teller->own, subject, &teller->picks);
    add_conclusions(teller, subject, add_verdict(teller, subject));
    prune_steps(teller);
    enum status status = add_other_rulesets(teller, subject, error);
    add_assumptions(teller, subject);
    if (status == STATUS_OK) {
        hand_out(teller, subject, false);
        hand_out(teller, subject, true);
    }
    bool failed = teller->failed;
    teller->failed = false;
    arena_clear(&teller->texts);
    return failed ? error_memory(error) : status;
}
