#include "log/store/carve.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "log/store/pages.h"

enum { SAMPLED_PAGES = 256, USUAL_PAGE_BYTES = 4096 };

struct scan {
    struct carving *carving;
    size_t file_size, page_size, pages;
    uint8_t *currency; /* of each page */
    bool lacks_memory;
};

/* Any page may be lost, the first two as well, so this goes by how many know their own number. */
static size_t guess_page_size(int descriptor)
{
    size_t best = USUAL_PAGE_BYTES;
    size_t best_fits = 0;
    for (size_t size = LEAST_PAGE_BYTES; size <= MOST_PAGE_BYTES; size *= 2) {
        size_t fits = 0;
        struct page_header header;
        for (size_t page = 1; page < SAMPLED_PAGES; page++)
            fits +=
                read_at(descriptor, &header, sizeof header, page * size) && header.number == page;
        best = fits > best_fits ? size : best;
        best_fits = fits > best_fits ? fits : best_fits;
    }
    return best;
}

/* What cannot be read is zeros. Returns whether it is a branch or a leaf with a sound header. */
static bool read_page(const struct scan *scan, size_t number, uint8_t *page,
                      struct page_header *header)
{
    ssize_t size =
        pread(scan->carving->descriptor, page, scan->page_size, (off_t)(number * scan->page_size));
    size_t read = size > 0 ? (size_t)size : 0;
    memset(page + read, 0, scan->page_size - read);
    memcpy(header, page, sizeof *header);
    return header->number == number &&
           (header->flags == PAGE_LEAF || header->flags == PAGE_BRANCH) && header->lower % 2 == 0 &&
           header->lower <= header->upper && header->upper <= scan->page_size;
}

/* A leaf's node, and where its value lies in the file. */
struct leaf_node {
    struct node node;
    MDB_val key;
    size_t offset;
};

static bool read_node(const struct scan *scan, const uint8_t *page, size_t number, size_t start,
                      struct leaf_node *found)
{
    if (start + sizeof found->node > scan->page_size)
        return false;
    memcpy(&found->node, page + start, sizeof found->node);
    const struct node *node = &found->node;
    size_t value = start + sizeof *node + node->key_size;
    bool overflows = node->flags == NODE_OVERFLOWS;
    if (node->key_size == 0 || node->key_size > ID_BYTES || node->flags > NODE_TABLE ||
        node->size > scan->file_size ||
        value + (overflows ? sizeof(size_t) : node->size) > scan->page_size)
        return false;
    found->key = value_of(page + start + sizeof *node, node->key_size);
    found->offset = number * scan->page_size + value;
    if (!overflows)
        return true;
    size_t first = 0;
    memcpy(&first, page + value, sizeof first);
    found->offset = first * scan->page_size + sizeof(struct page_header);
    return first < scan->pages;
}

static bool read_record(struct carving *carving, const struct carved *carved)
{
    buffer_clear(&carving->record);
    return buffer_reserve(&carving->record, carved->size) &&
           read_at(carving->descriptor, carving->record.bytes, carved->size, carved->offset);
}

bool carved_read(struct carving *carving, const struct carved *carved, MDB_val *payload)
{
    return read_record(carving, carved) &&
           record_unwrap(carved->table, carved->key, value_of(carving->record.bytes, carved->size),
                         payload);
}

bool carved_head(struct carving *carving, const struct carved *carved, struct head *head)
{
    return read_record(carving, carved) &&
           head_read(carved->key, value_of(carving->record.bytes, carved->size), head);
}

/* Keeps the node's record if its checksum holds in some table. Stored rows are not worth saving. */
static void keep_record(struct scan *scan, const struct leaf_node *found, size_t page, bool in_leaf)
{
    struct carving *carving = scan->carving;
    struct carved carved = {.key = found->key,
                            .offset = found->offset,
                            .size = found->node.size,
                            .page = page,
                            .in_leaf = in_leaf};
    uint8_t size[RECORD_SIZE_BYTES];
    if (carved.size < ENVELOPE_BYTES ||
        !read_at(carving->descriptor, size, sizeof size, carved.offset) ||
        number_read(size, sizeof size) != carved.size - ENVELOPE_BYTES)
        return;
    if (!read_record(carving, &carved)) {
        scan->lacks_memory |= carving->record.failed;
        return;
    }
    MDB_val payload;
    while (carved.table < TABLE_COUNT &&
           !record_unwrap(carved.table, carved.key, value_of(carving->record.bytes, carved.size),
                          &payload))
        carved.table++;
    if (carved.table == TABLE_COUNT || carved.table == TABLE_ROWS)
        return;
    carved.key = value_of(arena_text(&carving->arena, carved.key.mv_data, carved.key.mv_size),
                          carved.key.mv_size);
    if (carved.key.mv_data &&
        ARRAY_RESERVE(carving->records, carving->capacity, carving->count + 1))
        carving->records[carving->count++] = carved;
    else
        scan->lacks_memory = true;
}

