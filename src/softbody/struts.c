// The wheels of a partner's copy. Without them a soft body would push the copy through the ground
// or roll it over, and would then find the real vehicle inside it, a step later. Each is a spring
// and a damper that begin with the wheel's present load, and a tire that sticks or slides.
#include "softbody/group.h"

static struct kpi_strut strut_of_wheel(const struct kpi_soft_step *step,
                                       const struct kpi_vehicle *vehicle,
                                       const struct kpi_wheel *wheel)
{
    const struct kpi_body *chassis = kpi_body_at(step->scene, vehicle->body);
    const kp_wheel_def *def = kpi_wheel_def(step->vehicles, wheel);
    const struct kpi_wheel_motion *motion = &wheel->motion;
    const float tire_rate = kpi_wheel_tire_rate(step->vehicles, wheel);
    struct kpi_strut strut = {.arm = kpi_wheel_tip(vehicle, wheel, chassis),
                              .normal = wheel->ground.normal,
                              .free = kpi_wheel_free_way(step, vehicle, wheel),
                              .thrust = motion->force_x,
                              .grip = wheel->ground.grip,
                              .rate = def->spring * tire_rate / (def->spring + tire_rate),
                              .tire_rate = tire_rate,
                              .damping = def->travel > 0 ? def->bump_damping : 0,
                              .room = def->travel - motion->compression};
    strut.spring = motion->load +
                   strut.damping * kpi_dot(kpi_body_velocity_at(chassis, strut.arm), strut.normal);
    return strut;
}

// Returns false, and lists none, if a wheel stands on something that may move, or if the partner is
// jointed to a soft body and so has a trend.
static bool list_struts_of(const struct kpi_group *group, struct kpi_partner *partner)
{
    const struct kpi_soft_step *step = group->step;
    const uint32_t index = kpi_vehicle_of_body(kpi_body_at(step->scene, partner->body));
    const struct kpi_vehicle *vehicle =
        index != KPI_NONE ? kpi_vehicle_at(step->vehicles, index) : NULL;
    struct kpi_array *struts = &group->scratch->struts;
    const uint32_t first = struts->count;
    for (uint32_t i = 0; vehicle != NULL && i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(step->vehicles, vehicle, i);
        if (!kpi_wheel_has_ground(wheel) || !(wheel->motion.load > 0)) {
            continue;
        }
        const struct kpi_shape *ground =
            wheel->ground_shape != KPI_NONE ? kpi_shape_at(step->scene, wheel->ground_shape) : NULL;
        if (partner->rig_mass > 0 || ground == NULL ||
            kpi_body_at(step->scene, ground->body)->type != KP_BODY_STATIC) {
            struts->count = first;
            return false;
        }
        struct kpi_strut *strut = kpi_scratch_push(&group->scratch->room, struts);
        if (strut != NULL) {
            *strut = strut_of_wheel(step, vehicle, wheel);
            strut->partner = partner;
        }
    }
    return true;
}

// A vehicle whose wheels are not copied goes on as it moves now.
void kpi_struts_list(const struct kpi_group *group)
{
    group->scratch->struts.count = 0;
    for (uint32_t i = 0; i < group->partner_count; i++) {
        struct kpi_partner *partner = &group->partners[i];
        const struct kpi_body *body = kpi_body_at(group->step->scene, partner->body);
        if (partner->mobility > 0 && list_struts_of(group, partner)) {
            const kp_vec3 own = kpi_add_scaled(kpi_scale(group->step->gravity, body->gravity_scale),
                                               body->force, partner->mobility);
            partner->acceleration = kpi_add(partner->acceleration, own);
        }
    }
}

void kpi_struts_push(const struct kpi_group *group)
{
    const float h = group->h;
    for (uint32_t i = 0; i < group->scratch->struts.count; i++) {
        struct kpi_strut *strut = kpi_array_at(&group->scratch->struts, i);
        struct kpi_partner *partner = strut->partner;
        const float closing = -kpi_dot(kpi_partner_velocity(partner, strut->arm), strut->normal);
        const float rate = strut->room > 0 ? strut->rate : strut->tire_rate;
        // Implicit, since a light chassis may have stiff struts.
        const float firmness = strut->damping + rate * h;
        const float mobility = kpi_partner_mobility(partner, strut->arm, strut->normal);
        const float pressing =
            h * kpi_max(strut->spring + firmness * closing, 0) / (1 + h * firmness * mobility);
        const float travel = h * (closing - pressing * mobility);
        strut->room -= travel;
        strut->spring += rate * travel;
        kpi_partner_push(partner, strut->arm,
                         kpi_add_scaled(kpi_scale(strut->normal, pressing), strut->free,
                                        pressing > 0 ? strut->thrust * h : 0));
        const kp_vec3 slip = kpi_flatten(
            kpi_flatten(kpi_partner_velocity(partner, strut->arm), strut->normal), strut->free);
        const kp_vec3 way = kpi_unit(slip);
        const float stop = kpi_length(slip) / kpi_partner_mobility(partner, strut->arm, way);
        kpi_partner_push(partner, strut->arm,
                         kpi_scale(way, -kpi_min(stop, strut->grip * pressing)));
    }
}
