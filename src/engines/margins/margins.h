#pragma once

#include "engines/engine.h"

extern const struct engine margins_engine;
