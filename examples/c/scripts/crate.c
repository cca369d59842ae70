#include <stdio.h>
#include <string.h>
#include <troupe.h>

static void on_blast(TroupeValue arguments, void* data) {
    const char* victim = troupe_as_string(troupe_at(arguments, 0));

    if (strcmp(victim, troupe_entity_id()) == 0) {
        printf("%s is %s\n", victim, (const char*)data);
        troupe_entity_destroy(NULL);
    }
}

void on_start(void) {
    troupe_events_on("blast", on_blast, "gone");
}

void on_update(double dt) {
    TroupeVector3 at = troupe_transform3d_get_position(NULL);
    troupe_transform3d_set_position(NULL, at.x - 4 * dt, at.y, at.z);
}
