#!/usr/bin/env bash
# A store that the first release wrote opens, checks, gives the same log, and takes more events. It
# has a game in several blocks, one with a tail and an overflow page, a ruleset and stored rows.
# So does one in format 2, from which the first, a middle and the newest game were removed.
source "$(dirname "$0")/../support/shell.sh"

if [[ $(getconf LONG_BIT) != 64 || $(printf '\1\0' | od -An -td2 | xargs) != 1 ]]; then
    skip "the fixture is a 64-bit little-endian LMDB file"
fi

fixture=$DUNELOG_ROOT/tests/fixtures/store/format-1
mkdir dunelog.store
gzip -dc "$fixture.mdb.gz" >dunelog.store/data.mdb

expect_exit 0 dunelog check
expect_in out 'Checked 2 games'
expect_exit 0 dunelog export --all
gzip -dc "$fixture.jsonl.gz" | cmp - out
expect_exit 0 dunelog audit --all
printf 'phase 1 revival key=k1\nend\n' | expect_exit 0 dunelog append live
expect_in out '"seq":2,"status":"duplicate"'
expect_in out '"seq":4,"status":"appended"'
expect_exit 0 dunelog check

fixture=$DUNELOG_ROOT/tests/fixtures/store/format-2
gzip -dc "$fixture.mdb.gz" >dunelog.store/data.mdb
rm dunelog.store/lock.mdb

expect_exit 0 dunelog check
expect_in out 'Checked 2 games'
expect_exit 0 dunelog export --all
gzip -dc "$fixture.jsonl.gz" | cmp - out
expect_exit 2 dunelog log middle
expect_exit 0 dunelog salvage salvaged
dunelog --store salvaged export --all | cmp - <(gzip -dc "$fixture.jsonl.gz")
# A new game must not take the number, and so the blocks' keys, of one that is there.
printf 'game middle basic guild,ecaz\nnote anew\n' | expect_exit 0 dunelog append
printf 'end\n' | expect_exit 0 dunelog append live
expect_exit 0 dunelog check
expect_in out 'Checked 3 games'
