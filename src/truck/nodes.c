// Nodes: their numbers and names, their options and their masses.
#include "base/hash.h"
#include "base/sort.h"
#include "truck/reader.h"

static struct kpi_truck_node *truck_node_at(const struct kpi_truck_reader *reader, uint32_t number)
{
    return kpi_array_at(&reader->nodes, number);
}

kp_result kpi_truck_number_nodes(struct kpi_truck_reader *reader, uint32_t count)
{
    const uint32_t first = reader->nodes.count;
    if (count > KP_MAX_NODES - first) {
        return KPI_FAIL(reader->error, KP_ERROR_LIMIT, "a soft body has at most %u nodes",
                        (uint32_t)KP_MAX_NODES);
    }
    if (!kpi_array_extend(&reader->nodes, &reader->model->memory, first + count)) {
        return KP_ERROR_NO_MEMORY;
    }
    for (uint32_t i = first; i < first + count; i++) {
        truck_node_at(reader, i)->def = KPI_PART_DEFAULTS(kp_node_def, NODES);
        truck_node_at(reader, i)->least_mass = -1;
    }
    return KP_OK;
}

enum {
    NODE_OPTION_NO_GROUND = 1,
    NODE_OPTION_LOADED = 2,
    NODE_OPTION_HOOK = 4
};

// Of a node, or of set_node_defaults.
static uint32_t node_options_of_row(const struct kpi_truck_reader *reader)
{
    return (kpi_row_has(reader, 4, 'c') ? NODE_OPTION_NO_GROUND : 0U) |
           (kpi_row_has(reader, 4, 'l') ? NODE_OPTION_LOADED : 0U) |
           (kpi_row_has(reader, 4, 'h') ? NODE_OPTION_HOOK : 0U);
}

static kp_result declare_node(struct kpi_truck_reader *reader, struct kpi_span name)
{
    const struct kpi_truck_defaults *defaults = &reader->defaults;
    const uint32_t options = node_options_of_row(reader) | defaults->node_options;
    kp_node_def def = KPI_PART_DEFAULTS(kp_node_def, NODES);
    def.position.x = kpi_row_number(reader, 1, 0);
    def.position.y = kpi_row_number(reader, 2, 0);
    def.position.z = kpi_row_number(reader, 3, 0);
    def.friction = KPI_TRUCK_GRIP * defaults->friction;
    def.flags = ((options & NODE_OPTION_NO_GROUND) != 0 ? KP_NODE_NO_GROUND : 0) |
                (defaults->no_lock ? KP_NODE_NO_HOOK : 0);
    KPI_TRY(kpi_truck_number_nodes(reader, 1));
    struct kpi_truck_node *node = truck_node_at(reader, reader->nodes.count - 1);
    node->index = KPI_NONE;
    KPI_TRY(kpi_struct_read(&kpi_part_layouts[KPI_PART_NODES], &def, &node->def, reader->error));
    node->index = 0;
    node->name = name;
    reader->declared = kpi_box_include(reader->declared, def.position);
    node->placed = true;
    node->least_mass = defaults->least_mass;
    node->loaded = (options & NODE_OPTION_LOADED) != 0 || defaults->node_mass >= 0;
    node->load = defaults->node_mass;
    if ((options & NODE_OPTION_LOADED) != 0 && reader->row.count > 5 &&
        kpi_truck_is_number(reader->row.fields[5])) {
        node->load = kpi_row_number(reader, 5, 0);
    }
    return (options & NODE_OPTION_HOOK) != 0 ? kpi_truck_add_hook(reader, reader->nodes.count - 1)
                                             : KP_OK;
}

kp_result kpi_read_nodes(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    const float offset = kpi_row_number(reader, 0, 0) - (float)reader->nodes.count;
    if (offset < reader->numbering_offset) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "node %S is numbered already",
                        &reader->row.fields[0]);
    }
    if (offset > reader->numbering_offset) {
        kpi_truck_warn(
            reader,
            "node %S is out of sequence; it becomes node %u, and keeps its number as a name",
            &reader->row.fields[0], reader->nodes.count);
        reader->numbering_offset = offset;
    }
    return declare_node(reader, offset > 0 ? reader->row.fields[0] : (struct kpi_span){0});
}

kp_result kpi_read_named_nodes(struct kpi_truck_reader *reader)
{
    if (!kpi_truck_is_number(reader->row.fields[1])) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "\"%S\" is not a number",
                        &reader->row.fields[1]);
    }
    return declare_node(reader, reader->row.fields[0]);
}

