/* Words for the user. */
#pragma once

#include "common.h"

/* The bytes of the control character that starts the text, or 0. UTF-8 writes U+0080 to U+009F with
 * two. */
static inline size_t control_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] < 0xa0)
        return 2;
    return (*bytes < ' ' && *bytes != '\t') || *bytes == 0x7f;
}

/* Output quotes files and arguments, whose control characters a terminal would obey. This writes a
 * question mark for each. */
void put_printable(FILE *file, const char *text);

/* Prints a line that names the program, likewise. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For memory that a library takes, and cannot go on without. */
_Noreturn void exit_out_of_memory(void);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
