#include "replay/ingest/unknown_ruleset.h"

#include "core/base/spelling.h"
#include "replay/games/rulesets.h"

void remark_unknown_ruleset(dunelog_request *request, const char *game, const char *name)
{
    if (!name || ruleset_builtin_find(name) >= 0)
        return;
    struct answers answers;
    struct error ignored;
    bool found = false;
    if (ruleset_find_stored(request->ledger->store, name, &answers, &found, &ignored) !=
            STATUS_OK ||
        found)
        return;
    struct suggestion suggestion = suggestion_start(name, strlen(name));
    for (size_t i = 0; ruleset_builtin_name(i); i++)
        suggestion_offer(&suggestion, ruleset_builtin_name(i));
    request_remark(request,
                   "game `%s` names the unknown ruleset `%s`%s%s%s, so it cannot be judged without "
                   "{--rules} until `dunelog rules add FILE` stores that name",
                   error_excerpt_of(game).text, error_excerpt_of(name).text,
                   suggestion.word ? " (did you mean `" : "",
                   suggestion.word ? suggestion.word : "", suggestion.word ? "`?)" : "");
}
