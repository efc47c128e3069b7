// A soft body's state: one pooled record, and one stretch of the store's words that holds all its
// arrays. Neither has a pointer in it; a `struct kpi_soft` is a passing view of both.
#ifndef KPI_SOFTBODY_BODY_H
#define KPI_SOFTBODY_BODY_H

#include "body/scene.h"
#include "collision/events.h"
#include "kingpin/softbody.h"
#include "softbody/model.h"
#include "softbody/store.h"

#define KPI_SOFT_SUBSTEP 5e-4F       // s at most.
#define KPI_SOFT_FINEST_SUBSTEP 1e-5 // s
#define KPI_SOFT_FASTEST 1e4F        // m/s: a node that goes faster has blown up.
#define KPI_SOFT_NEVER 1e30F         // A force or a length that is never reached.
#define KPI_SOFT_PADDING 8U          // Arrays on lanes have a multiple of this many floats.
#define KPI_SOFT_PRESSURE 50.0F      // At first.
#define KPI_SOFT_INFLATION 1e4F // N/m of an inflated beam, for each unit of pressure and one more.

// Flags of a node, beside the public ones.
enum {
    KPI_NODE_CORNER = 1 << 16,          // Of a collision triangle.
    KPI_NODE_MEETS_STRANGERS = 1 << 17, // Meets the triangles of bodies that it is not coupled to.
    KPI_NODE_POSES = 1 << 18,           // The pose follows it.
    KPI_NODE_STRAY = 1 << 19            // Its fragment has been left behind; see fragments.c.
};

// Flags of a soft body, beside the public ones.
enum {
    KPI_SOFT_PUBLIC_FLAGS = 0xFF,
    KPI_SOFT_ASLEEP = 1 << 8,
    KPI_SOFT_STOPPED = 1 << 9,    // It blew up in the last step.
    KPI_SOFT_DETACHING = 1 << 10, // Some beam has broken whose group has yet to follow.
    KPI_SOFT_INFLATED = 1 << 11,  // Its pressure has been set.
    KPI_SOFT_PUSHED = 1 << 12,    // Some node has a force applied.
    KPI_SOFT_UNSHOWN = 1 << 13,   // Its proxy body does not show its sleep or its strays yet.
    KPI_SOFT_UNTOLD = 1 << 14,    // Something has broken that has no event yet.
    KPI_SOFT_OWED = 1 << 15,      // Some node is owed an impulse.
    KPI_SOFT_SORTED = 1 << 16,    // Its nodes know their fragments.
    KPI_SOFT_SCATTERED = 1 << 17  // Some node is a stray.
};

// A vector that fills four floats, so that it moves in one piece.
struct kpi_row {
    kp_vec3 v;
    float unused;
};

struct kpi_node {
    kp_node_def def;
    uint32_t wheel;    // Whose tire it belongs to, or KPI_NONE.
    uint32_t intact;   // How many plain beams hold it.
    uint32_t fragment; // The connected piece that it is in. The heaviest is 0.
};

// Between steps a beam is whole or broken.
enum {
    KPI_BEAM_WHOLE,
    KPI_BEAM_BREAKING, // Its group has yet to follow.
    KPI_BEAM_BROKEN,
    KPI_BEAM_UNTOLD // Broken, with no event yet.
};

// What the kernel does not need of a beam.
struct kpi_beam {
    kp_beam_def def;
    uint32_t slot; // In the kernel's arrays.
    uint32_t state;
    float push_yield; // N
    float pull_yield; // N
    float strength;   // N
};

// The kernel's beams, by slot. Those with stops come first; slots.h has the order.
struct kpi_beam_slots {
    uint32_t *end_a; // Bytes into the arrays of rows.
    uint32_t *end_b;
    uint32_t *beam;
    float *rest;
    float *spring;
    float *damping;
    float *gate; // N past which the beam needs a closer look.

    // Outside `low` to `high`, shares of the rest length, spring and damping move to the stop's
    // values, at `ramp` per m. Past `snap` the beam needs a closer look.
    float *low;
    float *high;
    float *ramp;
    float *snap;
    float *stop_spring;
    float *stop_damping;
};

struct kpi_actuator {
    kp_actuator_def def;
    uint32_t slot;
    float from, to;  // m: the rest length at the start and the end of this tick.
    int32_t latched; // -1 shortening, 1 lengthening.
    int32_t pressed; // Likewise, in the last tick.
};

struct kpi_rotator {
    kp_rotator_def def;
    float angle; // rad at which it holds the plate.
    float rate;  // rad/s at which that changes in this tick.
};

