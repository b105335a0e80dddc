/* Lets the script tell which of the chosen files belong in one folder. */
#include "log/formats/foreign/archive.h"
#include "replay/dunelog.h"

/* DUNELOG_FOUND if the file is one of DuneBot's bare snapshots. */
DUNELOG_API int bridge_snapshot(dunelog_request *request, const char *path);

int bridge_snapshot(dunelog_request *request, const char *path)
{
    (void)request;
    return archive_is_snapshot(path) ? DUNELOG_FOUND : DUNELOG_OK;
}
