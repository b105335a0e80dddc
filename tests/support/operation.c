#include "tests/support/operation.h"

#include <inttypes.h>

#include "core/base/memory.h"
#include "tests/support/test.h"

struct collector {
    char **columns;
    struct buffer rows, problems, output;
};

static struct arena kept;

/* The words of a text, ended by NULL. */
static char **split(const char *text)
{
    size_t size = text ? strlen(text) : 0;
    char *copy = arena_text(&kept, text ? text : "", size);
    char **words = arena_allocate(&kept, (size / 2 + 2) * sizeof *words);
    ck_assert(copy && words);
    char *rest = NULL;
    for (size_t i = 0; (words[i] = strtok_r(i == 0 ? copy : NULL, " ", &rest)) != NULL;)
        i++;
    return words;
}

static void add_value(struct buffer *line, const dunelog_row *row, const char *column)
{
    switch (dunelog_row_type(row, column)) {
    case DUNELOG_NUMBER:
        buffer_format(line, "%" PRId64, dunelog_row_number(row, column));
        break;
    case DUNELOG_AND_A_HALF:
        buffer_format(line, "%.1f", (double)dunelog_row_number(row, column) + 0.5);
        break;
    case DUNELOG_BOOLEAN:
        buffer_add_text(line, dunelog_row_number(row, column) ? "true" : "false");
        break;
    case DUNELOG_TEXT:
        buffer_add_text(line, dunelog_row_text(row, column));
        break;
    case DUNELOG_LIST:
        buffer_add_text(line, dunelog_row_item(row, column, 0) ? "" : "[]");
        for (size_t i = 0; dunelog_row_item(row, column, i); i++)
            buffer_format(line, "%s%s", i > 0 ? "," : "", dunelog_row_item(row, column, i));
        break;
    default:
        buffer_add_byte(line, '-');
    }
}

static bool has_column(const dunelog_row *row, const char *column)
{
    for (size_t i = 0; dunelog_row_column(row, i); i++) {
        if (strcmp(dunelog_row_column(row, i), column) == 0)
            return true;
    }
    return false;
}

static int collect_row(void *context, const dunelog_row *row)
{
    struct collector *collector = context;
    for (size_t i = 0;; i++) {
        const char *column =
            collector->columns[0] ? collector->columns[i] : dunelog_row_column(row, i);
        if (!column)
            break;
        EXPECT(has_column(row, column), "the rows have no column %s", column);
        buffer_add_text(&collector->rows, i > 0 ? " " : "");
        add_value(&collector->rows, row, column);
    }
    buffer_add_byte(&collector->rows, '\n');
    return 0;
}

static int collect_output(void *context, const void *bytes, size_t size)
{
    buffer_add(context, bytes, size);
    return 0;
}

static void collect_problem(void *context, int status, const char *message)
{
    (void)status;
    buffer_format(context, "%s\n", message);
}

static const char *keep(struct buffer *buffer)
{
    const char *text = arena_text(&kept, buffer_text(buffer), buffer->size);
    ck_assert(text && !buffer->failed);
    buffer_free(buffer);
    return text;
}

static void prepare(dunelog_request *request, const struct operation *operation)
{
    int status = DUNELOG_OK;
    if (operation->text)
        status |=
            dunelog_request_add_bytes(request, "text", operation->text, strlen(operation->text));
    for (char **target = split(operation->targets); *target; target++)
        status |= dunelog_request_add_target(request, *target);
    ck_assert_int_eq(status, DUNELOG_OK);
    for (char **option = split(operation->options); *option; option++) {
        char *value = *option;
        const char *name = strsep(&value, "=");
        EXPECT(dunelog_request_set(request, name, value) == DUNELOG_OK, "%s",
               dunelog_request_message(request));
    }
}

struct outcome run_operation(struct operation operation)
{
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    ck_assert_int_eq(dunelog_request_new(&request, ledger), DUNELOG_OK);
    prepare(request, &operation);

    struct collector collector = {.columns = split(operation.columns)};
    dunelog_request_on_row(request, collect_row, &collector);
    dunelog_request_on_output(request, collect_output, &collector.output);
    dunelog_request_on_problem(request, collect_problem, &collector.problems);
    struct outcome outcome = {0};
    outcome.status = operation.plain ? operation.plain(request)
                                     : operation.with_argument(request, operation.argument);
    dunelog_request_free(request);
    dunelog_close(ledger);

    outcome.output_size = collector.output.size;
    outcome.output = keep(&collector.output);
    outcome.rows = keep(&collector.rows);
    outcome.problems = keep(&collector.problems);
    return outcome;
}
