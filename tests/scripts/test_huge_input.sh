#!/usr/bin/env bash
# Input that is far larger unpacked than it looks.
source "$(dirname "$0")/../support/shell.sh"

# A game that never ends is given up, and the one before it is kept.
endless() {
    printf 'game before basic guild,ecaz\nend\ngame endless basic guild,ecaz\n'
    yes '{"type":"note","text":"x"}' || true
}
expect_exit 2 timeout 150 dunelog import - < <(endless)
expect_in err 'past the limit of 100000 events'
expect_in err 'the rest of this input is not read'
expect_in out before

# A game of 24 MB passes through a temporary file, between games that do not.
awk 'BEGIN {
    for (text = "x"; length(text) < 30000; text = text text);
    print "game first basic guild,ecaz\ngame huge basic guild,ecaz"
    for (note = 1; note <= 750; note++) printf "note \"%d %s\"\n", note, text
    print "game last basic guild,ecaz"
}' | gzip -1 >huge.gz
TMPDIR=$PWD/nowhere expect_exit 3 dunelog --store without import huge.gz
expect_in err 'set TMPDIR'
expect_exit 0 dunelog --store without check
expect_in out 'Checked 2 games'
expect_exit 0 dunelog --store with import huge.gz
expect_in out '3 games added'
cmp <(dunelog --store with export first huge last) <(dunelog export huge.gz)
expect_exit 0 dunelog --store with check
