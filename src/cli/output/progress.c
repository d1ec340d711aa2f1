#include "progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const char ERASE[] = "\r\033[K";

static atomic_int caught;
static atomic_bool orderly;
static struct {
    bool wanted;
    atomic_bool showing;
    double next_draw;
} line;

struct phrase duration_phrase(double seconds)
{
    const double value = seconds / (seconds < 60 ? 1 : seconds < 3600 ? 60 : 3600);
    const char *unit = seconds < 60 ? "s" : seconds < 3600 ? "min" : "h";
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.*f %s", value < 100, value, unit);
    return phrase;
}

static void draw(const hanoi_progress *progress)
{
    /* With wrapping off, a narrow terminal cuts the line short and does not scroll. */
    fprintf(stderr, "\r\033[?7ln=%u  ", progress->discs);
    if (progress->preparing)
        fputs("building the table", stderr);
    else
        fprintf(stderr, "level %" PRIu64, progress->level);
    if (progress->share > 0)
        fprintf(stderr, "  %.0f%%", 100 * progress->share);
    const double rate = (double)progress->states / progress->seconds;
    if (!progress->preparing && progress->states)
        fprintf(stderr, "  %.1f %s states/s", rate / (rate < 1e9 ? 1e6 : 1e9),
                rate < 1e9 ? "M" : "G");
    fprintf(stderr, "  %s", size_phrase((double)progress->bytes).text);
    if (progress->seconds_left > 0)
        fprintf(stderr, "  about %s left", duration_phrase(progress->seconds_left).text);
    fputs("\033[K\033[?7h", stderr);
    fflush(stderr);
    line.showing = true;
}

static bool on_progress(void *user, const hanoi_progress *progress)
{
    (void)user;
    if (line.wanted && seconds_now() >= line.next_draw) {
        draw(progress);
        line.next_draw = seconds_now() + 0.2;
    }
    return !caught;
}

static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

/* `timeout` sends its signal twice at once, so only a later one is the user insisting. */
static void catch_signal(int number)
{
    static _Atomic time_t first;
    if (!orderly) {
        progress_erase();
        die_of(number);
    } else if (!caught) {
        first = time(NULL);
        caught = number;
    } else if (time(NULL) > first + 1) {
        die_of(number);
    }
}

void progress_attach(hanoi_options *options, bool quiet)
{
    line.wanted = !quiet && isatty(STDERR_FILENO);
    line.next_draw = seconds_now() + 1;
    options->on_progress = on_progress;
}

void progress_catch_signals(bool in_order)
{
    orderly = in_order;
    const struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    if (in_order || line.wanted) {
        sigaction(SIGINT, &action, NULL);
        sigaction(SIGTERM, &action, NULL);
    }
}

bool progress_must_stop(void)
{
    return caught;
}

void progress_erase(void)
{
    if (line.showing)
        line.showing = write(STDERR_FILENO, ERASE, sizeof ERASE - 1) < 0;
}

void progress_pass_on_signal(void)
{
    if (caught)
        die_of(caught);
}
