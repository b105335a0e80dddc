/* The checks that need no game, and the canonical form. Whether an event can happen in its game is
 * for core/board.c. A release may loosen these checks and never tightens them. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/utf8.h"
#include "core/event_table.h"
#include "core/questions.h"
#include "core/worlds.h"

static enum status check_fields(const struct field *fields, size_t count, const void *values,
                                struct error *error);

static enum status check_number(const struct field *field, int32_t value, struct error *error)
{
    if (value < field->least || value > field->most)
        return error_input(error, "`%s` is %d; expected a number from %d to the limit of %d",
                           field->name, value, field->least, field->most);
    return STATUS_OK;
}

static enum status check_size(const struct field *field, size_t size, const char *unit,
                              struct error *error)
{
    if (field->least == field->most && size != (size_t)field->most)
        return error_input(error, "`%s` has %zu %s; expected %d", field->name, size, unit,
                           field->most);
    if (size < (size_t)field->least)
        return error_input(error, "`%s` has %zu %s; expected at least %d", field->name, size, unit,
                           field->least);
    if (size > (size_t)field->most)
        return error_input(error, "`%s` has %zu %s, past the limit of %d", field->name, size, unit,
                           field->most);
    return STATUS_OK;
}

static enum status check_text(const struct field *field, const char *text, struct error *error)
{
    size_t size = strlen(text);
    if (utf8_valid_size(text, size) != size)
        return error_input(error, "`%s` is not UTF-8: `%s`", field->name,
                           error_excerpt(text, size).text);
    return check_size(field, size, "bytes", error);
}

static enum status check_factions(const struct field *field, const struct faction_list *list,
                                  struct error *error)
{
    TRY(check_size(field, list->count, "factions", error));
    uint32_t seen = 0;
    for (size_t i = 0; i < list->count; i++) {
        int faction = list->items[i];
        if (!names_allow(field->names, faction))
            return error_input(error, "`%s` holds an unknown faction", field->name);
        if (seen & BIT(faction))
            return error_input(error, "`%s` names `%s` twice", field->name,
                               faction_names.words[faction]);
        seen |= BIT(faction);
    }
    return STATUS_OK;
}

static enum status check_list(const struct field *field, struct list list, struct error *error)
{
    TRY(check_size(field, list.count, "rows", error));
    for (size_t i = 0; i < list.count; i++) {
        const void *row = (const char *)list.items + i * field->record->size;
        if (check_fields(field->record->fields, field->record->field_count, row, error) !=
            STATUS_OK)
            return error_prefix(error, "`%s`, row %zu", field->name, i + 1);
    }
    return STATUS_OK;
}

static enum status check_field(const struct field *field, const void *values, struct error *error)
{
    const void *member = field_in(field, values);
    bool required = field->flags & FIELD_REQUIRED;
    switch ((enum field_kind)field->kind) {
    case FIELD_PLACE:
    case FIELD_NAME:
        if (field->kind == FIELD_PLACE && field_spot(field, values) != 0 &&
            (!is_spot(field_spot(field, values)) || *(const int32_t *)member != field->least))
            return error_input(error, "`%s` holds an unknown territory", field->name);
        if (names_allow(field->names, *(const int32_t *)member))
            return STATUS_OK;
        if (*(const int32_t *)member != 0)
            return error_input(error, "`%s` holds an unknown %s", field->name, field->names->kind);
        break;
    case FIELD_TEXT:
        if (*(const char *const *)member)
            return check_text(field, *(const char *const *)member, error);
        break;
    case FIELD_NUMBER:
    case FIELD_MAYBE:
    case FIELD_MAYBE_FLAG:
        return check_number(field, *(const int32_t *)member, error);
    case FIELD_FACTIONS:
        return check_factions(field, member, error);
    case FIELD_ROWS:
    case FIELD_MAP:
        return check_list(field, field_list(field, values), error);
    default:
        break;
    }
    return required ? error_input(error, "`%s` is missing", field->name) : STATUS_OK;
}

/* Nearly every field is a name or a number in its range, and nearly every event passes. */
static bool plainly_passes(const struct field *field, const void *values)
{
    if (field->kind > FIELD_MAYBE)
        return false;
    int32_t value = *(const int32_t *)field_in(field, values);
    if (field->kind != FIELD_NAME)
        return value >= field->least && value <= field->most;
    return names_allow(field->names, value) || (value == 0 && !(field->flags & FIELD_REQUIRED));
}

static enum status check_fields(const struct field *fields, size_t count, const void *values,
                                struct error *error)
{
    for (const struct field *field = fields; field < fields + count; field++) {
        if (!plainly_passes(field, values))
            TRY(check_field(field, values, error));
    }
    return STATUS_OK;
}

static enum status check_event(const struct event *event, struct error *error)
{
    const struct record *record = &event_records[event->type];
    size_t own = record->field_count - ENVELOPE_FIELDS;
    const struct field *text = &record->fields[own + TAG_TEXT - TAG_EXEMPT];
    bool bare = event_is_bare(event) && !(text->flags & FIELD_REQUIRED);
    return check_fields(record->fields, bare ? own : record->field_count, event, error);
}

