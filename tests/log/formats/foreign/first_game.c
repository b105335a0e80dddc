#include "tests/log/formats/foreign/first_game.h"

#include "log/formats/reader.h"
#include "tests/support/test.h"

void read_first_game(struct game_log *log, const char *text)
{
    struct input *input = NULL;
    struct reader *reader = NULL;
    struct error error;
    EXPECT(input_open_memory(&input, "text", text, strlen(text), &error) == STATUS_OK &&
               reader_open(&reader, input, NULL, &error) == STATUS_OK &&
               reader_next(reader, log, &error) == STATUS_OK,
           "%s", error.message);
    reader_close(reader);
    input_close(input);
}
