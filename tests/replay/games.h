/* Small games in the notation, and the corpus, for the suites that run the fold over targets. */
#ifndef TESTS_REPLAY_GAMES_H
#define TESTS_REPLAY_GAMES_H

#include <string.h>

#include "core/base/error.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define AGREED TEST_ROOT "/corpus/agreed"

/* Harkonnen take Caladan, and Collection opens at seq 5. */
#define INVASION_UNDER(id, header)                                                                 \
    "game " id " advanced atreides,harkonnen,fremen " header "\n"                                  \
    "phase 1 shipment\n"                                                                           \
    "shipment harkonnen / giedi_prime caladan 6\n"                                                 \
    "phase 1 battle\n"                                                                             \
    "forces battle place=caladan / atreides caladan tanks 20\n"                                    \
    "phase 1 collection\n"
#define INVASION(id) INVASION_UNDER(id, "")

/* Caladan pays 2, so any other amount is a fault. */
#define CALADAN_PAYS(amount) "receipt occupation harkonnen " #amount " world=caladan\n"

#define ASSERT_HAS(text, part)                                                                     \
    do {                                                                                           \
        const char *whole_ = (text);                                                               \
        ck_assert_msg(strstr(whole_, part) != NULL, "no '%s' in: %.900s", part, whole_);           \
    } while (0)

#endif
