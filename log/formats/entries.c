/* Text is taken a line at a time, and each line between events says its own form: JSON if it starts
 * with a bracket, else the notation. An event in JSON may go on over lines, and a line may hold
 * several. After broken JSON, reading resumes at the next line that can start an event. */
#include "log/formats/entries.h"

#include <assert.h>
#include <stdlib.h>
#include <strings.h>

#include "core/event_table.h"
#include "log/formats/diagnostic.h"
#include "log/formats/json/json_entry.h"
#include "log/formats/json/json_fast.h"
#include "log/formats/json/json_reader.h"
#include "log/formats/notation/chat.h"
#include "log/formats/notation/notation.h"
#include "log/formats/notation/typed_text.h"
#include "log/formats/packed.h"
#include "log/formats/sniff.h"
#include "log/formats/writer.h"

/* An event whose texts are shorter than this fits a line, even with every byte escaped. */
enum { ALWAYS_FITS_BYTES = LIMIT_LINE_BYTES / 8 };

enum stream_kind { STREAM_UNKNOWN, STREAM_TEXT, STREAM_PACKED, STREAM_ENDED };

struct entries {
    struct input *input;
    enum stream_kind kind;
    bool is_live;
    struct packed_reader packed;
    struct json_reader json;

    struct span piece;  /* the line in hand, or a part of a very long one */
    bool starts_line;   /* the piece does */
    bool line_goes_on;  /* after the piece */
    bool piece_pending; /* it is still to be read */
    bool piece_fed;     /* as JSON */
    bool broken;     /* the JSON reader met an error in it, which comes after its complete events */
    bool recovering; /* lines are passed over until one can start an event */
    struct buffer straightened;
    struct chat chat;

    /* Of the event in JSON that is open, or was last. */
    uint64_t event_line;
    size_t event_indent;
    struct buffer earlier; /* its text before the piece */

    struct parsing parsing;
};

enum status entry_find_seq(const struct entry *entry, const struct game_log *log,
                           const struct text_map *keys, bool is_stored, size_t *seq,
                           struct error *error)
{
    const size_t *keyed = entry->event.key ? text_map_find(keys, entry->event.key) : NULL;
    bool is_header = entry->event.type == EVENT_GAME;
    size_t given = entry->seq.given ? (size_t)entry->seq.value : log->count;
    *seq = is_header ? 0 : keyed ? *keyed : given;
    if (entry->seq.given && given != *seq)
        return error_input(error, "conflict: `seq` is %zu, but %s has seq %zu", given,
                           is_header ? "a header" : "the event with that `key`", *seq);
    if (*seq > log->count)
        return error_input(error, "that would leave a gap; the next seq is %zu", log->count);
    const char *field =
        *seq < log->count ? event_difference(&log->events[*seq], &entry->event) : NULL;
    if (!field)
        return STATUS_OK;
    return error_input(error, "conflict: the %s %s has another `%s`; %sthe next seq is %zu",
                       is_stored ? "stored" : "earlier",
                       is_header ? "header"
                       : keyed   ? "event with that `key`"
                                 : "event at that seq",
                       field, is_stored ? "a stored event never changes, and " : "", log->count);
}

enum status entries_open(struct entries **entries, struct input *input, bool is_live,
                         struct error *error)
{
    *entries = calloc(1, sizeof **entries);
    if (!*entries)
        return error_memory(error);
    (*entries)->input = input;
    (*entries)->is_live = is_live;
    (*entries)->json.flags = JSON_UNCHECKED;
    (*entries)->json.item = "an event";
    return STATUS_OK;
}

void entries_close(struct entries *entries)
{
    if (!entries)
        return;
    json_reader_free(&entries->json);
    buffer_free(&entries->straightened);
    buffer_free(&entries->earlier);
    parsing_free(&entries->parsing);
    free(entries);
}

static const char *piece_end(const struct entries *entries)
{
    return entries->piece.bytes + entries->piece.size;
}

static struct span piece_from(const struct entries *entries, const char *start)
{
    assert(start >= entries->piece.bytes && start <= piece_end(entries));
    return (struct span){start, (size_t)(piece_end(entries) - start)};
}

