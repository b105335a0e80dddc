#include "tools/render/explanation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool leads_group(const char *ruleset, const char *group)
{
    return strcspn(group, ",") == strlen(ruleset) && strncmp(group, ruleset, strlen(ruleset)) == 0;
}

const char *part_heading(enum part part)
{
    static const char *const headings[] = {
        [PART_WHY] = "Why, under ", [PART_RULESETS] = "Other rulesets", [PART_ASSUMED] = "Assumed"};
    return headings[part];
}

static void open_part(struct explanation *told, enum part part)
{
    if (told->part == part)
        return;
    told->part = part;
    prose_blank_line(told->to);
    prose_line(told->to, STYLE_BOLD, "%s%s:", part_heading(part),
               part == PART_WHY ? told->rules : "");
}

/* Each event is spelt out once. */
static void print_event(struct explanation *told, const dunelog_row *row, const char *indent,
                        const char *game)
{
    const char *event = dunelog_row_text(row, "event");
    int64_t seq = dunelog_row_number(row, "seq");
    if (!event)
        return;
    for (int i = 0; i < told->cited_count; i++) {
        if (told->cited[i] == seq)
            return;
    }
    if (told->cited_count < MOST_CITED)
        told->cited[told->cited_count++] = seq;
    prose_paragraph(told->to, STYLE_DIM, indent, "%s%s%" PRId64 ": %s", game ? game : "",
                    game ? ", event " : "Event ", seq, event);
}

const char *verdict_label(const dunelog_row *row)
{
    static const char *const labels[][2] = {{"wrong", "Wrong: "},
                                            {"missing", "Missing: "},
                                            {"illegal", "Illegal: "},
                                            {"unresolved", "Unresolved: "}};
    for (size_t i = 0; i < LENGTH(labels); i++) {
        if (row_is(row, "verdict", labels[i][0]))
            return labels[i][1];
    }
    return "";
}

/* It is never wrapped, so that the first line of the output is the whole answer. */
static void print_verdict(struct explanation *told, const dunelog_row *row)
{
    if (told->part != PART_NONE)
        prose_blank_line(told->to);
    *told = (struct explanation){.to = told->to, .part = PART_OPENING};
    snprintf(told->rules, sizeof told->rules, "%s", dunelog_row_text(row, "ruleset"));
    const char *game = dunelog_row_text(row, "game");
    prose_print(told->to, row_is(row, "verdict", "unresolved") ? STYLE_DOUBT : STYLE_BAD, "%s",
                verdict_label(row));
    prose_line(told->to, STYLE_BOLD, "%s", dunelog_row_text(row, "text"));
    if (dunelog_row_text(row, "event"))
        print_event(told, row, "  ", game);
    else if (game)
        prose_paragraph(told->to, STYLE_DIM, "  ", "%s, turn %" PRId64, game,
                        dunelog_row_number(row, "turn"));
}

static void print_step(struct explanation *told, const dunelog_row *row)
{
    const char *indent = "      ";
    char number[sizeof "  -2147483648. "];
    snprintf(number, sizeof number, "%4d. ", ++told->steps);
    prose_paragraph(told->to, STYLE_PLAIN, number, "%s", dunelog_row_text(row, "text"));
    if (dunelog_row_text(row, "when"))
        prose_paragraph(told->to, STYLE_DOUBT, indent, "Only if %s.",
                        dunelog_row_text(row, "when"));
    print_event(told, row, indent, NULL);
    if (dunelog_row_text(row, "authority"))
        prose_paragraph(told->to, STYLE_DIM, indent, "%s", dunelog_row_text(row, "authority"));
}

static void print_conclusion(struct explanation *told, const dunelog_row *row)
{
    prose_paragraph(told->to, STYLE_PLAIN, "  - ", "%s%s", verdict_label(row),
                    dunelog_row_text(row, "text"));
    print_event(told, row, "    ", NULL);
}

void print_explanation(struct explanation *told, const dunelog_row *row)
{
    const char *text = dunelog_row_text(row, "text");
    if (row_is(row, "kind", "verdict")) {
        print_verdict(told, row);
    } else if (row_is(row, "kind", "reading")) {
        prose_paragraph(told->to, STYLE_PLAIN, "    ", "%s", text);
    } else if (row_is(row, "kind", "note")) {
        prose_paragraph(told->to, STYLE_PLAIN, "  ", "%s", text);
    } else if (row_is(row, "kind", "also")) {
        print_conclusion(told, row);
    } else if (row_is(row, "kind", "ruleset")) {
        const char *group = dunelog_row_text(row, "group");
        open_part(told, PART_RULESETS);
        if (leads_group(dunelog_row_text(row, "ruleset"), group))
            prose_paragraph(told->to, STYLE_PLAIN, "  - ", "%s: %s", group, text);
    } else if (row_is(row, "kind", "assumed")) {
        open_part(told, PART_ASSUMED);
        print_conclusion(told, row);
    } else {
        open_part(told, PART_WHY);
        if (row_is(row, "kind", "result"))
            print_conclusion(told, row);
        else
            print_step(told, row);
    }
}
