/* The operation `quote`. Whatever is only supposed, from one card to a whole game, is added to a
 * copy of the log as events, so that the rules judge it as they judge any other. */
#include "core/base/numbers.h"
#include "core/event_table.h"
#include "core/rules/hearing/reading.h"
#include "core/worlds.h"
#include "replay/explain/explainer.h"
#include "replay/games/walk.h"

static enum status explain_quote(struct explainer *explainer, struct subject subject,
                                 struct moment at, struct error *error)
{
    const struct options *options = &explainer->request->options;
    struct revival_quote quote = {.faction = options->faction,
                                  .normal = options->normal.value,
                                  .elite = options->elite.value,
                                  .free_elite = options->free_elite};
    TRY(explainer_fold(explainer, at, &quote, error));
    const struct projection *projection = &explainer->own.projection;
    if (projection->phase != PHASE_REVIVAL)
        subject.note = explainer_say(
            explainer,
            "The game stands in turn %d, %s, so this is as if it were Revival; "
            "{--at TURN:revival} or {--at SEQ} quotes another moment.",
            projection->turn, projection->phase ? phase_title(projection->phase) : "the setup");
    subject.kind = ABOUT_QUOTE;
    return explain_subject(explainer, &subject, error);
}

/* Recruits comes last, so that no question arises of what it doubled. */
static size_t list_effects(const struct options *options, struct event events[EFFECT_SLOTS])
{
    size_t count = 0;
    for (int effect = EFFECT_SLOTS - 1; effect > 0; effect--) {
        int target = TARGETED_EFFECTS & BIT(effect) ? options->faction : 0;
        if (options->effects & BIT(effect))
            events[count++] = (struct event){.type = EVENT_EFFECT,
                                             .effect = {.effect = effect, .target = target}};
    }
    return count;
}

static void describe_effects(const struct options *options, struct buffer *text)
{
    const char *joint = "In force: ";
    FOR_EACH_BIT (effect, options->effects) {
        buffer_format(text, "%s%s", joint, effect_names.words[effect]);
        joint = ", ";
    }
    buffer_add_text(text, options->effects ? "." : "No card is in force.");
}

/* ---- In a game ---- */

/* Finds the last event before the quote, and forgets what was not yet known there if asked to. */
static enum status find_moment(struct explainer *explainer, const struct game_log *log,
                               struct moment at, int32_t *last, struct error *error)
{
    TRY(explainer_read(explainer, log, log->count, error));
    if (at.kind == MOMENT_SEQ) {
        *last = least(at.seq, (int)log->count - 1);
        return at.as_known ? explainer_read(explainer, log, (size_t)*last + 1, error) : STATUS_OK;
    }
    if (at.kind == MOMENT_END)
        at = (struct moment){.turn = LIMIT_TURN, .phase = PHASE_MENTAT};
    *last = explainer_last_by(explainer, at.turn, at.phase);
    const struct history_entry *next = explainer->places[*last].entry + 1;
    const struct history_entry *end = explainer_entry(explainer, NO_SEQ);
    while (next < end && !next->event)
        next++;
    if (at.as_known && next < end) {
        TRY(explainer_read(explainer, log, (size_t)next->seq + 1, error));
        *last = explainer_last_by(explainer, at.turn, at.phase);
    }
    return STATUS_OK;
}

static enum status quote_in_game(void *context, struct game_log *log, struct error *error)
{
    struct explainer *explainer = context;
    const struct options *options = &explainer->request->options;
    struct moment at = options->at;
    struct subject subject = {0};
    struct event effects[EFFECT_SLOTS];
    size_t count = list_effects(options, effects);
    TRY(find_moment(explainer, log, at, &subject.seq, error));
    at.as_known = false;
    if (count == 0)
        return explain_quote(explainer, subject, at, error);

