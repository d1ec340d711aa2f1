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

/* A list repeats a few short words, so the answers are kept. */
static enum kind kind_of(const char *text, size_t length, enum kind otherwise)
{
    static struct {
        uint64_t spelling;
        enum kind kind;
    } answers[256];
    uint64_t spelling = 0;
    if (length > sizeof spelling)
        return look_up(text, length, otherwise);
    for (size_t i = 0; i < length; i++)
        spelling = spelling << 8 | (uint8_t)text[i];
    const size_t slot = spelling * 0x9e3779b97f4a7c15 >> 56;
    if (answers[slot].spelling != spelling)
        answers[slot].spelling = spelling, answers[slot].kind = look_up(text, length, otherwise);
    return answers[slot].kind;
}

void words_begin(struct words *words, struct move_list *list)
{
    static char window[2 * AHEAD] = "\n"; /* any byte of the file has one before it */
    *words = (struct words){list, window + 1, window + 1, window + 1, 1, 1, false};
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
    if (words->end - to >= AHEAD || feof_unlocked(words->list->input.file))
        return;
    memmove(words->window - 1, to - 1, (size_t)(words->end - to) + 1);

    char *const last = words->window + 2 * AHEAD - 2;
    char *end = words->end - (to - words->window);
    char *const stop = end + fread(end, 1, (size_t)(last - end), words->list->input.file);
    *stop = '\0';
    end += words->after_return ? 0 : strcspn(end, "\r");
    for (const char *byte = end; byte < stop; byte++) { /* every line end becomes LF */
        const bool repeats = *byte == '\n' && words->after_return;
        words->after_return = *byte == '\r';
        *end = (char)(*byte == '\r' ? '\n' : *byte ? *byte : '?');
        end += !repeats;
    }
    *(words->end = end) = '\0';
    words->at = words->window;
}

/* UTF-8 starts its arrows, dashes, quotes and hard spaces with these two bytes. */
static bool in_word(char byte)
{
    return is_word_byte(byte & 0xff) && byte != '\xc2' && byte != '\xe2';
}

static struct token sign_at(const char *text)
{
    const bool minus = *text == '-' && !in_word(text[-1]) && text[-1] != '-';
    const bool lost_cell = *text == '#' && isupper(text[1] & 0xff) && !islower(text[2] & 0xff) &&
                           (text[-1] != ' ' || text[2] == '/' || in_word(text[2]));
    if (lost_cell || ((minus || *text == '.') && isdigit(text[1] & 0xff))) /* #N/A, -1, 1.5 */
        return (struct token){.kind = SIGN, .length = 1};
    unsigned length = (*text == '/' && text[1] == '/') || (*text == '[' && text[1] == ']') ? 2 : 1;
    while (*text & 0x80 && (text[length] & 0xc0) == 0x80)
        length++;
    return (struct token){.kind = *text ? kind_of(text, length, SIGN) : BREAK, .length = length};
}

struct token token_at(const struct words *words, const char *text)
{
    const struct pegs *pegs = words->list->pegs;
    const unsigned letter = (unsigned)(*text | 32) - 'a';
    if (*text == '\n' || (letter < 26 && !pegs->named && !in_word(text[1]))) /* the commonest */
        return (struct token){letter < 26 ? VALUE : BREAK, 1, NONE, letter};
    unsigned length = 0, stem = 1;
    uint64_t number = 0;
    for (; (unsigned)text[length] - '0' < 10; length++)
        number = MIN(10 * number + (uint64_t)text[length] - '0', NONE);
    const unsigned digits = length;
    while (in_word(text[length]))
        length++;
    number = digits && digits == length ? number : NONE;
    unsigned peg = NONE, second = NONE;
    const size_t name = pegs->named || (!digits && length == 2) ? peg_at(pegs, text, 0, &peg) : 0;
    if (length == 2 && name == 1 && !digits) /* two pegs, as in AC; later letters spell words */
        peg_at(pegs, text + 1, 0, &second);
    if (name && (!in_word(text[name]) ||
                 (!isdigit(text[1] & 0xff) && MAX(peg, second) < MIN(pegs->count, 8))))
        return (struct token){VALUE, (unsigned)name, (unsigned)number, peg};
    if (!length)
        return sign_at(text);
    if (digits)
        return (struct token){digits == length ? VALUE : SIGN, length, (unsigned)number,
                              pegs->named ? NONE : (unsigned)number};
    const enum kind kind = kind_of(text, length, PROSE);
    while (kind == PROSE && stem < length && !isupper(text[stem] & 0xff) &&
           !isdigit(text[stem] & 0xff))
        stem++;
    if (kind == PROSE && kind_of(text, stem, PROSE) <= FILLER) /* disk1, toPeg */
        return (struct token){.kind = kind_of(text, stem, PROSE), .length = stem};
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
                          .length = (unsigned)(value - at)};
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
