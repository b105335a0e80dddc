#include "log/formats/foreign/log_builder.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/event_table.h"
#include "log/codec/codec.h"

enum { KEY_DIGITS = 24, NOTE_BYTES = 512 };

struct sha_text scribe_hash(struct scribe *scribe, const void *bytes, size_t size)
{
    sha256_begin(&scribe->hasher);
    sha256_add(&scribe->hasher, bytes, size);
    return sha_text(sha256_end(&scribe->hasher));
}

/* A key's hash covers its event and all before it, and nothing after. The header's id is left out,
 * since the user may choose another. */
static enum status make_key(struct scribe *scribe, struct event *event)
{
    struct event hashed = *event;
    if (hashed.type == EVENT_GAME)
        hashed.game.id = "-";
    event_encode(&hashed, &scribe->chain);
    struct sha_text hash = scribe_hash(scribe, scribe->chain.bytes, scribe->chain.size);
    if (scribe->chain.failed || scribe->hasher.failed)
        return error_memory(scribe->error);
    buffer_clear(&scribe->chain);
    buffer_add_text(&scribe->chain, hash.text);
    event->key =
        arena_format(&scribe->log->arena, "%" PRIu32 "-%.*s", scribe->save, KEY_DIGITS, hash.text);
    return event->key ? STATUS_OK : error_memory(scribe->error);
}

static bool is_unproven(const struct event *event)
{
    return event->type == EVENT_NOTE ||
           (event->type == EVENT_FORCES && event->forces.cause == CAUSE_EDIT) ||
           (event->type == EVENT_REVIVAL && event->revival.source == SOURCE_EDIT);
}

static enum status write_event(struct scribe *scribe, const struct event *draft)
{
    struct game_log *log = scribe->log;
    struct event event;
    if (!event_copy(&event, draft, &log->arena))
        return error_memory(scribe->error);
    TRY(event_finish(&event, &log->arena, scribe->error));
    TRY(board_apply(&scribe->board, &event, scribe->error));
    TRY(make_key(scribe, &event));
    log->unproven += is_unproven(&event);
    return game_log_add(log, &event, scribe->line, scribe->error);
}

void scribe_write(struct scribe *scribe, struct event event)
{
    if (scribe->status != STATUS_OK)
        return;
    event.at = scribe->at;
    scribe->status = write_event(scribe, &event);
    if (scribe->status != STATUS_OK && scribe->line > 0)
        error_prefix(scribe->error, "%s:%" PRIu64, scribe->log->file, scribe->line);
    else if (scribe->status != STATUS_OK)
        error_prefix(scribe->error, "%s", scribe->log->file);
}

