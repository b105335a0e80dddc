/* The threads of a walk. A game folds in microseconds, so origins are handed out in batches, which
 * wait in a ring until their results are taken in order. The calling thread fills the ring and
 * empties it, and works on a batch whenever it would otherwise wait; so `jobs` counts it too.
 *
 * A batch holds names and results, never logs: each thread has one game in memory. A stream or a
 * big file could give results without bound, so the calling thread reads it alone. */
#include "replay/games/walk.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "replay/games/origins.h"

enum {
    BATCH_ORIGINS = 64,
    BATCH_WEIGHT = 16384,       /* in events */
    FILE_BYTES_PER_WEIGHT = 32, /* an event in a file is longer, but slower too */
    BIGGEST_BATCHED_FILE = 1 << 20,
    BATCHES_PER_JOB = 8,
    BIGGEST_KEPT_RESULT = 1 << 20,
    MOST_DEFAULT_JOBS = 16,
    STACK_BYTES = 2 << 20,
    ADDRESS_BYTES_PER_THREAD = 256 << 20,
};

/* What comes before each game's result in a batch: then the result, then the id. */
struct record {
    alignas(max_align_t) size_t size;
    size_t id_size;     /* with its NUL; 0 if there is none */
    enum status status; /* of an error, or with no id, the result is a message */
};

struct batch {
    struct origin origins[BATCH_ORIGINS];
    size_t count, weight;
    struct arena names;
    struct buffer records;
    bool done;
};

struct worker {
    struct origin_reader reader; /* first, so that its callbacks find the worker */
    struct walker *walker;
    void *state;
    struct buffer *records;
    bool reports; /* each game at once, rather than with its batch */
    pthread_t thread;
    struct worker *next;
};

struct walker {
    struct origin_sink sink; /* first, so that its callbacks find the walker */
    dunelog_request *request;
    const struct walk_plan *plan;
    struct walk_setting setting;
    walk_visitor *visit; /* of walk_each */
    uint64_t games_done;
    enum status status; /* an error that ends the walk */
    struct error error;

    struct worker own;
    struct buffer own_records;
    struct worker *workers;
    size_t jobs, threads;

    /* Batches count up, and each stands at its number modulo the ring's size. The lock guards
     * `filled`, `started`, `ending` and each batch's `done`. */
    struct batch *ring;
    size_t ring_size, taken, started, filled;
    bool ending;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_result;
};

static bool goes_on(const struct walker *walker)
{
    return walker->status == STATUS_OK && !walker->request->stopped;
}

/* ---- Results ---- */

