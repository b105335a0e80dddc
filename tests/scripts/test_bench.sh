#!/usr/bin/env bash
# The benchmark runs on a tiny archive, fills in every row, and leaves nothing. No time is judged.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
[[ -x $DUNELOG_BUILD/dunelog_bench ]] || skip "the benchmark needs libsqlite3-dev"

mkdir room
expect_exit 0 dunelog_bench --events 2000 --runs 1 --appends 25 --longest 2000 --folder room \
    --earlier "$DUNELOG_BUILD/dunelog"
expect_same "$(grep -cE '[0-9] +[| ]*\| [<>]= [0-9.]+ +\| (met|missed) +\|$' out)" 24
expect_same "$(grep -cE '^\| (open|corrected|rewound|unpaid): .*\| (met|missed) +\|$' out)" 12
expect_same "$(grep -ciE '\b(nan|inf)\b' out)" 0
expect_same "$(ls room)" ""

expect_exit 2 dunelog_bench --runs none
expect_in err "expected a number"
