// How damage takes part in a world.
#include "body/body_mass.h"
#include "damage/debris.h"
#include "damage/denting.h"
#include "damage/easing.h"
#include "damage/edit.h"
#include "damage/impacts.h"
#include "damage/reshape.h"
#include "damage/settings.h"
#include "damage/state.h"
#include "damage/survey.h"
#include "damage/wheels.h"
#include "world/stage.h"

#define AT_STOP 0.01F // rad from an end of its travel, where a part rests on it.

static bool load_is_quiet(struct kpi_wrench load, const kp_part_def *def, float share)
{
    return (def->break_force == 0 || kpi_length(load.linear) <= share * def->break_force) &&
           (def->break_torque == 0 || kpi_length(load.angular) <= share * def->break_torque);
}

static void part_arm(struct kpi_core *core, uint32_t index, const struct kpi_joint *hinge, float dt)
{
    const kp_damage_def *def = &kpi_damage_of(core)->def;
    struct kpi_body_part *part = kpi_part_at(kpi_damage_of(core), index);
    if (!kpi_part_is_arming(kpi_damage_of(core), part)) {
        return;
    }
    // A long step's own mean covers what has already left the window.
    const bool quiet =
        load_is_quiet(kpi_load_mean(&hinge->window), &part->def, def->arming_share) &&
        (dt <= KPI_LOAD_TIME || load_is_quiet(hinge->load, &part->def, def->arming_share));
    part->quiet_time = quiet ? part->quiet_time + dt : 0;
    if (quiet && part->quiet_time + dt / 2 > def->arming_time) {
        part->flags |= KP_PART_ARMED;
        kpi_part_tune(core, index);
    }
}

// Turns the part further, as the change in its owner's velocity has. The owner takes the reaction.
static void part_bump(struct kpi_core *core, const struct kpi_body_part *part, float response)
{
    const struct kpi_damage_component *component =
        kpi_component_at(kpi_damage_of(core), part->component);
    struct kpi_body *chassis = kpi_body_edit(&core->scene, component->body);
    struct kpi_body *body = kpi_body_edit(&core->scene, part->body);
    if (body->type != KP_BODY_DYNAMIC || !kpi_body_is_awake(&core->scene, part->body)) {
        return;
    }
    const kp_mount *pin = &part->pins[part->pin];
    const kp_vec3 axis = kpi_rotate(body->rotation, kpi_matrix_of(pin->rotation).z);
    const kp_vec3 lever = kpi_negate(kpi_body_arm(body, pin->position));
    const kp_vec3 arm = kpi_body_arm(chassis, pin->position);
    const kp_vec3 old_arm =
        kpi_rotate(component->start.rotation, kpi_sub(pin->position, chassis->center));
    const kp_vec3 jolt =
        kpi_sub(kpi_body_velocity_at(chassis, arm),
                kpi_add(component->start.linear, kpi_cross(component->start.angular, old_arm)));
    const float turn =
        -response *
        (body->mass * kpi_dot(axis, kpi_cross(lever, jolt)) / kpi_part_inertia(core, part) +
         kpi_dot(axis, kpi_sub(chassis->angular, component->start.angular)));
    const float room = turn > 0 ? kpi_max(pin->open_angle, 0) - part->angle
                                : part->angle - kpi_min(pin->open_angle, 0);
    if (room < AT_STOP) {
        return;
    }
    const kp_vec3 spin = kpi_scale(axis, turn);
    const kp_vec3 impulse = kpi_scale(kpi_cross(spin, lever), body->mass);
    body->angular = kpi_add(body->angular, spin);
    body->linear = kpi_add(body->linear, kpi_cross(spin, lever));
    if (chassis->type == KP_BODY_DYNAMIC) {
        const kp_vec3 moment =
            kpi_add(kpi_body_inertia_times(body, spin), kpi_cross(kpi_add(arm, lever), impulse));
        chassis->linear = kpi_add_scaled(chassis->linear, impulse, -1 / chassis->mass);
        chassis->angular = kpi_sub(chassis->angular, kpi_body_inertia_divide(chassis, moment));
    }
}

static void part_watch_hinge(struct kpi_core *core, uint32_t index, struct kpi_joint *hinge,
                             float dt)
{
    const struct kpi_damage *damage = kpi_damage_of(core);
    struct kpi_body_part *part = kpi_part_at(damage, index);
    const float angle = kpi_joint_read(&core->scene, hinge).position;
    const float turned = fabsf(angle - part->angle);
    part->turning += turned > damage->def.slowest_shake * dt ? turned : 0;
    part->angle = angle;
    if (hinge->hit.speed > 0) {
        const bool opens_low = part->pins[part->pin].open_angle < 0;
        kpi_part_report(core, index, KP_EVENT_PART_HIT_STOP, hinge->hit.end ^ (opens_low ? 1U : 0U),
                        hinge->hit.speed);
        hinge->hit = (struct kpi_stop_hit){0};
    }
    part_arm(core, index, hinge, dt);
    const float response = kpi_part_settings(&damage->def, &part->def).bump_response;
    if (response > 0 &&
        (kpi_component_at(damage, part->component)->switches & KP_DAMAGE_IMPACT_SOURCE) != 0) {
        part_bump(core, part, response);
    }
}

