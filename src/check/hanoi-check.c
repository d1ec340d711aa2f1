/* hanoi-check PEGS C: finds K(PEGS, C), the greatest gain of a path to half-way, and prints the
 * bound on every tower that follows. Read it beside "The margins method" in docs/method.md, whose
 * rules 1 to 3 and (a) to (c) it applies. It shares no code with verify.
 *
 *     cc -O2 hanoi-check.c -o hanoi-check        (-fopenmp is optional, and changes no output)
 *
 * Peg 0 is A, and disc 0 is the smallest. A state's key has the peg of disc i as its digit i in
 * base `pegs`, so the endless tower is the leading zeros. */
#define _DEFAULT_SOURCE // NOLINT: the C library's own name, which declares madvise
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif
#ifndef __GNUC__
#define __builtin_prefetch(address)
#endif
#ifndef MAX_ROWS
#define MAX_ROWS (5 << 24) /* 5 GiB of depths; a smaller table forgets sooner */
#endif

enum { MAX_PEGS = 8, MAX_C = 255, MAX_DEPTH = 255, MAX_DISCS = 24, MAX_TOWER = 1000 };
enum { MAX_MOVES = MAX_PEGS * (MAX_PEGS - 1) / 2, ROW = 8, BATCH = 4096, AHEAD = 16 };

struct state {
    uint64_t key; /* 0, the start, is never met again, so it also marks a free slot */
    uint8_t margin[MAX_DISCS];
};

struct board { /* a key spelt out; a peg's weight is the sum of power[i] over its discs i */
    int k, on_a, peg[MAX_DISCS + 1];
    uint64_t weight[MAX_PEGS];
};

static int pegs, c, claim, proved[MAX_PEGS + 1]; /* p, c, T, and K(q, c); K(2, c) is 0 */
static uint64_t power[MAX_DISCS + 1];            /* pegs^i, or 0 where disc i does not fit */
/* States met, as key << 8 | depth, newest first in each row. A blank says, truly, that the start
 * was met at depth 0. */
static uint64_t (*depths)[ROW], rows;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "hanoi-check: %s\n", complaint);
        _Exit(2); /* unlike exit, safe in several threads at once */
    }
}

static void *zeroed(uint64_t count, size_t size)
{
    const size_t page = 4096, bytes = (count * size / page + 1) * page;
    void *memory = count < SIZE_MAX / 2 / size ? aligned_alloc(page, bytes) : NULL;
    require(memory, "out of memory");
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memset(memory, 0, bytes);
}

static uint64_t hash(uint64_t key, uint64_t range)
{
    return (key * 0x9e3779b97f4a7c15 >> 32) * range >> 32;
}

/* The depth at which a state was met; more than MAX_DEPTH if it was not, or is forgotten. */
static int depth_met(uint64_t key)
{
    const uint64_t *row = depths[hash(key, rows)];
    uint64_t depth = MAX_DEPTH + 1;
#pragma GCC unroll 8
    for (int i = 0; i < ROW; i++) { /* only an equal key leaves 8 bits or fewer */
        const uint64_t rest = row[i] ^ key << 8;
        depth = rest < depth ? rest : depth;
    }
    return key >> 56 ? MAX_DEPTH + 1 : (int)depth;
}

static void remember(uint64_t key, uint64_t depth)
{
    if (key >> 56) /* too long to store whole, so forgotten at once */
        return;
    uint64_t *row = depths[hash(key, rows)];
    memmove(row + 1, row, (ROW - 1) * sizeof *row);
    row[0] = key << 8 | depth;
}

static void grow_depths(void)
{
    uint64_t(*old)[ROW] = depths, old_rows = rows;
    rows = 4 * rows < MAX_ROWS ? 4 * rows : MAX_ROWS;
    depths = zeroed(rows, sizeof *depths);
    for (uint64_t row = 0; row < old_rows; row++)
        for (int i = ROW - 1; i >= 0; i--)
            if (old[row][i])
                remember(old[row][i] >> 8, old[row][i] & MAX_DEPTH);
    free(old);
}

/* Numbers the pegs other than A from 1 by falling weight, so that their names do not matter: a
 * weight counts once for itself, and once more for each greater one. */
static uint64_t key_of(const uint64_t *weight)
{
    uint64_t key = 0;
    for (int a = 1; a < pegs; a++) {
        key += weight[a];
        for (int b = 1; b < a; b++)
            key += weight[a] < weight[b] ? weight[a] : weight[b];
    }
    return key;
}

static void spell(uint64_t key, struct board *board)
{
    *board = (struct board){0};
    for (int i = 0; key; key /= (uint64_t)pegs, board->k = ++i) {
        const int peg = board->peg[i] = (int)(key % (uint64_t)pegs);
        board->weight[peg] += power[i];
        board->on_a += peg == 0;
    }
}

