// Semi-implicit Euler with step h is stable while every eigenvalue of (h^2 K + 2 h D) / M is below
// 4, for stiffness K, damping D and mass M. Power iteration finds the largest.
#include "softbody/body.h"

#define STABLE_EIGENVALUE 3.6 // Leaves room for the estimate's error, and for bending.
#define STOP_DEPTH 0.1F       // m that a shock is expected to go past its limit.

enum {
    POWER_ROUNDS = 3,
    POWER_ITERATIONS = 24
};

struct stiff_beam {
    uint32_t a, b;
    kp_vec3 direction;
    float spring, damping;
};

struct stiff_node {
    kp_position shape; // Of the mode.
    kp_position force;
};

struct stiff_mode {
    const kp_soft_model *model;
    struct stiff_beam *beams;
    struct stiff_node *nodes;
    double spring;  // 1/s^2: its stiffness over its mass.
    double damping; // 1/s
    uint32_t node;  // That has most of its energy.
};

static void stiffen_for_stroke(struct stiff_beam *beam, const kp_shock_stroke *stroke)
{
    const float speeds = kpi_max(stroke->slow, stroke->fast);
    beam->spring = kpi_max(beam->spring, stroke->spring * (1 + kpi_max(stroke->spring_gain, 0)));
    beam->damping =
        kpi_max(beam->damping, stroke->damping * speeds * (1 + kpi_max(stroke->damping_gain, 0)));
}

// Each beam at its stiffest.
static void list_stiff_beams(const kp_soft_model *model, struct stiff_beam *beams)
{
    for (uint32_t i = 0; i < model->parts[KPI_PART_BEAMS].count; i++) {
        const kp_beam_def *def = kpi_model_beam(model, i);
        struct stiff_beam *beam = &beams[i];
        *beam = (struct stiff_beam){def->node_a, def->node_b,
                                    kpi_unit(kpi_model_span(model, def->node_a, def->node_b)),
                                    def->spring, def->damping};
        if (def->kind == KP_BEAM_SHOCK) {
            beam->spring += STOP_DEPTH * kpi_max(def->stop_spring - def->spring, 0);
            beam->damping += STOP_DEPTH * kpi_max(def->stop_damping - def->damping, 0);
        }
        if ((def->flags & KP_BEAM_INFLATED) != 0) {
            beam->spring = kpi_max(beam->spring, KPI_SOFT_INFLATION * (1 + KP_MAX_TIRE_PRESSURE));
        }
    }
    for (uint32_t i = 0; i < model->parts[KPI_PART_SHOCKS].count; i++) {
        const kp_shock_def *shock = kpi_array_at(&model->parts[KPI_PART_SHOCKS], i);
        const kp_beam_def *def = kpi_model_beam(model, shock->beam);
        const kp_shock_stroke stop = {
            .spring = def->stop_spring, .damping = def->stop_damping, .slow = 1};
        stiffen_for_stroke(&beams[shock->beam], &shock->bump);
        stiffen_for_stroke(&beams[shock->beam], &shock->rebound);
        if (shock->kind != KP_SHOCK_TWO_SPEED) {
            stiffen_for_stroke(&beams[shock->beam], &stop);
        }
    }
}

static void push_wide(kp_position *sum, kp_vec3 direction, double amount)
{
    *sum = (kp_position){sum->x + direction.x * amount, sum->y + direction.y * amount,
                         sum->z + direction.z * amount};
}

// Makes each node's force its shape, scaled so that the mode's mass is 1.
static void renew_mode_shape(struct stiff_mode *mode)
{
    const uint32_t count = mode->model->parts[KPI_PART_NODES].count;
    double total = 0;
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kp_node_def *def = kpi_model_node(mode->model, i);
        const double mobility = (def->flags & KP_NODE_FIXED) != 0 ? 0 : 1.0 / def->mass;
        const kp_position f = mode->nodes[i].force;
        const double energy = (f.x * f.x + f.y * f.y + f.z * f.z) * mobility;
        mode->nodes[i] =
            (struct stiff_node){{f.x * mobility, f.y * mobility, f.z * mobility}, {0, 0, 0}};
        total += energy;
        mode->node = energy > most ? i : mode->node;
        most = energy > most ? energy : most;
    }
    const double scale = total > 0 ? 1 / sqrt(total) : 0;
    for (uint32_t i = 0; i < count; i++) {
        kp_position *shape = &mode->nodes[i].shape;
        *shape = (kp_position){shape->x * scale, shape->y * scale, shape->z * scale};
    }
}

