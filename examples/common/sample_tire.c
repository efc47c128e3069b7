#include "common/sample_tire.h"

kp_tire_def sample_tire_symmetric(void)
{
    return (kp_tire_def){
        .size = sizeof(kp_tire_def),
        .nominal_load = 4850,
        .radius = 0.344F,
        .width = 0.235F,
        .pcx1 = 1.6411F,
        .pdx1 = 1.1739F,
        .pdx2 = -0.16395F,
        .pex1 = 0.46403F,
        .pex2 = 0.25022F,
        .pex3 = 0.067842F,
        .pkx1 = 22.303F,
        .pkx2 = 0.48896F,
        .pkx3 = 0.21253F,
        .rbx1 = 13.276F,
        .rbx2 = -13.778F,
        .rcx1 = 1.2568F,
        .rex1 = 0.65225F,
        .rex2 = -0.24948F,
        .pcy1 = 1.3507F,
        .pdy1 = 1.0489F,
        .pdy2 = -0.18033F,
        .pey1 = -0.0074722F,
        .pey2 = -0.0063208F,
        .pky1 = -21.92F,
        .pky2 = 2.0012F,
        .rby1 = 7.1433F,
        .rby2 = 9.1916F,
        .rcy1 = 1.0719F,
        .rey1 = -0.27572F,
        .rey2 = 0.32802F,
        .rvy4 = 12.12F,
        .rvy5 = 1.9F,
        .rvy6 = -10.704F,
    };
}

kp_tire_def sample_tire(void)
{
    kp_tire_def tire = sample_tire_symmetric();
    tire.pex4 = -3.7604e-5F;
    tire.phx1 = 0.0012297F;
    tire.phx2 = 0.0004318F;
    tire.pvx1 = -8.8098e-6F;
    tire.pvx2 = 1.862e-5F;
    tire.rhx1 = 0.0050722F;
    tire.pey3 = -9.9935F;
    tire.phy1 = 0.0026747F;
    tire.phy2 = 8.9094e-5F;
    tire.pvy1 = 0.037318F;
    tire.pvy2 = -0.010049F;
    tire.rby3 = -0.027856F;
    tire.rhy1 = 5.7448e-6F;
    tire.rhy2 = -3.1368e-5F;
    tire.rvy1 = -0.027825F;
    tire.rvy2 = 0.053604F;
    return tire;
}

void tire_set_friction(kp_tire_def *tire, double friction)
{
    // The shifts of the force shrink and grow with the peak, so that no friction gives no force.
    const float scale_x = tire->pdx1 > 0 ? (float)friction / tire->pdx1 : 0;
    const float scale_y = tire->pdy1 > 0 ? (float)friction / tire->pdy1 : 0;
    tire->pvx1 *= scale_x;
    tire->pvx2 *= scale_x;
    tire->pvy1 *= scale_y;
    tire->pvy2 *= scale_y;
    tire->pvy3 *= scale_y;
    tire->pvy4 *= scale_y;
    tire->pdx1 = tire->pdy1 = (float)friction;
    tire->pdx2 = tire->pdy2 = 0;
}
