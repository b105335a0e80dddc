#!/usr/bin/env bash
# docs/commands.md gives each command's columns as its CSV header does.
source "$(dirname "$0")/../support/shell.sh"

need git

dunelog example dispute >table7.dune
echo "note hello" >event
git init --quiet engine
while IFS='|' read -r title arguments; do
    # shellcheck disable=SC2086 # they are words
    dunelog $title $arguments --format csv <event >rows 2>err || [[ $? == 1 ]] || fail "$(cat err)"
    columns=$(head -n 1 rows | tr -d '\r')
    row="| \`$title\` | \`${columns//,/\` \`}\` |"
    grep -qxF "$row" "$DUNELOG_ROOT/docs/commands.md" || echo "$row"
done >lacking <<'END'
import|table7.dune
append|table7
append --dry-run|table7
games|
log|table7
explain|table7 8
quote|fremen --home 2
rules list|
rules show|standard
diff|table7 --to publisher
diff --summary|table7 --to publisher
freeze|table7 -o manifest
verify|manifest
source-tree|engine
check|
END
[[ ! -s lacking ]] || fail "docs/commands.md lacks these rows:"$'\n'"$(cat lacking)"
