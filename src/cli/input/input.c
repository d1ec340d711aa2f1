#include "input.h"

#include "output/message.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

hanoi_status input_open(struct input *input, const char *path, hanoi_error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    *input = (struct input){standard ? stdin : fopen(path, "r"), standard ? "stdin" : path, 1};
    if (!input->file)
        return FAIL(error, HANOI_BAD_INPUT, "cannot read '%s': %s", path, strerror(errno));
    const int first = getc(input->file);
    if (first == EOF && ferror(input->file))
        return input_close(input, HANOI_OK, error);
    if (first == 0xef && getc(input->file) == 0xbb && getc(input->file) == 0xbf)
        return HANOI_OK;
    if (first < 0xef && first != 0) {
        ungetc(first, input->file);
        return HANOI_OK;
    }
    (void)FAIL(error, HANOI_BAD_INPUT, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
               input->name);
    return input_close(input, HANOI_BAD_INPUT, error);
}

hanoi_status input_close(struct input *input, hanoi_status status, hanoi_error *error)
{
    if (ferror(input->file))
        status = FAIL(error, errno == EISDIR ? HANOI_BAD_INPUT : HANOI_IO_ERROR,
                      "cannot read '%s': %s", input->name, strerror(errno));
    fclose(input->file);
    return status;
}

int input_get(struct input *input)
{
    int byte = getc_unlocked(input->file);
    if (byte == '\r') {
        if ((byte = getc_unlocked(input->file)) != '\n')
            ungetc(byte, input->file);
        byte = '\n';
    }
    input->line += byte == '\n';
    return byte;
}

void input_unget(struct input *input, int byte)
{
    input->line -= byte == '\n';
    ungetc(byte, input->file);
}

int input_peek(struct input *input)
{
    int byte;
    while (isspace(byte = input_get(input)))
        continue;
    input_unget(input, byte);
    return byte;
}

hanoi_status input_malformed(const struct input *input, uint64_t line, const char *problem,
                             hanoi_error *error)
{
    return FAIL(error, HANOI_BAD_INPUT, "%s, line %" PRIu64 ": %s", input->name, line, problem);
}
