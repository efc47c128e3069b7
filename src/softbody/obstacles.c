// Finds where nodes and collision triangles meet shapes.
#include "base/sort.h"
#include "geometry/collide_kinds.h"
#include "geometry/mass.h"
#include "softbody/beam_contact.h"
#include "softbody/nearest.h"
#include "vehicle/contact/spans.h"

#define DEEPEST_BEHIND 0.05F // m behind a mesh's triangle from which a node is brought back.
#define DEEPEST_BURIED 1.0F  // m under a height field, likewise.
#define AT_CORNER 0.995F // A triangle's weight past which the corner's own contact does the work.

// One node, looking around.
struct node_probe {
    kp_vec3 point;
    float reach;  // m within which surfaces get contacts.
    float behind; // m
    uint32_t obstacle;
    struct kpi_surfaces surfaces;
};

static struct kpi_obstacle *member_obstacles(const struct kpi_group *group,
                                             const struct kpi_member *member)
{
    return member->obstacle_count > 0
               ? kpi_array_at(&group->scratch->obstacles, member->first_obstacle)
               : NULL;
}

struct kpi_box kpi_obstacle_bounds(const struct kpi_solid *solid)
{
    if (kpi_form_has_triangles(&solid->form)) {
        const struct kpi_box own = kpi_form_bounds(&solid->form);
        const kp_position center =
            kpi_displace(solid->center, kpi_apply(&solid->axes, kpi_box_center(own)));
        return kpi_box_around_wide(center, kpi_turned_extents(&solid->axes, kpi_box_half(own)));
    }
    if (solid->form.kind == KP_SHAPE_PLANE) {
        return kpi_box_around(KPI_ZERO, kpi_splat(KPI_LARGEST));
    }
    const struct kpi_convex convex = kpi_solid_convex(solid);
    return kpi_convex_bounds(&convex);
}

static void bound_obstacle(struct kpi_obstacle *obstacle)
{
    obstacle->box = kpi_obstacle_bounds(&obstacle->solid);
    if (!kpi_form_has_triangles(&obstacle->solid.form)) {
        obstacle->convex = kpi_solid_convex(&obstacle->solid);
    }
}

static void follow_partner(const struct kpi_group *group, const struct kpi_member *member,
                           struct kpi_obstacle *obstacle)
{
    const struct kpi_partner *partner = obstacle->partner;
    const struct kpi_body *body = kpi_body_at(group->step->scene, partner->body);
    const kp_vec3 arm = kpi_rotate(partner->rotation, obstacle->arm);
    obstacle->solid.center = kpi_widen(kpi_add(kpi_sub(partner->position, member->offset), arm));
    obstacle->solid.axes = kpi_matrix_of(kpi_quat_multiply(partner->rotation, obstacle->turn));
    obstacle->speed = kpi_length(partner->linear) +
                      kpi_length(partner->angular) * kpi_min(body->reach, KPI_LARGEST_MODEL);
    bound_obstacle(obstacle);
}

// m outside its box from which it may still bring a node back.
static float obstacle_depth(const struct kpi_obstacle *obstacle)
{
    return obstacle->solid.form.kind == KP_SHAPE_HEIGHT_FIELD ? DEEPEST_BURIED : 0;
}

// Returns null if the shape lets the member pass.
static struct kpi_obstacle *add_obstacle(struct kpi_group *group, struct kpi_member *member,
                                         const struct kpi_shape *shape, struct kpi_partner *partner)
{
    const struct kpi_soft_body *body = member->soft.body;
    const uint32_t query_mask =
        (body->flags & KP_SOFTBODY_PASSES_WORLD) != 0 ? KPI_PASSES_WORLD_GEOMETRY : 0;
    if (!kpi_shape_stops(shape, body->filter, query_mask) ||
        kpi_bodies_pass(group->step->scene, body->body, shape->body)) {
        return NULL;
    }
    struct kpi_obstacle *obstacle =
        kpi_scratch_push(&group->scratch->room, &group->scratch->obstacles);
    if (obstacle == NULL) {
        return NULL;
    }
    member->obstacle_count++;
    group->reports |= (shape->flags & KP_SHAPE_EVENTS) != 0;
    obstacle->shape = shape;
    obstacle->index = (uint32_t)(shape - kpi_shape_at(group->step->scene, 0));
    obstacle->partner = partner;
    obstacle->solid = kpi_shape_solid(group->step->scene, shape, body->origin);
    obstacle->speed = 0;
    obstacle->arm = kpi_sub(shape->position, kpi_body_at(group->step->scene, shape->body)->center);
    obstacle->turn = shape->rotation;
    obstacle->strut = KPI_ZERO;
    return obstacle;
}

