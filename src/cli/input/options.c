/* One table describes every option, for the parser and for --help. */
#include "options.h"

#include "output/message.h"
#include "pegs.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const FORMAT_NAMES[] = {"table", "csv", "json", "latex", NULL};

enum kind { SWITCH, NUMBER, CHOICE, PATH, STATE, WORDS, SIZE, SECONDS, SPLIT, THREAD_LIST };

/* Sets of commands. */
enum {
    TOWERS = 1 << VERIFY | 1 << LAYERS,
    PUZZLES = 1 << SOLVE | 1 << REPLAY,
    SAVERS = TOWERS | 1 << SOLVE,
    ENGINES = SAVERS | 1 << SCALING | 1 << REPRODUCE,
    RANGES = 1 << VERIFY | 1 << RECURRENCE | 1 << SOLVE | 1 << REPRODUCE,
    METHODS = 1 << VERIFY | 1 << SCALING,
    ALL = (1 << COMMANDS) - 1,
};

#define AT(field) offsetof(struct settings, field)

// clang-format off
static const struct option_spec {
    const char *name, *value, *help;
    unsigned commands;
    enum kind kind;
    size_t offset;
    unsigned least, most;
    const char *const *choices;
} OPTIONS[] = {
    {"max-n", "N", "the most discs (12)", RANGES, NUMBER, AT(request.max_discs), 1, HANOI_MAX_DISCS, NULL},
    {"min-n", "N", "the fewest discs (1)", RANGES, NUMBER, AT(request.min_discs), 1, HANOI_MAX_DISCS, NULL},
    {"n", "N", "just N discs", ALL, NUMBER, AT(discs), 1, HANOI_MAX_DISCS, NULL},
    {"pegs", "P", "3 or more (4)", ALL & ~(1 << REPRODUCE), NUMBER, AT(request.pegs), 3, INT_MAX, NULL},
    {"method", "M", "complete|halfway|margins", METHODS, CHOICE, AT(request.method), 0, 0, METHOD_NAMES},
    {"engine", "E", "auto|bitset|tiled|both|meet", ENGINES, CHOICE, AT(request.engine), 0, 0, ENGINE_NAMES},
    {"threads", "T", "(all CPUs)", ALL & ~(1 << RECURRENCE), THREAD_LIST, AT(threads), 1, HANOI_MAX_THREADS, NULL},
    {"memory", "SIZE", "a cap, such as 8G", ALL & ~(1 << RECURRENCE), SIZE, AT(options.memory), 0, 0, NULL},
    {"format", "F", "table|csv|json|latex", ALL, CHOICE, AT(format), 0, 0, FORMAT_NAMES},
    {"output", "FILE", "write there", ALL, PATH, AT(output), 0, 0, NULL},
    {"checkpoint", "DIR", "save and resume there", SAVERS, PATH, AT(options.checkpoint), 0, 0, NULL},
    {"interval", "S", "seconds between saves", SAVERS, SECONDS, AT(options.checkpoint_seconds), 0, 0, NULL},
    {"tile", "K", "discs in a tile", ENGINES, NUMBER, AT(request.tile_discs), 1, 14, NULL},
    {"split", "GxQ", "the halfway bound", METHODS | 1 << REPRODUCE, SPLIT, AT(request.split), 0, 0, NULL},
    {"kernel", "K", "auto|portable|avx2", ENGINES, CHOICE, AT(options.kernel), 0, 0, KERNEL_NAMES},
    {"dry-run", NULL, "plan, time and memory", SAVERS, SWITCH, AT(dry_run), 0, 0, NULL},
    {"from", "STATE", "smallest disc first", PUZZLES | 1 << LAYERS, STATE, AT(from), 0, 0, NULL},
    {"to", "STATE", "the goal, likewise", PUZZLES, STATE, AT(to), 0, 0, NULL},
    {"graph", "GRAPH", "the moves allowed", PUZZLES | 1 << LAYERS, WORDS, AT(graph), 0, 0, NULL},
    {"peg-names", "NAMES", "such as 1234", PUZZLES | 1 << LAYERS, WORDS, AT(peg_names), 0, 0, NULL},
    {"length", NULL, "only how many moves", 1 << SOLVE, SWITCH, AT(length), 0, 0, NULL},
    {"replay", NULL, "and replay the moves", 1 << SOLVE, SWITCH, AT(replay), 0, 0, NULL},
    {"farthest", NULL, "list the last layer", 1 << LAYERS, SWITCH, AT(farthest), 0, 0, NULL},
    {"columns", "A,B", "a table's columns", ALL, WORDS, AT(columns), 0, 0, NULL},
    {"count", NULL, "number of solutions", 1 << SOLVE, SWITCH, AT(count), 0, 0, NULL},
    {"first-peg", "0|1", "in numbered lists (0)", 1 << REPLAY, NUMBER, AT(first_peg), 0, 1, NULL},
    {"runs", "R", "timed repeats (7)", 1 << SCALING, NUMBER, AT(runs), 1, MOST_RUNS, NULL},
    {"quiet", NULL, "no progress or notes", ALL, SWITCH, AT(quiet), 0, 0, NULL},
    {"help", NULL, "see man hanoi-verify", ALL, SWITCH, AT(help), 0, 0, NULL},
    {"version", NULL, "and the commit", ALL, SWITCH, AT(version), 0, 0, NULL},
};
// clang-format on

