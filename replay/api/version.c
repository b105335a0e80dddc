/* The build defines the version, from the one place that states it: CMakeLists.txt. */
#include "replay/dunelog.h"

const char *dunelog_version(void)
{
    return DUNELOG_VERSION;
}
