/* The line that a terminal shows during a search, and the signals that stop one. */
#pragma once

#include "common.h"

/* Makes searches under these options report here. */
void progress_attach(hanoi_options *options, bool quiet);

/* From now on SIGINT and SIGTERM clear the line and end the program. `in_order`, the first only
 * stops the work at its next level or row, so that files can be closed. */
void progress_catch_signals(bool in_order);
bool progress_must_stop(void);

/* Clears the line, before anything else is printed. */
void progress_erase(void);

/* Dies of the signal that asked for a stop, if one did, so that a shell or scheduler sees why. */
void progress_pass_on_signal(void);

struct phrase duration_phrase(double seconds);
