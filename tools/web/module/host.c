/* The host in a browser: SHA-256 and seals from the page's script, and the folder that it lends. */
#include "log/host.h"

#include <dirent.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

#include "tools/web/module/script.h"

/* In any other locale, wasi-libc's iconv writes before its buffer on meeting what is not ASCII. */
__attribute__((constructor)) static void choose_locale(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        abort();
}

static bool begin_digest(void **state)
{
    *state = *state ? *state : malloc(1);
    if (*state)
        script_digest_begin(*state);
    return *state != NULL;
}

static bool add_to_digest(void *state, const void *bytes, size_t size)
{
    script_digest_add(state, bytes, size);
    return true;
}

static bool end_digest(void *state, struct sha *digest)
{
    script_digest_end(state, digest->bytes);
    return true;
}

static enum status read_key(struct seal_key *key, const char *path, bool for_signing,
                            struct error *error)
{
    *key = (struct seal_key){0};
    if (for_signing)
        return host_lacks(error, "way to seal");
    if (!script_read_key(path, key->public_part))
        return error_input(error, "%s: expected an Ed25519 public key in PEM form", path);
    return STATUS_OK;
}

static enum status check_seal(const struct seal *seal, struct sha digest, bool *holds,
                              struct error *error)
{
    (void)error;
    struct seal_statement statement = seal_statement(digest);
    *holds = script_signed(seal->key, seal->signature, statement.text);
    return STATUS_OK;
}

/* The script's folder holds nothing but files. */
static enum status walk_folder(const char *folder, folder_visitor *visit, void *context,
                               const bool *stopped, struct error *error)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return visit(context, folder, 0, errno, error);
    struct arena arena = {0};
    enum status status = STATUS_OK;
    for (const struct dirent *entry = NULL;
         status == STATUS_OK && !*stopped && (entry = readdir(entries)) != NULL;) {
        const char *path = arena_format(&arena, "%s/%s", folder, entry->d_name);
        if (entry->d_name[0] != '.')
            status = path ? visit(context, path, SIZE_MAX, 0, error) : error_memory(error);
    }
    arena_free(&arena);
    closedir(entries);
    return status;
}

const struct host host = {
    .sha256 = {begin_digest, add_to_digest, end_digest, free},
    .seal = {read_key, check_seal},
    .walk_folder = walk_folder,
};
