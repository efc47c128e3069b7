#include "support/depth.h"

#include "support/check.h"
#include "support/energy.h"

#include <math.h>
#include <string.h>

#define THINNEST 0.001F // m that is left of a volume.
#define DEEPEST 0.5     // m

enum {
    MOST_HITS = 128,
    POINTS_ROUND_A_TIRE = 48,
    GRID_POINTS = 5 // Along each side of a dented box.
};

static bool is_among(kp_body body, const kp_body *bodies, uint32_t count)
{
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= bodies[i] == body;
    }
    return found;
}

// Lists the bodies in a volume that is smaller by `shrink` m all round, and returns how many.
static uint32_t bodies_in(const kp_world *world, kp_volume volume, float shrink,
                          const struct depth_query *query, kp_body bodies[MOST_HITS])
{
    const kp_vec3 half = volume.half_extents;
    volume.half_extents =
        (kp_vec3){fmaxf(half.x - shrink, THINNEST), fmaxf(half.y - shrink, THINNEST),
                  fmaxf(half.z - shrink, THINNEST)};
    volume.radius = fmaxf(volume.radius - shrink, THINNEST);
    if (volume.kind == KP_SHAPE_CYLINDER) {
        volume.half_height = fmaxf(volume.half_height - shrink, THINNEST);
    }
    kp_query_filter filter;
    kp_query_filter_init(&filter, sizeof filter);
    filter.flags = query->flags;
    kp_hit hits[MOST_HITS];
    uint32_t count = 0;
    assert_ok(kp_world_overlap(world, &volume, NULL, &filter, hits, COUNT(hits), sizeof hits[0],
                               &count, ERR));
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        bodies[found] = hits[i].body;
        found += !is_among(hits[i].body, query->passed, query->passed_count);
    }
    return found;
}

static double volume_depth(const kp_world *world, kp_volume volume, const struct depth_query *query)
{
    double depth = 0;
    double next = query->least;
    kp_body bodies[MOST_HITS];
    while (next < DEEPEST && bodies_in(world, volume, (float)next, query, bodies) > 0) {
        depth = next;
        next *= 1.2;
    }
    return depth;
}

// Whether the points `depth` m from this one along each axis are all inside one body. One
// in the corner between a wall and the ground is inside neither.
static bool point_is_deep(const kp_world *world, kp_position point, double depth,
                          const struct depth_query *query)
{
    kp_volume volume;
    kp_volume_init(&volume, sizeof volume);
    volume.kind = KP_SHAPE_SPHERE;
    kp_body around[MOST_HITS];
    uint32_t count = 1;
    for (uint32_t i = 0; i < 6 && count > 0; i++) {
        const double step = i % 2 == 0 ? depth : -depth;
        volume.pose.position =
            (kp_position){point.x + (i / 2 == 0 ? step : 0), point.y + (i / 2 == 1 ? step : 0),
                          point.z + (i / 2 == 2 ? step : 0)};
        kp_body bodies[MOST_HITS];
        const uint32_t found = bodies_in(world, volume, volume.radius, query, bodies);
        uint32_t kept = 0;
        for (uint32_t k = 0; k < found; k++) {
            bodies[kept] = bodies[k];
            kept += i == 0 || is_among(bodies[k], around, count);
        }
        memcpy(around, bodies, kept * sizeof *bodies);
        count = kept;
    }
    return count > 0;
}

// Of a grid of points through a box, where the owner's dents have taken them.
static double dented_box_depth(const kp_world *world, kp_body owner, kp_pose pose,
                               const kp_shape_def *def, const struct depth_query *query)
{
    double depth = 0;
    for (uint32_t i = 0; i < GRID_POINTS * GRID_POINTS * GRID_POINTS; i++) {
        const uint32_t cells[] = {i % GRID_POINTS, i / GRID_POINTS % GRID_POINTS,
                                  i / GRID_POINTS / GRID_POINTS};
        const float step = 2.0F / (GRID_POINTS - 1);
        const float inner = 0.57F * def->radius; // Of a box inside a round shape.
        const kp_vec3 half =
            def->kind == KP_SHAPE_BOX
                ? def->half_extents
                : (kp_vec3){inner,
                            fmaxf(def->half_height, def->kind == KP_SHAPE_SPHERE ? inner : 0),
                            inner};
        kp_vec3 local = {half.x * (step * (float)cells[0] - 1),
                         half.y * (step * (float)cells[1] - 1),
                         half.z * (step * (float)cells[2] - 1)};
        kp_quat_rotate(&def->rotation, &local, &local);
        local = (kp_vec3){local.x + def->position.x, local.y + def->position.y,
                          local.z + def->position.z};
        assert_ok(kp_body_crumple(world, owner, &local, 1, sizeof local, &local, ERR));
        kp_position point;
        kp_pose_to_world(&pose, &local, &point);
        double next = fmax(query->least, 1.2 * depth);
        while (next < DEEPEST && point_is_deep(world, point, next, query)) {
            depth = next;
            next *= 1.2;
        }
    }
    return depth;
}

// The body whose dents a shape collides with, or 0.
static kp_body dented_owner(const kp_world *world, kp_body body, kp_part_state part)
{
    const kp_body owner = part.owner != 0 ? part.owner : body;
    kp_damage_state damage = {.size = sizeof damage};
    return part.state != KP_PART_DETACHED &&
                   kp_body_get_damage_state(world, owner, &damage, NULL) == KP_OK &&
                   damage.dent_count > 0
               ? owner
               : 0;
}

