/* One level of the margins search. docs/method.md has the proof, and numbers the rules.
 *
 * Invariant: if a state s at depth d has margin m for disc i, then some legal path reaches s
 * without disc i in at most d - m moves.
 *
 *   expand    makes each move (rule 1), and sends the result to the part that its key belongs to;
 *   admit     merges a part's arrivals (rule 2), and notes the depth of those that are new;
 *   sharpen   looks up each state without each of its discs (rule 3).
 *
 * Only `admit` writes to the table of depths, and only to its own part's lines. */
#include "engines/margins/sweep.h"

/* How many states ahead their lines are fetched. */
enum { ADMIT_AHEAD = 16, SHARPEN_AHEAD = 4 };

/* ---- Keys, for several variants of a state at once: one in each lane. ---- */

enum { LANES = WIDTH / sizeof(uint32_t) };
typedef uint32_t lanes __attribute__((vector_size(WIDTH), may_alias));

struct keys {
    alignas(WIDTH) uint32_t planes[MAX_PLANES][NODE_DISCS];
};

INLINE lanes lane_bits(unsigned first)
{
    lanes bits;
    for (unsigned i = 0; i < LANES; i++)
        bits[i] = 1u << i;
    return bits << first;
}

INLINE void put_in_order(lanes *high, lanes *low)
{
#ifdef KERNEL_AVX2
    const lanes larger = (lanes)_mm256_max_epu32((__m256i)*high, (__m256i)*low);
    *low = (lanes)_mm256_min_epu32((__m256i)*high, (__m256i)*low);
    *high = larger;
#else
    const lanes change = (*high ^ *low) & (lanes)(*high < *low);
    *high ^= change;
    *low ^= change;
#endif
}

/* Sets the keys from `first` on. It does not read on[0]. */
INLINE void make_keys(struct keys *keys, unsigned first, lanes *on, unsigned pegs)
{
    for (unsigned last = 2; last < pegs; last++)
        for (unsigned peg = last; peg > 1; peg--)
            put_in_order(&on[peg - 1], &on[peg]);
    for (unsigned plane = 0; plane < plane_count(pegs); plane++) {
        lanes discs = {0};
        for (unsigned peg = 1; peg < pegs; peg++)
            if (peg >> plane & 1)
                discs |= on[peg];
        *(lanes *)&keys->planes[plane][first] = discs;
    }
}

INLINE uint64_t key_at(const struct keys *keys, unsigned index, unsigned pegs)
{
    uint64_t key = 0;
    for (unsigned plane = 0; plane < plane_count(pegs); plane++)
        key |= (uint64_t)keys->planes[plane][index] << plane_shift(plane, pegs);
    return key;
}

/* Key t is the state with `disc` on peg t. */
INLINE void keys_after_move(struct keys *keys, const uint32_t *on, uint32_t disc, unsigned pegs)
{
    for (unsigned first = 0; first < pegs; first += LANES) {
        lanes after[MAX_PEGS];
        for (unsigned peg = 1; peg < pegs; peg++)
            after[peg] = (on[peg] & ~disc) | ((lanes)(lane_bits(first) == 1u << peg) & disc);
        make_keys(keys, first, after, pegs);
    }
}

/* Key i is the state without disc i. */
INLINE void keys_without_disc(struct keys *keys, const uint32_t *on, unsigned pegs)
{
    for (unsigned first = 0; first < NODE_DISCS; first += LANES) {
        const lanes smaller = lane_bits(first) - 1;
        lanes without[MAX_PEGS];
        for (unsigned peg = 1; peg < pegs; peg++)
            without[peg] = (on[peg] & smaller) | (on[peg] >> 1 & ~smaller);
        make_keys(keys, first, without, pegs);
    }
}

/* ---- Expand ---- */

/* The pegs with only larger discs. Of the empty ones, the first stands for all. */
INLINE unsigned targets_of(uint32_t disc, const uint32_t *on, unsigned pegs)
{
    unsigned targets = 0;
    for (unsigned peg = 0; peg < pegs; peg++)
        targets |= (unsigned)(!(on[peg] & (2 * disc - 1)) & (peg == 0 || on[peg - 1])) << peg;
    return targets;
}

