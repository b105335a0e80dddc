#include "core/rules/hearing/reading.h"

uint16_t terms_chosen(const struct term *terms, size_t count, struct term unknown)
{
    while (count-- > 0) {
        if (terms[count].key == unknown.key)
            return terms[count].chosen;
    }
    return unknown.options;
}

bool reading_holds(struct reading *reading, struct term term)
{
    uint16_t left = terms_chosen(reading->terms, (size_t)reading->depth, term);
    uint16_t yes = left & term.chosen;
    uint16_t no = left & (uint16_t)~term.chosen;
    if (yes == 0 || no == 0)
        return yes != 0;
    if (reading->depth < reading->planned)
        return reading->terms[reading->depth++].chosen == yes;
    if (reading->depth == MOST_DECISIONS) {
        reading->lost = true;
        return true;
    }
    reading->terms[reading->depth] = (struct term){term.key, term.options, yes};
    reading->untried[reading->depth++] = no;
    return true;
}

bool reading_next(struct reading *reading)
{
    int depth = reading->depth;
    while (depth > 0 && reading->untried[depth - 1] == 0)
        depth--;
    if (depth == 0)
        return false;
    reading->terms[depth - 1].chosen = reading->untried[depth - 1];
    reading->untried[depth - 1] = 0;
    reading->planned = depth;
    reading->depth = 0;
    return true;
}

/* What goes before `member` in a written list of the set. */
static void separate(uint32_t set, int member, const char *conjunction, struct buffer *text)
{
    if ((set & (BIT(member) - 1)) == 0)
        return;
    if (set >> (member + 1))
        buffer_add_text(text, ", ");
    else
        buffer_format(text, " %s ", conjunction);
}

void factions_describe(uint32_t set, const char *conjunction, struct buffer *text)
{
    FOR_EACH_BIT (faction, set) {
        separate(set, faction, conjunction, text);
        buffer_add_text(text, faction_title(faction));
    }
}

static void term_describe(struct term term, struct buffer *text)
{
    if (term.key >= QUESTION_COUNT) {
        buffer_format(text, "%s's occupier is ", place_title((int)(term.key & 0xf)));
        factions_describe(term.chosen, "or", text);
        return;
    }
    const struct question *question = &questions[term.key];
    buffer_format(text, "%s is ", question->key);
    FOR_EACH_BIT (index, term.chosen) {
        separate(term.chosen, index, "or", text);
        buffer_add_text(text, answer_word((int)term.key, question->answers[index]).text);
    }
}

void terms_describe(const struct term *terms, size_t count, struct buffer *text)
{
    const char *joint = "";
    for (size_t i = 0; i < count; i++) {
        /* A later term of the same unknown says more. */
        if (terms_chosen(terms + i + 1, count - i - 1, terms[i]) != terms[i].options ||
            terms[i].chosen == terms[i].options)
            continue;
        buffer_add_text(text, joint);
        term_describe(terms[i], text);
        joint = " and ";
    }
}
