/* Any bytes as a manifest. The checksum would stop nearly all of them at the trailer, so the lines
 * that were taken before any error are parsed in full as well. */
#include <stdlib.h>

#include "log/io/input.h"
#include "replay/freeze/manifest.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct input *input = NULL;
    if (input_open_memory(&input, "fuzz", data, size, &error) != STATUS_OK)
        abort();
    struct manifest manifest = {0};
    if (manifest_read(&manifest, input, NULL, &error) == STATUS_FAILED)
        abort();

    struct manifest_game game = {0};
    for (size_t i = 0; i < manifest.count; i++) {
        const struct manifest_entry *entry = &manifest.entries[i];
        enum status status = manifest_load(&manifest, entry, &game, &error);
        if (status == STATUS_FAILED || manifest_find(&manifest, entry->id) != entry ||
            (status == STATUS_OK && frozen_tree_count(&game.trees[LOG_TREE]) != entry->events))
            abort();
    }
    manifest_game_free(&game);
    manifest_free(&manifest);
    input_close(input);
    return 0;
}
