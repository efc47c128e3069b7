// The rows that generate nodes: wheels and cinecams.
#include "truck/reader.h"

// The original numbers wheels by keyword first.
enum wheel_keyword {
    PLAIN_WHEELS,
    WHEELS2,
    MESH_WHEELS,
    MESH_WHEELS2,
    FLEXBODY_WHEELS,
    WHEEL_KEYWORDS
};
enum {
    AXLE_FIRST,
    AXLE_SECOND,
    RIGIDITY_REFERENCE,
    ARM_REFERENCE,
    CINECAM_BEAMS = 8
};

#define WHEELS2_FRICTION 2.0F
#define MESH_WHEELS2_GROWTH 0.15F
#define CINECAM_SPRING 8000.0F // N/m
#define CINECAM_DAMPING 800.0F // N s/m
#define CINECAM_MASS 20.0F     // kg

static kp_result defer_row(struct kpi_truck_reader *reader, const struct kpi_truck_pending *row)
{
    struct kpi_truck_pending *pending = kpi_array_push(&reader->pending, &reader->model->memory);
    if (pending == NULL) {
        return KP_ERROR_NO_MEMORY;
    }
    *pending = *row;
    pending->line = reader->row.line;
    pending->first = reader->nodes.count;
    return kpi_truck_number_nodes(reader, row->count);
}

// Reads the radii, and the springs from field `springs` on.
static void read_wheel_build(struct kpi_truck_reader *reader, enum wheel_keyword keyword,
                             uint32_t springs, kp_node_wheel_def *wheel)
{
    const kp_beam_def beam = kpi_truck_beam(reader, false);
    const bool inflated = keyword == WHEELS2;
    wheel->radius = kpi_row_number(reader, inflated ? 1 : 0, 0);
    wheel->spring = kpi_row_number(reader, springs + (inflated ? 2 : 0), 0);
    wheel->damping = kpi_row_number(reader, springs + (inflated ? 3 : 1), 0);
    if (inflated || keyword == FLEXBODY_WHEELS) {
        wheel->kind = inflated ? KP_NODE_WHEEL_INFLATED : KP_NODE_WHEEL_FLEXIBLE;
        wheel->rim_radius = kpi_row_number(reader, inflated ? 0 : 1, 0);
        wheel->rim_spring = kpi_row_number(reader, springs + (inflated ? 0 : 2), 0);
        wheel->rim_damping = kpi_row_number(reader, springs + (inflated ? 1 : 3), 0);
    }
    wheel->tread_spring = keyword >= MESH_WHEELS2 ? beam.spring : wheel->spring;
    wheel->tread_damping = keyword >= MESH_WHEELS2 ? beam.damping : wheel->damping;
    wheel->growth = keyword == MESH_WHEELS2 ? MESH_WHEELS2_GROWTH : 0;
    wheel->friction = KPI_TRUCK_GRIP * (inflated ? WHEELS2_FRICTION : reader->defaults.friction);
    wheel->yield = beam.yield;
    wheel->strength = beam.strength;
    wheel->plasticity = beam.plasticity;
}

static uint32_t read_wheel_code(struct kpi_truck_reader *reader, uint32_t field, const char *what,
                                int32_t most)
{
    const int32_t code = kpi_row_integer(reader, field, 0);
    if (code < 0 || code > most) {
        kpi_truck_warn(reader, "%S is not a %s code; it is read as 0", &reader->row.fields[field],
                       what);
        return 0;
    }
    return (uint32_t)code;
}

static kp_result read_wheel(struct kpi_truck_reader *reader, enum wheel_keyword keyword)
{
    static const uint32_t brake_modes[] = {KP_BRAKE_NONE, KP_BRAKE_FOOT_HAND, KP_BRAKE_SKID_LEFT,
                                           KP_BRAKE_SKID_RIGHT, KP_BRAKE_FOOT};
    KPI_TRY(kpi_row_check_numeric(reader));
    const uint32_t shared = keyword == PLAIN_WHEELS ? 2 : 3;
    const struct kpi_span *fields = reader->row.fields + shared;
    kp_node_wheel_def wheel = KPI_PART_DEFAULTS(kp_node_wheel_def, WHEELS);
    const int32_t rays = kpi_row_integer(reader, shared, 0);
    wheel.rays = rays > 0 ? (uint32_t)rays : 0;
    wheel.brake_mode = brake_modes[read_wheel_code(reader, shared + 4, "brake", 4)];
    wheel.drive = read_wheel_code(reader, shared + 5, "drive", KP_DRIVE_REVERSED);
    wheel.mass = kpi_row_number(reader, shared + 7, 0);
    read_wheel_build(reader, keyword, shared + 8, &wheel);
    if (wheel.rays > KP_MAX_WHEEL_RAYS) {
        return KPI_FAIL(reader->error, KP_ERROR_LIMIT, "a wheel has at most %u rays",
                        (uint32_t)KP_MAX_WHEEL_RAYS);
    }
    struct kpi_truck_pending row = {.order = keyword,
                                    .count = kpi_wheel_node_count(&wheel),
                                    .references = {fields[1], fields[2], fields[3], fields[6]}};
    KPI_TRY(kpi_struct_read(&kpi_part_layouts[KPI_PART_WHEELS], &wheel, &row.wheel, reader->error));
    return defer_row(reader, &row);
}

