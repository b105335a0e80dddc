#include "replay/freeze/verify_game.h"

#include <inttypes.h>

#include "core/base/utf8.h"
#include "log/formats/writer.h"
#include "replay/freeze/corrected.h"

enum { MOST_SHOWN_BYTES = 400, MOST_SHOWN_ANSWERS = 3 };

/* A user's ruleset is the log's own where it brings one, and the manifest's where it does not. */
struct lookup {
    struct game_rules first, second;
};

static enum status find_in_either(void *context, const char *name, struct answers *answers,
                                  struct error *error)
{
    struct lookup *lookup = context;
    struct rule_choice first = rulesets_choice(&lookup->first);
    struct rule_choice second = rulesets_choice(&lookup->second);
    if (first.find(first.context, name, answers, error) == STATUS_OK)
        return STATUS_OK;
    return second.find(second.context, name, answers, error);
}

static struct rule_choice lookup_choice(struct lookup *lookup)
{
    struct rule_choice choice = rulesets_choice(&lookup->first);
    choice.find = find_in_either;
    choice.context = lookup;
    return choice;
}

static enum status load_line(struct trial *trial, struct error *error)
{
    if (manifest_load(trial->manifest, trial->entry, &trial->frozen, error) == STATUS_OK)
        return STATUS_OK;
    return error_prefix(error, "game `%s`", error_excerpt_of(trial->entry->id).text);
}

static void show_event(struct trial *trial, size_t seq)
{
    struct buffer *message = &trial->message;
    buffer_add_byte(message, '`');
    size_t start = message->size;
    writer_notation(message, &trial->log->events[seq]);
    if (message->size - start > MOST_SHOWN_BYTES) {
        message->size = start + utf8_valid_size(message->bytes + start, MOST_SHOWN_BYTES);
        buffer_add_text(message, "...");
    }
    buffer_add_byte(message, '`');
    if (trial->log->file && trial->log->lines[seq] > 0)
        buffer_format(message, " (%s:%" PRIu64 ")", trial->log->file, trial->log->lines[seq]);
}

static void explain_log(struct trial *trial)
{
    size_t count = trial->log->count;
    size_t frozen = trial->entry->events;
    size_t seq =
        frozen_first_difference(&trial->frozen.trees[LOG_TREE], &trial->now.trees[LOG_TREE]);
    trial->finding.tree = frozen_tree_name(&trial->manifest->plan, LOG_TREE);
    trial->finding.seq = seq == SIZE_MAX ? NO_NUMBER : (int32_t)seq;
    buffer_add_text(&trial->message, "the log was altered: ");
    if (seq == SIZE_MAX) {
        buffer_add_text(&trial->message, "its root differs, though no locator shows where");
    } else if (seq == count) {
        buffer_format(&trial->message, "it now ends before event %zu", seq);
    } else {
        buffer_format(&trial->message, "event %zu is now ", seq);
        show_event(trial, seq);
    }
    if (count != frozen)
        buffer_format(&trial->message, "; %zu events were frozen, and it has %zu", frozen, count);
}

/* The answers with which the game starts; false if its ruleset is not known. */
static bool opening_answers(const struct trial *trial, struct rule_choice choice,
                            const struct answers *standard, struct answers *answers)
{
    struct error ignored;
    const char *name = trial->log->events[0].game.rules;
    *answers = choice.fixed ? *choice.fixed : *standard;
    if (!choice.fixed && name && choice.find(choice.context, name, answers, &ignored) != STATUS_OK)
        return false;
    if (choice.overlay)
        answers_overlay(answers, choice.overlay);
    return true;
}

/* Says that the rules differ, and in which of the opening answers; false if in none of them. */
static bool explain_rules(struct trial *trial, struct rule_choice asked,
                          struct rule_choice recorded)
{
    struct answers standard;
    struct answers now;
    struct answers then;
    answers_standard(&standard);
    if (!opening_answers(trial, asked, &standard, &now) ||
        !opening_answers(trial, recorded, &trial->manifest->standard, &then))
        return false;
    int count = 0;
    for (int question = 0; question < QUESTION_COUNT; question++) {
        if (now.to[question] != then.to[question] && count++ < MOST_SHOWN_ANSWERS)
            buffer_format(&trial->message, "%s%s was %s and is %s",
                          count == 1 ? "the rules differ (" : "; ", questions[question].key,
                          answer_word(question, then.to[question]).text,
                          answer_word(question, now.to[question]).text);
    }
    if (count > MOST_SHOWN_ANSWERS)
        buffer_format(&trial->message, "; %d more", count - MOST_SHOWN_ANSWERS);
    buffer_add_text(&trial->message, count > 0 ? ")" : "");
    return count > 0;
}

