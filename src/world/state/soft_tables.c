// The members of soft bodies and of their parts.
#include "world/state/soft.h"

// clang-format off
#define KPI_RECORD struct kpi_soft_body
static const struct kpi_state_member soft_body_members[] = {
    KPI_STATE(tag), KPI_STATE(origin), KPI_STATE(shown.position), KPI_STATE(shown.rotation),
    KPI_STATE(shown.linear), KPI_STATE(shown.angular), KPI_CACHE(first_word), KPI_CACHE(word_count),
    KPI_STATE(counts.size), KPI_STATE(counts.nodes), KPI_STATE(counts.beams),
    KPI_STATE(counts.triangles), KPI_STATE(counts.shocks), KPI_STATE(counts.actuators),
    KPI_STATE(counts.rail_nodes), KPI_STATE(counts.slides), KPI_STATE(counts.couplers),
    KPI_STATE(counts.wheels), KPI_STATE(counts.mass), KPI_CACHE(counts.padding),
    KPI_STATE(stopped_slots), KPI_STATE(slot_count), KPI_STATE(def.size), KPI_STATE(def.flags),
    KPI_STATE(def.forward), KPI_STATE(def.up), KPI_STATE(def.node_drag), KPI_STATE(def.drag_area),
    KPI_STATE(def.skin), KPI_STATE(def.skin_friction), KPI_STATE(def.sliding_grip),
    KPI_CACHE(def.padding), KPI_INDEX(body, scene.bodies), KPI_STATE(flags),
    KPI_STATE(filter.category), KPI_STATE(filter.mask), KPI_STATE(filter.group),
    KPI_STATE(broken_beams), KPI_STATE(substep), KPI_STATE(still_time), KPI_STATE(last_dt),
    KPI_STATE(pressure), KPI_STATE(tire_grip), KPI_STATE(steering), KPI_STATE(level),
    KPI_STATE(keys), KPI_STATE(rest_center), KPI_STATE(rest_mobility), KPI_STATE(posed_center),
    KPI_STATE(rotation), KPI_STATE(center), KPI_STATE(linear), KPI_STATE(angular), KPI_STATE(box),
    KPI_STATE(top_speed), KPI_CACHE(padding),
};
const struct kpi_record kpi_soft_body_record = KPI_RECORD_OF(soft_body_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_row
static const struct kpi_state_member row_members[] = {
    KPI_STATE(v), KPI_CACHE(unused),
};
const struct kpi_record kpi_row_record = KPI_RECORD_OF(row_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_real
static const struct kpi_state_member real_members[] = {
    KPI_STATE(value),
};
const struct kpi_record kpi_real_record = KPI_RECORD_OF(real_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_node
static const struct kpi_state_member node_members[] = {
    KPI_STATE(def.size), KPI_STATE(def.flags), KPI_STATE(def.position), KPI_STATE(def.mass),
    KPI_STATE(def.friction), KPI_STATE(def.lock_group), KPI_STATE(wheel), KPI_STATE(intact),
};
const struct kpi_record kpi_node_record = KPI_RECORD_OF(node_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_beam
static const struct kpi_state_member beam_members[] = {
    KPI_STATE(def.size), KPI_STATE(def.kind), KPI_STATE(def.flags), KPI_STATE(def.node_a),
    KPI_STATE(def.node_b), KPI_STATE(def.rest_length), KPI_STATE(def.spring),
    KPI_STATE(def.damping), KPI_STATE(def.yield), KPI_STATE(def.strength),
    KPI_STATE(def.plasticity), KPI_STATE(def.short_limit), KPI_STATE(def.long_limit),
    KPI_STATE(def.stop_spring), KPI_STATE(def.stop_damping), KPI_STATE(def.detach_group),
    KPI_STATE(slot), KPI_AT_MOST(state, KPI_BEAM_BROKEN), KPI_STATE(push_yield),
    KPI_STATE(pull_yield), KPI_STATE(strength),
};
const struct kpi_record kpi_beam_record = KPI_RECORD_OF(beam_members);
#undef KPI_RECORD

#define KPI_RECORD kp_soft_triangle_def
static const struct kpi_state_member soft_triangle_members[] = {
    KPI_STATE(size), KPI_STATE(nodes),
};
const struct kpi_record kpi_soft_triangle_record = KPI_RECORD_OF(soft_triangle_members);
#undef KPI_RECORD

#define KPI_RECORD kp_shock_def
static const struct kpi_state_member shock_members[] = {
    KPI_STATE(size), KPI_STATE(kind), KPI_STATE(beam), KPI_CACHE(padding), KPI_STATE(bump.spring),
    KPI_STATE(bump.damping), KPI_STATE(bump.spring_gain), KPI_STATE(bump.damping_gain),
    KPI_STATE(bump.slow), KPI_STATE(bump.split), KPI_STATE(bump.fast), KPI_STATE(rebound.spring),
    KPI_STATE(rebound.damping), KPI_STATE(rebound.spring_gain), KPI_STATE(rebound.damping_gain),
    KPI_STATE(rebound.slow), KPI_STATE(rebound.split), KPI_STATE(rebound.fast),
};
const struct kpi_record kpi_shock_record = KPI_RECORD_OF(shock_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_actuator
static const struct kpi_state_member actuator_members[] = {
    KPI_STATE(def.size), KPI_STATE(def.kind), KPI_STATE(def.flags), KPI_STATE(def.beam),
    KPI_STATE(def.factor), KPI_STATE(def.shorten_rate), KPI_STATE(def.lengthen_rate),
    KPI_STATE(def.shortest), KPI_STATE(def.longest), KPI_STATE(def.shorten_key),
    KPI_STATE(def.lengthen_key), KPI_CACHE(def.padding), KPI_STATE(slot), KPI_STATE(from),
    KPI_STATE(to), KPI_STATE(latched), KPI_STATE(pressed),
};
const struct kpi_record kpi_actuator_record = KPI_RECORD_OF(actuator_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_slide
static const struct kpi_state_member slide_members[] = {
    KPI_STATE(def.size), KPI_STATE(def.node), KPI_STATE(def.rail_first), KPI_STATE(def.rail_count),
    KPI_STATE(def.spring), KPI_STATE(def.strength), KPI_STATE(def.slack), KPI_CACHE(def.padding),
    KPI_STATE(segment),
};
const struct kpi_record kpi_slide_record = KPI_RECORD_OF(slide_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_coupler
static const struct kpi_state_member coupler_members[] = {
    KPI_STATE(def.size), KPI_STATE(def.kind), KPI_STATE(def.flags), KPI_STATE(def.node),
    KPI_STATE(def.root), KPI_STATE(def.group), KPI_STATE(def.lock_group), KPI_STATE(def.reach),
    KPI_STATE(def.rate), KPI_STATE(def.shortest), KPI_STATE(def.max_force), KPI_STATE(def.spring),
    KPI_STATE(def.damping), KPI_STATE(def.strength), KPI_STATE(def.relock_time),
    KPI_CACHE(def.padding), KPI_MAYBE(body, soft_store.bodies), KPI_STATE(node), KPI_STATE(reeling),
    KPI_STATE(length), KPI_STATE(force), KPI_STATE(wait), KPI_CACHE(torn),
};
const struct kpi_record kpi_coupler_record = KPI_RECORD_OF(coupler_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_node_wheel
static const struct kpi_state_member node_wheel_members[] = {
    KPI_STATE(def.size), KPI_STATE(def.kind), KPI_STATE(def.rays), KPI_STATE(def.node_a),
    KPI_STATE(def.node_b), KPI_STATE(def.rigidity_node), KPI_STATE(def.arm_node),
    KPI_STATE(def.brake_mode), KPI_STATE(def.drive), KPI_STATE(def.radius),
    KPI_STATE(def.rim_radius), KPI_STATE(def.mass), KPI_STATE(def.friction), KPI_STATE(def.spring),
    KPI_STATE(def.damping), KPI_STATE(def.tread_spring), KPI_STATE(def.tread_damping),
    KPI_STATE(def.rim_spring), KPI_STATE(def.rim_damping), KPI_STATE(def.growth),
    KPI_STATE(def.yield), KPI_STATE(def.strength), KPI_STATE(def.plasticity),
    KPI_STATE(def.brake_torque), KPI_STATE(def.handbrake_torque), KPI_STATE(def.detach_group),
    KPI_STATE(def.first_node), KPI_CACHE(def.padding), KPI_STATE(sense), KPI_STATE(strands),
    KPI_STATE(detached), KPI_STATE(driven),
    KPI_STATE(host_drive), KPI_STATE(host_brake), KPI_STATE(inertia),
    KPI_STATE(spin), KPI_STATE(angle), KPI_STATE(drive), KPI_STATE(brake), KPI_STATE(least_spin),
    KPI_STATE(hold), KPI_STATE(braking), KPI_STATE(tick_spin), KPI_STATE(tick_time),
    KPI_STATE(resistance), KPI_STATE(impulse), KPI_STATE(normal), KPI_STATE(point),
    KPI_STATE(ground_velocity), KPI_STATE(pressing), KPI_STATE(ground_shape),
    KPI_STATE(ground_material),
};
const struct kpi_record kpi_node_wheel_record = KPI_RECORD_OF(node_wheel_members);
#undef KPI_RECORD
// clang-format on
