/* Each command checks what it can, opens the report, and fills it. main closes it. */
#pragma once

#include "describe.h"

typedef hanoi_status command_fn(struct settings *settings, struct report *report,
                                hanoi_error *error);

command_fn command_verify, command_layers, command_dry_run, command_recurrence, command_solve,
    command_replay, command_scaling, command_reproduce, command_show;

/* The results of a command, without its report, so that reproduce can compare them. */
typedef hanoi_status results_fn(const struct settings *settings, struct sink sink,
                                hanoi_error *error);

results_fn search_results, recurrence_results, solve_results;

/* Reports the plans of the searches that the settings ask for, which may be none. Fails as they
 * would at their start. */
hanoi_status each_plan(const struct settings *settings, hanoi_plan_fn *on_plan, void *user,
                       hanoi_error *error);
hanoi_status last_plan(const struct settings *settings, hanoi_plan *plan, hanoi_error *error);

/* What a path's length rests on. Frame-Stewart's is only an upper bound, unless it is a theorem. */
enum route { BY_SEARCH, BY_THREE_PEG_THEOREM, BY_FRAME_STEWART };
enum route route_of(const struct settings *settings, const struct puzzle *puzzle);

/* Reads the puzzle of solve or layers, and gives its range of discs in `request`. */
hanoi_status pose(const struct settings *settings, struct puzzle *puzzle, hanoi_request *request,
                  hanoi_error *error);

/* Passes rows of verify on to the report, and keeps what its closing line needs. */
struct claim {
    struct report *report;
    unsigned pegs, first, last, first_unproved;
    unsigned broken, unsettled; /* rows */
    char bounds[96];            /* of the first that is unsettled */
    hanoi_method method;
    bool unchecked; /* some row has only the evidence that 1.0.0 gave */
};

struct sink claim_sink(struct claim *claim);
void claim_state(const struct claim *claim);
