#include "tools/cli/options.h"

#include "tools/render/text.h"

/* The value's name tells the completions too: FILE, DIR and RULES are completed as paths. */
const struct cli_option cli_options[] = {
    {"all", .help = "Every stored game."},
    {"id", "ID", .help = "The id for a file's game, in place of its own."},

    {"turn", "N", .help = "The turn."},
    {"faction", "FACTION", .help = "The faction.", .choices = "faction"},
    {"world", "WORLD", .help = "The world.", .choices = "world"},
    {"type", "TYPE", .help = "Only events of this type.", .choices = "event"},
    {"since", "SEQ", .help = "Only events from this seq on."},
    {"seq", "SEQ", .help = "The event, by its place in the log."},
    {"at", "MOMENT",
     .help = "As things stood after a seq, or just before a phase closed, such as 4:revival."},
    {"as-known", .help = "With --at: ignore corrections made after that moment."},

    {"rules", "RULES", .help = "A ruleset's name or file, in place of the game's own.",
     .choices = "ruleset"},
    {"from", "RULES", .help = "The rules before the change; by default each game's own.",
     .choices = "ruleset"},
    {"to", "RULES", .help = "The rules after the change; by default each game's own.",
     .choices = "ruleset"},
    {"set", "QUESTION=ANSWER", .help = "Change one answer of the rules. May be repeated.",
     .choices = "question"},

    {"follow", .help = "Wait for more events and print them as they come."},
    {"strict", .help = "Also refuse an event that the audit would fault."},
    {"dry-run", .help = "Store nothing; print the rows that would change."},
    {"require-end", .help = "Fail if a game has no end event."},
    {"fail-on", "LEVEL", .help = "What exits 1: fault (the default), or unresolved too.",
     .choices = "fault unresolved"},
    {"baseline", "FILE", .help = "An earlier audit's rows as JSONL; only new faults fail."},
    {"findings", .help = "Explain every row of the audit."},
    {"summary", .help = "Totals in place of rows."},
    {"base", "FILE", .help = "Compare with these other logs of the same games."},
    {"name", "NAME", .help = "The name to store the ruleset under."},
    {"sign", "FILE", .help = "Seal the manifest with this Ed25519 private key (PEM)."},
    {"key", "FILE", .help = "Check the seal with this Ed25519 public key (PEM)."},
    {"source", "DIR", .help = "The source tree of the engine that played the games."},

    {"normal", "N", .help = "Normal counters to revive."},
    {"elite", "N", .help = "Elite counters to revive."},
    {"free-elite", "N", .help = "How many of the free revivals are elites."},
    {"home", "N", .help = "With no game: counters on the faction's own world."},
    {"salusa", "N", .help = "With no game: Sardaukar on Salusa Secundus."},
    {"mode", "MODE", .help = "With no game: basic or advanced.", .choices = "basic advanced"},
    {"effect", "EFFECT", .help = "A card or permission in force. May be repeated.",
     .choices = "effect"},
    {"with", "FACTIONS", .help = "With no game: the other factions, between commas.",
     .choices = "faction"},

    {"format", "FORMAT", .help = "How rows are printed: table, jsonl or csv.",
     .choices = "table jsonl csv", .own = true},
    {"format", "FORMAT", .help = "The log's form: jsonl (the default), dune or msgpack.",
     .choices = "jsonl dune msgpack", .key = "export-format"},
    {"output", "FILE", .help = "The file to write.", .letter = 'o', .own = true},

    {"store", "DIR", .help = "The store; by default $DUNELOG_STORE, else ./dunelog.store.",
     .general = true, .own = true},
    {"jobs", "N", .help = "Threads to use; by default one a core. Results never depend on it.",
     .letter = 'j', .general = true},
    {"help", .help = "Describe the command, with an example.", .letter = 'h', .general = true,
     .own = true},
    {"version", .help = "Print the version.", .general = true, .own = true},
    {0},
};

_Static_assert(sizeof cli_options / sizeof cli_options[0] <= MOST_OPTIONS, "raise MOST_OPTIONS");

bool command_takes(const struct command *command, const struct cli_option *option)
{
    return option->general ||
           (command && text_has_word(command->options, option->key ? option->key : option->name));
}
