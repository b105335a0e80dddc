/* Has LMDB call itself the next major version. */
#include <lmdb.h>

char *mdb_version(int *major, int *minor, int *patch)
{
    static char name[] = "LMDB 1.0.0";
    *major = 1;
    *minor = *patch = 0;
    return name;
}
