/** \file
 * A wheel's suspension and steering, as a kinematics and compliance rig measures them.
 *
 * All of it is optional: a wheel without it slides along the vehicle's up axis. Values speak of
 * "in" and "out", so one definition serves a left wheel and a right one. *Compression* is the hub's
 * rise from full extension, and *travel* its rise from the design position. */
#ifndef KINGPIN_SUSPENSION_H
#define KINGPIN_SUSPENSION_H

#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    KP_MAX_SUSPENSION_POINTS = 16 /**< Of each table and curve. */
};

/** One wheel's geometry, compliance and curves.
 *
 * A slope and its table add up, and both add to the wheel's own place, toe and camber. Tables are
 * smooth between their points, and curves are straight. Both go on straight past their ends. */
typedef struct kp_suspension_def {
    uint32_t size; /**< Set by kp_suspension_def_init(). */
    /** 1: it and the wheel's `partner`, which has it too, are the ends of one beam. Toe, camber and
     * the sideways path then go by half the difference of their travels; the rest by the mean. */
    uint32_t solid_axle;
    float design_compression;  /**< m at which the travel is 0. 0: where it rests when it is set. */
    float roll_center_height;  /**< m over the ground. The patch moves out by this / half track. */
    float toe_gain;            /**< rad per m of travel: bump steer, positive toward toe-in. */
    float camber_gain;         /**< rad per m of travel. Negative leans the top in. */
    float caster_gain;         /**< rad per m of travel that the hub carrier turns backward. */
    float patch_ahead_gain;    /**< m forward per m of travel. In front, positive is anti-dive. */
    float spring_track;        /**< m between a solid axle's springs. 0: they are at the wheels. */
    float caster;              /**< rad that the steering axis leans back, seen from the side. */
    float kingpin_inclination; /**< rad that it leans in, seen from the front. */
    float scrub_radius;        /**< m that the patch is outside where it meets the ground. */
    float trail;               /**< m that the patch is behind there. */
    float steering_ratio;      /**< Steering wheel to front wheels; no unit. 0: not linked. */
    float toe_by_side_force;   /**< rad per N inward on this tire. Negative steers away from it. */
    float toe_by_brake_force;  /**< rad per N backward on this tire. */
    float toe_by_aligning_torque;    /**< rad per N m toward toe-in. Positive gives way to it. */
    float camber_by_side_force;      /**< rad per N inward. Positive gives way to it. */
    float camber_by_brake_force;     /**< rad per N backward. */
    float camber_by_aligning_torque; /**< rad per N m toward toe-in. */
    /** kg m^2 of all that steers, wheel included, about a line through its own centre of mass along
     * the steering axis. Above 0 the wheel is on a *fork*: it turns freely about that axis, as far
     * as its `max_steer`. The rake is `caster`. Default 0: the steering sets its angle. */
    float fork_inertia;
    float fork_mass;       /**< kg of the chassis' mass that steers with the fork. */
    float fork_offset;     /**< m that its centre is ahead of the steering axis. */
    float fork_damping;    /**< N m for each rad/s: the steering damper. */
    uint32_t travel_count; /**< Points of the six tables: 0, or at least 2. */
    uint32_t spring_count; /**< Of a curve in place of the wheel's `preload` and `spring`, or 0. */
    uint32_t bump_stop_count; /**< Of a curve in place of the usual bump stop, or 0. */
    uint32_t damper_count;    /**< Of two curves in place of the wheel's dampings, or 0. */
    float travels[KP_MAX_SUSPENSION_POINTS];                /**< m, rising. */
    float toes[KP_MAX_SUSPENSION_POINTS];                   /**< rad more toe-in. */
    float cambers[KP_MAX_SUSPENSION_POINTS];                /**< rad more camber. */
    float casters[KP_MAX_SUSPENSION_POINTS];                /**< rad more caster. */
    float patch_out[KP_MAX_SUSPENSION_POINTS];              /**< m that the patch has moved out. */
    float patch_ahead[KP_MAX_SUSPENSION_POINTS];            /**< m forward, on a locked wheel. */
    float spring_compressions[KP_MAX_SUSPENSION_POINTS];    /**< m, rising. */
    float spring_forces[KP_MAX_SUSPENSION_POINTS];          /**< N at the wheel, never falling. */
    float bump_stop_compressions[KP_MAX_SUSPENSION_POINTS]; /**< m, rising from where it touches. */
    float bump_stop_forces[KP_MAX_SUSPENSION_POINTS];       /**< N from 0, never falling. */
    float damper_speeds[KP_MAX_SUSPENSION_POINTS];          /**< m/s of the wheel, rising from 0. */
    float bump_forces[KP_MAX_SUSPENSION_POINTS];            /**< N from 0, never falling. */
    float rebound_forces[KP_MAX_SUSPENSION_POINTS];         /**< N from 0, never falling. */
} kp_suspension_def;

