/* `diff --summary` as prose to post: plain text that needs no colour and keeps to the width. */
#ifndef TOOLS_DIFF_SUMMARY_H
#define TOOLS_DIFF_SUMMARY_H

#include "tools/cli.h"

/* Runs the request's diff, prints its summary, and returns the exit code. */
int print_diff_summary(struct cli *cli);

#endif