/* A disc that has just moved stays: wherever it can go, it could have gone one move sooner. */
INLINE void expand_node(struct sweep *sweep, struct worker *worker, const struct node *from,
                        unsigned pegs)
{
    struct node node = *from;
    uint32_t on[MAX_PEGS], movable = 0;
    unpack_key(node.key, pegs, on);
    for (unsigned peg = 0; peg < pegs; peg++)
        movable |= on[peg] & -on[peg];
    movable &= ~discs_with(&node, JUST_MOVED, JUST_MOVED);
    for (unsigned i = 0; i < NODE_DISCS; i++)
        node.discs[i] &= MARGIN;

    for (; movable; movable &= movable - 1) {
        const unsigned disc = lowest_bit(movable);
        struct keys keys;
        keys_after_move(&keys, on, 1u << disc, pegs);
        for (unsigned to = targets_of(1u << disc, on, pegs); to; to &= to - 1) {
            const uint64_t key = key_at(&keys, lowest_bit(to), pegs);
            struct pile *pile = &worker->arrivals[part_of(key, sweep->parts)];
            struct node *next = pile_push(pile, &sweep->pages, &node);
            if (!next) {
                worker->out_of_memory = true;
                return;
            }
            worker->out_of_discs |= disc >= key_discs(pegs);
            next->key = key;
            next->discs[disc] = (uint8_t)((node.discs[disc] + 1) | JUST_MOVED);
        }
    }
}

INLINE void expand_part(struct sweep *sweep, struct worker *worker, size_t part, unsigned pegs)
{
    for (struct pile *pile = &sweep->level[part]; pile->top; pile_pop_page(pile, &sweep->pages))
        for (unsigned i = 0; i < pile_top_size(pile); i++)
            expand_node(sweep, worker, &pile->top->nodes[i], pegs);
}

/* ---- Admit ---- */

/* The distinct states among a part's arrivals. */
struct merger {
    struct node *nodes;
    uint32_t *index; /* a hash table of positions in `nodes`, counted from 1 */
    size_t count, slots;
};

static bool open_merger(struct merger *merger, struct sweep *sweep, struct worker *worker,
                        size_t part)
{
    size_t arrivals = 0, slots = 1;
    for (unsigned thread = 0; thread < sweep->threads; thread++)
        arrivals += pile_size(&sweep->workers[thread].arrivals[part]);
    while (slots < 2 * arrivals)
        slots *= 2;
    worker->scratch.size = 0;
    struct node *nodes = buffer_extend(&worker->scratch, sweep->pages.budget,
                                       arrivals * sizeof *nodes + slots * sizeof *merger->index);
    if (nodes)
        *merger = (struct merger){nodes, memset(nodes + arrivals, 0, slots * sizeof *merger->index),
                                  0, slots};
    return nodes;
}

INLINE bytes greatest(bytes x, bytes y)
{
    return x ^ y ^ least(x, y);
}

/* The keys are equal, so they come through whole. */
INLINE void merge_margins(struct node *into, const struct node *from)
{
    for (unsigned i = 0; i < sizeof *into / WIDTH; i++) {
        const bytes x = ((bytes *)into)[i], y = ((const bytes *)from)[i];
        ((bytes *)into)[i] = greatest(x & MARGIN, y & MARGIN) | ((x | y) & JUST_MOVED);
    }
}

INLINE void merge(struct merger *merger, const struct node *node)
{
    size_t slot = scale_hash(scatter(node->key), merger->slots);
    for (; merger->index[slot]; slot = (slot + 1) & (merger->slots - 1)) {
        struct node *known = &merger->nodes[merger->index[slot] - 1];
        if (known->key == node->key) {
            merge_margins(known, node);
            return;
        }
    }
    merger->nodes[merger->count++] = *node;
    merger->index[slot] = (uint32_t)merger->count;
}

INLINE void admit_part(struct sweep *sweep, struct worker *worker, size_t part, unsigned pegs)
{
    struct merger merger;
    if (!open_merger(&merger, sweep, worker, part)) {
        worker->out_of_memory = true;
        return;
    }
    for (unsigned thread = 0; thread < sweep->threads; thread++)
        for (struct pile *pile = &sweep->workers[thread].arrivals[part]; pile->top;
             pile_pop_page(pile, &sweep->pages))
            for (unsigned i = 0; i < pile_top_size(pile); i++)
                merge(&merger, &pile->top->nodes[i]);

    struct pile admitted = {0};
    for (size_t i = 0; i < merger.count; i++) {
        const struct node *node = &merger.nodes[i];
        locate(sweep->depths, merger.nodes[MIN(i + ADMIT_AHEAD, merger.count - 1)].key);
        const struct place place = locate(sweep->depths, node->key);
        if (recall(place) <= MAX_DEPTH)
            continue;
        if (survives(sweep->rules, node, sweep->depth, pegs)) {
            remember(place, sweep->depth);
            worker->out_of_memory |= !pile_push(&admitted, &sweep->pages, node);
        } else {
            remember_briefly(place, sweep->depth);
        }
    }
    sweep->level[part] = admitted;
}

