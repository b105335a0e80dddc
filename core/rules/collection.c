/* What occupiers collect and share, and what falls due as Collection closes. */
#include <inttypes.h>

#include "core/rules/rules.h"

enum { GIEDI_BONUS = 2 };

void collect_world(const struct game *game, const struct event *event, struct hearing *hearing)
{
    (void)event;
    int world = hearing->subject;
    int spice = ask(hearing, Q_SPICE(world));
    SAY_RULE(hearing, RULE_RECEIPT_OCCUPATION, NO_SEQ,
             "As Collection opens, %s pays its occupier %d spice.", place_title(world), spice);
    if (spice == 0)
        return;
    if (!game->standings[world].contested)
        SAY_OCCUPIER(hearing, NO_SEQ, world, "Nobody occupies %s.", place_title(world));
    FOR_EACH_BIT (occupier, occupiers_of(&game->standings[world], hearing))
        derive_occupier_receipt(hearing, REASON_OCCUPATION, world, FACTION_BANK, occupier, spice);
}

bool share_must_wait(const struct game *game, const struct share_event *share)
{
    int ally = game->board.ally[share->faction];
    if (game->phase != PHASE_COLLECTION || share->world != PLACE_SOUTHERN_HEMISPHERE || !ally ||
        !game->standings[share->world].contested)
        return false;
    /* What Fremen are given counts toward the half, so a share of the world's own spice must come
     * before it under every reading, not only under those that are known to have paid it. */
    if (ally == FACTION_FREMEN)
        return game->this_phase.given_back + share->amount >
               answer_to(&game->answers, Q_SPICE(share->world));
    return share->amount > game->tallies[TALLY_INCOME(share->faction, share->world)].certain;
}

/* The subject is the ally that the sharer had when it shared. */
void judge_share(const struct game *game, const struct event *event, struct hearing *hearing)
{
    const struct share_event *share = &event->share;
    const char *sharer = faction_title(share->faction);
    int ally = hearing->subject;
    if (share->amount == 0)
        return;
    if (!ally) {
        breach(hearing, RULE_OCCUPATION_SHARE, share->faction, share->world,
               "%s shared %s's spice with no ally to receive it.", sharer,
               place_title(share->world));
        return;
    }
    int64_t left = tallied(game, TALLY_INCOME(share->faction, share->world), hearing);
    SAY_FACT(hearing, NO_SEQ, share->world,
             "Of what %s paid %s in this phase, %" PRId64 " is not yet shared.",
             place_title(share->world), sharer, left);
    if (share->amount > left && !hearing->exempt) {
        breach(hearing, RULE_OCCUPATION_SHARE, share->faction, share->world,
               "%s shared %d of %s's spice, but had only %" PRId64
               " from it to share in this phase.",
               sharer, share->amount, place_title(share->world), left);
        return;
    }
    SAY_RULE(hearing, RULE_OCCUPATION_SHARE, NO_SEQ, "An occupier may give its ally up to that.");
    derive_receipt(hearing, REASON_ALLY_SHARE, share->world, share->faction, ally, share->amount);
    add_to_tally(hearing, TALLY_INCOME(share->faction, share->world),
                 -least_of(share->amount, left));
    add_to_tally(hearing, TALLY(ally, TALLY_RECEIVED), share->amount);
    add_to_tally(hearing, TALLY(ally, TALLY_RECEIVED_HALVES), share->amount / 2);
}

/* What the Fremen ended up with in this Collection, and the sum of each amount's half. */
struct takings {
    int64_t total, halves;
};

static struct takings fremen_takings(const struct game *game, struct hearing *hearing)
{
    const struct harvests *harvests = &game->this_phase.fremen;
    if (answer_to(&game->answers, Q_COLLECTION_SOUTHERN_COUNTS) != A_ALL &&
        ask(hearing, Q_COLLECTION_SOUTHERN_COUNTS) == A_DESERT)
        return (struct takings){harvests->desert, harvests->desert_halves};
    struct takings takings = {
        harvests->all + tallied(game, TALLY(FACTION_FREMEN, TALLY_RECEIVED), hearing),
        harvests->all_halves +
            tallied(game, TALLY(FACTION_FREMEN, TALLY_RECEIVED_HALVES), hearing)};
    FOR_EACH_BIT (world, game->homeworlds) {
        int64_t kept = tallied(game, TALLY_INCOME(FACTION_FREMEN, world), hearing);
        takings.total += kept;
        takings.halves += kept / 2;
    }
    return takings;
}

