#pragma once

#include "search/agenda.h"

/* Judges the searches of a row, and fills in what they show. `jobs` ran them, and `witness` holds
 * the moves of a solution that beats Frame-Stewart, if one was seen. CHECK_FAILED names the rule
 * that is broken, or the disagreement. */
hanoi_status judge(const struct job *jobs, const struct tally *witness, hanoi_row *row,
                   hanoi_error *problem);
