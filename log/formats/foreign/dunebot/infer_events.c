/* The course of one save: which phase its changes belong to, and in what order they are written. */
#include "log/formats/foreign/dunebot/infer_events.h"

#include "core/questions.h"
#include "core/worlds.h"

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

static bool makes_step(const struct story *story, int step)
{
    return story->before->turn == story->after->turn && story->before->step <= step &&
           story->after->step > step;
}

void story_open(struct story *story, int turn, int phase)
{
    const struct board *board = &story->scribe.board;
    scribe_open(&story->scribe, turn, phase);
    if (story->memory.turn != board->turn || story->memory.phase != board->phase)
        story->memory = (struct phase_memory){.turn = board->turn, .phase = board->phase};
}

void story_recount(struct story *story)
{
    scribe_moves(&story->scribe, &story->target, NULL, &story->moves);
}

uint32_t story_misfits(const struct story *story, const struct gains *gains)
{
    uint32_t misfits = 0;
    FOR_EACH_BIT (faction, story->scribe.board.factions)
        misfits |= gains->of[faction] != story->gains.of[faction] ? BIT(faction) : 0;
    return misfits;
}

static void follow_tokens(struct story *story)
{
    for (int token = 1; token < TOKEN_SLOTS; token++) {
        uint8_t holder = story->after->tokens[token].holder;
        if (holder == story->token_holders[token] || !story_seats(story, holder))
            continue;
        story->token_holders[token] = holder;
        scribe_write(&story->scribe,
                     (struct event){.type = EVENT_TECH_TOKEN, .tech_token = {token, holder}});
    }
}

static void follow_options(struct story *story)
{
    const struct snapshot *after = story->after;
    if (after->turn > 0 && story->before->turn > 0 && after->module != story->before->module)
        scribe_note(&story->scribe, "The Homeworlds option was turned %s, which a log cannot do.",
                    after->module ? "on" : "off");
    if (after->factions != story->before->factions)
        scribe_note(&story->scribe, "The factions changed; the log keeps those of its header.");
    if (after->alternate_production == story->alternate_production)
        return;
    story->alternate_production = after->alternate_production;
    struct setting setting = {questions[Q_CHARITY_SPICE_PRODUCTION].key,
                              after->alternate_production ? "harvests" : "claims"};
    scribe_write(&story->scribe,
                 (struct event){.type = EVENT_RULING, .ruling = {.set = {&setting, 1}}});
}

static void follow_standing_facts(struct story *story)
{
    follow_options(story);
    scribe_alliances(&story->scribe, story->after->allies);
    follow_tokens(story);
}

/* The bot's occupier is claimed wherever either it or the rules' one might have changed. */
static void claim_occupiers(struct story *story, const uint32_t *was_present)
{
    const struct board *board = &story->scribe.board;
    FOR_EACH_BIT (world, board->module ? board->places & ALL_WORLDS : 0) {
        int occupier = story->after->occupiers[world];
        uint32_t present = board_present(board, world);
        bool contested = present != was_present[world] &&
                         ((present | was_present[world]) & ~BIT(world_facts[world].native)) != 0;
        bool changed =
            snapshot_occupier(story->after, world) != snapshot_occupier(story->before, world);
        bool known = occupier == FACTION_NONE || story_seats(story, occupier);
        if (known && (contested || changed))
            scribe_write(&story->scribe,
                         (struct event){.type = EVENT_OCCUPIER, .occupier = {world, occupier}});
    }
}

static bool tanks_fall(const struct story *story)
{
    for (uint32_t i = 0; i < story->moves.count; i++) {
        if (story->moves.items[i].from == PLACE_TANKS)
            return true;
    }
    return false;
}

static bool passes(const struct story *story, int turn, int phase)
{
    const struct board *board = &story->scribe.board;
    int point = turn * PHASE_SLOTS + phase;
    return turn > 0 && board->turn * PHASE_SLOTS + board->phase < point &&
           point <= story->after->turn * PHASE_SLOTS + story->after->phase;
}

/* A save that spans several phases does not say in which its counters moved. They are written in
 * the last Revival passed if some left the Tanks, else before the last Collection passed, else at
 * once. Gives that phase, or 0. */
static int phase_for_leap(const struct story *story, int *turn)
{
    for (*turn = story->after->turn; *turn >= story->after->turn - 1; --*turn) {
        if (tanks_fall(story) && passes(story, *turn, PHASE_REVIVAL))
            return PHASE_REVIVAL;
    }
    for (*turn = story->after->turn; *turn >= story->after->turn - 1; --*turn) {
        if (story->moves.count > 0 && passes(story, *turn, PHASE_COLLECTION))
            return PHASE_BATTLE;
    }
    *turn = 0;
    return 0;
}

