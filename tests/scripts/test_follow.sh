#!/usr/bin/env bash
# `log --follow` prints each event once as it is appended, also after `end`, keeps to its filter, and
# keeps no writer waiting.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

wait_for() {
    for _ in $(seq 1200); do
        if grep -qF -- "$1" followed; then return; fi
        sleep 0.05
    done
    fail "never printed: $1"
}

printf 'game a basic guild,ecaz\nphase 1 storm\n' | dunelog append >/dev/null
dunelog log a --follow --since 1 >followed &
wait_for 'phase 1 storm'
echo 'end' | dunelog append a >/dev/null
wait_for 'end'
printf 'note late\ncorrection 3 mistaken\n' | dunelog append a >/dev/null
wait_for 'correction'
expect_same "$(sed 's/ *#.*//' followed | tr -s ' \n' ' ')" ' 1 phase 1 storm 2 end 3 note late 4 correction 3 mistaken '

dunelog export a >a.jsonl
expect_exit 2 dunelog log ./a.jsonl --follow
expect_in err 'stored game'
