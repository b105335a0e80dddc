#include "tools/render/prose.h"

#include "core/base/memory.h"

void prose_put(const struct prose *to, struct passage passage, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    to->put(to->context, passage, arena_format_list(&arena, format, arguments));
    va_end(arguments);
    arena_free(&arena);
}
