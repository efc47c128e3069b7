#include "vehicle/contact/single_plane.h"

#include "geometry/wide.h"

kp_vec3 kpi_wheel_patch_offset(const struct kpi_wheel_probe *probe,
                               const struct kpi_tire_touch *touch)
{
    const struct kpi_tire_solid *tire = &probe->tire;
    if (probe->def->cast == KP_CAST_RAY) {
        // The ray finds the plane. A wheel is round, and touches that under its hub however the
        // chassis pitches.
        const float sine = kpi_clamp(kpi_dot(touch->normal, probe->axes.x), -KPI_MOST_RAY_PITCH,
                                     KPI_MOST_RAY_PITCH);
        return kpi_scale((kp_vec3){sine, 0, sqrtf(1 - sine * sine)}, -probe->def->radius);
    }
    const kp_vec3 up = kpi_unit_or(kpi_flatten(touch->normal, tire->axle), probe->axes.z);
    const float along = kpi_dot(kpi_sub(touch->point, tire->hub), tire->axle);
    const float widest = tire->shape.half_width + tire->shape.rounding;
    const float out =
        kpi_tire_radius_against(tire, touch->normal) - probe->wheel->motion.rest_deflection;
    return kpi_unapply(&probe->axes, kpi_add_scaled(kpi_scale(up, -out), tire->axle,
                                                    kpi_clamp(along, -widest, widest)));
}

// Completes a touch that has its normal, and any point of its plane.
static void measure_depth(const struct kpi_wheel_probe *probe, struct kpi_tire_touch *touch)
{
    const float height = kpi_dot(kpi_sub(probe->tire.hub, touch->point), touch->normal);
    if (probe->def->cast == KP_CAST_RAY) {
        const kp_vec3 tip = kpi_apply(&probe->axes, kpi_wheel_patch_offset(probe, touch));
        touch->depth = probe->wheel->motion.rest_deflection - kpi_dot(tip, touch->normal) - height;
    } else {
        touch->depth = kpi_tire_reach(&probe->tire, touch->normal) - height;
    }
    touch->point = kpi_add_scaled(probe->tire.hub, touch->normal, -height);
}

bool kpi_wheel_cast_for_plane(const struct kpi_wheel_probe *probe,
                              const struct kpi_wheel_obstacle *obstacle, float below,
                              struct kpi_wheel_planes *planes)
{
    const struct kpi_wheel_motion *motion = &probe->wheel->motion;
    const bool is_ray = probe->def->cast == KP_CAST_RAY;
    const float above = probe->def->travel - motion->compression +
                        (is_ray ? 0 : KPI_STRUT_HEADROOM * probe->def->radius);
    struct kpi_wheel_plane plane;
    if (!kpi_wheel_cast_strut(probe, obstacle, kpi_max(above, 0), below, &plane)) {
        return false;
    }
    // What the chassis is under is a roof, or its load.
    if (below == 0 && kpi_dot(plane.touch.point, plane.touch.normal) > 0) {
        return false;
    }
    measure_depth(probe, &plane.touch);
    *planes = (struct kpi_wheel_planes){.count = 1, .items = {plane}};
    return true;
}

struct kpi_wheel_planes kpi_wheel_plane_of_road(const struct kpi_wheel_probe *probe,
                                                const kp_wheel_road *road, float time)
{
    const kpi_wide way = kpi_wide_sub(road->point, probe->origin);
    const float height = (float)kpi_wide_dot(way, kpi_widen(road->normal)) +
                         kpi_dot(road->velocity, road->normal) * time;
    const struct kpi_convex solid = {.form = {.kind = KP_SHAPE_PLANE},
                                     .center = kpi_scale(road->normal, height),
                                     .axes = {.y = road->normal}};
    struct kpi_wheel_plane plane = {{road->normal, 0, solid.center}, KPI_NONE, 0};
    measure_depth(probe, &plane.touch);
    if (probe->def->cast != KP_CAST_RAY) {
        kpi_tire_touch_refine(&probe->tire, &solid, &plane.touch);
    }
    return (struct kpi_wheel_planes){.count = 1, .items = {plane}};
}
