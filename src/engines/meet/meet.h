/* The meeting search: a shortest path between two states on 4 pegs, under any graph of moves. */
#pragma once

#include "engines/engine.h"

extern const struct engine meet_engine;

/* Its planning. */
bool meet_takes(const struct search *search, bool asked);
void meet_fit(struct search *search, const hanoi_request *request, const hanoi_options *options);
void meet_estimate(struct search *search, const hanoi_options *options);
bool meet_is_sound(const hanoi_plan *plan);
