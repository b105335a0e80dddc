#include "tools/render/explanation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RULES_BYTES = 256, MOST_CITED = 32 };

/* How far the explanation under way has got. */
static struct {
    bool started;
    char rules[RULES_BYTES];
    const char *heading;
    int steps;
    int64_t cited[MOST_CITED];
    int cited_count;
} told;

static bool is(const dunelog_row *row, const char *kind)
{
    return strcmp(dunelog_row_text(row, "kind"), kind) == 0;
}

bool leads_group(const char *ruleset, const char *group)
{
    return strcspn(group, ",") == strlen(ruleset) && strncmp(group, ruleset, strlen(ruleset)) == 0;
}

static void open_section(const char *heading, const char *rest)
{
    if (told.heading && strcmp(told.heading, heading) == 0)
        return;
    told.heading = heading;
    cli_blank_line();
    cli_line(STYLE_BOLD, "%s%s:", heading, rest);
}

/* Each event is spelt out once. */
static void print_event(const dunelog_row *row, const char *indent, const char *game)
{
    const char *event = dunelog_row_text(row, "event");
    int64_t seq = dunelog_row_number(row, "seq");
    if (!event)
        return;
    for (int i = 0; i < told.cited_count; i++) {
        if (told.cited[i] == seq)
            return;
    }
    if (told.cited_count < MOST_CITED)
        told.cited[told.cited_count++] = seq;
    cli_paragraph(STYLE_DIM, indent, "%s%s%" PRId64 ": %s", game ? game : "",
                  game ? ", event " : "Event ", seq, event);
}

static const char *verdict_label(const dunelog_row *row)
{
    static const char *const labels[][2] = {{"wrong", "Wrong: "},
                                            {"missing", "Missing: "},
                                            {"illegal", "Illegal: "},
                                            {"unresolved", "Unresolved: "}};
    const char *verdict = dunelog_row_text(row, "verdict");
    for (size_t i = 0; verdict && i < sizeof labels / sizeof labels[0]; i++) {
        if (strcmp(verdict, labels[i][0]) == 0)
            return labels[i][1];
    }
    return "";
}

/* It is never wrapped, so that the first line of the output is the whole answer. */
static void print_verdict(const dunelog_row *row)
{
    if (told.started)
        cli_blank_line();
    memset(&told, 0, sizeof told);
    told.started = true;
    snprintf(told.rules, sizeof told.rules, "%s", dunelog_row_text(row, "ruleset"));
    const char *label = verdict_label(row);
    const char *game = dunelog_row_text(row, "game");
    cli_print(*label == 'U' ? STYLE_DOUBT : STYLE_BAD, "%s", label);
    cli_line(STYLE_BOLD, "%s", dunelog_row_text(row, "text"));
    if (dunelog_row_text(row, "event"))
        print_event(row, "  ", game);
    else if (game)
        cli_paragraph(STYLE_DIM, "  ", "%s, turn %" PRId64, game, dunelog_row_number(row, "turn"));
}

static void print_step(const dunelog_row *row)
{
    const char *indent = "      ";
    char number[sizeof "  -2147483648. "];
    snprintf(number, sizeof number, "%4d. ", ++told.steps);
    cli_paragraph(STYLE_PLAIN, number, "%s", dunelog_row_text(row, "text"));
    if (dunelog_row_text(row, "when"))
        cli_paragraph(STYLE_DOUBT, indent, "Only if %s.", dunelog_row_text(row, "when"));
    print_event(row, indent, NULL);
    if (dunelog_row_text(row, "authority"))
        cli_paragraph(STYLE_DIM, indent, "%s", dunelog_row_text(row, "authority"));
}

static void print_conclusion(const dunelog_row *row)
{
    cli_paragraph(STYLE_PLAIN, "  - ", "%s%s", verdict_label(row), dunelog_row_text(row, "text"));
    print_event(row, "    ", NULL);
}

void print_explanation(struct cli *cli, const dunelog_row *row)
{
    (void)cli;
    const char *text = dunelog_row_text(row, "text");
    if (is(row, "verdict")) {
        print_verdict(row);
    } else if (is(row, "reading")) {
        cli_paragraph(STYLE_PLAIN, "    ", "%s", text);
    } else if (is(row, "note")) {
        cli_paragraph(STYLE_PLAIN, "  ", "%s", text);
    } else if (is(row, "also")) {
        print_conclusion(row);
    } else if (is(row, "ruleset")) {
        const char *group = dunelog_row_text(row, "group");
        open_section("Other rulesets", "");
        if (leads_group(dunelog_row_text(row, "ruleset"), group))
            cli_paragraph(STYLE_PLAIN, "  - ", "%s: %s", group, text);
    } else if (is(row, "assumed")) {
        open_section("Assumed", "");
        print_conclusion(row);
    } else {
        open_section("Why, under ", told.rules);
        if (is(row, "result"))
            print_conclusion(row);
        else
            print_step(row);
    }
}
