/* Both methods are one BFS from the tower on peg 0. The complete one uses plain codes and runs
 * until a layer is empty. The half-way one leaves out the largest disc, uses orbit codes, drops
 * each state from which the bound says that half-way is too far, and also stops if it gets there.
 */
#include "common.h"
#include "engines/bitset/bitset.h"
#include "engines/bitset/bound.h"
#include "engines/bitset/estimate.h"
#include "engines/bitset/trail.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define NO_CODE UINT64_MAX

struct bitset {
    hanoi_plan plan;
    struct tally *tally;
    struct coding coding;
    struct bound bound;
    struct trail trail;
    bool listing;                  /* the moves, for which it keeps every layer */
    _Atomic uint64_t halfway_code; /* the least that was met */
};

static bool is_halfway_search(const struct bitset *bitset)
{
    return bitset->plan.method == HANOI_METHOD_HALFWAY;
}

static hanoi_status out_of_memory(const struct bitset *bitset, hanoi_error *error)
{
    char what[64];
    snprintf(what, sizeof what, "layer %" PRIu64 " of %u discs", bitset->tally->level,
             bitset->plan.discs);
    return budget_exceeded(&bitset->trail.workspace->budget, what, error);
}

static uint64_t keep_within_bound(void *engine, uint64_t key, uint64_t bits)
{
    struct bitset *bitset = engine;
    const unsigned small_discs = bitset->plan.split.groups * bitset->plan.split.discs;
    struct cursor cursor;
    cursor_init(&cursor, &bitset->coding);
    struct encoder large = {0};
    uint64_t placed = NO_CODE;
    for (uint64_t left = bits; left; left &= left - 1) {
        const uint64_t code = key << 6 | lowest_bit(left);
        cursor_seek(&cursor, &bitset->coding, code);
        if (placed != cursor.from[small_discs].first) {
            placed = cursor.from[small_discs].first;
            large = bound_place_large(&bitset->bound, cursor.peg);
        }
        const uint64_t depth =
            bitset->tally->level + bound_moves(&bitset->bound, large, cursor.peg);
        if (2 * depth + 1 >= bitset->plan.claim)
            bits ^= left & -left;
        else if (!cursor.on[0] && !cursor.on[bitset->coding.pegs - 1]) /* the last to be named */
            keep_least(&bitset->halfway_code, code);
    }
    return bits;
}

/* The path to half-way, the largest disc, and the path undone with the two end pegs swapped. */
static bool list_solution(const struct bitset *bitset)
{
    const size_t depth = trail_length(&bitset->trail) - 1;
    const unsigned goal = bitset->plan.pegs - 1;
    hanoi_move *moves = buffer_extend(&bitset->tally->moves, &bitset->trail.workspace->budget,
                                      (2 * depth + 1) * sizeof *moves);
    if (!moves)
        return false;
    hanoi_move *back = moves + depth + 1;
    trail_walk_back(&bitset->trail, bitset->halfway_code, back);
    memcpy(moves, back, depth * sizeof *moves);
    reverse_moves(moves, depth);
    moves[depth] = (hanoi_move){bitset->coding.discs, 0, goal};
    for (hanoi_move *move = back; move < back + depth; move++) {
        move->from = move->from % goal ? move->from : goal - move->from;
        move->to = move->to % goal ? move->to : goal - move->to;
    }
    return true;
}

/* Takes in the newest layer. */
static hanoi_status count_layer(struct bitset *bitset, hanoi_error *error)
{
    struct tally *tally = bitset->tally;
    const struct coding *coding = &bitset->coding;
    const struct set *layer = trail_last(&bitset->trail);
    if (layer->states &&
        !tally_add(tally, &bitset->trail.workspace->budget, tally->level, layer->states))
        return out_of_memory(bitset, error);
    const uint64_t all_on_last_peg = coding->ways[coding->discs][coding->named] - 1;
    if (!is_halfway_search(bitset) && set_has(layer, all_on_last_peg))
        tally->shortest = tally->level;
    if (bitset->halfway_code != NO_CODE)
        tally->shortest = 2 * tally->level + 1;
    tally->done = !layer->states || bitset->halfway_code != NO_CODE;
    tally->level++;
    if (!bitset->listing)
        trail_forget(&bitset->trail, 2);
    else if (tally->shortest && !list_solution(bitset))
        return out_of_memory(bitset, error);
    return HANOI_OK;
}

