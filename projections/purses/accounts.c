/* Moves the balances, and makes the rows of the postings, the purses and the statement. */
#include "projections/folding.h"

/* Null throughout for a faction with no account. */
static struct span shown_balance(const struct fold *fold, int faction)
{
    const struct account *account = &fold->books.now.accounts[faction];
    return fold->books.now.open & BIT(faction) ? span_plus(account->base, account->paid)
                                               : exactly(NO_NUMBER);
}

static struct posting_row row_of(const struct fold *fold, const struct posting *posting)
{
    bool settled = span_is_exact(posting->due) && span_is_exact(posting->paid);
    return (struct posting_row){.seq = fold->entry->seq,
                                .turn = fold->game.turn,
                                .phase = fold->game.phase,
                                .reason = posting->reason,
                                .from = posting->from,
                                .to = posting->to,
                                .due = span_number(posting->due),
                                .paid = span_number(posting->paid),
                                .held = posting->held,
                                .status = !settled               ? CERTAINTY_UNRESOLVED
                                          : posting->provisional ? CERTAINTY_PROVISIONAL
                                                                 : CERTAINTY_SETTLED,
                                .faction = is_faction(posting->to) ? posting->to : posting->from,
                                .world = posting->world,
                                .is_price = posting->is_price,
                                .is_receipt = posting->is_receipt};
}

static void statement_add(struct fold *fold, int faction, const struct posting_row *posting)
{
    struct statement_row *row = is_faction(faction) ? fold_row(fold, VIEW_STATEMENT) : NULL;
    if (!row)
        return;
    struct span balance = shown_balance(fold, faction);
    *row = (struct statement_row){.seq = posting->seq,
                                  .turn = posting->turn,
                                  .phase = posting->phase,
                                  .reason = posting->reason,
                                  .from = posting->from,
                                  .to = posting->to,
                                  .due = posting->due,
                                  .paid = posting->paid,
                                  .held = posting->held,
                                  .status = posting->status,
                                  .balance = span_number(balance),
                                  .least = span_is_exact(balance) ? NO_NUMBER : balance.least,
                                  .most = span_is_exact(balance) ? NO_NUMBER : balance.most,
                                  .faction = faction};
}

/* A line that is no posting, since the spice was the faction's already. */
static void statement_add_own(struct fold *fold, int faction, const char *reason, int64_t amount)
{
    struct posting_row row = row_of(fold, &(struct posting){.reason = reason,
                                                            .to = faction,
                                                            .due = exactly(amount),
                                                            .paid = exactly(amount)});
    statement_add(fold, faction, &row);
}

void statement_add_opening(struct fold *fold, int faction)
{
    statement_add_own(fold, faction, "opening", fold->books.now.accounts[faction].counted);
}

static void move_spice(struct account *accounts, const struct posting *posting)
{
    int64_t known = span_is_exact(posting->paid) ? posting->paid.least : 0;
    if (is_faction(posting->from)) {
        struct account *payer = &accounts[posting->from];
        struct span *sum = posting->is_receipt && !posting->is_price ? &payer->paid : &payer->base;
        *sum = span_plus(*sum, span_negated(posting->paid));
        payer->spent += known;
    }
    if (!is_faction(posting->to))
        return;
    struct account *payee = &accounts[posting->to];
    struct span *sum = posting->is_receipt ? &payee->paid : &payee->base;
    if (posting->held)
        payee->held += known;
    else
        *sum = span_plus(*sum, posting->paid);
    payee->income += known;
}

static void record(struct fold *fold, const struct posting *posting)
{
    struct books *books = &fold->books;
    struct posting_row row = row_of(fold, posting);
    struct posting_row *shown = fold_row(fold, VIEW_POSTINGS);
    if (shown)
        *shown = row;
    statement_add(fold, posting->from, &row);
    if (posting->to != posting->from)
        statement_add(fold, posting->to, &row);
    if (!books->counted)
        return;
    if (ARRAY_RESERVE(books->postings, books->posting_capacity, books->now.posting_count + 1))
        books->postings[books->now.posting_count++] = row;
    else
        fold->failed = true;
}

void post(struct fold *fold, const struct posting *posting)
{
    assert(posting->paid.least >= 0 && posting->paid.least <= posting->paid.most);
    if ((posting->due.most == 0 && posting->paid.most == 0) ||
        (!is_faction(posting->from) && !is_faction(posting->to)))
        return;
    move_spice(fold->books.now.accounts, posting);
    record(fold, posting);
}

void post_unexplained(struct fold *fold, int faction, int64_t amount, bool held)
{
    if (amount == 0)
        return;
    struct account *account = &fold->books.now.accounts[faction];
    if (held)
        account->held += amount;
    else
        account->base = span_plus(account->base, exactly(amount));
    /* What else the purse may hold is not moved by it. */
    for (int i = 0; !held && i < account->alternative_count; i++)
        account->alternatives[i] = span_plus(account->alternatives[i], exactly(-amount));
    account->income += most_of(0, amount);
    account->spent += most_of(0, -amount);
    record(fold, &(struct posting){.reason = payment_names.words[PAYMENT_UNEXPLAINED],
                                   .from = amount > 0 ? FACTION_BANK : faction,
                                   .to = amount > 0 ? faction : FACTION_BANK,
                                   .paid = exactly(most_of(amount, -amount)),
                                   .held = held});
}

void books_release_held(struct fold *fold)
{
    FOR_EACH_BIT (faction, fold->game.board.factions) {
        struct account *account = &fold->books.now.accounts[faction];
        int64_t held = account->held;
        if (account->held_alternative != 0)
            account_allow(account, exactly(account->held_alternative));
        account->base = span_plus(account->base, exactly(held));
        account->held = account->held_alternative = 0;
        if (held > 0)
            statement_add_own(fold, faction, "released", held);
    }
}

void account_allow(struct account *account, struct span difference)
{
    memmove(account->alternatives + 1, account->alternatives,
            (MOST_ALTERNATIVES - 1) * sizeof *account->alternatives);
    account->alternatives[0] = difference;
    account->alternative_count += account->alternative_count < MOST_ALTERNATIVES;
}

void purses_list(struct fold *fold)
{
    FOR_EACH_BIT (faction, fold->game.board.factions) {
        const struct account *account = &fold->books.now.accounts[faction];
        struct span balance = shown_balance(fold, faction);
        struct purse_row *row = fold_row(fold, VIEW_PURSES);
        if (row)
            *row = (struct purse_row){.faction = faction,
                                      .spice = span_number(balance),
                                      .held = account->held,
                                      .least = balance.least,
                                      .most = balance.most,
                                      .income = account->income,
                                      .spent = account->spent};
    }
}