kp_result kpi_read_wheels(struct kpi_truck_reader *reader)
{
    return read_wheel(reader, PLAIN_WHEELS);
}

kp_result kpi_read_wheels2(struct kpi_truck_reader *reader)
{
    return read_wheel(reader, WHEELS2);
}

kp_result kpi_read_mesh_wheels(struct kpi_truck_reader *reader)
{
    return read_wheel(reader, MESH_WHEELS);
}

kp_result kpi_read_mesh_wheels2(struct kpi_truck_reader *reader)
{
    return read_wheel(reader, MESH_WHEELS2);
}

kp_result kpi_read_flexible_wheels(struct kpi_truck_reader *reader)
{
    return read_wheel(reader, FLEXBODY_WHEELS);
}

kp_result kpi_read_cinecam(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    kp_beam_def beam = kpi_truck_beam(reader, false);
    beam.flags = KP_BEAM_INVISIBLE;
    beam.detach_group = 0;
    beam.spring = kpi_row_number(reader, 11, CINECAM_SPRING);
    beam.damping = kpi_row_number(reader, 12, CINECAM_DAMPING);
    const float mass = kpi_row_number(reader, 13, CINECAM_MASS);
    kp_vec3 position;
    position.x = kpi_row_number(reader, 0, 0);
    position.y = kpi_row_number(reader, 1, 0);
    position.z = kpi_row_number(reader, 2, 0);
    KPI_TRY(kpi_check_vector("position", &position, KPI_LARGEST_MODEL, "m", reader->error));
    struct kpi_truck_pending row = {.order = KPI_NONE, .count = 1};
    KPI_TRY(kpi_struct_read(&kpi_part_layouts[KPI_PART_BEAMS], &beam, &row.beam, reader->error));
    memcpy(row.references, reader->row.fields + 3, sizeof row.references);
    KPI_TRY(defer_row(reader, &row));
    struct kpi_truck_node *node = kpi_array_at(&reader->nodes, reader->nodes.count - 1);
    node->def.position = position;
    node->def.flags = KP_NODE_NO_GROUND;
    node->forced_mass = mass > 0 ? mass : CINECAM_MASS;
    node->placed = true;
    return KP_OK;
}

static kp_result find_placed_node(struct kpi_truck_reader *reader, struct kpi_span reference,
                                  struct kpi_truck_node **node)
{
    KPI_TRY(kpi_truck_find(reader, reference, node));
    if (!(*node)->placed) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "node %S belongs to a wheel", &reference);
    }
    return KP_OK;
}

static kp_result check_pending_row(struct kpi_truck_reader *reader,
                                   const struct kpi_truck_pending *row)
{
    struct kpi_truck_node *nodes[CINECAM_BEAMS];
    if (row->order == KPI_NONE) {
        for (uint32_t i = 0; i < CINECAM_BEAMS; i++) {
            KPI_TRY(kpi_truck_find(reader, row->references[i], &nodes[i]));
        }
        return KP_OK;
    }
    KPI_TRY(find_placed_node(reader, row->references[AXLE_FIRST], &nodes[0]));
    KPI_TRY(find_placed_node(reader, row->references[AXLE_SECOND], &nodes[1]));
    return kpi_check_axle(kpi_sub(nodes[0]->def.position, nodes[1]->def.position), reader->error);
}

static void check_pending_rows(struct kpi_truck_reader *reader, bool cinecams)
{
    struct kpi_truck_node *nodes = reader->nodes.items;
    for (uint32_t i = 0; i < reader->pending.count && reader->fatal == KP_OK; i++) {
        const struct kpi_truck_pending *row = kpi_array_at(&reader->pending, i);
        if ((row->order == KPI_NONE) != cinecams) {
            continue;
        }
        reader->row.line = row->line;
        const kp_result result = check_pending_row(reader, row);
        kpi_truck_settle(reader, result);
        for (uint32_t node = 0; node < row->count && result != KP_OK; node++) {
            nodes[row->first + node].index = KPI_NONE;
        }
    }
}

// Cinecams go first, since an axle may end on one.
void kpi_truck_check_pending(struct kpi_truck_reader *reader)
{
    check_pending_rows(reader, true);
    check_pending_rows(reader, false);
}

// The node of a reference that a wheel can do without, or -1.
static int32_t optional_wheel_node(struct kpi_truck_reader *reader, struct kpi_span reference,
                                   const char *role)
{
    struct kpi_truck_node *node;
    if (kpi_truck_is_number(reference) &&
        fabsf(kpi_truck_number(reader, reference)) == KPI_TRUCK_NO_NODE) {
        return -1;
    }
    if (find_placed_node(reader, reference, &node) != KP_OK) {
        kpi_truck_warn(reader, "%s; the wheel has no %s", reader->error->message, role);
        return -1;
    }
    return (int32_t)node->index;
}

