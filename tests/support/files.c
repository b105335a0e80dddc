#include "tests/support/files.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/memory.h"

enum { OPEN_FOLDERS = 16 };

static struct arena kept;

static void require(bool condition, const char *what)
{
    if (!condition) {
        perror(what);
        abort();
    }
}

const char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(&kept, format, arguments);
    va_end(arguments);
    require(text, format);
    return text;
}

char *test_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    require(file && fstat(fileno(file), &status) == 0, path);
    size_t length = (size_t)status.st_size;
    char *bytes = arena_allocate(&kept, length + 1);
    require(bytes && fread(bytes, 1, length, file) == length && fclose(file) == 0, path);
    if (size)
        *size = length;
    return bytes;
}

void test_write(const char *path, const char *text)
{
    test_write_bytes(path, text, strlen(text));
}

void test_write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && (size == 0 || fwrite(bytes, 1, size, file) == size) && fclose(file) == 0, path);
}

const char *const *test_glob(const char *pattern)
{
    glob_t found;
    require(glob(pattern, GLOB_ERR, NULL, &found) == 0, test_format("nothing matches %s", pattern));
    const char **paths = arena_allocate(&kept, (found.gl_pathc + 1) * sizeof *paths);
    require(paths, pattern);
    for (size_t i = 0; i < found.gl_pathc; i++)
        paths[i] = test_format("%s", found.gl_pathv[i]);
    globfree(&found);
    return paths;
}

const char *test_make_scratch(void)
{
    const char *parent = getenv("TMPDIR");
    char *path = arena_format(&kept, "%s/dunelog-test-XXXXXX", parent && *parent ? parent : "/tmp");
    require(path && mkdtemp(path), "a scratch folder");
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where)
{
    (void)status, (void)kind, (void)where;
    remove(path);
    return 0;
}

void test_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
