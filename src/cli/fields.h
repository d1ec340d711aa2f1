/* The fields of a record's objects. One that is missing, or of another type, reads as 0 or NULL. */
#pragma once

#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Counts of moves, states and solutions can pass 2^53, so JSON carries them all as strings. */
static inline json_t *json_count(uint64_t count)
{
    return json_sprintf("%" PRIu64, count);
}

static inline uint64_t count_of(const json_t *value)
{
    const char *digits = json_string_value(value);
    return digits && !digits[strspn(digits, "0123456789")] ? strtoull(digits, NULL, 10) : 0;
}

static inline uint64_t count_at(const json_t *object, const char *key)
{
    return count_of(json_object_get(object, key));
}

/* Some tools write 4 as 4.0. */
static inline unsigned number_at(const json_t *object, const char *key)
{
    const double value = json_number_value(json_object_get(object, key));
    return value >= 0 && value <= INT_MAX && value == floor(value) ? (unsigned)value : 0;
}

static inline const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static inline bool same_value(const json_t *x, const json_t *y)
{
    if (json_is_number(x) && json_is_number(y))
        return json_number_value(x) == json_number_value(y);
    return x == y || json_equal(x, y);
}
