#include "instance.hpp"

#include <span>
#include <utility>

namespace troupe::php {

namespace {

Instance* resident = nullptr;

zval& value_of(const Program::StaticProperty& property) {
    return CE_STATIC_MEMBERS(property.owner)[property.index];
}

/// Empties the place first, since a destructor may look at it.
void free_value(zval& place) {
    zval value = std::exchange(place, {});
    zval_ptr_dtor(&value);
}

void free_static_property(const Program::StaticProperty& property) {
    // A reference to a typed property lists it, and may outlive this value.
    zval& value = value_of(property);
    for (const Bucket& entry : std::span(property.owner->properties_info.arData,
                                         property.owner->properties_info.nNumUsed)) {
        auto* info = static_cast<zend_property_info*>(Z_PTR(entry.val));
        if (Z_ISREF(value) && (info->flags & ZEND_ACC_STATIC) != 0 && info->ce == property.owner &&
            std::cmp_equal(info->offset, property.index) && ZEND_TYPE_IS_SET(info->type)) {
            ZEND_REF_DEL_TYPE_SOURCE(Z_REF(value), info);
        }
    }

    zval old = value;
    ZVAL_NULL(&value);
    zval_ptr_dtor(&old);
}

} // namespace

void Stage::let_go(std::int64_t reference) {
    const std::unique_ptr<Closure> closure = closures.release(reference).value_or(nullptr);
    if (closure && closure->owner != nullptr) {
        closure->owner->lent.erase(reference);
        closure->owner->spent.push_back(closure->function);
    }
}

std::string Stage::path_in_project(std::string_view file) const {
    return std::string(file.starts_with(root) ? file.substr(root.size()) : "");
}

Instance::Instance(Stage& its_stage, std::shared_ptr<Program> its_program)
    : TroupeScript{}, stage(its_stage), program(std::move(its_program)) {
    zend_hash_init(&globals_, 0, nullptr, ZVAL_PTR_DTOR, false);
    zend_hash_init(&included_, 0, nullptr, nullptr, false);
    zend_stack_init(&error_handlers_, sizeof(zval));
    zend_stack_init(&error_handler_masks_, sizeof(int));
}

Instance::~Instance() {
    if (resident == this) {
        make_resident(nullptr);
    }
    for (const auto& [reference, closure] : lent) {
        closure->owner = nullptr;
    }

    globals_.pDestructor = nullptr;
    zend_hash_destroy(&globals_);
    zend_hash_destroy(&included_);
    zend_stack_destroy(&error_handlers_);
    zend_stack_destroy(&error_handler_masks_);
}

void Instance::make_resident(Instance* instance) {
    if (instance == resident) {
        return;
    }

    if (resident != nullptr) {
        resident->program->find_statics();
        resident->exchange();
    }

    resident = instance;
    if (instance != nullptr) {
        use_declarations(instance->program->declarations());
        instance->exchange();
        instance->complete_static_properties();
    }
}

void Instance::exchange() {
    std::swap(EG(symbol_table), globals_);
    std::swap(EG(included_files), included_);

    std::swap(EG(error_reporting), error_reporting_);
    std::swap(EG(user_error_handler_error_reporting), error_handler_mask_);
    std::swap(EG(user_error_handler), error_handler_);
    std::swap(EG(user_error_handlers), error_handlers_);
    std::swap(EG(user_error_handlers_error_reporting), error_handler_masks_);

    // PHP takes null for static variables that have not been used yet.
    static_variables_.resize(program->static_variables.size());
    for (std::size_t index = 0; index < static_variables_.size(); ++index) {
        std::swap(*program->static_variables[index], static_variables_[index]);
    }

    // Running code remembers the addresses of static properties, so it is the values that move.
    static_properties_.resize(program->static_properties.size());
    for (std::size_t index = 0; index < static_properties_.size(); ++index) {
        std::swap(value_of(program->static_properties[index]), static_properties_[index]);
    }
}

void Instance::complete_static_properties() const {
    for (const Program::StaticProperty& property : program->static_properties) {
        zval& value = value_of(property);
        if (Z_ISUNDEF(value)) {
            ZVAL_COPY_OR_DUP(&value, &property.owner->default_static_members_table[property.index]);
        }

        // PHP works out a class's initial values once. As that has succeeded, so will this.
        if (Z_TYPE(value) == IS_CONSTANT_AST &&
            (property.owner->ce_flags & ZEND_ACC_CONSTANTS_UPDATED) != 0) {
            zval_update_constant_ex(&value, property.owner);
        }
    }
}

void Instance::clear() {
    for (const auto& [reference, closure] : lent) {
        closure->owner = nullptr;
        spent.push_back(closure->function);
    }
    lent.clear();
    while (!spent.empty()) {
        zval closure = spent.back();
        spent.pop_back();
        zval_ptr_dtor(&closure);
    }

    zend_hash_reverse_apply(&EG(symbol_table), [](zval*) { return ZEND_HASH_APPLY_REMOVE; });

    program->find_statics();
    for (HashTable** place : program->static_variables) {
        if (HashTable* variables = std::exchange(*place, nullptr)) {
            zend_array_release(variables);
        }
    }
    for (const Program::StaticProperty& property : program->static_properties) {
        free_static_property(property);
    }

    for (; !autoloaders.empty(); autoloaders.pop_back()) {
        free_value(autoloaders.back().given);
        free_value(autoloaders.back().closure);
    }
    free_value(EG(user_error_handler));
    zend_stack_clean(
        &EG(user_error_handlers), [](void* handler) { free_value(*static_cast<zval*>(handler)); },
        true);
    free_value(properties);

    // Otherwise the destructors of its cycles would run in some other script's turn.
    gc_collect_cycles();
}

} // namespace troupe::php
