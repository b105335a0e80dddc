#!/usr/bin/env bash
# Under a cap on memory, an input of many games is read from a file, from gzip and from a pipe, and an
# endless line is refused by its limit.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

awk 'BEGIN {
    for (game = 0; game < 8000; game++) {
        printf "game g%d basic guild,ecaz\n", game
        for (note = 1; note < 200; note++) print "{\"type\":\"note\",\"text\":\"x\"}"
    }
}' >many.jsonl
gzip -1 <many.jsonl >many.gz
is_sanitized || ulimit -v 100000

for target in many.jsonl many.gz; do
    expect_exit 0 dunelog games "$target" --jobs 1 --format csv
    expect_in err '8000 games, 1600000 events'
done
expect_exit 0 dunelog games - --jobs 1 --format csv < <(cat many.jsonl)
expect_in err '8000 games, 1600000 events'

expect_exit 2 timeout 120 dunelog games - < <(tr '\0' a </dev/zero)
expect_in err 'limit of 1 MiB'
