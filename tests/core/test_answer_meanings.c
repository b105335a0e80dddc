#include "core/answer_meanings.h"
#include "tests/support/test.h"

TEST(a_question_tells_its_answers_apart)
{
    for (int question = 0; question < QUESTION_COUNT; question++) {
        const struct question *asked = &questions[question];
        for (int i = 0; i < asked->answer_count; i++) {
            const char *meaning = answer_meaning(question, asked->answers[i]);
            ck_assert_msg(meaning, "core/answer_meanings.c lacks `%s` of `%s`",
                          answer_word(question, asked->answers[i]).text, asked->key);
            for (int earlier = 0; earlier < i; earlier++)
                ck_assert_str_ne(meaning, answer_meaning(question, asked->answers[earlier]));
        }
    }
}
