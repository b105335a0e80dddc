/* Goes through a closing phase's journal in order, and turns each item into its postings. */
#include "projections/folding.h"

/* A price is paid by a faction and its ally. */
enum { PARTS = 2 };

static struct span due_of(const struct item *item)
{
    return item->excused ? item->paid : item->due;
}

/* Who is out of pocket for a receipt or a claim. The bank, if a price has paid for it. */
static int bearer_of(const struct item *item, int payer)
{
    return item->kind == ITEM_RECEIPT && is_cut_of_price(item->reason, item->world) ? FACTION_BANK
                                                                                    : payer;
}

/* Adds an amount to one of the payee's sums, named by its offset, and takes it from the payer's. */
static void add_to_sums(struct fold *fold, size_t offset, int from, int to, struct span amount)
{
    const int sides[] = {to, from};
    for (size_t i = 0; i < LENGTH(sides) && from != to; i++) {
        if (!is_faction(sides[i]))
            continue;
        struct span *sum = (void *)((char *)&fold->books.now.accounts[sides[i]] + offset);
        *sum = span_plus(*sum, i == 0 ? amount : span_negated(amount));
    }
}

/* Keeps the sums from which a count inside the phase can be seen in each way. */
static void sum_receipt(struct fold *fold, const struct item *item)
{
    add_to_sums(fold, offsetof(struct account, due), bearer_of(item, item->from), item->to,
                due_of(item));
    if (item->kind == ITEM_RECEIPT && !item->paired)
        add_to_sums(fold, offsetof(struct account, unwritten), bearer_of(item, item->payer),
                    item->to, item->paid);
}

static struct posting receipt_posting(const struct fold *fold, const struct item *item)
{
    bool awaited = item->kind == ITEM_RECEIPT && !item->paired && fold->game.complete;
    return (struct posting){.reason = item->word,
                            .world = item->world,
                            .from = bearer_of(item, item->payer),
                            .to = item->to,
                            .due = due_of(item),
                            .paid = item->paid,
                            .provisional = fold->provisional && (item->closing || awaited),
                            .is_receipt = true};
}

static void post_receipt(struct fold *fold, const struct item *item)
{
    struct posting posting = receipt_posting(fold, item);
    if (item->kind == ITEM_RECEIPT && !item->closing)
        judge_means(fold, item, posting.from, posting.due, posting.paid);
    post(fold, &posting);
    sum_receipt(fold, item);
}

static void post_claim(struct fold *fold, const struct item *claim)
{
    struct account *accounts = fold->books.now.accounts;
    accounts[claim->to].recorded += claim->paid.least;
    if (is_faction(claim->payer))
        accounts[claim->payer].recorded -= claim->paid.least;
    if (!claim->paired)
        post_receipt(fold, claim);
}

/* ---- Prices ---- */

/* What is left of one payer's part. */
struct purse_part {
    int payer;
    struct span due, paid;
};

/* Takes as much of an amount as a part has left. */
static struct span take(struct span *wanted, struct span *left)
{
    struct span taken = exactly(least_of(wanted->least, left->least));
    *wanted = span_without(*wanted, taken);
    *left = span_without(*left, taken);
    return taken;
}

/* A receipt comes first from a part that is just its amount, and last from the recipient's own. */
static void post_cut(struct fold *fold, const struct item *cut, struct purse_part parts[PARTS])
{
    struct posting rest = receipt_posting(fold, cut);
    int first = parts[0].payer == cut->to ||
                (parts[1].payer != cut->to && parts[1].due.least == rest.due.least &&
                 parts[0].due.least != rest.due.least);
    for (int i = 0; i < PARTS; i++) {
        struct purse_part *part = &parts[first ^ i];
        if ((part->due.least | part->paid.least) == 0)
            continue;
        struct posting posting = rest;
        posting.from = part->payer;
        posting.is_price = true;
        posting.due = take(&rest.due, &part->due);
        posting.paid = take(&rest.paid, &part->paid);
        post(fold, &posting);
    }
    post(fold, &rest);
    sum_receipt(fold, cut);
}

static bool is_cut(const struct item *item, const struct item *price)
{
    return item->kind == ITEM_RECEIPT && is_cut_of_price(item->reason, item->world) &&
           item->entry == price->entry;
}

