#include "message.h"

#include "progress.h"

#include <stdarg.h>
#include <stdlib.h>

/* UTF-8 writes the controls U+0080 to U+009F with two bytes. */
size_t control_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] < 0xa0)
        return 2;
    return (*bytes < ' ' && *bytes != '\t') || *bytes == 0x7f;
}

void put_printable(FILE *file, const char *text)
{
    for (size_t control; *text; text += control ? control : 1) {
        control = control_length(text);
        putc_unlocked(control ? '?' : *text, file);
    }
}

void say(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress_erase();
    fputs("verify: ", stderr);
    put_printable(stderr, line);
    fputc('\n', stderr);
}

void exit_out_of_memory(void)
{
    say("out of memory");
    exit(3);
}
