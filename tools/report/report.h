/* The report's pages and their sections. It sees the games only as rows of the public library. */
#ifndef TOOLS_REPORT_REPORT_H
#define TOOLS_REPORT_REPORT_H

#include "tools/report/page.h"
#include "tools/report/sheet.h"

/* The options of the command line that say how a game is judged. */
#define JUDGED_BY "rules set jobs"

/* ---- Pages. An error may leave the page empty. ---- */

void report_game(struct page *page, struct report_input *input, record game);
void report_archive(struct page *page, struct report_input *input);

/* `game` is NULL unless there is just one. */
void report_change(struct page *page, struct report_input *input, record game);

/* ---- What the pages share: frame.c ---- */

void add_game_heading(struct page *page, const char *kind, record game);
void add_archive_heading(struct page *page, const char *kind, int64_t games);
void add_refused(struct page *page, int64_t games);

/* Opens the verdict, with the audit's last counts. `rules` are one game's own; or NULL. */
void open_audit_verdict(struct page *page, const struct report_input *input, const char *rules);

/* A link to that line of the log on the page. */
void add_event_link(struct page *page, int64_t seq);

/* `audit` marks the lines that have findings; it may be empty. */
void add_log(struct page *page, const struct sheet *log, const struct sheet *audit);

/* ---- findings.c ---- */

/* Asks for the explanations of the first findings. */
void find_findings(struct report_input *input, struct sheet *findings);

/* A line for each of the first few, for the verdict; and each in full. With `has_log` the page is
 * about one game, and shows its log. */
void add_finding_links(struct page *page, const struct sheet *findings, bool has_log);
void add_findings(struct page *page, const struct sheet *findings, bool has_log);

/* ---- timeline.c ---- */

/* What one set of rules makes of a game's worlds. */
struct worlds {
    struct sheet population, occupation;
};

void find_worlds(struct report_input *input, struct query query, struct worlds *worlds);
void worlds_free(struct worlds *worlds);

/* Where a game's events lie on a line from 0 to 100, with every turn as long as any other. */
struct axis {
    const struct sheet *log;
    double *times; /* by seq, in turns */
    double start, end;
};

bool axis_open(struct axis *axis, const struct sheet *log, record game);
void add_timeline_key(struct page *page);

/* `remark` goes under the name of the world. */
void add_timeline(struct page *page, const struct axis *axis, const struct worlds *worlds,
                  const char *world, const char *remark);

/* ---- tables.c ---- */

void add_income(struct page *page, record game, const struct sheet *receipts);
void add_revivals(struct page *page, record game, const struct sheet *revivals,
                  const struct sheet *audit);

#endif
