#pragma once

#include "program.hpp"

#include <host/references.hpp>

#include <memory>
#include <set>

namespace troupe::php {

class Bindings;
class Instance;

/// A closure that a script has lent to Troupe.
struct Closure {
    Instance* owner = nullptr; ///< Null once that has ended, and `function` with it.
    zval function{};
};

/// What the scripts of one world share.
struct Stage {
    /// Runs no PHP code: a closure that has lost its last holder joins its owner's `spent`.
    void let_go(std::int64_t reference);

    /// From the project's root; empty if the file lies outside.
    [[nodiscard]] std::string path_in_project(std::string_view file) const;

    const TroupeRuntime& runtime;
    std::string root; ///< Absolute, and ends in a slash.
    const Bindings& bindings;
    host::References<std::unique_ptr<Closure>> closures;
    std::set<std::string> warned; ///< Places, since a warning in an update would repeat for ever.
};

/// One running copy of a program, with its own global variables, static variables and properties,
/// included files, autoloaders and error handlers. PHP has one place for each of those, so
/// instances take turns: the resident's are in PHP, and the others' are held here.
class Instance : public TroupeScript {
public:
    struct Autoloader {
        zval given;
        zval closure;
    };

    Instance(Stage& its_stage, std::shared_ptr<Program> its_program);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    /// Runs no PHP code, and so leaks whatever `clear` has not freed.
    ~Instance();

    /// Null is for none.
    static void make_resident(Instance* instance);

    /// Frees all its values, which runs destructors. For a Call to run.
    void clear();

    Stage& stage;
    const std::shared_ptr<Program> program;
    std::vector<zend_function*> hook_functions;
    std::size_t modules_watched = 0; ///< How many of the program's Troupe knows that it uses.

    zval properties{};
    bool awaits_schema = true;
    std::vector<Autoloader> autoloaders;
    std::map<std::int64_t, Closure*> lent;
    std::vector<zval> spent; ///< To free when its next callback ends.

private:
    void exchange();
    void complete_static_properties() const;

    HashTable globals_{};
    HashTable included_{};
    std::vector<HashTable*> static_variables_;
    std::vector<zval> static_properties_;

    int error_reporting_ = E_ALL;
    int error_handler_mask_ = E_ALL;
    zval error_handler_{};
    zend_stack error_handlers_{};
    zend_stack error_handler_masks_{};
};

} // namespace troupe::php
