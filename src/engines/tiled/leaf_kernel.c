/* A bit-parallel BFS of the 4^8 states of a leaf, which stays in the L1 cache.
 *
 * The pegs of discs 0-3 index 256 rows, so their moves are ORs of whole rows. The pegs of discs 4-7
 * give the bit within a row, 64 p4 + 16 p5 + 4 p6 + p7. Those discs can move only in the rows where
 * discs 0-3 leave two pegs free. Each level takes the set of all states reached so far to the next.
 */
#include "engines/simd.h"
#include "engines/tiled/kernel.h"

enum { ROW_COUNT = 256, ROW_WORDS = 4, WORDS = WIDTH / 8, PARTS = ROW_WORDS / WORDS };

/* A row is one vector or two; each part is moved by the small discs on its own. */
typedef unsigned long long part __attribute__((vector_size(WIDTH), may_alias));
typedef uint16_t shorts __attribute__((vector_size(WIDTH)));
typedef part leaf[PARTS][ROW_COUNT];

/* Disc 0 goes anywhere. Disc 1, unless it lies under disc 0, goes to any peg but disc 0's. */
INLINE void move_discs_0_and_1(const part *restrict in, part *restrict out)
{
    for (unsigned group = 0; group < ROW_COUNT; group += 16, in += 16, out += 16) {
        part disc1[4];
        UNROLLED
        for (unsigned p0 = 0; p0 < 4; p0++)
            disc1[p0] = in[4 * (p0 ^ 1) + p0] | in[4 * (p0 ^ 2) + p0] | in[4 * (p0 ^ 3) + p0];
        UNROLLED
        for (unsigned p1 = 0; p1 < 4; p1++) {
            const part disc0 = in[4 * p1] | in[4 * p1 + 1] | in[4 * p1 + 2] | in[4 * p1 + 3];
            UNROLLED
            for (unsigned p0 = 0; p0 < 4; p0++)
                out[4 * p1 + p0] = disc0 | (disc1[p0] & (p0 == p1 ? 0 : ~0ull));
        }
    }
}

INLINE void swap_rows(const part *restrict in, part *restrict out, size_t x, size_t y)
{
    out[x] |= in[y];
    out[y] |= in[x];
}

INLINE void move_discs_2_and_3(const part *restrict in, part *restrict out, struct face face)
{
    UNROLLED
    for (size_t p3 = 0; p3 < 4; p3++)
        swap_rows(in, out, 64 * p3 + 16ul * face.a, 64 * p3 + 16ul * face.b);
    swap_rows(in, out, 64ul * face.a + 16ul * face.c, 64ul * face.b + 16ul * face.c);
    swap_rows(in, out, 64ul * face.a + 16ul * face.d, 64ul * face.b + 16ul * face.d);
}

INLINE unsigned across(struct face face, unsigned peg)
{
    return peg == face.a ? face.b : peg == face.b ? face.a : peg;
}

/* A bit for each of pegs c and d of the disc that has this stride. */
INLINE uint64_t on_face(struct face face, unsigned stride)
{
    return 1ull << face.c * stride | 1ull << face.d * stride;
}

/* Joins each bit of `low` with the one `shift` above it. */
INLINE part hop(part x, unsigned shift, part low)
{
    const part joined = (x | x >> shift) & low;
    return joined | joined << shift;
}

INLINE void move_discs_4_to_7(leaf in, leaf out, size_t row, struct face face)
{
    const unsigned gap = face.b - face.a;
    UNROLLED
    for (unsigned p = 0; p < PARTS; p++) {
        const part x = in[p][row];
        part disc4, free;
        shorts disc5;
        UNROLLED
        for (unsigned w = 0; w < WORDS; w++) {
            const unsigned p4 = p * WORDS + w, source = across(face, p4);
            disc4[w] = in[source / WORDS][row][source % WORDS];
            free[w] = source == p4 ? ~0ull : 0;
            UNROLLED
            for (unsigned p5 = 0; p5 < 4; p5++)
                disc5[4 * w + p5] = ((shorts)x)[4 * w + (source == p4 ? across(face, p5) : p5)];
        }
        out[p][row] |= disc4 | (part)disc5 |
                       hop(x, 4 * gap, free & on_face(face, 16) * 15 << 4 * face.a) |
                       hop(x, gap, free & on_face(face, 16) * on_face(face, 4) << face.a);
    }
}

INLINE void move_all(leaf in, leaf out)
{
    for (unsigned p = 0; p < PARTS; p++)
        move_discs_0_and_1(in[p], out[p]);
    UNROLLED
    for (unsigned f = 0; f < FACES; f++) {
        const struct face face = FACE[f];
        const size_t lows[4] = {face_state(f, 0, 2), face_state(f, 1, 2), face_state(f, 2, 2),
                                face_state(f, 3, 2)};
        ROLLED /* measured 12% faster than unrolled */
        for (unsigned x = 0; x < 4; x++) {
            const size_t low = lows[x];
            UNROLLED
            for (unsigned p = 0; p < PARTS; p++)
                move_discs_2_and_3(in[p] + low, out[p] + low, face);
            UNROLLED
            for (unsigned y = 0; y < 4; y++)
                move_discs_4_to_7(in, out, low + 16 * lows[y], face);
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

INLINE void plant(leaf reached, uint32_t entry)
{
    /* Bit i of the index becomes base-4 digit i, or digit 3 - i. */
    static const uint8_t upward[16] = {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85};
    static const uint8_t downward[16] = {0, 64, 16, 80, 4, 68, 20, 84,
                                         1, 65, 17, 81, 5, 69, 21, 85};
    const struct face face = FACE[entry >> LEAF_DISCS];
    const unsigned all_on_c = 85u * face.c, step = face.d - face.c;
    const unsigned row = all_on_c + step * upward[entry & 15];
    const unsigned bit = all_on_c + step * downward[entry >> 4 & 15];
    ((uint8_t *)&reached[bit / (8 * WIDTH)][row])[bit / 8 % WIDTH] |= (uint8_t)(1u << bit % 8);
}

unsigned VARIANT(fill_leaf)(const uint32_t *seeds, size_t count, uint32_t layers[LEAF_SPAN])
{
    /* The gap keeps like rows of the two sets from aliasing in the store buffer. */
    struct {
        leaf set;
        part gap[128 / WIDTH];
    } sets[2];
    memset(sets[0].set, 0, sizeof(leaf));
    uint32_t total = 0;
    for (unsigned level = 0, sown = 0;; level++) {
        for (; sown < count && seed_level(seeds[sown]) == level; sown++)
            plant(sets[level % 2].set, seed_entry(seeds[sown]));
        layers[level] = population((const part *)sets[level % 2].set) - total;
        total += layers[level];
        if (total == 1u << 2 * LEAF_DISCS || level + 1 == LEAF_SPAN)
            return level + 1;
        move_all(sets[level % 2].set, sets[(level + 1) % 2].set);
    }
}
