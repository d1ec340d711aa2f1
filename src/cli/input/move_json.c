/* Move lists in JSON. Jansson reads one value at a time, so a list of any length needs no memory
 * and each move has a line number; this file reads only the brackets and commas between values. */
#include "move_list.h"
#include "output/message.h"
#include "settings.h"

#include <jansson.h>
#include <string.h>

enum { LONGEST_VALUE = 1 << 20 };

struct feed {
    struct input *input;
    size_t fed;
    int last;
};

static size_t feed_byte(void *buffer, size_t room, void *user)
{
    (void)room;
    struct feed *feed = user;
    feed->last = feed->fed++ < LONGEST_VALUE ? input_get(feed->input) : EOF;
    *(char *)buffer = (char)feed->last;
    return feed->last != EOF;
}

static hanoi_status read_value(struct input *input, json_t **value, hanoi_error *error)
{
    struct feed feed = {input, 0, EOF};
    json_error_t problem;
    *value = json_load_callback(feed_byte, &feed,
                                JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES,
                                &problem);
    if (!*value)
        return input_malformed(
            input, input->line,
            feed.fed > LONGEST_VALUE ? "a value has at most 1 MiB" : problem.text, error);
    /* Only the byte after it shows where a number or a literal ends. */
    if (!json_is_array(*value) && !json_is_object(*value) && !json_is_string(*value))
        input_unget(input, feed.last);
    return HANOI_OK;
}

static bool accept(struct input *input, int sign)
{
    return input_peek(input) == sign && input_get(input) == sign;
}

static hanoi_status expect(struct input *input, int sign, hanoi_error *error)
{
    if (accept(input, sign))
        return HANOI_OK;
    return input_malformed(
        input, input->line,
        input_peek(input) == EOF ? "the JSON is cut short" : "this is not valid JSON", error);
}

/* A move is [from, to], [disc, from, to], or an object with such keys. */
static const char *take_json_move(struct move_list *list, json_t *move, uint64_t line)
{
    const json_t *parts[ROLES + 1] = {NULL};
    const size_t size = json_array_size(move);
    if (!json_is_object(move) && size != 2 && size != 3)
        return "a move is [disc, from, to] or [from, to]";
    for (size_t i = 0; i < size; i++)
        parts[ROLES - size + i] = json_array_get(move, i);
    const char *key;
    json_t *value;
    json_object_foreach(move, key, value) parts[role_named(key)] = value;

    struct phrase numbers[ROLES];
    const char *words[ROLES];
    for (size_t role = 0; role < ROLES; role++) {
        words[role] = json_string_value(parts[role]);
        if (parts[role] && !words[role]) {
            snprintf(numbers[role].text, sizeof numbers[role].text, "%.17g",
                     json_is_number(parts[role]) ? json_number_value(parts[role]) : -1);
            words[role] = numbers[role].text;
        }
    }
    return take_move(list, words, line);
}

/* The opening bracket has been read. */
static hanoi_status read_array(struct move_list *list, hanoi_error *error)
{
    struct input *input = &list->input;
    if (accept(input, ']'))
        return HANOI_OK;
    do {
        input_peek(input);
        const uint64_t line = input->line;
        json_t *move;
        TRY(read_value(input, &move, error));
        const char *problem = take_json_move(list, move, line);
        json_decref(move);
        if (problem)
            return input_malformed(input, line, problem, error);
    } while (accept(input, ','));
    return expect(input, ']', error);
}

static hanoi_status read_member(struct move_list *list, unsigned *lists, hanoi_error *error)
{
    struct input *input = &list->input;
    json_t *value;
    TRY(read_value(input, &value, error));
    const int key =
        name_index((const char *[]){"results", "moves", "version", NULL}, json_string_value(value));
    json_decref(value);
    TRY(expect(input, ':', error));
    if ((key == 0 || key == 1) && accept(input, '[')) {
        ++*lists;
        return read_array(list, error);
    }
    TRY(read_value(input, &value, error));
    const bool newer = key == 2 && json_integer_value(value) > RECORD_VERSION;
    json_decref(value);
    return newer ? input_malformed(input, input->line, "this record is from a newer release", error)
                 : HANOI_OK;
}

/* The opening brace has been read. */
static hanoi_status read_object(struct move_list *list, hanoi_error *error)
{
    unsigned lists = 0;
    do
        TRY(read_member(list, &lists, error));
    while (accept(&list->input, ','));
    TRY(expect(&list->input, '}', error));
    return lists == 1
               ? HANOI_OK
               : input_malformed(&list->input, list->input.line,
                                 "the JSON needs one list, under \"results\" or \"moves\"", error);
}

hanoi_status read_move_list(struct move_list *list, hanoi_error *error)
{
    struct input *input = &list->input;
    if (accept(input, '{')) {
        TRY(read_object(list, error));
    } else if (!accept(input, '[')) {
        return read_text_moves(list, "", error);
    } else {
        const int next = input_peek(input);
        if (next != '[' && next != '{' && next != ']' && next != EOF)
            return read_text_moves(list, "[", error); /* such as [0, 3] on each line */
        TRY(read_array(list, error));
    }
    return input_peek(input) == EOF
               ? HANOI_OK
               : input_malformed(input, input->line, "text follows the JSON", error);
}
