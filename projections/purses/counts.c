/* Holds counts, declared spice and payments against the accounts. */
#include <inttypes.h>

#include "projections/folding.h"

/* The ways to see a balance inside a phase, by which of its receipts are in the purse. */
enum { AS_PAID, AS_RECORDED, AS_DUE, AS_CLOSING, SIGHTS };

struct sights {
    struct span of[SIGHTS];
};

static struct account *account_of(struct fold *fold, int faction)
{
    return &fold->books.now.accounts[faction];
}

static bool has_account(const struct fold *fold, int faction)
{
    return (fold->books.now.open & BIT(faction)) != 0;
}

/* The receipts that nobody wrote and that count as paid. A complete log has yet to write them. */
static struct span unwritten_of(const struct fold *fold, const struct account *account)
{
    return fold->game.complete ? exactly(0) : account->unwritten;
}

static struct sights sights_of(const struct fold *fold, const struct account *account)
{
    struct span recorded = span_plus(account->base, exactly(account->recorded));
    struct span due = span_plus(account->base, account->due);
    /* What falls due at the close may be in the purse once nothing more is played. */
    bool is_late = !fold->books.last_play || fold->entry > fold->books.last_play;
    return (struct sights){{
        [AS_PAID] = span_plus(recorded, unwritten_of(fold, account)),
        [AS_RECORDED] = recorded,
        [AS_DUE] = due,
        [AS_CLOSING] = is_late ? span_plus(due, account->closing) : due,
    }};
}

/* The first sight that gives the amount when it is moved by `difference`, or SIGHTS. */
static int sight_giving(const struct sights *sights, struct span difference, int64_t amount)
{
    int sight = 0;
    while (sight < SIGHTS &&
           span_nearest(span_plus(sights->of[sight], difference), amount) != amount)
        sight++;
    return sight;
}

static bool may_hold(const struct account *account, const struct sights *sights, int64_t amount)
{
    bool fits = sight_giving(sights, exactly(0), amount) < SIGHTS;
    for (int i = 0; i < account->alternative_count; i++)
        fits |= sight_giving(sights, account->alternatives[i], amount) < SIGHTS;
    return fits;
}

/* ---- Telling ---- */

/* A purse that has spent what it was yet to be paid is told as empty. */
static void describe_span(struct span span, struct buffer *text)
{
    span = span_larger(span, exactly(0));
    buffer_format(text, "%" PRId64, span.least);
    if (!span_is_exact(span))
        buffer_format(text, " to %" PRId64, span.most);
}

static bool concerns(const struct posting_row *posting, int faction)
{
    return posting->from == faction || posting->to == faction;
}

static bool equals_gap(const struct posting_row *posting, int64_t gap)
{
    return gap != 0 && (posting->paid == most_of(gap, -gap) || posting->due == most_of(gap, -gap));
}

static void say_posting(struct fold *fold, const struct posting_row *posting, int faction,
                        int64_t gap)
{
    struct buffer *text = fold_text(fold);
    bool pays = posting->from == faction;
    buffer_format(text, "%s %s ", faction_title(faction), pays ? "paid" : "received");
    if (posting->paid == NO_NUMBER)
        buffer_add_text(text, "an unresolved amount");
    else
        buffer_format(text, "%" PRId64, posting->paid);
    buffer_format(text, " %s %s (`%s`%s)", pays ? "to" : "from",
                  faction_title(pays ? posting->to : posting->from), posting->reason,
                  posting->held ? ", held in front of the shield" : "");
    if (posting->due != NO_NUMBER && posting->due != posting->paid)
        buffer_format(text, ", where %" PRId64 " was due", posting->due);
    SAY_FACT(&fold->hearing, posting->seq, 0, "%s%s.", buffer_text(text),
             equals_gap(posting, gap) ? ": that equals the gap" : "");
}

/* Starts a ruling in the trace, with the last right count and each posting
 * since. Of very many it tells the latest. */
static void begin_count(struct fold *fold, int rule, int faction, int64_t gap)
{
    enum { MOST_TOLD = 60 };
    struct hearing *hearing = &fold->hearing;
    const struct books *books = &fold->books;
    const struct account *account = account_of(fold, faction);
    if (!hearing->trace)
        return;
    begin_ruling(fold);
    hearing->reading.depth = hearing->reading.planned = 0;
    SAY_IN_GENERAL(hearing, rule);
    if (!has_account(fold, faction))
        return;
    SAY_FACT(hearing, account->counted_at, 0, "%s counted %" PRId64 " spice.",
             faction_title(faction), account->counted);
    size_t first = books->now.posting_count;
    for (int told = 0; first > account->since && told < MOST_TOLD; first--)
        told += concerns(&books->postings[first - 1], faction);
    if (first > account->since)
        SAY_FACT(hearing, NO_SEQ, 0, "Its statement has the postings before these latest %d.",
                 MOST_TOLD);
    for (size_t i = first; i < books->now.posting_count; i++) {
        if (concerns(&books->postings[i], faction))
            say_posting(fold, &books->postings[i], faction, gap);
    }
}

