/* The manifest as a file: its bytes, what is refused, and what an older release's means now. */
#include <msgpack.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "log/io/input.h"
#include "replay/freeze/manifest.h"
#include "tests/support/operation.h"
#include "tests/support/test.h"

#define FIXTURES TEST_ROOT "/tests/fixtures/manifest/"

static struct outcome verify(const char *manifest, const char *options)
{
    return RUN_WITH(dunelog_verify, manifest, .text = test_read(FIXTURES "games.dune", NULL),
                    .options = options);
}

static const char *fresh_manifest(void)
{
    return RUN_WITH(dunelog_freeze, "-", .text = test_read(FIXTURES "games.dune", NULL)).output;
}

static enum status read_bytes(const char *bytes, size_t size, const struct seal_key *key)
{
    struct error error;
    struct input *input = NULL;
    struct manifest manifest = {0};
    TRY(input_open_memory(&input, "bytes", bytes, size, &error));
    enum status status = manifest_read(&manifest, input, key, &error);
    manifest_free(&manifest);
    input_close(input);
    return status;
}

/* The first release's manifests verify, sealed or not. They are never to be made again. */
TEST(the_fixtures_verify)
{
    struct outcome outcome = verify(FIXTURES "version-1.manifest", NULL);
    ck_assert_msg(outcome.status == DUNELOG_OK, "%s%s", outcome.rows, outcome.problems);
    test_write("key", test_read(FIXTURES "public.pem", NULL));
    outcome = verify(FIXTURES "version-1-sealed.manifest", "key=key");
    ck_assert_msg(outcome.status == DUNELOG_OK, "%s%s", outcome.rows, outcome.problems);
}

/* Files in any order, twice over, or a store, on any number of threads: the same bytes. */
TEST(the_same_games_give_the_same_bytes)
{
    ck_assert_int_eq(symlink(TEST_ROOT "/corpus/agreed", "a"), 0);
    ck_assert_int_eq(symlink(TEST_ROOT "/corpus/disputed", "b"), 0);
    struct outcome first = RUN_WITH(dunelog_freeze, "-", .targets = "a b", .options = "jobs=1");
    ck_assert_int_eq(first.status, DUNELOG_OK);
    struct outcome other = RUN_WITH(dunelog_freeze, "-", .targets = "b a b", .options = "jobs=3");
    ck_assert(strcmp(first.output, other.output) == 0);
    ck_assert_int_eq(RUN(dunelog_import, .targets = "b a").status, DUNELOG_OK);
    other = RUN_WITH(dunelog_freeze, "stored", .options = "all jobs=2");
    ck_assert_int_eq(other.status, DUNELOG_OK);
    ck_assert(strcmp(first.output, test_read("stored", NULL)) == 0);
    ck_assert_int_eq(RUN_WITH(dunelog_verify, "stored", .options = "jobs=2").status, DUNELOG_OK);
}

