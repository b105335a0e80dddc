/* Closes a battle, once the next begins or its phase closes: its winner, losses and receipts are
 * heard, each at its own event, and it gets its row. */
#include "core/rules/battle/fight.h"
#include "projections/folding.h"

static const char *const decider_words[] = {NULL, "total", "tie", "traitor", "explosion"};
static_assert(LENGTH(decider_words) == DECIDER_SLOTS, "each has its word");
const struct names decider_names = {
    "decider", decider_words, DECIDER_SLOTS, BIT(DECIDER_SLOTS) - 2, NULL, 0};

static const int battle_reasons[] = {REASON_LEADER_BOUNTY, REASON_SUPPORT_SHARE};

static uint32_t sides_of(const struct battle *battle)
{
    return BIT(battle->sides[AGGRESSOR].faction) | BIT(battle->sides[DEFENDER].faction);
}

/* A figure of the hearing as a name, which is 0 if it is unresolved. */
static int32_t settled_name(const struct fold *fold, int figure)
{
    int64_t value = settled_figure(fold, (enum figure)figure);
    return value == NO_NUMBER ? 0 : (int32_t)value;
}

/* With `derived`, the hearing has the result's figures. */
static void add_row(struct fold *fold, bool derived)
{
    const struct battle *battle = &fold->game.battle;
    struct battle_row *row = fold_row(fold, VIEW_BATTLES);
    if (!row)
        return;
    *row = (struct battle_row){.seq = battle->seq,
                               .turn = fold->game.turn,
                               .place = battle->spot
                                            ? territory_names.words[spot_territory(battle->spot)]
                                            : place_names.words[battle->site],
                               .aggressor = battle->sides[AGGRESSOR].faction,
                               .defender = battle->sides[DEFENDER].faction,
                               .aggressor_total = NO_NUMBER,
                               .defender_total = NO_NUMBER,
                               .winner = battle->winner,
                               .bounty = NO_NUMBER,
                               .world = is_world(battle->site) ? battle->site : 0,
                               .factions = sides_of(battle)};
    if (!derived)
        return;
    row->aggressor_total = (int32_t)settled_figure(fold, (enum figure)(FIGURE_TOTALS + AGGRESSOR));
    row->defender_total = (int32_t)settled_figure(fold, (enum figure)(FIGURE_TOTALS + DEFENDER));
    row->winner = settled_name(fold, FIGURE_WINNER);
    row->decided_by = settled_name(fold, FIGURE_DECIDER);
    row->bounty = (int32_t)settled_figure(fold, (enum figure)FIGURE_BOUNTY);
}

static void label_told(const struct outcome *outcome, const void *context, struct buffer *text)
{
    (void)context;
    buffer_add(text, outcome->told, strlen(outcome->told) - (*outcome->told != '\0'));
}

/* Gives the trace the result, at one of the battle's events. */
static void tell_at(struct fold *fold, int32_t seq)
{
    const struct hearing *hearing = &fold->hearing;
    const struct battle *battle = &fold->game.battle;
    fold_return_to(fold, seq);
    hear_event(fold, tell_result, NULL, 0);
    bool alike = !hearing->reading.lost;
    for (size_t i = 1; i < hearing->count; i++)
        alike &= strcmp(hearing->branches[i].told, hearing->branches->told) == 0;
    buffer_add_text(fold_text(fold),
                    alike ? hearing->branches->told : "The rules do not settle this battle.");
    if (!alike)
        readings_describe(fold, label_told, NULL);
    conclude(fold, (struct trace_step){.rule = RULE_BATTLE_WINNER,
                                       .world = is_world(battle->site) ? battle->site : 0,
                                       .factions = sides_of(battle)});
    settle_dismiss(fold);
}