/* Ends the sentence under way with the postings since the last right count that equal the gap. */
static void name_suspects(struct fold *fold, int faction, int64_t gap)
{
    enum { MOST_NAMED = 3, MOST_SEARCHED = 4096 };
    const struct books *books = &fold->books;
    int found = 0;
    size_t first = (size_t)most_of((int64_t)account_of(fold, faction)->since,
                                   (int64_t)books->now.posting_count - MOST_SEARCHED);
    for (size_t i = first; i < books->now.posting_count; i++) {
        const struct posting_row *posting = &books->postings[i];
        if (concerns(posting, faction) && equals_gap(posting, gap) && found++ < MOST_NAMED)
            buffer_format(&fold->text, "%s the `%s` %s %s in turn %d",
                          found == 1 ? ", which equals" : ", or", posting->reason,
                          posting->from == faction ? "paid to" : "from",
                          faction_title(posting->from == faction ? posting->to : posting->from),
                          posting->turn);
    }
    if (found > MOST_NAMED)
        buffer_format(&fold->text, ", or %d more", found - MOST_NAMED);
    buffer_add_byte(&fold->text, '.');
}

/* "Atreides counted 9 spice, but should have 7: 2 too many." */
static void report_gap(struct fold *fold, int rule, int faction, const char *verb,
                       const char *where, int64_t amount, struct span balance)
{
    balance = span_larger(balance, exactly(0));
    int64_t gap = amount - span_nearest(balance, amount);
    if (!fold->auditing)
        return;
    begin_count(fold, rule, faction, gap);
    struct buffer *text = fold_text(fold);
    buffer_format(text, "%s %s %" PRId64 " spice%s, but should have ", faction_title(faction), verb,
                  amount, where);
    describe_span(balance, text);
    buffer_format(text, ": %s%" PRId64 " too %s", span_is_exact(balance) ? "" : "at least ",
                  most_of(gap, -gap), gap > 0 ? "many" : "few");
    name_suspects(fold, faction, gap);
    audit_add(fold, (struct audit_row){.verdict = VERDICT_WRONG,
                                       .rule = rule,
                                       .faction = faction,
                                       .recorded = value_number(amount),
                                       .derived = value_number(span_number(balance))});
}

static void approve(struct fold *fold, int rule, int faction, const char *opening, int64_t amount)
{
    if (!fold->hearing.trace || fold_is_exempt(fold))
        return;
    begin_count(fold, rule, faction, 0);
    buffer_format(fold_text(fold), "%s: %s has %" PRId64 " spice.", opening, faction_title(faction),
                  amount);
    conclude(fold, (struct trace_step){.rule = rule, .factions = (uint32_t)BIT(faction)});
}

/* ---- Counts ---- */

/* Takes the receipts that nobody wrote into the base, as being in the purse by now. */
static void absorb_unwritten(const struct fold *fold, struct account *account)
{
    struct span unwritten = unwritten_of(fold, account);
    account->base = span_plus(account->base, unwritten);
    account->paid = span_without(account->paid, unwritten);
    account->due = span_without(account->due, unwritten);
    account->unwritten = span_without(account->unwritten, unwritten);
}

static bool is_nothing(struct span span)
{
    return span.least == 0 && span.most == 0;
}

static void open_account(struct fold *fold, const struct purse_event *count)
{
    struct account *account = account_of(fold, count->faction);
    struct span unwritten = unwritten_of(fold, account);
    approve(fold, RULE_PURSE_COUNT, count->faction, "This count opens an account", count->amount);
    fold->books.now.open |= BIT(count->faction);
    account->base = exactly(count->amount - account->recorded);
    account->held = count->held.given ? count->held.value : account->held;
    account->held_alternative = account->alternative_count = 0;
    if (!is_nothing(unwritten))
        account_allow(account, span_negated(unwritten));
}

/* A count that fits narrows the balance to what gives it. */
static void narrow(struct fold *fold, struct account *account, int sight, int64_t amount)
{
    struct span unwritten = unwritten_of(fold, account);
    if (sight == AS_PAID && !span_is_exact(unwritten))
        absorb_unwritten(fold, account);
    struct span receipts = span_without(sights_of(fold, account).of[sight], account->base);
    account->base = (struct span){most_of(account->base.least, amount - receipts.most),
                                  least_of(account->base.most, amount - receipts.least)};
}

