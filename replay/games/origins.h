/* The two halves of a walk that know nothing of threads: from targets to origins, on the calling
 * thread, and from an origin to its games, on any. */
#ifndef REPLAY_GAMES_ORIGINS_H
#define REPLAY_GAMES_ORIGINS_H

#include "core/checker.h"
#include "replay/games/walk.h"

/* What holds games. */
struct origin {
    enum { ORIGIN_IS_STORED, ORIGIN_IS_FILE, ORIGIN_IS_BYTES } kind;
    const char *name; /* an id, a path, or "-" */
    const char *bytes;
    size_t size;    /* of a file or bytes; SIZE_MAX if it is not known */
    bool in_folder; /* so that it is passed over if it is no log */
    struct store_game stored;
};

/* What holds for a whole walk. Threads only read it. */
struct walk_setting {
    unsigned flags;
    const char *id;           /* the option */
    struct store *store;      /* NULL if there is none, or if it would not open */
    struct error store_error; /* why it would not; an error only for what needs the store */
};

struct origin_sink {
    /* Takes the next origin, which holds only during the call. An error ends the walk. */
    enum status (*give)(struct origin_sink *sink, const struct origin *origin, struct error *error);

    /* Reports all that was given, so that what is reported next comes after it. */
    enum status (*settle)(struct origin_sink *sink, struct error *error);

    uint64_t total; /* of games, once it is known */
};

/* Fills in the setting, then gives every origin of the plan's targets or the request's. */
enum status targets_list(dunelog_request *request, const struct walk_plan *plan,
                         struct walk_setting *setting, struct origin_sink *sink,
                         struct error *error);

/* One thread's memory for reading games. All zeros but for the first three members. */
struct origin_reader {
    const struct walk_setting *setting;

    /* Each returns whether to go on. `id` is NULL where no game can be named, and then an error
     * with STATUS_OK is only a remark. */
    bool (*on_game)(struct origin_reader *reader, struct walk_game *game);
    bool (*on_failure)(struct origin_reader *reader, const char *id, const struct error *error);

    struct game_log log;
    struct checker checker;
    struct buffer scratch;
};

void origin_read_games(struct origin_reader *reader, const struct origin *origin);
void origin_reader_free(struct origin_reader *reader);

#endif
