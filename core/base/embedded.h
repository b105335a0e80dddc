/* Files that the build compiles in, so that nothing needs to be installed beside the program. */
#ifndef CORE_BASE_EMBEDDED_H
#define CORE_BASE_EMBEDDED_H

/* A table of these is sorted by file name and ends with a NULL name. */
struct embedded_file {
    const char *name; /* without its folder and ending */
    const char *text;
};

/* The INI files of core/rulesets. */
extern const struct embedded_file built_in_rulesets[];

#endif
