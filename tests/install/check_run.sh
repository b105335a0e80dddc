#!/usr/bin/env bash
# tools/run as a newcomer uses it: from any folder, twice, and in place of dunelog. It builds, so it
# cannot run among the other tests.
DUNELOG_BUILD=$(dirname "$0")/../../build
source "$(dirname "$0")/../support/shell.sh"
run=$DUNELOG_ROOT/tools/run

expect_exit 0 "$run"
for text in "0 refused" occupied settled free_used aggressor balance wrong; do expect_in out "$text"; done
mv out first
expect_exit 0 "$run"
cmp first out

"$run" example dispute >table7.dune
cmp table7.dune "$DUNELOG_ROOT/tools/examples/dispute.dune"
expect_exit 1 "$run" audit table7.dune
expect_in out wrong
expect_exit 1 "$run" audit - <table7.dune
expect_in out wrong
[[ ! -e dunelog.store ]] || fail "the tour made a store here"
