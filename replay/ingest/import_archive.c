/* An archive's key is "SAVE-HEX", and its hex stands for every event before it too. So a stored
 * game and an archive agree up to a fork. What is stored past the fork is voided from its end
 * backwards, and then the archive's own events are filled in or appended forwards: each step leaves
 * a log that was once the game's, and so is possible.
 *
 * The same saves may also be told anew: whole, or by a later release. Then one rewind takes back
 * all, and the judge's own events are appended again among the archive's, each after the same save.
 *
 * The amendments made here have keys too, "EDITION-KIND-SEQ". That tells them from a judge's, and
 * leaves in the log the number of the latest save seen, by which an older archive is known. */
#include "replay/ingest/import_archive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/event_table.h"
#include "core/limits.h"

#define DIGITS "0123456789"

enum { MOST_SAVE_DIGITS = 10, LEAST_HEX_DIGITS = 8 };

enum key_kind { KEY_LOCAL, KEY_EVENT, KEY_VOID, KEY_FILL, KEY_REWIND, KEY_KINDS };

static const char *const kind_words[KEY_KINDS] = {
    [KEY_VOID] = "void-", [KEY_FILL] = "fill-", [KEY_REWIND] = "rewind-"};

/* What is known of a stored event, by its seq. */
struct slot {
    enum key_kind kind;
    bool stands;       /* no rewind undid it */
    bool is_present;   /* in the archive as it was last imported */
    bool is_dropped;   /* by an import's rewind */
    size_t correction; /* the seq of the latest local correction of it, or 0 */
    size_t moved;      /* where it was appended again after an import's rewind, or 0 */
};

struct merging {
    struct game_log *stored;
    const struct game_log *archive;
    struct checker *checker;
    struct archive_changes *changes;
    struct error *error;

    struct slot *slots;
    size_t slot_count;
    struct text_map seqs; /* of the archive's events, by their own keys */
    uint64_t edition;     /* the latest save that the stored game knows of */
    size_t fork;          /* the archive's first event that is not stored and present */
    size_t last_shared;   /* the stored seq of the one before that */
};

/* An event that is stored a second time has "+SEQ" after its key, since a key is used once. */
static enum key_kind key_kind(const char *key, uint64_t *save)
{
    size_t digits = key ? strspn(key, DIGITS) : 0;
    if (digits == 0 || digits > MOST_SAVE_DIGITS || key[digits] != '-')
        return KEY_LOCAL;
    *save = strtoull(key, NULL, 10);
    const char *rest = key + digits + 1;
    for (int kind = KEY_VOID; kind < KEY_KINDS; kind++) {
        if (strncmp(rest, kind_words[kind], strlen(kind_words[kind])) == 0)
            return (enum key_kind)kind;
    }
    size_t hex = strspn(rest, DIGITS "abcdef");
    return hex >= LEAST_HEX_DIGITS && (rest[hex] == '\0' || rest[hex] == '+') ? KEY_EVENT
                                                                              : KEY_LOCAL;
}

/* A local key may look like one of these by chance, so its length and its event must fit too. */
static enum key_kind event_kind(const struct event *event, size_t hex_digits, uint64_t *save)
{
    enum key_kind kind = key_kind(event->key, save);
    bool fits = event->type == (kind == KEY_REWIND ? EVENT_REWIND : EVENT_CORRECTION);
    if (kind == KEY_EVENT)
        fits = !event_is_amendment(event) && strcspn(strchr(event->key, '-'), "+") == hex_digits;
    return fits ? kind : KEY_LOCAL;
}

static enum status index_event(struct merging *merging, size_t seq)
{
    const char *key = merging->stored->events[seq].key;
    size_t size = strcspn(key, "+");
    if (key[size] != '\0')
        key = arena_text(&merging->stored->arena, key, size);
    return key && text_map_put(&merging->seqs, key, seq) ? STATUS_OK : error_memory(merging->error);
}

