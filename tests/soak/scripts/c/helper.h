#include <stdio.h>
#include <stdlib.h>

static const char* const helper_edition = "edition 0.";

/* Valid until the next. */
static const char* word(void) {
    static char text[32];
    snprintf(text, sizeof text, "word-%d", rand());
    return text;
}
