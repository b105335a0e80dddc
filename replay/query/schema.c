/* The operation `schema`. */
#include "log/formats/json/schema.h"
#include "replay/api/request.h"

OPERATION(schema, "");

int dunelog_schema(dunelog_request *request)
{
    if (!request_start(request, &terms_schema, NULL, 0))
        return DUNELOG_BAD_INPUT;
    struct error error;
    struct buffer schema = {0};
    schema_write(&schema);
    enum status status = schema.failed ? error_memory(&error) : STATUS_OK;
    if (status == STATUS_OK)
        request_output(request, schema.bytes, schema.size);
    buffer_free(&schema);
    return request_end(request, status, &error);
}
