# shellcheck shell=bash
# What every shell test and transcript starts from. Sourcing it stops the script at the first
# failure, puts the built dunelog on PATH, and enters an empty folder that is removed at the end.
# $DUNELOG_ROOT is the source tree and $DUNELOG_BUILD the build folder.
set -euo pipefail

DUNELOG_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
DUNELOG_BUILD=$(cd "${DUNELOG_BUILD:-$DUNELOG_ROOT/build-test}" && pwd)
export DUNELOG_ROOT DUNELOG_BUILD PATH="$DUNELOG_BUILD:$PATH" LC_ALL=C.UTF-8
unset DUNELOG_STORE NO_COLOR COLUMNS

scratch=$(mktemp -d "${TMPDIR:-/tmp}/dunelog-test-XXXXXX")
clean_up() {
    local job
    for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
    chmod -R u+rwX "$scratch" && rm -rf "$scratch"
}
trap clean_up EXIT
mkdir "$scratch/work"
cd "$scratch/work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# skip REASON: ends the test as skipped, except in CI, where nothing may be.
skip() {
    [[ -z ${DUNELOG_TEST_ALL:-} ]] || fail "$*"
    echo "SKIPPED: $*" >&2
    exit 77
}

# need PROGRAM...: skips the test unless they are installed.
need() {
    local program
    for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# expect_exit CODE COMMAND...: runs it, leaving what it printed in the files `out` and `err`.
expect_exit() {
    local code=0
    "${@:2}" >out 2>err || code=$?
    [[ $code == "$1" ]] || fail "exit $code, not $1, from: ${*:2}"$'\n'"$(tail -n 20 out err)"
}

# expect_in FILE TEXT
expect_in() {
    grep -qF -- "$2" "$1" || fail "no '$2' in $1:"$'\n'"$(head -n 40 "$1")"
}

# expect_same ACTUAL EXPECTED
expect_same() {
    [[ $1 == "$2" ]] || fail "got '$1', not '$2'"
}

# Whether the build has ASan, which cannot run under `ulimit -v` or after a preloaded library.
is_sanitized() {
    grep -qE '^DUNELOG_(SANITIZE|FUZZ):BOOL=(ON|1|TRUE)' "$DUNELOG_BUILD/CMakeCache.txt"
}
