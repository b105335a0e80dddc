#!/usr/bin/env bash
# --jobs never changes a byte of output or an exit code: on files, on stored games, on stored rows,
# and with failures among the games.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

cp -r "$DUNELOG_ROOT/corpus/agreed" "$DUNELOG_ROOT/corpus/disputed" .
echo 'game lost basic atreides,fremen rules=nowhere' >agreed/treachery-500.dune
for copy in a b c; do
    sed "s/\"id\":\"/&$copy-/" agreed/*.jsonl | dunelog import - >/dev/null
done
dunelog import agreed disputed >/dev/null

same_on_any_jobs() {
    local jobs
    for jobs in 1 2 7; do
        dunelog "$@" --jobs $jobs >"out.$jobs" 2>&1 || echo "exit $?" >>"out.$jobs"
        cmp out.1 "out.$jobs" || fail "--jobs $jobs changes: $*"
    done
    (($(wc -l <out.1) > 10)) || fail "too little output to compare from: $*"
}

same_on_any_jobs audit agreed missing disputed
same_on_any_jobs audit --all --rules publisher --format jsonl
same_on_any_jobs diff agreed --to standard --format csv
same_on_any_jobs diff --all --set revival.limit=2 --set world.ix.spice=1 --summary
same_on_any_jobs diff --all --base disputed
same_on_any_jobs show receipts --all --format csv
mv out.1 folded

expect_exit 2 dunelog rebuild --jobs 3
same_on_any_jobs show receipts --all --format csv
cmp folded out.1 || fail "stored rows differ from a fold"

# Under a cap on address space, asking for many threads does not use it up.
if ! is_sanitized; then
    (ulimit -v 150000 && expect_exit 2 dunelog show receipts --all --set revival.limit=3 --format csv --jobs 256)
    grep -Ev '^(dunelog:|exit )' folded | cmp - out || fail "--jobs 256 changes the rows under ulimit -v"
fi
