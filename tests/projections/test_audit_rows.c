/* What the audit's messages must name, what it counts, and where it gives up. */
#include "tests/log/formats/foreign/first_game.h"
#include "tests/projections/logs.h"
#include "tests/support/test.h"

static struct game_log story;
static struct projection projection;

static const struct audit_row *last_row(const char *text)
{
    read_first_game(&story, text);
    logs_fold(&projection, &story, (struct fold_plan){0});
    const struct rows *rows = &projection.rows[VIEW_AUDIT];
    ck_assert_uint_gt(rows->count, 0);
    return rows_at(rows, rows->count - 1);
}

#define COLLECTION "game g basic atreides,guild,ecaz\nposition 1 collection "

static const struct {
    const char *text, *words[3];
} messages[] = {
    {COLLECTION "occupiers=caladan:guild / guild caladan 1\n"
                "receipt occupation ecaz 2 world=caladan\n",
     {"Ecaz", "Guild", "Caladan"}},
    {COLLECTION "/ guild caladan 1 / ecaz caladan 1\n", {"2 to Guild", "2 to Ecaz", "nothing"}},
    {COLLECTION "/ guild caladan 1\n"
                "receipt occupation guild 2 world=caladan\n"
                "receipt occupation guild 2 world=caladan\n",
     {"here and 2 more", "2 is due", "nothing is due"}},
    {"game g basic guild,ecaz\nforces setup / guild junction ecaz 1\n"
     "shipment guild / ecaz arrakis 1\n",
     {"shipment.garrison_to_arrakis", "allowed", "refused"}},
};

/* A wrong receipt names who was owed, and an unresolved row says what each reading gives. */
TEST_LOOP(a_message_has_what_a_judge_needs, LENGTH(messages))
{
    const char *message = last_row(messages[_i].text)->message;
    for (size_t i = 0; i < LENGTH(messages[_i].words); i++)
        ck_assert_msg(strstr(message, messages[_i].words[i]), "%s", message);
}

/* Recorded rulings are counted as compared, and derived ones that the log lacks as not recorded. */
TEST(rulings_are_counted)
{
    read_first_game(&story, "game g basic guild,ecaz\n"
                            "position 1 revival rest=tanks / guild junction 9\n"
                            "revival guild 1 free=1\n"
                            "shipment ecaz / ecaz junction 1\n"
                            "charity guild 0\n"
                            "charity ecaz 0\n"
                            "receipt charity ecaz 2\n"
                            "occupier junction none\n");
    logs_fold(&projection, &story, (struct fold_plan){0});
    ck_assert_int_eq(projection.compared, 3);
    ck_assert_int_eq(projection.not_recorded, 3);
}

/* Nine doubtful worlds make 512 readings, and ten too many: a sum that none gives is then left
 * unresolved. */
TEST(too_much_doubt_is_unresolved)
{
    static const char *const worlds[] = {"caladan", "giedi",   "tleilax", "tupile",  "ix",
                                         "ecaz",    "wallach", "kaitain", "richese", "grumman"};
    for (size_t count = 9; count <= 10; count++) {
        const char *text = "game g basic atreides,harkonnen,tleilaxu,choam,ixians,ecaz,bg,emperor,"
                           "richese,moritani,guild\nposition 1 collection";
        for (size_t i = 0; i < count; i++)
            text = test_format("%s / guild %s 1", text, worlds[i]);
        const struct audit_row *row =
            last_row(test_format("%s\nreceipt occupation guild 99\n", text));
        ck_assert_int_eq(row->verdict, count == 9 ? VERDICT_WRONG : VERDICT_UNRESOLVED);
        ck_assert((strstr(row->message, "Too much is open") != NULL) == (count == 10));
    }
}
