/* Each answer in plain words, for a program that offers a question to players. */
#ifndef CORE_ANSWER_MEANINGS_H
#define CORE_ANSWER_MEANINGS_H

#include "core/questions.h"

/* A reply to what the question asks, for an answer that is a word; NULL if none is written. */
const char *answer_meaning(int question, int32_t answer);

#endif
