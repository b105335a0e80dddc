/* A line's `type` picks its definition by if and then, not by oneOf, so that a validator's message
 * is about the one event that was meant. */
#include "log/formats/json/schema.h"

#include "log/formats/fields.h"
#include "log/formats/json/json.h"

static void write_record(struct buffer *out, const struct record *record, const char *type,
                         int indent);

static void write_words(struct buffer *out, const struct names *names, uint64_t set)
{
    for (; set != 0; set &= set - 1)
        buffer_format(out, "\"%s\"%s", names->words[__builtin_ctzll(set)],
                      set & (set - 1) ? ", " : "");
}

static void write_enum(struct buffer *out, const struct names *names, bool or_null)
{
    buffer_add_text(out, "\"enum\": [");
    write_words(out, names, names->allowed);
    buffer_add_text(out, or_null ? ", null]" : "]");
}

static void write_type(struct buffer *out, const char *type, bool or_null)
{
    buffer_format(out, or_null ? "\"type\": [\"%s\", \"null\"]" : "\"type\": \"%s\"", type);
}

static void write_rule(struct buffer *out, const struct field *field, bool or_null, int indent);

static void write_map_rule(struct buffer *out, const struct field *field, bool or_null, int indent)
{
    const struct field *pair = field->record->fields;
    write_type(out, "object", or_null);
    if (pair[0].kind != FIELD_NAME) {
        buffer_add_text(out, ", \"$ref\": \"#/$defs/answers\"");
        return;
    }
    buffer_add_text(out, ", \"propertyNames\": {");
    write_enum(out, pair[0].names, false);
    buffer_add_text(out, "}, \"additionalProperties\": {");
    write_rule(out, &pair[1], true, indent);
    buffer_add_byte(out, '}');
}

static void write_list_rule(struct buffer *out, const struct field *field, bool or_null, int indent)
{
    write_type(out, "array", or_null);
    buffer_format(out, ", \"minItems\": %d, \"maxItems\": %d, ", field->least, field->most);
    if (field->kind == FIELD_FACTIONS) {
        buffer_add_text(out, "\"uniqueItems\": true, \"items\": {");
        write_enum(out, field->names, false);
        buffer_add_byte(out, '}');
    } else {
        buffer_add_text(out, "\"items\": ");
        write_record(out, field->record, NULL, indent);
    }
}

static void write_rule(struct buffer *out, const struct field *field, bool or_null, int indent)
{
    switch ((enum field_kind)field->kind) {
    case FIELD_NAME:
        write_enum(out, field->names, or_null);
        break;
    case FIELD_PLACE:
        buffer_add_text(out, "\"anyOf\": [{");
        write_enum(out, field->names, or_null);
        buffer_add_text(out, "}, {\"$ref\": \"#/$defs/territory\"}]");
        break;
    case FIELD_NUMBER:
    case FIELD_MAYBE:
        write_type(out, "integer", or_null);
        buffer_format(out, ", \"minimum\": %d, \"maximum\": %d", field->least, field->most);
        break;
    case FIELD_FLAG:
    case FIELD_FLAG_ON:
    case FIELD_MAYBE_FLAG:
        write_type(out, "boolean", or_null);
        break;
    case FIELD_TEXT:
        write_type(out, "string", or_null);
        buffer_format(out, ", \"minLength\": %d, \"maxLength\": %d%s", field->least, field->most,
                      field->tag == TAG_AT ? ", \"format\": \"date-time\"" : "");
        break;
    case FIELD_FACTIONS:
    case FIELD_ROWS:
        write_list_rule(out, field, or_null, indent);
        break;
    case FIELD_MAP:
        write_map_rule(out, field, or_null, indent);
        break;
    case FIELD_EVENT:
        buffer_add_text(out,
                        "\"if\": {\"type\": \"null\"}, \"else\": {\"$ref\": \"#\", "
                        "\"properties\": {\"game\": false, \"seq\": false, \"type\": {\"not\": "
                        "{\"enum\": [\"game\", \"correction\", \"rewind\", \"ruleset\"]}}}}");
        break;
    }
}

static void write_properties(struct buffer *out, const struct record *record, bool first,
                             int indent)
{
    for (size_t i = 0; i < record->field_count; i++, first = false) {
        const struct field *field = &record->fields[i];
        buffer_format(out, "%s\n%*s\"%s\": {\"description\": ", first ? "" : ",", indent, "",
                      field->name);
        json_write_string(out, field->meaning);
        buffer_add_text(out, ", ");
        write_rule(out, field, !(field->flags & FIELD_REQUIRED), indent);
        buffer_add_byte(out, '}');
    }
}

