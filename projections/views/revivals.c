/* The revivals view, and the quote of a revival that is only asked about. */
#include <inttypes.h>

#include "projections/folding.h"

static void describe_bonus(int64_t bonus, struct buffer *text)
{
    if (bonus > 0)
        buffer_format(text, ", with %" PRId64 " bonus Suboid%s", bonus, bonus == 1 ? "" : "s");
}

static void label_revival(const struct outcome *outcome, const void *context, struct buffer *text)
{
    (void)context;
    const int64_t *figures = outcome->figures;
    buffer_format(text, "%" PRId64 " free, for %" PRId64 " spice", most_of(0, figures[FIGURE_FREE]),
                  most_of(0, figures[FIGURE_COST]));
    describe_bonus(figures[FIGURE_BONUS], text);
}

/* A recorded `free` that some reading gives is what later usage builds on. */
static void adopt_recorded_free(struct fold *fold, const struct revival_event *revival)
{
    struct hearing *hearing = &fold->hearing;
    int tally = TALLY(revival->faction, TALLY_FREE_USED);
    bool given = false;
    for (size_t i = 0; i < hearing->count; i++)
        given |= hearing->branches[i].figures[FIGURE_FREE] == revival->free.value;
    if (!given || !(revival->free.given || fold->game.complete))
        return;
    for (size_t i = 0; i < hearing->count; i++) {
        struct outcome *branch = &hearing->branches[i];
        for (size_t at = branch->delta_count; at-- > 0;) {
            if (branch->deltas[at].tally == tally)
                branch->deltas[at] = branch->deltas[--branch->delta_count];
        }
    }
    game_tally(&fold->game, tally)->certain += revival->free.value;
}

/* Reports that the readings differ on the first of these figures that they differ on, if any. */
static bool report_open_terms(struct fold *fold, const struct revival_event *revival)
{
    const struct {
        enum figure figure;
        int rule;
        struct maybe recorded;
    } terms[] = {
        {FIGURE_FREE, RULE_REVIVAL_FREE, revival->free},
        {FIGURE_COST, RULE_REVIVAL_PRICE, revival->paid},
        {FIGURE_BONUS, RULE_REVIVAL_IX_BONUS, given(revival->bonus)},
    };
    for (size_t i = 0; i < LENGTH(terms); i++) {
        if (readings_agree(fold, terms[i].figure))
            continue;
        buffer_format(fold_text(fold), "The rules do not settle the terms of this revival of %s.",
                      faction_title(revival->faction));
        readings_describe(fold, label_revival, NULL);
        audit_add(fold, (struct audit_row){.verdict = VERDICT_UNRESOLVED,
                                           .rule = terms[i].rule,
                                           .faction = revival->faction,
                                           .recorded = value_number(terms[i].recorded.given
                                                                        ? terms[i].recorded.value
                                                                        : NO_NUMBER)});
        return true;
    }
    return false;
}

static void conclude_terms(struct fold *fold, const struct revival_event *revival)
{
    struct buffer *text = fold_text(fold);
    if (revival->leader) {
        buffer_format(text, "%s revived a leader for %d spice.", faction_title(revival->faction),
                      revival->paid.value);
    } else {
        const int64_t *figures = fold->hearing.branches->figures;
        buffer_format(text, "Reviving %d gives %s %" PRId64 " free and costs ",
                      revival->normal + revival->elite, faction_title(revival->faction),
                      most_of(0, figures[FIGURE_FREE]));
        if (figures[FIGURE_COST] > 0)
            buffer_format(text, "%" PRId64 " spice", figures[FIGURE_COST]);
        else
            buffer_add_text(text, "nothing");
        describe_bonus(figures[FIGURE_BONUS], text);
        buffer_add_byte(text, '.');
    }
    conclude(fold,
             (struct trace_step){.rule = revival->leader ? RULE_REVIVAL_LEADER : RULE_REVIVAL_FREE,
                                 .factions = (uint32_t)BIT(revival->faction)});
}

static int32_t figure(const struct fold *fold, enum figure which)
{
    return (int32_t)(hearing_is_plain(fold) ? fold->hearing.branches->figures[which]
                                            : settled_figure(fold, which));
}

