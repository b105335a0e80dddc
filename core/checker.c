#include "core/checker.h"
#include "core/base/numbers.h"

#include <stdlib.h>

enum { CHECKPOINT_SPACING = 512 };

/* The board before the event at that position of the course. */
struct checkpoint {
    int32_t position;
    struct board board;
};

static bool course_add(struct course *course, int32_t origin, int32_t length)
{
    if (!array_grow(&course->runs, &course->capacity, course->count + 1, sizeof *course->runs))
        return false;
    struct history_run *end = course->runs + course->count;
    if (course->count > 0 && end[-1].origin + end[-1].length == origin) {
        end[-1].length += length;
    } else {
        *end = (struct history_run){.origin = origin, .length = length};
        course->count++;
    }
    course->length += length;
    return true;
}

/* Adds the events since the latest amendment to the current course. */
static bool catch_up(struct checker *checker)
{
    if (checker->planned < checker->accepted &&
        !course_add(&checker->course, (int32_t)checker->planned,
                    (int32_t)(checker->accepted - checker->planned)))
        return false;
    checker->planned = checker->accepted;
    return true;
}

/* Proposes the course of the first `count` events. */
static enum status propose(struct checker *checker, const struct game_log *log, size_t count,
                           struct error *error)
{
    TRY(history_plan(&checker->history, log, count, error));
    checker->proposed.count = 0;
    checker->proposed.length = 0;
    for (size_t i = 0; i < checker->history.run_count; i++) {
        const struct history_run *run = &checker->history.runs[i];
        if (!run->empty && !course_add(&checker->proposed, run->origin, run->length))
            return error_memory(error);
    }
    return STATUS_OK;
}

/* How many events two courses share at their start, or at their end. Runs are as long as they can
 * be, so the first two that differ end it. */
static int32_t shared(const struct course *a, const struct course *b, bool at_end)
{
    int32_t count = 0;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        struct history_run x = a->runs[at_end ? a->count - 1 - i : i];
        struct history_run y = b->runs[at_end ? b->count - 1 - i : i];
        if (x.origin + (at_end ? x.length : 0) != y.origin + (at_end ? y.length : 0))
            break;
        count += least(x.length, y.length);
        if (x.length != y.length)
            break;
    }
    return count;
}

/* Gives the origins of a course's events, one after another. */
struct cursor {
    const struct history_run *run;
    int32_t offset;
};

static int32_t cursor_next(struct cursor *cursor)
{
    while (cursor->offset >= cursor->run->length)
        cursor->offset -= cursor->run++->length;
    return cursor->run->origin + cursor->offset++;
}

/* The stretch in which the proposed course differs from the current one. */
struct change {
    int32_t start, old_end, new_end;
    size_t run; /* one that begins at the same position in both, no later than the stretch, */
    int32_t run_start; /* and that position */
};

/* For a position that is not far before the change. */
static struct cursor cursor_at(const struct course *course, const struct change *change,
                               int32_t position)
{
    struct cursor cursor = {course->runs + change->run, position - change->run_start};
    while (cursor.offset < 0)
        cursor.offset += (--cursor.run)->length;
    return cursor;
}

/* Sets the names of the requests in a stretch of a course as used or free. On a refusal, `*end`
 * is where it got to. */
static enum status mark_names(struct checker *checker, const struct game_log *log,
                              const struct course *course, const struct change *change,
                              int32_t *end, bool used, struct error *error)
{
    struct cursor cursor = cursor_at(course, change, change->start);
    for (int32_t position = change->start; position < *end; position++) {
        const struct event *event = history_event(log, cursor_next(&cursor));
        if (event->type != EVENT_REVIVAL_REQUEST)
            continue;
        if (!used) {
            board_release_name(&checker->board, event->revival.request);
        } else if (board_use_name(&checker->board, event->revival.request, error) != STATUS_OK) {
            *end = position;
            return error->status;
        }
    }
    return STATUS_OK;
}

/* A name may be used once wherever it stands, so only those in the changed stretch matter. */
static enum status exchange_names(struct checker *checker, const struct game_log *log,
                                  struct change change, struct error *error)
{
    struct error unused = {0};
    mark_names(checker, log, &checker->course, &change, &change.old_end, false, &unused);
    if (mark_names(checker, log, &checker->proposed, &change, &change.new_end, true, error) ==
        STATUS_OK)
        return STATUS_OK;
    mark_names(checker, log, &checker->proposed, &change, &change.new_end, false, &unused);
    mark_names(checker, log, &checker->course, &change, &change.old_end, true, &unused);
    return error->status;
}

static bool same_state(const struct board *a, const struct board *b)
{
    return a->open_requests == b->open_requests && memcmp(a, b, board_state_size(a)) == 0;
}

static bool save(struct checkpoints *checkpoints, int32_t position, const struct board *board)
{
    if (!ARRAY_RESERVE(checkpoints->items, checkpoints->capacity, checkpoints->count + 1))
        return false;
    struct checkpoint *saved = &checkpoints->items[checkpoints->count++];
    saved->position = position;
    memcpy(&saved->board, board, board_state_size(board));
    return true;
}

