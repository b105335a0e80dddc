#!/usr/bin/env bash
# `append` as an engine meets it: through pipes that stay open, beside readers, and killed.
source "$(dirname "$0")/../support/shell.sh"

header='game g basic fremen,guild'
hang_guard=120

hear() {
    local answer
    read -r -t "$hang_guard" answer <&4 || fail "no answer; expected $1"
    expect_same "$answer" "$1"
}

start_engine() {
    rm -f events answers
    mkfifo events answers
    dunelog append g <events >answers 2>errors &
    engine=$!
    exec 3>events 4<answers
}

# Each event is answered while the pipe stays open, even with half of the next line sent.
start_engine
echo "$header" >&3
hear '{"game":"g","seq":0,"status":"appended"}'
printf 'note one key=a\nnote tw' >&3
hear '{"game":"g","seq":1,"status":"appended"}'

# The idle writer holds up no other writer, reader or backup, and then sees what they wrote.
echo 'note other key=b' | expect_exit 0 timeout "$hang_guard" dunelog append g
expect_exit 0 timeout "$hang_guard" dunelog backup copy
printf 'o\nnote other key=b\n' >&3
hear '{"game":"g","seq":3,"status":"appended"}'
hear '{"game":"g","seq":2,"status":"duplicate"}'

# A refusal ends it at once, so the engine is not left waiting on its open pipe.
echo 'note changed key=a' >&3
code=0
wait "$engine" || code=$?
expect_same "$code" 2
expect_in errors 'conflict'

# So does a line of JSON that breaks off, whose rest would never come.
start_engine
echo '{"type":"note","text":"cut"' >&3
code=0
read -r -t "$hang_guard" <&4 || code=$?
expect_same "$code" 1
expect_in errors 'cut short'

# JSON is answered line by line too, and what was answered outlives kill -9.
start_engine
echo '{"type":"note","text":"last"}' >&3
hear '{"game":"g","seq":4,"status":"appended"}'
{ kill -9 "$engine" && wait "$engine"; } 2>/dev/null || true
exec 3>&- 4<&-
expect_same "$(dunelog export g | wc -l)" 5
expect_same "$(dunelog --store copy export g | wc -l)" 3

# A pager that has stopped reading keeps no page from being used again.
dunelog import "$DUNELOG_ROOT/corpus/agreed" >/dev/null
mkfifo pager
dunelog export --all >pager &
exec 5<pager
read -r -t "$hang_guard" <&5
before=$(stat -c %s dunelog.store/data.mdb)
start_engine
for seq in $(seq 5 104); do
    echo "note n$seq" >&3
    hear "{\"game\":\"g\",\"seq\":$seq,\"status\":\"appended\"}"
done
exec 3>&-
grown=$(($(stat -c %s dunelog.store/data.mdb) - before))
((grown < 40 * $(getconf PAGESIZE))) || fail "100 events grew the file by $grown bytes"
cat <&5 >/dev/null
expect_exit 0 dunelog check

# With --keep-going the pipe stays open after a refusal.
coproc feed { exec dunelog --store open.store append --strict --keep-going; }
for line in 'game g basic atreides,guild' 'forces storm / guild arrakis tanks 1' 'phase 1 storm'; do
    echo "$line" >&"${feed[1]}"
    read -r -t 60 answer <&"${feed[0]}"
    echo "$answer" >>heard
done
expect_in heard '"seq":1,"status":"refused","rule":"log.impossible"'
expect_in heard '"seq":1,"status":"appended"'
