#!/usr/bin/env bash
# What the command line does when its output fails or its process is signalled.
source "$(dirname "$0")/../support/shell.sh"
games=$DUNELOG_ROOT/corpus/agreed

# A full disk is exit 3, for rows in any format, for logs and for help.
for command in "games $games" "games $games --format jsonl" "games $games --format csv" \
    "export $games" --help; do
    expect_exit 3 bash -c "dunelog $command >/dev/full"
    expect_in err "cannot write the output: No space left on device"
done

# So is a limit on file size, which would otherwise kill the process.
expect_exit 3 bash -c "ulimit -f 8; dunelog export '$games' >limited"
expect_in err "File too large"

# A reader that leaves early is no error.
expect_exit 0 bash -o pipefail -c "dunelog export '$games' | head -n 1"
expect_same "$(cat err)" ""

# With nobody reading, an import still stores every game, and an audit still gives its verdict.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-
for copy in $(seq 3000); do echo "game copy-$copy basic atreides,fremen"; done >many.dune
dunelog import many.dune --format jsonl >&4 2>err
expect_same "$(dunelog games --format jsonl 2>err | wc -l)" 3000
code=0
dunelog audit "$games" "$games"/../disputed/*.jsonl --rules publisher --format jsonl >&4 2>err || code=$?
expect_same "$code $(cat err)" "1 "

# A follower ends when its reader does, without waiting for another event.
expect_exit 0 timeout 300 bash -o pipefail -c "dunelog log copy-1 --follow | head -n 1"

# Closed standard streams never become the store's files.
dunelog example turn >turn.dune
expect_exit 3 bash -c "dunelog --store closed import turn.dune <&- >&- 2>&-"
expect_exit 0 dunelog --store closed check

# The signals that a damaged page can raise are exit 3 with advice.
for signal in BUS SEGV FPE ABRT; do
    rm -f out
    dunelog log copy-1 --follow >out 2>err &
    until [[ -s out ]]; do sleep 0.05; done
    kill -s "$signal" $!
    code=0
    wait $! || code=$?
    expect_same "$code" 3
    expect_in err "dunelog salvage"
done

# Every command's help has an example and fits 80 columns.
dunelog --help | sed -n '/^Options/q; s/^  \([a-z-]*\)  .*/\1/p' >commands
expect_in commands source-tree
for command in $(<commands); do
    expect_exit 0 dunelog "$command" --help
    expect_in out Example
    expect_same "$(awk 'length > 80' out)" ""
done

# So does every view of every game.
for view in occupation qualifications receipts revivals board worlds population; do
    dunelog show "$view" "$games" >out
    expect_same "$(awk 'length > 80' out)" ""
done