/* The set of pegs that a disc closes. Rule (a) closes them all, so that (b) drops the state. */
static unsigned closed_by(int peg, int margin)
{
    return margin >= c ? ~0U : (unsigned)(margin == c - 1) << peg;
}

static unsigned closed_pegs(const struct board *board, const uint8_t *margin)
{
    unsigned closed = 0;
    for (int i = 0; i < board->k; i++)
        closed |= closed_by(board->peg[i], margin[i]);
    return closed;
}

/* Rules (b) and (c). They hold for any margins that keep the promise, final or not. */
static bool dropped(unsigned closed, int k, int depth, int on_a)
{
    int open = 0;
    for (int peg = 0; peg < pegs; peg++)
        open += !(closed >> peg & 1);
    if (closed & 1 || open == 1)
        return true;
    return open < pegs && c * k - depth - on_a + proved[open] < claim;
}

/* Lists the states one move on, at `depth`, that are neither dropped nor known. Counts them. */
static int expand(const struct state *state, int depth, struct state *out)
{
    struct board board;
    spell(state->key, &board);
    require(power[board.k], "a state has too many discs for its key");
    const unsigned closed = closed_pegs(&board, state->margin);
    int top[MAX_PEGS] = {board.k}, moves = 0, fresh = 0;
    for (int peg = 1; peg < pegs; peg++)
        top[peg] = MAX_DISCS;
    for (int i = board.k - 1; i >= 0; i--)
        top[board.peg[i]] = i;
    for (int a = 1; a < pegs; a++)
        for (int b = 0; b < a && top[b] < MAX_DISCS; b++) { /* the empty pegs come last */
            const int from = top[a] < top[b] ? a : b, to = a + b - from, disc = top[from];
            const int margin = state->margin[disc] + 1; /* rule 1 */
            /* A largest disc that returns to A still counts in k here, which only weakens (c). */
            const int k = board.k + (disc == board.k);
            const int on_a = board.on_a + (disc == board.k) - (from == 0) + (to == 0);
            if (dropped(closed | closed_by(to, margin), k, depth, on_a))
                continue;
            out[moves] = *state;
            out[moves].margin[disc] = (uint8_t)margin;
            board.weight[from] -= power[disc], board.weight[to] += power[disc];
            out[moves].key = key_of(board.weight);
            board.weight[from] += power[disc], board.weight[to] -= power[disc];
            __builtin_prefetch(depths[hash(out[moves].key, rows)]);
            moves++;
        }
    for (int i = 0; i < moves; i++) {
        out[fresh] = out[i];
        fresh += depth_met(out[i].key) > MAX_DEPTH;
    }
    return fresh;
}

/* Adds a state to a hash table that has room, by rule 2. Returns whether it is new there. */
static bool merge(struct state state, struct state *table, uint64_t slots)
{
    uint64_t at = hash(state.key, slots);
    while (table[at].key && table[at].key != state.key)
        at = at + 1 < slots ? at + 1 : 0;
    const struct state old = table[at];
    for (int i = 0; i < MAX_DISCS; i++)
        state.margin[i] = old.margin[i] > state.margin[i] ? old.margin[i] : state.margin[i];
    table[at] = state;
    return !old.key;
}

/* Fills an empty table with the next level. Returns its size, or `slots` if it does not fit. */
static uint64_t advance(const struct state *level, uint64_t width, int depth, struct state *table,
                        uint64_t slots)
{
    static struct state out[BATCH][MAX_MOVES];
    int fresh[BATCH];
    uint64_t met = 0;
    for (uint64_t first = 0; first < width; first += BATCH) {
        const int batch = width - first < BATCH ? (int)(width - first) : BATCH;
#pragma omp parallel for schedule(dynamic, 64) if (batch == BATCH)
        for (int i = 0; i < batch; i++)
            fresh[i] = expand(level + first + i, depth, out[i]);
        for (int i = 0; i < batch; i++) {
            for (int j = 0; i + AHEAD < batch && j < fresh[i + AHEAD]; j++)
                __builtin_prefetch(&table[hash(out[i + AHEAD][j].key, slots)]);
            for (int j = 0; j < fresh[i]; j++)
                if (merge(out[i][j], table, slots) && ++met >= slots - slots / 16)
                    return slots;
        }
    }
    return met;
}

/* Applies rule 3, and returns whether to keep the state. Raises *best if it is half-way. */
static bool judge(struct state *state, int depth, int *best)
{
    struct board board;
    spell(state->key, &board);
    if (!board.on_a && !board.weight[pegs - 1] && c * board.k - depth > *best)
        *best = c * board.k - depth;
    if (dropped(closed_pegs(&board, state->margin), board.k, depth, board.on_a))
        return false;
    uint64_t without[MAX_DISCS], key = state->key;
    for (int i = board.k - 1; i >= 0; i--) { /* s\i differs from s\(i+1) in digit i alone */
        if (board.peg[i] != board.peg[i + 1]) {
            board.weight[board.peg[i]] -= power[i], board.weight[board.peg[i + 1]] += power[i];
            key = key_of(board.weight);
            __builtin_prefetch(depths[hash(key, rows)]);
        }
        without[i] = key;
    }
    for (int i = board.k - 1; i >= 0; i--) {
        const int saved = depth - depth_met(without[i]); /* at most MAX_DEPTH, so it fits */
        state->margin[i] = (uint8_t)(saved > state->margin[i] ? saved : state->margin[i]);
    }
    return !dropped(closed_pegs(&board, state->margin), board.k, depth, board.on_a);
}