/* Whoever is due all of a price, and has no record of it, may just have taken what was paid. */
static void allow_as_paid(struct fold *fold, const struct item *price, const struct item *cut)
{
    struct span due = span_plus(price->due, price->ally_due);
    struct span paid = span_plus(price->paid, price->ally_paid);
    if (!cut->paired && !fold->game.complete && cut->due.least == due.least &&
        paid.least != due.least)
        account_allow(&fold->books.now.accounts[cut->to], span_without(paid, due));
}

/* Posts a price with the receipts that are cut from it, and returns the last of them. Where any
 * amount is unresolved all goes through the bank, so that the doubt stays on its own side. */
static const struct item *post_price(struct fold *fold, const struct item *price,
                                     const struct item *end)
{
    struct purse_part parts[PARTS] = {{price->from, price->due, price->paid},
                                      {price->ally, price->ally_due, price->ally_paid}};
    bool exact = span_is_exact(price->due) && span_is_exact(price->ally_due);
    const struct item *last = price;
    while (last + 1 < end && last[1].kind == ITEM_RECEIPT && last[1].entry == price->entry &&
           !last[1].closing) {
        last++;
        exact &= !is_cut(last, price) || span_is_exact(due_of(last));
    }
    judge_means(fold, price, price->from, price->due, price->paid);
    judge_means(fold, price, price->ally, price->ally_due, price->ally_paid);
    for (const struct item *item = price + 1; exact && item <= last; item++) {
        if (!is_cut(item, price))
            continue;
        post_cut(fold, item, parts);
        allow_as_paid(fold, price, item);
    }
    for (int i = 0; i < PARTS; i++)
        post(fold, &(struct posting){.reason = price->word,
                                     .from = parts[i].payer,
                                     .to = FACTION_BANK,
                                     .due = parts[i].due,
                                     .paid = parts[i].paid,
                                     .is_price = true});
    for (const struct item *item = price + 1; item <= last; item++) {
        if (!exact || !is_cut(item, price))
            post_receipt(fold, item);
    }
    return last;
}

/* ---- The close ---- */

static void post_transfer(struct fold *fold, const struct item *item)
{
    judge_means(fold, item, item->from, item->due, item->paid);
    post(fold, &(struct posting){.reason = item->word,
                                 .from = item->from,
                                 .to = item->to,
                                 .due = item->due,
                                 .paid = item->paid,
                                 .held = item->held});
}

/* Returns the last item that it posted. */
static const struct item *post_item(struct fold *fold, const struct item *item,
                                    const struct item *end)
{
    switch (item->kind) {
    case ITEM_PRICE:
        return post_price(fold, item, end);
    case ITEM_TRANSFER:
        post_transfer(fold, item);
        break;
    case ITEM_RECEIPT:
        post_receipt(fold, item);
        break;
    case ITEM_CLAIM:
        post_claim(fold, item);
        break;
    case ITEM_COUNT:
        judge_count(fold, &item->entry->event->purse);
        break;
    case ITEM_CHARITY:
        judge_declared(fold, &item->entry->event->charity);
        break;
    case ITEM_LOST:
        fold->books.now.open = 0;
        break;
    case ITEM_VOID:
        break;
    }
    return item;
}

/* No purse holds less than nothing, even where a finding has left it so. */
static void carry_forward(struct fold *fold, int faction)
{
    struct account *account = &fold->books.now.accounts[faction];
    account->base = span_plus(account->base, account->paid);
    account->paid = account->due = account->unwritten = account->closing = exactly(0);
    account->recorded = account->overpaid = 0;
    if (!(fold->books.now.open & BIT(faction)))
        return;
    post_unexplained(fold, faction, most_of(0, -account->base.most), false);
    account->base.least = most_of(0, account->base.least);
}

void books_close(struct fold *fold)
{
    struct books *books = &fold->books;
    const struct history_entry *closing = fold->entry;
    books->now.closing = false;
    if (books->now.item_count == 0)
        return;
    const struct item *end = books->items + books->now.item_count;
    pair_receipts(fold);
    for (const struct item *item = books->items; item < end; item++) {
        if (item->kind == ITEM_RECEIPT && item->closing)
            add_to_sums(fold, offsetof(struct account, closing), item->from, item->to,
                        due_of(item));
    }
    for (const struct item *item = books->items; item < end; item++) {
        fold->entry = item->entry;
        item = post_item(fold, item, end);
    }
    fold->entry = closing;
    FOR_EACH_BIT (faction, fold->game.board.factions)
        carry_forward(fold, faction);
    books->now.item_count = 0;
}