/* Returns whether any reading finds the recorded winner wrong. */
static bool close_winner(struct fold *fold, const char *lacks)
{
    const struct battle *battle = &fold->game.battle;
    fold_return_to(fold, battle->decided_at ? battle->decided_at : battle->seq);
    if (lacks) {
        begin_ruling(fold);
        unchecked_add(fold, (struct skipped_check){RULE_BATTLE_WINNER, lacks});
        add_row(fold, false);
        return false;
    }
    hear_event(fold, judge_result, NULL, 0);
    add_row(fold, true);
    bool misjudged = settled_figure(fold, (enum figure)FIGURE_MISJUDGED) != 0;
    if (!battle->decided_at)
        fold->projection->not_recorded++;
    else if (!fold_is_exempt(fold))
        fold->projection->compared++;
    settle_outcome(fold, false);
    if (!fold->hearing.trace)
        return misjudged;
    tell_at(fold, battle->seq);
    tell_at(fold, battle->sides[AGGRESSOR].planned_at);
    tell_at(fold, battle->sides[DEFENDER].planned_at);
    if (battle->decided_at && !misjudged)
        tell_at(fold, battle->decided_at);
    return misjudged;
}

static void close_losses(struct fold *fold, const char *lacks, const struct history_entry *closing)
{
    const struct battle *battle = &fold->game.battle;
    enum progress progress = !fold->provisional    ? BATTLE_CLOSED
                             : fold->plan->growing ? LOSSES_MAY_FOLLOW
                                                   : LOG_STOPS;
    if (!battle->losses_at && lacks)
        return;
    if (!battle->losses_at && fold->game.complete && progress == BATTLE_CLOSED)
        fold->entry = closing;
    else
        fold_return_to(fold, battle->losses_at ? battle->losses_at : battle->seq);
    hear_event(fold, judge_losses, NULL, (int)progress);
    bool silent = fold->hearing.branches->skipped_count > 0;
    settle_outcome(fold, false);
    if (battle->losses_at && !silent)
        conclude_otherwise(fold,
                           (struct trace_step){.rule = RULE_BATTLE_LOSSES,
                                               .world = is_world(battle->site) ? battle->site : 0,
                                               .factions = sides_of(battle)},
                           "Each side has lost what it must.");
}

/* ---- Receipts ---- */

/* The event that settles the result. */
static int32_t deciding_seq(const struct battle *battle)
{
    int64_t seq = battle->seq;
    for (int side = 0; side < SIDES; side++)
        seq =
            most_of(seq, most_of(battle->sides[side].planned_at, battle->sides[side].betrayed_at));
    return (int32_t)seq;
}

static int64_t most_due(const struct hearing *hearing, int reason, int to)
{
    int64_t most = 0;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct outcome *branch = &hearing->branches[i];
        int64_t sum = 0;
        for (size_t at = 0; at < branch->receipt_count; at++) {
            const struct derived_receipt *receipt = &branch->receipts[at];
            sum += receipt->reason == reason && receipt->to == to ? receipt->amount : 0;
        }
        most = most_of(most, sum);
    }
    return most;
}

/* A battle's recorded receipts are held against its own, so that a wrong one is found there. Only
 * where they come to more, and an earlier battle's are not written, may they be that one's too. */
static void sort_out_receipts(struct fold *fold, bool checked)
{
    struct battle_receipts *receipts = &fold->battle_receipts;
    for (size_t i = 0; i < LENGTH(battle_reasons); i++) {
        int reason = battle_reasons[i];
        struct battle_reason *own = battle_reason(receipts, reason);
        own->apart = 0;
        FOR_EACH_BIT (to, own->claimants) {
            if (!checked || !(own->awaited & BIT(to)) ||
                own->claimed[to] <= most_due(&fold->hearing, reason, to))
                own->apart |= BIT(to);
        }
        for (int side = 0; checked && !fold->provisional && side <= SIDES; side++) {
            int to = side < SIDES ? fold->game.battle.sides[side].faction : FACTION_CHOAM;
            if (!(own->claimants & BIT(to)) && most_due(&fold->hearing, reason, to) > 0)
                own->awaited |= BIT(to);
        }
    }
    receipts->checked = checked;
    reconcile_sort_claims(fold);
    books_sort_claims(fold);
}

/* What a battle that is not checked may have paid, and the log does not say. Its
 * recipient's purse allows for as much as is `likely`. */
