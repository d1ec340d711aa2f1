/* A bit-parallel BFS of the 4^8 states of a leaf, which stays in the L1 cache.
 *
 * The pegs of discs 0-3 index 256 rows, so their moves are ORs of whole rows. The pegs of discs 4-7
 * give the bit within a row, 64 p4 + 16 p5 + 4 p6 + p7. Those discs can move only in the rows where
 * discs 0-3 leave two pegs free. Each level takes the set of all states reached so far to the next.
 */
#include "engines/simd.h"
#include "engines/tiled/kernel.h"

#include <assert.h>

enum { ROW_COUNT = 256, GROUP = 16, WORDS = WIDTH / 8, SHORTS = WIDTH / 2, PARTS = 4 / WORDS };

/* A row is one vector or two; each part is moved by the small discs on its own. */
typedef unsigned long long part __attribute__((vector_size(WIDTH), may_alias));
typedef uint16_t shorts __attribute__((vector_size(WIDTH)));

/* Some states of the leaf. Part p of a row lies p * ROW_COUNT after its first. */
struct set {
    part rows[PARTS * ROW_COUNT];
    /* For each group and face, the group across. This also keeps like rows of two sets from
     * aliasing in the store buffer. */
    const part *across[PARTS * GROUP][FACES];
};

/* The 16 rows that share the pegs of discs 2 and 3 are a group. In it, disc 0 goes anywhere. Disc
 * 1, unless it lies under disc 0, goes to any peg but disc 0's. Discs 2 and 3 move through a face
 * of the group, from the like row of the group across. */
INLINE void move_discs_0_to_3(const part *in, const part *const across[FACES], part *restrict out)
{
    part disc0[4] = {{0}}, disc1[4] = {{0}};
    UNROLLED
    for (unsigned row = 0; row < GROUP; row++) {
        const unsigned p0 = row % 4, p1 = row / 4;
        disc0[p1] |= in[row];
        if (p0 != p1)
            disc1[p0] |= in[row];
    }
    UNROLLED
    for (unsigned row = 0; row < GROUP; row++) {
        const unsigned p0 = row % 4, p1 = row / 4;
        if (p0 != p1)
            out[row] = disc0[p1] | disc1[p0] | across[face_on(p0, p1)][row];
        else
            out[row] = disc0[p1] | across[face_on(p0, p0 ^ 1)][row] |
                       across[face_on(p0, p0 ^ 2)][row] | across[face_on(p0, p0 ^ 3)][row];
    }
}

/* The rest is for a row on a face, where the smallest disc on peg a or b moves to the other. Each
 * function gives part `p` of the row. */

INLINE bool can_move(struct face face, unsigned peg)
{
    return peg == face.a || peg == face.b;
}

INLINE unsigned moved(struct face face, unsigned peg)
{
    return can_move(face, peg) ? face.a + face.b - peg : peg;
}

/* The peg of disc 4 picks a word, so its move swaps two words. */
INLINE part move_disc_4(const part *row, unsigned p, struct face face)
{
    part out;
    UNROLLED
    for (unsigned w = 0; w < WORDS; w++) {
        const unsigned p4 = moved(face, p * WORDS + w);
        out[w] = row[p4 / WORDS * ROW_COUNT][p4 % WORDS];
    }
    return out;
}

/* In the other two words, disc 5's move swaps two shorts. */
INLINE part move_disc_5(part x, unsigned p, struct face face)
{
    shorts out;
    UNROLLED
    for (unsigned s = 0; s < SHORTS; s++) {
        const unsigned p4 = p * WORDS + s / 4, p5 = s % 4;
        out[s] = ((shorts)x)[s - p5 + (can_move(face, p4) ? p5 : moved(face, p5))];
    }
    return (part)out;
}

/* In the four shorts that are left, the move of disc 6 or 7 joins each bit of `on_a` with the one
 * `gap` above it. The product copies a bit to there, and clears the other shorts. */
INLINE part move_in_shorts(part x, unsigned p, struct face face, unsigned on_a, unsigned gap)
{
    shorts copy;
    UNROLLED
    for (unsigned s = 0; s < SHORTS; s++) {
        const bool blocked = can_move(face, p * WORDS + s / 4) || can_move(face, s % 4);
        copy[s] = (uint16_t)(blocked ? 0 : 1 + (1 << gap));
    }
    return (part)(((shorts)(x | x >> gap) & (uint16_t)on_a) * copy);
}

INLINE void move_discs_4_to_7(const part *restrict in, part *restrict out, struct face face)
{
    assert(face.a < face.b && face.b < 4);
    const unsigned gap = face.b - face.a;
    const unsigned disc6_on_a = 15u << 4 * face.a;
    const unsigned disc7_on_a = (1u << 4 * face.c | 1u << 4 * face.d) << face.a;
    UNROLLED
    for (unsigned p = 0; p < PARTS; p++) {
        const part x = in[p * ROW_COUNT];
        out[p * ROW_COUNT] |= move_disc_4(in, p, face) | move_disc_5(x, p, face) |
                              move_in_shorts(x, p, face, disc6_on_a, 4 * gap) |
                              move_in_shorts(x, p, face, disc7_on_a, gap);
    }
}

