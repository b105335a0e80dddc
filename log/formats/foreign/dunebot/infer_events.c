/* The course of one save: which phase its changes belong to, and in what order they are written. */
#include "log/formats/foreign/dunebot/infer_events.h"

#include "core/questions.h"
#include "core/worlds.h"
#include "log/formats/foreign/spice_note.h"

enum { STEP_SLOTS = STEP_NEXT_TURN + 1 };

/* A number that grows as play goes on, and passes each point at which something is paid. */
static int progress(const struct snapshot *snapshot)
{
    bool revived = snapshot->step == STEP_REVIVAL && snapshot->sub_phase >= SUB_PHASE_PAID_REVIVALS;
    return (snapshot->turn * STEP_SLOTS + snapshot->step) * 2 + revived;
}

/* Whether one action can lead from the one's point of play to the other's. */
static bool is_one_step(const struct snapshot *before, const struct snapshot *after)
{
    if (after->turn == before->turn)
        return after->step == before->step || after->step == before->step + 1;
    return after->turn == before->turn + 1 && after->step <= STEP_STORM &&
           (before->turn == 0 || before->step >= STEP_MENTAT);
}

static bool makes_step(const struct inference *inference, int step)
{
    return inference->before->turn == inference->after->turn && inference->before->step <= step &&
           inference->after->step > step;
}

void inference_open(struct inference *inference, int turn, int phase)
{
    const struct board *board = &inference->builder.board;
    builder_open(&inference->builder, turn, phase);
    if (inference->memory.turn != board->turn || inference->memory.phase != board->phase)
        inference->memory = (struct phase_memory){.turn = board->turn, .phase = board->phase};
}

void inference_recount(struct inference *inference)
{
    builder_moves(&inference->builder, &inference->target, NULL, &inference->moves);
}

uint32_t inference_misfits(const struct inference *inference, const struct gains *gains)
{
    uint32_t misfits = 0;
    FOR_EACH_BIT (faction, inference->builder.board.factions)
        misfits |= gains->of[faction] != inference->gains.of[faction] ? BIT(faction) : 0;
    return misfits;
}

static void follow_tokens(struct inference *inference)
{
    for (int token = 1; token < TOKEN_SLOTS; token++) {
        uint8_t holder = inference->after->tokens[token].holder;
        if (holder == inference->token_holders[token] || !inference_seats(inference, holder))
            continue;
        inference->token_holders[token] = holder;
        builder_write(&inference->builder,
                      (struct event){.type = EVENT_TECH_TOKEN, .tech_token = {token, holder}});
    }
}

static void follow_options(struct inference *inference)
{
    const struct snapshot *after = inference->after;
    if (after->turn > 0 && inference->before->turn > 0 &&
        after->module != inference->before->module)
        builder_note(&inference->builder,
                     "The Homeworlds option was turned %s, which a log cannot do.",
                     after->module ? "on" : "off");
    if (after->factions != inference->before->factions)
        builder_note(&inference->builder,
                     "The factions changed; the log keeps those of its header.");
    if (after->alternate_production == inference->alternate_production)
        return;
    inference->alternate_production = after->alternate_production;
    struct setting setting = {questions[Q_CHARITY_SPICE_PRODUCTION].key,
                              after->alternate_production ? "harvests" : "claims"};
    builder_write(&inference->builder,
                  (struct event){.type = EVENT_RULING, .ruling = {.set = {&setting, 1}}});
}

static void follow_lasting_facts(struct inference *inference)
{
    follow_options(inference);
    builder_alliances(&inference->builder, inference->after->allies);
    follow_tokens(inference);
}

/* The bot's occupier is claimed wherever either it or the rules' one might have changed. */
static void claim_occupiers(struct inference *inference, const uint32_t *was_present)
{
    const struct board *board = &inference->builder.board;
    FOR_EACH_BIT (world, board->module ? board->places & ALL_WORLDS : 0) {
        int occupier = inference->after->occupiers[world];
        uint32_t present = board_present(board, world);
        bool contested = present != was_present[world] &&
                         ((present | was_present[world]) & ~BIT(world_facts[world].native)) != 0;
        bool changed = snapshot_occupier(inference->after, world) !=
                       snapshot_occupier(inference->before, world);
        bool known = occupier == FACTION_NONE || inference_seats(inference, occupier);
        if (known && (contested || changed))
            builder_write(&inference->builder,
                          (struct event){.type = EVENT_OCCUPIER, .occupier = {world, occupier}});
    }
}

