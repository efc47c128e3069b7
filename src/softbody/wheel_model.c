// Generates the nodes and beams of a wheel. Rings a and p lie around the axle's end A, and rings b
// and q around B; a and b are the inner pair where there are four.
#include "math/functions.h"
#include "softbody/model.h"

enum wheel_ring {
    AXLE_A,
    AXLE_B,
    RING_A,
    RING_B,
    RING_P,
    RING_Q
};
enum wheel_member {
    SPOKE,
    STOPPED_SPOKE,
    TREAD,
    RIM,
    CARCASS,
    SIDEWALL,
    STOPPED_SIDEWALL
};

// A beam from ray i of one ring to ray i + `shift` of another.
struct wheel_pattern {
    enum wheel_ring from, to;
    int32_t shift;
    enum wheel_member member;
};

static const struct wheel_pattern spoked_pattern[] = {
    {AXLE_A, RING_A, 0, STOPPED_SPOKE}, {AXLE_B, RING_B, 0, STOPPED_SPOKE},
    {AXLE_B, RING_A, 0, SPOKE},         {AXLE_A, RING_B, 0, SPOKE},
    {RING_A, RING_B, 0, TREAD},         {RING_A, RING_A, 1, TREAD},
    {RING_B, RING_B, 1, TREAD},         {RING_B, RING_A, 1, TREAD}};

static const struct wheel_pattern inflated_pattern[] = {
    {AXLE_A, RING_A, 0, RIM},     {AXLE_B, RING_B, 0, RIM},     {AXLE_B, RING_A, 0, RIM},
    {AXLE_A, RING_B, 0, RIM},     {RING_A, RING_B, 0, RIM},     {RING_A, RING_A, 1, RIM},
    {RING_B, RING_B, 1, RIM},     {RING_B, RING_A, 1, RIM},     {RING_A, RING_B, 1, RIM},
    {AXLE_A, RING_A, 0, RIM},     {RING_P, RING_P, 1, CARCASS}, {RING_P, RING_Q, 1, CARCASS},
    {RING_P, RING_A, 0, CARCASS}, {RING_P, RING_A, 1, CARCASS}, {RING_P, RING_B, 0, CARCASS},
    {RING_P, RING_B, 1, CARCASS}, {RING_Q, RING_P, 1, CARCASS}, {RING_Q, RING_Q, 1, CARCASS},
    {RING_Q, RING_A, 0, CARCASS}, {RING_Q, RING_A, 1, CARCASS}, {RING_Q, RING_B, 0, CARCASS},
    {RING_Q, RING_B, 1, CARCASS}, {AXLE_A, RING_P, 0, CARCASS}, {AXLE_B, RING_Q, 0, CARCASS}};

static const struct wheel_pattern flexible_pattern[] = {{AXLE_A, RING_A, 0, RIM},
                                                        {AXLE_B, RING_B, 0, RIM},
                                                        {AXLE_B, RING_A, 0, RIM},
                                                        {AXLE_A, RING_B, 0, RIM},
                                                        {RING_A, RING_B, 0, RIM},
                                                        {RING_A, RING_A, 1, RIM},
                                                        {RING_B, RING_B, 1, RIM},
                                                        {RING_B, RING_A, 1, RIM},
                                                        {RING_A, RING_P, 0, SIDEWALL},
                                                        {RING_A, RING_P, -1, SIDEWALL},
                                                        {RING_A, RING_Q, -1, SIDEWALL},
                                                        {RING_B, RING_P, 0, SIDEWALL},
                                                        {RING_B, RING_Q, 0, SIDEWALL},
                                                        {RING_B, RING_Q, -1, SIDEWALL},
                                                        {AXLE_A, RING_P, 0, STOPPED_SIDEWALL},
                                                        {AXLE_B, RING_Q, 0, STOPPED_SIDEWALL},
                                                        {RING_P, RING_Q, 0, TREAD},
                                                        {RING_P, RING_P, 1, TREAD},
                                                        {RING_Q, RING_Q, 1, TREAD},
                                                        {RING_Q, RING_P, 1, TREAD}};

