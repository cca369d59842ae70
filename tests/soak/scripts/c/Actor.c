#include "helper.h"

#include <troupe.h>

const char* property_schema = "{\"hat\": {\"type\": \"entity\"},"
                              " \"fails\": {\"type\": \"boolean\", \"default\": false}}";

static int sightings;

static void strike(TroupeValue arguments, void* data) {
    const char* spark =
        troupe_entity_spawn(troupe_map(troupe_string("name"), troupe_string(word())));
    troupe_entity_destroy_after(spark, 0.2);
    troupe_events_emit("spark", troupe_list(troupe_string(spark), troupe_string(word())));
}

static void see(TroupeValue arguments, void* data) {
    ++sightings;
}

void on_start(void) {
    troupe_timer_every(0.4, strike, NULL, TROUPE_NO_INTEGER);
    troupe_timer_after(1e9, strike, NULL);
    troupe_events_on(word(), strike, NULL);
    troupe_events_on("spark", see, NULL);

    if (troupe_as_boolean(troupe_property("fails"))) {
        troupe_tags_add("nobody-at-all", "lost");
    }
}

void on_trigger_enter(const char* other) {
    ++sightings;
}

void on_edition(void) {
    printf("edition 0.%s\n", helper_edition);
}

void on_collect(void) {
    puts("0");
}