static hanoi_status bitset_step(void *engine, hanoi_error *error)
{
    struct bitset *bitset = engine;
    struct bound *bound = &bitset->bound;
    if (is_halfway_search(bitset) && !bound_is_ready(bound)) {
        bound_build_step(bound, bitset->trail.workspace->options.threads);
        bitset->tally->share = (double)bound->settled / (double)bound->size;
        bitset->tally->preparing = !bound_is_ready(bound);
        return HANOI_OK;
    }
    const struct filter filter = {is_halfway_search(bitset) ? keep_within_bound : NULL, bitset};
    return trail_extend(&bitset->trail, filter) ? count_layer(bitset, error)
                                                : out_of_memory(bitset, error);
}

static hanoi_status bitset_open(void *engine, struct search *search, struct workspace *workspace,
                                hanoi_error *error)
{
    struct bitset *bitset = engine;
    const hanoi_plan *plan = &search->plan;
    bitset->plan = *plan;
    bitset->tally = &search->tally;
    bitset->listing = search->listing;
    bitset->trail = (struct trail){.workspace = workspace, .coding = &bitset->coding};
    bitset->halfway_code = NO_CODE;
    const unsigned discs = searched_discs(plan);
    const bool halfway = is_halfway_search(bitset);
    coding_init(&bitset->coding, plan->pegs, discs, halfway ? ORBIT_CODE : PLAIN_CODE);
    if (halfway && !bound_open(&bitset->bound, plan->pegs, discs, plan->split, &workspace->budget))
        return budget_exceeded(&workspace->budget, "the bound's table", error);
    return HANOI_OK;
}

static hanoi_status bitset_start(void *engine, hanoi_error *error)
{
    struct bitset *bitset = engine;
    if (bitset->coding.discs == 0) /* a lone disc is free to move at once */
        bitset->halfway_code = 0;
    return trail_start(&bitset->trail, 0) ? count_layer(bitset, error)
                                          : out_of_memory(bitset, error);
}

/* A checkpoint holds the last two layers, as keys and words in no order. */
static hanoi_status bitset_save(void *engine, struct archive *archive, hanoi_error *error)
{
    (void)error;
    const struct trail *trail = &((struct bitset *)engine)->trail;
    if (!archive)
        return HANOI_OK;
    archive_put(archive, trail_length(trail));
    for (size_t i = 0; i < trail_length(trail); i++) {
        const struct set *layer = trail_layer(trail, i);
        archive_put(archive, layer->words);
        for (const struct word *word = layer->slots; word < layer->slots + layer->size; word++)
            if (word->bits) {
                archive_put(archive, word->key - 1);
                archive_put(archive, word->bits);
            }
    }
    return HANOI_OK;
}

static hanoi_status bitset_load(void *engine, struct archive *archive, hanoi_error *error)
{
    struct bitset *bitset = engine;
    const uint64_t last = bitset->coding.ways[bitset->coding.discs][bitset->coding.named] - 1;
    const uint64_t layers = archive_get(archive, 2);
    if (layers == 0)
        archive_spoil(archive);
    for (uint64_t i = 0; i < layers; i++) {
        const size_t words = archive_get(archive, last / 64 + 1);
        struct set *layer = trail_append(&bitset->trail, words);
        if (!layer)
            return out_of_memory(bitset, error);
        for (; layer->words < words; layer->words++) {
            const uint64_t key = archive_get(archive, last / 64);
            const uint64_t bits = archive_get(archive, ~0ull >> (63 - MIN(63, last - 64 * key)));
            if (!set_insert(layer, set_home(layer, key), key, bits))
                return out_of_memory(bitset, error);
            layer->states += bit_count(bits);
        }
    }
    return HANOI_OK;
}

static void bitset_close(void *engine)
{
    struct bitset *bitset = engine;
    trail_free(&bitset->trail);
    bound_close(&bitset->bound);
}

const struct engine complete_engine = {
    .name = "bitset",
    .id = HANOI_ENGINE_BITSET,
    .methods = 1 << HANOI_METHOD_COMPLETE,
    .capacity = bitset_capacity,
    .capacity_reason = "a state must fit 64 bits",
    .estimate = bitset_estimate,
    .size = sizeof(struct bitset),
    .open = bitset_open,
    .start = bitset_start,
    .step = bitset_step,
    .close = bitset_close,
    .save = bitset_save,
    .load = bitset_load,
};

const struct engine halfway_engine = {
    .name = "bitset",
    .id = HANOI_ENGINE_BITSET,
    .methods = 1 << HANOI_METHOD_HALFWAY,
    .takes_split = true,
    .fit = bitset_fit,
    .is_sound = bitset_is_sound,
    .capacity = bitset_capacity,
    .capacity_reason = "a state must fit 64 bits",
    .estimate = bitset_estimate,
    .size = sizeof(struct bitset),
    .open = bitset_open,
    .start = bitset_start,
    .step = bitset_step,
    .close = bitset_close,
    .save = bitset_save,
    .load = bitset_load,
};
