#include <troupe/ecs/filter.hpp>

namespace troupe {

Filter& Filter::any_of(std::span<const Type* const> types) {
    bool continues = false;
    for (const Type* type : types) {
        add({type, Term::Role::any_of, Term::Use::none, continues});
        continues = true;
    }
    return *this;
}

Filter& Filter::add(Term term) {
    terms_.push_back(term);
    return *this;
}

} // namespace troupe
