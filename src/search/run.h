/* One question being answered, shared by the driver and its checkpoints. */
#pragma once

#include "search/agenda.h"

struct run {
    struct workspace workspace;
    struct agenda agenda;
    size_t finished; /* jobs */

    int lock;               /* on the checkpoint directory */
    struct archive *resume; /* open at the state of the search under way */
    double next_save;
};

static inline hanoi_status agree(const struct run *run, hanoi_status status, hanoi_error *error)
{
    return hanoi_ranks_agree(run->workspace.options.ranks, status, error);
}

/* checkpoint.c. Every rank calls these, and all get the same status. */

/* Locks the directory, and adopts the plans and finished jobs of any checkpoint in it. */
hanoi_status checkpoint_open(struct run *run, hanoi_error *error);
/* Gives the next job's open engine the state that the checkpoint holds. */
hanoi_status checkpoint_resume(struct run *run, void *state, hanoi_error *error);
/* `state` is that of the next job's engine, or NULL if there is none to save. */
hanoi_status checkpoint_save(struct run *run, void *state, hanoi_error *error);
void checkpoint_close(struct run *run);
