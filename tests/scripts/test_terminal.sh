#!/usr/bin/env bash
# Colour, width and progress, on a terminal and off it.
source "$(dirname "$0")/../support/shell.sh"
need script
export TERM=xterm SHELL=/bin/sh
escape=$'\033'

on_terminal() {
    script --quiet --command "$1" /dev/null </dev/null >out || true
}

expect_no_escape() {
    if grep -q "$escape" out; then fail "an escape code in: $(cat -v out)"; fi
}

dunelog example dispute >table7.dune

# A verdict is coloured on a terminal, and only there.
on_terminal "dunelog audit table7.dune"
expect_in out "${escape}[1;31mwrong${escape}[0m"
for command in "NO_COLOR=1 dunelog audit table7.dune" "TERM=dumb dunelog audit table7.dune" \
    "dunelog audit table7.dune | cat" "dunelog audit table7.dune --format csv"; do
    on_terminal "$command"
    expect_in out wrong
    expect_no_escape
done

# A table takes the terminal's width.
on_terminal "stty cols 50; NO_COLOR=1 dunelog show revivals table7.dune"
expect_in out fremen
expect_same "$(tr -d '\r' <out | awk 'length > 50')" ""
on_terminal "stty cols 200; NO_COLOR=1 dunelog show revivals table7.dune"
grep -q 'source.*leader.*free_used' out || fail "a wide terminal lacks columns: $(cat out)"

# Slow work shows progress and erases it, but never in a file.
slow="(cat table7.dune; sleep 2) | dunelog games - --format csv"
on_terminal "$slow >rows"
expect_in out "games${escape}[K"$'\r'"${escape}[K1 game"
bash -c "$slow" >out 2>&1
expect_no_escape