static const struct wheel_recipe {
    const struct wheel_pattern *pattern;
    uint32_t beams;
    uint32_t phases[4];   // Of rings a, b, p and q, in half rays.
    float mass_shares[4]; // Of the wheel's mass.
} wheel_recipes[] = {
    {spoked_pattern, KPI_COUNT(spoked_pattern), {0, 1, 0, 0}, {0.5F, 0.5F, 0, 0}},
    {inflated_pattern, KPI_COUNT(inflated_pattern), {0, 0, 1, 1}, {0.25F, 0.25F, 0.335F, 0.165F}},
    {flexible_pattern, KPI_COUNT(flexible_pattern), {0, 1, 1, 2}, {0.25F, 0.25F, 0.25F, 0.25F}},
};

#define SPOKE_FREE_TRAVEL 0.66F // Of its length.
#define RIM_CLEARANCE 0.95F     // Of the rim's radius: where a sidewall meets its stop.
#define SHORTEST_AXLE 1e-4F     // m

static uint32_t wheel_ring_node(const kp_node_wheel_def *wheel, enum wheel_ring ring, uint32_t ray)
{
    if (ring < RING_A) {
        return ring == AXLE_A ? wheel->node_a : wheel->node_b;
    }
    const uint32_t layer = ring < RING_P ? 0 : 2 * wheel->rays;
    return wheel->first_node + layer + 2 * (ray % wheel->rays) + (uint32_t)ring % 2;
}

static void place_wheel_nodes(kp_soft_model *model, const kp_node_wheel_def *wheel)
{
    const struct wheel_recipe *recipe = &wheel_recipes[wheel->kind];
    const kp_vec3 axis = kpi_unit(kpi_model_span(model, wheel->node_a, wheel->node_b));
    const kp_vec3 start = kpi_unit_or(kpi_cross(model->def.forward, axis), model->def.up);
    const kp_vec3 quarter = kpi_cross(start, axis);
    const uint32_t rings = kpi_wheel_node_count(wheel) / wheel->rays;
    for (uint32_t ring = 0; ring < rings; ring++) {
        const bool tire = ring + 2 >= rings;
        const float radius = tire ? wheel->radius : wheel->rim_radius;
        const kp_vec3 center =
            kpi_model_node(model, ring % 2 == 0 ? wheel->node_a : wheel->node_b)->position;
        for (uint32_t ray = 0; ray < wheel->rays; ray++) {
            double sine;
            double cosine;
            kpi_sin_cos(KPI_PI * (2 * ray + recipe->phases[ring]) / wheel->rays, &sine, &cosine);
            const kp_vec3 out =
                kpi_add_scaled(kpi_scale(start, (float)cosine), quarter, (float)sine);
            kp_node_def node = KPI_PART_DEFAULTS(kp_node_def, NODES);
            node.flags = tire ? KP_NODE_TIRE : KP_NODE_RIM;
            node.position = kpi_add_scaled(center, out, radius);
            node.mass = wheel->mass * recipe->mass_shares[ring] / (float)wheel->rays;
            node.friction = wheel->friction;
            *kpi_model_node(model, wheel_ring_node(wheel, (enum wheel_ring)(RING_A + ring), ray)) =
                node;
        }
    }
}

static kp_beam_def wheel_member_beam(const kp_node_wheel_def *wheel, enum wheel_member member)
{
    kp_beam_def beam = KPI_PART_DEFAULTS(kp_beam_def, BEAMS);
    beam.spring =
        member == SIDEWALL || member == STOPPED_SIDEWALL ? wheel->spring / 2 : wheel->spring;
    beam.damping = wheel->damping;
    beam.yield = wheel->yield;
    beam.strength = wheel->strength;
    beam.plasticity = wheel->plasticity;
    beam.flags = member == CARCASS ? KP_BEAM_INFLATED : 0;
    if (member == TREAD || member == RIM) {
        beam.spring = member == TREAD ? wheel->tread_spring : wheel->rim_spring;
        beam.damping = member == TREAD ? wheel->tread_damping : wheel->rim_damping;
    }
    if (member == STOPPED_SPOKE || member == STOPPED_SIDEWALL) {
        beam.kind = KP_BEAM_SHOCK;
        beam.yield = 0;
        beam.short_limit = member == STOPPED_SPOKE
                               ? SPOKE_FREE_TRAVEL
                               : 1 - RIM_CLEARANCE * wheel->rim_radius / wheel->radius;
        beam.long_limit = wheel->growth;
    }
    return beam;
}

