// The world itself, its types, resources, systems and errors.

#include "core.hpp"
#include "storage/memory.hpp"

#include <utility>

namespace troupe {

using detail::Component;
using detail::DefinedType;
using detail::name_of;

World::World(const WorldOptions& options, OnError on_error)
    : store_(options.max_entities), core_(new detail::Core(*this, store_, options, on_error)) {
    set_executor(options.executor);
}

World::~World() {
    core_->tear_down();
    delete core_;
}

Component& World::component(const Type& type) {
    return core_->registry.declare(type);
}

const Type& World::declare(const Type& type) {
    return *component(type).type;
}

const Type& World::define(TypeDefinition definition) {
    core_->expect_serial("define a type");
    return declare(core_->registry.adopt(std::make_unique<DefinedType>(std::move(definition))));
}

const Type& World::define_enumeration(std::vector<std::string> names) {
    core_->expect_serial("define a type");
    return core_->registry.adopt(std::make_unique<DefinedType>(std::move(names)));
}

const Type& World::define_array(const Type& element, std::size_t length) {
    core_->expect_serial("define a type");
    return core_->registry.adopt(std::make_unique<DefinedType>(element, length));
}

const Type* World::find_type(std::string_view type_name) const {
    const Component* found = core_->registry.find(type_name);
    return found != nullptr ? found->type : nullptr;
}

std::vector<const Type*> World::types() const {
    std::vector<const Type*> all;
    for (const auto& known : core_->registry.all()) {
        if (known.get() != &core_->disabled_above) {
            all.push_back(known->type);
        }
    }
    return all;
}

void World::require(const Type& type, Requirement requirement) {
    core_->expect_serial("add a requirement");
    Component& requirer = component(type);
    core_->requirements.check(requirer, requirement);

    const Entity breach =
        query(Filter().with(type).without(*requirement.type).include_disabled()).first();
    if (breach) {
        fail("it is too late for " + name_of(type) + " to require " + name_of(*requirement.type) +
             ": " + label(breach) + " has the one without the other");
    }

    core_->requirements.add(requirer, std::move(requirement));
    core_->spawn_plans.clear();
}

std::vector<const Type*> World::requirements(const Type& type) const {
    std::vector<const Type*> required;
    for (const Requirement& rule : type.description().requirements) {
        required.push_back(rule.type);
    }

    if (const Component* found = store_.find(type)) {
        for (const Requirement& rule : core_->requirements.added_to(*found)) {
            required.push_back(rule.type);
        }
    }
    return required;
}

void* World::build_resource(const Type& type, FunctionRef<void(void*)> construct) {
    core_->expect_serial("add or replace a resource");

    Component& holder = component(type);
    detail::Resources::Built value = detail::Resources::build(*holder.type, construct);
    core_->resources.reserve(1);
    core_->resources.replace(holder, std::move(value));
    return holder.resource;
}

void* World::set_resource_item(const Item& item) {
    const Type& type = *item.type;
    if (item.value != nullptr ? !detail::can_move(type) : !detail::has_default(type)) {
        fail(name_of(type) +
             (item.value != nullptr ? " cannot be moved" : " has no default value"));
    }

    return build_resource(type, [&](void* place) {
        if (item.value != nullptr) {
            detail::move_value(type, place, item.value);
        } else {
            detail::default_value(type, place);
        }
    });
}

void* World::try_resource(const Type& type) {
    const Component* found = store_.find(type);
    if (found != nullptr && store_.parallel) {
        store_.check_access(*found, true);
    }
    return found != nullptr ? found->resource : nullptr;
}

const void* World::try_resource(const Type& type) const {
    const Component* found = store_.find(type);
    return found != nullptr ? found->resource : nullptr;
}

void World::remove_resource(const Type& type) {
    core_->expect_serial("remove a resource");
    if (Component* found = store_.find(type)) {
        core_->resources.replace(*found, {});
    }
}

void World::fail_no_resource(const Type& type) const {
    fail("the world has no resource " + name_of(type) + "; give it one with set_resource");
}

Subscription World::observe(ComponentEvent event, const Type& type, ObserverFunction observer,
                            const std::string& name) {
    core_->expect_serial("add an observer");
    return core_->listeners.observe(event, component(type), std::move(observer), name);
}

Subscription World::on_restore(std::function<void()> hook) {
    core_->expect_serial("add a hook");
    return core_->listeners.add_hook(detail::Moment::restored, std::move(hook));
}

Subscription World::on_reset(std::function<void()> hook) {
    core_->expect_serial("add a hook");
    return core_->listeners.add_hook(detail::Moment::reset, std::move(hook));
}

SystemId World::add_system(SystemOptions options, SystemFunction function) {
    core_->expect_serial("add a system");
    return core_->schedule.add(std::move(options), std::move(function));
}

void World::remove_system(SystemId system) {
    core_->expect_serial("remove a system");
    core_->schedule.remove(system);
}

void World::set_system_enabled(SystemId system, bool enabled) {
    core_->expect_serial("enable or disable a system");
    core_->schedule.set_enabled(system, enabled);
}

std::vector<SystemInfo> World::systems() const {
    return core_->schedule.list();
}

void World::derive(const Type& type, const Access& inputs, std::function<void(World&)> refresh) {
    core_->expect_serial("derive data");
    core_->schedule.derive(type, inputs, std::move(refresh));
}

void World::step(double seconds) {
    core_->schedule.step(seconds);
}

Clock& World::clock() {
    return core_->clock;
}

const Clock& World::clock() const {
    return core_->clock;
}

Random& World::random() {
    if (store_.parallel) {
        fail("cannot draw from the world's random numbers in parallel code, where the order of "
             "draws would vary; keep a troupe::Random in a component instead");
    }
    return core_->random;
}

std::uint64_t World::seed() const {
    return core_->seed;
}

Executor& World::executor() const {
    return *core_->jobs.executor;
}

void World::set_executor(Executor* executor) {
    core_->expect_serial("change the executor");
    core_->jobs.executor = executor != nullptr ? executor : &serial_executor();
}

ErrorHandler World::set_error_handler(ErrorHandler handler) {
    return core_->errors.exchange_handler(std::move(handler));
}

void World::report(const Error& error) const {
    core_->errors.report(error);
}

void World::fail(const std::string& message) const {
    core_->errors.fail(message);
}

} // namespace troupe
