/* The bytes of the store's records. LMDB checks nothing, so each record is wrapped in its size and
 * a checksum that covers its table and key. The size comes first so that a damaged size in LMDB's
 * own node is noticed before anything reads that far. */
#include <xxhash.h>

#include "log/store/internal.h"

enum { SIZE_BYTES = RECORD_SIZE_BYTES, WIDE_BYTES = 8 };

uint8_t *number_write(uint8_t *to, uint64_t number, size_t size)
{
    for (size_t i = size; i-- > 0; number >>= 8)
        to[i] = (uint8_t)number;
    return to + size;
}

uint64_t number_read(const void *from, size_t size)
{
    const uint8_t *bytes = from;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static uint8_t *bytes_write(uint8_t *to, MDB_val bytes)
{
    if (bytes.mv_size > 0)
        memcpy(to, bytes.mv_data, bytes.mv_size);
    return to + bytes.mv_size;
}

static uint8_t *name_write(uint8_t *to, const char *name)
{
    return bytes_write(number_write(to, strlen(name), 1), value_of_text(name));
}

static uint8_t *game_write(uint8_t *to, const struct store_game *game)
{
    return bytes_write(number_write(to, game->count, SIZE_BYTES),
                       value_of(game->root, sizeof game->root));
}

bool name_fits(MDB_val name)
{
    return name.mv_size > 0 && name.mv_size <= LIMIT_ID_BYTES &&
           !memchr(name.mv_data, 0, name.mv_size);
}

void name_copy(char name[ID_BYTES], MDB_val from)
{
    memmove(name, from.mv_data, from.mv_size);
    name[from.mv_size] = '\0';
}

/* A payload being read. Once it fails, all that is taken from it is empty. */
struct fields {
    const uint8_t *next;
    size_t left;
    bool failed;
};

static MDB_val take(struct fields *fields, size_t size)
{
    fields->failed |= size > fields->left;
    MDB_val taken = value_of(fields->next, fields->failed ? 0 : size);
    fields->next += taken.mv_size;
    fields->left -= taken.mv_size;
    return taken;
}

static uint64_t take_number(struct fields *fields, size_t size)
{
    MDB_val bytes = take(fields, size);
    return number_read(bytes.mv_data, bytes.mv_size);
}

static void take_name(struct fields *fields, char name[ID_BYTES])
{
    MDB_val bytes = take(fields, take_number(fields, 1));
    name[0] = '\0';
    if (name_fits(bytes))
        name_copy(name, bytes);
    else if (bytes.mv_size > 0)
        fields->failed = true;
}

uint64_t record_checksum(enum table table, MDB_val key, MDB_val payload)
{
    return XXH3_64bits_withSeed(payload.mv_data, payload.mv_size,
                                XXH3_64bits_withSeed(key.mv_data, key.mv_size, table));
}

void record_wrap(uint8_t *record, enum table table, MDB_val key, MDB_val payload)
{
    record = number_write(record, payload.mv_size, SIZE_BYTES);
    record = number_write(record, record_checksum(table, key, payload), WIDE_BYTES);
    bytes_write(record, payload);
}

bool record_unwrap(enum table table, MDB_val key, MDB_val record, MDB_val *payload)
{
    if (key.mv_size > ID_BYTES || record.mv_size < ENVELOPE_BYTES)
        return false;
    const uint8_t *bytes = record.mv_data;
    *payload = value_of(bytes + ENVELOPE_BYTES, record.mv_size - ENVELOPE_BYTES);
    return number_read(bytes, SIZE_BYTES) == payload->mv_size &&
           number_read(bytes + SIZE_BYTES, WIDE_BYTES) == record_checksum(table, key, *payload);
}

bool summary_read(MDB_val record, struct summary *summary, uint32_t *format)
{
    MDB_val payload;
    *format = 0;
    if (!record_unwrap(TABLE_MAIN, value_of_text(SUMMARY_KEY), record, &payload))
        return false;
    struct fields fields = {payload.mv_data, payload.mv_size, false};
    *format = (uint32_t)take_number(&fields, SIZE_BYTES);
    summary->commits = take_number(&fields, WIDE_BYTES);
    summary->games = take_number(&fields, WIDE_BYTES);
    summary->games_digest = take_number(&fields, WIDE_BYTES);
    summary->rulesets_digest = take_number(&fields, WIDE_BYTES);
    take_name(&fields, summary->first);
    take_name(&fields, summary->latest);
    summary->latest_count = take_number(&fields, SIZE_BYTES);
    summary->numbers = *format > 1 ? take_number(&fields, WIDE_BYTES) : summary->games;
    return *format > 0 && *format <= STORE_FORMAT && !fields.failed && fields.left == 0;
}

MDB_val summary_write(const struct summary *summary, uint8_t payload[SUMMARY_MOST_BYTES])
{
    bool has_removed = summary->numbers != summary->games;
    uint8_t *to = number_write(payload, has_removed ? STORE_FORMAT : 1, SIZE_BYTES);
    to = number_write(to, summary->commits, WIDE_BYTES);
    to = number_write(to, summary->games, WIDE_BYTES);
    to = number_write(to, summary->games_digest, WIDE_BYTES);
    to = number_write(to, summary->rulesets_digest, WIDE_BYTES);
    to = name_write(to, summary->first);
    to = name_write(to, summary->latest);
    to = number_write(to, summary->latest_count, SIZE_BYTES);
    if (has_removed)
        to = number_write(to, summary->numbers, WIDE_BYTES);
    return value_of(payload, (size_t)(to - payload));
}

bool head_read(MDB_val key, MDB_val record, struct head *head)
{
    MDB_val payload;
    if (!record_unwrap(TABLE_GAMES, key, record, &payload) || !name_fits(key))
        return false;
    name_copy(head->id, key);
    struct fields fields = {payload.mv_data, payload.mv_size, false};
    head->game.count = take_number(&fields, SIZE_BYTES);
    bytes_write(head->game.root, take(&fields, sizeof head->game.root));
    head->game.number = take_number(&fields, WIDE_BYTES);
    head->sealed = take_number(&fields, SIZE_BYTES);
    take_name(&fields, head->next);
    head->frontier = take(&fields, merkle_frontier_size(head->game.count));
    head->tail = take(&fields, fields.left);
    return !fields.failed && head->sealed > 0 && head->sealed <= head->game.count &&
           (head->sealed < head->game.count) == (head->tail.mv_size > 0) &&
           head->tail.mv_size <= BLOCK_BYTES &&
           (head->next[0] == '\0' || strcmp(head->next, head->id) > 0);
}

MDB_val head_write(const struct head *head, uint8_t payload[HEAD_MOST_BYTES])
{
    uint8_t *to = game_write(payload, &head->game);
    to = number_write(to, head->game.number, WIDE_BYTES);
    to = number_write(to, head->sealed, SIZE_BYTES);
    to = name_write(to, head->next);
    to = bytes_write(to, head->frontier);
    to = bytes_write(to, head->tail);
    return value_of(payload, (size_t)(to - payload));
}

uint64_t head_digest(const struct head *head)
{
    uint8_t bytes[SIZE_BYTES + STORE_HASH_BYTES];
    game_write(bytes, &head->game);
    return record_checksum(TABLE_GAMES, value_of_text(head->id), value_of(bytes, sizeof bytes));
}

MDB_val block_key(uint8_t key[BLOCK_KEY_BYTES], uint64_t number, size_t first_seq)
{
    number_write(number_write(key, number, WIDE_BYTES), first_seq, SIZE_BYTES);
    return value_of(key, BLOCK_KEY_BYTES);
}

uint64_t block_number(MDB_val key)
{
    return number_read(key.mv_data, WIDE_BYTES);
}

size_t block_first_seq(MDB_val key)
{
    return number_read((const char *)key.mv_data + WIDE_BYTES, SIZE_BYTES);
}

MDB_val rows_key(uint8_t key[ID_BYTES], enum store_slot slot, const char *id)
{
    const uint8_t *end = bytes_write(number_write(key, slot, 1), value_of_text(id));
    return value_of(key, (size_t)(end - key));
}

void stamp_write(uint8_t bytes[STAMP_BYTES], const struct store_stamp *stamp)
{
    uint8_t *to = game_write(bytes, &stamp->game);
    to = bytes_write(to, value_of(stamp->rules, sizeof stamp->rules));
    number_write(to, stamp->projector, SIZE_BYTES);
}