void revivals_settle(struct fold *fold, const struct revival_event *revival)
{
    struct revival_row *row = fold_row(fold, VIEW_REVIVALS);
    if (row)
        *row = (struct revival_row){
            .seq = fold->entry->seq,
            .turn = fold->game.turn,
            .phase = fold->game.phase,
            .faction = revival->faction,
            .source = revival->source,
            .normal = revival->normal,
            .elite = revival->elite,
            .leader = revival->leader,
            .free = figure(fold, FIGURE_FREE),
            .cost = figure(fold, FIGURE_COST),
            .bonus = figure(fold, FIGURE_BONUS),
            .rate = figure(fold, FIGURE_RATE),
            .limit = figure(fold, FIGURE_LIMIT),
            .used = fold->game.this_turn.usage[revival->faction].counters,
            .free_used = figure(fold, FIGURE_FREE_USED),
        };
    bool open = !hearing_is_plain(fold) && fold->auditing && report_open_terms(fold, revival);
    if (!open && fold->hearing.trace)
        conclude_terms(fold, revival);
    if (!hearing_is_plain(fold) && revival->source == SOURCE_NORMAL && !revival->leader)
        adopt_recorded_free(fold, revival);
    settle_outcome(fold, open);
}

static void label_allowance(const struct outcome *outcome, const void *context, struct buffer *text)
{
    const struct revival_event *asked = context;
    int64_t most = outcome->figures[FIGURE_MOST];
    int64_t free = outcome->figures[FIGURE_MOST_FREE];
    if (most == 0)
        buffer_add_text(text, "no counter");
    else if (free == most)
        buffer_format(text, "%" PRId64 ", %sfree", most, most > 1 ? "all " : "");
    else
        buffer_format(text, "%" PRId64 ", %" PRId64 " of them free", most, free);
    if (asked->normal + asked->elite == 0 && outcome->figures[FIGURE_COST] > 0)
        buffer_format(text, " and the rest for %" PRId64 " spice", outcome->figures[FIGURE_COST]);
}

/* Says what the faction may revive, and returns whether that is settled. */
static bool conclude_allowance(struct fold *fold, const struct revival_event *asked)
{
    bool settled = readings_agree(fold, FIGURE_MOST) && readings_agree(fold, FIGURE_MOST_FREE) &&
                   (asked->normal + asked->elite > 0 || readings_agree(fold, FIGURE_COST));
    struct buffer *text = fold_text(fold);
    if (settled) {
        buffer_format(text, "%s may revive ", faction_title(asked->faction));
        label_allowance(fold->hearing.branches, asked, text);
        buffer_add_byte(text, '.');
    } else {
        buffer_format(text, "The rules do not settle what %s may revive.",
                      faction_title(asked->faction));
        readings_describe(fold, label_allowance, asked);
    }
    conclude(fold, (struct trace_step){.rule = RULE_REVIVAL_FREE,
                                       .factions = (uint32_t)BIT(asked->faction),
                                       .verdict = settled ? 0 : VERDICT_UNRESOLVED});
    return settled;
}

void revivals_quote(struct fold *fold, struct revival_quote *quote)
{
    struct event event = {.type = EVENT_REVIVAL,
                          .revival = {.faction = quote->faction,
                                      .normal = quote->normal,
                                      .elite = quote->elite,
                                      .free_elite = quote->free_elite}};
    /* What is said of it goes to the trace alone, under no seq. */
    static const struct history_entry nowhere = {NULL, NO_SEQ, NO_SEQ};
    static const struct fold_plan no_rows = {0};
    const struct history_entry *entry = fold->entry;
    const struct fold_plan *plan = fold->plan;
    fold->entry = &nowhere;
    fold->plan = &no_rows;
    hear_event(fold, quote_revival, &event, 0);
    bool settled = conclude_allowance(fold, &event.revival);
    if (quote->normal + quote->elite > 0) {
        bool open = report_open_terms(fold, &event.revival);
        if (!open)
            conclude_terms(fold, &event.revival);
        settled = !open;
    }
    audit_findings(fold, true);
    size_t illegal = 0;
    for (size_t i = 0; i < fold->hearing.count; i++)
        illegal += fold->hearing.branches[i].finding_count > 0;
    *quote = (struct revival_quote){
        .faction = quote->faction,
        .normal = quote->normal,
        .elite = quote->elite,
        .free_elite = quote->free_elite,
        .most = figure(fold, FIGURE_MOST),
        .most_free = figure(fold, FIGURE_MOST_FREE),
        .rate = figure(fold, FIGURE_RATE),
        .limit = figure(fold, FIGURE_LIMIT),
        .free = figure(fold, FIGURE_FREE),
        .cost = figure(fold, FIGURE_COST),
        .bonus = figure(fold, FIGURE_BONUS),
        .verdict = illegal == fold->hearing.count && !fold->hearing.reading.lost ? VERDICT_ILLEGAL
                   : illegal > 0 || !settled ? VERDICT_UNRESOLVED
                                             : 0,
    };
    settle_dismiss(fold);
    fold->entry = entry;
    fold->plan = plan;
}
