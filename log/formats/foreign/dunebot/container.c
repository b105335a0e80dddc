/* The archive's outer JSON, streamed: one object for each save, as lines, pretty-printed or in one
 * array. Only one payload is in memory at a time. */
#include <inttypes.h>
#include <openssl/evp.h>
#include <stdio.h>

#include "core/event_table.h"
#include "core/limits.h"
#include "log/formats/foreign/dunebot/chain.h"

enum {
    LIMIT_PAYLOAD_BYTES = (LIMIT_SNAPSHOT_BYTES + 2) / 3 * 4,
    LIMIT_SAVE_BYTES = LIMIT_PAYLOAD_BYTES + LIMIT_LINE_BYTES,
    PIECE_BYTES = 1 << 20,
    ACTION_BYTES = 4096, /* of a text, which is more than Discord lets a message hold */
    MINUTE_BYTES = sizeof "2026-03-01T09:30" - 1,
};

enum member { MEMBER_OTHER, MEMBER_TEXT, MEMBER_TIME, MEMBER_PAYLOAD, MEMBER_SLOTS };

static const char *const member_keys[MEMBER_SLOTS] = {"", "text", "timestamp", "botDataBase64"};

struct container {
    struct chain *chain;
    struct input *input;
    struct error *error;
    uint64_t line;     /* for errors: where the open save starts, or where the reading stands */
    uint64_t boundary; /* the input's offset when a save last ended */
    bool listed;       /* the saves are in an array */
    int depth;         /* 1 in a save's own object */
    enum member member;

    struct save save;
    bool has_payload;
    struct buffer state; /* the payload, decoded */
    struct arena tree;
};

/* The bot leaves out seconds that are zero. A time is a mere label, so a bad one is dropped. */
static void read_time(struct container *container, const char *text, size_t size)
{
    char *at = container->save.at;
    at[0] = '\0';
    if (size > MINUTE_BYTES && size + sizeof ":00" <= TIME_BYTES)
        snprintf(at, TIME_BYTES, "%.*s%s%.*s", MINUTE_BYTES, text,
                 text[MINUTE_BYTES] == ':' ? "" : ":00", (int)(size - MINUTE_BYTES),
                 text + MINUTE_BYTES);
    struct event probe = {.type = EVENT_CHOAM_INCOME, .at = at};
    struct error ignored;
    if (event_finish(&probe, &container->tree, &ignored) != STATUS_OK)
        at[0] = '\0';
}

static void read_action(struct container *container, const char *text, size_t size)
{
    char start[ACTION_BYTES];
    snprintf(start, sizeof start, "%.*s", size < sizeof start ? (int)size : ACTION_BYTES, text);
    container->save.action = action_read(start);
}

static enum status read_payload(struct container *container, const unsigned char *text, size_t size)
{
    struct buffer *state = &container->state;
    if (container->has_payload)
        return error_input(container->error, "the save has `botDataBase64` twice");
    container->has_payload = true;
    size_t padding = 0;
    while (padding < 2 && padding < size && text[size - 1 - padding] == '=')
        padding++;
    if (size / 4 * 3 > LIMIT_SNAPSHOT_BYTES + padding)
        return error_input(container->error, "its snapshot is past the limit of %d MiB",
                           LIMIT_SNAPSHOT_BYTES >> 20);
    buffer_clear(state);
    if (!buffer_reserve(state, size / 4 * 3 + 3))
        return error_memory(container->error);
    int decoded = EVP_DecodeBlock((unsigned char *)state->bytes, text, (int)size);
    if (decoded < (int)padding)
        return error_input(container->error, "`botDataBase64` is not padded base64");
    state->size = (size_t)decoded - padding;
    container->save.payload = XXH3_128bits(state->bytes, state->size);
    return STATUS_OK;
}

/* Most actions change nothing that a digest holds, so neighbours share one. */
static enum status digest(struct container *container, const struct save *newer)
{
    static const char mark[] = "\xef\xbb\xbf"; /* an editor's byte order mark, in an upload */
    const struct buffer *state = &container->state;
    size_t start = state->size >= 3 && memcmp(state->bytes, mark, 3) == 0 ? 3 : 0;
    const struct json *root = NULL;
    struct snapshot snapshot;
    arena_clear(&container->tree);
    TRY(json_parse(state->bytes + start, state->size - start, JSON_ANY_TEXT, &container->tree,
                   &root, container->error));
    TRY(snapshot_read(root, &snapshot, container->error));
    const void *kept = newer ? newer->snapshot : NULL;
    if (!kept || memcmp(kept, (const void *)&snapshot, sizeof snapshot) != 0) {
        void *copy = arena_allocate(&container->chain->snapshots, sizeof snapshot);
        if (!copy)
            return error_memory(container->error);
        kept = memcpy(copy, &snapshot, sizeof snapshot);
    }
    container->save.snapshot = kept;
    return STATUS_OK;
}

/* A botched upload is part of many a game, and the next save mends it. Anything else that cannot be
 * read is damage. */
