#include "vehicle/contact/search.h"

#include "geometry/wide.h"

// Two planes that face each other more than this have no way out between them.
#define OPPOSED_COSINE (-0.5F)

void kpi_wheels_visit_still(const struct kpi_wheel_caster *caster,
                            const struct kpi_vehicle *vehicle, const kp_position *origin,
                            const struct kpi_box *box, kpi_still_visitor visit, void *context)
{
    const struct kpi_scene *scene = caster->scene;
    const struct kpi_box wide =
        kpi_box_around_wide(kpi_displace(*origin, kpi_box_center(*box)), kpi_box_half(*box));
    for (uint32_t i = kpi_body_at(scene, vehicle->body)->first_pair; i != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(caster->broad, i);
        const uint32_t end = kpi_pair_end(pair, vehicle->body);
        i = pair->next[end];
        if (pair->near && pair->shape == KPI_NONE) {
            const struct kpi_body *other = kpi_body_at(scene, pair->body[1 - end]);
            const bool counts = kpi_body_is_still(other) && kpi_box_overlaps(&wide, &other->swept);
            for (uint32_t k = counts ? other->first_shape : KPI_NONE; k != KPI_NONE;
                 k = kpi_shape_at(scene, k)->next) {
                if (kpi_shape_stops_wheels(scene, kpi_shape_at(scene, k), vehicle)) {
                    visit(context, kpi_shape_at(scene, k), k);
                }
            }
        } else if (pair->near &&
                   kpi_box_overlaps(&wide, kpi_pair_other_box(caster->broad, scene, pair)) &&
                   kpi_shape_stops_wheels(scene, kpi_shape_at(scene, pair->shape), vehicle)) {
            visit(context, kpi_shape_at(scene, pair->shape), pair->shape);
        }
    }
}

struct obstacle_walk {
    const struct kpi_wheel_probe *probe;
    kpi_obstacle_visitor visit;
    void *context;
};

KPI_INLINE void walk_pieces(const struct obstacle_walk *walk, struct kpi_solid *solid,
                            uint32_t shape)
{
    do {
        walk->visit(walk->context, solid, shape);
    } while (kpi_form_next(&solid->form));
}

static void walk_still_shape(void *context, const struct kpi_shape *shape, uint32_t index)
{
    const struct obstacle_walk *walk = context;
    struct kpi_solid solid;
    kpi_shape_place(walk->probe->caster->scene, shape, &walk->probe->origin, &solid);
    walk_pieces(walk, &solid, index);
}

static void walk_obstacle_body(const struct obstacle_walk *walk,
                               const struct kpi_wheel_obstacle *obstacle)
{
    const struct kpi_scene *scene = walk->probe->caster->scene;
    const struct kpi_body *body = obstacle->body;
    const struct kpi_matrix turn = kpi_matrix_of(obstacle->turn);
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        if (!kpi_shape_stops_wheels(scene, shape, walk->probe->vehicle)) {
            continue;
        }
        struct kpi_solid solid = kpi_shape_solid(scene, shape, body->position);
        solid.center = kpi_displace(kpi_wide_apply(&turn, solid.center), obstacle->center);
        if ((shape->query_mask & KPI_STANDS_UPRIGHT) == 0) {
            solid.axes =
                (struct kpi_matrix){kpi_apply(&turn, solid.axes.x), kpi_apply(&turn, solid.axes.y),
                                    kpi_apply(&turn, solid.axes.z)};
        }
        walk_pieces(walk, &solid, i);
    }
}

void kpi_wheel_visit_obstacle(const struct kpi_wheel_probe *probe,
                              const struct kpi_wheel_obstacle *obstacle, struct kpi_box box,
                              kpi_obstacle_visitor visit, void *context)
{
    struct obstacle_walk walk = {probe, visit, context};
    if (obstacle->body == NULL) {
        kpi_wheels_visit_still(probe->caster, probe->vehicle, &probe->origin, &box,
                               walk_still_shape, &walk);
    } else {
        walk_obstacle_body(&walk, obstacle);
    }
}

