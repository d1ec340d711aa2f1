#include "progress.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static const char ERASE[] = "\r\033[K";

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

void progress_show(const hanoi_progress *progress)
{
    if (line.wanted && seconds_now() >= line.next_draw) {
        draw(progress);
        line.next_draw = seconds_now() + 0.2;
    }
}

void progress_begin(bool quiet)
{
    line.wanted = !quiet && isatty(STDERR_FILENO);
    line.next_draw = seconds_now() + 1;
}

void progress_erase(void)
{
    if (line.showing)
        line.showing = write(STDERR_FILENO, ERASE, sizeof ERASE - 1) < 0;
}
