/* The words, numbers and punctuation of a move list, seen through a window that slides over it. */
#pragma once

#include "move_list.h"

#include <string.h>

// clang-format off
enum kind {
    NO_ROLE, STEP, DISC, FROM, TO,            /* keywords that give the next value its role */
    MOVE, FILLER, VALUE, ARROW,               /* the rest of a move; a value is a number or a peg */
    LIST, SUMMARY, PROSE, SIGN,               /* what no move has */
    LABEL, OPENER, REMARK,
    TIGHT, SPACE, COMMA, STOP, CLOSER, BREAK, /* gaps between values, from the weakest */
};
// clang-format on

#define BIT(kind) (1u << (kind))
enum { KEYWORDS = BIT(FILLER) - 1, CONTENT = BIT(LABEL) - 1, STRANGE = BIT(LABEL) - BIT(LIST) };
enum { NONE = 1000000000, AHEAD = 1 << 20 };

struct token {
    enum kind kind;
    unsigned length;
    unsigned number, peg; /* of a value: NONE if it is not one */
};

struct place {
    uint64_t line, column;
};

struct words {
    struct move_list *list;
    const char *at; /* AHEAD bytes of the file follow it, or all that are left */
    char *window, *end;
    uint64_t line, column;
    bool after_return;
};

/* The keywords of a key, or of a header. */
struct titles {
    enum kind roles[TO];
    unsigned count, kinds;
    uint64_t extra; /* the columns that hold no part of a move */
    char ends[3];   /* of a cell */
};

/* There is one window, so one file is read at a time. */
void words_begin(struct words *words, struct move_list *list);
/* Pointers into the window do not outlast this. */
void words_pass(struct words *words, const char *to);
struct place place_of(const struct words *words, const char *at);

struct token token_at(const struct words *words, const char *text);
/* Likewise, but a quoted key is one token, up to its value. It is a role, LIST, or NO_ROLE. */
struct token key_at(const struct words *words, const char *at);
/* Passes over the line if it is a header. */
bool read_header(struct words *words, struct titles *header);
/* The first of `ends` that is outside quotes and brackets. */
const char *field_end(const char *at, const char *ends);

static inline bool is_any(char byte, const char *bytes)
{
    while (*bytes && *bytes != byte)
        bytes++;
    return *bytes;
}

static inline bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

static inline const char *past_space(const char *at)
{
    return at + strspn(at, " \t\n");
}

static inline struct written_peg peg_of(const struct words *words, struct token token)
{
    return (struct written_peg){token.peg, token.number != NONE && !words->list->pegs->named};
}

static inline bool could_be_peg(const struct words *words, struct token token)
{
    return token.kind == VALUE &&
           token.peg < words->list->pegs->count + peg_of(words, token).numbered;
}
