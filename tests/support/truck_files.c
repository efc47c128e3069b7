#include "support/truck_files.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t list_real_trucks(struct listed_truck *list)
{
    const struct data_file table = data_read_or_skip("trucks/expected.tsv");
    uint32_t count = 0;
    for (char *row = strchr(table.text, '\n');
         row != NULL && strchr(row, '\t') != NULL && count < MOST_LISTED_TRUCKS;
         row = strchr(row, '\n')) {
        struct listed_truck *truck = &list[count++];
        const int length = (int)strcspn(++row, "\t");
        snprintf(truck->name, sizeof truck->name, "%.*s", length, row);
        truck->nodes = (uint32_t)strtoul(row + length, &row, 10);
        truck->wheels = (uint32_t)strtoul(row, &row, 10);
        truck->mass = strtod(row, &row);
        truck->drives = (uint32_t)strtoul(row, &row, 10);
    }
    free(table.text);
    assert_above(count, 0);
    return count;
}

kp_truck *truck_of_text(const char *text)
{
    kp_truck *truck = NULL;
    assert_ok(kp_truck_read(text, strlen(text), NULL, NULL, NULL, &truck, ERR));
    return truck;
}

kp_truck *truck_of_data(const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "trucks/%s", name);
    const struct data_file file = data_read_or_skip(path);
    kp_truck *truck = truck_of_text(file.text);
    free(file.text);
    return truck;
}

const kp_soft_model *truck_model(const kp_truck *truck)
{
    const kp_soft_model *model = NULL;
    assert_ok(kp_truck_get_model(truck, &model, ERR));
    return model;
}

kp_soft_counts model_counts(const kp_soft_model *model)
{
    kp_soft_counts counts;
    kp_soft_counts_init(&counts, sizeof counts);
    assert_ok(kp_soft_model_get_counts(model, &counts, ERR));
    return counts;
}

kp_node_def model_node(const kp_soft_model *model, uint32_t index)
{
    kp_node_def node;
    assert_ok(kp_soft_model_get_nodes(model, index, 1, &node, sizeof node, ERR));
    return node;
}

kp_beam_def model_beam(const kp_soft_model *model, uint32_t index)
{
    kp_beam_def beam;
    assert_ok(kp_soft_model_get_beams(model, index, 1, &beam, sizeof beam, ERR));
    return beam;
}
