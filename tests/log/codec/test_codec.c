#include <msgpack.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/event_table.h"
#include "core/limits.h"
#include "log/codec/codec.h"
#include "log/hash/merkle.h"
#include "tests/log/formats/foreign/first_game.h"
#include "tests/support/random_event.h"
#include "tests/support/test.h"

enum { MOST_VECTOR_BYTES = 64 };

#define HEADER "game g basic atreides,fremen\n"

/* Worked out by hand from docs/frozen.md. These bytes may never change. */
static const struct {
    const char *line, *hex;
} vectors[] = {
    {"choam_income", "81000e"},
    {"phase 3 shipment", "83000301030206"},
    {"phase 200 storm", "83000301ccc80201"},
    {"phase 0 storm", "8200030201"},
    {"harvest fremen desert 1000000", "84001001040201"
                                      "03ce000f4240"},
    {"revival fremen 0 free=0 paid=300", "84000701040600"
                                         "08cd012c"},
    {"revival fremen leader=true", "830007010405c3"},
    {"alliance fremen,atreides active=false", "83000b0192040102c2"},
    {"shipment harkonnen paid=6 / giedi_prime caladan 6", "84000601050291930601060306"},
    {"forces battle / fremen arrakis tanks elite=1 / fremen arrakis tanks",
     "8300050104029295040e0fc00193040e0f"},
    {"note \"\" key=k", "8300151ca01da16b"},
    {"ruling set=revival.price:1,revival.limit:4", "8200160282"
                                                   "ad7265766976616c2e6c696d6974a134"
                                                   "ad7265766976616c2e7072696365a131"},
    {"correction 7 why : choam_income", "84001701070281000e1ca3776879"},
    {"game g basic fremen,emperor elites=fremen:0,emperor:2 homeworlds=false",
     "86000101a1670201039204030482"
     "0302040005c2"},
};

/* Each vector's event encodes as pinned and decodes to itself; cut anywhere, it is short. */
TEST_LOOP(bytes_are_pinned, LENGTH(vectors))
{
    const char *line = vectors[_i].line;
    struct game_log log = {0};
    read_first_game(&log, test_format("%s%s\n", strncmp(line, "game", 4) == 0 ? "" : HEADER, line));
    const struct event *event = &log.events[log.count - 1];
    struct buffer bytes = {0};
    event_encode(event, &bytes);
    char hex[2 * MOST_VECTOR_BYTES + 1];
    hex_write(hex, bytes.bytes, bytes.size);
    ck_assert_str_eq(hex, vectors[_i].hex);

    struct event decoded;
    size_t used = 0;
    for (size_t size = 0; size < bytes.size; size++)
        EXPECT(event_decode(&decoded, bytes.bytes, size, &used, &log.arena) == DECODING_SHORT,
               "cut at %zu", size);
    buffer_add_text(&bytes, "more");
    ck_assert_int_eq(event_decode(&decoded, bytes.bytes, bytes.size, &used, &log.arena),
                     DECODING_DONE);
    ck_assert_uint_eq(used, bytes.size - 4);
    ck_assert_pstr_eq(event_difference(event, &decoded), NULL);
    buffer_free(&bytes);
    game_log_free(&log);
}

