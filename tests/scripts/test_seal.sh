#!/usr/bin/env bash
# Seals with keys as `openssl` makes them, and a seal checked by `openssl` alone.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
need openssl

games=$DUNELOG_ROOT/tests/fixtures/manifest/games.dune
for name in mine other; do
    openssl genpkey -algorithm ed25519 -out $name.pem
    openssl pkey -in $name.pem -pubout -out $name.pub
done
expect_exit 0 dunelog freeze "$games" --sign mine.pem -o sealed
expect_exit 0 dunelog verify sealed "$games" --key mine.pub
expect_exit 0 dunelog verify sealed "$games" --key mine.pem
expect_exit 0 dunelog verify sealed "$games"
expect_in err "nothing shows by whom"

# A key that Notepad has saved is the same key, and sealing is deterministic.
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' mine.pem; } >notepad.pem
expect_exit 0 dunelog freeze "$games" --sign notepad.pem -o again
cmp sealed again

# The recipe of docs/frozen.md.
echo "dunelog manifest $(head -n -1 sealed | sha256sum | cut -d ' ' -f 1)" >statement
printf '%b' "$(tail -n 1 sealed | cut -d '"' -f 12 | sed 's/../\\x&/g')" >signature
openssl pkeyutl -verify -rawin -pubin -inkey mine.pub -in statement -sigfile signature >/dev/null

refused() {
    expect_exit 2 dunelog "${@:2}"
    expect_in err "$1"
}
refused "another key" verify sealed "$games" --key other.pub
head -n -1 sealed >stripped
refused "seal is missing" verify stripped "$games" --key mine.pub
refused "seal is missing" verify stripped "$games"
expect_exit 0 dunelog freeze "$games" -o unsealed
refused "has no seal" verify unsealed "$games" --key mine.pub
sed 's/$/\r/' sealed >crlf
refused "line endings" verify crlf "$games" --key mine.pub

# The seal of another manifest, though by the same key.
expect_exit 0 dunelog freeze "$games" --rules publisher --sign mine.pem -o elsewhere
{ cat stripped && tail -n 1 elsewhere; } >borrowed
refused "seal is broken" verify borrowed "$games" --key mine.pub

openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out curve.pem
openssl pkey -in mine.pem -aes128 -passout pass:secret -out locked.pem
refused "not Ed25519" freeze "$games" --sign curve.pem -o never
refused "has a passphrase" freeze "$games" --sign locked.pem -o never
refused "needs the private one" freeze "$games" --sign mine.pub -o never
refused "in PEM form" freeze "$games" --sign "$games" -o never
refused "absent.pem" freeze "$games" --sign absent.pem -o never
refused "one of its own inputs" freeze "$games" --sign mine.pem -o mine.pem
[[ ! -e never ]] || fail "a manifest was written without its seal"
