/* Salvage of a store with each of its pages zeroed in turn. */
#include <stdio.h>
#include <stdlib.h>

#include "log/store/internal.h"
#include "log/store/pages.h"
#include "tests/log/samples.h"
#include "tests/support/test.h"

enum { GAMES = 48, REMOVED = 7, REPLACED = 20, LONG_GAME = 5 };

struct original {
    char *bytes;
    size_t size, page_size;
    uint64_t numbers[GAMES];
};

struct salvaged {
    size_t counts[GAMES], had[GAMES];
    bool named[GAMES], has_ruleset;
    struct salvage_losses losses;
};

static const char *id_of(int game)
{
    return test_format("a-game-with-a-rather-long-id-%03d", game);
}

static size_t count_of(int game)
{
    return game == LONG_GAME ? 400 : 3 + ((size_t)game * 7 % 40);
}

static void remove_game(struct store *store, const char *id)
{
    struct error error;
    struct store_game game;
    struct store_batch batch = {0};
    ck_assert(!store_find(store, id, &game, &error));
    ck_assert(!store_batch_remove(&batch, id, &game, &error));
    ck_assert(!store_commit(store, &batch, &error));
    ck_assert_int_eq(store_batch_outcome(&batch, 0), STORE_WRITTEN);
    store_batch_free(&batch);
}

/* Made in many commits, so that free pages hold older copies, and games that are gone. */
static struct original make_original(void)
{
    struct error error;
    struct store *store = sample_open();
    enum store_outcome outcome = STORE_UNCHANGED;
    ck_assert(!store_add_ruleset(store, &(struct store_ruleset){"house", "a=1"}, &outcome, &error));
    for (int game = 0; game < GAMES; game++)
        sample_store(store, id_of(game), 0,
                     game == REPLACED ? 60 : count_of(game) - (game % 3 == 0));
    remove_game(store, id_of(REPLACED));
    sample_store(store, id_of(REPLACED), 0, count_of(REPLACED));
    for (int game = 0; game < GAMES; game += 3)
        sample_store(store, id_of(game), count_of(game) - 1, count_of(game));
    remove_game(store, id_of(REMOVED));
    sample_expect_sound(store, GAMES - 1);
    struct original original = {.page_size = store->page_size};
    for (int game = 0; game < GAMES; game++) {
        struct store_game found;
        ck_assert(!store_find(store, id_of(game), &found, &error));
        original.numbers[game] = found.number;
    }
    store_close(store);
    original.bytes = test_read(SAMPLE_DATA, &original.size);
    return original;
}

static enum status take_ruleset(void *context, const struct store_ruleset *ruleset,
                                struct error *error)
{
    (void)error;
    ck_assert_str_eq(ruleset->name, "house");
    ck_assert_str_eq(ruleset->text, "a=1");
    ((struct salvaged *)context)->has_ruleset = true;
    return STATUS_OK;
}

static enum status take_game(void *context, const char *id, const struct game_log *log, size_t had,
                             struct error *error)
{
    (void)error;
    struct salvaged *salvaged = context;
    long game = strtol(strrchr(id, '-') + 1, NULL, 10);
    EXPECT(!salvaged->named[game], "%s came twice", id);
    EXPECT(log->count == 0 || sample_matches(log, id, log->count), "%s has other events", id);
    salvaged->named[game] = true;
    salvaged->counts[game] = log->count;
    salvaged->had[game] = had;
    return STATUS_OK;
}

/* Salvages the file cut to `size` with some bytes zeroed, and sees that it is left so. */
static struct salvaged salvage_with(const struct original *original, size_t size, size_t start,
                                    size_t zeros)
{
    struct error error;
    struct salvaged salvaged = {0};
    char *bytes = malloc(original->size);
    memset((char *)memcpy(bytes, original->bytes, original->size) + start, 0, zeros);
    test_write_bytes(SAMPLE_DATA, bytes, size);
    EXPECT(!store_salvage(SAMPLE_FOLDER, &(struct salvage_plan){&salvaged, take_ruleset, take_game},
                          &salvaged.losses, &error),
           "%s", error.message);
    ck_assert_mem_eq(test_read(SAMPLE_DATA, NULL), bytes, size);
    free(bytes);
    return salvaged;
}

