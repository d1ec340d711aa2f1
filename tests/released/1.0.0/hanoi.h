/* libhanoi: optimal Tower of Hanoi move counts, found by search and checked against Frame-Stewart.
 *
 * Pegs count from 0, and so do discs, from the smallest. A tower starts on peg 0 and ends on the
 * last peg. A function that fails returns a status and explains it in `error`. The library never
 * prints or exits, though OpenMP and GMP do if they cannot get a thread or memory. Callbacks run on
 * the calling thread, and what they are shown lasts only for the call; one that returns false ends
 * the work with HANOI_STOPPED. Of the pointer arguments, only `user` may be NULL.
 *
 * Zero-initialise the structures that you fill in: zero asks for the default, and `reserved` is
 * room for later releases. */
#ifndef HANOI_H
#define HANOI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HANOI_MAX_DISCS = 20000,   /* in the recurrence and in move lists; searches hold far fewer */
    HANOI_MAX_LIST_PEGS = 255, /* in move lists */
    HANOI_MAX_SEARCH_PEGS = 16,
    HANOI_MAX_THREADS = 1024,
};

typedef enum {
    HANOI_OK,
    HANOI_CHECK_FAILED,
    HANOI_BAD_INPUT,
    HANOI_NO_MEMORY,
    HANOI_IO_ERROR,
    HANOI_STOPPED,
} hanoi_status;

typedef struct {
    char message[512];
} hanoi_error;

/* ---- The recurrence ---- */

typedef bool hanoi_value_fn(void *user, unsigned discs, const char *decimal);

/* Reports the exact Frame-Stewart number of each tower from min_discs to max_discs. */
hanoi_status hanoi_recurrence(unsigned pegs, unsigned min_discs, unsigned max_discs,
                              hanoi_value_fn *on_value, void *user, hanoi_error *error);

/* Whether a proof, and not only a search, shows that Frame-Stewart is optimal here. */
bool hanoi_is_theorem(unsigned pegs, unsigned discs);

/* ---- Move lists ---- */

typedef struct {
    unsigned disc, from, to;
} hanoi_move;

typedef bool hanoi_move_fn(void *user, hanoi_move move);

/* Streams the Frame-Stewart solution of a tower. */
hanoi_status hanoi_tower_moves(unsigned pegs, unsigned discs, hanoi_move_fn *on_move, void *user,
                               hanoi_error *error);

/* `from` and `to` give each disc's peg. */
typedef struct {
    unsigned pegs, discs;
    const uint8_t *from, *to;
} hanoi_puzzle;

/* Plays moves under the rules, with code that the searches do not use. */
typedef struct hanoi_board hanoi_board;

#define HANOI_TOP_DISC (~0u) /* as a move's disc: whichever lies on top */

hanoi_status hanoi_board_new(const hanoi_puzzle *puzzle, hanoi_board **board, hanoi_error *error);
/* An illegal move gives HANOI_CHECK_FAILED and changes nothing. */
hanoi_status hanoi_board_move(hanoi_board *board, hanoi_move move, hanoi_error *error);
/* HANOI_CHECK_FAILED unless every disc is at its goal. */
hanoi_status hanoi_board_check_goal(const hanoi_board *board, hanoi_error *error);
void hanoi_board_free(hanoi_board *board);

/* ---- How searches run ---- */

/* The processes of an MPI job. Without MPI there is one. */
typedef struct {
    unsigned index, count;
    unsigned on_host; /* how many share this machine */
} hanoi_ranks;

/* In a build with MPI, join starts it unless you have, and leave ends it. */
hanoi_ranks hanoi_ranks_join(void);
void hanoi_ranks_leave(void);
/* Every rank calls this, and all get the status and message of the lowest rank that failed. */
hanoi_status hanoi_ranks_agree(hanoi_ranks ranks, hanoi_status status, hanoi_error *error);

typedef enum { HANOI_KERNEL_AUTO, HANOI_KERNEL_PORTABLE, HANOI_KERNEL_AVX2 } hanoi_kernel;

typedef struct {
    unsigned discs;
    bool preparing; /* still building tables; the share is theirs */
    uint64_t level, states, bytes;
    double seconds;             /* in this search */
    double share, seconds_left; /* estimates; 0 if unknown */
} hanoi_progress;

typedef bool hanoi_progress_fn(void *user, const hanoi_progress *progress);