/* Says where the error is, and makes out what it can of the entry, which `text` starts with. */
static enum status refuse(struct entries *entries, struct diagnostic diagnostic, struct span text,
                          struct entry *entry)
{
    struct error *error = entries->parsing.error;
    if (entries->earlier.size > 0) {
        buffer_add(&entries->earlier, text.bytes, text.size);
        text = (struct span){entries->earlier.bytes, entries->earlier.size};
    }
    if (entries->earlier.failed || !sniff_entry(text, entries->parsing.arena, entry))
        (void)error_memory(error);
    buffer_clear(&entries->earlier);
    diagnostic.file = input_name(entries->input);
    return diagnose(diagnostic, error);
}

static size_t text_bytes(const struct event *event)
{
    size_t size = (event->text ? strlen(event->text) : 0) + (event->by ? strlen(event->by) : 0);
    if (event->type == EVENT_GAME && event->game.title)
        size += strlen(event->game.title);
    if (event->type == EVENT_CORRECTION && event->correction.event)
        size += text_bytes(event->correction.event);
    return size;
}

/* Whatever is accepted must read again when exported, and JSON is the longest form. */
static enum status check_fits_a_line(struct parsing *parsing, const struct event *event)
{
    if (text_bytes(event) < ALWAYS_FITS_BYTES)
        return STATUS_OK;
    buffer_clear(&parsing->scratch);
    writer_json(&parsing->scratch, event);
    if (parsing->scratch.failed)
        return error_memory(parsing->error);
    if (parsing->scratch.size > LIMIT_LINE_BYTES)
        return error_input(parsing->error,
                           "with its control codes escaped, the event is past a line's limit of %s",
                           input_size_words(LIMIT_LINE_BYTES).text);
    return STATUS_OK;
}

/* Takes back the refusal of a line that proves to be an author's name. To see that, it lets go of
 * the piece and looks ahead; but a live sender is never waited for. */
static enum status excuse_author(struct entries *entries, struct entry *entry)
{
    struct span ahead;
    entries->piece = (struct span){"", 0};
    if (entries->is_live && !input_is_all_there(entries->input))
        return STATUS_BAD_INPUT;
    enum status status =
        input_peek(entries->input, CHAT_AHEAD_BYTES, &ahead, entries->parsing.error);
    if (status == STATUS_OK && !chat_follows_name(ahead))
        return STATUS_BAD_INPUT;
    if (status != STATUS_OK)
        entries->kind = STREAM_ENDED;
    *entry = (struct entry){0};
    return status;
}

static enum status read_notation(struct entries *entries, struct entry *entry)
{
    struct parsing *parsing = &entries->parsing;
    entry->line = input_line_number(entries->input);
    if (notation_read(parsing, entries->piece, entry) == STATUS_OK &&
        check_fits_a_line(parsing, &entry->event) == STATUS_OK)
        return STATUS_OK;
    struct diagnostic diagnostic = {.line = entry->line,
                                    .text = entries->piece,
                                    .culprit = parsing->culprit,
                                    .with_column = true};
    enum status status = refuse(entries, diagnostic, entries->piece, entry);
    return status == STATUS_BAD_INPUT ? excuse_author(entries, entry) : status;
}

static enum status read_json(struct entries *entries, const struct json *object,
                             struct entry *entry)
{
    struct parsing *parsing = &entries->parsing;
    bool began_earlier = entries->earlier.size > 0;
    entry->line = began_earlier ? entries->event_line : input_line_number(entries->input);
    if (json_entry_read(parsing, object, entry) == STATUS_OK &&
        check_fits_a_line(parsing, &entry->event) == STATUS_OK) {
        entries->earlier.size = 0;
        return STATUS_OK;
    }
    struct span text = began_earlier ? entries->piece : piece_from(entries, object->place);
    struct diagnostic diagnostic = {.line = entry->line, .culprit = parsing->culprit};
    if (!began_earlier)
        diagnostic.text = text;
    return refuse(entries, diagnostic, text, entry);
}

/* Gives up the event that is open, for the error that was just written. */
static enum status abandon_event(struct entries *entries, struct diagnostic diagnostic,
                                 struct span text, struct entry *entry)
{
    entry->malformed = true;
    entry->line = entries->earlier.size > 0 ? entries->event_line : diagnostic.line;
    entries->recovering = entries->earlier.size > 0 || entries->json.arrays > 0;
    entries->broken = entries->piece_fed = false;
    if (entries->line_goes_on && !entries->piece_pending) {
        input_drop_line(entries->input);
        entries->line_goes_on = false;
    }
    json_reset(&entries->json);
    return refuse(entries, diagnostic, text, entry);
}

