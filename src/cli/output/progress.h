/* The line that a terminal shows during a search, and the signals that stop one. */
#pragma once

#include "common.h"

/* Makes searches under these options report here. If they are caught, SIGINT and SIGTERM stop a
 * search at its next level, and a later one ends the program at once. */
void progress_attach(hanoi_options *options, bool quiet, bool catch_signals);

/* Clears the line, before anything else is printed. */
void progress_erase(void);

/* Dies of the signal that asked for a stop, if one did, so that a shell or scheduler sees why. */
void progress_pass_on_signal(void);

struct phrase duration_phrase(double seconds);
