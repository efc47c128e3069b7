#include "softbody/surface.h"

#include "geometry/collide.h"
#include "geometry/wide.h"
#include "softbody/nearest.h"

#define RAY_SEAM 1e-5F // Of a triangle: so that no ray slips between two.

// One soft body's triangles, in the frame of a question.
struct soft_sheet {
    struct kpi_soft soft;
    const struct kpi_row *rows;
    kp_vec3 shift;
};

static struct soft_sheet open_sheet(const struct kpi_softs *softs, uint32_t index)
{
    struct soft_sheet sheet = {.soft = kpi_soft_view(softs->store, index)};
    sheet.rows =
        softs->rewound && sheet.soft.body->last_dt > 0 ? sheet.soft.previous : sheet.soft.position;
    return sheet;
}

// The stand-in's shape is centred on its centre of mass.
static struct soft_sheet sheet_of_solid(const struct kpi_solid *solid)
{
    struct soft_sheet sheet = open_sheet((const struct kpi_softs *)solid->sheets, solid->sheet);
    sheet.shift = kpi_narrow(kpi_wide_add(
        solid->center, kpi_wide_sub(sheet.soft.body->origin, sheet.soft.body->shown.position)));
    return sheet;
}

static void sheet_corners(const struct soft_sheet *sheet, uint32_t triangle, kp_vec3 *corners)
{
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = kpi_add(sheet->rows[sheet->soft.triangles[triangle].nodes[i]].v, sheet->shift);
    }
}

// Moller and Trumbore's test, from either side.
static bool sheet_ray(const struct kpi_solid *solid, kp_vec3 origin, kp_vec3 direction,
                      struct kpi_hit *hit)
{
    const struct soft_sheet sheet = sheet_of_solid(solid);
    bool found = false;
    for (uint32_t i = 0; i < sheet.soft.body->counts.triangles; i++) {
        kp_vec3 corners[3];
        sheet_corners(&sheet, i, corners);
        const kp_vec3 first = kpi_sub(corners[1], corners[0]);
        const kp_vec3 second = kpi_sub(corners[2], corners[0]);
        const kp_vec3 normal = kpi_cross(first, second);
        const float facing = -kpi_dot(normal, direction);
        if (fabsf(facing) < KPI_NEGLIGIBLE) {
            continue;
        }
        const kp_vec3 arm = kpi_sub(origin, corners[0]);
        const kp_vec3 turn = kpi_cross(arm, direction);
        const float b = kpi_dot(second, turn) / facing;
        const float c = -kpi_dot(first, turn) / facing;
        const float distance = kpi_dot(arm, normal) / facing;
        const bool nearer = found ? distance < hit->distance : distance <= hit->distance;
        if (b >= -RAY_SEAM && c >= -RAY_SEAM && b + c <= 1 + RAY_SEAM && distance >= 0 && nearer) {
            *hit = (struct kpi_hit){distance, kpi_unit(kpi_scale(normal, kpi_sign(facing))),
                                    kpi_add_scaled(origin, direction, distance), i, 0};
            found = true;
        }
    }
    return found;
}

// False if it has no area, or lies outside the box.
static bool sheet_piece(const struct soft_sheet *sheet, uint32_t triangle,
                        const struct kpi_box *box, struct kpi_solid *piece)
{
    kp_vec3 corners[3];
    sheet_corners(sheet, triangle, corners);
    const struct kpi_box own = kpi_triangle_box(corners);
    *piece = (struct kpi_solid){.form = {.kind = KPI_SHAPE_TRIANGLE},
                                .axes = {corners[0], corners[1], corners[2]}};
    return kpi_box_overlaps(&own, box) && kpi_length_squared(kpi_corners_normal(corners)) > 0;
}

static bool sheet_cast(const struct kpi_solid *solid, const struct kpi_convex *moving,
                       kp_vec3 direction, uint32_t options, struct kpi_hit *hit)
{
    const struct soft_sheet sheet = sheet_of_solid(solid);
    const struct kpi_box path =
        kpi_box_sweep(kpi_convex_bounds(moving), kpi_scale(direction, hit->distance));
    const float farthest = hit->distance;
    bool found = false;
    for (uint32_t i = 0; i < sheet.soft.body->counts.triangles; i++) {
        struct kpi_solid piece;
        struct kpi_hit own = {.distance = farthest};
        if (sheet_piece(&sheet, i, &path, &piece) &&
            kpi_solid_cast(&piece, moving, direction, options & KPI_CAST_SKIP_INSIDE, &own) &&
            (!found || own.distance < hit->distance)) {
            *hit = own;
            hit->triangle = i;
            found = true;
        }
    }
    return found;
}

static bool sheet_overlaps(const struct kpi_solid *solid, const struct kpi_convex *convex,
                           struct kpi_hit *hit)
{
    const struct soft_sheet sheet = sheet_of_solid(solid);
    const struct kpi_box box = kpi_convex_bounds(convex);
    for (uint32_t i = 0; i < sheet.soft.body->counts.triangles; i++) {
        struct kpi_solid piece;
        if (sheet_piece(&sheet, i, &box, &piece) && kpi_solid_overlaps(&piece, convex, hit)) {
            hit->triangle = i;
            return true;
        }
    }
    return false;
}

const uint32_t *kpi_soft_nearest_triangle(const struct kpi_softs *softs, uint32_t index,
                                          kp_position point, kp_vec3 *weights)
{
    const struct soft_sheet sheet = open_sheet(softs, index);
    const kp_vec3 near = kpi_offset(point, sheet.soft.body->origin);
    float least = FLT_MAX;
    uint32_t nearest = 0;
    *weights = (kp_vec3){1, 0, 0};
    for (uint32_t i = 0; i < sheet.soft.body->counts.triangles; i++) {
        kp_vec3 corners[3];
        sheet_corners(&sheet, i, corners);
        const kp_vec3 own = kpi_triangle_weights(corners, near);
        const float squared = kpi_length_squared(kpi_sub(near, kpi_triangle_at(corners, own)));
        if (squared < least) {
            least = squared;
            nearest = i;
            *weights = own;
        }
    }
    return sheet.soft.triangles[nearest].nodes;
}

static kp_vec3 sheet_velocity(const struct kpi_sheets *sheets, uint32_t index, kp_position point)
{
    const struct kpi_softs *softs = (const struct kpi_softs *)sheets;
    const struct kpi_soft soft = kpi_soft_view(softs->store, index);
    kp_vec3 weights;
    const uint32_t *nodes = kpi_soft_nearest_triangle(softs, index, point, &weights);
    kp_vec3 velocity = KPI_ZERO;
    for (uint32_t i = 0; i < 3 && soft.body->last_dt > 0; i++) {
        velocity =
            kpi_add_scaled(velocity, kpi_sub(soft.position[nodes[i]].v, soft.previous[nodes[i]].v),
                           kpi_part(weights, i) / soft.body->last_dt);
    }
    return velocity;
}

void kpi_soft_surfaces_init(struct kpi_softs *softs)
{
    // Named, so that it has a section of its own, which a linker can drop.
    static const struct kpi_sheets sheets = {sheet_ray, sheet_cast, sheet_overlaps, sheet_velocity};
    softs->sheets = sheets;
}
