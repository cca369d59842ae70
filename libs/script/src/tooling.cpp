#include "scripting.hpp"

#include <troupe/script/tooling.hpp>

namespace troupe {

bool has_scripts(const World& world) {
    return world.try_resource<detail::Scripting>() != nullptr;
}

Value call_service(World& world, const TroupeService& service, const Value::Array& arguments) {
    detail::ScriptSystem& system = detail::scripting_of(world).system;
    detail::Scratch scratch;
    const TroupeValue given = scratch.data(arguments);

    std::array<TroupeValue, troupe_max_results> results{};
    if (service.call(&system.context(), &service, given.items, given.size, results.data()) == 0) {
        throw Error(system.refusal());
    }

    Value list = detail::to_data(detail::list_value({results.data(), service.result_count}));
    if (service.result_count > 1) {
        return list;
    }
    return service.result_count == 1 ? std::move(list.as_array().front()) : Value();
}

Value script_schema(World& world, std::string_view module) {
    auto& scripting = detail::scripting_of(world);
    detail::Sources& sources = scripting.system.sources();
    return scripting.checker.declared_schema(sources.script(sources.locate(std::string(module))));
}

} // namespace troupe