static bool is_whole(const struct salvaged *salvaged, int game)
{
    return game == REMOVED
               ? !salvaged->named[game]
               : salvaged->counts[game] == count_of(game) && salvaged->had[game] == count_of(game);
}

/* Whether a leaf holds the game's record or a block of it. An overflow's pages hold one note. */
static bool has_bytes_on(const struct original *original, size_t number, int game)
{
    const uint8_t *page = (const uint8_t *)original->bytes + (number * original->page_size);
    struct page_header header;
    memcpy(&header, page, sizeof header);
    if (header.number != number || header.flags == PAGE_OVERFLOW)
        return true;
    for (size_t slot = sizeof header; header.flags == PAGE_LEAF && slot < header.lower; slot += 2) {
        struct node node;
        memcpy(&node, page + page_slot(page, slot), sizeof node);
        MDB_val key = value_of(page + page_slot(page, slot) + sizeof node, node.key_size);
        if (same_bytes(key, value_of_text(id_of(game))) ||
            (key.mv_size == BLOCK_KEY_BYTES && block_number(key) == original->numbers[game]))
            return true;
    }
    return false;
}

/* So a meta, branch or summary page costs none. No loss is silent, and no removed game returns. */
TEST(a_zeroed_page_costs_only_games_with_bytes_on_it)
{
    struct original original = make_original();
    size_t cut = 0;
    size_t lost = 0;
    for (size_t page = 0; page < original.size / original.page_size; page++) {
        struct salvaged salvaged =
            salvage_with(&original, original.size, page * original.page_size, original.page_size);
        struct page_header header;
        memcpy(&header, original.bytes + (page * original.page_size), sizeof header);
        int harmed = 0;
        for (int game = 0; game < GAMES; game++) {
            if (is_whole(&salvaged, game))
                continue;
            EXPECT(game != REMOVED && has_bytes_on(&original, page, game), "page %zu cost game %d",
                   page, game);
            EXPECT(salvaged.named[game] &&
                       (salvaged.counts[game] < salvaged.had[game] || salvaged.had[game] == 0),
                   "page %zu cost game %d in silence: %zu of %zu", page, game,
                   salvaged.counts[game], salvaged.had[game]);
            ++*(salvaged.counts[game] > 0 ? &cut : &lost);
            harmed++;
        }
        EXPECT(harmed <= 1 || (header.number == page && header.flags == PAGE_LEAF), "page %zu",
               page);
        EXPECT(salvaged.has_ruleset != salvaged.losses.rulesets, "page %zu", page);
    }
    ck_assert_uint_gt(cut, 10);
    ck_assert_uint_gt(lost, 10);
}

TEST(both_meta_pages_cost_nothing)
{
    struct original original = make_original();
    struct salvaged salvaged =
        salvage_with(&original, original.size, 0, META_PAGES * original.page_size);
    for (int game = 0; game < GAMES; game++)
        EXPECT(is_whole(&salvaged, game), "game %d", game);
}

/* A game is called whole only if it is. */
TEST(a_truncated_file_gives_its_sound_starts)
{
    struct original original = make_original();
    for (size_t size = original.size / 2; size < original.size;
         size += (3 * original.page_size) + 1) {
        struct salvaged salvaged = salvage_with(&original, size, 0, 0);
        int kept = 0;
        for (int game = 0; game < GAMES; game++) {
            kept += salvaged.counts[game] > 0;
            EXPECT(salvaged.counts[game] == 0 || salvaged.counts[game] != salvaged.had[game] ||
                       is_whole(&salvaged, game),
                   "at %zu bytes game %d passes for whole", size, game);
        }
        ck_assert_int_gt(kept, GAMES / 4);
    }
}
