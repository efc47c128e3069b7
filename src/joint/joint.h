// Joints as the world stores them. Every kind is the same record: a frame on each body, and seven
// coordinates between the frames, each free, limited or locked.
#ifndef KPI_JOINT_JOINT_H
#define KPI_JOINT_JOINT_H

#include "body/scene.h"
#include "collision/events.h"
#include "joint/load.h"
#include "kingpin/joint.h"

// The coordinates: three positions, three angles, and a ball's cone.
enum {
    KPI_FIRST_ANGLE = 3,
    KPI_CONE = 6,
    KPI_COORDINATES = 7
};

// Flags of a joint, beside the public KP_JOINT_ ones.
enum {
    KPI_JOINT_PUBLIC_FLAGS = KP_JOINT_COLLIDE | KP_JOINT_INVISIBLE | KP_JOINT_STOP_EVENTS,
    KPI_JOINT_BROKEN = 1 << 8, // It broke in this step, at whose end it is destroyed.
    KPI_JOINT_DRIVEN = 1 << 9, // A motor moved it in the last substep.
    KPI_JOINT_DOCKING =
        1 << 10, // Its anchors have yet to meet; they close gently, and it cannot break.
    KPI_JOINT_HITCH = 1 << 11, // Body a tows body b.
    KPI_JOINT_HYDRO = 1 << 12
};

// The widest that the middle one of three Cardan angles may be held; at pi / 2 the others merge.
#define KPI_WIDEST_MIDDLE_ANGLE 1.5F // rad

#define KPI_WIDEST_CONE 2.7F // rad

struct kpi_coordinate {
    float force;   // N or N m in the last substep.
    float angle;   // rad when last measured, which counts the turns.
    uint32_t stop; // 1 while it rests on its low stop, 2 on its high one, else 0.
};

// What a joint's axes come to, so that a step need not read them all. It is not state.
struct kpi_joint_summary {
    uint8_t acting; // A bit for each coordinate that has anything to solve,
    uint8_t locked; // and for each that is locked.
    bool has_pivot; // It holds its anchors together.
    bool is_slack;  // It can turn, and has no motor.
};

// The hardest that a joint ran into a stop in the last step that it was awake.
struct kpi_stop_hit {
    float speed; // m/s or rad/s; 0 if it hit none.
    uint32_t coordinate;
    uint32_t end; // 0 low, 1 high.
};

// What a hydro has beside its joint.
struct kpi_hydro {
    kp_vehicle vehicle; // May be stale, or 0.
    uint32_t input;
    uint32_t fades;
    float factor;
    float rest; // m
    float host_input;
    uint32_t next; // In the list of all hydros.
    uint32_t previous;
    uint32_t padding;
};

struct kpi_joint {
    struct kpi_slot slot;
    uint64_t tag;
    struct kpi_hydro hydro;
    kp_vec3 axis;                        // As it was given,
    kp_vec3 normal;                      // and so is this.
    float cone_angle;                    // rad, or 0.
    kp_joint_axis axes[KPI_COORDINATES]; // After a change, call kpi_joint_summarize().

    // Each step reads the rest, and planning reads it as far as the window.
    uint32_t kind;
    uint32_t flags;
    uint32_t body[2];
    uint32_t link;
    uint32_t middle; // Which of x, y and z is the middle Cardan angle.
    struct kpi_joint_summary summary;
    kp_vec3 anchor[2]; // m in each body's frame.
    kp_quat frame[2];  // From the joint's axes to each body's.
    float break_force; // N, or 0. Both may be changed between steps.
    float break_torque;
    float strained; // s for which it still counts as too heavily loaded to iterate; see method.c.
    struct kpi_stop_hit hit;
    struct kpi_coordinate coordinates[KPI_COORDINATES];
    struct kpi_load_window window;
    struct kpi_wrench load; // The mean over the last step, on body b about its anchor.
};

