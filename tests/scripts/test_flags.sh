#!/usr/bin/env bash
# No string below tools/ has a flag outside the braces of core/base/wording.h, and each name in
# braces is an option. Git's own flags are no messages.
set -euo pipefail
cd "$DUNELOG_ROOT"
strings=$(grep -rnoE --include='*.[ch]' --include='*.def' --exclude=source_tree_git.c '"([^"\\]|\\.)*"' \
    core log projections replay)
if sed -E 's/\{--[^{}|]+\}|\{[^{}|%]+\|[^{}|%-]*\}//g' <<<"$strings" | grep -E -e '--[a-z%]'; then
    echo "write these options as core/base/wording.h says"
    exit 1
fi
grep -oE '\{--[a-z-]+[ }]' <<<"$strings" | sed -E 's/\{--|.$//g' | sort -u | while read -r name; do
    grep -q "^OPTION(\"$name\"" replay/api/options.def || { echo "no option is called $name"; exit 1; }
done
