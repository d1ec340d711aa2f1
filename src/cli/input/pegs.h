/* What pegs are called. */
#pragma once

#include "terms.h"

struct pegs {
    unsigned count;
    bool named; /* by the user; otherwise letters from A and numbers from 0 both name them */
    const char *names[HANOI_MAX_LIST_PEGS]; /* for output; they point into `spelled` */
    struct phrase spelled[HANOI_MAX_LIST_PEGS];
};

/* `names` is the text of --peg-names, or NULL. */
hanoi_status pegs_read(struct pegs *pegs, unsigned count, const char *names, hanoi_error *error);

unsigned count_peg_names(const char *names);

/* The length of the peg that starts `text`, or 0 if none does, or it is unclear which. Without
 * names that is a letter, or a number of up to `digits` digits, and `*peg` may be past the last. */
size_t peg_at(const struct pegs *pegs, const char *text, size_t digits, unsigned *peg);

/* Bytes past ASCII count as letters. */
static inline bool is_word_byte(int byte)
{
    return (unsigned)(byte | 32) - 'a' < 26 || (unsigned)byte - '0' < 10 || byte >= 0x80;
}
