#!/usr/bin/env bash
# Builds the page and runs tools/web/tests, beside this build's program.
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tools/setup.sh
source "$DUNELOG_ROOT/tools/setup.sh"

[[ -z $(page_tests_lack) ]] || skip "the page's tests need $(page_tests_lack)"
"$DUNELOG_ROOT/tools/page" install || skip "the page's packages could not be fetched"
DUNELOG=$DUNELOG_BUILD/dunelog "$DUNELOG_ROOT/tools/page" test
