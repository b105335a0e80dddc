/* Gathers entries into games. An error is given as soon as it is met, while good games wait in
 * log/formats/open_games.h, so an error may come before games that stand earlier in the input. */
#include "log/formats/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "core/base/utf8.h"
#include "core/event_table.h"
#include "log/formats/diagnostic.h"
#include "log/formats/file_rulesets.h"
#include "log/formats/foreign/archive.h"
#include "log/formats/notation/typed_text.h"
#include "log/formats/open_games.h"
#include "log/formats/packed.h"
#include "log/formats/sniff.h"

enum { SNIFFED_BYTES = 16 << 10 };

enum reader_stage { READER_NEW, READER_READING, READER_DRAINING, READER_DONE };

struct reader {
    struct input *input;
    struct entries *entries;
    const char *id;
    bool whole;
    enum reader_stage stage;
    struct open_games games;
    struct file_rulesets rulesets;

    /* An entry is read straight into the current game's arena for as long as all have gone there.
     */
    bool direct;
    struct arena scratch;
    uint64_t offset; /* in the input, after the last entry */

    size_t strays;
    uint64_t stray_line; /* of the latest */

    bool has_header, has_error, has_given_up_games, no_log, is_package;
    char refused_id[LIMIT_ID_BYTES + 1];
};

enum status reader_open(struct reader **reader, struct input *input, const char *id,
                        struct error *error)
{
    *reader = calloc(1, sizeof **reader);
    if (!*reader)
        return error_memory(error);
    (*reader)->input = input;
    (*reader)->id = id;
    return STATUS_OK;
}

void reader_close(struct reader *reader)
{
    if (!reader)
        return;
    entries_close(reader->entries);
    open_games_free(&reader->games);
    file_rulesets_free(&reader->rulesets);
    arena_free(&reader->scratch);
    free(reader);
}

void reader_set_whole(struct reader *reader, bool whole)
{
    reader->whole = whole;
}

bool reader_done(const struct reader *reader)
{
    return reader->stage == READER_DONE;
}

bool reader_found_package(const struct reader *reader)
{
    return reader->is_package;
}

bool reader_found_no_log(const struct reader *reader)
{
    return reader->no_log;
}

const char *reader_refused_id(const struct reader *reader)
{
    if (reader->refused_id[0] == '\0')
        return NULL;
    return reader->id ? reader->id : reader->refused_id;
}

static enum status locate(const struct reader *reader, uint64_t line, struct error *error)
{
    return diagnose((struct diagnostic){.file = input_name(reader->input), .line = line}, error);
}

/* Gives the error, which says where already, as that game's: its first line gets the id. */
static enum status refuse(struct reader *reader, struct open_game *game, struct error *error)
{
    memcpy(reader->refused_id, game->id, sizeof game->id);
    const char *id = reader_refused_id(reader);
    if (id) {
        struct error cause = *error;
        int first_line = (int)strcspn(cause.message, "\n");
        error_write(error, cause.status, "%.*s (in game `%s`)%s", first_line, cause.message,
                    error_excerpt_of(id).text, cause.message + first_line);
        error_keep_cause(error, &cause);
    }
    game->refused = true;
    game_log_free(&game->log);
    text_map_free(&game->keys);
    open_games_update(&reader->games, game);
    return error->status;
}

static enum status rename_game(const struct reader *reader, struct game_log *log,
                               struct error *error)
{
    if (!reader->id)
        return STATUS_OK;
    log->events[0].game.id = arena_text(&log->arena, reader->id, strlen(reader->id));
    if (!log->events[0].game.id)
        return error_memory(error);
    if (event_finish(&log->events[0], &log->arena, error) != STATUS_OK)
        return error_prefix(error, "{--id}");
    return STATUS_OK;
}

/* An entry that is too broken to name its game may have been any unfinished one's. */
static void note_stray(struct reader *reader, uint64_t line)
{
    reader->strays++;
    reader->stray_line = line;
}

static void weigh_doubt(const struct reader *reader, struct open_game *game)
{
    if (!game->ended && game->strays_before != reader->strays)
        game->doubted_line = reader->stray_line;
}

