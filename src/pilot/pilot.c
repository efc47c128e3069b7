// The driver's eyes: from the path to the curvature and the acceleration that it wants.
#include "pilot/pilot.h"

#include "math/functions.h"
#include "pilot/senses.h"
#include "vehicle/readings.h"
#include "vehicle/rider.h"

// An offset from the path dies away as an oscillator of this frequency and damping would. At low
// speed it does so over a distance instead, which a vehicle's steering lock allows.
#define OFFSET_FREQUENCY 1.3F    // rad/s
#define OFFSET_DAMPING 0.9F      // Of critical.
#define LEAST_OFFSET_REACH 3.0F  // m
#define STEEPEST_APPROACH 0.6F   // rad
#define GENTLEST_CORRECTION 3.0F // m/s^2 that it may always use to get back to the path.
#define STRAY_ANGLE 0.9F         // rad from the path's direction, beyond which it turns round
#define STRAY_SPEED 3.0F         // at this many m/s.
#define STEERING_LEAD 0.12F      // s by which it steers early, as a vehicle answers late.
#define BEND_READING_TIME 0.15F  // s to either side over which it averages the path's curvature,
#define LEAST_BEND_READING 1.0F  // or this many m.
#define SPEED_GAIN 1.2F          // m/s^2 for each m/s of error.
#define BRAKING_RESERVE 2.0F     // Times the planned deceleration, when it is late.
#define CRAWL_SPEED 0.2F         // m/s: it stops rather than keep to a lower limit ahead.
#define ARRIVAL_DISTANCE 1.0     // m

// A rider has to lean before the course bends, and so answers much later.
#define LEANING_FREQUENCY 0.6F // rad/s
#define LEANING_LEAD 0.5F      // s

// Below this speed a vehicle goes where its wheels point, and rocks on its tires with little
// damping. Steering against that would only feed it.
#define ROLLING_SPEED 6.0F // m/s

// The speed to be at, here. `is_braking`: it falls along the way, for something ahead.
struct speed_plan {
    float speed;
    bool is_braking;
};

// The mean place of the wheels that do not steer; failing those, of all.
static float rear_axle_arm(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                           const struct kpi_body *body)
{
    float sums[2] = {0, 0};
    float counts[2] = {0, 0};
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const uint32_t steers = kpi_wheel_def(vehicles, wheel)->max_steer != 0 ? 1 : 0;
        sums[steers] += kpi_vehicle_center(vehicle, body).x - wheel->mount.hub.x;
        counts[steers]++;
    }
    return counts[0] > 0 ? sums[0] / counts[0] : sums[1] / kpi_max(counts[1], 1);
}

static struct kpi_pilot_senses sense_vehicle(const struct kpi_core *core,
                                             const struct kpi_vehicle *vehicle, float dt)
{
    const struct kpi_vehicles *vehicles = kpi_vehicles_of(core);
    const struct kpi_body *body = kpi_body_at(&core->scene, vehicle->body);
    const struct kpi_matrix axes = kpi_vehicle_axes(vehicle, body);
    const kp_vehicle_state state = kpi_vehicle_read(vehicles, vehicle, &core->scene);
    const kp_vec3 up = kpi_unit_or(kpi_negate(core->def.gravity), axes.z);
    const kp_vec3 forward = kpi_unit_or(kpi_flatten(axes.x, up), axes.z);
    const kp_vec3 left = kpi_cross(up, forward);
    const float arm = rear_axle_arm(vehicles, vehicle, body);
    const float yaw_rate = kpi_dot(body->angular, up);
    const float squared = state.planar_speed * state.planar_speed / (ROLLING_SPEED * ROLLING_SPEED);

    // In a bend the nose does not point along the course, and only the course counts for the speed.
    const kp_vec3 midway = kpi_add_scaled(body->linear, state.acceleration, -dt / 2);
    const kp_vec3 course = state.forward_speed > 1 ? kpi_unit(kpi_flatten(midway, axes.z)) : axes.x;
    return (struct kpi_pilot_senses){.vehicles = vehicles,
                                     .vehicle = vehicle,
                                     .arcade = kpi_arcade_def_of(core, vehicle),
                                     .dt = dt,
                                     .mass = body->mass,
                                     .center = body->position,
                                     .up = up,
                                     .forward = forward,
                                     .left = left,
                                     .speed = state.planar_speed,
                                     .forward_speed = state.forward_speed,
                                     .rear_side_speed =
                                         kpi_dot(body->linear, left) - arm * yaw_rate,
                                     .yaw_rate = yaw_rate,
                                     .forward_acceleration = kpi_dot(state.acceleration, course),
                                     .lateral_acceleration = kpi_dot(state.acceleration, left),
                                     .pace = squared * squared / (squared * squared + 1),
                                     .rear_arm = arm,
                                     .lean_pull = kpi_rider_most_pull(core, vehicle)};
}