/* Reads `digits` digits as a number from `least` to `most`, then one of the bytes in `ends`. */
static bool take_number(const char **text, int digits, int least, int most, const char *ends,
                        int *value)
{
    *value = 0;
    for (int i = 0; i < digits; i++, ++*text) {
        if (**text < '0' || **text > '9')
            return false;
        *value = *value * 10 + (**text - '0');
    }
    if (*ends != '\0' && (**text == '\0' || !strchr(ends, *(*text)++)))
        return false;
    return *value >= least && *value <= most;
}

static int days_in(int year, int month)
{
    if (month == 2)
        return 28 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
    return 30 + ((month + month / 8) & 1);
}

static bool is_rfc_3339(const char *text)
{
    int year = 0;
    int month = 0;
    int n = 0;
    if (!take_number(&text, 4, 0, 9999, "-", &year) || !take_number(&text, 2, 1, 12, "-", &month) ||
        !take_number(&text, 2, 1, days_in(year, month), "Tt ", &n) ||
        !take_number(&text, 2, 0, 23, ":", &n) || !take_number(&text, 2, 0, 59, ":", &n) ||
        !take_number(&text, 2, 0, 60, "", &n))
        return false;
    if (text[0] == '.' && text[1] >= '0' && text[1] <= '9')
        text += 1 + strspn(text + 1, "0123456789");
    if (*text == 'Z' || *text == 'z')
        return text[1] == '\0';
    if (*text != '+' && *text != '-')
        return false;
    text++;
    return take_number(&text, 2, 0, 23, ":", &n) && take_number(&text, 2, 0, 59, "", &n) && !*text;
}

/* Both kinds of map row that are keyed by a name start with it. */
static int by_name(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static int by_question(const void *a, const void *b)
{
    return strcmp(((const struct setting *)a)->question, ((const struct setting *)b)->question);
}

static void *copy_rows(const void *rows, size_t bytes, struct arena *arena)
{
    void *copy = arena_allocate(arena, bytes);
    return copy ? memcpy(copy, rows, bytes) : NULL;
}

static enum status sort_map(const struct field *field, struct event *event, struct arena *arena,
                            struct error *error)
{
    struct list list = field_list(field, event);
    if (list.count < 2)
        return STATUS_OK;
    const struct field *key = &field->record->fields[0];
    size_t size = field->record->size;
    char *rows = copy_rows(list.items, list.count * size, arena);
    if (!rows)
        return error_memory(error);
    int (*order)(const void *, const void *) = key->kind == FIELD_NAME ? by_name : by_question;
    qsort(rows, list.count, size, order);
    field_set_list(field, event, (struct list){rows, list.count});
    for (size_t i = 1; i < list.count; i++) {
        const void *row = rows + i * size;
        if (order(row, rows + (i - 1) * size) == 0)
            return error_input(error, "`%s` names `%s` twice", field->name,
                               key->kind == FIELD_NAME ? key->names->words[*(const int32_t *)row]
                                                       : *(const char *const *)row);
    }
    return STATUS_OK;
}

static enum status sort_maps(struct event *event, struct arena *arena, struct error *error)
{
    const struct record *record = &event_records[event->type];
    for (size_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].kind == FIELD_MAP)
            TRY(sort_map(&record->fields[i], event, arena, error));
    }
    return STATUS_OK;
}

static enum status finish_game(struct event *event, struct arena *arena, struct error *error)
{
    struct game_event *game = &event->game;
    TRY(sort_maps(event, arena, error));
    if (game->rules && strcmp(game->rules, "standard") == 0)
        game->rules = NULL;
    if (game->elites.count == 0)
        return STATUS_OK;
    struct elite_count *kept = arena_allocate(arena, game->elites.count * sizeof *kept);
    if (!kept)
        return error_memory(error);
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->elites.count; i++) {
        struct elite_count row = game->elites.items[i];
        if (!memchr(game->factions.items, row.faction, game->factions.count))
            return error_input(error, "`elites` names `%s`, which is not in this game",
                               faction_names.words[row.faction]);
        if (row.count != faction_facts[row.faction].elites)
            kept[count++] = row;
    }
    game->elites.items = kept;
    game->elites.count = count;
    return STATUS_OK;
}

static enum status finish_ruling(struct event *event, struct arena *arena, struct error *error)
{
    struct ruling_event *ruling = &event->ruling;
    if (ruling->set.count == 0)
        return STATUS_OK;
    struct setting *set = copy_rows(ruling->set.items, ruling->set.count * sizeof *set, arena);
    if (!set)
        return error_memory(error);
    for (uint32_t i = 0; i < ruling->set.count; i++) {
        int question = 0;
        int32_t answer = 0;
        TRY(question_parse(set[i].question, strlen(set[i].question), &question, error));
        TRY(answer_parse(question, set[i].answer, strlen(set[i].answer), &answer, error));
        set[i].question = questions[question].key;
        set[i].answer = arena_format(arena, "%s", answer_word(question, answer).text);
        if (!set[i].answer)
            return error_memory(error);
    }
    ruling->set.items = set;
    return sort_maps(event, arena, error);
}

