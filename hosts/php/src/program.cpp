#include "program.hpp"

#include <span>

namespace troupe::php {

namespace {

/// The copy owns nothing, and lies outside the scripts' memory. Returns how many it holds.
std::uint32_t copy_table(HashTable& copy, HashTable* original) {
    zend_hash_init(&copy, zend_hash_num_elements(original), nullptr, nullptr, true);
    zend_hash_copy(&copy, original, nullptr);
    return copy.nNumUsed;
}

std::span<Bucket> entries_from(const HashTable& table, std::uint32_t first) {
    return {table.arData + first, table.arData + table.nNumUsed};
}

} // namespace

Program::Program(std::uint64_t script_version)
    : version(script_version),
      functions_seen_(copy_table(functions_, built_in_declarations().functions)),
      classes_seen_(copy_table(classes_, built_in_declarations().classes)) {
    copy_table(constants_, built_in_declarations().constants);
}

Program::~Program() {
    if (EG(class_table) == &classes_) {
        use_declarations(built_in_declarations());
    }

    for (const auto& [file, code] : files_) {
        destroy_op_array(code);
        efree(code);
    }
    for (HashTable* table : {&functions_, &classes_, &constants_}) {
        zend_hash_destroy(table);
    }
}

zend_op_array* Program::code_of(const std::string& file) const {
    const auto found = files_.find(file);
    if (found == files_.end()) {
        return nullptr;
    }

    // The copies share instructions by a count, and each makes its own caches as it runs.
    auto* copy = static_cast<zend_op_array*>(emalloc(sizeof(zend_op_array)));
    *copy = *found->second;
    ++*copy->refcount;
    return copy;
}

zend_op_array* Program::compile(const std::string& file, zend_file_handle& handle, int type) {
    const std::uint32_t function_count = functions_.nNumUsed;
    const std::uint32_t class_count = classes_.nNumUsed;

    zend_try {
        if (zend_op_array* code = compile_file(&handle, type)) {
            files_.emplace(file, code);
        }
    }
    zend_catch {
        // A function is in the table before its body has been compiled.
        zend_hash_discard(&functions_, function_count);
        zend_hash_discard(&classes_, class_count);
        zend_destroy_file_handle(&handle);
        zend_bailout();
    }
    zend_end_try();
    return code_of(file);
}

zend_function* Program::find_function(std::string_view name) {
    const std::string wanted = in_lower_case(std::string(name));
    const std::uint32_t built_in = zend_hash_num_elements(built_in_declarations().functions);
    zend_function* in_namespace = nullptr;

    for (const Bucket& entry : entries_from(functions_, built_in)) {
        const std::string_view key = Z_ISUNDEF(entry.val) ? "" : view_of(entry.key);
        if (key == wanted) {
            return Z_FUNC(entry.val);
        }
        if (in_namespace == nullptr && key.ends_with(wanted) &&
            key[key.size() - wanted.size() - 1] == '\\') {
            in_namespace = Z_FUNC(entry.val);
        }
    }
    return in_namespace;
}

void Program::find_statics() {
    for (const Bucket& entry : entries_from(functions_, functions_seen_)) {
        if (!Z_ISUNDEF(entry.val)) {
            add_statics(*Z_FUNC(entry.val));
        }
    }
    for (const Bucket& entry : entries_from(classes_, classes_seen_)) {
        if (Z_TYPE(entry.val) == IS_PTR) {
            unlinked_.push_back(Z_CE(entry.val));
        }
    }
    functions_seen_ = functions_.nNumUsed;
    classes_seen_ = classes_.nNumUsed;

    // A class has its parent's and its traits' members only once its declaration has been run.
    std::erase_if(unlinked_, [&](zend_class_entry* type) {
        const bool linked = (type->ce_flags & ZEND_ACC_LINKED) != 0;
        if (linked) {
            add_statics(*type);
        }
        return linked;
    });
}

void Program::add_statics(zend_function& function) {
    if (function.type == ZEND_USER_FUNCTION && function.op_array.static_variables != nullptr &&
        listed_.insert(&function).second) {
        static_variables.push_back(&ZEND_MAP_PTR(function.op_array.static_variables_ptr));
    }
}

void Program::add_statics(zend_class_entry& type) {
    for (const Bucket& method : entries_from(type.function_table, 0)) {
        if (!Z_ISUNDEF(method.val)) {
            add_statics(*Z_FUNC(method.val));
        }
    }

    zend_class_init_statics(&type);
    for (int index = 0; index < type.default_static_members_count; ++index) {
        // One that is inherited only points at its parent's.
        if (Z_TYPE(type.default_static_members_table[index]) != IS_INDIRECT) {
            static_properties.push_back({&type, index});
        }
    }
}

} // namespace troupe::php
