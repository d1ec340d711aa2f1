#include "commands/commands.h"
#include "input/options.h"
#include "input/usage.h"
#include "output/progress.h"
#include "output/provenance.h"
#include "output/signals.h"
#include "process.h"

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

static bool on_progress(void *user, const hanoi_progress *progress)
{
    (void)user;
    progress_show(progress);
    return !signals_ask_to_stop();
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
    settings->options.on_progress = on_progress;
    progress_begin(settings->quiet || ranks.index != 0);
    struct report report = {.settings = settings};
    command_fn *command = settings->dry_run ? command_dry_run : commands[settings->command];
    return report_close(&report, command(settings, &report, error), error);
}

int main(int argc, char **argv)
{
    static const int exit_statuses[] = {
        [HANOI_OK] = 0,        [HANOI_CHECK_FAILED] = 1, [HANOI_BAD_INPUT] = 2,
        [HANOI_NO_MEMORY] = 3, [HANOI_IO_ERROR] = 3,     [HANOI_STOPPED] = 3};
    process_begin();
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
        signals_pass_on();
    process_end();
    return exit_statuses[status];
}
