#include "log/formats/file_rulesets.h"

#include <assert.h>
#include <stdlib.h>

#include "log/formats/writer.h"

struct file_ruleset {
    struct named_answers named;
    bool answered; /* by a good line */
    bool spoiled;
    bool is_named; /* by some event */
    bool attached; /* to the log in hand */
};

static struct file_ruleset *find(const struct file_rulesets *rulesets, const char *name)
{
    const size_t *index = name ? text_map_find(&rulesets->by_name, name) : NULL;
    return index ? &rulesets->items[*index] : NULL;
}

static struct file_ruleset *find_or_add(struct file_rulesets *rulesets, const char *name)
{
    struct file_ruleset *found = find(rulesets, name);
    if (found)
        return found;
    const char *copy = arena_text(&rulesets->arena, name, strlen(name));
    if (!copy || !ARRAY_RESERVE(rulesets->items, rulesets->capacity, rulesets->count + 1) ||
        !text_map_put(&rulesets->by_name, copy, rulesets->count))
        return NULL;
    rulesets->items[rulesets->count] = (struct file_ruleset){.named.name = copy};
    return &rulesets->items[rulesets->count++];
}

struct ruleset_range file_rulesets_claim(struct file_rulesets *rulesets)
{
    struct ruleset_range range = {rulesets->claimed, rulesets->count};
    rulesets->claimed = rulesets->count;
    return range;
}

enum status file_rulesets_add(struct file_rulesets *rulesets, const struct named_answers *ruleset,
                              struct error *error)
{
    struct file_ruleset *kept = find_or_add(rulesets, ruleset->name);
    if (!kept)
        return error_memory(error);
    for (int question = 0; kept->answered && question < QUESTION_COUNT; question++) {
        int32_t before = kept->named.answers.to[question];
        int32_t now = ruleset->answers.to[question];
        kept->spoiled = before != now;
        if (kept->spoiled)
            return error_input(
                error, "conflict: ruleset `%s` answers `%s` with `%s` here, but with `%s` earlier",
                error_excerpt_of(ruleset->name).text, questions[question].key,
                answer_word(question, now).text, answer_word(question, before).text);
    }
    kept->named.answers = ruleset->answers;
    kept->answered = true;
    kept->spoiled = false;
    return STATUS_OK;
}

enum status file_rulesets_spoil(struct file_rulesets *rulesets, const char *name,
                                struct error *error)
{
    struct file_ruleset *kept = find_or_add(rulesets, name);
    if (!kept)
        return error_memory(error);
    kept->spoiled = true;
    return STATUS_OK;
}

enum status file_rulesets_check(struct file_rulesets *rulesets, const struct event *event,
                                struct error *error)
{
    const char *name = event_ruleset(event);
    struct file_ruleset *kept = find(rulesets, name);
    if (kept)
        kept->is_named = true;
    if (kept && kept->spoiled)
        return error_input(error, "it names the ruleset `%s`, whose line was refused",
                           error_excerpt_of(name).text);
    return STATUS_OK;
}

static bool is_spare(const struct file_ruleset *kept)
{
    return kept->answered && !kept->spoiled && !kept->is_named && !kept->attached;
}

enum status file_rulesets_attach(struct file_rulesets *rulesets, struct ruleset_range range,
                                 struct game_log *log, struct error *error)
{
    if (!rulesets->items)
        return STATUS_OK;
    assert(range.first <= range.end && range.end <= rulesets->count);
    size_t count = 0;
    for (size_t seq = 0; seq < log->count; seq++) {
        struct file_ruleset *kept = find(rulesets, event_ruleset(&log->events[seq]));
        if (kept && kept->answered && !kept->attached) {
            kept->attached = true;
            count++;
        }
    }
    for (size_t i = range.first; i < range.end; i++)
        count += is_spare(&rulesets->items[i]);
    if (count == 0)
        return STATUS_OK;
    struct named_answers *copies = arena_allocate(&log->arena, count * sizeof *copies);
    log->rulesets = copies;
    for (size_t i = range.first; copies && i < range.end; i++) {
        struct named_answers spare = rulesets->items[i].named;
        if (!is_spare(&rulesets->items[i]))
            continue;
        spare.name = arena_text(&log->arena, spare.name, strlen(spare.name));
        if (spare.name)
            copies[log->ruleset_count++] = spare;
        else
            copies = NULL;
    }
    for (size_t seq = 0; seq < log->count; seq++) {
        const char *name = event_ruleset(&log->events[seq]);
        struct file_ruleset *kept = find(rulesets, name);
        if (kept && kept->attached && copies)
            copies[log->ruleset_count++] = (struct named_answers){name, kept->named.answers};
        if (kept)
            kept->attached = false;
    }
    assert(log->ruleset_count <= count);
    return copies ? STATUS_OK : error_memory(error);
}

void file_rulesets_free(struct file_rulesets *rulesets)
{
    free(rulesets->items);
    text_map_free(&rulesets->by_name);
    arena_free(&rulesets->arena);
}
