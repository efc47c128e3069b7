/** \file
 * Cameras that follow a vehicle. A camera belongs to the host, and only reads the world.
 *
 * Offsets are from the origin of the chassis: x to its left, y up and z ahead, whatever axes the
 * vehicle has. Pitch is positive looking up, and yaw positive to the left. */
#ifndef KINGPIN_CAMERA_H
#define KINGPIN_CAMERA_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Modes of a camera. */
enum {
    KP_CAMERA_CHASE = 0,        /**< Behind the vehicle, level, and never behind a wall. */
    KP_CAMERA_FIRST_PERSON = 1, /**< Fixed to the chassis. */
    KP_CAMERA_MANUAL = 2        /**< In orbit around it, and never behind a wall. */
};

/** A camera's settings, and the little that it remembers. Change any of them at any time. */
typedef struct kp_camera {
    uint32_t size;      /**< Set by kp_camera_init(). */
    uint32_t mode;      /**< A KP_CAMERA_ value. Default chase. */
    uint32_t rear_view; /**< 1 looks back, in the chase and first-person modes. */
    uint32_t mask;      /**< The categories of shape that stop it. Default all. */
    kp_vec3 up;         /**< The world's up direction. Default zero: against gravity, or else +Y. */
    float half_size;    /**< m, of the box that is swept to its place. Default 0.1. */
    kp_vec3 chase_pivot;  /**< m, level with the world. Default 3 ahead and 2 up. */
    float chase_distance; /**< m back from the pivot. Default 9. */
    float chase_pitch;    /**< rad. Default -5.5 degrees. */
    float chase_ratio;    /**< The share of its lag in yaw left after 1 s. Default 0.02. */
    kp_vec3 seat;         /**< m. Default 0.3 to the left, 1.2 up and 0.5 ahead. */
    kp_vec3 rear_seat;    /**< m, for the first-person rear view. Default 2 up and 2 ahead. */
    float rear_pitch;     /**< rad, of that view. Default -11 degrees. */
    kp_vec3 orbit_pivot;  /**< m, level with the world. Default 1 up. */
    float orbit_yaw;      /**< rad from the way that the vehicle points. */
    float orbit_pitch;    /**< rad. Default -15 degrees. */
    float orbit_distance; /**< m. Default 9. */
    float yaw;            /**< Remembered: rad about `up` that the chase camera points. */
    uint32_t following;   /**< Remembered. With 0, as at first, the next update does not lag. */
    uint32_t padding;     /**< 0. */
} kp_camera;

/** Where a camera is, and where it looks. */
typedef struct kp_camera_view {
    uint32_t size;   /**< Set by kp_camera_view_init(). */
    float distance;  /**< m from its pivot; less than was asked for where something stopped it. */
    kp_pose pose;    /**< It looks along its own -Z, with +Y up and +X to the right. */
    kp_vec3 forward; /**< Unit: the way that it looks. */
    kp_vec3 up;      /**< Unit: the top of the picture. */
} kp_camera_view;

/** Fills in the defaults. */
KP_API void kp_camera_init(kp_camera *camera, uint32_t size);

/** Readies the struct for kp_camera_update(). */
KP_API void kp_camera_view_init(kp_camera_view *view, uint32_t size);

/** Goes on to the next mode, and from the last to the first. */
KP_API kp_result kp_camera_cycle(kp_camera *camera, kp_error *error);

/** Moves the camera on by `dt` seconds, and gives its view of the vehicle. Pass the `share` that
 * the vehicle is drawn at (see kp_bodies_interpolate_poses()), or 1 for where it is now. */
KP_API kp_result kp_camera_update(const kp_world *world, kp_vehicle vehicle, kp_camera *camera,
                                  double dt, float share, kp_camera_view *out, kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