static bool tanks_fall(const struct inference *inference)
{
    for (uint32_t i = 0; i < inference->moves.count; i++) {
        if (inference->moves.items[i].from == PLACE_TANKS)
            return true;
    }
    return false;
}

static bool passes(const struct inference *inference, int turn, int phase)
{
    const struct board *board = &inference->builder.board;
    int point = turn * PHASE_SLOTS + phase;
    return turn > 0 && board->turn * PHASE_SLOTS + board->phase < point &&
           point <= inference->after->turn * PHASE_SLOTS + inference->after->phase;
}

/* A save that spans several phases does not say in which its counters moved. They are written in
 * the last Revival passed if some left the Tanks, else before the last Collection passed, else at
 * once. Gives that phase, or 0. */
static int phase_for_leap(const struct inference *inference, int *turn)
{
    for (*turn = inference->after->turn; *turn >= inference->after->turn - 1; --*turn) {
        if (tanks_fall(inference) && passes(inference, *turn, PHASE_REVIVAL))
            return PHASE_REVIVAL;
    }
    for (*turn = inference->after->turn; *turn >= inference->after->turn - 1; --*turn) {
        if (inference->moves.count > 0 && passes(inference, *turn, PHASE_COLLECTION))
            return PHASE_BATTLE;
    }
    *turn = 0;
    return 0;
}

static bool explain(struct inference *inference)
{
    const struct snapshot *before = inference->before;
    if (revivals_are_free(inference))
        inference_open(inference, before->turn, PHASE_REVIVAL);
    if (before->step == STEP_SPICE_BLOW)
        inference_open(inference, before->turn, least(inference->after->phase, PHASE_SPICE_BLOW));
    revivals_follow_terms(inference);
    size_t written = inference->builder.log->count;
    if (!revivals_explain(inference) && !shipments_explain(inference))
        return moves_explain(inference);
    bool shown = !inference->crowded && inference->builder.log->count > written;
    for (int token = 1; token < TOKEN_SLOTS; token++) {
        if (shown && inference->after->tokens[token].spice > before->tokens[token].spice)
            inference->memory.tokens_earned |= BIT(token);
    }
    return true;
}

/* `plain` is whether the save may be what its action says. */
static void tell_counters(struct inference *inference, bool plain)
{
    uint32_t was_present[PLACE_SLOTS] = {0};
    FOR_EACH_BIT (world, inference->builder.board.places)
        was_present[world] = board_present(&inference->builder.board, world);
    if (!plain || !explain(inference))
        moves_edit(inference);
    moves_within_arrakis(inference, plain);
    moves_follow_no_field(inference);
    atlas_follow_advisors(&inference->builder);
    claim_occupiers(inference, was_present);
    follow_lasting_facts(inference);
}

static void note_spice(struct inference *inference, const char *who)
{
    FOR_EACH_BIT (faction, inference_is_whole(inference) ? 0 : inference->builder.board.factions) {
        int gain = inference->gains.of[faction];
        int held = inference->after->seats[faction].held - inference->before->seats[faction].held;
        if (gain != 0)
            builder_note(&inference->builder, SPICE_NOTE, who, faction_title(faction), gain);
        if (held != 0)
            builder_note(&inference->builder,
                         "%s changed the spice in front of the shield of %s by %+d.", who,
                         faction_title(faction), held);
    }
}

static void tell_step(struct inference *inference)
{
    if (inference->before->turn == inference->after->turn)
        atlas_follow_storm(&inference->builder);
    tell_counters(inference, true);
    battles_end(inference);
    revivals_leader(inference);
    income_purchase(inference);
    if (inference->action.deed == DEED_EDIT_SPICE)
        note_spice(inference, SPICE_BY_MODERATOR);
    if (makes_step(inference, STEP_CHARITY))
        income_charity(inference);
    if (makes_step(inference, STEP_AXLOTL_TANKS))
        income_token(inference, TOKEN_AXLOTL_TANKS);
    if (makes_step(inference, STEP_HEIGHLINERS))
        income_token(inference, TOKEN_HEIGHLINERS);
    if (makes_step(inference, STEP_COLLECTION))
        income_collection(inference);
    purses_settle(inference, true);
}

