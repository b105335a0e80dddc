#!/usr/bin/env bash
# The commands on a store that is damaged, cannot grow, or must live within a cap on addresses.
source "$(dirname "$0")/../support/shell.sh"

data=dunelog.store/data.mdb

# notes ID COUNT: a game of long notes, 60 kB each.
notes() {
    local text
    text=$(printf '%060000d' 0)
    echo "game $1 basic fremen,guild"
    for _ in $(seq "$2"); do echo "note n$text"; done
}

# A damaged game is named, exports as an error, and fails a backup; the others are saved.
printf 'game %s basic fremen,guild\nnote words-of-%s\n' a a b b c c | dunelog import - >/dev/null
cp "$data" sound.mdb
LC_ALL=C sed -i 's/words-of-b/words-of-B/' "$data"
expect_exit 3 dunelog check --format jsonl
expect_in out '"game":"b","status":"damaged"'
expect_same "$(wc -l <out)" 1
expect_exit 3 dunelog backup copy
[[ ! -e copy ]] || fail "a damaged copy was kept"
echo 'note more' | expect_exit 3 dunelog append b
expect_exit 3 dunelog export --all
mv out saved.jsonl
expect_exit 0 dunelog --store saved import saved.jsonl
expect_same "$(dunelog --store saved games --format csv 2>err | cut -d, -f1 | xargs)" 'game a c'

# An empty or truncated data file is exit 3 for readers and writers, and stays as it is.
for size in 0 9000; do
    head -c "$size" sound.mdb >"$data"
    expect_exit 3 dunelog games
    expect_exit 3 dunelog import saved.jsonl
    echo 'note more' | expect_exit 3 dunelog append a
    expect_in err 'restore a backup'
    expect_same "$(stat -c %s "$data")" "$size"
done

# A file that may not grow, as on a full disk, takes nothing of the game and loses nothing.
cp sound.mdb "$data"
notes big 20 >big.dune
(ulimit -f 512 && expect_exit 3 dunelog import big.dune)
expect_same "$(dunelog games --format csv 2>err | cut -d, -f1 | xargs)" 'game a b c'
expect_exit 0 dunelog check
expect_exit 0 dunelog import big.dune
(ulimit -f 512 && expect_exit 3 dunelog backup copy)
[[ ! -e copy ]] || fail "a short copy was kept"

# The map grows past its first size within a cap, and a cap below the store's size is an error.
is_sanitized && exit 0
for game in 1 2 3 4 5 6; do notes "long$game" 100; done >long.dune
(ulimit -v 130000 && expect_exit 0 dunelog import long.dune && expect_exit 0 dunelog check)
expect_in out 'Checked 10 games'
(ulimit -v 35000 && expect_exit 3 dunelog games)
expect_in err 'ulimit -v'
