#include "record.h"

#include "output/layout.h"
#include "puzzle.h"
#include "record_text.h"

static hanoi_status refuse(const struct record *record, const char *problem, hanoi_error *error)
{
    return FAIL(error, HANOI_BAD_INPUT, "%s %s", record->name, problem);
}

static hanoi_status read_request(struct record *record, hanoi_error *error)
{
    const json_t *request = record->request;
    const int command = name_index(COMMAND_NAMES, record->command);
    struct settings *asked = &record->asked;
    *asked = (struct settings){.command = (enum command)MAX(command, 0),
                               .request = {.pegs = number_at(request, "pegs"),
                                           .min_discs = number_at(request, "min_n"),
                                           .max_discs = number_at(request, "max_n")},
                               .discs = number_at(request, "max_n"),
                               .from = text_at(request, "from"),
                               .to = text_at(request, "to"),
                               .graph = text_at(request, "graph"),
                               .peg_names = text_at(request, "peg_names"),
                               .count = flag_at(request, "count"),
                               .length = flag_at(request, "length"),
                               .replay = flag_at(request, "replay"),
                               .farthest = flag_at(request, "farthest")};
    record->is_rerunnable = command >= 0 && command != REPLAY && command != REPRODUCE;
    record->lists_moves = command == SOLVE && !asked->count && !asked->length;
    hanoi_request *range = &asked->request;
    if (range->pegs < 3 || range->min_discs > range->max_discs ||
        range->max_discs > HANOI_MAX_DISCS || (command == SOLVE && !asked->from != !asked->to) ||
        (!json_object_get(request, "min_n") && !asked->from))
        return refuse(record, "is not a record: its request is missing or damaged", error);
    if (!asked->from)
        return HANOI_OK;
    struct puzzle puzzle;
    hanoi_error problem;
    if (puzzle_read(&puzzle, asked, asked->discs, &problem) != HANOI_OK)
        return FAIL(error, HANOI_BAD_INPUT, "%s is damaged: %.300s", record->name, problem.message);
    if (!asked->discs)
        range->min_discs = range->max_discs = puzzle.ends.discs;
    return HANOI_OK;
}

static hanoi_status check_results(struct record *record, hanoi_error *error)
{
    static const char disorder[] = "is damaged: its results are not those of its request, in order";
    hanoi_request *range = &record->asked.request;
    if (!json_is_array(record->results))
        return refuse(record, "is not a record: it has no results", error);
    const unsigned count = (unsigned)json_array_size(record->results);
    if (record->lists_moves ? count : record->moves.count)
        return refuse(record, disorder, error);
    if (!count && !record->moves.count && !record->complete)
        return refuse(record, "is cut short: it has no results", error);
    const bool one_per_tower = record->is_rerunnable && !record->lists_moves;
    for (unsigned i = 0; i < count; i++) {
        const json_t *result = json_array_get(record->results, i);
        const unsigned discs = number_at(result, "n");
        if (!json_object_size(result) ||
            (one_per_tower && (discs != range->min_discs + i || discs > range->max_discs ||
                               number_at(result, "pegs") != range->pegs)))
            return refuse(record, disorder, error);
    }
    if (one_per_tower && record->complete && range->min_discs + count <= range->max_discs)
        return refuse(record, "is cut short: some of its results are missing", error);
    if (one_per_tower)
        range->max_discs = range->min_discs + count - 1;
    return HANOI_OK;
}

/* Version 1 left the method to the rows, and named no evidence and only one commit. */
static void upgrade(struct record *record)
{
    const enum command command = record->asked.command;
    if (command == SOLVE && record->asked.request.min_discs < record->asked.discs)
        json_object_set_new(record->request, "range", json_true());
    json_t *method = json_object_get(json_array_get(record->results, 0), "method");
    if (!record->is_rerunnable || !method || command == SCALING)
        return;
    json_object_set(record->request, "method", method);
    json_t *commit = json_object_get(json_object_get(record->json, "provenance"), "commit");
    for (size_t i = 0; i < json_array_size(record->results); i++) {
        const json_t *result = json_array_get(record->results, i);
        json_t *run = record_run(record, number_at(result, "n"));
        const hanoi_evidence evidence = !flag_at(result, "agree") ? HANOI_EVIDENCE_NONE
                                        : json_object_get(result, "layers")
                                            ? HANOI_EVIDENCE_ALL_STATES
                                            : HANOI_EVIDENCE_EXHAUSTED;
        json_object_set_new(run, "evidence", json_string(EVIDENCE_NAMES[evidence]));
        if (!flag_at(run, "restored"))
            json_object_set(run, "commit", commit);
    }
}

