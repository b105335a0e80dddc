/* An audit's last line, and its findings as GitHub's annotations. */
#ifndef TOOLS_RENDER_AUDIT_PRINT_H
#define TOOLS_RENDER_AUDIT_PRINT_H

#include "core/base/memory.h"
#include "tools/render/row.h"

struct summary {
    char text[512];
};

struct summary audit_summary(const dunelog_request *request, bool has_baseline, bool needs_end);

/* Only the faults, and what is unresolved or not checked: the last line of `replay`. */
struct summary findings_summary(const dunelog_request *request);

/* Adds a finding as one workflow command of GitHub Actions, with no line ending. */
void audit_annotation(struct buffer *out, const dunelog_row *row);

/* Likewise an error that the request's problem callback has in hand. */
void problem_annotation(struct buffer *out, const dunelog_request *request, const char *message);

#endif
