// A part's changes of state.
#include "body/body_mass.h"
#include "collision/narrow_phase.h"
#include "damage/crowding.h"
#include "damage/crumpled.h"
#include "damage/edit.h"
#include "damage/masses.h"
#include "damage/reshape.h"
#include "damage/settings.h"
#include "damage/survey.h"

static struct kpi_body_part *part_of_world(const struct kpi_core *core, uint32_t index)
{
    return kpi_part_at(kpi_damage_of(core), index);
}

static struct kpi_damage_component *component_of_part(const struct kpi_core *core,
                                                      const struct kpi_body_part *part)
{
    return kpi_component_at(kpi_damage_of(core), part->component);
}

void kpi_part_report(struct kpi_core *core, uint32_t index, uint32_t kind, uint32_t detail,
                     float speed)
{
    const struct kpi_scene *scene = &core->scene;
    const struct kpi_body_part *part = part_of_world(core, index);
    const struct kpi_body *owner = kpi_body_at(scene, component_of_part(core, part)->body);
    const kp_body handle = kpi_pool_handle(&scene->bodies, component_of_part(core, part)->body);
    const kp_vec3 pin = kpi_body_arm(owner, part->pins[part->pin].position);
    kpi_events_raise(&core->events,
                     (kp_event){.kind = kind,
                                .a = kpi_pool_handle(&kpi_damage_of(core)->parts, index),
                                .b = handle,
                                .tag_a = part->def.tag,
                                .tag_b = owner->tag,
                                .body_a = kpi_pool_handle(
                                    &scene->bodies, kpi_part_carrier(kpi_damage_of(core), part)),
                                .body_b = handle,
                                .point = kpi_displace(owner->position, pin),
                                .speed = speed,
                                .detail = detail});
}

static void enter_part_state(struct kpi_core *core, struct kpi_body_part *part, uint32_t state,
                             uint32_t flags)
{
    part->state = state;
    part->flags = flags;
    part->age = part->quiet_time = part->inside_time = part->stall_time = part->angle = 0;
    part->barred = 0;
    kpi_component_stir(kpi_damage_of(core), part->component, KPI_DAMAGED_CHANGED);
}

static void move_part_shapes(struct kpi_core *core, uint32_t index, uint32_t body, bool cut)
{
    for (uint32_t i = kpi_part_first_shape(kpi_damage_of(core), &core->scene, index), next;
         i != KPI_NONE; i = next) {
        next = kpi_part_next_shape(&core->scene, i);
        kpi_shape_move(core, i, body, cut);
    }
}

// Parts pass through the attached ones, so one that leaves may find another inside it.
static void pass_siblings_until_clear(struct kpi_core *core, const struct kpi_body_part *part)
{
    struct kpi_scene *scene = &core->scene;
    for (uint32_t i = component_of_part(core, part)->first_part; i != KPI_NONE;
         i = part_of_world(core, i)->next) {
        const uint32_t other = part_of_world(core, i)->body;
        if (other == KPI_NONE || other == part->body ||
            !kpi_bodies_overlap(scene, part->body, other)) {
            continue;
        }
        // The links that kpi_parts_reserve() has promised to other parts stay free.
        if (kpi_pool_reserve(&scene->links, scene->memory,
                             1 + component_of_part(core, part)->part_count, NULL) == KP_OK) {
            (void)kpi_link_add(scene, part->body, other, KPI_LINK_NO_CONTACT | KPI_LINK_UNTIL_CLEAR,
                               KPI_NONE);
        } else {
            core->contacts.overflowed = true; // For this step to report, or else the next.
        }
    }
}

// So that poses interpolated over the last step follow where the owner was, whose centre was
// `center`.
static void inherit_last_pose(struct kpi_body *body, struct kpi_body_before before, kp_vec3 center)
{
    body->before = before;
    body->before.center.position = kpi_displace(
        before.center.position, kpi_rotate(before.center.rotation, kpi_sub(body->center, center)));
}