static void follow_amendment(struct slot *slots, const struct event *event, size_t seq)
{
    if (slots[seq].kind == KEY_REWIND) {
        for (size_t undone = (size_t)event->rewind.to + 1; undone < seq; undone++)
            slots[undone].is_dropped = true;
    }
    if (event->type != EVENT_CORRECTION || event->correction.insert || !slots[seq].stands)
        return;
    struct slot *target = &slots[event->correction.target];
    if (slots[seq].kind == KEY_LOCAL)
        target->correction = seq;
    else
        target->is_present = slots[seq].kind == KEY_FILL;
}

/* Works out the slots from the stored log as it is now. */
static enum status survey(struct merging *merging)
{
    const struct game_log *stored = merging->stored;
    const struct history *history = &merging->checker->history;
    TRY(checker_resume(merging->checker, stored, merging->error));
    free(merging->slots);
    merging->slots = calloc(stored->count, sizeof *merging->slots);
    if (!merging->slots)
        return error_memory(merging->error);
    struct slot *slots = merging->slots;
    merging->slot_count = stored->count;
    for (size_t i = 0; i < history->count; i++)
        slots[history->entries[i].seq].stands = true;

    const char *dash = strchr(stored->events[0].key, '-');
    for (size_t seq = 0; seq < stored->count; seq++) {
        uint64_t save = 0;
        slots[seq].kind = event_kind(&stored->events[seq], dash ? strlen(dash) : 0, &save);
        slots[seq].is_present = slots[seq].kind == KEY_EVENT;
        if (slots[seq].kind != KEY_LOCAL && save > merging->edition)
            merging->edition = save;
        if (slots[seq].kind == KEY_EVENT)
            TRY(index_event(merging, seq));
        follow_amendment(slots, &stored->events[seq], seq);
    }
    return STATUS_OK;
}

/* Where the archive's event is stored, if that is after `after`; else 0. */
static size_t stored_seq(const struct merging *merging, size_t seq, size_t after)
{
    const size_t *found = text_map_find(&merging->seqs, merging->archive->events[seq].key);
    return found && *found > after && !merging->slots[*found].is_dropped ? *found : 0;
}

static bool is_voidable(const struct slot *slot)
{
    return slot->is_present && slot->stands;
}

enum status import_compare(const struct game_log *stored, size_t stored_seq,
                           const struct game_log *log, size_t seq, struct error *error)
{
    struct event kept = stored->events[stored_seq];
    struct event given = log->events[seq];
    if (log->keyed)
        kept.key = given.key = NULL;
    const char *field = event_difference(&kept, &given);
    if (!field && log->keyed && seq == 0 && !stored->events[0].key)
        field = "key";
    if (!field)
        return STATUS_OK;
    error_write(error, STATUS_BAD_INPUT,
                "conflict: its `%s` differs from the stored event's; a stored event never changes, "
                "so append a `correction`, or import this log with {--replace} or under another "
                "{--id|id}",
                field);
    return game_log_locate(log, seq, error);
}

/* An event that a judge's rewind undid counts as shared: it stays undone. */
static enum status find_fork(struct merging *merging)
{
    size_t next = 1;
    merging->last_shared = 0;
    for (merging->fork = 1; merging->fork < merging->archive->count; merging->fork++) {
        size_t seq = stored_seq(merging, merging->fork, merging->last_shared);
        while (next < seq && !is_voidable(&merging->slots[next]))
            next++;
        if (seq == 0 || next != seq || !merging->slots[seq].is_present)
            break;
        TRY(import_compare(merging->stored, seq, merging->archive, merging->fork, merging->error));
        merging->last_shared = next++;
    }
    return STATUS_OK;
}

static enum status add(struct merging *merging, const struct event *event)
{
    TRY(game_log_add(merging->stored, event, 0, merging->error));
    return checker_advance(merging->checker, merging->stored, merging->error);
}

