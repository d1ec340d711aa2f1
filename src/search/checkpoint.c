/* What a checkpoint holds, as docs/formats.md lists it: the request, every plan, the findings of
 * the finished searches, and the state of the one under way. */
#include "common.h"
#include "search/run.h"
#include "system/numbers.h"
#include "system/ranks.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_SECONDS = 300,
    WORK_PER_SAVE = 20, /* keeps saving under 5% of the run */
    REQUEST_FIELDS = 8,
};

static const struct archive_format FORMAT = {"hanoi-verify checkpoint\n", 1};

static const char *const FIELD_NAMES[REQUEST_FIELDS] = {
    "peg count", "smallest n", "largest n", "method", "engine", "tile size", "split", "split"};
enum { METHOD_FIELD = 3, ENGINE_FIELD = 4 };

static void list_fields(const hanoi_request *request, uint64_t fields[REQUEST_FIELDS])
{
    const uint64_t values[REQUEST_FIELDS] = {
        request->pegs,   request->min_discs,  request->max_discs,    request->method,
        request->engine, request->tile_discs, request->split.groups, request->split.discs};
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
    return fits ? archive_check(archive, error)
                : budget_exceeded(&run->workspace.budget, "the layer counts", error);
}

static void put_agenda(struct archive *archive, const struct run *run)
{
    uint64_t fields[REQUEST_FIELDS];
    list_fields(&run->agenda.question.request, fields);
    for (size_t i = 0; i < REQUEST_FIELDS; i++)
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

struct field_text {
    char text[48];
};

static struct field_text field_text(const uint64_t *fields, size_t field)
{
    static const char *const names[][3] = {{"auto", "complete", "halfway"},
                                           {"auto", "bitset", "tiled"}};
    const unsigned long long value = fields[field];
    struct field_text text = {"auto"};
    if ((field == METHOD_FIELD || field == ENGINE_FIELD) && value < 3)
        snprintf(text.text, sizeof text.text, "%s", names[field - METHOD_FIELD][value]);
    else if (field >= REQUEST_FIELDS - 2 && fields[REQUEST_FIELDS - 2])
        snprintf(text.text, sizeof text.text, "%llux%llu",
                 (unsigned long long)fields[REQUEST_FIELDS - 2],
                 (unsigned long long)fields[REQUEST_FIELDS - 1]);
    else if (value)
        snprintf(text.text, sizeof text.text, "%llu", value);
    return text;
}

static hanoi_status match_request(struct run *run, hanoi_error *error)
{
    uint64_t asked[REQUEST_FIELDS], stored[REQUEST_FIELDS];
    list_fields(&run->agenda.question.request, asked);
    for (size_t i = 0; i < REQUEST_FIELDS; i++)
        stored[i] = archive_get(run->resume, UINT_MAX);
    TRY(archive_check(run->resume, error));
    for (size_t i = 0; i < REQUEST_FIELDS; i++)
        if (stored[i] != asked[i])
            return FAIL(error, HANOI_BAD_INPUT,
                        "the checkpoint in '%s' is for another run: its %s is %s, not %s",
                        run->workspace.options.checkpoint, FIELD_NAMES[i],
                        field_text(stored, i).text, field_text(asked, i).text);
    return HANOI_OK;
}

static hanoi_status get_agenda(struct run *run, hanoi_error *error)
{
    struct archive *archive = run->resume;
    struct agenda *agenda = &run->agenda;
    TRY(match_request(run, error));
    const size_t count = archive_get(archive, agenda->room);
    for (size_t i = 0; i < count; i++) {
        hanoi_plan plan = {0};
        plan.discs = (unsigned)archive_get(archive, UINT_MAX);
        plan.engine = (hanoi_engine)archive_get(archive, HANOI_ENGINE_MEET);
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
        return state ? job->engine->save(state, NULL, error) : HANOI_OK;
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