// Gives an attached part a body, with its shapes and its mass. Every point of both keeps its
// velocity, so momentum is kept too.
static void part_leave_owner(struct kpi_core *core, uint32_t index)
{
    const struct kpi_scene *scene = &core->scene;
    struct kpi_body_part *part = part_of_world(core, index);
    struct kpi_damage_component *component = component_of_part(core, part);
    const struct kpi_body *chassis = kpi_body_at(scene, component->body);
    const bool given = (chassis->flags & KPI_BODY_MASS_GIVEN) != 0;
    const kp_mass whole = given ? kpi_body_mass(chassis) : kpi_body_mass_of_shapes(scene, chassis);
    const struct kpi_body_before before = chassis->before;
    component->flags |= given ? 0U : KPI_DAMAGED_FREE_MASS;
    kpi_body_give_mass(core, component->body, &whole);

    kp_body_def def = kpi_body_get_def(chassis);
    def.type = KP_BODY_DYNAMIC;
    def.linear_velocity = kpi_body_velocity_at(chassis, kpi_body_arm(chassis, KPI_ZERO));
    def.mass = kpi_min(part->def.mass, KPI_HEAVIEST_PART * whole.mass);
    def.tag = part->def.tag;
    const uint32_t body = kpi_body_add(core, &def);
    kpi_body_edit(scene, body)->attached[KPI_ON_BODY_PART] = index;
    move_part_shapes(core, index, body, false);
    part->body = body;

    const kp_mass own = kpi_mass_of_part(scene, kpi_body_at(scene, body));
    // No body is lighter than a least mass, so a part may outweigh an owner that is near that.
    const kp_mass nothing = {.size = sizeof nothing, .center = whole.center};
    const bool too_heavy = own.mass > 1.5F * KPI_HEAVIEST_PART * whole.mass;
    const kp_mass rest = kpi_mass_take(&whole, too_heavy ? &nothing : &own, &part->taken);
    kpi_body_give_mass(core, body, &own);
    kpi_body_give_mass(core, component->body, &rest);
    inherit_last_pose(kpi_body_edit(scene, body), before, whole.center);
    inherit_last_pose(kpi_body_edit(scene, component->body), before, whole.center);
    pass_siblings_until_clear(core, part);
}

// Returns the shapes to the owner, switched on or off, and removes the part's body.
static void part_give_up_body(struct kpi_core *core, uint32_t index, bool cut)
{
    struct kpi_body_part *part = part_of_world(core, index);
    move_part_shapes(core, index, component_of_part(core, part)->body, cut);
    if (part->body != KPI_NONE) {
        kpi_body_remove(core, part->body);
    }
    part->body = KPI_NONE;
    part->joint = 0;
}

struct kpi_joint *kpi_part_hinge(const struct kpi_core *core, const struct kpi_body_part *part)
{
    return kpi_pool_holds(&kpi_joints_of(core)->pool, part->joint)
               ? kpi_joint_at(kpi_joints_of(core), kpi_handle_index(part->joint))
               : NULL;
}

float kpi_part_inertia(const struct kpi_core *core, const struct kpi_body_part *part)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, part->body);
    const kp_mount *pin = &part->pins[part->pin];
    const kp_vec3 axis = kpi_rotate(body->rotation, kpi_matrix_of(pin->rotation).z);
    return kpi_dot(axis, kpi_body_inertia_times(body, axis)) +
           body->mass * kpi_length_squared(kpi_flatten(kpi_body_arm(body, pin->position), axis));
}

