#include "loading/component_catalog.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/space.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

TransformDomain required_domain_of(const World& world, const Type& type) {
    for (const Type* required : all_required_by(world, type)) {
        if (const TransformDomain domain = domain_of_type(*required);
            domain != TransformDomain::none) {
            return domain;
        }
    }
    return TransformDomain::none;
}

} // namespace

std::vector<const Type*> all_required_by(const World& world, const Type& type) {
    std::vector<const Type*> reached = world.requirements(type);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Type* required : world.requirements(*reached[next])) {
            if (std::ranges::find(reached, required) == reached.end()) {
                reached.push_back(required);
            }
        }
    }
    return reached;
}

bool is_authorable(const Type& type) {
    const Description& description = type.description();
    return !description.name.empty() && !description.internal &&
           !description.name.starts_with("troupe.") && type.storage != Storage::relationship &&
           type.construct != nullptr;
}

std::vector<const Type*> authorable_types(const World& world) {
    std::vector<const Type*> types = world.types();
    std::erase_if(types, [](const Type* type) { return !is_authorable(*type); });
    std::ranges::sort(types, {}, &Type::name);
    return types;
}

std::string suggest_component(const World& world, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Type* type : authorable_types(world)) {
        names.push_back(type->name());
    }

    const std::string hint = did_you_mean(name, names);
    return hint.empty() ? "declare it under \"components\" in the project file; one that a script "
                          "defines is unknown until that script has run"
                        : hint;
}

std::string_view scheme_of(FieldHint hint) {
    switch (hint) {
    case FieldHint::asset:
        return "asset://";
    case FieldHint::script:
        return "script://";
    case FieldHint::prefab:
        return "prefab://";
    case FieldHint::scene:
        return "scene://";
    default:
        return {};
    }
}

const Type& transform_type(TransformDomain domain) {
    if (domain == TransformDomain::isometric) {
        return type_of<IsoTransform>();
    }
    return domain == TransformDomain::two_d ? type_of<Transform2D>() : type_of<Transform3D>();
}

TransformDomain domain_of_type(const Type& type) {
    for (const TransformDomain domain :
         {TransformDomain::isometric, TransformDomain::two_d, TransformDomain::three_d}) {
        if (type.name() == to_string(domain)) {
            return domain;
        }
    }
    return TransformDomain::none;
}

const ComponentCatalog::Entry* ComponentCatalog::look_up(const World& world,
                                                         std::string_view name) {
    if (const auto known = entries_.find(name); known != entries_.end()) {
        return &known->second;
    }

    const Type* type = world.find_type(name);
    if (type == nullptr || !is_authorable(*type)) {
        return nullptr;
    }

    Entry& entry = entries_[type->name()];
    entry = {type->name(), type, domain_of_type(*type), required_domain_of(world, *type)};
    return &entry;
}

} // namespace troupe::detail
