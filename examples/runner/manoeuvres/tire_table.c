// The sample tire's steady forces, against PAC2002 worked out in double.
#include "runner/manoeuvres.h"

void measure_tire_table(const struct trial *trial)
{
    static const struct {
        float load, slip_ratio, slip_angle;
        double force_x, force_y;
    } table[] = {
        {4850, 0.05F, 0, 4260.7, 70.5},          {4850, -0.15F, 0, -5693.3, -161.7},
        {4850, -1, 0, -4085.9, -47.0},           {4850, 0, 0.05F, 98.6, -3419.9},
        {2500, 0, -0.15F, 21.1, 2935.1},         {7000, 0.1F, 0.1F, 5242.4, -5339.9},
        {2500, -0.05F, 0.03F, -1850.3, -1437.4},
    };
    const kp_tire_def tire = sample_tire();
    for (uint32_t i = 0; i < LENGTH(table); i++) {
        kp_tire_sample sample = {.size = sizeof sample,
                                 .load = table[i].load,
                                 .slip_ratio = table[i].slip_ratio,
                                 .slip_angle = table[i].slip_angle};
        must(kp_tire_evaluate(&tire, &sample, WHY));
        char what[96];
        snprintf(what, sizeof what, "Fx at load %g, slip %g, angle %g, N", sample.load,
                 sample.slip_ratio, sample.slip_angle);
        expect_within(trial, what, sample.force_x, table[i].force_x, 1);
        what[1] = 'y';
        expect_within(trial, what, sample.force_y, table[i].force_y, 1);
    }
}
