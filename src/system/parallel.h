/* The one parallel loop on which every search runs. */
#pragma once

#include "common.h"

/* On a busy machine a barrier can cost a whole time slice, so a little work stays on one thread. */
enum { FEWEST_CHUNKS_TO_SHARE = 8 };

/* Handles items begin..end-1. No two calls with the same `thread` run at once. */
typedef void parallel_task(void *shared, size_t begin, size_t end, unsigned thread);

/* Deals items 0..count-1 to the threads, `chunk` at a time, and returns when all are done. */
void parallel_for(unsigned threads, size_t count, size_t chunk, parallel_task *task, void *shared);

/* How many of the threads OpenMP grants. */
unsigned parallel_granted(unsigned threads);
