#include "message.h"

#include "progress.h"

#include <stdarg.h>

/* In bytes, or 0. UTF-8 writes the controls U+0080 to U+009F with two. */
static size_t control_length(const unsigned char *text)
{
    if (text[0] == 0xc2 && text[1] >= 0x80 && text[1] < 0xa0)
        return 2;
    return (*text < ' ' && *text != '\t') || *text == 0x7f;
}

void say(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        for (size_t i = control_length((unsigned char *)at); i-- > 0;)
            at[i] = '?';
    progress_erase();
    fprintf(stderr, "verify: %s\n", line);
}
