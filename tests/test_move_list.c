/* Writes seeded lists in many styles, and reads them back, whole and damaged. */
#include "input/move_list.h"
#include "support.h"

#include <ctype.h>

enum { MOST_MOVES = 1 << 18, PEGS = 4 };

/* In a move's pattern, N is its number, D its disc, and F and T its pegs. */
static const struct style {
    const char *before, *move, *between, *after;
} STYLES[] = {
    {"", "F T", "\n", "\n"},
    {"40\n", "F\tT", "\n\n", "\nfinished after 40 steps"},
    {"", "F->T", ", ", ""},
    {"", "F → T", " ", ""},
    {"", "F-T", " ", "\n"},
    {"solution: ", "F to T", "; ", "."},
    {"", "D,F,T", ";", ""},
    {"```\n", "N,D,F,T", "\n", "\n```\n"},
    {"", "N. F => T", "\n", ""},
    {"", "N) F to T  # disk D leaves F", "\n", ""},
    {"the tower, in 40 moves\n", "step N: move disk D from peg F to peg T.", "\n", ""},
    {"", "move disk D from F to T.", " ", ""},
    {"", "* **onto** T, from F (ring #D)", "\n// and then\n", ""},
    {"", "(F, T)", " ", ""},
    {"moves = [", "[D,F,T]", ",", "]"},
    {"<answer>\nmoves = [\n", "    [D, \"F\", \"T\"],  # move N", "\n", "\n]\n</answer>"},
    {"[", "('F', 'T')", ", ", "]"},
    {"[\n", "  \"F->T\"", ",\n", "\n]"},
    {"[\n", "[\nD,\n\"F\",\n\"T\"\n]", ",\n", "\n]\n"},
    {"[", "move(disk=D, src=F, dst=T)", ", ", "]"},
    {"", "{\"from\": \"F\", \"to\": \"T\", \"move\": N}", "\n", "\n"},
    {"{\"to\": [3, 3], \"moves\": [", "{\"to_peg\":\"T\",\"x\":[[1],[],\"]\"],\"from_peg\":\"F\"}",
     ",\n", "],\n\"note\": \"from 0 to 3\"}"},
    {"target;disk_id;source\n", "T;D;F", "\n", "\n"},
    {",from,note,to,disc\n", "N,F,\"1, 2\",T,D", "\n", "\n,,,,\n"},
    {"| step | from | to | state |\n|---|---|---|---|\n", "| N | F | T | 3 2 1 |", "\n", ""},
};

static const struct naming {
    const char *option, *pegs[PEGS];
} NAMINGS[] = {
    {NULL, {"A", "B", "C", "D"}},
    {NULL, {"0", "1", "2", "3"}},
    {"4321", {"4", "3", "2", "1"}},
    {"left,mid left,T1,T12", {"left", "mid left", "T1", "T12"}},
    {"甲乙丙丁", {"甲", "乙", "丙", "丁"}},
};

struct moves {
    size_t count;
    hanoi_move each[MOST_MOVES];
};

static struct moves written, got;
static char *text;
static size_t size;

static void draw_moves(uint64_t *seed, size_t count)
{
    written.count = count;
    for (hanoi_move *move = written.each; move < written.each + count; move++) {
        move->disc = 1 + next_random(seed, 12);
        move->from = next_random(seed, PEGS);
        move->to = (move->from + 1 + next_random(seed, PEGS - 1)) % PEGS;
    }
}

/* The move at `damaged`, if there is one, has `damage` for its second peg. */
static void write_moves(const struct style *style, const struct naming *naming, size_t damaged,
                        const char *damage)
{
    free(text);
    FILE *file = open_memstream(&text, &size);
    fputs(style->before, file);
    for (size_t i = 0; i < written.count; i++) {
        const hanoi_move move = written.each[i];
        fputs(i ? style->between : "", file);
        for (const char *at = style->move; *at; at++)
            switch (*at) {
            case 'N': fprintf(file, "%zu", i + 1); break;
            case 'D': fprintf(file, "%u", move.disc); break;
            case 'F': fputs(naming->pegs[move.from], file); break;
            case 'T': fputs(i == damaged ? damage : naming->pegs[move.to], file); break;
            default: fputc(*at, file);
            }
    }
    fputs(style->after, file);
    fclose(file);
}

static void keep_move(void *user, const struct written_move *move)
{
    (void)user;
    got.each[got.count++ % MOST_MOVES] = (hanoi_move){move->disc, move->from.index, move->to.index};
}

static hanoi_status read_moves(const struct naming *naming, hanoi_error *error)
{
    static struct pegs pegs;
    assert_ok(pegs_read(&pegs, PEGS, naming->option, error));
    struct move_list list = {{fmemopen(text, size, "r"), "list", 1}, &pegs, keep_move};
    got.count = 0;
    *error->message = '\0';
    return input_close(&list.input, read_move_list(&list, error), error);
}