kp_result kpi_read_node_defaults(struct kpi_truck_reader *reader)
{
    const float friction = kpi_row_number(reader, 1, -1);
    reader->defaults.node_mass = kpi_row_number(reader, 0, -1);
    reader->defaults.friction = friction < 0 ? 1 : friction;
    if (reader->row.count > 4) {
        reader->defaults.node_options = node_options_of_row(reader);
    }
    return KP_OK;
}

kp_result kpi_read_default_least_mass(struct kpi_truck_reader *reader)
{
    reader->defaults.least_mass = kpi_row_number(reader, 0, -1);
    return KP_OK;
}

kp_result kpi_read_no_lock(struct kpi_truck_reader *reader)
{
    reader->defaults.no_lock = true;
    return KP_OK;
}

static uint64_t node_name_key(struct kpi_span name)
{
    uint64_t hash = KPI_HASH_START;
    for (size_t i = 0; i < name.length; i++) {
        hash = kpi_hash_word(hash, (unsigned char)name.start[i]);
    }
    return hash << 32;
}

kp_result kpi_truck_sort_names(struct kpi_truck_reader *reader)
{
    for (uint32_t i = 0; i < reader->nodes.count; i++) {
        const struct kpi_span name = truck_node_at(reader, i)->name;
        if (name.length > 0) {
            uint64_t *key = kpi_array_push(&reader->names, &reader->model->memory);
            if (key == NULL) {
                return KP_ERROR_NO_MEMORY;
            }
            *key = node_name_key(name) | i;
        }
    }
    kpi_sort(reader->names.items, reader->names.count);
    return KP_OK;
}

static struct kpi_truck_node *node_of_name(const struct kpi_truck_reader *reader,
                                           struct kpi_span name)
{
    const uint64_t *keys = reader->names.items;
    const uint64_t key = node_name_key(name);
    for (uint32_t i = kpi_sorted_place(keys, reader->names.count, key);
         i < reader->names.count && keys[i] >> 32 == key >> 32; i++) {
        struct kpi_truck_node *node = truck_node_at(reader, (uint32_t)keys[i]);
        if (node->name.length == name.length &&
            memcmp(node->name.start, name.start, name.length) == 0) {
            return node;
        }
    }
    return NULL;
}

kp_result kpi_truck_find(struct kpi_truck_reader *reader, struct kpi_span reference,
                         struct kpi_truck_node **out)
{
    struct kpi_truck_node *node = node_of_name(reader, reference);
    if (node == NULL && reference.start[0] == '-') {
        node = node_of_name(reader, (struct kpi_span){reference.start + 1, reference.length - 1});
    }
    if (node == NULL && kpi_truck_is_number(reference)) {
        const float number = fabsf(kpi_truck_number(reader, reference));
        node = number < (float)reader->nodes.count ? truck_node_at(reader, (uint32_t)number) : NULL;
        // A number that the file skipped does not name the node that took its place.
        if (node != NULL && reader->numbering_offset > 0 && node->name.length > 0 &&
            kpi_truck_is_number(node->name)) {
            node = NULL;
        }
    }
    if (node == NULL || node->index == KPI_NONE) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "there is no node \"%S\"", &reference);
    }
    *out = node;
    return KP_OK;
}

kp_result kpi_row_nodes(struct kpi_truck_reader *reader, uint32_t field, uint32_t count,
                        uint32_t *out)
{
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_truck_node *node;
        KPI_TRY(kpi_truck_find(reader, reader->row.fields[field + i], &node));
        out[i] = node->index;
    }
    return KP_OK;
}

kp_result kpi_truck_keep_nodes(struct kpi_truck_reader *reader)
{
    const struct kpi_array *kept = &reader->model->parts[KPI_PART_NODES];
    for (uint32_t i = 0; i < reader->nodes.count; i++) {
        struct kpi_truck_node *node = truck_node_at(reader, i);
        if (node->index != KPI_NONE) {
            node->index = kept->count;
            KPI_TRY(kpi_model_add(reader->model, KPI_PART_NODES, &node->def, reader->error));
        }
    }
    if (kept->count == 0) {
        return KPI_FAIL(reader->error, KP_ERROR_PARSE,
                        "the file has no nodes; it needs a title line, then a \"nodes\" block");
    }
    return kpi_array_extend(&reader->lengths, &reader->model->memory, kept->count)
               ? KP_OK
               : KP_ERROR_NO_MEMORY;
}

kp_result kpi_read_globals(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    const float dry = kpi_row_number(reader, 0, 0);
    const float cargo = kpi_row_number(reader, 1, 0);
    KPI_TRY(kpi_check_range("the dry mass", dry, 0, KPI_LARGEST, "kg", reader->error));
    KPI_TRY(kpi_check_range("the cargo mass", cargo, 0, KPI_LARGEST, "kg", reader->error));
    reader->dry_mass = dry;
    reader->cargo_mass = cargo;
    return KP_OK;
}

