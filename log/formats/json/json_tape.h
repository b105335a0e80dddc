/* JSON events as flat lists of tokens. One yajl handle serves a whole input, and its callbacks only
 * note where each token lies, so a field may come before its `type` at no cost and nothing is
 * allocated for an event. Arrays around the events leave no token. */
#ifndef LOG_FORMATS_JSON_JSON_TAPE_H
#define LOG_FORMATS_JSON_JSON_TAPE_H

#include "core/limits.h"
#include "log/formats/json/json.h"
#include "log/io/input.h"

/* An object's members follow it as a string, then a value. */
struct json_token {
    const char *bytes; /* of an event's own object, its `{`; of other lists, NULL */
    uint32_t size;     /* bytes; of an array or object, the tokens that it holds at any depth */
    enum json_kind kind;
};

static inline const struct json_token *token_after(const struct json_token *token)
{
    return token + 1 + (token->kind >= JSON_ARRAY ? token->size : 0);
}

static inline struct span token_text(const struct json_token *token)
{
    return (struct span){token->bytes, token->size};
}

/* Starts as all zeros. */
struct json_tape {
    struct json_parser parser;
    struct json_token *tokens;
    size_t count, capacity;
    size_t taken, whole; /* the tokens of events that were handed out, and that are complete */
    size_t kept;         /* the tokens that no longer point into a piece */
    struct arena copies;

    struct span piece;
    size_t arrays; /* that are open around the events */
    size_t depth;  /* inside an event */
    uint32_t open[LIMIT_NESTING];
    bool out_of_memory;
};

/* Parses a piece, which must hold until its events are taken and json_tape_keep is called. If it is
 * JSON_MALFORMED, `parser` says why, and the events before that place can still be taken. */
enum json_outcome json_tape_feed(struct json_tape *tape, struct span piece);

/* The next complete event, or NULL. */
static inline const struct json_token *json_tape_take(struct json_tape *tape)
{
    if (tape->taken == tape->whole)
        return NULL;
    const struct json_token *event = tape->tokens + tape->taken;
    tape->taken += 1 + event->size;
    return event;
}

/* Drops the events taken, and copies what an unfinished one has of the piece. */
bool json_tape_keep(struct json_tape *tape);

/* Forgets an unfinished event and the parser's state, but not `arrays`. */
void json_tape_reset(struct json_tape *tape);

void json_tape_free(struct json_tape *tape);

#endif
