/* The vocabulary, and how typed words are matched to it. */
#include <string.h>

#include "core/base/spelling.h"
#include "core/names.h"
#include "tests/support/test.h"

static const char *words_of(const struct names *names)
{
    const char *text = "";
    for (int value = 0; value < names->count; value++) {
        if (names_allow(names, value))
            text =
                test_format("%s%s%d=%s", text, *text ? " " : "", value, names_word(names, value));
    }
    return text;
}

static const struct {
    const struct names *names;
    const char *words;
} released[] = {
    {&payer_names, "1=atreides 2=bene_gesserit 3=emperor 4=fremen 5=harkonnen 6=guild 7=ixians "
                   "8=tleilaxu 9=choam 10=richese 11=ecaz 12=moritani 14=bank"},
    {&seller_names, "3=emperor 10=richese 14=bank"},
    {&place_names,
     "1=caladan 2=wallach_ix 3=kaitain 4=salusa_secundus 5=southern_hemisphere "
     "6=giedi_prime 7=junction 8=ix 9=tleilax 10=tupile 11=richese 12=ecaz 13=grumman "
     "14=arrakis 15=tanks"},
    {&phase_names, "1=storm 2=spice_blow 3=charity 4=bidding 5=revival 6=shipment 7=battle "
                   "8=collection 9=mentat"},
    {&mode_names, "1=basic 2=advanced"},
    {&rest_names, "0=arrakis 1=tanks"},
    {&cause_names, "1=setup 2=storm 3=worm 4=battle 5=explosion 6=face_dance 7=substitution "
                   "8=transfer 9=reinforce 10=accompany 11=deploy 12=no_field 13=edit 14=other"},
    {&rate_names, "0=full 1=half"},
    {&via_names, "1=junction 2=guild_ally 3=other"},
    {&special_names, "1=no_field 2=nexus 3=smuggler"},
    {&source_names, "0=normal 1=ghola 2=emperor_karama 3=emperor_ally 4=ambassador 5=nexus 6=edit"},
    {&token_names, "1=axlotl_tanks 2=heighliners 3=spice_production"},
    {&harvest_names, "1=desert 2=stronghold 3=other"},
    {&qualification_names, "1=sole 2=turn_start 3=turn_end"},
};

/* Stored logs hold these numbers, so a set may only grow at its end. */
TEST_LOOP(numbers_are_permanent, LENGTH(released))
{
    const char *words = words_of(released[_i].names);
    ck_assert_msg(strncmp(words, released[_i].words, strlen(released[_i].words)) == 0, "%s", words);
}

static int find(const struct names *names, const char *typed, enum name_style style)
{
    return names_find(names, typed, strlen(typed), style);
}

/* Each name reads back, also as a sentence writes it. */
TEST(names_and_titles_read_back)
{
    static const struct names *const sets[] = {&occupier_names, &place_names,  &phase_names,
                                               &effect_names,   &reason_names, &power_names};
    for (size_t i = 0; i < LENGTH(sets); i++) {
        for (int value = 0; value < sets[i]->count; value++) {
            if (names_allow(sets[i], value))
                ck_assert_int_eq(find(sets[i], names_word(sets[i], value), NAME_PREFIX), value);
        }
    }
    FOR_EACH_BIT (faction, payer_names.allowed)
        ck_assert_int_eq(find(&payer_names, faction_title(faction), NAME_WHOLE), faction);
    FOR_EACH_BIT (place, place_names.allowed)
        ck_assert_int_eq(find(&place_names, place_title(place), NAME_WHOLE), place);
    FOR_EACH_BIT (phase, phase_names.allowed)
        ck_assert_int_eq(find(&phase_names, phase_title(phase), NAME_WHOLE), phase);
    ck_assert_ptr_null(names_word(&phase_names, PHASE_SLOTS));
    ck_assert(!names_allow(&phase_names, -1) && !names_allow(&phase_names, 64));
}

