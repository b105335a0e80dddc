/* `publisher` is Gale Force Nine's word and nobody else's. */
#include "core/rules/answer_authority.h"
#include "core/rules/catalogue.h"
#include "core/ruleset.h"
#include "tests/support/test.h"

static struct answers publisher(void)
{
    struct answers answers;
    struct error error;
    ck_assert_int_eq(ruleset_builtin((size_t)ruleset_builtin_find("publisher"), &answers, &error),
                     STATUS_OK);
    return answers;
}

TEST(publisher_gives_exactly_the_official_answers)
{
    struct answers answers = publisher();
    for (int question = 0; question < QUESTION_COUNT; question++) {
        const struct question *asked = &questions[question];
        struct authority given = answer_authority(question, answers.to[question]);
        EXPECT(answers.to[question] == ANSWER_OPEN || is_official(&given),
               "publisher answers %s: leave it open, or cite its book in answer_authority.c",
               asked->key);
        for (int i = 0; i < asked->answer_count; i++) {
            struct authority other = answer_authority(question, asked->answers[i]);
            EXPECT(!is_official(&other) || asked->answers[i] == answers.to[question],
                   "publisher should answer %s as it is printed", asked->key);
        }
    }
}

/* Its question is open; `undisputed` is how the one on occupation is left open. */
TEST(a_rule_with_no_official_authority_is_a_question)
{
    struct answers answers = publisher();
    for (int id = NO_RULE + 1; id < RULE_SLOTS; id++) {
        const struct rule *rule = &rules[id];
        const char *name = rule_names.words[id];
        if (!is_official(rule->authorities)) {
            EXPECT(rule->question != NO_QUESTION && (answers.to[rule->question] == ANSWER_OPEN ||
                                                     answers.to[rule->question] == A_UNDISPUTED),
                   "%s needs a question that publisher leaves open", name);
        }
        for (int i = 1; i < MOST_AUTHORITIES; i++)
            EXPECT(!is_official(&rule->authorities[i]) || is_official(&rule->authorities[i - 1]),
                   "%s should cite Gale Force Nine first", name);
    }
}

TEST(a_changed_number_is_nobodys_word)
{
    int rate = Q_FREE_RATE(FACTION_IXIANS);
    ck_assert_str_eq(answer_authority(rate, 1).title, "Ixians & Tleilaxu rulebook");
    ck_assert_int_eq(answer_authority(rate, 2).kind, AUTHORITY_INTERPRETATION);
    ck_assert_int_eq(answer_authority(Q_HIGH(PLACE_CALADAN), 6).kind, AUTHORITY_CARD);
    ck_assert_int_eq(answer_authority(Q_HIGH(PLACE_CALADAN), 7).kind, AUTHORITY_INTERPRETATION);
}
