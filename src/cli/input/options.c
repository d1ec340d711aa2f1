#include "options.h"

#include "output/message.h"
#include "pegs.h"
#include "usage.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Reads digits, and returns what follows them, or NULL. */
static const char *read_number(const char *text, unsigned least, unsigned most, unsigned *number)
{
    char *end;
    const unsigned long long value = strtoull(text, &end, 10);
    *number = (unsigned)value;
    return isdigit((unsigned char)*text) && value >= least && value <= most ? end : NULL;
}

bool parse_split(const char *text, hanoi_split *split)
{
    text = read_number(text, 1, UINT8_MAX, &split->groups);
    text = text && *text == 'x' ? read_number(text + 1, 0, UINT8_MAX, &split->discs) : NULL;
    return text && !*text;
}

static bool parse_thread_counts(const char *text, struct thread_counts *list)
{
    for (list->count = 0; list->count < MOST_THREAD_COUNTS; text++) {
        text = read_number(text, 1, HANOI_MAX_THREADS, &list->each[list->count++]);
        if (!text || *text != ',')
            return text && !*text;
    }
    return false;
}

/* 8G and 8GiB are powers of 1024, and 8GB is a power of 1000. */
static bool parse_size(const char *text, uint64_t *bytes)
{
    static const char prefixes[] = "BKMGTP";
    char *unit;
    double size = strtod(text, &unit);
    unit += *unit == ' ';
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix)
        size *= pow(strcasecmp(++unit, "B") == 0 ? 1000 : 1024, (double)(prefix - prefixes));
    if (!(size >= 1 && size < 0x1p64))
        return false;
    *bytes = (uint64_t)size;
    return name_index((const char *[]){"", "B", "iB", NULL}, unit) >= 0;
}

static bool parse_seconds(const char *text, double *seconds)
{
    char *end;
    *seconds = strtod(text, &end);
    return !*end && isfinite(*seconds) && *seconds > 0;
}

static bool parse_value(const struct option_spec *spec, const char *text, void *field)
{
    switch (spec->kind) {
    case SWITCH: return *(bool *)field = true;
    case NUMBER: return (text = read_number(text, spec->least, spec->most, field)) && !*text;
    case CHOICE:
        return (*(unsigned *)field = (unsigned)name_index(spec->choices, text)) <= spec->most;
    case SIZE: return parse_size(text, field);
    case SECONDS: return parse_seconds(text, field);
    case SPLIT: return parse_split(text, field);
    case THREAD_LIST: return parse_thread_counts(text, field);
    default: return *(*(const char **)field = text) && strncmp(text, "--", 2) != 0;
    }
}

static hanoi_status bad_value(const struct option_spec *spec, const char *text, hanoi_error *error)
{
    static const char *const wanted[THREAD_LIST + 1] = {
        [PATH] = "a path",
        [STATE] = "a peg for each disc, such as AAAD",
        [WORDS] = "a value",
        [SIZE] = "a size such as 512M or 8G",
        [SECONDS] = "a number of seconds above 0",
        [SPLIT] = "groups and discs, such as 3x4",
    };
    char range[96] = "one of";
    for (unsigned i = 0; spec->choices && i <= spec->most; i++)
        snprintf(strchr(range, '\0'), sizeof range - strlen(range), "%s %s", i ? "," : "",
                 spec->choices[i]);
    if (!spec->choices)
        snprintf(range, sizeof range, "a whole number from %u to %u", spec->least, spec->most);
    return FAIL(error, HANOI_BAD_INPUT, "--%s needs %s, not '%s'", spec->name,
                spec->most ? range : wanted[spec->kind], text);
}

static void note_typed(struct settings *settings, const char *prefix, const char *word)
{
    const size_t used = strlen(settings->as_typed);
    snprintf(settings->as_typed + used, sizeof settings->as_typed - used, "%s%s", prefix, word);
}

