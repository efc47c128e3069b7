#include "runner/garage.h"

#include "common/sample_tire.h"
#include "runner/cars.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    struct garage_entry entry;
    const struct car_data *data; // Null for the reference car.
} test_cars[] = {
    {{"reference", "1500 kg, with round numbers that are easy to calculate with"}, NULL},
    {{"escort", "Ford Escort, from published data"}, &escort_data},
    {{"bmw", "BMW 320i, from published data"}, &bmw_data},
};

struct garage_entry garage_entry(uint32_t index)
{
    return index < LENGTH(test_cars) ? test_cars[index].entry : (struct garage_entry){NULL, NULL};
}

kp_vehicle garage_add(kp_world *world, const char *name_or_file, kp_pose ground)
{
    for (uint32_t i = 0; i < LENGTH(test_cars); i++) {
        if (strcmp(name_or_file, test_cars[i].entry.name) == 0) {
            const kp_tire_def tire = sample_tire_symmetric();
            return test_cars[i].data != NULL
                       ? add_published_car(world, test_cars[i].data, &tire, ground)
                       : add_reference_car(world, ground);
        }
    }
    give_up("there is no vehicle '%s'; list names them", name_or_file);
}

kp_tire_def garage_read_tire(const char *path, struct warnings *warnings)
{
    size_t length = 0;
    char *text = must_read_file(path, &length);
    const size_t used = strlen(warnings->text);
    kp_tire_def tire = {.size = sizeof tire};
    const kp_result result = kp_tire_def_read(text, length, &tire, warnings->text + used,
                                              (uint32_t)(sizeof warnings->text - used), WHY);
    free(text);
    if (result != KP_OK) {
        give_up("%s: %s", path, last_error.message);
    }
    return tire;
}
