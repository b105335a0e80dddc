#include <stdio.h>
#include <string.h>

#include "tools/cli/cli.h"

static void summarise(struct cli *cli)
{
    char text[4 * sizeof(struct counted)];
    snprintf(text, sizeof text, "%s%s%s%s", cli_if_any(cli, "verified", "verified").text,
             cli_if_any(cli, "extended", "extended").text,
             cli_if_any(cli, "mismatched", "mismatched").text,
             cli_if_any(cli, "missing", "missing").text);
    if (*text != '\0')
        cli_summary(cli, "%s frozen: %s.%s", cli_counted(cli, "games", "game").text,
                    text + strlen(", "), cli_option(cli, "key") ? " The seal is that key's." : "");
}

const struct command command_verify = {
    .name = "verify",
    .group = GROUP_ARCHIVE,
    .usage = "MANIFEST [PATH...]",
    .summary = "Replay games against a manifest, and find what differs",
    .details = "Replays the stored games, or those in the files given, under the rules that the "
               "manifest records, unless --rules or --set say otherwise. For each game that "
               "differs it names the tree and the first seq, shows that event or row as it is now, "
               "and says whether the log was altered, the rules differ, or the derivation "
               "changed.\n"
               "A missing game is a mismatch. A game that has grown is verified at its frozen "
               "length and called extended, which alone exits 0. A manifest that was cut short or "
               "edited, or that lacks the seal of --key, is refused.",
    .example = "dunelog verify season.manifest\n"
               "dunelog verify final.manifest games/ --key public.pem",
    .options = "format",
    .least_words = 1,
    .most_words = ANY_WORDS,
    .operation_on = dunelog_verify,
    .summarise = summarise,
};