/* `in_place` says that the entry was read into this game's arena. */
static enum status add_event(struct reader *reader, struct open_game *game, struct entry *entry,
                             bool in_place, struct error *error)
{
    struct game_log *log = &game->log;
    size_t seq = log->count;
    if ((entry->event.key || entry->seq.given) &&
        entry_find_seq(entry, log, &game->keys, false, &seq, error) != STATUS_OK)
        return error_prefix(error, "seq %zu", seq);
    if (seq < log->count) /* a retry */
        return STATUS_OK;
    if (reader->rulesets.count > 0)
        TRY(file_rulesets_check(&reader->rulesets, &entry->event, error));
    if (!in_place) {
        struct event read = entry->event;
        if (!event_copy(&entry->event, &read, &log->arena))
            return error_memory(error);
    }
    if (entry->event.key && !text_map_put(&game->keys, entry->event.key, log->count))
        return error_memory(error);
    TRY(game_log_add(log, &entry->event, entry->line, error));
    if (entry->event.type == EVENT_END) {
        weigh_doubt(reader, game);
        game->ended = true;
    }
    reader->direct = game == reader->games.current && (in_place || log->count == 1);
    return STATUS_OK;
}

static bool repeats_header(const struct open_game *game, const struct entry *entry)
{
    return game && game->log.count == 1 && (entry->event.key || entry->seq.given) &&
           !event_difference(&game->log.events[0], &entry->event);
}

static enum status start_game(struct reader *reader, const struct entry *entry,
                              struct open_game **game, struct error *error)
{
    if (reader->id && reader->has_header) {
        error_write(error, STATUS_BAD_INPUT,
                    "{--id} is for input that holds one game, and a second one starts here");
        reader->stage = READER_DONE;
        return locate(reader, entry->line, error);
    }
    reader->has_header = true;
    *game = open_games_add(&reader->games, entry->event.game.id, true);
    if (!*game)
        return error_memory(error);
    (*game)->strays_before = reader->strays;
    (*game)->rulesets = file_rulesets_claim(&reader->rulesets);
    const char *name = input_name(reader->input);
    (*game)->log.file = arena_text(&(*game)->log.arena, name, strlen(name));
    return (*game)->log.file ? STATUS_OK : error_memory(error);
}

static void word_missing_header(const struct reader *reader, const struct entry *entry,
                                struct error *error)
{
    if (!entry->game)
        error_write(error, STATUS_BAD_INPUT,
                    "a log starts with its `game` header, and this `%s` comes before any",
                    event_type_names.words[entry->event.type]);
    else if (!reader->has_given_up_games || reader->games.lookahead.known)
        error_write(error, STATUS_BAD_INPUT,
                    "no header before this event has the id that it names");
    else
        error_write(error, STATUS_BAD_INPUT,
                    "this event's game has no header, or is so far back in the stream that it was "
                    "taken as whole without it; give this input as a file");
}

/* The game that an entry belongs to. One that has no header is made, with an empty log. */
static enum status find_game(struct reader *reader, const struct entry *entry, bool good,
                             struct open_game **game, struct error *error)
{
    struct open_games *games = &reader->games;
    *game = games->current;
    if (entry->event.type == EVENT_GAME)
        return good && repeats_header(*game, entry) ? STATUS_OK
                                                    : start_game(reader, entry, game, error);
    if (entry->game && !(*game && (*game)->id[0] == '\0' && !open_games_find(games, entry->game)))
        *game = open_games_find(games, entry->game);
    games->interleaved |= *game && *game != games->current;
    if (!*game && !good && games->current)
        *game = games->current;
    if (*game)
        return STATUS_OK;
    *game = open_games_add(games, entry->game, !entry->game);
    return *game ? STATUS_OK : error_memory(error);
}

static enum status count_input(struct reader *reader, struct open_game *game, struct error *error)
{
    uint64_t offset = input_offset(reader->input);
    game->input_bytes += offset - reader->offset;
    reader->offset = offset;
    open_games_update(&reader->games, game);
    if (game->input_bytes <= LIMIT_GAME_INPUT_BYTES)
        return STATUS_OK;
    reader->stage = READER_DRAINING;
    error_write(error, STATUS_BAD_INPUT, "one game's input is past the limit of %s",
                input_size_words(LIMIT_GAME_INPUT_BYTES).text);
    locate(reader, input_line_number(reader->input), error);
    return refuse(reader, game, error);
}

