/* A file is text, one list of moves, and text. A move is [number] [disc] peg peg, unless keywords
 * or a header give another order. Whatever does not read as a move is text, to the end of its line,
 * and text that borders on the list must not look like a move. */
#include "move_words.h"
#include "settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct value {
    struct token token;
    const char *at;
    size_t depth;         /* of the brackets around it */
    enum kind role, gap;  /* as the words and the punctuation before it say */
    bool awaited, linked; /* it follows a word; it follows an arrow or "to" */
};

/* A move, and enough of what follows to tell where it ends. values[count] is where it stopped. */
struct clause {
    size_t count;
    unsigned kinds;
    struct value values[TO + 2];
};

struct reader {
    struct words words;
    struct titles header;
    size_t depth, width, moves, lists; /* `width` values make a move, where several share a line */
    bool open, doubted;  /* a move would continue the list; it would follow doubtful text */
    bool alone, wrapped; /* the list ends with its bracket or line; an object holds it */
    bool ranked;         /* see find_list */
    struct span span;
    char spans[100], blame[256]; /* the lines of the lists, and the text that may be at fault */
};

/* From the brace or a comma of an object, passes over the members that are no list of moves. Those
 * called "moves" or "results" outrank the others, and set `ranked`. */
static const char *find_list(const struct words *words, const char *at, bool *ranked)
{
    const char *other = NULL;
    while ((*at == '{' || *at == ',') && is_quote(*(at = past_space(at + 1)))) {
        const struct token key = key_at(words, at);
        if (key.kind == LIST && is_any(at[1], "mMrR")) {
            *ranked = true;
            return at + key.length;
        }
        other = key.kind == LIST && !other && !*ranked ? at + key.length : other;
        if (!strncmp(at, "\"version\"", 9) && strtol(at + key.length, NULL, 10) > RECORD_VERSION)
            return at;
        at = field_end(at, ",}");
    }
    return other ? other : at;
}

static bool ends_after_pair(const char *at)
{
    at += strcspn(at, ")]\n");
    return *at == ']' || (*at == ')' && at[1 + strspn(at + 1, " ")] == ']');
}

/* An object with a list, or brackets around brackets; but [[2, 1], [], []] is a state, and
 * [(0, 1)] one move. */
static bool opens_list(const struct reader *reader, const char *at)
{
    if (*at == '{')
        return !reader->depth && is_any(*find_list(&reader->words, at, &(bool){false}), "[\"");
    return *at == '[' && is_any(*past_space(at + 1), "[({]") &&
           !(at[1] == '[' && memmem(at, strnlen(at, 60), "[]", 2)) &&
           (*past_space(at + 1) != '(' || !ends_after_pair(at));
}

/* A remark is one token, and so is a member of an object that is no part of a move. */
static struct token next_token(const struct reader *reader, const struct clause *clause,
                               const char *at)
{
    const struct value *next = &clause->values[clause->count];
    const bool bare = !(clause->kinds & CONTENT), is_key = next->depth && is_quote(*at);
    struct token token = (is_key ? key_at : token_at)(&reader->words, at);
    if (is_key && (token.kind == NO_ROLE || token.kind == LIST))
        return (struct token){.kind = FILLER, .length = (unsigned)(field_end(at, ",}") - at)};
    const char *after = at + token.length;
    const bool between = bare && reader->depth && next->depth == reader->depth;
    if (token.kind == REMARK && (bare || (clause->count > 1 && !next->awaited)) &&
        (between || !isdigit(*after & 0xff))) /* not as in "#1: A B" or "peg # 1" */
        token.length = (unsigned)strcspn(at, "\n");
    if ((next->depth || reader->header.count) && token.kind == VALUE && !strncmp(after, ".0", 2) &&
        !isalnum(after[2] & 0xff))
        token.length += 2; /* JSON and tables may write 1 as 1.0 */
    return token;
}

static void add_token(struct clause *clause, struct token token, const char *at)
{
    struct value *next = &clause->values[clause->count];
    next->awaited |= token.kind <= FILLER;
    next->linked |= token.kind == ARROW || token.kind == TO;
    if (token.kind <= MOVE)
        next->role = token.kind == MOVE ? NO_ROLE : token.kind;
    if (token.kind != VALUE)
        return;
    /* "Move 3: A D" gives the move's number, and "Move 3 from A to D" its disc. */
    if (next->role == STEP || (!next->role && !clause->count && is_any(at[token.length], ":.)")))
        next->role = token.number == NONE ? NO_ROLE : STEP;
    next->token = token, next->at = at;
    clause->values[++clause->count] = (struct value){.depth = next->depth, .gap = TIGHT};
}

