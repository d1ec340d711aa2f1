/* The line that a terminal shows during a search. */
#pragma once

#include "common.h"

void progress_begin(bool quiet);
void progress_show(const hanoi_progress *progress);

/* Clears the line, before anything else is printed. A signal handler may call it. */
void progress_erase(void);

struct phrase duration_phrase(double seconds);
