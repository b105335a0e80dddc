/* The report's pages and their sections. */
#ifndef TOOLS_REPORT_SECTIONS_H
#define TOOLS_REPORT_SECTIONS_H

#include "tools/report/input.h"
#include "tools/report/page.h"

/* The options that say how a game is judged. */
#define JUDGED_BY "rules set jobs"

/* ---- Pages. An error may leave the page empty. ---- */

void report_game(struct buffer *page, struct report_input *input, record game);
void report_archive(struct buffer *page, struct report_input *input);

/* `game` is NULL unless there is just one. */
void report_change(struct buffer *page, struct report_input *input, record game);

/* ---- What the pages share: frame.c ---- */

void add_game_heading(struct buffer *page, const char *kind, record game);
void add_archive_heading(struct buffer *page, const char *kind, int64_t games);
void add_refused(struct buffer *page, int64_t games);

/* Opens the verdict, with the audit's counts. `rules` are one game's own; or NULL. */
void open_audit_verdict(struct buffer *page, const struct report_input *input, struct counts audit,
                        const char *rules);

/* The page's contents: the sections that it has. */
struct link {
    const char *id, *title;
    bool is_there;
};

void add_contents(struct buffer *page, const struct link *links, size_t count);

/* A link to that line of the log on the page. */
void add_event_link(struct buffer *page, int64_t seq);

/* `audit` marks the lines that have findings; it may be empty. */
void add_log(struct buffer *page, const struct sheet *log, const struct sheet *audit);

/* ---- findings.c ---- */

/* Asks for the explanations of the first findings. */
struct sheet find_findings(struct report_input *input, struct counts audit);

/* A line for each of the first few, for the verdict; and each in full. With `has_log` the page is
 * about one game, and shows its log. */
void add_finding_links(struct buffer *page, const struct sheet *findings, bool has_log);
void add_findings(struct buffer *page, const struct sheet *findings, bool has_log);

/* ---- unchecked.c ---- */

/* Nothing if the audit skipped no check. */
void add_unchecked(struct buffer *page, struct report_input *input, struct counts audit,
                   bool has_log);

/* ---- axis.c ---- */

/* In percent: narrower changes are drawn as part of the next, and narrower bars have no number. */
#define LEAST_WIDTH 0.05
enum { LABELLED_WIDTH = 5, LABELS_HEIGHT = 15 /* pixels */ };

/* Where a game's events lie on a line from 0 to 100, with every turn as long as any other. */
struct axis {
    const struct sheet *log;
    double *times; /* by seq, in turns; NULL if memory ran out */
    double start, end;
};

struct axis find_axis(struct report_input *input, const struct sheet *log, record game);

/* Where an event lies; and where a world changes by it, in that turn. */
double axis_event(const struct axis *axis, int64_t seq);
double axis_change(const struct axis *axis, int64_t seq, int64_t turn);

/* A line at each turn, with its number beneath `floor`. */
void add_turns(struct buffer *page, const struct axis *axis, int floor);

/* ---- timeline.c ---- */

/* What one set of rules makes of a game's worlds. */
struct worlds {
    struct sheet population, occupation;
};

struct worlds find_worlds(struct report_input *input, struct query query);

void add_timeline_key(struct buffer *page);

/* `remark` goes under the name of the world. */
void add_timeline(struct buffer *page, const struct axis *axis, const struct worlds *worlds,
                  const char *world, const char *remark);

/* ---- purses.c ---- */

/* `purses` is that view. Nothing if no faction has an account. */
bool has_purses(const struct sheet *purses);
void add_purses(struct buffer *page, struct report_input *input, const struct axis *axis,
                record game, const struct sheet *purses);

/* ---- battles.c ---- */

struct sheet find_battles(struct report_input *input);
void add_battles(struct buffer *page, const struct sheet *battles); /* nothing if there is none */

/* ---- by_hand.c ---- */

/* What `replay` tells of edits, corrections, rulings, exemptions and notes. */
struct sheet find_by_hand(struct report_input *input);
void add_by_hand(struct buffer *page, const struct sheet *told);

/* ---- league.c ---- */

/* Charts of `stats`, by faction and by world. */
void add_league(struct buffer *page, struct report_input *input);

/* ---- game_list.c ---- */

enum { MOST_GAMES = 1000 }; /* that a page lists */
void add_game_list(struct buffer *page, struct report_input *input, int64_t games);

/* ---- tables.c ---- */

void add_income(struct buffer *page, record game, const struct sheet *receipts);
void add_revivals(struct buffer *page, record game, const struct sheet *revivals,
                  const struct sheet *audit);

#endif
