/* The Frame-Stewart recurrence (Frame and Stewart, American Mathematical Monthly 48, 1941):
 *
 *   F(p, 0) = 0,   F(3, n) = 2 F(3, n-1) + 1,
 *   F(p, n) = the least, over 0 <= k < n, of 2 F(p, k) + F(p-1, n-k).
 *
 * F is convex in n, so the candidates fall and then rise with k, and the best k never decreases as
 * n grows. One pointer therefore walks along k. */
#include "puzzle/recurrence.h"

#include "common.h"
#include "puzzle/limits.h"

#include <gmp.h>
#include <stdlib.h>

static void candidate(mpz_t moves, const mpz_t aside, const mpz_t rest)
{
    mpz_mul_2exp(moves, aside, 1);
    mpz_add(moves, moves, rest);
}

/* Computes F(p, 1..discs) in `row` from F(p-1, ..) in `fewer`, or NULL for three pegs. */
static void add_peg(mpz_t *row, mpz_t *fewer, unsigned discs, uint16_t *asides)
{
    mpz_t other;
    mpz_init_set_ui(other, 1);
    for (unsigned n = 1, k = 0; n <= discs; n++) {
        k = fewer ? k : n - 1;
        candidate(row[n], row[k], fewer ? fewer[n - k] : other);
        for (; k + 1 < n; k++) {
            candidate(other, row[k + 1], fewer[n - k - 1]);
            if (mpz_cmp(other, row[n]) > 0)
                break;
            mpz_swap(other, row[n]);
        }
        if (asides)
            asides[n] = (uint16_t)k;
    }
    mpz_clear(other);
}

static bool has_few_discs(unsigned pegs, unsigned discs)
{
    return discs <= (uint64_t)pegs * (pegs - 1) / 2;
}

/* With few discs, the largest moves once, pegs - 2 others twice, and the rest four times. This
 * spares a row for each of what may be thousands of pegs. */
static void count_few_discs(mpz_t *row, unsigned pegs, unsigned discs)
{
    for (unsigned n = 1; n <= discs; n++)
        mpz_add_ui(row[n], row[n - 1], n == 1 ? 1 : n < pegs ? 2 : 4);
}

typedef bool row_fn(void *user, mpz_t *row);

/* Shows `use` the row F(pegs, 0..discs). */
static hanoi_status evaluate(unsigned pegs, unsigned discs, uint16_t *asides, row_fn *use,
                             void *user, hanoi_error *error)
{
    TRY(check_tower(pegs, discs, error));
    const size_t width = discs + 1;
    mpz_t *rows = malloc(2 * width * sizeof *rows), *row = rows;
    if (!rows)
        return FAIL(error, HANOI_NO_MEMORY, "out of memory for the recurrence");
    for (size_t i = 0; i < 2 * width; i++)
        mpz_init(rows[i]);
    if (!asides && has_few_discs(pegs, discs))
        count_few_discs(row, pegs, discs);
    else
        for (unsigned p = 3; p <= pegs; p++) {
            mpz_t *fewer = p > 3 ? row : NULL;
            row = rows + p % 2 * width;
            add_peg(row, fewer, discs, asides ? asides + p * width : NULL);
        }
    const bool finished = !use || use(user, row);
    for (size_t i = 0; i < 2 * width; i++)
        mpz_clear(rows[i]);
    free(rows);
    return finished ? HANOI_OK : FAIL(error, HANOI_STOPPED, "stopped");
}

struct listing {
    unsigned first, last;
    hanoi_value_fn *on_value;
    void *user;
};

static bool list_values(void *user, mpz_t *row)
{
    const struct listing *listing = user;
    char decimal[HANOI_MAX_DISCS / 3]; /* no value reaches 2^discs */
    for (unsigned n = listing->first; n <= listing->last; n++)
        if (!listing->on_value(listing->user, n, mpz_get_str(decimal, 10, row[n])))
            return false;
    return true;
}

hanoi_status hanoi_recurrence(unsigned pegs, unsigned min_discs, unsigned max_discs,
                              hanoi_value_fn *on_value, void *user, hanoi_error *error)
{
    struct listing listing = {min_discs, max_discs, on_value, user};
    return evaluate(pegs, max_discs, NULL, list_values, &listing, error);
}

static bool keep_value(void *moves, unsigned discs, const char *decimal)
{
    (void)discs;
    *(uint64_t *)moves = strtoull(decimal, NULL, 10);
    return true;
}

hanoi_status frame_stewart(unsigned pegs, unsigned discs, uint64_t *moves, hanoi_error *error)
{
    return hanoi_recurrence(pegs, discs, discs, keep_value, moves, error);
}

hanoi_status frame_stewart_asides(unsigned pegs, unsigned discs, uint16_t *asides,
                                  hanoi_error *error)
{
    return evaluate(pegs, discs, asides, NULL, NULL, error);
}

/* Three pegs are classical, four are Bousch's (2014), and up to C(pegs, 2) discs a count of the
 * discs that can move only once settles it: see docs/method.md. */
bool hanoi_is_theorem(unsigned pegs, unsigned discs)
{
    return pegs <= 4 || has_few_discs(pegs, discs);
}