static size_t aligned(size_t size)
{
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static void report_failure(struct walker *walker, const char *id, const struct error *error)
{
    walker->request->counts[COUNT_REFUSED]++;
    request_problem(walker->request, error);
    if (id && walker->plan->failed)
        walker->plan->failed(walker->plan->context, id);
}

/* Hands over the games in order, and empties the buffer. */
static void report_records(struct walker *walker, struct buffer *records)
{
    for (size_t at = 0; at < records->size && goes_on(walker); walker->games_done++) {
        struct record record;
        memcpy(&record, records->bytes + at, sizeof record);
        const char *result = records->bytes + at + sizeof record;
        const char *id = record.id_size > 0 ? result + record.size : NULL;
        at += aligned(sizeof record + record.size + record.id_size);
        if (record.status == STATUS_OK && !id) {
            request_remark(walker->request, "%s", result);
        } else if (record.status == STATUS_OK) {
            walker->request->counts[COUNT_GAMES]++;
            walker->status =
                walker->plan->take(walker->plan->context, id, result, record.size, &walker->error);
        } else {
            struct error error;
            error_write(&error, record.status, "%s", result);
            report_failure(walker, id, &error);
        }
    }
    if (records->failed && goes_on(walker))
        walker->status = error_memory(&walker->error);
    if (records->capacity > BIGGEST_KEPT_RESULT)
        buffer_free(records);
    buffer_clear(records);
    request_progress(walker->request, walker->games_done, walker->sink.total);
}

static size_t start_record(struct buffer *records)
{
    size_t start = records->size;
    buffer_add(records, &(struct record){0}, sizeof(struct record));
    return start;
}

/* A record for which memory ran out is dropped whole, and so is every later one. */
static bool finish_record(struct worker *worker, size_t start, enum status status, const char *id)
{
    struct buffer *records = worker->records;
    struct record record = {records->size - start - sizeof record, id ? strlen(id) + 1 : 0, status};
    static const char padding[alignof(max_align_t)];
    buffer_add(records, id, record.id_size);
    buffer_add(records, padding, aligned(records->size) - records->size);
    if (records->failed)
        records->size = start;
    else
        memcpy(records->bytes + start, &record, sizeof record);
    if (!worker->reports)
        return !records->failed;
    report_records(worker->walker, records);
    return goes_on(worker->walker);
}

static bool record_failure(struct origin_reader *reader, const char *id, const struct error *error)
{
    struct worker *worker = (struct worker *)reader;
    size_t start = start_record(worker->records);
    buffer_add(worker->records, error->message, strlen(error->message) + 1);
    return finish_record(worker, start, error->status, id);
}

static bool record_game(struct origin_reader *reader, struct walk_game *game)
{
    struct worker *worker = (struct worker *)reader;
    const struct walk_plan *plan = worker->walker->plan;
    size_t start = start_record(worker->records);
    struct error error;
    if (worker->records->failed ||
        plan->work(plan->context, worker->state, game, worker->records, &error) <= STATUS_FOUND)
        return finish_record(worker, start, STATUS_OK, game->id);
    worker->records->size = start;
    return record_failure(reader, game->id, &error);
}

/* ---- Threads ---- */

static bool worker_start(struct worker *worker, struct walker *walker)
{
    worker->reader.setting = &walker->setting;
    worker->reader.on_game = record_game;
    worker->reader.on_failure = record_failure;
    worker->walker = walker;
    worker->state = calloc(1, walker->plan->state_size + 1);
    return worker->state != NULL;
}

static void worker_free(struct worker *worker)
{
    if (worker->state && worker->walker->plan->free_state)
        worker->walker->plan->free_state(worker->state);
    free(worker->state);
    origin_reader_free(&worker->reader);
}

/* Does the next batch. The lock is held before and after. */
static void work_batch(struct worker *worker)
{
    struct walker *walker = worker->walker;
    struct batch *batch = &walker->ring[walker->started++ % walker->ring_size];
    pthread_mutex_unlock(&walker->lock);
    worker->records = &batch->records;
    worker->reports = false;
    for (size_t i = 0; i < batch->count && !batch->records.failed; i++)
        origin_read_games(&worker->reader, &batch->origins[i]);
    pthread_mutex_lock(&walker->lock);
    batch->done = true;
    pthread_cond_signal(&walker->has_result);
}

static void *work_batches(void *argument)
{
    struct worker *worker = argument;
    struct walker *walker = worker->walker;
    pthread_mutex_lock(&walker->lock);
    while (!walker->ending) {
        if (walker->started < walker->filled)
            work_batch(worker);
        else
            pthread_cond_wait(&walker->has_work, &walker->lock);
    }
    pthread_mutex_unlock(&walker->lock);
    return NULL;
}

/* If the system refuses, the walk goes on with the threads that it has. */
static void add_thread(struct walker *walker)
{
    struct worker *worker = calloc(1, sizeof *worker);
    pthread_attr_t attributes;
    bool runs = false;
    if (worker && worker_start(worker, walker) && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        runs = pthread_create(&worker->thread, &attributes, work_batches, worker) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (runs) {
        worker->next = walker->workers;
        walker->workers = worker;
        walker->threads++;
        return;
    }
    walker->jobs = walker->threads + 1;
    if (worker)
        worker_free(worker);
    free(worker);
}

static void end_threads(struct walker *walker)
{
    pthread_mutex_lock(&walker->lock);
    walker->ending = true;
    pthread_cond_broadcast(&walker->has_work);
    pthread_mutex_unlock(&walker->lock);
    while (walker->workers) {
        struct worker *worker = walker->workers;
        walker->workers = worker->next;
        pthread_join(worker->thread, NULL);
        worker_free(worker);
        free(worker);
    }
}

/* ---- The ring ---- */

/* Takes the batches that are done, and more until at most `left` are under way. */
static void take_batches(struct walker *walker, size_t left)
{
    pthread_mutex_lock(&walker->lock);
    while (walker->taken < walker->filled && goes_on(walker)) {
        struct batch *batch = &walker->ring[walker->taken % walker->ring_size];
        if (batch->done) {
            batch->done = false;
            pthread_mutex_unlock(&walker->lock);
            report_records(walker, &batch->records);
            batch->count = batch->weight = 0;
            arena_clear(&batch->names);
            walker->taken++;
            pthread_mutex_lock(&walker->lock);
        } else if (walker->filled - walker->taken <= left) {
            break;
        } else if (walker->started < walker->filled) {
            work_batch(&walker->own);
        } else {
            pthread_cond_wait(&walker->has_result, &walker->lock);
        }
    }
    pthread_mutex_unlock(&walker->lock);
}

static struct batch *open_batch(const struct walker *walker)
{
    return &walker->ring[walker->filled % walker->ring_size];
}

static void close_batch(struct walker *walker)
{
    pthread_mutex_lock(&walker->lock);
    walker->filled++;
    pthread_cond_signal(&walker->has_work);
    pthread_mutex_unlock(&walker->lock);
}

static enum status walker_status(const struct walker *walker, struct error *error)
{
    if (walker->status != STATUS_OK)
        *error = walker->error;
    return walker->status;
}

static enum status settle(struct origin_sink *sink, struct error *error)
{
    struct walker *walker = (struct walker *)sink;
    if (walker->ring && goes_on(walker)) {
        if (open_batch(walker)->count > 0)
            close_batch(walker);
        take_batches(walker, 0);
    }
    return walker_status(walker, error);
}

static enum status give_alone(struct origin_sink *sink, const struct origin *origin,
                              struct error *error)
{
    struct walker *walker = (struct walker *)sink;
    TRY(settle(sink, error));
    if (origin->size == SIZE_MAX)
        request_progress(walker->request, walker->games_done, sink->total);
    walker->own.records = &walker->own_records;
    walker->own.reports = true;
    if (goes_on(walker))
        origin_read_games(&walker->own.reader, origin);
    return walker_status(walker, error);
}

static enum status give_batched(struct origin_sink *sink, const struct origin *origin,
                                struct error *error)
{
    struct walker *walker = (struct walker *)sink;
    if (origin->size > BIGGEST_BATCHED_FILE)
        return give_alone(sink, origin, error);
    struct batch *batch = open_batch(walker);
    struct origin *copy = &batch->origins[batch->count];
    *copy = *origin;
    copy->name = arena_text(&batch->names, origin->name, strlen(origin->name));
    if (!copy->name)
        return error_memory(error);
    batch->weight += origin->stored.count + origin->size / FILE_BYTES_PER_WEIGHT;
    if (++batch->count == BATCH_ORIGINS || batch->weight >= BATCH_WEIGHT) {
        close_batch(walker);
        if (walker->threads + 1 < walker->jobs)
            add_thread(walker);
        take_batches(walker, walker->ring_size - 1);
    }
    return walker_status(walker, error);
}

static size_t jobs_wanted(const struct options *options)
{
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    count = count < MOST_DEFAULT_JOBS ? count : MOST_DEFAULT_JOBS;
    size_t jobs = (size_t)(options->jobs.given ? options->jobs.value : count);

    /* The C library reserves a heap for each thread, which under `ulimit -v` starves the work. */
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur / ADDRESS_BYTES_PER_THREAD < jobs)
        return 1 + space.rlim_cur / ADDRESS_BYTES_PER_THREAD;
    return jobs;
}

static enum status run(struct walker *walker, struct error *error)
{
    if (walker->jobs > 1) {
        walker->sink.give = give_batched;
        walker->ring = calloc(walker->jobs * BATCHES_PER_JOB, sizeof *walker->ring);
        if (!walker->ring)
            return error_memory(error);
        walker->ring_size = walker->jobs * BATCHES_PER_JOB;
    }
    return targets_list(walker->request, walker->plan, &walker->setting, &walker->sink, error);
}

static bool visit_game(struct origin_reader *reader, struct walk_game *game)
{
    struct walker *walker = ((struct worker *)reader)->walker;
    const struct game_log *log = NULL;
    struct error error;
    if (walk_log(game, &log, &error) == STATUS_OK &&
        walker->visit(walker->plan->context, &reader->log, &error) <= STATUS_FOUND)
        walker->request->counts[COUNT_GAMES]++;
    else
        report_failure(walker, NULL, &error);
    request_progress(walker->request, ++walker->games_done, walker->sink.total);
    return goes_on(walker);
}

static enum status walk_with(dunelog_request *request, const struct walk_plan *plan,
                             walk_visitor *visit, struct error *error)
{
    struct walker walker = {.sink = {.give = give_alone, .settle = settle},
                            .request = request,
                            .plan = plan,
                            .visit = visit,
                            .jobs = visit ? 1 : jobs_wanted(&request->options),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .has_work = PTHREAD_COND_INITIALIZER,
                            .has_result = PTHREAD_COND_INITIALIZER};
    if (!worker_start(&walker.own, &walker))
        return error_memory(error);
    if (visit)
        walker.own.reader.on_game = visit_game;
    enum status status = run(&walker, error);

    end_threads(&walker);
    worker_free(&walker.own);
    buffer_free(&walker.own_records);
    for (size_t i = 0; i < walker.ring_size; i++) {
        arena_free(&walker.ring[i].names);
        buffer_free(&walker.ring[i].records);
    }
    free(walker.ring);
    pthread_mutex_destroy(&walker.lock);
    pthread_cond_destroy(&walker.has_work);
    pthread_cond_destroy(&walker.has_result);
    return status;
}

enum status walk(dunelog_request *request, const struct walk_plan *plan, struct error *error)
{
    return walk_with(request, plan, NULL, error);
}

enum status walk_each(dunelog_request *request, unsigned flags, walk_visitor *visit, void *context,
                      struct error *error)
{
    struct walk_plan plan = {.flags = flags, .context = context};
    return walk_with(request, &plan, visit, error);
}
