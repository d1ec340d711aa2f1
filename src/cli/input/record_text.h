/* The text of a record, parsed a value at a time so that no file can take much memory. */
#pragma once

#include "record.h"

/* Fills in the record's name, its JSON, and its moves, which stay out of the JSON. */
hanoi_status record_parse(struct record *record, const char *path, hanoi_error *error);
