/* Every limit on input, by name. A release may raise one and never lowers one. */
#ifndef CORE_LIMITS_H
#define CORE_LIMITS_H

#include <stdint.h>

enum {
    LIMIT_EVENTS = 100000,       /* in a game */
    LIMIT_PASSED_OVER = 1000000, /* events of one game after its refusal */
    LIMIT_AMENDMENTS = 4096,     /* corrections and rewinds in a game */
    LIMIT_TURN = 1000,
    LIMIT_MOVES = 1024, /* rows of any list in an event */
    LIMIT_OPEN_REQUESTS = 256,
    LIMIT_RECEIPTS = 4096, /* recorded in a phase */
    LIMIT_LINE_BYTES = 1 << 20,
    LIMIT_SNAPSHOT_BYTES = 16 << 20,
    LIMIT_TEXT_BYTES = 64 << 10,
    LIMIT_ID_BYTES = 128, /* a game's id, a ruleset's name, a request's name */
    LIMIT_KEY_BYTES = 256,
    LIMIT_NESTING = 64,
    LIMIT_EXTENDS = 16,
    LIMIT_SPICE = 1000000,
};

/* One game's input, unpacked. */
#define LIMIT_GAME_INPUT_BYTES (UINT64_C(4) << 30)

#endif