/** Kinds of linkage. */
enum {
    KP_LINKAGE_DOUBLE_WISHBONE = 0, /**< Two arms and a tie rod. */
    KP_LINKAGE_STRUT = 1            /**< MacPherson: one arm, a strut and a tie rod. */
};

/** The joints of one wheel's linkage, left or right, in its design position. Their axes are x
 * forward, y left and z up, from any origin. */
typedef struct kp_hard_points {
    uint32_t size; /**< Set by kp_hard_points_init(). */
    uint32_t kind; /**< A KP_LINKAGE_ value. Default double wishbone. */
    /** m from full extension up to this position, above 0: often the `compression` at rest. */
    float design_compression;
    kp_vec3 hub;          /**< m: the middle of the wheel. */
    kp_vec3 lower_front;  /**< m: the lower arm's front pivot on the chassis. */
    kp_vec3 lower_rear;   /**< m: its rear pivot. */
    kp_vec3 lower_ball;   /**< m: its joint on the hub carrier. */
    kp_vec3 upper_front;  /**< m: the upper arm's front pivot. Not for a strut. */
    kp_vec3 upper_rear;   /**< m: its rear pivot. */
    kp_vec3 upper_ball;   /**< m: its joint on the hub carrier. */
    kp_vec3 strut_top;    /**< m: a strut's mount on the chassis. Not for a double wishbone. */
    kp_vec3 strut_bottom; /**< m: a point of the strut's axis on the hub carrier. */
    kp_vec3 tie_inner;    /**< m: the tie rod's joint on the rack or the chassis. */
    kp_vec3 tie_outer;    /**< m: its joint on the hub carrier. */
} kp_hard_points;

/** A wheel's alignment after the last step, relative to the chassis, and its steering torque. */
typedef struct kp_suspension_state {
    uint32_t size; /**< Set by kp_suspension_state_init(). */
    float travel;  /**< m up from the design position; without a suspension, the compression. */
    float toe;     /**< rad, positive in: the wheel's own, and that of travel and compliance. */
    float camber;  /**< rad, positive out: the same, and that of steering. */
    float caster;  /**< rad. */
    float kingpin_torque; /**< N m of the ground about the steering axis, positive to the right. */
    float parking_torque; /**< N m: the part of that from twisting the patch on the ground. */
    uint32_t padding;     /**< 0. */
} kp_suspension_state;

/** Fills in a wheel that slides straight. */
KP_API void kp_suspension_def_init(kp_suspension_def *def, uint32_t size);

/** Fills in zero. */
KP_API void kp_hard_points_init(kp_hard_points *points, uint32_t size);

/** Readies the struct for kp_wheel_get_suspension_state(). */
KP_API void kp_suspension_state_init(kp_suspension_state *state, uint32_t size);

/** Moves a linkage through the `travel` of `wheel`, whose radius, toe and camber it reads too. Sets
 * the design position, tables and steering axis of `def`, clears its slopes and `solid_axle`, and
 * leaves the rest. Fails if the linkage locks before either end of the travel. */
KP_API kp_result kp_suspension_build(const kp_hard_points *points, const kp_wheel_def *wheel,
                                     kp_suspension_def *def, kp_error *error);

/** Gives one wheel a suspension, also while driving. Null takes it away. */
KP_API kp_result kp_wheel_set_suspension(kp_world *world, kp_vehicle vehicle, uint32_t wheel,
                                         const kp_suspension_def *def, kp_error *error);

/** Reads it, with the `design_compression` in use. A wheel that has none gives the defaults. */
KP_API kp_result kp_wheel_get_suspension(const kp_world *world, kp_vehicle vehicle, uint32_t wheel,
                                         kp_suspension_def *out, kp_error *error);

/** Reads one wheel's alignment and steering torque. */
KP_API kp_result kp_wheel_get_suspension_state(const kp_world *world, kp_vehicle vehicle,
                                               uint32_t wheel, kp_suspension_state *out,
                                               kp_error *error);

/** The torque of the ground on the steering wheel, in N m, positive to the right and without power
 * assistance. It comes from the wheels that have a `max_steer` and a `steering_ratio`, so it is 0
 * for a car from a data sheet until its suspension is given one. */
KP_API kp_result kp_vehicle_get_steering_torque(const kp_world *world, kp_vehicle vehicle,
                                                float *out, kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
