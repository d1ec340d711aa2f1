#include "puzzle.h"

#include <ctype.h>
#include <string.h>

struct phrase peg_name(unsigned pegs, unsigned peg)
{
    struct phrase name = {{(char)('A' + peg)}};
    if (pegs > 26)
        snprintf(name.text, sizeof name.text, "%u", peg);
    return name;
}

static hanoi_status read_state(const char *option, const char *text, unsigned pegs, uint8_t *state,
                               hanoi_error *error)
{
    const bool digits = isdigit((unsigned char)*text);
    for (size_t disc = 0; text[disc]; disc++) {
        const int symbol = toupper((unsigned char)text[disc]);
        if (digits ? !isdigit(symbol) : !isalpha(symbol))
            return FAIL(error, HANOI_BAD_INPUT,
                        "%s needs all letters or all digits, such as AAAD or 0003, not '%s'",
                        option, text);
        state[disc] = (uint8_t)(symbol - (digits ? '0' : 'A'));
        if (state[disc] >= pegs)
            return FAIL(error, HANOI_BAD_INPUT,
                        "%s puts disc %zu on peg %c, and the %u pegs are %c to %c; see --pegs",
                        option, disc + 1, symbol, pegs, digits ? '0' : 'A',
                        symbol - state[disc] + (int)pegs - 1);
    }
    return HANOI_OK;
}

hanoi_status puzzle_read(struct puzzle *puzzle, const struct settings *settings, unsigned discs,
                         hanoi_error *error)
{
    const unsigned pegs = settings->request.pegs;
    if (pegs > HANOI_MAX_LIST_PEGS)
        return FAIL(error, HANOI_BAD_INPUT, "--pegs %u is past the limit of %d for a move list",
                    pegs, HANOI_MAX_LIST_PEGS);
    puzzle->ends = (hanoi_puzzle){pegs, discs, puzzle->from, puzzle->to};
    if (!settings->from) {
        memset(puzzle->from, 0, discs);
        memset(puzzle->to, (int)pegs - 1, discs);
        return HANOI_OK;
    }
    const size_t length = strlen(settings->from);
    if (length != strlen(settings->to))
        return FAIL(error, HANOI_BAD_INPUT, "--from has %zu discs, and --to has %zu", length,
                    strlen(settings->to));
    if (length > HANOI_MAX_DISCS)
        return FAIL(error, HANOI_BAD_INPUT, "--from has %zu discs, past the limit of %d", length,
                    HANOI_MAX_DISCS);
    puzzle->ends.discs = (unsigned)length;
    TRY(read_state("--from", settings->from, pegs, puzzle->from, error));
    return read_state("--to", settings->to, pegs, puzzle->to, error);
}

json_t *describe_range(const hanoi_request *request)
{
    return json_pack("{si si si}", "pegs", request->pegs, "min_n", request->min_discs, "max_n",
                     request->max_discs);
}

json_t *describe_puzzle(const struct settings *settings)
{
    json_t *described = settings->from ? json_pack("{si ss ss}", "pegs", settings->request.pegs,
                                                   "from", settings->from, "to", settings->to)
                                       : describe_range(&settings->request);
    if (settings->count)
        json_object_set_new(described, "count", json_true());
    return described;
}