typedef struct {
    unsigned threads; /* default: the CPUs available */
    uint64_t memory;  /* cap in bytes, per rank; default: most of what is free */
    hanoi_kernel kernel;
    hanoi_ranks ranks;              /* to spread hanoi_verify, each passes what it got from join */
    const char *checkpoint;         /* a directory in which hanoi_verify saves and resumes */
    double checkpoint_seconds;      /* between saves */
    hanoi_progress_fn *on_progress; /* after each level; a stop saves the checkpoint first */
    void *progress_user;
    uint64_t reserved[4];
} hanoi_options;

/* Replaces the zeros of threads, memory, kernel and ranks with what a search would use, and
 * lowers threads to what OpenMP grants. */
hanoi_status hanoi_resolve_options(hanoi_options *options, hanoi_error *error);

/* The CPUs that this process may use, after affinity and a container's quota. */
unsigned hanoi_available_cpus(void);

/* ---- Checking towers ---- */

typedef enum { HANOI_METHOD_AUTO, HANOI_METHOD_COMPLETE, HANOI_METHOD_HALFWAY } hanoi_method;
typedef enum { HANOI_ENGINE_AUTO, HANOI_ENGINE_BITSET, HANOI_ENGINE_TILED } hanoi_engine;

/* The half-way bound deals the smallest discs into `groups` groups of `discs` each. */
typedef struct {
    unsigned groups, discs;
} hanoi_split;

typedef struct {
    unsigned pegs, min_discs, max_discs; /* defaults: 4, 1, and none */
    hanoi_method method;
    hanoi_engine engine; /* towers smaller than a tile go to the bitset engine */
    unsigned tile_discs; /* tiled engine: 8 to 14, lowered for towers too small for it */
    hanoi_split split;   /* bitset engine, half-way; lowered likewise */
    uint64_t reserved[4];
} hanoi_request;

/* One search. Fields that do not apply to it are 0. */
typedef struct {
    unsigned pegs, discs;
    hanoi_method method;
    hanoi_engine engine;
    unsigned tile_discs;
    hanoi_split split;
    uint64_t claim;        /* Frame-Stewart's number; a bounded search looks only for fewer moves */
    double bytes, seconds; /* estimates, per rank; a bounded search's bytes are its table alone */
} hanoi_plan;

typedef struct {
    hanoi_plan plan;
    uint64_t shortest;      /* moves in the shortest solution; 0 if a bounded search met none */
    const uint64_t *layers; /* states at each distance; a bounded search counts the orbits kept */
    size_t layer_count;     /* 0 for the tiled half-way search, which counts nothing */
    uint64_t states;
    double seconds; /* summed over resumes */
    unsigned resumes;
    bool restored;       /* an earlier run finished it, and this one read it from the checkpoint */
    uint64_t peak_bytes; /* of the fullest rank */
    uint64_t traffic_bytes; /* sent between ranks */
    uint64_t reserved[4];
} hanoi_search;

typedef struct {
    unsigned pegs, discs;
    uint64_t frame_stewart;
    uint64_t optimal;    /* 0 if a failed check leaves it unknown */
    uint64_t replayed;   /* half-way: moves in the solution that was replayed */
    const char *problem; /* NULL when every check holds */
    uint64_t digest;     /* XXH3 of the results, whatever the route to them */
    hanoi_search searches[2];
    size_t search_count;
    const hanoi_move *shorter; /* half-way: `optimal` moves that beat Frame-Stewart, or NULL */
} hanoi_row;

typedef bool hanoi_plan_fn(void *user, const hanoi_plan *plan);
typedef bool hanoi_row_fn(void *user, const hanoi_row *row);

/* Reports the searches that hanoi_verify would run, or fails as it would before any search. It
 * opens a checkpoint directory as hanoi_verify does, and saves nothing. */
hanoi_status hanoi_dry_run(const hanoi_request *request, const hanoi_options *options,
                           hanoi_plan_fn *on_plan, void *user, hanoi_error *error);

/* Searches each tower in turn and reports its row. If any row has a problem, the rest still run
 * and the result is HANOI_CHECK_FAILED. */
hanoi_status hanoi_verify(const hanoi_request *request, const hanoi_options *options,
                          hanoi_row_fn *on_row, void *user, hanoi_error *error);

/* ---- Shortest paths between any two states ---- */

/* Reports the moves of a shortest solution, which has been replayed. */
hanoi_status hanoi_solve(const hanoi_puzzle *puzzle, const hanoi_options *options,
                         hanoi_move_fn *on_move, void *user, hanoi_error *error);

/* Finds the length of the shortest solutions and their number, in decimal. Free `*solutions`. */
hanoi_status hanoi_count(const hanoi_puzzle *puzzle, const hanoi_options *options, uint64_t *moves,
                         char **solutions, hanoi_error *error);

#ifdef __cplusplus
}
#endif

#endif