static const struct {
    const char *what, *hex;
    enum decoding decoding;
} refusals[] = {
    {"no map", "92000e", DECODING_MALFORMED},
    {"no type", "80", DECODING_MALFORMED},
    {"the type is not first", "8201030003", DECODING_MALFORMED},
    {"a long map head", "de0001000e", DECODING_MALFORMED},
    {"a long number", "83000301cc030206", DECODING_MALFORMED},
    {"a signed number", "83000301d0030206", DECODING_MALFORMED},
    {"a negative number", "83000301ff0206", DECODING_MALFORMED},
    {"a default spelled out", "83000301000206", DECODING_MALFORMED},
    {"a flag's default", "830007010405c2", DECODING_MALFORMED},
    {"tags out of order", "83000302060103", DECODING_MALFORMED},
    {"a tag twice", "83000302060206", DECODING_MALFORMED},
    {"a required name missing", "8200030103", DECODING_MALFORMED},
    {"a required text missing", "810015", DECODING_MALFORMED},
    {"a row's required name missing", "8300050104029193c00e0f", DECODING_MALFORMED},
    {"a row that ends with nil", "8300050104029194040e0fc0", DECODING_MALFORMED},
    {"an empty list", "83000501040290", DECODING_MALFORMED},
    {"the bank as a faction", "82000d010e", DECODING_MALFORMED},
    {"a faction twice", "82000b01920404", DECODING_MALFORMED},
    {"an alliance of one", "82000b019104", DECODING_MALFORMED},
    {"a map out of order", "8300020201058202010101", DECODING_MALFORMED},
    {"a long text head", "8200151cd90161", DECODING_MALFORMED},
    {"a NUL in a text", "8200151ca100", DECODING_MALFORMED},
    {"bad UTF-8", "8200151ca2c080", DECODING_MALFORMED},
    {"a correction in a correction", "830017028200171ca01ca0", DECODING_MALFORMED},
    {"an unknown type", "81007f", DECODING_NEWER},
    {"an unknown tag", "82000e1a01", DECODING_NEWER},
    {"a sector that the territory lacks", "8200230123", DECODING_NEWER},
    {"a territory without its only sector", "8200230120", DECODING_NEWER},
    {"a long form of a small negative number", "83001d010109d0ff", DECODING_MALFORMED},
    {"a negative number past its range", "83001d010109d080", DECODING_MALFORMED},
    {"a negative number where none may be", "83001d010102ff", DECODING_MALFORMED},
    {"a tag past the last", "82000e2001", DECODING_NEWER},
    {"an unknown name", "820003023f", DECODING_NEWER},
    {"a longer row", "8300050104029196040e0f010101", DECODING_NEWER},
    {"a count past its limit", "83000701040315", DECODING_NEWER},
    {"four billion rows", "830005010402ddffffffff", DECODING_NEWER},
};

/* Any other spelling is refused, and what a later release might write is told apart. */
TEST_LOOP(other_bytes_are_refused, LENGTH(refusals))
{
    unsigned char bytes[MOST_VECTOR_BYTES];
    size_t size = strlen(refusals[_i].hex) / 2;
    ck_assert(hex_read(bytes, size, refusals[_i].hex));
    struct arena arena = {0};
    struct event event;
    size_t used = 0;
    enum decoding decoding = event_decode(&event, bytes, size, &used, &arena);
    ck_assert_msg(decoding == refusals[_i].decoding, "%s gave %d", refusals[_i].what, decoding);
    arena_free(&arena);
}

/* msgpack-c reads the bytes as one whole value, and packs that value to the same bytes. */
static void expect_shortest_messagepack(const char *bytes, size_t size)
{
    msgpack_unpacked value;
    msgpack_unpacked_init(&value);
    size_t offset = 0;
    EXPECT(msgpack_unpack_next(&value, bytes, size, &offset) == MSGPACK_UNPACK_SUCCESS, "unread");
    msgpack_sbuffer packed;
    msgpack_sbuffer_init(&packed);
    msgpack_packer packer;
    msgpack_packer_init(&packer, &packed, msgpack_sbuffer_write);
    msgpack_pack_object(&packer, value.data);
    EXPECT(packed.size == size && memcmp(packed.data, bytes, size) == 0, "not the shortest");
    msgpack_sbuffer_destroy(&packed);
    msgpack_unpacked_destroy(&value);
}

/* Every corpus game comes back from its bytes, which take less than 12 for each event. */
TEST(the_corpus_round_trips)
{
    struct game_log log = {0};
    struct game_log again = {0};
    struct buffer bytes = {0};
    size_t events = 0;
    size_t total = 0;
    for (const char *const *path = test_glob(TEST_ROOT "/corpus/*/*.jsonl"); *path; path++) {
        read_first_game(&log, test_read(*path, NULL));
        buffer_clear(&bytes);
        for (size_t seq = 0; seq < log.count; seq++) {
            size_t start = bytes.size;
            event_encode(&log.events[seq], &bytes);
            expect_shortest_messagepack(bytes.bytes + start, bytes.size - start);
        }
        game_log_clear(&again);
        EXPECT(events_decode(&again, bytes.bytes, bytes.size) == DECODING_DONE, "%s", *path);
        EXPECT(again.count == log.count, "%s", *path);
        for (size_t seq = 0; seq < log.count; seq++)
            EXPECT(!event_difference(&log.events[seq], &again.events[seq]), "%s: %zu", *path, seq);
        events += log.count;
        total += bytes.size;
    }
    ck_assert_uint_lt(total, 12 * events);
    buffer_free(&bytes);
    game_log_free(&log);
    game_log_free(&again);
}