// A hinge that is lost where another machine decides was never lost there, so the part goes back.
static void part_answer_tear(struct kpi_core *core, uint32_t index)
{
    const struct kpi_damage *damage = kpi_damage_of(core);
    const struct kpi_body_part *part = kpi_part_at(damage, index);
    kpi_part_report(core, index, KP_EVENT_PART_TORN, 0, 0);
    if ((kpi_component_at(damage, part->component)->switches & KP_DAMAGE_DECIDES_DETACHES) != 0 ||
        (part->flags & KPI_PART_DUE_TO_FALL) != 0) {
        kpi_part_detach(core, index, false);
    } else {
        kpi_part_restore(core, index);
    }
}

static void part_lie_loose(struct kpi_core *core, uint32_t index, float dt)
{
    struct kpi_body_part *part = kpi_part_at(kpi_damage_of(core), index);
    const float lifetime = kpi_damage_of(core)->def.loose_lifetime;
    if (!kpi_part_ease_out(kpi_damage_of(core), &core->scene, part, core->def.gravity, dt) ||
        (lifetime > 0 && part->age + dt / 2 > lifetime)) {
        kpi_part_detach(core, index, true);
    }
}

static void part_judge(const struct kpi_core *core, uint32_t index)
{
    struct kpi_body_part *part = kpi_part_at(kpi_damage_of(core), index);
    const struct kpi_survey survey = kpi_part_survey(kpi_damage_of(core), &core->scene, index);
    part->flags &= ~(uint32_t)(KPI_PART_UNLATCHED | KPI_PART_CRUSHED);
    part->flags |=
        (survey.unlatched ? KPI_PART_UNLATCHED : 0U) | (survey.crushed ? KPI_PART_CRUSHED : 0U);
}

// Returns whether any part needs the next step too.
static bool parts_change_state(struct kpi_core *core, struct kpi_damage_component *component,
                               float dt)
{
    const uint32_t waiting =
        KPI_PART_DUE_TO_FALL | KPI_PART_TOLD_TO_SWING | KPI_PART_UNLATCHED | KPI_PART_CRUSHED;
    // What is being crushed is held by what crushes it, and is judged once that is over.
    const bool held = kpi_field_is_crushing(&component->field);
    const bool dented = (component->flags & KPI_DAMAGED_DENTED) != 0;
    component->flags &= held ? ~0U : ~(uint32_t)KPI_DAMAGED_DENTED;
    bool busy = false;
    for (uint32_t i = component->first_part; i != KPI_NONE;
         i = kpi_part_at(kpi_damage_of(core), i)->next) {
        const struct kpi_body_part *part = kpi_part_at(kpi_damage_of(core), i);
        if (part->state == KP_PART_SWINGING && kpi_part_hinge(core, part) == NULL) {
            part_answer_tear(core, i);
        } else if (part->state != KP_PART_DETACHED && !held) {
            if (dented) {
                part_judge(core, i);
            }
            kpi_part_advance(core, i);
        } else if (part->state == KP_PART_DETACHED && part->body != KPI_NONE) {
            part_lie_loose(core, i, dt);
        }
        busy |= part->body != KPI_NONE || (part->flags & waiting) != 0;
    }
    return busy;
}

static void component_report_change(struct kpi_core *core, struct kpi_damage_component *component)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, component->body);
    const kp_body handle = kpi_pool_handle(&core->scene.bodies, component->body);
    component->flags &= ~(uint32_t)KPI_DAMAGED_CHANGED;
    kpi_events_raise(&core->events, (kp_event){.kind = KP_EVENT_DAMAGE_CHANGED,
                                               .a = handle,
                                               .tag_a = body->tag,
                                               .body_a = handle,
                                               .point = body->position});
}

// A bit for each wheel that is off, or is due to come off.
static uint32_t wheels_to_lose(const struct kpi_core *core, uint32_t index)
{
    const struct kpi_damage_component *component = kpi_component_at(kpi_damage_of(core), index);
    const bool judges = (component->flags & KPI_DAMAGED_DENTED) != 0 &&
                        (component->switches & KP_DAMAGE_DECIDES_DETACHES) != 0;
    return component->lost_wheels | (judges ? kpi_wheels_crushed(core, index) : 0);
}

