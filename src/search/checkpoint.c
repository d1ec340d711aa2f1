/* What a checkpoint holds, as docs/checkpoints.md lists it: the question, every plan, the findings
 * of the finished searches, and the state of the one under way. */
#include "search/run.h"
#include "system/numbers.h"
#include "system/ranks.h"
#include "terms.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_SECONDS = 300,
    WORK_PER_SAVE = 20, /* keeps saving under 5% of the run */
};

static const struct archive_format FORMAT = {"hanoi-verify checkpoint\n", 2};

/* Version 1 has the fields before WANTED, and the others are 0 in its runs. */
enum { PEGS, MIN_N, MAX_N, METHOD, ENGINE, TILE, GROUPS, GROUP_DISCS, WANTED, PUZZLE, FIELDS };

/* A hash of the start, the goal and the graph, as far as they are given. */
static uint64_t fingerprint(const hanoi_question *question)
{
    const unsigned discs = question->request.max_discs;
    uint64_t hash = question->from ? XXH3_64bits_withSeed(question->from, discs, 1) : 0;
    hash = question->to ? XXH3_64bits_withSeed(question->to, discs, hash + 2) : hash;
    const unsigned pegs = question->request.pegs;
    for (unsigned arc = 0; question->graph && arc < pegs * pegs; arc++)
        if (graph_allows(question->graph, arc / pegs, arc % pegs))
            hash = XXH3_64bits_withSeed(&(uint8_t){(uint8_t)arc}, 1, hash + 3);
    return hash;
}

static void list_fields(const hanoi_question *question, uint64_t fields[FIELDS])
{
    const hanoi_request *request = &question->request;
    const uint64_t values[FIELDS] = {
        request->pegs,    request->min_discs,   request->max_discs,    request->method,
        request->engine,  request->tile_discs,  request->split.groups, request->split.discs,
        question->wanted, fingerprint(question)};
    memcpy(fields, values, sizeof values);
}

static void put_findings(struct archive *archive, const struct job *job)
{
    const struct tally *tally = &job->search.tally;
    const uint64_t values[] = {tally->shortest, (uint64_t)(job->seconds * 1e6),
                               job->resumes,    job->peak_bytes,
                               tally->traffic,  tally_layer_count(tally)};
    for (size_t i = 0; i < LENGTH(values); i++)
        archive_put(archive, values[i]);
    for (size_t i = 0; i < tally_layer_count(tally); i++)
        archive_put(archive, tally_layers(tally)[i]);
    const uint64_t since_2[] = {tally->level, tally->states,   tally->slope,
                                tally->gain,  tally->controls, tally->strict};
    for (size_t i = 0; i < LENGTH(since_2); i++)
        archive_put(archive, since_2[i]);
    for (size_t i = 0; i == 0 || job->commit[i - 1]; i++)
        archive_put(archive, (unsigned char)job->commit[i]);
    const uint64_t *codes = (const void *)tally->farthest.data;
    archive_put(archive, tally->farthest.size / sizeof *codes);
    for (size_t i = 0; i < tally->farthest.size / sizeof *codes; i++)
        archive_put(archive, codes[i]);
    const hanoi_move *moves = (const void *)tally->moves.data;
    archive_put(archive, tally->moves.size / sizeof *moves);
    for (size_t i = 0; i < tally->moves.size / sizeof *moves; i++)
        archive_put(archive, moves[i].disc << 8 | moves[i].from << 4 | moves[i].to);
}

/* False if memory runs out. */
static bool get_findings_since_2(struct archive *archive, struct job *job, struct budget *budget)
{
    struct tally *tally = &job->search.tally;
    tally->level = archive_get(archive, UINT64_MAX);
    const uint64_t states = archive_get(archive, UINT64_MAX);
    tally->states = tally->layers.size ? tally->states : states;
    tally->slope = (unsigned)archive_get(archive, UINT_MAX);
    tally->gain = (unsigned)archive_get(archive, UINT_MAX);
    tally->controls = archive_get(archive, UINT64_MAX);
    tally->strict = archive_get(archive, 1);
    for (size_t i = 0; i == 0 || job->commit[i - 1]; i++)
        job->commit[i] = (char)archive_get(archive, i + 1 < sizeof job->commit ? 'z' : 0);
    for (size_t left = archive_get(archive, HANOI_MAX_FARTHEST); left; left--) {
        uint64_t *code = buffer_extend(&tally->farthest, budget, sizeof *code);
        if (!code)
            return false;
        *code = archive_get(archive, UINT64_MAX);
    }
    for (size_t left = archive_get(archive, tally->shortest); left; left--) {
        hanoi_move *move = buffer_extend(&tally->moves, budget, sizeof *move);
        if (!move)
            return false;
        const unsigned packed = (unsigned)archive_get(archive, UINT16_MAX);
        *move = (hanoi_move){packed >> 8, packed >> 4 & 15, packed & 15};
    }
    return true;
}