// Finds how far the nodes are from it.
static void clear_obstacle(const struct kpi_group *group, struct kpi_member *member,
                           struct kpi_obstacle *obstacle)
{
    bound_obstacle(obstacle);
    const struct kpi_soft_kernels *kernels = group->step->kernels;
    if (obstacle->solid.form.kind == KP_SHAPE_PLANE) {
        kernels->clear_plane(&member->soft, member->clearances, obstacle->convex.center,
                             obstacle->convex.axes.y, KPI_NODE_MARGIN);
    } else {
        kernels->clear_box(&member->soft, member->clearances, &obstacle->box,
                           KPI_NODE_MARGIN + obstacle_depth(obstacle));
    }
}

static void list_obstacle(struct kpi_group *group, struct kpi_member *member,
                          const struct kpi_shape *shape, struct kpi_partner *partner)
{
    struct kpi_form piece = kpi_shape_present_form(group->step->scene, shape);
    do {
        struct kpi_obstacle *obstacle = add_obstacle(group, member, shape, partner);
        if (obstacle == NULL) {
            return;
        }
        obstacle->solid.form = piece;
        clear_obstacle(group, member, obstacle);
    } while (kpi_form_next(&piece));
}

// Something that is taken as a part of a chassis. Its place is in vehicle axes.
static void list_running_gear(struct kpi_group *group, struct kpi_member *member,
                              struct kpi_partner *partner, struct kpi_form form, kp_vec3 center,
                              kp_quat turn, bool gives)
{
    const struct kpi_scene *scene = group->step->scene;
    const struct kpi_body *chassis = kpi_body_at(scene, partner->body);
    const struct kpi_vehicle *vehicle =
        kpi_vehicle_at(group->step->vehicles, kpi_vehicle_of_body(chassis));
    struct kpi_obstacle *gear =
        add_obstacle(group, member, kpi_shape_at(scene, vehicle->filter_shape), partner);
    if (gear != NULL) {
        gear->solid = (struct kpi_solid){.form = form};
        gear->arm = kpi_sub(kpi_rotate(vehicle->frame, center), chassis->center);
        gear->turn = kpi_quat_multiply(vehicle->frame, turn);
        gear->strut = gives ? kpi_vehicle_axes(vehicle, chassis).z : KPI_ZERO;
        follow_partner(group, member, gear);
        clear_obstacle(group, member, gear);
    }
}

// A rigid tire feels only the triangles that it stands on. All else meets its rim, or the bar that
// fills a track's span from one rim to the next.
static void list_rims(struct kpi_group *group, struct kpi_member *member,
                      struct kpi_partner *partner)
{
    const struct kpi_vehicles *vehicles = group->step->vehicles;
    const uint32_t index = kpi_vehicle_of_body(kpi_body_at(group->step->scene, partner->body));
    if (index == KPI_NONE) {
        return;
    }
    const struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, index);
    for (uint32_t i = 0; i < vehicle->wheel_count && vehicle->filter_shape != KPI_NONE; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
        if (wheel->released != 0 || def->cast == KP_CAST_RAY) {
            continue;
        }
        const kp_vec3 hub = kpi_wheel_path(wheel);
        struct kpi_form form = kpi_wheel_form(def);
        form.radius *= 1 - KPI_RIM_SHARE;
        list_running_gear(group, member, partner, form, hub, kpi_wheel_turn(wheel, def), true);
        const uint32_t next = (kpi_tracked_wheels(&vehicle->tracks) >> i & 1U) != 0
                                  ? kpi_belt_neighbour(vehicles, vehicle, i, true)
                                  : KPI_NONE;
        const struct kpi_wheel *ahead =
            next != KPI_NONE ? kpi_wheel_at(vehicles, vehicle, next) : wheel;
        const kp_vec3 way = kpi_sub(kpi_wheel_path(ahead), hub);
        if (way.x > KPI_NODE_RADIUS) {
            const float radius = kpi_min(def->radius, kpi_wheel_def(vehicles, ahead)->radius);
            const float length = kpi_length(way);
            const struct kpi_form bar = {
                .kind = KP_SHAPE_BOX,
                .half = {length / 2, def->width / 2, (1 - KPI_RIM_SHARE) * radius}};
            // The turn that takes x to the way.
            const kp_quat turn = kpi_quat_unit((kp_quat){0, -way.z, way.y, length + way.x});
            list_running_gear(group, member, partner, bar, kpi_add_scaled(hub, way, 0.5F), turn,
                              false);
        }
    }
}