    /* A moment or a faction that the game does not have is refused before anything is added. */
    TRY(explainer_fold(explainer, at, &(struct revival_quote){.faction = options->faction}, error));
    if (at.kind == MOMENT_PHASE && (explainer->places[subject.seq].turn != at.turn ||
                                    explainer->places[subject.seq].phase != at.phase))
        return error_input(error, "the log skips turn %d `%s`, so {--effect} has no place in it",
                           at.turn, phase_names.words[at.phase]);
    for (size_t i = 0; i < count; i++) {
        struct event insert = {.type = EVENT_CORRECTION,
                               .correction = {subject.seq, true, &effects[i]}};
        TRY(explainer_suppose(explainer, insert, error));
    }
    describe_effects(options, &explainer->text);
    subject.assumed = explainer_take_text(explainer);
    at = (struct moment){.kind = MOMENT_SEQ, .seq = (int32_t)explainer->log.count - 1};
    return explain_quote(explainer, subject, at, error);
}

/* ---- With no game ---- */

static uint32_t seat_factions(const struct options *options)
{
    static const uint8_t players[EFFECT_SLOTS] = {
        [EFFECT_INFLATION_DOUBLE] = FACTION_CHOAM,
        [EFFECT_INFLATION_CANCEL] = FACTION_CHOAM,
        [EFFECT_FREMEN_GRANT] = FACTION_FREMEN,
        [EFFECT_TLEILAXU_LIMIT] = FACTION_TLEILAXU,
        [EFFECT_TLEILAXU_DISCOUNT] = FACTION_TLEILAXU,
        [EFFECT_LA_LA_LA] = FACTION_CHOAM,
        [EFFECT_TLEILAXU_KARAMA] = FACTION_TLEILAXU,
        [EFFECT_CANCEL_TLEILAXU_LIMIT] = FACTION_TLEILAXU,
        [EFFECT_CANCEL_TLEILAXU_PRICE] = FACTION_TLEILAXU,
        [EFFECT_CANCEL_TLEILAXU_INCOME] = FACTION_TLEILAXU,
        [EFFECT_CANCEL_CHOAM_REVIVAL] = FACTION_CHOAM,
    };
    uint32_t seated = options->with | BIT(options->faction);
    FOR_EACH_BIT (effect, options->effects)
        seated |= players[effect] ? BIT(players[effect]) : 0;
    if (set_only(seated))
        seated |= BIT(options->faction == FACTION_ATREIDES ? FACTION_HARKONNEN : FACTION_ATREIDES);
    return seated;
}

/* Unless told otherwise, a world has just enough to be High. */
static int population(const struct rulesets *rulesets, struct maybe told, int world, int most)
{
    struct answers answers = rulesets->fixed;
    answers_overlay(&answers, &rulesets->overlay);
    return told.given ? told.value : least(answers.to[Q_HIGH(world)], most);
}

/* Puts the faction's counters at home, leaving in the Tanks those that are asked for if it can. */
static enum status place_counters(const struct explainer *explainer, bool has_salusa,
                                  struct garrison forces[2], struct error *error)
{
    const struct options *options = &explainer->request->options;
    int faction = options->faction;
    int home = faction_facts[faction].home;
    int elites = faction_facts[faction].elites;
    int normals = COUNTERS - elites;
    if (options->salusa.given && !has_salusa)
        return error_input(error, "{--salusa} is for the Emperor in an Advanced game");
    if (options->elite.value > elites)
        return error_input(error, "{--elite}: `%s` has %d elite counters, not %d",
                           faction_names.words[faction], elites, options->elite.value);
    int salusa = has_salusa ? population(&explainer->rulesets, options->salusa,
                                         PLACE_SALUSA_SECUNDUS, elites)
                            : 0;
    if (salusa > elites)
        return error_input(error, "{--salusa}: there are %d Sardaukar, not %d", elites, salusa);
    int count = population(&explainer->rulesets, options->home, home, COUNTERS - salusa);
    if (count > COUNTERS - salusa)
        return error_input(error,
                           "{--home}: with %d on Salusa Secundus, only %d are left; see {--salusa}",
                           salusa, COUNTERS - salusa);
    int spare = normals - least(options->normal.value, normals);
    int elite = least(count - least(count, spare), elites - salusa);
    forces[0] = (struct garrison){
        .faction = faction, .place = home, .normal = count - elite, .elite = elite};
    forces[1] =
        (struct garrison){.faction = faction, .place = PLACE_SALUSA_SECUNDUS, .elite = salusa};
    return STATUS_OK;
}

