#include "tests/log/formats/foreign/told.h"

#include "log/formats/foreign/archive.h"
#include "log/formats/writer.h"
#include "tests/support/test.h"

static bool reads_whole; // NOLINT(*-avoid-non-const-global-variables)

void told_set_whole(bool whole)
{
    reads_whole = whole;
}

bool told_is_whole(void)
{
    return reads_whole;
}

const struct told *told_read(const char *text)
{
    static struct told slots[2];
    static int turn;
    struct told *told = &slots[turn ^= 1];
    struct input *input = NULL;
    enum archive_kind kind = ARCHIVE_NONE;
    game_log_clear(&told->log);
    told->log.whole = reads_whole;
    told->error.message[0] = '\0';
    EXPECT(input_open_memory(&input, "file", text, strlen(text), &told->error) == STATUS_OK &&
               archive_recognise(input, &kind, &told->error) == STATUS_OK && kind != ARCHIVE_NONE,
           "not recognised: %s", told->error.message);
    told->status = archive_read(input, kind, &told->log, &told->error);
    input_close(input);
    EXPECT(told->status != STATUS_OK ||
               checker_check(&told->checker, &told->log, &told->error) == STATUS_OK,
           "the log is impossible: %s", told->error.message);
    return told;
}

const char *told_events(const struct told *told, size_t from)
{
    EXPECT(told->status == STATUS_OK, "refused: %s", told->error.message);
    struct buffer lines = {0};
    for (size_t seq = from; seq < told->log.count; seq++) {
        struct event event = told->log.events[seq];
        event.key = event.at = NULL;
        writer_notation(&lines, &event);
        buffer_add_byte(&lines, '\n');
    }
    const char *text = test_format("%s", buffer_text(&lines));
    buffer_free(&lines);
    return text;
}

const char *told_replace(const char *text, const char *old, const char *replacement)
{
    const char *found = strstr(text, old);
    if (!found)
        ck_abort_msg("there is no `%s` to replace", old);
    return test_format("%.*s%s%s", (int)(found - text), text, replacement, found + strlen(old));
}
