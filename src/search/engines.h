#pragma once

#include "engines/engine.h"

/* Every search, ended by NULL. Of two that can do a job, the faster comes first. */
extern const struct engine *const ENGINES[];