// A cone of beams from the rigidity node to the ring around the nearer end of the axle.
static kp_result add_rigidity_cone(kp_soft_model *model, const kp_node_wheel_def *wheel,
                                   kp_error *error)
{
    const uint32_t tip = (uint32_t)wheel->rigidity_node;
    const bool near_a = kpi_length_squared(kpi_model_span(model, tip, wheel->node_a)) <
                        kpi_length_squared(kpi_model_span(model, tip, wheel->node_b));
    enum wheel_ring ring = near_a ? RING_A : RING_B;
    if (wheel->kind == KP_NODE_WHEEL_FLEXIBLE) {
        ring = near_a ? RING_P : RING_Q;
    }
    kp_beam_def beam =
        wheel_member_beam(wheel, wheel->kind == KP_NODE_WHEEL_INFLATED ? RIM : SPOKE);
    beam.flags = KP_BEAM_INVISIBLE;
    beam.yield = 0;
    beam.node_a = tip;
    for (uint32_t ray = 0; ray < wheel->rays; ray++) {
        beam.node_b = wheel_ring_node(wheel, ring, ray);
        KPI_TRY(kpi_model_add(model, KPI_PART_BEAMS, &beam, error));
    }
    return KP_OK;
}

kp_result kpi_model_build_wheel(kp_soft_model *model, const kp_node_wheel_def *def, kp_error *error)
{
    kp_node_wheel_def wheel = *def;
    const kp_vec3 left = kpi_cross(model->def.up, model->def.forward);
    if (kpi_dot(kpi_model_span(model, def->node_a, def->node_b), left) < 0) {
        wheel.node_a = def->node_b;
        wheel.node_b = def->node_a;
    }
    KPI_TRY(kpi_model_add(model, KPI_PART_WHEELS, &wheel, error));
    place_wheel_nodes(model, &wheel);
    const struct wheel_recipe *recipe = &wheel_recipes[wheel.kind];
    for (uint32_t i = 0; i < recipe->beams * wheel.rays; i++) {
        const struct wheel_pattern *pattern = &recipe->pattern[i % recipe->beams];
        const uint32_t ray = wheel.rays + i / recipe->beams;
        kp_beam_def beam = wheel_member_beam(&wheel, pattern->member);
        beam.node_a = wheel_ring_node(&wheel, pattern->from, ray);
        beam.node_b = wheel_ring_node(&wheel, pattern->to, ray + (uint32_t)pattern->shift);
        KPI_TRY(kpi_model_add(model, KPI_PART_BEAMS, &beam, error));
    }
    return wheel.rigidity_node < 0 ? KP_OK : add_rigidity_cone(model, &wheel, error);
}

kp_result kpi_check_axle(kp_vec3 span, kp_error *error)
{
    if (kpi_length(span) < SHORTEST_AXLE) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "the two nodes of its axle are in one place");
    }
    return KP_OK;
}

kp_result kpi_model_add_wheel(kp_soft_model *model, const kp_node_wheel_def *def, kp_error *error)
{
    kp_node_wheel_def wheel = *def;
    const uint32_t nodes = model->parts[KPI_PART_NODES].count;
    KPI_TRY(kpi_check_index("node_a", wheel.node_a, nodes, error));
    KPI_TRY(kpi_check_index("node_b", wheel.node_b, nodes, error));
    if (((kpi_model_node(model, wheel.node_a)->flags | kpi_model_node(model, wheel.node_b)->flags) &
         (KP_NODE_TIRE | KP_NODE_RIM)) != 0) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "its axle ends on a node of a tire or a rim");
    }
    KPI_TRY(
        kpi_check_range("rigidity_node", wheel.rigidity_node, -1, (float)(nodes - 1), "", error));
    KPI_TRY(kpi_check_range("arm_node", wheel.arm_node, -1, (float)(nodes - 1), "", error));
    KPI_TRY(kpi_check_axle(kpi_model_span(model, wheel.node_a, wheel.node_b), error));
    KPI_TRY(kpi_model_reserve(model, KPI_PART_NODES, kpi_wheel_node_count(&wheel), error));
    wheel.first_node = nodes;
    model->parts[KPI_PART_NODES].count += kpi_wheel_node_count(&wheel);
    return kpi_model_build_wheel(model, &wheel, error);
}
