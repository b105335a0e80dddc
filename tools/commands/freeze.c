#include <string.h>

#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    const char *manifest = cli_option(cli, "output");
    if (!manifest)
        return cli_usage_error(cli, "name the manifest to write, with -o MANIFEST");
    /* The manifest is then all of the output, so no header of a CSV may follow it. */
    if (strcmp(manifest, "-") == 0)
        cli->format = FORMAT_JSONL;
    int status = cli_add_targets(cli);
    return status == DUNELOG_OK ? dunelog_freeze(cli->request, manifest) : status;
}

static void print_row(struct cli *cli, const dunelog_row *row)
{
    const char *strong = dunelog_row_text(row, "sha256");
    const char *source = dunelog_row_text(row, "source");
    cli_line(STYLE_PLAIN, "Froze %s (%s) in %s%s.", cli_counted(cli, "games", "game").text,
             cli_counted(cli, "events", "event").text, dunelog_row_text(row, "manifest"),
             strong ? ", sealed" : "");
    cli_line(STYLE_PLAIN, "root    %s", dunelog_row_text(row, "root"));
    if (strong)
        cli_line(STYLE_PLAIN, "sha256  %s", strong);
    if (source)
        cli_line(STYLE_PLAIN, "source  %s", source);
}

const struct command command_freeze = {
    .name = "freeze",
    .group = GROUP_ARCHIVE,
    .usage = "TARGET... -o MANIFEST",
    .summary = "Record hashes of games and of what the rules make of them",
    .details = "Writes a manifest for `verify`: a Merkle tree over each game's events, one over "
               "each view's rows, and the rules that they were derived under. The same games give "
               "the same bytes, from files or a store and in any order. If any game is refused, "
               "no manifest is written.\n"
               "The hashes catch accidents, not forgery. For a record that must stand against "
               "that, --sign adds SHA-256 roots and an Ed25519 seal; make a key with `openssl "
               "genpkey -algorithm ed25519 -out key.pem`.",
    .example = "dunelog freeze --all -o season.manifest\n"
               "dunelog freeze games/ --sign key.pem -o final.manifest",
    .options = "format output",
    .most_words = ANY_WORDS,
    .run = run,
    .print_row = print_row,
};