/* Quoted as a shell needs it. */
static void note_value(struct settings *settings, const struct option_spec *spec, const char *text)
{
    enum { LONGEST_NOTED = 200 };
    if (spec->kind == PATH || strlen(text) > LONGEST_NOTED)
        text = spec->value;
    const bool plain = !strpbrk(text, " \t\n!\"#$&'()*;<>?[\\]^`{|}~");
    note_typed(settings, " ", plain ? "" : "'");
    for (; *text; text++)
        note_typed(settings, "", *text == '\'' ? "'\\''" : (char[]){*text, '\0'});
    note_typed(settings, "", plain ? "" : "'");
}

static bool reads_record(enum command command)
{
    return command == REPRODUCE || command == SHOW;
}

static hanoi_status take_operand(struct settings *settings, const char *word, bool first,
                                 hanoi_error *error)
{
    const int command = name_index(COMMAND_NAMES, word);
    if (first && command < 0)
        return FAIL(error, HANOI_BAD_INPUT, "unknown command '%s'; see verify --help", word);
    settings->command_named = true;
    if (first)
        settings->command = (enum command)command;
    else if (!settings->file && (settings->command == REPLAY || reads_record(settings->command)))
        settings->file = word;
    else
        return FAIL(error, HANOI_BAD_INPUT, "unexpected argument '%s'", word);
    note_typed(settings, " ", first ? word : "FILE");
    return HANOI_OK;
}

/* `word` is the option as typed. Abbreviations would stop working as options are added. */
static hanoi_status take_option(struct settings *settings, const struct option_spec *spec,
                                const char *word, hanoi_error *error)
{
    if (word[1] == '-' && strcspn(word + 2, "=") != strlen(spec->name))
        return FAIL(error, HANOI_BAD_INPUT, "unknown option '%s'; did you mean --%s?", word,
                    spec->name);
    if (!parse_value(spec, optarg, (char *)settings + spec->offset))
        return bad_value(spec, optarg, error);
    note_typed(settings, " --", spec->name);
    if (spec->value)
        note_value(settings, spec, optarg);
    return HANOI_OK;
}

enum { OPERAND = 1, FIRST_OPTION = 256 }; /* as getopt_long returns them */

static size_t option_index(const char *name)
{
    size_t i = 0;
    while (strcmp(OPTIONS[i].name, name) != 0)
        i++;
    return i;
}

static hanoi_status read_arguments(int argc, char **argv, struct settings *settings, bool *given,
                                   hanoi_error *error)
{
    struct option options[OPTION_COUNT + 1] = {{0}};
    for (int i = 0; i < OPTION_COUNT; i++)
        options[i] = (struct option){OPTIONS[i].name, !!OPTIONS[i].value, NULL, FIRST_OPTION + i};
    unsigned operands = 0;
    for (int at = 1, found; (found = getopt_long(argc, argv, "-:h", options, NULL)) != -1;
         at = optind) {
        if (found == ':')
            return FAIL(error, HANOI_BAD_INPUT, "%s needs a value", argv[at]);
        if (found == '?')
            return FAIL(error, HANOI_BAD_INPUT, "unknown option '%s'; see verify --help", argv[at]);
        if (found == OPERAND) {
            TRY(take_operand(settings, optarg, operands++ == 0, error));
            continue;
        }
        const size_t index = found == 'h' ? option_index("help") : (size_t)(found - FIRST_OPTION);
        given[index] = true;
        TRY(take_option(settings, &OPTIONS[index], argv[at], error));
    }
    for (; optind < argc; optind++) /* after "--" */
        TRY(take_operand(settings, argv[optind], operands++ == 0, error));
    return HANOI_OK;
}

