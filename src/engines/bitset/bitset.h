/* The bitset engine: a state-by-state BFS for any number of pegs. */
#pragma once

#include "engines/engine.h"

extern const struct stepper bitset_stepper;

/* The most discs that a plan may have. */
unsigned bitset_capacity(unsigned pegs, hanoi_method method);

/* Estimates the plan's bytes and seconds. */
void bitset_estimate(hanoi_plan *plan, const hanoi_options *options);

/* Runs a half-way plan, keeping every layer, and writes the solution of `length` moves that it
 * finds. HANOI_CHECK_FAILED if it finds none of that length. */
hanoi_status bitset_witness(const hanoi_plan *plan, struct workspace *workspace, uint64_t length,
                            hanoi_move *moves, hanoi_error *error);
