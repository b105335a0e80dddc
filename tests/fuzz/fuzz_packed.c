/* Any bytes as the rulesets and events of a MessagePack export. The frame is made here, with its
 * checksums right, since no mutation would get past them. */
#include "tests/log/formats/reading.h"
#include "tests/support/fuzz.h"

#include <xxhash.h>

enum { FRAME_BYTES = 38 };

static void add_number(struct buffer *out, uint32_t number)
{
    buffer_add_byte(out, 0xce);
    for (int shift = 24; shift >= 0; shift -= 8)
        buffer_add_byte(out, (int)(number >> shift & 0xff));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer game = {0};
    buffer_format(&game, "\x97\xa7%s\x01", "dunelog");
    add_number(&game, (uint32_t)size + FRAME_BYTES);
    add_number(&game, (uint32_t)XXH3_64bits(game.bytes, game.size));
    buffer_add(&game, data, size);
    XXH128_canonical_t checksum;
    XXH128_canonicalFromHash(&checksum, XXH3_128bits(game.bytes, game.size));
    buffer_add_text(&game, "\xc4\x10");
    buffer_add(&game, &checksum, sizeof checksum);
    reading_check_games(game.bytes, game.size);
    buffer_free(&game);
    return 0;
}
