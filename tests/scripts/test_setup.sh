#!/usr/bin/env bash
# How tools/run gets missing packages, on made-up systems whose programs only say that they ran.
source "$(dirname "$0")/../support/shell.sh"

mkdir bin
for program in bash env dirname getconf; do ln -s "$(command -v "$program")" bin/; done
program() {
    printf '#!%s\n%s\n' "$BASH" "$2" >"bin/$1"
    chmod +x "bin/$1"
}
for name in cc objcopy make cmake; do program "$name" 'while read -r _; do :; done'; done
set_up() {
    env -u CC PATH="$PWD/bin" bash -c "source '$DUNELOG_ROOT/tools/setup.sh'; install_packages"
}

# With nothing missing, it says nothing.
program pkg-config true
expect_exit 0 set_up
expect_same "$(cat out err)" ""

# On another system it names what to install.
program pkg-config '[[ $* != *lmdb* && $* != *yajl* ]]'
expect_exit 3 set_up
expect_in err "  liblmdb-dev libyajl-dev"

# As root it installs just those, saying so, and leaves standard output alone.
program apt-get 'echo "ran apt-get $*"'
program id 'echo 0'
expect_exit 0 set_up
expect_in err "Installing Debian packages: liblmdb-dev libyajl-dev"
expect_in err "ran apt-get install -qq --no-install-recommends liblmdb-dev libyajl-dev"
expect_same "$(cat out)" ""

# Anyone else needs sudo.
program id 'echo 1000'
expect_exit 3 set_up
expect_in err "As root, run: apt-get install liblmdb-dev libyajl-dev"
program sudo 'echo "ran sudo"; "$@"'
expect_exit 0 set_up
expect_in err "ran sudo"
expect_in err "ran apt-get install"

# A failed installation stops the script.
program apt-get false
expect_exit 3 set_up
