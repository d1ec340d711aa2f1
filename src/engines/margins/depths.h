/* The depths at which states were met. It may forget a state, but never mistakes one for another.
 *
 * A slot is a key with depth + 1 in place of its low byte, or 0. The rest of the key is hashed to
 * a group of 256 lines, and the low byte picks one of them, so slot and line give the key back. */
#pragma once

#include "engines/simd.h"

enum { LINE_SLOTS = 8, GROUP_LINES = 256, LOW_BYTE = 0xff, MAX_DEPTH = LOW_BYTE - 1 };

struct line {
    uint64_t slots[LINE_SLOTS];
};

struct depths {
    struct line *lines;
    size_t groups;
};

/* Where a key belongs. */
struct place {
    struct line *line;
    uint64_t tag;
};

INLINE uint64_t scatter(uint64_t bits)
{
    bits *= 0x9e3779b97f4a7c15u;
    return (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
}

/* Cuts the keys into `parts`. If that divides the groups, no two parts share a line. */
INLINE size_t part_of(uint64_t key, size_t parts)
{
    return scale_hash(scatter(key >> 8), parts);
}

INLINE size_t line_in_group(uint64_t key)
{
    return (key ^ scatter(key >> 8) >> 24) & LOW_BYTE;
}

/* Also starts to fetch the line. */
INLINE struct place locate(struct depths depths, uint64_t key)
{
    struct line *line =
        &depths.lines[part_of(key, depths.groups) * GROUP_LINES + line_in_group(key)];
    __builtin_prefetch(line);
    return (struct place){line, key & ~(uint64_t)LOW_BYTE};
}

/* The key of a slot in the line with this index. */
INLINE uint64_t key_in_slot(uint64_t slot, size_t line)
{
    const uint64_t tag = slot & ~(uint64_t)LOW_BYTE;
    return tag | ((line ^ line_in_group(tag)) & LOW_BYTE);
}

/* The depth, or UINT_MAX. A key is in at most one slot, and an empty slot adds nothing. */
INLINE unsigned recall(struct place place)
{
    typedef uint64_t slots __attribute__((vector_size(WIDTH), may_alias));
    slots found = {0};
    for (unsigned i = 0; i < sizeof *place.line / WIDTH; i++) {
        const slots rest = ((const slots *)place.line)[i] ^ place.tag;
        found |= rest & (slots)(rest >> 8 == 0);
    }
    uint64_t stored = 0;
    for (unsigned i = 0; i < WIDTH / sizeof stored; i++)
        stored |= found[i];
    return (unsigned)stored - 1;
}

/* Adds a key that is not there. A line runs from new to old, and the oldest falls off its end. */
INLINE void remember(struct place place, unsigned depth)
{
    const struct line old = *place.line;
    memcpy(place.line->slots + 1, old.slots, sizeof old - sizeof *old.slots);
    place.line->slots[0] = place.tag | (depth + 1);
}

/* The same, at the old end, for a dropped state. With slots for 40% of the states met, the search
 * then keeps 1% more states than if it forgot none, and not 7% more (5 pegs, c=7). */
INLINE void remember_briefly(struct place place, unsigned depth)
{
    unsigned end = 0;
    for (unsigned i = 0; i < LINE_SLOTS - 1; i++)
        end += place.line->slots[i] != 0;
    place.line->slots[end] = place.tag | (depth + 1);
}
