// The members of bodies, shapes, contacts and events.
#include "kingpin/collision_flags.h"
#include "state/core_tables.h"

// clang-format off
#define KPI_RECORD struct kpi_body
static const struct kpi_state_member body_members[] = {
    KPI_STATE("tag", tag), KPI_MOTION("position", position), KPI_MOTION("rotation", rotation),
    KPI_MOTION("linear", linear), KPI_MOTION("angular", angular), KPI_STATE("force", force),
    KPI_STATE("torque", torque), KPI_STATE("still_time", still_time),
    KPI_AT_MOST("type", type, KP_BODY_DYNAMIC), KPI_STATE("flags", flags), KPI_STATE("mass", mass),
    KPI_STATE("stated_mass", stated_mass), KPI_STATE("center", center),
    KPI_STATE("inertia", inertia), KPI_STATE("principal", principal),
    KPI_STATE("linear_damping", linear_damping), KPI_STATE("angular_damping", angular_damping),
    KPI_STATE("gravity_scale", gravity_scale), KPI_MAYBE("first_shape", first_shape, "shape"),
    KPI_STATE("shape_count", shape_count), KPI_MAYBE("first_link", first_link, "link"),
    KPI_BODY_SLOT_MEMBERS, KPI_MAYBE("next_asleep", next_asleep, "body"),
    KPI_STATE("local_box", local_box), KPI_STATE("wheel_box", extra_box), KPI_CACHE(box),
    KPI_CACHE(swept), KPI_STATE("reach", reach), KPI_STATE("thickness", thickness),
    KPI_CACHE(clear), KPI_CACHE(unsorted), KPI_CACHE(leaf), KPI_CACHE(first_pair),
    KPI_CACHE(pair_count), KPI_CACHE(solver_index), KPI_CACHE(riding_points), KPI_CACHE(riding_force), KPI_CACHE(before),
    KPI_CACHE(properties),
};
const struct kpi_record kpi_body_record = KPI_RECORD_OF(body_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_shape
static const struct kpi_state_member shape_members[] = {
    KPI_STATE("tag", tag), KPI_INDEX("body", body, "body"), KPI_MAYBE("next", next, "shape"),
    KPI_MAYBE("previous", previous, "shape"), KPI_OWNS("collider", collider, "collider"),
    KPI_STATE("sibling", sibling), KPI_AT_MOST("kind", kind, KPI_LAST_SHAPE_KIND),
    KPI_STATE("radius", radius), KPI_STATE("half", half), KPI_STATE("geometry", geometry),
    KPI_STATE("position", position), KPI_STATE("rotation", rotation), KPI_STATE("density", density),
    KPI_INDEX("material", material, "material"), KPI_STATE("first_slot", first_slot),
    KPI_STATE("slot_count", slot_count), KPI_STATE("solid_slots", solid_slots),
    KPI_STATE("filter.category", filter.category), KPI_STATE("filter.mask", filter.mask),
    KPI_STATE("filter.group", filter.group), KPI_STATE("flags", flags),
    KPI_STATE("sheet", deformable), KPI_STATE("answers", query_mask), KPI_STATE("box", box),
    KPI_STATE("key", key), KPI_STATE("revision", revision), KPI_STATE("stretched", stretched),
    KPI_CACHE(leaf), KPI_SHAPE_SLOT_MEMBERS, KPI_CACHE(compound_leaf),
    KPI_OWNS("polytope", polytope, "polytope"),
};
const struct kpi_record kpi_shape_record = KPI_RECORD_OF(shape_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_material
static const struct kpi_state_member material_members[] = {
    KPI_STATE("tag", tag), KPI_STATE("flags", flags), KPI_STATE("friction", friction),
    KPI_STATE("restitution", restitution), KPI_STATE("grip", grip),
    KPI_STATE("rolling_resistance", rolling_resistance),
    KPI_STATE("surface_velocity", surface_velocity), KPI_CACHE(users), KPI_CACHE(streamed_users),
};
const struct kpi_record kpi_material_record = KPI_RECORD_OF(material_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_collider
static const struct kpi_state_member collider_members[] = {
    KPI_STATE("tag", tag), KPI_STATE("flags", flags),
    KPI_INDEX("first_shape", first_shape, "shape"), KPI_MAYBE("triangles", triangles, "shape"),
    KPI_MAYBE("cylinder", cylinder, "shape"), KPI_AT_MOST("model", model, KP_MODEL_PRIMITIVE),
    KPI_STATE("model_count", model_count),
};
const struct kpi_record kpi_collider_record = KPI_RECORD_OF(collider_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_link
static const struct kpi_state_member link_members[] = {
    KPI_INDEX("body", body, "body"), KPI_MAYBE("next", next, "link"),
    KPI_MAYBE("previous", previous, "link"), KPI_STATE("flags", flags),
    KPI_OWNS("owner", owner, "joint"),
};
const struct kpi_record kpi_link_record = KPI_RECORD_OF(link_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_geometry_slot
static const struct kpi_state_member geometry_slot_members[] = {
    KPI_STATE("geometry", geometry), KPI_STATE("next_free", next_free),
};
const struct kpi_record kpi_geometry_slot_record = KPI_RECORD_OF(geometry_slot_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_word
static const struct kpi_state_member word_members[] = {
    KPI_STATE("value", value),
};
const struct kpi_record kpi_word_record = KPI_RECORD_OF(word_members);
#undef KPI_RECORD

#define KPI_RECORD struct kpi_manifold
static const struct kpi_state_member manifold_members[] = {
    KPI_OWNS("next", next, "contact"),
    KPI_SHAPE_INDEX("shape", shape, KPI_RULE_INDEX | KPI_RULE_OR_NONE),
    KPI_BODY_INDEX("body", body), KPI_STATE("flags", flags),
    KPI_AT_MOST("count", count, KPI_PATCH_POINTS), KPI_STATE("normal", normal),
    KPI_STATE("friction", friction), KPI_STATE("between", between),
    KPI_STATE("restitution", restitution), KPI_STATE("friction_force", friction_force),
    KPI_STATE("twist_torque", twist_torque), KPI_STATE("drift", drift), KPI_STATE("reach", reach),
    KPI_STATE("impulse", impulse), KPI_STATE("approach", approach),
    KPI_STATE("separations", separations), KPI_EACH("points[].arm", points, arm, STATE),
    KPI_EACH("points[].force", points, force, STATE),
};
const struct kpi_record kpi_manifold_record = KPI_RECORD_OF(manifold_members);
#undef KPI_RECORD

#define KPI_RECORD kp_event
static const struct kpi_state_member event_members[] = {
    KPI_CACHE(size), KPI_STATE("kind", kind), KPI_HANDLE("a", a), KPI_HANDLE("b", b),
    KPI_STATE("tag_a", tag_a), KPI_STATE("tag_b", tag_b), KPI_HANDLE("body_a", body_a),
    KPI_HANDLE("body_b", body_b), KPI_STATE("point", point), KPI_STATE("normal", normal),
    KPI_STATE("speed", speed), KPI_STATE("impulse", impulse), KPI_STATE("detail", detail),
};
const struct kpi_record kpi_event_record = KPI_RECORD_OF(event_members);
#undef KPI_RECORD
// clang-format on