void kpi_obstacles_list(struct kpi_group *group, struct kpi_member *member)
{
    const uint64_t *near = group->near;
    const struct kpi_soft_step *step = group->step;
    const struct kpi_tree *fixed = &step->broad->fixed;
    struct kpi_array *keys = &group->scratch->keys;
    const struct kpi_soft_scratch *shared = &step->softs->scratch;
    keys->count = 0;
    for (uint32_t i = shared->first_region[member->index];
         i < shared->first_region[member->index + 1]; i++) {
        const struct kpi_box sweep = kpi_box_grow(kpi_region_at(shared, i)->sweep, group->shove);
        for (uint32_t leaf = kpi_tree_next(fixed, &sweep, KPI_NONE); leaf != KPI_NONE;
             leaf = kpi_tree_next(fixed, &sweep, leaf)) {
            const uint32_t shape = kpi_tree_at(fixed, leaf)->child[0];
            kpi_scratch_push_key(&group->scratch->room, keys, kpi_shape_rank(step->scene, shape),
                                 shape);
        }
    }
    keys->count = kpi_sort_distinct(keys->items, keys->count);
    member->first_obstacle = group->scratch->obstacles.count;
    member->obstacle_count = 0;
    for (uint32_t i = 0; i < member->soft.row_count; i++) {
        member->clearances[i] = KPI_SOFT_NEVER;
    }
    for (uint32_t i = 0; i < keys->count; i++) {
        list_obstacle(group, member,
                      kpi_shape_at(step->scene, (uint32_t)((const uint64_t *)keys->items)[i]),
                      NULL);
    }
    for (uint32_t i = 0; i < group->near_count; i++) {
        struct kpi_partner *partner = (uint32_t)near[i] == member->index
                                          ? kpi_group_partner(group, (uint32_t)(near[i] >> 32))
                                          : NULL;
        uint32_t shape =
            partner != NULL ? kpi_body_at(step->scene, partner->body)->first_shape : KPI_NONE;
        for (; shape != KPI_NONE; shape = kpi_shape_at(step->scene, shape)->next) {
            list_obstacle(group, member, kpi_shape_at(step->scene, shape), partner);
        }
        if (partner != NULL) {
            list_rims(group, member, partner);
        }
    }
}

static void triangle_corners(const struct kpi_convex *triangle, kp_vec3 *corners)
{
    corners[0] = kpi_add(triangle->center, triangle->axes.x);
    corners[1] = kpi_add(triangle->center, triangle->axes.y);
    corners[2] = kpi_add(triangle->center, triangle->axes.z);
}

static bool probe_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                           uint32_t slot)
{
    (void)index;
    struct node_probe *probe = context;
    kp_vec3 corners[3];
    triangle_corners(triangle, corners);
    struct kpi_surface surface = {
        .normal = kpi_corners_normal(corners), .source = probe->obstacle, .slot = slot};
    surface.height = kpi_dot(kpi_sub(probe->point, corners[0]), surface.normal);
    if (surface.height > probe->reach || surface.height < -probe->behind ||
        kpi_length_squared(surface.normal) == 0) {
        return true;
    }
    const kp_vec3 weights = kpi_triangle_weights(corners, probe->point);
    surface.sample = kpi_triangle_at(corners, weights);
    const kp_vec3 offset = kpi_sub(probe->point, surface.sample);
    surface.distance = kpi_length(offset);
    if (surface.distance - fabsf(surface.height) > KPI_NODE_RADIUS / 8) {
        if (surface.height < 0 || surface.distance > probe->reach) {
            return true;
        }
        // Edge i starts at corner i, and so lies across from corner i + 2.
        const uint32_t edges =
            (weights.z == 0 ? 1U : 0) | (weights.x == 0 ? 2U : 0) | (weights.y == 0 ? 4U : 0);
        if ((edges & triangle->sharp_edges) != 0) {
            surface.normal = kpi_scale(offset, 1 / surface.distance);
            surface.height = surface.distance;
        }
    }
    if (surface.height != surface.distance || kpi_smallest(weights) > 0) {
        // Its plane counts if the triangle rises over a nearer one.
        surface.sample = kpi_triangle_at(corners, kpi_splat(1.0F / 3));
    }
    kpi_surfaces_add(&probe->surfaces, &surface);
    return true;
}

