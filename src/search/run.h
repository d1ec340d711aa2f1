/* One call of hanoi_verify, shared by the driver and its checkpoints. */
#pragma once

#include "engines/engine.h"
#include "search/plan.h"

struct run {
    struct workspace workspace;
    struct agenda agenda;
    size_t finished; /* searches */

    /* The search under way, if `engine` is set. */
    const struct stepper *stepper;
    void *engine;
    struct tally tally;
    hanoi_progress phase_start;

    int lock;               /* on the checkpoint directory */
    struct archive *resume; /* open at the state of the search under way */
    double next_save;
};

static inline hanoi_status agree(const struct run *run, hanoi_status status, hanoi_error *error)
{
    return hanoi_ranks_agree(run->workspace.options.ranks, status, error);
}

/* checkpoint.c. Every rank calls these, and all get the same status. */

/* Locks the directory, and adopts the plans and finished searches of any checkpoint in it. */
hanoi_status checkpoint_open(struct run *run, hanoi_error *error);
/* Gives the open engine the state that the checkpoint holds. */
hanoi_status checkpoint_resume(struct run *run, hanoi_error *error);
hanoi_status checkpoint_save(struct run *run, hanoi_error *error);
void checkpoint_close(struct run *run);

/* row.c */

/* Checks a tower's finished searches against each other and against Frame-Stewart, and reports
 * the row. HANOI_CHECK_FAILED if it has a problem. */
hanoi_status report_row(struct workspace *workspace, const hanoi_search *searches, size_t count,
                        hanoi_row_fn *on_row, void *user, hanoi_error *error);
