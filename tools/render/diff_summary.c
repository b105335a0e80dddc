/* `diff --summary` as prose. The rows of single games come first and the sums last, while a reader
 * wants the sums first. So a few of the former are kept, as examples and as a list of ids, and the
 * sums print as they come. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/render/diff_print.h"

enum { MOST_NAMES = 100, MOST_EXAMPLES = 64, EXAMPLE_BYTES = 640 };

/* The first names of a list, and how many it has. */
struct name_list {
    char text[MOST_NAMES * NAME_BYTES];
    int64_t count;
};

struct example {
    char change[32], rule[64], text[EXAMPLE_BYTES];
};

/* In the order of their rows. */
enum section {
    SECTION_TOTAL,
    SECTION_ANSWERS,
    SECTION_SPICE,
    SECTION_ILLEGAL,
    SECTION_LEGAL,
    SECTION_UNRESOLVED,
    SECTION_DECIDED,
    SECTION_WRONG,
    SECTION_RIGHT,
    SECTION_COUNT
};

static const struct {
    const char *key; /* the rows' `item`, or their `change` */
    const char *heading;
    bool says_none; /* even with no row, since that is news too */
} sections[SECTION_COUNT] = {
    [SECTION_TOTAL] = {"total", NULL, false},
    [SECTION_ANSWERS] = {"answer", "Answers that differ", false},
    [SECTION_SPICE] = {"spice", "Net spice", true},
    [SECTION_ILLEGAL] = {"newly_illegal", "Plays newly illegal", true},
    [SECTION_LEGAL] = {"newly_legal", "Plays newly legal", true},
    [SECTION_UNRESOLVED] = {"newly_unresolved", "Newly unresolved", false},
    [SECTION_DECIDED] = {"newly_decided", "No longer unresolved", false},
    [SECTION_WRONG] = {"newly_wrong", "Recorded rulings newly wrong or missing", false},
    [SECTION_RIGHT] = {"newly_right", "Recorded rulings no longer wrong or missing", false},
};

struct page {
    const struct prose *to;
    int section;
    bool any_affected, has_total;
    struct name_list changed, added, removed, idle_answers;
    struct example examples[MOST_EXAMPLES];
    int example_count;
    char note[EXAMPLE_BYTES];
};

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void list_add(struct name_list *list, const char *name)
{
    if (list->count++ < MOST_NAMES)
        text_join(list->text, sizeof list->text, ", ", name);
}

static void print_games(const struct page *page, const char *heading, const struct name_list *list)
{
    if (list->count == 0)
        return;
    prose_blank_line(page->to);
    prose_line(page->to, STYLE_BOLD, "%s", heading);
    prose_paragraph(page->to, STYLE_PLAIN, "  ", "%s", list->text);
    if (list->count > MOST_NAMES)
        prose_line(page->to, STYLE_PLAIN, "  and %" PRId64 " more, which --format csv lists",
                   list->count - MOST_NAMES);
}

/* Closes the section under way, and opens that one unless it is SECTION_COUNT. */
static void move_to(struct page *page, int section)
{
    if (page->section == SECTION_ANSWERS && section != SECTION_ANSWERS &&
        page->idle_answers.count > 0)
        prose_paragraph(page->to, STYLE_PLAIN, "  ", "With no effect on these games: %s.",
                        page->idle_answers.text);
    while (page->section < section && ++page->section < SECTION_COUNT) {
        bool is_empty = page->section < section;
        if (is_empty && !(sections[page->section].says_none && page->any_affected))
            continue;
        prose_blank_line(page->to);
        prose_line(page->to, STYLE_BOLD, "%s%s", sections[page->section].heading,
                   is_empty ? ": none" : "");
    }
}

static void print_answer(struct page *page, const dunelog_row *row)
{
    int64_t games = dunelog_row_number(row, "games");
    char rooms[2][NUMBER_BYTES];
    if (games == 0)
        list_add(&page->idle_answers, dunelog_row_text(row, "question"));
    else
        prose_paragraph(page->to, STYLE_PLAIN, "  - ", "%s: from %s to %s, in %" PRId64 " game%s",
                        dunelog_row_text(row, "question"), row_value_text(row, "before", rooms[0]),
                        row_value_text(row, "after", rooms[1]), games, plural(games));
}

