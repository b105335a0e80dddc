/* Any input as games, one at a time, its format told by content. The board check is the caller's.
 *
 *     while (!reader_done(reader))
 *         if (reader_next(reader, &log, &error) != STATUS_OK)
 *             report(&error);
 *         else if (log.count > 0)
 *             use(&log);
 */
#ifndef LOG_FORMATS_READER_H
#define LOG_FORMATS_READER_H

#include "core/game_log.h"
#include "log/io/input.h"

struct reader;

/* Reads nothing yet. The input, and `id`, are borrowed until reader_close. `id` is NULL, or the id
 * for the input's game in place of its own; input that holds several games is then refused. */
enum status reader_open(struct reader **reader, struct input *input, const char *id,
                        struct error *error);
void reader_close(struct reader *reader); /* accepts NULL */

/* Before the first game: whether another program's file is to give all that it holds. */
void reader_set_whole(struct reader *reader, bool whole);

/* Replaces what the log holds with the next game, which owes nothing to the reader or the input
 * afterwards. At the end it leaves the log empty. An error, which says where, stands for one bad
 * game, and the next call goes on with the game after it. Input with no game gives one error. */
enum status reader_next(struct reader *reader, struct game_log *log, struct error *error);

/* Reads a folder's bare DuneBot snapshots as one game, into an empty log. It sorts the paths. */
enum status reader_read_snapshots(const char *folder, const char **paths, size_t count,
                                  const char *id, struct game_log *log, struct error *error);

/* Whether every game and every error has been given. */
bool reader_done(const struct reader *reader);

/* After an error: true if the input is no log at all (prose, a table, a manifest, an image,
 * nothing), which a folder's walk passes over. A log with a mistake in its first line is still a
 * log. */
bool reader_found_no_log(const struct reader *reader);

/* Whether that is because it is a zip, a tar or the like. */
bool reader_found_package(const struct reader *reader);

/* After an error: the id of the game that was refused, or NULL if it is not known. */
const char *reader_refused_id(const struct reader *reader);

#endif
