#include "log/formats/foreign/dunebot/action.h"

#include <stdlib.h>
#include <string.h>

#include "core/limits.h"
#include "log/formats/foreign/dunebot/snapshot.h"

struct opening {
    const char *words;
    enum deed deed;
};

/* The first that fits wins. Older releases' IDs stand beside today's. */
static const struct opening buttons[] = {
    {"execute-shipment-guild-ambassador", DEED_POWER},
    {"execute-shipment-bt-ht", DEED_DEPLOY},
    {"execute-shipment", DEED_SHIPMENT},
    {"karama-execute-shipment", DEED_SHIPMENT},
    {"execute-movement-fremen-ride", DEED_POWER},
    {"execute-movement", DEED_MOVE},
    {"hajr", DEED_MOVE},
    {"Ornithopter", DEED_MOVE},
    {"revival-forces-", DEED_BUY_FORCES},
    {"revival-cyborgs-", DEED_BUY_CYBORGS},
    {"revival-emp-ally-", DEED_BUY_FOR_ALLY},
    {"revival-recruits-yes", DEED_RECRUITS},
    {"revive-emp-ally-", DEED_BUY_FOR_ALLY},
    {"revive-", DEED_BUY_FORCES},
    {"revive*-", DEED_BUY_CYBORGS},
    {"recruits-yes", DEED_RECRUITS},
    {"fremen-ht-", DEED_DEPLOY},
    {"bt-ht-execute", DEED_DEPLOY},
    {"atreides-ht-placement-yes", DEED_REINFORCE},
    {"bg-advise-", DEED_ACCOMPANY},
    {"bg-ht", DEED_ACCOMPANY},
    {"battle-resolve", DEED_BATTLE},
    {"ambassador-", DEED_POWER},
    {"ecaz-bt-", DEED_POWER},
    {"ecaz-bg-trigger-", DEED_POWER},
    {"moritani-", DEED_POWER},
    {"fremen-ride", DEED_POWER},
    {"fremen-place-", DEED_WORM},
    {"", DEED_STEP},
};

static const struct opening commands[] = {
    {"run advance", DEED_STEP},
    {"mute", DEED_UNMUTE},
    {"award-top-bidder", DEED_AWARD_TOP},
    {"award-bid", DEED_AWARD},
    {"place-forces", DEED_EDIT_FORCES},
    {"move-forces", DEED_EDIT_FORCES},
    {"remove-forces", DEED_EDIT_FORCES},
    {"revive-forces", DEED_EDIT_REVIVAL},
    {"add-spice", DEED_EDIT_SPICE},
    {"remove-spice", DEED_EDIT_SPICE},
    {"bg advise", DEED_ACCOMPANY},
    {"place-shai-hulud", DEED_WORM},
    {"destroy-shield-wall", DEED_ATOMICS},
    {"", DEED_OTHER},
};

/* What follows the opening, or NULL if the text does not start so. */
static const char *after(const char *text, const char *opening)
{
    return strncmp(text, opening, strlen(opening)) == 0 ? text + strlen(opening) : NULL;
}

static const struct opening *look_up(const struct opening *opening, const char *text)
{
    while (!after(text, opening->words))
        opening++;
    return opening;
}

static int32_t number_at(const char *text)
{
    long number = *text >= '0' && *text <= '9' ? strtol(text, NULL, 10) : -1;
    return number <= LIMIT_SPICE ? (int32_t)number : -1;
}

/* `label` is " name: ". The value runs on into the rest of the text; an absent one is "". */
static const char *option(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? found + strlen(label) : "";
}

static uint8_t faction_option(const char *text, const char *label)
{
    const char *value = option(text, label);
    return (uint8_t)bot_faction(value, strcspn(value, " `"));
}

static bool is_set(const char *text, const char *label)
{
    return after(option(text, label), "true") != NULL;
}

static struct action read_command(const char *text)
{
    struct action action = {.deed = (uint8_t)look_up(commands, text)->deed,
                            .faction = faction_option(text, " factionname: "),
                            .payee = faction_option(text, " paid-to-faction: "),
                            .command = true};
    action.number = number_at(option(text, action.deed == DEED_AWARD ? " spent: " : " revived: "));
    if (action.deed == DEED_EDIT_FORCES && is_set(text, " is-shipment: "))
        action.deed = DEED_PLACED_SHIPMENT;
    if (action.deed == DEED_EDIT_FORCES && is_set(text, " killed-in-battle: "))
        action.deed = DEED_BATTLE_LOSS;
    return action;
}

static struct action read_button(const char *id)
{
    const struct opening *opening = look_up(buttons, id);
    return (struct action){.deed = (uint8_t)opening->deed,
                           .karama = after(id, "karama-") != NULL,
                           .number = number_at(id + strlen(opening->words))};
}

struct action action_read(const char *text)
{
    struct action action = {.deed = DEED_UPLOAD, .number = -1};
    const char *command = after(text, "Command: `/");
    const char *button = after(text, "Button Pressed: `");
    if (command)
        return read_command(command);
    if (button)
        return read_button(button);
    if (after(text, "a bid was entered by "))
        action.deed = DEED_MENU;
    else if (strcmp(text, "Dropdown menu update") == 0)
        action.deed = DEED_OTHER;
    else if (strcmp(text, "Rewind to previous state") == 0)
        action.deed = DEED_REWIND;
    return action;
}