/* Stops at the end of the line, or of a bracket within the list, or at what no move has. */
static void read_clause(const struct reader *reader, struct clause *clause)
{
    const char *at = reader->words.at, *cell = at;
    uint64_t extra = reader->words.column == 1 ? reader->header.extra : 0;
    clause->values[0] = (struct value){.depth = reader->depth, .gap = TIGHT};
    clause->count = clause->kinds = 0;
    for (struct token token; clause->count <= TO; at += token.length) {
        while (extra && at >= cell) { /* pass over a table's extra columns */
            const char *end = field_end(cell, reader->header.ends);
            if (extra & 1 && end > past_space(at))
                at = end, clause->kinds |= BIT(FILLER);
            extra = is_any(*end, ",;\t|") ? extra >> 1 : 0;
            cell = end + 1;
        }
        struct value *next = &clause->values[clause->count];
        for (; *at == ' ' || (*at == ',' && !extra); at++) /* the commonest gaps, at once */
            next->gap = MAX(next->gap, *at == ' ' ? SPACE : COMMA);
        const enum kind kind = (token = next_token(reader, clause, at)).kind;
        const size_t inside = next->depth - reader->depth;
        clause->kinds |= BIT(kind);
        next->gap = MAX(next->gap, kind);
        if (BIT(kind) & STRANGE || !*at || (kind == BREAK && !inside) ||
            (kind == CLOSER && reader->depth && inside <= 1) ||
            (kind == OPENER && !(clause->kinds & CONTENT) && !inside && opens_list(reader, at)))
            break;
        next->depth += (size_t)(kind == OPENER) - (kind == CLOSER && inside);
        add_token(clause, token, at);
    }
    clause->values[clause->count].at = at;
}

/* Four values are a move with its number and disc, unless they are plainly two pairs. */
static bool holds_several(const struct reader *reader, const struct clause *clause)
{
    const struct value *value = clause->values;
    const bool letters = value[0].token.number == NONE;
    if (clause->count != 4 || clause->kinds & BIT(DISC) || value[0].role == STEP ||
        letters != (value[3].token.number == NONE))
        return clause->count > 4;
    return letters || reader->width == 2 || (value[1].linked && value[3].linked) ||
           (value[0].depth && value[2].gap >= CLOSER && value[3].depth);
}

/* A move ends at a stronger gap than those within it, or after what can only be its second peg. */
static size_t first_move_width(const struct clause *clause)
{
    enum kind within = TIGHT;
    for (size_t width = 2; width < clause->count; width++) {
        const struct value *last = &clause->values[width - 1];
        const bool whole = last->linked || MIN(last[-1].token.number, last->token.number) == NONE;
        within = MAX(within, last->gap);
        if (!last[1].linked && (last[1].gap > within || (whole && last[1].gap >= last->gap)))
            return width;
    }
    return clause->count;
}

/* Values without a role take the free ones, from the right. Returns the problem, or NULL. */
static const char *read_move(const struct reader *reader, struct clause *clause, size_t width,
                             struct written_move *move)
{
    struct value *values = clause->values;
    const struct token *parts[TO + 1] = {NULL};
    const bool headed = reader->header.count && !(clause->kinds & KEYWORDS);
    if (clause->kinds & STRANGE)
        return "it has a word or sign that no move has; start a remark with '# ', or name the pegs "
               "with --peg-names";
    if (headed ? width != reader->header.count : reader->width && width != reader->width)
        return "it does not have the values of the header, or of the moves before it";
    for (size_t i = 0; i < width; i++) {
        const enum kind role = values[i].role = headed ? reader->header.roles[i] : values[i].role;
        if (width > TO || (role && parts[role]))
            return "it has more values than one move, and nothing shows where each move ends";
        parts[role] = &values[i].token;
    }
    for (size_t role = TO; role >= STEP; role--)
        for (; !parts[role] && width; width--)
            parts[role] = values[width - 1].role ? NULL : &values[width - 1].token;
    if (!parts[FROM] || !parts[TO] || MAX(parts[FROM]->peg, parts[TO]->peg) == NONE)
        return reader->words.list->pegs->named ? "it lacks two of --peg-names"
                                               : "a move needs two pegs";
    *move = (struct written_move){parts[DISC] ? parts[DISC]->number : 0,
                                  peg_of(&reader->words, *parts[FROM]),
                                  peg_of(&reader->words, *parts[TO]), 0};
    if (move->from.numbered != move->to.numbered)
        return "one peg is a letter, and the other a number";
    if ((parts[DISC] && move->disc % NONE == 0) || (parts[STEP] && parts[STEP]->number == NONE))
        return "before the pegs come only the move's number and its disc, 1 for the smallest";
    return NULL;
}

