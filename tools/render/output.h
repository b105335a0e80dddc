/* Standard output and standard error. Output has a buffer of its own, as stdio's locking and
 * formatting cost more than making the rows; the first failed write is kept for the exit code.
 * tools/cli/output.c provides these, so that no renderer calls the system. */
#ifndef TOOLS_RENDER_OUTPUT_H
#define TOOLS_RENDER_OUTPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "tools/render/prose.h"

/* Call once, first: finds out what standard output and standard error are. */
void output_start(void);

/* $COLUMNS, else the terminal's, else 80. */
size_t output_width(void);
bool output_has_colour(void);

void output_bytes(const void *bytes, size_t size);
void output_byte(char byte);
void output_spaces(size_t count);

void output_raw(const char *text);
void output_number(int64_t number);

/* Text from anywhere, with its control codes escaped. */
void output_shown(enum style style, const char *text, size_t size);

/* The same to the end of a line on which `indent` columns are used, and on further lines if need
 * be, indented as far. */
void output_wrapped(enum style style, size_t indent, const char *text);

void output_flush(void);

/* The errno of the first write that failed, or 0. Nothing is written after it. */
int output_failure(void);
void output_fail(int number);

/* Counts it as a failed write if nobody is left to read the output. */
void output_check_reader(void);

/* A line on standard error, after the output so far. It may go on in indented lines, as where an
 * error quotes its input; any other line break is escaped. */
void output_message(enum style style, const char *lead, const char *text);

/* On a terminal, once the work has taken a while, a line that is redrawn and at last erased. */
void output_progress(uint64_t done, uint64_t total);

#endif
