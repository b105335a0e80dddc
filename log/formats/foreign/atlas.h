/* Arrakis as another program pictures it, and how a whole log is brought to that picture. A reader
 * writes its moves to and from plain `arrakis`; they get their territories here. */
#ifndef LOG_FORMATS_FOREIGN_ATLAS_H
#define LOG_FORMATS_FOREIGN_ATLAS_H

#include "core/map.h"

enum { MOST_POSTS = 6 * COUNTERS, MOST_PILES = 32 };

struct post {
    uint16_t spot, faction;
    uint8_t counters[KINDS];
};

/* Starts as all zeros. Counters that it has no name or no room for stay unlocated. */
struct atlas {
    uint64_t advisors;             /* the set of territories where Bene Gesserit's are that */
    struct post posts[MOST_POSTS]; /* by faction, then by spot */
    struct pile {
        uint16_t spot, amount;
    } piles[MOST_PILES]; /* by spot */
    uint16_t post_count, pile_count;
    uint32_t storm; /* its sector, or 0 if it has not moved in this turn */
};

/* The spot of a territory's name, with the sector if it lies there; 0 for a name that is none. */
int atlas_spot(const char *name, size_t size, int sector);

void atlas_add_post(struct atlas *atlas, int faction, int spot, const uint8_t counters[KINDS]);
void atlas_set_pile(struct atlas *atlas, int spot, int amount);
int atlas_headcount(const struct atlas *atlas, int faction, int spot); /* in its whole territory */
int atlas_pile(const struct atlas *atlas, int spot);

struct log_builder;
struct census;
struct moves;

/* Sets where the moves to come are to leave the counters. The census has the last word on how many
 * there are, and of what kind. Like those below, it does nothing unless the log is whole. */
void atlas_aim(struct log_builder *builder, const struct atlas *atlas, const struct census *census);

/* Gives a `forces` or `shipment` event its territories. Its rows are then those of `located`. */
void atlas_locate(const struct log_builder *builder, struct event *event, struct moves *located);

/* The moves within Arrakis that the log still lacks, once its counts there are right. */
void atlas_shifts(const struct log_builder *builder, struct moves *moves);

/* Each writes what the log has otherwise than the picture last aimed at. */
void atlas_follow_advisors(struct log_builder *builder);
void atlas_follow_piles(struct log_builder *builder);
void atlas_follow_storm(struct log_builder *builder);

#endif