static void explain_derivation(struct trial *trial)
{
    buffer_add_text(&trial->message, "the log is intact, but the derivation changed");
    if (trial->manifest->projector != PROJECTOR_VERSION)
        buffer_format(&trial->message, " (from projector version %" PRId64 " to %d)",
                      trial->manifest->projector, PROJECTOR_VERSION);
    else
        buffer_format(&trial->message, " (within projector version %d)", PROJECTOR_VERSION);
}

/* The first row of a view that differs, as it is now and as it was; either may be NULL. */
struct difference {
    size_t tree, index;
    const void *now, *then;
    int32_t seq;
};

static const void *row_if_any(const struct frozen_game *game, const struct row_coder *coder,
                              size_t index)
{
    const struct rows *rows = game ? &game->projection.rows[coder->view] : NULL;
    return rows && index < rows->count ? rows_at(rows, index) : NULL;
}

/* NO_NUMBER comes after every seq. */
static bool is_earlier(int32_t seq, int32_t other)
{
    return seq != NO_NUMBER && (other == NO_NUMBER || seq < other);
}

static struct difference find_difference(const struct trial *trial, size_t tree,
                                         const struct frozen_game *as_frozen)
{
    const struct row_coder *coder = &trial->manifest->plan.coders[tree - 1];
    struct difference found = {.tree = tree, .seq = NO_NUMBER};
    found.index = frozen_first_difference(&trial->frozen.trees[tree], &trial->now.trees[tree]);
    found.now = row_if_any(&trial->now, coder, found.index);
    found.then = row_if_any(as_frozen, coder, found.index);
    if (found.now)
        found.seq = row_seq(coder, found.now);
    if (found.then && is_earlier(row_seq(coder, found.then), found.seq))
        found.seq = row_seq(coder, found.then);
    return found;
}

static void show_row(struct trial *trial, size_t tree, const char *lead, const void *row)
{
    buffer_format(&trial->message, "%s`", lead);
    row_describe(&trial->manifest->plan.coders[tree - 1], row, &trial->message);
    buffer_add_byte(&trial->message, '`');
}

static void show_difference(struct trial *trial, const struct difference *found)
{
    const char *name = frozen_tree_name(&trial->manifest->plan, found->tree);
    if (found->index == SIZE_MAX) {
        buffer_format(&trial->message, ": the root of %s differs, though no locator shows where",
                      name);
        return;
    }
    buffer_format(&trial->message, ": row %zu of %s ", found->index + 1, name);
    bool is_new = found->index >= frozen_tree_count(&trial->frozen.trees[found->tree]);
    if (found->now)
        show_row(trial, found->tree, is_new ? "is new, " : "is now ", found->now);
    else
        buffer_add_text(&trial->message, "is gone");
    if (found->then)
        show_row(trial, found->tree, "; it was ", found->then);
}

/* Reports the view that differs at the earliest seq. `as_frozen` has the frozen rows, or is NULL.
 */
static enum status explain_rows(struct trial *trial, const struct frozen_game *as_frozen,
                                struct error *error)
{
    struct difference first = {.tree = LOG_TREE};
    uint32_t differing = 0;
    for (size_t tree = 1; tree <= trial->manifest->plan.view_count; tree++) {
        if (roots_equal(&trial->frozen.trees[tree].roots, &trial->now.trees[tree].roots))
            continue;
        struct difference found = find_difference(trial, tree, as_frozen);
        if (differing == 0 || is_earlier(found.seq, first.seq))
            first = found;
        differing |= (uint32_t)BIT(tree);
    }
    if (differing == 0)
        return error_input(error,
                           "the manifest was edited or damaged: the root of game `%s` is not that "
                           "of its trees",
                           error_excerpt_of(trial->entry->id).text);
    trial->finding.tree = frozen_tree_name(&trial->manifest->plan, first.tree);
    trial->finding.seq = first.seq;
    show_difference(trial, &first);
    const char *separator = "; also changed: ";
    FOR_EACH_BIT (tree, differing & ~BIT(first.tree)) {
        buffer_format(&trial->message, "%s%s", separator,
                      frozen_tree_name(&trial->manifest->plan, (size_t)tree));
        separator = ", ";
    }
    return STATUS_OK;
}

