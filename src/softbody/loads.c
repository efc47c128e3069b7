// The forces that stay the same through a step: gravity, drag and the host's.
#include "body/body_mass.h"
#include "softbody/group.h"

// What the host has put on the proxy body acts on every node in proportion to its mass.
static void add_proxy_loads(const struct kpi_member *member, const struct kpi_body *proxy_body)
{
    const struct kpi_soft *soft = &member->soft;
    const kp_vec3 linear = kpi_scale(proxy_body->force, 1 / proxy_body->mass);
    const kp_vec3 angular = kpi_body_inertia_divide(proxy_body, proxy_body->torque);
    for (uint32_t i = 0; i < soft->body->counts.nodes; i++) {
        const kp_vec3 arm = kpi_sub(soft->position[i].v, soft->body->center);
        kpi_row_push(&member->work.steady[i], kpi_add(linear, kpi_cross(angular, arm)),
                     kpi_node_is_stray(&soft->nodes[i]) ? 0 : soft->nodes[i].def.mass);
    }
}

// Returns false if the host's forces would blow it up.
static bool add_outside_loads(const struct kpi_soft_step *step, const struct kpi_member *member)
{
    const struct kpi_soft *soft = &member->soft;
    add_proxy_loads(member, kpi_body_at(step->scene, soft->body->body));
    bool sane = true;
    for (uint32_t i = 0; i < soft->body->counts.nodes; i++) {
        struct kpi_row *steady = &member->work.steady[i];
        steady->v = kpi_add(steady->v, soft->applied[i].v);
        sane &=
            kpi_length(kpi_scale(steady->v, step->dt / soft->nodes[i].def.mass)) < KPI_SOFT_FASTEST;
    }
    return sane;
}

// Drag may stop a node within the step, but not turn it back.
bool kpi_steady_forces_load(const struct kpi_soft_step *step, const struct kpi_member *member)
{
    const struct kpi_soft *soft = &member->soft;
    const struct kpi_soft_body *body = soft->body;
    const kp_vec3 airspeed = kpi_sub(body->linear, step->wind);
    const float drag = step->air_density / 2 * (body->def.drag_area + member->settings.drag_area) *
                       kpi_length(airspeed);
    const kp_vec3 acceleration =
        kpi_add_scaled(step->gravity, airspeed, -kpi_min(drag / body->counts.mass, 1 / step->dt));
    const float rate = 1 / step->dt;
    memset(member->work.steady, 0, soft->row_count * sizeof(struct kpi_row));
    for (uint32_t i = 0; i < body->counts.nodes; i++) {
        const float mass = soft->nodes[i].def.mass;
        const kp_vec3 velocity = kpi_sub(soft->velocity[i].v, step->wind);
        const float resistance = kpi_min(body->def.node_drag * kpi_length(velocity), mass * rate);
        member->work.steady[i].v =
            kpi_add_scaled(kpi_scale(acceleration, mass), velocity, -resistance);
    }
    kpi_features_add_node_loads(step->core, body->body, member->work.steady, step->dt);
    const struct kpi_body *proxy_body = kpi_body_at(step->scene, body->body);
    const bool pushed = (body->flags & KPI_SOFT_PUSHED) != 0 ||
                        kpi_length_squared(proxy_body->force) != 0 ||
                        kpi_length_squared(proxy_body->torque) != 0;
    const bool sane = !pushed || add_outside_loads(step, member);
    memcpy(member->work.forces, member->work.steady, soft->row_count * sizeof(struct kpi_row));
    return sane;
}
