#include "solver/continuous.h"

#include "collision/compound.h"
#include "math/functions.h"

// A turning path is followed in straight legs.
#define LONGEST_LEG 0.5F // rad
#define MOST_LEGS 8U

#define FLATTEST_COSINE 0.1F

struct sweep_search {
    const struct kpi_scene *scene;
    const struct kpi_broad_phase *broad;
    const struct kpi_contacts *contacts;
    const struct kpi_sweep *sweeps; // Of all bodies.
    const struct kpi_sweep *sweep;
    const struct kpi_body *body;
    uint32_t index;
    float dt;
    float share;                     // Of the way, that is known to be free.
    const struct kpi_body *obstacle; // That ends it there,
    kp_vec3 way;                     // and the shift against that, in m.
    uint32_t legs;
    kp_quat rotations[MOST_LEGS + 1]; // At the ends of the legs.
};

static kp_quat sweep_rotation(const struct kpi_sweep *sweep, float share)
{
    return kpi_quat_unit(
        kpi_quat_multiply(kpi_quat_of_turn(kpi_scale(sweep->turn, share)), sweep->start));
}

// In its body's frame. For a hull it is the point by which a triangle tells its front from its
// back.
static kp_vec3 shape_middle(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    const struct kpi_form form = kpi_shape_present_form(scene, shape);
    if (form.kind != KP_SHAPE_HULL) {
        return kpi_box_center(shape->box);
    }
    return kpi_convex_middle(
        &(struct kpi_convex){form, shape->position, kpi_matrix_of(shape->rotation), 0});
}

// Where a shape's middle was at the ends of the legs, from where the centre of mass is now. Returns
// the bounds of that.
static struct kpi_box sweep_path(const struct sweep_search *search, const struct kpi_shape *shape,
                                 kp_vec3 shift, kp_vec3 *points)
{
    const kp_vec3 local = kpi_sub(shape_middle(search->scene, shape), search->body->center);
    struct kpi_box box = KPI_EMPTY_BOX;
    for (uint32_t i = 0; i <= search->legs; i++) {
        points[i] = kpi_add_scaled(kpi_rotate(search->rotations[i], local), shift,
                                   (float)i / (float)search->legs - 1);
        box = kpi_box_include(box, points[i]);
    }
    return box;
}

// How far a body has moved in this step. Unless it outran its contacts, its velocity tells.
static kp_vec3 shift_of_body(const struct sweep_search *search, uint32_t index)
{
    const struct kpi_scene *scene = search->scene;
    const struct kpi_body *body = kpi_body_at(scene, index);
    const uint32_t place = body->solver_index;
    const bool outran = place < scene->woken.count && kpi_woken_at(scene, place) == index &&
                        (*kpi_marks_at(scene, place) & KPI_MARK_OUTRAN) != 0;
    return outran ? search->sweeps[place].shift : kpi_scale(body->linear, search->dt);
}

static void search_shape(struct sweep_search *search, const kp_vec3 *points,
                         const struct kpi_shape *other)
{
    const struct kpi_solid solid = kpi_shape_solid(search->scene, other, search->body->position);
    const uint32_t legs = search->legs;
    const float thickness = search->body->thickness;
    for (uint32_t leg = 0; leg < legs; leg++) {
        const kp_vec3 from = points[leg];
        const kp_vec3 to = points[leg + 1];
        const float length = kpi_length(kpi_sub(to, from));
        struct kpi_hit hit = {.distance = length + thickness / 2};
        if (length > KPI_NEGLIGIBLE &&
            kpi_solid_ray(&solid, from, kpi_unit(kpi_sub(to, from)),
                          KPI_CAST_FRONTS_ONLY | KPI_CAST_SKIP_INSIDE, &hit)) {
            // It stops at its thickness from the surface, also if it came at a flat angle.
            const float cosine = -kpi_dot(hit.normal, kpi_sub(to, from)) / length;
            const float back = thickness / kpi_max(cosine, FLATTEST_COSINE);
            const float share = ((float)leg + (hit.distance - back) / length) / (float)legs;
            // A body that touched it already may be running it over. Its contact decides that,
            // and to stop it here too would carry it along for good.
            const bool touched = leg == 0 && hit.distance * cosine < thickness + KPI_TOUCHING_GAP &&
                                 kpi_body_at(search->scene, other->body)->type == KP_BODY_DYNAMIC;
            search->share = touched ? search->share : kpi_clamp(share, 0, search->share);
            return;
        }
    }
}

// Bodies whose contact has yielded are meant to be in each other.
static bool yielded_to(const struct sweep_search *search, uint32_t other)
{
    const struct kpi_contacts *contacts = search->contacts;
    for (uint32_t i = contacts->yields.count > 0 ? search->body->first_pair : KPI_NONE;
         i != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(search->broad, i);
        const uint32_t end = kpi_pair_end(pair, search->index);
        for (uint32_t j = pair->body[1 - end] == other ? pair->first_manifold : KPI_NONE;
             j != KPI_NONE; j = kpi_manifold_at(contacts, j)->next) {
            if (kpi_yield_find(&contacts->yields, j) != NULL) {
                return true;
            }
        }
        i = pair->next[end];
    }
    return false;
}