hanoi_status record_read(struct record *record, const char *path, hanoi_error *error)
{
    *record = (struct record){0};
    TRY(record_parse(record, path, error));
    const char *format = text_at(record->json, "format");
    const unsigned version = number_at(record->json, "version");
    if (!format || strcmp(format, RECORD_FORMAT) != 0 || !version)
        return refuse(record, "is not a record: it lacks this program's format and version", error);
    if (version > RECORD_VERSION)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%s is from a newer format, version %u; this release reads up to version %d",
                    record->name, version, RECORD_VERSION);
    record->command = text_at(record->json, "command");
    record->request = json_object_get(record->json, "request");
    record->results = json_object_get(record->json, "results");
    record->runs = json_object_get(record->json, "runs");
    record->complete = !json_is_false(json_object_get(record->json, "complete"));
    if (!layout_of(record->command, record->request))
        return refuse(record, "is not a record: it names no command of this program", error);
    TRY(read_request(record, error));
    TRY(check_results(record, error));
    if (version == 1)
        upgrade(record);
    return HANOI_OK;
}

void record_free(struct record *record)
{
    json_decref(record->json);
    json_decref(record->moves.index);
    free(record->moves.each);
}

json_t *record_run(const struct record *record, unsigned discs)
{
    size_t low = 0, high = json_array_size(record->runs); /* they come in order of n */
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (number_at(json_array_get(record->runs, middle), "n") < discs)
            low = middle + 1;
        else
            high = middle;
    }
    json_t *run = json_array_get(record->runs, low);
    return number_at(run, "n") == discs ? run : NULL;
}

hanoi_status record_narrow(const struct record *record, hanoi_request *range, hanoi_error *error)
{
    const hanoi_request *stored = &record->asked.request;
    range->pegs = stored->pegs;
    range->min_discs = MAX(range->min_discs, stored->min_discs);
    range->max_discs = MIN(range->max_discs, stored->max_discs);
    if (range->min_discs > range->max_discs)
        return FAIL(error, HANOI_BAD_INPUT,
                    "every row would be skipped: the record has n = %u to %u", stored->min_discs,
                    stored->max_discs);
    return HANOI_OK;
}

static hanoi_status play(const struct record *record, const struct pegs *pegs, hanoi_board *board,
                         hanoi_error *error)
{
    const struct stored_moves *moves = &record->moves;
    unsigned peg_of[HANOI_MAX_LIST_PEGS] = {0};
    for (size_t i = 0; i < json_object_size(moves->index); i++) {
        while (peg_of[i] < pegs->count && strcmp(pegs->names[peg_of[i]], moves->names[i]) != 0)
            peg_of[i]++;
        if (peg_of[i] == pegs->count)
            return FAIL(error, HANOI_CHECK_FAILED,
                        "the record moves a disc on '%.40s', which is no peg", moves->names[i]);
    }
    hanoi_error reason;
    for (size_t i = 0; i < moves->count; i++) {
        const struct stored_move move = moves->each[i];
        if (hanoi_board_move(board, (hanoi_move){move.disc, peg_of[move.from], peg_of[move.to]},
                             &reason))
            return FAIL(error, HANOI_CHECK_FAILED, "the record's move %zu is illegal: %.300s",
                        i + 1, reason.message);
    }
    if (record->complete && hanoi_board_check_goal(board, &reason))
        return FAIL(error, HANOI_CHECK_FAILED, "the record's moves miss the goal: %.300s",
                    reason.message);
    return HANOI_OK;
}

hanoi_status record_replay(const struct record *record, hanoi_error *error)
{
    struct puzzle puzzle;
    hanoi_board *board;
    TRY(puzzle_read(&puzzle, &record->asked, record->asked.discs, error));
    TRY(hanoi_board_new(&puzzle.ends, &board, error));
    hanoi_board_configure(board, puzzle.graph, puzzle.pegs.names);
    const hanoi_status status = play(record, &puzzle.pegs, board, error);
    hanoi_board_free(board);
    return status;
}
