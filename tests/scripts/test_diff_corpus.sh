#!/usr/bin/env bash
# Diffs of the recorded games, held against what their logs say and against a fold under each side.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

agreed=$DUNELOG_ROOT/corpus/agreed
dunelog import "$agreed" >/dev/null

# A change of Caladan's spice names exactly the games whose engine recorded that Caladan paid.
paid='"reason":"occupation".*"world":"caladan"'
grep -l "$paid" "$agreed"/*.jsonl | sed 's|.*/||; s/\.jsonl$//' | sort >expected
[[ -s expected ]] || fail "Caladan paid in no game"
expect_exit 1 dunelog diff --all --set world.caladan.spice=5 --format csv
tail -n +2 out | cut -d, -f1 | sort -u | diff expected -
expect_same "$(tail -n +2 out | grep -cv world.caladan.spice)" 0

# Each of those receipts is 3 more.
expect_exit 1 dunelog diff --all --set world.caladan.spice=5 --summary --format csv
expect_same "$(awk -F, '$2 == "spice" { net += $14 } END { print net }' out)" \
    "$((3 * $(cat "$agreed"/*.jsonl | grep -c "$paid")))"

# Under a whole other ruleset every row has a cause, and the reverse diff has as many rows.
expect_exit 1 dunelog diff --all --to standard --format jsonl
expect_same "$(grep -c '"question":null' out)" 0
rows=$(wc -l <out)
expect_exit 1 dunelog diff --all --from standard --format jsonl
expect_same "$(wc -l <out)" "$rows"

# The games' own ruleset by name, and the same logs as a base, change nothing.
expect_exit 0 dunelog diff --all --to treachery-online
expect_exit 0 dunelog diff --all --base "$agreed"

# An audit's own rows, in either format, are a baseline that it passes.
for format in jsonl csv; do
    expect_exit 1 dunelog audit --all --rules publisher --format $format
    mv out known
    expect_exit 0 dunelog audit "$agreed" --rules publisher --baseline known --fail-on unresolved
    sed -i '$d' known
    expect_exit 1 dunelog audit "$agreed" --rules publisher --baseline known --fail-on unresolved
done

# One game against a folder is compared alone; from a stream or a folder, the rest count as lost.
games=("$agreed"/*.jsonl)
expect_exit 0 dunelog diff "${games[0]}" --base "$agreed"
expect_in err "$((${#games[@]} - 1)) other games of --base are not compared"
expect_exit 1 dunelog diff - --base "$agreed" <"${games[0]}"
mkdir one
cp "${games[0]}" one
expect_exit 1 dunelog diff one --base "$agreed"

# A narrowed summary says so, since it is posted without its command.
expect_exit 1 dunelog diff --all --to standard --summary --format csv --turn 1 --faction guild
expect_in out "This counts only what changes for Guild in turn 1."
expect_exit 1 dunelog diff --all --to standard --summary --format csv --at 1:shipment
expect_in out "Play after Shipment in turn 1 is left out."
