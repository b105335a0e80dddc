/* Other programs' files, each of which holds one game. They are full of private data, so no message
 * from here quotes one. */
#ifndef LOG_FORMATS_FOREIGN_ARCHIVE_H
#define LOG_FORMATS_FOREIGN_ARCHIVE_H

#include "core/game_log.h"
#include "log/io/input.h"

enum archive_kind {
    ARCHIVE_NONE,
    ARCHIVE_DUNEBOT,
    ARCHIVE_DUNEBOT_BARE, /* one snapshot or more */
    ARCHIVE_QUINTINE,
    ARCHIVE_TREACHERY_ONLINE, /* known only so that it can be refused in plain words */
};

/* Tells the kind by the keys of the input's first JSON object, which may open an array. It only
 * peeks, and stops at the first key that decides, such as an event's `type`. */
enum status archive_recognise(struct input *input, enum archive_kind *kind, struct error *error);

/* Reads the rest of the input into an empty log, whose `file` it sets to a copy of the input's
 * name. An error names the input. */
enum status archive_read(struct input *input, enum archive_kind kind, struct game_log *log,
                         struct error *error);

/* Whether the file holds a bare snapshot of DuneBot's. One that cannot be read does not. */
bool archive_is_snapshot(const char *path);

/* Its readers, which find `file` set. */
enum status dunebot_read(struct input *input, bool bare, struct game_log *log, struct error *error);
enum status dunebot_read_folder(const char **paths, size_t count, struct game_log *log,
                                struct error *error);
enum status quintine_read(struct input *input, struct game_log *log, struct error *error);

#endif