struct candidate_search {
    const struct kpi_wheel_probe *probe;
    struct kpi_tire_solid tire;
    struct kpi_tire_candidates *list;
};

static void try_convex(const struct candidate_search *search, struct kpi_tire_candidate *candidate)
{
    struct kpi_tire_touch touch;
    (void)kpi_tire_touch_guess(&search->tire, &candidate->convex, &touch);
    candidate->depth = touch.depth;
    if (touch.depth > search->list->least_depth) {
        kpi_candidates_add(search->list, candidate);
    }
}

static void try_solid(void *context, const struct kpi_solid *solid, uint32_t shape)
{
    const struct candidate_search *search = context;
    if (kpi_form_has_triangles(&solid->form)) {
        search->probe->triangles->find(&search->tire, solid, shape, search->list);
    } else {
        try_convex(search, &(struct kpi_tire_candidate){kpi_solid_convex(solid), 0, shape, 0});
    }
}

static void try_rival_wheels(const struct candidate_search *search,
                             const struct kpi_wheel_obstacle *obstacle)
{
    const struct kpi_wheel_caster *caster = search->probe->caster;
    const struct kpi_vehicle *rival =
        kpi_wheels_rival(caster, search->probe->vehicle, obstacle->body);
    for (uint32_t i = 0; rival != NULL && i < rival->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(caster->vehicles, rival, i);
        const kp_wheel_def *def = kpi_wheel_def(caster->vehicles, wheel);
        const kp_vec3 hub =
            kpi_add(obstacle->center,
                    kpi_rotate(obstacle->turn, kpi_wheel_hub(rival, wheel, obstacle->body)));
        const float apart = kpi_length(kpi_sub(hub, search->tire.hub)) + search->list->least_depth;
        if (def->cast != KP_CAST_RAY && !wheel->released &&
            apart < search->tire.shape.bound + def->radius + def->width / 2) {
            struct kpi_convex tire =
                kpi_wheel_convex(caster->vehicles, rival, wheel, obstacle->body);
            kpi_convex_move(&tire, KPI_ZERO, obstacle->turn, obstacle->center);
            try_convex(search, &(struct kpi_tire_candidate){tire, 0, rival->filter_shape,
                                                            KPI_SLOT_OF_A_TIRE});
        }
    }
}

// Lists the shapes and triangles that the tire is within its margin of, with its hub at `hub`.
static void find_tire_candidates(const struct kpi_wheel_probe *probe,
                                 const struct kpi_wheel_obstacle *obstacle, kp_vec3 hub,
                                 struct kpi_tire_candidates *list)
{
    struct candidate_search search = {probe, {probe->tire.shape, hub, probe->tire.axle}, list};
    list->count = 0;
    list->least_depth = -KPI_TIRE_MARGIN;
    const struct kpi_box box =
        kpi_box_around(hub, kpi_splat(probe->tire.shape.bound + KPI_TIRE_MARGIN));
    kpi_wheel_visit_obstacle(probe, obstacle, box, try_solid, &search);
    if (obstacle->body != NULL) {
        try_rival_wheels(&search, obstacle);
    }
}

float kpi_tire_touch_combine(struct kpi_tire_touch *touch, const struct kpi_tire_touch *other)
{
    const float cosine = kpi_dot(touch->normal, other->normal);
    const kp_vec3 across = kpi_add_scaled(other->normal, touch->normal, -cosine);
    const float sine_squared = kpi_length_squared(across);
    // How deep the tire still is in each plane, once it is out of the other.
    const float left_in_other = other->depth - cosine * kpi_max(touch->depth, 0);
    const float left_in_first = touch->depth - cosine * kpi_max(other->depth, 0);
    if (left_in_other <= 0 || left_in_first <= 0 || kpi_max(touch->depth, other->depth) <= 0 ||
        cosine < OPPOSED_COSINE || sine_squared < FLT_EPSILON) {
        const bool deeper = other->depth > touch->depth;
        *touch = deeper ? *other : *touch;
        return deeper ? 1 : 0;
    }
    const float second = (other->depth - cosine * touch->depth) / sine_squared;
    const float first = touch->depth - cosine * second;
    const float share = kpi_clamp(second / (first + second), 0, 1);
    const kp_vec3 escape = kpi_add_scaled(kpi_scale(touch->normal, touch->depth), across, second);
    *touch = (struct kpi_tire_touch){
        kpi_unit_or(escape, touch->normal), kpi_length(escape),
        kpi_add_scaled(touch->point, kpi_sub(other->point, touch->point), share)};
    return share;
}

