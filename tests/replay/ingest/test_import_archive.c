/* Later and older exports of one archive. An archive here is a tree of saves, each with one event
 * and a parent; an export is the path from the first save to one of them. */
#include <stdlib.h>

#include "core/limits.h"
#include "replay/ingest/import_archive.h"
#include "tests/support/test.h"

enum { MOST_SAVES = 6000 };

static struct {
    int parents[MOST_SAVES];
    int saves; /* the first is the header */
    struct game_log stored;
    struct arena arena;
    struct checker checker;
    struct archive_changes changes;
    struct error error;
} world = {.saves = 1}; /* NOLINT(*-avoid-non-const-global-variables) */

static int play(int parent, int count)
{
    for (; count > 0; count--) {
        world.parents[world.saves] = parent;
        parent = world.saves++;
    }
    return parent;
}

/* All 20 counters go back and forth, so no two steps are possible in another order. */
static struct event event_of(int save, int depth)
{
    static const struct move moves[] = {
        {.faction = FACTION_GUILD, .from = PLACE_ARRAKIS, .to = PLACE_JUNCTION, .normal = 20},
        {.faction = FACTION_GUILD, .from = PLACE_JUNCTION, .to = PLACE_ARRAKIS, .normal = 20}};
    struct event event = {.type = EVENT_FORCES,
                          .forces = {.cause = CAUSE_OTHER, .moves = {&moves[depth % 2], 1}}};
    if (save == 0)
        event = (struct event){.type = EVENT_GAME,
                               .game = {.id = "g",
                                        .mode = MODE_BASIC,
                                        .factions = {2, {FACTION_GUILD, FACTION_FREMEN}}}};
    event.text = arena_format(&world.arena, "%d", save);
    event.key = arena_format(&world.arena, "%d-%024x", save + 1, save);
    return event;
}

static int depth_of(int save)
{
    int depth = 0;
    for (; save > 0; save = world.parents[save])
        depth++;
    return depth;
}

/* Imports the path to `last`, from an archive that held `edition` saves. */
static enum status import(int last, int edition)
{
    struct game_log archive = {.keyed = true, .edition = (uint32_t)edition};
    archive.count = (size_t)depth_of(last) + 1;
    archive.events = arena_allocate(&world.arena, archive.count * sizeof *archive.events);
    for (int depth = (int)archive.count - 1; depth >= 0; depth--, last = world.parents[last])
        archive.events[depth] = event_of(last, depth);
    if (world.stored.count == 0)
        game_log_add(&world.stored, archive.events, 0, &world.error);
    world.changes = (struct archive_changes){0};
    return import_archive(&world.stored, &archive, &world.checker, &world.changes, &world.error);
}

/* A rewind is a save too, though it gives no event. */
static void import_latest(int last)
{
    EXPECT(import(last, ++world.saves) == STATUS_OK, "%s", world.error.message);
}

static void add_local(struct event event)
{
    ck_assert_int_eq(game_log_add(&world.stored, &event, 0, &world.error), STATUS_OK);
}

/* The texts of the corrected log, which must have been possible at every step, with no key twice.
 */
static const char *timeline(void)
{
    struct buffer texts = {0};
    struct text_map keys = {0};
    struct history history = {0};
    EXPECT(checker_check(&world.checker, &world.stored, &world.error) == STATUS_OK, "%s",
           world.error.message);
    for (size_t seq = 0; seq < world.stored.count; seq++) {
        const char *key = world.stored.events[seq].key;
        EXPECT(!key || (!text_map_find(&keys, key) && text_map_put(&keys, key, seq)), "%s", key);
    }
    history_build(&history, &world.stored, world.stored.count, &world.error);
    for (size_t i = 1; i < history.count; i++) {
        if (history.entries[i].event)
            buffer_format(&texts, "%s%s", texts.size > 0 ? " " : "",
                          history.entries[i].event->text);
    }
    const char *kept = test_format("%s", buffer_text(&texts));
    buffer_free(&texts);
    text_map_free(&keys);
    history_free(&history);
    return kept;
}

