#include "support/tire_curve.h"

#include <math.h>

static double magic_formula(double stiffness, double c, double d, double e, double x)
{
    const double bx = stiffness / (c * d) * x;
    return d * sin(c * atan(bx - fmin(e, 1) * (bx - atan(bx))));
}

double tire_pure_force_x(const kp_tire_def *tire, double load, double slip_ratio)
{
    const double d = load / tire->nominal_load - 1;
    const double x = slip_ratio + tire->phx1 + tire->phx2 * d;
    const double stiffness = load * (tire->pkx1 + tire->pkx2 * d) * exp(tire->pkx3 * d);
    const double e =
        (tire->pex1 + tire->pex2 * d + tire->pex3 * d * d) * (1 - tire->pex4 * copysign(1, x));
    return magic_formula(stiffness, tire->pcx1, (tire->pdx1 + tire->pdx2 * d) * load, e, x) +
           (tire->pvx1 + tire->pvx2 * d) * load;
}

double tire_pure_force_y(const kp_tire_def *tire, double load, double slip)
{
    const double nominal = tire->nominal_load;
    const double d = load / nominal - 1;
    const double y = slip + tire->phy1 + tire->phy2 * d;
    const double stiffness = tire->pky1 * nominal * sin(2 * atan(load / (tire->pky2 * nominal)));
    const double e = (tire->pey1 + tire->pey2 * d) * (1 - tire->pey3 * copysign(1, y));
    return magic_formula(stiffness, tire->pcy1, (tire->pdy1 + tire->pdy2 * d) * load, e, y) +
           (tire->pvy1 + tire->pvy2 * d) * load;
}
