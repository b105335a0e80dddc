/* Keeps docs/rules.md in step with the tables. A failure says what the page should hold. */
#include <stdio.h>

#include "core/rules/catalogue.h"
#include "core/ruleset.h"
#include "core/worlds.h"
#include "tests/support/test.h"

/* In the order of the page's columns. */
static const char *const rulesets[] = {"standard", "publisher", "treachery-online", "dunebot"};

/* The text under a heading, up to the next one. */
static const char *section(const char *heading)
{
    const char *start = strstr(test_read(TEST_ROOT "/docs/rules.md", NULL), heading);
    EXPECT(start, "the page has no heading %s", heading);
    const char *end = strstr(start, "\n#");
    return test_format("%.*s", (int)(end ? (size_t)(end - start) : strlen(start)), start);
}

/* The table row whose first cell is that name, or NULL. */
static const char *row_of(const char *text, const char *name)
{
    const char *row = strstr(text, test_format("\n| `%s` |", name));
    return row ? test_format("%.*s", (int)strcspn(row + 1, "\n"), row + 1) : NULL;
}

static int named_rows(const char *text)
{
    int count = 0;
    while ((text = strstr(text + 1, "\n| `")) != NULL)
        count++;
    return count;
}

static const char *cell(const char *text)
{
    return text ? test_format(" %s |", text) : " |";
}

static void expect_ending(const char *text, const char *name, const char *ending)
{
    const char *row = row_of(text, name);
    EXPECT(row && strlen(row) >= strlen(ending) &&
               strcmp(row + strlen(row) - strlen(ending), ending) == 0,
           "the row of `%s` should end: %s", name, ending);
}

static const char *cited(const struct rule *rule)
{
    const char *text = "";
    for (int i = 0; i < MOST_AUTHORITIES && rule->authorities[i].kind; i++) {
        const struct authority *one = &rule->authorities[i];
        text = test_format("%s%s*%s:* %s%s%s", text, i ? "; " : "", authority_words[one->kind],
                           one->title, one->pages ? ", " : "", one->pages ? one->pages : "");
    }
    return text;
}

/* Each rule is there with its words and its authority, which none lacks; and no other is. */
TEST(each_rule_has_its_authority)
{
    const char *text = section("## Rules and their authority");
    int wrong = 0;
    for (int id = NO_RULE + 1; id < RULE_SLOTS; id++) {
        const struct rule *rule = &rules[id];
        const char *question = rule->question == NO_QUESTION
                                   ? NULL
                                   : test_format("`%s`", questions[rule->question].key);
        const char *name = rule_names.words[id];
        const char *row = test_format("| `%s` |%s%s%s", name, cell(rule->says), cell(cited(rule)),
                                      cell(question));
        if (!row_of(text, name) || strcmp(row_of(text, name), row) != 0) {
            fprintf(stderr, "%s\n", row);
            wrong++;
        }
    }
    EXPECT(!wrong, "docs/rules.md should have the %d rows above", wrong);
    ck_assert_int_eq(named_rows(text), RULE_SLOTS - 1);
}

/* The cells for what the built-in rulesets answer; `usual` tells whether they all agree. */
static const char *ruleset_cells(int question, bool *usual)
{
    const char *cells = "|";
    *usual = true;
    for (size_t i = 0; i < LENGTH(rulesets); i++) {
        struct answers answers;
        struct error error;
        ck_assert_int_eq(
            ruleset_builtin((size_t)ruleset_builtin_find(rulesets[i]), &answers, &error),
            STATUS_OK);
        int32_t answer = answers.to[question];
        bool same = answer == questions[question].standard;
        const char *quote = questions[question].answer_count ? "`" : "";
        const char *word =
            answer == ANSWER_OPEN
                ? "?"
                : test_format("%s%s%s", quote, answer_word(question, answer).text, quote);
        cells = test_format("%s%s", cells, cell(i > 0 && same ? NULL : word));
        *usual &= same;
    }
    ck_assert_ptr_null(ruleset_builtin_name(LENGTH(rulesets)));
    return cells;
}

/* Each question is there with each of its answers, and with what each built-in ruleset says. */
TEST(each_question_has_its_answers)
{
    const char *choices = section("## Questions");
    const char *numbers = section("### Numbers");
    int count = 0;
    for (int question = 0; question < QUESTION_COUNT; question++) {
        const struct question *asked = &questions[question];
        bool usual = false;
        const char *cells = ruleset_cells(question, &usual);
        if (question >= Q_FIRST_FREE_RATE && usual)
            continue;
        expect_ending(asked->answer_count ? choices : numbers, asked->key, cells);
        for (int i = 0; i < asked->answer_count; i++) {
            const char *row = row_of(choices, asked->key);
            const char *word = test_format("`%s`", answer_word(question, asked->answers[i]).text);
            const char *at = strstr(row, word);
            EXPECT(at && strlen(at) > strlen(cells), "`%s` should explain %s", asked->key, word);
        }
        count += asked->answer_count > 0;
    }
    ck_assert_int_eq(named_rows(choices), count);
}

/* Each world is there with its numbers. */
TEST(each_world_has_its_numbers)
{
    const char *text = section("## Worlds");
    FOR_EACH_BIT (world, ALL_WORLDS) {
        const struct world_facts *facts = &world_facts[world];
        expect_ending(
            text, place_names.words[world],
            test_format("| `%s` | %d | %d | %d | %d | %d |", faction_names.words[facts->native],
                        questions[Q_HIGH(world)].standard, questions[Q_SPICE(world)].standard,
                        facts->bonus_high, facts->bonus_low,
                        questions[Q_FREE_RATE(facts->native)].standard));
    }
}

/* Each effect of a world and each reason for a receipt has its row, and each power is named. */
TEST(each_name_is_explained)
{
    const char *effects = section("### Effects");
    for (int effect = 0; effect < world_effect_names.count; effect++)
        expect_ending(effects, world_effect_names.words[effect], "|");
    ck_assert_int_eq(named_rows(effects), world_effect_names.count);
    FOR_EACH_BIT (reason, reason_names.allowed)
        expect_ending(section("## Receipts"), reason_names.words[reason], "|");
    FOR_EACH_BIT (power, power_names.allowed) {
        const char *word = test_format("`%s`", power_names.words[power]);
        EXPECT(row_of(section("## Powers"), power_names.words[power]), "%s is missing", word);
    }
}
