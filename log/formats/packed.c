/* The frame uses MessagePack's fixed-width forms only, so any MessagePack library can read an
 * export, while this reader finds each part at a known offset. */
#include "log/formats/packed.h"

#include <assert.h>
#include <inttypes.h>
#include <xxhash.h>

#include "core/event_table.h"
#include "core/ruleset.h"
#include "log/codec/codec.h"

static const char magic[] = "\x97\xa7"
                            "dunelog";

enum { TAG_PAIR = 0x92, TAG_BIN8 = 0xc4, TAG_UINT32 = 0xce, TAG_STR32 = 0xdb, TAG_ARRAY32 = 0xdd };

enum {
    VERSION = 1,
    WORD_BYTES = 5, /* a tag and 32 bits */
    MAGIC_BYTES = sizeof magic - 1,
    SIZE_AT = MAGIC_BYTES + 1,
    HEAD_CHECK_AT = SIZE_AT + WORD_BYTES,
    HEAD_BYTES = HEAD_CHECK_AT + WORD_BYTES,
    CHECKSUM_BYTES = 2 + sizeof(XXH128_canonical_t),
    SEARCH_BYTES = 64 << 10,
};

static void put_word(char *at, int tag, size_t value)
{
    at[0] = (char)tag;
    for (int i = WORD_BYTES - 1; i > 0; i--, value >>= 8)
        at[i] = (char)(value & 0xff);
}

static void add_word(struct buffer *out, int tag, size_t value)
{
    char word[WORD_BYTES];
    put_word(word, tag, value);
    buffer_add(out, word, sizeof word);
}

static uint32_t head_check(const char *head)
{
    return (uint32_t)XXH3_64bits(head, HEAD_CHECK_AT);
}

static void put_checksum(char checksum[CHECKSUM_BYTES], const char *game, size_t size)
{
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(game, size));
    checksum[0] = (char)TAG_BIN8;
    checksum[1] = sizeof hash;
    memcpy(checksum + 2, &hash, sizeof hash);
}

static void add_ruleset(struct buffer *out, const struct named_answers *ruleset)
{
    buffer_add_byte(out, TAG_PAIR);
    add_word(out, TAG_STR32, strlen(ruleset->name));
    buffer_add_text(out, ruleset->name);
    size_t start = out->size;
    add_word(out, TAG_STR32, 0);
    ruleset_write(&ruleset->answers, out);
    if (!out->failed)
        put_word(out->bytes + start, TAG_STR32, out->size - start - WORD_BYTES);
}

void packed_write(struct buffer *out, const struct game_log *log,
                  const struct named_answers *rulesets, size_t ruleset_count)
{
    size_t start = out->size;
    buffer_add(out, magic, MAGIC_BYTES);
    buffer_add_byte(out, VERSION);
    add_word(out, TAG_UINT32, 0);
    add_word(out, TAG_UINT32, 0);
    add_word(out, TAG_ARRAY32, ruleset_count);
    for (size_t i = 0; i < ruleset_count; i++)
        add_ruleset(out, &rulesets[i]);
    add_word(out, TAG_ARRAY32, log->count);
    for (size_t seq = 0; seq < log->count; seq++)
        event_encode(&log->events[seq], out);
    size_t size = out->size - start;
    out->failed |= size > UINT32_MAX - CHECKSUM_BYTES;
    if (out->failed || !buffer_reserve(out, CHECKSUM_BYTES))
        return;
    char *game = out->bytes + start;
    put_word(game + SIZE_AT, TAG_UINT32, size + CHECKSUM_BYTES);
    put_word(game + HEAD_CHECK_AT, TAG_UINT32, head_check(game));
    put_checksum(game + size, game, size);
    out->size += CHECKSUM_BYTES;
}

/* No text starts with the first byte, which cannot begin a character of UTF-8. */
bool packed_recognise(struct span start)
{
    size_t size = start.size < MAGIC_BYTES ? start.size : MAGIC_BYTES;
    size_t wrong = 0;
    for (size_t i = 0; i < size; i++)
        wrong += start.bytes[i] != magic[i];
    return size > 0 && wrong <= (size == MAGIC_BYTES ? 1U : 0U);
}

static void skip(struct span *span, size_t size)
{
    assert(size <= span->size);
    span->bytes += size;
    span->size -= size;
}

static bool take_word(struct span *span, int tag, uint32_t *value)
{
    if (span->size < WORD_BYTES || (unsigned char)span->bytes[0] != tag)
        return false;
    *value = 0;
    for (int i = 1; i < WORD_BYTES; i++)
        *value = *value << 8 | (unsigned char)span->bytes[i];
    skip(span, WORD_BYTES);
    return true;
}

static bool take_text(struct span *span, struct span *text)
{
    uint32_t size = 0;
    if (!take_word(span, TAG_STR32, &size) || size > span->size)
        return false;
    *text = (struct span){span->bytes, size};
    skip(span, size);
    return !memchr(text->bytes, '\0', text->size);
}

static enum status malformed(struct error *error)
{
    return error_input(error, "its checksum is right, but it is not laid out as an export is");
}

static enum status find_next_head(struct input *input, struct error *error)
{
    for (;;) {
        struct span ahead;
        TRY(input_peek(input, SEARCH_BYTES, &ahead, error));
        const char *head = memmem(ahead.bytes, ahead.size, magic, MAGIC_BYTES);
        if (head || ahead.size < SEARCH_BYTES) {
            input_skip(input, head ? (size_t)(head - ahead.bytes) : ahead.size);
            return STATUS_OK;
        }
        input_skip(input, ahead.size - MAGIC_BYTES);
    }
}

