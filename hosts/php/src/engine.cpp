#include "engine.hpp"

#include "bindings.hpp"
#include "call.hpp"
#include "loading.hpp"

#include <platform/libraries.hpp>
#include <platform/signals.hpp>

#include <array>
#include <clocale>
#include <exception>
#include <stdexcept>

namespace troupe::php {

namespace {

// These come after the system's php.ini, which is read for the sake of its extensions.
std::string settings = "display_errors=0\n"
                       "display_startup_errors=0\n"
                       "log_errors=0\n"
                       "html_errors=0\n"
                       "error_reporting=32767\n"
                       "output_buffering=0\n"
                       "implicit_flush=0\n"
                       "max_execution_time=0\n"
                       "max_input_time=-1\n"
                       "memory_limit=-1\n"
                       "register_argc_argv=0\n"
                       "variables_order=EGPCS\n"
                       "zend.assertions=1\n"
                       "zend.exception_ignore_args=1\n"
                       "opcache.enable=0\n";

// The first two would put warnings among what scripts print, and the last sets a timer's signal.
constexpr std::array<std::string_view, 3> fixed_settings{"display_errors", "log_errors",
                                                         "max_execution_time"};

// The command-line PHP has these, and scripts expect them.
constexpr const char* standard_streams = "define('STDOUT', fopen('php://output', 'w'));"
                                         "define('STDERR', fopen('php://stderr', 'w'));";

Declarations built_in_tables;
HashTable* built_in_globals = nullptr;

/// PHP remembers which class a name means in slots that are numbered from here.
std::uintptr_t first_class_cache = 0;
std::size_t slots_before_class_caches = 0;

/// Puts back what PHP changes for the whole process as it starts.
class ProcessSettings {
public:
    ProcessSettings() = default;
    ProcessSettings(const ProcessSettings&) = delete;
    ProcessSettings& operator=(const ProcessSettings&) = delete;

    ~ProcessSettings() {
        std::setlocale(LC_ALL, locale_.c_str());
        zend_update_current_locale();
    }

private:
    std::string locale_ = std::setlocale(LC_ALL, nullptr);
    platform::SignalScope profiling_{platform::Signals::profiling};
};

std::size_t write_output(const char* text, std::size_t size) {
    if (const Call* call = Call::current()) {
        call->runtime().print(call->runtime().context, text, size);
    }
    return size;
}

[[noreturn]] void fail_to_start() {
    throw std::runtime_error(
        "PHP could not start; check its php.ini, or install libphp-embed again");
}

/// Every version of the library has the same name for the loader, and its own layout of the tables.
void check_version() {
    const std::string wanted =
        std::to_string(PHP_MAJOR_VERSION) + '.' + std::to_string(PHP_MINOR_VERSION);
    const std::string found = zend_get_module_version("standard");
    if (!found.starts_with(wanted + '.')) {
        throw std::runtime_error(std::string(platform::module_of(&php_module_startup).file) +
                                 " is PHP " + found + ", and Troupe was built for " + wanted +
                                 "; install libphp" + wanted + "-embed in its place");
    }
}

/// As php_embed_init, which would also ignore SIGPIPE and take over SIGINT and SIGTERM.
void start_request() {
#ifdef ZEND_SIGNALS
    zend_signal_startup();
    SIGG(reset) = false;
#endif

    sapi_startup(&php_embed_module);
    php_embed_module.ub_write = write_output;
    php_embed_module.ini_entries = settings.data();
    php_embed_module.php_ini_ignore_cwd = 1;
    if (php_module_startup(&php_embed_module, &troupe_extension()) != SUCCESS) {
        fail_to_start();
    }
    check_version();

    SG(options) |= SAPI_OPTION_NO_CHDIR;
    if (php_request_startup() != SUCCESS) {
        fail_to_start();
    }
    PG(during_request_startup) = false;
    SG(headers_sent) = 1;
    SG(request_info).no_headers = true;
}

void start() {
    // Extensions do not link libphp, but expect to find its symbols everywhere.
    platform::publish_symbols(platform::module_of(&php_module_startup));

    const ProcessSettings kept;
    start_request();

    first_class_cache = reinterpret_cast<std::uintptr_t>(zend_map_ptr_new());
    slots_before_class_caches = CG(map_ptr_last) - 1;

    for (const std::string_view name : fixed_settings) {
        void* setting = zend_hash_str_find_ptr(EG(ini_directives), name.data(), name.size());
        static_cast<zend_ini_entry*>(setting)->modifiable = ZEND_INI_SYSTEM;
    }
    for (const std::string_view name : {"_SERVER", "_ENV", "_REQUEST"}) {
        zend_is_auto_global_str(name.data(), name.size());
    }

    zend_eval_string(standard_streams, nullptr, "Troupe");
    CG(skip_shebang) = true;
    built_in_tables = {EG(function_table), EG(class_table), EG(zend_constants)};
    built_in_globals = zend_array_dup(&EG(symbol_table));

    Call::intercept_errors();
    intercept_loading();
}

} // namespace

std::recursive_mutex& engine_mutex() {
    static std::recursive_mutex mutex;
    return mutex;
}

void start_engine() {
    static const std::exception_ptr failure = []() -> std::exception_ptr {
        try {
            start();
            return nullptr;
        } catch (const std::runtime_error&) {
            return std::current_exception();
        }
    }();

    if (failure) {
        std::rethrow_exception(failure);
    }
}

const Declarations& built_in_declarations() {
    return built_in_tables;
}

void use_declarations(const Declarations& declarations) {
    if (EG(class_table) == declarations.classes) {
        return;
    }

    CG(function_table) = EG(function_table) = declarations.functions;
    CG(class_table) = EG(class_table) = declarations.classes;
    EG(zend_constants) = declarations.constants;

    // Without OPcache, a request takes slots for nothing else.
    std::fill_n(ZEND_MAP_PTR_OFFSET2PTR(first_class_cache),
                CG(map_ptr_last) - slots_before_class_caches, nullptr);
}

HashTable* superglobals() {
    return built_in_globals;
}

} // namespace troupe::php
