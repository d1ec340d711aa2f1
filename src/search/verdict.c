/* The rules under "Verdicts" in docs/method.md. A search that has lost its states finds nothing
 * shorter, so each rule asks for something that was found, and a row has no optimum and no evidence
 * until all its rules hold. */
#include "search/verdict.h"

#include "puzzle/board.h"

#include <inttypes.h>

#define REQUIRE(rule, ...)                                                                         \
    do {                                                                                           \
        if (!(rule))                                                                               \
            return FAIL(problem, HANOI_CHECK_FAILED, __VA_ARGS__);                                 \
    } while (0)

static hanoi_status conclude(hanoi_row *row, uint64_t optimal, hanoi_evidence evidence,
                             hanoi_error *problem)
{
    row->optimal = optimal;
    row->evidence = evidence;
    REQUIRE(!row->frame_stewart || optimal == row->frame_stewart,
            "the optimum is %" PRIu64 " moves, and Frame-Stewart says %" PRIu64, optimal,
            row->frame_stewart);
    return HANOI_OK;
}

static hanoi_status replay(const struct search *search, const struct buffer *moves, uint64_t length,
                           hanoi_row *row, hanoi_error *problem)
{
    const hanoi_puzzle puzzle = {row->pegs, search->plan.discs, search->from, search->to};
    uint64_t count = moves ? moves->size / sizeof(hanoi_move) : 0;
    TRY(moves ? replay_moves(&puzzle, search->graph, (const void *)moves->data, count, problem)
              : replay_frame_stewart(&puzzle, &count, problem));
    row->replayed = count;
    REQUIRE(count == length, "the replayed solution has %" PRIu64 " moves, and not %" PRIu64, count,
            length);
    return HANOI_OK;
}

static hanoi_status judge_complete(const struct search *search, hanoi_row *row,
                                   hanoi_error *problem)
{
    const hanoi_search *first = row->searches, *last = first + row->search_count - 1;
    for (size_t i = 0; i < MAX(first->layer_count, last->layer_count); i++)
        REQUIRE(i < MIN(first->layer_count, last->layer_count) &&
                    first->layers[i] == last->layers[i],
                "the engines differ at distance %zu", i);
    REQUIRE(first->shortest == last->shortest,
            "the engines find optima of %" PRIu64 " and %" PRIu64, first->shortest, last->shortest);
    uint64_t states = 1;
    for (unsigned disc = 0; disc < row->discs; disc++)
        states *= row->pegs;
    REQUIRE(last->states == states,
            "the layers hold %" PRIu64 " states, and the puzzle has %" PRIu64, last->states,
            states);
    REQUIRE(last->shortest || !search->to, "the complete search never met its goal");
    return conclude(row, last->shortest, HANOI_EVIDENCE_ALL_STATES, problem);
}

static hanoi_status judge_halfway(const struct job *job, const struct tally *witness,
                                  hanoi_row *row, hanoi_error *problem)
{
    const struct search *search = &job->search;
    const struct tally *tally = &search->tally;
    const uint64_t claim = search->plan.claim;
    if (tally->shortest && tally->shortest < claim) {
        TRY(replay(search, &witness->moves, tally->shortest, row, problem));
        row->shorter = (const void *)witness->moves.data;
        return conclude(row, tally->shortest, HANOI_EVIDENCE_REACHED, problem);
    }
    TRY(replay(search, NULL, claim, row, problem));
    const bool bounded = search->plan.split.groups;
    REQUIRE(!bounded || tally->controls == (tally->strict ? tally->level : claim / 2 + 1),
            "the positive control failed: the search lost the Frame-Stewart solution at level "
            "%" PRIu64,
            tally->controls);
    if (bounded && tally->strict) {
        REQUIRE(tally->states, "the bounded search counted no state");
        return conclude(row, claim,
                        *job->commit ? HANOI_EVIDENCE_PARTIAL_CONTROL : HANOI_EVIDENCE_EXHAUSTED,
                        problem);
    }
    REQUIRE(tally->shortest == claim,
            "the search did not reach half-way at level %" PRIu64 ", as a replayed solution does",
            claim / 2);
    return conclude(row, claim, bounded ? HANOI_EVIDENCE_CONTROL : HANOI_EVIDENCE_REACHED, problem);
}

static hanoi_status judge_margins(const struct search *search, hanoi_row *row, hanoi_error *problem)
{
    const uint64_t upper = search->plan.claim;
    TRY(replay(search, NULL, upper, row, problem));
    row->slope = search->tally.slope;
    row->gain = search->tally.gain;
    row->at_least = 2ull * row->discs - 1;
    const int64_t to_halfway = (int64_t)row->slope * (row->discs - 1) - row->gain;
    REQUIRE(!row->slope || to_halfway <= (int64_t)(upper / 2),
            "the positive control failed: the search met no gain above %u, and a replayed solution "
            "gains more; the optimum is between %" PRIu64 " and %" PRIu64 " moves",
            row->gain, row->at_least, upper);
    row->at_least = (uint64_t)MAX(2 * to_halfway + 1, (int64_t)row->at_least);
    row->evidence = row->slope ? HANOI_EVIDENCE_GAIN : HANOI_EVIDENCE_EVERY_DISC;
    REQUIRE(row->at_least == upper, "the optimum is between %" PRIu64 " and %" PRIu64 " moves",
            row->at_least, upper);
    return conclude(row, upper, row->evidence, problem);
}

static hanoi_status judge_path(const struct search *search, hanoi_row *row, hanoi_error *problem)
{
    const struct tally *tally = &search->tally;
    REQUIRE(tally->shortest || !search->plan.discs, "the search never met its goal");
    if (search->listing) {
        TRY(replay(search, &tally->moves, tally->shortest, row, problem));
        row->moves = (const void *)tally->moves.data;
    }
    return conclude(row, tally->shortest, HANOI_EVIDENCE_REACHED, problem);
}

hanoi_status judge(const struct job *jobs, const struct tally *witness, hanoi_row *row,
                   hanoi_error *problem)
{
    switch (jobs->search.plan.method) {
    case HANOI_METHOD_HALFWAY: return judge_halfway(jobs, witness, row, problem);
    case HANOI_METHOD_MARGINS: return judge_margins(&jobs->search, row, problem);
    case HANOI_METHOD_PATH: return judge_path(&jobs->search, row, problem);
    default: return judge_complete(&jobs->search, row, problem);
    }
}
