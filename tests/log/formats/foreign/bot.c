#include "tests/log/formats/foreign/bot.h"

#include <openssl/evp.h>
#include <stdlib.h>

#include "tests/support/operation.h"
#include "tests/support/test.h"

enum { MOST_ENTRIES = 512, MOST_SAVES = 512 };

/* A member of the state, or with `counted` a force, whose key is its name. */
struct entry {
    const char *owner, *key, *value;
    int number;
    bool counted;
};

static struct {
    struct entry entries[MOST_ENTRIES];
    int entry_count;
    const char *texts[MOST_SAVES], *payloads[MOST_SAVES];
    int save_count, commands, turn, phase;
    size_t told;
} bot;

static const struct {
    const char *name, *home, *elite_home;
    int elites, free_rate, income;
} factions[] = {
    {"Atreides", "Caladan", NULL, 0, 2, 2},
    {"BG", "Wallach IX", NULL, 0, 1, 1},
    {"Emperor", "Kaitain", "Salusa Secundus", 5, 1, 2},
    {"Fremen", "Southern Hemisphere", "Southern Hemisphere", 3, 3, 0},
    {"Harkonnen", "Giedi Prime", NULL, 0, 2, 2},
    {"Guild", "Junction", NULL, 0, 1, 2},
    {"Ix", "Ix", "Ix", 7, 1, 2},
    {"BT", "Tleilax", NULL, 0, 2, 2},
    {"CHOAM", "Tupile", NULL, 0, 0, 2},
    {"Richese", "Richese", NULL, 0, 2, 1},
    {"Ecaz", "Ecaz", NULL, 0, 2, 2},
    {"Moritani", "Grumman", NULL, 0, 2, 2},
};

static struct entry *find(const char *owner, const char *key, bool counted)
{
    if (!owner)
        abort();
    for (int i = 0; i < bot.entry_count; i++) {
        struct entry *entry = &bot.entries[i];
        if (entry->counted == counted && strcmp(entry->owner, owner) == 0 &&
            strcmp(entry->key, key) == 0)
            return entry;
    }
    EXPECT(bot.entry_count < MOST_ENTRIES, "the state is too big");
    bot.entries[bot.entry_count] = (struct entry){owner, key, .counted = counted};
    return &bot.entries[bot.entry_count++];
}

void bot_set(const char *owner, const char *key, const char *value)
{
    find(owner, key, false)->value = value;
}

static void set_number(const char *owner, const char *key, int number)
{
    bot_set(owner, key, test_format("%d", number));
}

static void set_text(const char *owner, const char *key, const char *text)
{
    bot_set(owner, key, text ? test_format("\"%s\"", text) : NULL);
}

void bot_pay(const char *faction, int spice)
{
    set_number(faction, "spice", find(faction, "spice", false)->number += spice);
}

void bot_add(const char *force, const char *territory, int count)
{
    find(test_format("@%s", territory), force, true)->number += count;
}

void bot_move(const char *force, int count, const char *from, const char *to)
{
    bot_add(force, from, -count);
    bot_add(force, to, count);
}

void bot_ally(const char *one, const char *other)
{
    set_text(one, "ally", other);
    set_text(other, "ally", one);
}

void bot_occupy(const char *world, const char *faction)
{
    set_text(test_format("@%s", world), "occupierName", faction);
    for (size_t i = 0; faction && i < LENGTH(factions); i++) {
        if (strcmp(factions[i].home, world) == 0)
            bot_set(factions[i].name, "isHighThreshold", "false");
    }
}

void bot_at(int turn, int phase, int sub_phase, int tracker)
{
    set_number("", "turn", bot.turn = turn);
    set_number("", "phase", bot.phase = phase);
    set_number("", "subPhase", sub_phase);
    set_number("", "phaseForTracker", tracker);
}

static void seat(size_t index)
{
    const char *name = factions[index].name;
    set_text(name, "name", name);
    set_text(name, "player", "<@SECRET>");
    set_text(name, "userName", "SECRET");
    bot_set(name, "treacheryHand", "[{\"name\":\"SECRET\"}]");
    bot_set(name, "isHighThreshold", "true");
    set_number(name, "freeRevival", factions[index].free_rate);
    set_number(name, "maxRevival", 3);
    set_number(name, "occupiedIncome", factions[index].income);
    bot_pay(name, 10);
    set_text(test_format("@%s", factions[index].home), "nativeName", name);
    bot_add(name, factions[index].home, COUNTERS - factions[index].elites);
    if (factions[index].elite_home) {
        set_text(test_format("@%s", factions[index].elite_home), "nativeName", name);
        bot_add(test_format("%s*", name), factions[index].elite_home, factions[index].elites);
    }
}

void bot_seat(const char *names, const char *options)
{
    memset(&bot, 0, sizeof bot);
    for (size_t i = 0; i < LENGTH(factions); i++) {
        if (strstr(test_format(" %s ", names), test_format(" %s ", factions[i].name)))
            seat(i);
    }
    bot_at(0, 0, 0, 0);
    bot_set("", "gameOptions", test_format("[%s]", options));
    bot_set("", "setupStarted", "true");
    bot_set("", "spiceDeck", "[{\"name\":\"Red Chasm\"},{\"name\":\"Shai-Hulud\"}]");
    set_text("", "mod", "<@SECRET>");
    bot_set("@Arrakeen", "isStronghold", "true");
}

