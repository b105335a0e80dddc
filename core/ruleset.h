/* Rulesets as text: the INI files that people write, the built-in ones, and the one canonical form
 * that is stored and digested. */
#ifndef CORE_RULESET_H
#define CORE_RULESET_H

#include "core/base/memory.h"
#include "core/limits.h"
#include "core/questions.h"

enum { MOST_BUILTIN_RULESETS = 8, RULESET_PATH_BYTES = 4096 };

/* What one file says, before its `extends` is followed. */
struct ruleset_file {
    char name[LIMIT_ID_BYTES + 1];    /* "" if it gives none */
    char extends[RULESET_PATH_BYTES]; /* "" for `standard` */
    int extends_line;
    struct answers answers; /* an overlay */
};

/* `text` is UTF-8 with a newline between lines; `file` stands for it in messages. */
enum status ruleset_parse(const char *file, const char *text, size_t size,
                          struct ruleset_file *parsed, struct error *error);

/* The name of a built-in ruleset, in sorted order; NULL past the last. */
const char *ruleset_builtin_name(size_t index);

/* The index of the built-in ruleset with that name, in any letter case; or -1. */
int ruleset_builtin_find(const char *name);

enum status ruleset_builtin(size_t index, struct answers *answers, struct error *error);

/* The comment on its first line, which says what it is for; `size` is the comment's. */
const char *ruleset_builtin_about(size_t index, size_t *size);

/* The questions that a built-in ruleset answers otherwise than in version 1 of the format, where it
 * gave the standard answer. A file that extends one may have been stored without them. */
enum { LATER_ANSWERS = 13 };
extern const int later_answers[LATER_ANSWERS];

/* Refuses a name that a user's ruleset cannot have. Names that start with `dunelog-` are kept for
 * later built-in rulesets, so that no release can take a name that a user has stored. */
enum status ruleset_check_name(const char *name, struct error *error);

/* The questions that a ruleset answers otherwise than `standard`, sorted by key; and how many. */
size_t ruleset_differences(const struct answers *answers, int sorted[QUESTION_COUNT]);

/* Adds the canonical form: a line `key=answer` for each of those. So a new question changes no
 * stored ruleset and no digest. */
void ruleset_write(const struct answers *answers, struct buffer *text);

enum status ruleset_read(const char *text, size_t size, struct answers *answers,
                         struct error *error);

/* XXH3-128 of the canonical form, in xxHash's canonical byte order. */
struct ruleset_digest {
    unsigned char bytes[16];
};
struct ruleset_digest ruleset_digest(const struct answers *answers);

#endif
