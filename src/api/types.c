// Versions, and arithmetic that needs no world.
#include "base/fields.h"
#include "math/functions.h"

#define LEAST_FACING_SINE 1e-4F

enum {
    SIMULATION_VERSION = 3
};

uint32_t kp_version(void)
{
    return KP_VERSION;
}

uint32_t kp_simulation_version(void)
{
    return SIMULATION_VERSION;
}

kp_result kp_quat_from_axis_angle(const kp_vec3 *axis, float angle, kp_quat *out, kp_error *error)
{
    KPI_NEED(axis, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_check_direction("axis", axis, error));
    KPI_TRY(kpi_check_range("angle", angle, -1e9F, 1e9F, "rad", error));
    const kp_vec3 part = kpi_scale(kpi_unit(*axis), (float)kp_sin(0.5 * angle));
    *out = (kp_quat){part.x, part.y, part.z, (float)kp_cos(0.5 * angle)};
    return KP_OK;
}

kp_result kp_quat_from_directions(const kp_vec3 *forward, const kp_vec3 *up, kp_quat *out,
                                  kp_error *error)
{
    const kp_vec3 roof = up != NULL ? *up : KPI_UNIT_MATRIX.y;
    KPI_NEED(out, error);
    KPI_TRY(kpi_check_vector("forward", forward, KPI_LARGEST, "", error));
    KPI_TRY(kpi_check_vector("up", &roof, KPI_LARGEST, "", error));
    const kp_vec3 nose = kpi_unit_or(*forward, KPI_ZERO);
    const kp_vec3 across = kpi_cross(kpi_unit_or(roof, KPI_ZERO), nose);
    if (kpi_length(across) < LEAST_FACING_SINE) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "forward or up is zero, or they are parallel");
    }
    const kp_vec3 left = kpi_unit(kpi_flatten(across, nose));
    *out = kpi_quat_of_matrix(&(struct kpi_matrix){left, kpi_cross(nose, left), nose});
    return KP_OK;
}

void kp_quat_multiply(const kp_quat *second, const kp_quat *first, kp_quat *out)
{
    if (second != NULL && first != NULL && out != NULL) {
        *out = kpi_quat_multiply(*second, *first);
    }
}

void kp_quat_rotate(const kp_quat *rotation, const kp_vec3 *vector, kp_vec3 *out)
{
    if (rotation != NULL && vector != NULL && out != NULL) {
        *out = kpi_rotate(*rotation, *vector);
    }
}

void kp_pose_to_world(const kp_pose *pose, const kp_vec3 *local, kp_position *out)
{
    if (pose != NULL && local != NULL && out != NULL) {
        *out = kpi_displace(pose->position, kpi_rotate(pose->rotation, *local));
    }
}

void kp_pose_to_local(const kp_pose *pose, const kp_position *point, kp_vec3 *out)
{
    if (pose != NULL && point != NULL && out != NULL) {
        *out = kpi_unrotate(pose->rotation, kpi_offset(*point, pose->position));
    }
}

double kp_sin(double angle)
{
    double sine;
    double cosine;
    kpi_sin_cos(angle, &sine, &cosine);
    return sine;
}

double kp_cos(double angle)
{
    double sine;
    double cosine;
    kpi_sin_cos(angle, &sine, &cosine);
    return cosine;
}

double kp_atan2(double y, double x)
{
    return kpi_atan2(y, x);
}
