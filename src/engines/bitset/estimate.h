/* The planning of the searches that keep sparse words. */
#pragma once

#include "engines/engine.h"

unsigned bitset_capacity(unsigned pegs, hanoi_method method);
void bitset_estimate(struct search *search, const hanoi_options *options);
void bitset_fit(struct search *search, const hanoi_request *request, const hanoi_options *options);
bool bitset_is_sound(const hanoi_plan *plan);
