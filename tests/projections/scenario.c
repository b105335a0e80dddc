#include "tests/projections/scenario.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/operation.h"
#include "tests/support/test.h"

enum { MOST_PARTS = 256 };

struct parts {
    char *items[MOST_PARTS];
    size_t count;
};

/* A log so far, and the audit rows that its marks ask for. */
struct story {
    const char *log, *marks;
    int events;
    bool judged; /* something else stands for the marks */
};

struct runner {
    const char *name, *title;
    int line;
    struct story start, story;
    bool forked;
    struct scenario_results *results;
};

static char *copy_of(const char *text)
{
    return (char *)test_format("%s", text);
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t size = strlen(text); size > 0 && text[size - 1] == ' ';)
        text[--size] = '\0';
    return text;
}

/* Ends the text at the separator, and returns what follows it. */
static char *cut(char *text, const char *separator)
{
    char *at = strstr(text, separator);
    if (!at)
        return text + strlen(text);
    *at = '\0';
    return trim(at + strlen(separator));
}

static struct parts parts_of(const char *text, const char *separators)
{
    struct parts parts = {0};
    for (char *rest = copy_of(text); rest;) {
        char *part = trim(strsep(&rest, separators));
        EXPECT(parts.count < MOST_PARTS, "too many parts in: %s", text);
        if (*part)
            parts.items[parts.count++] = part;
    }
    return parts;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static const char *sorted_rows(const char *rows)
{
    struct parts parts = parts_of(rows, ";\n");
    qsort(parts.items, parts.count, sizeof *parts.items, by_text);
    const char *joined = "";
    for (size_t i = 0; i < parts.count; i++)
        joined = test_format("%s%s%s", joined, i > 0 ? "; " : "", parts.items[i]);
    return joined;
}

static const char *usual_columns(const char *view)
{
    static const char *const usual[][2] = {
        {"audit", "seq verdict rule"},
        {"occupation", "faction from_seq to_seq"},
        {"qualifications", "seq turn faction cause"},
        {"receipts", "reason from to amount"},
        {"revivals", "free cost"},
        {"board", "place normal elite"},
        {"worlds", "side occupier"},
        {"map", "territory sector faction normal elite advisors spice"},
        {"battles",
         "place aggressor defender aggressor_total defender_total winner decided_by bounty"},
    };
    for (size_t i = 0; i < LENGTH(usual); i++) {
        if (strcmp(view, usual[i][0]) == 0)
            return usual[i][1];
    }
    return NULL;
}

/* `query` is VIEW[:COLUMN,...] [OPTION...]. */
static void compare(struct runner *runner, const char *query, const char *expected)
{
    char *view = copy_of(query);
    struct operation operation = {.text = runner->story.log, .options = cut(view, " ")};
    char *columns = cut(view, ":");
    for (char *comma = columns; (comma = strchr(comma, ',')) != NULL;)
        *comma = ' ';
    operation.columns = *columns ? columns : usual_columns(view);
    operation.plain = strcmp(view, "audit") == 0 ? dunelog_audit : NULL;
    operation.with_argument = dunelog_show;
    operation.argument = view;
    struct outcome outcome = run_operation(operation);
    const char *got = outcome.status > DUNELOG_FOUND ? outcome.problems : sorted_rows(outcome.rows);
    bool refusal = strncmp(expected, "refused ", strlen("refused ")) == 0;
    runner->results->checks++;
    if (refusal ? outcome.status == DUNELOG_BAD_INPUT && strstr(got, expected + strlen("refused "))
                : outcome.status <= DUNELOG_FOUND && strcmp(got, sorted_rows(expected)) == 0)
        return;
    runner->results->failures++;
    fprintf(stderr, "%s:%d: %s\n  %s\n  expected: %s\n       got: %s\n", runner->name, runner->line,
            runner->title, query, sorted_rows(expected), got);
}

static void end_story(struct runner *runner)
{
    if (runner->story.events > 0 && !runner->story.judged)
        compare(runner, "audit", runner->story.marks);
}

static int answer_place(int question, const char *word)
{
    const struct question *asked = &questions[question];
    int32_t answer = 0;
    struct error error;
    EXPECT(answer_parse(question, word, strlen(word), &answer, &error) == STATUS_OK, "%s",
           error.message);
    if (asked->answer_count == 0)
        return answer != asked->standard;
    int place = 0;
    while (place < asked->answer_count && asked->answers[place] != answer)
        place++;
    return place;
}

static void compare_answers(struct runner *runner, char *key)
{
    char *query = cut(key, " ");
    struct parts answers = parts_of(cut(query, " =>"), "|");
    int question = 0;
    struct error error;
    EXPECT(question_parse(key, strlen(key), &question, &error) == STATUS_OK, "%s", error.message);
    const char *rows[MOST_PARTS];
    for (size_t i = 0; i < answers.count; i++) {
        rows[i] = sorted_rows(cut(answers.items[i], ":"));
        compare(runner, test_format("%s set=%s=%s", query, key, answers.items[i]), rows[i]);
        int place = answer_place(question, answers.items[i]);
        for (size_t j = 0; j < i; j++) {
            int other = answer_place(question, answers.items[j]);
            runner->results->told_apart[question][place][other] |= strcmp(rows[i], rows[j]) != 0;
            runner->results->told_apart[question][other][place] |= strcmp(rows[i], rows[j]) != 0;
        }
    }
    runner->story.judged = true;
}

static void note_coverage(struct scenario_results *results, const char *event, const char *marks)
{
    struct parts rows = parts_of(marks, ";");
    for (size_t i = 0; i < rows.count; i++) {
        const char *name = cut(rows.items[i], " ");
        for (int rule = NO_RULE + 1; rule < RULE_SLOTS; rule++)
            results->faulted[rule] |= strcmp(name, rule_names.words[rule]) == 0 &&
                                      strcmp(rows.items[i], "unresolved") != 0;
    }
    struct parts words = parts_of(event, " ");
    if (words.count < 2 || strcmp(words.items[0], "power") != 0)
        return;
    int power = names_find(&power_names, words.items[1], strlen(words.items[1]), NAME_WHOLE);
    EXPECT(power > 0, "unknown power in: %s", event);
    results->legal_power[power] |= *marks == '\0';
    results->illegal_power[power] |= strstr(marks, "illegal") != NULL;
}

static void add_event(struct runner *runner, char *event)
{
    struct story *story = &runner->story;
    const char *marks = cut(event, " ! ");
    story->log = test_format("%s%s\n", story->log, event);
    int seq = story->events++;
    if (strncmp(marks, "refused ", strlen("refused ")) == 0) {
        compare(runner, "audit", marks);
        story->judged = true;
        return;
    }
    note_coverage(runner->results, event, marks);
    struct parts rows = parts_of(marks, ";");
    for (size_t i = 0; i < rows.count; i++)
        story->marks = test_format("%s%d %s\n", story->marks, seq, rows.items[i]);
}

static void run_line(struct runner *runner, char *line)
{
    if (strncmp(line, "==", 2) == 0) {
        end_story(runner);
        runner->title = trim(line + 2);
        runner->story = (struct story){.log = "", .marks = ""};
        runner->forked = false;
    } else if (*line == '|') {
        if (runner->forked)
            end_story(runner);
        else
            runner->start = runner->story;
        runner->forked = true;
        runner->story = runner->start;
        run_line(runner, trim(line + 1));
    } else if (*line == '?') {
        char *query = trim(line + 1);
        const char *expected = cut(query, " =>");
        compare(runner, query, expected);
        runner->story.judged |=
            strncmp(query, "audit", strlen("audit")) == 0 && !strchr(query, ' ');
    } else if (*line == '@') {
        compare_answers(runner, trim(line + 1));
    } else if (*line != '\0' && *line != '#') {
        add_event(runner, line);
    }
}

void scenarios_run(const char *name, const char *text, struct scenario_results *results)
{
    struct runner runner = {
        .name = name, .title = "", .story = {.log = "", .marks = ""}, .results = results};
    for (char *rest = copy_of(text); rest;) {
        runner.line++;
        run_line(&runner, trim(strsep(&rest, "\n")));
    }
    end_story(&runner);
}

void scenarios_expect(const char *text)
{
    struct scenario_results results = {0};
    scenarios_run("scenario", text, &results);
    EXPECT(results.checks > 0 && results.failures == 0, "this game failed:\n%.2000s", text);
}
