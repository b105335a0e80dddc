/* The threads of a walk. A game folds in microseconds, so origins are handed out in batches, which
 * wait in a ring until their results are taken in order. The calling thread fills the ring and
 * empties it, and works on a batch whenever it would otherwise wait; so `jobs` counts it too.
 *
 * A batch holds names and results, never logs: each thread has one game in memory. A stream or a
 * big file could give results without bound, so the calling thread reads it alone. */
#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "replay/games/walker.h"
#include "replay/host/native.h"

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
    size_t id_size; /* with its NUL; 0 if there is none */
    bool failed;    /* so that the result is a struct error, up to the end of its message */
};

struct batch {
    struct origin origins[BATCH_ORIGINS];
    size_t count, weight;
    struct arena names;
    struct buffer records;
    bool done;
};

struct thread {
    struct worker worker;
    pthread_t id;
};

struct pool {
    struct thread *workers;
    size_t jobs, threads;

    /* Batches count up, and each stands at its number modulo the ring's size. The lock guards
     * `filled`, `started`, `ending` and each batch's `done`. */
    struct batch *ring;
    size_t ring_size, taken, started, filled;
    bool ending;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_result;
};

/* ---- Results ---- */

static size_t aligned(size_t size)
{
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

/* Hands in the games in order, and empties the buffer. */
static void report_records(struct walker *walker, struct buffer *records)
{
    for (size_t at = 0; at < records->size && walker_goes_on(walker);) {
        struct record record;
        memcpy(&record, records->bytes + at, sizeof record);
        const char *result = records->bytes + at + sizeof record;
        const char *id = record.id_size > 0 ? result + record.size : NULL;
        at += aligned(sizeof record + record.size + record.id_size);
        assert(at <= records->size);
        struct error problem;
        if (record.failed)
            walker_refuse(walker, id, memcpy(&problem, result, record.size));
        else
            walker_take(walker, id, result, record.size);
    }
    if (records->failed && walker_goes_on(walker))
        (void)error_memory(&walker->error);
    if (records->capacity > BIGGEST_KEPT_RESULT)
        buffer_free(records);
    buffer_clear(records);
    request_progress(walker->request, walker->games_done, walker->total);
}

static size_t start_record(struct buffer *records)
{
    size_t start = records->size;
    buffer_add(records, &(struct record){0}, sizeof(struct record));
    return start;
}

/* A record for which memory ran out is dropped whole, and so is every later one. */
static bool finish_record(struct buffer *records, size_t start, bool failed, const char *id)
{
    struct record record = {records->size - start - sizeof record, id ? strlen(id) + 1 : 0, failed};
    static const char padding[alignof(max_align_t)];
    buffer_add(records, id, record.id_size);
    buffer_add(records, padding, aligned(records->size) - records->size);
    if (records->failed)
        records->size = start;
    else
        memcpy(records->bytes + start, &record, sizeof record);
    return !records->failed;
}

static_assert(offsetof(struct error, message) + ERROR_MESSAGE_BYTES == sizeof(struct error),
              "an error ends with its message");

static bool record_failure(struct worker *worker, const char *id, const struct error *error)
{
    size_t start = start_record(worker->results);
    buffer_add(worker->results, error,
               offsetof(struct error, message) + strlen(error->message) + 1);
    return finish_record(worker->results, start, true, id);
}

static bool record_game(struct worker *worker, struct walk_game *game)
{
    const struct walk_plan *plan = worker->walker->plan;
    size_t start = start_record(worker->results);
    struct error error;
    if (worker->results->failed ||
        plan->work(plan->context, worker->state, game, worker->results, &error) <= STATUS_FOUND)
        return finish_record(worker->results, start, false, game->id);
    worker->results->size = start;
    return record_failure(worker, game->id, &error);
}

/* ---- Threads ---- */

/* Does the next batch. The lock is held before and after. */
static void work_batch(struct worker *worker)
{
    struct pool *pool = worker->walker->pool;
    assert(pool->started < pool->filled);
    struct batch *batch = &pool->ring[pool->started++ % pool->ring_size];
    pthread_mutex_unlock(&pool->lock);
    worker->results = &batch->records;
    worker->on_game = record_game;
    worker->on_failure = record_failure;
    for (size_t i = 0; i < batch->count && !batch->records.failed; i++)
        origin_read_games(worker, &batch->origins[i]);
    pthread_mutex_lock(&pool->lock);
    batch->done = true;
    pthread_cond_signal(&pool->has_result);
}

static void *work_batches(void *argument)
{
    struct worker *worker = argument;
    struct pool *pool = worker->walker->pool;
    wording_has_flags = worker->walker->request->options.flags;
    pthread_mutex_lock(&pool->lock);
    while (!pool->ending) {
        if (pool->started < pool->filled)
            work_batch(worker);
        else
            pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* If the system refuses, the walk goes on with the threads that it has. */
static void add_thread(struct walker *walker)
{
    struct pool *pool = walker->pool;
    assert(pool->threads + 1 < pool->jobs);
    struct thread *thread = &pool->workers[pool->threads];
    struct worker *worker = &thread->worker;
    pthread_attr_t attributes;
    bool runs = false;
    if (worker_start(worker, walker) && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        runs = pthread_create(&thread->id, &attributes, work_batches, worker) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (runs) {
        pool->threads++;
        return;
    }
    pool->jobs = pool->threads + 1;
    worker_free(worker);
}

static void end_threads(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->ending = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->threads; i++) {
        pthread_join(pool->workers[i].id, NULL);
        worker_free(&pool->workers[i].worker);
    }
}

/* ---- The ring ---- */

/* Takes the batches that are done, and more until at most `left` are under way. */
static void take_batches(struct walker *walker, size_t left)
{
    struct pool *pool = walker->pool;
    pthread_mutex_lock(&pool->lock);
    while (pool->taken < pool->filled && walker_goes_on(walker)) {
        struct batch *batch = &pool->ring[pool->taken % pool->ring_size];
        if (batch->done) {
            batch->done = false;
            pthread_mutex_unlock(&pool->lock);
            report_records(walker, &batch->records);
            batch->count = batch->weight = 0;
            arena_clear(&batch->names);
            pool->taken++;
            pthread_mutex_lock(&pool->lock);
        } else if (pool->filled - pool->taken <= left) {
            break;
        } else if (pool->started < pool->filled) {
            work_batch(&walker->own);
        } else {
            pthread_cond_wait(&pool->has_result, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

static struct batch *open_batch(const struct pool *pool)
{
    assert(pool->filled - pool->taken < pool->ring_size);
    return &pool->ring[pool->filled % pool->ring_size];
}

static void close_batch(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->filled++;
    pthread_cond_signal(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
}

static enum status settle(struct walker *walker, struct error *error)
{
    struct pool *pool = walker->pool;
    if (walker_goes_on(walker)) {
        if (open_batch(pool)->count > 0)
            close_batch(pool);
        take_batches(walker, 0);
    }
    return walker_settle(walker, error);
}

static enum status give_batched(struct walker *walker, const struct origin *origin,
                                struct error *error)
{
    struct pool *pool = walker->pool;
    if (origin->size > BIGGEST_BATCHED_FILE)
        return walker_give(walker, origin, error);
    if (!walker_goes_on(walker))
        return walker_settle(walker, error);
    struct batch *batch = open_batch(pool);
    struct origin *copy = &batch->origins[batch->count];
    *copy = *origin;
    copy->name = arena_text(&batch->names, origin->name, strlen(origin->name));
    if (!copy->name)
        return error_memory(error);
    batch->weight += origin->stored.count + origin->size / FILE_BYTES_PER_WEIGHT;
    if (++batch->count == BATCH_ORIGINS || batch->weight >= BATCH_WEIGHT) {
        close_batch(pool);
        if (pool->threads + 1 < pool->jobs)
            add_thread(walker);
        take_batches(walker, pool->ring_size - 1);
    }
    return walker_settle(walker, error);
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

enum status walk_on_threads(struct walker *walker, struct error *error)
{
    struct pool pool = {.jobs = jobs_wanted(&walker->request->options),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .has_work = PTHREAD_COND_INITIALIZER,
                        .has_result = PTHREAD_COND_INITIALIZER};
    if (pool.jobs > 1) {
        pool.workers = calloc(pool.jobs - 1, sizeof *pool.workers);
        pool.ring = calloc(pool.jobs * BATCHES_PER_JOB, sizeof *pool.ring);
        pool.ring_size = pool.ring ? pool.jobs * BATCHES_PER_JOB : 0;
        walker->give = give_batched;
        walker->settle = settle;
    }
    walker->pool = &pool;
    enum status status = pool.jobs > 1 && !(pool.workers && pool.ring)
                             ? error_memory(error)
                             : targets_list(walker, error);
    end_threads(&pool);
    walker->pool = NULL;
    for (size_t i = 0; i < pool.ring_size; i++) {
        arena_free(&pool.ring[i].names);
        buffer_free(&pool.ring[i].records);
    }
    free(pool.ring);
    free(pool.workers);
    pthread_mutex_destroy(&pool.lock);
    pthread_cond_destroy(&pool.has_work);
    pthread_cond_destroy(&pool.has_result);
    return status;
}
