/* Southern Hemisphere's and Tleilax's High advantage: revived counters go straight into play. */
#include "core/rules/rules.h"

/* A `deploy` group, summed up. */
struct deployment {
    int faction;
    int counters[KINDS];
    uint32_t origins, destinations;
    bool mixed; /* of several factions */
};

static struct deployment deployment_of(const struct forces_event *forces)
{
    struct deployment deployment = {0};
    for (size_t i = 0; i < forces->moves.count; i++) {
        const struct move *move = &forces->moves.items[i];
        if (move->normal + move->elite == 0)
            continue;
        deployment.mixed |= deployment.faction && deployment.faction != move->faction;
        deployment.faction = move->faction;
        deployment.counters[NORMAL] += move->normal;
        deployment.counters[ELITE] += move->elite;
        deployment.origins |= BIT(move->from);
        deployment.destinations |= BIT(move->to);
    }
    return deployment;
}

static bool was_high(const struct latest_revival *latest, struct hearing *hearing)
{
    bool differs =
        latest->before.high != latest->after.high || latest->before.epoch != latest->after.epoch;
    return has_high_advantage(differs && ask(hearing, Q_REVIVAL_DEPLOY_TESTED) == A_BEFORE
                                  ? &latest->before
                                  : &latest->after,
                              hearing);
}

static void check_group(const struct game *game, const struct deployment *deployment,
                        const struct latest_revival *latest, struct hearing *hearing)
{
    int faction = deployment->faction;
    int home = faction_facts[faction].home;
    int counters = deployment->counters[NORMAL] + deployment->counters[ELITE];
    int group = (int)tallied(game, TALLY(faction, TALLY_DEPLOYABLE), hearing);
    SAY_FACT(hearing, latest->seq, 0, "The latest revival of %s brought %d that may deploy.",
             faction_title(faction), group);
    if (deployment->origins != BIT(home) ||
        (faction == FACTION_FREMEN && deployment->counters[NORMAL] > 0) ||
        latest->deployed + counters > group)
        breach(hearing, RULE_REVIVAL_DEPLOY, faction, home,
               "%s may deploy only the %d %s of the latest revival, from %s.",
               faction_title(faction), group,
               faction == FACTION_FREMEN ? "Fedaykin" : "free counters", place_title(home));
    else if (!was_high(latest, hearing))
        breach(hearing, RULE_REVIVAL_DEPLOY, faction, home, "%s may deploy only while %s is High.",
               faction_title(faction), place_title(home));
    else if ((counters < group || set_size(deployment->destinations) > 1) &&
             ask(hearing, Q_REVIVAL_DEPLOY_PART) == A_REFUSED)
        breach(hearing, RULE_REVIVAL_DEPLOY, faction, home,
               "The %d revived counters deploy together, to one place.", group);
}

void judge_deploy(const struct game *game, const struct event *event, struct hearing *hearing)
{
    struct deployment deployment = deployment_of(&event->forces);
    int faction = deployment.faction;
    if (!faction)
        return;
    SAY_IN_GENERAL(hearing, RULE_REVIVAL_DEPLOY);
    const struct latest_revival *latest =
        faction == FACTION_FREMEN ? &game->fremen_revival : &game->tleilaxu_revival;
    if (deployment.mixed || (faction != FACTION_FREMEN && faction != FACTION_TLEILAXU)) {
        breach(hearing, RULE_REVIVAL_DEPLOY, faction, 0,
               "Only Fremen and Tleilaxu deploy revived counters, each their own.");
        return;
    }
    if (!latest->seq) {
        breach(hearing, RULE_REVIVAL_DEPLOY, faction, 0,
               "%s deployed with no revival in this phase.", faction_title(faction));
        return;
    }
    check_group(game, &deployment, latest, hearing);
    for (size_t i = 0; i < event->forces.moves.count; i++) {
        const struct move *move = &event->forces.moves.items[i];
        if (move->normal + move->elite == 0 || hearing->outcome->finding_count > 0)
            continue;
        if (faction == FACTION_FREMEN)
            check_fedaykin(game, move, hearing);
        if (move->to == PLACE_ARRAKIS)
            check_arrival(game, faction, move->to_spot, hearing);
    }
    FOR_EACH_BIT (world, deployment.destinations & ALL_WORLDS) {
        if (is_own_world(game->board.ally[faction], world) &&
            ask(hearing, Q_REVIVAL_DEPLOY_TO_ALLY) == A_REFUSED)
            breach(hearing, RULE_REVIVAL_DEPLOY, faction, world,
                   "%s deployed to %s, an ally's world.", faction_title(faction),
                   place_title(world));
    }
}
