/* Keeps what the process inherits, and the libraries in it, from spoiling its output or status. */
#pragma once

void process_begin(void);

/* Any exit before this has status 3. */
void process_end(void);
