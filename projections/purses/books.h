/* The purses, by double entry. What a receipt paid is known only when its phase closes, so
 * journal.c notes the phase's spice as it comes. At the close pairing.c gives each derived receipt
 * its record, postings.c goes through the journal in order, accounts.c moves the balances, and
 * counts.c holds counts and payments against them. */
#ifndef PROJECTIONS_PURSES_BOOKS_H
#define PROJECTIONS_PURSES_BOOKS_H

#include "core/history.h"
#include "core/rules/rules.h"
#include "projections/views/views.h"

struct fold;

/* An amount, or all that the readings make of it. */
struct span {
    int64_t least, most;
};

static inline struct span exactly(int64_t amount)
{
    return (struct span){amount, amount};
}

static inline bool span_is_exact(struct span span)
{
    return span.least == span.most;
}

static inline int64_t span_number(struct span span)
{
    return span_is_exact(span) ? span.least : NO_NUMBER;
}

static inline struct span span_plus(struct span a, struct span b)
{
    return (struct span){a.least + b.least, a.most + b.most};
}

static inline struct span span_negated(struct span span)
{
    return (struct span){-span.most, -span.least};
}

/* Takes back what span_plus added, and with it that much of the doubt. */
static inline struct span span_without(struct span sum, struct span part)
{
    return (struct span){sum.least - part.least, sum.most - part.most};
}

static inline struct span span_larger(struct span a, struct span b)
{
    return (struct span){most_of(a.least, b.least), most_of(a.most, b.most)};
}

static inline int64_t span_nearest(struct span span, int64_t amount)
{
    return most_of(span.least, least_of(span.most, amount));
}

enum item_kind {
    ITEM_VOID,
    ITEM_PRICE,    /* followed by the receipts that are cut from it */
    ITEM_TRANSFER, /* a harvest, a `payment`, or support that comes back */
    ITEM_RECEIPT,  /* derived */
    ITEM_CLAIM,    /* a recorded receipt */
    ITEM_COUNT,
    ITEM_CHARITY,
    ITEM_LOST, /* too much was open to tell who was paid */
};

/* A line of the journal. */
struct item {
    const struct history_entry *entry;
    enum item_kind kind;
    const char *word;      /* its postings' reason */
    int32_t reason, world; /* of a receipt or a claim */
    int32_t from, to;
    struct span due, paid; /* of a price, the payer's own part */
    int32_t ally;          /* who paid the rest of a price, */
    struct span ally_due, ally_paid;
    int32_t battle; /* of a receipt or a claim, as the reconciler has it */
    bool of_battle;
    bool allowed; /* a receipt that is not checked */
    bool held;
    bool repriced;  /* a revival that lost a discount while it waited */
    bool exclusive; /* an unresolved receipt that no reading pays to another faction too */
    bool closing;   /* a receipt that falls due as the phase closes */

    /* pairing.c sets these, and a receipt's `paid`. */
    bool paired;
    bool excused;  /* it is not checked, and so is due as it was paid */
    int32_t payer; /* who did pay a receipt or a claim */
    uint32_t next; /* of its reason and recipient, counted from 1 */
};

enum { MOST_ALTERNATIVES = 4 };

/* Its balance is `base` and `paid` together. */
struct account {
    struct span base;      /* all but the open phase's receipts */
    struct span paid, due; /* those receipts so far, less any that it pays itself */
    struct span unwritten; /* the part of `paid` that the log never records */
    struct span closing;   /* what is yet to fall due at the close */
    int64_t recorded;      /* the phase's recorded receipts so far */
    int64_t overpaid;      /* on the phase's prices since the last count */
    int64_t held, income, spent;

    /* What else the purse may hold, as differences from the balance: a wrong count may have been a
     * miscount, and one inside a phase may or may not include what is never recorded. */
    struct span alternatives[MOST_ALTERNATIVES];
    int alternative_count;
    int64_t held_alternative;

