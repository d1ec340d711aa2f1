#include "move_words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
static const char *const SPELLINGS[BREAK + 1] = {
    [FROM] = " from source src origin ",  [TO] = " to onto target destination dest dst ",
    [STEP] = " step ",  [DISC] = " disc disk ring ",  [MOVE] = " move ",
    [FILLER] = " peg rod pole tower stack post the top of moved moving id no number then ",
    [LIST] = " moves steps results solution ",  [SUMMARY] = " discs disks rings pegs total count ",
    [ARROW] = " > → ⇒ ⟶ ➔ ➜ ",  [LABEL] = " : = ",  [OPENER] = " ( [ { ",  [REMARK] = " # % // ",
    [TIGHT] = " - – — _ * \" ' “ ” ‘ ’ ",  [SPACE] = "   \t \u00a0 . • ",  [COMMA] = " , & ",
    [STOP] = " ; | \\ ",  [CLOSER] = " ) ] } ",  [BREAK] = " \n "};
// clang-format on

static enum kind look_up(const char *text, size_t length, enum kind otherwise)
{
    char word[16] = " ";
    if (length > sizeof word - 3)
        return otherwise;
    for (size_t i = 0; i < length; i++)
        word[i + 1] = (char)tolower(text[i] & 0xff);
    word[length + 1] = ' ';
    for (enum kind kind = STEP; kind <= BREAK; kind++)
        if (SPELLINGS[kind] && strstr(SPELLINGS[kind], word))
            return kind;
    return otherwise;
}

void words_begin(struct words *words, struct move_list *list)
{
    static char window[2 * AHEAD] = "\n"; /* any byte of the file has one before it */
    *words = (struct words){list, window + 1, window + 1, window + 1, 1, 1, {BREAK}};
    for (int byte = 1; byte < 256; byte++)
        words->signs[byte] = look_up(&(char){(char)byte}, 1, SIGN);
    words_pass(words, words->at);
}

struct place place_of(const struct words *words, const char *at)
{
    struct place place = {words->line, words->column};
    for (const char *byte = words->at; byte < at; byte++)
        place = *byte == '\n' ? (struct place){place.line + 1, 1}
                              : (struct place){place.line, place.column + ((*byte & 0xc0) != 0x80)};
    return place;
}

void words_pass(struct words *words, const char *to)
{
    const struct place place = place_of(words, to);
    words->at = to, words->line = place.line, words->column = place.column;
    if (words->end - to >= AHEAD || feof(words->list->input.file))
        return;
    memmove(words->window - 1, to - 1, (size_t)(words->end - to) + 1);
    words->end -= to - words->window;
    char *const last = words->window + 2 * AHEAD - 2;
    for (int byte; words->end < last && (byte = input_get(&words->list->input)) != EOF;)
        *words->end++ = (char)(byte ? byte : '?');
    *words->end = '\0';
    words->at = words->window;
}

/* UTF-8 starts its arrows, dashes, quotes and hard spaces with these two bytes. */
static bool in_word(char byte)
{
    return is_word_byte(byte & 0xff) && byte != '\xc2' && byte != '\xe2';
}

static struct token sign_at(const struct words *words, const char *text)
{
    const bool minus = *text == '-' && !in_word(text[-1]) && text[-1] != '-';
    const bool lost_cell = *text == '#' && isupper(text[1] & 0xff) && !islower(text[2] & 0xff) &&
                           (text[-1] != ' ' || text[2] == '/' || in_word(text[2]));
    if (lost_cell || ((minus || *text == '.') && isdigit(text[1] & 0xff))) /* #N/A, -1, 1.5 */
        return (struct token){.kind = SIGN, .length = 1};
    size_t length = strncmp(text, "//", 2) == 0 || strncmp(text, "[]", 2) == 0 ? 2 : 1;
    while (*text & 0x80 && (text[length] & 0xc0) == 0x80)
        length++;
    const enum kind kind = length > 1 ? look_up(text, length, SIGN) : words->signs[*text & 0xff];
    return (struct token){.kind = kind, .length = length};
}