// Returns a distance within which the obstacle surely is not. `far` is all that is of use.
static float probe_mesh(const struct kpi_obstacle *obstacle, struct node_probe *probe, float far)
{
    const bool field = obstacle->solid.form.kind == KP_SHAPE_HEIGHT_FIELD;
    const kp_vec3 above = kpi_scale(obstacle->solid.axes.y, field ? DEEPEST_BURIED : 0);
    if (kpi_solid_is_clear(
            &obstacle->solid,
            kpi_box_sweep(kpi_box_around(probe->point, kpi_splat(far + DEEPEST_BEHIND)), above))) {
        return far;
    }
    probe->behind = field ? DEEPEST_BURIED : DEEPEST_BEHIND + probe->reach;
    probe->behind = obstacle->solid.two_sided ? 0 : probe->behind;
    const struct kpi_box box =
        kpi_box_around(probe->point, kpi_splat(kpi_max(probe->reach, DEEPEST_BEHIND)));
    (void)kpi_solid_triangles(&obstacle->solid, kpi_box_sweep(box, above), probe_triangle, probe);
    return 0;
}

static float probe_convex(const struct kpi_obstacle *obstacle, struct node_probe *probe, float far)
{
    struct kpi_surface surface = {.normal = obstacle->convex.axes.y, .source = probe->obstacle};
    if (obstacle->solid.form.kind == KP_SHAPE_PLANE) {
        surface.height = kpi_dot(kpi_sub(probe->point, obstacle->convex.center), surface.normal);
    } else {
        const struct kpi_convex node = {
            .form = {.kind = KP_SHAPE_SPHERE, .radius = KPI_NODE_RADIUS},
            .center = probe->point,
            .axes = KPI_UNIT_MATRIX};
        struct kpi_patch patch;
        if (!kpi_collide(&node, &obstacle->convex, far, &patch)) {
            return far;
        }
        surface.normal = kpi_negate(patch.normal);
        surface.height = patch.separations[0] + KPI_NODE_RADIUS;
    }
    if (surface.height <= probe->reach && kpi_obstacle_resists(obstacle, surface.normal)) {
        // The deeper a node is inside a solid, the more that matters.
        surface.distance = surface.height;
        surface.sample = kpi_add_scaled(probe->point, surface.normal, -surface.height);
        kpi_surfaces_add(&probe->surfaces, &surface);
    }
    return surface.height;
}

static float node_friction(const struct kpi_soft *soft, const struct kpi_node *node,
                           const struct kpi_material *material)
{
    if ((node->def.flags & KP_NODE_TIRE) == 0) {
        return sqrtf(node->def.friction * material->friction);
    }
    const bool inflated =
        node->wheel != KPI_NONE && soft->wheels[node->wheel].def.kind == KP_NODE_WHEEL_INFLATED;
    return node->def.friction * material->grip * (inflated ? soft->body->tire_grip : 1);
}

static void add_node_contact(const struct kpi_group *group, struct kpi_member *member,
                             uint32_t node, const struct kpi_obstacle *obstacle,
                             const struct kpi_surface *surface)
{
    const struct kpi_scene *scene = group->step->scene;
    const struct kpi_soft *soft = &member->soft;
    const uint32_t material = kpi_shape_material(scene, obstacle->shape, surface->slot);
    const struct kpi_foothold foothold = {
        .member = member, .node = node, .shape = obstacle->index, .material = material};
    const struct kpi_touch touch = {
        .normal = surface->normal,
        .gap = surface->height - KPI_NODE_RADIUS,
        .friction = node_friction(soft, &soft->nodes[node], kpi_material_at(scene, material)),
        .sliding_grip = soft->body->def.sliding_grip};
    const bool conveys = kpi_material_conveys(kpi_material_at(scene, material));
    member->restless |= conveys;
    if (obstacle->partner == NULL && !conveys) {
        struct kpi_node_contact *contact =
            kpi_node_mobility(soft, node) > 0
                ? kpi_scratch_push(&group->scratch->room, &group->scratch->ground)
                : NULL;
        if (contact != NULL) {
            *contact = (struct kpi_node_contact){touch, &soft->velocity[node], foothold};
        }
        return;
    }
    struct kpi_soft_contact *contact =
        kpi_scratch_push(&group->scratch->room, &group->scratch->contacts);
    if (contact != NULL) {
        *contact = (struct kpi_soft_contact){
            .touch = touch,
            .conveying = kpi_surface_velocity(scene, obstacle->shape, material, surface->normal),
            .foothold = foothold};
        kpi_contact_add_node(contact, soft, node, 1);
        kpi_contact_attach(group, contact, obstacle->partner,
                           kpi_add(member->offset, soft->position[node].v));
    }
}

