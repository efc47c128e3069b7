#include "damage/imprint.h"

#include "damage/reshape.h"

// A triangle that faces the push by less than this cosine has had no part in it.
#define FACING_TRIANGLE 0.1F

#define FLOOR_MARGIN 0.05F // m that a floor may reach beyond the body.
#define FLATTER_LEAN 1.6F

enum {
    FLOOR_EDGES = 4,
    FLATTER_BOUNDS = 8 // Planes that bound an obstacle's section: a flank, and then flatter ones.
};

// Finds the edges of a floor. Directions have the world's axes.
struct footprint {
    kp_vec3 middle;    // Of the contact, on the floor, from the struck body's centre of mass.
    kp_vec3 direction; // Into the body.
    kp_vec3 ways[FLOOR_EDGES];
    float edges[FLOOR_EDGES]; // m along those.
    float depth;              // m of the dent.
    float run;                // m over which its flanks rise.
    float advance;            // m that it has just gained.
};

// Where a plane that leans out by `lean` m in each m from the floor, and touches the obstacle,
// meets the floor.
static float edge_of_tangent(const struct footprint *print, const struct kpi_convex *obstacle,
                             kp_vec3 way, float lean)
{
    const kp_vec3 normal = kpi_add_scaled(way, print->direction, lean);
    return kpi_dot(kpi_sub(kpi_convex_support(obstacle, kpi_unit(normal)), print->middle), normal);
}

// A flank touches the obstacle, unless that is already out of the dent by then.
static void footprint_add(struct footprint *print, const struct kpi_convex *obstacle)
{
    if (edge_of_tangent(print, obstacle, KPI_ZERO, 1) < -print->advance) {
        return;
    }
    for (uint32_t i = 0; i < FLOOR_EDGES; i++) {
        float edge = edge_of_tangent(print, obstacle, print->ways[i], 0);
        float lean = print->run / print->depth;
        for (uint32_t k = 0; k < FLATTER_BOUNDS; k++) {
            edge = kpi_min(edge, edge_of_tangent(print, obstacle, print->ways[i], lean) +
                                     lean * print->depth - print->run);
            lean *= FLATTER_LEAN;
        }
        print->edges[i] = kpi_max(print->edges[i], edge);
    }
}

static bool footprint_add_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                                   uint32_t slot)
{
    (void)index;
    (void)slot;
    struct footprint *print = context;
    const struct kpi_matrix *corners = &triangle->axes;
    const kp_vec3 normal =
        kpi_unit(kpi_cross(kpi_sub(corners->y, corners->x), kpi_sub(corners->z, corners->x)));
    if (fabsf(kpi_dot(normal, print->direction)) > FACING_TRIANGLE) {
        footprint_add(print, triangle);
    }
    return true;
}

// `struck` bounds the shape that it has met.
static void footprint_add_solid(struct footprint *print, struct kpi_solid solid,
                                struct kpi_box struck)
{
    if (solid.form.kind == KP_SHAPE_PLANE) {
        for (uint32_t i = 0; i < FLOOR_EDGES; i++) {
            print->edges[i] = FLT_MAX;
        }
    } else if (kpi_form_has_triangles(&solid.form)) {
        (void)kpi_solid_triangles(&solid, struck, footprint_add_triangle, print);
    } else {
        do {
            const struct kpi_convex piece = kpi_solid_convex(&solid);
            footprint_add(print, &piece);
        } while (kpi_form_next(&solid.form));
    }
}

// The floor's sides follow the obstacle's axes, and first its y, which is a pole's length.
static kp_vec3 side_along_obstacle(const struct kpi_matrix *axes, kp_vec3 direction)
{
    const kp_vec3 axis = fabsf(kpi_dot(axes->y, direction)) < 0.7F ? axes->y : axes->x;
    return kpi_unit_or(kpi_flatten(axis, direction), kpi_perpendicular(direction));
}

