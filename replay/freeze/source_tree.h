/* The hash of a git work tree: every file that git tracks or would track, as it lies on the disk.
 * It is the "frozen tree" of the Quintine/Dune engine, so its bytes are not ours to choose. */
#ifndef REPLAY_FREEZE_SOURCE_TREE_H
#define REPLAY_FREEZE_SOURCE_TREE_H

#include "core/base/error.h"
#include "log/hash/sha256.h"

struct source_tree {
    struct sha tree;
    int64_t files;
    char commit[2 * SHA_BYTES + 1]; /* HEAD, or "" if there is none; no part of the hash */
};

/* Runs `git`, found by $PATH, without a shell. */
enum status source_tree_hash(struct source_tree *source, const char *folder, struct error *error);

#endif
