#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats and common.bash set these variables
# Output goes where it was sent, whole, and destroys nothing.
load common

# interrupt TEXT OPTION...: sends SIGTERM once rows.json.partial holds TEXT.
interrupt() {
    verify "${@:2}" --output rows.json 3>&- &
    timeout 60 sh -c "until grep -qs '$1' rows.json.partial; do sleep 0.01; done"
    kill $!
    wait $! || (($? == 143))
}

@test "a failed write is never a success" {
    for command in '--max-n 3' 'layers --n 3' recurrence 'solve --n 3' --help; do
        for format in table json paper; do
            gives 3 'No space left' sh -c "verify $command --format $format >/dev/full"
        done
    done
}

@test "an output file appears whole or not at all" {
    echo old >moves.csv
    gives 3 'File too large' limited -f 1 verify solve --n 30 --output moves.csv
    [[ $(<moves.csv) == old ]]
    verify solve --n 1 --output moves.csv
    [[ $(<moves.csv) == $'move,disc,from,to\n1,1,A,D' && ! -e moves.csv.partial ]]
}

@test "a bad output path is refused before the search" {
    refuses "cannot write 'missing/rows.csv'" verify --pegs 5 --n 26 --output missing/rows.csv
    refuses 'Is a directory' verify --pegs 5 --n 26 --output .
    verify --n 2 --output record.json
    refuses 'would overwrite the input' verify reproduce record.json --output ./record.json
    cp record.json other.json.partial
    refuses 'would overwrite the input' verify show other.json.partial --output other.json
    refuses "a dry run does not replace 'record.json'" verify --dry-run --output record.json
    refuses "a dry run does not replace 'other.json.partial'" verify --dry-run --output other.json
    cmp record.json other.json.partial
}

@test "no file takes the place of a closed stream" {
    verify --max-n 3 --output rows.json 2>&-
    jq -e .complete rows.json
    gives 3 'cannot write to standard output' sh -c 'verify --max-n 3 --checkpoint saves >&-'
    [[ ! -s saves/lock ]]
}

@test "a log that is open is added to" {
    echo first >log
    verify recurrence --n 1 --output /dev/fd/5 5>>log
    [[ $(<log) == $'first\n1' ]]
    verify recurrence --n 2 --output /dev/stderr 2>>log
    verify recurrence --n 3 --output /dev/stdout >>log
    [[ $(<log) == $'first\n1\n3\n5' ]]
}

@test "a link is followed, even to a file that is not there yet" {
    mkdir folder
    ln -s ../target folder/link
    for n in 1 2; do
        verify recurrence --n $n --output folder/link
        [[ -L folder/link && $(<target) == $((2 * n - 1)) ]]
    done
    ln -s loop loop
    refuses 'Too many levels' verify --output loop
}

@test "an interrupted run closes its record" {
    interrupt digest --max-n 21 --engine tiled --threads 1
    jq -e '.complete == false and .results[0].optimal == "1"' rows.json.partial
    rm rows.json.partial
    interrupt solutions solve --count --max-n 18 --threads 1
    jq -e '.complete == false and .results[0].solutions == "1"' rows.json.partial
    rm rows.json.partial
    interrupt disc solve --pegs 3 --n 60
    [[ $(tail -2 rows.json.partial) == $'"complete": false\n}' && ! -e rows.json ]]
}

@test "a run that is interrupted before any row leaves no file" {
    for command in layers scaling; do
        verify $command --n 20 --threads 1 --output rows.json 3>&- &
        await rows.json.partial
        kill $!
        wait $! || (($? == 143))
        [[ ! -e rows.json && ! -e rows.json.partial ]]
    done
}

@test "control characters stay out of messages" {
    touch $'\e[31mX'
    run ! verify --checkpoint $'\e[31mX'
    [[ $output == *'?[31mX'* ]]
    verify solve --n 1 --format json | jq '.notes = ["\u009b31m"]' >record.json
    gives 0 '# ?31m' verify show record.json
}