static enum status blame(const struct checker *checker, int32_t origin, struct error *error)
{
    int32_t seq = origin;
    for (size_t i = 0; i < checker->history.run_count; i++) {
        if (checker->history.runs[i].origin == origin && !checker->history.runs[i].empty)
            seq = checker->history.runs[i].seq;
    }
    return error->status == STATUS_BAD_INPUT
               ? error_prefix(error, "it would make event %d impossible", seq)
               : error->status;
}

/* A replay of the proposed course, and which of the current checkpoints it leaves in place. */
struct replay {
    struct board board;
    size_t kept_before; /* those below this one, */
    size_t kept_from;   /* and from this one on, if the board came back to what it was */
};

static enum status play(struct checker *checker, const struct game_log *log, struct change change,
                        struct replay *replay, struct error *error)
{
    const struct checkpoints *current = &checker->checkpoints;
    size_t next = 0;
    for (size_t step = current->count; step > 0; step /= 2) {
        while (next + step <= current->count &&
               current->items[next + step - 1].position <= change.start)
            next += step;
    }
    replay->kept_before = next;
    int32_t saved_at = next > 0 ? current->items[next - 1].position : 0;
    if (next > 0)
        memcpy(&replay->board, &current->items[next - 1].board,
               board_state_size(&current->items[next - 1].board));
    while (next < current->count && current->items[next].position < change.old_end)
        next++;
    int32_t shift = change.new_end - change.old_end;
    struct cursor cursor = cursor_at(&checker->proposed, &change, saved_at);
    checker->fresh.count = 0;
    for (int32_t position = saved_at; position < checker->proposed.length; position++) {
        bool meets = next < current->count && current->items[next].position + shift == position;
        if (meets && same_state(&replay->board, &current->items[next].board)) {
            replay->kept_from = next;
            return STATUS_OK;
        }
        next += meets;
        if (position - saved_at >= CHECKPOINT_SPACING) {
            saved_at = position;
            if (!save(&checker->fresh, position, &replay->board))
                return error_memory(error);
        }
        int32_t origin = cursor_next(&cursor);
        if (board_apply(&replay->board, history_event(log, origin), error) != STATUS_OK)
            return blame(checker, origin, error);
    }
    replay->kept_from = current->count;
    return STATUS_OK;
}

/* Makes the proposed course the current one. The room for its checkpoints is already there. */
static void adopt(struct checker *checker, struct change change, const struct replay *replay)
{
    struct checkpoints *current = &checker->checkpoints;
    size_t later = current->count - replay->kept_from;
    size_t later_at = replay->kept_before + checker->fresh.count;
    if (later == 0)
        memcpy(&checker->board, &replay->board, board_state_size(&replay->board));
    else if (later_at != replay->kept_from)
        memmove(current->items + later_at, current->items + replay->kept_from,
                later * sizeof *current->items);
    if (checker->fresh.count > 0)
        memcpy(current->items + replay->kept_before, checker->fresh.items,
               checker->fresh.count * sizeof *current->items);
    current->count = later_at + later;
    for (size_t i = later_at; change.new_end != change.old_end && i < current->count; i++)
        current->items[i].position += change.new_end - change.old_end;
    struct course old = checker->course;
    checker->course = checker->proposed;
    checker->proposed = old;
}

/* Moves the checker on to the proposed course, that of `count` events, if that is possible. */
static enum status try_course(struct checker *checker, const struct game_log *log, size_t count,
                              struct change change, struct error *error)
{
    struct replay replay;
    memset(&replay, 0, sizeof replay);
    replay.board.names_unchecked = true;
    TRY(play(checker, log, change, &replay, error));
    struct checkpoints *current = &checker->checkpoints;
    if (!ARRAY_RESERVE(current->items, current->capacity, current->count + checker->fresh.count))
        return error_memory(error);
    TRY(exchange_names(checker, log, change, error));
    adopt(checker, change, &replay);
    checker->planned = count;
    return STATUS_OK;
}

/* Moves the checker on to the corrected log of the first `count` events, if that is possible. */
static enum status follow(struct checker *checker, const struct game_log *log, size_t count,
                          struct error *error)
{
    TRY(propose(checker, log, count, error));
    const struct course *old = &checker->course;
    const struct course *new = &checker->proposed;
    int32_t start = shared(old, new, false);
    int32_t tail = least(shared(old, new, true), least(old->length, new->length) - start);
    return try_course(checker, log, count,
                      (struct change){start, old->length - tail, new->length - tail, 0, 0}, error);
}

/* ---- The usual amendments, which need no new plan of the whole history ---- */

static bool course_add_some(struct course *course, int32_t origin, int32_t length)
{
    return length == 0 || course_add(course, origin, length);
}

