#include "joint/state.h"

#include "joint/store.h"
#include "kingpin/hydro.h"
#include "state/audit.h"
#include "state/tables.h"

// clang-format off
#define KPI_RECORD struct kpi_joint
static const struct kpi_state_member joint_members[] = {
    KPI_STATE("tag", tag), KPI_STATE("hydro.vehicle", hydro.vehicle),
    KPI_AT_MOST("hydro.input", hydro.input, KP_HYDRO_HOST), KPI_STATE("hydro.fades", hydro.fades),
    KPI_STATE("hydro.factor", hydro.factor), KPI_STATE("hydro.rest", hydro.rest),
    KPI_MOTION("hydro.host_input", hydro.host_input), KPI_STATE("hydro.next", hydro.next),
    KPI_STATE("hydro.previous", hydro.previous), KPI_CACHE(hydro.padding),
    KPI_AT_MOST("kind", kind, KP_JOINT_SIX_AXIS), KPI_STATE("flags", flags),
    KPI_INDEX("body", body, "body"), KPI_INDEX("link", link, "link"),
    KPI_AT_MOST("middle", middle, 2), KPI_STATE("anchor", anchor), KPI_STATE("frame", frame),
    KPI_STATE("axis", axis), KPI_STATE("normal", normal), KPI_STATE("cone_angle", cone_angle),
    KPI_STATE("break_force", break_force), KPI_STATE("break_torque", break_torque),
    KPI_MOTION("strained", strained), KPI_CACHE(summary),
    KPI_EACH("coordinates[].axis.size", axes, size, STATE),
    KPI_EACH("coordinates[].axis.mode", axes, mode, STATE),
    KPI_EACH("coordinates[].axis.low", axes, low, STATE),
    KPI_EACH("coordinates[].axis.high", axes, high, STATE),
    KPI_EACH("coordinates[].axis.restitution", axes, restitution, STATE),
    KPI_EACH("coordinates[].axis.rest", axes, rest, STATE),
    KPI_EACH("coordinates[].axis.stiffness", axes, stiffness, STATE),
    KPI_EACH("coordinates[].axis.damping", axes, damping, STATE),
    KPI_EACH("coordinates[].axis.friction", axes, friction, STATE),
    KPI_EACH("coordinates[].axis.motor", axes, motor, STATE),
    KPI_EACH("coordinates[].axis.target", axes, target, MOTION),
    KPI_EACH("coordinates[].axis.max_force", axes, max_force, STATE),
    KPI_EACH("coordinates[].axis.max_speed", axes, max_speed, STATE),
    KPI_EACH("coordinates[].axis.slow_gap", axes, slow_gap, STATE),
    KPI_EACH("coordinates[].force", coordinates, force, MOTION),
    KPI_EACH("coordinates[].angle", coordinates, angle, MOTION),
    KPI_EACH("coordinates[].stop", coordinates, stop, STATE),
    KPI_EACH("window.bins[].linear", window.bins, linear, STATE),
    KPI_EACH("window.bins[].angular", window.bins, angular, STATE),
    KPI_STATE("window.fill", window.fill), KPI_STATE("load.linear", load.linear),
    KPI_STATE("load.angular", load.angular), KPI_STATE("hit.speed", hit.speed),
    KPI_AT_MOST("hit.coordinate", hit.coordinate, KPI_CONE), KPI_AT_MOST("hit.end", hit.end, 1),
};
const struct kpi_record kpi_joint_record = KPI_RECORD_OF(joint_members);
#undef KPI_RECORD
// clang-format on

static kp_result audit_hydros(struct kpi_audit *audit)
{
    const struct kpi_joints *joints = kpi_joints_of(audit->core);
    uint32_t unlisted = 0;
    for (uint32_t i = 0; i < joints->pool.records.count; i++) {
        unlisted += kpi_pool_is_live(&joints->pool, i) &&
                    (kpi_joint_at(joints, i)->flags & KPI_JOINT_HYDRO) != 0;
    }
    for (uint32_t i = joints->first_hydro, last = KPI_NONE; i != KPI_NONE; unlisted--) {
        KPI_REQUIRE(audit,
                    kpi_pool_has(&joints->pool, i) &&
                        (kpi_joint_at(joints, i)->flags & KPI_JOINT_HYDRO) != 0 &&
                        kpi_joint_at(joints, i)->hydro.previous == last,
                    "its list of hydros is broken");
        last = i;
        i = kpi_joint_at(joints, i)->hydro.next;
    }
    KPI_REQUIRE(audit, unlisted == 0, "a hydro is missing from its list");
    return KP_OK;
}

static kp_result audit_joint(struct kpi_audit *audit, void *record)
{
    struct kpi_joint *joint = record;
    const struct kpi_link *link = kpi_link_at(&audit->core->scene, joint->link);
    KPI_REQUIRE(audit,
                link->owner == audit->index && link->body[0] == joint->body[0] &&
                    link->body[1] == joint->body[1],
                "its link is another's");
    KPI_REQUIRE(audit,
                kpi_is_rotation(joint->frame[0]) && kpi_is_rotation(joint->frame[1]) &&
                    kpi_is_within(joint->anchor[0], KPI_FARTHEST) &&
                    kpi_is_within(joint->anchor[1], KPI_FARTHEST),
                "its frames are out of range");
    KPI_REQUIRE(audit, joint->window.fill >= 0 && joint->window.fill <= 1,
                "its load is out of range");
    for (uint32_t i = 0; i < KPI_COORDINATES; i++) {
        kp_joint_axis *axis = &joint->axes[i];
        KPI_REQUIRE(audit,
                    axis->mode <= KP_AXIS_LOCKED && axis->motor <= KP_MOTOR_POSITION &&
                        joint->coordinates[i].stop <= 2,
                    "an axis is out of range");
        axis->size = sizeof *axis;
    }
    kpi_joint_summarize(joint);
    // Only a ball's is ever measured.
    const kp_joint_axis *cone = &joint->axes[KPI_CONE];
    KPI_REQUIRE(audit,
                (cone->mode == KP_AXIS_FREE || joint->kind == KP_JOINT_BALL) &&
                    cone->motor == KP_MOTOR_OFF && cone->stiffness == 0 && cone->damping == 0 &&
                    cone->friction == 0,
                "its cone does not fit its kind");
    return KP_OK;
}

static const struct kpi_store joint_store = {
    KPI_STORE("joint", KPI_FEATURE_JOINTS, struct kpi_joints, pool, POOL, &kpi_joint_record),
    .check = audit_joint, .uses = 1};

const struct kpi_state kpi_joints_state = {&joint_store, 1, .check_world = audit_hydros};
