#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats and common.bash set these variables
# Formats, records, reproduce and figures.
load common

# altered FILTER: record.json, changed by jq.
altered() {
    jq "$1" record.json >altered.json
    verify reproduce altered.json
}

@test "every command writes every format" {
    verify --n 3 --output record.json
    verify solve --n 3 >moves
    for command in '--max-n 3' 'layers --n 3' recurrence 'solve --n 3' 'solve --n 3 --count' \
        'replay moves --n 3' 'scaling --n 3' 'reproduce record.json' '--dry-run'; do
        read -ra words <<<"$command"
        verify "${words[@]}" --format json | jq -e '.version == 1 and .complete and .results[0]'
        [[ $(verify "${words[@]}" --format csv | awk -F, '{ print NF }' | uniq | wc -l) == 1 ]]
        verify "${words[@]}" --format latex >table.tex
        grep -q '^\\toprule' table.tex
        run -1 grep -E '_|[^\]%' table.tex
    done
}

@test "large integers are exact" {
    value=202100503361683772220167446845875776147947521
    verify recurrence --n 9876 --format json | jq -e ".results[0].frame_stewart == \"$value\""
    gives 0 ",$value" verify recurrence --n 9876 --format csv
    gives 0 "& $value " verify recurrence --n 9876 --format latex
}

@test "a record says how it was made, and not by whom or where" {
    OMP_WAIT_POLICY=passive verify --n 9 --threads 3 --checkpoint "$PWD/saves" --output "$PWD/record.json"
    jq -e '.provenance | .threads == 3 and .openmp.OMP_WAIT_POLICY == "passive"
        and all(.version, .commit, .compiler, .flags, .command, .date, .cpu, .kernel; length > 0)' record.json
    run -1 grep -e "$PWD" -e "\"$(uname -n)\"" -e '[" =]/' record.json
}

@test "the records of each command reproduce" {
    for command in '--max-n 9' '--pegs 6' '--method halfway' 'layers --n 5' recurrence 'solve --n 4' \
        'solve --count --max-n 5' 'solve --from 0110 --to 2001' 'scaling --n 5'; do
        read -ra words <<<"$command"
        verify "${words[@]}" --output record.json
        gives 0 'Reproduced' verify reproduce record.json
        key=$(jq -r '.results[-1] as $row | first("optimal", "solutions", "to", "frame_stewart" | select($row[.]))' record.json)
        gives 1 "differs in $key" altered ".results[-1].$key = \"7\""
    done
}

@test "reproduce names the first difference, and ignores timings" {
    verify --max-n 6 --output record.json
    gives 0 'Reproduced 6 results' altered '.runs[].seconds = 99 | del(.provenance)'
    gives 1 'n=5 differs in layers at distance 3: the record has "13", and this run finds "12"' \
        altered '.results[4, 5].layers[3] = "13"'
    gives 1 'n=2 differs in digest' altered '.results[1].digest = "0"'
    gives 1 'n=6 differs in layers at distance 17' altered '.results[5].layers |= .[:-1]'
}

@test "reproduce takes another route, and says what it skipped" {
    verify --min-n 9 --max-n 14 --engine tiled --output record.json
    verify reproduce record.json --max-n 10 --engine bitset --threads 3 --format csv >rows
    [[ $(column outcome <rows) == 'same same skipped skipped skipped skipped' ]]
    [[ $(column engine <rows) == 'bitset bitset '* ]]
    refuses 'every row would be skipped' verify reproduce record.json --max-n 8
}

@test "half-way counts are compared only under the same split" {
    verify --pegs 5 --n 13 --output record.json
    gives 1 'differs in levels at distance 9' altered '.runs[0].levels[9] = "1"'
    gives 0 'Reproduced 1 result;' verify reproduce altered.json --split 2x2
}

@test "what is not a whole record is refused with the reason" {
    verify --max-n 4 --output record.json
    for size in 1 30 200 $(($(wc -c <record.json) - 2)); do
        head -c "$size" record.json >cut.json
        refuses 'cut short' verify reproduce cut.json
    done
    refuses 'cut short' altered 'del(.results[-1])'
    refuses 'newer format, version 2' altered '.version = 2'
    refuses 'not a record' altered 'del(.format)'
    refuses 'damaged' altered '.results |= reverse'
    refuses 'not a record' verify reproduce "$root/LICENSE"
    refuses 'it is empty' verify reproduce /dev/null
    refuses 'No such file' verify reproduce missing.json
}

@test "a record saved again still works" {
    verify --max-n 4 --output record.json
    { printf '\xef\xbb\xbf\n' && jq -S --tab . record.json; } | sed 's/$/\r/' >edited.json
    gives 0 'Reproduced 4' verify reproduce edited.json
    jq -c . record.json | verify reproduce -
}

@test "figures are drawn from any record, whatever its name" {
    verify --max-n 9 --output "it's \`a\`.json"
    verify scaling --n 5 --output study.json
    run -0 --separate-stderr "$root/scripts/figures" out ./*.json
    [[ ${#lines[@]} == 3 && ! $stderr ]]
    grep -q '>9 discs<' "out/it's \`a\`-layers.svg"
    grep -q '>peak MiB<' "out/it's \`a\`-cost.svg"
    grep -q '>ideal<' out/study-speedup.svg
    jq '.request.pegs = "four"' study.json >bad.json
    refuses 'damaged' "$root/scripts/figures" out bad.json
    refuses 'not a version 1 record' "$root/scripts/figures" out "$root/LICENSE"
}
