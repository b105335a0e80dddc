/* Stands in for inih, of which there is no build for WebAssembly to install. It does only what
 * core/ruleset_parse.c leaves to it: that hands over tidy lines, and reads the values itself. */
#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 200, SECTION_BYTES = 50 }; /* as in inih */

/* The first of those marks, unless a comment starts before it. */
static char *find_mark(char *text, const char *marks)
{
    for (char *at = text; *at; at++) {
        if (strchr(marks, *at))
            return at;
        if (*at == ';' && at > text && isspace((unsigned char)at[-1]))
            break;
    }
    return NULL;
}

int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user)
{
    char line[LINE_BYTES];
    char section[SECTION_BYTES] = "";
    for (int number = 1; reader(line, LINE_BYTES, stream); number++) {
        if (strchr(";#", line[0]))
            continue;
        char *mark = find_mark(line, line[0] == '[' ? "]" : "=:");
        if (!mark && line[0] == '[')
            return number;
        if (!mark)
            continue; /* the reader refuses a line that gave no key */
        if (line[0] == '[') {
            snprintf(section, sizeof section, "%.*s", (int)(mark - line - 1), line + 1);
            continue;
        }
        char *end = mark;
        while (end > line && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        if (!handler(user, section, line, mark + 1))
            return number;
    }
    return 0;
}
