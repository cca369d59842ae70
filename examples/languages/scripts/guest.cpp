#include <troupe.hpp>

void on_start() {
    troupe::Tags::add("book", "C++");
}
