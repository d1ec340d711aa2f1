#include "layout.h"

static const char TOWER_TITLE[] = "The fewest moves for the Tower of Hanoi";
static const char TOWER_COLUMNS[] =
    "pegs,n,frame_stewart,optimal,agree,method,engine,states,eccentricity,widest_layer,seconds,"
    "bitset_seconds,tiled_seconds,peak_bytes,resumes,tile,split,basis,digest,evidence,commit,"
    "replayed,at_least,slope,gain";

const struct layout LAYOUTS[] = {
    {"verify", "halfway", TOWER_TITLE, TOWER_COLUMNS,
     .for_people = "n,frame_stewart,optimal,agree,replayed,states,seconds,engine,basis",
     .for_papers = "n,frame_stewart,optimal,states,seconds,basis"},
    {"verify", "margins", TOWER_TITLE, TOWER_COLUMNS,
     .for_people = "n,frame_stewart,optimal,agree,at_least,replayed,slope,gain,seconds,basis",
     .for_papers = "n,frame_stewart,optimal,at_least,slope,gain,basis"},
    {"verify", NULL, TOWER_TITLE, TOWER_COLUMNS,
     .for_people = "n,frame_stewart,optimal,agree,states,eccentricity,seconds,engine",
     .for_papers = "n,frame_stewart,optimal,states,eccentricity,seconds"},
    {"layers", "farthest", "The farthest states, by a complete search", "distance,state",
     .lines = LINE_PER_FARTHEST},
    {"layers", NULL, "The states at each distance, by a complete search", "distance,states",
     .lines = LINE_PER_LAYER},
    {"recurrence", NULL, "The Frame-Stewart numbers, by their recurrence", "pegs,n,frame_stewart",
     .for_people = "frame_stewart"},
    {"solve", "count", "The number of shortest solutions, by search", "moves,solutions",
     .on_request = "n,pegs,seconds", .n_for_range = true},
    {"solve", "length", "The length of a solution", "moves", .n_for_range = true,
     .on_request = "n,pegs,basis,engine,tile,seconds,peak_bytes,resumes,replayed,digest,evidence,"
                   "commit"},
    {"solve", NULL, "A solution", .for_programs = "move,disc,from,to"},
    {"replay", NULL, "A list of moves",
     .for_programs = "legal,reaches_goal,moves,optimal,first_bad_move,state",
     .on_request = "basis"},
    {"scaling", NULL, "The time of a search at each thread count",
     "threads,runs,median_seconds,speedup,efficiency,karp_flatt,low_seconds,high_seconds,"
     "speedup_low,speedup_high",
     .for_people = "threads,runs,median_seconds,low_seconds,high_seconds,speedup,speedup_low,"
                   "speedup_high,efficiency,karp_flatt",
     .for_papers = "threads,median_seconds,speedup,speedup_low,speedup_high,efficiency",
     .lines = LINE_PER_RUN},
    {"reproduce", NULL, "A record that was run again", "pegs,n,outcome,seconds,engine,tile,split",
     .for_people = "pegs,n,outcome,seconds,engine"},
    {"dry-run", NULL, "The plan of a search",
     "pegs,n,method,engine,tile,split,estimated_bytes,estimated_seconds",
     .for_people = "pegs,n,method,engine,tile,split,estimated_memory,estimated_time",
     .on_request = "estimated_memory,estimated_time"},
    {0},
};

static bool is_selected(const char *option, const json_t *request)
{
    const char *method = text_at(request, "method");
    return !option || flag_at(request, option) || (method && strcmp(method, option) == 0);
}

const struct layout *layout_of(const char *command, const json_t *request)
{
    for (const struct layout *layout = LAYOUTS; command && layout->command; layout++)
        if (strcmp(layout->command, command) == 0 && is_selected(layout->option, request))
            return layout;
    return NULL;
}

struct column_list layout_usual_columns(const struct layout *layout, enum format format,
                                        const json_t *request)
{
    const char *usual = layout->for_programs;
    if (format != FORMAT_CSV && layout->for_people)
        usual = layout->for_people;
    if (format == FORMAT_PAPER && layout->for_papers)
        usual = layout->for_papers;
    const bool in_latex = format == FORMAT_LATEX || format == FORMAT_PAPER;
    const bool with_n =
        (layout->n_for_range && flag_at(request, "range")) || (in_latex && !strchr(usual, ','));
    struct column_list list;
    snprintf(list.text, sizeof list.text, "%s%s", with_n ? "n," : "", usual);
    return list;
}

struct column_list layout_columns(const struct layout *layout)
{
    struct column_list list;
    snprintf(list.text, sizeof list.text, "%s%s%s", layout->for_programs,
             layout->on_request ? "," : "", layout->on_request ? layout->on_request : "");
    return list;
}
