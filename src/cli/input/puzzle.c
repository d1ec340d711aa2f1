#include "puzzle.h"

#include "graph.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char STATE_SEPARATORS[] = ", ";

static hanoi_status no_such_peg(const struct pegs *pegs, const char *option, unsigned disc,
                                const char *peg, size_t length, hanoi_error *error)
{
    const bool digits = isdigit((unsigned char)*peg) && !pegs->named;
    struct phrase last;
    snprintf(last.text, sizeof last.text, "%u", pegs->count - 1);
    return FAIL(error, HANOI_BAD_INPUT,
                "%s puts disc %u on peg %.*s, and the %u pegs are %s to %s; %s", option, disc + 1,
                (int)MIN(length, 60), peg, pegs->count, digits ? "0" : pegs->names[0],
                digits ? last.text : pegs->names[pegs->count - 1],
                pegs->named ? "put commas between long names" : "see --pegs and --peg-names");
}

/* Each character is a disc's peg, unless there are separators or the names are longer. */
static hanoi_status read_state(const struct pegs *pegs, const char *option, const char *text,
                               uint8_t *state, unsigned *discs, hanoi_error *error)
{
    const size_t digits = strpbrk(text, STATE_SEPARATORS) && pegs->count > 10 ? 3 : 1;
    const char *at = text + strspn(text, STATE_SEPARATORS);
    const bool numbered = isdigit((unsigned char)*at);
    for (*discs = 0; *at || !*discs; at += strspn(at, STATE_SEPARATORS)) {
        unsigned peg;
        const size_t length = peg_at(pegs, at, digits, &peg);
        if (!pegs->named && (!length || numbered == !isdigit((unsigned char)*at)))
            return FAIL(error, HANOI_BAD_INPUT,
                        "%s needs all letters or all digits, such as AAAD or 0003, not '%.200s'",
                        option, text);
        if (!length || peg >= pegs->count)
            return no_such_peg(pegs, option, *discs, at, length ? length : strcspn(at, ","), error);
        if (*discs == HANOI_MAX_DISCS)
            return FAIL(error, HANOI_BAD_INPUT, "%s is past the limit of %d discs", option,
                        HANOI_MAX_DISCS);
        state[(*discs)++] = (uint8_t)peg;
        at += length;
    }
    return HANOI_OK;
}

/* Whether a number of discs is asked for, or else the states alone give it. */
static bool is_sized(const struct settings *settings)
{
    return !settings->from || settings->discs;
}

/* The first state sets the size of the puzzle, unless n has. */
static hanoi_status read_end(struct puzzle *puzzle, bool sized, const char *option,
                             const char *text, uint8_t *state, hanoi_error *error)
{
    unsigned *size = &puzzle->ends.discs, discs;
    TRY(read_state(&puzzle->pegs, option, text, state, &discs, error));
    if (sized && discs == 1)
        memset(state, state[0], *size);
    else if (sized && discs != *size)
        return FAIL(error, HANOI_BAD_INPUT,
                    "%s has %u discs, and n is %u; beside n, give a whole tower as one peg", option,
                    discs, *size);
    else if (*size && discs != *size)
        return FAIL(error, HANOI_BAD_INPUT, "--from has %u discs, and --to has %u", *size, discs);
    else
        *size = discs;
    return HANOI_OK;
}

hanoi_status puzzle_read(struct puzzle *puzzle, const struct settings *settings, unsigned discs,
                         hanoi_error *error)
{
    const unsigned pegs = settings->request.pegs;
    TRY(pegs_read(&puzzle->pegs, pegs, settings->peg_names, error));
    const bool sized = is_sized(settings);
    puzzle->ends = (hanoi_puzzle){pegs, sized ? discs : 0, puzzle->from, puzzle->to};
    memset(puzzle->from, 0, sizeof puzzle->from);
    memset(puzzle->to, (int)pegs - 1, sizeof puzzle->to);
    if (settings->from)
        TRY(read_end(puzzle, sized, "--from", settings->from, puzzle->from, error));
    if (settings->to)
        TRY(read_end(puzzle, sized, "--to", settings->to, puzzle->to, error));
    puzzle->graph = NULL;
    if (!settings->graph)
        return HANOI_OK;
    TRY(graph_read(&puzzle->arcs, &puzzle->pegs, settings->graph, error));
    puzzle->graph = graph_is_complete(&puzzle->arcs, pegs) ? NULL : &puzzle->arcs;
    return HANOI_OK;
}

json_t *spell_state(const struct pegs *pegs, const uint8_t *state, unsigned discs)
{
    bool commas = false;
    for (unsigned peg = 0; peg < pegs->count; peg++)
        commas |= pegs->names[peg][1] != '\0';
    char *text = malloc(discs * sizeof pegs->spelled[0].text + 1), *end = text;
    if (!text)
        return NULL;
    /* Without its comma, a lone 12 would be two discs. */
    for (unsigned disc = 0; disc < discs; disc++) {
        end = stpcpy(end, pegs->names[state[disc]]);
        if (commas && (disc + 1 < discs || (discs == 1 && !pegs->named)))
            *end++ = ',';
    }
    json_t *spelled = json_stringn(text, (size_t)(end - text));
    free(text);
    return spelled;
}

json_t *describe_range(const hanoi_request *request)
{
    return json_pack("{si si si}", "pegs", request->pegs, "min_n", request->min_discs, "max_n",
                     request->max_discs);
}

json_t *describe_puzzle(const struct settings *settings)
{
    json_t *described = is_sized(settings) ? describe_range(&settings->request)
                                           : json_pack("{si}", "pegs", settings->request.pegs);
    json_t *typed = json_pack("{ss* ss* ss* ss* so*}", "from", settings->from, "to", settings->to,
                              "graph", settings->graph, "peg_names", settings->peg_names, "count",
                              settings->count ? json_true() : NULL);
    json_object_update(described, typed);
    json_decref(typed);
    return described;
}