/* A leaf whose slots all lead to nodes is read by them, as its unused bytes may hold deleted ones.
 * In a page that is no sound leaf or branch, a node may start at any even offset. */
static void scan_page(struct scan *scan, size_t number, uint8_t *page)
{
    struct page_header header;
    struct leaf_node found;
    bool sound = read_page(scan, number, page, &header) && header.lower > sizeof header;
    if (sound && header.flags == PAGE_BRANCH)
        return;
    for (size_t slot = sizeof header; sound && slot < header.lower; slot += sizeof(uint16_t))
        sound = read_node(scan, page, number, page_slot(page, slot), &found);
    for (size_t slot = sizeof header; sound && slot < header.lower; slot += sizeof(uint16_t)) {
        read_node(scan, page, number, page_slot(page, slot), &found);
        keep_record(scan, &found, number, true);
    }
    for (size_t start = 0; !sound && start < scan->page_size; start += 2) {
        if (read_node(scan, page, number, start, &found))
            keep_record(scan, &found, number, false);
    }
}

/* ---- Which pages are the last commit's ---- */

static void mark_free_pages(struct scan *scan, const struct leaf_node *found)
{
    struct carving *carving = scan->carving;
    size_t page = 0;
    size_t count = 0;
    if (found->node.size < sizeof count ||
        !read_record(carving, &(struct carved){.offset = found->offset, .size = found->node.size}))
        return;
    memcpy(&count, carving->record.bytes, sizeof count);
    for (size_t i = 1; i <= count && count < found->node.size / sizeof count; i++) {
        memcpy(&page, carving->record.bytes + i * sizeof page, sizeof page);
        if (page < scan->pages)
            scan->currency[page] = STALE;
    }
}

/* Marks a tree's pages, and those of the tables in it or of the free pages that it lists. Returns
 * whether it got to them all. */
static bool follow_tree(struct scan *scan, size_t number, unsigned depth, bool lists_free)
{
    if (number >= scan->pages || depth > MOST_DEPTH || scan->currency[number] != UNPLACED)
        return number == NO_PAGE;
    uint8_t *page = malloc(scan->page_size);
    struct page_header header;
    scan->lacks_memory |= !page;
    bool sound = page && read_page(scan, number, page, &header);
    bool whole = sound && header.lower > sizeof header;
    scan->currency[number] = sound ? CURRENT : UNPLACED;
    for (size_t slot = sizeof header; sound && slot < header.lower; slot += sizeof(uint16_t)) {
        size_t start = page_slot(page, slot);
        struct leaf_node found;
        struct tree table;
        if (header.flags == PAGE_BRANCH && start + sizeof found.node <= scan->page_size) {
            memcpy(&found.node, page + start, sizeof found.node);
            whole &= follow_tree(scan, node_child(found.node), depth + 1, lists_free);
        } else if (!read_node(scan, page, number, start, &found)) {
            whole = false;
        } else if (lists_free) {
            mark_free_pages(scan, &found);
        } else if (found.node.flags == NODE_TABLE) {
            whole &= read_at(scan->carving->descriptor, &table, sizeof table, found.offset) &&
                     follow_tree(scan, table.root, depth + 1, false);
        }
    }
    free(page);
    return whole;
}

/* Takes the summary on that page, or with NO_PAGE the latest anywhere. Returns its page. */
static size_t choose_summary(struct carving *carving, size_t page)
{
    size_t chosen = page;
    for (const struct carved *carved = carving->records; carved < carving->records + carving->count;
         carved++) {
        struct summary summary;
        uint32_t format = 0;
        bool sound = carved->table == TABLE_MAIN && read_record(carving, carved) &&
                     summary_read(value_of(carving->record.bytes, carved->size), &summary, &format);
        carving->newest_format = format > carving->newest_format ? format : carving->newest_format;
        if (sound && (page == NO_PAGE || page == carved->page) &&
            (!carving->has_summary || summary.commits > carving->summary.commits)) {
            carving->summary = summary;
            carving->has_summary = true;
            chosen = carved->page;
        }
    }
    return chosen;
}

static bool is_marked(const struct scan *scan, const struct carved *carved)
{
    return carved->in_leaf && scan->currency[carved->page] == CURRENT;
}

