/* dunelog: the referee's ledger for Dune with the Homeworlds module.
 *
 * Open a ledger, make a request on it, give the request its targets, options and callbacks, and
 * run an operation. Results arrive as rows, whose columns are read by name.
 *
 * Ownership.  Handles are freed by their own close or free function, which accepts NULL. Every
 *             string passed in is copied. A row, and any string passed to a callback, holds only
 *             during that callback; any other returned string, until the next call on its handle.
 * Threads.    A ledger and its requests are for one thread at a time. Separate ledgers, also on
 *             one store, may be used at once from any threads and processes, but not across fork.
 *             Callbacks run on the calling thread, in an order that `jobs` never changes.
 * Errors.     The library never prints and never exits. A game that fails goes to the problem
 *             callback and the others are still done; the highest status is returned.
 * Damage.     Damaged bytes are an error, never data. But the store is a memory-mapped LMDB file,
 *             and a damaged page can raise SIGBUS or SIGSEGV inside LMDB. A library cannot turn
 *             that into an error; a program that must survive it handles those signals itself. */
#ifndef DUNELOG_H
#define DUNELOG_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define DUNELOG_API __attribute__((visibility("default")))
#else
#define DUNELOG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dunelog dunelog;
typedef struct dunelog_request dunelog_request;
typedef struct dunelog_row dunelog_row;

/* What functions return as an int. These are also the command line's exit codes. */
enum {
    DUNELOG_OK = 0,
    DUNELOG_FOUND = 1,     /* a fault, a difference or a mismatch */
    DUNELOG_BAD_INPUT = 2, /* bad usage or input, conflicts included */
    DUNELOG_FAILED = 3     /* the store or the system */
};

DUNELOG_API const char *dunelog_version(void);

/* ---- Ledgers ---- */

/* `store` is a folder; NULL is $DUNELOG_STORE, else ./dunelog.store. It is not touched until an
 * operation needs it, and only a write creates it. Fails only if memory ran out. */
DUNELOG_API int dunelog_open(dunelog **ledger, const char *store);

/* Free the ledger's requests first. */
DUNELOG_API void dunelog_close(dunelog *ledger);

/* ---- Requests ---- */

DUNELOG_API int dunelog_request_new(dunelog_request **request, dunelog *ledger);
DUNELOG_API void dunelog_request_free(dunelog_request *request);

/* Forgets its targets, options and results, and keeps its callbacks. Not for use in one of them. */
DUNELOG_API void dunelog_request_reset(dunelog_request *request);

/* Adds a target: a stored game's id, a file, a folder of files, or "-" for standard input. */
DUNELOG_API int dunelog_request_add_target(dunelog_request *request, const char *target);

/* Adds a target that is a file's bytes, which are copied. `name` stands for it in messages. */
DUNELOG_API int dunelog_request_add_bytes(dunelog_request *request, const char *name,
                                          const void *bytes, size_t size);

/* Sets an option by its command-line name without the dashes, such as ("rules", "publisher"). A
 * switch takes NULL, "true" or "false". "set" and "effect" add up; the others are replaced.
 *
 * An operation refuses an option that it does not take if ignoring it would be dangerous, as with
 * "dry-run" on an import. It ignores any other, with a remark. */
DUNELOG_API int dunelog_request_set(dunelog_request *request, const char *option,
                                    const char *value);

/* A callback that returns other than 0 stops the operation, which returns what it had so far. */
typedef int dunelog_row_callback(void *context, const dunelog_row *row);
typedef int dunelog_output_callback(void *context, const void *bytes, size_t size);

/* Every error comes here, with its status; DUNELOG_OK marks a remark that is no error. */
typedef void dunelog_problem_callback(void *context, int status, const char *message);

/* Counts games; `total` is 0 if it is not known. Also called, at least once a second, when an
 * operation is about to wait, which is the time to flush output. */
typedef int dunelog_progress_callback(void *context, uint64_t done, uint64_t total);

DUNELOG_API void dunelog_request_on_row(dunelog_request *request, dunelog_row_callback *callback,
                                        void *context);
DUNELOG_API void dunelog_request_on_output(dunelog_request *request,
                                           dunelog_output_callback *callback, void *context);