static void collide_node(const struct kpi_group *group, struct kpi_member *member, uint32_t node)
{
    const struct kpi_obstacle *obstacles = member_obstacles(group, member);
    const float travel =
        KPI_SPEED_RESERVE * group->tick * kpi_length(member->soft.velocity[node].v) + member->shove;
    const float far = KPI_NODE_MARGIN + 2 * KPI_NODE_MARGIN + travel * (float)group->step->ticks;
    struct node_probe probe;
    probe.point = member->soft.position[node].v;
    probe.reach = KPI_NODE_MARGIN + travel;
    probe.surfaces.count = 0;
    float clearance = KPI_SOFT_NEVER;
    const uint32_t count =
        (member->soft.nodes[node].def.flags & KP_NODE_NO_GROUND) != 0 ? 0 : member->obstacle_count;
    for (probe.obstacle = 0; probe.obstacle < count; probe.obstacle++) {
        const struct kpi_obstacle *obstacle = &obstacles[probe.obstacle];
        float distance = kpi_largest(kpi_upper(kpi_sub(obstacle->box.low, probe.point),
                                               kpi_sub(probe.point, obstacle->box.high)));
        if (distance <= probe.reach + obstacle_depth(obstacle)) {
            distance = kpi_form_has_triangles(&obstacle->solid.form)
                           ? probe_mesh(obstacle, &probe, far)
                           : probe_convex(obstacle, &probe, far);
        }
        clearance = kpi_min(clearance, distance);
    }
    member->clearances[node] = clearance - probe.reach;
    kpi_surfaces_prune(&probe.surfaces, probe.point);
    for (uint32_t i = 0; i < probe.surfaces.count; i++) {
        const struct kpi_surface *surface = &probe.surfaces.items[i];
        add_node_contact(group, member, node, &obstacles[surface->source], surface);
    }
}

// One collision triangle against one obstacle.
struct skin_probe {
    const struct kpi_group *group;
    struct kpi_member *member;
    const struct kpi_obstacle *obstacle;
    const uint32_t *nodes;
    kp_vec3 corners[3];
    float reach;
};

static bool collide_skin_with(void *context, const struct kpi_convex *other, uint32_t index,
                              uint32_t slot)
{
    (void)index;
    const struct skin_probe *probe = context;
    const struct kpi_group *group = probe->group;
    const struct kpi_soft *soft = &probe->member->soft;
    const kp_vec3 *corners = probe->corners;
    const kp_vec3 center = kpi_triangle_at(corners, kpi_splat(1.0F / 3));
    struct kpi_convex skin = {
        {.kind = KPI_SHAPE_TRIANGLE},
        center,
        {kpi_sub(corners[0], center), kpi_sub(corners[1], center), kpi_sub(corners[2], center)},
        7};
    struct kpi_patch patch;
    // A mesh's triangle is met as a flat convex, since the skin's middle may well be behind it.
    const bool found = other->form.kind == KPI_SHAPE_TRIANGLE
                           ? kpi_collide_convexes(&skin, other, probe->reach, &patch)
                           : kpi_collide(&skin, other, probe->reach, &patch);
    if (!found || !kpi_obstacle_resists(probe->obstacle, patch.normal)) {
        return true;
    }
    const struct kpi_scene *scene = group->step->scene;
    const struct kpi_shape *shape = probe->obstacle->shape;
    const uint32_t material = kpi_shape_material(scene, shape, slot);
    for (uint32_t i = 0; i < patch.count; i++) {
        const kp_vec3 weights = kpi_triangle_weights(corners, patch.points[i]);
        struct kpi_soft_contact *contact =
            kpi_largest(weights) < AT_CORNER
                ? kpi_scratch_push(&group->scratch->room, &group->scratch->contacts)
                : NULL;
        if (contact == NULL) {
            continue;
        }
        const kp_soft_model_def *def = &soft->body->def;
        *contact = (struct kpi_soft_contact){
            .touch = {.normal = kpi_negate(patch.normal),
                      .gap = patch.separations[i] - def->skin,
                      .friction =
                          sqrtf(def->skin_friction * kpi_material_at(scene, material)->friction),
                      .sliding_grip = def->sliding_grip},
            .conveying = kpi_surface_velocity(scene, shape, material, patch.normal),
            .foothold = {
                .member = probe->member, .node = KPI_NONE, .shape = probe->obstacle->index}};
        probe->member->restless |= kpi_material_conveys(kpi_material_at(scene, material));
        for (uint32_t corner = 0; corner < 3; corner++) {
            kpi_contact_add_node(contact, soft, probe->nodes[corner], kpi_part(weights, corner));
        }
        kpi_contact_attach(group, contact, probe->obstacle->partner,
                           kpi_add(probe->member->offset, patch.points[i]));
    }
    return true;
}

