#include "pegs.h"

#include "output/message.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

/* Names stand between commas, or else between spaces, or else each character is one. Returns the
 * length of the name at `*at`, which it moves past leading spaces, and sets where the next is. */
static size_t cut_name(const char *names, const char **at, const char **next)
{
    const char *separator = strchr(names, ',') ? "," : strchr(names, ' ') ? " " : NULL;
    const char *name = *at += strspn(*at, " ");
    size_t length = separator ? strcspn(name, separator) : *name != '\0';
    while (!separator && length && (name[length] & 0xc0) == 0x80)
        length++;
    *next = name + length + (separator && name[length]);
    *next = (*next)[strspn(*next, " ")] ? *next : NULL;
    while (length && name[length - 1] == ' ')
        length--;
    return length;
}

unsigned count_peg_names(const char *names)
{
    unsigned count = 0;
    for (const char *at = names, *next; at; at = next, count++)
        cut_name(names, &at, &next);
    return count;
}

/* What would keep this name from being written and read back, or NULL. */
static const char *flaw_in(const char *name)
{
    json_t *valid = json_string(name);
    json_decref(valid);
    bool has_word = false;
    for (const char *at = name; *at; at++) {
        if (control_length(at) || strchr("\t\"\\", *at))
            return "has a control character, a double quote or a backslash";
        has_word |= is_word_byte(*at & 0xff);
    }
    static const char *const titles[] = {"move", "disc", "from", "to"};
    for (size_t i = 0; i < LENGTH(titles); i++)
        if (strcasecmp(name, titles[i]) == 0)
            return "would read as a column's title in a move list";
    if (has_word && strchr("=+-@", *name))
        return "starts as a formula in a spreadsheet does";
    return !valid ? "is not UTF-8" : !has_word ? "has no letter or digit" : NULL;
}

static hanoi_status read_names(struct pegs *pegs, const char *names, hanoi_error *error)
{
    const char *at = names, *next;
    for (unsigned peg = 0; peg < pegs->count; peg++, at = next) {
        struct phrase *name = &pegs->spelled[peg];
        const size_t length = cut_name(names, &at, &next);
        snprintf(name->text, sizeof name->text, "%.*s", (int)length, at);
        const char *flaw =
            length >= sizeof name->text ? "is longer than 31 bytes" : flaw_in(name->text);
        for (unsigned earlier = 0; earlier < peg && !flaw; earlier++)
            if (strcasecmp(pegs->names[earlier], name->text) == 0)
                flaw = "comes twice, in some case; put commas between long names";
        if (flaw)
            return FAIL(error, HANOI_BAD_INPUT, "--peg-names: name %u, '%s', %s", peg + 1,
                        name->text, flaw);
    }
    return HANOI_OK;
}

hanoi_status pegs_read(struct pegs *pegs, unsigned count, const char *names, hanoi_error *error)
{
    const unsigned given = names ? count_peg_names(names) : count;
    if (given != count || given < 3)
        return FAIL(error, HANOI_BAD_INPUT,
                    "--peg-names gives %u, and needs a name for each of %u pegs, as in 1234 or "
                    "left,middle,right",
                    given, MAX(count, 3));
    if (count > HANOI_MAX_LIST_PEGS)
        return FAIL(error, HANOI_BAD_INPUT, "--pegs %u is past the limit of %d for a move list",
                    count, HANOI_MAX_LIST_PEGS);
    *pegs = (struct pegs){.count = count, .named = names != NULL};
    for (unsigned peg = 0; peg < count; peg++) {
        pegs->names[peg] = pegs->spelled[peg].text;
        pegs->spelled[peg] = peg_name(count, peg);
    }
    return names ? read_names(pegs, names, error) : HANOI_OK;
}

/* Of two names such as T1 and T12, the longer is meant only if the word ends with it. */
static size_t name_at(const struct pegs *pegs, const char *text, unsigned *peg)
{
    size_t longest = 0, matches = 0;
    for (unsigned each = 0; each < pegs->count; each++) {
        const char *name = pegs->names[each];
        if ((*name | 32) != (*text | 32) || strncasecmp(name, text, strlen(name)) != 0)
            continue;
        matches++;
        if (strlen(name) > longest) {
            longest = strlen(name);
            *peg = each;
        }
    }
    return matches > 1 && isalnum((unsigned char)text[longest]) ? 0 : longest;
}

size_t peg_at(const struct pegs *pegs, const char *text, size_t digits, unsigned *peg)
{
    if (pegs->named)
        return name_at(pegs, text, peg);
    if (isalpha((unsigned char)*text)) {
        *peg = (unsigned)(*text | 32) - 'a';
        return 1;
    }
    size_t length = 0;
    for (*peg = 0; length < digits && isdigit((unsigned char)text[length]); length++)
        *peg = 10 * *peg + (unsigned)(text[length] - '0');
    return length;
}