/* The first audit row that differs, if the audit has gained any. */
static const struct audit_row *added_finding(const struct trial *trial)
{
    for (size_t tree = 1; tree <= trial->manifest->plan.view_count; tree++) {
        if (trial->manifest->plan.coders[tree - 1].view == VIEW_AUDIT &&
            trial->now.projection.rows[VIEW_AUDIT].count >
                frozen_tree_count(&trial->frozen.trees[tree]))
            return find_difference(trial, tree, NULL).now;
    }
    return NULL;
}

/* The log is intact, and some view is not. */
static enum status explain_views(struct trial *trial, struct rule_choice asked, struct error *error)
{
    struct game_rules recorded = {&trial->manifest->rules, &trial->frozen.holder};
    TRY(frozen_hash_views(&trial->recorded, &trial->manifest->plan, &trial->now.trees[LOG_TREE],
                          trial->log, rulesets_choice(&recorded), error));
    if (roots_equal(&trial->recorded.roots, &trial->entry->roots)) {
        if (!explain_rules(trial, asked, rulesets_choice(&recorded)))
            buffer_add_text(&trial->message, "the rules differ (after a `ruling` event)");
        return explain_rows(trial, &trial->recorded, error);
    }
    /* A fold cannot be given another `standard`, so a change in that shows only here. */
    bool derivation = !explain_rules(trial, rulesets_choice(&recorded), rulesets_choice(&recorded));
    if (derivation)
        explain_derivation(trial);
    TRY(explain_rows(trial, NULL, error));
    if (derivation && trial->manifest->projector < PROJECTOR_VERSION)
        corrected_explain(&trial->message, trial->log, trial->manifest->projector,
                          trial->finding.seq, added_finding(trial));
    return STATUS_OK;
}

static void explain_extension(struct trial *trial)
{
    size_t frozen = trial->entry->events;
    trial->finding.verification = VERIFICATION_EXTENDED;
    trial->finding.tree = frozen_tree_name(&trial->manifest->plan, LOG_TREE);
    trial->finding.seq = (int32_t)frozen;
    buffer_format(&trial->message, "verified at its frozen length of %zu; it has %zu more, from ",
                  frozen, trial->log->count - frozen);
    show_event(trial, frozen);
}

enum status verify_game(struct trial *trial, const struct rulesets *rules, struct walk_game *game,
                        struct error *error)
{
    TRY(frozen_load(&trial->now, game, &trial->log, error));
    trial->finding = (struct finding){.verification = VERIFICATION_SAME, .seq = NO_NUMBER};
    buffer_clear(&trial->message);
    const struct game_log *log = trial->log;
    size_t frozen = trial->entry->events;
    TRY(frozen_hash_log(&trial->now, &trial->manifest->plan, log->count, error));
    trial->finding.log = trial->now.trees[LOG_TREE].roots.fast;
    if (log->count > frozen)
        TRY(frozen_hash_log(&trial->now, &trial->manifest->plan, frozen, error));

    trial->frozen.holder.ruleset_count = 0;
    if (trial->entry->has_rulesets)
        TRY(load_line(trial, error));
    struct lookup asked = {{rules, log}, {rules, &trial->frozen.holder}};
    enum status folded =
        frozen_hash_views(&trial->now, &trial->manifest->plan, &trial->now.trees[LOG_TREE], log,
                          lookup_choice(&asked), error);
    if (folded == STATUS_FAILED)
        return folded;
    if (folded == STATUS_OK && roots_equal(&trial->now.roots, &trial->entry->roots)) {
        if (log->count > frozen)
            explain_extension(trial);
        return STATUS_OK;
    }

    /* An altered log may well be impossible, so the fold's refusal stands only for an intact one.
     */
    trial->finding.verification = VERIFICATION_MISMATCH;
    TRY(load_line(trial, error));
    if (!roots_equal(&trial->now.trees[LOG_TREE].roots, &trial->frozen.trees[LOG_TREE].roots)) {
        explain_log(trial);
        return STATUS_OK;
    }
    return folded == STATUS_OK ? explain_views(trial, lookup_choice(&asked), error) : folded;
}

void trial_free(void *state)
{
    struct trial *trial = state;
    frozen_game_free(&trial->now);
    frozen_game_free(&trial->recorded);
    manifest_game_free(&trial->frozen);
    buffer_free(&trial->message);
}