/* A refused game is read on only for the games after it, which is not worth doing for ever. */
static enum status pass_over(struct reader *reader, struct open_game *game, uint64_t line,
                             struct error *error)
{
    if (++game->passed_over < LIMIT_PASSED_OVER)
        return STATUS_OK;
    reader->stage = READER_DRAINING;
    note_stray(reader, line);
    error_write(error, STATUS_BAD_INPUT,
                "a refused game has gone on for %d more events, so the rest of this input is not "
                "read; take that game out of it",
                LIMIT_PASSED_OVER);
    return locate(reader, line, error);
}

/* `status` and `error` are what reading the entry gave. */
static enum status take_event(struct reader *reader, struct entry *entry, enum status status,
                              const struct arena *arena, struct error *error)
{
    struct open_game *game = NULL;
    TRY(find_game(reader, entry, status == STATUS_OK, &game, error));
    TRY(count_input(reader, game, error));
    if (entry_is_stray(entry))
        note_stray(reader, entry->line);
    if (game->refused)
        return pass_over(reader, game, entry->line, error);
    if (status != STATUS_OK)
        return refuse(reader, game, error);
    if (game->log.count == 0 && entry->event.type != EVENT_GAME)
        word_missing_header(reader, entry, error);
    else if (add_event(reader, game, entry, arena == &game->log.arena, error) == STATUS_OK)
        return STATUS_OK;
    locate(reader, entry->line, error);
    return refuse(reader, game, error);
}

static enum status take_ruleset(struct reader *reader, const struct entry *entry,
                                enum status status, struct error *error)
{
    if (status == STATUS_OK)
        return file_rulesets_add(&reader->rulesets, entry->ruleset, error) == STATUS_OK
                   ? STATUS_OK
                   : locate(reader, entry->line, error);
    if (entry->ruleset->name)
        TRY(file_rulesets_spoil(&reader->rulesets, entry->ruleset->name, error));
    return status;
}

/* An input that breaks off leaves its last game unfinished. */
static enum status take_end(struct reader *reader, enum status status, struct error *error)
{
    reader->stage = READER_DRAINING;
    if (status == STATUS_OK && !reader->has_header && !reader->has_error) {
        reader->no_log = reader->rulesets.count == 0;
        return error_input_at(error, input_name(reader->input), 0, "it holds no game");
    }
    if (status == STATUS_OK)
        return STATUS_OK;
    if (input_is_damaged(reader->input)) { /* which leaves no game of it to be trusted */
        reader->stage = READER_DONE;
        return status;
    }
    note_stray(reader, input_line_number(reader->input));
    return reader->games.current ? refuse(reader, reader->games.current, error) : status;
}

static enum status read_entry(struct reader *reader, struct error *error)
{
    struct arena *arena = &reader->scratch;
    if (reader->direct)
        arena = &reader->games.current->log.arena;
    else
        arena_clear(arena);
    reader->direct = false;
    reader->games.entries++;
    struct entry entry;
    enum status status = entries_next(reader->entries, true, arena, &entry, error);
    if (status == STATUS_FAILED)
        return status;
    if (entry.kind == ENTRY_EVENT)
        return take_event(reader, &entry, status, arena, error);
    if (entry.kind == ENTRY_RULESET)
        return take_ruleset(reader, &entry, status, error);
    return take_end(reader, status, error);
}

/* Leaves the log empty if the game was refused before. */
static enum status hand_over(struct reader *reader, struct open_game *game, struct game_log *log,
                             struct error *error)
{
    enum status status = STATUS_OK;
    reader->has_given_up_games = true;
    weigh_doubt(reader, game);
    if (!game->refused && game->doubted_line > 0 && reader->games.interleaved) {
        error_write(
            error, STATUS_BAD_INPUT,
            "the input is broken here, where games are interleaved, so an event may be lost");
        locate(reader, game->doubted_line, error);
        status = refuse(reader, game, error);
    }
    if (!game->refused) {
        struct game_log empty = *log;
        *log = game->log;
        game->log = empty;
        status = file_rulesets_attach(&reader->rulesets, game->rulesets, log, error);
    }
    open_games_remove(&reader->games, game);
    return status == STATUS_OK && log->count > 0 ? rename_game(reader, log, error) : status;
}

/* The name only ever keeps a file from being passed over in silence. */
static bool is_named_as_notation(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ".dune") == 0;
}

