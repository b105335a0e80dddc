/* Income and revivals, with a column for each faction: there are at most twelve of those, while the
 * turns may go on down the page for as long as they like. */
#include <assert.h>
#include <string.h>

#include "tools/render/text.h"
#include "tools/report/sections.h"

enum { MOST_FACTIONS = 12, NAME_BYTES = 32, FEW_FACTIONS = 4, SHADES = 4, SHADE_SPICE = 4 };

struct seats {
    char names[MOST_FACTIONS][NAME_BYTES];
    int count;
};

static struct seats seats_of(record game)
{
    struct seats seats = {0};
    const char *list = cell_text(game, "factions");
    for (size_t size = 0; (size = text_next(&list, size, ",")) > 0;) {
        assert(seats.count < MOST_FACTIONS && size < NAME_BYTES);
        memcpy(seats.names[seats.count++], list, size);
    }
    return seats;
}

static void open_table(struct buffer *page, const struct seats *seats, const char *corner)
{
    html(page,
         "<div class=\"scroll\"><table class=\"seats %s\">\n<thead><tr><th scope=\"col\">%s</th>",
         seats->count > FEW_FACTIONS ? "many" : "", corner);
    for (int seat = 0; seat < seats->count; seat++)
        html(page, "<th scope=\"col\"><span>%s</span></th>", dunelog_title(seats->names[seat]));
    html(page, "</tr></thead>\n<tbody>\n");
}

/* The rows of the first turn in them. */
static struct sheet first_turn(const struct sheet *rows, size_t from)
{
    struct sheet turn = {.records = rows->records + from};
    while (from + turn.count < rows->count &&
           cell_number(turn.records[turn.count], "turn") == cell_number(turn.records[0], "turn"))
        turn.count++;
    return turn;
}

/* ---- Income ---- */

static bool has_reason(const struct sheet *receipts, const char *reason)
{
    bool found = false;
    FOR_RECORDS (receipt, receipts, "reason", reason)
        found |= cell_has(receipt, "to");
    return found;
}

/* The rest of a table's row. `reason` may be NULL, for all of them. */
static void add_sums(struct buffer *page, const struct seats *seats, const struct sheet *receipts,
                     const char *reason, bool shaded)
{
    for (int seat = 0; seat < seats->count; seat++) {
        int64_t sum = 0;
        bool in_doubt = false;
        bool provisional = false;
        FOR_RECORDS (receipt, receipts, "to", seats->names[seat]) {
            if (reason && !cell_is(receipt, "reason", reason))
                continue;
            in_doubt |= cell_is(receipt, "status", "unresolved");
            provisional |= cell_is(receipt, "status", "provisional");
            sum += cell_is(receipt, "status", "unresolved") ? 0 : cell_number(receipt, "amount");
        }
        int64_t shade = shaded ? (sum + SHADE_SPICE - 1) / SHADE_SPICE : 0;
        html(page, "<td class=\"s%" PRId64 "\">", shade < SHADES ? shade : SHADES);
        if (sum > 0)
            html(page, "%" PRId64, sum);
        html(page, "%s%s</td>", provisional ? "*" : "", !in_doubt ? "" : sum > 0 ? "+?" : "?");
    }
    html(page, "</tr>\n");
}

static void add_income_notes(struct buffer *page, const struct sheet *receipts)
{
    int64_t ownerless = 0;
    for (size_t i = 0; i < receipts->count; i++)
        ownerless += !cell_has(receipts->records[i], "to");
    html(page, "<p class=\"about\">Spice that the rules award. Harvests on Arrakis are not in it.");
    if (sheet_find(receipts, "status", "provisional"))
        html(page, " * is due if the last phase ends as it stands.");
    if (sheet_find(receipts, "status", "unresolved"))
        html(page, " ? is an amount that the rules do not settle.");
    if (ownerless > 0) {
        html(page, " Left out, since the rules do not settle whose: ");
        html_count(page, ownerless, "receipt");
        html(page, ".");
    }
    html(page, "</p>\n");
}

void add_income(struct buffer *page, record game, const struct sheet *receipts)
{
    struct seats seats = seats_of(game);
    html(page, "<section id=\"income\">\n<h2>Income</h2>\n");
    if (receipts->count == 0) {
        html(page, "<p>The rules award no spice in this log.</p>\n</section>\n");
        return;
    }
    add_income_notes(page, receipts);
    open_table(page, &seats, "Turn");
    for (size_t from = 0; from < receipts->count;) {
        struct sheet turn = first_turn(receipts, from);
        html(page, "<tr><th scope=\"row\">%" PRId64 "</th>", cell_number(turn.records[0], "turn"));
        add_sums(page, &seats, &turn, NULL, true);
        from += turn.count;
    }
    html(page, "<tr class=\"total\"><th scope=\"row\">In all</th>");
    add_sums(page, &seats, receipts, NULL, false);
    for (size_t i = 0; dunelog_name("reason", i); i++) {
        if (!has_reason(receipts, dunelog_name("reason", i)))
            continue;
        html(page, "<tr class=\"part\"><th scope=\"row\">");
        html_name(page, dunelog_name("reason", i));
        html(page, "</th>");
        add_sums(page, &seats, receipts, dunelog_name("reason", i), false);
    }
    html(page, "</tbody></table></div>\n</section>\n");
}