/* A refused game leaves the manifest that was there, and nothing beside it. */
TEST(a_failed_freeze_writes_nothing)
{
    test_write("manifest", "old");
    struct outcome outcome = RUN_WITH(dunelog_freeze, "manifest",
                                      .text = "game a basic atreides,fremen\n"
                                              "game b basic atreides,fremen\nrevival fremen 1\n");
    ck_assert_int_eq(outcome.status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(test_read("manifest", NULL), "old");
    outcome = RUN_WITH(dunelog_freeze, "/dev/full", .text = "game a basic atreides,fremen\n");
    ck_assert_int_eq(outcome.status, DUNELOG_FAILED);
}

/* `-o *.dune` names a log that is then no target; it is not replaced. An old manifest is. */
TEST(a_log_is_never_replaced)
{
    const char *game = "game a basic atreides,fremen\n";
    test_write("a.dune", game);
    ck_assert_int_eq(RUN_WITH(dunelog_freeze, "a.dune", .text = game).status, DUNELOG_BAD_INPUT);
    ck_assert_str_eq(test_read("a.dune", NULL), game);
    test_write("manifest", fresh_manifest());
    ck_assert_int_eq(RUN_WITH(dunelog_freeze, "manifest", .text = game).status, DUNELOG_OK);
    ck_assert_ptr_nonnull(strstr(test_read("manifest", NULL), "{\"games\":1,"));
}

/* Games come in falling order until their lines outgrow memory. They are sorted, and an altered
 * one is explained from a line that is in the spool's file. */
TEST(a_manifest_larger_than_its_memory)
{
    struct buffer games = {0};
    for (int i = 4000; i > 0; i--)
        buffer_format(&games, "game g%04d basic atreides,fremen\n", i);
    struct outcome outcome = RUN_WITH(dunelog_freeze, "manifest", .text = buffer_text(&games));
    ck_assert_int_eq(outcome.status, DUNELOG_OK);
    ck_assert_uint_gt(strlen(test_read("manifest", NULL)), SPOOL_MEMORY_BYTES);
    games.size -= strlen("\n");
    buffer_add_text(&games, ",guild\n");
    outcome = RUN_WITH(dunelog_verify, "manifest", .text = buffer_text(&games),
                       .columns = "game status seq");
    ck_assert_str_eq(outcome.rows, "g0001 mismatch 0\n");
    buffer_free(&games);
}

/* Cut anywhere before its last line ending, or with one bit of any byte flipped, it is refused. */
TEST(any_cut_or_edit_is_refused)
{
    test_write("manifest", fresh_manifest());
    size_t size = 0;
    char *bytes = test_read("manifest", &size);
    ck_assert_int_eq(read_bytes(bytes, size, NULL), STATUS_OK);
    for (size_t at = 0; at < size; at++) {
        EXPECT(at == size - 1 || read_bytes(bytes, at, NULL) == STATUS_BAD_INPUT, "cut at %zu", at);
        bytes[at] = (char)(bytes[at] ^ (1 << at % 7));
        EXPECT(read_bytes(bytes, size, NULL) == STATUS_BAD_INPUT, "byte %zu", at);
        bytes[at] = (char)(bytes[at] ^ (1 << at % 7));
    }
}

/* Any byte of a sealed manifest is changed, its line endings to each kind of space: it fails. */
TEST(any_changed_byte_breaks_the_seal)
{
    struct seal_key key;
    struct error error;
    ck_assert_int_eq(seal_key_read(&key, FIXTURES "public.pem", false, &error), STATUS_OK);
    size_t size = 0;
    char *bytes = test_read(FIXTURES "version-1-sealed.manifest", &size);
    ck_assert_int_eq(read_bytes(bytes, size, &key), STATUS_OK);
    ck_assert_int_eq(read_bytes(bytes, size - 1, &key), STATUS_BAD_INPUT);
    for (size_t at = 0; at < size; at++) {
        char kept = bytes[at];
        const char flipped[] = {(char)(kept ^ (at % 2 ? 0x20 : 1)), '\0'};
        const char *others = kept == '\n' ? "\r \t" : flipped;
        for (size_t i = 0; i == 0 || others[i] != '\0'; i++) {
            bytes[at] = others[i];
            EXPECT(read_bytes(bytes, size, &key) == STATUS_BAD_INPUT, "byte %zu", at);
        }
        bytes[at] = kept;
    }
}

/* Other inputs may have a BOM on any line, but a seal covers those bytes too. */
TEST(an_added_bom_breaks_the_seal)
{
    const char *text = test_read(FIXTURES "version-1-sealed.manifest", NULL);
    for (const char *feed = text; (feed = strchr(feed, '\n')); feed++) {
        char *edited =
            (char *)test_format("%.*s\xef\xbb\xbf%s", (int)(feed + 1 - text), text, feed + 1);
        ck_assert_int_eq(read_bytes(edited, strlen(edited), NULL), STATUS_BAD_INPUT);
    }
}

/* With a BOM and CRLF, in UTF-8 or UTF-16, an unsealed manifest is the same manifest. */
TEST_LOOP(windows_may_save_it, 2)
{
    struct buffer saved = {0};
    buffer_add_text(&saved, _i == 0 ? "\xef\xbb\xbf" : "\xff\xfe");
    for (const char *byte = fresh_manifest(); *byte != '\0'; byte++) {
        if (*byte == '\n')
            buffer_add(&saved, "\r", 1 + (size_t)_i);
        buffer_add(&saved, (const char[]){*byte, '\0'}, 1 + (size_t)_i);
    }
    test_write_bytes("manifest", saved.bytes, saved.size);
    ck_assert_int_eq(verify("manifest", NULL).status, DUNELOG_OK);
    buffer_free(&saved);
}

/* So it is with lines that end in CR alone. */
TEST(carriage_returns_end_lines)
{
    test_write("manifest", fresh_manifest());
    char *text = test_read("manifest", NULL);
    for (char *feed = strchr(text, '\n'); feed; feed = strchr(feed, '\n'))
        *feed = '\r';
    test_write("manifest", text);
    ck_assert_int_eq(verify("manifest", NULL).status, DUNELOG_OK);
}

TEST(an_error_of_the_input_names_the_file_once)
{
    gzFile packed = gzopen("cut.gz", "w");
    gzputs(packed, fresh_manifest());
    ck_assert_int_eq(gzclose(packed), Z_OK);
    size_t size = 0;
    test_read("cut.gz", &size);
    ck_assert_int_eq(truncate("cut.gz", (off_t)size - 20), 0);
    const char *problems = verify("cut.gz", NULL).problems;
    EXPECT(strstr(problems, "cut.gz: the gzip data is cut short") && !strstr(problems, ": cut.gz"),
           "%s", problems);
}

/* Writes the manifest with one text replaced and its checksum made good, as another release might
 * have written it. */
static void write_as_another_release(const char *manifest, const char *old, const char *new)
{
    const char *found = strstr(manifest, old);
    EXPECT(found, "no `%s` in the manifest", old);
    const char *text =
        test_format("%.*s%s%s", (int)(found - manifest), manifest, new, found + strlen(old));
    struct merkle lines = {0};
    const char *line = text;
    for (; strncmp(line, "{\"games\"", 8) != 0; line += strcspn(line, "\n") + 1)
        merkle_add(&lines, line, strcspn(line, "\n"));
    int kept = (int)(strstr(line, "\"checksum\"") - text);
    test_write("manifest", test_format("%.*s\"checksum\":\"%s\"}\n", kept, text,
                                       hash_text(merkle_root(&lines)).text));
}

static const struct {
    const char *old, *new;
    int status;
    const char *says;
} releases[] = {
    {"\"sealed\"", "\"later\":[1],\"sealed\"", DUNELOG_OK, ""},
    {"\"projector\":", "\"projector\":9", DUNELOG_OK, ""},
    {"\"version\":1", "\"version\":2", DUNELOG_BAD_INPUT, "a newer release"},
    {"\"amount\"", "\"interest\"", DUNELOG_BAD_INPUT, "no column `interest`"},
    {"\"verdict\"", "\"message\"", DUNELOG_BAD_INPUT, "no column `message`"},
    {"\"amount\",", "", DUNELOG_FOUND, "the log is intact, but the derivation changed"},
    {"\"answers\":{", "\"answers\":{\"world.ix.spice\":\"9\",", DUNELOG_OK,
     "`treachery-online` has other answers"},
};

/* Each of those differences from this release gets its own verdict. */
TEST_LOOP(another_release_wrote_it, LENGTH(releases))
{
    write_as_another_release(fresh_manifest(), releases[_i].old, releases[_i].new);
    struct outcome outcome = verify("manifest", NULL);
    const char *said = test_format("%s%s", outcome.rows, outcome.problems);
    ck_assert_msg(outcome.status == releases[_i].status && strstr(said, releases[_i].says),
                  "%d: %s", outcome.status, said);
}

/* ---- A second verifier, from docs/frozen.md: public rows, msgpack-c's own packer. ---- */

struct second_tree {
    const struct row_coder *coder;
    struct merkle tree;
};

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void pack_text(msgpack_packer *packer, const char *text)
{
    msgpack_pack_str(packer, strlen(text));
    msgpack_pack_str_body(packer, text, strlen(text));
}

static void pack_column(msgpack_packer *packer, const dunelog_row *row, const char *name)
{
    int type = dunelog_row_type(row, name);
    if (type == DUNELOG_NULL) {
        msgpack_pack_nil(packer);
    } else if (type == DUNELOG_NUMBER) {
        msgpack_pack_int64(packer, dunelog_row_number(row, name));
    } else if (type == DUNELOG_AND_A_HALF) {
        msgpack_pack_double(packer, (double)dunelog_row_number(row, name) + 0.5);
    } else if (type == DUNELOG_BOOLEAN) {
        (dunelog_row_number(row, name) ? msgpack_pack_true : msgpack_pack_false)(packer);
    } else if (type == DUNELOG_TEXT) {
        pack_text(packer, dunelog_row_text(row, name));
    } else {
        const char *items[65];
        size_t count = 0;
        while ((items[count] = dunelog_row_item(row, name, count)) != NULL)
            count++;
        qsort(items, count, sizeof *items, by_text);
        msgpack_pack_array(packer, count);
        for (size_t i = 0; i < count; i++)
            pack_text(packer, items[i]);
    }
}

static int add_row(void *context, const dunelog_row *row)
{
    struct second_tree *second = context;
    msgpack_sbuffer bytes;
    msgpack_sbuffer_init(&bytes);
    msgpack_packer packer;
    msgpack_packer_init(&packer, &bytes, msgpack_sbuffer_write);
    msgpack_pack_array(&packer, second->coder->count);
    for (size_t i = 0; i < second->coder->count; i++)
        pack_column(&packer, row, second->coder->columns[i].column->name);
    merkle_add(&second->tree, bytes.data, bytes.size);
    msgpack_sbuffer_destroy(&bytes);
    return 0;
}

/* Under `publisher`, which leaves much unresolved, each view's root in each corpus game's line is
 * that of the rows that `show` and `audit` give. */
TEST(the_rows_hashed_are_the_rows_shown)
{
    struct frozen_plan plan = {0};
    dunelog *ledger = NULL;
    ck_assert(frozen_plan_all(&plan) && dunelog_open(&ledger, NULL) == DUNELOG_OK);
    for (const char *const *path = test_glob(TEST_ROOT "/corpus/*/*.jsonl"); *path; path++) {
        const char *manifest = RUN_WITH(dunelog_freeze, "-", .text = test_read(*path, NULL),
                                        .options = "rules=publisher")
                                   .output;
        dunelog_request *request = NULL;
        EXPECT(dunelog_request_new(&request, ledger) == DUNELOG_OK, "no request");
        dunelog_request_add_target(request, *path);
        dunelog_request_set(request, "rules", "publisher");
        for (size_t i = 0; i < plan.view_count; i++) {
            struct second_tree second = {.coder = &plan.coders[i]};
            const char *view = views[second.coder->view].name;
            dunelog_request_on_row(request, add_row, &second);
            (void)(second.coder->view == VIEW_AUDIT ? dunelog_audit(request)
                                                    : dunelog_show(request, view));
            EXPECT(strstr(manifest, test_format("\"%s\":{\"count\":%d,\"root\":\"%s\"", view,
                                                (int)second.tree.count,
                                                hash_text(merkle_root(&second.tree)).text)),
                   "%s of %s", view, *path);
        }
        dunelog_request_free(request);
    }
    dunelog_close(ledger);
    arena_free(&plan.arena);
}
