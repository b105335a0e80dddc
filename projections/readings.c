/* Puts into words what each reading of an unresolved hearing gives. */
#include "projections/folding.h"

enum { MOST_GROUPS = 6, MOST_LISTED = 3 };

struct group {
    size_t label, label_size; /* in the labels' buffer */
    size_t size;
    size_t members[MOST_LISTED];
    struct term terms[MOST_DECISIONS]; /* the least that covers all its members */
    size_t term_count;
};

static const struct term *terms_of(const struct fold *fold, const struct outcome *branch)
{
    return fold->game.doubts.terms + branch->condition.first;
}

static void join(struct group *group, const struct fold *fold, size_t index)
{
    const struct outcome *branch = &fold->hearing.branches[index];
    if (group->size == 0) {
        group->term_count = branch->condition.count;
        memcpy(group->terms, terms_of(fold, branch), group->term_count * sizeof *group->terms);
        for (size_t i = 0; i < group->term_count; i++)
            group->terms[i].chosen = 0;
    }
    for (size_t i = 0; i < group->term_count; i++)
        group->terms[i].chosen |=
            terms_chosen(terms_of(fold, branch), branch->condition.count, group->terms[i]);
    if (group->size < MOST_LISTED)
        group->members[group->size] = index;
    group->size++;
}

/* Whether the group's covering terms take in no reading from outside it. */
static bool is_exact(const struct group *group, const struct fold *fold)
{
    size_t covered = 0;
    for (size_t index = 0; index < fold->hearing.count; index++) {
        const struct outcome *branch = &fold->hearing.branches[index];
        size_t i = 0;
        while (i < group->term_count &&
               (group->terms[i].chosen &
                terms_chosen(terms_of(fold, branch), branch->condition.count, group->terms[i])))
            i++;
        covered += i == group->term_count;
    }
    return covered == group->size;
}

static void describe_group(const struct group *group, bool is_last, const struct fold *fold,
                           struct buffer *text)
{
    if (is_exact(group, fold)) {
        buffer_add_text(text, " If ");
        terms_describe(group->terms, group->term_count, text);
    } else if (is_last) {
        buffer_add_text(text, " Otherwise");
    } else {
        for (size_t i = 0; i < group->size && i < MOST_LISTED; i++) {
            const struct outcome *branch = &fold->hearing.branches[group->members[i]];
            buffer_add_text(text, i == 0 ? " If " : "; or if ");
            terms_describe(terms_of(fold, branch), branch->condition.count, text);
        }
        if (group->size > MOST_LISTED)
            buffer_format(text, "; or in %zu more ways", group->size - MOST_LISTED);
    }
}

void readings_describe(struct fold *fold, label_function *label, const void *context)
{
    struct hearing *hearing = &fold->hearing;
    struct buffer *labels = &hearing->scratch;
    if (hearing->reading.lost) {
        buffer_add_text(&fold->text, " Too much is open here to list what each reading gives.");
        return;
    }
    struct group groups[MOST_GROUPS];
    size_t count = 0;
    bool more = false;
    buffer_clear(labels);
    for (size_t index = 0; index < hearing->count; index++) {
        size_t start = labels->size;
        label(&hearing->branches[index], context, labels);
        if (labels->failed) {
            fold->failed = true;
            return;
        }
        size_t size = labels->size - start;
        size_t at = 0;
        while (at < count &&
               (groups[at].label_size != size ||
                memcmp(labels->bytes + groups[at].label, labels->bytes + start, size) != 0))
            at++;
        if (at == count && count < MOST_GROUPS) {
            groups[count].label = start;
            groups[count].label_size = size;
            groups[count++].size = 0;
        }
        if (at < count)
            join(&groups[at], fold, index);
        more |= at == count;
    }
    for (size_t at = 0; at < count; at++) {
        describe_group(&groups[at], at == count - 1 && !more, fold, &fold->text);
        buffer_add_text(&fold->text, ": ");
        buffer_add(&fold->text, labels->bytes + groups[at].label, groups[at].label_size);
        buffer_add_byte(&fold->text, '.');
    }
    if (more)
        buffer_add_text(&fold->text, " Further readings give still other results.");
}
