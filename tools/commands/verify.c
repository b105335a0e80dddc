#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tools/cli/cli.h"

static int run(struct cli *cli)
{
    const char *manifest = cli_take_first(cli);
    int status = cli_add_targets(cli, cli->request);
    return status == DUNELOG_OK ? dunelog_verify(cli->request, manifest) : status;
}

static void summarise(struct cli *cli)
{
    static const char *const outcomes[] = {"verified", "extended", "mismatched", "missing"};
    char text[160] = "";
    for (size_t i = 0; i < sizeof outcomes / sizeof *outcomes; i++) {
        int64_t count = dunelog_request_count(cli->request, outcomes[i]);
        size_t used = strlen(text);
        if (count > 0)
            snprintf(text + used, sizeof text - used, "%s%" PRId64 " %s", used > 0 ? ", " : "",
                     count, outcomes[i]);
    }
    if (*text != '\0')
        cli_summary(cli, "%s frozen: %s.%s", cli_counted(cli, "games", "game").text, text,
                    cli_option(cli, "key") ? " The seal is that key's." : "");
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
    .run = run,
    .summarise = summarise,
};
