// The haul; then the hotrod drives off across the yard, and into a wall.
#include "runner/scenes.h"
#include "runner/scenes/haul.h"
#include "runner/scenes/wreckage.h"

#define WALL_AT 22.0        // m along x
#define AIM_AT 162.0        // m along z, as far again beyond the wall
#define CRASH_SPEED 11.0    // m/s
#define LONGEST_DASH 15.0   // s
#define CRASH_DURATION 10.0 // s, roughly

// They lie on the hotrod's own boxes.
static const struct panel {
    kp_vec3 center; // m
    kp_vec3 half;   // m
    kp_vec3 pin;    // m
    kp_vec3 axis;   // A quarter turn about this takes Z to the pin.
    double open;    // deg
} panels[] = {
    {{0, 0.5F, 2.07F}, {0.8F, 0.08F, 0.06F}, {0.75F, 0.5F, 2.07F}, {0, 0, 1}, 35},
    {{0, 0.88F, 1.16F}, {0.7F, 0.02F, 0.83F}, {0, 0.88F, 0.33F}, {0, 1, 0}, -60},
    {{0.78F, 0.62F, -0.3F}, {0.02F, 0.22F, 0.5F}, {0.76F, 0.62F, 0.2F}, {-1, 0, 0}, -70},
    {{-0.78F, 0.62F, -0.3F}, {0.02F, 0.22F, 0.5F}, {-0.76F, 0.62F, 0.2F}, {-1, 0, 0}, 70},
};
static const char *const panel_names[] = {"The bumper", "The hood", "The left door",
                                          "The right door"};

static void fit_panel(kp_world *world, kp_body chassis, const struct panel *panel)
{
    kp_shape_def box = box_of(panel->half.x, panel->half.y, panel->half.z);
    box.position = panel->center;
    kp_shape shape = 0;
    must(kp_shape_create(world, chassis, &box, NULL, &shape, WHY));
    const kp_quat axes = turn_about(panel->axis, PI / 2);
    const float open = (float)(panel->open * DEGREE);
    const kp_vec3 mirrored = {-panel->pin.x, panel->pin.y, panel->pin.z};
    const kp_mount ends[] = {{sizeof(kp_mount), panel->pin, axes, open, 0},
                             {sizeof(kp_mount), mirrored, axes, -open, 0}};
    kp_part part = 0;
    must(kp_part_create(world, NULL, &shape, 1, ends, panel == panels ? 2 : 1, sizeof *ends, &part,
                        NULL, 0, WHY));
}

static void dash_at_wall(struct wreckage *wreckage)
{
    const struct run *run = wreckage->run;
    const double end = run->time + LONGEST_DASH;
    while (wreckage->deepest_dent == 0 && run->time < end) {
        const kp_pose pose = chassis_state(run->world, wreckage->vehicle).pose;
        kp_vec3 aim;
        kp_pose_to_local(&pose, &(kp_position){2 * WALL_AT, 0, AIM_AT}, &aim);
        wreckage->steer = (float)limited(-2 * kp_atan2(aim.x, aim.z), 1);
        const double lack = CRASH_SPEED - vehicle_state(run->world, wreckage->vehicle).speed;
        wreckage_drive(wreckage, lack > 0 ? 0.25F : 0, 0, 0);
    }
    wreckage->steer = 0;
    wreckage_drive(wreckage, 0, 1, 1.5);
    wreckage_drive(wreckage, -1, 0, 1.5);
    wreckage_drive(wreckage, 0, 1, 2);
}

static void play(struct run *run)
{
    struct haul haul;
    struct wreckage wreckage;
    haul_build(&haul, run);
    add_shape(run->world, add_body(run->world, KP_BODY_STATIC, pose_at(WALL_AT + 0.5, 1, 160)),
              box_of(0.5F, 1, 20));
    for (uint32_t i = 0; i < LENGTH(panels); i++) {
        fit_panel(run->world, vehicle_state(run->world, haul.hotrod).chassis, &panels[i]);
    }
    wreckage_start(&wreckage, run, haul.hotrod, panel_names);
    run->duration = HAUL_DURATION + CRASH_DURATION;
    haul_play(&haul);
    portrait_take(run_portraits(run), run->world, haul.hotrod, "The hotrod, off the trailer",
                  panel_names);
    dash_at_wall(&wreckage);
    portrait_take(run_portraits(run), run->world, haul.hotrod, "After the wall", panel_names);

    run_finish(run);
    haul_report(&haul);
    report_say("\nThe hotrod drives off across the yard, hits a wall and backs away.");
    wreckage_report(&wreckage);
}

const struct scene showcase_scene = {
    "showcase", "The tow truck hauls the hotrod, which drives off and crashes", play};
