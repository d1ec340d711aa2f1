#include "system/parallel.h"

#include "system/numbers.h"

#include <omp.h>

void parallel_for(unsigned threads, size_t count, size_t chunk, parallel_task *task, void *shared)
{
    const size_t chunks = (count + chunk - 1) / chunk;
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(threads) if (chunks >= FEWEST_CHUNKS_TO_SHARE)
    for (size_t i = 0; i < chunks; i++)
        task(shared, i * chunk, MIN(count, (i + 1) * chunk), (unsigned)omp_get_thread_num());
}

unsigned parallel_granted(unsigned threads)
{
    unsigned granted = 0;
#pragma omp parallel num_threads(threads) reduction(+ : granted)
    granted++;
    return granted;
}
