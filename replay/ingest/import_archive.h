/* Bringing a stored game into line with a later export of another program's archive. */
#ifndef REPLAY_INGEST_IMPORT_ARCHIVE_H
#define REPLAY_INGEST_IMPORT_ARCHIVE_H

#include "core/checker.h"

struct archive_changes {
    int64_t voided;   /* stored events that the archive has since undone */
    int64_t restored; /* voided ones that it has brought back */
    bool lacks_whole; /* which the stored game has, but it holds no later play either */
    bool is_older;    /* than one imported before, so that nothing was added */
};

/* Adds to `stored` the events and amendments that do it, each having passed the board check. They
 * borrow from `archive`, which is a `keyed` log of the same game. */
enum status import_archive(struct game_log *stored, const struct game_log *archive,
                           struct checker *checker, struct archive_changes *changes,
                           struct error *error);

/* Refuses an event of an imported log that is not the stored one, naming the field. */
enum status import_compare(const struct game_log *stored, size_t stored_seq,
                           const struct game_log *log, size_t seq, struct error *error);

#endif