void kpi_part_tune(struct kpi_core *core, uint32_t index)
{
    const struct kpi_body_part *part = part_of_world(core, index);
    struct kpi_joint *hinge = kpi_part_hinge(core, part);
    if (hinge == NULL) {
        return;
    }
    const kp_damage_def settings = kpi_part_settings(&kpi_damage_of(core)->def, &part->def);
    const float inertia = kpi_part_inertia(core, part);
    kp_joint_axis axis = kpi_joint_axis_defaults;
    axis.mode = KP_AXIS_LIMITED;
    axis.low = kpi_min(part->pins[part->pin].open_angle, 0);
    axis.high = kpi_max(part->pins[part->pin].open_angle, 0);
    axis.restitution = settings.stop_bounce;
    axis.stiffness = kpi_min(settings.swing_spring * inertia, KPI_LARGEST);
    axis.damping = kpi_min(settings.swing_damping * inertia, KPI_LARGEST);
    (void)kpi_joint_set_axis(&core->scene, hinge, 0, &axis, NULL);
    const bool armed = (part->flags & KP_PART_ARMED) != 0;
    hinge->break_force = armed ? part->def.break_force : 0;
    hinge->break_torque = armed ? part->def.break_torque : 0;
}

void kpi_part_disarm(struct kpi_core *core, uint32_t index)
{
    struct kpi_body_part *part = part_of_world(core, index);
    part->flags &= ~(uint32_t)KP_PART_ARMED;
    part->quiet_time = 0;
    kpi_part_tune(core, index);
}

void kpi_part_swing(struct kpi_core *core, uint32_t index, uint32_t pin, bool breakable)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body_part *part = part_of_world(core, index);
    part_leave_owner(core, index);

    const struct kpi_matrix axes = kpi_matrix_of(part->pins[pin].rotation);
    kp_joint_def def = kpi_joint_defaults;
    def.kind = KP_JOINT_HINGE;
    def.body_a = kpi_pool_handle(&scene->bodies, component_of_part(core, part)->body);
    def.body_b = kpi_pool_handle(&scene->bodies, part->body);
    def.anchor_a = def.anchor_b = part->pins[pin].position;
    def.axis = axes.z;
    def.normal = axes.x;
    def.tag = part->def.tag;
    struct kpi_joint made;
    (void)kpi_joint_make(scene, &def, NULL, 0, &made, NULL);
    part->joint = kpi_pool_handle(&kpi_joints_of(core)->pool,
                                  kpi_joint_add(kpi_joints_of(core), scene, &made));

    const uint32_t kept = KP_PART_AWAITING_CUT | KPI_PART_DUE_TO_FALL | KPI_PART_MENDED;
    enter_part_state(core, part, KP_PART_SWINGING,
                     (part->flags & kept) | (breakable ? KP_PART_BREAKABLE : 0U));
    part->pin = pin;
    kpi_component_stir(kpi_damage_of(core), part->component, KPI_DAMAGED_DENTED);
    kpi_part_tune(core, index);
    kpi_part_report(core, index, KP_EVENT_PART_SWINGING, pin, 0);
}

// Dents are a motion within the whole, so a part's centre of mass goes where its metal has, and the
// owner's the other way. The part keeps its velocities, and the two keep their momentum.
static void part_shift_center(struct kpi_core *core, struct kpi_body_part *part, kp_vec3 center)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, part->body);
    struct kpi_body *chassis = kpi_body_edit(&core->scene, component_of_part(core, part)->body);
    struct kpi_momentum momentum = {.about = chassis->position};
    kpi_momentum_add(&momentum, chassis, 1);
    kpi_momentum_add(&momentum, body, 1);
    const kp_vec3 shift = kpi_unrotate(chassis->rotation, kpi_body_arm(body, center));
    const kp_vec3 linear = body->linear;
    kp_mass own = kpi_body_mass(body);
    own.center = center;
    kpi_body_give_mass(core, part->body, &own);
    body->linear = linear;
    if (chassis->type != KP_BODY_DYNAMIC || (chassis->flags & KPI_BODY_MASS_GIVEN) == 0) {
        return;
    }
    kp_mass whole = kpi_body_mass(chassis);
    kpi_mass_add(&whole, &part->taken, 1);
    kp_mass moved = part->taken;
    moved.center = kpi_add(moved.center, shift);
    const kp_mass rest = kpi_mass_take(&whole, &moved, &part->taken);
    kpi_body_give_mass(core, component_of_part(core, part)->body, &rest);
    kpi_momentum_add(&momentum, body, -1);
    kpi_momentum_give(&momentum, chassis);
}