struct text {
    const char *end;
    unsigned kinds, words, values;
    bool pair, sure;     /* it has two pegs in a row, or linked; it starts as only a move does */
    bool heading, label; /* it ends in a colon; it is such as "moves:" or "n =" */
};

/* Text ends with its line, at a list, or as a label. */
static struct text read_text(const struct reader *reader)
{
    struct text text = {0};
    const char *at = reader->words.at;
    bool linked = false;
    for (unsigned pegs = 0; *at && *at != '\n' && !text.label;) {
        if (text.kinds & CONTENT && at[1] != ']' && opens_list(reader, at))
            break;
        const struct token token = token_at(&reader->words, at);
        const enum kind kind = token.kind;
        linked = kind == TO || kind == ARROW || (linked && kind != VALUE);
        pegs = could_be_peg(&reader->words, token) ? pegs + 1 : kind > SIGN || linked ? pegs : 0;
        text.pair |= pegs > 1;
        text.sure |= (text.pair && !(text.kinds & STRANGE)) || (kind == SIGN && *at == '#');
        text.words += kind == PROSE, text.values += kind == VALUE, text.kinds |= BIT(kind);
        text.heading = kind < TIGHT ? kind == LABEL : text.heading;
        text.label = kind == LABEL && at[1] != '>' &&
                     (text.kinds & BIT(LIST) || (*at == '=' && !(text.kinds & KEYWORDS)));
        at += kind == REMARK && at[token.length] == ' ' ? strcspn(at, "\n") : token.length;
    }
    text.end = at;
    return text;
}

/* A heading, a count or a summing-up is not a move; but a move may have a wrong word in it. */
static bool might_be_move(const struct reader *reader, const struct clause *clause,
                          struct text text)
{
    const struct value *first = clause->values;
    if (text.sure || reader->depth || (clause->kinds & BIT(FROM) && clause->kinds & BIT(TO)))
        return true;
    if (text.heading ||
        (text.kinds & (BIT(LIST) | BIT(SUMMARY)) && !(text.pair && text.kinds & BIT(DISC))))
        return false;
    if (text.values == 1 && first->token.number != NONE &&
        !(text.kinds & (KEYWORDS | BIT(SIGN) | BIT(ARROW))))
        return could_be_peg(&reader->words, first->token) && first->role != STEP &&
               text.words <= 1 &&
               (reader->open ? first->token.number != reader->moves : text.words);
    const unsigned slips = reader->header.count || clause->kinds & (KEYWORDS | BIT(VALUE));
    return text.pair ||
           (clause->kinds & (BIT(FROM) | BIT(TO) | BIT(ARROW)) && (clause->count || !text.words)) ||
           (text.values && text.words <= slips);
}

/* False if the text may not be skipped. */
static bool skip_text(struct reader *reader, const struct clause *clause, const char *problem)
{
    struct words *words = &reader->words;
    const struct text text = read_text(reader);
    const char *start = MIN(words->at + strspn(words->at, " \t,"), text.end);
    const char *stop = clause->values[clause->count].at,
               *flaw = clause->kinds & STRANGE ? stop : start;
    const bool runs_on = stop > text.end && !text.label && (clause->count || reader->depth);
    const bool doubted =
        runs_on || ((reader->open || !reader->lists) && might_be_move(reader, clause, text));
    struct span *skipped = &words->list->skipped[reader->lists > 0];
    if (strncasecmp(start, "(move", 5) == 0 ||
        ((clause->kinds & KEYWORDS) == BIT(MOVE) && is_any(*flaw, "dD") && isdigit(flaw[1] & 0xff)))
        problem = "plans are not read, as their moves name what lies beneath a disc";
    const struct place place = place_of(words, flaw);
    if (!skipped->first || runs_on || (doubted && !reader->doubted))
        snprintf(reader->blame, sizeof reader->blame,
                 "line %" PRIu64 ", column %" PRIu64 ": '%.*s' is not a move: %s", place.line,
                 place.column, (int)MIN(text.end - start, 60), start, problem);
    if (runs_on || (doubted && reader->open))
        return false;
    *skipped = (struct span){skipped->first ? skipped->first : words->line, words->line};
    reader->doubted = doubted, reader->alone |= text.label;
    reader->open = reader->wrapped = false, reader->depth = 0;
    words_pass(words, text.end);
    return true;
}

