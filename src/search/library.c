/* What a client may ask of the library itself. */
#include "build_info.h"
#include "hanoi.h"

#include <stdlib.h>

const char *hanoi_version(void)
{
    return BUILD_VERSION;
}

void hanoi_free(void *memory)
{
    free(memory);
}
