/* Mail between tiles. A tile pulls from each neighbour, because one stored face can lie across
 * several faces of a symmetric tile. Mail for another rank is copied there once a level, and is
 * then pulled in the same way. */
#include "common.h"
#include "engines/tiled/state.h"
#include "system/parallel.h"

static uint64_t sender_key(uint64_t id, unsigned face)
{
    return id * FACES + face;
}

void exchange_send(struct tiled *tiled, unsigned thread, struct tile *tile, uint64_t level)
{
    for (unsigned left = tile->sending; left; left &= left - 1) {
        const unsigned face = lowest_bit(left);
        const struct link *link = &tile->links[face];
        if (!link->exists || tile_is_local(tiled, link->id))
            continue;
        const struct arrival mail = mail_for(tile_mail(tile, tiled->k, level), face, false);
        const size_t bytes = mail.count * sizeof *mail.masks;
        struct letter *letter = post_parcel(&tiled->letters, thread, tile_owner(tiled, link->id),
                                            sizeof *letter + bytes);
        if (letter) {
            *letter = (struct letter){tile->id, link->id, (uint16_t)face, (uint16_t)mail.count};
            memcpy(letter->masks, mail.masks, bytes);
        }
    }
}

static void file_letters(void *shared, size_t begin, size_t end, unsigned thread)
{
    (void)thread;
    struct tiled *tiled = shared;
    for (size_t i = begin; i < end; i++) {
        struct letter *letter = tiled->letters.parcels[i];
        *directory_claim(&tiled->remote, sender_key(letter->from, letter->face)) = letter;
    }
}

hanoi_status exchange_deliver(struct tiled *tiled, hanoi_error *error)
{
    struct workspace *workspace = tiled->workspace;
    if (workspace->options.ranks.count == 1)
        return HANOI_OK;
    TRY(post_deliver(&tiled->letters, error));
    budget_free(tiled->remote.slots);
    if (directory_new(&tiled->remote, &workspace->budget, tiled->letters.count))
        parallel_for(workspace->options.threads, tiled->letters.count, 1024, file_letters, tiled);
    else
        tiled->exhausted = true;
    return HANOI_OK;
}

struct arrival exchange_arrival(const struct tiled *tiled, const struct link *link, uint64_t level)
{
    if (tile_is_local(tiled, link->id)) {
        struct tile *sender = directory_find(&tiled->tiles, link->id);
        if (sender)
            return mail_for(tile_mail(sender, tiled->k, level), link->face, link->reversed);
    } else if (tiled->remote.slots) {
        const struct letter *letter =
            directory_find(&tiled->remote, sender_key(link->id, link->face));
        if (letter)
            return (struct arrival){letter->masks, letter->count, link->reversed};
    }
    return (struct arrival){0};
}
