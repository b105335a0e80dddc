/* What the codec assumes of the table of events, and the page that publishes the table's numbers.
 */
#include <stdio.h>

#include "core/event_table.h"
#include "tests/support/test.h"

enum { MOST_SETS = 64 };

static void check_fields(const struct record *record, bool is_row)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const struct field *field = &record->fields[i];
        EXPECT(field->tag > (i > 0 ? field[-1].tag : 0) && field->tag < TAG_SLOTS,
               "the tag of `%s` does not ascend", field->name);
        EXPECT(!is_row || field->tag == i + 1, "a row's `%s` is not at its tag", field->name);
        EXPECT(field->least >= INT8_MIN, "`%s` may be too low", field->name);
        EXPECT(field->kind != FIELD_MAP || field->record->field_count == 2, "`%s`", field->name);
        if (field->record)
            check_fields(field->record, true);
    }
}

/* Tags ascend, a row's have no gaps, no number is below -128, and each event ends with the
 * envelope.
 */
TEST(the_table_suits_the_codec)
{
    for (int type = 1; type < EVENT_SLOTS; type++) {
        const struct record *record = &event_records[type];
        check_fields(record, false);
        ck_assert_int_eq(record->fields[record->field_count - ENVELOPE_FIELDS].tag, TAG_EXEMPT);
    }
}

struct page {
    const char *text;
    const char *type; /* whose line is being made */
    const struct names *sets[MOST_SETS];
    const char *set_names[MOST_SETS];
    size_t set_count;
    struct buffer line;
    int missing;
};

/* A set of names goes by the first field that holds it, for which this gives the field's name. */
static const char *set_name(struct page *page, const struct field *field)
{
    for (size_t i = 0; i < page->set_count; i++) {
        if (page->sets[i]->words == field->names->words)
            return page->set_names[i];
    }
    page->set_names[page->set_count] = test_format("%s.%s", page->type, field->name);
    page->sets[page->set_count++] = field->names;
    return field->name;
}

static void describe(struct page *page, const struct field *fields, size_t count)
{
    static const char *const kinds[FIELD_EVENT + 1] = {
        [FIELD_NUMBER] = "number", [FIELD_MAYBE] = "optional number",
        [FIELD_FLAG] = "true",     [FIELD_FLAG_ON] = "false",
        [FIELD_TEXT] = "text",     [FIELD_FACTIONS] = "factions",
        [FIELD_ROWS] = "rows",     [FIELD_MAP] = "map",
        [FIELD_EVENT] = "event",   [FIELD_MAYBE_FLAG] = "true or false"};
    for (const struct field *field = fields; field < fields + count; field++) {
        const char *kind = field->kind == FIELD_NAME || field->kind == FIELD_PLACE
                               ? set_name(page, field)
                               : kinds[field->kind];
        buffer_format(&page->line, "%s%d `%s`", field > fields ? ", " : "", field->tag,
                      field->name);
        if (strcmp(kind, field->name) != 0)
            buffer_format(&page->line, " %s", kind);
        if (field->record) {
            buffer_add_text(&page->line, " of (");
            describe(page, field->record->fields, field->record->field_count);
            buffer_add_byte(&page->line, ')');
        }
    }
}

static void expect_line(struct page *page)
{
    buffer_add_text(&page->line, " |\n");
    if (!strstr(page->text, buffer_text(&page->line))) {
        fputs(buffer_text(&page->line), stderr);
        page->missing++;
    }
    buffer_clear(&page->line);
}

/* docs/frozen.md has a line for each type with its tags, and for each set of names with its
 * numbers. So a number that changes fails here, and a new one prints the line to put there. */
TEST(the_page_has_every_number)
{
    struct page page = {.text = test_read(TEST_ROOT "/docs/frozen.md", NULL),
                        .sets = {&faction_names, &place_names, &territory_names},
                        .set_names = {"faction", "place", "territory"},
                        .set_count = 3};
    for (int type = 1; type < EVENT_SLOTS; type++) {
        const struct record *record = &event_records[type];
        page.type = event_type_names.words[type];
        buffer_format(&page.line, "| %d | `%s` | ", type, page.type);
        describe(&page, record->fields, record->field_count - ENVELOPE_FIELDS);
        expect_line(&page);
    }
    const struct field *envelope = event_records[EVENT_CHOAM_INCOME].fields;
    buffer_add_text(&page.line, "| | any | ");
    describe(&page, envelope, ENVELOPE_FIELDS);
    expect_line(&page);

    for (size_t i = 0; i < page.set_count; i++) {
        buffer_format(&page.line, "| %s |", page.set_names[i]);
        for (int number = 0; number < page.sets[i]->count; number++) {
            if (page.sets[i]->words[number])
                buffer_format(&page.line, " %d `%s`", number, page.sets[i]->words[number]);
        }
        expect_line(&page);
    }
    ck_assert_msg(page.missing == 0, "docs/frozen.md lacks the %d lines above", page.missing);
    buffer_free(&page.line);
}