// Switches a loose part's solid shapes off, and gives it their hull as they are dented.
static void part_collide_as_crumpled(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body_part *part = part_of_world(core, index);
    const uint32_t slot = kpi_pool_add(&scene->dops);
    struct kpi_dop *dop = kpi_array_at(&scene->dops.records, slot);
    kp_vec3 position;
    kp_quat rotation;
    const uint32_t model =
        kpi_part_crumple(kpi_damage_of(core), scene, index, dop, &position, &rotation);
    if (model == KPI_NONE) {
        kpi_pool_remove(&scene->dops, slot);
        return;
    }
    kp_shape_def def = kpi_shape_get_def(scene, kpi_shape_at(scene, model));
    def.kind = KP_SHAPE_HULL;
    def.position = position;
    def.rotation = rotation;
    def.scale = kpi_splat(1);
    def.flags &= ~(uint32_t)KP_SHAPE_TWO_SIDED;
    for (uint32_t i = model, next; i != KPI_NONE; i = next) {
        next = kpi_part_next_shape(scene, i);
        if ((kpi_shape_at(scene, i)->flags & KP_SHAPE_SENSOR) == 0) {
            kpi_shape_move(core, i, part->body, true);
        }
    }
    (void)kpi_shape_add_on_slot(core, part->body, &def, KPI_FIRST_DOP + slot);
    part_shift_center(core, part,
                      kpi_add(position, kpi_rotate(rotation, dop->hull.shared.bulk.center)));
}

void kpi_part_detach(struct kpi_core *core, uint32_t index, bool hide)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body_part *part = part_of_world(core, index);
    const bool was_off = part->state == KP_PART_DETACHED;
    if (was_off && (!hide || part->body == KPI_NONE)) {
        return;
    }
    const bool needs_hull = !kpi_part_unshape(core, index);
    if (part->state == KP_PART_ATTACHED) {
        part_leave_owner(core, index);
        part->pin = 0;
        (void)kpi_link_add(scene, component_of_part(core, part)->body, part->body,
                           KPI_LINK_NO_CONTACT | KPI_LINK_UNTIL_CLEAR, KPI_NONE);
    } else if (kpi_part_hinge(core, part) != NULL) {
        kpi_joint_destroy(kpi_joints_of(core), scene, kpi_handle_index(part->joint));
    }
    part->joint = 0;
    kpi_body_edit(scene, part->body)->flags |= KPI_BODY_ONE_WAY;
    if (hide) {
        part_give_up_body(core, index, true);
    } else if (part->crumples != 0 || needs_hull) {
        part_collide_as_crumpled(core, index);
    }
    enter_part_state(core, part, KP_PART_DETACHED, 0);
    if (!was_off) {
        kpi_part_report(core, index, KP_EVENT_PART_DETACHED, hide ? 1 : 0, 0);
    }
}

static bool all_parts_are_attached(const struct kpi_core *core,
                                   const struct kpi_damage_component *component)
{
    uint32_t i = component->first_part;
    while (i != KPI_NONE && part_of_world(core, i)->state == KP_PART_ATTACHED) {
        i = part_of_world(core, i)->next;
    }
    return i == KPI_NONE;
}

