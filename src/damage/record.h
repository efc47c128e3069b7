// The damage of one body as portable bytes. All numbers are little-endian.
//
//   "KPD", version            4 bytes
//   build                     4   a hash of the body's shapes, and of its parts' shapes and pins
//   parts, dents              1 + 1
//   length unit, depth unit   1 + 1   as powers of two, from 2^-20 m
//   imprints, lost wheels     3 + 4   a bit for each dent and for each wheel; not in version 1
//   each part                 1   state (2 bits), hidden, breakable, mended, pin (3 bits)
//   each round dent           15  point (3 x 2), direction (3 x 1), depth, radius, spread (2 each)
//   or imprint                19  point (3 x 2), direction and slant (4 x 12 bits), depth (2), its
//                                 own share of that (1), half sides (2 x 2)
//   check                     4   a hash of all before it
#ifndef KPI_DAMAGE_RECORD_H
#define KPI_DAMAGE_RECORD_H

#include "damage/damage.h"

struct kpi_part_entry {
    uint32_t state;
    uint32_t pin;
    bool hidden;
    bool breakable;
    bool mended;
};

struct kpi_damage_record {
    uint32_t dent_count;
    uint32_t lost_wheels;
    struct kpi_dent dents[KPI_MOST_DENTS]; // Zero beyond the count.
    struct kpi_part_entry parts[KP_MAX_PARTS];
};

// A hash of a shape's kind, size and place. Those of several shapes are summed, in any order.
uint32_t kpi_build_of_shape(const struct kpi_scene *scene, uint32_t shape);

// Returns the length. `bytes` has room for KP_MAX_DAMAGE_RECORD.
uint32_t kpi_record_write(const struct kpi_damage *damage, uint32_t index, uint8_t *bytes);

// Fails unless the bytes are a whole record, made for an owner like this one.
kp_result kpi_record_read(const struct kpi_damage *damage, uint32_t index, const uint8_t *bytes,
                          uint32_t length, struct kpi_damage_record *out, kp_error *error);

#endif
