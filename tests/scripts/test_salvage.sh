#!/usr/bin/env bash
# The commands on a store of the corpus with each page zeroed in turn, and under another LMDB.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

printf 'ruleset house answers=revival.limit:4\ngame table7 basic atreides,guild rules=house\n' >table7.dune
expect_exit 0 dunelog --store sound import "$DUNELOG_ROOT/corpus/disputed" table7.dune
dunelog --store sound export --all --format msgpack >whole
page_size=$(getconf PAGESIZE)
pages=$(($(stat -c %s sound/data.mdb) / page_size))

harmless=0
for ((page = 0; page < pages; page++)); do
    rm -rf hurt saved && mkdir hurt && cp sound/data.mdb hurt/
    dd if=/dev/zero of=hurt/data.mdb bs="$page_size" seek="$page" count=1 conv=notrunc status=none
    cp hurt/data.mdb before
    code=0
    dunelog --store hurt salvage saved --format csv >lost 2>said || code=$?
    cmp before hurt/data.mdb
    expect_same "$(ls hurt)" data.mdb
    case $code in
    0) harmless=$((harmless + 1)) ;;
    1) grep -qE ',(cut|lost),' lost || expect_in said 'rulesets are lost' ;;
    *) fail "page $page: exit $code: $(cat said)" ;;
    esac

    # `check` names the same games, and what was cut grows whole again from its log.
    dunelog --store hurt check --format csv >checked 2>err || expect_in err 'dunelog salvage'
    ((code == 0)) || expect_same "$(cut -d, -f1 checked)" "$(cut -d, -f1 lost)"
    ((code == 0)) || expect_exit 0 dunelog --store saved import whole
    dunelog --store saved export --all --format msgpack | cmp - whole || fail "page $page"
done
((harmless >= 6 && harmless < pages)) || fail "$harmless of $pages pages cost nothing"

expect_exit 2 dunelog --store hurt salvage saved
expect_in err 'is a store already'
expect_exit 2 dunelog --store nowhere salvage new
[[ ! -e new && ! -e nowhere ]] || fail "a folder was made for nothing"

is_sanitized && exit
expect_exit 3 env LD_PRELOAD="$DUNELOG_BUILD/tests/preload_lmdb_1.so" dunelog --store new import table7.dune
expect_in err 'this system has LMDB 1.0.0'
[[ ! -e new ]] || fail "a store was made under an unknown LMDB"