// Each piece within the braking distance allows v^2 = its own v^2 + 2 a d, and the least counts.
static struct speed_plan plan_speed(const kp_path *path, const kp_follow_def *def, double distance,
                                    kp_vec3 up)
{
    float least = def->speed * def->speed;
    bool is_braking = false;
    uint32_t piece = kpi_path_piece_at(path, distance);
    for (uint32_t seen = 0; seen <= path->piece_count; seen++, piece++) {
        if (piece == path->piece_count && path->closed) {
            piece = 0;
            distance -= path->length;
        }
        const struct kpi_path_node *node = &path->nodes[piece];
        const float ahead = kpi_max(kpi_rounded(node->distance - distance), 0);
        const float shed = 2 * def->deceleration * ahead;
        if (shed >= least) {
            break;
        }
        const float curvature = kpi_max(kpi_length(kpi_flatten(node->bend, up)), KPI_NEGLIGIBLE);
        const float limit = kpi_min(node->speed, def->speed);
        const float allowed = kpi_min(limit * limit, def->lateral_acceleration / curvature) + shed;
        if (allowed < least) {
            least = allowed;
            is_braking = ahead > 0;
        }
        if (piece == path->piece_count) {
            break;
        }
    }
    const float speed = sqrtf(least);
    return (struct speed_plan){is_braking && speed < CRAWL_SPEED ? 0 : speed, is_braking};
}

float kpi_pilot_speed(const kp_path *path, const kp_follow_def *def, double distance, kp_vec3 up)
{
    return plan_speed(path, def, distance, up).speed;
}

bool kpi_pilot_has_arrived(const kp_path *path, double distance, float speed)
{
    return !path->closed && distance > path->length - ARRIVAL_DISTANCE && speed < CRAWL_SPEED;
}

static float wanted_acceleration(const struct kpi_pilot_senses *senses, const kp_follow_def *def,
                                 struct speed_plan plan)
{
    if (plan.speed == 0) {
        return -def->deceleration;
    }
    const float speed = senses->forward_speed > 0 ? senses->speed : senses->forward_speed;
    const float correction = SPEED_GAIN * (plan.speed - speed);
    if (!plan.is_braking) {
        return kpi_clamp(correction, -def->deceleration, def->acceleration);
    }
    // The planned speed falls by this much each second.
    const float fall = def->deceleration * speed / plan.speed;
    return kpi_clamp(correction - fall, -BRAKING_RESERVE * def->deceleration, def->acceleration);
}

// The angle in rad from the path's direction to the course of the centre of mass. That course
// swings as soon as the wheels steer, which would feed the steering back into itself. So the rear
// axle's course is measured, and the difference that the path's curvature makes is added.
static float course_error(const struct kpi_pilot_senses *senses, kp_vec3 along, float curvature)
{
    const float ahead = kpi_max(senses->forward_speed, 1);
    const float aside =
        senses->pace * senses->rear_side_speed + ahead * senses->rear_arm * curvature;
    const kp_vec3 course = kpi_add_scaled(kpi_scale(senses->forward, ahead), senses->left, aside);
    return kpi_rounded(
        kpi_atan2(kpi_dot(course, kpi_cross(senses->up, along)), kpi_dot(course, along)));
}