/* The account goes on from a count that it does not give. That includes the receipts recorded so
 * far, and those that nobody writes if it is nearer to the balance with them. */
static void reset(struct fold *fold, int faction, int64_t amount)
{
    struct account *account = account_of(fold, faction);
    struct sights sights = sights_of(fold, account);
    struct span unwritten = unwritten_of(fold, account);
    int64_t with = amount - span_nearest(sights.of[AS_PAID], amount);
    int64_t without = amount - span_nearest(sights.of[AS_RECORDED], amount);
    bool absorbs = most_of(with, -with) <= most_of(without, -without);
    if (absorbs)
        absorb_unwritten(fold, account);
    int64_t gap = absorbs ? with : without;
    struct span before = account->base;
    account->base = exactly(amount - gap - account->recorded);
    account_allow(account, span_without(before, account->base));
    post_unexplained(fold, faction, gap, false);
    if (!is_nothing(unwritten))
        account_allow(account, absorbs ? unwritten : span_negated(unwritten));
}

/* Drops the alternatives that a right count rules out. The one that it takes, if it does not fit
 * the balance itself, becomes the balance. */
static void confirm(struct fold *fold, int faction, int64_t amount)
{
    struct account *account = account_of(fold, faction);
    struct sights sights = sights_of(fold, account);
    int kept = 0;
    for (int i = 0; i < account->alternative_count; i++) {
        if (sight_giving(&sights, account->alternatives[i], amount) < SIGHTS)
            account->alternatives[kept++] = account->alternatives[i];
    }
    account->alternative_count = kept;
    int sight = sight_giving(&sights, exactly(0), amount);
    if (sight == SIGHTS) {
        struct span taken = account->alternatives[0];
        sight = sight_giving(&sights, taken, amount);
        post_unexplained(fold, faction, span_nearest(taken, amount - sights.of[sight].least),
                         false);
    }
    narrow(fold, account, sight, amount);
    if (span_is_exact(sights.of[AS_PAID]) && is_nothing(account->unwritten))
        account->alternative_count = 0;
}

void judge_count(struct fold *fold, const struct purse_event *count)
{
    int faction = count->faction;
    struct account *account = account_of(fold, faction);
    bool opens = !has_account(fold, faction);
    if (opens) {
        open_account(fold, count);
    } else {
        struct sights sights = sights_of(fold, account);
        int64_t held_gap = count->held.given ? count->held.value - account->held : 0;
        bool held_fits = held_gap == 0 || held_gap == account->held_alternative;
        bool fits = may_hold(account, &sights, count->amount);
        fold->projection->compared += !fold_is_exempt(fold);
        if (!fits)
            report_gap(fold, RULE_PURSE_COUNT, faction, "counted", "", count->amount,
                       sights.of[AS_PAID]);
        else if (!held_fits)
            report_gap(fold, RULE_PURSE_COUNT, faction, "counted", " in front of the shield",
                       count->held.value, exactly(account->held));
        else
            approve(fold, RULE_PURSE_COUNT, faction,
                    span_is_exact(sights.of[AS_PAID])
                        ? "The count is right"
                        : "The log leaves this purse a range, and the count lies within it",
                    count->amount);
        (fits ? confirm : reset)(fold, faction, count->amount);
        post_unexplained(fold, faction, held_gap, true);
        if (count->held.given)
            account->held_alternative = held_fits ? 0 : -held_gap;
        account->overpaid = 0;
        if (!fits || !held_fits)
            return;
    }
    account->counted_at = fold->entry->seq;
    account->counted = count->amount;
    account->since = fold->books.now.posting_count;
    account->overpaid = 0;
    if (opens)
        statement_add_opening(fold, faction);
}

/* Whether a check can be made. A faction that was never counted was listed as the event came. */
static bool is_checkable(struct fold *fold, int rule, int faction)
{
    if (has_account(fold, faction))
        return true;
    if (account_of(fold, faction)->counted_at && fold->auditing) {
        begin_count(fold, rule, faction, 0);
        unchecked_add(fold,
                      (struct skipped_check){
                          rule, "a new `purse`, after receipts that were too open to follow"});
    }
    return false;
}

