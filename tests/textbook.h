/* The oracle: a serial breadth-first search as a textbook gives it, with a distance for every state
 * and a queue. It shares no code with the product. */
#pragma once

#include <gmp.h>
#include <stdint.h>

enum { TEXTBOOK_MOST_DISCS = 20, TEXTBOOK_UNSEEN = UINT16_MAX };

struct textbook {
    unsigned pegs, discs;
    uint64_t states, power[TEXTBOOK_MOST_DISCS + 1];
    uint16_t *distance;
    uint32_t *queue;
    uint64_t queued;
    uint16_t forbidden[16]; /* for each peg, a bit for each peg that it has no move to */
};

/* For puzzles of up to 2^32 states. */
struct textbook textbook_new(unsigned pegs, unsigned discs);
void textbook_free(struct textbook *book);

unsigned textbook_peg(const struct textbook *book, uint64_t state, unsigned disc);

/* Add one source or more, then search. */
void textbook_add_source(struct textbook *book, uint64_t state);
void textbook_search(struct textbook *book);

/* From the tower on peg 0. */
struct textbook textbook_from_tower(unsigned pegs, unsigned discs);

unsigned textbook_eccentricity(const struct textbook *book);
/* The states at each distance up to the eccentricity. Free it. */
uint64_t *textbook_layers(const struct textbook *book);

/* The number of shortest paths from the source to `goal`. */
void textbook_count(const struct textbook *book, uint64_t goal, mpz_t paths);
