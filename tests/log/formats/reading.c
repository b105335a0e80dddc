#include "tests/log/formats/reading.h"

#include <stdio.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/base/utf8.h"
#include "log/formats/entries.h"

void reading_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    abort();
}

static struct input *open_bytes(const void *bytes, size_t size)
{
    struct input *input = NULL;
    struct error error;
    REQUIRE(input_open_memory(&input, "f", bytes, size, &error) == STATUS_OK);
    return input;
}

void reading_describe(struct input *input, const char *id, struct buffer *out)
{
    struct reader *reader = NULL;
    struct game_log log = {0};
    struct error error;
    REQUIRE(reader_open(&reader, input, id, &error) == STATUS_OK);
    while (!reader_done(reader)) {
        if (reader_next(reader, &log, &error) != STATUS_OK)
            buffer_format(out, "%c %s\n", reader_found_no_log(reader) ? '?' : '!', error.message);
        else
            writer_game(out, FORM_DUNE, &log, log.rulesets, log.ruleset_count);
    }
    game_log_free(&log);
    reader_close(reader);
}

const char *reading_bytes(const void *bytes, size_t size)
{
    static struct buffer out;
    struct input *input = open_bytes(bytes, size);
    buffer_clear(&out);
    reading_describe(input, NULL, &out);
    input_close(input);
    return buffer_text(&out);
}

const char *reading_text(const char *text)
{
    return reading_bytes(text, strlen(text));
}

static void require_printable(const char *text)
{
    for (size_t left = strlen(text), width = 0; left > 0; text += width, left -= width) {
        uint32_t code = 0;
        width = utf8_decode(text, left, &code);
        REQUIRE(width > 0 && (code == '\n' || !utf8_is_control(code)));
    }
}

static void check_line(struct buffer *line, const struct event *event)
{
    struct input *input = open_bytes(line->bytes, line->size);
    struct entries *entries = NULL;
    struct arena arena = {0};
    struct entry entry;
    struct error error;
    require_printable(buffer_text(line));
    REQUIRE(entries_open(&entries, input, false, &error) == STATUS_OK);
    if (entries_next(entries, true, &arena, &entry, &error) != STATUS_OK)
        reading_fail(error.message, __FILE__, __LINE__);
    if (entry.kind != ENTRY_EVENT || event_difference(&entry.event, event))
        reading_fail(line->bytes, __FILE__, __LINE__);
    arena_free(&arena);
    entries_close(entries);
    input_close(input);
    buffer_clear(line);
}

void reading_check_event(const struct event *event)
{
    struct buffer line = {0};
    writer_notation(&line, event);
    check_line(&line, event);
    writer_json(&line, event);
    check_line(&line, event);
    buffer_add_byte(&line, ' '); /* which leads past the short cut for tidy lines */
    writer_json(&line, event);
    check_line(&line, event);
    buffer_free(&line);
}

static void check_form(const struct game_log *log, enum log_form form)
{
    struct buffer bytes = {0};
    writer_game(&bytes, form, log, log->rulesets, log->ruleset_count);
    struct input *input = open_bytes(bytes.bytes, bytes.size);
    struct reader *reader = NULL;
    struct game_log again = {0};
    struct error error;
    REQUIRE(reader_open(&reader, input, NULL, &error) == STATUS_OK);
    if (reader_next(reader, &again, &error) != STATUS_OK)
        reading_fail(error.message, __FILE__, __LINE__);
    REQUIRE(again.count == log->count && again.ruleset_count == log->ruleset_count);
    for (size_t seq = 0; seq < log->count; seq++)
        REQUIRE(!event_difference(&again.events[seq], &log->events[seq]));
    for (size_t i = 0; i < log->ruleset_count; i++)
        REQUIRE(memcmp(&again.rulesets[i].answers, &log->rulesets[i].answers,
                       sizeof(struct answers)) == 0);
    game_log_free(&again);
    reader_close(reader);
    input_close(input);
    buffer_free(&bytes);
}

size_t reading_check_games(const void *bytes, size_t size)
{
    struct input *input = open_bytes(bytes, size);
    struct reader *reader = NULL;
    struct game_log log = {0};
    struct error error;
    size_t games = 0;
    size_t errors = 0;
    REQUIRE(reader_open(&reader, input, NULL, &error) == STATUS_OK);
    while (!reader_done(reader)) {
        enum status status = reader_next(reader, &log, &error);
        if (status != STATUS_OK) {
            REQUIRE(status == STATUS_BAD_INPUT && error.status == status && log.count == 0);
            require_printable(error.message);
            errors++;
        }
        for (int form = 0; log.count > 0 && form < FORM_SLOTS; form++)
            check_form(&log, (enum log_form)form);
        games += log.count > 0;
    }
    REQUIRE(games + errors > 0);
    game_log_free(&log);
    reader_close(reader);
    input_close(input);
    return games;
}

void reading_gzip(const void *bytes, size_t size, struct buffer *out)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    REQUIRE(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, size);
    REQUIRE(buffer_reserve(out, stream.avail_out));
    stream.next_out = (Bytef *)out->bytes + out->size;
    REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    out->size += stream.total_out;
    deflateEnd(&stream);
}
