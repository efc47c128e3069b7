#include "runner/duel.h"

#define TOWING_SPEED 6.0F   // m/s
#define RAMMING_SPEED 14.0F // m/s
#define HITCH_STRENGTH 4e4F // N
#define TWITCH 0.2          // s between a player's corrections.

enum {
    MOST_EVENTS = 256
};

static kp_vehicle add_preset(kp_world *world, uint32_t preset, kp_pose pose)
{
    kp_vehicle vehicle = 0;
    must(kp_preset_spawn(world, preset, &pose, &vehicle, WHY));
    return vehicle;
}

static void report_hits_of(kp_world *world, kp_vehicle vehicle)
{
    kp_shape shapes[64];
    uint32_t count = 0;
    must(kp_body_get_shapes(world, vehicle_state(world, vehicle).chassis, shapes, LENGTH(shapes),
                            &count, WHY));
    for (uint32_t i = 0; i < count; i++) {
        kp_shape_def def = {.size = sizeof def};
        must(kp_shape_get_def(world, shapes[i], &def, WHY));
        def.flags |= KP_SHAPE_EVENTS;
        must(kp_shape_set_def(world, shapes[i], &def, WHY));
    }
}

struct duel duel_build(kp_world *world)
{
    struct duel duel = {0};
    add_plane(world, turn_about(AXIS_Y, 0), 0);
    kp_pose start = pose_at(-30, 0, 8);
    start.rotation = turn_about(AXIS_Y, 90 * DEGREE);
    duel.cars[0] = add_preset(world, KP_PRESET_TOW_TRUCK, pose_at(0, 0, 0));
    duel.cars[1] = add_preset(world, KP_PRESET_HOTROD, start);
    duel.trailer = add_preset(world, KP_PRESET_CAR_TRAILER, pose_at(0, 0, -8));
    report_hits_of(world, duel.cars[1]);

    kp_hitch_def hitch;
    kp_hitch_def_init(&hitch, sizeof hitch);
    hitch.tower = duel.cars[0];
    hitch.trailer = duel.trailer;
    must(kp_hitch_def_fit(world, &hitch, WHY));
    hitch.flags |= KP_HITCH_LINE_UP;
    hitch.break_force = HITCH_STRENGTH;
    must(kp_hitch_create(world, &hitch, &duel.hitch, WHY));
    must(kp_vehicle_set_speed(world, duel.cars[0], TOWING_SPEED, WHY));
    must(kp_vehicle_set_speed(world, duel.trailer, TOWING_SPEED, WHY));
    must(kp_vehicle_set_speed(world, duel.cars[1], RAMMING_SPEED, WHY));
    return duel;
}

struct pad duel_pad(uint32_t player, uint32_t step, double dt)
{
    const double time = step * dt;
    const uint32_t twitches = (uint32_t)(time / TWITCH);
    const bool new_second = step > 0 && (uint32_t)time != (uint32_t)(time - dt);
    return (struct pad){.throttle = (int8_t)(time > 4 ? 0 : 25 + 10 * kp_sin(twitches + player)),
                        .steer = (int8_t)(6 * kp_sin(2.5 * twitches + 2 * player)),
                        .brakes = time > 4,
                        .drops_crate = player == 0 && new_second};
}

static void drop_crate(kp_world *world, kp_vehicle truck)
{
    const kp_pose chassis = chassis_state(world, truck).pose;
    kp_pose pose = chassis;
    kp_pose_to_world(&chassis, &(kp_vec3){-2.5F, 1, 0}, &pose.position);
    kp_shape_def crate = box_of(0.4F, 0.4F, 0.4F);
    crate.density = 80;
    add_shape(world, add_body(world, KP_BODY_DYNAMIC, pose), crate);
}

void duel_obey(kp_world *world, struct duel *duel, const struct pad *pads)
{
    static kp_event events[MOST_EVENTS];
    uint32_t count = 0;
    must(kp_world_get_events(world, events, MOST_EVENTS, sizeof events[0], &count, WHY));
    for (uint32_t i = 0; i < count; i++) {
        duel->hits += events[i].kind == KP_EVENT_HIT;
    }
    for (uint32_t player = 0; player < 2; player++) {
        const kp_vehicle_input input = {.size = sizeof input,
                                        .throttle = (float)pads[player].throttle / 100,
                                        .steer = (float)pads[player].steer / 100,
                                        .brake = pads[player].brakes};
        must(kp_vehicle_set_input(world, duel->cars[player], &input, WHY));
        if (pads[player].drops_crate) {
            drop_crate(world, duel->cars[player]);
            duel->crates++;
        }
    }
}