// Returns false if its shapes, wheels or parts had no room to change; they try again in the next
// step.
static bool component_step(struct kpi_core *core, uint32_t index, float dt)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    struct kpi_damage_component *component = kpi_component_at(damage, index);
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        struct kpi_body_part *part = kpi_part_at(damage, i);
        struct kpi_joint *hinge = kpi_part_hinge(core, part);
        part->age += part->body != KPI_NONE ? dt : 0;
        if (hinge != NULL) {
            part_watch_hinge(core, i, hinge, dt);
        }
    }
    const bool shaped = kpi_component_reshape(core, index);
    const uint32_t wheels = wheels_to_lose(core, index);
    if (kpi_wheels_and_parts_reserve(core, index, wheels, NULL) != KP_OK) {
        return false;
    }
    kpi_wheels_set_lost(core, index, wheels, false);
    const bool busy = parts_change_state(core, component, dt);
    const bool reshaped = kpi_component_reshape(core, index);
    if (reshaped && !busy && !kpi_field_is_fresh(&component->field)) {
        kpi_bitset_remove(&damage->busy, index);
    }
    if ((component->flags & KPI_DAMAGED_CHANGED) != 0) {
        component_report_change(core, component);
    }
    return shaped && reshaped;
}

// For what the host has done to dented bodies since the last step.
static void reshape_owners(struct kpi_step *step)
{
    const struct kpi_damage *damage = kpi_damage_of(step->core);
    for (uint32_t i = kpi_bitset_next(&damage->busy, 0); i != KPI_NONE;
         i = kpi_bitset_next(&damage->busy, i + 1)) {
        step->dropped_work |= !kpi_component_reshape(step->core, i);
    }
}

static void find_crushes(struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    kpi_lap(core, &core->stopwatch.profile.grouping);
    step->dropped_work |= !kpi_impacts_begin(step);
    kpi_parts_note_start(kpi_damage_of(core), &core->scene);
    kpi_lap(core, &core->stopwatch.profile.damage);
}

static void dent_and_break(struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    struct kpi_damage *damage = kpi_damage_of(core);
    for (uint32_t i = kpi_bitset_next(&damage->busy, 0); i != KPI_NONE;
         i = kpi_bitset_next(&damage->busy, i + 1)) {
        kpi_field_age(&kpi_component_at(damage, i)->field);
    }
    kpi_crushes_dent(core);
    step->dropped_work |=
        !kpi_debris_release(damage, &core->scene, &core->broad, &core->contacts, step->dt);
    for (uint32_t i = kpi_bitset_next(&damage->busy, 0); i != KPI_NONE;
         i = kpi_bitset_next(&damage->busy, i + 1)) {
        if (kpi_body_is_enabled(kpi_body_at(&core->scene, kpi_component_at(damage, i)->body))) {
            step->dropped_work |= !component_step(core, i, step->dt);
        }
    }
    kpi_lap(core, &core->stopwatch.profile.damage);
}

static void damage_strike(struct kpi_core *core, uint32_t body, const struct kpi_blow *blow)
{
    kpi_blow_dent(kpi_damage_of(core), &core->scene, body, blow);
}

// A part shoves debris aside, as its owner does. A dented body may have new shapes or wheels.
static void note_changed_body(struct kpi_core *core, uint32_t index)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    struct kpi_body *body = kpi_body_edit(&core->scene, index);
    body->properties |= kpi_part_of_body(body) != KPI_NONE ? KPI_PUSHES_ONE_WAY : 0;
    const uint32_t component = kpi_component_struck(damage, body);
    if (component != KPI_NONE && kpi_component_at(damage, component)->field.dent_count > 0) {
        kpi_component_unsettle(damage, component);
    }
}

static void remove_component(struct kpi_core *core, uint32_t body)
{
    const uint32_t index = kpi_damage_of_body(kpi_body_at(&core->scene, body));
    if (index != KPI_NONE) {
        kpi_component_remove(core, index);
    }
}

static uint32_t count_spare_parts(const struct kpi_core *core)
{
    return kpi_spare_parts(kpi_damage_of(core)->parts.live);
}

static const struct kpi_handle_pool part_handles = {offsetof(struct kpi_damage, parts),
                                                    offsetof(struct kpi_body_part, def.tag)};

const struct kpi_feature_table kpi_damage_feature = {
    .id = KPI_FEATURE_DAMAGE,
    .state = &kpi_damage_state,
    .handle_pools = &part_handles,
    .handle_pool_count = 1,
    .stages = {[KPI_STAGE_BEGIN] = reshape_owners,
               [KPI_STAGE_COMMAND] = find_crushes,
               [KPI_STAGE_END] = dent_and_break},
    .on_body = {[KPI_NEWS_CHANGED] = note_changed_body, [KPI_NEWS_LEAVING] = remove_component},
    .on_blow = damage_strike,
    .spare_bodies = count_spare_parts,
};

void kpi_damage_enable(struct kpi_core *core)
{
    (void)kpi_feature_admit(core, &kpi_damage_feature, NULL); // It has no `start` to fail.
    if (kpi_damage_of(core)->def.size == 0) {
        kpi_damage_of(core)->def = *(const kp_damage_def *)kpi_damage_layout.defaults;
    }
}
