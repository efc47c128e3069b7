// Draws lines, triangles and whole solids into the caller's arrays.
#ifndef KPI_GEOMETRY_PEN_H
#define KPI_GEOMETRY_PEN_H

#include "geometry/solid.h"
#include "kingpin/draw.h"

// The counts go on once an array is full.
struct kpi_pen {
    kp_draw_line *lines;
    kp_draw_triangle *triangles;
    uint32_t line_capacity;
    uint32_t triangle_capacity;
    uint32_t line_count;
    uint32_t triangle_count;
    float range;    // m along each axis.
    uint32_t color; // 0xRRGGBB
    uint32_t kind;  // A KP_DRAW_ flag.
    bool outlines;  // Whether solids get lines.
    bool faces;     // Whether they get triangles.
};

// What lies wholly out of range is left out.
void kpi_pen_line(struct kpi_pen *pen, kp_vec3 from, kp_vec3 to);

// Only if the pen draws faces.
void kpi_pen_face(struct kpi_pen *pen, kp_vec3 a, kp_vec3 b, kp_vec3 c);

// Three lines along the axes: red, green and blue.
void kpi_pen_frame(struct kpi_pen *pen, kp_vec3 point, kp_quat rotation, float length);

void kpi_pen_solid(struct kpi_pen *pen, const struct kpi_solid *solid);

#endif
