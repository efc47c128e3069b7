#include "joint/load.h"

void kpi_load_add(struct kpi_load_window *window, struct kpi_wrench impulse, float h)
{
    const float span = h * (KPI_LOAD_BINS / KPI_LOAD_TIME); // In bins.
    float left = 1;                                         // Of the impulse.
    while (window->fill + left * span >= 1) {
        const float share = (1 - window->fill) / span;
        window->bins[0] = kpi_wrench_add(window->bins[0], impulse, share);
        for (uint32_t i = KPI_LOAD_BINS; i > 0; i--) {
            window->bins[i] = window->bins[i - 1];
        }
        window->bins[0] = (struct kpi_wrench){KPI_ZERO, KPI_ZERO};
        window->fill = 0;
        left = kpi_max(left - share, 0);
    }
    window->bins[0] = kpi_wrench_add(window->bins[0], impulse, left);
    window->fill += left * span;
}

struct kpi_wrench kpi_load_mean(const struct kpi_load_window *window)
{
    struct kpi_wrench mean = {KPI_ZERO, KPI_ZERO};
    for (uint32_t i = 0; i <= KPI_LOAD_BINS; i++) {
        const float share = i < KPI_LOAD_BINS ? 1 : 1 - window->fill;
        mean = kpi_wrench_add(mean, window->bins[i], share / KPI_LOAD_TIME);
    }
    return mean;
}

static float share_within_limit(kp_vec3 mean, kp_vec3 impulse, float limit)
{
    const float load = kpi_length(mean);
    if (limit == 0 || !(load > limit)) {
        return 1;
    }
    const float added = kpi_length(impulse) / KPI_LOAD_TIME;
    const float excess = load - limit;
    return excess < added ? kpi_min(1 - excess / added, 1 - FLT_EPSILON) : 0;
}

float kpi_load_bearable(const struct kpi_load_window *window, struct kpi_wrench impulse, float h,
                        float force_limit, float torque_limit)
{
    struct kpi_load_window next = *window;
    kpi_load_add(&next, impulse, h);
    const struct kpi_wrench mean = kpi_load_mean(&next);
    return kpi_min(share_within_limit(mean.linear, impulse.linear, force_limit),
                   share_within_limit(mean.angular, impulse.angular, torque_limit));
}
