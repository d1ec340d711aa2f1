/* The bitset engine: searches of hashed bitsets, for any number of pegs. */
#pragma once

#include "engines/engine.h"

extern const struct engine complete_engine; /* every state */
extern const struct engine halfway_engine;  /* the orbits that a bound admits */
extern const struct engine pair_engine;     /* from both ends of a path */
extern const struct engine graph_engine;    /* from one end, where moves may be one-way */
