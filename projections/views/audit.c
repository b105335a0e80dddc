/* The audit's rows. A fault needs every reading to find one; otherwise it is unresolved. */
#include <stdlib.h>

#include "core/base/numbers.h"
#include "core/rules/exceptions.h"
#include "projections/folding.h"

void conclude(struct fold *fold, struct trace_step step)
{
    struct trace *trace = fold->hearing.trace;
    if (!trace)
        return;
    step.kind = STEP_CONCLUSION;
    step.question = NO_QUESTION;
    step.basis = NO_SEQ;
    step.factions &= ALL_FACTIONS;
    step.others = step.verdict ? fold->others & ALL_FACTIONS : 0;
    step.readings = fold->readings;
    step.text = arena_text(&trace->texts, fold->text.bytes, fold->text.size);
    trace_add(trace, step);
}

void conclude_otherwise(struct fold *fold, struct trace_step step, const char *format, ...)
{
    struct trace *trace = fold->hearing.trace;
    if (!trace || (trace->count > trace->ruling_start &&
                   trace->steps[trace->count - 1].kind == STEP_CONCLUSION))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *sentence = arena_format_list(&trace->texts, format, arguments);
    va_end(arguments);
    trace->failed |= !sentence;
    buffer_add_text(fold_text(fold), sentence ? sentence : "");
    conclude(fold, step);
}

void audit_add(struct fold *fold, struct audit_row row)
{
    /* An exempt play still earns its receipts, so a doubt about those stands. */
    if (fold_is_exempt(fold) && !row.reason)
        return;
    const char *unless = likely_exception(row.rule, fold->entry->event);
    if (unless && row.verdict != VERDICT_UNRESOLVED && fold->readings.count == 0)
        buffer_format(&fold->text, " That holds unless %s.", unless);
    conclude(fold, (struct trace_step){.rule = row.rule,
                                       .world = row.world,
                                       .factions = (uint32_t)BIT(row.faction),
                                       .verdict = row.verdict,
                                       .reason = row.reason});
    struct rows *rows = &fold->projection->rows[VIEW_AUDIT];
    struct audit_row *added = fold_row(fold, VIEW_AUDIT);
    if (!added)
        return;
    row.seq = fold->entry->seq;
    row.origin = fold->entry->origin;
    row.turn = fold->game.turn;
    row.phase = fold->game.phase;
    row.order = fold_order(fold, rows->count);
    row.message = fold->plan->wordless
                      ? ""
                      : arena_text(&fold->projection->texts, fold->text.bytes, fold->text.size);
    fold->failed |= !row.message;
    fold->unsorted |= rows->count > 1 && added[-1].order > row.order;
    *added = row;
}

static int by_order(const void *a, const void *b)
{
    return compare_numbers((uint64_t)((const struct audit_row *)a)->order,
                           (uint64_t)((const struct audit_row *)b)->order);
}

void audit_sort(struct fold *fold)
{
    struct rows *rows = &fold->projection->rows[VIEW_AUDIT];
    if (fold->unsorted)
        qsort(rows->data, rows->count, sizeof(struct audit_row), by_order);
}

/* What is sought among a reading's findings: claims or plays, under one rule or any. */
struct sought {
    bool claim;
    int rule;
};

static const struct finding *find(const struct outcome *outcome, struct sought sought)
{
    for (size_t i = 0; i < outcome->finding_count; i++) {
        const struct finding *finding = &outcome->findings[i];
        if (finding->claim == sought.claim &&
            (sought.rule == NO_RULE || finding->rule == sought.rule))
            return finding;
    }
    return NULL;
}

static void label_finding(const struct outcome *outcome, const void *context, struct buffer *text)
{
    const struct sought *sought = context;
    const struct finding *finding = find(outcome, *sought);
    if (finding)
        buffer_add(text, finding->message,
                   strlen(finding->message) - (finding->message[0] != '\0'));
    else
        buffer_add_text(text, sought->claim ? "the record is right" : "it is legal");
}

static struct value finding_value(const struct finding *finding, int64_t number)
{
    return finding->names && number != NO_FIGURE ? value_text(finding->names->words[number])
                                                 : value_number(number);
}

static struct audit_row row_of(const struct finding *finding, int verdict)
{
    return (struct audit_row){.verdict = verdict,
                              .rule = finding->rule,
                              .faction = finding->faction,
                              .world = finding->world,
                              .recorded = finding_value(finding, finding->recorded)};
}

/* How many readings have such a finding; `alike` tells whether theirs all say what `model` says. */
static size_t count_readings(const struct hearing *hearing, struct sought sought,
                             const struct finding *model, bool *alike, bool *same_value)
{
    size_t count = 0;
    *alike = *same_value = true;
    for (size_t i = 0; i < hearing->count; i++) {
        const struct finding *finding = find(&hearing->branches[i], sought);
        count += finding != NULL;
        *alike &= finding && strcmp(finding->message, model->message) == 0;
        *same_value &=
            finding && finding->rule == model->rule && finding->derived == model->derived;
    }
    return count;
}

static void describe_findings(struct fold *fold, struct sought sought)
{
    for (size_t i = 0; i < fold->hearing.count; i++) {
        const struct finding *finding = find(&fold->hearing.branches[i], sought);
        fold->others |= finding ? finding->others : 0;
    }
    readings_describe(fold, label_finding, &sought);
}

/* Reports the fault if every reading has such a finding. */
static bool report_fault(struct fold *fold, const struct finding *finding, struct sought sought)
{
    bool alike = true;
    bool same_value = true;
    if (fold->hearing.count > 1 &&
        count_readings(&fold->hearing, sought, finding, &alike, &same_value) < fold->hearing.count)
        return false;
    struct audit_row row = row_of(finding, finding->missing ? VERDICT_MISSING
                                           : finding->claim ? VERDICT_WRONG
                                                            : VERDICT_ILLEGAL);
    row.derived = finding_value(finding, same_value ? finding->derived : NO_FIGURE);
    if (alike) {
        buffer_add_text(fold_text(fold), finding->message);
        fold->others = finding->others;
    } else {
        buffer_add_text(fold_text(fold), finding->claim
                                             ? "No reading of the rules gives what is recorded."
                                             : "The play is illegal under every reading.");
        describe_findings(fold, sought);
    }
    audit_add(fold, row);
    return true;
}

static void report_kind(struct fold *fold, bool claim, bool covered)
{
    const struct hearing *hearing = &fold->hearing;
    const struct outcome *first = hearing->branches;
    struct sought any = {claim, NO_RULE};
    const struct finding *example = NULL;
    for (size_t i = 0; !example && i < hearing->count; i++)
        example = find(&hearing->branches[i], any);
    if (!example)
        return;
    bool faulted = false;
    for (size_t i = 0; !hearing->reading.lost && i < first->finding_count; i++) {
        if (first->findings[i].claim == claim)
            faulted |= report_fault(fold, &first->findings[i],
                                    (struct sought){claim, first->findings[i].rule});
    }
    /* Each reading may find a fault of its own. */
    if (faulted || (!hearing->reading.lost && report_fault(fold, example, any)) || covered)
        return;
    buffer_add_text(fold_text(fold), claim ? "The rules do not settle whether this record is right."
                                           : "The rules do not settle whether this play is legal.");
    describe_findings(fold, any);
    audit_add(fold, row_of(example, VERDICT_UNRESOLVED));
}

void audit_findings(struct fold *fold, bool claims_covered)
{
    report_kind(fold, false, false);
    report_kind(fold, true, claims_covered);
}
