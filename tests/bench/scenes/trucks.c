// Node-beam trucks that drive and steer, against a plain scalar loop over structs. The baseline has
// the same nodes, beams, stops, ground and substeps. It leaves out the engine, steering, drag and
// all contact but the plane's, and turns its wheels with a fixed torque.
#include "bench/scenes.h"

#include <math.h>
#include <stdlib.h>

enum {
    TRUCKS = 20,
    SUBSTEPS = 36, // Of a step: what Kingpin takes at 60 Hz.
    MOST_WHEELS = 8
};

#define TRUCK_SPACING 60.0  // m
#define RIDE_HEIGHT 0.502F  // m of the file's origin over the ground.
#define PLAIN_TORQUE 940.0F // N m on each driven wheel: it ends at the speed of Kingpin's trucks.

struct plain_node {
    kp_vec3 position, velocity, force;
    float inverse_mass, friction;
};

struct plain_beam {
    uint32_t a, b;
    float rest, spring, damping, strength;
    bool has_stops, broken;
    float low, high, stop_spring, stop_damping;
};

struct plain_truck {
    struct plain_node *nodes;
    struct plain_beam *beams;
};

struct trucks {
    kp_soft_counts counts;
    kp_node_wheel_def wheels[MOST_WHEELS];
    struct plain_truck plain[TRUCKS];
    kp_softbody bodies[TRUCKS];
    kp_vehicle vehicles[TRUCKS];
};

