/* The table of questions, and how answers are read and written. */
#include <string.h>

#include "core/questions.h"
#include "tests/support/test.h"

/* Each question has its own key, and each of its answers reads back. */
TEST(every_answer_reads_back)
{
    struct answers answers;
    struct error error;
    for (int question = 0; question < QUESTION_COUNT; question++) {
        const struct question *asked = &questions[question];
        ck_assert(asked->key && asked->asks[strlen(asked->asks) - 1] == '?');
        ck_assert(asked->answer_count == 0 || asked->standard == asked->answers[0] ||
                  asked->standard == ANSWER_OPEN);
        for (int i = 0; i <= asked->answer_count; i++) {
            int32_t last = asked->answer_count ? ANSWER_OPEN : asked->most;
            int32_t answer = i < asked->answer_count ? asked->answers[i] : last;
            answers_unset(&answers);
            ck_assert_int_eq(
                answers_set(&answers, asked->key, answer_word(question, answer).text, &error),
                STATUS_OK);
            ck_assert_int_eq(answers.to[question], answer);
        }
    }
}

static const char *const typed[][3] = {
    {"Revival.Low-Limit", "Plus One", "plus-one"},
    {"occupation.keeps_high", "false", "no"},
    {"occupation.keeps_high", "UNRESOLVED", "unresolved"},
    {"revival.limit", "04.00", "4"},
    {"revival.limit", "0", "0"},
    {"revival.free_rate.BG", "2", "2"},
};

/* An answer may be typed loosely. */
TEST_LOOP(answers_are_read_as_typed, LENGTH(typed))
{
    int question = 0;
    int32_t answer = 0;
    struct error error;
    ck_assert(question_parse(typed[_i][0], strlen(typed[_i][0]), &question, &error) == STATUS_OK);
    ck_assert(answer_parse(question, typed[_i][1], strlen(typed[_i][1]), &answer, &error) ==
              STATUS_OK);
    struct answer_word word = answer_word(question, answer);
    ck_assert_str_eq(word.text, typed[_i][2]);
}

static const char *const refused[][3] = {
    {"revival.low_limt", "plus-one", "did you mean `revival.low_limit`"},
    {"revival.low", "plus-one", "unknown question"},
    {"world.salusa.spice", "1", "did you mean `world.salusa_secundus.spice`"},
    {"revival.free_rate.hark", "1", "did you mean `revival.free_rate.harkonnen`"},
    {"revival.low_limit", "plus-on", "did you mean `plus-one`"},
    {"revival.low_limit", "yes", "It takes free-rate, plus-one, or unresolved"},
    {"revival.low_limit", "", "is no answer"},
    {"revival.limit", "unresolved", "a whole number"},
    {"revival.limit", "-1", "a whole number"},
    {"revival.limit", "2.5", "a whole number"},
    {"revival.limit", "", "a whole number"},
    {"revival.price", "99999999999999999999", "from 0 to 1000000"},
};

/* A bad question or answer is explained, and changes nothing. */
TEST_LOOP(a_bad_answer_is_explained, LENGTH(refused))
{
    struct answers answers;
    struct error error;
    answers_standard(&answers);
    struct answers before = answers;
    ck_assert_int_eq(answers_set(&answers, refused[_i][0], refused[_i][1], &error),
                     STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, refused[_i][2]), "%s", error.message);
    ck_assert_mem_eq(&answers, &before, sizeof answers);
}

/* An overlay changes just what it sets, also to `unresolved` or 0. */
TEST(an_overlay_changes_what_it_sets)
{
    struct answers answers;
    struct answers overlay;
    answers_standard(&answers);
    answers_unset(&overlay);
    struct answers expected = answers;
    expected.to[Q_REVIVAL_LIMIT] = overlay.to[Q_REVIVAL_LIMIT] = 0;
    expected.to[Q_REVIVAL_IX_BONUS] = overlay.to[Q_REVIVAL_IX_BONUS] = ANSWER_OPEN;
    answers_overlay(&answers, &overlay);
    ck_assert_mem_eq(&answers, &expected, sizeof answers);
}
