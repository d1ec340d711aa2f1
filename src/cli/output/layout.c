#include "layout.h"

#include "common.h"

#include <string.h>

static const struct layout LAYOUTS[] = {
    {"replay", "legal,reaches_goal,moves,optimal,first_bad_move,state",
     "legal,reaches_goal,moves,optimal,first_bad_move,state"},
};

const struct layout *layout_of(const char *command, const json_t *request)
{
    (void)request;
    for (size_t i = 0; i < LENGTH(LAYOUTS); i++)
        if (strcmp(LAYOUTS[i].command, command) == 0)
            return &LAYOUTS[i];
    return NULL;
}