/* Proposes the current course without `cut` events of one run, from its event `origin` on, and with
 * `put` in their place unless that is 0. */
static bool propose_splice(struct checker *checker, size_t at, int32_t origin, int32_t cut,
                           int32_t put)
{
    const struct course *old = &checker->course;
    struct course *new = &checker->proposed;
    const struct history_run *run = &old->runs[at];
    size_t later = old->count - at - 1;
    if (!ARRAY_RESERVE(new->runs, new->capacity, old->count + 2))
        return false;
    memcpy(new->runs, old->runs, at * sizeof *run);
    new->count = at;
    if (!course_add_some(new, run->origin, origin - run->origin) ||
        !course_add_some(new, put, put != 0) ||
        !course_add_some(new, origin + cut, run->origin + run->length - origin - cut) ||
        (later > 0 && !course_add(new, run[1].origin, run[1].length)))
        return false;
    if (later > 1) {
        memcpy(new->runs + new->count, run + 2, (later - 1) * sizeof *run);
        new->count += later - 1;
    }
    new->length = old->length - cut + (put != 0);
    return true;
}

/* Takes the first correction of an event that stands, or a rewind that undoes no amendment. False
 * for any other, and for one that is refused: `follow` then has the last word. */
static bool follow_usual(struct checker *checker, const struct game_log *log, struct error *error)
{
    int32_t seq = (int32_t)checker->accepted;
    const struct event *event = &log->events[seq];
    bool is_rewind = event->type == EVENT_REWIND;
    int32_t first = is_rewind ? event->rewind.to + 1 : event->correction.target;
    int32_t latest = checker->amendments ? checker->history.amendments[checker->amendments - 1] : 0;
    if (first < 1 || first >= seq || event_is_amendment(&log->events[first]) ||
        (is_rewind ? first <= latest : event->correction.insert))
        return false;
    const struct course *course = &checker->course;
    size_t at = course->count;
    int32_t start = course->length;
    do {
        if (at-- == 0)
            return false;
        start -= course->runs[at].length;
    } while ((uint32_t)(first - course->runs[at].origin) >= (uint32_t)course->runs[at].length);
    /* The run before keeps its start, even if the splice joins another to it. */
    size_t before = at > 0 ? at - 1 : 0;
    int32_t before_start = at > 0 ? start - course->runs[before].length : 0;
    start += first - course->runs[at].origin;
    int32_t cut = is_rewind ? seq - first : 1;
    int32_t put = !is_rewind && event->correction.event ? seq : 0;
    struct change change = {start, start + cut, start + (put != 0), before, before_start};
    return propose_splice(checker, at, first, cut, put) &&
           try_course(checker, log, (size_t)seq + 1, change, error) == STATUS_OK;
}

static enum status accept_amendment(struct checker *checker, const struct game_log *log,
                                    struct error *error)
{
    if (checker->amendments >= LIMIT_AMENDMENTS)
        return error_input(error, "past the limit of %d corrections and rewinds in a game",
                           LIMIT_AMENDMENTS);
    checker->history.amendment_count = checker->amendments;
    TRY(history_note(&checker->history, checker->accepted, error));
    if (!catch_up(checker))
        return error_memory(error);
    if (!follow_usual(checker, log, error))
        TRY(follow(checker, log, checker->accepted + 1, error));
    checker->amendments++;
    return STATUS_OK;
}

enum status checker_advance(struct checker *checker, const struct game_log *log,
                            struct error *error)
{
    for (; checker->accepted < log->count; checker->accepted++) {
        const struct event *event = &log->events[checker->accepted];
        if (event_is_amendment(event) && checker->accepted > 0)
            TRY(accept_amendment(checker, log, error));
        else
            TRY(board_apply(&checker->board, event, error));
    }
    return STATUS_OK;
}

enum status checker_check(struct checker *checker, const struct game_log *log, struct error *error)
{
    checker_clear(checker);
    if (checker_advance(checker, log, error) != STATUS_OK)
        return game_log_locate(log, checker->accepted, error);
    return STATUS_OK;
}

enum status checker_resume(struct checker *checker, const struct game_log *log, struct error *error)
{
    checker_clear(checker);
    TRY(history_build(&checker->history, log, log->count, error));
    if (checker->history.amendment_count == 0)
        return checker_advance(checker, log, error);
    TRY(follow(checker, log, log->count, error));
    checker->accepted = log->count;
    checker->amendments = checker->history.amendment_count;
    return STATUS_OK;
}

void checker_clear(struct checker *checker)
{
    checker->accepted = checker->amendments = checker->planned = 0;
    checker->course.count = checker->checkpoints.count = 0;
    checker->course.length = 0;
    board_clear(&checker->board);
}

void checker_free(struct checker *checker)
{
    board_free(&checker->board);
    history_free(&checker->history);
    free(checker->course.runs);
    free(checker->proposed.runs);
    free(checker->checkpoints.items);
    free(checker->fresh.items);
    memset(checker, 0, sizeof *checker);
}
