#!/usr/bin/env bash
# A DuneBot archive of 150 MB from a pipe fits in 64 MB, and its idle saves add no event.
source "$(dirname "$0")/../support/shell.sh"

fixture=$DUNELOG_ROOT/tests/fixtures/dunebot-archive.jsonl
printf '%100000s%s\n' '' "$(head -n 1 "$fixture")" >idle.jsonl
for _ in {1..50}; do cat idle.jsonl; done >fifty.jsonl

archive() {
    for _ in {1..30}; do cat fifty.jsonl; done
    cat "$fixture"
}

dunelog export "$fixture" >expected.jsonl
archive | (
    is_sanitized || ulimit -d 65536
    dunelog export --jobs 1 -
) >streamed.jsonl
cmp expected.jsonl streamed.jsonl || fail "the long archive gave another log"
