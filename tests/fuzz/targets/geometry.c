// The builders of hulls, meshes, height fields, k-DOPs and fitted shapes. What they build can be
// hit by rays and sweeps, stood on, dropped, dented, edited and saved. Props that are made at the
// points in one call are all found there.
//
// The input is a word that picks the builder, a scale, and points. A coordinate is a float, or a
// whole number if its word is below 256: points on a grid often share a line or a plane.
#include "fuzz/harness/target.h"

#include "support/streets.h"

#include <math.h>
#include <string.h>

enum {
    HULL,
    MESH,
    HEIGHT_FIELD,
    DOP,
    FIT,
    PROPS,
    BUILDERS,
    MOST_POINTS = 600,
    MOST_PROPS = 100,
    HEAD_WORDS = 2
};

struct cloud {
    uint8_t builder, option, shuffle, slots;
    float scale;
    kp_vec3 points[MOST_POINTS];
    uint32_t count;
};

static float coordinate(const uint8_t *bytes, float scale)
{
    uint32_t word;
    float number;
    memcpy(&word, bytes, sizeof word);
    memcpy(&number, bytes, sizeof number);
    return (word < 256 ? (float)word : number) * scale;
}

static void read_cloud(struct input input, struct cloud *cloud)
{
    memcpy(cloud, input.bytes, sizeof(uint32_t) * HEAD_WORDS);
    cloud->count = 0;
    for (size_t at = sizeof(uint32_t) * HEAD_WORDS;
         at + sizeof(kp_vec3) <= input.size && cloud->count < MOST_POINTS; at += sizeof(kp_vec3)) {
        cloud->points[cloud->count++] = (kp_vec3){coordinate(input.bytes + at, cloud->scale),
                                                  coordinate(input.bytes + at + 4, cloud->scale),
                                                  coordinate(input.bytes + at + 8, cloud->scale)};
    }
}

// Meshes are lists, strips or fans of the points; a height field's samples are their coordinates.
static kp_result build(const struct cloud *cloud, kp_shape_def *def, kp_geometry **out)
{
    static uint32_t indices[3 * MOST_POINTS];
    static uint8_t slots[6 * MOST_POINTS];
    const uint32_t count = cloud->count;
    const uint32_t columns = cloud->option % 16;
    const uint32_t triangles = cloud->option % 3 == 0 ? count / 3 : count;
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint32_t ways[] = {i, i / 3 + i % 3, i % 3 == 0 ? 0 : i / 3 + i % 3};
        indices[i] = ways[cloud->option % 3] * (cloud->shuffle + 1U) % count;
    }
    for (uint32_t i = 0; i < 6 * count; i++) {
        slots[i] = i % 7 == 0 ? cloud->slots : 0;
    }
    switch (cloud->builder % BUILDERS) {
    case HULL:
        def->kind = KP_SHAPE_HULL;
        return kp_hull_create(cloud->points, count, MEMORY, out, ERR);
    case MESH:
        def->kind = KP_SHAPE_MESH;
        return kp_mesh_create(cloud->points, count, indices, slots, triangles, MEMORY, out, ERR);
    case HEIGHT_FIELD:
        def->kind = KP_SHAPE_HEIGHT_FIELD;
        return kp_height_field_create((const float *)cloud->points, slots, columns,
                                      3 * count / (columns + (columns == 0)), cloud->scale,
                                      (float)(cloud->shuffle + 1) / 8, MEMORY, out, ERR);
    case DOP:
        def->kind = KP_SHAPE_HULL;
        return kp_dop_create(cloud->points, count, cloud->option % 8, MEMORY, out, ERR);
    default:
        return kp_shape_def_fit(cloud->points, count, cloud->option % 4, MEMORY, def, ERR);
    }
}

static void assert_finite_hit(const kp_hit *hit)
{
    assert_true(isfinite(hit->point.x + hit->point.y + hit->point.z + hit->distance));
    assert_near(length_of(hit->normal), hit->shape != 0, 1e-3);
}

static void query(const kp_world *world, kp_vec3 at, uint32_t kind)
{
    const kp_ray ray = {{at.x + 1, at.y + 5, at.z}, {-0.2F, -1, 0}, 1e3F};
    kp_hit hit = {.size = sizeof hit};
    kp_volume volume;
    kp_volume_init(&volume, sizeof volume);
    volume.kind = kind;
    volume.pose.position = ray.origin;
    volume.distance = 10;
    if (accepted(kp_world_cast_ray(world, &ray, NULL, &hit, ERR))) {
        assert_finite_hit(&hit);
        assert_ok(kp_world_sweep(world, &volume, NULL, NULL, &hit, ERR));
        assert_finite_hit(&hit);
    }
}

