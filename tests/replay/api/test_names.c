/* What a program that draws the board, or edits a log, asks of the library. */
#include <string.h>

#include "replay/dunelog.h"
#include "tests/support/test.h"

TEST(territories_have_titles_terrains_and_sectors)
{
    ck_assert_str_eq(dunelog_name("territory", 0), "arrakeen");
    ck_assert_str_eq(dunelog_name("territory", 47), "shrine");
    ck_assert_ptr_null(dunelog_name("territory", 48));
    ck_assert_str_eq(dunelog_title("tueks_sietch"), "Tuek's Sietch");
    ck_assert_str_eq(dunelog_terrain("carthag"), "stronghold");
    ck_assert_ptr_null(dunelog_terrain("caladan"));
    static const int sectors[] = {1, 2, 18, 0};
    for (size_t i = 0; i < 4; i++)
        ck_assert_int_eq(dunelog_sector("cielago_north", i), sectors[i]);
    ck_assert_int_eq(dunelog_sector("polar_sink", 0), 0);
    ck_assert_int_eq(dunelog_sector("caladan", 0), 0);
}

TEST(only_a_homeworld_has_a_native)
{
    ck_assert_str_eq(dunelog_native("salusa_secundus"), "emperor");
    ck_assert_ptr_null(dunelog_native("arrakis"));
    ck_assert_ptr_null(dunelog_native("emperor"));
}

TEST(an_error_has_its_line_and_column)
{
    static const struct {
        const char *log;
        uint64_t line, column;
    } trials[] = {
        {"game g basic atreides,guild\n\nnote \"\xc3\xa9\" bogus=1\n", 3, 10},
        {"game g basic atreides,guild\n# none are dead\nrevival guild 2\nend\n", 3, 0},
        {"game g basic atreides,guild\n", 0, 0},
    };
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert(!dunelog_open(&ledger, NULL) && !dunelog_request_new(&request, ledger));
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        uint64_t line = 99;
        uint64_t column = 99;
        dunelog_request_reset(request);
        dunelog_request_add_bytes(request, "typed", trials[i].log, strlen(trials[i].log));
        dunelog_audit(request);
        dunelog_request_error_place(request, &line, &column);
        ck_assert_uint_eq(line, trials[i].line);
        ck_assert_uint_eq(column, trials[i].column);
    }
    dunelog_request_free(request);
    dunelog_close(ledger);
}
