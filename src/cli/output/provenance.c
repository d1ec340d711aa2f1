#include "provenance.h"

#include "build_info.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

struct field {
    char text[256];
};

/* From the first line of the file that either scanf format matches, or "unknown". */
static struct field read_field(const char *path, const char *format, const char *other_format)
{
    FILE *file = fopen(path, "r");
    char line[256];
    struct field field = {"unknown"};
    while (file && fgets(line, sizeof line, file) && sscanf(line, format, field.text) != 1 &&
           (!other_format || sscanf(line, other_format, field.text) != 1))
        continue;
    if (file)
        fclose(file);
    return field;
}

static json_t *openmp_settings(void)
{
    json_t *settings = json_pack("{s:s}", "version", BUILD_OPENMP);
    for (char **variable = environ; *variable; variable++) {
        char name[64], value[256];
        if (sscanf(*variable, "%63[A-Z_]=%255[^\n]", name, value) == 2 && !strchr(value, '/') &&
            fnmatch("@(OMP|GOMP|KMP)_*", name, FNM_EXTMATCH) == 0)
            json_object_set_new(settings, name, json_string(value));
    }
    return settings;
}

json_t *provenance(const struct settings *settings)
{
    const hanoi_options *options = &settings->options;
    char date[32];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%FT%TZ", gmtime(&now));
    struct utsname system;
    uname(&system);
    /* Arm gives a part number in place of a name. */
    const struct field cpu =
        read_field("/proc/cpuinfo", "model name : %255[^\n]", "CPU part : %255[^\n]");
    /* getrusage would include what the process held before it became this program. */
    const struct field peak_kib = read_field("/proc/self/status", "VmHWM: %255s", NULL);
    // clang-format off
    return json_pack("{ss ss ss ss so* ss so* ss si ss si si sI sI so}",
        "version", BUILD_VERSION,
        "commit", BUILD_COMMIT,
        "compiler", BUILD_COMPILER,
        "flags", BUILD_FLAGS,
        "command", json_string(settings->as_typed),
        "date", date,
        "cpu", json_string(cpu.text),
        "architecture", system.machine,
        "cpus", hanoi_available_cpus(),
        "kernel", KERNEL_NAMES[options->kernel],
        "threads", options->threads,
        "ranks", options->ranks.count,
        "memory_budget_bytes", (json_int_t)(options->memory & INT64_MAX),
        "peak_resident_bytes", strtoll(peak_kib.text, NULL, 10) * 1024,
        "openmp", openmp_settings());
    // clang-format on
}

void print_version(FILE *file)
{
    fprintf(file, "verify %s (commit %s, %s)\n", BUILD_VERSION, BUILD_COMMIT, BUILD_COMPILER);
}
