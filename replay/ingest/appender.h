/* An `append` under way: append.c reads events into its queue, and queue.c settles them. */
#ifndef REPLAY_INGEST_APPENDER_H
#define REPLAY_INGEST_APPENDER_H

#include "log/formats/entries.h"
#include "replay/ingest/live_games.h"

/* The names of the refusals that no rule of the game makes. */
#define REFUSED_SYNTAX "log.syntax"
#define REFUSED_GAME "log.game"
#define REFUSED_CONFLICT "log.conflict"
#define REFUSED_BOARD "log.impossible"
#define REFUSED_RULESET "log.ruleset"

struct ack_row {
    int32_t seq;
    const char *status, *rule, *message;
};

struct queued {
    struct entry entry; /* in the queue its `game` is always set */
    size_t seq;         /* that of the stored event which it repeats, or the next */
    bool is_duplicate, is_added;
    struct live_game *game; /* once it is judged */
    const char *rule;       /* that refused it */
};

struct appender {
    dunelog_request *request;
    struct input *input;
    struct live_games *live;
    char game[LIMIT_ID_BYTES + 1]; /* for an event that names none */
    bool has_entries;
    bool lacks_game;         /* that is all that is wrong with the entry just read */
    struct text_map refused; /* to 1 for the games that take no more events */
    struct arena names;      /* theirs, and the claims' */

    struct queued *queue;
    size_t count, capacity;
    struct arena arena;   /* the queue's */
    uint64_t queue_start; /* in the input */
    struct store_batch batch;

    struct rulesets rulesets; /* for a strict append */

    /* The `ruleset` lines that a dry run has read. */
    struct named_answers *claims;
    size_t claim_count, claim_capacity;
};

/* Stores, answers and empties the queue. An error ends the run. */
enum status queue_settle(struct appender *appender, struct error *error);

/* Answers or reports a refusal if the run can go on, and else gives the error back. */
enum status queue_refuse(struct appender *appender, const struct queued *queued,
                         struct error *error);

void appender_report(dunelog_request *request, const struct error *error);
enum status appender_locate(const struct appender *appender, uint64_t line, struct error *error);

/* Gives the game's log the user's rulesets that it names, for a fold. */
enum status appender_attach_rulesets(const struct appender *appender, struct game_log *log,
                                     struct error *error);

#endif
