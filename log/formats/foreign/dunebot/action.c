#include "log/formats/foreign/dunebot/action.h"

#include <stdlib.h>
#include <string.h>

#include "core/limits.h"
#include "log/formats/foreign/dunebot/snapshot.h"

struct opening {
    const char *words;
    enum deed deed;
};

struct paying {
    const char *words;
    enum payment reason;
};

/* The first that fits wins. Older releases' IDs stand beside today's. */
static const struct opening buttons[] = {
    {"execute-shipment-guild-ambassador", DEED_AMBASSADOR_SHIPMENT},
    {"ambassador-guild-execute", DEED_AMBASSADOR_SHIPMENT},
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
    {"battle-harkonnen-betrayal-resolve", DEED_BATTLE},
    {"emperor-discard-", DEED_PAID_DISCARD},
    {"moritani-remove-terror-", DEED_TERROR_CHANGE},
    {"ecaz-trigger-ambassador-", DEED_POWER},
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
    {"remove-forces", DEED_REMOVAL},
    {"revive-forces", DEED_EDIT_REVIVAL},
    {"add-spice", DEED_EDIT_SPICE},
    {"remove-spice", DEED_EDIT_SPICE},
    {"resourceaddorsubtract", DEED_EDIT_SPICE},
    {"revive-leader", DEED_REVIVE_LEADER},
    {"bribe", DEED_BRIBE},
    {"richese place-no-fields-token", DEED_PLACED_NO_FIELD},
    {"moritani trigger-terror-token", DEED_POWER},
    {"draw-spice-blow", DEED_WORM},
    {"bg advise", DEED_ACCOMPANY},
    {"place-shai-hulud", DEED_WORM},
    {"destroy-shield-wall", DEED_ATOMICS},
    {"", DEED_OTHER},
};

/* Buttons and commands alike. */
static const struct paying payings[] = {
    {"bribe", PAYMENT_BRIBE},
    {"add-spice", PAYMENT_EDIT},
    {"remove-spice", PAYMENT_EDIT},
    {"resourceaddorsubtract", PAYMENT_EDIT},
    {"revive-forces", PAYMENT_EDIT},
    {"revive-leader", PAYMENT_EDIT},
    {"ambassador-", PAYMENT_AMBASSADOR},
    {"ecaz-", PAYMENT_AMBASSADOR},
    {"ecaz place-ambassador", PAYMENT_AMBASSADOR},
    {"moritani-assassinate-", PAYMENT_OTHER},
    {"moritani", PAYMENT_TERROR},
    {"faction-pay-extortion", PAYMENT_TERROR},
    {"faction-decline-extortion", PAYMENT_TERROR},
    {"richese karama-buy", PAYMENT_CARD},
    {"spicecollection-reveal-discovery-token-", PAYMENT_DISCOVERY},
    {"battle-harkonnen-kill-captured-leader", PAYMENT_OTHER},
    {"hark kill-leader", PAYMENT_OTHER},
    {"battle-cancel-audit", PAYMENT_OTHER},
    {"ix-hms-", PAYMENT_OTHER},
};

/* What follows the opening, or NULL if the text does not start so. */
static const char *after(const char *text, const char *opening)
{
    return strncmp(text, opening, strlen(opening)) == 0 ? text + strlen(opening) : NULL;
}

/* The commands of 2023 had today's names without the hyphens. */
static bool opens(const char *text, const char *opening, bool command)
{
    for (; *opening; opening++) {
        if (*text == *opening)
            text++;
        else if (!command || *opening != '-')
            return false;
    }
    return true;
}

static const struct opening *look_up(const struct opening *opening, const char *text, bool command)
{
    while (!opens(text, opening->words, command))
        opening++;
    return opening;
}

static struct maybe reason_for(const char *text, bool command)
{
    for (size_t i = 0; i < LENGTH(payings); i++) {
        if (opens(text, payings[i].words, command))
            return given((int32_t)payings[i].reason);
    }
    return (struct maybe){0};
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
    struct action action = {.deed = (uint8_t)look_up(commands, text, true)->deed,
                            .faction = faction_option(text, " factionname: "),
                            .payee = faction_option(text, " paid-to-faction: "),
                            .command = true,
                            .reason = reason_for(text, true)};
    action.number = number_at(option(text, action.deed == DEED_AWARD ? " spent: " : " revived: "));
    if (action.deed == DEED_EDIT_FORCES &&
        (is_set(text, " is-shipment: ") || is_set(text, " isshipment: ")))
        action.deed = DEED_PLACED_SHIPMENT;
    if (action.deed == DEED_REMOVAL && is_set(text, " killed-in-battle: "))
        action.deed = DEED_BATTLE_LOSS;
    return action;
}

static struct action read_button(const char *id)
{
    const struct opening *opening = look_up(buttons, id, false);
    return (struct action){.deed = (uint8_t)opening->deed,
                           .karama = after(id, "karama-") != NULL,
                           .reason = reason_for(id, false),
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