static hanoi_status get_findings(struct run *run, struct job *job, hanoi_error *error)
{
    struct archive *archive = run->resume;
    struct tally *tally = &job->search.tally;
    tally->shortest = archive_get(archive, UINT64_MAX);
    job->seconds = (double)archive_get(archive, UINT64_MAX) / 1e6;
    job->resumes = (unsigned)archive_get(archive, UINT_MAX);
    job->peak_bytes = archive_get(archive, UINT64_MAX);
    tally->traffic = archive_get(archive, UINT64_MAX);
    const size_t count = archive_get(archive, 1ull << 42);
    bool fits = true;
    for (size_t i = 0; i < count && fits && !archive_check(archive, error); i++)
        fits = tally_add(tally, &run->workspace.budget, i, archive_get(archive, UINT64_MAX));
    if (archive_version(archive) == 1) { /* it had no control, so its levels so far go unchecked */
        tally->strict = true;
        tally->controls = tally->level;
    } else {
        fits = fits && get_findings_since_2(archive, job, &run->workspace.budget);
    }
    return fits ? archive_check(archive, error)
                : budget_exceeded(&run->workspace.budget, "the checkpoint", error);
}

static void put_agenda(struct archive *archive, const struct run *run)
{
    uint64_t fields[FIELDS];
    list_fields(&run->agenda.question, fields);
    for (size_t i = 0; i < FIELDS; i++)
        archive_put(archive, fields[i]);
    archive_put(archive, run->agenda.count);
    for (const struct job *job = run->agenda.jobs; job < run->agenda.jobs + run->agenda.count;
         job++) {
        const hanoi_plan *plan = &job->search.plan;
        const uint64_t values[] = {job->row_discs,     plan->engine,      plan->tile_discs,
                                   plan->split.groups, plan->split.discs, plan->claim};
        for (size_t i = 0; i < LENGTH(values); i++)
            archive_put(archive, values[i]);
    }
    archive_put(archive, run->finished);
    for (size_t i = 0; i < run->finished; i++)
        put_findings(archive, &run->agenda.jobs[i]);
}

static struct phrase field_phrase(const uint64_t *fields, size_t field)
{
    static const char *const wanted[] = {"the optimum", "layers", "the farthest states", "a length",
                                         "moves"};
    static const struct {
        const char *const *names;
        uint64_t count;
    } words[FIELDS] = {[METHOD] = {METHOD_NAMES, LENGTH(METHOD_NAMES) - 1},
                       [ENGINE] = {ENGINE_NAMES, LENGTH(ENGINE_NAMES) - 1},
                       [WANTED] = {wanted, LENGTH(wanted)}};
    const uint64_t value = fields[field];
    struct phrase phrase = {"auto"};
    if (value < words[field].count)
        snprintf(phrase.text, sizeof phrase.text, "%s", words[field].names[value]);
    else if ((field == GROUPS || field == GROUP_DISCS) && fields[GROUPS])
        snprintf(phrase.text, sizeof phrase.text, "%ux%u", (unsigned)fields[GROUPS],
                 (unsigned)fields[GROUP_DISCS]);
    else if (value)
        snprintf(phrase.text, sizeof phrase.text, "%u", (unsigned)value);
    return phrase;
}

static hanoi_status match_question(struct run *run, hanoi_error *error)
{
    static const char *const names[PUZZLE] = {"peg count", "smallest n", "largest n",
                                              "method",    "engine",     "tile size",
                                              "split",     "split",      "question"};
    const char *directory = run->workspace.options.checkpoint;
    uint64_t asked[FIELDS], stored[FIELDS] = {0};
    list_fields(&run->agenda.question, asked);
    for (size_t i = 0; i < (archive_version(run->resume) == 1 ? WANTED : FIELDS); i++)
        stored[i] = archive_get(run->resume, i == PUZZLE ? UINT64_MAX : UINT_MAX);
    TRY(archive_check(run->resume, error));
    for (size_t i = 0; i < PUZZLE; i++)
        if (stored[i] != asked[i])
            return FAIL(error, HANOI_BAD_INPUT,
                        "the checkpoint in '%s' is for another run: its %s is %s, not %s",
                        directory, names[i], field_phrase(stored, i).text,
                        field_phrase(asked, i).text);
    if (stored[PUZZLE] != asked[PUZZLE])
        return FAIL(error, HANOI_BAD_INPUT,
                    "the checkpoint in '%s' is for another run: its start, goal or graph differs",
                    directory);
    return HANOI_OK;
}