void scribe_note(struct scribe *scribe, const char *format, ...)
{
    char text[NOTE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    scribe_write(scribe, (struct event){.type = EVENT_NOTE, .text = text});
}

void scribe_receipt(struct scribe *scribe, struct receipt_event receipt)
{
    scribe_write(scribe, (struct event){.type = EVENT_RECEIPT, .receipt = receipt});
}

void scribe_forces(struct scribe *scribe, int cause, int place, const struct moves *moves,
                   const char *text)
{
    struct forces_event forces = {cause, place, {moves->items, moves->count}};
    if (moves->count > 0)
        scribe_write(scribe, (struct event){.type = EVENT_FORCES, .text = text, .forces = forces});
}

void scribe_harvest(struct scribe *scribe, int faction, int source, int amount)
{
    if (amount > 0)
        scribe_write(scribe,
                     (struct event){.type = EVENT_HARVEST, .harvest = {faction, source, amount}});
}

void scribe_open(struct scribe *scribe, int turn, int phase)
{
    const struct board *board = &scribe->board;
    if (turn > board->turn || (turn == board->turn && phase > board->phase))
        scribe_write(scribe, (struct event){.type = EVENT_PHASE, .phase = {turn, phase}});
}

void scribe_no_field(struct scribe *scribe, int world)
{
    struct no_field_event token = {world ? world : scribe->board.no_field, .ended = world == 0};
    if (world != scribe->board.no_field)
        scribe_write(scribe, (struct event){.type = EVENT_NO_FIELD, .no_field = token});
}

void scribe_position(struct scribe *scribe, int turn, int phase, const struct census *census,
                     const uint8_t *occupiers)
{
    struct garrison forces[PLACE_SLOTS * FACTION_NONE];
    struct known_occupier known[PLACE_SLOTS];
    struct position_event position = {turn, phase, REST_ARRAKIS, {forces, 0}, {known, 0}};
    FOR_EACH_BIT (faction, scribe->board.factions) {
        FOR_EACH_BIT (place, scribe->board.places) {
            const uint8_t *there = census->counters[place][faction];
            if (there[NORMAL] + there[ELITE] > 0)
                forces[position.forces.count++] =
                    (struct garrison){faction, place, there[NORMAL], there[ELITE]};
        }
    }
    FOR_EACH_BIT (world, scribe->board.places & ALL_WORLDS) {
        if (occupiers && occupiers[world])
            known[position.occupiers.count++] = (struct known_occupier){world, occupiers[world]};
    }
    scribe_write(scribe, (struct event){.type = EVENT_POSITION, .position = position});
}

static void write_alliance(struct scribe *scribe, int one, int other, bool ended)
{
    struct faction_list pair = {2, {(uint8_t)one, (uint8_t)other}};
    scribe_write(scribe, (struct event){.type = EVENT_ALLIANCE, .alliance = {pair, ended}});
}

static void part(struct scribe *scribe, int faction)
{
    if (scribe->board.ally[faction])
        write_alliance(scribe, faction, scribe->board.ally[faction], true);
}

void scribe_ally(struct scribe *scribe, int faction, int ally)
{
    if (scribe->board.ally[faction] == ally)
        return;
    part(scribe, faction);
    part(scribe, ally);
    if (ally)
        write_alliance(scribe, faction, ally, false);
}

static int mutual_ally(const struct board *board, const uint8_t *allies, int faction)
{
    int ally = allies[faction];
    return ally != faction && board_seats(board, ally) && allies[ally] == faction ? ally : 0;
}

void scribe_alliances(struct scribe *scribe, const uint8_t *allies)
{
    const struct board *board = &scribe->board;
    FOR_EACH_BIT (faction, board->factions) {
        if (board->ally[faction] != mutual_ally(board, allies, faction))
            part(scribe, faction);
    }
    FOR_EACH_BIT (faction, board->factions)
        scribe_ally(scribe, faction, mutual_ally(board, allies, faction));
}

static void add_move(struct moves *moves, struct move move)
{
    for (uint32_t i = 0; i < moves->count; i++) {
        struct move *row = &moves->items[i];
        if (row->faction == move.faction && row->from == move.from && row->to == move.to) {
            row->normal += move.normal;
            row->elite += move.elite;
            return;
        }
    }
    moves->items[moves->count++] = move;
}

static void pair_off(struct moves *moves, int faction, enum kind kind, int *gain,
                     const uint8_t *places)
{
    for (const uint8_t *from = places; *from; from++) {
        for (const uint8_t *to = places; *to && gain[*from] < 0; to++) {
            int count = least(-gain[*from], gain[*to]);
            if (count <= 0)
                continue;
            gain[*from] += count;
            gain[*to] -= count;
            add_move(moves, (struct move){faction, *from, *to, kind == NORMAL ? count : 0,
                                          kind == ELITE ? count : 0});
        }
    }
}

void scribe_moves(const struct scribe *scribe, const struct census *census, const uint8_t *places,
                  struct moves *moves)
{
    uint8_t all[PLACE_SLOTS] = {0};
    for (int place = 1; place < PLACE_SLOTS; place++)
        all[place - 1] = (uint8_t)place;
    moves->count = 0;
    FOR_EACH_BIT (faction, scribe->board.factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            int gain[PLACE_SLOTS] = {0};
            FOR_EACH_BIT (place, scribe->board.places)
                gain[place] = census->counters[place][faction][kind] -
                              scribe->board.counters[place][faction][kind];
            pair_off(moves, faction, kind, gain, places ? places : all);
        }
    }
}

enum status scribe_close(struct scribe *scribe)
{
    scribe->log->keyed = true;
    scribe->log->edition = scribe->save;
    board_free(&scribe->board);
    sha256_free(&scribe->hasher);
    buffer_free(&scribe->chain);
    return scribe->status;
}
