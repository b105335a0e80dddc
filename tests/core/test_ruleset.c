/* Rulesets as text: INI, the built-in ones, and the canonical form. */
#include <stdio.h>

#include "core/base/utf8.h"
#include "core/ruleset.h"
#include "tests/support/test.h"

static const char *canonical(const struct answers *answers)
{
    struct buffer text = {0};
    ruleset_write(answers, &text);
    const char *kept = test_format("%s", buffer_text(&text));
    buffer_free(&text);
    return kept;
}

/* The canonical form of what a text says, or its error. */
static const char *parsed(const char *text)
{
    struct ruleset_file file;
    struct error error;
    if (ruleset_parse("house.ini", text, strlen(text), &file, &error) != STATUS_OK)
        return test_format("%s", error.message);
    struct answers answers;
    answers_standard(&answers);
    answers_overlay(&answers, &file.answers);
    return canonical(&answers);
}

static const char *const spellings[] = {
    "[world.caladan]\nspice = 5\n",
    "[world]\ncaladan.spice = 5",
    "world.caladan.spice=5\n",
    "[revival]\nworld.caladan.spice = 5\n",
    "  [WORLD.Caladan]  ; home\n\n\tSpice : 5.0\t# more\n",
    "[world.caladan]\nspice = \"5\" ; quoted\n",
    "[world.caladan]\nspice\u00a0=\u00a0\u201c5\u201d\n",
    "[world.caladan]\nhigh = 6\n  spice = 5;\n",
    "world.caladan.spice = 5\n[world]\ncaladan.spice = 5\n",
};

/* Each way of writing one answer gives that answer, and an indented line continues no other. */
TEST_LOOP(an_answer_is_read_however_it_is_written, LENGTH(spellings))
{
    ck_assert_str_eq(parsed(spellings[_i]), "world.caladan.spice=5\n");
}

static const char *const refusals[][2] = {
    {"\n[revival]\nlow_limt = plus-one\n",
     "house.ini:3: unknown question `revival.low_limt`; did you mean `revival.low_limit`?"},
    {"low_limit = plus-one\n",
     "house.ini:1: unknown question `low_limit`; did you mean `revival.low_limit`?"},
    {"extend = publisher\n", "house.ini:1: unknown key `extend`; did you mean `extends`?"},
    {"[revival]\nlow_limit = plus-on\n", "house.ini:2: `plus-on` is no answer to "
                                         "`revival.low_limit`; did you mean `plus-one`? It takes "
                                         "free-rate, plus-one, or unresolved"},
    {"[revival]\nlimit = 4\n\nlimit = 5\n",
     "house.ini:4: `revival.limit` is `5` here, but `4` on line 2"},
    {"extends = a\nextends = b\n", "house.ini:2: `extends` is already `a` on line 1"},
    {"[revival] limit = 4\n",
     "house.ini:1: `[revival] limit = 4` is neither `question = answer` nor `[section]`"},
    {"[revival]\nlimit 4\nprice = 1\n",
     "house.ini:2: `limit 4` is neither `question = answer` nor `[section]`"},
    {"[revival]\nlimit", "house.ini:2: `limit` is neither `question = answer` nor `[section]`"},
    {"name = \"half\n", "house.ini:1: `\"half` does not end at its closing quote"},
    {"name = caf\xe9\n", "house.ini:1: it holds the byte 0xe9, so " NOT_UNICODE},
};

/* A mistake is refused with its file, its line and what was meant. */
TEST_LOOP(a_mistake_is_named, LENGTH(refusals))
{
    ck_assert_str_eq(parsed(refusals[_i][0]), refusals[_i][1]);
}

/* inih's buffer of 200 bytes cuts no value, and the tail of a long comment is never read as a key.
 */
TEST(long_lines_are_whole)
{
    const char *text =
        test_format("; %*s revival.limit = 9\nextends = \"%0300d ; #.ini\"\n", 9000, "", 7);
    struct ruleset_file file;
    struct error error;
    ck_assert_int_eq(ruleset_parse("house.ini", text, strlen(text), &file, &error), STATUS_OK);
    ck_assert_str_eq(file.extends, test_format("%0300d ; #.ini", 7));
    ck_assert_int_eq(file.extends_line, 2);
    ck_assert_int_eq(file.answers.to[Q_REVIVAL_LIMIT], ANSWER_UNSET);
}

/* Random rulesets come back from their canonical form, which is also a ruleset file. */
TEST(the_canonical_form_is_exact)
{
    struct random random = {4};
    for (int round = 0; round < 50; round++) {
        struct answers answers;
        struct answers again;
        struct error error;
        for (int id = 0; id < QUESTION_COUNT; id++) {
            const struct question *question = &questions[id];
            int choice = random_below(&random, question->answer_count + 1);
            answers.to[id] = question->answer_count == 0 ? random_below(&random, question->most + 1)
                             : choice == 0               ? ANSWER_OPEN
                                                         : question->answers[choice - 1];
        }
        const char *text = canonical(&answers);
        ck_assert_int_eq(ruleset_read(text, strlen(text), &again, &error), STATUS_OK);
        ck_assert_mem_eq(&again, &answers, sizeof answers);
        ck_assert_str_eq(parsed(text), text);
    }
}

/* Every built-in ruleset reads, and one added after the first release has a name that no user can
 * have stored. */
TEST(built_in_names_never_take_a_users)
{
    for (size_t i = 0; ruleset_builtin_name(i); i++) {
        const char *name = ruleset_builtin_name(i);
        struct answers answers;
        struct error error;
        ck_assert_uint_lt(i, MOST_BUILTIN_RULESETS);
        ck_assert_int_eq(ruleset_builtin(i, &answers, &error), STATUS_OK);
        ck_assert(
            strstr(" dunebot publisher standard treachery-online ", test_format(" %s ", name)) ||
            ruleset_check_name(name, &error) != STATUS_OK);
    }
    struct error error;
    ck_assert_int_eq(ruleset_check_name("Dunelog-2030", &error), STATUS_BAD_INPUT);
    ck_assert_int_eq(ruleset_builtin_find("Treachery Online"),
                     ruleset_builtin_find("treachery-online"));
    ck_assert_int_eq(ruleset_builtin_find("treachery"), -1);
}
