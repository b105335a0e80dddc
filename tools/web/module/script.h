/* What the module imports, as imports.txt lists it. tools/web/src/library/ defines each. */
#ifndef TOOLS_WEB_MODULE_SCRIPT_H
#define TOOLS_WEB_MODULE_SCRIPT_H

#include <stdbool.h>
#include <stddef.h>

void script_output(const void *bytes, size_t size);
void script_problem(int status, const char *message);
void script_progress(double done, double total);

/* A digest is known by the address of its state. */
void script_digest_begin(const void *state);
void script_digest_add(const void *state, const void *bytes, size_t size);
void script_digest_end(const void *state, unsigned char *digest);

/* False unless that file holds an Ed25519 key in PEM form. */
bool script_read_key(const char *path, unsigned char *public_part);
bool script_signed(const unsigned char *key, const unsigned char *signature, const char *text);

#endif