static const char *path_to(int save)
{
    if (save == 0)
        return "";
    return test_format("%s%s%d", path_to(world.parents[save]), world.parents[save] ? " " : "",
                       save);
}

/* Any run of plays, rewinds and returns to undone saves leaves the archive's own timeline, and any
 * earlier export imported afterwards changes nothing. */
TEST_LOOP(follows_any_tree_of_saves, 8)
{
    struct random random = {(uint64_t)_i};
    int lasts[40];
    int editions[LENGTH(lasts)];
    int played[200] = {0};
    int played_count = 1;
    int last = 0;
    for (int round = 0; round < (int)LENGTH(lasts); round++) {
        if (random_one_in(&random, 2))
            last = played[random_below(&random, played_count)];
        for (int more = random_below(&random, 4); more > 0; more--)
            played[played_count++] = last = play(last, 1);
        lasts[round] = last;
        editions[round] = ++world.saves;
        if (random_one_in(&random, 4))
            continue;
        EXPECT(import(last, world.saves) == STATUS_OK, "%s", world.error.message);
        ck_assert_str_eq(timeline(), path_to(last));

        /* An earlier export can only be known as such by a later save that left a trace. */
        int older = random_below(&random, round + 1);
        size_t count = world.stored.count;
        bool traced = world.stored.events[count - 1].key &&
                      strtol(world.stored.events[count - 1].key, NULL, 10) >= editions[older];
        if (older == round || traced) {
            ck_assert_int_eq(import(lasts[older], editions[older]), STATUS_OK);
            ck_assert_uint_eq(world.stored.count, count);
        }
    }
}

/* A judge's note and correction outlast a rewind past them, and the correction returns with its
 * event. */
TEST(local_events_stay)
{
    int first = play(0, 3);
    import_latest(first);
    struct event better = event_of(3, 3);
    better.text = "better";
    better.key = NULL;
    add_local((struct event){.type = EVENT_NOTE, .text = "note", .key = "99-abcdef01"});
    add_local(
        (struct event){.type = EVENT_CORRECTION, .text = "why", .correction = {3, false, &better}});
    import_latest(play(first, 1));
    ck_assert_str_eq(timeline(), "1 2 better note 5");
    import_latest(play(1, 1));
    ck_assert_str_eq(timeline(), "1 note 7");
    ck_assert_int_eq(world.changes.voided, 3);
    import_latest(first);
    ck_assert_str_eq(timeline(), "1 2 better note");
    ck_assert_int_eq(world.changes.restored, 2);
}

/* What a judge rewound stays undone, though the archive still has it. */
TEST(a_local_rewind_stays)
{
    int last = play(0, 3);
    import_latest(last);
    add_local((struct event){.type = EVENT_REWIND, .rewind = {1}});
    import_latest(play(last, 1));
    ck_assert_str_eq(timeline(), "1 5");
}

/* A local move that the archive's tail cannot follow is a conflict that names the step. */
TEST(an_impossible_tail_is_a_conflict)
{
    import_latest(play(0, 1));
    struct event local = event_of(9, 2);
    local.key = NULL;
    add_local(local);
    ck_assert_int_eq(import(play(1, 1), world.saves + 1), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(world.error.message, "conflict with what was appended here"));
    ck_assert_ptr_nonnull(strstr(world.error.message, "the archive's event 2"));
}

/* Undoing more events than there may be amendments takes one rewind, which keeps the judge's note;
 * and all of it can still come back. */
TEST(a_long_undo_fits_the_limit)
{
    int far = play(0, LIMIT_AMENDMENTS + 100);
    import_latest(far);
    add_local((struct event){.type = EVENT_NOTE, .text = "note", .key = "mine"});
    int near = play(2, 1);
    import_latest(near);
    ck_assert_str_eq(timeline(), test_format("1 2 note %d", near));
    ck_assert_int_eq(world.changes.voided, far - 2);
    import_latest(far);
    ck_assert_ptr_nonnull(strstr(timeline(), test_format(" %d %d", far - 1, far)));
    ck_assert_uint_eq(world.checker.amendments, 2);
    size_t count = world.stored.count;
    import_latest(far);
    ck_assert_uint_eq(world.stored.count, count);
}