/* Says what is wrong with its first line only if that quotes nothing. */
static enum status refuse_other_file(struct reader *reader, struct span start, struct error *error)
{
    /* A character may be cut at the end. */
    bool is_text = !memchr(start.bytes, '\0', start.size) &&
                   start.size - utf8_valid_size(start.bytes, start.size) < sizeof(uint32_t);
    struct entry entry;
    enum status status = entries_next(reader->entries, true, &reader->scratch, &entry, error);
    if (status == STATUS_FAILED)
        return status;
    reader->no_log = true;
    if (!is_text)
        return error_input_at(error, input_name(reader->input), 0,
                              "it holds no game, and " NOT_UNICODE);
    if (status != STATUS_OK && (entry.malformed || entry.kind == ENTRY_END))
        return status;
    error_write(error, STATUS_BAD_INPUT,
                "it holds no game; expected a `game` header in JSON or the notation, a MessagePack "
                "export, a DuneBot archive or a Quintine save");
    return locate(reader, entry.line, error);
}

/* Whether the first bytes are all comments, and so say nothing of what follows. */
static bool is_all_comments(struct span start)
{
    const char *end = start.bytes + start.size;
    const char *at = typed_skip_blanks(start.bytes, end);
    while (at < end && typed_is_comment(at, end)) {
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        at = typed_skip_blanks(at, end);
    }
    return at == end;
}

static bool may_be_log(const struct reader *reader, struct span start)
{
    return packed_recognise(start) || sniff_is_log(start) || is_all_comments(start) ||
           is_named_as_notation(input_name(reader->input));
}

static enum status start_reading(struct reader *reader, struct game_log *log, struct error *error)
{
    reader->stage = READER_DONE;
    enum archive_kind kind = ARCHIVE_NONE;
    TRY(archive_recognise(reader->input, &kind, error));
    if (kind != ARCHIVE_NONE) {
        log->whole = reader->whole;
        TRY(archive_read(reader->input, kind, log, error));
        return rename_game(reader, log, error);
    }
    TRY(entries_open(&reader->entries, reader->input, false, error));
    struct span start;
    TRY(input_peek(reader->input, SNIFFED_BYTES, &start, error));
    const char *packing = sniff_packing(start);
    if (packing) {
        reader->no_log = reader->is_package = true;
        return error_input_at(error, input_name(reader->input), 0,
                              "it is packed with %s; unpack it first, or use gzip", packing);
    }
    if (!may_be_log(reader, start)) {
        /* The first line may be long, with its `type` last. */
        TRY(input_peek(reader->input, LIMIT_LINE_BYTES, &start, error));
        if (!may_be_log(reader, start))
            return refuse_other_file(reader, start, error);
    }
    reader->stage = READER_READING;
    return STATUS_OK;
}

static enum status find_next(struct reader *reader, struct game_log *log, struct error *error)
{
    if (reader->stage == READER_NEW)
        TRY(start_reading(reader, log, error));
    while (reader->stage != READER_DONE && log->count == 0) {
        bool draining = reader->stage == READER_DRAINING;
        struct open_game *due = reader->games.oldest;
        if (!draining && open_games_due(&reader->games, reader->input, &due, error) != STATUS_OK) {
            reader->stage = READER_DONE;
            return locate(reader, input_line_number(reader->input), error);
        }
        if (due)
            TRY(hand_over(reader, due, log, error));
        else if (draining)
            reader->stage = READER_DONE;
        else
            TRY(read_entry(reader, error));
    }
    return STATUS_OK;
}

enum status reader_next(struct reader *reader, struct game_log *log, struct error *error)
{
    game_log_clear(log);
    reader->refused_id[0] = '\0';
    enum status status = find_next(reader, log, error);
    if (status != STATUS_OK) {
        reader->has_error = true;
        game_log_clear(log);
    }
    if (status == STATUS_FAILED || (reader->stage == READER_DRAINING && !reader->games.oldest))
        reader->stage = READER_DONE;
    return status;
}

enum status reader_read_snapshots(const char *folder, const char **paths, size_t count,
                                  const char *id, struct game_log *log, struct error *error)
{
    log->file = arena_text(&log->arena, folder, strlen(folder));
    if (!log->file)
        return error_memory(error);
    TRY(dunebot_read_folder(paths, count, log, error));
    return rename_game(&(struct reader){.id = id}, log, error);
}
