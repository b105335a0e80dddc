/* Long games of twelve factions, each shaped to be costly in one way, in the notation. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/worlds.h"
#include "tools/benchmark/bench.h"

enum {
    SEATS = 12,
    ALL_SEATS = (1 << SEATS) - 1,
    EMPEROR = FACTION_EMPEROR - FACTION_ATREIDES,
    MOST_IN_A_TURN = 101,
    EVENTS_TO_AN_AMENDMENT = 25,
    STRIDE = 7919, /* a prime, to visit the harvests out of order and none twice */
};

static const char *faction_at(int seat)
{
    return faction_names.words[FACTION_ATREIDES + seat];
}

static const char *home_at(int seat)
{
    return place_names.words[faction_facts[FACTION_ATREIDES + seat].home];
}

struct writing {
    FILE *file;
    int events;
    int harvests[LIMIT_TURN]; /* the seq of each turn's first */
};

PRINTF_LIKE(2) static void event(struct writing *writing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputc('\n', writing->file);
    vfprintf(writing->file, format, arguments);
    va_end(arguments);
    writing->events++;
}

static void header(struct writing *writing, const char *fields)
{
    event(writing, "game long advanced ");
    FOR_EACH_BIT (seat, ALL_SEATS)
        fprintf(writing->file, "%s%s", seat > 0 ? "," : "", faction_at(seat));
    fprintf(writing->file, " %s", fields);
}

static void plain_turn(struct writing *writing, int turn)
{
    event(writing, "phase %d storm", turn);
    FOR_EACH_BIT (seat, ALL_SEATS) {
        event(writing, "forces storm / %s %s arrakis 1", faction_at(seat), home_at(seat));
        event(writing, "forces storm / %s arrakis tanks 1", faction_at(seat));
    }
    event(writing, "phase %d bidding", turn);
    FOR_EACH_BIT (seat, ALL_SEATS) {
        if (seat == EMPEROR)
            continue;
        event(writing, "purchase %s emperor 3", faction_at(seat));
        event(writing, "receipt sale_income emperor 3");
    }
    event(writing, "phase %d revival", turn);
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "revival %s 1", faction_at(seat));
    event(writing, "phase %d shipment", turn);
    event(writing, "shipment harkonnen paid=2 / giedi_prime caladan 2");
    event(writing, "phase %d battle", turn);
    event(writing, "forces edit / harkonnen caladan giedi_prime 2");
    event(writing, "phase %d collection", turn);
    writing->harvests[turn - 1] = writing->events;
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "harvest %s desert 3", faction_at(seat));
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "hand %s 2", faction_at(seat));
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "note \"turn %d %s\"", turn, faction_at(seat));
}

static void open_turn(struct writing *writing, int turn)
{
    event(writing, "phase %d storm", turn);
    event(writing, "forces edit");
    FOR_EACH_BIT (seat, ALL_SEATS)
        fprintf(writing->file, " / %s %s tanks 4", faction_at(seat), home_at(seat));
    event(writing, "phase %d charity", turn);
    event(writing, "effect inflation_double");
    event(writing, "choam_income");
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "charity %s 0", faction_at(seat));
    event(writing, "phase %d bidding", turn);
    FOR_EACH_BIT (seat, ALL_SEATS) {
        if (seat != EMPEROR)
            event(writing, "purchase %s emperor 3", faction_at(seat));
    }
    event(writing, "phase %d revival", turn);
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "revival %s 3", faction_at(seat));
    event(writing, "effect recruits");
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "revival %s 1", faction_at(seat));
    event(writing, "phase %d collection", turn);
    FOR_EACH_BIT (seat, ALL_SEATS) {
        event(writing, "harvest %s desert 3", faction_at(seat));
        event(writing, "receipt occupation %s 2", faction_at(seat));
    }
    event(writing, "receipt giedi_bonus harkonnen 2");
    FOR_EACH_BIT (seat, ALL_SEATS)
        event(writing, "occupier %s %s", home_at(seat), faction_at((seat + 1) % SEATS));
}

/* Returns how many turns fit. */
static int play(struct writing *writing, int events, void (*turn)(struct writing *, int))
{
    int turns = 0;
    while (writing->events + MOST_IN_A_TURN <= events && turns < LIMIT_TURN)
        turn(writing, ++turns);
    return turns;
}

static void write_corrected(struct writing *writing, int events)
{
    int corrections = events / EVENTS_TO_AN_AMENDMENT;
    header(writing, "");
    int harvests = SEATS * play(writing, events - corrections, plain_turn);
    for (int i = 0; i < corrections && harvests > 0; i++) {
        int which = i * STRIDE % harvests;
        event(writing, "correction %d typo : harvest %s desert 4",
              writing->harvests[which / SEATS] + which % SEATS, faction_at(which % SEATS));
    }
}

static void write_rewound(struct writing *writing, int events)
{
    int rewinds = events / EVENTS_TO_AN_AMENDMENT;
    header(writing, "");
    play(writing, events - 3 * rewinds, plain_turn);
    for (int i = 0; i < rewinds; i++) {
        int last = writing->events - 1;
        event(writing, "harvest fremen desert 2");
        event(writing, "note x");
        event(writing, "rewind %d", last);
    }
}

static void write_unpaid(struct writing *writing, int events)
{
    enum { PRICES = 50 };
    header(writing, "complete=true");
    event(writing, "phase 1 bidding");
    for (int i = 0; i < events - events / 10; i++)
        event(writing, "purchase atreides emperor %d", i % PRICES + 1);
    event(writing, "phase 1 revival");
}

static void write_open(struct writing *writing, int events)
{
    header(writing, "rules=publisher complete=true");
    event(writing, "forces edit");
    FOR_EACH_BIT (seat, ALL_SEATS) {
        for (int guest = seat + 1; guest <= seat + 3; guest++)
            fprintf(writing->file, " / %s %s %s 2", faction_at(guest % SEATS),
                    home_at(guest % SEATS), home_at(seat));
    }
    play(writing, events, open_turn);
}

const char *const shape_names[SHAPE_COUNT] = {"corrected", "rewound", "unpaid", "open"};

int shape_write(enum shape shape, int events, const char *path)
{
    static void (*const writers[SHAPE_COUNT])(struct writing *, int) = {
        write_corrected, write_rewound, write_unpaid, write_open};
    struct writing writing = {.file = fopen(path, "w")};
    if (!writing.file)
        die("%s: %s", path, strerror(errno));
    writers[shape](&writing, events);
    if (fputc('\n', writing.file) == EOF || fclose(writing.file) != 0)
        die("%s: %s", path, strerror(errno));
    return writing.events;
}
