/* Reads a manifest from end to end before any game is looked at. The trailer and the seal are each
 * written again from what was read and compared as bytes, so no edit can hide in their spelling. */
#include <inttypes.h>

#include "core/base/utf8.h"
#include "log/io/input.h"
#include "replay/freeze/manifest_parse.h"

enum { FIRST_LOOK_BYTES = 256 };

struct reading {
    struct manifest *manifest;
    struct input *input;
    uint64_t number;
    struct span line; /* without its ending; `bytes` is NULL at the end of the input */
    size_t taken;     /* with its ending */
    bool untidy;      /* some line was blank, or did not end with just a line feed */
    struct merkle checksum;
    struct sha256 digest; /* of the lines so far, if it is sealed */
    struct buffer text;
    struct arena arena;
    bool unreadable; /* the input itself failed, and its error names the file */
};

/* input_line is not used, since it would hide what a line ends with, and a seal covers that. */
static enum status look_at_line(struct reading *reading, struct error *error)
{
    struct span piece;
    uint64_t start = input_offset(reading->input);
    reading->number++;
    reading->unreadable =
        input_piece(reading->input, LIMIT_MANIFEST_LINE_BYTES, &piece, error) != STATUS_OK;
    if (reading->unreadable)
        return error->status;
    if (input_line_goes_on(reading->input))
        return error_input(error, "the line is past the limit of %d bytes",
                           LIMIT_MANIFEST_LINE_BYTES);
    size_t size = piece.size;
    while (size > 0 && piece.bytes[size - 1] != '\0' && strchr(" \t\r\n", piece.bytes[size - 1]))
        size--;
    reading->line = (struct span){piece.size > 0 ? piece.bytes : NULL, size};
    reading->taken = piece.size;
    bool is_tidy = size > 0 && piece.size == size + 1 && piece.bytes[size] == '\n';
    /* The input passes over a BOM at the start of any line. */
    reading->untidy |= input_offset(reading->input) - start != (is_tidy ? piece.size : 0);
    return STATUS_OK;
}

static enum status next_line(struct reading *reading, struct error *error)
{
    do
        TRY(look_at_line(reading, error));
    while (reading->line.bytes && reading->line.size == 0);
    return STATUS_OK;
}

/* Adds the line to what the trailer and the seal cover. */
static void cover_line(struct reading *reading)
{
    merkle_add(&reading->checksum, reading->line.bytes, reading->line.size);
    if (reading->manifest->plan.sealed)
        sha256_add(&reading->digest, reading->line.bytes, reading->taken);
}

static bool starts_with(struct span span, const char *start)
{
    return span.size >= strlen(start) && memcmp(span.bytes, start, strlen(start)) == 0;
}

/* Whether the line is just what `text` holds. */
static enum status require_line(struct reading *reading, const char *otherwise, struct error *error)
{
    if (reading->text.failed)
        return error_memory(error);
    if (reading->line.size != reading->text.size ||
        !starts_with(reading->line, buffer_text(&reading->text)))
        return error_input(error, MANIFEST_EDITED ": %s", otherwise);
    return STATUS_OK;
}

static enum status parse(struct reading *reading, struct span text, const struct json **root,
                         struct error *error)
{
    arena_clear(&reading->arena);
    enum status status = json_parse(text.bytes, text.size, 0, &reading->arena, root, error);
    if (status == STATUS_BAD_INPUT)
        error_prefix(error, "the manifest was cut short, edited or damaged");
    return status;
}

static enum status read_header(struct reading *reading, struct span first, struct error *error)
{
    reading->number = 1;
    if (first.size == 0)
        return error_input(error, "the manifest is empty");
    if (memchr(first.bytes, '\0', first.size))
        return error_input(error, "this is not a manifest: " NOT_UNICODE);
    char start[FIRST_LOOK_BYTES + 1] = "";
    memcpy(start, first.bytes, first.size < FIRST_LOOK_BYTES ? first.size : FIRST_LOOK_BYTES);
    if (!strstr(start, "\"manifest\""))
        return error_input(error, "this is not a manifest; expected the file that `dunelog freeze` "
                                  "wrote, and after it the games");
    reading->number = 0;
    TRY(next_line(reading, error));
    const struct json *header = NULL;
    TRY(parse(reading, reading->line, &header, error));
    TRY(manifest_parse_header(reading->manifest, header, error));
    if (reading->manifest->plan.sealed && !(host.sha256.begin && host.seal.check))
        return host_lacks(error, "SHA-256 and Ed25519 to check a seal with");
    if (reading->manifest->plan.sealed)
        sha256_begin(&reading->digest);
    cover_line(reading);
    return STATUS_OK;
}

