#include <stdio.h>
#include <troupe.h>

const char* property_schema = "{\"radius\": {\"type\": \"number\", \"default\": 2}}";

static double radius;

void on_start(void) {
    radius = troupe_as_number(troupe_property("radius"));
}

void on_update(void) {
    TroupeList near = troupe_world_find_in_radius(troupe_transform3d_get_position(NULL), radius);

    for (size_t i = 0; i < near.count; ++i) {
        if (troupe_tags_has(near.items[i], "fragile")) {
            printf("%s catches %s\n", troupe_entity_id(), near.items[i]);
            troupe_events_emit("blast", troupe_list(troupe_string(near.items[i])));
            troupe_entity_destroy(NULL);
            return;
        }
    }
}
