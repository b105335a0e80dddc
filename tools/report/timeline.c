/* A world's course through a game, as SVG. Across it is measured in percent and down in pixels, so
 * that it fits any width while its text and hatching keep their size. Nothing rests on colour: High
 * is solid and Low hatched, and every span is named in words beneath. */
#include <string.h>

#include "tools/report/sections.h"

enum {
    COUNTERS = 20,
    COUNTER_HEIGHT = 2,
    BASE_HEIGHT = 3, /* so that an empty world still shows its side */
    FLOOR = 2 + BASE_HEIGHT + COUNTERS * COUNTER_HEIGHT, /* of the population's bars */
    BAND_TOP = FLOOR + 3,
    BAND_HEIGHT = 17,
    MOST_LANES = 4, /* for occupiers at once */
    MOST_NAMED = 8, /* spans told in words */
};

struct worlds find_worlds(struct report_input *input, struct query query)
{
    struct worlds worlds = {0};
    query.view = "population";
    query.sheet = &worlds.population;
    input_ask(input, query);
    query.view = "occupation";
    query.sheet = &worlds.occupation;
    input_ask(input, query);
    return worlds;
}

/* ---- Population ---- */

static void add_bar(struct buffer *page, record row, double left, double right)
{
    int population = (int)cell_number(row, "population");
    int height = BASE_HEIGHT + population * COUNTER_HEIGHT;
    const char *side = cell_has(row, "side") ? cell_text(row, "side") : "plain";
    html(page,
         "<g><title>%d%s%s, from event %" PRId64 "</title>"
         "<rect class=\"%s\" x=\"%f%%\" width=\"%f%%\" y=\"%d\" height=\"%d\"/></g>",
         population, cell_has(row, "side") ? ", " : "", cell_text(row, "side"),
         cell_number(row, "seq"), side, left, right - left, FLOOR - height, height);
    if (right - left >= LABELLED_WIDTH) {
        bool is_inside = population >= COUNTERS / 2 + 3;
        html(page, "<text class=\"count %s\" x=\"%f%%\" y=\"%d\">%d</text>",
             is_inside && !cell_is(row, "side", "low") ? "inside" : "", (left + right) / 2,
             FLOOR - height + (is_inside ? 12 : -3), population);
    }
}

static bool looks_alike(record a, record b, bool foreigners)
{
    if (foreigners)
        return cell_is(a, "foreigners", cell_text(b, "foreigners"));
    return cell_number(a, "population") == cell_number(b, "population") &&
           cell_is(a, "side", cell_text(b, "side"));
}

static void add_foreigners(struct buffer *page, record row, double left, double right)
{
    if (cell_is(row, "foreigners", ""))
        return;
    html(page, "<g><title>");
    html_names(page, cell_text(row, "foreigners"), "and");
    html(page,
         " there</title><rect class=\"foreign\" x=\"%f%%\" width=\"%f%%\" y=\"%d\" height=\"3\"/>"
         "</g>",
         left, right - left, BAND_TOP + BAND_HEIGHT / 2 - 1);
}

/* Draws each stretch in which the natives, or else the foreigners, stay as they are. */
static void add_stretches(struct buffer *page, const struct axis *axis, const struct sheet *rows,
                          const char *world, bool foreigners)
{
    record open = NULL;
    double left = 0;
    for (size_t i = 0; i <= rows->count; i++) {
        record row = i < rows->count ? rows->records[i] : NULL;
        if (row && (!cell_is(row, "world", world) || (open && looks_alike(open, row, foreigners))))
            continue;
        double right =
            row ? axis_change(axis, cell_number(row, "seq"), cell_number(row, "turn")) : 100;
        if (open && right - left >= LEAST_WIDTH) {
            (foreigners ? add_foreigners : add_bar)(page, open, left, right);
            left = right;
        }
        open = row;
    }
}

/* ---- Occupation ---- */

/* `doubt` goes before the candidates of an unresolved span. */
static void name_span(struct buffer *page, record span, const char *doubt)
{
    if (cell_is(span, "status", "unresolved")) {
        html(page, "%s ", doubt);
        html_names(page, cell_text(span, "candidates"), "or");
    } else {
        html_name(page, cell_text(span, "faction"));
    }
}

