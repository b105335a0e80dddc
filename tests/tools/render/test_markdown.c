/* Markdown for a chat: the markup is all ours, and no text comes alive. */
#include "tests/support/test.h"
#include "tools/render/markdown.h"
#include "tools/render/posts.h"

#define GAP "\xe2\x80\x8b"

static const char *const texts[][2] = {
    {"@everyone @here", "@" GAP "everyone @" GAP "here"},
    {"<@1> <@&2> <#3>",
     "\\<" GAP "@" GAP "1\\> \\<" GAP "@" GAP "\\&2\\> \\<" GAP "\\#" GAP "3\\>"},
    {"[a](https://b.example)", "\\[a\\](https\\:" GAP "//b.example)"},
    {"discord.gg/x www.b.example", "discord." GAP "gg/x www." GAP "b.example"},
    {"**a** _b_ ~~c~~ ||d|| `e` \\",
     "\\*\\*a\\*\\* \\_b\\_ \\~\\~c\\~\\~ \\|\\|d\\|\\| \\`e\\` \\\\"},
    {"a\n# b", "a\\\\n\\# b"},
    {"- a - b", "\\- a - b"},
    {"12. a 3. b", "12\\. a 3. b"},
    {":smile: revival.limit: 3", "\\:smile: revival.limit: 3"},
};

TEST_LOOP(text_stays_text, LENGTH(texts))
{
    struct markdown markdown = {0};
    prose_line((&(struct prose){markdown_put, &markdown}), STYLE_PLAIN, "%s", texts[_i][0]);
    ck_assert_str_eq(buffer_text(&markdown.text), test_format("%s\n", texts[_i][1]));
    buffer_free(&markdown.text);
}

static const char *const posts[][4] = {
    {"audit", "turn", "1", "**Turn 1, Shipment**\n- **Wrong:** Shipping 6"},
    {"explain", "findings", NULL, "\n1. "},
    {"quote", "faction", "atreides", "**Atreides may revive"},
    {"replay", "public", NULL, "\n- Harkonnen shipped 6 counters"},
    {"statement", "faction", "harkonnen", "5 from Harkonnen to the bank **(6 due)**. Balance 5."},
    {"stats", "by", "game", "- no winner known; 1 turn"},
    {"diff", "set", "world.giedi_prime.high=20", "Changing"},
};

TEST_LOOP(each_operation_has_a_post, LENGTH(posts))
{
    static const char log[] = "game a_b basic atreides,harkonnen title=@everyone\n"
                              "purse harkonnen 10\nphase 1 shipment\n"
                              "shipment harkonnen paid=5 text=@here / giedi_prime caladan 6\n";
    struct buffer out = {0};
    dunelog *ledger = NULL;
    dunelog_request *request = NULL;
    ck_assert_int_eq(dunelog_open(&ledger, NULL), DUNELOG_OK);
    ck_assert_int_eq(dunelog_request_new(&request, ledger), DUNELOG_OK);
    dunelog_request_add_bytes(request, "one.dune", log, strlen(log));
    EXPECT(dunelog_request_set(request, posts[_i][1], posts[_i][2]) == DUNELOG_OK, "%s",
           dunelog_request_message(request));
    ck_assert_int_le(post_markdown(request, posts[_i][0], &out), DUNELOG_FOUND);
    const char *post = buffer_text(&out);
    EXPECT(strstr(post, posts[_i][3]) && !strstr(post, "@every") && !strstr(post, "@here") &&
               !strstr(post, "a_b"),
           "%s", post);
    buffer_free(&out);
    dunelog_request_free(request);
    dunelog_close(ledger);
}