DUNELOG_API void dunelog_request_on_problem(dunelog_request *request,
                                            dunelog_problem_callback *callback, void *context);
DUNELOG_API void dunelog_request_on_progress(dunelog_request *request,
                                             dunelog_progress_callback *callback, void *context);

/* The first of the gravest errors of the last call on the request, or "". */
DUNELOG_API const char *dunelog_request_message(const dunelog_request *request);

/* That error's kind, so that no program need read its message. Later releases may add kinds. */
enum {
    DUNELOG_ERROR_OTHER = 0, /* or no error */
    DUNELOG_ERROR_MEMORY = 1,
    DUNELOG_ERROR_DAMAGE = 2 /* the store is damaged */
};
DUNELOG_API int dunelog_request_error_kind(const dunelog_request *request);

/* Where in a log that error lies: its line, and its column in characters. Each counts from 1, and
 * is 0 if it is not known. */
DUNELOG_API void dunelog_request_error_place(const dunelog_request *request, uint64_t *line,
                                             uint64_t *column);

/* Inside the problem callback: the log that the problem in hand lies in, or NULL, with its line and
 * column as above. The name lasts until the callback returns. */
DUNELOG_API const char *dunelog_request_problem_place(const dunelog_request *request,
                                                      uint64_t *line, uint64_t *column);

/* A count of the last operation by name, such as "games" or "faults"; 0 for an unknown name. */
DUNELOG_API int64_t dunelog_request_count(const dunelog_request *request, const char *name);

/* The columns of the last operation's rows, even if there were none; NULL past the last. */
DUNELOG_API const char *dunelog_request_column(const dunelog_request *request, size_t index);

/* ---- Rows ---- */

enum {
    DUNELOG_NULL = 0,
    DUNELOG_NUMBER = 1,
    DUNELOG_BOOLEAN = 2,
    DUNELOG_TEXT = 3,
    DUNELOG_LIST = 4,
    DUNELOG_AND_A_HALF = 5 /* half more than its number; only a battle's total can be one */
};

DUNELOG_API const char *dunelog_row_view(const dunelog_row *row);
DUNELOG_API const char *dunelog_row_column(const dunelog_row *row,
                                           size_t index); /* NULL past the last */

/* A column that the row does not have reads as null: 0, or NULL. */
DUNELOG_API int dunelog_row_type(const dunelog_row *row, const char *column);
DUNELOG_API int64_t dunelog_row_number(const dunelog_row *row, const char *column); /* or boolean */
DUNELOG_API const char *dunelog_row_text(const dunelog_row *row, const char *column);
DUNELOG_API const char *dunelog_row_item(const dunelog_row *row, const char *column, size_t index);

/* For a program that prints every column: the type of the one that dunelog_row_column names at that
 * index, with its number and its text, in one call. */
DUNELOG_API int dunelog_row_at(const dunelog_row *row, size_t index, int64_t *number,
                               const char **text);

/* ---- Operations: each is the command of that name ---- */

/* Stores the targets' games. A row for each game. */
DUNELOG_API int dunelog_import(dunelog_request *request);

/* Takes the targets, which are whole ids, out of the store. A row for each names the file that its
 * log was first written to. */
DUNELOG_API int dunelog_remove(dunelog_request *request);

/* Appends the events in the text, as JSON Lines or the notation, and gives a row for each once it
 * is durable. `game`, which may be NULL, is for events that name none and follow no header. */
DUNELOG_API int dunelog_append(dunelog_request *request, const char *game, const char *text,
                               size_t size);

/* The same from a file descriptor, to its end, never waiting for input to acknowledge an event. */
DUNELOG_API int dunelog_append_stream(dunelog_request *request, const char *game, int descriptor);

/* Writes the targets' logs to the output callback, in the option "format". */
DUNELOG_API int dunelog_export(dunelog_request *request);

DUNELOG_API int dunelog_games(dunelog_request *request);
DUNELOG_API int dunelog_log(dunelog_request *request);
DUNELOG_API int dunelog_show(dunelog_request *request, const char *view);
DUNELOG_API int dunelog_audit(dunelog_request *request);
DUNELOG_API int dunelog_diff(dunelog_request *request);
DUNELOG_API int dunelog_rebuild(dunelog_request *request);

