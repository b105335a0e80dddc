#include "replay/host/source_tree_git.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10, EXIT_NOT_FOUND = 127 };

/* Git sets these for its hooks, where they would outrank the folder that was asked for. */
static bool names_a_repository(const char *variable)
{
    static const char *const starts[] = {"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=",
                                         "GIT_COMMON_DIR=", "GIT_OBJECT_DIRECTORY="};
    for (size_t i = 0; i < LENGTH(starts); i++) {
        if (strncmp(variable, starts[i], strlen(starts[i])) == 0)
            return true;
    }
    return false;
}

static char **copy_environment(void)
{
    size_t count = 0;
    while (environ && environ[count])
        count++;
    char **kept = calloc(count + 1, sizeof *kept);
    for (size_t i = 0, next = 0; kept && i < count; i++) {
        if (!names_a_repository(environ[i]))
            kept[next++] = environ[i];
    }
    return kept;
}

/* Returns 0 or an errno. A repository's file monitor is a command of its own choosing: it is off.
 */
static int spawn(pid_t *child, const char *folder, enum git_question question, int output)
{
    const char *const commands[][11] = {
        [GIT_FILES] = {"git", "-C", folder, "-c", "core.fsmonitor=", "ls-files", "-z", "--cached",
                       "--others", "--exclude-standard"},
        [GIT_HEAD] = {"git", "-C", folder, "rev-parse", "--verify", "--quiet", "HEAD"},
    };
    char *arguments[LENGTH(commands[0])];
    memcpy(arguments, commands[question], sizeof arguments);

    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0)
        return cause;
    char **environment = copy_environment();
    if (environment && posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0)
        cause = posix_spawnp(child, "git", &actions, NULL, arguments, environment);
    else
        cause = ENOMEM;
    free(environment);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static int read_all(int from, struct buffer *output)
{
    while (buffer_reserve(output, READ_BYTES)) {
        ssize_t count = TEMP_FAILURE_RETRY(read(from, output->bytes + output->size, READ_BYTES));
        if (count <= 0)
            return count < 0 ? errno : 0;
        output->size += (size_t)count;
    }
    return ENOMEM;
}

static int await(pid_t child, bool *answered)
{
    int ending = 0;
    if (TEMP_FAILURE_RETRY(waitpid(child, &ending, 0)) < 0)
        return errno;
    if (!WIFEXITED(ending))
        return EINTR;
    *answered = WEXITSTATUS(ending) == 0;
    return WEXITSTATUS(ending) == EXIT_NOT_FOUND ? ENOENT : 0;
}

enum status git_ask(const char *folder, enum git_question question, struct buffer *output,
                    bool *answered, struct error *error)
{
    buffer_clear(output);
    *answered = false;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_failed(error, "cannot run git: %s", strerror(errno));
    pid_t child = 0;
    int cause = spawn(&child, folder, question, ends[1]);
    bool started = cause == 0;
    close(ends[1]);
    if (started)
        cause = read_all(ends[0], output);
    close(ends[0]);
    int ending = started ? await(child, answered) : 0;
    cause = cause != 0 ? cause : ending;
    if (cause == ENOENT)
        return error_failed(error, "a source tree is listed by git, which is not on the PATH");
    return cause == 0 ? STATUS_OK : error_failed(error, "cannot run git: %s", strerror(cause));
}
