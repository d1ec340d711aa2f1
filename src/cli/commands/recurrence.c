#include "commands.h"

struct values {
    struct sink sink;
    unsigned pegs;
};

static bool on_value(void *user, unsigned discs, const char *decimal)
{
    const struct values *values = user;
    return sink_give(
        values->sink,
        json_pack("{si si ss}", "pegs", values->pegs, "n", discs, "frame_stewart", decimal), NULL);
}

hanoi_status recurrence_results(const struct settings *settings, struct sink sink,
                                hanoi_error *error)
{
    const hanoi_request *request = &settings->request;
    return hanoi_recurrence(request->pegs, request->min_discs, request->max_discs, on_value,
                            &(struct values){sink, request->pegs}, error);
}

hanoi_status command_recurrence(struct settings *settings, struct report *report,
                                hanoi_error *error)
{
    TRY(report_open(report, describe_range(&settings->request), error));
    return recurrence_results(settings, report_sink(report), error);
}
