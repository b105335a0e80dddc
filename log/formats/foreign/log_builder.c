#include "log/formats/foreign/log_builder.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "core/event_table.h"
#include "log/codec/codec.h"
#include "log/formats/diagnostic.h"
#include "log/host.h"

enum { KEY_DIGITS = 24, NOTE_BYTES = 512 };

struct sha_text builder_hash(struct log_builder *builder, const void *bytes, size_t size)
{
    sha256_begin(&builder->hasher);
    sha256_add(&builder->hasher, bytes, size);
    return sha_text(sha256_end(&builder->hasher));
}

/* A key's hash covers its event and all before it, and nothing after. The header's id is left out,
 * since the user may choose another. */
static enum status make_key(struct log_builder *builder, struct event *event)
{
    if (!host.sha256.begin)
        return host_lacks(builder->error, "SHA-256 for the keys of another program's game");
    struct event hashed = *event;
    if (hashed.type == EVENT_GAME)
        hashed.game.id = "-";
    event_encode(&hashed, &builder->chain);
    struct sha_text hash = builder_hash(builder, builder->chain.bytes, builder->chain.size);
    if (builder->chain.failed || builder->hasher.failed)
        return error_memory(builder->error);
    buffer_clear(&builder->chain);
    buffer_add_text(&builder->chain, hash.text);
    event->key = arena_format(&builder->log->arena, "%" PRIu32 "-%.*s", builder->save, KEY_DIGITS,
                              hash.text);
    return event->key ? STATUS_OK : error_memory(builder->error);
}

static bool is_unproven(const struct event *event)
{
    return event->type == EVENT_NOTE ||
           (event->type == EVENT_FORCES && event->forces.cause == CAUSE_EDIT) ||
           (event->type == EVENT_PAYMENT && (event->payment.reason == PAYMENT_EDIT ||
                                             event->payment.reason == PAYMENT_UNEXPLAINED)) ||
           (event->type == EVENT_REVIVAL && event->revival.source == SOURCE_EDIT);
}

static enum status write_event(struct log_builder *builder, const struct event *draft)
{
    struct game_log *log = builder->log;
    struct event event;
    if (!event_copy(&event, draft, &log->arena))
        return error_memory(builder->error);
    TRY(event_finish(&event, &log->arena, builder->error));
    TRY(board_apply(&builder->board, &event, builder->error));
    TRY(make_key(builder, &event));
    log->unproven += is_unproven(&event);
    return game_log_add(log, &event, builder->line, builder->error);
}

void builder_write(struct log_builder *builder, struct event event)
{
    if (builder->status != STATUS_OK)
        return;
    struct moves located;
    event.at = builder->at;
    atlas_locate(builder, &event, &located);
    builder->status = write_event(builder, &event);
    if (builder->status != STATUS_OK)
        diagnose((struct diagnostic){.file = builder->log->file, .line = builder->line},
                 builder->error);
}

