#include <troupe.h>

void on_start(void) {
    troupe_tags_add("book", "C");
}
