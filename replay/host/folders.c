/* The files below a folder. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/text_map.h"
#include "replay/host/native.h"

struct descent {
    folder_visitor *visit;
    void *context;
    const bool *stopped;
    struct buffer path;
    struct text_map visited; /* by device and inode, since links may lead to one twice */
    struct arena arena;
};

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as LIMIT_FOLDER_DEPTH
static enum status descend(struct descent *descent, const char *name, int depth,
                           struct error *error)
{
    if (depth > 0 && descent->path.bytes[descent->path.size - 1] != '/')
        buffer_add_byte(&descent->path, '/');
    buffer_add_text(&descent->path, name);
    const char *path = buffer_text(&descent->path);
    if (descent->path.failed)
        return error_memory(error);
    struct stat file;
    if (stat(path, &file) != 0) /* a link that leads nowhere is no log */
        return errno == ENOENT || errno == ELOOP
                   ? STATUS_OK
                   : descent->visit(descent->context, path, 0, errno, error);
    if (S_ISREG(file.st_mode))
        return descent->visit(descent->context, path, (size_t)file.st_size, 0, error);
    if (!S_ISDIR(file.st_mode) || store_is_folder(path))
        return STATUS_OK;
    if (depth == LIMIT_FOLDER_DEPTH)
        return descent->visit(descent->context, path, 0, FOLDER_TOO_DEEP, error);

    const char *key =
        arena_format(&descent->arena, "%jx:%jx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
    if (key && text_map_find(&descent->visited, key))
        return STATUS_OK;
    if (!key || !text_map_put(&descent->visited, key, 0))
        return error_memory(error);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_shown, by_bytes);
    if (count < 0)
        return descent->visit(descent->context, path, 0, errno, error);
    size_t size = descent->path.size;
    enum status status = STATUS_OK;
    for (int i = 0; i < count; i++) {
        if (status == STATUS_OK && !*descent->stopped)
            status = descend(descent, entries[i]->d_name, depth + 1, error);
        descent->path.size = size;
        free(entries[i]);
    }
    free(entries);
    return status;
}

enum status walk_folder(const char *path, folder_visitor *visit, void *context, const bool *stopped,
                        struct error *error)
{
    struct descent descent = {.visit = visit, .context = context, .stopped = stopped};
    enum status status = descend(&descent, path, 0, error);
    buffer_free(&descent.path);
    text_map_free(&descent.visited);
    arena_free(&descent.arena);
    return status;
}
