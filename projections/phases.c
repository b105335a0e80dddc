/* What falls due as time passes: at a phase's opening and close, and between turns. */
#include "projections/folding.h"

static void observe(struct fold *fold)
{
    if (fold->game.active | fold->watched)
        occupation_observe(fold, ALL_WORLDS);
}

/* Hears a rule that pays for one reason, and tells the trace if it pays nothing. */
APART static void pay(struct fold *fold, rule_function *rule, int subject, int reason, int world)
{
    hear_event(fold, rule, NULL, subject);
    receipts_doubt(fold, reason, world);
    settle_outcome(fold, false);
    if (!fold->hearing.trace)
        return;
    receipts_describe(reason, world, fold_text(fold));
    conclude_otherwise(
        fold, (struct trace_step){.rule = RULE_OF_REASON(reason), .world = world, .reason = reason},
        "Nothing is due %s.", buffer_text(&fold->text));
}

/* A world that nobody contests pays nothing, which only a trace needs to hear. */
static bool may_pay(const struct fold *fold, int world)
{
    const struct standing *standing = &fold->game.standings[world];
    return standing->contested || (fold->hearing.trace && standing->world);
}

void phase_open(struct fold *fold, int phase)
{
    game_open_phase(&fold->game, phase);
    if (phase == PHASE_MENTAT && fold->books.kept)
        books_release_held(fold);
    FOR_EACH_BIT (world, phase == PHASE_COLLECTION ? fold->game.homeworlds : 0) {
        if (may_pay(fold, world))
            pay(fold, collect_world, world, REASON_OCCUPATION, world);
    }
}

APART static void close_collection(struct fold *fold)
{
    const struct history_entry *closing = fold->entry;
    if (may_pay(fold, PLACE_SOUTHERN_HEMISPHERE))
        pay(fold, collect_southern_half, 0, REASON_OCCUPIER_SHARE, PLACE_SOUTHERN_HEMISPHERE);
    for (size_t i = 0; i < fold->reconciler.shares.count; i++) {
        fold->entry = fold->reconciler.shares.items[i].entry;
        hear_event(fold, judge_share, fold->entry->event, fold->reconciler.shares.items[i].ally);
        settle_outcome(fold, false);
    }
    fold->entry = closing;
    if (fold->game.standings[PLACE_GIEDI_PRIME].world)
        pay(fold, collect_giedi_bonus, 0, REASON_GIEDI_BONUS, 0);
}

void phase_close(struct fold *fold)
{
    struct game *game = &fold->game;
    if (game->phase_touched || game->uses.extra_cards)
        follow_up_phase(fold);
    if (game->phase == PHASE_COLLECTION && fold->auditing && !fold->provisional)
        follow_up_harvests(fold);
    fold->books.now.closing = true;
    if (game->phase == PHASE_COLLECTION)
        close_collection(fold);
    for (int token = TOKEN_AXLOTL_TANKS; (game->tallied & BIT(0)) && token < TOKEN_SLOTS; token++) {
        const struct tally *triggers = &game->tallies[TALLY_TRIGGERS(token)];
        if (game->token_holders[token] && (triggers->certain || triggers->doubts))
            pay(fold, pay_token, token, REASON_OF_TOKEN(token), 0);
    }
    reconcile_close(fold);
    if (fold->books.kept)
        books_close(fold);
    if (!fold->provisional)
        game_close_phase(game);
}

void turn_end(struct fold *fold)
{
    game_end_turn(&fold->game);
    observe(fold);
}

void turn_start(struct fold *fold)
{
    arena_clear(&fold->said);
    occupation_new_turn(fold);
    game_start_turn(&fold->game);
    observe(fold);
    if (fold_wants(fold, VIEW_POPULATION))
        population_observe(fold);
}
