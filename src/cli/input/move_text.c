/* Move lists with one move on each line. A line is cut into words. Its values are its numbers and
 * single letters; each takes its role from the keyword before it, from a header line, or from its
 * place: the last two are the pegs, before them the disc, and before that the move's number. */
#include "move_list.h"
#include "output/message.h"
#include "settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1000, LONGEST_NUMBER = 9, MOST_TITLES = 3 };

static const char *const FILLERS[] = {"peg", "rod", "pole",  "tower",  "stack", "post",
                                      "the", "top", "moved", "moving", "of",    NULL};

enum role role_named(const char *word)
{
    static const char *const names[ROLES][6] = {{"move", "step"},
                                                {"disc", "disk", "ring"},
                                                {"from", "source", "src"},
                                                {"to", "onto", "target", "destination", "dst"}};
    enum role role = ROLE_NUMBER;
    while (role < ROLES && name_index(names[role], word) < 0)
        role++;
    return role;
}

static bool is_number(const char *word)
{
    return *word && !word[strspn(word, "0123456789")];
}

static bool is_letter(const char *word)
{
    return isalpha((unsigned char)word[0]) && !word[1];
}

static bool read_peg(const char *word, struct written_peg *peg)
{
    peg->numbered = is_number(word) && strlen(word) <= LONGEST_NUMBER;
    peg->index = (unsigned)(peg->numbered ? strtol(word, NULL, 10) : toupper(*word & 0xff) - 'A');
    return peg->numbered || is_letter(word);
}

const char *take_move(struct move_list *list, const char *const words[ROLES], uint64_t line)
{
    struct written_move move = {.line = line};
    if (!words[ROLE_FROM] || !words[ROLE_TO])
        return "a move needs two pegs";
    if (!read_peg(words[ROLE_FROM], &move.from) || !read_peg(words[ROLE_TO], &move.to))
        return "a peg is one letter or a whole number";
    if (move.from.numbered != move.to.numbered)
        return "one peg is a letter and the other a number";
    if (words[ROLE_NUMBER] && !is_number(words[ROLE_NUMBER]))
        return "a move's number is a whole number";
    const char *disc = words[ROLE_DISC];
    if (disc && is_number(disc) && strlen(disc) <= LONGEST_NUMBER)
        move.disc = (unsigned)strtol(disc, NULL, 10);
    if (disc && !move.disc)
        return "a disc is a whole number, from 1 for the smallest";
    list->on_move(list->user, &move);
    return NULL;
}

struct words {
    char text[2 * LONGEST_LINE + 2];
    const char *values[ROLES];
    enum role roles[ROLES], keywords[ROLES];
    size_t value_count, keyword_count, word_count;
    unsigned keyword_set;
    bool strange;         /* it has a word or sign that no move has */
    bool looks_like_move; /* it has an arrow, a lone letter, or two numbers in a row */
    bool starts_strangely;
};

/* The length of the arrow, dash or other separator at the start of `text`. A minus sign and a
 * decimal point are not separators. */
static size_t separator_length(const char *text, bool after_word, bool *arrow)
{
    static const char *const signs[] = {"->", "=>", "--", ">", "\u2192", "\u2013", "\u00a0"};
    for (size_t i = 0; i < LENGTH(signs); i++)
        if (text[0] == signs[i][0] && strncmp(text, signs[i], strlen(signs[i])) == 0) {
            *arrow |= i < 5;
            return strlen(signs[i]);
        }
    if (isdigit((unsigned char)text[1]) && (*text == '.' || (*text == '-' && !after_word)))
        return 0;
    return strchr(" \t,;:|()[]\"'.-#_", *text) ? 1 : 0;
}

/* `role` is that of the keyword before the word, and `next` is the sign after it. */
static void add_value(struct words *words, const char *word, enum role role, char next)
{
    /* "Move 3 from A to D" names a disc; "Move 3: A D", "3. A D" and "Step 3 A D" give a number. */
    const bool counts = (next && strchr(":.)", next)) || strcasecmp(words->text, "step") == 0;
    if (role == ROLE_NUMBER || role == ROLE_NONE)
        role = !words->value_count && is_number(word) && counts ? ROLE_NUMBER : ROLE_NONE;
    if (words->value_count < ROLES) {
        words->values[words->value_count] = word;
        words->roles[words->value_count] = role;
    }
    words->value_count++;
}

