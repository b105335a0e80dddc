/* LMDB trusts its own pages. Given a damaged one it can follow a wild pointer, divide by zero or
 * fail an assertion, on any thread. Only a program can make an exit code of that, so this does. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/cli/cli.h"
#include "tools/render/output.h"
#include "tools/render/render.h"

enum { HANDLER_STACK_BYTES = 64 << 10 };

static const int crashes[] = {SIGBUS, SIGSEGV, SIGFPE, SIGABRT};
static struct sigaction previous[LENGTH(crashes)];
static char data_file[PATH_MAX];

/* Unlike SIG_IGN, a handler does not pass to a program that the library runs. */
static void carry_on(int number)
{
    (void)number;
}

void signals_start(void)
{
    struct sigaction action = {.sa_handler = carry_on, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

static void report_crash(int number)
{
    static const char advice[] =
        "dunelog: stopped by a fault, most likely because the store is damaged. `dunelog "
        "salvage NEW-FOLDER` copies all that is sound into a new store. If `dunelog check` finds "
        "no damage, this is a bug in dunelog.\n";
    static volatile sig_atomic_t flushed;
    if (access(data_file, F_OK) == 0) {
        /* Only the main thread prints, so only there is the output known to be at rest. Flushing
         * allocates nothing, and should it crash too, this runs again and goes past it. */
        if (!flushed && gettid() == getpid()) {
            flushed = true;
            table_flush();
            output_flush();
        }
        while (write(STDERR_FILENO, advice, sizeof advice - 1) < 0 && errno == EINTR) {
        }
        _exit(DUNELOG_FAILED);
    }
    for (size_t i = 0; i < LENGTH(crashes); i++)
        sigaction(crashes[i], &previous[i], NULL);
    raise(number);
}

void signals_guard_store(const char *store)
{
    static char stack[HANDLER_STACK_BYTES];
    if (!store)
        store = getenv("DUNELOG_STORE");
    snprintf(data_file, sizeof data_file, "%s/data.mdb", store && *store ? store : "dunelog.store");
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < LENGTH(crashes); i++)
        sigaction(crashes[i], &action, &previous[i]);
}
