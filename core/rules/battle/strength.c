/* What a side's counters dial, with spice and without. */
#include <stdio.h>

#include "core/rules/battle/fight.h"

enum { MOST_PROMOTED = 5 };

static const struct strength counter = {1, 2};
static const struct strength doubled = {2, 4};

static struct strength without_spice(struct strength strength)
{
    return (struct strength){strength.supported, 0};
}

struct halves_text halves_text(int halves)
{
    struct halves_text said;
    snprintf(said.text, sizeof said.text, "%s%d%s", halves < 0 ? "minus " : "",
             (halves < 0 ? -halves : halves) / 2, halves % 2 ? " and a half" : "");
    return said;
}

/* A side's counters, by what they dial. */
struct troop {
    struct strength kinds[KINDS];
    int promoted;                 /* how many normal ones may fight as Sardaukar, */
    struct strength as_sardaukar; /* beside a true one's strength, without High Salusa's gift */
};

static bool has_effect(const struct combatant *side, int effect)
{
    return (side->effects & BIT(effect)) != 0;
}

static void arm_emperor(struct troop *troop, const struct battle *battle, int index,
                        const struct standing *salusa, struct hearing *hearing)
{
    const struct combatant *side = &battle->sides[index];
    if (has_effect(side, EFFECT_CUNNING)) {
        troop->promoted = MOST_PROMOTED;
        SAY_RULE(hearing, RULE_BATTLE_DIAL, NO_SEQ,
                 "By Cunning, up to %d normal counters fight as Sardaukar.", MOST_PROMOTED);
    } else if (side->fighters.most[ELITE] == 0) {
        return;
    }
    bool plain = battle->sides[!index].faction == FACTION_FREMEN ||
                 has_effect(side, EFFECT_CANCEL_ELITE_STRENGTH) || is_occupied(salusa, hearing);
    bool gift = has_high_advantage(salusa, hearing) &&
                (!plain || ask(hearing, Q_BATTLE_PLAIN_SARDAUKAR_SPICE) == A_NONE);
    troop->as_sardaukar = plain ? counter : doubled;
    troop->kinds[ELITE] = gift ? without_spice(troop->as_sardaukar) : troop->as_sardaukar;
    SAY_RULE(hearing, RULE_BATTLE_DIAL, NO_SEQ, "%s",
             plain ? "Against Fremen, while Salusa is occupied, or by a Karama, a Sardaukar fights "
                     "as a normal counter."
             : gift ? "While Salusa is High a Sardaukar gives exactly 2, with no spice."
                    : "A Sardaukar gives 2 with a spice, and 1 without.");
}

static struct troop troop_of(const struct game *game, int index, const struct standing *salusa,
                             struct hearing *hearing)
{
    const struct combatant *side = &game->battle.sides[index];
    bool advanced = game->board.advanced;
    bool ixian = side->faction == FACTION_IXIANS;
    bool elites_count = (advanced || ixian) && !has_effect(side, EFFECT_CANCEL_ELITE_STRENGTH);
    struct troop troop = {.kinds = {counter, elites_count ? doubled : counter}};
    if (!advanced ||
        (side->faction == FACTION_FREMEN && !has_effect(side, EFFECT_CANCEL_FREE_SUPPORT))) {
        troop.kinds[NORMAL] = without_spice(troop.kinds[NORMAL]);
        troop.kinds[ELITE] = without_spice(troop.kinds[ELITE]);
    } else if (side->faction == FACTION_EMPEROR) {
        arm_emperor(&troop, &game->battle, index, salusa, hearing);
    }
    if (ixian)
        troop.kinds[NORMAL] = has_effect(side, EFFECT_CUNNING)
                                  ? without_spice(counter)
                                  : (struct strength){counter.plain, 0};
    return troop;
}

/* Adds up to that many normal counters to each plan; or with `all`, just that many. */
static void add_normal(struct plans *plans, const struct troop *troop, int counters, bool all)
{
    const struct plans before = *plans;
    const struct strength ranks[] = {troop->kinds[ELITE], troop->as_sardaukar};
    plans_add(plans, counters, troop->kinds[NORMAL], all);
    for (int promoted = 1; promoted <= troop->promoted && promoted <= counters; promoted++) {
        for (size_t i = 0; i < LENGTH(ranks); i++) {
            struct plans more = before;
            plans_add(&more, promoted, ranks[i], true);
            plans_add(&more, counters - promoted, troop->kinds[NORMAL], all);
            plans_join(plans, &more);
        }
    }
}