// Planes and height fields cannot reach between a triangle's corners, or not by much.
static void collide_skin(const struct kpi_group *group, struct kpi_member *member,
                         const struct kpi_obstacle *obstacle)
{
    const struct kpi_soft *soft = &member->soft;
    const uint32_t kind = obstacle->solid.form.kind;
    const struct kpi_partner *partner = obstacle->partner;
    const kp_vec3 drift = partner != NULL ? partner->linear : KPI_ZERO;
    const float whirl = kpi_max(obstacle->speed - kpi_length(drift), 0);
    for (uint32_t i = 0; kind != KP_SHAPE_PLANE && kind != KP_SHAPE_HEIGHT_FIELD &&
                         i < soft->body->counts.triangles;
         i++) {
        struct skin_probe probe = {group,       member, obstacle, soft->triangles[i].nodes,
                                   {{0, 0, 0}}, 0};
        float squared = 0;
        for (uint32_t corner = 0; corner < 3; corner++) {
            probe.corners[corner] = soft->position[probe.nodes[corner]].v;
            squared = kpi_max(
                squared, kpi_length_squared(kpi_sub(soft->velocity[probe.nodes[corner]].v, drift)));
        }
        probe.reach = soft->body->def.skin + KPI_NODE_MARGIN +
                      KPI_SPEED_RESERVE * group->tick * (sqrtf(squared) + whirl);
        const struct kpi_box box = kpi_box_grow(kpi_triangle_box(probe.corners), probe.reach);
        if (!kpi_box_overlaps(&box, &obstacle->box) || kpi_triangle_region(soft, i) == KPI_NONE ||
            kpi_length_squared(kpi_corners_normal(probe.corners)) == 0) {
            continue;
        }
        if (kind == KP_SHAPE_MESH) {
            (void)kpi_solid_triangles(&obstacle->solid, box, collide_skin_with, &probe);
        } else {
            (void)collide_skin_with(&probe, &obstacle->convex, 0, 0);
        }
    }
}

bool kpi_obstacles_probe(const struct kpi_group *group, struct kpi_member *member)
{
    struct kpi_obstacle *obstacles = member_obstacles(group, member);
    float shove = 0;
    for (uint32_t i = 0; i < member->obstacle_count; i++) {
        if (obstacles[i].partner != NULL && obstacles[i].partner->moves) {
            follow_partner(group, member, &obstacles[i]);
            shove = kpi_max(shove, KPI_SPEED_RESERVE * group->tick * obstacles[i].speed);
        }
    }
    member->shove = shove;
    member->spent_count = group->step->kernels->spend_clearance(
        &member->soft, member->clearances, KPI_SPEED_RESERVE * group->tick, shove, member->spent);
    return member->spent_count != KPI_NONE;
}

void kpi_obstacles_collide(const struct kpi_group *group, struct kpi_member *member)
{
    for (uint32_t i = 0; i < member->spent_count; i++) {
        collide_node(group, member, member->spent[i]);
    }
    for (uint32_t i = 0; i < member->obstacle_count; i++) {
        collide_skin(group, member, &member_obstacles(group, member)[i]);
        kpi_beams_meet_obstacle(group, member, &member_obstacles(group, member)[i]);
    }
}
