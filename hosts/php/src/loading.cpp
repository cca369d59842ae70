#include "loading.hpp"

#include "bindings.hpp"
#include "call.hpp"
#include "values.hpp"

#include <algorithm>
#include <utility>

namespace troupe::php {

namespace {

namespace fs = std::filesystem;

decltype(zend_resolve_path) original_resolve = nullptr;
zif_handler original_define = nullptr;

Instance& running_instance() {
    return Call::current()->instance();
}

// Files

/// Tries beside the running file, in the project's root and in scripts/, and then as PHP would.
/// Empty if there is no such file.
std::string find_file(zend_string* name) {
    const fs::path root = running_instance().stage.root;
    const fs::path beside = fs::path(zend_get_executed_filename()).parent_path();

    for (const fs::path& folder : {beside, root, root / "scripts"}) {
        const fs::path file = (folder / view_of(name)).lexically_normal();
        std::error_code missing;
        if (file.is_absolute() && is_regular_file(file, missing)) {
            return file;
        }
    }

    zend_string* found = original_resolve(name);
    std::string file(found != nullptr ? view_of(found) : "");
    zend_tmp_string_release(found);
    return file;
}

zend_string* resolve_path(zend_string* name) {
    if (Call::current() == nullptr || zend_str_has_nul_byte(name)) {
        return original_resolve(name);
    }

    const std::string file = find_file(name);
    return file.empty() ? nullptr : zend_string_init(file.data(), file.size(), false);
}

zend_op_array* compile_text(Program& program, const std::string& file, const TroupeSource& source) {
    // The scanner reads a little past the end.
    zend_file_handle handle;
    zend_stream_init_filename(&handle, file.c_str());
    handle.buf = static_cast<char*>(ecalloc(source.size + ZEND_MMAP_AHEAD, 1));
    handle.len = source.size;
    std::copy_n(source.text, source.size, handle.buf);

    zend_op_array* code = program.compile(file, handle, ZEND_REQUIRE);
    zend_destroy_file_handle(&handle);
    return code;
}

zend_op_array* compile_module(Instance& instance, const std::string& file, zend_file_handle& handle,
                              int type) {
    const TroupeRuntime& runtime = instance.stage.runtime;
    const std::string path = instance.stage.path_in_project(file);
    const TroupeSource* source = nullptr;

    if (!path.empty() && runtime.read_module(runtime.context, path.c_str(), &source) == 0) {
        throw_refusal(runtime.error(runtime.context));
        return nullptr;
    }
    if (source == nullptr) {
        return instance.program->compile(file, handle, type);
    }

    std::vector<Program::Module>& modules = instance.program->modules;
    if (std::ranges::find(modules, path, &Program::Module::path) == modules.end()) {
        modules.push_back({path, source->version});
    }
    return compile_text(*instance.program, file, *source);
}

zend_op_array* include_file(zend_file_handle* handle, int type) {
    const std::string file = Call::current() != nullptr ? find_file(handle->filename) : "";
    if (file.empty()) {
        return compile_file(handle, type);
    }

    Instance& instance = running_instance();
    zend_hash_str_add_empty_element(&EG(included_files), file.data(), file.size());
    zend_op_array* code = instance.program->code_of(file);
    return code != nullptr ? code : compile_module(instance, file, *handle, type);
}

// Declarations

/// The first operand of each of the three instructions is the name.
bool exists(const zend_op* instruction) {
    zend_string* name = Z_STR_P(RT_CONSTANT(instruction, instruction->op1));
    if (instruction->opcode == ZEND_DECLARE_CONST) {
        return zend_get_constant_ex(name, nullptr, ZEND_FETCH_CLASS_SILENT) != nullptr;
    }
    if (instruction->opcode == ZEND_DECLARE_FUNCTION) {
        return zend_hash_exists(EG(function_table), name);
    }

    const auto* type = static_cast<zend_class_entry*>(zend_hash_find_ptr(EG(class_table), name));
    return type != nullptr && (type->ce_flags & ZEND_ACC_LINKED) != 0;
}

int declare_once(zend_execute_data* frame) {
    std::unordered_set<const zend_op*>& declared = running_instance().program->declared;
    if (!exists(frame->opline)) {
        declared.insert(frame->opline);
    } else if (declared.contains(frame->opline)) {
        ++frame->opline;
        return ZEND_USER_OPCODE_CONTINUE;
    }
    return ZEND_USER_OPCODE_DISPATCH;
}

/// Constants belong to the program, so PHP's warning stands if two instances disagree.
void define_once(zend_execute_data* frame, zval* result) {
    if (ZEND_CALL_NUM_ARGS(frame) >= 2 && Z_TYPE_P(ZEND_CALL_ARG(frame, 1)) == IS_STRING) {
        zend_string* name = Z_STR_P(ZEND_CALL_ARG(frame, 1));
        zval* known = view_of(name).find("::") == std::string_view::npos
                          ? zend_get_constant_ex(name, nullptr, ZEND_FETCH_CLASS_SILENT)
                          : nullptr;
        if (known != nullptr && zend_is_identical(known, ZEND_CALL_ARG(frame, 2))) {
            ZVAL_TRUE(result);
            return;
        }
    }
    original_define(frame, result);
}

// Autoloading. PHP's own list of loaders would be shared by every script.

zend_class_entry* autoload(zend_string* name, zend_string* lower_case_name) {
    Instance& instance = running_instance();
    zend_class_entry* found = instance.stage.bindings.find(view_of(lower_case_name));

    // A loader may add or remove others.
    for (std::size_t index = 0;
         found == nullptr && EG(exception) == nullptr && index < instance.autoloaders.size();
         ++index) {
        zval loader = instance.autoloaders[index].closure;
        zval argument;
        zval ignored;
        ZVAL_STR(&argument, name);
        call_user_function(nullptr, nullptr, &loader, &ignored, 1, &argument);
        zval_ptr_dtor(&ignored);
        found =
            static_cast<zend_class_entry*>(zend_hash_find_ptr(EG(class_table), lower_case_name));
    }
    return found;
}

auto find_autoloader(zval* callable) {
    return std::ranges::find_if(running_instance().autoloaders, [&](Instance::Autoloader& loader) {
        return zend_is_identical(&loader.given, callable);
    });
}

void register_autoloader(zend_execute_data* frame, zval* result) {
    zval* given = nullptr;
    bool ignored = true;
    bool prepend = false;
    if (zend_parse_parameters(ZEND_CALL_NUM_ARGS(frame), "|z!bb", &given, &ignored, &prepend) !=
        SUCCESS) {
        return;
    }

    Instance::Autoloader loader{};
    if (given != nullptr) {
        ZVAL_COPY(&loader.given, given);
    } else {
        ZVAL_STRING(&loader.given, "spl_autoload");
    }

    std::vector<Instance::Autoloader>& loaders = running_instance().autoloaders;
    if (find_autoloader(&loader.given) == loaders.end() &&
        make_closure(loader.given, loader.closure)) {
        loaders.insert(prepend ? loaders.begin() : loaders.end(), loader);
    } else {
        zval_ptr_dtor(&loader.given);
    }
    ZVAL_TRUE(result);
}

void unregister_autoloader(zend_execute_data* frame, zval* result) {
    zval* given = nullptr;
    if (zend_parse_parameters(ZEND_CALL_NUM_ARGS(frame), "z", &given) != SUCCESS) {
        return;
    }

    Instance& instance = running_instance();
    const auto found = find_autoloader(given);
    ZVAL_BOOL(result, found != instance.autoloaders.end());
    if (found != instance.autoloaders.end()) {
        instance.spent.insert(instance.spent.end(), {found->given, found->closure});
        instance.autoloaders.erase(found);
    }
}

void list_autoloaders(zend_execute_data*, zval* result) {
    array_init(result);
    for (Instance::Autoloader& loader : running_instance().autoloaders) {
        Z_TRY_ADDREF(loader.given);
        add_next_index_zval(result, &loader.given);
    }
}

void free_code(zend_op_array* code) {
    zend_destroy_static_vars(code);
    destroy_op_array(code);
    efree(code);
}

} // namespace

void intercept_loading() {
    original_resolve = std::exchange(zend_resolve_path, resolve_path);
    zend_compile_file = include_file;

    for (const int opcode : {ZEND_DECLARE_CLASS, ZEND_DECLARE_FUNCTION, ZEND_DECLARE_CONST}) {
        zend_set_user_opcode_handler(static_cast<zend_uchar>(opcode), declare_once);
    }
    original_define = replace_function("define", define_once);

    zend_autoload = autoload;
    replace_function("spl_autoload_register", register_autoloader);
    replace_function("spl_autoload_unregister", unregister_autoloader);
    replace_function("spl_autoload_functions", list_autoloaders);
}

void compile_script(Instance& instance, const TroupeSource& source) {
    const std::string file = instance.stage.root + source.path;
    if (zend_op_array* code = compile_text(*instance.program, file, source)) {
        free_code(code);
    }
}

void run_script(Instance& instance, const TroupeSource& source) {
    const std::string file = instance.stage.root + source.path;
    zend_hash_str_add_empty_element(&EG(included_files), file.data(), file.size());
    zend_hash_copy(&EG(symbol_table), superglobals(), zval_add_ref);

    // As zend_execute, which under any other frame would not use the global variables.
    zend_op_array* code = instance.program->code_of(file);
    zend_execute_data* frame =
        zend_vm_stack_push_call_frame(ZEND_CALL_TOP_CODE | ZEND_CALL_HAS_SYMBOL_TABLE,
                                      reinterpret_cast<zend_function*>(code), 0, nullptr);
    frame->symbol_table = &EG(symbol_table);
    zend_init_code_execute_data(frame, code, nullptr);
    zend_execute_ex(frame);

    zend_vm_stack_free_call_frame(frame);
    free_code(code);
}

} // namespace troupe::php