// Whether a shape that the tire is clear of lies behind a plane that it has already.
static bool touch_is_covered(const struct kpi_wheel_planes *planes,
                             const struct kpi_tire_touch *touch)
{
    bool covered = false;
    for (uint32_t i = 0; i < planes->count; i++) {
        const struct kpi_tire_touch *kept = &planes->items[i].touch;
        covered |= kpi_dot(kpi_sub(touch->point, kept->point), kept->normal) < KPI_TIRE_MARGIN / 2;
    }
    return covered && touch->depth < KPI_TIRE_IS_CLEAR;
}

// Takes the candidate that the tire is deepest in off the list, and those that no longer matter.
// Returns false if there is none. `outside` is cleared if the hub is inside one.
static bool take_deepest(const struct kpi_tire_solid *tire, struct kpi_tire_candidates *list,
                         const struct kpi_wheel_planes *planes, struct kpi_wheel_plane *deepest,
                         bool *outside)
{
    uint32_t first = 0;
    for (uint32_t i = 1; i < list->count; i++) {
        first = list->items[i].depth > list->items[first].depth ? i : first;
    }
    uint32_t found = KPI_NONE;
    deepest->touch.depth = -KPI_TIRE_MARGIN;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t place = i == 0 ? first : i == first ? 0 : i;
        const struct kpi_tire_candidate *candidate = &list->items[place];
        // Until the tire has been moved, the list's depths hold.
        if (planes->count == 0 && candidate->depth <= deepest->touch.depth) {
            continue;
        }
        struct kpi_tire_touch touch;
        if (!kpi_tire_touch_guess(tire, &candidate->convex, &touch)) {
            *outside = false;
        } else if (touch.depth > deepest->touch.depth && !touch_is_covered(planes, &touch)) {
            kpi_tire_touch_refine(tire, &candidate->convex, &touch);
        }
        if (touch.depth > deepest->touch.depth && !touch_is_covered(planes, &touch)) {
            *deepest = (struct kpi_wheel_plane){touch, candidate->shape, candidate->slot};
            found = place;
        }
    }
    if (found != KPI_NONE) {
        list->items[found] = list->items[--list->count];
    }
    return found != KPI_NONE;
}

bool kpi_wheel_find_planes(const struct kpi_wheel_probe *probe,
                           const struct kpi_wheel_obstacle *obstacle, kp_vec3 hub,
                           struct kpi_wheel_planes *planes)
{
    struct kpi_tire_candidates list;
    struct kpi_tire_solid tire = {probe->tire.shape, hub, probe->tire.axle};
    struct kpi_tire_touch all = {.depth = -FLT_MAX};
    bool outside = true;
    planes->count = 0;
    planes->escape = KPI_ZERO;
    find_tire_candidates(probe, obstacle, hub, &list);
    while (list.count > 0 && planes->count < KPI_MOST_PLANES) {
        const bool was_full = list.count == KPI_MOST_CANDIDATES;
        struct kpi_wheel_plane *plane = &planes->items[planes->count];
        if (!take_deepest(&tire, &list, planes, plane, &outside)) {
            break;
        }
        planes->count++;
        struct kpi_tire_touch *touch = &plane->touch;
        const bool moves = touch->depth > KPI_TIRE_IS_CLEAR;
        touch->depth += kpi_dot(planes->escape, touch->normal);
        if (moves) {
            (void)kpi_tire_touch_combine(&all, touch);
            planes->escape = kpi_scale(all.normal, kpi_max(all.depth, 0));
            tire.hub = kpi_add(hub, planes->escape);
        }
        touch->depth += kpi_dot(kpi_sub(hub, probe->tire.hub), touch->normal);
        if (moves && was_full && planes->count < KPI_MOST_PLANES) {
            find_tire_candidates(probe, obstacle, tire.hub, &list);
        }
    }
    return outside;
}