// The last points say where the dents are, and how they push.
static void dent(kp_world *world, kp_body body, const struct cloud *cloud)
{
    assert_ok(kp_body_set_dent_field(world, body, NULL, NULL, 0, 0, ERR));
    for (uint32_t i = 0; i <= cloud->shuffle % 4U && 2 * i + 2 <= cloud->count; i++) {
        const kp_vec3 *pair = &cloud->points[cloud->count - 2 * i - 2];
        const kp_vec3 push = {(pair[1].x - pair[0].x) / 4, (pair[1].y - pair[0].y) / 4,
                              (pair[1].z - pair[0].z) / 4};
        (void)accepted(kp_body_add_dent(world, body, pair, &push, 0, ERR));
    }
    fixture_set_velocity(world, body, (kp_vec3){1, -20, 0}, (kp_vec3){0, 0, 0});
}

// An edited field is hit as one that is built with its samples.
static void edit(kp_world *world, kp_body body, const struct cloud *cloud, const kp_shape_def *def)
{
    static float heights[3 * MOST_POINTS];
    static uint8_t slots[6 * MOST_POINTS];
    const kp_shape shape = fixture_first_shape(world, body);
    const kp_geometry *edited = NULL;
    kp_geometry_info info = {.size = sizeof info};
    assert_ok(kp_shape_get_geometry(world, shape, &edited, ERR));
    assert_ok(kp_geometry_get_info(edited, &info, ERR));
    const uint32_t column = cloud->slots % info.columns;
    const uint32_t row = cloud->shuffle % info.rows;
    memset(slots, cloud->option < 128 ? 1 : KP_SLOT_HOLE, sizeof slots);
    if (!accepted(kp_shape_edit_height_field(world, shape, column, row, info.columns - column,
                                             (info.rows - row + 1) / 2,
                                             (const float *)cloud->points + 1, slots, ERR))) {
        return;
    }
    kp_geometry *built = NULL;
    kp_world *other = empty_world();
    assert_ok(kp_shape_get_geometry(world, shape, &edited, ERR));
    assert_ok(kp_height_field_read(edited, 0, 0, info.columns, info.rows, heights, slots, ERR));
    assert_ok(kp_height_field_create(heights, slots, info.columns, info.rows, info.spacing_x,
                                     info.spacing_z, MEMORY, &built, ERR));
    (void)streets_prop(other, fixture_at(0, 0, 0), *def, built, 0);
    for (uint32_t i = 0; i + 1 < info.rows; i++) {
        const uint32_t across = i % (info.columns - 1);
        const kp_position above = {(across + 0.3) * info.spacing_x,
                                   heights[i * info.columns + across] + 50.0,
                                   (i + 0.4) * info.spacing_z};
        assert_near(streets_drop(world, above), streets_drop(other, above), 1e-3);
    }
    kp_world_destroy(other);
    kp_geometry_release(built);
}

static void use(const struct cloud *cloud, const kp_shape_def *def, const kp_geometry *geometry)
{
    kp_world *world = empty_world();
    kp_body_def body;
    kp_body_def_init(&body, sizeof body);
    for (uint32_t i = 0; i < (def->kind == KP_SHAPE_HEIGHT_FIELD || cloud->count > 60 ? 1 : 2);
         i++) {
        kp_body made = 0;
        assert_ok(kp_body_create(world, &body, &made, ERR));
        if (accepted(kp_shape_create(world, made, def, geometry, NULL, ERR)) &&
            def->kind == KP_SHAPE_HEIGHT_FIELD) {
            edit(world, made, cloud, def);
        } else if (i == 1) {
            dent(world, made, cloud);
        }
        body.type = KP_BODY_DYNAMIC;
        body.pose = (kp_pose){{0.1, 0.5, 0}, {0.1F, 0.2F, 0, 1}};
    }
    for (uint32_t kind = KP_SHAPE_BOX; kind <= KP_SHAPE_CYLINDER; kind++) {
        const kp_vec3 at = cloud->points[kind * 5 % cloud->count];
        query(world, at, kind);
        if (length_of(at) < 1e6 && kind == cloud->slots % 4U) {
            (void)fixture_body(world, KP_BODY_DYNAMIC, fixture_at(at.x, at.y + 0.3, at.z),
                               fixture_round(kind, 0.5F, 0.5F), 10);
        }
    }
    drive(world, 1);
    finish_world(world);
}

