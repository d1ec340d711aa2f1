/* SIGINT and SIGTERM. */
#pragma once

#include <stdbool.h>

/* From now on they clear the progress line and end the program. `in_order`, the first only stops
 * the work at its next level or row, so that files can be closed. */
void signals_catch(bool in_order);
bool signals_ask_to_stop(void);

/* Dies of the signal that asked for a stop, if one did, so that a shell or scheduler sees why. */
void signals_pass_on(void);