static hanoi_status get_agenda(struct run *run, hanoi_error *error)
{
    struct archive *archive = run->resume;
    struct agenda *agenda = &run->agenda;
    TRY(match_question(run, error));
    const size_t count = archive_get(archive, agenda->room);
    for (size_t i = 0; i < count; i++) {
        hanoi_plan plan = {0};
        plan.discs = (unsigned)archive_get(archive, UINT_MAX);
        plan.engine = (hanoi_engine)archive_get(archive, HANOI_ENGINE_MARGINS);
        plan.tile_discs = (unsigned)archive_get(archive, UINT_MAX);
        plan.split.groups = (unsigned)archive_get(archive, UINT_MAX);
        plan.split.discs = (unsigned)archive_get(archive, UINT_MAX);
        plan.claim = archive_get(archive, UINT64_MAX);
        if (!agenda_adopt(agenda, &plan))
            archive_spoil(archive);
    }
    if (!agenda->count ||
        agenda->jobs[agenda->count - 1].row_discs != agenda->question.request.max_discs)
        archive_spoil(archive);
    run->finished = archive_get(archive, agenda->count);
    for (size_t i = 0; i < run->finished; i++) {
        TRY(get_findings(run, &agenda->jobs[i], error));
        agenda->jobs[i].restored = true;
    }
    const bool under_way = archive_get(archive, run->finished < agenda->count &&
                                                    agenda->jobs[run->finished].engine->load);
    TRY(archive_check(archive, error));
    if (!under_way) {
        archive_close(archive);
        run->resume = NULL;
    }
    return HANOI_OK;
}

/* Starts the wait for the next save, given how long the last took. */
static void schedule(struct run *run, double cost)
{
    const double chosen = run->workspace.options.checkpoint_seconds;
    run->next_save =
        seconds_now() + (chosen > 0 ? chosen : MAX(DEFAULT_SECONDS, WORK_PER_SAVE * cost));
}

hanoi_status checkpoint_open(struct run *run, hanoi_error *error)
{
    const hanoi_options *options = &run->workspace.options;
    if (!options->checkpoint)
        return HANOI_OK;
    const bool locks = options->ranks.index == 0;
    TRY(agree(run, locks ? archive_lock(options->checkpoint, &run->lock, error) : HANOI_OK, error));
    hanoi_status status = archive_open(options->checkpoint, FORMAT, &run->resume, error);
    const uint64_t found = ranks_reduce_one(options->ranks, REDUCE_SUM, run->resume != NULL);
    if (status == HANOI_OK && found && !run->resume)
        status = FAIL(error, HANOI_BAD_INPUT, "not every rank can see the checkpoint in '%s'",
                      options->checkpoint);
    if (status == HANOI_OK && run->resume)
        status = get_agenda(run, error);
    schedule(run, 0);
    return agree(run, status, error);
}

hanoi_status checkpoint_resume(struct run *run, void *state, hanoi_error *error)
{
    struct job *job = &run->agenda.jobs[run->finished];
    job->search.tally.level = archive_get(run->resume, UINT64_MAX);
    hanoi_status status = job->engine->load(state, run->resume, error);
    if (status == HANOI_OK)
        status = get_findings(run, job, error);
    job->resumes++;
    archive_close(run->resume);
    run->resume = NULL;
    return agree(run, status, error);
}

/* An engine may add to the tally as it saves, so the findings follow its state. */
static hanoi_status put_run(struct archive *archive, struct run *run, void *state,
                            hanoi_error *error)
{
    const struct job *job = &run->agenda.jobs[run->finished];
    if (!archive)
        return state && job->engine->spreads_over_ranks ? job->engine->save(state, NULL, error)
                                                        : HANOI_OK;
    put_agenda(archive, run);
    archive_put(archive, state != NULL);
    if (state) {
        archive_put(archive, job->search.tally.level);
        TRY(job->engine->save(state, archive, error));
        put_findings(archive, job);
    }
    return archive_commit(archive, error);
}

hanoi_status checkpoint_save(struct run *run, void *state, hanoi_error *error)
{
    const hanoi_options *options = &run->workspace.options;
    if (!options->checkpoint || run->resume) /* then the file is ahead of this run */
        return HANOI_OK;
    const double began = seconds_now();
    struct archive *archive = NULL;
    const bool writes = options->ranks.index == 0;
    TRY(agree(run, writes ? archive_create(options->checkpoint, FORMAT, &archive, error) : HANOI_OK,
              error));
    const hanoi_status status = put_run(archive, run, state, error);
    archive_close(archive);
    schedule(run, seconds_now() - began);
    return agree(run, status, error);
}

void checkpoint_close(struct run *run)
{
    archive_close(run->resume);
    if (run->lock >= 0)
        close(run->lock);
}
