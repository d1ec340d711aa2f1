#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2030,SC2031 # bats sets these variables, and gives each test its own
# Searches that are broken on purpose, by faults.c. None may end in a row that agrees.
load common

# fails RULE ARGUMENT...: status 1, a message that names the rule, and a row with no optimum.
fails() {
    gives 1 "$1" faulty-verify "${@:2}" --output rows.csv
    [[ $(column agree <rows.csv) == false && ! $(column optimal <rows.csv) ]]
}

@test "a bounded search that loses its frontier fails its control, at any level" {
    for level in 0 7 15 22; do
        FAULT=lost-frontier LEVEL=$level fails "lost the Frame-Stewart solution at level $((level + 1))" --pegs 5 --n 12
    done
}

@test "a bound that is 1 too high fails the control" {
    for pegs in 4 5 6 7; do
        FAULT=high-bound fails 'the positive control failed' --pegs $pegs --n 12 --method halfway --engine bitset
    done
}

@test "a search of blocks that loses its frontier fails" {
    export FAULT=lost-frontier LEVEL=12
    fails 'and the puzzle has 78125' --pegs 5 --n 7 --method complete
    fails 'the engines differ at distance 13' --n 9 --engine both
    gives 1 'and the puzzle has 4096' faulty-verify layers --from ABCDAB
    gives 1 'never met its goal' faulty-verify solve --graph path --pegs 5 --n 6 --length
}

@test "a search from both ends that loses a frontier fails" {
    FAULT=lost-frontier LEVEL=5 gives 1 'died out' faulty-verify solve --pegs 5 --from ABABAB --to EDEDED
}

@test "a dropped tile fails the run" {
    export FAULT=dropped-tile
    fails 'and the puzzle has 67108864' --n 13 --engine tiled --tile 9 --kernel portable
    fails 'did not reach half-way at level 48' --n 13 --method halfway --tile 9 --kernel portable
}

@test "an engine that loses a state is caught by the sum" {
    FAULT=lost-state fails 'and the puzzle has 67108864' --n 13 --engine tiled --kernel portable
}

@test "an engine that misplaces a state is caught by the other" {
    FAULT=late-state fails 'the engines differ at distance 1' --n 9 --kernel portable
}

@test "a checkpoint that has lost its states confirms nothing" {
    mkdir saves
    cp "$data/checkpoint-no-tiles" saves/checkpoint
    fails 'did not reach half-way at level 80' --method halfway --n 16 --checkpoint saves
    cp "$data/checkpoint-no-frontier" saves/checkpoint
    fails 'counted no state' --pegs 5 --n 17 --checkpoint saves
    cp "$data/checkpoint-1-bitset-halfway" saves/checkpoint
    FAULT=lost-frontier LEVEL=0 fails 'the positive control failed' --pegs 5 --n 15 --checkpoint saves
}

@test "a checkpoint's Frame-Stewart number is not trusted" {
    FAULT=high-claim run -1 faulty-verify --n 12 --checkpoint saves
    refuses 'checkpoint' verify --n 12 --checkpoint saves
}

@test "a wrong recurrence is a disagreement, and later rows still run" {
    for FAULT in high-claim low-claim; do
        export FAULT
        gives 1 'n=12: the optimum is 81 moves' faulty-verify --min-n 11 --max-n 13 --engine tiled --output rows.csv
        [[ $(column agree <rows.csv) == 'true false true' ]]
    done
    gives 1 DISAGREEMENT faulty-verify --n 12 --engine tiled
}

@test "half-way, a claim 2 too high yields a shorter solution that replays" {
    for pegs in 4 5 6 7 8; do
        FAULT=high-claim run -1 --separate-stderr faulty-verify --pegs $pegs --n 12 --method halfway --format json
        moves=$(verify recurrence --pegs $pegs --n 12)
        grep '^[0-9]' <<<"$stderr" >printed
        jq '.results[0].shorter' <<<"$output" >recorded
        gives 0 "in $moves moves" verify replay printed --pegs $pegs --n 12
        gives 0 "in $moves moves" verify replay recorded --pegs $pegs --n 12
    done
}

@test "a claim that no replayed solution reaches is not confirmed" {
    for method in halfway margins; do
        FAULT=low-claim fails 'the replayed solution has 47' --pegs 5 --n 12 --method $method
        FAULT=wrong-moves fails 'disc 12 ends on peg A' --pegs 5 --n 12 --method $method
    done
}
