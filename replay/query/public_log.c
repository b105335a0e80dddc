/* An event and the corrections that replace or void it, and those in turn, are a family. A family
 * with nothing public in it goes whole. One that a remaining event names must keep its place, so a
 * note stands in for its secret. An event that is public but for an amount stays, without it. */
#include "replay/query/public_log.h"

#include "core/history.h"
#include "log/formats/foreign/spice_note.h"

#define WITHHELD "Withheld."

enum { ARCHIVE_KEY_DIGITS = 24 };

struct fate {
    int32_t head; /* the seq of its family's first */
    int32_t seq;  /* in the public log: its own, or that of the last one kept before it */
    bool secret;  /* what it supplies is */
    bool masked;  /* what it supplies has a secret amount */
    bool kept;    /* of a head: whether its family stays */
};

static bool holds_secret(const struct fate *fate)
{
    return fate->secret || fate->masked;
}

static bool replaces(const struct event *event)
{
    return event->type == EVENT_CORRECTION && !event->correction.insert;
}

/* Any other claim shows the purse to the table, by what it brings or by being illegal. */
bool public_log_masks(const struct game_log *log, const struct event *event)
{
    return is_spice_note(event) ||
           (event->type == EVENT_CHARITY && event->charity.faction == FACTION_BENE_GESSERIT &&
            log->events[0].game.mode == MODE_ADVANCED);
}

static void mask(struct event *event)
{
    if (event->type == EVENT_NOTE) {
        event->text = "Spice behind a shield was changed by hand; whose and how much is withheld.";
        return;
    }
    event->charity.spice = 0;
    if (!event->text)
        event->text = "The spice that it held is withheld.";
}

/* What Prescience learnt is secret until that plan is shown. A plan is written only once it is. */
static void find_secrets(const struct game_log *log, struct fate *fates)
{
    uint32_t revealed = 0; /* the factions whose plan is still to come in this battle */
    for (int32_t seq = (int32_t)log->count; seq-- > 0;) {
        const struct event *event = history_event(log, seq);
        bool plain = event == &log->events[seq];
        if (!event)
            continue;
        if (plain && (event->type == EVENT_BATTLE || event->type == EVENT_REWIND))
            revealed = 0;
        if (plain && event->type == EVENT_PLAN)
            revealed |= BIT(event->plan.faction);
        fates[seq].masked = public_log_masks(log, event);
        fates[seq].secret = event->type == EVENT_PURSE || event->type == EVENT_PAYMENT ||
                            (event->type == EVENT_INSPECTION &&
                             !(plain && (revealed & BIT(event->inspection.faction))));
    }
}

/* Returns whether there is any secret. */
static bool find_kept(const struct game_log *log, struct fate *fates)
{
    bool any = false;
    for (int32_t seq = 0; seq < (int32_t)log->count; seq++) {
        const struct event *event = &log->events[seq];
        fates[seq].head = replaces(event) ? fates[event->correction.target].head : seq;
        fates[fates[seq].head].kept |= !fates[seq].secret && history_event(log, seq);
        any |= holds_secret(&fates[seq]);
    }
    for (size_t seq = log->count; seq-- > 0;) {
        const struct event *event = &log->events[seq];
        if (event->type == EVENT_CORRECTION && fates[seq].kept)
            fates[fates[event->correction.target].head].kept = true;
    }
    return any;
}

/* An archive's key is a hash of all the events before it, from which a purse could be guessed. */
static bool is_archive_key(const char *key)
{
    size_t digits = key ? strspn(key, "0123456789") : 0;
    return digits > 0 && key[digits] == '-' &&
           strspn(key + digits + 1, "0123456789abcdef") == ARCHIVE_KEY_DIGITS;
}

/* A correction's reason may well repeat the secret that it is about. */
static struct event withhold(const struct game_log *log, const struct fate *fates, size_t seq)
{
    static const struct event stand_in = {.type = EVENT_NOTE, .text = WITHHELD};
    struct event event = log->events[seq];
    if (event.type == EVENT_REWIND)
        event.rewind.to = fates[event.rewind.to].seq;
    if (event.type != EVENT_CORRECTION)
        return fates[seq].secret ? stand_in : event;
    if (holds_secret(&fates[seq]) ||
        (replaces(&event) && holds_secret(&fates[event.correction.target])))
        event.text = WITHHELD;
    if (fates[seq].secret)
        event.correction.event = event.correction.insert ? &stand_in : NULL;
    event.correction.target = fates[event.correction.target].seq;
    return event;
}

/* Drops an archive's keys and masks an amount, also in the event that a correction supplies. */
static bool scrub(struct event *event, bool masked, struct arena *arena)
{
    if (is_archive_key(event->key))
        event->key = NULL;
    if (event->type == EVENT_CORRECTION && event->correction.event) {
        struct event *nested = arena_allocate(arena, sizeof *nested);
        if (!nested)
            return false;
        *nested = *event->correction.event;
        if (is_archive_key(nested->key))
            nested->key = NULL;
        event->correction.event = nested;
        event = nested;
    }
    if (masked)
        mask(event);
    return true;
}

enum status public_log_make(const struct game_log *log, struct game_log *shown, struct error *error)
{
    game_log_clear(shown);
    struct fate *fates = arena_allocate(&shown->arena, log->count * sizeof *fates);
    if (!fates)
        return error_memory(error);
    memset(fates, 0, log->count * sizeof *fates);
    find_secrets(log, fates);
    bool has_secrets = find_kept(log, fates);
    for (size_t seq = 0; seq < log->count; seq++) {
        if (fates[fates[seq].head].kept) {
            struct event event = withhold(log, fates, seq);
            if (has_secrets && !scrub(&event, fates[seq].masked, &shown->arena))
                return error_memory(error);
            TRY(game_log_add(shown, &event, 0, error));
        }
        fates[seq].seq = (int32_t)shown->count - 1;
    }
    return STATUS_OK;
}
