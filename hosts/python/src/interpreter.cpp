#include "interpreter.hpp"

#include <platform/libraries.hpp>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <stdexcept>

namespace troupe::python {

namespace {

namespace fs = std::filesystem;

std::atomic<bool> started_here = false;

/// Such as "3.11".
std::string linked_version() {
    return std::to_string(PY_MAJOR_VERSION) + "." + std::to_string(PY_MINOR_VERSION);
}

bool is_there(const fs::path& path) {
    std::error_code unreadable;
    return exists(path, unreadable);
}

bool has_library(const fs::path& prefix, const char* landmark) {
    const std::string folder = "python" + linked_version();
    return is_there(prefix / "lib" / folder / landmark) ||
           is_there(prefix / "lib64" / folder / landmark);
}

/// Extension modules link no libpython, and expect to find its symbols in the program.
fs::path publish_library() {
    const platform::Module library = platform::module_of(&Py_InitializeFromConfig);
    if (library.base == nullptr) {
        throw std::runtime_error("cannot tell where libpython is");
    }
    platform::publish_symbols(library);
    return fs::weakly_canonical(library.file);
}

/// Left to itself, Python takes the standard library of the first `python3` on the PATH.
fs::path prefix_of(const fs::path& library) {
    for (fs::path folder = library; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (has_library(folder, "os.py")) {
            return folder;
        }
    }
    throw std::runtime_error("there is no standard library beside " + library.string() +
                             "; install python" + linked_version());
}

/// The module `site` takes an executable beside a pyvenv.cfg as the sign to use that environment.
fs::path executable_for(const fs::path& prefix) {
    const char* active = std::getenv("VIRTUAL_ENV");
    if (active != nullptr && *active != '\0' && is_there(fs::path(active) / "pyvenv.cfg") &&
        has_library(active, "site-packages")) {
        return fs::absolute(active) / "bin" / "python";
    }
    return prefix / "bin" / ("python" + linked_version());
}

void expect_success(const PyStatus& status) {
    if (PyStatus_Exception(status) != 0) {
        throw std::runtime_error("Python " + linked_version() + " could not start: " +
                                 (status.err_msg != nullptr ? status.err_msg : "it exited"));
    }
}

void initialize(const fs::path& prefix) {
    PyPreConfig early;
    PyPreConfig_InitPythonConfig(&early);
    early.configure_locale = 0;
    early.utf8_mode = 1;
    expect_success(Py_PreInitialize(&early));

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    const std::unique_ptr<PyConfig, void (*)(PyConfig*)> cleared(&config, PyConfig_Clear);
    config.parse_argv = 0;
    config.install_signal_handlers = 0;
    config.configure_c_stdio = 0;
    config.write_bytecode = 0;

    // So that a set of strings has the same order on every run.
    config.use_hash_seed = 1;
    config.hash_seed = 0;

    expect_success(PyConfig_SetBytesString(&config, &config.home, prefix.c_str()));
    expect_success(
        PyConfig_SetBytesString(&config, &config.executable, executable_for(prefix).c_str()));
    expect_success(Py_InitializeFromConfig(&config));
}

/// The first import of `signal` takes SIGINT if nobody has, whatever the configuration says.
void leave_signals_alone() {
    PyRun_SimpleString("import _signal as s\n"
                       "if s.getsignal(s.SIGINT) is s.default_int_handler:\n"
                       "    s.signal(s.SIGINT, s.SIG_DFL)\n");
}

/// Libraries flush their logs and remove their temporary files this way.
void run_exit_functions() {
    if (Py_IsInitialized() != 0) {
        const PyGILState_STATE state = PyGILState_Ensure();
        PyRun_SimpleString("import atexit; atexit._run_exitfuncs()");
        PyGILState_Release(state);
    }
}

/// Python drops a thread's state, and its `threading.local` values, when its last user lets go.
struct LastingThreadState {
    LastingThreadState() {
        PyGILState_Ensure();
        state = PyEval_SaveThread();
    }

    LastingThreadState(const LastingThreadState&) = delete;
    LastingThreadState& operator=(const LastingThreadState&) = delete;

    ~LastingThreadState() {
        if (Py_IsInitialized() != 0) {
            PyEval_RestoreThread(state);
            PyGILState_Release(PyGILState_UNLOCKED);
        }
    }

    PyThreadState* state;
};

} // namespace

void start_interpreter() {
    static std::mutex starting;
    static std::string problem;
    const std::scoped_lock lock(starting);

    if (const std::string running = Py_GetVersion(); !running.starts_with(linked_version() + ".")) {
        throw std::runtime_error("this program runs Python " +
                                 running.substr(0, running.find(' ')) +
                                 ", but Troupe was built for " + linked_version());
    }

    // A start that failed halfway cannot be repeated.
    if (problem.empty() && Py_IsInitialized() == 0) {
        try {
            initialize(prefix_of(publish_library()));
            leave_signals_alone();
            PyEval_SaveThread();
            started_here = true;
            std::atexit(run_exit_functions);
        } catch (const std::runtime_error& error) {
            problem = error.what();
        }
    }

    if (!problem.empty()) {
        throw std::runtime_error(problem);
    }
}

bool interpreter_is_ours() {
    return started_here;
}

Gil::Gil() {
    // Someone else's interpreter may be finalized before this thread ends.
    if (PyGILState_GetThisThreadState() == nullptr && started_here) [[unlikely]] {
        thread_local const LastingThreadState lasting;
    }
    state_ = PyGILState_Ensure();
}

} // namespace troupe::python
