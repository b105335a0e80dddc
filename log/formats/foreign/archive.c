#include "log/formats/foreign/archive.h"

#include "log/formats/json/json_reader.h"

enum { FIRST_PEEK_BYTES = 256 };

/* The keys that tell a kind. An event's `type` rules them all out. */
enum mark {
    MARK_TYPE,
    MARK_PAYLOAD,
    MARK_SCHEMA,
    MARK_PLAYERS,
    MARK_FORMAT,
    MARK_ROOM,
    MARK_EVENTS,
    MARK_SUB_PHASE,
    MARK_TERRITORIES,
    MARK_FACTIONS,
};

static const char *const mark_keys[] = {
    [MARK_TYPE] = "type",
    [MARK_PAYLOAD] = "botDataBase64",
    [MARK_SCHEMA] = "schema",
    [MARK_PLAYERS] = "players",
    [MARK_FORMAT] = "format",
    [MARK_ROOM] = "room",
    [MARK_EVENTS] = "_events",
    [MARK_SUB_PHASE] = "subPhase",
    [MARK_TERRITORIES] = "territories",
    [MARK_FACTIONS] = "factions",
};

static enum archive_kind kind_of(uint64_t marks)
{
    const uint64_t state = BIT(MARK_SCHEMA) | BIT(MARK_PLAYERS);
    const uint64_t backup = BIT(MARK_FORMAT) | BIT(MARK_ROOM);
    const uint64_t snapshot = BIT(MARK_TERRITORIES) | BIT(MARK_FACTIONS);
    if (marks & BIT(MARK_PAYLOAD))
        return ARCHIVE_DUNEBOT;
    if ((marks & state) == state || (marks & backup) == backup)
        return ARCHIVE_QUINTINE;
    if ((marks & BIT(MARK_SUB_PHASE)) || (marks & snapshot) == snapshot)
        return ARCHIVE_DUNEBOT_BARE;
    return marks & BIT(MARK_EVENTS) ? ARCHIVE_TREACHERY_ONLINE : ARCHIVE_NONE;
}

/* Adds a key's mark, if it has one. Returns whether the marks decide. */
static bool note_key(uint64_t *marks, const char *key)
{
    for (size_t i = 0; key && i < LENGTH(mark_keys); i++)
        *marks |= strcmp(mark_keys[i], key) == 0 ? BIT(i) : 0;
    return (*marks & ~BIT(MARK_FACTIONS)) == BIT(MARK_TYPE) || kind_of(*marks) != ARCHIVE_NONE;
}

/* Marks the keys that the first object has so far. Returns whether there is no more to learn. */
static bool survey(const struct json_reader *json, uint64_t *marks)
{
    *marks = 0;
    const struct json *open = json->depth > 0 ? json->open[0].list : NULL;
    JSON_FOR_EACH (member, json->ready ? json->ready : open) {
        if (note_key(marks, member->key))
            return true;
    }
    return json->ready || (json->depth == 1 && note_key(marks, json->member.key));
}

/* Shows the reader ever more of what is ahead, until the keys decide or it is no JSON. */
static enum status survey_input(struct input *input, struct json_reader *json, uint64_t *marks,
                                struct error *error)
{
    size_t seen = 0;
    for (size_t wanted = FIRST_PEEK_BYTES; wanted <= LIMIT_SNAPSHOT_BYTES; wanted *= 4) {
        struct span ahead;
        TRY(input_peek(input, wanted, &ahead, error));
        size_t size = ahead.size < wanted ? ahead.size : wanted;
        enum status status = json_feed(json, ahead.bytes + seen, size - seen);
        if (status == STATUS_FAILED)
            return error_memory(error);
        if (survey(json, marks) || status != STATUS_OK || size < wanted)
            break;
        seen = size;
    }
    return STATUS_OK;
}

enum status archive_recognise(struct input *input, enum archive_kind *kind, struct error *error)
{
    struct json_reader json = {.flags = JSON_ANY_TEXT | JSON_UNCHECKED, .item = "a save"};
    uint64_t marks = 0;
    enum status status = survey_input(input, &json, &marks, error);
    json_reader_free(&json);
    *kind = kind_of(marks);
    return status;
}

bool archive_is_snapshot(const char *path)
{
    struct input *input = NULL;
    struct error ignored;
    enum archive_kind kind = ARCHIVE_NONE;
    if (input_open_file(&input, path, &ignored) == STATUS_OK)
        (void)archive_recognise(input, &kind, &ignored);
    input_close(input);
    return kind == ARCHIVE_DUNEBOT_BARE;
}

enum status archive_read(struct input *input, enum archive_kind kind, struct game_log *log,
                         struct error *error)
{
    const char *name = input_name(input);
    log->file = arena_text(&log->arena, name, strlen(name));
    if (!log->file)
        return error_memory(error);
    if (kind == ARCHIVE_DUNEBOT || kind == ARCHIVE_DUNEBOT_BARE)
        return dunebot_read(input, kind == ARCHIVE_DUNEBOT_BARE, log, error);
    if (kind == ARCHIVE_QUINTINE)
        return quintine_read(input, log, error);
    return error_input_at(error, name, 0,
                          "a treachery.online savegame holds only the players' commands and a "
                          "random seed, so only that site's own engine can tell what happened");
}