static enum status amend(struct merging *merging, enum key_kind kind, struct event amendment)
{
    amendment.type = kind == KEY_REWIND ? EVENT_REWIND : EVENT_CORRECTION;
    if (!amendment.text)
        amendment.text = kind == KEY_FILL ? "the archive brought it back" : "the archive undid it";
    amendment.key =
        arena_format(&merging->stored->arena, "%" PRIu32 "-%s%zu", merging->archive->edition,
                     kind_words[kind], merging->stored->count);
    return amendment.key ? add(merging, &amendment) : error_memory(merging->error);
}

static enum status void_past_fork(struct merging *merging)
{
    for (size_t seq = merging->slot_count - 1; seq > merging->last_shared; seq--) {
        if (!is_voidable(&merging->slots[seq]))
            continue;
        if (amend(merging, KEY_VOID, (struct event){.correction.target = (int32_t)seq}) !=
            STATUS_OK)
            return error_prefix(merging->error, "voiding seq %zu", seq);
        merging->changes->voided++;
    }
    return STATUS_OK;
}

/* It comes back as the judge last left it. */
static enum status fill(struct merging *merging, size_t seq, const struct event *event)
{
    size_t correction = merging->slots[seq].correction;
    if (correction > 0)
        event = merging->stored->events[correction].correction.event;
    merging->changes->restored++;
    return amend(merging, KEY_FILL,
                 (struct event){.correction = {.target = (int32_t)seq, .event = event}});
}

static enum status append(struct merging *merging, struct event event)
{
    if (text_map_find(&merging->seqs, event.key)) {
        event.key =
            arena_format(&merging->stored->arena, "%s+%zu", event.key, merging->stored->count);
        if (!event.key)
            return error_memory(merging->error);
    }
    return add(merging, &event);
}

static enum status play_past_fork(struct merging *merging)
{
    size_t after = merging->last_shared;
    for (size_t next = merging->fork; next < merging->archive->count; next++) {
        const struct event *event = &merging->archive->events[next];
        size_t seq = stored_seq(merging, next, after);
        enum status status = STATUS_OK;
        if (seq == 0)
            status = append(merging, *event);
        else if (merging->slots[seq].stands)
            status = fill(merging, seq, event);
        if (status != STATUS_OK)
            return error_prefix(merging->error, "adding the archive's event %zu", next);
        after = seq > 0 ? seq : SIZE_MAX;
    }
    return STATUS_OK;
}

static size_t count_voids(const struct merging *merging)
{
    size_t count = 0;
    for (size_t seq = merging->last_shared + 1; seq < merging->slot_count; seq++)
        count += is_voidable(&merging->slots[seq]);
    return count;
}

static size_t count_fills(const struct merging *merging)
{
    size_t next = merging->fork;
    for (size_t after = merging->last_shared; next < merging->archive->count; next++) {
        after = stored_seq(merging, next, after);
        if (after == 0)
            break;
    }
    return next - merging->fork;
}

/* Appends again a local event that an import's rewind undid, unless it corrects what is gone. */
static enum status carry_over(struct merging *merging, size_t seq)
{
    struct event event = merging->stored->events[seq];
    event.key = NULL;
    if (event.type == EVENT_CORRECTION && (size_t)event.correction.target > merging->last_shared) {
        size_t moved = merging->slots[event.correction.target].moved;
        if (moved == 0)
            return STATUS_OK;
        event.correction.target = (int32_t)moved;
    }
    merging->slots[seq].moved = merging->stored->count;
    return add(merging, &event);
}

/* One amendment in place of more than the limit allows. */
static enum status rewind_to_fork(struct merging *merging)
{
    merging->changes->voided += (int64_t)count_voids(merging);
    TRY(amend(merging, KEY_REWIND, (struct event){.rewind.to = (int32_t)merging->last_shared}));
    for (size_t seq = merging->last_shared + 1; seq < merging->slot_count; seq++) {
        const struct slot *slot = &merging->slots[seq];
        if (slot->stands && slot->kind == KEY_LOCAL &&
            merging->stored->events[seq].type != EVENT_REWIND)
            TRY(carry_over(merging, seq));
    }
    TRY(survey(merging));
    return find_fork(merging);
}

