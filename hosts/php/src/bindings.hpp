// The SDK as PHP sees it: a class of static methods for each group of services.
#pragma once

#include "call.hpp"

#include <deque>

namespace troupe::php {

/// The classes for one table of services. PHP cannot free them, so worlds whose tables are alike
/// share them for the life of the process.
class Bindings {
public:
    [[nodiscard]] static const Bindings& of(const TroupeRuntime& runtime);

    /// By any of its names, in lower case; null if there is none. They are in no program's table,
    /// but autoloaded, so that a script may declare an `Entity` of its own.
    [[nodiscard]] zend_class_entry* find(std::string_view name) const;

private:
    void add_class(const TroupeRuntime& runtime, const std::string& group);
    [[nodiscard]] zend_function_entry describe(const TroupeService& service);

    std::map<std::string, zend_class_entry*, std::less<>> classes_;

    // PHP points into these.
    std::deque<std::string> names_;
    std::deque<std::vector<zend_internal_arg_info>> parameters_;
    std::deque<std::vector<zend_function_entry>> methods_;
};

/// Declares the two classes below.
[[nodiscard]] zend_module_entry& troupe_extension();

/// Troupe\Exception, which a refused call throws.
[[nodiscard]] zend_class_entry* refusal_class();
void throw_refusal(const char* message);

/// Troupe\Subscription
[[nodiscard]] zend_class_entry* subscription_class();
[[nodiscard]] std::int64_t subscription_number(zend_object* subscription);
void make_subscription(std::int64_t number, zval& out);

/// Applies `property_schema` if the running script has declared it by now and it has not been
/// applied. A property that breaks it fails the call.
void apply_declared_schema(Call& call);

} // namespace troupe::php