static inline kp_vec3 plus(kp_vec3 a, kp_vec3 b, float factor)
{
    return (kp_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline float inner(kp_vec3 a, kp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct plain_truck plain_truck_of(const kp_soft_model *model, const kp_soft_counts *counts)
{
    const struct plain_truck truck = {must_allocate(counts->nodes, sizeof *truck.nodes),
                                      must_allocate(counts->beams, sizeof *truck.beams)};
    for (uint32_t i = 0; i < counts->nodes; i++) {
        kp_node_def node;
        must(kp_soft_model_get_nodes(model, i, 1, &node, sizeof node, WHY));
        truck.nodes[i] = (struct plain_node){.position = plus(node.position, AXIS_Y, RIDE_HEIGHT),
                                             .inverse_mass = 1 / node.mass,
                                             .friction = node.friction};
    }
    for (uint32_t i = 0; i < counts->beams; i++) {
        kp_beam_def beam;
        must(kp_soft_model_get_beams(model, i, 1, &beam, sizeof beam, WHY));
        truck.beams[i] = (struct plain_beam){beam.node_a,
                                             beam.node_b,
                                             beam.rest_length,
                                             beam.spring,
                                             beam.damping,
                                             beam.strength,
                                             beam.kind == KP_BEAM_SHOCK,
                                             false,
                                             -beam.short_limit * beam.rest_length,
                                             beam.long_limit * beam.rest_length,
                                             beam.stop_spring,
                                             beam.stop_damping};
    }
    return truck;
}

static void pull_plain_beams(const struct plain_truck *truck, uint32_t count)
{
    for (struct plain_beam *beam = truck->beams; beam < truck->beams + count; beam++) {
        if (beam->broken) {
            continue;
        }
        struct plain_node *a = &truck->nodes[beam->a];
        struct plain_node *b = &truck->nodes[beam->b];
        const kp_vec3 span = plus(b->position, a->position, -1);
        const float length = sqrtf(inner(span, span));
        const float inverse = 1 / length;
        const float stretch = length - beam->rest;
        float spring = beam->spring;
        float damping = beam->damping;
        if (beam->has_stops && (stretch < beam->low || stretch > beam->high)) {
            const float past = stretch < beam->low ? beam->low - stretch : stretch - beam->high;
            spring += (beam->stop_spring - spring) * past;
            damping += (beam->stop_damping - damping) * past;
        }
        const float tension =
            spring * stretch + damping * inner(plus(b->velocity, a->velocity, -1), span) * inverse;
        if (fabsf(tension) > beam->strength) {
            beam->broken = true;
        }
        a->force = plus(a->force, span, tension * inverse);
        b->force = plus(b->force, span, -tension * inverse);
    }
}

// Its axles lie along Z, and stay so.
static void turn_plain_wheel(const struct plain_truck *truck, const kp_node_wheel_def *wheel)
{
    const float factor = PLAIN_TORQUE / ((float)(2 * wheel->rays) * wheel->radius * wheel->radius);
    const kp_vec3 hub = truck->nodes[wheel->node_a].position;
    for (uint32_t i = 0; i < 2 * wheel->rays; i++) {
        struct plain_node *node = &truck->nodes[wheel->first_node + i];
        node->force.x -= (node->position.y - hub.y) * factor;
        node->force.y += (node->position.x - hub.x) * factor;
    }
}

static void move_plain_nodes(const struct plain_truck *truck, uint32_t count, float h)
{
    for (struct plain_node *node = truck->nodes; node < truck->nodes + count; node++) {
        kp_vec3 velocity = plus(node->velocity, node->force, node->inverse_mass * h);
        velocity.y -= (float)GRAVITY * h;
        if (node->position.y + velocity.y * h < 0) {
            const float push = -node->position.y / h - velocity.y;
            const float slip = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z);
            const float left = slip > node->friction * push ? 1 - node->friction * push / slip : 0;
            velocity = (kp_vec3){velocity.x * left, velocity.y + push, velocity.z * left};
        }
        node->velocity = velocity;
        node->position = plus(node->position, velocity, h);
        node->force = (kp_vec3){0, 0, 0};
    }
}

static void build(struct trial *trial)
{
    struct trucks *trucks = trial->data;
    const kp_soft_model *model = NULL;
    kp_truck *truck = must_read_truck(CHECKOUT "/examples/trucks/mule.truck", &model);
    kp_soft_counts_init(&trucks->counts, sizeof trucks->counts);
    must(kp_soft_model_get_counts(model, &trucks->counts, WHY));
    must(kp_soft_model_get_wheels(model, 0, trucks->counts.wheels, trucks->wheels,
                                  sizeof trucks->wheels[0], WHY));
    add_plane(trial->stage.world, turn_about(AXIS_Y, 0), 0);
    for (uint32_t i = 0; i < TRUCKS; i++) {
        if (trial->stage.engine == ENGINE_BASELINE) {
            trucks->plain[i] = plain_truck_of(model, &trucks->counts);
            continue;
        }
        kp_softbody_def def;
        kp_softbody_def_init(&def, sizeof def);
        def.pose = pose_at(0, RIDE_HEIGHT, TRUCK_SPACING * i);
        must(kp_truck_spawn(trial->stage.world, truck, &def, &trucks->bodies[i], WHY));
        trucks->vehicles[i] = softbody_state(trial->stage.world, trucks->bodies[i]).vehicle;
    }
    kp_truck_destroy(truck);
}

static void step_plain_truck(const struct trucks *trucks, const struct plain_truck *truck)
{
    for (uint32_t substep = 0; substep < SUBSTEPS; substep++) {
        pull_plain_beams(truck, trucks->counts.beams);
        for (uint32_t i = 0; i < trucks->counts.wheels; i++) {
            if (trucks->wheels[i].drive != KP_DRIVE_NONE) {
                turn_plain_wheel(truck, &trucks->wheels[i]);
            }
        }
        move_plain_nodes(truck, trucks->counts.nodes, (float)(BENCH_DT / SUBSTEPS));
    }
}

static void step(struct trial *trial)
{
    const struct trucks *trucks = trial->data;
    if (trial->stage.engine == ENGINE_BASELINE) {
        for (uint32_t i = 0; i < TRUCKS; i++) {
            step_plain_truck(trucks, &trucks->plain[i]);
        }
        return;
    }
    kp_vehicle_input inputs[TRUCKS];
    for (uint32_t i = 0; i < TRUCKS; i++) {
        inputs[i] =
            (kp_vehicle_input){.size = sizeof inputs[i],
                               .throttle = 0.4F,
                               .steer = (float)(0.3 * kp_sin(0.5 * BENCH_DT * trial->step + i))};
    }
    must(kp_vehicles_set_inputs(trial->stage.world, trucks->vehicles, TRUCKS, inputs,
                                sizeof inputs[0], WHY));
    trial_step_world(trial);
}

static void judge(struct trial *trial)
{
    const struct trucks *trucks = trial->data;
    for (uint32_t i = 0; i < TRUCKS; i++) {
        const struct plain_truck *plain = &trucks->plain[i];
        if (trial->stage.engine != ENGINE_BASELINE) {
            const kp_softbody_state state = softbody_state(trial->stage.world, trucks->bodies[i]);
            trial->figures[0] += state.broken_beams;
            trial->figures[1] += magnitude(state.linear_velocity) / TRUCKS;
            continue;
        }
        for (uint32_t j = 0; j < trucks->counts.beams; j++) {
            trial->figures[0] += plain->beams[j].broken;
        }
        trial->figures[1] += magnitude(plain->nodes[0].velocity) / TRUCKS;
        trial->bytes += trucks->counts.nodes * sizeof *plain->nodes +
                        trucks->counts.beams * sizeof *plain->beams;
        free(plain->nodes);
        free(plain->beams);
    }
}

const struct bench_scene trucks_scene = {
    .name = "trucks",
    .summary = "20 trucks of 199 nodes and 799 beams, driving",
    .rival = ENGINE_BASELINE,
    .steps = BENCH_STEPS,
    .data_size = sizeof(struct trucks),
    .figures = {"broken_beams", "mean_speed_mps"},
    .build = build,
    .step = step,
    .finish = judge,
};