struct kpi_trigger {
    kp_trigger_def def;
    uint32_t blocked;
    uint32_t swapped; // Its two keys have changed places.
    uint32_t tripped; // It was past a limit when it last looked.
    float wait;       // s until a switch that is held acts again.
};

#define KPI_SLIDE_UNTOLD (KPI_NONE - 1) // As a segment: it has come off, with no event yet.

struct kpi_slide {
    kp_slide_def def;
    uint32_t segment; // Of its rail; KPI_NONE once it has come off.
};

struct kpi_coupler {
    kp_coupler_def def;
    uint32_t body; // The soft body that it holds, or KPI_NONE.
    uint32_t node;
    uint32_t reeling;
    float length;     // m
    float force;      // N in the last substep.
    float wait;       // s until it is automatic again.
    uint32_t torn;    // In this step. It is released after it.
    uint32_t parting; // The soft body that it has let go and is not yet clear of, or KPI_NONE.
};

struct kpi_node_wheel {
    kp_node_wheel_def def;
    float sense;         // 1 if turning about the axle from A to B rolls it forward, else -1.
    uint32_t batches[2]; // A bit for each that it has: of plain beams, and of those with stops.
    uint32_t detached;
    uint32_t driven;
    float host_drive; // N m
    float host_brake; // N m

    float inertia;    // kg m^2, as last measured.
    float spin;       // rad/s, positive forward; likewise.
    float angle;      // rad
    float drive;      // N m for this tick.
    float brake;      // N m that the brake can give in this step.
    float least_spin; // rad/s that ABS holds it to, or 0.
    float hold;       // N m that the brake is wound up to.
    float braking;    // N m that it gave last.
    float tick_spin;  // rad/s at the start of the tick.
    float tick_time;  // s that the last tick took, or 0.
    float resistance; // N m of all but the drive, as the last ticks felt it.

    // Over the last step.
    kp_vec3 impulse;         // N s from what it stands on.
    kp_vec3 normal;          // Weighted by the impulse along it.
    kp_vec3 point;           // From the axle's middle, likewise.
    kp_vec3 ground_velocity; // Likewise.
    float pressing;          // N s along the normals.
    uint32_t ground_shape;
    uint32_t ground_material;
};

struct kpi_soft_body {
    struct kpi_slot slot;
    uint64_t tag;
    kp_position origin; // What its positions are measured from. It follows the body.
    struct {
        kp_position position;
        kp_quat rotation;
        kp_vec3 linear, angular;
    } shown; // What its proxy body was last given.
    uint32_t first_word;
    uint32_t word_count;
    kp_soft_counts counts;
    uint32_t stopped_slots; // Padded.
    uint32_t slot_count;    // Padded.
    kp_soft_model_def def;

    uint32_t body; // Which stands for it in the scene.
    uint32_t flags;
    struct kpi_filter filter;
    uint32_t broken_beams;
    float substep;    // s: the longest that is stable.
    float still_time; // s
    float last_dt;    // s since its `previous` positions, or 0 if it has not moved from them.
    float pressure;
    float tire_grip; // What the pressure does to the friction of inflated tires.
    float steering;  // That the hydros have reached.
    float level;     // That the levellers have, from -1 to 1.
    float keys[KP_MAX_COMMAND_KEY + 1];

    // The rigid motion that best fits it. Strays count for none of these.
    kp_vec3 rest_center;             // m: of the nodes that pose it, in the model.
    struct kpi_matrix rest_mobility; // The inverse of their inertia there.
    kp_vec3 posed_center;            // m: of those nodes now.
    kp_quat rotation;
    kp_vec3 center; // m: of all its mass.
    kp_vec3 linear;
    kp_vec3 angular;
    struct kpi_box box; // Of its nodes.
    float top_speed;    // m/s of its fastest node.
    uint32_t fragment_count;
};

struct kpi_soft {
    struct kpi_soft_body *body;
    uint32_t row_count; // Padded, with at least a block of spare ones, without mass.
    struct kpi_row *position;
    struct kpi_row *residue; // m that rounding has kept from the position so far.
    struct kpi_row *velocity;
    struct kpi_row *previous; // The position before the last step.
    struct kpi_row *mobility; // 1/kg, in each of the three parts.
    struct kpi_row *applied;  // N for the next step.
    struct kpi_row *owed;     // N s that rigid wheels have put on it, for the next step.
    struct kpi_beam_slots slots;
    struct kpi_node *nodes;
    struct kpi_beam *beams;
    kp_soft_triangle_def *triangles;
    kp_shock_def *shocks;
    struct kpi_actuator *actuators;
    uint32_t *rails;
    struct kpi_slide *slides;
    struct kpi_coupler *couplers;
    struct kpi_node_wheel *wheels;
    struct kpi_rotator *rotators;
    struct kpi_trigger *triggers;
};