static void iterate_mode(struct stiff_mode *mode, double h)
{
    renew_mode_shape(mode);
    mode->spring = mode->damping = 0;
    for (uint32_t i = 0; i < mode->model->parts[KPI_PART_BEAMS].count; i++) {
        const struct stiff_beam *beam = &mode->beams[i];
        struct stiff_node *a = &mode->nodes[beam->a];
        struct stiff_node *b = &mode->nodes[beam->b];
        const double strain = kpi_dot(kpi_offset(b->shape, a->shape), beam->direction);
        const double force = (h * beam->spring + 2.0 * beam->damping) * strain;
        push_wide(&a->force, beam->direction, -force);
        push_wide(&b->force, beam->direction, force);
        mode->spring += beam->spring * strain * strain;
        mode->damping += beam->damping * strain * strain;
    }
}

// Any start will do that has some of every mode.
static void stir_mode(struct stiff_mode *mode)
{
    uint32_t seed = 1;
    for (uint32_t i = 0; i < mode->model->parts[KPI_PART_NODES].count; i++) {
        double parts[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            seed = seed * 1664525U + 1013904223U;
            parts[axis] = ((double)(seed >> 16) - 32767.5) *
                          sqrt((double)kpi_model_node(mode->model, i)->mass);
        }
        mode->nodes[i].force = (kp_position){parts[0], parts[1], parts[2]};
    }
}

// A shorter step weighs damping more, and so may bring out another mode.
static double stable_substep(struct stiff_mode *mode)
{
    double h = KPI_SOFT_SUBSTEP;
    for (uint32_t round = 0; round < POWER_ROUNDS && h >= KPI_SOFT_FINEST_SUBSTEP; round++) {
        stir_mode(mode);
        for (uint32_t i = 0; i < POWER_ITERATIONS; i++) {
            iterate_mode(mode, h);
        }
        if (h * h * mode->spring + 2 * h * mode->damping <= STABLE_EIGENVALUE) {
            break;
        }
        h = STABLE_EIGENVALUE / (mode->damping + sqrt(mode->damping * mode->damping +
                                                      STABLE_EIGENVALUE * mode->spring));
    }
    return h;
}

kp_result kpi_soft_find_substep(const kp_soft_model *model, struct kpi_memory *memory,
                                float *substep, kp_error *error)
{
    const uint64_t node_bytes =
        (uint64_t)model->parts[KPI_PART_NODES].count * sizeof(struct stiff_node);
    const uint64_t bytes =
        node_bytes + (uint64_t)model->parts[KPI_PART_BEAMS].count * sizeof(struct stiff_beam);
    char *scratch = kpi_allocate(memory, bytes);
    if (scratch == NULL) {
        return kpi_error_no_memory("a soft body", error);
    }
    struct stiff_mode mode = {
        .model = model, .nodes = (void *)scratch, .beams = (void *)(scratch + node_bytes)};
    list_stiff_beams(model, mode.beams);
    const double h = stable_substep(&mode);
    kpi_free(memory, scratch, bytes);
    if (!(h >= KPI_SOFT_FINEST_SUBSTEP)) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "node %u, of %g kg, is too light for its beams: it needs substeps of %g s, "
                        "and the shortest is %g s",
                        mode.node, (double)kpi_model_node(model, mode.node)->mass, h,
                        KPI_SOFT_FINEST_SUBSTEP);
    }
    *substep = (float)h;
    return KP_OK;
}