static enum status close_save(struct container *container)
{
    struct chain *chain = container->chain;
    if (!container->has_payload)
        return error_input(container->error, "the save has no `botDataBase64` text");
    if (chain->count == LIMIT_SAVES)
        return error_input(container->error, "past the limit of %d saves", LIMIT_SAVES);
    if (!ARRAY_RESERVE(chain->saves, chain->capacity, chain->count + 1))
        return error_memory(container->error);
    const struct save *newer = chain->count > 0 ? &chain->saves[chain->count - 1] : NULL;
    enum status status = digest(container, newer);
    if (status == STATUS_FAILED)
        return status;
    if (status != STATUS_OK && (!newer || container->save.action.deed != DEED_UPLOAD))
        return error_prefix(container->error, "the snapshot cannot be read");
    chain->saves[chain->count++] = container->save;
    container->boundary = input_offset(container->input);
    return STATUS_OK;
}

/* Where the open save starts, or else the line being read. */
static void follow_line(struct container *container)
{
    if (container->depth == 0)
        container->line = input_line_number(container->input);
}

static int on_scalar(void *context)
{
    struct container *container = context;
    if (container->depth == 0)
        error_write(container->error, STATUS_BAD_INPUT, "expected a save, which is a JSON object");
    return container->depth > 0;
}

static int on_boolean(void *context, int value)
{
    (void)value;
    return on_scalar(context);
}

static int on_number(void *context, const char *digits, size_t size)
{
    (void)digits, (void)size;
    return on_scalar(context);
}

static int on_string(void *context, const unsigned char *text, size_t size)
{
    struct container *container = context;
    enum member member = container->depth == 1 ? container->member : MEMBER_OTHER;
    if (member == MEMBER_PAYLOAD)
        return read_payload(container, text, size) == STATUS_OK;
    if (member == MEMBER_TEXT)
        read_action(container, (const char *)text, size);
    if (member == MEMBER_TIME)
        read_time(container, (const char *)text, size);
    return on_scalar(context);
}

static int on_key(void *context, const unsigned char *key, size_t size)
{
    struct container *container = context;
    container->member = MEMBER_OTHER;
    for (enum member member = MEMBER_TEXT; member < MEMBER_SLOTS; member++) {
        if (strlen(member_keys[member]) == size && memcmp(member_keys[member], key, size) == 0)
            container->member = member;
    }
    return true;
}

static int on_object(void *context)
{
    struct container *container = context;
    if (container->depth == 0) {
        container->save = (struct save){.line = container->line, .action = action_read(NULL)};
        container->has_payload = false;
    }
    if (++container->depth > LIMIT_NESTING)
        error_write(container->error, STATUS_BAD_INPUT, "its nesting is past the limit of %d",
                    LIMIT_NESTING);
    return container->depth <= LIMIT_NESTING;
}

static int on_object_end(void *context)
{
    struct container *container = context;
    if (container->depth == 1 && close_save(container) != STATUS_OK)
        return false;
    container->depth--;
    follow_line(container);
    return true;
}

static int on_array(void *context)
{
    struct container *container = context;
    if (container->depth > 0)
        return on_object(context);
    if (container->listed)
        return on_scalar(context);
    container->listed = true;
    return true;
}

static int on_array_end(void *context)
{
    struct container *container = context;
    if (container->depth > 0)
        container->depth--;
    else
        container->listed = false;
    return true;
}

static enum status check_outcome(struct container *container, const struct json_parser *parser,
                                 enum json_outcome outcome)
{
    uint64_t offset = input_offset(container->input);
    struct error *error = container->error;
    if (outcome == JSON_NO_MEMORY)
        return error_memory(error);
    if (outcome == JSON_MALFORMED)
        return error_input(error, "the save is cut short or damaged: %s", parser->problem);
    if (outcome == JSON_STOPPED)
        return error->status;
    if (offset - container->boundary > LIMIT_SAVE_BYTES)
        return error_input(error, "its snapshot is past the limit of %d MiB",
                           LIMIT_SNAPSHOT_BYTES >> 20);
    if (offset > LIMIT_GAME_INPUT_BYTES)
        return error_input(error, "past the limit of %d GiB for one game's input, unpacked",
                           (int)(LIMIT_GAME_INPUT_BYTES >> 30));
    return STATUS_OK;
}

static enum status feed(struct container *container, struct json_parser *parser)
{
    struct span piece;
    do {
        TRY(input_piece(container->input, PIECE_BYTES, &piece, container->error));
        follow_line(container);
        enum json_outcome outcome = piece.size > 0
                                        ? json_parser_feed(parser, piece.bytes, piece.size)
                                        : json_parser_finish(parser);
        if (check_outcome(container, parser, outcome) != STATUS_OK)
            return error_prefix(container->error, "%s:%" PRIu64, input_name(container->input),
                                container->line);
    } while (piece.size > 0);
    if (container->chain->count == 0)
        return error_input(container->error, "%s: the archive holds no save",
                           input_name(container->input));
    return STATUS_OK;
}

enum status chain_read(struct chain *chain, struct input *input, struct error *error)
{
    static const yajl_callbacks callbacks = {on_scalar,     on_boolean, NULL,        NULL,
                                             on_number,     on_string,  on_object,   on_key,
                                             on_object_end, on_array,   on_array_end};
    struct container container = {.chain = chain, .input = input, .error = error};
    struct json_parser parser;
    enum status status =
        json_parser_open(&parser, &callbacks, &container, JSON_ANY_TEXT | JSON_SEVERAL)
            ? feed(&container, &parser)
            : error_memory(error);
    json_parser_close(&parser);
    buffer_free(&container.state);
    arena_free(&container.tree);
    return status;
}