/* ---- Revivals ---- */

/* A faction's revivals in one turn. */
struct usage {
    record first,
        ordinary; /* its first of any kind, and its last of counters by ordinary revival */
    int64_t others, leaders;
    const char *verdict;
};

/* The audit's rows are in the order of their turns, and so are read once from `*at` on. */
static struct sheet findings_of_turn(const struct sheet *audit, size_t *at, int64_t turn)
{
    while (*at < audit->count && cell_number(audit->records[*at], "turn") < turn)
        ++*at;
    bool has_any = *at < audit->count && cell_number(audit->records[*at], "turn") == turn;
    return has_any ? first_turn(audit, *at) : (struct sheet){0};
}

static struct usage usage_of(const struct sheet *turn, const struct sheet *findings,
                             const char *faction)
{
    struct usage usage = {0};
    FOR_RECORDS (row, turn, "faction", faction) {
        usage.first = usage.first ? usage.first : row;
        usage.leaders += cell_number(row, "leader");
        usage.others += cell_number(row, "bonus");
        if (!cell_is(row, "source", "normal"))
            usage.others += cell_number(row, "normal") + cell_number(row, "elite");
        else if (!cell_number(row, "leader"))
            usage.ordinary = row;
    }
    FOR_RECORDS (row, findings, "faction", faction) {
        if (strncmp(cell_text(row, "rule"), "revival.", strlen("revival.")) == 0 &&
            (!usage.verdict || strcmp(usage.verdict, "unresolved") == 0))
            usage.verdict = cell_text(row, "verdict");
    }
    return usage;
}

static void add_pips(struct buffer *page, record row)
{
    enum { MOST_PIPS = 20 };
    int64_t used = cell_number(row, "used");
    int64_t limit = cell_has(row, "limit") ? cell_number(row, "limit") : used;
    html(page, "<span class=\"pips\">");
    for (int64_t pip = 0; (pip < used || pip < limit) && pip < MOST_PIPS; pip++)
        html(page, "<i class=\"%s\"></i>",
             pip >= limit                          ? "over"
             : pip >= used                         ? "unused"
             : pip < cell_number(row, "free_used") ? "free"
                                                   : "paid");
    html(page, "</span>");
}

static void add_usage(struct buffer *page, struct usage usage)
{
    if (!usage.first) {
        html(page, "<td></td>");
        return;
    }
    html(page, "<td><a href=\"#e%" PRId64 "\">", cell_number(usage.first, "seq"));
    if (usage.ordinary)
        html(page, "%" PRId64, cell_number(usage.ordinary, "used"));
    if (usage.ordinary && cell_has(usage.ordinary, "limit"))
        html(page, "/%" PRId64, cell_number(usage.ordinary, "limit"));
    if (usage.others > 0 || (!usage.ordinary && usage.leaders == 0))
        html(page, " <small>+%" PRId64 "</small>", usage.others);
    if (usage.leaders > 0)
        html(page, " <small>+L</small>");
    html(page, "</a>");
    if (usage.ordinary && cell_has(usage.ordinary, "free_used"))
        add_pips(page, usage.ordinary);
    if (usage.verdict)
        html(page, "<a class=\"tag %s\" href=\"#findings\"><span>%s</span></a>", usage.verdict,
             usage.verdict);
    html(page, "</td>");
}

void add_revivals(struct buffer *page, record game, const struct sheet *revivals,
                  const struct sheet *audit)
{
    struct seats seats = seats_of(game);
    html(page, "<section id=\"revivals\">\n<h2>Revivals</h2>\n");
    if (revivals->count == 0) {
        html(page, "<p>Nobody revives in this log.</p>\n</section>\n");
        return;
    }
    html(page,
         "<p class=\"about\">Counters revived / the limit, where one binds and is settled. +2 is "
         "two more from outside the limit, and +L a leader.</p>\n<ul class=\"key pips\">"
         "<li><i class=\"free\"></i>Free</li><li><i class=\"paid\"></i>Paid for</li>"
         "<li><i class=\"unused\"></i>Unused</li><li><i class=\"over\"></i>Over the limit</li>"
         "</ul>\n");
    open_table(page, &seats, "Turn");
    for (size_t from = 0, at = 0; from < revivals->count;) {
        struct sheet turn = first_turn(revivals, from);
        int64_t number = cell_number(turn.records[0], "turn");
        struct sheet findings = findings_of_turn(audit, &at, number);
        html(page, "<tr><th scope=\"row\">%" PRId64 "</th>", number);
        for (int seat = 0; seat < seats.count; seat++)
            add_usage(page, usage_of(&turn, &findings, seats.names[seat]));
        html(page, "</tr>\n");
        from += turn.count;
    }
    html(page, "</tbody></table></div>\n</section>\n");
}
