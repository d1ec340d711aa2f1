#include "record_text.h"

#include "common.h"
#include "input.h"

/* Jansson takes about 80 bytes for a value, and 300 for an object. The layers of 22 discs on 3
 * pegs, and of all smaller towers, are 8.4 million values. */
enum { MOST_BYTES = 256 << 20, MOST_VALUES = 10000000, MOST_CONTAINERS = 200000 };

struct parser {
    struct input input;
    char *text; /* of the value in hand */
    size_t length, room;
    size_t bytes, values, containers; /* so far */
    struct stored_moves *moves;
    hanoi_error *error;
};

static hanoi_status refuse(struct parser *parser, uint64_t line, const char *problem)
{
    const bool cut = feof(parser->input.file);
    return FAIL(parser->error, HANOI_BAD_INPUT, "%s is %s: line %" PRIu64 ": %s",
                parser->input.name, cut ? "cut short" : "not a record", line,
                cut ? "it ends there" : problem);
}

/* Takes the next byte after white space, if it is this one. */
static bool accept(struct parser *parser, int byte)
{
    return input_peek(&parser->input) == byte && input_get(&parser->input) == byte;
}

static hanoi_status keep_byte(struct parser *parser, int byte)
{
    if (++parser->bytes > MOST_BYTES || parser->values > MOST_VALUES ||
        parser->containers > MOST_CONTAINERS)
        return FAIL(parser->error, HANOI_BAD_INPUT,
                    "%s is past the limits for a record: 256 MiB, with %d values and %d lists or "
                    "objects beside its moves",
                    parser->input.name, MOST_VALUES, MOST_CONTAINERS);
    if (parser->length == parser->room) {
        char *text = realloc(parser->text, parser->room = 2 * parser->room + 256);
        if (!text)
            return FAIL(parser->error, HANOI_NO_MEMORY, "out of memory for the record");
        parser->text = text;
    }
    parser->text[parser->length++] = (char)byte;
    return HANOI_OK;
}

/* Finds where a key or a value ends, and leaves the rest to Jansson. */
static hanoi_status parse_value(struct parser *parser, json_t **value)
{
    const uint64_t line = parser->input.line;
    bool quoted = false, escaped = false;
    int byte, depth = 0;
    for (parser->length = 0; (byte = input_get(&parser->input)) != EOF;) {
        if (!quoted) {
            const bool opens = byte == '[' || byte == '{', closes = byte == ']' || byte == '}';
            const bool separates = byte == ',' || byte == ':';
            if (depth == 0 && (closes || separates))
                break;
            depth += opens - closes;
            parser->containers += opens;
            parser->values += separates;
        }
        quoted ^= byte == '"' && !escaped;
        escaped = quoted && byte == '\\' && !escaped;
        TRY(keep_byte(parser, byte));
    }
    input_unget(&parser->input, byte);
    parser->values++;
    json_error_t problem;
    *value = json_loadb(parser->length ? parser->text : "", parser->length,
                        JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &problem);
    return *value ? HANOI_OK : refuse(parser, line + (uint64_t)problem.line - 1, problem.text);
}

/* HANOI_MAX_LIST_PEGS if it is no name, or one too many. */
static size_t peg_index(struct stored_moves *moves, const char *name)
{
    const size_t known = json_object_size(moves->index);
    const json_t *index = name ? json_object_get(moves->index, name) : NULL;
    if (index)
        return (size_t)json_integer_value(index);
    if (!name || known == HANOI_MAX_LIST_PEGS)
        return HANOI_MAX_LIST_PEGS;
    json_object_set_new(moves->index, name, json_integer((json_int_t)known));
    moves->names[known] = json_object_iter_key(json_object_iter_at(moves->index, name));
    return known;
}

static hanoi_status pack_move(struct parser *parser, const json_t *move)
{
    struct stored_moves *moves = parser->moves;
    const unsigned disc = number_at(move, "disc") - 1;
    const size_t from = peg_index(moves, text_at(move, "from"));
    const size_t to = peg_index(moves, text_at(move, "to"));
    if (number_at(move, "move") != moves->count + 1 || disc >= HANOI_MAX_DISCS ||
        MAX(from, to) == HANOI_MAX_LIST_PEGS)
        return FAIL(parser->error, HANOI_BAD_INPUT,
                    "%s is damaged: line %" PRIu64 " should hold move %zu, its disc and its pegs",
                    parser->input.name, parser->input.line, moves->count + 1);
    if (powerof2(moves->count)) {
        void *each = reallocarray(moves->each, 2 * moves->count + 1, sizeof *moves->each);
        if (!each)
            return FAIL(parser->error, HANOI_NO_MEMORY, "out of memory for the record");
        moves->each = each;
    }
    moves->each[moves->count++] = (struct stored_move){(uint16_t)disc, (uint8_t)from, (uint8_t)to};
    return HANOI_OK;
}

/* After the opening bracket. */
static hanoi_status parse_results(struct parser *parser, json_t *results)
{
    if (accept(parser, ']'))
        return HANOI_OK;
    do {
        const size_t values = parser->values, containers = parser->containers;
        json_t *result;
        TRY(parse_value(parser, &result));
        if (!json_object_get(result, "move")) {
            json_array_append_new(results, result);
            continue;
        }
        const hanoi_status status = pack_move(parser, result);
        json_decref(result);
        TRY(status);
        parser->values = values;
        parser->containers = containers;
    } while (accept(parser, ','));
    return accept(parser, ']') ? HANOI_OK : refuse(parser, parser->input.line, "']' expected");
}

static hanoi_status parse_member(struct parser *parser, json_t *object, const char *key)
{
    if (!key || json_object_get(object, key) || !accept(parser, ':'))
        return refuse(parser, parser->input.line, "a new key and ':' expected");
    json_t *value;
    const bool results = strcmp(key, "results") == 0 && accept(parser, '[');
    if (results)
        value = json_array();
    else
        TRY(parse_value(parser, &value));
    json_object_set_new(object, key, value);
    return results ? parse_results(parser, value) : HANOI_OK;
}

static hanoi_status parse_record(struct parser *parser, json_t *object)
{
    if (!accept(parser, '{'))
        return FAIL(parser->error, HANOI_BAD_INPUT, "%s is not a record: %s", parser->input.name,
                    feof(parser->input.file) ? "it is empty" : "make one with --format json");
    do {
        json_t *key;
        TRY(parse_value(parser, &key));
        const hanoi_status status = parse_member(parser, object, json_string_value(key));
        json_decref(key);
        TRY(status);
    } while (accept(parser, ','));
    if (!accept(parser, '}'))
        return refuse(parser, parser->input.line, "'}' expected");
    return input_peek(&parser->input) == EOF
               ? HANOI_OK
               : refuse(parser, parser->input.line, "text follows its end");
}

hanoi_status record_parse(struct record *record, const char *path, hanoi_error *error)
{
    struct parser parser = {.moves = &record->moves, .error = error};
    TRY(input_open(&parser.input, path, error));
    record->name = parser.input.name;
    record->json = json_object();
    record->moves.index = json_object();
    const hanoi_status status = parse_record(&parser, record->json);
    free(parser.text);
    return input_close(&parser.input, status, error);
}
