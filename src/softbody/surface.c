#include "softbody/surface.h"

#include "geometry/collide.h"
#include "geometry/wide.h"
#include "softbody/nearest.h"

// To a wheel, a surface does not yield within a step, so it can strike far harder than light nodes
// could resist. What would speed a node up by more than this goes to the whole body.
#define HARDEST_WHEEL_KICK 15.0F // m/s

#define RAY_SEAM 1e-5F // Of a triangle: so that no ray slips between two.

enum {
    COLOR_AT_EASE = 0xC0C0C0,
    COLOR_PULLED = 0x3060F0,
    COLOR_PUSHED = 0xF03030,
    COLOR_SKIN = 0xF09030,
    COLOR_COUPLER = 0x30C060
};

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

// The sheet has triangles.
static const uint32_t *nearest_sheet_triangle(const struct soft_sheet *sheet, kp_position point,
                                              kp_vec3 *weights)
{
    const kp_vec3 near = kpi_offset(point, sheet->soft.body->origin);
    float least = FLT_MAX;
    uint32_t nearest = 0;
    *weights = (kp_vec3){1, 0, 0};
    for (uint32_t i = 0; i < sheet->soft.body->counts.triangles; i++) {
        kp_vec3 corners[3];
        sheet_corners(sheet, i, corners);
        const kp_vec3 own = kpi_triangle_weights(corners, near);
        const float squared = kpi_length_squared(kpi_sub(near, kpi_triangle_at(corners, own)));
        if (squared < least) {
            least = squared;
            nearest = i;
            *weights = own;
        }
    }
    return sheet->soft.triangles[nearest].nodes;
}

static kp_vec3 sheet_velocity(const struct kpi_sheets *sheets, uint32_t index, kp_position point)
{
    const struct soft_sheet sheet = open_sheet((const struct kpi_softs *)sheets, index);
    const struct kpi_soft *soft = &sheet.soft;
    kp_vec3 weights;
    const uint32_t *nodes = nearest_sheet_triangle(&sheet, point, &weights);
    kp_vec3 velocity = KPI_ZERO;
    for (uint32_t i = 0; i < 3 && soft->body->last_dt > 0; i++) {
        velocity = kpi_add_scaled(velocity,
                                  kpi_sub(soft->position[nodes[i]].v, soft->previous[nodes[i]].v),
                                  kpi_part(weights, i) / soft->body->last_dt);
    }
    return velocity;
}

void kpi_soft_surfaces_init(struct kpi_softs *softs)
{
    // Named, so that it has a section of its own, which a linker can drop.
    static const struct kpi_sheets sheets = {sheet_ray, sheet_cast, sheet_overlaps, sheet_velocity};
    softs->sheets = sheets;
}

void kpi_soft_surface_push(const struct kpi_softs *softs, uint32_t index, kp_position point,
                           kp_vec3 impulse)
{
    const struct soft_sheet sheet = open_sheet(softs, index);
    kp_vec3 weights;
    const uint32_t *nodes = nearest_sheet_triangle(&sheet, point, &weights);
    const struct kpi_soft *soft = &sheet.soft;
    float excess = 0; // As a share of the impulse.
    for (uint32_t i = 0; i < 3; i++) {
        const float weight = kpi_part(weights, i);
        const float kick = kpi_length(impulse) * weight * kpi_node_mobility(soft, nodes[i]);
        const float taken = kick > HARDEST_WHEEL_KICK ? weight * HARDEST_WHEEL_KICK / kick : weight;
        kpi_row_push(&soft->owed[nodes[i]], impulse, taken);
        excess += weight - taken;
    }
    for (uint32_t i = 0; i < soft->body->counts.nodes && excess > 0; i++) {
        kpi_row_push(&soft->owed[i], impulse,
                     excess * soft->nodes[i].def.mass / soft->body->counts.mass);
    }
    sheet.soft.body->flags |= KPI_SOFT_PUSHED;
}

static uint32_t blend_colors(uint32_t from, uint32_t to, float share)
{
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const float low = (float)(from >> shift & 0xFFU);
        color |= (uint32_t)(low + ((float)(to >> shift & 0xFFU) - low) * share) << shift;
    }
    return color;
}

static void draw_soft_beams(const struct kpi_softs *softs, const struct soft_sheet *sheet,
                            kp_position origin, struct kpi_pen *pen)
{
    const struct kpi_soft *soft = &sheet->soft;
    pen->kind = KP_DRAW_BEAMS;
    for (uint32_t i = 0; i < soft->body->counts.beams; i++) {
        const kp_beam_def *def = &soft->beams[i].def;
        const kp_beam_state state = kpi_beam_read(soft, i);
        if (state.broken == 0 && (def->flags & KP_BEAM_INVISIBLE) == 0) {
            pen->color =
                blend_colors(COLOR_AT_EASE, state.tension > 0 ? COLOR_PULLED : COLOR_PUSHED,
                             sqrtf(kpi_min(state.stress, 1)));
            kpi_pen_line(pen, kpi_add(sheet->rows[def->node_a].v, sheet->shift),
                         kpi_add(sheet->rows[def->node_b].v, sheet->shift));
        }
    }
    pen->color = COLOR_COUPLER;
    for (uint32_t i = 0; i < soft->body->counts.couplers; i++) {
        const struct kpi_coupler *coupler = &soft->couplers[i];
        if (coupler->body != KPI_NONE) {
            const struct kpi_soft other = kpi_soft_view(softs->store, coupler->body);
            kpi_pen_line(pen, kpi_offset(kpi_node_position(soft, coupler->def.node), origin),
                         kpi_offset(kpi_node_position(&other, coupler->node), origin));
        }
    }
}

void kpi_softs_draw(const struct kpi_softs *softs, const kp_draw_def *def, struct kpi_pen *pen)
{
    for (uint32_t index = 0; index < softs->store->bodies.records.count; index++) {
        if (!kpi_pool_is_live(&softs->store->bodies, index)) {
            continue;
        }
        struct soft_sheet sheet = open_sheet(softs, index);
        sheet.shift = kpi_offset(sheet.soft.body->origin, def->origin);
        if ((def->flags & KP_DRAW_BEAMS) != 0) {
            draw_soft_beams(softs, &sheet, def->origin, pen);
        }
        pen->kind = KP_DRAW_SHAPES;
        pen->color = COLOR_SKIN;
        pen->faces = (def->flags & KP_DRAW_FACES) != 0;
        for (uint32_t i = 0; i < sheet.soft.body->counts.triangles; i++) {
            kp_vec3 corners[3];
            sheet_corners(&sheet, i, corners);
            for (uint32_t j = 0; j < 3 && (def->flags & KP_DRAW_SHAPES) != 0; j++) {
                kpi_pen_line(pen, corners[j], corners[(j + 1) % 3]);
            }
            kpi_pen_face(pen, corners[0], corners[1], corners[2]);
            kpi_pen_face(pen, corners[0], corners[2], corners[1]);
        }
    }
}
