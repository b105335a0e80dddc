#include "log/formats/sniff.h"

#include "core/base/spelling.h"
#include "core/limits.h"
#include "log/formats/fields.h"
#include "log/formats/json/json.h"
#include "log/formats/notation/chat.h"
#include "log/formats/notation/typed_text.h"

enum { LINES_JUDGED = 12, LONGEST_PLAIN_LINE = 8 /* words */ };

/* The telling parts of an entry, as written. */
struct glimpse {
    struct span type, id, game;
    int header_signs; /* two make a header, whatever its type says */
    bool foreign;     /* it has a key of another program's files */
    bool listed;      /* it is a row that `log` printed, which has a `type` but is no event */
};

static bool is_near(struct span word, const char *name)
{
    struct suggestion suggestion = suggestion_start(word.bytes, word.size);
    suggestion_offer(&suggestion, name);
    return word.size > 0 && suggestion.word;
}

static int type_of(struct span word, enum name_style style)
{
    if (typed_spells(word, "ruleset"))
        return TYPE_RULESET;
    int type = names_find(&event_type_names, word.bytes, word.size, style);
    return type < 0 ? 0 : type;
}

/* A quoted string without its quotes, a run of bytes up to a blank or one of `marks`, or one mark.
 */
static struct span take_word(const char **at, const char *end, const char *marks)
{
    const char *start = typed_skip_blanks(*at, end);
    const char *stop = start;
    if (start < end && (*start == '"' || *start == '\'')) {
        for (stop++; stop < end && *stop != *start && *stop != '\n'; stop++)
            stop += *stop == '\\' && stop + 1 < end;
        *at = stop + (stop < end);
        return (struct span){start + 1, (size_t)(stop - start - 1)};
    }
    while (stop < end && !typed_blank(stop, end) && !strchr(marks, *stop))
        stop++;
    *at = stop + (stop == start && stop < end);
    return (struct span){start, (size_t)(*at - start)};
}

static struct span without_curly_quotes(struct span word)
{
    const char *end = word.bytes + word.size;
    size_t width = typed_curly_quote(word.bytes, end);
    if (width > 0 && word.size >= 2 * width && typed_curly_quote(end - width, end))
        return (struct span){word.bytes + width, word.size - 2 * width};
    return word;
}

static void note_member(struct glimpse *glimpse, struct span key, struct span value)
{
    static const char *const foreign_keys[] = {"botDataBase64", "user", "players", "room",
                                               "_events"};
    if (typed_spells(key, "type"))
        glimpse->type = value;
    else if (typed_spells(key, "id") || typed_spells(key, "name"))
        glimpse->id = value;
    else if (typed_spells(key, "game") && !typed_spells(value, "null"))
        glimpse->game = value;
    else if (typed_spells(key, "mode") || typed_spells(key, "factions"))
        glimpse->header_signs += glimpse->id.size > 0 || glimpse->type.size > 0;
    glimpse->listed |= typed_spells(key, "by_seq");
    for (size_t i = 0; i < LENGTH(foreign_keys); i++)
        glimpse->foreign |=
            key.size == strlen(foreign_keys[i]) && typed_spells(key, foreign_keys[i]);
}

/* Reads the outermost members of the first object, whatever is wrong with its punctuation. */
static struct glimpse glimpse_json(const char *at, const char *end)
{
    static const char marks[] = "{}[]:,\"";
    struct glimpse glimpse = {0};
    int depth = *at == '"' ? 1 : 0;
    for (struct span key = {0}; at < end;) {
        const char *mark = typed_skip_blanks(at, end);
        struct span word = without_curly_quotes(take_word(&at, end, marks));
        if (mark == end || (*mark == '}' && --depth <= 0))
            break;
        depth += *mark == '{';
        if (*mark == ':' && depth == 1) {
            const char *ahead = at;
            note_member(&glimpse, key, without_curly_quotes(take_word(&ahead, end, marks)));
        }
        key = word;
    }
    return glimpse;
}

