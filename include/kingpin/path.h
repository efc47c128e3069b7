/** \file
 * Paths, and a driver who follows one at a speed: for traffic and for test manoeuvres.
 *
 * A path belongs to no world and never changes, so any number of vehicles can share it. */
#ifndef KINGPIN_PATH_H
#define KINGPIN_PATH_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A line to drive along: straight from point to point, with its corners rounded. */
typedef struct kp_path kp_path;

/** Limits. */
enum {
    KP_MAX_PATH_POINTS = 1000000 /**< Of one path. */
};

/** How points become a path. */
typedef struct kp_path_def {
    uint32_t size;    /**< Set by kp_path_def_init(). */
    uint32_t closed;  /**< 1: the last point leads to the first. 0: vehicles stop at the last. */
    float corner_cut; /**< m by which a rounded corner may miss its point. Default 3. */
    uint32_t padding; /**< 0. */
} kp_path_def;

/** How a path is driven. */
typedef struct kp_follow_def {
    uint32_t size; /**< Set by kp_follow_def_init(). */
    float speed;   /**< m/s wherever the path allows it. Default 10. With 0 the vehicle stops. */
    float lateral_acceleration; /**< m/s^2 that it slows down to in bends. Default 3. */
    float acceleration;         /**< m/s^2 at which it gains speed, if it can. Default 2. */
    float deceleration;         /**< m/s^2 at which it plans to brake. Default 3. */
    uint32_t padding;           /**< 0. */
} kp_follow_def;

/** Where a vehicle is on its path, and the input that it was given. */
typedef struct kp_follow_status {
    uint32_t size;      /**< Set by kp_follow_status_init(). */
    uint32_t arrived;   /**< 1 if it stands at the end of an open path, else 0. */
    double distance;    /**< m along the path, from 0 to its length. */
    float offset;       /**< m of the centre of mass to the left of the path. */
    float wanted_speed; /**< m/s here, after bends, limits and the end of the path. */
    float throttle;     /**< From 0 to 1. */
    float brake;        /**< From 0 to 1. */
    float steer;        /**< From -1, left, to 1. */
    uint32_t padding;   /**< 0. */
} kp_follow_status;

/** Fills in the defaults. */
KP_API void kp_path_def_init(kp_path_def *def, uint32_t size);

/** Fills in the defaults. */
KP_API void kp_follow_def_init(kp_follow_def *def, uint32_t size);

/** Readies the struct for kp_vehicle_follow_path(). */
KP_API void kp_follow_status_init(kp_follow_status *status, uint32_t size);

/** A path through `count` points. `speeds` is null, or gives each point the speed limit in m/s from
 * there to the next. A point within 1 cm of the one before it is left out. At least two must
 * remain, and the path may not turn straight back at any of them. */
KP_API kp_result kp_path_create(const kp_path_def *def, const kp_position *points,
                                const float *speeds, uint32_t count, kp_allocator allocator,
                                void *context, kp_path **out, kp_error *error);

/** Frees it. Null is ignored. */
KP_API void kp_path_destroy(kp_path *path);

/** Its length in m; 0 for null. */
KP_API double kp_path_length(const kp_path *path);

/** The point at `distance` m along a path, and the unit direction there: to draw the path, or to
 * put a vehicle on it with kp_quat_from_directions(). Either output may be null. A closed path
 * repeats, and an open one goes straight on beyond its ends. */
KP_API kp_result kp_path_get_point(const kp_path *path, double distance, kp_position *position,
                                   kp_vec3 *direction, kp_error *error);

/** Sets a vehicle's throttle, brake and steering for a step of `dt` seconds, so that its centre of
 * mass follows the path forwards. Call it before every step. With a null `path` it holds the speed
 * and leaves the steering alone. A null `def` means the defaults, and `out` may be null.
 *
 * A distant vehicle (traffic.h) is moved along the path instead, at the height of its points. It
 * needs a path, and a call only every `dt` seconds, which may be several steps.
 *
 * It lets off the handbrake. To steer or to work the clutch yourself, set the input before this
 * call. What the driver remembers is part of the vehicle's state in the world, and
 * kp_vehicle_release_input() clears it. */
KP_API kp_result kp_vehicle_follow_path(kp_world *world, kp_vehicle vehicle, const kp_path *path,
                                        const kp_follow_def *def, double dt, kp_follow_status *out,
                                        kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
