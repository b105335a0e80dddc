/* The report: one HTML page about a game, an archive or a change of rules. It sees games only
 * through the public header and touches no file, so it runs wherever an audit does. */
#ifndef TOOLS_REPORT_REPORT_H
#define TOOLS_REPORT_REPORT_H

#include "core/base/memory.h"
#include "replay/dunelog.h"

/* As for dunelog_request_add_bytes; or, with no bytes, for dunelog_request_add_target. */
struct report_target {
    const char *name;
    const void *bytes;
    size_t size;
};

/* As for dunelog_request_set. With `from`, `to` or `set`, the page is about that change. */
#define REPORT_OPTIONS "all id whole jobs rules set from to flags"
struct report_option {
    const char *name, *value;
};

struct report {
    dunelog *ledger;
    const struct report_target *targets;
    size_t target_count;
    bool has_pipe; /* a target other than "-" can be read only once */
    const struct report_option *options;
    size_t option_count;
    dunelog_problem_callback *on_problem;   /* or NULL */
    dunelog_progress_callback *on_progress; /* or NULL; to stop is to fail */
    void *context;
};

/* Writes to an empty buffer, which the caller frees. Faults and differences are DUNELOG_OK. With
 * DUNELOG_BAD_INPUT the page has the games that could be judged, and is empty if none could; with
 * DUNELOG_FAILED it is empty. */
int report_make(const struct report *report, struct buffer *page);

#endif