/* Returns how many lanes the spans take. With no page it only counts them. */
static int add_spans(struct buffer *page, const struct axis *axis, const struct sheet *spans,
                     const char *world)
{
    double ends[MOST_LANES] = {0};
    int lanes = 1;
    FOR_RECORDS (span, spans, "world", world) {
        double left =
            axis_change(axis, cell_number(span, "from_seq"), cell_number(span, "from_turn"));
        double right = cell_has(span, "to_seq") ? axis_change(axis, cell_number(span, "to_seq"),
                                                              cell_number(span, "to_turn"))
                                                : 100;
        int lane = 0;
        while (lane < MOST_LANES - 1 && ends[lane] > left)
            lane++;
        if (right - left < LEAST_WIDTH)
            continue;
        ends[lane] = right;
        lanes = lane < lanes ? lanes : lane + 1;
        if (!page)
            continue;
        html(page, "<svg class=\"%s\" x=\"%f%%\" width=\"%f%%\" y=\"%d\" height=\"%d\"><title>",
             cell_text(span, "status"), left, right - left, BAND_TOP + lane * (BAND_HEIGHT + 1),
             BAND_HEIGHT);
        name_span(page, span, "Unresolved:");
        html(page, "</title><rect width=\"100%%\" height=\"100%%\" rx=\"3\"/>");
        if (right - left >= LABELLED_WIDTH) {
            html(page, "<text x=\"5\" y=\"%d\">", BAND_HEIGHT - 4);
            name_span(page, span, "?");
            html(page, "</text>");
        }
        html(page, "</svg>");
    }
    return lanes;
}

static void tell_spans(struct buffer *page, const struct sheet *spans, const char *world)
{
    size_t count = 0;
    FOR_RECORDS (span, spans, "world", world) {
        if (count++ >= MOST_NAMED)
            continue;
        html(page, count == 1 ? "<p><b>" : " <b>");
        html(page, "%s", cell_is(span, "status", "occupied") ? "Occupied by " : "");
        name_span(page, span, "Unresolved:");
        html(page, "</b> from turn&nbsp;%" PRId64 " (", cell_number(span, "from_turn"));
        add_event_link(page, cell_number(span, "from_seq"));
        if (cell_has(span, "to_seq")) {
            html(page, ") to turn&nbsp;%" PRId64 " (", cell_number(span, "to_turn"));
            add_event_link(page, cell_number(span, "to_seq"));
        }
        html(page, ")%s.", cell_has(span, "to_seq") ? "" : " on");
    }
    if (count > MOST_NAMED)
        html(page, " And %zu more.", count - MOST_NAMED);
    if (count > 0)
        html(page, "</p>");
}

/* ---- A world ---- */

void add_timeline_key(struct buffer *page)
{
    static const char *const entries[][2] = {{"high", "High"},
                                             {"low", "Low"},
                                             {"foreign", "Foreigners there"},
                                             {"occupied", "Occupied"},
                                             {"unresolved", "Occupier unresolved"}};
    html(page, "<svg class=\"patterns\" aria-hidden=\"true\"><defs>"
               "<pattern id=\"hatch\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\" "
               "patternTransform=\"rotate(45)\"><rect class=\"paper\" width=\"5\" height=\"5\"/>"
               "<rect class=\"stripe\" width=\"2\" height=\"5\"/></pattern></defs></svg>\n"
               "<ul class=\"key\">\n");
    for (size_t i = 0; i < LENGTH(entries); i++) {
        bool is_line = strcmp(entries[i][0], "foreign") == 0;
        html(page,
             "<li><svg class=\"%s\" width=\"22\" height=\"13\" aria-hidden=\"true\"><rect "
             "class=\"%s\" y=\"%d\" width=\"22\" height=\"%d\"/></svg>%s</li>\n",
             entries[i][0], entries[i][0], is_line ? 5 : 0, is_line ? 3 : 13, entries[i][1]);
    }
    html(page, "</ul>\n");
}

void add_timeline(struct buffer *page, const struct axis *axis, const struct worlds *worlds,
                  const char *world, const char *remark)
{
    record last = NULL;
    bool has_foreigners = false;
    FOR_RECORDS (row, &worlds->population, "world", world) {
        last = row;
        has_foreigners |= !cell_is(row, "foreigners", "");
    }
    if (!last)
        return;
    int lanes = has_foreigners ? add_spans(NULL, axis, &worlds->occupation, world) : 0;
    int floor = lanes > 0 ? BAND_TOP + lanes * (BAND_HEIGHT + 1) : FLOOR;
    html(page,
         "<div class=\"world\"><h3>%s <small>%s</small></h3>\n<div>"
         "<svg width=\"100%%\" height=\"%d\" role=\"img\" aria-label=\"%s by turn; in the end "
         "%" PRId64 " natives%s%s\">",
         dunelog_title(world), remark, floor + LABELS_HEIGHT, dunelog_title(world),
         cell_number(last, "population"), cell_has(last, "side") ? ", " : "",
         cell_text(last, "side"));
    add_turns(page, axis, floor);
    add_stretches(page, axis, &worlds->population, world, false);
    html(page, "<line class=\"floor\" x2=\"100%%\" y1=\"%d\" y2=\"%d\"/>", FLOOR, FLOOR);
    add_stretches(page, axis, &worlds->population, world, true);
    add_spans(page, axis, &worlds->occupation, world);
    html(page, "</svg>\n");
    tell_spans(page, &worlds->occupation, world);
    html(page, "</div></div>\n");
}
