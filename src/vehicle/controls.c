#include "vehicle/controls.h"

#include "cues/cues.h"
#include "math/functions.h"

#define STILL_TREAD 0.03F // m/s

// The chassis' forward speed over the moving ground that some wheels stand on.
static float speed_over_ground(const struct kpi_vehicles *vehicles,
                               const struct kpi_vehicle *vehicle)
{
    float sum = 0;
    float count = 0;
    for (uint32_t left = vehicle->moving_ground; left != 0; left &= left - 1) {
        sum += kpi_wheel_at(vehicles, vehicle, kpi_lowest_bit(left))->motion.ground_speed;
        count++;
    }
    return sum / count;
}

// The tangent of a steering angle, of which the last is remembered: most wheels share theirs.
struct steer_memo {
    float angle;
    double tangent;
};

static double steer_tangent(struct steer_memo *memo, float angle)
{
    if (angle != memo->angle) {
        double sine;
        double cosine;
        kpi_sin_cos(angle, &sine, &cosine);
        *memo = (struct steer_memo){angle, sine / cosine};
    }
    return memo->tangent;
}

// With curvature k to the right, the turn's centre is 1/k + y from a wheel at y to the left, so
// that wheel steers by atan(tangent / (1 + k y)), where `tangent` is right for the middle.
static void steer_wheels(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle)
{
    const float steering = vehicle->driver.steering;
    struct steer_memo memo = {0, 0};
    double curvature = 0;
    if (vehicle->wheelbase != 0) {
        const double rear = steer_tangent(&memo, steering * vehicle->rear_steer);
        const double front = steer_tangent(&memo, steering * vehicle->front_steer);
        curvature = vehicle->def.ackermann * (front - rear) / vehicle->wheelbase;
    }
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        float angle = steering * kpi_wheel_def(vehicles, wheel)->max_steer;
        if (angle != 0) {
            angle = (float)kpi_atan2(steer_tangent(&memo, angle),
                                     1 + curvature * (wheel->mount.hub.y - vehicle->middle));
        }
        wheel->command.heading =
            -(angle + wheel->host_steer + wheel->mount.side * kpi_wheel_def(vehicles, wheel)->toe);
    }
}

KPI_INLINE void brake_wheel(struct kpi_wheel *wheel, const kp_wheel_def *def,
                            const struct kpi_vehicle *vehicle)
{
    const struct kpi_driver *driver = &vehicle->driver;
    const uint32_t mode = def->brake_mode;
    float foot = 0;
    float hold = 0;
    if (mode >= KP_BRAKE_FOOT) {
        foot = kpi_max(driver->brake * def->brake_torque, vehicle->def.minimum_brake);
    }
    if (mode >= KP_BRAKE_FOOT_HAND) {
        hold = driver->handbrake * def->handbrake_torque;
    }
    if (mode >= KP_BRAKE_SKID_LEFT) {
        const float toward = mode == KP_BRAKE_SKID_LEFT ? -driver->steering : driver->steering;
        hold += kpi_max(toward, 0) * def->brake_torque;
    }
    wheel->command.brake = foot + wheel->host_brake;
    wheel->command.hold = hold;
}

void kpi_vehicle_brake(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle)
{
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        brake_wheel(wheel, kpi_wheel_def(vehicles, wheel), vehicle);
    }
}

void kpi_vehicle_command(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle,
                         const struct kpi_body *body, float dt)
{
    const kp_vec3 own =
        kpi_unrotate(kpi_quat_multiply(body->rotation, vehicle->frame), body->linear);
    const float forward =
        vehicle->moving_ground == 0 ? own.x : speed_over_ground(vehicles, vehicle);
    const struct kpi_driver_senses senses = {forward, sqrtf(own.x * own.x + own.y * own.y),
                                             forward / vehicle->driven_radius};
    kpi_driver_step(&vehicle->driver, &vehicles->drivelines, &senses, dt);
    steer_wheels(vehicles, vehicle);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        brake_wheel(wheel, kpi_wheel_def(vehicles, wheel), vehicle);
        wheel->command.drive = wheel->released ? 0 : wheel->host_drive;
    }
    vehicle->acceleration = body->linear;
}

bool kpi_vehicle_cue(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                     const struct kpi_body *body, float dt)
{
    float first = -FLT_MAX;
    float last = FLT_MAX;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        first = kpi_max(first, kpi_wheel_at(vehicles, vehicle, i)->mount.hub.x);
        last = kpi_min(last, kpi_wheel_at(vehicles, vehicle, i)->mount.hub.x);
    }
    struct kpi_cue_senses senses = {.speed = kpi_length(body->linear)};
    float count = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        if (wheel->mount.hub.x <= (first + last) / 2 && !wheel->released) {
            senses.rear_spin += wheel->motion.spin;
            senses.rear_sliding += kpi_wheel_sliding_speed(wheel);
            count++;
        }
    }
    senses.rear_spin /= kpi_max(count, 1);
    struct kpi_cues *cues = kpi_cues_at(&vehicles->cues, vehicle->driver.cues);
    kpi_cues_step(cues, &vehicle->driver, &senses, dt);
    return cues->squeal_volume > 0;
}

bool kpi_vehicle_finish(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle,
                        struct kpi_body *body, float dt)
{
    vehicle->acceleration = kpi_scale(kpi_sub(body->linear, vehicle->acceleration), 1 / dt);
    bool sane = true;
    bool busy = vehicle->driver.busy != 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const float spin = fabsf(wheel->motion.spin);
        sane &= spin <= 2 * KPI_FASTEST;
        busy |= wheel->command.drive != 0 ||
                spin * kpi_wheel_def(vehicles, wheel)->radius > STILL_TREAD;
    }
    body->flags |= busy ? KPI_BODY_RESTLESS : 0;
    if (sane && vehicle->driver.cues != KPI_NONE && kpi_vehicle_cue(vehicles, vehicle, body, dt)) {
        body->flags |= KPI_BODY_RESTLESS;
    }
    return sane;
}
