#include "runner/scenes/wreckage.h"

#include <string.h>

enum {
    MOST_EVENTS = 256
};

void wreckage_start(struct wreckage *wreckage, struct run *run, kp_vehicle vehicle,
                    const char *const *names)
{
    *wreckage = (struct wreckage){.run = run, .vehicle = vehicle, .names = names};
    watch_number(run->telemetry, "deepest_dent_m", "Deepest dent, m", "", &wreckage->deepest_dent);
}

static void tell_of_event(struct wreckage *wreckage, const kp_event *event)
{
    const kp_world *world = wreckage->run->world;
    const char *what = NULL;
    if (event->kind == KP_EVENT_PART_SWINGING) {
        what = part_state(world, event->a).pin_count > 1 ? "hangs by one end" : "is unlatched";
    } else if (event->kind == KP_EVENT_PART_TORN) {
        what = "is torn from its hinge";
        wreckage->torn++;
    } else if (event->kind == KP_EVENT_PART_DETACHED) {
        what = "falls off";
    }
    kp_part parts[MOST_NAMED_PARTS];
    uint32_t count = 0;
    must(kp_body_get_parts(world, vehicle_state(world, wreckage->vehicle).chassis, parts,
                           MOST_NAMED_PARTS, &count, WHY));
    for (uint32_t i = 0; i < count && what != NULL; i++) {
        const size_t used = strlen(wreckage->story);
        if (parts[i] == event->a) {
            snprintf(wreckage->story + used, sizeof wreckage->story - used, "%s %s at %.1f s\n",
                     wreckage->names[i], what, wreckage->run->time);
        }
    }
}

void wreckage_drive(struct wreckage *wreckage, float throttle, float brake, double seconds)
{
    struct run *run = wreckage->run;
    const kp_vehicle_input input = {
        .size = sizeof input, .throttle = throttle, .brake = brake, .steer = wreckage->steer};
    must(kp_vehicle_set_input(run->world, wreckage->vehicle, &input, WHY));
    for (uint64_t step = 0; step == 0 || step < steps_in(seconds, run->dt); step++) {
        kp_event events[MOST_EVENTS];
        uint32_t count = 0;
        run_step(run);
        must(kp_world_get_events(run->world, events, MOST_EVENTS, sizeof *events, &count, WHY));
        for (uint32_t i = 0; i < count; i++) {
            tell_of_event(wreckage, &events[i]);
        }
        wreckage->deepest_dent = damage_state(run->world, wreckage->vehicle).deepest_dent;
    }
}

void wreckage_report(struct wreckage *wreckage)
{
    const kp_damage_state damage = damage_state(wreckage->run->world, wreckage->vehicle);
    report_lines("story", "damage", wreckage->story);
    report_number("crash_dent_m", "deepest dent", damage.deepest_dent, 2, "m");
    report_number("parts_swinging", "parts swinging", damage.swinging, 0, "");
    report_number("parts_detached", "parts detached", damage.detached, 0, "");
    report_number("parts_torn", "of those, torn", wreckage->torn, 0, "");
}