/* Whether some game's record is of a later commit than the marked pages are. */
static bool has_later_game(const struct scan *scan)
{
    struct carving *carving = scan->carving;
    const struct carved *end = carving->records + carving->count;
    for (const struct carved *carved = carving->records; carved < end; carved++) {
        struct head head;
        struct head marked;
        if (carved->table != TABLE_GAMES || is_marked(scan, carved) ||
            !carved_head(carving, carved, &head))
            continue;
        if (head.game.number >= carving->summary.numbers)
            return true;
        for (const struct carved *other = carved_find(carving, TABLE_GAMES, carved->key);
             other < end && other->table == TABLE_GAMES && same_bytes(other->key, carved->key);
             other++) {
            if (is_marked(scan, other) && carved_head(carving, other, &marked) &&
                marked.game.number == head.game.number && marked.game.count < head.game.count)
                return true;
        }
    }
    return false;
}

/* Counts the current records of games, which a whole tree has as many of as its summary says. */
static bool has_every_game(const struct scan *scan)
{
    const struct carving *carving = scan->carving;
    uint64_t games = 0;
    for (size_t i = 0; i < carving->count; i++)
        games += carving->records[i].table == TABLE_GAMES && is_marked(scan, &carving->records[i]);
    return carving->has_summary && games == carving->summary.games;
}

static void place_records(struct scan *scan)
{
    struct carving *carving = scan->carving;
    struct meta meta;
    bool has_meta = pages_newest(carving->descriptor, &meta);
    memset(scan->currency, UNPLACED, scan->pages);
    bool knows_free = has_meta && follow_tree(scan, meta.free.root, 0, true);
    size_t root = choose_summary(carving, has_meta ? meta.main.root : NO_PAGE);
    bool whole = follow_tree(scan, root, 0, false) && has_every_game(scan);
    if (!has_meta && has_later_game(scan)) {
        memset(scan->currency, UNPLACED, scan->pages);
        carving->has_summary = whole = false;
    }
    for (struct carved *carved = carving->records; carved < carving->records + carving->count;
         carved++) {
        bool is_stale = scan->currency[carved->page] == STALE ||
                        (whole && !is_marked(scan, carved)) ||
                        (has_meta && carved->page > meta.last_page);
        bool is_current = is_marked(scan, carved) || (knows_free && carved->in_leaf);
        carved->currency = is_current ? CURRENT : UNPLACED;
        carved->currency = is_stale ? STALE : carved->currency;
    }
}

static int by_key(const struct carved *a, const struct carved *b)
{
    if (a->table != b->table)
        return a->table < b->table ? -1 : 1;
    size_t shared = a->key.mv_size < b->key.mv_size ? a->key.mv_size : b->key.mv_size;
    int order = memcmp(a->key.mv_data, b->key.mv_data, shared);
    return order != 0 ? order : (a->key.mv_size > shared) - (b->key.mv_size > shared);
}

static int by_key_and_currency(const void *first, const void *second)
{
    const struct carved *a = first;
    const struct carved *b = second;
    int order = by_key(a, b);
    if (order == 0)
        order = (int)b->currency - (int)a->currency;
    return order != 0 ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

const struct carved *carved_find(const struct carving *carving, enum table table, MDB_val key)
{
    const struct carved *low = carving->records;
    for (size_t left = carving->count; left > 0; left /= 2) {
        if (by_key(low + left / 2, &(struct carved){.table = table, .key = key}) < 0) {
            low += left / 2 + 1;
            left--;
        }
    }
    return low;
}

enum status carve(struct carving *carving, struct error *error)
{
    struct stat file = {0};
    fstat(carving->descriptor, &file);
    struct scan scan = {.carving = carving,
                        .file_size = (size_t)file.st_size,
                        .page_size = guess_page_size(carving->descriptor)};
    scan.pages = (scan.file_size + scan.page_size - 1) / scan.page_size;
    scan.currency = malloc(scan.pages + 1);
    uint8_t *page = malloc(scan.page_size);
    scan.lacks_memory =
        !scan.currency || !page || !ARRAY_RESERVE(carving->records, carving->capacity, 1);
    for (size_t number = META_PAGES; number < scan.pages && !scan.lacks_memory; number++)
        scan_page(&scan, number, page);
    if (!scan.lacks_memory) {
        qsort(carving->records, carving->count, sizeof *carving->records, by_key_and_currency);
        place_records(&scan);
        qsort(carving->records, carving->count, sizeof *carving->records, by_key_and_currency);
    }
    free(page);
    free(scan.currency);
    return scan.lacks_memory ? error_memory(error) : STATUS_OK;
}

void carving_free(struct carving *carving)
{
    free(carving->records);
    buffer_free(&carving->record);
    arena_free(&carving->arena);
}
