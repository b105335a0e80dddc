/* The qualifications and occupation views. */
#include "projections/folding.h"

enum { UNRESOLVED_SPAN = 0 };

/* Returns whether anyone newly qualified. */
static bool add_qualifications(struct fold *fold, int world)
{
    static const int causes[] = {QUALIFICATION_TURN_START, QUALIFICATION_SOLE,
                                 QUALIFICATION_TURN_END};
    const uint16_t *qualified = fold->game.tenures[world].qualified;
    uint16_t *reported = fold->watches[world].reported;
    bool any = false;
    for (size_t i = 0; i < LENGTH(causes); i++) {
        int cause = causes[i];
        FOR_EACH_BIT (faction, qualified[cause] & ~reported[cause]) {
            struct qualification_row *row = fold_row(fold, VIEW_QUALIFICATIONS);
            if (row)
                *row = (struct qualification_row){fold->entry->seq, fold->game.turn, world, faction,
                                                  cause};
            any = true;
        }
        reported[cause] = qualified[cause];
    }
    return any;
}

static void update_spans(struct fold *fold, int world, uint16_t candidates, uint16_t certain)
{
    struct watch *watch = &fold->watches[world];
    struct rows *rows = &fold->projection->rows[VIEW_OCCUPATION];
    uint16_t spans = certain ? certain & ALL_FACTIONS : BIT(UNRESOLVED_SPAN);
    FOR_EACH_BIT (faction, watch->spans & ~spans) {
        struct occupation_row *row = rows_at(rows, watch->span_rows[faction]);
        row->to_seq = fold->entry->seq;
        row->to_turn = fold->game.turn;
    }
    watch->spans &= spans;
    FOR_EACH_BIT (faction, spans & ~watch->spans) {
        struct occupation_row *row = fold_row(fold, VIEW_OCCUPATION);
        if (!row)
            return;
        *row = (struct occupation_row){world,
                                       faction,
                                       faction ? CERTAINTY_OCCUPIED : CERTAINTY_UNRESOLVED,
                                       fold->entry->seq,
                                       fold->game.turn,
                                       NO_NUMBER,
                                       NO_NUMBER,
                                       0};
        watch->span_rows[faction] = (uint32_t)rows->count - 1;
        watch->spans |= BIT(faction);
    }
    if (!certain)
        ((struct occupation_row *)rows_at(rows, watch->span_rows[UNRESOLVED_SPAN]))->candidates |=
            candidates;
}

static void explain(struct fold *fold, int world, uint16_t candidates, uint16_t certain)
{
    hear_event(fold, describe_occupation, NULL, world);
    settle_dismiss(fold);
    const char *names = list_factions(&fold->hearing, candidates, certain ? "and" : "or");
    buffer_format(fold_text(fold),
                  certain ? "%s is occupied by %s."
                          : "The rules do not settle who occupies %s: %s.",
                  place_title(world), names);
    conclude(fold,
             (struct trace_step){.rule = RULE_OCCUPATION_OCCUPIER,
                                 .world = world,
                                 .occupiers = candidates | (certain ? 0 : BIT(UNRESOLVED_SPAN)),
                                 .factions = candidates | fold->game.foreigners[world]});
}

void occupation_observe(struct fold *fold, uint32_t worlds)
{
    fold->watched |= fold->game.active;
    if (!(fold->plan->views & (BIT(VIEW_OCCUPATION) | BIT(VIEW_QUALIFICATIONS))) &&
        !fold->hearing.trace)
        return;
    FOR_EACH_BIT (world, fold->watched & worlds) {
        const struct standing *standing = &fold->game.standings[world];
        bool qualified = add_qualifications(fold, world);
        if (!qualified && fold->watches[world].epoch == standing->epoch)
            continue;
        fold->watches[world].epoch = standing->epoch;
        uint16_t certain = 0;
        uint16_t candidates = standing_candidates(standing, &fold->game.answers, &certain);
        update_spans(fold, world, candidates, certain);
        if (fold->hearing.trace)
            explain(fold, world, candidates, certain);
    }
    fold->watched &= fold->game.active | ~worlds;
}

void occupation_new_turn(struct fold *fold)
{
    FOR_EACH_BIT (world, fold->watched)
        memset(fold->watches[world].reported, 0, sizeof fold->watches[world].reported);
}
