/* A stand-in for DuneBot that knows no rules: a test changes the state by hand, then saves it under
 * an action's text. Everything private in what it writes holds the word SECRET. */
#ifndef TESTS_LOG_FORMATS_FOREIGN_BOT_H
#define TESTS_LOG_FORMATS_FOREIGN_BOT_H

#include "tests/log/formats/foreign/told.h"

#define TANKS "Tanks"

/* Starts afresh, unsaved and in setup, with each faction at home and holding 10 spice. `names`
 * are the bot's names between spaces, and `options` the inside of a JSON array. */
void bot_seat(const char *names, const char *options);

/* The same with Homeworlds, saved in setup and then at the start of turn 1. */
void bot_start(const char *names);

/* Sets a member to a JSON value, or removes it for NULL. The owner is a faction, "@" and a
 * territory, or "" for the game. */
void bot_set(const char *owner, const char *key, const char *value);

void bot_pay(const char *faction, int spice);
void bot_add(const char *force, const char *territory, int count);
void bot_move(const char *force, int count, const char *from, const char *to);
void bot_ally(const char *one, const char *other);
void bot_occupy(const char *world, const char *faction); /* and flags its native Low */
void bot_at(int turn, int phase, int sub_phase, int tracker);

/* Each gives the number of the save, from 0. */
int bot_save(const char *text);
int bot_press(const char *id);
int bot_command(const char *words);
int bot_save_payload(const char *text, const char *payload);
int bot_rewind(int save); /* writes the line only; the state stays as it is */

/* Saves as the moderator advancing to that phase, each step with a save of its own. */
void bot_advance(int turn, int phase);

/* Puts the board in place as that phase of turn 1 stands, and forgets the events so far. */
void bot_arrange(int phase);

const char *bot_state(void);
const char *bot_archive(int saves); /* the oldest so many, newest first */
int bot_saves(void);

/* The events that the archive has gained since this was last called. */
const char *bot_news(void);

/* The audit of the archive under its own rules: "verdict rule" for each row. */
const char *bot_audit(void);

#endif
