#pragma once

#include "search/agenda.h"

/* Judges a row's finished jobs, and reports it. `witness` holds the moves of a solution that beats
 * Frame-Stewart, if one was seen. HANOI_CHECK_FAILED if the row has a problem. */
hanoi_status report_row(struct budget *budget, const struct job *jobs, size_t count,
                        const struct tally *witness, hanoi_row_fn *on_row, void *user,
                        hanoi_error *error);
