#!/usr/bin/env bash
# What a report holds, where it may come from, and that it is written whole or not at all.
source "$(dirname "$0")/../support/shell.sh"

lacks() {
    ! grep -qF -- "$2" "$1" || fail "'$2' is in $1"
}

dunelog example dispute >table7.dune
expect_exit 0 dunelog report table7.dune -o game.html
for part in '<h2>3 faults</h2>' '<b>Occupied by Harkonnen</b>' '8/7</a>' 'href="#e10"' \
    'Printed: Ecaz &amp; Moritani rulebook' '<td class="s0">8*</td>'; do
    expect_in game.html "$part"
done

# A file, a pipe and a stored game give the same page.
dunelog import table7.dune >/dev/null
dunelog report - -o - <table7.dune | cmp - game.html
dunelog report <(cat table7.dune) -o - | cmp - game.html
dunelog report table7 -o - | cmp - game.html

# --rules judges the game under other rules; --to and --set report the change.
dunelog report table7 --rules treachery-online -o other.html >/dev/null
expect_in other.html '<h2>1 fault</h2>'
dunelog report - --to treachery-online -o change.html <table7.dune >/dev/null
expect_in change.html 'The change affects this game'
expect_in change.html 'Newly legal'
expect_in change.html '<b>&minus;4</b>'
dunelog report table7 --set world.kaitain.spice=9 -o idle.html >/dev/null
expect_in idle.html 'The change leaves this game alone'

# An archive's pages agree with `diff` and `audit`.
corpus=$DUNELOG_ROOT/corpus
dunelog report "$corpus/agreed" --set world.caladan.spice=5 -o archive.html >/dev/null
expect_exit 1 dunelog diff "$corpus/agreed" --set world.caladan.spice=5 --format csv
expect_in archive.html "affects $(tail -n +2 out | cut -d, -f1 | sort -u | wc -l) of 40 games"
dunelog report "$corpus/disputed" -o archive.html >/dev/null
expect_exit 1 dunelog audit "$corpus/disputed" --format jsonl
expect_in archive.html "<h2>$(wc -l <out) faults</h2>"

# Games with nothing to show say so.
echo 'game bare basic atreides,guild homeworlds=false' | dunelog report - -o bare.html >/dev/null
for part in '<h2>No fault</h2>' 'without the Homeworlds module' 'Nobody revives' 'award no spice'; do
    expect_in bare.html "$part"
done
lacks bare.html 'nan'

# Past 200 findings the page says that it stops, and still counts them all.
{
    echo 'game long basic atreides,guild'
    for turn in {1..250}; do printf 'phase %d storm\noccupier caladan guild\n' "$turn"; done
} >long.dune
dunelog report long.dune -o long.html >/dev/null
expect_in long.html '<h2>250 faults</h2>'
expect_in long.html 'These are the first 200'
expect_same "$(grep -c '^<article' long.html)" 200

# An error leaves the file as it was, and nothing beside it.
mkdir pages
echo old >pages/page.html
echo 'game bad basic atreides,nobody' >bad.dune
echo 'game strange basic atreides,guild rules=unheard-of' >strange.dune
for target in bad.dune strange.dune missing.dune; do
    expect_exit 2 dunelog report "$target" -o pages/page.html
    expect_same "$(grep -c '^dunelog: ' err)" 1
done
expect_exit 2 dunelog report - -o pages/page.html <bad.dune
expect_exit 2 dunelog report table7 --to nowhere -o pages/page.html
expect_exit 3 bash -c 'trap "" XFSZ; ulimit -f 4; dunelog report table7 -o pages/page.html'
expect_same "$(cat pages/page.html)" old
expect_same "$(ls -A pages)" page.html
expect_exit 2 dunelog report table7 -o nowhere/page.html
expect_exit 2 dunelog report table7
expect_exit 2 dunelog report table7.dune -o ./table7.dune
dunelog example dispute | cmp - table7.dune

# A bad game keeps no other out, and the page owns up to it.
expect_exit 2 dunelog report bad.dune table7.dune -o some.html
expect_in some.html 'Left out: 1 game'
expect_in some.html '<h2>3 faults</h2>'
