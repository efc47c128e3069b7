// The faces of faces.h, a wheel to a lane.
#ifndef KPI_VEHICLE_CONTACT_SET_FACES_H
#define KPI_VEHICLE_CONTACT_SET_FACES_H

#include "vehicle/contact/faces.h"
#include "vehicle/contact/single_plane.h"
#include "vehicle/wheel_block.h"

struct face_lanes {
    KPI_FACE(lanes, lanes3)
    lanes grip;
    lanes rolling;
    uint32_t shapes[KPI_WIDTH];
    uint32_t materials[KPI_WIDTH];
};

_Static_assert(sizeof(struct face_lanes) == KPI_FACE_ROWS * sizeof(lanes), "see kpi_face_add()");

// In it, a tire can meet nothing but its faces.
struct ball_lanes {
    lanes3 center;
    lanes radius; // m
    lanes room;   // m from its centre that the hub may be; 0 if the wheel has given up.
};

// Beside a set of a block's wheels.
struct set_faces {
    uint32_t count;
    uint32_t looking;      // A bit for each lane whose wheel has looked for faces,
    uint32_t seeking;      // and for each that is to look in the next search.
    uint32_t near_sides;   // As in kpi_face_search.
    lane_mask looks_often; // Where the search for the whole step has given up.

    // In this substep, a bit for each of those that stands on a face or is clear of all,
    uint32_t standing;
    uint32_t soft; // and for each other one that can touch them only through its tire's spring.
    lanes index;   // Of the face that it stands on; negative in the air.

    struct ball_lanes ball;
    struct {
        lanes radius;
        lanes half_width;
        lanes crown;
        lanes rounding;
        lanes bound;
        lanes flattest; // m: the radius of a ball that is flatter than the tread every way.
    } tire;
    float counts[KPI_WIDTH]; // Of each lane's faces; negative if it has given up.
    struct face_lanes faces[KPI_MOST_FACES];
};

KPI_INLINE struct kpi_wheel_entry *entry_in_lane(const struct vehicle_block *block, uint32_t lane)
{
    return block->entries[l_is_packed(block) ? 0 : lane];
}

KPI_INLINE float value_in_lane(const lanes *values, uint32_t lane)
{
    float value;
    memcpy(&value, (const float *)values + lane, sizeof value);
    return value;
}

// m above its hub from where a wheel looks for ground that it is under.
KPI_INLINE lanes strut_headroom(const struct wheel_lanes *wheel)
{
    return l_add_mul(l_sub(wheel->strut.travel, wheel->motion.compression), wheel->strut.radius,
                     l_set(KPI_STRUT_HEADROOM));
}

#endif