kp_result kpi_read_least_mass(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    reader->least_mass = kpi_row_number(reader, 0, 0);
    reader->loaded_are_exempt = kpi_row_has(reader, 1, 'l');
    return KP_OK;
}

static kp_result flag_row_node(struct kpi_truck_reader *reader, uint32_t flags)
{
    uint32_t node;
    KPI_TRY(kpi_row_nodes(reader, 0, 1, &node));
    kpi_model_node(reader->model, node)->flags |= flags;
    return KP_OK;
}

kp_result kpi_read_fixes(struct kpi_truck_reader *reader)
{
    return flag_row_node(reader, KP_NODE_FIXED);
}

kp_result kpi_read_contacters(struct kpi_truck_reader *reader)
{
    return flag_row_node(reader, KP_NODE_CONTACTER);
}

kp_result kpi_read_ropables(struct kpi_truck_reader *reader)
{
    return flag_row_node(reader, KP_NODE_ROPABLE |
                                     (kpi_row_integer(reader, 2, 0) != 0 ? KP_NODE_SHARED : 0));
}

kp_result kpi_read_cameras(struct kpi_truck_reader *reader)
{
    uint32_t nodes[3];
    KPI_TRY(kpi_row_nodes(reader, 0, 3, nodes));
    if (!reader->has_camera) {
        reader->has_camera = true;
        reader->camera_forward = kpi_model_span(reader->model, nodes[1], nodes[0]);
        for (uint32_t i = 0; i < 3; i++) {
            kpi_model_node(reader->model, nodes[i])->flags |= KP_NODE_FRAME;
        }
    }
    return KP_OK;
}

kp_result kpi_read_drag(struct kpi_truck_reader *reader)
{
    float width;
    if (kpi_span_equals(reader->row.fields[2], "autocalc")) {
        const kp_vec3 size = kpi_sub(reader->declared.high, reader->declared.low);
        width = kpi_row_number(reader, 3, 1) * size.y * size.z;
    } else {
        width = kpi_row_number(reader, 2, 0);
    }
    // The force is a quarter of density * width^2 * speed^2.
    KPI_TRY(kpi_check_range("the width", width, 0, 1000, "m", reader->error));
    reader->model->def.drag_area = width * width / 2;
    reader->model->def.node_drag = 0;
    return KP_OK;
}

void kpi_truck_weigh(struct kpi_truck_reader *reader, uint32_t a, uint32_t b, float length)
{
    float *lengths = reader->lengths.items;
    lengths[a] += length;
    lengths[b] += length;
}

static double assigned_mass(const struct kpi_truck_reader *reader,
                            const struct kpi_truck_node *node, double per_metre, double cargo_share)
{
    double mass = per_metre * ((const float *)reader->lengths.items)[node->index];
    if (node->loaded) {
        mass += node->load >= 0 ? node->load : cargo_share;
    }
    if (node->forced_mass > 0) {
        mass = node->forced_mass;
    }
    const float least = node->least_mass >= 0 ? node->least_mass : reader->least_mass;
    return mass < least && !(node->loaded && reader->loaded_are_exempt) ? least : mass;
}

void kpi_truck_assign_masses(struct kpi_truck_reader *reader)
{
    double length = 0;
    uint32_t carriers = 0;
    for (uint32_t i = 0; i < reader->nodes.count; i++) {
        const struct kpi_truck_node *node = truck_node_at(reader, i);
        if (node->index != KPI_NONE &&
            (kpi_model_node(reader->model, node->index)->flags & KP_NODE_TIRE) == 0) {
            length += ((const float *)reader->lengths.items)[node->index];
            carriers += node->loaded && node->load < 0;
        }
    }
    const double per_metre = length > 0 ? reader->dry_mass / length : 0;
    const double cargo_share = (double)reader->cargo_mass / kpi_max_u32(carriers, 1);
    for (uint32_t i = 0; i < reader->nodes.count; i++) {
        const struct kpi_truck_node *node = truck_node_at(reader, i);
        kp_node_def *def =
            node->index == KPI_NONE ? NULL : kpi_model_node(reader->model, node->index);
        if (def != NULL && (def->flags & KP_NODE_TIRE) == 0) {
            const double mass = assigned_mass(reader, node, per_metre, cargo_share);
            def->mass = mass > KPI_LARGEST ? KPI_LARGEST : kpi_max((float)mass, KPI_LIGHTEST_NODE);
        }
    }
}
