/* The cards that most often make a faulted play legal, and how a log says that one was played. */
#include "core/rules/exceptions.h"
#include "core/rules/catalogue.h"

#define NEXUS "a Nexus card was played: "
#define EXEMPT "name it in `exempt`"

static const struct {
    int rule;
    int power; /* 0: whatever the event */
    const char *unless;
} exceptions[] = {
    {RULE_SHIPMENT_ROUTE, 0, NEXUS "write `special=nexus`"},
    {RULE_SHIPMENT_ONCE, 0,
     "Guild's Nexus card or Ambassador was played: write `effect cunning target=guild` or "
     "`special=ambassador`"},
    {RULE_RECEIPT_SHIPPING_INCOME, 0,
     "Guild's Nexus card or a Bureaucrat took the payment: write the receipt with `exempt`"},
    {RULE_RECEIPT_SALE_INCOME, 0,
     "a Nexus card or a Bureaucrat took the payment: write the receipt with `exempt`"},
    {RULE_BATTLE_DIAL, 0,
     "a Nexus card or a Karama changed what its counters dial: write that `effect`"},
    {RULE_BATTLE_WINNER, 0, "a skill or a card added to a total: write it as that plan's `bonus`"},
    {RULE_BATTLE_LOSSES, 0,
     "a card or a skill changed them: write what withdrew as `forces other`, or " EXEMPT},
    {RULE_MOVEMENT_ONCE, 0,
     "Hajr, an Ornithopter or the Fremen's Ambassador gave another: " EXEMPT},
    {RULE_POWER_CONDITION, POWER_NO_FIELD_MOVE, "Hajr or another card allowed it: " EXEMPT},
    {RULE_POWER_CONDITION, POWER_DUKE_VIDAL, "he was captured or made a ghola: " EXEMPT},
    {RULE_BATTLE_CALL, POWER_VOICE, NEXUS EXEMPT},
    {RULE_POWER_HAND_LIMIT, POWER_EXTRA_CARD,
     "a card left that hand since it was counted: write its `hand` again"},
    {RULE_POWER_USE, POWER_WORTHLESS_SALE, "CHOAM's Karama or its Nexus card was played: " EXEMPT},
};

const char *likely_exception(int rule, const struct event *event)
{
    int power = event && event->type == EVENT_POWER ? event->power.power : 0;
    for (size_t i = 0; i < LENGTH(exceptions); i++) {
        if (exceptions[i].rule == rule && (!exceptions[i].power || exceptions[i].power == power))
            return exceptions[i].unless;
    }
    return NULL;
}
