#include <troupe/ecs/filter.hpp>

namespace troupe {

Filter& Filter::any_of(std::span<const Type* const> types) {
    bool continues = false;
    for (const Type* type : types) {
        add({type, QueryTerm::Role::any_of, QueryTerm::Use::none, continues});
        continues = true;
    }
    return *this;
}

Filter& Filter::add(QueryTerm term) {
    terms_.push_back(term);
    return *this;
}

} // namespace troupe
