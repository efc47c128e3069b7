/** \file
 * Values, handles, results and memory: what every other header shares, and the rules of them all.
 *
 * Units are SI and radians, and axes right-handed. World positions and times are double.
 * A switch is a uint32_t that is 1 or 0. A field's default is 0 unless its comment gives another.
 *
 * A call that can fail returns a kp_result, and on failure changes nothing. Its last argument
 * may be null; otherwise it receives a sentence that names the cause.
 *
 * A struct whose first field is `size` can grow in later releases. Fill it with its `_init`
 * function, passing `sizeof` the struct; an output needs only its `size` set. The library reads and
 * writes only that many bytes. An array of such structs comes with a `stride`, which is `sizeof`
 * one item. The items of an output array need no `size`: the library sets it.
 *
 * A call that creates takes a null `def` as the defaults, and a null `pose` as the origin. An array
 * of no items may be null. Any other pointer may be null only where a comment says so. The library
 * copies what it is given, and keeps no pointer but to callbacks, their contexts and geometry.
 *
 * A call that lists takes an array and its `capacity`, and sets a `count` to how many items there
 * are. If they do not all fit, it writes the first and returns KP_ERROR_TOO_SMALL. With a null
 * array and a capacity of 0 it only counts, and returns KP_OK. A call that writes bytes or text
 * does the same with a `length`, but what it writes is of no use unless all of it fits.
 *
 * Calls that take a const world write nothing to it, so many threads may make them at once. Any
 * other call needs the world to itself. Separate worlds need no lock. */
#ifndef KINGPIN_TYPES_H
#define KINGPIN_TYPES_H

#include <stdint.h>

#ifndef KP_API
#if defined(_WIN32) && defined(KP_BUILD_SHARED)
#define KP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define KP_API __attribute__((visibility("default")))
#else
#define KP_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** The release of these headers. */
enum {
    KP_VERSION = 10100 /**< major * 10000 + minor * 100 + patch. See kp_version(). */
};

/** KP_OK or one of the KP_ERROR_ values. */
typedef int32_t kp_result;

/** Results. Later releases may add errors. */
enum {
    KP_OK = 0,                 /**< It was done. */
    KP_ERROR_NULL = 1,         /**< A required pointer is null. */
    KP_ERROR_STALE_HANDLE = 2, /**< The object is gone, or the handle is of another kind. */
    KP_ERROR_INVALID = 3,      /**< A value is not finite, out of range or contradictory. */
    KP_ERROR_NO_MEMORY = 4,    /**< The allocator refused. */
    KP_ERROR_LIMIT = 5,        /**< A documented limit of size or number is passed. */
    KP_ERROR_PARSE = 6,        /**< A file, save or record cannot be read. */
    KP_ERROR_UNSUPPORTED = 7,  /**< This CPU, build or release cannot do what was asked. */
    KP_ERROR_IN_USE = 8,       /**< Another object still refers to this one. */
    KP_ERROR_TOO_SMALL = 9,    /**< An output array is too short; the count needed is reported. */
    KP_ERROR_OVERFLOW = 10,    /**< The step finished, but dropped work for lack of memory. */
    KP_ERROR_MISSING = 11      /**< A save needs geometry that it was not given. */
};

/** Why a call failed. Written only on failure. Never grows. */
typedef struct kp_error {
    kp_result code;    /**< The value that the call returned. */
    uint32_t line;     /**< Line of the file at fault, from 1; otherwise 0. */
    char message[248]; /**< One sentence, ended by a zero byte. */
} kp_error;

/** A direction, offset or velocity. Never grows. */
typedef struct kp_vec3 {
    float x, y, z; /**< Along each axis, in the unit of what holds it. */
} kp_vec3;

/** A rotation. The library normalises those that it is given. Never grows. */
typedef struct kp_quat {
    float x, y, z, w; /**< No unit. Identity is (0, 0, 0, 1); all zero is refused. */
} kp_quat;

/** A point in the world. Never grows. */
typedef struct kp_position {
    double x, y, z; /**< m, each within 1e9 of the origin. */
} kp_position;

/** A place and an orientation in the world. Never grows. */
typedef struct kp_pose {
    kp_position position; /**< m. */
    kp_quat rotation;     /**< From the object's axes to the world's. */
} kp_pose;

/** Owns every object that has a handle. */
typedef struct kp_world kp_world;

/** A convex hull, triangle mesh or height field: immutable, and shared between worlds. */
typedef struct kp_geometry kp_geometry;

/* A handle is never 0 and fits in 53 bits, so a double holds it exactly. */
typedef uint64_t kp_body;     /**< A rigid body. */
typedef uint64_t kp_shape;    /**< One shape of a body. */
typedef uint64_t kp_material; /**< A surface. */
typedef uint64_t kp_collider; /**< Shapes governed by collision flags. */
typedef uint64_t kp_joint;    /**< A joint between two bodies. */
typedef uint64_t kp_tire;     /**< A tire model, shared by wheels. */
typedef uint64_t kp_vehicle;  /**< A chassis body with wheels. */

/** An allocator. With a null `block` it returns `size` bytes aligned to 8, or null if it cannot.
 * Otherwise it frees `block`, which has `size` bytes. Where one is asked for, null means malloc
 * and free. */
typedef void *(*kp_allocator)(void *context, void *block, uint64_t size);

/** The KP_VERSION of the library. It runs any program built with that version or an earlier one. */
KP_API uint32_t kp_version(void);

/** Builds with equal simulation versions give equal bits for equal calls. */
KP_API uint32_t kp_simulation_version(void);

/** A turn by `angle` rad about `axis`, counter-clockwise seen from its tip. Unlike the C library's
 * sine, it gives the same bits on every machine. */
KP_API kp_result kp_quat_from_axis_angle(const kp_vec3 *axis, float angle, kp_quat *out,
                                         kp_error *error);

/** The rotation that faces a preset along `forward`, with its roof as near to `up` as that allows:
 * it turns +Z to the first, and +Y toward the second. A null `up` is +Y. They may have any length,
 * but may not be parallel. */
KP_API kp_result kp_quat_from_directions(const kp_vec3 *forward, const kp_vec3 *up, kp_quat *out,
                                         kp_error *error);

/** The rotation `second` applied after `first`. Does nothing if a pointer is null. */
KP_API void kp_quat_multiply(const kp_quat *second, const kp_quat *first, kp_quat *out);

/** Turns a vector. Does nothing if a pointer is null. */
KP_API void kp_quat_rotate(const kp_quat *rotation, const kp_vec3 *vector, kp_vec3 *out);

/** Takes a point from a pose's frame to the world. Does nothing if a pointer is null. */
KP_API void kp_pose_to_world(const kp_pose *pose, const kp_vec3 *local, kp_position *out);

/** Takes a point from the world to a pose's frame. Does nothing if a pointer is null. */
KP_API void kp_pose_to_local(const kp_pose *pose, const kp_position *point, kp_vec3 *out);

/** The pose that is `share` of the way from `a` to `b`, turning the shorter way round. Does
 * nothing if a pointer is null. */
KP_API void kp_pose_interpolate(const kp_pose *a, const kp_pose *b, float share, kp_pose *out);

/** The sine, with the same bits on every machine; 0 unless |angle| is at most 1e9. */
KP_API double kp_sin(double angle);

/** The cosine, with the same bits on every machine; 1 unless |angle| is at most 1e9. */
KP_API double kp_cos(double angle);

/** The angle of the point (x, y), from -pi to pi, with the same bits on every machine. */
KP_API double kp_atan2(double y, double x);

#ifdef __cplusplus
}
#endif
#endif