static void split_words(const char *line, struct words *words)
{
    memset(words->values, 0, sizeof *words - offsetof(struct words, values));
    char *word = words->text;
    enum role pending = ROLE_NONE;
    bool after_word = false, after_value = false;
    for (size_t length; *line; line += length) {
        for (length = 0; isalnum((unsigned char)line[length]); length++)
            word[length] = line[length];
        if (!length) {
            length = separator_length(line, after_word, &words->looks_like_move);
            words->strange |= !length;
            length += !length;
            after_word = false;
            continue;
        }
        word[length] = '\0';
        const bool value = is_number(word) || is_letter(word);
        const enum role role = value ? ROLE_NONE : role_named(word);
        if (words->word_count++ == 0)
            words->starts_strangely = !value && role == ROLE_NONE;
        words->keyword_set |= role == ROLE_NONE ? 0 : 1u << role;
        words->looks_like_move |= value && (after_value || isupper((unsigned char)*word));
        if (value)
            add_value(words, word, pending, line[length]);
        else if (role != ROLE_NONE)
            words->keywords[words->keyword_count++ % ROLES] = role;
        else if (name_index(FILLERS, word) < 0)
            words->strange = true;
        pending = value || role != ROLE_NONE ? role : pending;
        after_word = true;
        after_value = value;
        word += length + 1;
    }
}

struct reader {
    struct move_list *list;
    bool started;
    unsigned titles;
    size_t columns; /* of the header, if there was one */
    enum role header[ROLES];
};

static const char *read_move(const struct reader *reader, const struct words *words, uint64_t line)
{
    if (words->strange)
        return "it has a word or sign that no move has; a remark starts with #";
    if (words->value_count > ROLES)
        return "it has more values than one move";
    const bool by_header = reader->columns && !words->keyword_count;
    if (by_header && words->value_count != reader->columns)
        return "it does not have one value for each column of the header";
    const char *parts[ROLES] = {NULL};
    const enum role *roles = by_header ? reader->header : words->roles;
    for (size_t i = 0; i < words->value_count; i++) {
        if (roles[i] != ROLE_NONE && parts[roles[i]])
            return "it has more values than one move";
        if (roles[i] != ROLE_NONE)
            parts[roles[i]] = words->values[i];
    }
    for (size_t i = words->value_count, role = ROLE_TO; i-- > 0;)
        if (roles[i] == ROLE_NONE) {
            while (parts[role])
                role--;
            parts[role] = words->values[i];
        }
    return take_move(reader->list, parts, line);
}

static bool names_both_pegs(const struct words *words)
{
    return words->keyword_set >> ROLE_FROM & words->keyword_set >> ROLE_TO & 1;
}

static bool is_header(const struct words *words)
{
    return !words->value_count && names_both_pegs(words) &&
           (size_t)__builtin_popcount(words->keyword_set) == words->keyword_count;
}

/* Only what cannot be a move with a slip in it. */
static bool is_title(const struct words *words)
{
    return words->strange && words->starts_strangely && !words->looks_like_move &&
           !names_both_pegs(words);
}

/* What follows a "#". Spreadsheets write a lost value as #N/A or #REF!. */
static bool may_hide_move(const char *text, const struct words *words)
{
    return isalpha((unsigned char)text[0]) &&
           (words->looks_like_move || isupper((unsigned char)text[1]));
}

static const char *read_line(struct reader *reader, const char *text, uint64_t line)
{
    text += strspn(text, " \t");
    struct words words;
    split_words(text, &words);
    if (*text == '#' && !isdigit((unsigned char)text[1]))
        return may_hide_move(text + 1, &words) ? "if it is a remark, put a space after the #"
                                               : NULL;
    if (!words.word_count && !words.strange && !words.looks_like_move)
        return NULL;
    if (!reader->started && is_header(&words)) {
        reader->columns = words.keyword_count;
        memcpy(reader->header, words.keywords, sizeof reader->header);
        return words.strange ? "as a header, it may name only move, disc, from and to" : NULL;
    }
    if (!reader->started && !reader->columns && is_title(&words) &&
        reader->titles++ < MOST_TITLES) {
        say("line %" PRIu64 " is taken for a title", line);
        return NULL;
    }
    reader->started = true;
    return read_move(reader, &words, line);
}

hanoi_status read_text_moves(struct move_list *list, const char *opening, hanoi_error *error)
{
    struct reader reader = {.list = list};
    char text[LONGEST_LINE + 1];
    size_t length = (size_t)snprintf(text, sizeof text, "%s", opening);
    for (int byte = 0; byte != EOF; length = 0) {
        const uint64_t line = list->input.line;
        while ((byte = input_get(&list->input)) != EOF && byte != '\n') {
            if (byte == 0 || length == LONGEST_LINE)
                return input_malformed(
                    &list->input, line,
                    byte ? "a line has at most 1000 bytes" : "this is not UTF-8 text", error);
            text[length++] = (char)byte;
        }
        text[length] = '\0';
        const char *problem = read_line(&reader, text, line);
        if (problem)
            return FAIL(error, HANOI_BAD_INPUT, "%s, line %" PRIu64 ": '%.60s' is not a move: %s",
                        list->input.name, line, text, problem);
    }
    if (reader.titles && !reader.started && !reader.columns)
        return FAIL(error, HANOI_BAD_INPUT, "%s has text, and no moves", list->input.name);
    return HANOI_OK;
}
