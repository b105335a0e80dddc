/* The input as a data file, for salvage and the checks that read LMDB's pages, and as the payload
 * of a record. The record is wrapped with a right checksum, which a fuzzer would never find. */
#include <stdlib.h>
#include <sys/mman.h>

#include "log/store/carve.h"
#include "log/store/pages.h"
#include "tests/support/fuzz.h"

static void expect_same(MDB_val written, MDB_val payload)
{
    if (written.mv_size != payload.mv_size ||
        memcmp(written.mv_data, payload.mv_data, payload.mv_size) != 0)
        abort();
}

/* Whatever is accepted must be written back as the same bytes. */
static void read_as_records(MDB_val payload)
{
    MDB_val record = {ENVELOPE_BYTES + payload.mv_size, malloc(ENVELOPE_BYTES + payload.mv_size)};
    if (!record.mv_data)
        abort();
    struct head head;
    uint8_t head_bytes[HEAD_MOST_BYTES];
    record_wrap(record.mv_data, TABLE_GAMES, value_of_text("g"), payload);
    if (head_read(value_of_text("g"), record, &head))
        expect_same(head_write(&head, head_bytes), payload);

    struct summary summary;
    uint8_t summary_bytes[SUMMARY_MOST_BYTES];
    uint32_t format = 0;
    record_wrap(record.mv_data, TABLE_MAIN, value_of_text(SUMMARY_KEY), payload);
    if (summary_read(record, &summary, &format))
        expect_same(summary_write(&summary, summary_bytes), payload);
    free(record.mv_data);
}

static enum status take_game(void *context, const char *id, const struct game_log *log, size_t had,
                             struct error *error)
{
    (void)context, (void)error;
    if (log->count > 0 && (strcmp(game_log_id(log), id) != 0 || (had > 0 && log->count > had)))
        abort();
    return STATUS_OK;
}

static void read_as_file(const uint8_t *data, size_t size)
{
    int descriptor = memfd_create(DATA_FILE, MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, data, size) != (ssize_t)size)
        abort();
    char folder[] = "fuzzed";
    struct store store = {.folder = folder};
    struct error error;
    size_t used = 0;
    if (pages_check(&store, descriptor, &used, &error) == STATUS_OK) {
        struct meta metas[META_PAGES];
        memcpy(&metas[0], data, sizeof *metas);
        store.page_size = metas[0].free.page_size;
        memcpy(&metas[1], data + store.page_size, sizeof *metas);
        if (used > size)
            abort();
        pages_walk(&store, descriptor, &metas[metas[1].transaction > metas[0].transaction], &error);
    }
    struct salvage_losses losses;
    salvage_file(descriptor, folder, &(struct salvage_plan){.take_game = take_game}, &losses,
                 &error);
    close(descriptor);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_records(value_of(data, size));
    read_as_file(data, size);
    return 0;
}
