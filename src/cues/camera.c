#include "cues/camera.h"

#include "math/functions.h"

#define CAMERA_DEGREE (KPI_PI_F / 180) // rad
#define MOST_CAMERA_ANGLE 1e6F         // rad

// A box that stops short of a wall by this much can be swept away from it again.
#define PIVOT_CLEARANCE 0.1F // m

// Nearer than this to straight up or down, a vehicle has no heading.
#define LEAST_HEADING 1e-3F // rad

static const kp_camera camera_defaults = {
    .size = sizeof(kp_camera),
    .mask = UINT32_MAX,
    .half_size = 0.1F,
    .chase_pivot = {0, 2, 3},
    .chase_distance = 9,
    .chase_pitch = -5.5F * CAMERA_DEGREE,
    .chase_ratio = 0.02F,
    .seat = {0.3F, 1.2F, 0.5F},
    .rear_seat = {0, 2, 2},
    .rear_pitch = -11 * CAMERA_DEGREE,
    .orbit_pivot = {0, 1, 0},
    .orbit_pitch = -15 * CAMERA_DEGREE,
    .orbit_distance = 9,
};

#define CAMERA_OFFSET(member) KPI_FIELD(kp_camera, member, VECTOR, -KPI_LONGEST, KPI_LONGEST, "m")
#define CAMERA_ANGLE(member)                                                                       \
    KPI_FIELD(kp_camera, member, FLOAT, -MOST_CAMERA_ANGLE, MOST_CAMERA_ANGLE, "rad")

static const struct kpi_field camera_fields[] = {
    KPI_FIELD(kp_camera, mode, UNSIGNED, 0, KP_CAMERA_MANUAL, ""),
    KPI_FIELD(kp_camera, rear_view, UNSIGNED, 0, 1, ""),
    KPI_FIELD(kp_camera, up, VECTOR, -KPI_LARGEST, KPI_LARGEST, ""),
    KPI_FIELD(kp_camera, half_size, FLOAT, 1e-3F, 100, "m"),
    CAMERA_OFFSET(chase_pivot),
    KPI_FIELD(kp_camera, chase_distance, FLOAT, 0, KPI_LONGEST, "m"),
    CAMERA_ANGLE(chase_pitch),
    KPI_FIELD(kp_camera, chase_ratio, FLOAT, 0, 1, ""),
    CAMERA_OFFSET(seat),
    CAMERA_OFFSET(rear_seat),
    CAMERA_ANGLE(rear_pitch),
    CAMERA_OFFSET(orbit_pivot),
    CAMERA_ANGLE(orbit_yaw),
    CAMERA_ANGLE(orbit_pitch),
    KPI_FIELD(kp_camera, orbit_distance, FLOAT, 0, KPI_LONGEST, "m"),
    CAMERA_ANGLE(yaw),
    KPI_PADDING(kp_camera),
};

const struct kpi_layout kpi_camera_layout = KPI_LAYOUT(kp_camera, camera_defaults, camera_fields);

// Axes to the left, up and ahead.
static struct kpi_matrix camera_axes(kp_vec3 forward, kp_vec3 up)
{
    return (struct kpi_matrix){kpi_cross(up, forward), up, forward};
}

static struct kpi_matrix turned_axes(const struct kpi_matrix *axes, float yaw, float pitch)
{
    const kp_quat turn = kpi_quat_multiply(kpi_quat_of_turn(kpi_scale(axes->y, yaw)),
                                           kpi_quat_of_turn(kpi_scale(axes->x, -pitch)));
    return camera_axes(kpi_rotate(turn, axes->z), kpi_rotate(turn, axes->y));
}

static kp_camera_view view_from(kp_position position, const struct kpi_matrix *axes)
{
    const struct kpi_matrix picture = {kpi_negate(axes->x), axes->y, kpi_negate(axes->z)};
    return (kp_camera_view){.size = sizeof(kp_camera_view),
                            .pose = {position, kpi_quat_of_matrix(&picture)},
                            .forward = axes->z,
                            .up = axes->y};
}

static kp_camera_view seated_view(const kp_camera *camera, const struct kpi_camera_subject *subject)
{
    const struct kpi_matrix axes = camera_axes(subject->forward, subject->up);
    if (camera->rear_view == 0) {
        return view_from(kpi_displace(subject->origin, kpi_apply(&axes, camera->seat)), &axes);
    }
    const struct kpi_matrix back = turned_axes(&axes, KPI_PI_F, camera->rear_pitch);
    return view_from(kpi_displace(subject->origin, kpi_apply(&axes, camera->rear_seat)), &back);
}

// The pivot itself may lie beyond a wall that the vehicle's nose touches, so the box goes there
// from inside the vehicle first.
static kp_camera_view swept_view(const kp_camera *camera, const struct kpi_camera_subject *subject,
                                 kp_vec3 pivot, const struct kpi_matrix *axes, float distance)
{
    kp_camera_view view = view_from(kpi_displace(subject->origin, pivot), axes);
    const kp_vec3 way = kpi_offset(view.pose.position, subject->center);
    const float length = kpi_length(way);
    if (length > 0) {
        const kp_vec3 direction = kpi_unit(way);
        const kp_pose start = {subject->center, view.pose.rotation};
        const float reached = subject->sweep(subject, camera, &start, direction, length);
        if (reached < length) {
            const float clear = kpi_max(reached - PIVOT_CLEARANCE, 0);
            view.pose.position = kpi_displace(subject->center, kpi_scale(direction, clear));
        }
    }
    view.distance = subject->sweep(subject, camera, &view.pose, kpi_negate(axes->z), distance);
    view.pose.position = kpi_displace(view.pose.position, kpi_scale(axes->z, -view.distance));
    return view;
}

void kpi_camera_update(kp_camera *camera, const struct kpi_camera_subject *subject, double dt,
                       kp_camera_view *out)
{
    const kp_vec3 up =
        kpi_unit_or(camera->up, kpi_unit_or(kpi_negate(subject->gravity), (kp_vec3){0, 1, 0}));
    const struct kpi_matrix level = camera_axes(kpi_perpendicular(up), up);
    const kp_vec3 ahead = kpi_unapply(&level, subject->forward);
    const float half_turn = camera->rear_view != 0 ? KPI_PI_F : 0;
    const float heading = fabsf(ahead.x) + fabsf(ahead.z) > LEAST_HEADING
                              ? (float)kpi_atan2(ahead.x, ahead.z)
                              : camera->yaw - half_turn;
    const float lag = kpi_wrap_angle(camera->yaw - heading - half_turn);
    const double kept = dt > 0 ? kpi_power(camera->chase_ratio, dt) : 1;
    const bool lags = camera->following != 0 && camera->chase_ratio > 0;
    camera->yaw = kpi_wrap_angle(heading + half_turn + (lags ? lag * (float)kept : 0));
    camera->following = 1;

    const struct kpi_matrix headed = turned_axes(&level, heading, 0);
    if (camera->mode == KP_CAMERA_FIRST_PERSON) {
        *out = seated_view(camera, subject);
    } else if (camera->mode == KP_CAMERA_CHASE) {
        const struct kpi_matrix axes = turned_axes(&level, camera->yaw, camera->chase_pitch);
        *out = swept_view(camera, subject, kpi_apply(&headed, camera->chase_pivot), &axes,
                          camera->chase_distance);
    } else {
        const struct kpi_matrix axes = turned_axes(&headed, camera->orbit_yaw, camera->orbit_pitch);
        *out = swept_view(camera, subject, kpi_apply(&headed, camera->orbit_pivot), &axes,
                          camera->orbit_distance);
    }
}