/* Random events of every type, with every field, are shortest MessagePack and come back. */
TEST(random_events_round_trip)
{
    struct random random = {5};
    struct arena arena = {0};
    struct buffer bytes = {0};
    for (int i = 0; i < 200 * EVENT_SLOTS; i++) {
        arena_clear(&arena);
        buffer_clear(&bytes);
        struct event event = random_event(&random, 1 + i % (EVENT_SLOTS - 1), &arena);
        event_encode(&event, &bytes);
        expect_shortest_messagepack(bytes.bytes, bytes.size);
        struct event decoded;
        size_t used = 0;
        EXPECT(event_decode(&decoded, bytes.bytes, bytes.size, &used, &arena) == DECODING_DONE &&
                   used == bytes.size && !event_difference(&event, &decoded),
               "event %d", i);
    }
    buffer_free(&bytes);
    arena_free(&arena);
}

/* Texts on each side of every change of MessagePack's form, and the longest list, come back. */
TEST(the_largest_values_round_trip)
{
    static const size_t sizes[] = {31, 32, 255, 256, 65535, LIMIT_TEXT_BYTES};
    static struct move moves[LIMIT_MOVES];
    static char text[LIMIT_TEXT_BYTES + 1];
    for (size_t i = 0; i < LIMIT_MOVES; i++)
        moves[i] = (struct move){.faction = FACTION_FREMEN,
                                 .from = PLACE_TANKS,
                                 .to = PLACE_ARRAKIS,
                                 .normal = 1,
                                 .elite = 1};
    struct arena arena = {0};
    struct buffer bytes = {0};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        memset(text, 'x', sizes[i]);
        struct event event = {.type = EVENT_FORCES, .text = text, .by = text};
        event.forces = (struct forces_event){.cause = CAUSE_EDIT,
                                             .moves = {moves, i < 2 ? 15 + i : LIMIT_MOVES}};
        buffer_clear(&bytes);
        event_encode(&event, &bytes);
        expect_shortest_messagepack(bytes.bytes, bytes.size);
        struct event decoded;
        size_t used = 0;
        EXPECT(event_decode(&decoded, bytes.bytes, bytes.size, &used, &arena) == DECODING_DONE &&
                   !event_difference(&event, &decoded),
               "a text of %zu bytes", sizes[i]);
    }
    buffer_free(&bytes);
    arena_free(&arena);
}

/* With any one byte of a vector set to any value, what still decodes encodes to those very bytes.
 */
TEST_LOOP(an_event_has_one_spelling, LENGTH(vectors))
{
    size_t size = strlen(vectors[_i].hex) / 2;
    unsigned char *bytes = malloc(size);
    struct arena arena = {0};
    struct buffer again = {0};
    for (size_t change = 0; change < size * 256; change++) {
        EXPECT(bytes && hex_read(bytes, size, vectors[_i].hex), "no bytes");
        bytes[change / 256] = (unsigned char)change;
        struct event event;
        size_t used = 0;
        if (event_decode(&event, bytes, size, &used, &arena) != DECODING_DONE)
            continue;
        buffer_clear(&again);
        event_encode(&event, &again);
        EXPECT(again.size == used && memcmp(again.bytes, bytes, used) == 0, "change %zu", change);
    }
    free(bytes);
    buffer_free(&again);
    arena_free(&arena);
}

/* A run needs its header first, keeps the events before a bad one, and stops at the limit. */
TEST(runs_are_whole_games)
{
    static const char header[] = "\x84\x00\x01\x01\xa1g\x02\x01\x03\x92\x01\x04";
    struct game_log log = {0};
    ck_assert_int_eq(events_decode(&log, "\x81\x00\x0e", 3), DECODING_MALFORMED);
    ck_assert_int_eq(events_decode(&log, header, sizeof header - 1), DECODING_DONE);
    ck_assert_int_eq(events_decode(&log, "\x81\x00\x0e\x81\x00", 5), DECODING_SHORT);
    ck_assert_uint_eq(log.count, 2);
    enum decoding decoding = DECODING_DONE;
    while (decoding == DECODING_DONE)
        decoding = events_decode(&log, "\x81\x00\x0e", 3);
    ck_assert_int_eq(decoding, DECODING_MALFORMED);
    ck_assert_uint_eq(log.count, LIMIT_EVENTS);
    game_log_free(&log);
}