/* The piece belongs to the next event, and is read again. */
static enum status refuse_cut_event(struct entries *entries, struct entry *entry)
{
    error_write(entries->parsing.error, STATUS_BAD_INPUT,
                "bad JSON: the event that starts on this line is cut short");
    struct diagnostic diagnostic = {.line = entries->event_line};
    if (!memchr(entries->earlier.bytes, '\n', entries->earlier.size - 1))
        diagnostic.text = (struct span){entries->earlier.bytes, entries->earlier.size};
    entries->piece_pending = entries->piece.size > 0;
    return abandon_event(entries, diagnostic, (struct span){"", 0}, entry);
}

static bool can_start_event(const struct entries *entries, const char *first)
{
    size_t indent = (size_t)(first - entries->piece.bytes);
    if (!entries->starts_line || first == piece_end(entries) || indent > entries->event_indent)
        return false;
    return *first == '{' ||
           (indent == 0 &&
            (*first == '[' || (typed_is_letter(*first) && entries->json.arrays == 0)));
}

/* Where the text of the open event, or of what stands between events, starts in the piece. */
static const char *open_event_start(const struct entries *entries)
{
    if (entries->earlier.size > 0)
        return entries->piece.bytes;
    if (entries->json.depth > 0)
        return entries->json.open[0].list->place;
    size_t consumed = entries->json.consumed;
    return entries->piece.bytes +
           (consumed > 0 && consumed <= entries->piece.size ? consumed - 1 : 0);
}

/* yajl's words, but for the two commonest slips. `at` is just past the byte that stopped it. */
static const char *plain_problem(const struct entries *entries, size_t at)
{
    const char *problem = entries->json.error.message;
    const char *bytes = entries->piece.bytes;
    if (strstr(problem, "inside string") && at + 1 >= entries->piece.size)
        return "the line ends inside a string";
    if (at > 1 && (bytes[at - 1] == '}' || bytes[at - 1] == ']'))
        at--;
    while (at > 1 && bytes[at - 1] == ' ')
        at--;
    return at > 0 && bytes[at - 1] == ',' ? "a comma too many" : problem;
}

static enum status refuse_broken_json(struct entries *entries, struct entry *entry)
{
    size_t consumed = entries->json.consumed;
    if (entries->earlier.size > 0 &&
        can_start_event(entries, typed_skip_blanks(entries->piece.bytes, piece_end(entries))))
        return refuse_cut_event(entries, entry);
    struct span text = piece_from(entries, open_event_start(entries));
    size_t at = consumed < entries->piece.size ? consumed : entries->piece.size;

    error_write(entries->parsing.error, STATUS_BAD_INPUT, "bad JSON: %s",
                plain_problem(entries, at));
    struct diagnostic diagnostic = {
        .line = input_line_number(entries->input),
        .text = entries->line_goes_on || !entries->starts_line ? text : entries->piece,
        .culprit = entries->piece.bytes + at - (at > 0)};
    return abandon_event(entries, diagnostic, text, entry);
}

static enum status refuse_too_long(struct entries *entries, const char *what, struct entry *entry)
{
    error_write(entries->parsing.error, STATUS_BAD_INPUT, "the %s is past the limit of %s", what,
                input_size_words(LIMIT_LINE_BYTES).text);
    struct diagnostic diagnostic = {.line = entries->earlier.size > 0
                                                ? entries->event_line
                                                : input_line_number(entries->input)};
    return abandon_event(entries, diagnostic, entries->piece, entry);
}

/* A line that was cut off after a comma or a bracket would swallow the next event as a value. */
static bool interrupts_event(const struct entries *entries, const char *first)
{
    static const char key[] = "\"type\"";
    const char *awaited = entries->json.member.key;
    return can_start_event(entries, first) &&
           memmem(entries->piece.bytes, entries->piece.size, key, sizeof key - 1) &&
           !(awaited && strcasecmp(awaited, "event") == 0);
}

static enum status feed_json(struct entries *entries, const char *first, struct entry *entry)
{
    if (entries->json.depth == 0 && entries->starts_line)
        entries->event_indent = (size_t)(first - entries->piece.bytes);
    else if (entries->json.depth > 0 && interrupts_event(entries, first))
        return refuse_cut_event(entries, entry);
    if (entries->earlier.size > LIMIT_LINE_BYTES)
        return refuse_too_long(entries, "event", entry);
    entries->piece_fed = true;
    enum status status = json_feed(&entries->json, entries->piece.bytes, entries->piece.size);
    entries->broken = status == STATUS_BAD_INPUT;
    return status == STATUS_FAILED ? error_memory(entries->parsing.error) : STATUS_OK;
}

