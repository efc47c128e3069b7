#include "vehicle/contact/spans.h"

// A span lies this share of the radius inside its wheels, so on level ground they carry all.
#define SPAN_CLEARANCE 0.03F

// A span is narrower than its wheels, so that their sidewalls meet a wall first.
#define SPAN_WIDTH_SHARE 0.8F

#define SPAN_HALF_THICKNESS 0.05F // Of the radius.

// Ties go by index.
static bool wheel_is_ahead(const struct kpi_wheel *wheel, const struct kpi_wheel *other)
{
    return wheel->mount.hub.x > other->mount.hub.x ||
           (wheel->mount.hub.x == other->mount.hub.x && wheel < other);
}

uint32_t kpi_belt_neighbour(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                            uint32_t wheel, bool ahead)
{
    const struct kpi_wheel *wheels = kpi_wheel_at(vehicles, vehicle, 0);
    const uint32_t side = (vehicle->tracks.wheels[KPI_LEFT_TRACK] >> wheel & 1U) != 0
                              ? KPI_LEFT_TRACK
                              : KPI_RIGHT_TRACK;
    uint32_t next = KPI_NONE;
    for (uint32_t left = vehicle->tracks.wheels[side] & ~(1U << wheel); left != 0;
         left &= left - 1) {
        const uint32_t i = kpi_lowest_bit(left);
        if (!wheels[i].released && wheel_is_ahead(&wheels[i], &wheels[wheel]) == ahead &&
            (next == KPI_NONE || wheel_is_ahead(&wheels[next], &wheels[i]) == ahead)) {
            next = i;
        }
    }
    return next;
}

bool kpi_span_between(const struct kpi_vehicles *vehicles, const struct kpi_wheel *first,
                      const struct kpi_wheel *second, struct kpi_span_line *span)
{
    const float radii[] = {kpi_wheel_def(vehicles, first)->radius,
                           kpi_wheel_def(vehicles, second)->radius};
    const kp_vec3 hubs[] = {kpi_wheel_path(first), kpi_wheel_path(second)};
    const kp_vec3 way = {hubs[1].x - hubs[0].x, 0, hubs[1].z - hubs[0].z};
    const float length = kpi_length(way);
    if (!(length > fabsf(radii[0] - radii[1]) + SPAN_CLEARANCE * radii[0])) {
        return false;
    }
    const float sine = (radii[0] - radii[1]) / length;
    span->outward = kpi_add_scaled(kpi_scale(way, sine / length), (kp_vec3){way.z, 0, -way.x},
                                   sqrtf(1 - sine * sine) / length);
    for (uint32_t i = 0; i < 2; i++) {
        span->ends[i] = kpi_add_scaled(hubs[i], span->outward, radii[i]);
    }
    return true;
}

// A thin plate goes from the hubs out to the span. What stops it is in the belt by the rest of the
// way.
bool kpi_span_touch(const struct kpi_wheel_probe *probe, const struct kpi_wheel_obstacle *obstacle,
                    const struct kpi_wheel *other, bool ahead, struct kpi_wheel_plane *plane)
{
    const struct kpi_vehicles *vehicles = probe->caster->vehicles;
    const struct kpi_wheel *wheel = probe->wheel;
    const kp_wheel_def *other_def = kpi_wheel_def(vehicles, other);
    struct kpi_span_line span;
    if (!kpi_span_between(vehicles, ahead ? wheel : other, ahead ? other : wheel, &span)) {
        return false;
    }
    const float radius = kpi_min(probe->def->radius, other_def->radius);
    const float reach = radius * (1 - SPAN_CLEARANCE - SPAN_HALF_THICKNESS) -
                        kpi_max(wheel->motion.overlap, other->motion.overlap);
    const kp_vec3 own_end = span.ends[ahead ? 0 : 1];
    const kp_vec3 start =
        kpi_add(probe->tire.hub, kpi_apply(&probe->axes, kpi_sub(own_end, kpi_wheel_path(wheel))));
    const kp_vec3 way = kpi_apply(&probe->axes, kpi_sub(span.ends[ahead ? 1 : 0], own_end));
    const kp_vec3 outward = kpi_apply(&probe->axes, span.outward);
    const float length = kpi_length(way);
    const kp_vec3 along = kpi_scale(way, 1 / length);
    const kp_vec3 half = {length / 2,
                          SPAN_WIDTH_SHARE * kpi_min(probe->def->width, other_def->width) / 2,
                          SPAN_HALF_THICKNESS * radius};
    const struct kpi_convex plate = {
        {.kind = KP_SHAPE_BOX, .half = half},
        kpi_add_scaled(kpi_add_scaled(start, way, 0.5F), outward, -radius),
        {along, kpi_cross(outward, along), outward},
        0};
    if (!(reach > 0 && length < KPI_FARTHEST) ||
        !kpi_wheel_cast_box(probe, obstacle, &plate, reach, plane)) {
        return false;
    }
    const float share =
        1 - kpi_clamp(kpi_dot(kpi_sub(plane->touch.point, start), along) / length, 0, 1);
    const float own = kpi_wheel_tire_rate(probe->caster->vehicles, wheel);
    const float softer = kpi_min(own, kpi_wheel_tire_rate(probe->caster->vehicles, other));
    const float given = probe->vehicle->tracks.stiffness;
    const float stiffness = given > 0 ? kpi_min(given, softer) : softer;
    plane->touch.depth *= share * stiffness / own;
    return plane->touch.depth > 0;
}
