// What is decided once a step: the gear, the clutch, and the bounds on the source.
#include "driveline/driveline.h"

#include "math/functions.h"

#define CRUISING_UPSHIFT 0.45F // Of the upshift speed, with the throttle closed.
#define SHIFT_HYSTERESIS 0.8F  // A downshift lands below this share of the upshift speed.
#define KICKDOWN_PEDAL 0.9F    // Past it, the lowest gear that fits is wanted.
#define HILL_RESERVE 1.1F      // Of the torque that a hill takes, for rolling and drag.
#define IDLE_MARGIN 1.F        // rad/s above idle within which the engine has settled.

// Gearbox turns per wheel turn.
static float axle_ratio(const kp_driveline_def *def)
{
    return def->final_drive * (def->transfer_ratio > 0 ? def->transfer_ratio : 1);
}

// Engine turns per wheel turn; not negative.
static float overall_ratio(const kp_driveline_def *def, int32_t gear)
{
    if (gear == 0) {
        return 0;
    }
    return axle_ratio(def) * (gear < 0 ? def->reverse_ratio : def->gear_ratios[gear - 1]);
}

static float upshift_speed_at(const struct kpi_driveline *driveline, float pedal)
{
    return driveline->upshift_speed * (CRUISING_UPSHIFT + (1 - CRUISING_UPSHIFT) * pedal);
}

// `speed` is that of the gearbox's output.
static bool wants_downshift(const struct kpi_driveline *driveline, int32_t gear, float speed,
                            float pedal)
{
    const float *ratios = driveline->def.gear_ratios;
    return gear > 1 &&
           speed * ratios[gear - 2] < SHIFT_HYSTERESIS * upshift_speed_at(driveline, pedal) &&
           (speed * ratios[gear - 1] < driveline->downshift_speed || pedal > KICKDOWN_PEDAL);
}

// Whether a change up to `gear` would last: after the speed that the change itself loses on the
// hill, the gear must still be wanted, and pull the vehicle up. If not, the gearbox would hunt.
static bool gear_takes_hill(const struct kpi_driveline *driveline, int32_t gear, float speed,
                            float pedal, struct kpi_hill hill)
{
    const kp_driveline_def *def = &driveline->def;
    if (hill.slowing == 0) {
        return true;
    }
    const float left =
        speed - hill.slowing * def->final_drive * (def->shift_time + def->clutch_time);
    const float engine = left * def->gear_ratios[gear - 1];
    const float share =
        kpi_curve_at(def->curve_speeds, def->curve_shares, def->curve_count, engine);
    const float torque = pedal * def->peak_torque * share -
                         (1 - pedal) * def->braking_torque * engine / def->limit_speed;
    return !wants_downshift(driveline, gear, left, pedal) &&
           torque * overall_ratio(def, gear) * def->efficiency > HILL_RESERVE * hill.torque;
}

// The forward gear for a road speed. It goes by the road, so that neither wheelspin nor locked
// wheels cause a shift.
static int32_t best_gear(const struct kpi_driveline *driveline, int32_t gear,
                         const struct kpi_drive_demand *demand)
{
    const kp_driveline_def *def = &driveline->def;
    const float *ratios = def->gear_ratios;
    const float pedal = fabsf(demand->throttle);
    const float speed = demand->road_spin * def->final_drive;
    while (gear < (int32_t)def->gear_count &&
           speed * ratios[gear - 1] > upshift_speed_at(driveline, pedal) &&
           (speed * ratios[gear] > driveline->downshift_speed ||
            speed * ratios[gear - 1] > driveline->upshift_speed) &&
           (speed * ratios[gear - 1] > def->limit_speed ||
            gear_takes_hill(driveline, gear + 1, speed, pedal, demand->hill))) {
        gear++;
    }
    while (wants_downshift(driveline, gear, speed, pedal)) {
        gear--;
    }
    return gear;
}

void kpi_driveline_shift(struct kpi_driveline *driveline, int32_t gear)
{
    if (gear != driveline->gear && driveline->def.gearbox != KP_GEARBOX_MANUAL_CLUTCH) {
        const float pause = driveline->gear != 0 ? driveline->def.shift_time : 0;
        driveline->shift_timer = pause + driveline->def.clutch_time;
    }
    driveline->gear = gear;
}

static void choose_gear(struct kpi_driveline *driveline, const struct kpi_drive_demand *demand)
{
    const bool automatic = driveline->def.gearbox == KP_GEARBOX_AUTOMATIC;
    int32_t gear = driveline->gear;
    if ((automatic || demand->picks_reverse) && (float)gear * demand->throttle < 0) {
        // The clutch is slipping or open anyway, so this costs no pause.
        driveline->gear = gear > 0 ? -1 : best_gear(driveline, 1, demand);
    } else if (automatic && gear > 0 && driveline->shift_timer == 0) {
        gear = best_gear(driveline, gear, demand);
        kpi_driveline_shift(driveline, gear);
    }
}