void print_help(FILE *file)
{
    fputs("Usage: verify [COMMAND] [OPTION]...   Checks Tower of Hanoi optima by search.\n"
          "Examples:\n"
          "  verify --max-n 12                   search, and compare with Frame-Stewart\n"
          "  verify layers --n 15                the states at each distance\n"
          "  verify recurrence --n 100           the Frame-Stewart number alone\n"
          "  verify solve --from AAAB --to DDCD  a shortest solution (or --n N)\n"
          "  verify replay moves.txt --n 8       check a move list (- is stdin)\n"
          "  verify scaling --threads 1,2,4      time each thread count\n"
          "  verify reproduce record.json        rerun a JSON record, and compare\n"
          "Options:\n",
          file);
    for (size_t i = 0; i < LENGTH(OPTIONS); i++) {
        const struct option_spec *spec = &OPTIONS[i];
        char usage[32];
        snprintf(usage, sizeof usage, "--%s %s", spec->name, spec->value ? spec->value : "");
        fprintf(file, i % 2 ? " %-15s %s\n" : "  %-16s %-21s", usage, spec->help);
    }
    fputs("Exit status: 0 all holds, 1 a check failed, 2 bad input, 3 memory, disk or I/O.\n",
          file);
}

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
    case CHOICE: return (*(int *)field = name_index(spec->choices, text)) >= 0;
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
    if (spec->most)
        return FAIL(error, HANOI_BAD_INPUT, "--%s needs a whole number from %u to %u, not '%s'",
                    spec->name, spec->least, spec->most, text);
    return FAIL(error, HANOI_BAD_INPUT, "--%s needs %s, not '%s'", spec->name,
                spec->kind == CHOICE ? spec->help : wanted[spec->kind], text);
}

static void note_typed(struct settings *settings, const char *prefix, const char *word)
{
    const size_t used = strlen(settings->as_typed);
    snprintf(settings->as_typed + used, sizeof settings->as_typed - used, "%s%s", prefix, word);
}

static hanoi_status take_operand(struct settings *settings, const char *word, bool first,
                                 hanoi_error *error)
{
    const int command = name_index(COMMAND_NAMES, word);
    if (first && command < 0)
        return FAIL(error, HANOI_BAD_INPUT, "unknown command '%s'; see verify --help", word);
    if (first)
        settings->command = (enum command)command;
    else if (!settings->file && (settings->command == REPLAY || settings->command == REPRODUCE))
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
        note_typed(settings, " ", spec->kind == PATH ? spec->value : optarg);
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
    struct option options[LENGTH(OPTIONS) + 1] = {{0}};
    for (int i = 0; i < (int)LENGTH(OPTIONS); i++)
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

static const char *conflict(const struct settings *settings)
{
    const enum command command = settings->command;
    const bool range = settings->request.min_discs || settings->request.max_discs;
    if (settings->discs && range)
        return "give --n, or --min-n and --max-n, and not both";
    if (settings->request.max_discs && settings->request.min_discs > settings->request.max_discs)
        return "--min-n is greater than --max-n";
    if (settings->threads.count > 1 && command != SCALING)
        return "--threads takes a list only for scaling";
    if (settings->options.checkpoint_seconds > 0 && !settings->options.checkpoint)
        return "--interval needs --checkpoint";
    if (command == LAYERS && !settings->discs && !settings->from)
        return "layers needs --n, or --from";
    if (!settings->file && (command == REPLAY || command == REPRODUCE))
        return "name the file to read, or - for stdin";
    if (command != LAYERS && !settings->from != !settings->to)
        return "--from and --to go together";
    if (command == SOLVE && range && !settings->count && !settings->length)
        return "solve takes --min-n and --max-n only with --length or --count";
    if (settings->replay && !settings->length)
        return "--replay goes with --length";
    if (settings->count && (settings->length || settings->options.checkpoint ||
                            settings->request.engine || settings->request.tile_discs))
        return "--count takes no --length, --checkpoint, --engine or --tile";
    if ((command == SOLVE || command == REPLAY) && !settings->from && !settings->discs && !range)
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
    settings->range = settings->command == SOLVE && (request->min_discs || request->max_discs);
    if (settings->discs)
        request->min_discs = request->max_discs = settings->discs;
    if (!request->min_discs)
        request->min_discs = 1;
    if (!request->max_discs && settings->command == REPRODUCE)
        request->max_discs = HANOI_MAX_DISCS;
    if (!request->max_discs)
        request->max_discs = request->min_discs > 12 ? request->min_discs : 12;
    if (settings->range)
        settings->discs = request->max_discs;
}

hanoi_status parse_settings(int argc, char **argv, struct settings *settings, hanoi_error *error)
{
    *settings = (struct settings){.as_typed = "verify"};
    bool given[LENGTH(OPTIONS)] = {false};
    TRY(read_arguments(argc, argv, settings, given, error));
    if (settings->help || settings->version)
        return HANOI_OK;
    for (size_t i = 0; i < LENGTH(OPTIONS); i++)
        if (given[i] && !(OPTIONS[i].commands >> settings->command & 1))
            return FAIL(error, HANOI_BAD_INPUT, "--%s does not apply to the %s command",
                        OPTIONS[i].name, COMMAND_NAMES[settings->command]);
    const char *problem = conflict(settings);
    if (problem)
        return FAIL(error, HANOI_BAD_INPUT, "%s", problem);
    if (settings->output && !given[option_index("format")])
        settings->format = format_by_extension(settings->output);
    fill_defaults(settings);
    return HANOI_OK;
}
