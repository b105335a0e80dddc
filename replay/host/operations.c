/* Stands apart since it links every operation, which a program that only audits has no need of. */
#include "replay/api/request.h"

/* cmake/operations.cmake makes it, ended by NULL. */
extern const struct operation_terms *const all_operations[];

int dunelog_takes(const char *operation, const char *option)
{
    const struct operation_terms *const *terms = all_operations;
    while (*terms && strcmp((*terms)->name, operation) != 0)
        terms++;
    return *terms && operation_takes(*terms, option);
}