// Zero for a shape of no part.
static kp_part_state part_of_shape(const kp_world *world, kp_shape shape)
{
    kp_part part = 0;
    kp_part_state state = {.size = sizeof state};
    assert_ok(kp_shape_get_part(world, shape, &part, ERR));
    if (part != 0) {
        assert_ok(kp_part_get_state(world, part, &state, ERR));
    }
    return state;
}

double body_depth(const kp_world *world, kp_body body, const struct depth_query *query)
{
    const kp_pose pose = fixture_state(world, body).pose;
    kp_shape shapes[32];
    uint32_t count = 0;
    assert_ok(kp_body_get_shapes(world, body, shapes, COUNT(shapes), &count, ERR));
    bool has_hull = false;
    for (uint32_t i = 0; i < count; i++) {
        kp_shape_def def = {.size = sizeof def};
        assert_ok(kp_shape_get_def(world, shapes[i], &def, ERR));
        has_hull |= def.kind == KP_SHAPE_HULL;
    }
    double depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        kp_shape_def def = {.size = sizeof def};
        assert_ok(kp_shape_get_def(world, shapes[i], &def, ERR));
        const kp_part_state part = part_of_shape(world, shapes[i]);
        const kp_body owner = dented_owner(world, body, part);
        if (part.state == KP_PART_DETACHED && has_hull) {
            continue; // It is switched off.
        }
        if (def.kind > KP_SHAPE_CYLINDER || (def.flags & KP_SHAPE_SENSOR) != 0) {
            continue;
        }
        if (owner != 0) {
            depth = fmax(depth, dented_box_depth(world, owner, pose, &def, query));
            continue;
        }
        kp_volume volume;
        kp_volume_init(&volume, sizeof volume);
        volume.kind = def.kind;
        volume.half_extents = def.half_extents;
        volume.radius = def.radius;
        volume.half_height = def.half_height;
        kp_pose_to_world(&pose, &def.position, &volume.pose.position);
        kp_quat_multiply(&pose.rotation, &def.rotation, &volume.pose.rotation);
        depth = fmax(depth, volume_depth(world, volume, query));
    }
    return depth;
}

double tire_depth(const struct car *car, uint32_t wheel, float share,
                  const struct depth_query *query)
{
    static const kp_quat y_to_axle = {0, 0, 0.70710678F, 0.70710678F};
    const kp_wheel_def def = car_wheel_def(car, wheel);
    const kp_pose hub = car_wheel(car, wheel).pose;
    kp_volume volume;
    kp_volume_init(&volume, sizeof volume);
    volume.kind = KP_SHAPE_CYLINDER;
    volume.radius = share * def.radius;
    volume.half_height = def.width / 2;
    volume.pose.position = hub.position;
    kp_quat_multiply(&hub.rotation, &y_to_axle, &volume.pose.rotation);
    return volume_depth(car->world, volume, query);
}

// The overlap of two cylinders along a unit direction. Their depth is the least of these.
static double overlap_along(kp_vec3 direction, kp_vec3 between, const kp_vec3 axles[2],
                            const kp_wheel_def defs[2])
{
    double overlap = -fabs(dot_of(between, direction));
    for (uint32_t i = 0; i < 2; i++) {
        const double cosine = fmin(fabs(dot_of(axles[i], direction)), 1);
        overlap += defs[i].width / 2 * cosine + defs[i].radius * sqrt(1 - cosine * cosine);
    }
    return overlap;
}

// Tries the directions around each tire, from its tread to its sidewalls.
static double pair_overlap(const kp_pose hubs[2], const kp_wheel_def defs[2])
{
    const kp_position a = hubs[0].position;
    const kp_position b = hubs[1].position;
    if (distance_between(a, b) > defs[0].radius + defs[1].radius + defs[0].width + defs[1].width) {
        return 0;
    }
    const kp_vec3 between = {(float)(b.x - a.x), (float)(b.y - a.y), (float)(b.z - a.z)};
    const kp_vec3 axles[2] = {axis_of(hubs[0], 1, 0, 0), axis_of(hubs[1], 1, 0, 0)};
    double least = fmin(overlap_along(axles[0], between, axles, defs),
                        overlap_along(axles[1], between, axles, defs));
    for (uint32_t i = 0; i < 2 * POINTS_ROUND_A_TIRE * 6 && least > 0; i++) {
        const uint32_t ring = i / POINTS_ROUND_A_TIRE;
        const float round = (float)(360 * DEGREE * (i % POINTS_ROUND_A_TIRE) / POINTS_ROUND_A_TIRE);
        const float lean = (float)(15 * DEGREE * (ring % 6));
        const kp_vec3 direction =
            axis_of(hubs[ring / 6], sinf(lean), cosf(lean) * cosf(round), cosf(lean) * sinf(round));
        least = fmin(least, overlap_along(direction, between, axles, defs));
    }
    return fmax(least, 0);
}

double tire_overlap(const struct car *car, uint32_t wheel, const struct car *other)
{
    double most = 0;
    for (uint32_t i = 0; i < other->wheel_count; i++) {
        const kp_pose hubs[2] = {car_wheel(car, wheel).pose, car_wheel(other, i).pose};
        const kp_wheel_def defs[2] = {car_wheel_def(car, wheel), car_wheel_def(other, i)};
        most = fmax(most, pair_overlap(hubs, defs));
    }
    return most;
}