static kp_result build_pending_wheel(struct kpi_truck_reader *reader,
                                     const struct kpi_truck_pending *row, uint32_t first_node)
{
    struct kpi_truck_node *ends[2];
    KPI_TRY(kpi_truck_find(reader, row->references[AXLE_FIRST], &ends[0]));
    KPI_TRY(kpi_truck_find(reader, row->references[AXLE_SECOND], &ends[1]));
    kp_node_wheel_def wheel = row->wheel;
    wheel.first_node = first_node;
    wheel.node_a = ends[0]->index;
    wheel.node_b = ends[1]->index;
    wheel.rigidity_node =
        optional_wheel_node(reader, row->references[RIGIDITY_REFERENCE], "rigidity node");
    wheel.arm_node = optional_wheel_node(reader, row->references[ARM_REFERENCE], "reaction arm");
    const struct kpi_array *beams = &reader->model->parts[KPI_PART_BEAMS];
    const uint32_t first = beams->count;
    KPI_TRY(kpi_model_build_wheel(reader->model, &wheel, reader->error));
    // Rigidity beams come last, and weigh nothing.
    for (uint32_t i = first; i < beams->count - (wheel.rigidity_node < 0 ? 0 : wheel.rays); i++) {
        const kp_beam_def *beam = kpi_model_beam(reader->model, i);
        kpi_truck_weigh(reader, beam->node_a, beam->node_b, beam->rest_length);
    }
    return KP_OK;
}

static kp_result build_pending_cinecam(struct kpi_truck_reader *reader,
                                       const struct kpi_truck_pending *row, uint32_t node)
{
    for (uint32_t i = 0; i < CINECAM_BEAMS; i++) {
        struct kpi_truck_node *end;
        KPI_TRY(kpi_truck_find(reader, row->references[i], &end));
        kp_beam_def beam = row->beam;
        beam.node_a = node;
        beam.node_b = end->index;
        KPI_TRY(kpi_truck_add_beam(reader, &beam));
    }
    return KP_OK;
}

void kpi_truck_build_pending(struct kpi_truck_reader *reader)
{
    const struct kpi_truck_node *nodes = reader->nodes.items;
    for (uint32_t order = 0; order <= WHEEL_KEYWORDS; order++) {
        for (uint32_t i = 0; i < reader->pending.count && reader->fatal == KP_OK; i++) {
            const struct kpi_truck_pending *row = kpi_array_at(&reader->pending, i);
            const uint32_t node = nodes[row->first].index;
            if (node != KPI_NONE && kpi_min_u32(row->order, WHEEL_KEYWORDS) == order) {
                reader->row.line = row->line;
                kpi_truck_settle(reader, order < WHEEL_KEYWORDS
                                             ? build_pending_wheel(reader, row, node)
                                             : build_pending_cinecam(reader, row, node));
            }
        }
    }
}

kp_result kpi_read_brakes(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    const float foot = kpi_row_number(reader, 0, 0);
    const float parking = kpi_row_number(reader, 1, -1);
    KPI_TRY(kpi_check_range("the brake torque", foot, 0, KPI_LARGEST / 2, "N m", reader->error));
    reader->brake_torque = foot;
    reader->handbrake_torque = parking < 0 ? 2 * foot : kpi_min(parking, KPI_LARGEST);
    return KP_OK;
}

kp_result kpi_read_wheel_detachers(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    const struct kpi_array *wheels = &reader->model->parts[KPI_PART_WHEELS];
    const uint32_t wheel = (uint32_t)kpi_row_integer(reader, 0, 0);
    KPI_TRY(kpi_check_index("the wheel", wheel, wheels->count, reader->error));
    ((kp_node_wheel_def *)wheels->items)[wheel].detach_group = kpi_row_integer(reader, 1, 0);
    return KP_OK;
}

// The level axis that is nearest to a direction.
static kp_vec3 nearest_level_axis(kp_vec3 direction)
{
    if (fabsf(direction.z) > fabsf(direction.x)) {
        return (kp_vec3){0, 0, kpi_sign(direction.z)};
    }
    return (kp_vec3){direction.x > 0 ? 1.0F : -1.0F, 0, 0};
}

// Forward is where the driven wheels go; failing that, where the camera looks.
void kpi_truck_finish_wheels(struct kpi_truck_reader *reader)
{
    kp_soft_model *model = reader->model;
    kp_vec3 driven = KPI_ZERO;
    for (uint32_t i = 0; i < model->parts[KPI_PART_WHEELS].count; i++) {
        kp_node_wheel_def *wheel = kpi_array_at(&model->parts[KPI_PART_WHEELS], i);
        wheel->brake_torque = reader->brake_torque;
        wheel->handbrake_torque = reader->handbrake_torque;
        if (wheel->drive != KP_DRIVE_NONE) {
            const kp_vec3 axis = kpi_unit(kpi_model_span(model, wheel->node_a, wheel->node_b));
            driven = kpi_add_scaled(driven, kpi_cross(axis, model->def.up),
                                    wheel->drive == KP_DRIVE_FORWARD ? 1 : -1);
        }
    }
    model->def.forward =
        nearest_level_axis(kpi_length(driven) > 0.5F ? driven : reader->camera_forward);
}
