/* A file that the user names, read as UTF-8. */
#pragma once

#include "hanoi.h"

#include <stdio.h>

struct input {
    FILE *file;
    const char *name; /* for messages */
    uint64_t line;    /* of the next byte, from 1 */
};

/* "-" is stdin. Passes over a byte order mark. */
hanoi_status input_open(struct input *input, const char *path, hanoi_error *error);

/* Returns `status`, unless reading failed. */
hanoi_status input_close(struct input *input, hanoi_status status, hanoi_error *error);

/* The next byte, or EOF. Every kind of line end reads as '\n'. */
int input_get(struct input *input);
void input_unget(struct input *input, int byte);

/* Passes over white space, and returns the byte after it without taking it. */
int input_peek(struct input *input);

/* Always HANOI_BAD_INPUT, with the file and line before the problem. */
hanoi_status input_malformed(const struct input *input, uint64_t line, const char *problem,
                             hanoi_error *error);
