/** \file
 * Debug drawing, into the caller's arrays of lines and triangles. */
#ifndef KINGPIN_DRAW_H
#define KINGPIN_DRAW_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What to draw. */
enum {
    KP_DRAW_SHAPES = 1,   /**< Outlines of shapes. */
    KP_DRAW_FACES = 2,    /**< Their surfaces, and those of wheels, as triangles. */
    KP_DRAW_CONTACTS = 4, /**< Each point, with a line along its normal of 0.1 m and 1 m a 10 kN. */
    KP_DRAW_JOINTS = 8,   /**< The frame at each anchor, and lines to the two bodies. */
    KP_DRAW_WHEELS = 16,  /**< Rims, suspension, and the force on the ground. */
    KP_DRAW_HYDROS = 32,  /**< Those that are not invisible. */
    KP_DRAW_CENTERS = 64, /**< The axes of each moving body, at its centre of mass. */
    KP_DRAW_BOUNDS = 128, /**< The world-aligned box around each shape. */
    KP_DRAW_BEAMS = 256   /**< Of soft bodies: bluer as they are pulled, redder as pushed. */
};

/** What to draw, and from where. */
typedef struct kp_draw_def {
    uint32_t size;      /**< Set by kp_draw_def_init(). */
    uint32_t flags;     /**< KP_DRAW_ flags. Default: all but faces, centres and bounds. */
    kp_position origin; /**< m. All points are given from here: put it near the camera. */
    float range;        /**< m along each axis from the origin. What lies wholly beyond is left out,
                         * and planes end there. Default 100. */
    uint32_t padding;   /**< 0. */
} kp_draw_def;

/** A line. Never grows. */
typedef struct kp_draw_line {
    kp_vec3 points[2]; /**< m from the origin. */
    uint32_t color;    /**< 0xRRGGBB. */
    uint32_t kind;     /**< The KP_DRAW_ flag that it is drawn for. */
} kp_draw_line;

/** A triangle. Never grows. */
typedef struct kp_draw_triangle {
    kp_vec3 points[3]; /**< m from the origin, counter-clockwise seen from outside. */
    uint32_t color;    /**< 0xRRGGBB. */
} kp_draw_triangle;

/** Fills in the defaults. */
KP_API void kp_draw_def_init(kp_draw_def *def, uint32_t size);

/** Lists the lines and triangles of the world as it is now. A null `def` means the defaults. */
KP_API kp_result kp_world_draw(const kp_world *world, const kp_draw_def *def, kp_draw_line *lines,
                               uint32_t line_capacity, uint32_t *line_count,
                               kp_draw_triangle *triangles, uint32_t triangle_capacity,
                               uint32_t *triangle_count, kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
