/** \file
 * Colliders: objects whose flags say what they stop, and with which of their shapes. The flags
 * resolve as those of Unreal Engine 2 do. */
#ifndef KINGPIN_COLLISION_FLAGS_H
#define KINGPIN_COLLISION_FLAGS_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Flags of a collider. */
enum {
    KP_COLLIDER_COLLIDE = 1 << 0,            /**< Off: it meets nothing, and reports no touch. */
    KP_COLLIDER_BLOCK_LINES = 1 << 1,        /**< Off: lines pass. */
    KP_COLLIDER_BLOCK_SWEEPS = 1 << 2,       /**< Off: swept volumes pass. */
    KP_COLLIDER_BLOCK_RIGID_BODIES = 1 << 3, /**< Off: bodies, wheels and nodes pass. */
    KP_COLLIDER_USE_CYLINDER = 1 << 4,       /**< On: lines, sweeps and touch meet the cylinder. */
    KP_COLLIDER_PATH_COLLIDING = 1 << 5,     /**< Off: paths pass, if it moves and blocks actors. */
    KP_COLLIDER_WORLD_GEOMETRY = 1 << 6,     /**< On: the next four flags let nothing pass. */
    KP_COLLIDER_BLOCK_ACTORS = 1 << 7,       /**< Off: sweeps by actors other than players pass. */
    KP_COLLIDER_BLOCK_PLAYERS = 1 << 8,      /**< Off: sweeps by players pass. */
    KP_COLLIDER_PROJECTILE_TARGET = 1 << 9,  /**< Off: projectiles pass. */
    KP_COLLIDER_COLLIDE_WORLD = 1 << 10,     /**< Off: while dynamic, it passes world geometry. */
    /** On: bodies meet the model, or nothing if it has none. */
    KP_COLLIDER_SIMPLE_RIGID_BODIES = 1 << 11,
    KP_COLLIDER_SIMPLE_SWEEPS = 1 << 12, /**< On: sweeps meet a convex model. */
    KP_COLLIDER_SIMPLE_LINES = 1 << 13,  /**< On: lines meet a convex model. */
    /** Those that are on by default. */
    KP_COLLIDER_DEFAULTS = KP_COLLIDER_COLLIDE | KP_COLLIDER_BLOCK_LINES |
                           KP_COLLIDER_BLOCK_SWEEPS | KP_COLLIDER_BLOCK_RIGID_BODIES |
                           KP_COLLIDER_WORLD_GEOMETRY | KP_COLLIDER_SIMPLE_RIGID_BODIES |
                           KP_COLLIDER_SIMPLE_SWEEPS
};

/** What is asking whether it collides. */
enum {
    KP_QUESTION_USUAL = 0,        /**< In a query: a line for a ray, and otherwise a sweep. */
    KP_QUESTION_RIGID_BODY = 1,   /**< A body, a wheel or a soft body's node. */
    KP_QUESTION_PLAYER_SWEEP = 2, /**< A volume swept by a player. */
    KP_QUESTION_ACTOR_SWEEP = 3,  /**< A volume swept by another actor. */
    KP_QUESTION_SWEEP = 4,        /**< A volume swept by neither. */
    KP_QUESTION_LINE = 5,         /**< A line that is not a projectile. */
    KP_QUESTION_PROJECTILE = 6,   /**< A projectile or an instant-hit shot. */
    KP_QUESTION_PATH = 7,         /**< Path building. */
    KP_QUESTION_TOUCH = 8,        /**< Touching, which stops nothing. */
    KP_QUESTION_WORLD = 9 /**< Only in the resolver: world geometry that the collider runs into. */
};

/** Kinds of simple model. */
enum {
    KP_MODEL_NONE = 0,     /**< There is none. */
    KP_MODEL_CONVEX = 1,   /**< Hulls or k-DOPs. */
    KP_MODEL_PRIMITIVE = 2 /**< Boxes, spheres, capsules and cylinders. */
};

/** Which of a collider's representations is met. */
enum {
    KP_MEETS_NONE = 0,      /**< It is passed. */
    KP_MEETS_TRIANGLES = 1, /**< Those triangles whose material collides. */
    KP_MEETS_MODEL = 2,     /**< The simple model. */
    KP_MEETS_CYLINDER = 3   /**< The upright cylinder. */
};

/** All that the resolver needs to know of a collider. */
typedef struct kp_collision_setup {
    uint32_t size;          /**< Set by kp_collision_setup_init(). */
    uint32_t flags;         /**< KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS. */
    uint32_t model;         /**< A KP_MODEL_ kind. Default none. */
    uint32_t body_type;     /**< A KP_BODY_ type. Default static. */
    uint32_t has_triangles; /**< 1, the default, or 0. */
    uint32_t has_cylinder;  /**< 1, the default, or 0. */
} kp_collision_setup;

