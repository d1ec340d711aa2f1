#include "caption.h"

#include <stdio.h>

static void append(json_t *text, const char *before, const char *words)
{
    json_t *longer = words ? json_sprintf("%s%s%s", json_string_value(text), before, words) : NULL;
    if (longer)
        json_string_set(text, json_string_value(longer));
    json_decref(longer);
}

json_t *caption(const struct layout *layout, const json_t *request, const char *verdict)
{
    json_t *text = json_sprintf("%s (%u pegs", layout->title, number_at(request, "pegs"));
    char discs[16];
    snprintf(discs, sizeof discs, "%u", number_at(request, "max_n"));
    if (number_at(request, "max_n") && number_at(request, "min_n") == number_at(request, "max_n"))
        append(text, "; n = ", discs);
    append(text, "; from ", text_at(request, "from"));
    append(text, " to ", text_at(request, "to"));
    append(text, "; graph of moves: ", text_at(request, "graph"));
    append(text, ")", ".");
    append(text, " ", verdict);
    return text;
}
