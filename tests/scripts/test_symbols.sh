#!/usr/bin/env bash
# The libraries' boundary: what they show, and what they and the command line use.
source "$(dirname "$0")/../support/shell.sh"

# Both libraries define just the functions that the header declares.
tr '\n' ' ' <"$DUNELOG_ROOT/replay/dunelog.h" |
    grep -oE 'DUNELOG_API [a-z0-9_ *]*dunelog_[a-z_]+\(' | grep -oE 'dunelog_[a-z_]+\($' |
    tr -d '(' | sort >declared
expect_in declared dunelog_open
for library in "--dynamic libdunelog.so" "--extern-only libdunelog.a"; do
    nm --defined-only "${library% *}" "$DUNELOG_BUILD/${library#* }" |
        awk 'NF == 3 { print $3 }' | sort | diff declared - || fail "${library#* } differs"
done

# The library never prints or exits.
nm --dynamic --undefined-only "$DUNELOG_BUILD/libdunelog.so" >used
expect_in used mdb_env_open
expect_same "$(grep -wE 'exit|printf|puts|perror|stdout|stderr' used)" ""

# The command line needs nothing else of it: this copy is linked with the shared library.
dunelog example dispute >table7.dune
expect_exit 1 "$DUNELOG_BUILD/tests/dunelog_on_shared" audit table7.dune
expect_in out wrong