static enum status amend_to_archive(struct merging *merging)
{
    /* Half of what the limit leaves is kept for the judge and for later archives. */
    size_t affordable = (LIMIT_AMENDMENTS - merging->checker->amendments) / 2;
    if (count_voids(merging) + count_fills(merging) > affordable)
        TRY(rewind_to_fork(merging));
    TRY(void_past_fork(merging));
    return play_past_fork(merging);
}

/* ---- The same saves, told anew ---- */

static uint64_t save_of(const struct event *event)
{
    return strtoull(event->key, NULL, 10);
}

static bool is_stored_whole(const struct merging *merging)
{
    for (size_t seq = 0; seq < merging->slot_count; seq++) {
        if (is_voidable(&merging->slots[seq]) && merging->stored->events[seq].type == EVENT_PURSE)
            return true;
    }
    return false;
}

/* A save has one past, so if both have events of the same save past the fork, they tell it apart.
 */
static bool is_retold(const struct merging *merging)
{
    const struct game_log *archive = merging->archive;
    size_t next = merging->fork;
    for (size_t seq = merging->last_shared + 1; seq < merging->slot_count; seq++) {
        if (!is_voidable(&merging->slots[seq]))
            continue;
        uint64_t save = save_of(&merging->stored->events[seq]);
        while (next < archive->count && save_of(&archive->events[next]) < save)
            next++;
        if (next < archive->count && save_of(&archive->events[next]) == save)
            return true;
    }
    return false;
}

static bool is_counterpart(const struct event *one, const struct event *other)
{
    return one->type == other->type && save_of(one) == save_of(other) &&
           event_factions(one) == event_factions(other) &&
           (one->type != EVENT_RECEIPT || one->receipt.reason == other->receipt.reason) &&
           (one->type != EVENT_HARVEST || one->harvest.source == other->harvest.source) &&
           (one->type != EVENT_OCCUPIER || one->occupier.world == other->occupier.world);
}

/* Notes that the event about to be appended takes the place of a stored one, from `seq` on. */
static void match_stored(struct merging *merging, size_t seq, const struct event *event)
{
    for (; seq < merging->slot_count; seq++) {
        struct slot *slot = &merging->slots[seq];
        if (!is_voidable(slot) || slot->moved > 0)
            continue;
        if (save_of(&merging->stored->events[seq]) > save_of(event))
            return;
        if (is_counterpart(&merging->stored->events[seq], event)) {
            slot->moved = merging->stored->count;
            return;
        }
    }
}

/* Appends again the local events from `*seq` on, up to the stored events of that save or later. */
static enum status carry_until(struct merging *merging, size_t *seq, uint64_t save)
{
    for (; *seq < merging->slot_count; ++*seq) {
        const struct slot *slot = &merging->slots[*seq];
        const struct event *event = &merging->stored->events[*seq];
        if (is_voidable(slot) && save_of(event) >= save)
            break;
        if (slot->is_present && !slot->stands && !slot->is_dropped)
            return error_input(merging->error, "a rewind undid seq %zu", *seq);
        if (!slot->stands || slot->kind != KEY_LOCAL || event->type == EVENT_REWIND)
            continue;
        int32_t target = event->type == EVENT_CORRECTION ? event->correction.target : 0;
        if (target > 0 && is_voidable(&merging->slots[target]) && merging->slots[target].moved == 0)
            return error_input(merging->error,
                               "seq %zu corrects an event that is now told otherwise", *seq);
        if (carry_over(merging, *seq) != STATUS_OK)
            return error_prefix(merging->error, "keeping seq %zu", *seq);
    }
    return STATUS_OK;
}

