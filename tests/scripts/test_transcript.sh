#!/usr/bin/env bash
# The transcript runner fails when it should, or no transcript would mean anything.
# shellcheck disable=SC2016 # the texts hold `$` and backquotes as they are
source "$(dirname "$0")/../support/shell.sh"

# try EXIT FILE LINE...
try() {
    printf '%s\n' "${@:3}" >"$2"
    expect_exit "$1" "$DUNELOG_ROOT/tests/support/transcript" "$2"
}

try 0 a.txt '# comment' '$ cat >f <<END' '> 1' '> END' '' '$ seq 5 >&2; cat f; exit 2' 1 ... 5 1 '[2]'
try 1 a.txt '$ echo one' two
try 1 a.txt '$ echo one; echo two' one
try 1 a.txt '$ seq 5' 1 ... 4
try 1 a.txt '$ false'
try 1 a.txt '$ false | cat'
try 1 a.txt '$ true' '[1]'
try 1 a.txt '# no command'
try 0 a.md '```ini file=f' one '```' '```sh' '$ false' '```' '```console' '$ cat f' one '```'
try 1 a.md '```console' '$ echo one' two '```' 'Text.'

# Updating mends the output and leaves the rest.
expect_exit 0 "$DUNELOG_ROOT/tests/support/transcript" --update a.md
expect_same "$(cat a.md)" $'```console\n$ echo one\none\n```\nText.'
