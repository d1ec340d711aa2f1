#include "output.h"

#include "message.h"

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

static bool would_lose(const char *input, const char *path, const char *suffix)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    struct stat source, target;
    return input && stat(input, &source) == 0 && stat(name, &target) == 0 &&
           same_file(&source, &target);
}

/* A link is followed, and a file that is replaced keeps its permissions. */
static FILE *open_draft(struct output *output, const struct stat *existing)
{
    output->path = existing ? realpath(output->name, NULL) : strdup(output->name);
    if (!output->path || (existing && access(output->path, W_OK) != 0) ||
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

hanoi_status output_open(struct output *output, const char *path, const char *input,
                         hanoi_error *error)
{
    *output = (struct output){.file = stdout, .name = "standard output"};
    if (!path || strcmp(path, "-") == 0)
        return HANOI_OK;
    struct stat target, standard;
    const bool exists = stat(path, &target) == 0;
    if (exists && fstat(STDOUT_FILENO, &standard) == 0 && same_file(&target, &standard))
        return HANOI_OK;
    if (would_lose(input, path, "") || would_lose(input, path, DRAFT_SUFFIX))
        return FAIL(error, HANOI_BAD_INPUT, "--output would overwrite the input file '%s'", input);
    output->name = path;
    output->file = exists && !S_ISREG(target.st_mode) ? fopen(path, "w")
                                                      : open_draft(output, exists ? &target : NULL);
    if (output->file)
        return HANOI_OK;
    const int cause = errno;
    forget_paths(output);
    return FAIL(error, cause == ENOSPC ? HANOI_IO_ERROR : HANOI_BAD_INPUT, "cannot write '%s': %s",
                path, cause == EWOULDBLOCK ? "another run is writing it" : strerror(cause));
}

hanoi_status output_check_unused(const char *path, hanoi_error *error)
{
    for (int draft = 0; path && draft <= 1; draft++) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%s%s", path, draft ? DRAFT_SUFFIX : "");
        struct stat file;
        if (stat(name, &file) == 0 && S_ISREG(file.st_mode) && file.st_size)
            return FAIL(error, HANOI_BAD_INPUT,
                        "a dry run does not replace '%.400s'; leave out --output", name);
    }
    return HANOI_OK;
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
