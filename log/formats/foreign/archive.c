#include "log/formats/foreign/archive.h"

#include "core/limits.h"
#include "log/formats/foreign/dunebot/dunebot.h"
#include "log/formats/foreign/quintine/quintine.h"
#include "log/formats/json/json.h"

enum { FIRST_PEEK_BYTES = 256 };

/* The keys that tell a kind. An event's `type` rules them all out. */
enum mark {
    MARK_TYPE,
    MARK_PAYLOAD,
    MARK_SCHEMA,
    MARK_PLAYERS,
    MARK_FORMAT,
    MARK_ROOM,
    MARK_EVENTS
};

static const char *const mark_keys[] = {
    [MARK_TYPE] = "type",       [MARK_PAYLOAD] = "botDataBase64", [MARK_SCHEMA] = "schema",
    [MARK_PLAYERS] = "players", [MARK_FORMAT] = "format",         [MARK_ROOM] = "room",
    [MARK_EVENTS] = "_events",
};

struct survey {
    int depth; /* of objects */
    uint64_t marks;
};

static enum archive_kind kind_of(uint64_t marks)
{
    const uint64_t state = BIT(MARK_SCHEMA) | BIT(MARK_PLAYERS);
    const uint64_t backup = BIT(MARK_FORMAT) | BIT(MARK_ROOM);
    if (marks & BIT(MARK_PAYLOAD))
        return ARCHIVE_DUNEBOT;
    if ((marks & state) == state || (marks & backup) == backup)
        return ARCHIVE_QUINTINE;
    return marks & BIT(MARK_EVENTS) ? ARCHIVE_TREACHERY_ONLINE : ARCHIVE_NONE;
}

static int on_open(void *context)
{
    struct survey *survey = context;
    return ++survey->depth <= LIMIT_NESTING;
}

static int on_close(void *context)
{
    struct survey *survey = context;
    return --survey->depth > 0;
}

static int on_key(void *context, const unsigned char *key, size_t size)
{
    struct survey *survey = context;
    for (size_t i = 0; survey->depth == 1 && i < LENGTH(mark_keys); i++) {
        if (strlen(mark_keys[i]) == size && memcmp(mark_keys[i], key, size) == 0)
            survey->marks |= BIT(i);
    }
    return survey->marks != BIT(MARK_TYPE) && kind_of(survey->marks) == ARCHIVE_NONE;
}

static int on_number(void *context, const char *digits, size_t size)
{
    (void)context, (void)digits, (void)size;
    return 1;
}

/* Shows the parser ever more of what is ahead, until a callback stops it or it is no JSON. */
static enum status survey_input(struct input *input, struct json_parser *parser,
                                struct error *error)
{
    size_t seen = 0;
    for (size_t wanted = FIRST_PEEK_BYTES; wanted <= LIMIT_SNAPSHOT_BYTES; wanted *= 4) {
        struct span ahead;
        TRY(input_peek(input, wanted, &ahead, error));
        size_t size = ahead.size < wanted ? ahead.size : wanted;
        enum json_outcome outcome =
            size > seen ? json_parser_feed(parser, ahead.bytes + seen, size - seen) : JSON_STOPPED;
        if (outcome != JSON_FED)
            return outcome == JSON_NO_MEMORY ? error_memory(error) : STATUS_OK;
        seen = size;
    }
    return STATUS_OK;
}

enum status archive_recognise(struct input *input, enum archive_kind *kind, struct error *error)
{
    static const yajl_callbacks callbacks = {.yajl_number = on_number,
                                             .yajl_start_map = on_open,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_close};
    struct survey survey = {0};
    struct json_parser parser;
    enum status status = json_parser_open(&parser, &callbacks, &survey, JSON_ANY_TEXT)
                             ? survey_input(input, &parser, error)
                             : error_memory(error);
    json_parser_close(&parser);
    *kind = kind_of(survey.marks);
    return status;
}

enum status archive_read(struct input *input, enum archive_kind kind, struct game_log *log,
                         struct error *error)
{
    const char *name = input_name(input);
    log->file = arena_text(&log->arena, name, strlen(name));
    if (!log->file)
        return error_memory(error);
    if (kind == ARCHIVE_DUNEBOT)
        return dunebot_read(input, log, error);
    if (kind == ARCHIVE_QUINTINE)
        return quintine_read(input, log, error);
    return error_input(error,
                       "%s: a treachery.online savegame holds only the players' commands and a "
                       "random seed, so only that site's own engine can tell what happened",
                       name);
}
