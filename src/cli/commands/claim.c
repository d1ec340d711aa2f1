/* The closing line of verify. It comes from the rows alone, so it holds for stored ones too. */
#include "commands.h"

static bool take_row(void *user, json_t *result, json_t *run)
{
    struct claim *claim = user;
    claim->pegs = number_at(result, "pegs");
    claim->last = number_at(result, "n");
    claim->first = claim->first ? claim->first : claim->last;
    claim->method = (hanoi_method)MAX(name_index(METHOD_NAMES, text_at(result, "method")), 0);
    if (!claim->first_unproved && !hanoi_is_theorem(claim->pegs, claim->last))
        claim->first_unproved = claim->last;
    const int evidence = name_index(EVIDENCE_NAMES, text_at(run, "evidence"));
    claim->unchecked |= evidence == HANOI_EVIDENCE_EXHAUSTED;
    const uint64_t lower = count_at(result, "at_least"), upper = count_at(result, "replayed");
    const bool agrees = flag_at(result, "agree");
    if (!agrees && (evidence == HANOI_EVIDENCE_NONE || !lower || lower >= upper))
        claim->broken++;
    else if (!agrees && !claim->unsettled++)
        snprintf(claim->bounds, sizeof claim->bounds,
                 "for n = %u the optimum is between %.20s and %.20s", claim->last,
                 text_at(result, "at_least"), text_at(result, "replayed"));
    return report_add(claim->report, result, run);
}

struct sink claim_sink(struct claim *claim)
{
    return (struct sink){take_row, claim};
}

static struct phrase range_phrase(unsigned first, unsigned last)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, first < last ? "n = %u to %u" : "n = %u", first,
             last);
    return phrase;
}

static void state_agreement(const struct claim *claim)
{
    char basis[96] = "also a theorem";
    if (claim->first_unproved)
        snprintf(basis, sizeof basis, "for %s that rests on the search",
                 range_phrase(claim->first_unproved, claim->last).text);
    const char *how = "nothing shorter reaches half-way, and its moves were replayed";
    if (claim->method == HANOI_METHOD_COMPLETE)
        how = "every state counted";
    if (claim->method == HANOI_METHOD_MARGINS)
        how = "its moves were replayed, and meet the lower bound of the margins search";
    report_verdict(claim->report, "Frame-Stewart is optimal for %u pegs, %s (%s%s; %s).",
                   claim->pegs, range_phrase(claim->first, claim->last).text, how,
                   claim->unchecked ? ", with no positive control" : "", basis);
}

void claim_state(const struct claim *claim)
{
    if (claim->broken)
        report_verdict(claim->report, "DISAGREEMENT: %u row%s failed a check.", claim->broken,
                       plural(claim->broken));
    else if (claim->unsettled)
        report_verdict(claim->report, "Not settled: the bounds do not meet in %u row%s; %s.",
                       claim->unsettled, plural(claim->unsettled), claim->bounds);
    else if (claim->last)
        state_agreement(claim);
}
