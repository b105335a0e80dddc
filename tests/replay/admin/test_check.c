#include <stdlib.h>
#include <string.h>

#include "tests/support/operation.h"
#include "tests/support/test.h"

/* Every message about this store holds the words, and still each game is checked. */
TEST(damage_is_told_from_lack_of_memory_by_its_kind)
{
    setenv("DUNELOG_STORE", "out of memory", 1);
    const char *log = "game a advanced atreides,ecaz\nnote landmark\n"
                      "game b advanced atreides,ecaz\n";
    ck_assert_int_eq(RUN(dunelog_import, .text = log).status, DUNELOG_OK);
    size_t size = 0;
    char *data = (char *)test_read("out of memory/data.mdb", &size);
    char *note = memmem(data, size, "landmark", strlen("landmark"));
    ck_assert_ptr_nonnull(note);
    *note = 'L';
    test_write_bytes("out of memory/data.mdb", data, size);

    dunelog *ledger = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    dunelog_request *request = NULL;
    ck_assert_int_eq(dunelog_request_new(&request, ledger), DUNELOG_OK);
    ck_assert_int_eq(dunelog_check(request), DUNELOG_FAILED);
    ck_assert_int_eq(dunelog_request_error_kind(request), DUNELOG_ERROR_DAMAGE);
    ck_assert_int_eq(dunelog_request_count(request, "games"), 2);
    ck_assert_int_eq(dunelog_request_count(request, "damaged"), 1);
    dunelog_request_free(request);
    dunelog_close(ledger);
    unsetenv("DUNELOG_STORE");
}
