/* Completions for bash, zsh and fish. */
#include "tools/help/help.h"
#include "tools/render/output.h"
#include "tools/render/text.h"

/* Words between spaces: the commands, the names of a kind, or just those given. */
static void put_choices(const char *choices)
{
    if (!choices)
        return;
    if (strcmp(choices, "command") == 0) {
        for (size_t i = 0; commands[i]; i++)
            cli_print(STYLE_PLAIN, "%s%s", i > 0 ? " " : "", commands[i]->name);
    } else if (dunelog_name(choices, 0)) {
        for (size_t i = 0; dunelog_name(choices, i); i++)
            cli_print(STYLE_PLAIN, "%s%s", i > 0 ? " " : "", dunelog_name(choices, i));
    } else {
        output_raw(choices);
    }
}

static bool takes_path(const struct cli_option *option)
{
    return option->value && text_has_word("FILE DIR RULES", option->value);
}

/* For within single quotes, with a backslash before each of `special`. */
static void put_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            output_byte('\\');
        if (*text == '\'')
            output_raw("'\\''");
        else
            output_byte(*text);
    }
}

static void put_flags(const struct cli_option *option, const char *separator)
{
    if (option->letter)
        cli_print(STYLE_PLAIN, "-%c%s", option->letter, separator);
    cli_print(STYLE_PLAIN, "--%s", option->name);
}

/* ---- bash ---- */

static void put_bash_values(void)
{
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (!option->value)
            continue;
        const char *owner = "*";
        for (size_t i = 0; option->twin && commands[i]; i++)
            owner = command_takes(commands[i], option) ? commands[i]->name : owner;
        cli_print(STYLE_PLAIN, "    %s:--%s", owner, option->name);
        if (option->letter)
            cli_print(STYLE_PLAIN, " | *:-%c", option->letter);
        output_raw(") choices='");
        put_choices(option->choices);
        cli_line(STYLE_PLAIN, "' paths=%s value=true ;;&", takes_path(option) ? "true" : "false");
    }
}

static void put_bash_command(const struct command *command)
{
    cli_print(STYLE_PLAIN, "    %s) options='", command ? command->name : "''");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (command_takes(command, option))
            cli_print(STYLE_PLAIN, "--%s ", option->name);
    }
    output_raw("' first='");
    put_choices(command ? command->first_words : "command");
    output_raw("' ;;\n");
}

void completions_print_bash(void)
{
    output_raw(
        "# shellcheck shell=bash\n"
        "_dunelog() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
        "    local command='' count=0 options='' first='' choices='' paths=true value=false i\n"
        "    if [[ $word == = ]]; then\n"
        "        word=''\n"
        "    elif [[ $before == = ]]; then\n"
        "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    fi\n"
        "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
        "        case ${COMP_WORDS[i]} in\n"
        "        =");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (option->value && !option->twin) {
            output_raw(" | ");
            put_flags(option, " | ");
        }
    }
    output_raw(") [[ ${COMP_WORDS[i + 1]} == = ]] || i=$((i + 1)) ;;\n"
               "        -?*) ;;\n"
               "        *) command=${command:-${COMP_WORDS[i]}} count=$((count + 1)) ;;\n"
               "        esac\n"
               "    done\n"
               "    case $command in\n");
    put_bash_command(NULL);
    for (size_t i = 0; commands[i]; i++)
        put_bash_command(commands[i]);
    output_raw("    esac\n"
               "    case $command:$before in\n");
    put_bash_values();
    output_raw("    esac\n"
               "    if ! $value && [[ $word == -* ]]; then\n"
               "        choices=$options paths=false\n"
               "    elif ! $value && ((count <= 1)) && [[ -n $first ]]; then\n"
               "        choices=$first paths=false\n"
               "    fi\n"
               "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
               "    if $paths; then compopt -o default 2>/dev/null; fi\n"
               "    return 0\n"
               "}\n"
               "complete -F _dunelog dunelog\n");
}

/* ---- zsh ---- */