KPI_INLINE struct kpi_soft_body *kpi_soft_body_at(const struct kpi_soft_store *store,
                                                  uint32_t index)
{
    return (struct kpi_soft_body *)store->bodies.records.items + index;
}

// From node `a` to node `b`, or the same for their velocities.
KPI_INLINE kp_vec3 kpi_rows_span(const struct kpi_row *rows, uint32_t a, uint32_t b)
{
    return kpi_sub(rows[b].v, rows[a].v);
}

KPI_INLINE void kpi_row_push(struct kpi_row *row, kp_vec3 direction, float amount)
{
    row->v = kpi_add_scaled(row->v, direction, amount);
}

KPI_INLINE float kpi_node_mobility(const struct kpi_soft *soft, uint32_t node)
{
    return soft->mobility[node].v.x;
}

// A fixed node is never free.
KPI_INLINE void kpi_node_set_free(const struct kpi_soft *soft, uint32_t node, bool is_free)
{
    const kp_node_def *def = &soft->nodes[node].def;
    soft->mobility[node].v =
        kpi_splat(is_free && (def->flags & KP_NODE_FIXED) == 0 ? 1 / def->mass : 0);
}

KPI_INLINE kp_position kpi_node_position(const struct kpi_soft *soft, uint32_t node)
{
    return kpi_displace(kpi_displace(soft->body->origin, soft->position[node].v),
                        soft->residue[node].v);
}

KPI_INLINE bool kpi_node_is_stray(const struct kpi_node *node)
{
    return (node->def.flags & KPI_NODE_STRAY) != 0;
}

// The fragment of a stray, or 0 for a node that is with the body.
KPI_INLINE uint32_t kpi_node_region(const struct kpi_node *node)
{
    return kpi_node_is_stray(node) ? node->fragment : 0;
}

// The region of all of a triangle's corners, or KPI_NONE if it has been torn apart.
KPI_INLINE uint32_t kpi_triangle_region(const struct kpi_soft *soft, uint32_t triangle)
{
    if ((soft->body->flags & KPI_SOFT_SCATTERED) == 0) {
        return 0;
    }
    const uint32_t *corners = soft->triangles[triangle].nodes;
    const uint32_t region = kpi_node_region(&soft->nodes[corners[0]]);
    return region == kpi_node_region(&soft->nodes[corners[1]]) &&
                   region == kpi_node_region(&soft->nodes[corners[2]])
               ? region
               : KPI_NONE;
}

KPI_INLINE void kpi_soft_corners(const struct kpi_soft *soft, uint32_t triangle, kp_vec3 *corners)
{
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = soft->position[soft->triangles[triangle].nodes[i]].v;
    }
}

KPI_INLINE void kpi_soft_wake(struct kpi_soft_body *body)
{
    body->flags &= ~(uint32_t)KPI_SOFT_ASLEEP;
    body->still_time = 0;
}

// body.c
struct kpi_soft kpi_soft_view(const struct kpi_soft_store *store, uint32_t index);

KPI_INLINE uint32_t kpi_soft_padded(uint32_t count)
{
    return (count + KPI_SOFT_PADDING - 1) / KPI_SOFT_PADDING * KPI_SOFT_PADDING;
}

// How many words its arrays take, by its counts of parts and of slots.
uint32_t kpi_soft_word_count(struct kpi_soft_body *body);

// stability.c: the longest substep that the model's beams allow, or a refusal that names a node.
kp_result kpi_soft_find_substep(const kp_soft_model *model, struct kpi_memory *memory,
                                float *substep, kp_error *error);

// frame.c
void kpi_soft_choose_frame(const struct kpi_soft *soft);

// Brings the box and the fitted motion up to date with the nodes.
void kpi_soft_fit(const struct kpi_soft *soft);

// Only its rotation and spin.
void kpi_soft_fit_rotation(const struct kpi_soft *soft);

// Moves the origin to the body, if it has strayed.
void kpi_soft_recenter(const struct kpi_soft *soft);

// Carries it to a pose as it is, with its velocities turned along.
void kpi_soft_carry(const struct kpi_soft *soft, const kp_pose *pose);

// Adds a rigid motion about its centre of mass.
void kpi_soft_add_motion(const struct kpi_soft *soft, kp_vec3 linear, kp_vec3 angular);

// wheels.c
void kpi_node_wheel_set_spin(const struct kpi_soft *soft, uint32_t index, float spin);

// Forgets their motion and torques.
void kpi_node_wheels_halt(const struct kpi_soft *soft);

#endif
