// Points that each want some room, and the search for a plane that keeps a triangle out of it.
#ifndef KPI_GEOMETRY_CLOUD_H
#define KPI_GEOMETRY_CLOUD_H

#include "geometry/convex.h"

#define KPI_CLOUD_POINTS 64U
#define KPI_CLOUD_ROW 8U

struct kpi_cloud {
    uint32_t count; // The lists go on to the end of a row, with copies of a point.
    float x[KPI_CLOUD_POINTS];
    float y[KPI_CLOUD_POINTS];
    float z[KPI_CLOUD_POINTS];
    float rooms[KPI_CLOUD_POINTS]; // m
};

#endif
