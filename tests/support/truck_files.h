// Rigs of Rods files in tests: text of the test's own, and the real ones that expected.tsv lists.
#ifndef TESTS_SUPPORT_TRUCK_FILES_H
#define TESTS_SUPPORT_TRUCK_FILES_H

#include "kingpin/truck.h"

struct listed_truck {
    char name[64]; // Such as "stock/b6b0UID-semi.truck".
    uint32_t nodes, wheels, drives;
    double mass; // kg
};

enum {
    MOST_LISTED_TRUCKS = 64
};

// Returns how many there are. Like truck_of_data(), it skips the test if the files are missing.
uint32_t list_real_trucks(struct listed_truck *list);
kp_truck *truck_of_data(const char *name);
kp_truck *truck_of_text(const char *text);
const kp_soft_model *truck_model(const kp_truck *truck);
kp_soft_counts model_counts(const kp_soft_model *model);
kp_node_def model_node(const kp_soft_model *model, uint32_t index);
kp_beam_def model_beam(const kp_soft_model *model, uint32_t index);

#endif