static enum status retell(struct merging *merging)
{
    size_t seq = 1;
    merging->last_shared = 0;
    merging->changes->voided += (int64_t)count_voids(merging);
    TRY(amend(merging, KEY_REWIND,
              (struct event){.rewind.to = 0, .text = "the archive was read anew"}));
    for (size_t next = 1; next < merging->archive->count; next++) {
        const struct event *event = &merging->archive->events[next];
        if (next > 1)
            TRY(carry_until(merging, &seq, save_of(event)));
        match_stored(merging, seq, event);
        if (append(merging, *event) != STATUS_OK)
            return error_prefix(merging->error, "adding the archive's event %zu", next);
    }
    return carry_until(merging, &seq, UINT64_MAX);
}

static bool is_in_a_later_phase(const struct game_log *archive, const struct board *board)
{
    size_t seq = archive->count - 1;
    while (seq > 0 && archive->events[seq].type != EVENT_PHASE)
        seq--;
    const struct event *last = &archive->events[seq];
    return seq > 0 && last->phase.turn * PHASE_SLOTS + last->phase.phase >
                          board->turn * PHASE_SLOTS + board->phase;
}

/* Without the whole, an archive can neither add to a whole game nor take its place. */
static enum status keep_whole(struct merging *merging)
{
    const struct game_log *archive = merging->archive;
    merging->changes->lacks_whole = true;
    uint64_t last = save_of(&archive->events[archive->count - 1]);
    if (archive->is_sample
            ? last <= merging->edition && !is_in_a_later_phase(archive, &merging->checker->board)
            : last == merging->edition || archive->edition == merging->edition)
        return STATUS_OK;
    error_write(
        merging->error, STATUS_BAD_INPUT,
        "the stored game has its map and purses, which this would lose; import it with {--whole}");
    return game_log_locate(archive, 0, merging->error);
}

/* A sample's size does not tell its age, so it is older only if all of it has been stored. */
static enum status check_older(struct merging *merging)
{
    const struct game_log *archive = merging->archive;
    if (!archive->is_sample || archive->count == 1 ||
        text_map_find(&merging->seqs, archive->events[archive->count - 1].key))
        return STATUS_OK;
    error_write(merging->error, STATUS_BAD_INPUT,
                "conflict: it has play that the stored game lacks, but no more saves than that was "
                "read from; give it together with all the earlier snapshots, or import it with "
                "{--replace} or under another {--id|id}");
    return game_log_locate(archive, 0, merging->error);
}

static enum status merge(struct merging *merging)
{
    TRY(import_compare(merging->stored, 0, merging->archive, 0, merging->error));
    TRY(survey(merging));
    TRY(find_fork(merging));
    uint64_t edition = merging->archive->edition;
    bool was_whole = is_stored_whole(merging);
    if (was_whole && !merging->archive->whole &&
        (edition >= merging->edition || merging->archive->is_sample))
        return keep_whole(merging);
    bool retold = is_retold(merging) && (edition > 1 || merging->archive->whole != was_whole);
    merging->changes->is_older =
        edition < merging->edition ||
        (edition == merging->edition && !retold && count_voids(merging) > 0);
    if (merging->changes->is_older)
        return check_older(merging);
    if ((retold ? retell(merging) : amend_to_archive(merging)) == STATUS_OK)
        return STATUS_OK;
    if (merging->error->status == STATUS_BAD_INPUT)
        error_prefix(merging->error,
                     "conflict with what was appended here; undo that with a `correction` or a "
                     "`rewind`, or import with {--replace} or under another {--id|id}");
    return game_log_locate(merging->archive, 0, merging->error);
}

enum status import_archive(struct game_log *stored, const struct game_log *archive,
                           struct checker *checker, struct archive_changes *changes,
                           struct error *error)
{
    struct merging merging = {.stored = stored,
                              .archive = archive,
                              .checker = checker,
                              .changes = changes,
                              .error = error};
    enum status status = merge(&merging);
    free(merging.slots);
    text_map_free(&merging.seqs);
    return status;
}
