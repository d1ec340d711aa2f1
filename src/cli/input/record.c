#include "record.h"

#include "input.h"
#include "output/message.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { LARGEST_RECORD = 256 << 20 };

struct feed {
    FILE *file;
    size_t fed;
};

static size_t feed_bytes(void *buffer, size_t room, void *user)
{
    struct feed *feed = user;
    const size_t count = feed->fed > LARGEST_RECORD ? 0 : fread(buffer, 1, room, feed->file);
    feed->fed += count;
    return count;
}

static hanoi_status parse(struct input *input, json_t **json, hanoi_error *error)
{
    if (input_peek(input) != '{')
        return FAIL(error, HANOI_BAD_INPUT, "%s is not a record: %s", input->name,
                    input_peek(input) == EOF ? "it is empty" : "make one with --format json");
    struct feed feed = {input->file, 0};
    json_error_t problem;
    *json = json_load_callback(feed_bytes, &feed, JSON_REJECT_DUPLICATES, &problem);
    if (*json)
        return HANOI_OK;
    if (feed.fed > LARGEST_RECORD)
        return FAIL(error, HANOI_BAD_INPUT, "%s is past the limit of 256 MiB for a record",
                    input->name);
    const bool cut = json_error_code(&problem) == json_error_premature_end_of_input ||
                     (json_error_code(&problem) == json_error_invalid_syntax &&
                      (size_t)problem.position == feed.fed && feof(input->file));
    return FAIL(error, HANOI_BAD_INPUT, "%s is %s: line %d: %s", input->name,
                cut ? "cut short" : "not a record", problem.line + (int)input->line - 1,
                problem.text);
}

/* 0 unless it is a whole number up to `most`. Some tools write 4 as 4.0. */
static unsigned whole_number(const json_t *object, const char *key, unsigned most)
{
    const double value = json_number_value(json_object_get(object, key));
    return value >= 0 && value <= most && value == floor(value) ? (unsigned)value : 0;
}

static const char *text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Returns what is wrong, or NULL. */
static const char *read_body(struct record *record)
{
    const json_t *request = json_object_get(record->json, "request");
    record->results = json_object_get(record->json, "results");
    record->runs = json_object_get(record->json, "runs");
    record->complete = !json_is_false(json_object_get(record->json, "complete"));
    record->pegs = whole_number(request, "pegs", INT_MAX);
    record->min_discs = whole_number(request, "min_n", HANOI_MAX_DISCS);
    record->max_discs = whole_number(request, "max_n", HANOI_MAX_DISCS);
    if (record->command == SOLVE) {
        record->from = text(request, "from");
        record->to = text(request, "to");
        record->count = json_is_true(json_object_get(request, "count"));
    }
    const bool states = record->from && record->to;
    record->one_per_tower = !states && (record->command != SOLVE || record->count);
    if (record->pegs < 3 || !record->from != !record->to ||
        (!states && (!record->min_discs || record->min_discs > record->max_discs)))
        return "is not a record: its request is missing or damaged";
    if (!json_is_array(record->results))
        return "is not a record: it has no results";
    const size_t count = json_array_size(record->results);
    for (size_t i = 0; i < count; i++) {
        const json_t *result = json_array_get(record->results, i);
        if (!json_is_object(result) ||
            (record->one_per_tower &&
             whole_number(result, "n", record->max_discs) != record->min_discs + i))
            return "is damaged: its results are not those of its request, in order";
    }
    if (record->one_per_tower && record->complete && record->min_discs + count <= record->max_discs)
        return "is cut short: some of its results are missing";
    return NULL;
}

hanoi_status record_read(struct record *record, const char *path, hanoi_error *error)
{
    *record = (struct record){0};
    struct input input;
    TRY(input_open(&input, path, error));
    TRY(input_close(&input, parse(&input, &record->json, error), error));
    const char *format = text(record->json, "format"), *name = text(record->json, "command");
    const unsigned version = whole_number(record->json, "version", INT_MAX);
    if (!format || strcmp(format, RECORD_FORMAT) != 0 || !version)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%s is not a record: it lacks this program's format and version", input.name);
    if (version > RECORD_VERSION)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%s is from a newer format, version %u; this release reads up to version %d",
                    input.name, version, RECORD_VERSION);
    const int command = name_index(COMMAND_NAMES, name);
    if (command < 0 || command == REPLAY || command == REPRODUCE)
        return FAIL(error, HANOI_BAD_INPUT, "%s holds nothing to rerun: its command is '%.40s'",
                    input.name, name ? name : "");
    record->command = (enum command)command;
    const char *problem = read_body(record);
    return problem ? FAIL(error, HANOI_BAD_INPUT, "%s %s", input.name, problem) : HANOI_OK;
}
