/* Games for the store's tests. Each event follows from its game's id and its seq alone, so any
 * process can tell whether what it read is right. None of these ends a test, so a child may use
 * them. */
#ifndef TESTS_LOG_SAMPLES_H
#define TESTS_LOG_SAMPLES_H

#include "log/store/store.h"

#define SAMPLE_FOLDER "dunelog.store"
#define SAMPLE_DATA SAMPLE_FOLDER "/data.mdb"

/* Replaces the log with a header and notes: most short, some longer than a block or a page. */
void sample_make(struct game_log *log, const char *id, size_t count);

/* Whether the log holds just what sample_make gives. */
bool sample_matches(const struct game_log *log, const char *id, size_t count);

/* Appends events `from` to `to` - 1 in a commit of their own. */
enum status sample_append(struct store *store, const char *id, size_t from, size_t to,
                          enum store_outcome *outcome, struct error *error);

/* Loads a game and gives its count; SIZE_MAX if its events are not the sample's. */
enum status sample_count(struct store *store, const char *id, size_t *count, struct error *error);

/* Checks every game and all the rest, and counts the games. */
enum status sample_check(struct store *store, size_t *games, struct error *error);

/* These do end the test if they fail. */
struct store *sample_open(void);
void sample_store(struct store *store, const char *id, size_t from, size_t to);
void sample_expect(struct store *store, const char *id, size_t count);
void sample_expect_sound(struct store *store, size_t games);
size_t sample_file_size(void);

#endif