static bool is_faction_list(struct span word)
{
    const char *comma = memchr(word.bytes, ',', word.size);
    if (!comma || comma + 1 == word.bytes + word.size)
        return false;
    const char *end = word.bytes + word.size;
    for (const char *at = word.bytes; at < end;) {
        struct span part = take_word(&at, end, ",");
        if (names_find(&faction_names, part.bytes, part.size, NAME_WHOLE) >= 0)
            return true;
    }
    return false;
}

static struct glimpse glimpse_notation(const char *at, const char *end)
{
    struct glimpse glimpse = {.type = take_word(&at, end, "=")};
    glimpse.header_signs = is_near(glimpse.type, "game");
    struct span before = {0};
    for (int place = 1; !typed_is_comment(typed_skip_blanks(at, end), end); place++) {
        struct span word = take_word(&at, end, "=");
        if (word.size == 1 && word.bytes[0] == '=') {
            word = take_word(&at, end, "");
            glimpse.game = typed_spells(before, "game") ? word : glimpse.game;
            glimpse.id =
                typed_spells(before, "id") || typed_spells(before, "name") ? word : glimpse.id;
        } else if (place == 1) {
            glimpse.id = word;
        } else if (place <= 3) {
            glimpse.header_signs += typed_spells(word, "basic") || typed_spells(word, "advanced") ||
                                    (place == 3 && is_faction_list(word));
        }
        before = word;
    }
    return glimpse;
}

static bool starts_json(const char *at, const char *end)
{
    return at < end && *at != '\0' && strchr("{[,\"", *at);
}

static struct glimpse glimpse_at(struct span text)
{
    const char *end = text.bytes + text.size;
    const char *at = typed_skip_blanks(text.bytes, end);
    return starts_json(at, end) ? glimpse_json(at, end) : glimpse_notation(at, end);
}

static bool copy_text(struct span word, struct arena *arena, const char **text)
{
    if (word.size == 0 || word.size > (size_t)6 * LIMIT_ID_BYTES)
        return true;
    const char *quoted = arena_format(arena, "\"%.*s\"", (int)word.size, word.bytes);
    const struct json *string = NULL;
    struct error error;
    if (!quoted || json_parse(quoted, strlen(quoted), 0, arena, &string, &error) == STATUS_FAILED)
        return false;
    *text = json_text(string);
    return true;
}

bool sniff_entry(struct span text, struct arena *arena, struct entry *entry)
{
    struct glimpse glimpse = glimpse_at(text);
    int type = type_of(glimpse.type, NAME_PREFIX);
    if (type == 0 && glimpse.header_signs >= 2)
        type = EVENT_GAME;
    if (type == 0 && is_near(glimpse.type, "ruleset") && !is_near(glimpse.type, "ruling"))
        type = TYPE_RULESET;
    *entry =
        (struct entry){.kind = ENTRY_EVENT, .line = entry->line, .malformed = entry->malformed};
    entry->foreign = glimpse.foreign && glimpse.type.size == 0;
    if (glimpse.foreign && type == 0)
        return true;
    if (type == TYPE_RULESET) {
        struct named_answers *ruleset = arena_allocate(arena, sizeof *ruleset);
        entry->kind = ENTRY_RULESET;
        entry->ruleset = ruleset;
        return ruleset && copy_text(glimpse.id, arena, &ruleset->name);
    }
    entry->event.type = type;
    return type == EVENT_GAME ? copy_text(glimpse.id, arena, &entry->event.game.id)
                              : copy_text(glimpse.game, arena, &entry->game);
}

static bool is_near_a_type(struct span word)
{
    bool near = type_of(word, NAME_WHOLE) != 0;
    for (int type = 1; !near && type < EVENT_SLOTS; type++)
        near = is_near(word, event_type_names.words[type]);
    return near;
}

bool sniff_may_quote(struct span line)
{
    struct glimpse glimpse = glimpse_at(line);
    return !glimpse.foreign && (glimpse.header_signs >= 2 || is_near_a_type(glimpse.type) ||
                                type_of(glimpse.type, NAME_PREFIX) != 0);
}

