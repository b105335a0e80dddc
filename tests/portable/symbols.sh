#!/usr/bin/env bash
# What the portable objects want. glibc holds the threads, so a link alone would not show those.
source "$(dirname "$0")/../support/shell.sh"

host_only='mdb_.*|pthread_.*|(EVP|OPENSSL|PEM|BIO|ERR|CRYPTO)_.*|sig(action|nal)|posix_spawn.*|scandir.*'
wanted() { nm --undefined-only "$@" | awk 'NF == 2 { sub(/@.*/, "", $2); print $2 }' | sort -u; }

IFS=';' read -ra objects <<<"$1"
wanted "${objects[@]}" >portable
expect_in portable yajl_parse
expect_same "$(grep -xE "$host_only" portable)" ""

# The same search does find them in the whole library.
wanted "$DUNELOG_BUILD/libdunelog.a" | grep -xE "$host_only" >whole
for name in mdb_get pthread_create EVP_DigestUpdate; do expect_in whole "$name"; done

readelf --dynamic "$DUNELOG_BUILD/tests/portable_alone" >linked
expect_in linked libyajl
expect_same "$(grep -E 'liblmdb|libcrypto|libpthread' linked)" ""