static void end_span(struct reader *reader)
{
    const size_t used = strlen(reader->spans);
    if (used < sizeof reader->spans / 2)
        snprintf(reader->spans + used, sizeof reader->spans - used, "%s%" PRIu64 " to %" PRIu64,
                 used ? ", " : "", reader->span.first, reader->span.last);
}

/* Reads a move, some text, or only punctuation. False if reading must stop. */
static bool read_next(struct reader *reader)
{
    struct words *words = &reader->words;
    struct clause clause;
    struct written_move move;
    read_clause(reader, &clause);
    const size_t width = holds_several(reader, &clause) ? first_move_width(&clause) : clause.count;
    const struct value *stop = &clause.values[width - (width < clause.count)];
    if (clause.kinds & CONTENT) {
        const char *problem = read_move(reader, &clause, width, &move);
        if (problem || reader->doubted)
            return problem && skip_text(reader, &clause, problem);
        if (!reader->open && reader->lists++)
            end_span(reader);
        move.line = reader->width || width < clause.count ? place_of(words, clause.values->at).line
                                                          : words->line;
        reader->span = (struct span){reader->open ? reader->span.first : move.line, move.line};
        reader->open = true, reader->moves++;
        reader->width = width < clause.count ? width : reader->width;
        words->list->on_move(words->list->user, &move);
    }
    reader->depth = stop->depth;
    words_pass(words, stop->at + stop->token.length + (*stop->at == '\n' && !reader->alone));
    return true;
}

/* At the brace of an object that holds a list, or after that list: goes on to a list or the end. */
static bool read_wrapper(struct reader *reader)
{
    struct words *words = &reader->words;
    reader->ranked &= *words->at != '{';
    words_pass(words, find_list(words, past_space(words->at), &reader->ranked));
    if (!is_any(*words->at, "[}")) {
        snprintf(reader->blame, sizeof reader->blame, "line %" PRIu64 ": %s", words->line,
                 *words->at == '"' ? "this record is from a newer release"
                                   : "this JSON is cut short, or not valid");
        return false;
    }
    reader->wrapped = *words->at == '[';
    reader->depth = reader->wrapped ? 2 : 0;
    reader->alone = true, reader->open = reader->doubted = false;
    words_pass(words, words->at + 1);
    return true;
}

/* Reads what stands between moves, or else a move. False if reading must stop. */
static bool read_on(struct reader *reader)
{
    struct words *words = &reader->words;
    const char byte = *words->at;
    const bool opens = opens_list(reader, words->at), outside = !reader->depth;
    if ((opens && byte == '{') || (reader->wrapped && reader->depth == 1))
        return read_wrapper(reader);
    if (outside && !reader->lists && !opens && words->column == 1 &&
        read_header(words, &reader->header)) {
        reader->doubted = false;
        return true;
    }
    if (!opens && byte != '\n' && (outside || !is_any(byte, ")]}")))
        return read_next(reader);
    if (outside && (opens || reader->alone)) /* a list starts, or its line ends */
        reader->alone = opens, reader->open = false, reader->doubted &= !opens;
    reader->depth += (size_t)opens - is_any(byte, ")]}");
    words_pass(words, words->at + 1);
    return true;
}

hanoi_status read_move_list(struct move_list *list, hanoi_error *error)
{
    struct reader reader = {0};
    bool sound = true;
    for (words_begin(&reader.words, list); sound && *reader.words.at;)
        sound = read_on(&reader);
    end_span(&reader);
    const bool parted = list->skipped[1].first,
               only_text = !reader.lists && !reader.header.count && list->skipped[0].first;
    if (sound && reader.depth && reader.alone)
        return input_malformed(&list->input, reader.words.line, "the list is cut short", error);
    if (sound && reader.lists > 1)
        return FAIL(error, HANOI_BAD_INPUT, "%s holds %zu lists, on lines %s; keep one%s%s",
                    list->input.name, reader.lists, reader.spans, parted ? ", or mend " : "",
                    parted ? reader.blame : "");
    if (!sound || reader.doubted || only_text)
        return FAIL(error, HANOI_BAD_INPUT, "%s, %s", list->input.name, reader.blame);
    return HANOI_OK;
}
