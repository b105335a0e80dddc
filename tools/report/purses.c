/* Each faction's purse through a game, on the worlds' line of time and all to one scale. */
#include "tools/report/sections.h"

enum { TOP = 4, HEIGHT = 44, FLOOR = TOP + HEIGHT };

struct account {
    record purse;
    struct sheet statement;
    bool has_range;
    record peak; /* the first posting after which it was fullest; NULL if it has no balance */
};

static bool has_balance(record posting)
{
    return cell_has(posting, "balance") || cell_has(posting, "least");
}

/* An unresolved balance is a range, which may have no upper end. */
static int64_t spice_after(record posting, bool at_most)
{
    return cell_number(posting, cell_has(posting, "balance")           ? "balance"
                                : at_most && cell_has(posting, "most") ? "most"
                                                                       : "least");
}

static bool has_account(record purse)
{
    return cell_has(purse, "spice") || cell_has(purse, "least");
}

bool has_purses(const struct sheet *purses)
{
    for (size_t i = 0; i < purses->count; i++) {
        if (has_account(purses->records[i]))
            return true;
    }
    return false;
}

/* Across in percent, and up in spice. */
static void add_steps(struct buffer *page, const struct axis *axis, const struct sheet *statement,
                      bool at_most)
{
    double left = -1;
    int64_t spice = 0;
    html(page, "<path class=\"%s\" d=\"", at_most ? "range" : "purse");
    for (size_t i = 0; i <= statement->count; i++) {
        record row = i < statement->count ? statement->records[i] : NULL;
        if (row && !has_balance(row))
            continue;
        double right = row ? axis_event(axis, cell_number(row, "seq")) : 100;
        if (left < 0)
            html(page, "M%f 0", left = right);
        if (right - left >= LEAST_WIDTH)
            html(page, "V%" PRId64 "H%f", -spice, left = right);
        spice = row ? spice_after(row, at_most) : 0;
    }
    html(page, "V0\"/>");
}

static void tell_account(struct buffer *page, const struct account *account)
{
    record purse = account->purse;
    html(page, "<p>Ends with <b>%" PRId64,
         cell_number(purse, cell_has(purse, "spice") ? "spice" : "least"));
    if (!cell_has(purse, "spice") && cell_has(purse, "most"))
        html(page, " to %" PRId64, cell_number(purse, "most"));
    else if (!cell_has(purse, "spice"))
        html(page, " or more");
    html(page, "</b>");
    if (cell_number(purse, "held") > 0)
        html(page, ", and %" PRId64 " in front of the shield", cell_number(purse, "held"));
    html(page, ". Fullest with <b>%" PRId64 "</b> (", spice_after(account->peak, true));
    add_event_link(page, cell_number(account->peak, "seq"));
    html(page, "). Income %" PRId64 ", spent %" PRId64 ".%s</p>", cell_number(purse, "income"),
         cell_number(purse, "spent"),
         account->has_range ? " Where it is unresolved, the dashed line is the most that it may be."
                            : "");
}

static void add_account(struct buffer *page, const struct axis *axis, const struct account *account,
                        int64_t scale)
{
    const char *faction = dunelog_title(cell_text(account->purse, "faction"));
    html(page, "<div class=\"world\"><h3>%s</h3>\n<div>", faction);
    if (!account->peak) {
        html(page, "<p>The log does not count this purse.</p></div></div>\n");
        return;
    }
    html(page,
         "<svg width=\"100%%\" height=\"%d\" role=\"img\" aria-label=\"The purse of %s by turn\">",
         FLOOR + LABELS_HEIGHT, faction);
    add_turns(page, axis, FLOOR);
    html(page,
         "<svg y=\"%d\" height=\"%d\" viewBox=\"0 %" PRId64 " 100 %" PRId64
         "\" preserveAspectRatio=\"none\" overflow=\"visible\">",
         TOP, HEIGHT, -scale, scale);
    if (account->has_range)
        add_steps(page, axis, &account->statement, true);
    add_steps(page, axis, &account->statement, false);
    html(page, "</svg><line class=\"floor\" x2=\"100%%\" y1=\"%d\" y2=\"%d\"/></svg>\n", FLOOR,
         FLOOR);
    tell_account(page, account);
    html(page, "</div></div>\n");
}

static void find_account(struct report_input *input, struct account *account)
{
    input_ask(input, (struct query){dunelog_statement, .options = JUDGED_BY, .option = "faction",
                                    .value = cell_text(account->purse, "faction"),
                                    .sheet = &account->statement});
    for (size_t i = 0; i < account->statement.count; i++) {
        record row = account->statement.records[i];
        account->has_range |= cell_has(row, "most");
        if (has_balance(row) &&
            (!account->peak || spice_after(row, true) > spice_after(account->peak, true)))
            account->peak = row;
    }
}

void add_purses(struct buffer *page, struct report_input *input, const struct axis *axis,
                record game, const struct sheet *purses)
{
    struct account *accounts = has_purses(purses) && axis->times
                                   ? input_allocate(input, purses->count * sizeof *accounts)
                                   : NULL;
    if (!accounts)
        return;
    int64_t scale = 1;
    for (size_t i = 0; i < purses->count; i++) {
        accounts[i].purse = purses->records[i];
        if (has_account(accounts[i].purse))
            find_account(input, &accounts[i]);
        if (accounts[i].peak && spice_after(accounts[i].peak, true) > scale)
            scale = spice_after(accounts[i].peak, true);
    }
    html(page,
         "<section id=\"purses\">\n<h2>Purses</h2>\n<p class=\"about\">The spice behind each "
         "shield, turn by turn. Every chart goes from 0 to %" PRId64 ".</p>\n",
         scale);
    if (!cell_number(game, "ended"))
        html(page, "<p><strong>The log does not say that the game is over, and until it is, purses "
                   "are secret.</strong></p>\n");
    for (size_t i = 0; i < purses->count; i++)
        add_account(page, axis, &accounts[i], scale);
    html(page, "</section>\n");
}
