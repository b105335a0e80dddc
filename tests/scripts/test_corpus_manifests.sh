#!/usr/bin/env bash
# The corpus under each built-in ruleset is what it was. If a rule was changed on purpose, see
# "Refreezing the corpus" in docs/frozen.md.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

corpus=$DUNELOG_ROOT/corpus
expect_exit 0 dunelog import "$corpus"
for manifest in "$corpus"/manifests/{,whole/}*.manifest; do
    expect_exit 0 dunelog verify "$manifest" --rules "$(basename "$manifest" .manifest)"
done

# Freezing the files again gives the same manifests, and no more or fewer of them.
expect_exit 0 "$DUNELOG_ROOT/tools/refreeze" fresh
diff -rq -x .gitattributes fresh "$corpus/manifests" || fail "the manifests are out of date; run tools/refreeze"
