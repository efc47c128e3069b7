/** \file
 * The arcade chassis: a car without wheels.
 *
 * It slides on its shapes, so give them a material without friction. It is driven, gripped and
 * turned only while it rests on something. Resistance never reverses its motion, at any `dt`. */
#ifndef KINGPIN_ARCADE_H
#define KINGPIN_ARCADE_H

#include "vehicle.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The forces of an arcade chassis. The defaults suit 1200 kg. */
typedef struct kp_arcade_def {
    uint32_t size;         /**< Set by kp_arcade_def_init(). */
    float drive_force;     /**< N at full throttle. Default 9000. */
    float reverse_force;   /**< N at full reverse. Default 5000. */
    float brake_force;     /**< N at full brake or handbrake. Default 14000. */
    float coast_force;     /**< N against its motion, off the throttle. Default 1200. */
    float grip_force;      /**< The most N against sliding sideways. Default 24000. */
    float handbrake_grip;  /**< The share of that grip left at full handbrake. Default 0.3. */
    float yaw_torque;      /**< N m at full steering and authority. Default 14000. */
    float yaw_damping;     /**< N m against each rad/s of yaw. Default 12000. */
    float authority_speed; /**< m/s from which steering has all its authority. Default 9. */
} kp_arcade_def;

/** Fills in the defaults. */
KP_API void kp_arcade_def_init(kp_arcade_def *def, uint32_t size);

/** Makes an arcade chassis of a body that is not yet a vehicle. It takes the calls of any vehicle
 * but those for wheels and drivelines, and steers by the arcade curve. Of `vehicle_def`, the axes,
 * the drag and the tag count. */
KP_API kp_result kp_arcade_create(kp_world *world, kp_body chassis,
                                  const kp_vehicle_def *vehicle_def, const kp_arcade_def *def,
                                  kp_vehicle *out, kp_error *error);

/** Reads the forces. Like the call below, it fails with KP_ERROR_INVALID on a wheeled vehicle. */
KP_API kp_result kp_arcade_get_def(const kp_world *world, kp_vehicle vehicle, kp_arcade_def *out,
                                   kp_error *error);

/** Changes the forces, also while driving. */
KP_API kp_result kp_arcade_set_def(kp_world *world, kp_vehicle vehicle, const kp_arcade_def *def,
                                   kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
