/* Each command checks what it can, opens the report, and fills it. main closes it. */
#pragma once

#include "input/puzzle.h"
#include "output/message.h"
#include "output/report.h"

typedef hanoi_status command_fn(struct settings *settings, struct report *report,
                                hanoi_error *error);

command_fn command_verify, command_layers, command_dry_run, command_recurrence, command_solve,
    command_replay, command_scaling, command_reproduce;

/* The results of a command, without its report, so that reproduce can compare them. */
typedef hanoi_status results_fn(const struct settings *settings, struct sink sink,
                                hanoi_error *error);

results_fn tower_results, recurrence_results, solve_results;

/* What a record says was asked. */
json_t *describe_towers(const hanoi_request *request);
/* Adds the tile size or the split, if there is one. */
json_t *with_shape(json_t *object, unsigned tile_discs, hanoi_split split);

/* The plan of the last search that the settings ask for. Fails as the search would at its start. */
hanoi_status last_plan(const struct settings *settings, hanoi_plan *plan, hanoi_error *error);
