/* The engine that defines this hash is JavaScript, which shows in three places: how bad UTF-8 is
 * mended, how paths sort, and how they are quoted. */
#include "replay/freeze/source_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/utf8.h"
#include "replay/api/request.h"
#include "replay/host/source_tree_git.h"

enum { READ_BYTES = 32 << 10 };

struct hashing {
    int root;
    struct buffer output, listing, text;
    const char **paths;
    size_t count, capacity;
    struct sha256 whole, file;
};

/* How many bytes one U+FFFD stands for: as many as could still have begun a character. */
static size_t broken_width(const char *bytes, size_t size)
{
    size_t width = 1;
    for (; width < size && width < 3; width++) {
        char completed[4] = {'\x80', '\x80', '\x80', '\x80'};
        memcpy(completed, bytes, width + 1);
        uint32_t code = 0;
        if (utf8_decode(completed, sizeof completed, &code) <= width)
            break;
    }
    return width;
}

static void add_mended(struct buffer *text, const char *bytes, size_t size)
{
    while (size > 0) {
        size_t taken = utf8_valid_size(bytes, size);
        buffer_add(text, bytes, taken);
        if (taken < size) {
            buffer_add_text(text, "\xef\xbf\xbd");
            taken += broken_width(bytes + taken, size - taken);
        }
        bytes += taken;
        size -= taken;
    }
}

/* UTF-16 sorts as UTF-8 does, but that U+E000 to U+FFFF, which start with these bytes, go last. */
static int utf16_rank(char byte)
{
    int value = (unsigned char)byte;
    return value == 0xee || value == 0xef ? value + 0x100 : value;
}

static int by_utf16(const void *first, const void *second)
{
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    for (; *a != '\0' && *a == *b; b++)
        a++;
    return utf16_rank(*a) - utf16_rank(*b);
}

static enum status list_paths(struct hashing *hashing, const char *folder, struct error *error)
{
    bool answered = false;
    TRY(git_ask(folder, GIT_FILES, &hashing->output, &answered, error));
    if (!answered)
        return error_input(error, "git cannot list its files; expected a git work tree (run "
                                  "`git status` there to see why)");
    add_mended(&hashing->listing, hashing->output.bytes, hashing->output.size);
    if (hashing->listing.failed)
        return error_memory(error);
    const char *listing = buffer_text(&hashing->listing);
    for (size_t at = 0; at < hashing->listing.size; at += strlen(listing + at) + 1) {
        if (!ARRAY_RESERVE(hashing->paths, hashing->capacity, hashing->count + 1))
            return error_memory(error);
        if (listing[at] != '\0')
            hashing->paths[hashing->count++] = listing + at;
    }
    if (hashing->count > 0)
        qsort(hashing->paths, hashing->count, sizeof *hashing->paths, by_utf16);
    return STATUS_OK;
}

static void add_quoted(struct buffer *text, const char *path)
{
    static const char plain[] = "\"\\\b\t\n\f\r";
    static const char escaped[] = "\"\\btnfr";
    buffer_add_byte(text, '"');
    for (; *path != '\0'; path++) {
        const char *special = strchr(plain, *path);
        if (special)
            buffer_format(text, "\\%c", escaped[special - plain]);
        else if ((unsigned char)*path < ' ')
            buffer_format(text, "\\u%04x", (unsigned)*path);
        else
            buffer_add_byte(text, *path);
    }
    buffer_add_byte(text, '"');
}

/* These two return 0 or an errno. */
static int hash_link(struct hashing *hashing, const char *path)
{
    char target[PATH_MAX];
    ssize_t size = readlinkat(hashing->root, path, target, sizeof target);
    if (size < 0)
        return errno;
    buffer_clear(&hashing->output);
    add_mended(&hashing->output, target, (size_t)size);
    sha256_add(&hashing->file, hashing->output.bytes, hashing->output.size);
    return hashing->output.failed ? ENOMEM : 0;
}

