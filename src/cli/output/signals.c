#include "signals.h"

#include "progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int caught;
static atomic_bool orderly;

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

void signals_catch(bool in_order)
{
    orderly = in_order;
    const struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    if (in_order || isatty(STDERR_FILENO)) {
        sigaction(SIGINT, &action, NULL);
        sigaction(SIGTERM, &action, NULL);
    }
}

bool signals_ask_to_stop(void)
{
    return caught;
}

void signals_pass_on(void)
{
    if (caught)
        die_of(caught);
}
