/* The `ruleset` lines of one input, and which of them go with each game. */
#ifndef LOG_FORMATS_FILE_RULESETS_H
#define LOG_FORMATS_FILE_RULESETS_H

#include "core/game_log.h"
#include "core/text_map.h"

/* Starts as all zeros. */
struct file_rulesets {
    struct file_ruleset *items;
    size_t count, capacity;
    struct text_map by_name;
    struct arena arena;
};

/* Takes a good line. Other answers under a name already seen are a conflict. */
enum status file_rulesets_add(struct file_rulesets *rulesets, const struct named_answers *ruleset,
                              struct error *error);

/* Notes a bad line for that name, which no game may then use until a good one comes. */
enum status file_rulesets_spoil(struct file_rulesets *rulesets, const char *name,
                                struct error *error);

/* Refuses an event that names a ruleset whose latest line was bad. */
enum status file_rulesets_check(const struct file_rulesets *rulesets, const struct event *event,
                                struct error *error);

/* Gives a log copies of those that it names. */
enum status file_rulesets_attach(struct file_rulesets *rulesets, struct game_log *log,
                                 struct error *error);

void file_rulesets_free(struct file_rulesets *rulesets);

#endif
