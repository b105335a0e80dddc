/* One durable event at a time, through the public API, against bare LMDB committing one small value
 * at a time. A disk's syncs drift by the second, so the cases take short turns. */
#include <lmdb.h>
#include <stdio.h>
#include <sys/stat.h>

#include "replay/dunelog.h"
#include "tools/benchmark/bench.h"

enum { LATE_SEQ = 5000, TURN_EVENTS = 8, EVENTS_AT_A_TIME = 25, VALUE_BYTES = 12 };

struct appender {
    dunelog *ledger;
    dunelog_request *request;
    int seq;
};

/* A game that can go on for a thousand turns. */
static void write_event(struct buffer *text, int seq)
{
    static const char *const turn[TURN_EVENTS] = {
        "bidding",
        "{\"type\":\"purchase\",\"faction\":\"atreides\",\"seller\":\"emperor\",\"paid\":3}",
        "shipment",
        "{\"type\":\"shipment\",\"faction\":\"atreides\",\"paid\":1,"
        "\"moves\":[{\"from\":\"caladan\",\"to\":\"arrakis\",\"normal\":1}]}",
        "{\"type\":\"forces\",\"cause\":\"other\",\"moves\":[{\"faction\":\"atreides\","
        "\"from\":\"arrakis\",\"to\":\"caladan\",\"normal\":1}]}",
        "collection",
        "{\"type\":\"harvest\",\"faction\":\"emperor\",\"source\":\"desert\",\"amount\":6}",
        "mentat",
    };
    const char *event = turn[(seq + TURN_EVENTS - 1) % TURN_EVENTS];
    if (seq == 0)
        buffer_add_text(text, "{\"type\":\"game\",\"id\":\"live\",\"mode\":\"basic\","
                              "\"factions\":[\"atreides\",\"emperor\"]}");
    else if (*event == '{')
        buffer_add_text(text, event);
    else
        buffer_format(text, "{\"type\":\"phase\",\"turn\":%d,\"phase\":\"%s\"}",
                      1 + (seq - 1) / TURN_EVENTS, event);
    buffer_add_byte(text, '\n');
}

/* Appends that many events in one call. */
static void append(struct appender *appender, int count)
{
    struct buffer text = {0};
    for (int i = 0; i < count; i++)
        write_event(&text, appender->seq++);
    if (text.failed || dunelog_append(appender->request, "live", text.bytes, text.size) != 0 ||
        dunelog_request_count(appender->request, "rows") != count)
        die("append: %s", dunelog_request_message(appender->request));
    buffer_free(&text);
}

static void open_appender(struct appender *appender, const char *store, int events)
{
    *appender = (struct appender){0};
    if (dunelog_open(&appender->ledger, store) != DUNELOG_OK ||
        dunelog_request_new(&appender->request, appender->ledger) != DUNELOG_OK)
        die("out of memory");
    append(appender, events);
}

static void commit_bare(MDB_env *environment, int number)
{
    unsigned char key_bytes[] = {(unsigned char)(number >> 16), (unsigned char)(number >> 8),
                                 (unsigned char)number};
    unsigned char value_bytes[VALUE_BYTES] = {0};
    MDB_val key = {sizeof key_bytes, key_bytes};
    MDB_val value = {sizeof value_bytes, value_bytes};
    MDB_txn *transaction = NULL;
    MDB_dbi table = 0;
    if (mdb_txn_begin(environment, NULL, 0, &transaction) != 0 ||
        mdb_dbi_open(transaction, NULL, 0, &table) != 0 ||
        mdb_put(transaction, table, &key, &value, 0) != 0 || mdb_txn_commit(transaction) != 0)
        die("bare LMDB cannot commit");
}

void time_appends(struct results *results, int count)
{
    MDB_env *bare = NULL;
    if (mkdir("bare.lmdb", 0700) != 0 || mdb_env_create(&bare) != 0 ||
        mdb_env_open(bare, "bare.lmdb", 0, 0600) != 0)
        die("cannot make a bare LMDB file");
    struct appender appenders[APPEND_CASES] = {{0}};
    open_appender(&appenders[APPEND_EARLY], "early.store", 1);
    open_appender(&appenders[APPEND_LATE], "late.store", LATE_SEQ);
    open_appender(&appenders[APPEND_IN_ARCHIVE], results->archives[0].store, 1);

    int done = 0;
    for (; done < count; done += EVENTS_AT_A_TIME) {
        for (int which = 0; which < APPEND_CASES; which++) {
            double start = seconds_now();
            for (int i = 0; i < EVENTS_AT_A_TIME; i++) {
                if (which == APPEND_BARE)
                    commit_bare(bare, done + i);
                else
                    append(&appenders[which], 1);
            }
            results->append_seconds[which] += seconds_now() - start;
        }
    }
    for (int which = 0; which < APPEND_CASES; which++) {
        results->append_seconds[which] /= done;
        dunelog_request_free(appenders[which].request);
        dunelog_close(appenders[which].ledger);
    }
    mdb_env_close(bare);
}