// The obstacle from the struck body's centre of mass. One that has left is put back in its dent.
static struct kpi_solid obstacle_of(const struct kpi_scene *scene, const struct kpi_stamp *stamp,
                                    kp_vec3 middle)
{
    const struct kpi_crush_contact *contact = stamp->contact;
    const struct kpi_body *body = kpi_body_at(scene, contact->bodies[stamp->side]);
    const struct kpi_body *other = kpi_body_at(scene, contact->bodies[1 - stamp->side]);
    struct kpi_solid solid = kpi_shape_solid(
        scene, kpi_shape_at(scene, contact->shapes[1 - stamp->side]), body->position);
    if (stamp->has_left) {
        const kp_vec3 tip =
            kpi_add(kpi_offset(other->position, body->position),
                    kpi_body_arm(other, contact->points[stamp->point].places[1 - stamp->side]));
        solid.center = kpi_displace(solid.center, kpi_sub(middle, tip));
    }
    return solid;
}

// Gives the dent its sides, and moves its point over their middle. The floor stays over `bounds`.
static void lay_out_floor(struct kpi_dent *dent, const struct kpi_scene *scene,
                          const struct kpi_stamp *stamp, struct kpi_box bounds)
{
    const struct kpi_crush_contact *contact = stamp->contact;
    const struct kpi_body *body = kpi_body_at(scene, contact->bodies[stamp->side]);
    const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
    const kp_vec3 middle = kpi_imprint_floor(dent);
    struct footprint print = {.middle = kpi_body_arm(body, middle),
                              .direction = kpi_apply(&axes, dent->direction),
                              .depth = dent->depth,
                              .run = kpi_imprint_run(dent),
                              .advance = stamp->advance};
    const struct kpi_solid obstacle = obstacle_of(scene, stamp, print.middle);
    dent->across = kpi_unapply(&axes, side_along_obstacle(&obstacle.axes, print.direction));
    for (uint32_t i = 0; i < FLOOR_EDGES; i++) {
        const kp_vec3 way = kpi_scale(kpi_imprint_side(dent, i / 2), i % 2 == 0 ? 1 : -1);
        print.ways[i] = kpi_apply(&axes, way);
        for (uint32_t left = stamp->touching; left != 0; left &= left - 1) {
            const kp_vec3 place = contact->points[kpi_lowest_bit(left)].places[stamp->side];
            print.edges[i] = kpi_max(print.edges[i], kpi_dot(kpi_sub(place, middle), way));
        }
    }
    const struct kpi_box own = kpi_shape_at(scene, contact->shapes[stamp->side])->box;
    footprint_add_solid(&print, obstacle,
                        kpi_box_around(kpi_body_arm(body, kpi_box_center(own)),
                                       kpi_turned_extents(&axes, kpi_box_half(own))));
    for (uint32_t side = 0; side < 2; side++) {
        const kp_vec3 way = kpi_imprint_side(dent, side);
        const float at = kpi_dot(kpi_sub(kpi_box_center(bounds), middle), way);
        const float reach = kpi_dot(kpi_box_half(bounds), kpi_absolute(way)) + FLOOR_MARGIN;
        const float high = kpi_clamp(at + reach, 0, print.edges[2 * (size_t)side]);
        const float low = -kpi_clamp(reach - at, 0, print.edges[2 * side + 1]);
        dent->point = kpi_add_scaled(dent->point, way, (low + high) / 2);
        dent->half[side] = (high - low) / 2;
    }
}

struct kpi_dent kpi_imprint_of(const struct kpi_damage *damage, const struct kpi_scene *scene,
                               uint32_t component, const struct kpi_stamp *stamp, kp_vec3 *contact)
{
    const struct kpi_damage_component *owner = kpi_component_at(damage, component);
    const struct kpi_shape *shape = kpi_shape_at(scene, stamp->contact->shapes[stamp->side]);
    const kp_vec3 place = stamp->contact->points[stamp->point].places[stamp->side];
    const struct kpi_outline outline =
        kpi_component_outline(damage, scene, component, stamp->direction);
    *contact = kpi_add_scaled(place, stamp->direction, stamp->advance);
    const float most = kpi_dot(*contact, stamp->direction) - outline.level;
    const float depth = kpi_max(kpi_min(stamp->sunk + stamp->advance, most), stamp->advance);
    struct kpi_dent dent = {.point = kpi_add_scaled(*contact, stamp->direction, -depth),
                            .direction = stamp->direction,
                            .depth = depth,
                            .radius = kpi_imprint_radius(&owner->field, depth),
                            .own = stamp->advance,
                            .steps_left = 2};
    // What strikes an open door need not have come near the rest.
    lay_out_floor(&dent, scene, stamp, shape->body == owner->body ? outline.box : shape->box);
    return dent;
}
