/* What may be asked, and what each row of the answer must search. */
#include "puzzle/limits.h"
#include "puzzle/recurrence.h"
#include "search/agenda.h"
#include "search/engines.h"
#include "terms.h"

#include <stdlib.h>
#include <string.h>

static bool wants_path(const hanoi_question *question)
{
    return question->wanted >= HANOI_ASK_LENGTH;
}

/* The engine that the largest rows will have: the one named, or else the first that serves. */
static const struct engine *lead_engine(const hanoi_request *request)
{
    const bool any = request->engine == HANOI_ENGINE_AUTO || request->engine == HANOI_ENGINE_BOTH;
    const struct engine *const *engine = ENGINES;
    while (*engine &&
           !(engine_serves(*engine, request) && (any || (*engine)->id == request->engine)))
        engine++;
    return *engine;
}

static unsigned capacity(hanoi_request request, hanoi_method method)
{
    request.method = method;
    const struct engine *engine = lead_engine(&request);
    return engine ? engine->capacity(request.pegs, method) : 0;
}

static hanoi_method default_method(const hanoi_question *question)
{
    const hanoi_request *request = &question->request;
    if (question->wanted != HANOI_ASK_OPTIMUM)
        return wants_path(question) ? HANOI_METHOD_PATH : HANOI_METHOD_COMPLETE;
    if (request->pegs <= 4 || request->engine == HANOI_ENGINE_BOTH)
        return HANOI_METHOD_COMPLETE;
    const unsigned halfway = capacity(*request, HANOI_METHOD_HALFWAY);
    return request->max_discs > halfway && capacity(*request, HANOI_METHOD_MARGINS) > halfway
               ? HANOI_METHOD_MARGINS
               : HANOI_METHOD_HALFWAY;
}

static hanoi_status no_such_engine(const hanoi_request *request, hanoi_error *error)
{
    for (const struct engine *const *engine = ENGINES; *engine; engine++)
        if ((*engine)->id == request->engine && (*engine)->methods >> request->method & 1)
            return FAIL(error, HANOI_BAD_INPUT, "the %s engine is for %u pegs only",
                        ENGINE_NAMES[request->engine], (*engine)->pegs);
    return FAIL(error, HANOI_BAD_INPUT, "that engine does not do this kind of search");
}

static const char *misuse(const hanoi_question *question, const struct engine *lead,
                          hanoi_ranks ranks)
{
    const hanoi_request *request = &question->request;
    if (request->min_discs > request->max_discs)
        return "the range of discs must start at 1 or more, and not end before it starts";
    if (request->engine == HANOI_ENGINE_BOTH && (request->method != HANOI_METHOD_COMPLETE ||
                                                 !lead->pegs || question->from || question->graph))
        return "both engines run only on a complete search of a 4-peg tower, with every move "
               "allowed";
    if ((request->engine == HANOI_ENGINE_TILED || request->tile_discs) &&
        request->method == HANOI_METHOD_COMPLETE && (question->from || question->graph))
        return "the tiled engine takes no other start or graph";
    if (request->tile_discs && !lead->most_tile)
        return "a tile size is for the tiled and meeting engines, on 4 pegs";
    if (request->split.groups && request->method != HANOI_METHOD_HALFWAY)
        return "a split is for the halfway method";
    if (request->split.groups && !lead->takes_split)
        return "a split is for the bitset engine, which on 4 pegs must be asked for";
    if (request->split.groups > MOST_GROUPS)
        return "a split has at most 16 groups";
    if (ranks.count > 1 && !lead->spreads_over_ranks)
        return "MPI spreads only the tiled engine, on 4 pegs; run this search as one rank";
    if (ranks.count > 1 && question->wanted == HANOI_ASK_FARTHEST)
        return "MPI does not gather the farthest states; run this search as one rank";
    return NULL;
}

/* Leave out the moves of the largest discs, and a path stays legal: so those that start on their
 * goal pegs never move. */
static unsigned discs_to_search(const hanoi_question *question, unsigned discs)
{
    const unsigned last_peg = question->request.pegs - 1;
    while (wants_path(question) && discs &&
           (question->from ? question->from[discs - 1] : 0) ==
               (question->to ? question->to[discs - 1] : last_peg))
        discs--;
    return discs;
}

static hanoi_status check_route(const hanoi_question *question, hanoi_ranks ranks,
                                hanoi_error *error)
{
    const hanoi_request *request = &question->request;
    const struct engine *lead = lead_engine(request);
    if (!lead)
        return no_such_engine(request, error);
    const char *problem = misuse(question, lead, ranks);
    if (problem)
        return FAIL(error, HANOI_BAD_INPUT, "%s", problem);
    if (request->tile_discs &&
        (request->tile_discs < lead->least_tile || request->tile_discs > lead->most_tile))
        return FAIL(error, HANOI_BAD_INPUT, "a tile of the %s engine holds %u to %u discs",
                    ENGINE_NAMES[lead->id], lead->least_tile, lead->most_tile);
    const unsigned discs = discs_to_search(question, request->max_discs);
    const unsigned most = capacity(*request, request->method);
    if (discs > most)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%u discs is past the limit of %u for this search on %u pegs: %s", discs, most,
                    request->pegs, lead->capacity_reason);
    return HANOI_OK;
}

