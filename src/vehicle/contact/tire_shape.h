// A tire's shape: a cylinder whose tread and sidewalls are slightly crowned.
//
//            .--''--.      the tread
//           (        )
//           |        |     a sidewall
//      - - -|- -hub -|- -  the axle
//
// On a true cylinder the point of contact would jump from one shoulder to the other as the wheel
// leans through upright. Here it stays in the middle plane up to 6 degrees of camber, where tire
// models measure their forces, and reaches the shoulder at 17 degrees. The shape is convex, so its
// depth in a surface changes smoothly with its pose, and a spring on that depth makes no energy.
//
// A torus is the same shape without width, grown by the radius of its profile.
#ifndef KPI_VEHICLE_CONTACT_TIRE_SHAPE_H
#define KPI_VEHICLE_CONTACT_TIRE_SHAPE_H

// The slope of the tread beside its middle. A very wide tire has less.
#define KPI_TREAD_CROWN 0.1F

// The slope of a sidewall at its shoulder.
#define KPI_SIDEWALL_CROWN 0.04F

struct kpi_tire_shape {
    float radius;     // m
    float half_width; // m from the middle plane to a shoulder.
    float crown;    // The tread's slope beside its middle. At the shoulder it is three times this.
    float rounding; // m by which all that is grown. A sphere has nothing else.
    float bound;    // m from the hub to its farthest point.
};

#endif