/* ---- Sharpen ---- */

/* A state is the same without any one disc of a run (consecutive discs on one peg), so one look
 * serves the run. A disc that has just moved needs none: the state before it had the same look. */
struct query {
    uint32_t asked; /* the smallest disc of each run that needs a look */
    unsigned discs;
    bool half_way;
    struct place places[NODE_DISCS];
};

INLINE void ask(struct query *query, struct depths depths, const struct node *node, unsigned pegs)
{
    uint32_t on[MAX_PEGS] = {0}, starts = 0;
    unpack_key(node->key, pegs, on);
    for (unsigned peg = 0; peg < pegs; peg++)
        starts |= on[peg] & ~(on[peg] << 1);
    query->discs = span(~on[0]);
    const uint32_t all = (1u << query->discs) - 1, alone = starts & starts >> 1;
    query->asked = all & starts & ~(alone & discs_with(node, JUST_MOVED, JUST_MOVED));
    query->half_way = !(on[0] & all) && !on[pegs - 1];

    struct keys keys;
    keys_without_disc(&keys, on, pegs);
    for (uint32_t rest = query->asked; rest; rest &= rest - 1)
        query->places[lowest_bit(rest)] = locate(depths, key_at(&keys, lowest_bit(rest), pegs));
}

/* Each look fills the bytes from its disc on, until the next overwrites them. Those of a disc that
 * has just moved stay as they are, since JUST_MOVED is above any margin. */
INLINE void answer(const struct query *query, struct node *node, unsigned depth)
{
    alignas(WIDTH) uint8_t found[2 * sizeof *node] = {0};
    for (uint32_t rest = query->asked; rest; rest &= rest - 1) {
        const unsigned met = recall(query->places[lowest_bit(rest)]);
        const unsigned margin = depth - MIN(met, depth);
        memset(found + lowest_bit(rest), (int)MIN(margin, MARGIN), sizeof *node);
    }
    memset(found + query->discs, 0, sizeof *node);
    for (unsigned i = 0; i < sizeof *node / WIDTH; i++)
        ((bytes *)node)[i] = greatest(((bytes *)node)[i], ((bytes *)found)[i]);
}

INLINE void sharpen_part(struct sweep *sweep, struct worker *worker, size_t part, unsigned pegs)
{
    const unsigned depth = sweep->depth;
    struct query queries[SHARPEN_AHEAD];
    struct pile kept = {0};
    for (struct pile pile = sweep->level[part]; pile.top; pile_pop_page(&pile, &sweep->pages)) {
        const unsigned count = pile_top_size(&pile);
        for (unsigned i = 0; i < count + SHARPEN_AHEAD; i++) {
            struct query *query = &queries[i % SHARPEN_AHEAD];
            if (i >= SHARPEN_AHEAD) {
                struct node *node = &pile.top->nodes[i - SHARPEN_AHEAD];
                answer(query, node, depth);
                if (survives(sweep->rules, node, depth, pegs)) {
                    worker->out_of_memory |= !pile_push(&kept, &sweep->pages, node);
                    const int gain = (int)(sweep->rules->slope * query->discs) - (int)depth;
                    worker->gain = MAX(worker->gain, query->half_way ? gain : 0);
                }
            }
            if (i < count)
                ask(query, sweep->depths, &pile.top->nodes[i], pegs);
        }
    }
    sweep->level[part] = kept;
}

/* The long searches are on 5 and 7 pegs, so the compiler gets those counts as constants. */
#define PASS(name)                                                                                 \
    static void name(struct sweep *sweep, struct worker *worker, size_t part)                      \
    {                                                                                              \
        switch (sweep->rules->pegs) {                                                              \
        case 5: name##_part(sweep, worker, part, 5); break;                                        \
        case 7: name##_part(sweep, worker, part, 7); break;                                        \
        default: name##_part(sweep, worker, part, sweep->rules->pegs);                             \
        }                                                                                          \
    }
PASS(expand)
PASS(admit)
PASS(sharpen)

const struct passes VARIANT(passes) = {expand, admit, sharpen};