void builder_note(struct log_builder *builder, const char *format, ...)
{
    char text[NOTE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    builder_write(builder, (struct event){.type = EVENT_NOTE, .text = text});
}

void builder_receipt(struct log_builder *builder, int reason, int to, int amount, int world,
                     int from)
{
    struct receipt_event receipt = {reason, to, amount, world, from};
    builder_write(builder, (struct event){.type = EVENT_RECEIPT, .receipt = receipt});
}

void builder_forces(struct log_builder *builder, int cause, int place, const struct moves *moves,
                    const char *text)
{
    struct forces_event forces = {
        .cause = cause, .place = place, .moves = {moves->items, moves->count}};
    if (moves->count > 0)
        builder_write(builder,
                      (struct event){.type = EVENT_FORCES, .text = text, .forces = forces});
}

void builder_harvest_at(struct log_builder *builder, struct harvest_event harvest,
                        const char *exempt)
{
    if (harvest.amount <= 0)
        return;
    harvest.place = harvest.spot ? PLACE_ARRAKIS : 0;
    builder_write(builder,
                  (struct event){.type = EVENT_HARVEST, .exempt = exempt, .harvest = harvest});
    if (harvest.source == HARVEST_DESERT)
        atlas_set_pile(&builder->told, harvest.spot,
                       atlas_pile(&builder->told, harvest.spot) - harvest.amount);
}

void builder_harvest(struct log_builder *builder, int faction, int source, int amount)
{
    builder_harvest_at(
        builder, (struct harvest_event){.faction = faction, .source = source, .amount = amount},
        NULL);
}

void builder_purse(struct log_builder *builder, int faction, int spice, int held,
                   const char *exempt)
{
    builder_write(builder, (struct event){.type = EVENT_PURSE,
                                          .exempt = exempt,
                                          .purse = {faction, spice, given(held)}});
}

void builder_open(struct log_builder *builder, int turn, int phase)
{
    const struct board *board = &builder->board;
    if (turn > board->turn)
        builder->told.storm = 0;
    if (turn > board->turn || (turn == board->turn && phase > board->phase))
        builder_write(builder, (struct event){.type = EVENT_PHASE, .phase = {turn, phase}});
}

void builder_no_field(struct log_builder *builder, int place, int spot)
{
    const struct board *board = &builder->board;
    struct no_field_event token = {place ? place : board->no_field,
                                   place ? spot : board->map.no_field, .ended = place == 0};
    if (place != board->no_field || spot != board->map.no_field)
        builder_write(builder, (struct event){.type = EVENT_NO_FIELD, .no_field = token});
}

void builder_position(struct log_builder *builder, int turn, int phase, const struct census *census,
                      const uint8_t *occupiers)
{
    struct garrison forces[PLACE_SLOTS * FACTION_NONE + MOST_POSTS];
    struct known_occupier known[PLACE_SLOTS];
    struct position_event position = {.turn = turn,
                                      .phase = phase,
                                      .rest = REST_ARRAKIS,
                                      .forces = {forces, 0},
                                      .occupiers = {known, 0}};
    FOR_EACH_BIT (faction, builder->board.factions) {
        FOR_EACH_BIT (place, builder->board.places) {
            const uint8_t *there = builder->aimed && place == PLACE_ARRAKIS
                                       ? builder->unlocated[faction]
                                       : census->counters[place][faction];
            if (there[NORMAL] + there[ELITE] > 0)
                forces[position.forces.count++] = (struct garrison){.faction = faction,
                                                                    .place = place,
                                                                    .normal = there[NORMAL],
                                                                    .elite = there[ELITE]};
        }
    }
    for (const struct post *post = builder->goal.posts;
         post < builder->goal.posts + builder->goal.post_count; post++) {
        if (board_seats(&builder->board, post->faction) &&
            post->counters[NORMAL] + post->counters[ELITE] > 0)
            forces[position.forces.count++] =
                (struct garrison){post->faction, PLACE_ARRAKIS, post->counters[NORMAL],
                                  post->counters[ELITE], post->spot};
    }
    FOR_EACH_BIT (world, builder->board.places & ALL_WORLDS) {
        if (occupiers && occupiers[world])
            known[position.occupiers.count++] = (struct known_occupier){world, occupiers[world]};
    }
    builder_write(builder, (struct event){.type = EVENT_POSITION, .position = position});
}

static void write_alliance(struct log_builder *builder, int one, int other, bool ended)
{
    struct faction_list pair = {2, {(uint8_t)one, (uint8_t)other}};
    builder_write(builder, (struct event){.type = EVENT_ALLIANCE, .alliance = {pair, ended}});
}

static void part(struct log_builder *builder, int faction)
{
    if (builder->board.ally[faction])
        write_alliance(builder, faction, builder->board.ally[faction], true);
}

void builder_ally(struct log_builder *builder, int faction, int ally)
{
    if (builder->board.ally[faction] == ally)
        return;
    part(builder, faction);
    part(builder, ally);
    if (ally)
        write_alliance(builder, faction, ally, false);
}

static int mutual_ally(const struct board *board, const uint8_t *allies, int faction)
{
    int ally = allies[faction];
    return ally != faction && board_seats(board, ally) && allies[ally] == faction ? ally : 0;
}

void builder_alliances(struct log_builder *builder, const uint8_t *allies)
{
    const struct board *board = &builder->board;
    FOR_EACH_BIT (faction, board->factions) {
        if (board->ally[faction] != mutual_ally(board, allies, faction))
            part(builder, faction);
    }
    FOR_EACH_BIT (faction, board->factions)
        builder_ally(builder, faction, mutual_ally(board, allies, faction));
}

void moves_add(struct moves *moves, struct move move)
{
    for (uint32_t i = 0; i < moves->count; i++) {
        struct move *row = &moves->items[i];
        if (row->faction == move.faction && row->from == move.from && row->to == move.to &&
            row->from_spot == move.from_spot && row->to_spot == move.to_spot) {
            row->normal += move.normal;
            row->elite += move.elite;
            return;
        }
    }
    assert(moves->count < LENGTH(moves->items));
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
            moves_add(moves, (struct move){.faction = faction,
                                           .from = *from,
                                           .to = *to,
                                           .normal = kind == NORMAL ? count : 0,
                                           .elite = kind == ELITE ? count : 0});
        }
    }
}

void builder_moves(const struct log_builder *builder, const struct census *census,
                   const uint8_t *places, struct moves *moves)
{
    uint8_t all[PLACE_SLOTS] = {0};
    for (int place = 1; place < PLACE_SLOTS; place++)
        all[place - 1] = (uint8_t)place;
    moves->count = 0;
    FOR_EACH_BIT (faction, builder->board.factions) {
        for (enum kind kind = NORMAL; kind < KINDS; kind++) {
            int gain[PLACE_SLOTS] = {0};
            FOR_EACH_BIT (place, builder->board.places)
                gain[place] = census->counters[place][faction][kind] -
                              builder->board.counters[place][faction][kind];
            pair_off(moves, faction, kind, gain, places ? places : all);
        }
    }
}

enum status builder_close(struct log_builder *builder)
{
    builder->log->keyed = true;
    builder->log->edition = builder->save;
    board_free(&builder->board);
    sha256_free(&builder->hasher);
    buffer_free(&builder->chain);
    return builder->status;
}
