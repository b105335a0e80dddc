/* What main needs of the frame, beyond what commands see. */
#ifndef TOOLS_CLI_FRAME_H
#define TOOLS_CLI_FRAME_H

#include "tools/cli/cli.h"

/* Makes the command's request, runs it, and prints its rows and summary. Returns its status. */
int frame_run(struct cli *cli);

/* Keeps a closed pipe or a file size limit from killing the process: the write fails instead. */
void signals_start(void);

/* From here on, a crash while this store exists is reported as damage to it. NULL is the default.
 */
void signals_guard_store(const char *store);

#endif
