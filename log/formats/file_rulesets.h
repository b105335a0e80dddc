/* The `ruleset` lines of one input, and which of them go with each game. */
#ifndef LOG_FORMATS_FILE_RULESETS_H
#define LOG_FORMATS_FILE_RULESETS_H

#include "core/base/text_map.h"
#include "core/game_log.h"

/* Starts as all zeros. */
struct file_rulesets {
    struct file_ruleset *items;
    size_t count, capacity;
    size_t claimed; /* those that a header has followed */
    struct text_map by_name;
    struct arena arena;
};

/* The rulesets that first came between a header and the one before it. */
struct ruleset_range {
    size_t first, end;
};

/* At a header. */
struct ruleset_range file_rulesets_claim(struct file_rulesets *rulesets);

/* Takes a good line. Other answers under a name already seen are a conflict. */
enum status file_rulesets_add(struct file_rulesets *rulesets, const struct named_answers *ruleset,
                              struct error *error);

/* Notes a bad line for that name, which no game may then use until a good one comes. */
enum status file_rulesets_spoil(struct file_rulesets *rulesets, const char *name,
                                struct error *error);

/* Notes the ruleset that an event names, and refuses it if its latest line was bad. */
enum status file_rulesets_check(struct file_rulesets *rulesets, const struct event *event,
                                struct error *error);

/* Gives a log copies of those that it names, and of those in its range that no game has named, so
 * that these too are stored and held against a taken name. */
enum status file_rulesets_attach(struct file_rulesets *rulesets, struct ruleset_range range,
                                 struct game_log *log, struct error *error);

void file_rulesets_free(struct file_rulesets *rulesets);

#endif