// The mean over the step, so that a shift costs the same drive at any rate.
static float run_shift_timer(struct kpi_driveline *driveline, float dt)
{
    const float before = driveline->shift_timer;
    if (before == 0) {
        return 1;
    }
    const float closing = driveline->def.clutch_time;
    const float after = kpi_max(before - dt, 0);
    driveline->shift_timer = after;
    const float start = kpi_min(before, closing);
    const float end = kpi_min(after, closing);
    const float ramp = closing > 0 ? (start - end) * (1 - (start + end) / (2 * closing)) : 0;
    return kpi_min((ramp + kpi_max(dt - before, 0)) / dt, 1);
}

static void ready_engine(struct kpi_driveline *driveline, const struct kpi_drive_demand *demand,
                         float dt)
{
    const kp_driveline_def *def = &driveline->def;
    struct kpi_source_settings *out = &driveline->settings;
    choose_gear(driveline, demand);
    const float closed = run_shift_timer(driveline, dt);
    const float pedal = fabsf(demand->throttle);
    driveline->clutch = closed * (1 - demand->clutch);
    out->direction = driveline->gear < 0 ? -1 : 1;
    out->ratio = overall_ratio(def, driveline->gear);
    out->leverage = out->ratio * def->efficiency;
    const bool drives = driveline->gear != 0 && driveline->engaged != 0;
    out->capacity = drives ? driveline->clutch * driveline->clutch_torque : 0;
    out->gain = pedal * def->peak_torque;
    out->drag = (1 - pedal) * def->braking_torque / def->limit_speed;
    out->cut_torque = -pedal * def->braking_torque;
    out->idle_speed = def->idle_speed;
    out->limit_speed = def->limit_speed;
    out->top_spin = drives ? def->limit_speed / out->ratio : KPI_UNBOUNDED;
    const bool bites = def->gearbox != KP_GEARBOX_MANUAL_CLUTCH && def->idle_speed > 0;
    const float range = kpi_max(driveline->launch_speed - def->idle_speed, IDLE_MARGIN);
    out->bite_speed = bites ? def->idle_speed : -KPI_UNBOUNDED;
    out->bite_gain = bites ? kpi_max(def->peak_torque / range, KPI_NEGLIGIBLE) : 1;
    if (closed == 0 && drives) {
        // While the clutch is open the governor and the limiter match the next gear's speed.
        const float wanted = out->direction * driveline->motion.shaft_speed * out->ratio;
        out->idle_speed = out->limit_speed = kpi_clamp(wanted, def->idle_speed, def->limit_speed);
    }
}

static void ready_wheel_curve(struct kpi_driveline *driveline,
                              const struct kpi_drive_demand *demand)
{
    const kp_driveline_def *def = &driveline->def;
    struct kpi_source_settings *out = &driveline->settings;
    if (demand->throttle != 0) {
        driveline->gear = demand->throttle < 0 ? -1 : 1;
    }
    const bool reverse = driveline->gear < 0;
    driveline->clutch = 1 - demand->clutch;
    out->direction = (float)driveline->gear;
    out->gain = fabsf(demand->throttle) * driveline->clutch * def->peak_torque;
    out->capacity = reverse ? def->reverse_share * def->peak_torque : KPI_UNBOUNDED;
    out->capacity *= (float)driveline->engaged;
    out->limit_speed = reverse && def->reverse_speed > 0 ? def->reverse_speed : KPI_UNBOUNDED;
    out->top_spin = kpi_min(out->limit_speed, driveline->top_spin);
}

void kpi_driveline_step(struct kpi_driveline *driveline, const struct kpi_drive_demand *demand,
                        float dt)
{
    if (driveline->def.source == KP_SOURCE_ENGINE) {
        ready_engine(driveline, demand, dt);
    } else {
        ready_wheel_curve(driveline, demand);
    }
}

void kpi_driveline_match(struct kpi_driveline *driveline, float spin)
{
    const kp_driveline_def *def = &driveline->def;
    driveline->motion = (struct kpi_source_motion){.shaft_speed = spin};
    driveline->shift_timer = 0;
    if (def->source != KP_SOURCE_ENGINE) {
        return;
    }
    if (def->gearbox == KP_GEARBOX_AUTOMATIC && driveline->gear != 0) {
        driveline->gear =
            spin < 0 ? -1 : best_gear(driveline, 1, &(struct kpi_drive_demand){.road_spin = spin});
    }
    const float speed = (driveline->gear < 0 ? -spin : spin) * overall_ratio(def, driveline->gear);
    driveline->motion.engine_speed = kpi_clamp(speed, def->idle_speed, def->limit_speed);
}

bool kpi_driveline_is_busy(const struct kpi_driveline *driveline)
{
    const kp_driveline_def *def = &driveline->def;
    const bool slowing =
        def->braking_torque > 0 && driveline->motion.engine_speed > def->idle_speed + IDLE_MARGIN;
    return driveline->settings.gain > 0 || driveline->shift_timer > 0 || slowing;
}