static size_t first_difference(const struct style *style)
{
    const bool discs = strchr(style->move, 'D') && !strstr(style->move, "# disk D");
    size_t i = 0;
    while (i < got.count && i < written.count && got.each[i].from == written.each[i].from &&
           got.each[i].to == written.each[i].to &&
           got.each[i].disc == (discs ? written.each[i].disc : 0))
        i++;
    return i;
}

static void assert_reads_back(const struct style *style, const struct naming *naming)
{
    hanoi_error error;
    if (read_moves(naming, &error) || got.count != written.count ||
        first_difference(style) < got.count)
        fail_msg("%.300s\nwas misread: %s", text, error.message);
}

#define EACH_FORM(style, naming)                                                                   \
    for (const struct style *(style) = STYLES; (style) < STYLES + LENGTH(STYLES); (style)++)       \
        for (const struct naming *(naming) = NAMINGS; (naming) < NAMINGS + LENGTH(NAMINGS);        \
             (naming)++)

TEST(every_style_reads_back_in_either_case)
{
    uint64_t seed = 1;
    EACH_FORM(style, naming)
    {
        for (size_t count = 3; count <= 40; count += count < 6 ? 1 : 17) {
            draw_moves(&seed, count);
            write_moves(style, naming, SIZE_MAX, NULL);
            assert_reads_back(style, naming);
            for (char *at = text; *at; at++)
                *at = (char)toupper((unsigned char)*at);
            assert_reads_back(style, naming);
        }
    }
}

TEST(lists_longer_than_the_window_read_back)
{
    uint64_t seed = 2;
    const struct style *const styles[] = {&STYLES[11], &STYLES[15], &STYLES[21], &STYLES[24]};
    for (size_t i = 0; i < LENGTH(styles); i++) {
        draw_moves(&seed, (5u << 19) / strlen(styles[i]->move));
        write_moves(styles[i], &NAMINGS[i], SIZE_MAX, NULL);
        assert_reads_back(styles[i], &NAMINGS[i]);
    }
}

TEST(one_changed_peg_shows_in_every_style)
{
    uint64_t seed = 3;
    hanoi_error error;
    EACH_FORM(style, naming)
    {
        draw_moves(&seed, 20);
        const size_t changed = next_random(&seed, 20);
        write_moves(style, naming, changed, naming->pegs[(written.each[changed].to + 1) % PEGS]);
        assert_ok(read_moves(naming, &error));
        assert_int_equal(first_difference(style), changed);
    }
}

TEST(one_unreadable_peg_is_refused_in_every_style_at_either_end_or_between)
{
    static const char *const damages[] = {"?", "oops", "#N/A", "2x", "1.5"};
    uint64_t seed = 4;
    hanoi_error error;
    EACH_FORM(style, naming)
    {
        draw_moves(&seed, 21);
        for (size_t damaged = 0; damaged < 21; damaged += 10)
            for (size_t i = 0; i < LENGTH(damages); i++) {
                write_moves(style, naming, damaged, damages[i]);
                if (read_moves(naming, &error) != HANOI_BAD_INPUT)
                    fail_msg("%s\nwas read", text);
                assert_mentions(error.message, ", column ");
            }
    }
}

/* HANOI_FUZZ_ROUNDS asks for a longer run. The sanitizers are its main judges. */
TEST(mangled_lists_are_read_or_refused_with_a_place)
{
    static const char bytes[] = "[]{}()\"'\\:,;|#/=>-.\n\r\t 019ADato\xe2\xc2\x86";
    const char *rounds = getenv("HANOI_FUZZ_ROUNDS");
    uint64_t seed = 5;
    for (long round = rounds ? strtol(rounds, NULL, 10) : 10000; round > 0; round--) {
        const struct naming *naming = &NAMINGS[next_random(&seed, LENGTH(NAMINGS))];
        draw_moves(&seed, 1 + next_random(&seed, 5));
        write_moves(&STYLES[next_random(&seed, LENGTH(STYLES))], naming, SIZE_MAX, NULL);
        for (unsigned edits = 1 + next_random(&seed, 8); edits > 0; edits--) {
            const size_t at = next_random(&seed, (unsigned)size),
                         from = next_random(&seed, (unsigned)size);
            switch (next_random(&seed, 8)) {
            case 0: size = at + 1; break;
            case 1: text[at] = (char)next_random(&seed, 256); break;
            case 2: memmove(text + at, text + from, size - MAX(at, from)); break;
            default: text[at] = bytes[next_random(&seed, sizeof bytes)];
            }
        }
        hanoi_error error;
        const hanoi_status status = read_moves(naming, &error);
        assert_true(status == HANOI_OK ||
                    (status == HANOI_BAD_INPUT && strstr(error.message, "line")));
        assert_true(got.count <= size / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_reads_back_in_either_case),
        cmocka_unit_test(lists_longer_than_the_window_read_back),
        cmocka_unit_test(one_changed_peg_shows_in_every_style),
        cmocka_unit_test(one_unreadable_peg_is_refused_in_every_style_at_either_end_or_between),
        cmocka_unit_test(mangled_lists_are_read_or_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