struct plans reachable(const struct game *game, int index, const struct standing *salusa, int rule,
                       struct hearing *hearing)
{
    const struct battle *battle = &game->battle;
    const struct combatant *side = &battle->sides[index];
    const int *most = side->fighters.most;
    if (battle->exempt || side->beside_ally || side->unknown) {
        not_checked(hearing, rule,
                    battle->exempt      ? "a judge's word on what is exempt in its battle"
                    : side->beside_ally ? "a judge's word on what Ecaz and its ally dial together"
                                        : "that side's counters at the site");
        return plans_any();
    }
    if (both_kinds(side->fighters.least) < both_kinds(most) && battle->site == PLACE_ARRAKIS)
        not_checked(hearing, rule, "that side's counters at the site");
    SAY_FACT(hearing, battle->seq, 0, "%s may dial %d normal and %d elite counters %s %s.",
             faction_title(side->faction), most[NORMAL], most[ELITE], battle->spot ? "in" : "on",
             site_title(battle->site, battle->spot).text);
    struct troop troop = troop_of(game, index, salusa, hearing);
    struct plans plans = plans_of(troop.promoted ? 0 : most[NORMAL], troop.kinds[NORMAL]);
    plans_add(&plans, most[ELITE], troop.kinds[ELITE], false);
    if (troop.promoted)
        add_normal(&plans, &troop, most[NORMAL], false);
    return plans;
}

/* A return that was refused once a plan was sealed changes no dial. */
static const struct standing *salusa_for(const struct battle *battle, int index,
                                         struct hearing *hearing)
{
    const struct combatant *side = &battle->sides[index];
    return battle->sealed_at && side->salusa.high && !battle->salusa_at_seal.high &&
                   side->faction == FACTION_EMPEROR &&
                   ask(hearing, Q_BATTLE_RETURN_AFTER_SEAL) == A_REFUSED
               ? &battle->salusa_at_seal
               : &side->salusa;
}

struct plans reachable_now(const struct game *game, int index, int rule, struct hearing *hearing)
{
    return reachable(game, index, salusa_for(&game->battle, index, hearing), rule, hearing);
}

/* The set of how many normal counters, up to `most`, give just that dial with just that support, or
 * with any if it is negative. */
static uint32_t normals_giving(struct strength normal, int most, int dial, int support)
{
    int gain = normal.supported ? normal.supported - normal.plain : 0;
    uint32_t counts = 0;
    for (int count = 0; count <= most && dial >= 0; count++, dial -= normal.plain) {
        int supported = gain ? dial / gain : 0;
        if (supported * gain == dial && supported <= count && (support < 0 || support == supported))
            counts |= BIT(count);
    }
    return counts;
}

/* With two kinds of counter, the sums are tried directly. */
static struct makeups plain_makeups(const struct troop *troop, const struct combatant *side)
{
    struct strength strength = troop->kinds[ELITE];
    struct maybe support = side->plan->support;
    struct makeups makeups = {{0}};
    for (int elite = 0; elite <= side->fighters.most[ELITE]; elite++) {
        int most_supported = strength.supported ? elite : 0;
        for (int supported = 0;
             supported <= most_supported && (!support.given || supported <= support.value);
             supported++)
            makeups.normal[elite] |=
                normals_giving(troop->kinds[NORMAL], side->fighters.most[NORMAL],
                               plan_dial(side->plan) - supported * strength.supported -
                                   (elite - supported) * strength.plain,
                               support.given ? support.value - supported : -1);
    }
    return makeups;
}

struct makeups makeups_of(const struct game *game, int index, struct hearing *hearing)
{
    const struct combatant *side = &game->battle.sides[index];
    struct troop troop = troop_of(game, index, salusa_for(&game->battle, index, hearing), hearing);
    if (!troop.promoted)
        return plain_makeups(&troop, side);
    int dial = plan_dial(side->plan);
    struct makeups makeups = {{0}};
    struct plans elites = NO_DIAL;
    for (int elite = 0; elite <= side->fighters.most[ELITE]; elite++) {
        int spare = (dial - elite * troop.kinds[ELITE].plain) / troop.kinds[NORMAL].plain;
        for (int normal = 0; normal <= side->fighters.most[NORMAL] && normal <= spare; normal++) {
            struct plans plans = elites;
            add_normal(&plans, &troop, normal, true);
            makeups.normal[elite] |= plans_have(&plans, side->plan) ? BIT(normal) : 0;
        }
        plans_add(&elites, 1, troop.kinds[ELITE], true);
    }
    return makeups;
}
