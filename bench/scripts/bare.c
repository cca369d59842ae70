/* The bare native function, for the runtimes that have none of their own to call. */

double bare_larger(double first, double second) {
    return first > second ? first : second;
}

/* As JNI calls `static native double larger(double, double)` of the class Call. */
/* NOLINTNEXTLINE(readability-identifier-naming): JNI chooses the name. */
double Java_Call_larger(void* environment, void* type, double first, double second) {
    (void)environment;
    (void)type;
    return first > second ? first : second;
}
