/* Audits the games in the files given, and prints each finding. Build it with
 *
 *     cc audit_example.c $(pkg-config --cflags --libs dunelog) -o audit_example */
#include <dunelog.h>
#include <stdio.h>

static int print_finding(void *context, const dunelog_row *row)
{
    (void)context;
    printf("%s, event %lld: %s\n", dunelog_row_text(row, "game"),
           (long long)dunelog_row_number(row, "seq"), dunelog_row_text(row, "verdict"));
    return 0;
}

int main(int count, char **arguments)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    int status = dunelog_open(&ledger, NULL);
    if (status == DUNELOG_OK)
        status = dunelog_request_new(&request, ledger);
    for (int i = 1; i < count && status == DUNELOG_OK; i++)
        status = dunelog_request_add_target(request, arguments[i]);
    if (status == DUNELOG_OK) {
        dunelog_request_on_row(request, print_finding, NULL);
        status = dunelog_audit(request);
    }
    if (status > DUNELOG_FOUND)
        fprintf(stderr, "%s\n", request ? dunelog_request_message(request) : "out of memory");
    dunelog_request_free(request);
    dunelog_close(ledger);
    return status;
}