static enum status finish_shipment(struct shipment_event *shipment, struct error *error)
{
    int spot = shipment_spot(shipment);
    for (uint32_t i = 0; i < shipment->moves.count; i++) {
        const struct move *move = &shipment->moves.items[i];
        if (move->from == PLACE_TANKS || move->to == PLACE_TANKS)
            return error_input(error, "a shipment cannot start or end in `tanks`");
        if (move->to != shipment_destination(shipment))
            return error_input(
                error, "a shipment goes to one place, but this one goes to `%s` and `%s`",
                place_names.words[shipment_destination(shipment)], place_names.words[move->to]);
        if (move->to_spot && spot_territory(move->to_spot) != spot_territory(spot))
            return error_input(error,
                               "a shipment goes to one place, but this one goes to `%s` and `%s`",
                               spot_word(spot).text, spot_word(move->to_spot).text);
    }
    /* Released bytes have no `paid` of 0 to plain Arrakis, nor on a special shipment. */
    if (shipment->paid.value == 0 &&
        (shipment->special || (!spot && !is_world(shipment_destination(shipment)))))
        shipment->paid.given = false;
    return STATUS_OK;
}

static enum status finish_revival(struct revival_event *revival, struct error *error)
{
    if (revival->leader && revival->normal + revival->elite + revival->bonus > 0)
        return error_input(error, "a leader's revival brings no counters; write two revivals");
    if (revival->leader && revival->paid.value == 0)
        revival->paid.given = false;
    return STATUS_OK;
}

static enum status finish_effect(struct effect_event *effect, struct error *error)
{
    if ((TARGETED_EFFECTS & BIT(effect->effect)) && !effect->target)
        return error_input(error, "`%s` needs a `target`", effect_names.words[effect->effect]);
    if (effect->limit.value == DEFAULT_TLEILAXU_LIMIT)
        effect->limit = (struct maybe){0};
    return STATUS_OK;
}

static enum status finish_correction(struct correction_event *correction, struct arena *arena,
                                     struct error *error)
{
    if (!correction->event)
        return correction->insert ? error_input(error, "`insert` needs an `event`") : STATUS_OK;
    int type = correction->event->type;
    if (type == EVENT_GAME || type == EVENT_CORRECTION || type == EVENT_REWIND)
        return error_input(error, "a correction cannot supply a `%s` event",
                           event_type_names.words[type]);
    struct event *nested = copy_rows(correction->event, sizeof *nested, arena);
    if (!nested)
        return error_memory(error);
    correction->event = nested;
    return event_finish(nested, arena, error) == STATUS_OK ? STATUS_OK
                                                           : error_prefix(error, "`event`");
}

static enum status finish_inspection(const struct inspection_event *inspection, struct error *error)
{
    if (names_allow(&number_part_names, inspection->part) != inspection->value.given)
        return error_input(
            error, "an inspection has a `value` for `dial` and `support`, and for nothing else");
    if (inspection->half && inspection->part != PART_DIAL)
        return error_input(error, "only a dial has a `half`");
    return STATUS_OK;
}

static enum status finish_plan(const struct plan_event *plan, struct error *error)
{
    if (plan->ally_support > plan->support.value)
        return error_input(error, "`ally_support` is a part of `support`, and cannot be more");
    return STATUS_OK;
}

static enum status finish_payment(struct payment_event *payment, struct error *error)
{
    if (payment->from == payment->to)
        return error_input(error, "`%s` cannot pay itself", payer_names.words[payment->from]);
    if (payment_is_held(payment) == (payment->reason == PAYMENT_BRIBE))
        payment->held = (struct maybe){0};
    return STATUS_OK;
}

enum status event_finish(struct event *event, struct arena *arena, struct error *error)
{
    if (!names_allow(&event_type_names, event->type))
        return error_input(error, "unknown event type");
    TRY(check_event(event, error));
    if (event->at && !is_rfc_3339(event->at))
        return error_input(error,
                           "`at` is `%s`; expected an RFC 3339 time such as 2026-03-01T09:30:00Z",
                           error_excerpt_of(event->at).text);
    switch (event->type) {
    case EVENT_GAME:
        return finish_game(event, arena, error);
    case EVENT_POSITION:
        return sort_maps(event, arena, error);
    case EVENT_SHIPMENT:
        return finish_shipment(&event->shipment, error);
    case EVENT_REVIVAL:
        return finish_revival(&event->revival, error);
    case EVENT_EFFECT:
        return finish_effect(&event->effect, error);
    case EVENT_RULING:
        return finish_ruling(event, arena, error);
    case EVENT_CORRECTION:
        return finish_correction(&event->correction, arena, error);
    case EVENT_INSPECTION:
        return finish_inspection(&event->inspection, error);
    case EVENT_PLAN:
        return finish_plan(&event->plan, error);
    case EVENT_PAYMENT:
        return finish_payment(&event->payment, error);
    default:
        return STATUS_OK;
    }
}
