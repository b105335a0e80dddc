/* Chooses the kind of page. */
#include <assert.h>

#include "tools/report/sections.h"

/* The row of the only game, if there is just one and nothing was refused; else NULL. */
static record find_only_game(struct report_input *input)
{
    struct sheet games = {.most = 1, .stops = true};
    struct counts counts =
        input_ask(input, (struct query){dunelog_games, .quiet = true, .sheet = &games});
    return games.offered == 1 && games.count == 1 && counts.left_out == 0 ? games.records[0] : NULL;
}

static void make_page(struct buffer *page, struct report_input *input)
{
    record game = find_only_game(input);
    if (game && !input->is_held) {
        input_hold(input);
        game = find_only_game(input);
    }
    if (input_option(input, "to") || input_option(input, "from") || input_option(input, "set"))
        report_change(page, input, game);
    else if (game)
        report_game(page, input, game);
    else
        report_archive(page, input);
}

int report_make(const struct report *report, struct buffer *page)
{
    assert(page->size == 0);
    struct report_input input = {.report = report};
    if (input_open(&input))
        make_page(page, &input);
    if (page->failed)
        input_fail(&input, DUNELOG_FAILED, "out of memory");
    if (input.status == DUNELOG_FAILED)
        buffer_free(page);
    buffer_free(&input.held);
    arena_free(&input.memory.arena);
    text_map_free(&input.memory.texts);
    return input.status;
}
