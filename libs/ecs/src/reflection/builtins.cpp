#include <troupe/ecs/builtins.hpp>
#include <troupe/ecs/type_of.hpp>

namespace troupe {

void describe(Reflect<ChildOf>& type) {
    type.name("troupe.ChildOf").help("Links an entity to its parent.").exclusive().cascade();
}

void describe(Reflect<Disabled>& type) {
    type.name("troupe.Disabled").help("Hides an entity and its descendants from queries.");
}

void describe(Reflect<Name>& type) {
    type.name("troupe.Name").help("A label for people.").scalar(&Name::text);
}

void describe(Reflect<Metadata>& type) {
    type.name("troupe.Metadata").help("Free-form data, by key.").scalar(&Metadata::members);
}

} // namespace troupe
