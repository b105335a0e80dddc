#include "replay/ingest/set_aside.h"

#include <ctype.h>
#include <stdio.h>

#include "log/formats/writer.h"
#include "log/host/whole_file.h"
#include "replay/games/rulesets.h"

enum { ROOT_BYTES_IN_NAME = 6 };

static void name_file(const char *id, const struct store_game *game, struct buffer *path)
{
    for (const char *at = id; *at; at++)
        buffer_add_byte(path,
                        isascii(*at) && (isalnum(*at) || (*at == '-' && at > id)) ? *at : '_');
    buffer_add_byte(path, '-');
    for (size_t i = 0; i < ROOT_BYTES_IN_NAME; i++)
        buffer_format(path, "%02x", game->root[i]);
    buffer_add_text(path, ".jsonl");
}

enum status set_aside(const dunelog *ledger, struct game_log *log, const struct store_game *game,
                      struct aside *aside, struct error *error)
{
    TRY(rulesets_attach(ledger->store, log, error));
    struct buffer path = {0};
    struct buffer bytes = {0};
    buffer_format(&path, "%s/removed/", ledger->folder);
    enum status status = store_make_folder(buffer_text(&path), error);
    name_file(game_log_id(log), game, &path);
    writer_game(&bytes, FORM_JSONL, log, log->rulesets, log->ruleset_count);
    if (status == STATUS_OK && (path.failed || bytes.failed))
        status = error_memory(error);
    if (status == STATUS_OK)
        status = whole_file_save(buffer_text(&path), "the old log", &bytes, error);
    snprintf(aside->path, sizeof aside->path, "%s", buffer_text(&path));
    buffer_free(&path);
    buffer_free(&bytes);
    return status;
}
