/* Puts into words what each reading of an unresolved hearing gives. Readings with the same label
 * form a group, which is described by as few conditions as tell it from the others. */
#include "projections/folding.h"

enum { MOST_GROUPS = 6, MOST_LISTED = 3, DESCRIBED = 0x80 };

/* Some terms, one for each unknown. */
struct clause {
    struct term terms[MOST_DECISIONS];
    size_t count;
};

struct grouping {
    struct fold *fold;
    uint8_t of_branch[MOST_BRANCHES]; /* its group, or MOST_GROUPS; and DESCRIBED */
    size_t label[MOST_GROUPS], label_size[MOST_GROUPS]; /* in the labels' buffer */
    size_t count;
    bool more;
};

/* What a branch leaves of an unknown. */
static uint16_t chosen_in(const struct fold *fold, size_t branch, struct term unknown)
{
    struct condition condition = fold->hearing.branches[branch].condition;
    return terms_chosen(fold->game.doubts.terms + condition.first, condition.count, unknown);
}

static bool admits_another_group(const struct grouping *grouping, size_t group,
                                 const struct clause *clause)
{
    for (size_t branch = 0; branch < grouping->fold->hearing.count; branch++) {
        if ((grouping->of_branch[branch] & ~DESCRIBED) == (int)group)
            continue;
        size_t i = 0;
        while (i < clause->count &&
               (clause->terms[i].chosen & chosen_in(grouping->fold, branch, clause->terms[i])))
            i++;
        if (i == clause->count)
            return true;
    }
    return false;
}

static void widen(const struct grouping *grouping, size_t group, struct clause *clause,
                  size_t index, uint16_t more)
{
    struct term *term = &clause->terms[index];
    uint16_t before = term->chosen;
    term->chosen |= more;
    if (term->chosen != before && admits_another_group(grouping, group, clause))
        term->chosen = before;
}

/* A branch's condition, loosened as far as it still means that group. */
static void clause_for(const struct grouping *grouping, size_t group, size_t branch,
                       struct clause *clause)
{
    const struct fold *fold = grouping->fold;
    struct condition condition = fold->hearing.branches[branch].condition;
    clause->count = 0;
    for (size_t i = 0; i < condition.count; i++) {
        struct term term = fold->game.doubts.terms[condition.first + i];
        if (term.chosen == chosen_in(fold, branch, term))
            clause->terms[clause->count++] = term;
    }
    for (size_t i = clause->count; i-- > 0;)
        widen(grouping, group, clause, i, clause->terms[i].options);
    for (size_t i = 0; i < clause->count; i++) {
        FOR_EACH_BIT (option, clause->terms[i].options & ~clause->terms[i].chosen)
            widen(grouping, group, clause, i, (uint16_t)BIT(option));
    }
}

/* Marks the branches that a clause covers. Returns whether any of the group is left. */
static bool cover(struct grouping *grouping, size_t group, const struct clause *clause)
{
    bool left = false;
    for (size_t branch = 0; branch < grouping->fold->hearing.count; branch++) {
        size_t i = 0;
        while (i < clause->count &&
               !(chosen_in(grouping->fold, branch, clause->terms[i]) & ~clause->terms[i].chosen))
            i++;
        grouping->of_branch[branch] |= i == clause->count ? DESCRIBED : 0;
        left |= grouping->of_branch[branch] == group;
    }
    return left;
}

static void describe_group(struct grouping *grouping, size_t group, struct buffer *text)
{
    bool is_last = group == grouping->count - 1 && !grouping->more;
    int listed = 0;
    for (size_t branch = 0; branch < grouping->fold->hearing.count; branch++) {
        if (grouping->of_branch[branch] != group)
            continue;
        if (listed == MOST_LISTED) {
            buffer_add_text(text, "; or in still other ways");
            return;
        }
        struct clause clause;
        clause_for(grouping, group, branch, &clause);
        if (cover(grouping, group, &clause) && is_last) {
            buffer_add_text(text, " Otherwise");
            return;
        }
        buffer_add_text(text, listed++ == 0 ? " If " : "; or if ");
        terms_describe(clause.terms, clause.count, text);
        for (const struct term *term = clause.terms; term < clause.terms + clause.count; term++) {
            if (term->key >= QUESTION_COUNT && term->chosen != term->options)
                grouping->fold->others |= term->chosen;
        }
    }
}

/* Puts a branch in the group of the label that ends the buffer, from `start`. */
static void join(struct grouping *grouping, size_t branch, const struct buffer *labels,
                 size_t start)
{
    size_t size = labels->size - start;
    size_t group = 0;
    while (group < grouping->count &&
           (grouping->label_size[group] != size ||
            memcmp(labels->bytes + grouping->label[group], labels->bytes + start, size) != 0))
        group++;
    if (group == grouping->count && group < MOST_GROUPS) {
        grouping->label[group] = start;
        grouping->label_size[grouping->count++] = size;
    }
    grouping->of_branch[branch] = (uint8_t)group;
    grouping->more |= group == MOST_GROUPS;
}

static struct buffer *start_sentence(struct fold *fold)
{
    struct reading_starts *starts = &fold->readings;
    static_assert(MOST_GROUPS < LENGTH(starts->at), "each group has a sentence, and the rest one");
    assert(starts->count < LENGTH(starts->at));
    starts->at[starts->count++] = (uint32_t)fold->text.size;
    return &fold->text;
}

void readings_describe(struct fold *fold, label_function *label, const void *context)
{
    struct hearing *hearing = &fold->hearing;
    struct buffer *labels = &hearing->scratch;
    if (fold->plan->wordless)
        return;
    if (hearing->reading.lost) {
        buffer_add_text(start_sentence(fold),
                        " Too much is open here to list what each reading gives.");
        return;
    }
    struct grouping grouping = {.fold = fold};
    buffer_clear(labels);
    for (size_t branch = 0; branch < hearing->count; branch++) {
        size_t start = labels->size;
        label(&hearing->branches[branch], context, labels);
        if (labels->failed) {
            fold->failed = true;
            return;
        }
        join(&grouping, branch, labels, start);
    }
    for (size_t group = 0; group < grouping.count; group++) {
        start_sentence(fold);
        if (grouping.count > 1)
            describe_group(&grouping, group, &fold->text);
        buffer_add_text(&fold->text, grouping.count > 1 ? ": " : " Under each reading: ");
        buffer_add(&fold->text, labels->bytes + grouping.label[group], grouping.label_size[group]);
        buffer_add_byte(&fold->text, '.');
    }
    if (grouping.more)
        buffer_add_text(start_sentence(fold), " Further readings give still other results.");
}
