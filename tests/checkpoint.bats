#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats and common.bash set these variables
# Checkpoints, as a process meets them.
load common

@test "runs killed at random moments resume to the same findings" {
    gives 0 '4 kills' "$root/tests/kill-and-resume" 4
}

@test "SIGTERM and SIGINT save, and the same command resumes with its rows" {
    for signal in TERM INT; do
        command=(verify --min-n 14 --max-n 16 --engine tiled --tile 8 --checkpoint "$signal" --output "$signal.json")
        "${command[@]}" --threads 1 --kernel portable 2>messages 3>&- &
        await "$signal/checkpoint"
        kill -s $signal $! $! # twice, as timeout does
        wait $! || ended=$?
        [[ $ended == $((128 + $(kill -l $signal))) && $(<messages) == *'stopped and saved'* ]]
        "${command[@]}" --threads 3
        jq -e '[.results[].optimal] == ["113", "129", "161"] and ([.runs[].resumes] | add) == 1' "$signal.json"
        jq -e '.runs[0].restored and (.runs[2].restored | not)' "$signal.json"
    done
}

@test "a full disk does not cost the last good checkpoint" {
    gives 3 'cannot write the checkpoint' limited -f 8 verify --n 15 --checkpoint saves --interval 1e-9
    [[ -e saves/checkpoint && ! -e saves/checkpoint.new ]]
    verify --n 15 --checkpoint saves --format json >record.json
    jq -e '.runs[0].resumes == 1' record.json
    [[ $(known_form <record.json) == $(grep '^15 ' "$data/layers.txt") ]]
}

@test "a bad checkpoint or directory is refused" {
    verify --n 5 --checkpoint saves
    refuses 'its smallest n is 5, not 6' verify --n 6 --checkpoint saves
    truncate -s -1 saves/checkpoint
    refuses 'damaged or cut short' verify --n 5 --checkpoint saves
    refuses "cannot use 'missing/saves'" verify --n 5 --checkpoint missing/saves
}
