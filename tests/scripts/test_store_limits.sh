#!/usr/bin/env bash
# Each limit on a game, met exactly and then passed, by `import` and by `append`, under a cap on
# memory and a guard against hangs.
source "$(dirname "$0")/../support/shell.sh"

is_sanitized || ulimit -v 300000
hang_guard=300

repeat() {
    awk -v count="$1" -v line="$2" 'BEGIN { for (i = 1; i <= count; i++) printf line, i }'
}

# limit NAMED EXTRA: the log on standard input is at the limit, and line EXTRA is past it.
limit() {
    rm -rf imported appended
    { echo 'game g advanced fremen,guild' && cat; } >full.dune
    { cat full.dune && printf '%s\n' "$2"; } >past.dune
    expect_exit 2 timeout "$hang_guard" dunelog --store imported import past.dune
    expect_in err "$1"
    [[ ! -e imported ]] || fail "a refused game made a store"
    expect_exit 0 timeout "$hang_guard" dunelog --store imported import full.dune
    expect_exit 2 timeout "$hang_guard" dunelog --store appended append <past.dune
    expect_in err "$1"
    expect_same "$(wc -l <out)" "$(wc -l <full.dune)"
    expect_same "$(dunelog --store appended export g | cksum)" \
        "$(dunelog --store imported export g | cksum)"
}

move=' / guild junction arrakis 0'
repeat 99999 'note n key=k%d\n' | limit 100000 'note n'
{ echo 'note n' && repeat 4096 'correction 1 why%d\n'; } | limit 4096 'rewind 0'
echo 'phase 1000 storm' | limit 1000 'phase 1001 storm'
echo "forces other$(repeat 1024 "$move")" | limit 1024 "forces other$(repeat 1025 "$move")"
repeat 256 'revival_request r%d fremen 0\n' | limit 256 'revival_request more fremen 0'
repeat 4096 'receipt charity guild 1\n' | limit 4096 'receipt charity guild 1'
echo 'harvest guild desert 1000000' | limit 1000000 'harvest guild desert 1000001'
echo "note $(repeat 65536 x)" | limit 65536 "note $(repeat 65537 x)"
echo "note n key=$(repeat 256 k)" | limit 256 "note n key=$(repeat 257 k)"
echo 'note n' | limit 128 "note n game=$(repeat 129 g)"
echo 'note n' | limit 'limit' "note n #$(repeat 1048576 x)"

# A line that never ends is refused without being kept.
expect_exit 2 timeout "$hang_guard" dunelog --store appended append g < <(echo 'note n' && tr '\0' x </dev/zero)