void collect_southern_half(const struct game *game, const struct event *event,
                           struct hearing *hearing)
{
    (void)event;
    int taker = half_taker(&game->standings[PLACE_SOUTHERN_HEMISPHERE], hearing);
    if (!taker) {
        SAY_RULE(hearing, RULE_RECEIPT_OCCUPIER_SHARE, NO_SEQ,
                 "With no occupier to take half, the Fremen keep all that they collect.");
        return;
    }
    struct takings takings = fremen_takings(game, hearing);
    SAY_RULE(hearing, RULE_RECEIPT_OCCUPIER_SHARE, NO_SEQ,
             "Southern Hemisphere's occupier takes half, rounded down, of the Fremen's %" PRId64
             " spice from this Collection.",
             takings.total);
    int64_t half = takings.total / 2;
    if (takings.halves != half && ask(hearing, Q_COLLECTION_SOUTHERN_ROUNDING) == A_EACH)
        half = takings.halves;
    derive_occupier_receipt(hearing, REASON_OCCUPIER_SHARE, PLACE_SOUTHERN_HEMISPHERE,
                            FACTION_FREMEN, taker, half);
}

static bool has_homeworld_income(const struct game *game, struct hearing *hearing)
{
    FOR_EACH_BIT (world, game->active) {
        if (tallied(game, TALLY_INCOME(FACTION_HARKONNEN, world), hearing) > 0)
            return true;
    }
    int ally = game->board.ally[FACTION_HARKONNEN];
    bool was_given = tallied(game, TALLY(FACTION_HARKONNEN, TALLY_RECEIVED), hearing) > 0;
    bool gave = ally && tallied(game, TALLY(ally, TALLY_RECEIVED), hearing) > 0;
    if (was_given == gave)
        return was_given;
    return ask(hearing, Q_COLLECTION_GIEDI_FOLLOWS_SHARE) == A_YES ? was_given : gave;
}

static bool earns_giedi_bonus(const struct game *game, struct hearing *hearing)
{
    if (game->this_phase.harkonnen.desert > 0) {
        SAY_FACT(hearing, NO_SEQ, 0, "Harkonnen collected desert spice.");
        return true;
    }
    if (has_homeworld_income(game, hearing)) {
        SAY_FACT(hearing, NO_SEQ, 0, "Harkonnen had Homeworld income, but no desert spice.");
        return ask(hearing, Q_COLLECTION_GIEDI_COUNTS_HOMEWORLDS) == A_YES;
    }
    SAY_FACT(hearing, NO_SEQ, 0,
             "Harkonnen ended up with no desert spice and no Homeworld income.");
    return answer_to(&game->answers, Q_COLLECTION_GIEDI_COUNTS_SOUTHERN) != A_WHEN_PAID &&
           occupier_in(&game->standings[PLACE_SOUTHERN_HEMISPHERE], BIT(FACTION_HARKONNEN),
                       hearing) &&
           ask(hearing, Q_COLLECTION_GIEDI_COUNTS_SOUTHERN) == A_ALWAYS;
}

void collect_giedi_bonus(const struct game *game, const struct event *event,
                         struct hearing *hearing)
{
    (void)event;
    SAY_RULE(hearing, RULE_RECEIPT_GIEDI_BONUS, NO_SEQ,
             "While Giedi Prime is High, Harkonnen take %d more, once, in a Collection that brings "
             "them spice.",
             GIEDI_BONUS);
    if (has_high_advantage(&game->standings[PLACE_GIEDI_PRIME], hearing) &&
        earns_giedi_bonus(game, hearing))
        derive_receipt(hearing, REASON_GIEDI_BONUS, 0, FACTION_BANK, FACTION_HARKONNEN,
                       GIEDI_BONUS);
}
