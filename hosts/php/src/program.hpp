#pragma once

#include "engine.hpp"

#include <troupe/script/abi.h>

#include <host/failure.hpp>

#include <map>
#include <optional>
#include <unordered_set>
#include <vector>

namespace troupe::php {

/// One version of a script, and the files that it requires. It has tables of functions, classes and
/// constants to itself, so two scripts may declare the same names. Its instances share them.
///
/// PHP frees compiled functions and classes only when a request ends, so those outlive it.
class Program {
public:
    struct Module {
        std::string path; ///< From the project's root.
        std::uint64_t version = 0;
    };

    struct StaticProperty {
        zend_class_entry* owner = nullptr;
        int index = 0;
    };

    explicit Program(std::uint64_t script_version);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    [[nodiscard]] Declarations declarations() { return {&functions_, &classes_, &constants_}; }

    // The rest needs its declarations to be in use, and may bail out.

    /// The top level of a file, which the caller destroys as PHP does any; null if `compile` has
    /// not yet succeeded for it.
    [[nodiscard]] zend_op_array* code_of(const std::string& file) const;

    /// Compiles the file and keeps the result. If that fails, it has declared nothing.
    [[nodiscard]] zend_op_array* compile(const std::string& file, zend_file_handle& handle,
                                         int type);

    /// The function of that name that the script declared, in any namespace; null if there is none.
    [[nodiscard]] zend_function* find_function(std::string_view name);

    /// Adds what has been declared since the last time to the two lists below.
    void find_statics();

    std::vector<HashTable**> static_variables; ///< Where each function that has any keeps them.
    std::vector<StaticProperty> static_properties;

    std::uint64_t version;
    std::vector<Module> modules;
    std::optional<host::Failure> failure; ///< Why the script itself does not compile.

    /// The declaring instructions that some instance has run, and that the others pass over.
    std::unordered_set<const zend_op*> declared;

private:
    void add_statics(zend_function& function);
    void add_statics(zend_class_entry& type);

    HashTable functions_{};
    HashTable classes_{};
    HashTable constants_{};
    std::map<std::string, zend_op_array*> files_;

    std::uint32_t functions_seen_;
    std::uint32_t classes_seen_;
    std::vector<zend_class_entry*> unlinked_;
    std::unordered_set<const void*> listed_;
};

} // namespace troupe::php
