// The vehicles' stages of a step. Their turns within a substep are in assembly/substep.c.
#ifndef KPI_VEHICLE_STEP_H
#define KPI_VEHICLE_STEP_H

#include "world/stage.h"

// For the bodies of one wake pass: runs the drivers, casts the wheels and wakes what they may
// touch.
void kpi_vehicles_drive(struct kpi_step *step);

// Puts each vehicle in one island with what its wheels may touch.
void kpi_vehicles_join_islands(struct kpi_step *step);

// Raises the events of wheels that struck something.
void kpi_vehicles_report(struct kpi_step *step);

#endif