/* Prose may start with a type's name too, but it goes on in words and ends with a full stop. */
static bool is_typed_event(struct span line, struct glimpse glimpse)
{
    const char *end = line.bytes + line.size;
    bool tabular = memchr(line.bytes, '\t', line.size) && typed_spells(glimpse.type, "game");
    if (type_of(glimpse.type, NAME_WHOLE) == 0 || tabular)
        return false;
    int words = 0;
    struct span word = {0};
    for (const char *at = line.bytes; !typed_is_comment(typed_skip_blanks(at, end), end); words++) {
        bool quoted = *typed_skip_blanks(at, end) == '"';
        word = take_word(&at, end, "=/");
        if (quoted || (word.size == 1 && strchr("=/", word.bytes[0])))
            return words > 1 || quoted || word.bytes[0] == '/';
    }
    return words <= LONGEST_PLAIN_LINE && word.size > 0 &&
           !strchr(".:!?,", word.bytes[word.size - 1]);
}

/* `rest` goes on past the line, for JSON that takes several. */
static bool is_entry(struct span line, struct span rest)
{
    const char *end = line.bytes + line.size;
    bool json = starts_json(typed_skip_blanks(line.bytes, end), end);
    struct glimpse glimpse = glimpse_at(json ? rest : line);
    if (glimpse.foreign || glimpse.listed)
        return !glimpse.listed && type_of(glimpse.type, NAME_WHOLE) != 0;
    return glimpse.header_signs >= 2 ||
           (json ? is_near_a_type(glimpse.type) : is_typed_event(line, glimpse));
}

/* A file is a log if its first line is an entry, or most of its first few are and it is no page of
 * Markdown, whose examples are fenced or indented. What a chat puts around it does not count. */
bool sniff_is_log(struct span start)
{
    const char *end = start.bytes + start.size;
    int lines = 0;
    int entries = 0;
    struct chat chat = {0};
    for (const char *at = start.bytes; at < end && lines < LINES_JUDGED; at++) {
        struct span line = {at, 0};
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        line.size = (size_t)(at - line.bytes);
        const char *first = typed_skip_blanks(line.bytes, at);
        if (typed_is_fence(first, at) && !chat.has_author &&
            first != typed_skip_blanks(start.bytes, end))
            return false;
        line = chat_unwrap(&chat, line);
        first = typed_skip_blanks(line.bytes, line.bytes + line.size);
        if (!typed_is_comment(first, line.bytes + line.size) &&
            !chat_follows_name((struct span){at, (size_t)(end - at)})) {
            bool entry = is_entry(line, (struct span){line.bytes, (size_t)(end - line.bytes)});
            if (entry && lines == 0)
                return true;
            lines++;
            entries += entry && first == line.bytes;
        }
        if (at == end)
            break;
    }
    return entries > 0 && entries * 2 >= lines;
}

const char *sniff_packing(struct span start)
{
    static const struct {
        const char *magic, *name;
    } packings[] = {{"\xfd\x37zXZ", "xz"},
                    {"PK\x03\x04", "zip"},
                    {"BZh9", "bzip2"},
                    {"\x28\xb5\x2f\xfd", "zstd"},
                    {"7z\xbc\xaf", "7-Zip"}};
    for (size_t i = 0; i < LENGTH(packings); i++) {
        size_t size = strlen(packings[i].magic);
        if (start.size >= size && memcmp(start.bytes, packings[i].magic, size) == 0)
            return packings[i].name;
    }
    enum { TAR_MAGIC_AT = 257 };
    bool is_tar = start.size > TAR_MAGIC_AT + sizeof "ustar" &&
                  memcmp(start.bytes + TAR_MAGIC_AT, "ustar", strlen("ustar")) == 0 &&
                  memchr(start.bytes, '\0', TAR_MAGIC_AT);
    return is_tar ? "tar" : NULL;
}
