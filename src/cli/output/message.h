/* Words for the user, on stderr. */
#pragma once

#include "common.h"

/* Prints a line that names the program. Messages quote files and arguments, whose control
 * characters a terminal would obey, so those are escaped. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
