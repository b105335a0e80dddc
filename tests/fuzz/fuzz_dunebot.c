/* Any bytes as a DuneBot archive. A fuzzer cannot see through base64, so input that starts with `#`
 * is taken as lines of an action's text, a tab and a snapshot, and is made into an archive here.
 * Other input is also read as bare snapshots. */
#include <openssl/evp.h>

#include "tests/fuzz/archive_check.h"
#include "tests/support/fuzz.h"

static void add_save(struct buffer *archive, const uint8_t *line, size_t size)
{
    const uint8_t *tab = memchr(line, '\t', size);
    if (!tab)
        return;
    buffer_add_text(archive, "{\"text\":\"");
    buffer_add(archive, line, (size_t)(tab - line));
    buffer_add_text(archive, "\",\"botDataBase64\":\"");
    if (!buffer_reserve(archive, 2 * size + 4))
        abort();
    archive->size += (size_t)EVP_EncodeBlock((unsigned char *)archive->bytes + archive->size,
                                             tab + 1, (int)(line + size - tab - 1));
    buffer_add_text(archive, "\"}\n");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer archive = {0};
    bool plain = size > 0 && data[0] == '#';
    for (size_t start = 0, end = 0; plain && start < size; start = end + 1) {
        const uint8_t *newline = memchr(data + start, '\n', size - start);
        end = newline ? (size_t)(newline - data) : size;
        add_save(&archive, data + start, end - start);
    }
    if (!plain)
        buffer_add(&archive, data, size);
    /* Once the snapshots have been read, nothing that they hold may stop the telling. */
    const char *bytes = buffer_text(&archive);
    for (int whole = 0; whole < 2; whole++) {
        if (check_archive(bytes, archive.size, ARCHIVE_DUNEBOT, whole) ||
            (!plain && check_archive(bytes, archive.size, ARCHIVE_DUNEBOT_BARE, whole)))
            abort();
    }
    buffer_free(&archive);
    return 0;
}
