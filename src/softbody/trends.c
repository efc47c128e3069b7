// A jointed body's copy has no wheels and no load, so the real one ends each step at another speed.
// That would be a gap that opens and closes in every step, and a trailer that never
// sleeps. So the difference is learned, as a steady acceleration that the copy gets from then on.
#include "softbody/joints.h"

// More than any tire or load gives for long. A blow is not a trend.
#define STEEPEST_TREND 30.0F // m/s^2 or rad/s^2

void kpi_trend_apply(const struct kpi_group *group, struct kpi_partner *partner)
{
    const struct kpi_trend *trend =
        kpi_keyed_find(&group->step->softs->store->trends, partner->body);
    if (trend != NULL && partner->mobility > 0 &&
        kpi_pool_holds(&group->step->scene->bodies, trend->body)) {
        partner->acceleration =
            kpi_add(partner->acceleration, kpi_rotate(partner->rotation, trend->linear));
        partner->spin_up = kpi_rotate(partner->rotation, trend->angular);
    }
}

// Where brakes hold the rigid body, its copy acts on the soft one as a damper of its mass over the
// step, and learning adds an integral. That is stable while the share learned in one step is below
// the rigid bodies' share of all the mass.
void kpi_trends_foretell(const struct kpi_group *group)
{
    struct kpi_soft_scratch *scratch = &group->step->softs->scratch;
    for (uint32_t i = 0; i < group->partner_count; i++) {
        const struct kpi_partner *partner = &group->partners[i];
        struct kpi_forecast *forecast = partner->rig_mass > 0 && partner->mobility > 0
                                            ? kpi_scratch_push(&scratch->room, &scratch->forecasts)
                                            : NULL;
        if (forecast != NULL) {
            *forecast = (struct kpi_forecast){
                partner->body, partner->rig_mass / (2 * (partner->rig_mass + partner->soft_mass)),
                partner->linear, partner->angular};
        }
    }
}

static kp_vec3 within_steepest(kp_vec3 acceleration)
{
    const float size = kpi_length(acceleration);
    return size < KPI_LARGEST ? kpi_flush_vector(kpi_scale(
                                    acceleration, STEEPEST_TREND / kpi_max(size, STEEPEST_TREND)))
                              : KPI_ZERO;
}

static kp_vec3 learn_trend(kp_vec3 trend, kp_quat rotation, kp_vec3 error, float gain)
{
    return within_steepest(
        kpi_add_scaled(trend, within_steepest(kpi_unrotate(rotation, error)), gain));
}

// A sleeper keeps its trend for when it wakes.
static void drop_unused_trends(const struct kpi_soft_step *step)
{
    struct kpi_array *array = &step->softs->store->trends;
    struct kpi_trend *trends = array->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < array->count; i++) {
        if (kpi_pool_holds(&step->scene->bodies, trends[i].body) &&
            (kept == 0 || trends[i].key > trends[kept - 1].key) &&
            (trends[i].used != 0 ||
             !kpi_body_is_awake(step->scene, kpi_handle_index(trends[i].body)))) {
            trends[kept] = trends[i];
            trends[kept++].used = 0;
        }
    }
    array->count = kept;
}

void kpi_trends_learn(const struct kpi_soft_step *step)
{
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    for (uint32_t i = 0; i < scratch->forecasts.count; i++) {
        const struct kpi_forecast *forecast = kpi_array_at(&scratch->forecasts, i);
        const struct kpi_body *body = kpi_body_at(step->scene, forecast->body);
        const uint64_t handle = kpi_pool_handle(&step->scene->bodies, forecast->body);
        struct kpi_trend *trend =
            kpi_keyed_ensure(&scratch->room, &step->softs->store->trends, forecast->body);
        if (trend == NULL) {
            continue;
        }
        if (trend->body != handle) {
            *trend = (struct kpi_trend){.key = forecast->body, .body = handle};
        }
        trend->used = 1;
        if (kpi_body_is_awake(step->scene, forecast->body)) {
            const kp_vec3 linear = kpi_scale(kpi_sub(body->linear, forecast->linear), 1 / step->dt);
            const kp_vec3 angular =
                kpi_scale(kpi_sub(body->angular, forecast->angular), 1 / step->dt);
            trend->linear = learn_trend(trend->linear, body->rotation, linear, forecast->gain);
            trend->angular = learn_trend(trend->angular, body->rotation, angular, forecast->gain);
        }
    }
    scratch->forecasts.count = 0;
    drop_unused_trends(step);
}