/** The resolver's answer. */
typedef struct kp_resolution {
    uint32_t size;    /**< Set by kp_resolution_init(). */
    uint32_t meets;   /**< A KP_MEETS_ value. */
    uint32_t flag;    /**< The one KP_COLLIDER_ that decided. */
    uint32_t padding; /**< 0. */
    char reason[128]; /**< Why, as one sentence ended by a zero byte. */
} kp_resolution;

/** A collider. Its shapes are made with kp_shape_create(), all on one body. */
typedef struct kp_collider_def {
    uint32_t size;      /**< Set by kp_collider_def_init(). */
    uint32_t flags;     /**< KP_COLLIDER_ flags. Default KP_COLLIDER_DEFAULTS. */
    kp_shape triangles; /**< A mesh or height field, or 0. Beside a model, it has no mass. */
    kp_shape cylinder;  /**< A cylinder, or 0. It has no mass, and stays upright: its rotation is
                         * taken in the world's axes, however the body turns. */
    uint64_t tag;       /**< The host's. */
} kp_collider_def;

/** Kinds of k-DOP: a box, with some of its edges and corners cut off at 45 degrees. */
enum {
    KP_DOP_6 = 0,    /**< The box. */
    KP_DOP_10_X = 1, /**< Less its four edges along X. */
    KP_DOP_10_Y = 2, /**< Less its four edges along Y. */
    KP_DOP_10_Z = 3, /**< Less its four edges along Z. */
    KP_DOP_18 = 4,   /**< Less all its edges. */
    KP_DOP_26 = 5    /**< Less all its edges and corners. */
};

/** Fills in the defaults. */
KP_API void kp_collision_setup_init(kp_collision_setup *setup, uint32_t size);

/** Readies the struct for kp_collision_resolve() or kp_collider_resolve(). */
KP_API void kp_resolution_init(kp_resolution *resolution, uint32_t size);

/** Fills in the defaults. */
KP_API void kp_collider_def_init(kp_collider_def *def, uint32_t size);

/** Says what a KP_QUESTION_ meets on such a collider, and why. It needs no world. */
KP_API kp_result kp_collision_resolve(const kp_collision_setup *setup, uint32_t question,
                                      kp_resolution *out, kp_error *error);

/** Puts shapes under collision flags. `model` has `model_count` shapes, or is null: either all
 * hulls, or all primitives, and at most 4096. No shape may be a sensor, or belong to another
 * collider.
 *
 * A shape that is later destroyed leaves the collider, which goes with the last of them. */
KP_API kp_result kp_collider_create(kp_world *world, const kp_collider_def *def,
                                    const kp_shape *model, uint32_t model_count, kp_collider *out,
                                    kp_error *error);

/** Destroys the collider with its shapes. */
KP_API kp_result kp_collider_destroy(kp_world *world, kp_collider collider, kp_error *error);

/** Reads the settings. */
KP_API kp_result kp_collider_get_def(const kp_world *world, kp_collider collider,
                                     kp_collider_def *out, kp_error *error);

/** Changes the flags. Queries follow at once; contacts and sleeping bodies at the next step. */
KP_API kp_result kp_collider_set_flags(kp_world *world, kp_collider collider, uint32_t flags,
                                       kp_error *error);

/** kp_collision_resolve() for a collider as it is now. */
KP_API kp_result kp_collider_resolve(const kp_world *world, kp_collider collider, uint32_t question,
                                     kp_resolution *out, kp_error *error);

/** Finds the collider that a shape belongs to, or 0. */
KP_API kp_result kp_shape_get_collider(const kp_world *world, kp_shape shape, kp_collider *out,
                                       kp_error *error);

/** The tightest k-DOP of a KP_DOP_ kind around a mesh's vertices, as a hull. Around a flat mesh it
 * is a thousandth as thick as it is wide. */
KP_API kp_result kp_dop_create(const kp_vec3 *points, uint32_t count, uint32_t kind,
                               kp_allocator allocator, void *context, kp_geometry **out,
                               kp_error *error);

/** Fits a KP_SHAPE_BOX, KP_SHAPE_SPHERE or KP_SHAPE_CYLINDER around up to 1,000,000 vertices of a
 * mesh. Sets the kind, position, rotation and size in `def`, and leaves the rest. The sphere is the
 * smallest; the others are the smallest that are square to the axes, or to a face or edge of the
 * vertices' hull. The allocator is for scratch. */
KP_API kp_result kp_shape_def_fit(const kp_vec3 *points, uint32_t count, uint32_t kind,
                                  kp_allocator allocator, void *context, kp_shape_def *def,
                                  kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