static void print_spice(const struct page *page, const dunelog_row *row)
{
    int64_t net = dunelog_row_number(row, "net");
    int64_t games = dunelog_row_number(row, "games");
    int64_t prices = dunelog_row_number(row, "prices");
    int64_t in_doubt = dunelog_row_number(row, "in_doubt");
    prose_print(page->to, STYLE_PLAIN, "  %-14s", dunelog_title(dunelog_row_text(row, "faction")));
    if (net == 0)
        prose_print(page->to, STYLE_PLAIN, "%6d", 0);
    else
        prose_print(page->to, net > 0 ? STYLE_GOOD : STYLE_BAD, "%+6" PRId64, net);
    prose_print(page->to, STYLE_PLAIN, " in %" PRId64 " game%s", games, plural(games));
    if (prices != 0)
        prose_print(page->to, STYLE_PLAIN, ", paying %" PRId64 " %s in prices",
                    prices > 0 ? prices : -prices, prices > 0 ? "more" : "less");
    if (in_doubt != 0)
        prose_print(page->to, STYLE_DOUBT, "; %" PRId64 " in doubt", in_doubt);
    prose_blank_line(page->to);
}

static const struct example *find_example(const struct page *page, const dunelog_row *row)
{
    for (int i = 0; i < page->example_count; i++) {
        if (row_is(row, "change", page->examples[i].change) &&
            row_is(row, "rule", page->examples[i].rule))
            return &page->examples[i];
    }
    return NULL;
}

static void keep_example(struct page *page, const dunelog_row *row)
{
    if (page->example_count == MOST_EXAMPLES || find_example(page, row))
        return;
    struct example *example = &page->examples[page->example_count++];
    snprintf(example->change, sizeof example->change, "%s", dunelog_row_text(row, "change"));
    snprintf(example->rule, sizeof example->rule, "%s", dunelog_row_text(row, "rule"));
    snprintf(example->text, sizeof example->text, "%s, turn %" PRId64 "%s: %s",
             dunelog_row_text(row, "game"), dunelog_row_number(row, "turn"),
             row_is(row, "change", "newly_legal") ? ", the objection was" : "",
             dunelog_row_text(row, "text"));
}

static void print_rule(const struct page *page, const dunelog_row *row)
{
    int64_t count = dunelog_row_number(row, "count");
    int64_t games = dunelog_row_number(row, "games");
    const struct example *example = find_example(page, row);
    prose_paragraph(page->to, STYLE_PLAIN, "  - ", "%s: %" PRId64 " in %" PRId64 " game%s%s%s",
                    dunelog_row_text(row, "rule"), count, games, plural(games),
                    example ? ". In " : "", example ? example->text : "");
}

static void print_sum(struct page *page, const dunelog_row *row)
{
    const char *column = row_is(row, "item", "rule") ? "change" : "item";
    int section = row_is(row, "item", "doubt") ? SECTION_SPICE : SECTION_TOTAL;
    while (section < SECTION_COUNT && !row_is(row, "item", "doubt") &&
           !row_is(row, column, sections[section].key))
        section++;
    move_to(page, section);
    int64_t count = dunelog_row_number(row, "count");
    if (section == SECTION_TOTAL) {
        page->has_total = true;
        page->any_affected = count > 0;
        prose_paragraph(page->to, STYLE_BOLD, "", "%s", dunelog_row_text(row, "text"));
    } else if (section == SECTION_ANSWERS) {
        print_answer(page, row);
    } else if (row_is(row, "item", "spice")) {
        print_spice(page, row);
    } else if (section == SECTION_SPICE) {
        prose_paragraph(
            page->to, STYLE_PLAIN, "  ",
            "Left out of the net: %" PRId64 " %s unresolved on one side or both. Spice in "
            "doubt is what the other side settles.",
            count, count == 1 ? "receipt or price that is" : "receipts and prices that are");
    } else if (section < SECTION_COUNT) {
        print_rule(page, row);
    }
}

static int take_row(void *context, const dunelog_row *row)
{
    struct page *page = context;
    if (row_is(row, "item", "game"))
        list_add(row_is(row, "change", "added")     ? &page->added
                 : row_is(row, "change", "removed") ? &page->removed
                                                    : &page->changed,
                 dunelog_row_text(row, "game"));
    else if (row_is(row, "item", "play"))
        keep_example(page, row);
    else if (row_is(row, "item", "note"))
        snprintf(page->note, sizeof page->note, "%s", dunelog_row_text(row, "text"));
    else
        print_sum(page, row);
    return 0;
}

int print_diff_summary(const struct prose *to, dunelog_request *request)
{
    struct page *page = calloc(1, sizeof *page);
    if (!page) {
        to->put(to->context, (struct passage){0}, NULL);
        return DUNELOG_FAILED;
    }
    page->to = to;
    dunelog_request_on_row(request, take_row, page);
    int status = dunelog_diff(request);
    dunelog_request_on_row(request, NULL, NULL);
    if (page->has_total) {
        move_to(page, SECTION_COUNT);
        print_games(page, "Games affected", &page->changed);
        print_games(page, "Games that the base lacks", &page->added);
        print_games(page, "Games in the base only", &page->removed);
    }
    if (page->note[0] != '\0') {
        prose_blank_line(page->to);
        prose_paragraph(page->to, STYLE_PLAIN, "", "%s", page->note);
    }
    free(page);
    return status;
}