static void tell_leap(struct inference *inference)
{
    int turn = 0;
    int phase = phase_for_leap(inference, &turn);
    builder_note(&inference->builder, "Play went on to turn %d, %s, without saves.",
                 inference->after->turn, phase_title(inference->after->phase));
    inference->crowded = true;
    if (makes_step(inference, STEP_CHARITY) && (phase != 0 || inference->moves.count == 0))
        income_charity(inference);
    inference_open(inference, turn, phase);
    tell_counters(inference, false);
    if (makes_step(inference, STEP_COLLECTION))
        income_collection(inference);
    purses_settle(inference, false);
}

/* A log's time cannot run backwards, so play that an upload repeats is told as edits too. */
static void tell_upload(struct inference *inference)
{
    bool falls_behind = progress(inference->after) < inference->furthest &&
                        progress(inference->after) < progress(inference->before);
    if (falls_behind)
        builder_note(&inference->builder,
                     "An upload went back to turn %d. Until play catches up, all is an edit.",
                     inference->after->turn);
    tell_counters(inference, false);
    if (inference->action.deed == DEED_UPLOAD)
        note_spice(inference, SPICE_BY_UPLOAD);
    purses_settle(inference, false);
}

static bool is_crowded(const struct inference *inference)
{
    const struct snapshot *before = inference->before;
    const struct snapshot *after = inference->after;
    return inference->action.deed == DEED_UNMUTE ||
           after->mod_commands > before->mod_commands + inference->action.command ||
           (after->gholas_discarded > before->gholas_discarded &&
            inference->action.deed != DEED_MENU);
}

void infer_events(struct inference *inference, const struct snapshot *after, struct action action)
{
    const struct snapshot *before = inference->before = inference->after;
    inference->after = after;
    inference->action = action;
    inference->crowded = false;
    FOR_EACH_BIT (faction, inference->builder.board.factions)
        inference->gains.of[faction] = after->seats[faction].spice - before->seats[faction].spice;
    nearest_board_fit(inference, &before->census);
    atlas_aim(&inference->builder, &after->atlas, &inference->target);
    inference_recount(inference);
    if (action.unnamed)
        inference->action = guess_action(inference);
    inference->crowded = is_crowded(inference);
    battles_leave(inference);
    inference->first_event = inference->builder.log->count;
    inference->set_aside = (struct gains){0};
    nearest_board_note(inference, &before->census);

    if (action.deed == DEED_UPLOAD || progress(before) < inference->furthest ||
        progress(after) < inference->furthest)
        tell_upload(inference);
    else if (is_one_step(before, after))
        tell_step(inference);
    else
        tell_leap(inference);
    battles_mind_losses(inference);
    inference_open(inference, after->turn, after->phase);
    atlas_follow_storm(&inference->builder);
    atlas_follow_piles(&inference->builder);
    if (after->turn != before->turn || after->phase != before->phase) {
        purses_count(inference, inference->uncounted | inference->doubted);
        inference->uncounted = 0;
        inference->doubted = inference->doubts;
    }
    if (progress(after) > inference->furthest)
        inference->furthest = progress(after);
}

void inference_begin(struct inference *inference, const struct snapshot *first)
{
    inference->before = inference->after = first;
    inference->furthest = progress(first);
    struct census unplayed = {0};
    FOR_EACH_BIT (place, inference->builder.board.places)
        memcpy(unplayed.counters[place], inference->builder.board.counters[place],
               sizeof unplayed.counters[place]);
    nearest_board_fit(inference, &unplayed);
    atlas_aim(&inference->builder, &first->atlas, &inference->target);
    if (first->turn > 0) {
        builder_position(&inference->builder, first->turn, first->phase, &inference->target,
                         inference->builder.board.module ? first->occupiers : NULL);
        inference_open(inference, first->turn, first->phase);
    }
    nearest_board_note(inference, &unplayed);
    inference_recount(inference);
    builder_forces(&inference->builder, CAUSE_SETUP, 0, &inference->moves, NULL);
    moves_follow_no_field(inference);
    follow_lasting_facts(inference);
    atlas_follow_advisors(&inference->builder);
    atlas_follow_storm(&inference->builder);
    atlas_follow_piles(&inference->builder);
    income_already_collected(inference);
    purses_count(inference, inference->builder.board.factions);
}
