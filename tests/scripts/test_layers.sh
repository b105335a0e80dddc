#!/usr/bin/env bash
# What each folder may include, as docs/architecture.md has it.
source "$(dirname "$0")/../support/shell.sh"

# A file answers to the first row whose folder holds it. Each header that it includes must start
# with a match of one of that row's patterns.
cat >layers <<'END'
core/base/        core/base/
core/rules/       core/
core/             core/base/ core/[^/]*$
log/codec/        core/base/ core/[^/]*$ log/codec/
log/              core/base/ core/[^/]*$ log/
projections/      core/ log/codec/ projections/
replay/           core/ log/ projections/ replay/
tools/benchmark/  core/ log/ projections/ replay/ tools/
tools/render/     replay/dunelog.h core/base/ tools/render/
tools/report/     replay/dunelog.h core/base/ tools/render/ tools/report/
tools/web/        replay/dunelog.h core/base/ log/host.h tools/render/ tools/report/report.h tools/web/
tools/            replay/dunelog.h core/base/ log/host/whole_file.h tools/
END

# breaches ROOT: prints the includes that no row allows. Angle brackets and `..` hide none.
breaches() {
    (cd "$1" && grep -rE --include='*.[ch]' --include='*.def' --exclude-dir=node_modules \
        '^\s*#\s*include\s*("|<(core|log|projections|replay|tools|tests)/)' \
        core log projections replay tools) |
        sed -E 's/:[^"<]*["<]([^">]*).*/ \1/' |
        awk 'NR == FNR { folders[NR] = $1; $1 = ""; sub(/^ /, ""); gsub(/ /, "|"); allowed[NR] = $0; next }
             { for (row = 1; row in folders && index($1, folders[row]) != 1;) row++ }
             !(row in folders) || $2 ~ /\.\./ || $2 !~ "^(" allowed[row] ")"' layers -
}

expect_same "$(breaches "$DUNELOG_ROOT")" ""

# Each of these is caught.
while read -r file header; do
    rm -rf tree
    mkdir -p tree/{core,log,projections,replay,tools} "tree/${file%/*}"
    echo "#include $header" >"tree/$file"
    expect_same "$(breaches tree)" "$file ${header:1:-1}"
done <<'END'
core/base/a.c "core/names.h"
core/rules/a.c "log/codec/encode.h"
core/a.h "core/rules/catalogue.h"
log/codec/a.c "log/store/store.h"
log/formats/a.c "projections/fold.h"
projections/a.c <log/store/store.h>
replay/a.c "tools/render/text.h"
tools/render/a.c "tools/cli/cli.h"
tools/report/a.c "log/host/whole_file.h"
tools/web/a.c "log/formats/foreign/archive.h"
tools/cli/a.c "replay/api/request.h"
tools/cli/a.c "core/base/../names.h"
END
