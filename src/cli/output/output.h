/* Where results go. A file grows as FILE.partial, and takes its name only when it is whole. */
#pragma once

#include "hanoi.h"

#include <stdio.h>

struct output {
    FILE *file;
    const char *name;   /* for messages */
    char *path, *draft; /* there is no draft of a stream or device */
    int write_error;
};

/* A NULL path is stdout. `input`, if not NULL, is a file that must not be overwritten. */
hanoi_status output_open(struct output *output, const char *path, const char *input,
                         hanoi_error *error);

/* Fails if the file, or its partial one, holds anything: adding --dry-run to a command must not
 * cost its record. */
hanoi_status output_check_unused(const char *path, hanoi_error *error);

/* False once a write has failed. */
bool output_is_sound(struct output *output);

enum ending { OUTPUT_WHOLE, OUTPUT_PARTIAL, OUTPUT_EMPTY };

/* Fails if anything was not written. */
hanoi_status output_close(struct output *output, enum ending ending, hanoi_error *error);