void judge_declared(struct fold *fold, const struct charity_event *claim)
{
    const struct account *account = account_of(fold, claim->faction);
    if (!is_checkable(fold, RULE_PURSE_CHARITY, claim->faction))
        return;
    struct sights sights = sights_of(fold, account);
    fold->projection->compared += !fold_is_exempt(fold);
    if (may_hold(account, &sights, claim->spice))
        approve(fold, RULE_PURSE_CHARITY, claim->faction, "The claim fits the purse", claim->spice);
    else
        report_gap(fold, RULE_PURSE_CHARITY, claim->faction, "claimed charity with", "",
                   claim->spice, sights.of[AS_PAID]);
}

/* ---- Affording ---- */

static const char *bought_by(const struct item *item)
{
    int type = item->kind == ITEM_RECEIPT ? EVENT_RECEIPT : item->entry->event->type;
    return type == EVENT_PURCHASE   ? "card"
           : type == EVENT_SHIPMENT ? "shipment"
           : type == EVENT_REVIVAL  ? "revival"
           : type == EVENT_PLAN     ? "support"
                                    : "payment";
}

static void tell_means(struct fold *fold, const struct item *item, int faction, struct span price,
                       struct span means, bool can)
{
    const struct account *account = account_of(fold, faction);
    begin_count(fold, RULE_PURSE_AFFORD, faction, 0);
    struct buffer *text = fold_text(fold);
    buffer_format(text, "%s could%s afford ", faction_title(faction), can ? "" : " not");
    describe_span(price, text);
    buffer_format(text, " spice for this %s%s, with ", bought_by(item),
                  item->repriced ? ", which lost its discount while it waited" : "");
    describe_span(means, text);
    buffer_add_text(text, " in the purse.");
    if (!can && account->held > 0)
        buffer_format(text, " The %" PRId64 " in front of the shield buys nothing yet.",
                      account->held);
    if (can)
        conclude(fold, (struct trace_step){.rule = RULE_PURSE_AFFORD,
                                           .factions = (uint32_t)BIT(faction)});
    else
        audit_add(fold, (struct audit_row){.verdict = VERDICT_ILLEGAL,
                                           .rule = RULE_PURSE_AFFORD,
                                           .faction = faction});
}

static void rule_on_means(struct fold *fold, const struct item *item, int faction, struct span due,
                          struct span paid)
{
    const struct account *account = account_of(fold, faction);
    struct sights sights = sights_of(fold, account);
    struct span as_paid = span_larger(span_larger(sights.of[AS_PAID], sights.of[AS_RECORDED]),
                                      span_plus(account->base, account->paid));
    struct span as_due = span_plus(sights.of[AS_DUE], exactly(account->overpaid));
    int64_t perhaps = 0;
    for (int i = 0; i < account->alternative_count; i++)
        perhaps = most_of(perhaps, account->alternatives[i].most);
    /* Paying the old price does not excuse a revival that has to find the new one. */
    struct span price = item->repriced ? due : paid;
    struct span left =
        span_larger(span_plus(as_paid, span_negated(price)), span_plus(as_due, span_negated(due)));
    if (left.most + perhaps < 0) {
        tell_means(fold, item, faction, price, as_paid, false);
    } else if (left.least < 0) {
        begin_count(fold, RULE_PURSE_AFFORD, faction, 0);
        unchecked_add(
            fold, (struct skipped_check){RULE_PURSE_AFFORD,
                                         "a `purse` or a ruling that settles what the payer had"});
    } else if (fold->hearing.trace) {
        bool as_is = as_paid.least >= price.most;
        tell_means(fold, item, faction, as_is ? price : due, as_is ? as_paid : as_due, true);
    }
}

void judge_means(struct fold *fold, const struct item *item, int faction, struct span due,
                 struct span paid)
{
    if (!is_faction(faction) || due.most + paid.most == 0 ||
        !is_checkable(fold, RULE_PURSE_AFFORD, faction))
        return;
    const struct event *event = fold->entry->event;
    struct account *account = account_of(fold, faction);
    bool is_edit = (event->type == EVENT_PAYMENT && event->payment.reason == PAYMENT_EDIT) ||
                   (event->type == EVENT_REVIVAL && event->revival.source == SOURCE_EDIT);
    if (fold->auditing && !is_edit && !fold_is_exempt(fold))
        rule_on_means(fold, item, faction, due, paid);
    struct sights sights = sights_of(fold, account);
    int64_t most = span_plus(account->base, account->paid).most;
    for (int sight = AS_PAID; sight <= AS_DUE; sight++)
        most = most_of(most, sights.of[sight].most);
    int64_t shortfall = most_of(0, paid.least - most);
    post_unexplained(fold, faction, shortfall, false);
    if (item->kind == ITEM_PRICE)
        account->overpaid += most_of(0, paid.least - shortfall - due.most);
}
