#!/usr/bin/env bash
# The man page and the completions, each tried in its own program.
source "$(dirname "$0")/../support/shell.sh"
need groff zsh fish

dunelog generate man >dunelog.1
expect_exit 0 groff -man -Tascii -ww -P-cbou dunelog.1
expect_same "$(cat err)" ""
expect_in out "--require-end"
expect_in out "dunelog show VIEW TARGET..."

export HOME=$PWD
touch game.dune
dunelog generate bash >dunelog.bash
dunelog generate fish >dunelog.fish
dunelog generate zsh >_dunelog

# Each gives the line as the shell would complete its last word.
with_bash() {
    bash -c 'source dunelog.bash
        read -ra COMP_WORDS <<<"${1//=/ = }"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _dunelog
        echo "${1%"${COMP_WORDS[-1]}"}${COMPREPLY[*]}"' bash "$1"
}

with_fish() {
    # shellcheck disable=SC2016 # it is for fish to expand
    echo "${1% *} $(fish --no-config -c 'source dunelog.fish; complete -C $argv[1]' "$1" | cut -f 1)"
}

with_zsh() {
    rm -f line
    timeout 300 zsh -f -s "$1" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'save() { print -r -- $BUFFER >line; exit }; zle -N save; bindkey "^G" save'
zpty -w -n shell "$1"$'\t\a'
zpty -r shell >/dev/null
END
    sed 's/[ =]$//' line
}

while IFS='|' read -r typed completed; do
    for shell in bash fish zsh; do
        expect_same "$shell: $("with_$shell" "dunelog $typed")" "$shell: dunelog $completed"
    done
done <<'END'
aud|audit
--store x aud|--store x audit
show occ|show occupation
audit --req|audit --require-end
audit game.dune --faction hark|audit game.dune --faction harkonnen
audit --format=c|audit --format=csv
export --format m|export --format msgpack
--store x example dis|--store x example dispute
END