static const uint8_t *unless_tower(const uint8_t *state, unsigned discs, unsigned peg)
{
    for (unsigned disc = 0; state && disc < discs; disc++)
        if (state[disc] != peg)
            return state;
    return NULL;
}

/* Leaves NULL for what is the default, so that a question has one form. */
static hanoi_status check_ends(hanoi_question *question, hanoi_error *error)
{
    const unsigned pegs = question->request.pegs, discs = question->request.max_discs;
    if (question->wanted == HANOI_ASK_OPTIMUM && (question->from || question->graph))
        return FAIL(error, HANOI_BAD_INPUT,
                    "Frame-Stewart has no number for another start or graph");
    if (question->to && !wants_path(question))
        return FAIL(error, HANOI_BAD_INPUT, "only a path has a goal");
    TRY(check_state(pegs, discs, question->from, error));
    TRY(check_state(pegs, discs, question->to, error));
    unsigned from, to;
    if (graph_find_gap(question->graph, pegs, &from, &to))
        return FAIL(error, HANOI_BAD_INPUT, "the graph has no way from peg %c to peg %c",
                    'A' + from, 'A' + to);
    if (graph_is_complete(question->graph, pegs))
        question->graph = NULL;
    question->from = unless_tower(question->from, discs, 0);
    question->to = unless_tower(question->to, discs, pegs - 1);
    return HANOI_OK;
}

static hanoi_status settle(hanoi_question *question, hanoi_error *error)
{
    hanoi_request *request = &question->request;
    TRY(check_reserved(question->reserved, error));
    TRY(check_reserved(request->reserved, error));
    request->pegs = request->pegs ? request->pegs : 4;
    request->min_discs = MAX(request->min_discs, 1);
    TRY(check_search_pegs(request->pegs, error));
    TRY(check_tower(request->pegs, request->max_discs, error));
    if (question->wanted > HANOI_ASK_MOVES || request->method > HANOI_METHOD_PATH ||
        request->engine > HANOI_ENGINE_MARGINS)
        return FAIL(error, HANOI_BAD_INPUT, "there is no such question, method or engine");
    TRY(check_ends(question, error));
    const hanoi_method usual = default_method(question);
    request->method = request->method ? request->method : usual;
    if (question->wanted == HANOI_ASK_OPTIMUM ? request->method == HANOI_METHOD_PATH
                                              : request->method != usual)
        return FAIL(error, HANOI_BAD_INPUT, "that method does not answer this question");
    if (question->wanted == HANOI_ASK_LAYERS && !question->from && !question->graph)
        question->wanted = HANOI_ASK_OPTIMUM; /* the same search, and the same checkpoint */
    return HANOI_OK;
}

hanoi_status agenda_open(struct agenda *agenda, const hanoi_question *question, hanoi_ranks ranks,
                         hanoi_error *error)
{
    agenda->question = *question;
    const hanoi_request *request = &agenda->question.request;
    TRY(settle(&agenda->question, error));
    TRY(check_route(&agenda->question, ranks, error));
    memset(agenda->towers[1], (int)request->pegs - 1, sizeof agenda->towers[1]);
    agenda->room = 2ul * (request->max_discs - request->min_discs + 1);
    agenda->jobs = calloc(agenda->room, sizeof *agenda->jobs);
    return agenda->jobs ? HANOI_OK : FAIL(error, HANOI_NO_MEMORY, "out of memory for the plans");
}

void agenda_close(struct agenda *agenda)
{
    for (size_t i = 0; i < agenda->count; i++)
        tally_free(&agenda->jobs[i].search.tally);
    free(agenda->jobs);
}

hanoi_status agenda_pose(const struct agenda *agenda, unsigned discs, struct job *job,
                         hanoi_error *error)
{
    const hanoi_question *question = &agenda->question;
    const hanoi_request *request = &question->request;
    const bool classical = !wants_path(question) && !question->from && !question->graph;
    const uint8_t *goal = question->to ? question->to : agenda->towers[1];
    *job = (struct job){.row_discs = discs};
    job->search = (struct search){
        .plan = {.pegs = request->pegs,
                 .discs = discs_to_search(question, discs),
                 .method = request->method},
        .from = question->from ? question->from : agenda->towers[0],
        .to = classical || wants_path(question) ? goal : NULL,
        .graph = question->graph,
        .listing = question->wanted == HANOI_ASK_FARTHEST || question->wanted == HANOI_ASK_MOVES,
        .solutions = agenda->solutions,
        .previous = agenda->count ? &agenda->jobs[agenda->count - 1].search : NULL};
    return classical ? frame_stewart(request->pegs, discs, &job->search.plan.claim, error)
                     : HANOI_OK;
}
