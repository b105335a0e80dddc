/* A log as it is written, entry by entry, before anything is gathered into games: what `append`
 * reads, and what log/formats/reader.h is built on. The form is told by content. */
#ifndef LOG_FORMATS_ENTRIES_H
#define LOG_FORMATS_ENTRIES_H

#include "core/base/text_map.h"
#include "core/game_log.h"
#include "log/io/input.h"

enum entry_kind {
    ENTRY_END,
    ENTRY_WAITING, /* nothing more has arrived yet */
    ENTRY_EVENT,
    ENTRY_RULESET,
};

struct entry {
    enum entry_kind kind;
    struct event event; /* finished */
    const char *game;   /* its `game` field, or NULL; on a header it equals the id */
    struct maybe seq;
    uint64_t line;                       /* where it starts; 0 in MessagePack */
    const struct named_answers *ruleset; /* of ENTRY_RULESET: every question is answered */
    bool malformed; /* after an error: it was broken as text, before any field could be judged */
    bool foreign;   /* after an error: it has no `type`, but a key of another program's files */
};

/* An event's seq in a game, whose `keys` lead to seqs: that of the event which it repeats, or the
 * next. It is set even for a gap or a conflict, whose message says whether the game `is_stored`. */
enum status entry_find_seq(const struct entry *entry, const struct game_log *log,
                           const struct text_map *keys, bool is_stored, size_t *seq,
                           struct error *error);

struct entries;

/* Reads nothing yet. The input is borrowed until entries_close. If it `is_live`, its sender may
 * wait for an answer to each line, so a line of JSON that breaks off is refused rather than waited
 * on, unless it ends as one that is meant to go on. */
enum status entries_open(struct entries **entries, struct input *input, bool is_live,
                         struct error *error);
void entries_close(struct entries *entries); /* accepts NULL */

/* The next entry, with its texts and lists in the arena. It never waits for input beyond the
 * entry's last line, and without `wait` not at all.
 *
 * An error names the file and line, and stands for one bad entry: the next call goes on after it,
 * or gives ENTRY_END if nothing more can be read. `entry` then holds as much as could be made out
 * of `kind`, `game`, `line`, `event.type`, a header's id and a ruleset's name. */
enum status entries_next(struct entries *entries, bool wait, struct arena *arena,
                         struct entry *entry, struct error *error);

#endif