/* Only the recurrence, and so a record, has a row for no discs. */
static hanoi_status settle_range(struct settings *settings, const bool *given, hanoi_error *error)
{
    enum { USUAL_MAX_DISCS = 12 };
    hanoi_request *request = &settings->request;
    const bool has_n = given[option_index("n")], has_min = given[option_index("min-n")],
               has_max = given[option_index("max-n")], stored = reads_record(settings->command);
    if (has_n && (has_min || has_max))
        return FAIL(error, HANOI_BAD_INPUT, "give --n, or --min-n and --max-n, and not both");
    if (!has_min)
        request->min_discs = has_n ? settings->discs : !stored && (!has_max || request->max_discs);
    if (!has_max)
        request->max_discs = has_n    ? settings->discs
                             : stored ? HANOI_MAX_DISCS
                                      : MAX(request->min_discs, USUAL_MAX_DISCS);
    if (request->min_discs > request->max_discs)
        return FAIL(error, HANOI_BAD_INPUT, "--min-n is greater than --max-n");
    if (!request->min_discs && !stored && settings->command != RECURRENCE)
        return FAIL(error, HANOI_BAD_INPUT, "the %s command needs 1 disc or more",
                    COMMAND_NAMES[settings->command]);
    settings->range = settings->command == SOLVE && (has_min || has_max);
    if (settings->range)
        settings->discs = request->max_discs;
    return HANOI_OK;
}

static const char *conflict(const struct settings *settings)
{
    const enum command command = settings->command;
    if (settings->columns && settings->format == FORMAT_JSON)
        return "--columns is for tables; a JSON record holds them all";
    if (settings->threads.count > 1 && command != SCALING)
        return "--threads takes a list only for scaling";
    if (settings->options.checkpoint_seconds > 0 && !settings->options.checkpoint)
        return "--interval needs --checkpoint";
    if (command == LAYERS && !settings->discs && !settings->from)
        return "layers needs --n, or --from";
    if (!settings->file && (command == REPLAY || reads_record(command)))
        return "name the file to read, or - for stdin";
    if (command != LAYERS && !settings->from != !settings->to)
        return "--from and --to go together";
    if (settings->range && !settings->count && !settings->length)
        return "solve takes --min-n and --max-n only with --length or --count";
    if (settings->replay && !settings->length)
        return "--replay goes with --length";
    if (settings->count && (settings->length || settings->options.checkpoint ||
                            settings->request.engine || settings->request.tile_discs))
        return "--count takes no --length, --checkpoint, --engine or --tile";
    if ((command == SOLVE || command == REPLAY) && !settings->from && !settings->discs)
        return "give either --n, or --from and --to";
    return NULL;
}

static enum format format_by_extension(const char *path)
{
    const int found =
        name_index((const char *[]){".txt", ".csv", ".json", ".tex", NULL}, strrchr(path, '.'));
    return found < 0 ? FORMAT_TABLE : (enum format)found;
}

static void fill_defaults(struct settings *settings)
{
    hanoi_request *request = &settings->request;
    settings->options.threads = settings->command == RECURRENCE ? 1 : settings->threads.each[0];
    if (settings->command == LAYERS)
        request->method = HANOI_METHOD_COMPLETE;
    if (!request->pegs)
        request->pegs = settings->peg_names ? count_peg_names(settings->peg_names) : 4;
}

hanoi_status parse_settings(int argc, char **argv, struct settings *settings, hanoi_error *error)
{
    *settings = (struct settings){.as_typed = "verify"};
    bool given[OPTION_COUNT] = {false};
    TRY(read_arguments(argc, argv, settings, given, error));
    if (settings->help || settings->version)
        return HANOI_OK;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (given[i] && !(OPTIONS[i].commands >> settings->command & 1))
            return FAIL(error, HANOI_BAD_INPUT, "--%s does not apply to the %s command",
                        OPTIONS[i].name, COMMAND_NAMES[settings->command]);
    TRY(settle_range(settings, given, error));
    if (settings->output && !given[option_index("format")])
        settings->format = format_by_extension(settings->output);
    const char *problem = conflict(settings);
    if (problem)
        return FAIL(error, HANOI_BAD_INPUT, "%s", problem);
    fill_defaults(settings);
    return HANOI_OK;
}
