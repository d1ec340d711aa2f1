/* The tiled engine: a BFS for 4 pegs that visits the faces of tiles, and then fills the tiles. */
#pragma once

#include "engines/engine.h"

extern const struct stepper tiled_stepper;

/* Estimates the plan's bytes and seconds on each rank. */
void tiled_estimate(hanoi_plan *plan, const hanoi_options *options);

/* Frees the tables that the engine left in the workspace. */
void tiled_forget(struct workspace *workspace);