static const char *describe_position(struct explainer *explainer, const struct event events[2])
{
    const struct options *options = &explainer->request->options;
    const struct position_event *position = &events[1].position;
    struct buffer *text = &explainer->text;
    int left = COUNTERS;
    buffer_format(text, "%s game of ",
                  events[0].game.mode == MODE_ADVANCED ? "An Advanced" : "A Basic");
    factions_describe(seat_factions(options), "and", text);
    buffer_format(text, ", with no world occupied and nothing revived yet this turn. %s counters: ",
                  faction_title(options->faction));
    for (size_t i = 0; i < position->forces.count; i++) {
        const struct garrison *garrison = &position->forces.items[i];
        left -= garrison->normal + garrison->elite;
        buffer_format(text, "%d on %s, ", garrison->normal + garrison->elite,
                      place_title(garrison->place));
    }
    buffer_format(text, "%d in the Tanks. ", left);
    describe_effects(options, text);
    return explainer_take_text(explainer);
}

static enum status quote_without_game(struct explainer *explainer, struct error *error)
{
    const struct options *options = &explainer->request->options;
    uint8_t faction = (uint8_t)options->faction;
    int mode = options->mode ? options->mode : MODE_ADVANCED;
    bool has_salusa = faction == FACTION_EMPEROR && mode == MODE_ADVANCED;
    bool is_granted = options->effects & BIT(EFFECT_FREMEN_GRANT);
    if (options->at.kind != MOMENT_END)
        return error_input(error, "{--at} is a moment in a game; name the game before the faction");
    if (is_granted && faction == FACTION_FREMEN)
        return error_input(error, "{--effect}: `fremen_grant` is for the Fremen's ally");
    struct garrison forces[2];
    TRY(place_counters(explainer, has_salusa, forces, error));

    struct event events[3 + EFFECT_SLOTS] = {
        {.type = EVENT_GAME, .game = {.id = "quote", .mode = mode}},
        {.type = EVENT_POSITION,
         .position = {.turn = 1,
                      .phase = PHASE_REVIVAL,
                      .rest = REST_TANKS,
                      .forces = {forces, has_salusa ? 2 : 1}}},
        {.type = EVENT_ALLIANCE, .alliance.factions = {2, {FACTION_FREMEN, faction}}}};
    struct faction_list *seated = &events[0].game.factions;
    for (int player = FACTION_ATREIDES; player < FACTION_NONE; player++) {
        if (seat_factions(options) & BIT(player))
            seated->items[seated->count++] = (uint8_t)player;
    }
    struct game_log log = {.events = events, .count = is_granted ? 3 : 2};
    log.count += list_effects(options, events + log.count);

    TRY(explainer_read(explainer, &log, log.count, error));
    struct subject subject = {.supposed = true, .assumed = describe_position(explainer, events)};
    return explain_quote(explainer, subject, options->at, error);
}

static enum status quote(struct explainer *explainer, struct error *error)
{
    dunelog_request *request = explainer->request;
    const struct options *options = &request->options;
    if (!options->faction)
        return error_input(error, "say which faction's revival to quote");
    TRY(rulesets_from_options(&explainer->rulesets, request, error));
    if (request->target_count == 0 && !options->all)
        return quote_without_game(explainer, error);
    if (options->home.given || options->salusa.given || options->mode || options->with)
        return error_input(
            error, "{--home}, {--salusa}, {--mode} and {--with} make up a position, so they "
                   "are for a quote with no game");
    return walk_each(request, 0, quote_in_game, explainer, error);
}

OPERATION(quote,
          OF_RULES OF_MOMENTS
          "id whole faction normal elite free-elite effect home salusa mode with",
          .heeds = "all");

int dunelog_quote(dunelog_request *request)
{
    return explainer_run(request, &terms_quote, &quote_view, quote);
}