static void assert_found(const kp_world *world, kp_body body, kp_pose pose)
{
    static kp_hit hits[MOST_PROPS];
    uint32_t count = 0;
    uint32_t found = 0;
    kp_volume volume;
    kp_volume_init(&volume, sizeof volume);
    volume.pose = pose;
    assert_ok(
        kp_world_overlap(world, &volume, NULL, NULL, hits, MOST_PROPS, sizeof *hits, &count, ERR));
    for (uint32_t i = 0; i < count; i++) {
        found += hits[i].body == body;
    }
    assert_int_equal(found, kp_handle_is_valid(world, body));
}

// In two calls, so that the second finds the first in the tree. Some go again.
static bool scatter(const struct cloud *cloud)
{
    static kp_prop props[MOST_PROPS];
    static kp_body bodies[MOST_PROPS];
    const kp_shape_def shapes[] = {fixture_box(0.1F, 0.1F, 0.1F), fixture_box(30, 1, 2)};
    const uint32_t count = cloud->count < MOST_PROPS ? cloud->count : MOST_PROPS;
    const uint32_t first = cloud->option % (count + 1);
    for (uint32_t i = 0; i < count; i++) {
        kp_prop_init(&props[i], sizeof *props);
        props[i].pose = fixture_at(cloud->points[i].x, cloud->points[i].y, cloud->points[i].z);
        props[i].first_shape = cloud->shuffle >> i % 8 & 1;
        props[i].flags = cloud->slots >> i % 8 & KP_PROP_STREAMED;
    }
    kp_world *world = empty_world();
    assert_ok(kp_world_reserve_streamed(world, MOST_PROPS, MOST_PROPS, ERR));
    const bool made =
        accepted(kp_props_create(world, shapes, NULL, 2, sizeof *shapes, props, first,
                                 sizeof *props, bodies, ERR)) &&
        accepted(kp_props_create(world, shapes, NULL, 2, sizeof *shapes, props + first,
                                 count - first, sizeof *props, bodies + first, ERR));
    assert_ok(kp_bodies_destroy(world, bodies, made ? first / 2 : 0, ERR));
    for (uint32_t i = 0; made && i < count; i++) {
        assert_found(world, bodies[i], props[i].pose);
    }
    finish_world(world);
    return made;
}

static bool try_geometry(struct input input)
{
    static struct cloud cloud;
    if (input.size < sizeof(uint32_t) * HEAD_WORDS) {
        return false;
    }
    read_cloud(input, &cloud);
    if (cloud.builder % BUILDERS == PROPS) {
        return scatter(&cloud);
    }
    kp_geometry *geometry = NULL;
    kp_shape_def def;
    kp_shape_def_init(&def, sizeof def);
    if (!accepted(build(&cloud, &def, &geometry))) {
        return false;
    }
    use(&cloud, &def, geometry);
    kp_geometry_release(geometry);
    return true;
}

// For each builder: points on a grid, in a box, and on a sphere.
static void make_seeds(void)
{
    static const uint32_t counts[] = {12, 30, 9, 300};
    static const uint32_t options[] = {2, 4, 3, 5};
    struct random random = {1};
    for (uint32_t i = 0; i < COUNT(counts) * BUILDERS; i++) {
        const uint32_t form = i / BUILDERS;
        struct cloud cloud = {.builder = (uint8_t)(i % BUILDERS), .scale = 1};
        cloud.option = (uint8_t)(cloud.builder == FIT ? form / 2 * 3 : options[form]);
        for (uint32_t j = 0; j < counts[form]; j++) {
            const uint32_t grid[] = {j % 3, j / 3 % 2 + j / 12, j / 6 % 2};
            cloud.points[j] = form == 2 ? random_vector(&random, 2) : random_direction(&random);
            if (form < 2) {
                memcpy(&cloud.points[j], grid, sizeof grid);
            }
        }
        add_seed(&cloud, sizeof(uint32_t) * HEAD_WORDS + counts[form] * sizeof(kp_vec3));
    }
}

const struct target fuzz_target = {try_geometry, make_seeds, NULL, 400};