/* Explains the option "seq", or "world" or "faction" with "turn"; or, with "findings", every row
 * of the audit. A row for each sentence. */
DUNELOG_API int dunelog_explain(dunelog_request *request);

/* Quotes a revival for the option "faction", in the target or, with none, in a made-up position. */
DUNELOG_API int dunelog_quote(dunelog_request *request);

/* Retells the games. A row for each sentence. */
DUNELOG_API int dunelog_replay(dunelog_request *request);

/* Counts the games. A row for each faction, or for each of what the option "by" names. */
DUNELOG_API int dunelog_stats(dunelog_request *request);

/* The postings of the option "faction", each with its purse after it. */
DUNELOG_API int dunelog_statement(dunelog_request *request);

DUNELOG_API int dunelog_rules_list(dunelog_request *request);
DUNELOG_API int dunelog_rules_show(dunelog_request *request, const char *name_or_file);
DUNELOG_API int dunelog_rules_add(dunelog_request *request, const char *file);

/* Writes the manifest whole, or leaves the file as it was. */
DUNELOG_API int dunelog_freeze(dunelog_request *request, const char *manifest);
DUNELOG_API int dunelog_verify(dunelog_request *request, const char *manifest);
DUNELOG_API int dunelog_source_tree(dunelog_request *request, const char *folder);

DUNELOG_API int dunelog_check(dunelog_request *request);
DUNELOG_API int dunelog_backup(dunelog_request *request, const char *folder);

/* Copies what is sound in the ledger's store, which it only reads, into a new store in the folder.
 * A row for each game that is not whole. */
DUNELOG_API int dunelog_salvage(dunelog_request *request, const char *folder);

/* Writes the events' JSON Schema to the output callback. */
DUNELOG_API int dunelog_schema(dunelog_request *request);

/* ---- Options and counts ---- */

/* Static, and later releases may add members at the end. */
typedef struct dunelog_option {
    const char *name, *help;
    const char *value;   /* what help calls its value, such as "FILE"; NULL for a switch */
    const char *choices; /* a kind of dunelog_name, or words between spaces, or NULL */
} dunelog_option;

DUNELOG_API const dunelog_option *dunelog_option_at(size_t index); /* NULL past the last */

/* Whether the operation takes the option. "rules_show" is the name of dunelog_rules_show. */
DUNELOG_API int dunelog_takes(const char *operation, const char *option);

#define DUNELOG_OPTION_ALL "all"
#define DUNELOG_OPTION_ID "id"
#define DUNELOG_OPTION_WHOLE "whole"
#define DUNELOG_OPTION_TURN "turn"
#define DUNELOG_OPTION_PHASE "phase"
#define DUNELOG_OPTION_FACTION "faction"
#define DUNELOG_OPTION_WORLD "world"
#define DUNELOG_OPTION_TYPE "type"
#define DUNELOG_OPTION_SINCE "since"
#define DUNELOG_OPTION_SEQ "seq"
#define DUNELOG_OPTION_AT "at"
#define DUNELOG_OPTION_AS_KNOWN "as-known"
#define DUNELOG_OPTION_RULES "rules"
#define DUNELOG_OPTION_FROM "from"
#define DUNELOG_OPTION_TO "to"
#define DUNELOG_OPTION_SET "set"
#define DUNELOG_OPTION_FOLLOW "follow"
#define DUNELOG_OPTION_PLAIN "plain"
#define DUNELOG_OPTION_STRICT "strict"
#define DUNELOG_OPTION_KEEP_GOING "keep-going"
#define DUNELOG_OPTION_DRY_RUN "dry-run"
#define DUNELOG_OPTION_REPLACE "replace"
#define DUNELOG_OPTION_REQUIRE_END "require-end"
#define DUNELOG_OPTION_FAIL_ON "fail-on"
#define DUNELOG_OPTION_BASELINE "baseline"
#define DUNELOG_OPTION_FINDINGS "findings"
#define DUNELOG_OPTION_SUMMARY "summary"
#define DUNELOG_OPTION_BY "by"
#define DUNELOG_OPTION_BASE "base"
#define DUNELOG_OPTION_NAME "name"
#define DUNELOG_OPTION_SIGN "sign"
#define DUNELOG_OPTION_KEY "key"
#define DUNELOG_OPTION_SOURCE "source"
#define DUNELOG_OPTION_NORMAL "normal"
#define DUNELOG_OPTION_ELITE "elite"
#define DUNELOG_OPTION_FREE_ELITE "free-elite"
#define DUNELOG_OPTION_HOME "home"
#define DUNELOG_OPTION_SALUSA "salusa"
#define DUNELOG_OPTION_MODE "mode"
#define DUNELOG_OPTION_EFFECT "effect"
#define DUNELOG_OPTION_WITH "with"
#define DUNELOG_OPTION_FORMAT "format"
#define DUNELOG_OPTION_PUBLIC "public"
#define DUNELOG_OPTION_JOBS "jobs"
#define DUNELOG_OPTION_FLAGS "flags"

