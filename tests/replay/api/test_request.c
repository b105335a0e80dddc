/* Options, requests, rows and names, as a program that uses the library meets them. */
#include "core/event_table.h"
#include "replay/api/request.h"
#include "tests/support/test.h"

static dunelog_request *request;
static OPERATION(trial, "");

static struct options *fresh_options(void)
{
    ck_assert_int_eq(dunelog_request_new(&request, NULL), DUNELOG_OK);
    return &request->options;
}

static void set(const char *option, const char *value)
{
    EXPECT(dunelog_request_set(request, option, value) == DUNELOG_OK, "%s",
           dunelog_request_message(request));
}

/* Each kind of option is read; `set` and `effect` add up, and the others are replaced. */
TEST(options_are_read)
{
    const struct options *options = fresh_options();
    char rules[] = "house";
    set("rules", rules);
    rules[0] = 'm';
    set("all", NULL);
    set("strict", "true");
    set("strict", "false");
    set("turn", "0");
    set("faction", "hark");
    set("faction", "BG");
    set("fail-on", "unresolved");
    set("effect", "recruits,la_la");
    set("effect", "fremen_grant");
    set("set", "revival.limit=4");
    set("set", "revival.low_limit = plus-one");
    ck_assert_str_eq(options->rules, "house");
    ck_assert(options->all && !options->strict && options->fail_on == BIT(FAIL_ON_UNRESOLVED));
    ck_assert(options->turn.given && options->turn.value == 0 && !options->since.given);
    ck_assert_int_eq(options->faction, FACTION_BENE_GESSERIT);
    ck_assert_uint_eq(options->effects,
                      BIT(EFFECT_RECRUITS) | BIT(EFFECT_LA_LA_LA) | BIT(EFFECT_FREMEN_GRANT));
    ck_assert(options->has_set && options->set.to[Q_REVIVAL_LIMIT] == 4 &&
              options->set.to[Q_REVIVAL_LOW_LIMIT] == A_PLUS_ONE &&
              options->set.to[Q_REVIVAL_PRICE] == ANSWER_UNSET);
}

/* A moment is a seq or a phase, and keeps `as-known` whichever comes first. */
TEST(a_moment_is_read)
{
    const struct moment *at = &fresh_options()->at;
    set("as-known", NULL);
    set("at", "4:Revival");
    ck_assert(at->kind == MOMENT_PHASE && at->turn == 4 && at->phase == PHASE_REVIVAL);
    set("at", "0");
    ck_assert(at->kind == MOMENT_SEQ && at->seq == 0 && at->as_known);
}

static const char *const refused[][3] = {
    {"colour", "red", "unknown option `colour`"},
    {"turn", NULL, "option `turn`: it needs a value"},
    {"turn", "", "from 0 to 1000"},
    {"turn", "-1", "`-1` is not a whole number"},
    {"turn", "1001", "from 0 to 1000"},
    {"turn", "4294967297", "from 0 to 1000"},
    {"jobs", "0", "from 1 to"},
    {"all", "perhaps", "neither `true` nor `false`"},
    {"world", "giedi_prim3", "did you mean `giedi_prime`"},
    {"effect", "x,recruits", "unknown effect `x`"},
    {"at", "soon", "TURN:PHASE"},
    {"at", "4:lunch", "unknown phase"},
    {"at", ":revival", "not a whole number"},
    {"set", "revival.limit", "QUESTION=ANSWER"},
    {"set", "revival.limit=many", "`many` is no answer"},
};

/* A bad option is explained and sets nothing, and the next call clears the message. */
TEST_LOOP(a_bad_option_is_explained, LENGTH(refused))
{
    static const struct options none;
    const struct options *options = fresh_options();
    ck_assert_int_eq(dunelog_request_set(request, refused[_i][0], refused[_i][1]),
                     DUNELOG_BAD_INPUT);
    const char *message = dunelog_request_message(request);
    ck_assert_msg(strstr(message, refused[_i][2]), "%s", message);
    ck_assert_mem_eq(options, &none, sizeof none);
    set("all", NULL);
    ck_assert_str_eq(dunelog_request_message(request), "");
}

/* The gravest status wins, with its first message; a remark is no error; a new run starts clean. */
TEST(the_gravest_problem_is_kept)
{
    fresh_options();
    ck_assert(request_start(request, &terms_trial, NULL, 0));
    request_remark(request, "a remark");
    ck_assert_int_eq(request_end(request, STATUS_OK, NULL), DUNELOG_OK);
    request_found(request);
    ck_assert_int_eq(request_end(request, STATUS_OK, NULL), DUNELOG_FOUND);
    ck_assert_str_eq(dunelog_request_message(request), "");
    request_problem(request, &(struct error){STATUS_BAD_INPUT, .message = "bad"});
    request_problem(request, &(struct error){STATUS_FAILED, .message = "first"});
    request_problem(request, &(struct error){STATUS_FAILED, .message = "second"});
    ck_assert_int_eq(request_end(request, STATUS_BAD_INPUT,
                                 &(struct error){STATUS_BAD_INPUT, .message = "last"}),
                     DUNELOG_FAILED);
    ck_assert_str_eq(dunelog_request_message(request), "first");
    ck_assert_ptr_null(dunelog_request_column(request, 0));
    ck_assert(request_start(request, &terms_trial, NULL, 0));
    ck_assert_int_eq(request_end(request, STATUS_OK, NULL), DUNELOG_OK);
    ck_assert_str_eq(dunelog_request_message(request), "");
}