static const struct {
    const struct names *names;
    const char *typed;
    int whole, prefix;
} typings[] = {
    {&faction_names, "BG", FACTION_BENE_GESSERIT, FACTION_BENE_GESSERIT},
    {&faction_names, "Spacing Guild", FACTION_GUILD, FACTION_GUILD},
    {&faction_names, "The Emperor", FACTION_EMPEROR, FACTION_EMPEROR},
    {&faction_names, "House Atreides", FACTION_ATREIDES, FACTION_ATREIDES},
    {&faction_names, "bene-gesserit", FACTION_BENE_GESSERIT, FACTION_BENE_GESSERIT},
    {&faction_names, "hark", -1, FACTION_HARKONNEN},
    {&faction_names, "e", -1, -1},
    {&faction_names, "", -1, -1},
    {&faction_names, "_", -1, -1},
    {&faction_names, "none", -1, -1},
    {&faction_names, "nobody", -1, -1},
    {&faction_names, "guilds", -1, -1},
    {&occupier_names, "nobody", FACTION_NONE, FACTION_NONE},
    {&world_names, "arrakis", -1, -1},
    {&world_names, "IX", PLACE_IX, PLACE_IX},
    {&site_names, "tanks", -1, -1},
    {&reason_names, "Charity", REASON_CHARITY, REASON_CHARITY},
};

/* Any letter case and players' names always; a prefix only if asked for, and unique. */
TEST_LOOP(names_are_read_as_typed, LENGTH(typings))
{
    ck_assert_int_eq(find(typings[_i].names, typings[_i].typed, NAME_WHOLE), typings[_i].whole);
    ck_assert_int_eq(find(typings[_i].names, typings[_i].typed, NAME_PREFIX), typings[_i].prefix);
}

static const char *const mistakes[][2] = {
    {"giedi_prim3", "unknown world `giedi_prim3`; did you mean `giedi_prime`?"},
    {"t", "ambiguous world `t`: it could be tleilax, tupile"},
    {"\x1b[2Jmars", "unknown world `\\x1b[2Jmars`; expected one of caladan, wallach_ix,"},
};

/* An error shows the value, and suggests a name or lists them. */
TEST_LOOP(a_bad_name_is_explained, LENGTH(mistakes))
{
    struct error error;
    int32_t value = 0;
    ck_assert_int_eq(names_parse(&world_names, mistakes[_i][0], strlen(mistakes[_i][0]),
                                 NAME_PREFIX, &value, &error),
                     STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, mistakes[_i][1]), "%s", error.message);
}

/* Case and separators do not count, and nothing matches a word that it runs past. */
TEST(spelling_ignores_case_and_separators)
{
    char endless[300];
    memset(endless, 'a', sizeof endless);
    ck_assert_int_eq(spelling_compare("Spice-Blow", 10, "spice_blow"), SPELLING_SAME);
    ck_assert_int_eq(spelling_compare("spiceblow", 5, "spice_blow"), SPELLING_PREFIX);
    ck_assert_int_eq(spelling_compare("spice blows", 11, "spice_blow"), SPELLING_DIFFERENT);
    ck_assert_int_eq(spelling_compare(" ", 1, ""), SPELLING_DIFFERENT);
    ck_assert_int_eq(spelling_compare(endless, sizeof endless, "a"), SPELLING_DIFFERENT);
}

static const char *const suggestions[][3] = {
    {"stomr", "storm", "storm"},
    {"revial", "revival", "revival"},
    {"coll", "collection", "collection"},
    {"stxxxm", NULL, "storm"},
};

/* A near word is suggested; the nearest is known however far it is. */
TEST_LOOP(the_nearest_word_is_suggested, LENGTH(suggestions))
{
    struct suggestion suggestion = suggestion_start(suggestions[_i][0], strlen(suggestions[_i][0]));
    FOR_EACH_BIT (phase, phase_names.allowed)
        suggestion_offer(&suggestion, phase_names.words[phase]);
    ck_assert_pstr_eq(suggestion.word, suggestions[_i][1]);
    ck_assert_str_eq(suggestion.nearest, suggestions[_i][2]);
}