static bool explain(struct story *story)
{
    const struct snapshot *before = story->before;
    if (revivals_are_free(story))
        story_open(story, before->turn, PHASE_REVIVAL);
    if (before->step == STEP_SPICE_BLOW)
        story_open(story, before->turn, least(story->after->phase, PHASE_SPICE_BLOW));
    revivals_follow_terms(story);
    size_t written = story->scribe.log->count;
    if (!revivals_explain(story) && !shipments_explain(story))
        return moves_explain(story);
    bool shown = !story->crowded && story->scribe.log->count > written;
    for (int token = 1; token < TOKEN_SLOTS; token++) {
        if (shown && story->after->tokens[token].spice > before->tokens[token].spice)
            story->memory.tokens_earned |= BIT(token);
    }
    return true;
}

/* `plain` is whether the save may be what its action says. */
static void tell_counters(struct story *story, bool plain)
{
    uint32_t was_present[PLACE_SLOTS] = {0};
    FOR_EACH_BIT (world, story->scribe.board.places)
        was_present[world] = board_present(&story->scribe.board, world);
    if (!plain || !explain(story))
        moves_edit(story);
    moves_follow_no_field(story);
    claim_occupiers(story, was_present);
    follow_standing_facts(story);
}

static void note_spice(struct story *story, const char *who)
{
    FOR_EACH_BIT (faction, story->scribe.board.factions) {
        int gain = story->gains.of[faction];
        if (gain != 0)
            scribe_note(&story->scribe, "%s changed the spice of %s by %+d.", who,
                        faction_title(faction), gain);
    }
}

static void tell_step(struct story *story)
{
    tell_counters(story, true);
    if (story->action.deed == DEED_AWARD || story->action.deed == DEED_AWARD_TOP)
        income_purchase(story);
    if (story->action.deed == DEED_EDIT_SPICE)
        note_spice(story, "A moderator");
    if (makes_step(story, STEP_CHARITY))
        income_charity(story);
    if (makes_step(story, STEP_AXLOTL_TANKS))
        income_token(story, TOKEN_AXLOTL_TANKS);
    if (makes_step(story, STEP_HEIGHLINERS))
        income_token(story, TOKEN_HEIGHLINERS);
    if (makes_step(story, STEP_COLLECTION))
        income_collection(story);
}

static void tell_leap(struct story *story)
{
    int turn = 0;
    int phase = phase_for_leap(story, &turn);
    scribe_note(&story->scribe, "Play went on to turn %d, %s, without saves.", story->after->turn,
                phase_title(story->after->phase));
    story->crowded = true;
    if (makes_step(story, STEP_CHARITY) && (phase != 0 || story->moves.count == 0))
        income_charity(story);
    story_open(story, turn, phase);
    tell_counters(story, false);
    if (makes_step(story, STEP_COLLECTION))
        income_collection(story);
}

/* A log's time cannot run backwards, so play that an upload repeats is told as edits too. */
static void tell_upload(struct story *story)
{
    bool falls_behind = progress(story->after) < story->furthest &&
                        progress(story->after) < progress(story->before);
    if (falls_behind)
        scribe_note(&story->scribe,
                    "An upload went back to turn %d. Until play catches up, all is an edit.",
                    story->after->turn);
    tell_counters(story, false);
    if (story->action.deed == DEED_UPLOAD)
        note_spice(story, "An upload");
}

static bool is_crowded(const struct story *story)
{
    const struct snapshot *before = story->before;
    const struct snapshot *after = story->after;
    return story->action.deed == DEED_UNMUTE ||
           after->mod_commands > before->mod_commands + story->action.command ||
           (after->gholas_discarded > before->gholas_discarded && story->action.deed != DEED_MENU);
}

void story_tell(struct story *story, const struct snapshot *after, struct action action)
{
    const struct snapshot *before = story->before = story->after;
    story->after = after;
    story->action = action;
    story->crowded = is_crowded(story);
    FOR_EACH_BIT (faction, story->scribe.board.factions)
        story->gains.of[faction] = after->seats[faction].spice - before->seats[faction].spice;
    census_fit(story, &before->census);
    census_note(story, &before->census);
    story_recount(story);

    if (action.deed == DEED_UPLOAD || progress(before) < story->furthest ||
        progress(after) < story->furthest)
        tell_upload(story);
    else if (is_one_step(before, after))
        tell_step(story);
    else
        tell_leap(story);
    story_open(story, after->turn, after->phase);
    if (progress(after) > story->furthest)
        story->furthest = progress(after);
}

void story_begin(struct story *story, const struct snapshot *first)
{
    story->before = story->after = first;
    story->furthest = progress(first);
    struct census unplayed = {0};
    FOR_EACH_BIT (place, story->scribe.board.places)
        memcpy(unplayed.counters[place], story->scribe.board.counters[place],
               sizeof unplayed.counters[place]);
    census_fit(story, &unplayed);
    if (first->turn > 0) {
        scribe_position(&story->scribe, first->turn, first->phase, &story->target,
                        story->scribe.board.module ? first->occupiers : NULL);
        story_open(story, first->turn, first->phase);
    }
    census_note(story, &unplayed);
    story_recount(story);
    scribe_forces(&story->scribe, CAUSE_SETUP, 0, &story->moves, NULL);
    moves_follow_no_field(story);
    follow_standing_facts(story);
}