INLINE void move_all(const struct set *in, struct set *out)
{
    ROLLED
    for (unsigned group = 0; group < PARTS * GROUP; group++)
        move_discs_0_to_3(in->rows + GROUP * group, in->across[group], out->rows + GROUP * group);
    UNROLLED
    for (unsigned f = 0; f < FACES; f++) {
        const size_t on_face[4] = {face_state(f, 0, 2), face_state(f, 1, 2), face_state(f, 2, 2),
                                   face_state(f, 3, 2)};
        ROLLED /* to keep the code small */
        for (unsigned x = 0; x < 4; x++) {
            const part *from = in->rows + on_face[x];
            part *to = out->rows + on_face[x];
            UNROLLED
            for (unsigned y = 0; y < 4; y++)
                move_discs_4_to_7(from + GROUP * on_face[y], to + GROUP * on_face[y], FACE[f]);
        }
    }
}

/* A carry-save adder: adds x and y into *sum, bit by bit, and returns the carries. */
INLINE part add_bits(part *sum, part x, part y)
{
    const part odd = x ^ y, carry = (x & y) | (odd & *sum);
    *sum ^= odd;
    return carry;
}

INLINE part add_four(part sums[2], const part *x)
{
    const part first = add_bits(sums, x[0], x[1]);
    return add_bits(sums + 1, first, add_bits(sums, x[2], x[3]));
}

INLINE part add_eight(part sums[3], const part *x)
{
    const part first = add_four(sums, x);
    return add_bits(sums + 2, first, add_four(sums, x + 4));
}

INLINE part add_sixteen(part sums[4], const part *x)
{
    const part first = add_eight(sums, x);
    return add_bits(sums + 3, first, add_eight(sums, x + 8));
}

INLINE uint32_t part_population(part x)
{
    uint32_t count = 0;
    UNROLLED
    for (unsigned w = 0; w < WORDS; w++)
        count += bit_count(x[w]);
    return count;
}

/* The Harley-Seal count: sums[i] holds the bits of weight 2^i. */
INLINE uint32_t population(const part *x)
{
    part sums[8] = {{0}}, sixteens[16];
    uint32_t count = 0;
    for (unsigned p = 0; p < PARTS; p++) {
        for (unsigned i = 0; i < 16; i++, x += 16)
            sixteens[i] = add_sixteen(sums, x);
        count += part_population(add_sixteen(sums + 4, sixteens));
    }
    UNROLLED
    for (unsigned i = LENGTH(sums); i-- > 0;)
        count = 2 * count + part_population(sums[i]);
    return count;
}

INLINE void plant(struct set *set, uint32_t entry)
{
    /* Bit i of the index becomes base-4 digit i, or digit 3 - i. */
    static const uint8_t upward[16] = {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85};
    static const uint8_t downward[16] = {0, 64, 16, 80, 4, 68, 20, 84,
                                         1, 65, 17, 81, 5, 69, 21, 85};
    const struct face face = FACE[entry >> LEAF_DISCS];
    const unsigned all_on_c = 85u * face.c, step = face.d - face.c;
    const unsigned row = all_on_c + step * upward[entry & 15];
    const unsigned bit = all_on_c + step * downward[entry >> 4 & 15];
    ((uint8_t *)&set->rows[bit / (8 * WIDTH) * ROW_COUNT + row])[bit / 8 % WIDTH] |=
        (uint8_t)(1u << bit % 8);
}

unsigned VARIANT(fill_leaf)(const uint32_t *seeds, size_t count, uint32_t layers[LEAF_SPAN])
{
    struct set sets[2];
    memset(sets[0].rows, 0, sizeof sets[0].rows);
    UNROLLED
    for (unsigned group = 0; group < PARTS * GROUP; group++) {
        UNROLLED
        for (unsigned f = 0; f < FACES; f++) {
            const size_t other = group / GROUP * GROUP + tile_across(group % GROUP, 2, f);
            sets[0].across[group][f] = sets[0].rows + GROUP * other;
            sets[1].across[group][f] = sets[1].rows + GROUP * other;
        }
    }
    uint32_t total = 0;
    for (unsigned level = 0, sown = 0;; level++) {
        for (; sown < count && seed_level(seeds[sown]) == level; sown++)
            plant(&sets[level % 2], seed_entry(seeds[sown]));
        layers[level] = population(sets[level % 2].rows) - total;
        total += layers[level];
        if (total == 1u << 2 * LEAF_DISCS || level + 1 == LEAF_SPAN)
            return level + 1;
        move_all(&sets[level % 2], &sets[(level + 1) % 2]);
    }
}
