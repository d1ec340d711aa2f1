/* The faults that test_margins_faults.cmake plants. Those named for a rule make it stronger by one.
 */
#pragma once

enum fault {
    NO_FAULT,
    RULE_1,
    RULE_2,
    RULE_3,
    RUNS_JOINED,
    WRONG_DISC_RESTS,
    KEY_BIT_LOST,
    PAIR_MISSED,
    RULE_A,
    FROZEN_EARLY,
    RULE_B,
    RULE_C,
    A_COUNTED_TWICE,
    RULE_D,
    SMALLER_DISC_CONFINED,
    CLOSED_PEG_CONFINED,
    PEGS_CONFUSED,
    FAULTS
};

extern enum fault fault;
#define PLANTED(name) (unsigned)(fault == (name))
