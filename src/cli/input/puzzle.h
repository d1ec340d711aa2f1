/* Pegs and states as people write them. */
#pragma once

#include "output/message.h"
#include "settings.h"

#include <jansson.h>

/* A letter, or a number from 0 when there are more pegs than letters. */
struct phrase peg_name(unsigned pegs, unsigned peg);

struct puzzle {
    hanoi_puzzle ends; /* points into the arrays */
    uint8_t from[HANOI_MAX_DISCS], to[HANOI_MAX_DISCS];
};

/* From --from and --to, or else a tower of `discs`. */
hanoi_status puzzle_read(struct puzzle *puzzle, const struct settings *settings, unsigned discs,
                         hanoi_error *error);

/* What a record says was asked. */
json_t *describe_range(const hanoi_request *request);
json_t *describe_puzzle(const struct settings *settings);