struct token token_at(const struct words *words, const char *text)
{
    const struct pegs *pegs = words->list->pegs;
    size_t length = 0, digits = 0, stem = 1;
    for (; in_word(text[length]); length++)
        digits += (unsigned)text[length] - '0' < 10;
    unsigned number = NONE, peg = NONE, second = NONE;
    if (digits && digits == length)
        number = (unsigned)MIN(strtoul(text, NULL, 10), NONE);
    const size_t name = length || pegs->named ? peg_at(pegs, text, 9, &peg) : 0;
    if (length == 2 && name == 1 && !digits) /* two pegs, as in AC; later letters spell words */
        peg_at(pegs, text + 1, 1, &second);
    if (name && (!in_word(text[name]) || MAX(peg, second) < MIN(pegs->count, 8)))
        return (struct token){VALUE, name, number, {peg, digits && !pegs->named}};
    if (digits == length)
        return length ? (struct token){VALUE, length, number, {NONE, false}} : sign_at(words, text);
    const enum kind kind = look_up(text, length, isdigit(*text & 0xff) ? SIGN : PROSE);
    while (stem < length && !isupper(text[stem] & 0xff) && !isdigit(text[stem] & 0xff))
        stem++;
    if (kind == PROSE && look_up(text, stem, PROSE) <= FILLER) /* disk1, toPeg */
        return (struct token){.kind = look_up(text, stem, PROSE), .length = stem};
    return (struct token){.kind = kind, .length = length};
}

const char *field_end(const char *at, const char *ends)
{
    const char *quote = NULL;
    for (size_t depth = 0; *at && (quote || depth || !strchr(ends, *at)); at++) {
        if (*at == '\n' && (quote || strchr(ends, '\n')))
            break;
        if (quote ? *at == *quote : strchr("\"'", *at) && !in_word(at[-1]))
            quote = quote ? NULL : at;
        else if (!quote)
            depth = depth + !!strchr("([{", *at) - (depth && strchr(")]}", *at));
        at += *at == '\\' && at[1] >= ' ';
    }
    return at;
}

/* Adds the keywords of a key or a column's title, unless it has other words, or repeats one. */
static bool read_title(const struct words *words, const char *at, const char *end,
                       struct titles *titles)
{
    struct titles longer = *titles;
    for (struct token token; at < end; at += token.length) {
        token = token_at(words, at);
        const enum kind kind = token.kind == MOVE ? STEP : token.kind;
        if (kind == FILLER || kind == ARROW || kind > SIGN)
            continue;
        if ((kind > TO && kind != LIST) || longer.kinds & BIT(kind) || longer.count == TO)
            return false;
        longer.kinds |= BIT(longer.roles[longer.count++] = kind);
    }
    *titles = longer;
    return true;
}

struct token key_at(const struct words *words, const char *at)
{
    const char *end = is_any(at[-1], "{, \t\n") ? strchr(at + 1, *at) : NULL;
    if (!end || *past_space(end + 1) != ':')
        return token_at(words, at);
    struct titles key = {0};
    read_title(words, at, end, &key);
    const char *value = past_space(past_space(end + 1) + 1);
    const enum kind kind =
        key.count != 1 || (key.roles[0] == LIST && *value != '[') ? NO_ROLE : key.roles[0];
    return (struct token){.kind = kind == STEP && *value == '[' ? MOVE : kind,
                          .length = (size_t)(value - at)};
}

bool read_header(struct words *words, struct titles *header)
{
    const char *at = words->at, delimiter = at[strcspn(at, ",;\t|\n")];
    struct titles found = {.ends = {'\n', delimiter}};
    for (unsigned i = 0; *at && *at != '\n' && i < 64; i++, at += *at && *at != '\n') {
        const char *cell = at;
        const unsigned before = found.count;
        const bool plain = read_title(words, cell, at = field_end(cell, found.ends), &found);
        found.extra |= (uint64_t)(!plain || (found.count == before && delimiter == ',')) << i;
    }
    const bool prose = token_at(words, past_space(words->at)).kind == REMARK ||
                       (found.extra && is_any(at[-1], ".:"));
    if (prose || (found.kinds & (BIT(FROM) | BIT(TO) | BIT(LIST))) != (BIT(FROM) | BIT(TO)))
        return false;
    *header = found;
    words_pass(words, at);
    return true;
}