/* By position each column reads as it does by name, and past the last one as null. */
static void check_by_position(const dunelog_row *row)
{
    int64_t number = 0;
    const char *text = NULL;
    size_t index = 0;
    for (const char *name; (name = dunelog_row_column(row, index)) != NULL; index++) {
        ck_assert_int_eq(dunelog_row_at(row, index, &number, &text), dunelog_row_type(row, name));
        ck_assert_int_eq(number, dunelog_row_number(row, name));
        ck_assert_pstr_eq(text, dunelog_row_text(row, name));
    }
    ck_assert_uint_gt(index, 4);
    ck_assert_int_eq(dunelog_row_at(row, index, &number, &text), DUNELOG_NULL);
    ck_assert_ptr_null(text);
}

static int check_world_row(void *calls, const dunelog_row *row)
{
    ck_assert_str_eq(dunelog_row_view(row), "worlds");
    ck_assert_str_eq(dunelog_row_column(row, 0), "game");
    ck_assert_str_eq(dunelog_row_text(row, "game"), "table7");
    ck_assert_str_eq(dunelog_row_text(row, "world"), "caladan");
    ck_assert_int_eq(dunelog_row_type(row, "population"), DUNELOG_NUMBER);
    ck_assert_int_eq(dunelog_row_number(row, "population"), 4);
    ck_assert_int_eq(dunelog_row_type(row, "candidates"), DUNELOG_LIST);
    ck_assert_str_eq(dunelog_row_item(row, "candidates", 1), "none");
    ck_assert_ptr_null(dunelog_row_item(row, "candidates", 2));
    /* What is null, absent or of another type reads as nothing. */
    ck_assert_int_eq(dunelog_row_type(row, "occupier"), DUNELOG_NULL);
    ck_assert_int_eq(dunelog_row_type(row, "colour"), DUNELOG_NULL);
    ck_assert_int_eq(dunelog_row_number(row, "candidates"), 0);
    ck_assert_ptr_null(dunelog_row_text(row, "population"));
    ck_assert_ptr_null(dunelog_row_item(row, "world", 0));
    check_by_position(row);
    return ++*(int *)calls == 2;
}

/* A row's columns are read by name, and a callback can stop the rows. */
TEST(rows_are_read_by_name)
{
    const struct world_row row = {.world = PLACE_CALADAN,
                                  .population = 4,
                                  .candidates = BIT(FACTION_GUILD) | BIT(FACTION_NONE)};
    int calls = 0;
    fresh_options();
    dunelog_request_on_row(request, check_world_row, &calls);
    ck_assert(request_start(request, &terms_trial, &views[VIEW_WORLDS], ROW_HAS_GAME));
    request_row(request, "table7", &row);
    ck_assert_int_eq(dunelog_request_count(request, "rows"), 1);
    ck_assert_int_eq(dunelog_request_count(request, "colours"), 0);
    request_row(request, "table7", &row);
    request_row(request, "table7", &row);
    ck_assert(calls == 2 && request->stopped);
}

static const char *const released_columns[] = {
    [VIEW_OCCUPATION] = "world faction status from_seq from_turn to_seq to_turn candidates",
    [VIEW_QUALIFICATIONS] = "seq turn world faction cause",
    [VIEW_RECEIPTS] = "seq turn phase reason world from to amount status",
    [VIEW_REVIVALS] =
        "seq turn faction source normal elite leader free cost bonus rate limit used free_used",
    [VIEW_BOARD] = "faction place normal elite",
    [VIEW_WORLDS] = "world native population side occupier effects open_effects candidates",
    [VIEW_AUDIT] = "seq turn phase verdict rule faction world recorded derived message reason",
};

/* Each view has its columns, between the game and the place in a file. */
TEST_LOOP(views_have_their_columns, LENGTH(released_columns))
{
    fresh_options();
    ck_assert(request_start(request, &terms_trial, &views[_i], ROW_HAS_GAME | ROW_HAS_LINE));
    const char *columns = "";
    for (size_t i = 0; dunelog_request_column(request, i); i++)
        columns = test_format("%s %s", columns, dunelog_request_column(request, i));
    ck_assert_str_eq(columns, test_format(" game %s file line", released_columns[_i]));
}

static const struct {
    const char *kind, *first;
    size_t count;
} kinds[] = {
    {"faction", "atreides", 12},
    {"world", "caladan", 13},
    {"phase", "storm", 9},
    {"source", "normal", 7},
    {"reason", "occupation", 20},
    {"effect", "recruits", 24},
    {"view", "occupation", VIEW_COUNT - 2},
    {"event", "game", EVENT_SLOTS - 1},
    {"question", "occupation.basic", QUESTION_COUNT},
    {"ruleset", "dunebot", 4},
};

/* Each kind lists its names, and ends. */
TEST_LOOP(names_are_listed, LENGTH(kinds))
{
    ck_assert_str_eq(dunelog_name(kinds[_i].kind, 0), kinds[_i].first);
    ck_assert_ptr_nonnull(dunelog_name(kinds[_i].kind, kinds[_i].count - 1));
    ck_assert_ptr_null(dunelog_name(kinds[_i].kind, kinds[_i].count));
    ck_assert_ptr_null(dunelog_name(kinds[_i].kind, SIZE_MAX));
    ck_assert_ptr_null(dunelog_name("colour", 0));
}

/* Names have titles, and a near word is suggested. */
TEST(names_are_titled_and_suggested)
{
    static const char *const words[] = {"audit", "import", NULL};
    ck_assert_str_eq(dunelog_title("giedi_prime"), "Giedi Prime");
    ck_assert_str_eq(dunelog_title("choam"), "CHOAM");
    ck_assert_str_eq(dunelog_title("spice_blow"), "Spice Blow");
    ck_assert_str_eq(dunelog_title("sale_income"), "sale_income");
    ck_assert_str_eq(dunelog_nearest("adit", words), "audit");
    ck_assert_ptr_null(dunelog_nearest("banana", words));
}
