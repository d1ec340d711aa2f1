#include "message.h"

#include "progress.h"

#include <stdarg.h>
#include <stdlib.h>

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
