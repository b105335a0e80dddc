/* Typing territories, purses and whole plans, and what shortened names mean beside them. */
#include "tests/log/formats/reading.h"
#include "tests/support/test.h"

/* The line as it is written back, or its error. */
static const char *read_line(const char *line)
{
    const char *text = reading_text(test_format("game g advanced atreides,fremen\n%s\n", line));
    const char *error = strstr(text, "! ");
    return error ? error : strchr(text, '\n') + 1;
}

static const char *const readings[][2] = {
    {"forces move / fremen Cielago North@2 Hole in the Rock 3",
     "forces move / fremen cielago_north@2 hole_in_the_rock 3"},
    {"forces move / fremen false_wall_east@8 polar_sink 3",
     "forces move / fremen false_wall_east@8 polar_sink 3"},
    {"pile Tuek's Sietch 0", "pile tueks_sietch 0"},
    {"pile arrakeen@9 4", "pile arrakeen 4"},
    {"position 1 storm rest=carthag", "position 1 storm rest=carthag"},
    {"shipment fremen paid=0 / southern sietch_tabr 3",
     "shipment fremen paid=0 / southern_hemisphere sietch_tabr 3"},
    {"shipment fremen paid=0 / southern arrakis 3",
     "shipment fremen / southern_hemisphere arrakis 3"},
    {"plan fremen 5.5 bonus=-2 leader=0", "plan fremen 5 half=true leader=0 bonus=-2"},
    {"plan fremen \u00bd", "plan fremen 0 half=true"},
    {"{\"type\":\"plan\",\"faction\":\"fremen\",\"dial\":5.5,\"bonus\":-40}",
     "plan fremen 5 half=true bonus=-40"},
    {"payment fremen atreides 2 reason=bribe held=true", "payment fremen atreides 2 reason=bribe"},
    {"payment fremen atreides 2 reason=bribe held=no",
     "payment fremen atreides 2 reason=bribe held=false"},
    {"storm 18 exempt=\"Weather Control\"", "storm 18 exempt=\"Weather Control\""},

    /* Each of these begins a newer name too. */
    {"ship atreides / ca arrak 3 e=0", "shipment atreides / caladan arrakis 3"},
    {"pur atreides bank 2", "purchase atreides bank 2"},
    {"plan fremen d=2 h=true b=me", "plan fremen 2 half=true by=me"},
    {"effect cancel_e", "effect cancel_emperor_income"},
};

TEST_LOOP(a_line_reads_as_meant, LENGTH(readings))
{
    ck_assert_str_eq(read_line(readings[_i][0]), test_format("%s\n", readings[_i][1]));
}

static const char *const refusals[][2] = {
    {"pile cielago_north@5 3", "`cielago_north` has no sector `5`; it lies in 1, 2, 18"},
    {"pile polar_sink@1 3", "lies in no sector"},
    {"pile caladan 3", "unknown territory `caladan`"},
    {"battle cartagh / fremen / atreides", "did you mean `carthag`?"},
    {"battle calladan / fremen / atreides", "did you mean `caladan`?"},
    {"battle cielago / fremen / atreides", "ambiguous territory"},
    {"shipment fremen / southern carthag 1 / southern arrakeen 1", "goes to one place"},
    {"plan fremen 5.5 half=false", "the number has a half"},
    {"plan fremen 5.25", "expected a whole number"},
    {"plan fremen 2 support=1 ally_support=2", "a part of `support`"},
    {"payment bank bank 1", "cannot pay itself"},
    {"storm 19", "from 1 to the limit of 18"},
};

TEST_LOOP(a_bad_line_is_told_why, LENGTH(refusals))
{
    const char *said = read_line(refusals[_i][0]);
    EXPECT(strstr(said, refusals[_i][1]), "%s", said);
}
