#!/usr/bin/env bash
# The source-tree hash: its two published vectors, odd names, refusals, and `--source`.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
need git
umask 022
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$PWD
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE

hashed() {
    dunelog source-tree "$1" --format csv | tail -n 1 | tr -d '\r'
}
sha() {
    sha256sum | cut -d ' ' -f 1
}

# Modes, a link, a staged file that is gone, and an ignored one.
git init -q one
mkdir one/d
touch 'one/Z é.txt' one/gone one/ignored
echo ignored >>one/.git/info/exclude
echo a >one/a.txt
echo b >one/d/b.sh
chmod 755 one/d/b.sh
ln -s a.txt one/l
git -C one add gone a.txt
rm one/gone
first=68e4bbcde7a127d8741be44bdea335098067e27d240808f17e9c2a1cc1566dde
expect_same "$(hashed one)" "$first,5,"

# Escapes, and the order of UTF-16.
git init -q two
touch two/$'q"\\' two/$'t\t\x1f' two/$'\xf0\x9f\x98\x80' two/$'\xef\xbd\x9e'
expect_same "$(hashed two)" bfc06082551a0c01b86030802a9affb38847b6ab90625d419fdb9f1b567e8b25,4,

# The repository that a git hook's variables name does not outrank the folder given.
expect_same "$(GIT_DIR=$PWD/two/.git hashed one)" "$first,5,"

# A commit is shown, and is no part of the hash.
git -C one -c user.name=test -c user.email=test@example.org commit -q -m first
expect_same "$(hashed one)" "$first,5,$(git -C one rev-parse HEAD)"

# A cut character is one U+FFFD and a surrogate three; names mended alike are one, and not on disk.
# The folder's name would be a command to a shell.
folder='-x; touch hacked'
git init -q -- "$folder"
touch -- "$folder"/$'a\xe2\x82' "$folder"/$'a\xff' "$folder"/$'b\xed\xa0\x80'
ln -s $'\xf0\x9f\x98x' "./$folder/l"
bad=$'\xef\xbf\xbd'
expected=$(printf '"a%s"deleted"b%s"deleted"l"[41471,"%s"]' "$bad" "$bad$bad$bad" \
    "$(printf '%sx' "$bad" | sha)" | sha)
expect_same "$(hashed "./$folder")" "$expected,3,"
[[ ! -e hacked ]] || fail "a shell ran"

# A manifest is tied to the tree, and a change in the tree is a mismatch.
echo 'game g basic atreides,fremen' >game.dune
expect_exit 0 dunelog freeze game.dune --source one -o tied
expect_in tied "$first"
expect_exit 0 dunelog verify tied game.dune --source one
expect_exit 0 dunelog verify tied game.dune
expect_in err "the source tree was not checked"
chmod 644 one/d/b.sh
expect_exit 1 dunelog verify tied game.dune --source one --format jsonl
expect_in out '"status":"mismatch","tree":"source"'
expect_exit 0 dunelog freeze game.dune -o loose
expect_exit 2 dunelog verify loose game.dune --source one

# What has no hash.
git init -q two/nested
touch two/nested/file
expect_exit 2 dunelog source-tree two
expect_in err "nested repository"
git -C one add d
rm -r one/d
touch one/d
expect_exit 2 dunelog source-tree one
expect_in err "Not a directory"
mkdir plain
expect_exit 2 dunelog source-tree plain
expect_in err "expected a git work tree"
expect_exit 2 dunelog source-tree absent
expect_exit 3 env PATH=/nonexistent "$DUNELOG_BUILD/dunelog" source-tree one
expect_in err "not on the PATH"