static int hash_file(struct hashing *hashing, const char *path)
{
    int file = openat(hashing->root, path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return errno;
    char bytes[READ_BYTES];
    ssize_t size = 0;
    while ((size = read(file, bytes, sizeof bytes)) > 0 || (size < 0 && errno == EINTR))
        sha256_add(&hashing->file, bytes, size > 0 ? (size_t)size : 0);
    int cause = size < 0 ? errno : 0;
    close(file);
    return cause;
}

/* Adds what follows a path's name to `text`. */
static enum status describe(struct hashing *hashing, const char *path, struct error *error)
{
    struct stat facts;
    int cause = fstatat(hashing->root, path, &facts, AT_SYMLINK_NOFOLLOW) == 0 ? 0 : errno;
    if (cause == ENOENT) {
        buffer_add_text(&hashing->text, "deleted");
        return STATUS_OK;
    }
    if (cause == 0 && !S_ISLNK(facts.st_mode) && !S_ISREG(facts.st_mode))
        return error_input(error, "`%s` is %s, so the tree has no hash",
                           error_excerpt_of(path).text,
                           S_ISDIR(facts.st_mode) ? "a folder (a submodule or a nested repository)"
                                                  : "neither a file nor a link");
    sha256_begin(&hashing->file);
    if (cause == 0)
        cause = S_ISLNK(facts.st_mode) ? hash_link(hashing, path) : hash_file(hashing, path);
    if (cause != 0) {
        error_write(error, cause == ENOTDIR || cause == EACCES ? STATUS_BAD_INPUT : STATUS_FAILED,
                    "cannot read `%s`: %s", error_excerpt_of(path).text, strerror(cause));
        return error->status;
    }
    buffer_format(&hashing->text, "[%u,\"%s\"]", (unsigned)facts.st_mode,
                  sha_text(sha256_end(&hashing->file)).text);
    return STATUS_OK;
}

static enum status hash_tree(struct hashing *hashing, struct source_tree *source,
                             const char *folder, struct error *error)
{
    TRY(list_paths(hashing, folder, error));
    sha256_begin(&hashing->whole);
    for (size_t i = 0; i < hashing->count; i++) {
        if (i > 0 && strcmp(hashing->paths[i], hashing->paths[i - 1]) == 0)
            continue;
        buffer_clear(&hashing->text);
        add_quoted(&hashing->text, hashing->paths[i]);
        TRY(describe(hashing, hashing->paths[i], error));
        if (hashing->text.failed)
            return error_memory(error);
        sha256_add(&hashing->whole, hashing->text.bytes, hashing->text.size);
        source->files++;
    }
    source->tree = sha256_end(&hashing->whole);
    if (hashing->whole.failed || hashing->file.failed)
        return error_memory(error);

    bool answered = false;
    TRY(git_ask(folder, GIT_HEAD, &hashing->output, &answered, error));
    const char *head = answered ? buffer_text(&hashing->output) : "";
    snprintf(source->commit, sizeof source->commit, "%.*s", (int)strspn(head, "0123456789abcdef"),
             head);
    return STATUS_OK;
}

enum status source_tree_hash(struct source_tree *source, const char *folder, struct error *error)
{
    *source = (struct source_tree){0};
    struct hashing hashing = {.root = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (hashing.root < 0)
        return error_input(error, "%s: cannot open the folder: %s", folder, strerror(errno));
    enum status status = hash_tree(&hashing, source, folder, error);
    close(hashing.root);
    buffer_free(&hashing.output);
    buffer_free(&hashing.listing);
    buffer_free(&hashing.text);
    free(hashing.paths);
    sha256_free(&hashing.whole);
    sha256_free(&hashing.file);
    return status == STATUS_OK ? STATUS_OK : error_prefix(error, "%s", folder);
}

struct source_row {
    const char *tree;
    int64_t files;
    const char *commit;
};

static const struct column source_columns[] = {
    COLUMN(source_row, tree, TEXT, NULL, 0),
    COLUMN(source_row, files, WIDE, NULL, 0),
    COLUMN(source_row, commit, TEXT, NULL, 0),
};

static const struct view source_view = {"source-tree", ROWS_OF(source)};

OPERATION(source_tree, "");

int dunelog_source_tree(dunelog_request *request, const char *folder)
{
    if (!request_start(request, &terms_source_tree, &source_view, 0))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct source_tree source;
    enum status status = folder ? source_tree_hash(&source, folder, &error)
                                : error_input(&error, "name the folder of a git work tree");
    if (status == STATUS_OK) {
        struct sha_text tree = sha_text(source.tree);
        struct source_row row = {tree.text, source.files, *source.commit ? source.commit : NULL};
        request_row(request, NULL, &row);
    }
    return request_end(request, status, &error);
}
