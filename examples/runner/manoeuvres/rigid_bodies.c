// Classics of rigid-body mechanics.
#include "runner/manoeuvres.h"

#include <math.h>

#define TUMBLING_TIME 10.0 // s
#define SPHERE_RADIUS 0.5F // m

// Spun nearly about its middle axis, a free body flips over and back, by Euler's equations.
void measure_free_body(const struct trial *trial)
{
    kp_world *world = world_awake(trial->lanes, NULL, NULL);
    const kp_body body = add_body(world, KP_BODY_DYNAMIC, pose_at(0, 0, 0));
    set_mass(world, body, 1, (kp_vec3){1, 2, 3});
    kp_body_def def = {.size = sizeof def};
    must(kp_body_get_def(world, body, &def, WHY));
    def.gravity_scale = 0;
    def.angular_velocity = (kp_vec3){1, 5, 0};
    must(kp_body_set_def(world, body, &def, WHY));

    const kp_body_state start = body_state(world, body);
    double crossings[] = {NAN, NAN}; // s: the first and the last.
    uint32_t count = 0;
    double before = start.angular_velocity.y;
    double energy_error = 0;
    double momentum_error = 0;
    for (uint64_t i = 0; i < steps_in(TUMBLING_TIME, trial->dt); i++) {
        must(kp_world_step(world, trial->dt, WHY));
        const kp_body_state now = body_state(world, body);
        const double rate = dot(now.angular_velocity, rotated(now.pose.rotation, AXIS_Y));
        if ((rate < 0) != (before < 0)) {
            crossings[count++ == 0 ? 0 : 1] = ((double)i + before / (before - rate)) * trial->dt;
        }
        before = rate;
        const kp_vec3 change = difference(now.angular_momentum, start.angular_momentum);
        momentum_error =
            fmax(momentum_error, magnitude(change) / magnitude(start.angular_momentum));
        energy_error =
            fmax(energy_error, fabs((double)now.kinetic_energy / start.kinetic_energy - 1));
    }
    expect_percent(trial, "first flip, s", crossings[0], 1.031, 3);
    expect_percent(trial, "time between flips, s", (crossings[1] - crossings[0]) / (count - 1.0),
                   2.062, 3);
    expect_within(trial, "worst change of energy, %", 100 * energy_error, 0, 0.5);
    expect_within(trial, "worst change of angular momentum, %", 100 * momentum_error, 0, 0.5);
    kp_world_destroy(world);
}

// Returns the sphere after 2 s on 20 degrees, and how far it has come.
static kp_body_state released_sphere(const struct trial *trial, float friction, double *travelled)
{
    kp_world *world = world_awake(trial->lanes, NULL, NULL);
    kp_shape_def shape = shape_of_kind(KP_SHAPE_SPHERE);
    shape.radius = SPHERE_RADIUS;
    shape.material = add_material(world, friction, 1);
    const kp_pose slope = {.rotation = turn_about(AXIS_X, 20 * DEGREE)};
    add_plane(world, slope.rotation, shape.material);
    const kp_pose start = raised(slope, SPHERE_RADIUS);
    const kp_body body = add_body(world, KP_BODY_DYNAMIC, start);
    add_shape(world, body, shape);
    for (uint64_t i = steps_in(2, trial->dt); i > 0; i--) {
        must(kp_world_step(world, trial->dt, WHY));
    }
    const kp_body_state end = body_state(world, body);
    *travelled = distance(start.position, end.center);
    kp_world_destroy(world);
    return end;
}

// Rolling, it gains 5/7 g sin(slope); slipping, g (sin(slope) - mu cos(slope)).
void measure_rolling_sphere(const struct trial *trial)
{
    double travelled = 0;
    released_sphere(trial, 0.5F, &travelled);
    expect_percent(trial, "rolling for 2 s, m", travelled, 4.793, 1);
    const kp_body_state end = released_sphere(trial, 0.05F, &travelled);
    expect_percent(trial, "slipping for 2 s, m", travelled, 5.789, 1);
    expect_percent(trial, "its spin times its radius, m/s",
                   magnitude(end.angular_velocity) * SPHERE_RADIUS, 2.305, 1);
}

// Released level, a thin rod of 1 m swings with the period 4 K(1 / sqrt 2) sqrt(2 / (3 g)).
void measure_hinged_rod(const struct trial *trial)
{
    kp_world *world = world_awake(trial->lanes, NULL, NULL);
    kp_joint_def def;
    kp_joint_def_init(&def, sizeof def);
    def.kind = KP_JOINT_HINGE;
    def.body_a = add_body(world, KP_BODY_STATIC, pose_at(0, 0, 0));
    def.body_b = add_body(world, KP_BODY_DYNAMIC, pose_at(0, 0, 0.5));
    def.anchor_b = (kp_vec3){0, 0, -0.5F};
    add_shape(world, def.body_b, box_of(0.005F, 0.005F, 0.5F));
    kp_joint hinge = 0;
    must(kp_joint_create(world, &def, NULL, 0, 0, &hinge, WHY));

    // It hangs straight down twice in a period.
    double crossings[] = {NAN, NAN, NAN};
    uint32_t count = 0;
    double before = 0.5;
    for (uint64_t i = 0; i < steps_in(4, trial->dt) && count < LENGTH(crossings); i++) {
        must(kp_world_step(world, trial->dt, WHY));
        const double ahead = body_state(world, def.body_b).center.z;
        if ((ahead < 0) != (before < 0)) {
            crossings[count++] = ((double)i + before / (before - ahead)) * trial->dt;
        }
        before = ahead;
    }
    expect_percent(trial, "period, s", crossings[2] - crossings[0], 1.9333, 0.5);
    kp_world_destroy(world);
}
