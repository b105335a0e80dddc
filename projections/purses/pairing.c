/* Finds what each derived receipt of the closing phase paid. As in the audit, equal amounts of one
 * reason, world and recipient pair off, and the records that are left stand for the rest together.
 */
#include "projections/folding.h"

/* The receipts and claims of one reason and recipient, by the first of their chain. */
struct chain {
    struct item *items, *first;
};

static struct item *after(struct chain chain, const struct item *item)
{
    return item->next ? &chain.items[item->next - 1] : NULL;
}

bool is_cut_of_price(int reason, int world)
{
    return reason == REASON_SALE_INCOME || reason == REASON_SHIPPING_INCOME ||
           reason == REASON_TLEILAXU_PAYMENT ||
           (reason == REASON_OCCUPIER_SHARE && world != PLACE_SOUTHERN_HEMISPHERE);
}

/* `worlds` are those that the claim stands for. */
static bool answers(const struct item *receipt, const struct item *claim, uint32_t worlds)
{
    return receipt->kind == ITEM_RECEIPT && !receipt->paired && (worlds & BIT(receipt->world)) &&
           receipt->battle == claim->battle;
}

static void pair(struct item *claim, struct item *receipt, int64_t amount)
{
    if (claim->entry->event->receipt.from)
        receipt->payer = claim->from;
    receipt->paid = exactly(amount);
    claim->payer = is_cut_of_price(receipt->reason, receipt->world) ? FACTION_BANK : receipt->payer;
    claim->paired = receipt->paired = true;
}

static void pair_equal(struct chain chain, struct item *claim, uint32_t worlds)
{
    for (struct item *receipt = chain.first; receipt; receipt = after(chain, receipt)) {
        if (answers(receipt, claim, worlds) && span_number(receipt->due) == claim->paid.least) {
            pair(claim, receipt, claim->paid.least);
            return;
        }
    }
}

/* Spreads this claim, and the later ones of its world, over the receipts that are left. Each takes
 * the least that it may be due, then up to the most, and the last one takes any excess. */
static void pair_rest(struct chain chain, struct item *claim, uint32_t worlds)
{
    struct item *last = NULL;
    int64_t needed = 0;
    for (struct item *receipt = chain.first; receipt; receipt = after(chain, receipt)) {
        last = answers(receipt, claim, worlds) ? receipt : last;
        needed += answers(receipt, claim, worlds) ? receipt->due.least : 0;
    }
    if (!last)
        return;
    int64_t left = 0;
    for (struct item *other = chain.first; other; other = after(chain, other)) {
        if (other->kind == ITEM_CLAIM && !other->paired && other->world == claim->world &&
            other->battle == claim->battle) {
            left += other->paid.least;
            pair(other, last, 0);
        }
    }
    last->paired = false;
    for (struct item *receipt = chain.first; receipt; receipt = after(chain, receipt)) {
        if (!answers(receipt, claim, worlds))
            continue;
        needed -= receipt->due.least;
        int64_t amount =
            receipt == last ? left : least_of(left, span_nearest(receipt->due, left - needed));
        pair(claim, receipt, amount);
        left -= amount;
    }
}

static void pair_chain(struct chain chain)
{
    uint32_t named = 0;
    bool exempt = false;
    for (struct item *claim = chain.first; claim; claim = after(chain, claim)) {
        named |= claim->kind == ITEM_CLAIM && claim->world ? BIT(claim->world) : 0;
        exempt |= claim->kind == ITEM_CLAIM && claim->entry->event->exempt;
    }
    bool left = false;
    for (struct item *claim = chain.first; claim; claim = after(chain, claim)) {
        if (claim->kind != ITEM_CLAIM)
            continue;
        pair_equal(chain, claim, claim->world ? BIT(claim->world) : ~named);
        left |= !claim->paired;
    }
    for (struct item *claim = chain.first; left && claim; claim = after(chain, claim)) {
        if (claim->kind == ITEM_CLAIM && !claim->paired)
            pair_rest(chain, claim, claim->world ? BIT(claim->world) : ~named);
    }
    /* An exempt receipt stands for all the derived ones. */
    for (struct item *item = chain.first; exempt && item; item = after(chain, item)) {
        item->excused = true;
        if (item->kind == ITEM_RECEIPT && !item->paired) {
            item->paid = exactly(0);
            item->paired = true;
        }
    }
}

/* Where the readings differ on who is paid, a record of one says that the others were not. */
static void rule_out_rivals(struct item *items, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool taken = false;
        do {
            taken |= items[end].exclusive && items[end].paired && items[end].paid.most > 0;
            end++;
        } while (end < count && items[first].exclusive && items[end].exclusive &&
                 items[end].entry == items[first].entry &&
                 items[end].reason == items[first].reason &&
                 items[end].world == items[first].world);
        for (size_t i = first; taken && i < end; i++) {
            items[i].paid = items[i].paired ? items[i].paid : exactly(0);
            items[i].paired = true;
        }
    }
}

void pair_receipts(struct fold *fold)
{
    struct item *items = fold->books.items;
    size_t count = fold->books.now.item_count;
    bool lacking = fold->game.complete && !fold->provisional;
    uint32_t firsts[FACTION_SLOTS][REASON_SLOTS];
    uint32_t reasons[FACTION_SLOTS] = {0};
    uint32_t claimed[FACTION_SLOTS] = {0};
    bool has_rivals = false;
    for (size_t i = count; i-- > 0;) {
        struct item *item = &items[i];
        has_rivals |= item->exclusive;
        if (item->kind != ITEM_RECEIPT && item->kind != ITEM_CLAIM)
            continue;
        item->paired = false;
        item->excused = item->allowed || item->battle == UNCHECKED_BATTLE;
        item->payer = item->from;
        if (item->kind == ITEM_RECEIPT)
            item->paid = lacking ? exactly(0) : item->due;
        else if (is_cut_of_price(item->reason, item->world))
            item->payer = FACTION_BANK;
        item->next = reasons[item->to] & BIT(item->reason) ? firsts[item->to][item->reason] : 0;
        firsts[item->to][item->reason] = (uint32_t)i + 1;
        reasons[item->to] |= BIT(item->reason);
        claimed[item->to] |= item->kind == ITEM_CLAIM ? BIT(item->reason) : 0;
    }
    FOR_EACH_BIT (to, fold->game.board.factions) {
        FOR_EACH_BIT (reason, claimed[to])
            pair_chain((struct chain){items, &items[firsts[to][reason] - 1]});
    }
    if (has_rivals)
        rule_out_rivals(items, count);
}