// The curvature that takes the vehicle back to the path, on top of the path's own.
static float correcting_curvature(const kp_follow_def *def, float frequency, float speed,
                                  float offset, float course)
{
    const float reach = kpi_max(speed / frequency, LEAST_OFFSET_REACH);
    const float most = kpi_max(def->lateral_acceleration, GENTLEST_CORRECTION) / (speed * speed);

    // It comes no faster than it can straighten out from, with half of that.
    const float steepest = kpi_min(sqrtf(most * fabsf(offset)), STEEPEST_APPROACH);
    const float approach = kpi_clamp(-offset / (2 * OFFSET_DAMPING * reach), -steepest, steepest);
    return kpi_clamp(2 * OFFSET_DAMPING / reach * (approach - course), -most, most);
}

// Fills in the status's distance, offset, arrival and steering.
static struct speed_plan keep_to_path(const struct kpi_pilot_senses *senses, const kp_path *path,
                                      const kp_follow_def *def, struct kpi_driver *driver,
                                      kp_follow_status *status)
{
    const struct kpi_path_point own = {senses->center, senses->forward};
    const double distance = kpi_path_locate(path, own, senses->up, driver->path_distance);
    const struct kpi_path_point point = kpi_path_point_at(path, distance);
    const kp_vec3 along = kpi_unit_or(kpi_flatten(point.direction, senses->up), senses->forward);
    const kp_vec3 left = kpi_cross(senses->up, along);
    driver->path_distance = kpi_rounded(distance);
    status->distance = distance;
    status->offset = kpi_dot(kpi_offset(senses->center, point.position), left);
    status->arrived = kpi_pilot_has_arrived(path, distance, senses->speed);

    // The steering sets the curvature of the rear axle's track.
    const float speed = kpi_max(senses->speed, CRAWL_SPEED);
    const float reading = kpi_max(BEND_READING_TIME * speed, LEAST_BEND_READING);
    const double at_rear = distance - senses->rear_arm;
    const bool leans = senses->lean_pull > 0;
    const float lead = speed * ((leans ? LEANING_LEAD : STEERING_LEAD) + senses->dt / 2);
    const float frequency = leans ? LEANING_FREQUENCY : OFFSET_FREQUENCY;
    const float course =
        course_error(senses, along, kpi_dot(kpi_path_bend_at(path, at_rear, reading), left));
    const float curvature = kpi_dot(kpi_path_bend_at(path, at_rear + lead, reading), left) +
                            correcting_curvature(def, frequency, speed, status->offset, course);
    status->steer = kpi_pilot_steer(senses, curvature, &driver->path_trim);

    const struct speed_plan plan = plan_speed(path, def, distance, senses->up);
    const bool strays = fabsf(course) > STRAY_ANGLE && plan.speed > STRAY_SPEED;
    return strays ? (struct speed_plan){STRAY_SPEED, false} : plan;
}

kp_follow_status kpi_pilot_drive(const struct kpi_core *core, struct kpi_vehicle *vehicle,
                                 const kp_path *path, const kp_follow_def *def, float dt)
{
    const struct kpi_pilot_senses senses = sense_vehicle(core, vehicle, dt);
    kp_follow_status status = {.size = sizeof status, .steer = vehicle->driver.input.steer};
    const struct speed_plan plan = path != NULL
                                       ? keep_to_path(&senses, path, def, &vehicle->driver, &status)
                                       : (struct speed_plan){def->speed, false};
    const float pedal = kpi_pilot_pedal(&senses, wanted_acceleration(&senses, def, plan));
    status.wanted_speed = plan.speed;
    status.throttle = vehicle->driver.path_throttle = kpi_max(pedal, 0);
    status.brake = vehicle->driver.path_brake = kpi_max(-pedal, 0);
    return status;
}
