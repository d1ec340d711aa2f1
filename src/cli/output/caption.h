/* What a table says of itself in a paper. */
#pragma once

#include "layout.h"

/* A new string: what the table holds, for which puzzle, and then the verdict. */
json_t *caption(const struct layout *layout, const json_t *request, const char *verdict);
