#!/usr/bin/env bash
# Installs from a clone of the last commit, and unpacks the .deb of the release in build/. Away from
# its source each must audit a game, and the example program must build against each in every
# documented way.
DUNELOG_BUILD=$(dirname "$0")/../../build
source "$(dirname "$0")/../support/shell.sh"
need git pkg-config dpkg-deb dpkg-shlibdeps file

git clone --quiet "$DUNELOG_ROOT" clone
expect_exit 0 cmake -S clone -B clone/build -DDUNELOG_TESTS=OFF -DCMAKE_BUILD_TYPE=None
expect_exit 0 cmake --build clone/build --parallel "$(getconf _NPROCESSORS_ONLN)"
expect_exit 0 cmake --install clone/build --prefix "$PWD/prefix"
rm -rf clone

expect_exit 0 cpack --config "$DUNELOG_BUILD/CPackConfig.cmake" -B package
dpkg-deb --extract package/dunelog_*.deb unpacked
expect_exit 1 grep -rlF "$DUNELOG_ROOT/" unpacked/usr/{bin,include,lib}
dpkg-deb --field package/dunelog_*.deb Depends >depends
for library in liblmdb libxxhash libyajl libinih zlib libssl; do
    expect_in depends "$library"
done

expect_findings() {
    expect_exit 1 "$@" table7.dune
    expect_in out table7
    expect_in out wrong
}

for prefix in "$PWD/prefix" "$PWD/unpacked/usr"; do
    for file in man/man1/dunelog.1 bash-completion/completions/dunelog zsh/site-functions/_dunelog \
        fish/vendor_completions.d/dunelog.fish doc/dunelog/copyright; do
        [[ -s $prefix/share/$file ]] || fail "$prefix has no $file"
    done
    "$prefix/bin/dunelog" example dispute >table7.dune
    expect_findings "$prefix/bin/dunelog" audit

    example=$prefix/share/doc/dunelog/docs/audit_example.c
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name dunelog.pc)")
    export PKG_CONFIG_PATH
    read -ra flags < <(pkg-config --cflags --libs dunelog)
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$example" "${flags[@]}" -o shared
    expect_findings env LD_LIBRARY_PATH="$(pkg-config --variable=libdir dunelog)" ./shared

    read -ra flags < <(pkg-config --static --cflags --libs dunelog)
    cc "$example" "${flags[@]/#-ldunelog/-l:libdunelog.a}" -o static
    expect_findings ./static

    rm -rf consumer
    expect_exit 0 cmake -S "$DUNELOG_ROOT/tests/install" -B consumer \
        -DCMAKE_PREFIX_PATH="$prefix" -Dexample="$example"
    expect_exit 0 cmake --build consumer
    expect_findings consumer/with_dunelog
    expect_findings consumer/with_dunelog_static
done
echo "The installed tree and the .deb both work."
