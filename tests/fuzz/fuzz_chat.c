/* Any bytes as lines that were copied from a chat. What is kept of a line is a part of it. */
#include <stdlib.h>
#include <string.h>

#include "log/formats/notation/chat.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct chat chat = {0};
    for (size_t start = 0, end = 0; start < size; start = end + 1) {
        const uint8_t *newline = memchr(data + start, '\n', size - start);
        end = newline ? (size_t)(newline - data) : size;
        /* A copy of its own, so that the sanitizer sees a read past either end. */
        char *line = malloc(end - start + (end == start));
        if (!line)
            abort();
        memcpy(line, data + start, end - start);
        struct span kept = chat_unwrap(&chat, (struct span){line, end - start});
        if (kept.bytes < line || kept.bytes + kept.size > line + (end - start))
            abort();
        free(line);
        size_t ahead = size - end < CHAT_AHEAD_BYTES ? size - end : CHAT_AHEAD_BYTES;
        (void)chat_follows_name((struct span){(const char *)data + end, ahead});
    }
    return 0;
}