// `only` is the one shape of a static body to look at, or KPI_NONE.
static void search_against(struct sweep_search *search, uint32_t index, uint32_t only)
{
    const struct kpi_scene *scene = search->scene;
    if (kpi_bodies_pass(scene, search->index, index) || yielded_to(search, index)) {
        return;
    }
    const struct kpi_body *other = kpi_body_at(scene, index);
    const struct kpi_matrix axes = kpi_matrix_of(other->rotation);
    const kp_vec3 offset = kpi_offset(search->body->position, other->position);
    const kp_vec3 shift = kpi_sub(search->sweep->shift, shift_of_body(search, index));
    const float share = search->share;
    for (uint32_t i = search->body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *own = kpi_shape_at(scene, i);
        kp_vec3 points[MOST_LEGS + 1];
        const struct kpi_box path =
            kpi_box_grow(sweep_path(search, own, shift, points), search->body->thickness);
        const struct kpi_box seen = {kpi_add(path.low, offset), kpi_add(path.high, offset)};
        struct kpi_shape_search near;
        kpi_shape_search_begin(&near, search->broad, scene, other, only,
                               kpi_box_in_body(other, &axes, seen));
        for (uint32_t j = kpi_shape_search_next(&near, scene); j != KPI_NONE;
             j = kpi_shape_search_next(&near, scene)) {
            if (kpi_shapes_collide(own, kpi_shape_at(scene, j))) {
                search_shape(search, points, kpi_shape_at(scene, j));
            }
        }
    }
    if (search->share < share) {
        search->obstacle = other;
        search->way = shift;
    }
}

// Cuts the way into legs, and returns its bounds in the world.
static struct kpi_box search_lay_out(struct sweep_search *search)
{
    const struct kpi_body *body = search->body;
    const float turn = kpi_length(search->sweep->turn);
    search->legs = (uint32_t)kpi_min(turn / LONGEST_LEG + 1, MOST_LEGS);
    for (uint32_t i = 0; i < search->legs; i++) {
        search->rotations[i] = sweep_rotation(search->sweep, (float)i / (float)search->legs);
    }
    search->rotations[search->legs] = body->rotation;
    const struct kpi_box ball = kpi_box_around_wide(body->position, kpi_splat(body->reach));
    const struct kpi_box turned = kpi_box_grow(body->box, turn * body->reach);
    return kpi_box_sweep(
        (struct kpi_box){kpi_upper(ball.low, turned.low), kpi_lower(ball.high, turned.high)},
        kpi_negate(search->sweep->shift));
}

// kg. Kinematic bodies outweigh all dynamic ones, and static bodies outweigh them.
static float obstacle_mass(const struct kpi_body *body)
{
    if (body->type == KP_BODY_DYNAMIC) {
        return body->mass;
    }
    return body->type == KP_BODY_KINEMATIC ? FLT_MAX / 2 : FLT_MAX;
}

// Looks for the first impact with a body that is at least as heavy, and is over `passed` kg.
static void search_way(struct sweep_search *search, float passed)
{
    const struct kpi_broad_phase *broad = search->broad;
    const struct kpi_box box = search_lay_out(search);
    for (uint32_t leaf = kpi_tree_next(&broad->fixed, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->fixed, &box, leaf)) {
        const uint32_t shape = kpi_tree_at(&broad->fixed, leaf)->child[0];
        search_against(search, kpi_shape_at(search->scene, shape)->body, shape);
    }
    for (uint32_t leaf = kpi_tree_next(&broad->moving, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->moving, &box, leaf)) {
        const uint32_t item = kpi_tree_at(&broad->moving, leaf)->child[0];
        const struct kpi_body *other = kpi_body_at(search->scene, item);
        if (other != search->body && kpi_box_overlaps(&other->box, &box) &&
            obstacle_mass(other) >= search->body->mass && obstacle_mass(other) > passed) {
            search_against(search, item, KPI_NONE);
        }
    }
}

// From its impact on, the body moves with the obstacle. That may carry it into a heavier one.
static void clamp_to_impact(const struct kpi_scene *scene, struct kpi_broad_phase *broad,
                            const struct kpi_contacts *contacts, struct kpi_sweep *sweeps,
                            uint32_t place, float dt)
{
    const uint32_t index = kpi_woken_at(scene, place);
    struct kpi_body *body = kpi_body_edit(scene, index);
    struct kpi_sweep *sweep = &sweeps[place];
    float passed = 0;
    while (passed < FLT_MAX) {
        struct sweep_search search = {scene, broad, contacts, sweeps,    sweep,
                                      body,  index, dt,       .share = 1};
        search_way(&search, passed);
        if (search.obstacle == NULL) {
            return;
        }
        const kp_vec3 back = kpi_scale(search.way, search.share - 1);
        body->position = kpi_displace(body->position, back);
        body->rotation = sweep_rotation(sweep, search.share);
        sweep->shift = kpi_add(sweep->shift, back);
        sweep->turn = kpi_scale(sweep->turn, search.share);
        kpi_broad_phase_place(broad, scene, index);
        passed = obstacle_mass(search.obstacle);
    }
}

void kpi_bodies_clamp_to_impacts(const struct kpi_scene *scene, struct kpi_broad_phase *broad,
                                 const struct kpi_contacts *contacts, struct kpi_sweep *sweeps,
                                 float dt)
{
    const uint32_t first = kpi_marked_next(scene, 0, KPI_MARK_OUTRAN);
    for (uint32_t i = first; i != KPI_NONE; i = kpi_marked_next(scene, i + 1, KPI_MARK_OUTRAN)) {
        kpi_body_edit(scene, kpi_woken_at(scene, i))->solver_index = i; // Leads to its sweep.
    }
    for (uint32_t i = first; i != KPI_NONE; i = kpi_marked_next(scene, i + 1, KPI_MARK_OUTRAN)) {
        clamp_to_impact(scene, broad, contacts, sweeps, i, dt);
    }
}