static void put_zsh_options(const struct command *command)
{
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (!command_takes(command, option))
            continue;
        output_raw(option->letter ? " \\\n        '*'{" : " \\\n        '*'");
        put_flags(option, option->value ? "+," : ",");
        cli_print(STYLE_PLAIN, "%s%s'[", option->value ? "=" : "", option->letter ? "}" : "");
        put_quoted(option->help, "[]:\\");
        output_byte(']');
        if (option->value)
            cli_print(STYLE_PLAIN, ":%s:", option->value);
        if (option->choices) {
            output_raw("{compadd -- ");
            put_choices(option->choices);
            output_raw(takes_path(option) ? " || _files}" : "}");
        } else if (takes_path(option)) {
            output_raw("_files");
        }
        output_byte('\'');
    }
}

void completions_print_zsh(void)
{
    output_raw("#compdef dunelog\n"
               "local curcontext=$curcontext state state_descr line\n"
               "local -A opt_args\n"
               "local -a names=(\n");
    for (size_t i = 0; commands[i]; i++) {
        cli_print(STYLE_PLAIN, "    '%s:", commands[i]->name);
        put_quoted(commands[i]->summary, "");
        output_raw("'\n");
    }
    output_raw(")\n_arguments -C");
    put_zsh_options(NULL);
    output_raw(
        " \\\n        '(-)1:command:{_describe command names}' '(-)*:: :->arguments' && return\n"
        "[[ $state == arguments ]] && case $words[1] in\n");
    for (size_t i = 0; commands[i]; i++) {
        cli_print(STYLE_PLAIN, "    %s) _arguments", commands[i]->name);
        put_zsh_options(commands[i]);
        if (commands[i]->first_words) {
            output_raw(" \\\n        '1:name:(");
            put_choices(commands[i]->first_words);
            output_raw(")'");
        }
        output_raw(" '*:file:_files' ;;\n");
    }
    output_raw("esac\n");
}

/* ---- fish ---- */

static void put_fish_option(const struct command *command, const struct cli_option *option)
{
    output_raw("complete -c dunelog");
    if (command)
        cli_print(STYLE_PLAIN, " -n '__dunelog_words %s'", command->name);
    cli_print(STYLE_PLAIN, " -l %s", option->name);
    if (option->letter)
        cli_print(STYLE_PLAIN, " -s %c", option->letter);
    if (option->value)
        output_raw(takes_path(option) ? " -r -F" : " -x");
    if (option->choices) {
        output_raw(" -a '");
        put_choices(option->choices);
        output_byte('\'');
    }
    output_raw(" -d '");
    put_quoted(option->help, "\\");
    output_raw("'\n");
}

static void put_fish_command(const struct command *command)
{
    cli_print(STYLE_PLAIN, "complete -c dunelog -n '__dunelog_words \"\"' -f -a %s -d '",
              command->name);
    put_quoted(command->summary, "\\");
    output_raw("'\n");
    if (command->first_words) {
        cli_print(STYLE_PLAIN, "complete -c dunelog -n '__dunelog_words %s 1' -f -a '",
                  command->name);
        put_choices(command->first_words);
        output_raw("'\n");
    }
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (!option->general && command_takes(command, option))
            put_fish_option(command, option);
    }
}

void completions_print_fish(void)
{
    output_raw(
        "# Whether the command is `name` and, if `count` is given, that many words are typed.\n"
        "function __dunelog_words -a name count\n"
        "    argparse -i");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (option->twin)
            continue;
        output_byte(' ');
        if (option->letter)
            cli_print(STYLE_PLAIN, "%c/", option->letter);
        cli_print(STYLE_PLAIN, "%s%s", option->name, option->value ? "=" : "");
    }
    output_raw(" -- (commandline -opc)[2..] x 2>/dev/null; or return\n"
               "    test \"$argv[-1]\" = x; and set -e argv[-1]\n"
               "    test \"$argv[1]\" = \"$name\"; or return\n"
               "    test -z \"$count\"; or test (count $argv) -eq \"$count\"\n"
               "end\n");
    for (const struct cli_option *option = cli_options(); option->name; option++) {
        if (option->general)
            put_fish_option(NULL, option);
    }
    for (size_t i = 0; commands[i]; i++)
        put_fish_command(commands[i]);
}
