# shellcheck shell=bash
# What the scripts here share: installing what is missing, and building. It says what it does on
# standard error and reads nothing, so that the program run afterwards has both to itself.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

say() {
    echo "$*" >&2
}

has() {
    command -v "$1" >/dev/null
}

# Whether what a Debian package gives is here, on any system and however it was installed.
is_installed() {
    case $1 in
    gcc) has "${CC:-cc}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null ;;
    liblmdb-dev | libyajl-dev | libinih-dev | libsqlite3-dev) pkg-config --exists "${1:3:-4}" ;;
    libxxhash-dev) pkg-config --exists libxxhash ;;
    libmsgpack-dev) pkg-config --exists msgpack-c || pkg-config --exists msgpack ;;
    libcsv-dev) echo '#include <csv.h>' | "${CC:-cc}" -E - >/dev/null ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libssl-dev) pkg-config --exists libcrypto ;;
    check) pkg-config --exists check ;;
    python3-jsonschema) /usr/bin/python3 -c 'import jsonschema' ;;
    wasi-libc) [[ -d /usr/include/wasm32-wasi ]] ;;
    libclang-rt-14-dev-wasm32) [[ -d $(clang-14 -print-resource-dir)/lib/wasi ]] ;;
    nodejs) has node ;;
    dpkg-dev) has dpkg-shlibdeps ;;
    groff-base) has groff ;;
    binutils) has objcopy ;;
    bsdutils) has script ;;
    *) has "$1" ;;
    esac 2>/dev/null
}

# install_packages PACKAGE...: those that the build needs, and these.
install_packages() {
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in gcc libc6-dev binutils make cmake pkg-config liblmdb-dev libmsgpack-dev \
        libxxhash-dev libyajl-dev libinih-dev zlib1g-dev libssl-dev libcsv-dev "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ! has apt-get; then
        say "Install your system's counterparts of these Debian packages, then run this again:"
        say "  ${missing[*]}"
        exit 3
    fi
    if [[ $(id -u) != 0 ]]; then
        if ! has sudo; then
            say "Some packages are missing. As root, run: apt-get install ${missing[*]}"
            exit 3
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    say "Installing Debian packages: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "Trying with the old package lists."
    "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2 ||
        exit 3
}

page_build_packages=(clang-14 lld-14 wasi-libc libclang-rt-14-dev-wasm32 dpkg-dev nodejs npm)

# Prints what the page's tests need and this system lacks, if anything.
page_tests_lack() {
    local package missing=()
    for package in "${page_build_packages[@]}" chromium; do
        is_installed "$package" || missing+=("$package")
    done
    if has node && (($(node -p 'parseInt(process.versions.node)') < 20)); then
        missing+=("Node 20 or later")
    fi
    echo "${missing[*]}"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        say "$output"
        exit 3
    }
}

# build FOLDER TARGET[,TARGET...] [CMAKE-OPTION...]
build() {
    local folder=$root/$1 targets cache=$root/$1/CMakeCache.txt
    IFS=, read -ra targets <<<"$2" && shift 2
    if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
        rm "$cache" # the checkout has moved
    fi
    [[ -x $folder/dunelog ]] || say "Building in $folder ..."
    if (($# > 0)) || [[ ! -f $cache || ! -x $folder/dunelog ]]; then
        quietly cmake -S "$root" -B "$folder" "$@"
    fi
    quietly cmake --build "$folder" --target "${targets[@]}" --parallel "$cores"
}

# run_tests FOLDER [CTEST-OPTION...]
run_tests() {
    ctest --test-dir "$root/$1" --parallel "$cores" --output-on-failure --no-tests=error "${@:2}"
}
