/* Stands in for inih, of which there is no build for WebAssembly to install. It does only what
 * core/ruleset_parse.c leaves to it: that hands over tidy lines, and reads the values itself. */
#include <ctype.h>
#include <ini.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 200, SECTION_BYTES = 50 }; /* as in inih */

/* The first of those marks, unless a comment starts before it. */
static char *find_mark(char *line, const char *marks)
{
    for (char *at = line; *at; at++) {
        if (strchr(marks, *at))
            return at;
        if (*at == ';' && at > line && isspace((unsigned char)at[-1]))
            break;
    }
    return NULL;
}

/* Gives the number of the first bad line, or 0. */
int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user)
{
    char line[LINE_BYTES];
    char section[SECTION_BYTES] = "";
    int bad = 0;
    for (int number = 1; reader(line, LINE_BYTES, stream); number++) {
        if (strchr(";#", line[0]))
            continue;
        char *mark = find_mark(line, line[0] == '[' ? "]" : "=:");
        bool is_good = mark != NULL;
        if (mark && line[0] == '[') {
            snprintf(section, sizeof section, "%.*s", (int)(mark - line - 1), line + 1);
        } else if (mark) {
            char *end = mark;
            while (end > line && isspace((unsigned char)end[-1]))
                end--;
            *end = '\0';
            is_good = handler(user, section, line, mark + 1) != 0;
        }
        if (!is_good && bad == 0)
            bad = number;
    }
    return bad;
}