// Once the last part is back, a mass that came from the shapes does so again.
static void component_regain_mass(struct kpi_core *core, struct kpi_damage_component *component,
                                  const kp_mass *taken)
{
    const struct kpi_body *chassis = kpi_body_at(&core->scene, component->body);
    kp_mass whole = kpi_body_mass(chassis);
    kpi_mass_add(&whole, taken, 1);
    if ((chassis->flags & KPI_BODY_MASS_GIVEN) != 0) {
        kpi_body_give_mass(core, component->body, &whole);
    }
    if ((component->flags & KPI_DAMAGED_FREE_MASS) != 0 &&
        all_parts_are_attached(core, component)) {
        component->flags &= ~(uint32_t)KPI_DAMAGED_FREE_MASS;
        const kp_mass free = kpi_body_mass_of_shapes(&core->scene, chassis);
        if (kpi_masses_agree(&free, &whole)) {
            kpi_body_give_mass(core, component->body, NULL);
        }
    }
}

void kpi_part_restore(struct kpi_core *core, uint32_t index)
{
    struct kpi_body_part *part = part_of_world(core, index);
    struct kpi_damage_component *component = component_of_part(core, part);
    struct kpi_body *chassis = kpi_body_edit(&core->scene, component->body);
    part->pin = 0;
    if (part->state == KP_PART_ATTACHED) {
        return;
    }
    // A swinging part brings its momentum back. A loose one is replaced, wherever it lies.
    const bool joins = part->state == KP_PART_SWINGING && chassis->type == KP_BODY_DYNAMIC;
    struct kpi_momentum momentum = {.about = chassis->position};
    if (joins) {
        kpi_momentum_add(&momentum, chassis, 1);
        kpi_momentum_add(&momentum, kpi_body_at(&core->scene, part->body), 1);
    }
    part_give_up_body(core, index, false);
    enter_part_state(core, part, KP_PART_ATTACHED, KPI_PART_MENDED);
    component_regain_mass(core, component, &part->taken);
    if (joins) {
        kpi_momentum_give(&momentum, chassis);
    }
    part->turning = 0;
    part->taken = (kp_mass){0};
    kpi_part_report(core, index, KP_EVENT_PART_RESTORED, 0, 0);
}

bool kpi_part_is_due_to_fall(const struct kpi_damage *damage, const struct kpi_body_part *part)
{
    const bool decides =
        (kpi_component_at(damage, part->component)->switches & KP_DAMAGE_DECIDES_DETACHES) != 0;
    const bool shaken = part->state == KP_PART_SWINGING && (part->flags & KP_PART_BREAKABLE) != 0 &&
                        part->def.shake_off_angle > 0 &&
                        part->turning >= part->def.shake_off_angle &&
                        part->age >= damage->def.settle_time;
    return (part->flags & KPI_PART_DUE_TO_FALL) != 0 ||
           (decides && (shaken || (part->flags & KPI_PART_CRUSHED) != 0));
}

void kpi_part_advance(struct kpi_core *core, uint32_t index)
{
    const struct kpi_damage *damage = kpi_damage_of(core);
    const struct kpi_scene *scene = &core->scene;
    const struct kpi_body_part *part = part_of_world(core, index);
    const bool closed = part->state == KP_PART_ATTACHED;
    const bool told = (part->flags & KPI_PART_TOLD_TO_SWING) != 0;
    if (kpi_part_is_due_to_fall(damage, part)) {
        if ((part->flags & KP_PART_AWAITING_CUT) == 0 &&
            !(closed && kpi_part_is_crowded(damage, scene, &core->broad, index))) {
            kpi_part_detach(core, index, false);
        }
    } else if (closed && (told || (part->flags & KPI_PART_UNLATCHED) != 0) &&
               kpi_body_at(scene, component_of_part(core, part)->body)->type == KP_BODY_DYNAMIC &&
               !kpi_part_is_blocked(damage, scene, &core->broad, index)) {
        kpi_part_swing(core, index, told ? part->pin : kpi_part_survey(damage, scene, index).pin,
                       !told || (part->flags & KP_PART_BREAKABLE) != 0);
    }
}