struct strut_cast {
    const struct kpi_wheel_probe *probe;
    kp_vec3 start;
    struct kpi_hit hit;
    uint32_t shape;
};

static void cast_at_solid(void *context, const struct kpi_solid *solid, uint32_t shape)
{
    struct strut_cast *cast = context;
    const struct kpi_wheel_probe *probe = cast->probe;
    const kp_vec3 down = kpi_negate(probe->axes.z);
    const uint32_t options = KPI_CAST_FRONTS_ONLY | KPI_CAST_SKIP_INSIDE;
    struct kpi_hit hit = {.distance = cast->hit.distance};
    bool met;
    if (solid->deformables != NULL && probe->def->cast != KP_CAST_RAY) {
        const kp_quat turn =
            kpi_quat_multiply(probe->rotation, kpi_wheel_turn(probe->wheel, probe->def));
        const struct kpi_convex tire = {kpi_wheel_form(probe->def), cast->start,
                                        kpi_matrix_of(turn), 0};
        met = kpi_solid_cast(solid, &tire, down, options, &hit);
    } else {
        met = kpi_solid_ray(solid, cast->start, down, options, &hit);
    }
    if (met && (hit.distance < cast->hit.distance ||
                kpi_shape_precedes(probe->caster->scene, shape, cast->shape))) {
        cast->hit = hit;
        cast->shape = shape;
    }
}

bool kpi_wheel_cast_strut(const struct kpi_wheel_probe *probe,
                          const struct kpi_wheel_obstacle *obstacle, float above, float below,
                          struct kpi_wheel_plane *plane)
{
    struct strut_cast cast = {probe,
                              kpi_add_scaled(probe->tire.hub, probe->axes.z, above),
                              {.distance = above + below},
                              KPI_NONE};
    const struct kpi_box box = kpi_box_sweep(kpi_box_around(cast.start, kpi_splat(KPI_TIRE_MARGIN)),
                                             kpi_scale(probe->axes.z, -cast.hit.distance));
    kpi_wheel_visit_obstacle(probe, obstacle, box, cast_at_solid, &cast);
    *plane =
        (struct kpi_wheel_plane){{cast.hit.normal, 0, cast.hit.point}, cast.shape, cast.hit.slot};
    return cast.shape != KPI_NONE;
}

struct box_cast {
    const struct kpi_scene *scene;
    const struct kpi_convex *box;
    struct kpi_hit hit;
    uint32_t shape;
};

static void cast_box_at_solid(void *context, const struct kpi_solid *solid, uint32_t shape)
{
    struct box_cast *cast = context;
    struct kpi_hit hit = {.distance = cast->hit.distance};
    if (kpi_solid_cast(solid, cast->box, cast->box->axes.z,
                       KPI_CAST_FRONTS_ONLY | KPI_CAST_SKIP_INSIDE, &hit) &&
        (hit.distance < cast->hit.distance ||
         kpi_shape_precedes(cast->scene, shape, cast->shape))) {
        cast->hit = hit;
        cast->shape = shape;
    }
}

bool kpi_wheel_cast_box(const struct kpi_wheel_probe *probe,
                        const struct kpi_wheel_obstacle *obstacle, const struct kpi_convex *box,
                        float reach, struct kpi_wheel_plane *plane)
{
    struct box_cast cast = {probe->caster->scene, box, {.distance = reach}, KPI_NONE};
    const struct kpi_box bounds =
        kpi_box_sweep(kpi_box_around(box->center, kpi_turned_extents(&box->axes, box->form.half)),
                      kpi_scale(box->axes.z, reach));
    kpi_wheel_visit_obstacle(probe, obstacle, bounds, cast_box_at_solid, &cast);
    const float depth = (cast.hit.distance - reach) * kpi_dot(cast.hit.normal, box->axes.z);
    *plane = (struct kpi_wheel_plane){
        {cast.hit.normal, depth, cast.hit.point}, cast.shape, cast.hit.slot};
    return cast.shape != KPI_NONE;
}
