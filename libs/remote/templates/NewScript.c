#include <stdio.h>
#include <troupe.h>

const char property_schema[] = "{\"speed\": {\"type\": \"number\", \"default\": 1}}";

void on_start(void) {
    const double speed = troupe_as_number(troupe_property("speed"));
    printf("%s has started, at speed %g\n", troupe_entity_id(), speed);
}

/* `dt` is the frame's length, in seconds. */
void on_update(double dt) {
    (void)dt;
}
