#include "commands/commands.h"
#include "input/options.h"
#include "input/usage.h"
#include "output/progress.h"
#include "output/provenance.h"

#include <signal.h>
#include <stdlib.h>

static hanoi_status print_about(const struct settings *settings, hanoi_error *error)
{
    struct output output;
    TRY(output_open(&output, NULL, NULL, error));
    if (!settings->help)
        print_version(output.file);
    else if (settings->command_named)
        print_command_help(output.file, settings->command);
    else
        print_overview(output.file);
    return output_close(&output, OUTPUT_WHOLE, error);
}

static hanoi_status run(struct settings *settings, hanoi_ranks ranks, hanoi_error *error)
{
    static command_fn *const commands[COMMANDS] = {
        [VERIFY] = command_verify,         [LAYERS] = command_layers,
        [RECURRENCE] = command_recurrence, [SOLVE] = command_solve,
        [REPLAY] = command_replay,         [SCALING] = command_scaling,
        [REPRODUCE] = command_reproduce,   [SHOW] = command_show};
    if (settings->help || settings->version)
        return ranks.index == 0 ? print_about(settings, error) : HANOI_OK;
    if (ranks.count > 1 && settings->command != VERIFY && settings->command != LAYERS)
        return FAIL(error, HANOI_BAD_INPUT,
                    "MPI does not spread the %s command; run it as one rank",
                    COMMAND_NAMES[settings->command]);
    settings->options.ranks = ranks;
    TRY(hanoi_ranks_agree(ranks, hanoi_resolve_options(&settings->options, error), error));
    const bool writes_record = settings->command == VERIFY && settings->format == FORMAT_JSON;
    progress_attach(&settings->options, settings->quiet || ranks.index != 0,
                    settings->options.checkpoint || writes_record);
    struct report report = {.settings = settings};
    command_fn *command = settings->dry_run ? command_dry_run : commands[settings->command];
    return report_close(&report, command(settings, &report, error), error);
}

/* Jansson's callers here could otherwise write a row with a value missing. */
static void *allocate_or_exit(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        exit_out_of_memory();
    return memory;
}

static bool main_is_done;

/* GCC's OpenMP exits with status 1 when it cannot start a thread, which would read as a
 * disagreement. */
static void correct_early_exit(void)
{
    if (!main_is_done)
        _Exit(3);
}

int main(int argc, char **argv)
{
    static const int exit_statuses[] = {
        [HANOI_OK] = 0,        [HANOI_CHECK_FAILED] = 1, [HANOI_BAD_INPUT] = 2,
        [HANOI_NO_MEMORY] = 3, [HANOI_IO_ERROR] = 3,     [HANOI_STOPPED] = 3};
    setvbuf(stderr, NULL, _IOLBF, 0);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a failed write */
    atexit(correct_early_exit);
    json_set_alloc_funcs(allocate_or_exit, free);
    const hanoi_ranks ranks = hanoi_ranks_join();
    struct settings settings;
    hanoi_error error;
    hanoi_status status = parse_settings(argc, argv, &settings, &error);
    if (status == HANOI_OK)
        status = run(&settings, ranks, &error);
    status = hanoi_ranks_agree(ranks, status, &error);
    if (status == HANOI_STOPPED && settings.options.checkpoint)
        (void)FAIL(&error, status, "stopped and saved; run the same command to resume");
    if (status != HANOI_OK && ranks.index == 0)
        say("%s", error.message);
    hanoi_ranks_leave();
    if (status == HANOI_STOPPED)
        progress_pass_on_signal();
    main_is_done = true;
    return exit_statuses[status];
}
