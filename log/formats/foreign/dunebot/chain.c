/* The archive's outer JSON, streamed: one object for each save, as lines, pretty-printed or in one
 * array. Only the saves of the latest pieces are in memory. */
#include "log/formats/foreign/dunebot/chain.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "core/base/text_map.h"
#include "core/event_table.h"
#include "core/limits.h"
#include "log/codec/base64.h"
#include "log/formats/json/json_reader.h"

enum {
    LIMIT_PAYLOAD_BYTES = (LIMIT_SNAPSHOT_BYTES + 2) / 3 * 4,
    LIMIT_SAVE_BYTES = LIMIT_PAYLOAD_BYTES + LIMIT_LINE_BYTES,
    PIECE_BYTES = 1 << 20,
    ACTION_BYTES = 4096, /* of a text, which is more than Discord lets a message hold */
    MINUTE_BYTES = sizeof "2026-03-01T09:30" - 1,
};

struct container {
    struct chain *chain;
    struct input *input;
    struct error *error;
    uint64_t line;     /* for errors: where the open save starts, or where the reading stands */
    uint64_t boundary; /* the input's offset when a save last ended */
    struct json_reader json;

    struct save save;
    const char *payload;    /* its hash, or NULL if the save has none so far */
    struct text_map oldest; /* each such hash, to the last save read that has it */
    struct buffer state;    /* the payload, decoded */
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

static struct action read_action(const char *text)
{
    char start[ACTION_BYTES];
    snprintf(start, sizeof start, "%.*s", ACTION_BYTES - 1, text);
    return action_read(start);
}

static enum status read_payload(struct container *container, const char *text, size_t size)
{
    struct buffer *state = &container->state;
    if (container->payload)
        return error_input(container->error, "the save has `botDataBase64` twice");
    size_t padding = 0;
    while (padding < 2 && padding < size && text[size - 1 - padding] == '=')
        padding++;
    if (size / 4 * 3 > LIMIT_SNAPSHOT_BYTES + padding)
        return error_input(container->error, "its snapshot is past the limit of %d MiB",
                           LIMIT_SNAPSHOT_BYTES >> 20);
    buffer_clear(state);
    if (!base64_decode(text, size, state))
        return error_input(container->error, "`botDataBase64` is not padded base64");
    if (state->failed)
        return error_memory(container->error);
    XXH128_hash_t hash = XXH3_128bits(state->bytes, state->size);
    container->payload =
        arena_format(&container->chain->snapshots, "%" PRIx64 " %" PRIx64, hash.high64, hash.low64);
    return container->payload ? STATUS_OK : error_memory(container->error);
}

/* Most actions change nothing that a digest holds, so neighbours share one. */
static enum status keep_digest(struct container *container, const struct json *root,
                               const struct save *neighbour)
{
    struct snapshot snapshot;
    TRY(snapshot_read(root, &snapshot, container->error));
    const void *kept = neighbour ? neighbour->snapshot : NULL;
    if (!kept || memcmp(kept, (const void *)&snapshot, sizeof snapshot) != 0) {
        void *copy = arena_allocate(&container->chain->snapshots, sizeof snapshot);
        if (!copy)
            return error_memory(container->error);
        kept = memcpy(copy, &snapshot, sizeof snapshot);
    }
    container->save.snapshot = kept;
    return STATUS_OK;
}

static enum status digest(struct container *container, const struct save *newer)
{
    static const char mark[] = "\xef\xbb\xbf"; /* an editor's byte order mark, in an upload */
    const struct buffer *state = &container->state;
    size_t start = state->size >= 3 && memcmp(state->bytes, mark, 3) == 0 ? 3 : 0;
    const struct json *root = NULL;
    arena_clear(&container->tree);
    TRY(json_parse(state->bytes + start, state->size - start, JSON_ANY_TEXT, &container->tree,
                   &root, container->error));
    return keep_digest(container, root, newer);
}

static enum status read_members(struct container *container, const struct json *object)
{
    container->save = (struct save){.line = container->line, .action = action_read("")};
    container->payload = NULL;
    JSON_FOR_EACH (member, object) {
        if (member->kind != JSON_STRING)
            continue;
        if (strcmp(member->key, "botDataBase64") == 0)
            TRY(read_payload(container, member->text, member->size));
        else if (strcmp(member->key, "text") == 0)
            container->save.action = read_action(member->text);
        else if (strcmp(member->key, "timestamp") == 0)
            read_time(container, member->text, member->size);
    }
    return STATUS_OK;
}

/* A botched upload is part of many a game, and the next save mends it. Anything else that cannot be
 * read is damage. */
static enum status read_save(struct container *container, const struct json *object)
{
    struct chain *chain = container->chain;
    TRY(read_members(container, object));
    if (!container->payload)
        return error_input(container->error, "the save has no `botDataBase64` text");
    if (chain->count == LIMIT_SAVES)
        return error_input(container->error, "past the limit of %d saves", LIMIT_SAVES);
    const size_t *twin = text_map_find(&container->oldest, container->payload);
    if (twin)
        chain->saves[*twin].twin = chain->count;
    if (!ARRAY_RESERVE(chain->saves, chain->capacity, chain->count + 1) ||
        !text_map_put(&container->oldest, container->payload, chain->count))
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

static enum status read_bare(struct container *container, const struct json *state)
{
    struct chain *chain = container->chain;
    if (chain->count == LIMIT_SAVES)
        return error_input(container->error, "past the limit of %d saves", LIMIT_SAVES);
    if (!ARRAY_RESERVE(chain->saves, chain->capacity, chain->count + 1))
        return error_memory(container->error);
    container->save =
        (struct save){.line = container->line, .action = {.deed = DEED_OTHER, .unnamed = true}};
    if (keep_digest(container, state, chain->count > 0 ? &chain->saves[chain->count - 1] : NULL) !=
        STATUS_OK)
        return error_prefix(container->error, "the snapshot cannot be read");
    chain->saves[chain->count++] = container->save;
    container->boundary = input_offset(container->input);
    return STATUS_OK;
}

/* An empty piece is the end. */
static enum status read_piece(struct container *container, struct span piece)
{
    struct json_reader *json = &container->json;
    struct error *error = container->error;
    if (json->depth == 0)
        container->line = input_line_number(container->input);
    enum status status = json_feed(json, piece.size > 0 ? piece.bytes : NULL, piece.size);
    for (const struct json *object = NULL; (object = json_take(json));) {
        TRY(container->chain->bare ? read_bare(container, object) : read_save(container, object));
        container->line = input_line_number(container->input);
    }
    if (status == STATUS_FAILED)
        return error_memory(error);
    if (status != STATUS_OK)
        return error_input(error, "the save is cut short or damaged: %s", json->error.message);
    uint64_t offset = input_offset(container->input);
    if (offset - container->boundary > LIMIT_SAVE_BYTES)
        return error_input(error, "its snapshot is past the limit of %d MiB",
                           LIMIT_SNAPSHOT_BYTES >> 20);
    if (offset > LIMIT_GAME_INPUT_BYTES)
        return error_input(error, "past the limit of %d GiB for one game's input, unpacked",
                           (int)(LIMIT_GAME_INPUT_BYTES >> 30));
    return STATUS_OK;
}

static enum status read_pieces(struct container *container)
{
    struct span piece;
    do {
        TRY(input_piece(container->input, PIECE_BYTES, &piece, container->error));
        if (read_piece(container, piece) != STATUS_OK)
            return error_locate(container->error, input_name(container->input), container->line, 0);
    } while (piece.size > 0);
    if (container->chain->count == 0)
        return error_input_at(container->error, input_name(container->input), 0,
                              "the archive holds no save");
    return STATUS_OK;
}

void chain_mark_survivors(struct chain *chain)
{
    for (size_t i = 0; i < chain->count;) {
        struct save *save = &chain->saves[i];
        if (save->action.deed == DEED_REWIND && save->twin == 0)
            save->action.deed = DEED_UPLOAD;
        save->survives = save->action.deed != DEED_REWIND;
        i = save->survives ? i + 1 : save->twin;
    }
}

enum status chain_read(struct chain *chain, struct input *input, struct error *error)
{
    struct container container = {
        .chain = chain,
        .input = input,
        .error = error,
        .json = {.flags = JSON_ANY_TEXT | JSON_UNCHECKED, .item = "a save"}};
    enum status status = read_pieces(&container);
    text_map_free(&container.oldest);
    json_reader_free(&container.json);
    buffer_free(&container.state);
    arena_free(&container.tree);
    return status;
}

void chain_free(struct chain *chain)
{
    free(chain->saves);
    arena_free(&chain->snapshots);
}