static void write_required(struct buffer *out, const struct record *record, bool first)
{
    for (size_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].flags & FIELD_REQUIRED) {
            buffer_format(out, "%s\"%s\"", first ? "" : ", ", record->fields[i].name);
            first = false;
        }
    }
}

/* `type` is NULL for a row. */
static void write_record(struct buffer *out, const struct record *record, const char *type,
                         int indent)
{
    int inner = indent + 2;
    buffer_format(out, "{\n%*s\"description\": ", inner, "");
    json_write_string(out, record->meaning);
    buffer_format(out, ",\n%*s\"type\": \"object\",\n%*s\"properties\": {", inner, "", inner, "");
    if (type)
        buffer_format(out, "\n%*s\"type\": {\"const\": \"%s\"}", inner + 2, "", type);
    write_properties(out, record, !type, inner + 2);
    if (type && strcmp(type, "ruleset") != 0)
        write_properties(out, &envelope_record, false, inner + 2);
    buffer_format(out, "\n%*s},\n%*s\"required\": [%s", inner, "", inner, "",
                  type ? "\"type\"" : "");
    write_required(out, record, !type);
    buffer_format(out, "],\n%*s", inner, "");
    if (record == &event_records[EVENT_EFFECT]) {
        buffer_add_text(out, "\"if\": {\"properties\": {\"effect\": {\"enum\": [");
        write_words(out, &effect_names, TARGETED_EFFECTS);
        buffer_format(out,
                      "]}}},\n%*s\"then\": {\"required\": [\"target\"], \"properties\": "
                      "{\"target\": {\"type\": \"string\"}}},\n%*s",
                      inner, "", inner, "");
    }
    buffer_format(
        out, "\"patternProperties\": {\"^x_\": true},\n%*s\"additionalProperties\": false\n%*s}",
        inner, "", indent, "");
}

static void write_question(struct buffer *out, int question)
{
    const struct question *asked = &questions[question];
    buffer_format(out, "        \"%s\": {", asked->key);
    if (asked->answer_count == 0) {
        buffer_format(out,
                      "\"type\": [\"integer\", \"string\", \"null\"], \"minimum\": 0, "
                      "\"maximum\": %d, \"pattern\": \"^[0-9]+$\"}",
                      asked->most);
        return;
    }
    buffer_add_text(out, "\"enum\": [");
    for (int i = 0; i < asked->answer_count; i++)
        buffer_format(out, "\"%s\", ", answer_word(question, asked->answers[i]).text);
    buffer_format(out, "\"%s\", null]}", answer_word(question, ANSWER_OPEN).text);
}

static void write_territories(struct buffer *out)
{
    const char *before = "    \"territory\": {\"enum\": [";
    for (int spot = 0; spot < SPOT_SLOTS; spot++) {
        if (is_spot(spot)) {
            buffer_format(out, "%s\"%s\"", before, spot_word(spot).text);
            before = ", ";
        }
    }
    buffer_add_text(out, "]},\n");
}

static const char *type_word(int type)
{
    return type == TYPE_RULESET ? "ruleset" : event_type_names.words[type];
}

void schema_write(struct buffer *out)
{
    buffer_add_text(out, "{\n  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n"
                         "  \"title\": \"One line of a dunelog log\",\n"
                         "  \"type\": \"object\",\n  \"required\": [\"type\"],\n"
                         "  \"properties\": {\"type\": {\"enum\": [");
    write_words(out, &event_type_names, event_type_names.allowed);
    buffer_add_text(out, ", \"ruleset\"]}},\n  \"allOf\": [\n");
    for (int type = EVENT_GAME; type <= TYPE_RULESET; type++)
        buffer_format(out,
                      "    {\"if\": {\"required\": [\"type\"], \"properties\": {\"type\": "
                      "{\"const\": \"%s\"}}}, \"then\": {\"$ref\": \"#/$defs/%s\"}}%s\n",
                      type_word(type), type_word(type), type < TYPE_RULESET ? "," : "");
    buffer_add_text(out, "  ],\n  \"$defs\": {\n");
    struct ruleset_line line;
    for (int type = EVENT_GAME; type <= TYPE_RULESET; type++) {
        buffer_format(out, "    \"%s\": ", type_word(type));
        write_record(out, type == TYPE_RULESET ? ruleset_line_record(&line) : &event_records[type],
                     type_word(type), 4);
        buffer_add_text(out, ",\n");
    }
    write_territories(out);
    buffer_add_text(out, "    \"answers\": {\n      \"properties\": {\n");
    for (int question = 0; question < QUESTION_COUNT; question++) {
        write_question(out, question);
        buffer_add_text(out, question + 1 < QUESTION_COUNT ? ",\n" : "\n");
    }
    buffer_add_text(out, "      },\n      \"additionalProperties\": false\n    }\n  }\n}\n");
}