_Static_assert(sizeof(struct kpi_joint) ==
                   offsetof(struct kpi_joint, load) + sizeof(struct kpi_wrench),
               "a joint has no hidden padding");

struct kpi_joints {
    struct kpi_pool pool;
    uint32_t first_hydro;
};

#define KPI_NO_JOINTS ((struct kpi_joints){KPI_POOL_OF(struct kpi_joint, KPI_KIND_JOINT), KPI_NONE})

extern const kp_joint_def kpi_joint_defaults;
extern const kp_joint_axis kpi_joint_axis_defaults;

KPI_INLINE struct kpi_joint *kpi_joint_at(const struct kpi_joints *joints, uint32_t index)
{
    return (struct kpi_joint *)joints->pool.records.items + index;
}

KPI_INLINE bool kpi_joint_can_break(const struct kpi_joint *joint)
{
    return (joint->break_force > 0 || joint->break_torque > 0) &&
           (joint->flags & (KPI_JOINT_BROKEN | KPI_JOINT_DOCKING)) == 0;
}

// One coordinate after a substep, by any method.
struct kpi_axis_outcome {
    float impulse;  // N s
    float position; // As the substep began,
    float approach; // and its speed then.
    float stop;     // 1 if its low stop holds it, -1 if its high one does, else 0.
};

void kpi_joint_summarize(struct kpi_joint *joint);

// Writes a substep of `h` seconds to the joint, with `outcomes` by coordinate for those that are
// `acting`. It has given body b `impulse` over the `duration` since it was last recorded.
void kpi_joint_note_outcome(struct kpi_joint *joint, uint32_t acting,
                            const struct kpi_axis_outcome *outcomes, float h,
                            struct kpi_wrench impulse, float duration);

// A kind's axes, as its user counts them, are this many coordinates,
uint32_t kpi_joint_axis_count(uint32_t kind);

// starting from this one.
uint32_t kpi_joint_first_axis(uint32_t kind);

// Makes sure that the next `count` calls of kpi_joint_add() succeed.
kp_result kpi_joints_reserve(struct kpi_joints *joints, struct kpi_scene *scene, uint32_t count,
                             kp_error *error);

// Builds the record of a joint between two live bodies, whose fields are each within their range,
// and checks that they agree. Changes nothing in the world.
kp_result kpi_joint_make(const struct kpi_scene *scene, const kp_joint_def *def,
                         const kp_joint_axis *axes, uint32_t count, struct kpi_joint *out,
                         kp_error *error);

// Puts a record that was made into the world, wakes its bodies and returns its index.
uint32_t kpi_joint_add(struct kpi_joints *joints, struct kpi_scene *scene,
                       const struct kpi_joint *made);

void kpi_joint_destroy(struct kpi_joints *joints, struct kpi_scene *scene, uint32_t index);
void kpi_joints_destroy_on(struct kpi_joints *joints, struct kpi_scene *scene, uint32_t body);

kp_joint_def kpi_joint_get_def(const struct kpi_scene *scene, const struct kpi_joint *joint);
kp_result kpi_joint_set_def(struct kpi_scene *scene, struct kpi_joint *joint,
                            const kp_joint_def *def, kp_error *error);

// `index` counts among the axes of the joint's kind, and is one of them.
kp_result kpi_joint_set_axis(struct kpi_scene *scene, struct kpi_joint *joint, uint32_t index,
                             const kp_joint_axis *axis, kp_error *error);

void kpi_joint_wake(struct kpi_scene *scene, const struct kpi_joint *joint);

uint32_t kpi_joint_link_flags(const struct kpi_joint *joint);

kp_joint_state kpi_joint_read(const struct kpi_scene *scene, const struct kpi_joint *joint);

// After a joint's step: raises its events, keeps its bodies awake if it drives them, and destroys
// it if it broke.
void kpi_joint_conclude(struct kpi_joints *joints, struct kpi_scene *scene,
                        struct kpi_events *events, uint32_t index);

#endif
