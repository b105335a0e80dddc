#include "log/formats/json/json_tape.h"

#include <stdio.h>
#include <stdlib.h>

static int stop(struct json_tape *tape, const char *problem)
{
    snprintf(tape->parser.problem, sizeof tape->parser.problem, "%s", problem);
    return false;
}

static int stop_for_memory(struct json_tape *tape)
{
    tape->out_of_memory = true;
    return false;
}

static inline int add(struct json_tape *tape, enum json_kind kind, const char *bytes, size_t size)
{
    if (tape->depth == 0 && kind != JSON_OBJECT)
        return stop(tape, "expected an event, which is an object");
    if (!ARRAY_RESERVE(tape->tokens, tape->capacity, tape->count + 1))
        return stop_for_memory(tape);
    tape->tokens[tape->count++] = (struct json_token){bytes, (uint32_t)size, kind};
    return true;
}

/* A text that had escapes, or began in an earlier piece, comes in a buffer that yajl uses again. */
static inline int add_text(struct json_tape *tape, enum json_kind kind, const char *bytes,
                           size_t size)
{
    if ((uintptr_t)bytes - (uintptr_t)tape->piece.bytes >= tape->piece.size)
        bytes = arena_text(&tape->copies, bytes, size);
    return bytes ? add(tape, kind, bytes, size) : stop_for_memory(tape);
}

static int on_null(void *context)
{
    return add(context, JSON_NULL, "null", strlen("null"));
}

static int on_boolean(void *context, int value)
{
    const char *word = value ? "true" : "false";
    return add(context, value ? JSON_TRUE : JSON_FALSE, word, strlen(word));
}

static int on_number(void *context, const char *bytes, size_t size)
{
    return add_text(context, JSON_NUMBER, bytes, size);
}

static int on_string(void *context, const unsigned char *bytes, size_t size)
{
    return add_text(context, JSON_STRING, (const char *)bytes, size);
}

static int open_list(struct json_tape *tape, enum json_kind kind)
{
    if (tape->depth == LIMIT_NESTING || tape->arrays > LIMIT_NESTING) {
        snprintf(tape->parser.problem, sizeof tape->parser.problem,
                 "the nesting is past the limit of %d", LIMIT_NESTING);
        return false;
    }
    const char *start = NULL;
    if (tape->depth == 0 && kind == JSON_ARRAY) {
        tape->arrays++;
        return true;
    }
    if (tape->depth == 0)
        start = tape->piece.bytes + yajl_get_bytes_consumed(tape->parser.handle) - 1;
    if (!add(tape, kind, start, 0))
        return false;
    tape->open[tape->depth++] = (uint32_t)tape->count - 1;
    return true;
}

static int on_object(void *context)
{
    return open_list(context, JSON_OBJECT);
}

static int on_array(void *context)
{
    return open_list(context, JSON_ARRAY);
}

static int on_close(void *context)
{
    struct json_tape *tape = context;
    if (tape->depth == 0) {
        tape->arrays--;
        return true;
    }
    uint32_t opened = tape->open[--tape->depth];
    tape->tokens[opened].size = (uint32_t)tape->count - opened - 1;
    if (tape->depth == 0)
        tape->whole = tape->count;
    return true;
}

/* A parser that starts again after an error is first led into the array that was open. */
static bool start_parser(struct json_tape *tape)
{
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_string,
                                             on_close,  on_array,   on_close};
    size_t arrays = tape->arrays < LIMIT_NESTING ? tape->arrays : 0;
    tape->arrays = 0;
    bool started = json_parser_open(&tape->parser, &callbacks, tape, JSON_SEVERAL);
    while (started && arrays-- > 0)
        started = json_parser_feed(&tape->parser, "[", 1) == JSON_FED;
    return started;
}

enum json_outcome json_tape_feed(struct json_tape *tape, struct span piece)
{
    if (!tape->parser.handle && !start_parser(tape))
        return JSON_NO_MEMORY;
    tape->piece = piece;
    enum json_outcome outcome = json_parser_feed(&tape->parser, piece.bytes, piece.size);
    if (outcome == JSON_STOPPED)
        return tape->out_of_memory ? JSON_NO_MEMORY : JSON_MALFORMED;
    return outcome;
}

bool json_tape_keep(struct json_tape *tape)
{
    size_t dropped = tape->whole;
    tape->count -= dropped;
    tape->taken = tape->whole = 0;
    if (dropped > 0 || tape->count == 0)
        tape->kept = 0;
    if (tape->count == 0) {
        if (tape->copies.chunks)
            arena_clear(&tape->copies);
        return true;
    }
    struct arena old = {0};
    if (dropped > 0) {
        memmove(tape->tokens, tape->tokens + dropped, tape->count * sizeof *tape->tokens);
        for (size_t i = 0; i < tape->depth; i++)
            tape->open[i] -= (uint32_t)dropped;
        old = tape->copies;
        tape->copies = (struct arena){0};
    }
    bool copied = true;
    for (; copied && tape->kept < tape->count; tape->kept++) {
        struct json_token *token = &tape->tokens[tape->kept];
        if (token->kind == JSON_NUMBER || token->kind == JSON_STRING) {
            token->bytes = arena_text(&tape->copies, token->bytes, token->size);
            copied = token->bytes != NULL;
        }
    }
    arena_free(&old);
    return copied;
}

void json_tape_reset(struct json_tape *tape)
{
    json_parser_close(&tape->parser);
    tape->count = tape->taken = tape->whole = tape->kept = tape->depth = 0;
}

void json_tape_free(struct json_tape *tape)
{
    json_parser_close(&tape->parser);
    free(tape->tokens);
    arena_free(&tape->copies);
}