/* The game's size, or 0 if these bytes are no sound head. */
static uint32_t size_in_head(struct span ahead)
{
    if (ahead.size < HEAD_BYTES || memcmp(ahead.bytes, magic, MAGIC_BYTES) != 0)
        return 0;
    struct span words = {ahead.bytes + SIZE_AT, HEAD_BYTES - SIZE_AT};
    uint32_t size = 0;
    uint32_t check = 0;
    bool sound = take_word(&words, TAG_UINT32, &size) && take_word(&words, TAG_UINT32, &check) &&
                 check == head_check(ahead.bytes) && size >= HEAD_BYTES + CHECKSUM_BYTES;
    return sound ? size : 0;
}

static enum status check_game(struct packed_reader *reader, struct span ahead, size_t size,
                              struct error *error)
{
    reader->game_size = size < ahead.size ? size : ahead.size;
    if (size == 0) {
        reader->game_size = 1;
        reader->lost = true;
        return error_input(error, "its head is damaged or cut short");
    }
    if (ahead.size < size)
        return error_input(error, "it is cut short: %zu of its %zu bytes are here", ahead.size,
                           size);
    if (ahead.bytes[MAGIC_BYTES] != VERSION)
        return error_input(error, "it is in version %d of the format, and this dunelog reads %d",
                           (unsigned char)ahead.bytes[MAGIC_BYTES], VERSION);
    char checksum[CHECKSUM_BYTES];
    put_checksum(checksum, ahead.bytes, size - CHECKSUM_BYTES);
    if (memcmp(checksum, ahead.bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES) != 0)
        return error_input(error, "it is damaged: its checksum is wrong");
    reader->left = (struct span){ahead.bytes + HEAD_BYTES, size - HEAD_BYTES - CHECKSUM_BYTES};
    return take_word(&reader->left, TAG_ARRAY32, &reader->rulesets) ? STATUS_OK : malformed(error);
}

static enum status read_ruleset(struct packed_reader *reader, struct arena *arena,
                                struct entry *entry, struct error *error)
{
    struct span name;
    struct span answers;
    if (reader->left.size == 0 || (unsigned char)reader->left.bytes[0] != TAG_PAIR)
        return malformed(error);
    skip(&reader->left, 1);
    if (!take_text(&reader->left, &name) || !take_text(&reader->left, &answers))
        return malformed(error);
    struct named_answers *ruleset = arena_allocate(arena, sizeof *ruleset);
    if (ruleset)
        ruleset->name = arena_text(arena, name.bytes, name.size);
    if (!ruleset || !ruleset->name)
        return error_memory(error);
    TRY(ruleset_check_name(ruleset->name, error));
    if (ruleset_read(answers.bytes, answers.size, &ruleset->answers, error) != STATUS_OK)
        return error->status = STATUS_BAD_INPUT;
    reader->rulesets--;
    entry->kind = ENTRY_RULESET;
    entry->ruleset = ruleset;
    return STATUS_OK;
}

static enum status read_event(struct packed_reader *reader, struct arena *arena,
                              struct entry *entry, struct error *error)
{
    if (!reader->has_header &&
        (!take_word(&reader->left, TAG_ARRAY32, &reader->events) || reader->events == 0))
        return malformed(error);
    size_t used = 0;
    TRY(decoding_status(
        event_decode(&entry->event, reader->left.bytes, reader->left.size, &used, arena),
        STATUS_BAD_INPUT, error));
    TRY(event_finish(&entry->event, arena, error));
    skip(&reader->left, used);
    if ((entry->event.type == EVENT_GAME) == reader->has_header ||
        (--reader->events == 0) != (reader->left.size == 0))
        return malformed(error);
    reader->has_header = true;
    entry->kind = ENTRY_EVENT;
    return STATUS_OK;
}

/* Steps past the game in hand, and shows the next one whole if its head is sound. */
static enum status peek_game(struct packed_reader *reader, struct input *input, struct span *ahead,
                             struct error *error)
{
    bool lost = reader->lost;
    input_skip(input, reader->game_size);
    *reader = (struct packed_reader){0};
    if (lost)
        TRY(find_next_head(input, error));
    TRY(input_peek(input, HEAD_BYTES, ahead, error));
    return ahead->size > 0 ? input_peek(input, size_in_head(*ahead), ahead, error) : STATUS_OK;
}

enum status packed_next(struct packed_reader *reader, struct input *input, struct arena *arena,
                        struct entry *entry, struct error *error)
{
    enum status status = STATUS_OK;
    if (reader->left.size == 0 && (reader->has_header || reader->game_size == 0)) {
        struct span ahead;
        TRY(peek_game(reader, input, &ahead, error));
        if (ahead.size == 0)
            return STATUS_OK;
        status = check_game(reader, ahead, size_in_head(ahead), error);
    }
    if (status == STATUS_OK)
        status = reader->rulesets > 0 ? read_ruleset(reader, arena, entry, error)
                                      : read_event(reader, arena, entry, error);
    if (status == STATUS_OK)
        return STATUS_OK;
    *entry = (struct entry){.kind = ENTRY_EVENT, .event.type = reader->has_header ? 0 : EVENT_GAME};
    reader->left.size = 0;
    reader->has_header = true;
    error_prefix(error, "the MessagePack game at byte %" PRIu64, input_offset(input));
    return error_locate(error, input_name(input), 0, 0);
}