static enum status read_game(struct reading *reading, struct error *error)
{
    struct manifest *manifest = reading->manifest;
    struct span line = reading->line;
    const char *trees =
        memmem(line.bytes, line.size, MANIFEST_TREES_START, strlen(MANIFEST_TREES_START));
    if (!trees)
        return error_input(error,
                           "the manifest was cut short, edited or damaged: expected `trees`");
    buffer_clear(&reading->text);
    buffer_add(&reading->text, line.bytes, (size_t)(trees - line.bytes));
    buffer_add_byte(&reading->text, '}');
    if (reading->text.failed)
        return error_memory(error);

    const struct json *start = NULL;
    TRY(parse(reading, (struct span){reading->text.bytes, reading->text.size}, &start, error));
    struct manifest_entry entry = {.has_rulesets = json_member(start, "rulesets") != NULL};
    TRY(manifest_parse_entry(manifest, start, &entry, error));
    if (manifest->count > 0 && strcmp(manifest->entries[manifest->count - 1].id, entry.id) >= 0)
        return error_input(error, MANIFEST_EDITED ": game `%s` is out of order, or there twice",
                           error_excerpt_of(entry.id).text);
    cover_line(reading);
    return manifest_add(manifest, entry, line.bytes, line.size, error);
}

static enum status read_trailer(struct reading *reading, struct error *error)
{
    if (!reading->line.bytes) {
        reading->number--;
        return error_input(error, "the manifest was cut short: it ends here, without its trailer");
    }
    TRY(manifest_close(reading->manifest, error));
    buffer_clear(&reading->text);
    manifest_write_trailer(reading->manifest, &reading->checksum, &reading->text);
    TRY(require_line(reading, "this is not the trailer of the lines before it", error));
    cover_line(reading);
    return STATUS_OK;
}

static enum status read_seal(struct reading *reading, struct seal *seal, struct error *error)
{
    TRY(next_line(reading, error));
    if (!reading->line.bytes) {
        reading->number--;
        return error_input(error, "the manifest was sealed, but its seal is missing");
    }
    const struct json *line = NULL;
    TRY(parse(reading, reading->line, &line, error));
    if (!hex_read(seal->key, SEAL_KEY_BYTES, json_text_of(line, "key")) ||
        !hex_read(seal->signature, SEAL_SIGNATURE_BYTES, json_text_of(line, "signature")))
        return error_input(error,
                           MANIFEST_EDITED ": expected a seal, with its `key` and `signature`");
    buffer_clear(&reading->text);
    manifest_write_seal(seal, &reading->text);
    return require_line(reading, "this is not a seal as `freeze` writes it", error);
}

/* Those after the header. */
static enum status read_lines(struct reading *reading, struct seal *seal, struct error *error)
{
    TRY(next_line(reading, error));
    while (starts_with(reading->line, MANIFEST_GAME_START)) {
        TRY(read_game(reading, error));
        TRY(next_line(reading, error));
    }
    TRY(read_trailer(reading, error));
    if (reading->manifest->plan.sealed)
        TRY(read_seal(reading, seal, error));
    TRY(next_line(reading, error));
    if (reading->line.bytes)
        return error_input(error, MANIFEST_EDITED ": it goes on after its end");
    return STATUS_OK;
}

static enum status judge_seal(struct reading *reading, const struct seal *seal,
                              const struct seal_key *key, struct error *error)
{
    if (!reading->manifest->plan.sealed)
        return key ? error_input(error, "a key was given, but the manifest has no seal")
                   : STATUS_OK;
    if (reading->untidy)
        return error_input(error, "the seal is broken: the file's line endings or spaces were "
                                  "changed; fetch it again as binary (for git, mark it `-text` in "
                                  ".gitattributes)");
    struct sha digest = sha256_end(&reading->digest);
    if (reading->digest.failed)
        return error_memory(error);
    bool holds = false;
    TRY(host.seal.check(seal, digest, &holds, error));
    if (!holds)
        return error_input(error, "the seal is broken: the manifest is not as it was signed");
    if (key && memcmp(key->public_part, seal->key, SEAL_KEY_BYTES) != 0)
        return error_input(error, "the manifest was sealed with another key than the one given");
    return STATUS_OK;
}

enum status manifest_read(struct manifest *manifest, struct input *input,
                          const struct seal_key *key, struct error *error)
{
    struct reading reading = {.manifest = manifest, .input = input};
    struct seal seal = {0};
    struct span first;
    TRY(input_peek(input, FIRST_LOOK_BYTES, &first, error));
    enum status status = STATUS_OK;
    if (read_header(&reading, first, error) != STATUS_OK ||
        read_lines(&reading, &seal, error) != STATUS_OK)
        status = reading.unreadable
                     ? error->status
                     : error_prefix(error, "%s:%" PRIu64, input_name(input), reading.number);
    else if (judge_seal(&reading, &seal, key, error) != STATUS_OK)
        status = error_prefix(error, "%s", input_name(input));
    sha256_free(&reading.digest);
    buffer_free(&reading.text);
    arena_free(&reading.arena);
    return status;
}