static void allow_receipt(struct fold *fold, int reason, uint32_t recipients, int64_t most,
                          int64_t likely)
{
    struct battle_reason *own = battle_reason(&fold->battle_receipts, reason);
    FOR_EACH_BIT (to, own->claimants || most == 0 ? 0 : recipients & fold->game.board.factions) {
        receipts_allow(fold, &(struct derived_receipt){reason, 0, FACTION_BANK, to, most});
        if (likely > 0)
            books_note_allowed(fold, &(struct derived_receipt){reason, 0, FACTION_BANK, to, likely},
                               0);
        own->awaited |= fold->provisional ? 0 : BIT(to);
    }
}

static int64_t untold_share(const struct fold *fold)
{
    const int64_t *support = fold->battle_receipts.untold_support;
    return support[AGGRESSOR] / 2 + support[DEFENDER] / 2;
}

/* CHOAM's share of support that a plan needs but does not give. */
static void allow_untold_share(struct fold *fold)
{
    const struct combatant *sides = fold->game.battle.sides;
    struct derived_receipt most = {REASON_SUPPORT_SHARE, 0, FACTION_BANK, FACTION_CHOAM,
                                   untold_share(fold)};
    if (most.amount == 0 || !board_seats(&fold->game.board, FACTION_CHOAM) ||
        sides[AGGRESSOR].betrayed_at || sides[DEFENDER].betrayed_at)
        return;
    receipts_allow(fold, &most);
    books_note_allowed(fold, &most, 0);
}

/* A purse promises that all its spice is in the log, so it allows for a bounty only where the log
 * shows that a leader may have died. */
static void allow_receipts(struct fold *fold)
{
    const struct battle *battle = &fold->game.battle;
    bool trusted = battle->winner && !battle_is_described(battle);
    uint32_t winners = trusted ? BIT(battle->winner) : 0;
    int64_t leaders = 0;
    int64_t threatened = 0;
    bool betrayal = false;
    for (int index = 0; index < SIDES; index++) {
        const struct combatant *side = &battle->sides[index];
        const struct plan_event *plan = side->plan;
        int strength = plan && plan->leader.given ? plan->leader.value : MOST_STRENGTH;
        leaders += strength;
        threatened += leader_may_die(battle, index) ? strength : 0;
        betrayal |= side->betrayed_at != 0;
        winners |= side->betrayed_at || trusted ? 0 : BIT(side->faction);
    }
    allow_receipt(fold, REASON_LEADER_BOUNTY, winners, leaders, threatened);
    int64_t share = share_of_support(&fold->game) + untold_share(fold);
    allow_receipt(fold, REASON_SUPPORT_SHARE, BIT(FACTION_CHOAM), share, betrayal ? 0 : share);
}

static void close_receipts(struct fold *fold, bool checked)
{
    fold_return_to(fold, deciding_seq(&fold->game.battle));
    if (checked)
        hear_event(fold, pay_battle, NULL, 0);
    sort_out_receipts(fold, checked);
    books_fill_room(fold, true);
    if (checked) {
        settle_outcome(fold, false);
        allow_untold_share(fold);
    } else {
        allow_receipts(fold);
    }
    books_fill_room(fold, false);
}

void battle_close(struct fold *fold)
{
    const struct history_entry *closing = fold->entry;
    const char *lacks = battle_lacks(&fold->game.battle);
    bool misjudged = close_winner(fold, lacks);
    if (fold->auditing)
        close_losses(fold, lacks, closing);
    fold->entry = closing;
    close_receipts(fold, !lacks && !misjudged);
    fold->entry = closing;
}

void battle_open(struct fold *fold)
{
    struct battle_receipts *receipts = &fold->battle_receipts;
    receipts->first_claim = fold->reconciler.claims.count;
    memset(receipts->untold_support, 0, sizeof receipts->untold_support);
    for (size_t i = 0; i < LENGTH(receipts->reasons); i++) {
        uint32_t awaited = fold->game.battle.seq ? receipts->reasons[i].awaited : 0;
        receipts->reasons[i] = (struct battle_reason){.awaited = awaited};
    }
}

void battle_note_claim(struct fold *fold, const struct receipt_event *claim)
{
    struct battle_reason *own = battle_reason(&fold->battle_receipts, claim->reason);
    own->claimants |= BIT(claim->to);
    own->claimed[claim->to] += claim->amount;
}
