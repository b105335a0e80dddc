/* What each line of a manifest says. replay/freeze/manifest_read.c holds the lines together. Errors
 * here say neither the file nor the line. */
#ifndef REPLAY_FREEZE_MANIFEST_PARSE_H
#define REPLAY_FREEZE_MANIFEST_PARSE_H

#include "log/formats/json/json.h"
#include "replay/freeze/manifest.h"

#define MANIFEST_EDITED "the manifest was edited or damaged"

enum status manifest_parse_header(struct manifest *manifest, const struct json *header,
                                  struct error *error);

/* The start of a game's line. The id is the JSON's. */
enum status manifest_parse_entry(const struct manifest *manifest, const struct json *start,
                                 struct manifest_entry *entry, struct error *error);

#endif
