// The driver's feet. They move the pedals at a rate in proportion to the error of acceleration, so
// the pedals themselves remember what drag, a hill or a trailer takes.
#include "math/functions.h"
#include "pilot/senses.h"
#include "vehicle/authority.h"

#define PEDAL_RATE 8.0F       // 1/s at which the error goes.
#define LEAST_AUTHORITY 0.5F  // m/s^2
#define MOST_PEDAL_SLIP 0.15F // The slip ratio past which it eases off,
#define EASING_GAIN 10.0F     // by this many m/s^2 of error for each unit of slip.

static float full_drive_force(const struct kpi_pilot_senses *senses)
{
    return senses->arcade != NULL
               ? senses->arcade->drive_force
               : kpi_full_drive_force(senses->vehicles, senses->vehicle, senses->speed);
}

static float full_brake_force(const struct kpi_pilot_senses *senses)
{
    return senses->arcade != NULL ? senses->arcade->brake_force
                                  : kpi_full_brake_force(senses->vehicles, senses->vehicle);
}

// The mean slip ratio of the wheels that slip the pedal's way, weighted by their loads: one light
// wheel that spins is no reason to lift.
static float pedal_slip(const struct kpi_pilot_senses *senses, float way)
{
    float sum = 0;
    float loads = 0;
    for (uint32_t i = 0; i < senses->vehicle->wheel_count; i++) {
        const struct kpi_wheel_motion *motion =
            &kpi_wheel_at(senses->vehicles, senses->vehicle, i)->motion;
        if (way * motion->slip_x > 0 && motion->load > 0) {
            sum += kpi_min(way * motion->slip_x, 1) * motion->load;
            loads += motion->load;
        }
    }
    return loads > 0 ? sum / loads : 0;
}

static bool is_changing_gear(const struct kpi_pilot_senses *senses)
{
    const uint32_t driveline = senses->vehicle->driver.driveline;
    return driveline != KPI_NONE &&
           kpi_driveline_at(&senses->vehicles->drivelines, driveline)->shift_timer > 0;
}

float kpi_pilot_pedal(const struct kpi_pilot_senses *senses, float acceleration)
{
    // With its feet off both pedals, it takes them over as the host has them.
    const struct kpi_driver *driver = &senses->vehicle->driver;
    const bool takes_over = driver->path_throttle == 0 && driver->path_brake == 0;
    const float throttle = takes_over ? driver->input.throttle : driver->path_throttle;
    const float braking = takes_over ? driver->input.brake : driver->path_brake;
    const float drive = kpi_max(full_drive_force(senses) / senses->mass, LEAST_AUTHORITY);
    const float brake = kpi_max(full_brake_force(senses) / senses->mass, LEAST_AUTHORITY);
    const float effort = braking > 0 ? -braking * brake : throttle * drive;
    const float way = kpi_sign(effort);

    float error = acceleration - senses->forward_acceleration;
    const float excess = pedal_slip(senses, way) - MOST_PEDAL_SLIP;
    if (excess > 0 && senses->speed > KPI_SLIP_SPEED) {
        error = way * kpi_min(way * error, -EASING_GAIN * excess);
    }
    if (way > 0 && is_changing_gear(senses)) {
        error = kpi_min(error, 0);
    }
    const float rate = PEDAL_RATE * senses->dt;
    const float next = kpi_flush(effort + rate / (1 + rate) * error);
    return kpi_clamp(next / (next > 0 ? drive : brake), -1, 1);
}
