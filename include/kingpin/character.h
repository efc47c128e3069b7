/** \file
 * Characters: people on foot.
 *
 * A character is a dynamic body with one upright capsule, and is named by that body. Its origin is
 * at its feet, and its up is the body's Y. So the calls for bodies draw it, teleport it, push it
 * and destroy it, and its shape has the filter and the events. Its size and mass are set here. */
#ifndef KINGPIN_CHARACTER_H
#define KINGPIN_CHARACTER_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a character is doing. Later releases may add modes. */
enum {
    KP_CHARACTER_IN_AIR = 0,    /**< It jumps or falls. */
    KP_CHARACTER_ON_GROUND = 1, /**< It stands or walks. */
    KP_CHARACTER_SLIDING = 2,   /**< It is on ground that is too steep. */
    KP_CHARACTER_SWIMMING = 3,  /**< Water carries its weight. */
    KP_CHARACTER_KNOCKED = 4    /**< It has been struck, and ignores input until it has slowed. */
};

/** A character's build and strength. */
typedef struct kp_character_def {
    uint32_t size;          /**< Set by kp_character_def_init(). */
    float radius;           /**< m. Default 0.3. */
    float height;           /**< m from its feet to the top of its head. Default 1.8. */
    float crouch_height;    /**< m, from twice the radius to the height. Default 1.2. */
    float mass;             /**< kg. Default 80. */
    float step_height;      /**< m that it steps up or down, below crouch_height. Default 0.35. */
    float max_slope;        /**< rad that it can stand on, up to 1.4. Default 0.8. */
    float acceleration;     /**< m/s^2 on ground with a friction of 0.6 or more. Default 20. */
    float air_acceleration; /**< m/s^2 in the air and in water. Default 4. */
    float jump_speed;       /**< m/s. Default 4.5. */
    float push_force;       /**< N with which it pushes, and resists a push. Default 400. */
    float knock_speed;      /**< m/s: a blow that gives it more knocks it aside. Default 2.5. */
} kp_character_def;

/** What a character is asked to do. It lasts until it is set again. */
typedef struct kp_character_input {
    uint32_t size;    /**< Set by kp_character_input_init(). */
    kp_vec3 velocity; /**< m/s over its ground, in world axes. Up and down count only in water. */
    uint32_t crouch;  /**< 1 or 0. It stands up again only where there is room. */
    uint32_t jump;    /**< 1 to jump in the next step, if it can. That step sets it back to 0. */
} kp_character_input;

/** A character after the last step. */
typedef struct kp_character_state {
    uint32_t size;               /**< Set by kp_character_state_init(). */
    uint32_t mode;               /**< A KP_CHARACTER_ mode. */
    kp_position position;        /**< m: of its feet. */
    kp_body ground_body;         /**< What was under its feet when the step began, or 0. */
    kp_shape ground_shape;       /**< That body's shape, or 0. */
    kp_material ground_material; /**< Of the triangle, or else of the shape. */
    kp_vec3 ground_normal;       /**< Unit, of the face that it is on. Without ground, its up. */
    kp_vec3 ground_velocity;     /**< m/s of its ground, or of the last that it had. */
    kp_vec3 velocity;            /**< m/s in the world. */
    float ground_turn_rate;      /**< rad/s of its ground about its up: add it to the heading. */
    float height;                /**< m now. */
    uint32_t crouched;           /**< 1 or 0. */
} kp_character_state;

/** Fills in the defaults. */
KP_API void kp_character_def_init(kp_character_def *def, uint32_t size);

/** Fills in the defaults: it stands still. */
KP_API void kp_character_input_init(kp_character_input *input, uint32_t size);

/** Readies the struct for kp_character_get_state(). */
KP_API void kp_character_state_init(kp_character_state *state, uint32_t size);

/** Creates a character with its feet at `position`, or at the origin if that is null. It stands
 * against the world's gravity, or along Y if there is none. */
KP_API kp_result kp_character_create(kp_world *world, const kp_character_def *def,
                                     const kp_position *position, kp_body *out, kp_error *error);

/** Reads the settings. */
KP_API kp_result kp_character_get_def(const kp_world *world, kp_body character,
                                      kp_character_def *out, kp_error *error);

/** Changes any of the settings. Its feet stay where they are. */
KP_API kp_result kp_character_set_def(kp_world *world, kp_body character,
                                      const kp_character_def *def, kp_error *error);

/** Sets what it is to do. */
KP_API kp_result kp_character_set_input(kp_world *world, kp_body character,
                                        const kp_character_input *input, kp_error *error);

/** Reads that. */
KP_API kp_result kp_character_get_input(const kp_world *world, kp_body character,
                                        kp_character_input *out, kp_error *error);

/** Reads its motion and its ground. */
KP_API kp_result kp_character_get_state(const kp_world *world, kp_body character,
                                        kp_character_state *out, kp_error *error);

#ifdef __cplusplus
}
#endif
#endif