void bot_start(const char *names)
{
    bot_seat(names, "\"HOMEWORLDS\"");
    bot_command("setup advance");
    bot_advance(1, 1);
}

static void write_members(struct buffer *out, const char *owner)
{
    for (int i = 0; i < bot.entry_count; i++) {
        const struct entry *entry = &bot.entries[i];
        if (entry->value && strcmp(entry->owner, owner) == 0)
            buffer_format(out, "\"%s\":%s,", entry->key, entry->value);
    }
}

static void close_list(struct buffer *out, const char *ending)
{
    out->size -= out->bytes[out->size - 1] == ',';
    buffer_add_text(out, ending);
}

static void write_forces(struct buffer *out, const char *owner)
{
    buffer_add_byte(out, '[');
    for (int i = 0; i < bot.entry_count; i++) {
        const struct entry *entry = &bot.entries[i];
        if (entry->counted && entry->number != 0 && strcmp(entry->owner, owner) == 0)
            buffer_format(out, "{\"name\":\"%s\",\"strength\":%d},", entry->key, entry->number);
    }
    close_list(out, "]");
}

static bool is_first_of_owner(int index)
{
    for (int i = 0; i < index; i++) {
        if (strcmp(bot.entries[i].owner, bot.entries[index].owner) == 0)
            return false;
    }
    return true;
}

const char *bot_state(void)
{
    struct buffer out = {0};
    buffer_add_byte(&out, '{');
    write_members(&out, "");
    buffer_format(&out, "\"modCommandExecutions\":{\"<@SECRET>\":%d},\"factions\":[", bot.commands);
    for (int i = 0; i < bot.entry_count; i++) {
        if (strcmp(bot.entries[i].key, "name") != 0)
            continue;
        buffer_add_byte(&out, '{');
        write_members(&out, bot.entries[i].owner);
        close_list(&out, "},");
    }
    close_list(&out, "],\"territories\":{");
    for (int i = 0; i < bot.entry_count; i++) {
        const char *owner = bot.entries[i].owner;
        if (owner[0] != '@' || strcmp(owner, "@" TANKS) == 0 || !is_first_of_owner(i))
            continue;
        buffer_format(&out, "\"%s\":{", owner + 1);
        write_members(&out, owner);
        buffer_add_text(&out, "\"forces\":");
        write_forces(&out, owner);
        buffer_add_text(&out, "},");
    }
    close_list(&out, "},\"tleilaxuTanks\":{\"forces\":");
    write_forces(&out, "@" TANKS);
    const char *state = test_format("%s}}", buffer_text(&out));
    buffer_free(&out);
    return state;
}

int bot_save_payload(const char *text, const char *payload)
{
    EXPECT(bot.save_count < MOST_SAVES, "too many saves");
    bot.texts[bot.save_count] = text;
    bot.payloads[bot.save_count] = payload;
    return bot.save_count++;
}

int bot_save(const char *text)
{
    return bot_save_payload(text, bot_state());
}

int bot_press(const char *id)
{
    return bot_save(test_format("Button Pressed: `%s pressed by SECRET`", id));
}

int bot_command(const char *words)
{
    bot.commands++;
    return bot_save(test_format("Command: `/%s`", words));
}

int bot_rewind(int save)
{
    return bot_save_payload("Rewind to previous state", bot.payloads[save]);
}

void bot_advance(int turn, int phase)
{
    while (bot.turn != turn || bot.phase != phase) {
        if (bot.phase == 5) {
            bot_at(bot.turn, 5, 3, 5);
            bot_command("run advance");
        }
        if (bot.turn == 0 || bot.phase == 10)
            bot_at(bot.turn + 1, 1, 1, 1);
        else
            bot_at(bot.turn, bot.phase + 1, 1, bot.phase);
        bot_set("", "revival", bot.phase == 5 ? "{}" : NULL);
        bot_command("run advance");
    }
}

const char *bot_archive(int saves)
{
    struct buffer out = {0};
    for (int i = saves; i-- > 0;) {
        size_t size = strlen(bot.payloads[i]);
        buffer_format(
            &out,
            "{\"user\":\"SECRET\",\"timestamp\":\"2026-03-01T%02d:%02dZ\",\"text\":\"%s\","
            "\"botDataBase64\":\"",
            i / 60, i % 60, bot.texts[i]);
        EXPECT(buffer_reserve(&out, size * 2 + 4), "out of memory");
        out.size += (size_t)EVP_EncodeBlock((unsigned char *)out.bytes + out.size,
                                            (const unsigned char *)bot.payloads[i], (int)size);
        buffer_add_text(&out, "\"}\n");
    }
    const char *archive = test_format("%s", buffer_text(&out));
    buffer_free(&out);
    return archive;
}

int bot_saves(void)
{
    return bot.save_count;
}

const char *bot_news(void)
{
    const struct told *told = told_read(bot_archive(bot.save_count));
    const char *news = told_events(told, bot.told);
    bot.told = told->log.count;
    return news;
}

const char *bot_audit(void)
{
    struct outcome outcome =
        RUN(dunelog_audit, .text = bot_archive(bot.save_count),
            .options = told_is_whole() ? "whole" : NULL, .columns = "verdict rule");
    EXPECT(outcome.status <= STATUS_FOUND, "%s", outcome.problems);
    return outcome.rows;
}

void bot_arrange(int phase)
{
    bot_command("move-forces");
    bot_advance(1, phase);
    bot_news();
}