/* Curly quotes and odd blanks start with these bytes. */
static enum status straighten(struct entries *entries)
{
    struct span *piece = &entries->piece;
    if (!entries->starts_line || piece->bytes == entries->straightened.bytes ||
        (!memchr(piece->bytes, 0xe2, piece->size) && !memchr(piece->bytes, 0xc2, piece->size)))
        return STATUS_OK;
    buffer_clear(&entries->straightened);
    typed_straighten_json(*piece, &entries->straightened);
    if (entries->straightened.failed)
        return error_memory(entries->parsing.error);
    *piece = (struct span){entries->straightened.bytes, entries->straightened.size};
    return STATUS_OK;
}

/* Whether to pass over a line while recovering. */
static bool still_lost(struct entries *entries, const char *first)
{
    bool at_margin = entries->starts_line && first == entries->piece.bytes;
    if (at_margin && (*first == ']' || *first == '['))
        entries->json.arrays = 0;
    entries->recovering = !can_start_event(entries, first);
    return entries->recovering;
}

static bool read_fast_json(struct entries *entries, struct entry *entry)
{
    if (entries->json.depth > 0 || entries->json.arrays > 0 || !entries->starts_line ||
        entries->piece.size >= ALWAYS_FITS_BYTES)
        return false;
    if (!json_fast_read(&entries->parsing, entries->piece, entry)) {
        *entry = (struct entry){0};
        return false;
    }
    entry->line = input_line_number(entries->input);
    entries->recovering = false;
    return true;
}

/* Reads the piece as an entry, or feeds it as JSON, or passes over it. */
static enum status read_piece(struct entries *entries, struct entry *entry)
{
    entries->piece_pending = false;
    if (read_fast_json(entries, entry))
        return STATUS_OK;
    const char *first = entries->piece.bytes;
    if (*first != '{')
        first = typed_skip_blanks(first, piece_end(entries));
    bool in_json = entries->json.depth > 0 || entries->json.arrays > 0;
    bool comment = entries->starts_line && typed_is_comment(first, piece_end(entries));
    if (entries->line_goes_on && entries->json.arrays == 0 && (comment || *first != '[') &&
        entries->starts_line)
        return refuse_too_long(entries, "line", entry);
    if (comment && first == piece_end(entries))
        input_drop_empty_lines(entries->input);
    if ((comment && !entries->line_goes_on) || (entries->recovering && still_lost(entries, first)))
        return STATUS_OK;
    if (!in_json && entries->starts_line && *first != '{' && *first != '[')
        return read_notation(entries, entry);
    size_t indent = (size_t)(first - entries->piece.bytes);
    TRY(straighten(entries));
    return feed_json(entries, entries->piece.bytes + (indent < entries->piece.size ? indent : 0),
                     entry);
}

/* Copies what an unfinished event has of the piece, before the input moves on. */
static enum status let_go_of_piece(struct entries *entries)
{
    entries->piece_fed = false;
    if (entries->json.depth > 0) {
        if (entries->earlier.size == 0)
            entries->event_line = input_line_number(entries->input);
        struct span text = piece_from(entries, open_event_start(entries));
        buffer_add(&entries->earlier, text.bytes, text.size);
    }
    return entries->earlier.failed ? error_memory(entries->parsing.error) : STATUS_OK;
}

static enum status reach_end(struct entries *entries, struct entry *entry)
{
    struct json_reader *json = &entries->json;
    if (json->depth > 0)
        return refuse_cut_event(entries, entry);
    entries->kind = STREAM_ENDED;
    if (!json->handle)
        return STATUS_OK;
    /* A last line with no ending may leave yajl waiting for the rest of a token. */
    enum status status = json_feed(json, "\n", 1);
    if (status == STATUS_FAILED)
        return error_memory(entries->parsing.error);
    if (status == STATUS_OK && json->arrays == 0)
        return STATUS_OK;
    entry->line = input_line_number(entries->input);
    entry->malformed = true;
    error_write(entries->parsing.error, STATUS_BAD_INPUT, "bad JSON: %s",
                json->arrays == 0 ? json->error.message
                                  : "the input is cut short, before the `]` that ends its array");
    return diagnose((struct diagnostic){.file = input_name(entries->input), .line = entry->line},
                    entries->parsing.error);
}