    int32_t counted_at; /* its last right count, */
    int64_t counted;    /* its amount, */
    size_t since;       /* and how many postings there were by then */
};

/* All that a phase's close changes, which a bookmark therefore copies. */
struct balances {
    uint32_t open; /* the factions with an account */
    struct account accounts[FACTION_NONE];
    size_t item_count, posting_count;
    bool closing;
};

/* One side's support in the latest battle: places in the journal, counted from 1. */
struct support {
    size_t price, refund;
};

struct books {
    struct item *items;
    size_t item_capacity;
    struct posting_row *postings; /* from the phase of the first `purse` on */
    size_t posting_capacity;
    struct item spare; /* takes an item for which memory ran out */

    bool kept;        /* else nothing below is looked at */
    uint32_t counted; /* the factions with a `purse` so far */
    const struct history_entry *last_play;
    struct support supports[2];
    size_t battle;  /* where that battle begins in the journal, */
    size_t room;    /* where its receipts will stand, */
    size_t filling; /* and while they are noted the next place; each counted from 1 */
    struct balances now;
};

/* ---- journal.c, for the fold ---- */

/* Decides whether this fold keeps the books: for their views, or to audit a log with a `purse`. */
void books_start(struct fold *fold);
void books_free(struct books *books);

/* Notes the fold's entry, once it has been heard and before it is applied. Returns the factions
 * that it makes pay or declare their spice. */
uint32_t books_note(struct fold *fold, int type);

/* And after it is settled, with that set. */
void books_follow(struct fold *fold, int type, uint32_t payers);

void books_note_receipt(struct fold *fold, const struct derived_receipt *derived);

/* A receipt that is likely but not checked. Unless it is recorded, its recipient's balance is a
 * range. */
void books_note_allowed(struct fold *fold, const struct derived_receipt *most, int64_t least);

/* A battle's receipts are known only as it closes, so room is kept for them after its plans. What
 * is noted between the two calls goes there. */
void books_fill_room(struct fold *fold, bool filling);

/* Gives the recorded receipts of the battle that is closing their `battle`. */
void books_sort_claims(struct fold *fold);

/* Notes all the hearing's receipts of that reason and world for which `is_settled` fails. */
void books_note_doubt(struct fold *fold, const struct derived_receipt *cause,
                      bool (*is_settled)(const struct hearing *, const struct derived_receipt *));

/* ---- pairing.c ---- */

void pair_receipts(struct fold *fold);

/* Whether a receipt comes out of a price, which its payer pays whoever receives it. */
bool is_cut_of_price(int reason, int world);

/* ---- postings.c ---- */

/* Posts the journal, and empties it. */
void books_close(struct fold *fold);

/* ---- accounts.c ---- */

/* Spice that changes hands at the fold's entry. */
struct posting {
    const char *reason;
    int32_t world, from, to;
    struct span due, paid;
    bool held, provisional;
    bool is_price;   /* to its payer */
    bool is_receipt; /* to its payee, and unless it is a price to its payer too */
};

void post(struct fold *fold, const struct posting *posting);

/* Moves a faction's purse, or what it holds in front, by that much from or to the bank. */
void post_unexplained(struct fold *fold, int faction, int64_t amount, bool held);

/* Adds an alternative, in place of the oldest if need be. */
void account_allow(struct account *account, struct span difference);

void statement_add_opening(struct fold *fold, int faction);
void books_release_held(struct fold *fold);
void purses_list(struct fold *fold);

static inline bool is_faction(int payer)
{
    return payer > 0 && payer < FACTION_NONE;
}

/* ---- counts.c ---- */

void judge_count(struct fold *fold, const struct purse_event *count);
void judge_declared(struct fold *fold, const struct charity_event *claim);

/* Before the faction pays its part of an item: whether it can. The bank makes up what it lacks. */
void judge_means(struct fold *fold, const struct item *item, int faction, struct span due,
                 struct span paid);

#endif
