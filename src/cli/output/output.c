#include "output.h"

#include "message.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char DRAFT_SUFFIX[] = ".partial";

static bool same_file(const struct stat *x, const struct stat *y)
{
    return x->st_dev == y->st_dev && x->st_ino == y->st_ino;
}

/* Of the regular file at `path`, or else of its draft. False if there is none. */
static bool describe(const char *path, bool draft, struct stat *file)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s%s", path, draft ? DRAFT_SUFFIX : "");
    return stat(name, file) == 0 && S_ISREG(file->st_mode);
}

static bool would_lose(const char *input, const char *path)
{
    struct stat source, target;
    if (!input || stat(input, &source) != 0)
        return false;
    return (describe(path, false, &target) && same_file(&source, &target)) ||
           (describe(path, true, &target) && same_file(&source, &target));
}

/* The descriptor that a path such as /dev/fd/3 stands for, or -1. */
static int descriptor_at(const char *path)
{
    char folder[PATH_MAX];
    const char *name = basename(path);
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    struct stat here, descriptors;
    const bool is_one = stat(folder, &here) == 0 && stat("/proc/self/fd", &descriptors) == 0 &&
                        same_file(&here, &descriptors) && isdigit((unsigned char)*name);
    return is_one ? (int)strtol(name, NULL, 10) : -1;
}

/* Follows links to a descriptor or a file, which need not exist. Returns a new string, or NULL. */
static char *follow_links(const char *name)
{
    char *path = strdup(name), target[PATH_MAX];
    for (int hops = 0; path && descriptor_at(path) < 0; hops++) {
        const ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            break;
        char *link = path;
        const int folder = *target == '/' ? 0 : (int)(basename(link) - link);
        errno = ELOOP;
        if (hops == MAXSYMLINKS ||
            asprintf(&path, "%.*s%.*s", folder, link, (int)length, target) < 0)
            path = NULL;
        free(link);
    }
    return path;
}

/* A file that is replaced keeps its permissions. */
static FILE *open_draft(struct output *output, const struct stat *existing)
{
    if ((existing && access(output->path, W_OK) != 0) ||
        asprintf(&output->draft, "%s%s", output->path, DRAFT_SUFFIX) < 0)
        return NULL;
    const int draft = open(output->draft, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (draft < 0)
        return NULL;
    /* Some cluster file systems have no locks, which is no reason to refuse. */
    if ((flock(draft, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        ftruncate(draft, 0) != 0) {
        close(draft);
        return NULL;
    }
    if (existing)
        fchmod(draft, existing->st_mode & 0777);
    return fdopen(draft, "w");
}

static void forget_paths(struct output *output)
{
    free(output->path);
    free(output->draft);
}

/* What is already open is written through, so that a log is added to and not replaced. */
static FILE *open_target(struct output *output)
{
    struct stat target, stream;
    const bool exists = stat(output->path, &target) == 0;
    int descriptor = descriptor_at(output->path);
    for (int standard = STDERR_FILENO; exists && standard >= STDOUT_FILENO; standard--)
        if (fstat(standard, &stream) == 0 && S_ISREG(stream.st_mode) && same_file(&target, &stream))
            descriptor = standard;
    if (descriptor >= 0)
        return (descriptor = dup(descriptor)) < 0 ? NULL : fdopen(descriptor, "w");
    if (exists && !S_ISREG(target.st_mode))
        return fopen(output->path, "w");
    return open_draft(output, exists ? &target : NULL);
}

hanoi_status output_open(struct output *output, const char *path, const char *input,
                         hanoi_error *error)
{
    *output = (struct output){.file = stdout, .name = "standard output"};
    if (!path || strcmp(path, "-") == 0)
        return HANOI_OK;
    output->name = path;
    output->path = follow_links(path);
    if (output->path && would_lose(input, output->path)) {
        forget_paths(output);
        return FAIL(error, HANOI_BAD_INPUT, "--output would overwrite the input file '%s'", input);
    }
    output->file = output->path ? open_target(output) : NULL;
    if (output->file)
        return HANOI_OK;
    const int cause = errno;
    forget_paths(output);
    return FAIL(error, cause == ENOSPC ? HANOI_IO_ERROR : HANOI_BAD_INPUT, "cannot write '%s': %s",
                path, cause == EWOULDBLOCK ? "another run is writing it" : strerror(cause));
}

hanoi_status output_check_unused(const char *path, hanoi_error *error)
{
    char *target = path ? follow_links(path) : NULL;
    hanoi_status status = HANOI_OK;
    struct stat file;
    for (int draft = 0; target && descriptor_at(target) < 0 && draft <= 1; draft++)
        if (describe(target, draft, &file) && file.st_size)
            status = FAIL(error, HANOI_BAD_INPUT,
                          "a dry run does not replace '%.400s%s'; leave out --output", target,
                          draft ? DRAFT_SUFFIX : "");
    free(target);
    return status;
}

bool output_is_sound(struct output *output)
{
    if (!output->write_error && ferror(output->file))
        output->write_error = errno ? errno : EIO;
    return !output->write_error;
}

hanoi_status output_close(struct output *output, enum ending ending, hanoi_error *error)
{
    fflush(output->file);
    if (output_is_sound(output) && output->draft && ending == OUTPUT_WHOLE &&
        (fsync(fileno(output->file)) != 0 || rename(output->draft, output->path) != 0))
        output->write_error = errno;
    if (output->draft && ending == OUTPUT_EMPTY)
        unlink(output->draft);
    else if (output->draft && (ending == OUTPUT_PARTIAL || output->write_error))
        say("what was finished is in '%s'", output->draft);
    if (fclose(output->file) != 0 && !output->write_error)
        output->write_error = errno;
    forget_paths(output);
    if (output->write_error)
        return FAIL(error, HANOI_IO_ERROR, "cannot write to %s: %s", output->name,
                    strerror(output->write_error));
    return HANOI_OK;
}