static enum status take_piece(struct entries *entries, struct entry *entry)
{
    struct span *piece = &entries->piece;
    entries->starts_line = !entries->line_goes_on;
    if (input_piece(entries->input, LIMIT_LINE_BYTES, piece, entries->parsing.error) != STATUS_OK) {
        entries->kind = STREAM_ENDED;
        return entries->parsing.error->status;
    }
    if (piece->size == 0)
        return reach_end(entries, entry);
    entries->line_goes_on = piece->size == LIMIT_LINE_BYTES && input_line_goes_on(entries->input);
    if (entries->starts_line && !entries->line_goes_on)
        *piece = chat_unwrap(&entries->chat, *piece);
    entries->piece_pending = piece->size > 0;
    return STATUS_OK;
}

static enum status refuse_endless(struct entries *entries)
{
    entries->kind = STREAM_ENDED;
    return error_input_at(entries->parsing.error, input_name(entries->input), 0,
                          "lines that hold no event go on past the limit of %s for a game's input",
                          input_size_words(LIMIT_GAME_INPUT_BYTES).text);
}

/* Whether the open event is one whole line that ends as no first line of several does. */
static bool breaks_off(const struct entries *entries)
{
    const struct buffer *text = &entries->earlier;
    if (entries->json.depth == 0 || text->size == 0 || entries->line_goes_on ||
        entries->event_line != input_line_number(entries->input))
        return false;
    size_t size = text->size;
    while (size > 1 && strchr(" \t\r\n", text->bytes[size - 1]))
        size--;
    return !strchr(",{[", text->bytes[size - 1]);
}

static enum status next_in_text(struct entries *entries, bool wait, struct entry *entry)
{
    uint64_t start = input_offset(entries->input);
    while (entry->kind == ENTRY_END && entries->kind == STREAM_TEXT) {
        const struct json *object = json_take(&entries->json);
        if (object)
            return read_json(entries, object, entry);
        if (entries->broken)
            return refuse_broken_json(entries, entry);
        if (entries->piece_fed)
            TRY(let_go_of_piece(entries));
        if (entries->is_live && !entries->piece_pending && breaks_off(entries) &&
            !input_ready(entries->input, LIMIT_LINE_BYTES)) {
            entries->piece = (struct span){"", 0};
            return refuse_cut_event(entries, entry);
        }
        if (!entries->piece_pending && !wait && !input_ready(entries->input, LIMIT_LINE_BYTES))
            entry->kind = ENTRY_WAITING;
        else if (!entries->piece_pending)
            TRY(take_piece(entries, entry));
        if (entries->piece_pending)
            TRY(read_piece(entries, entry));
        if (entry->kind == ENTRY_END &&
            input_offset(entries->input) - start > LIMIT_GAME_INPUT_BYTES)
            return refuse_endless(entries);
    }
    return STATUS_OK;
}

static enum status find_kind(struct entries *entries, bool wait, struct error *error)
{
    if (!wait && !input_ready(entries->input, LIMIT_LINE_BYTES))
        return STATUS_OK;
    struct span start;
    entries->kind = STREAM_ENDED;
    TRY(input_peek(entries->input, 1, &start, error));
    entries->kind = packed_recognise(start) ? STREAM_PACKED : STREAM_TEXT;
    return STATUS_OK;
}

enum status entries_next(struct entries *entries, bool wait, struct arena *arena,
                         struct entry *entry, struct error *error)
{
    *entry = (struct entry){0};
    entries->parsing.arena = arena;
    entries->parsing.error = error;
    if (entries->kind == STREAM_UNKNOWN)
        TRY(find_kind(entries, wait, error));
    enum status status = STATUS_OK;
    if (entries->kind == STREAM_TEXT) {
        status = next_in_text(entries, wait, entry);
    } else if (entries->kind == STREAM_PACKED && (wait || entries->packed.left.size > 0)) {
        status = packed_next(&entries->packed, entries->input, arena, entry, error);
        if (status == STATUS_OK && check_fits_a_line(&entries->parsing, &entry->event) != STATUS_OK)
            status = error_locate(error, input_name(entries->input), 0, 0);
    } else if (entries->kind != STREAM_ENDED) {
        entry->kind = ENTRY_WAITING;
    }
    if (status == STATUS_FAILED)
        entries->kind = STREAM_ENDED;
    return status;
}