#define DUNELOG_COUNT_GAMES "games"     /* that the operation dealt with */
#define DUNELOG_COUNT_REFUSED "refused" /* games or events that it could not */
#define DUNELOG_COUNT_EVENTS "events"
#define DUNELOG_COUNT_ROWS "rows"
#define DUNELOG_COUNT_COMPARED "compared" /* audit */
#define DUNELOG_COUNT_NOT_RECORDED "not_recorded"
#define DUNELOG_COUNT_FAULTS "faults"
#define DUNELOG_COUNT_UNRESOLVED "unresolved"
#define DUNELOG_COUNT_KNOWN "known"         /* rows that the baseline has */
#define DUNELOG_COUNT_CHANGED "changed"     /* those of them whose values differ from its own */
#define DUNELOG_COUNT_UNCHECKED "unchecked" /* checks that were skipped */
#define DUNELOG_COUNT_UNFINISHED "unfinished"
#define DUNELOG_COUNT_ADDED "added" /* import and append */
#define DUNELOG_COUNT_EXTENDED "extended"
#define DUNELOG_COUNT_UNCHANGED "unchanged"
#define DUNELOG_COUNT_UNPROVEN "unproven"
#define DUNELOG_COUNT_AFFECTED "affected"       /* diff */
#define DUNELOG_COUNT_REGENERATED "regenerated" /* rebuild */
#define DUNELOG_COUNT_CURRENT "current"
#define DUNELOG_COUNT_VERIFIED "verified" /* verify */
#define DUNELOG_COUNT_MISMATCHED "mismatched"
#define DUNELOG_COUNT_MISSING "missing"
#define DUNELOG_COUNT_DAMAGED "damaged"         /* check, salvage */
#define DUNELOG_COUNT_RULESETS "rulesets"       /* salvage, import */
#define DUNELOG_COUNT_REPLACED "replaced"       /* import */
#define DUNELOG_COUNT_PASSED_OVER "passed_over" /* files of a folder that hold no game */

/* ---- Names ---- */

/* The names of a kind, in order: "faction", "world", "phase", "view", "event", "effect",
 * "source", "reason", "question", "ruleset" (the built-in ones) or "territory". NULL past the last,
 * or for an unknown kind. */
DUNELOG_API const char *dunelog_name(const char *kind, size_t index);

/* A faction, place, territory or phase as a sentence writes it ("Giedi Prime"); any other name as
 * it is. */
DUNELOG_API const char *dunelog_title(const char *name);

/* The faction whose homeworld that is; NULL for any other name. */
DUNELOG_API const char *dunelog_native(const char *world);

/* "sand", "rock", "sink", "stronghold" or "discovery"; NULL for what is no territory. */
DUNELOG_API const char *dunelog_terrain(const char *territory);

/* The sectors that it lies in, from the lowest; 0 past the last. */
DUNELOG_API int dunelog_sector(const char *territory, size_t index);

/* Of the words, which end with NULL, the one near enough to what was typed to suggest; or NULL. */
DUNELOG_API const char *dunelog_nearest(const char *typed, const char *const *words);

#ifdef __cplusplus
}
#endif

#endif
