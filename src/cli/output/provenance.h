/* Which program made a record, and on what. It names no host, user or path. */
#pragma once

#include "settings.h"

#include <jansson.h>

json_t *provenance(const struct settings *settings);

void print_version(FILE *file);