/* Returns the greatest gain met, and counts the states kept. */
static int search(uint64_t *kept)
{
    for (int i = 0; i < MAX_DISCS; i++) /* a key leads with 1, so it is below twice that power */
        power[i] = !i                                         ? 1
                   : power[i - 1] < UINT64_MAX / 2 / MAX_PEGS ? power[i - 1] * (uint64_t)pegs
                                                              : 0;
    depths = zeroed(rows = 5, sizeof *depths);
    struct state *level = zeroed(1, sizeof *level);
    int best = 0;
    for (uint64_t depth = 1, width = 1, met = 1; width; depth++) {
        require(depth <= MAX_DEPTH, "the search is too deep");
        *kept += width;
        while (*kept > 2 * rows && rows < MAX_ROWS)
            grow_depths();
        uint64_t slots = met + 64;
        struct state *next = NULL;
        do {
            free(next);
            next = zeroed(slots += slots / 2, sizeof *next);
        } while ((met = advance(level, width, (int)depth, next, slots)) == slots);
        free(level);
        bool *keep = zeroed(slots, sizeof *keep);
#pragma omp parallel for schedule(dynamic, BATCH) reduction(max : best) if (slots > BATCH)
        for (uint64_t i = 0; i < slots; i++)
            keep[i] = next[i].key && judge(&next[i], (int)depth, &best);
        width = 0;
        for (uint64_t i = 0; i < slots; i++)
            if (keep[i]) { /* dropped states are forgotten, to leave the table to the others */
                remember(next[i].key, depth);
                next[width++] = next[i];
            }
        free(keep);
        level = realloc(next, (width + 1) * sizeof *level);
        require(level, "out of memory");
        if (*kept > 1000000)
            fprintf(stderr, "depth %" PRIu64 ": %" PRIu64 " states, gain %d\n", depth, width, best);
    }
    free(level);
    free(depths);
    return best;
}

/* Turns Frame-Stewart's numbers for one peg fewer into those for `pegs`. Sets the claim to the
 * greatest gain that they give, and *first and *last to the towers that give it. */
static void make_claim(int64_t *moves, int *first, int *last)
{
    int64_t fewer[MAX_TOWER + 1];
    memcpy(fewer, moves, sizeof fewer);
    claim = 0, *first = *last = 1;
    for (int n = 2; n <= MAX_TOWER; n++) {
        for (int aside = 1; aside < n; aside++)
            if (2 * moves[aside] + fewer[n - aside] < moves[n])
                moves[n] = 2 * moves[aside] + fewer[n - aside];
        const int gain = c * (n - 1) - (int)(moves[n] - 1) / 2;
        if (gain > claim)
            claim = gain, *first = n;
        if (gain == claim)
            *last = n;
    }
}

static int argument(const char *text, int least, int most)
{
    char *end;
    const long value = strtol(text, &end, 10);
    require(!*end && value >= least && value <= most,
            "usage: hanoi-check PEGS C, with PEGS from 3 to 8 and C from 2 to 255");
    return (int)value;
}

int main(int argc, char **argv)
{
    const int last_pegs = argument(argc == 3 ? argv[1] : "", 3, MAX_PEGS);
    c = argument(argv[2], 2, MAX_C);
    int64_t moves[MAX_TOWER + 1];
    for (int n = 0; n <= MAX_TOWER; n++) /* on two pegs; 2^30 is too many to matter */
        moves[n] = n < 2 ? n : 1 << 30;
    for (pegs = 3; pegs <= last_pegs; pegs++) {
        int first, last;
        uint64_t kept = 0;
        make_claim(moves, &first, &last);
        proved[pegs] = search(&kept);
        if (proved[pegs] != claim) {
            printf("%d pegs, c = %d: NOT PROVED. The search gains %d, Frame-Stewart %d.\n", pegs, c,
                   proved[pegs], claim);
            return 1;
        }
        printf("%d pegs, c = %d: K = %d (%" PRIu64 " states kept)\n", pegs, c, claim, kept);
        printf("  optimum(%d, n+1) >= 2 (%d n - %d) + 1 for every n.\n", pegs, c, claim);
        printf("  This meets Frame-Stewart's number from %d discs (%" PRId64
               " moves) to %d (%" PRId64 ").\n",
               first, moves[first], last, moves[last]);
        require(fflush(stdout) == 0, "cannot write the result");
    }
    return 0;
}
