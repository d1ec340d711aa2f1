#pragma once

#include "hanoi.h"

/* hanoi_ask. If `solutions` is set, a path's search also counts the shortest paths. */
hanoi_status answer(const hanoi_question *question, const hanoi_options *options, char **solutions,
                    hanoi_row_fn *on_row, void *user, hanoi_error *error);
