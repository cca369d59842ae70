#include "native.hpp"

#include "services.hpp"

#include <array>

namespace troupe::python {

namespace {

struct PackageFile {
    const char* name;
    const char* code;
};

constexpr PackageFile package_files[] = {
#include "package_files.inc"
};

/// The package's name in `sys.modules`.
constexpr const char* package_name = "_troupe_host";

Object print_bytes(Host& host, Arguments given) {
    char* text = nullptr;
    Py_ssize_t size = 0;
    checked(PyBytes_AsStringAndSize(given[0], &text, &size));
    host.print({text, static_cast<std::size_t>(size)});
    return Object::none();
}

Object running_native(Host&, Arguments) {
    const Host* running = Host::running();
    return running != nullptr && running->objects.native ? running->objects.native : Object::none();
}

Object is_accessible(Host& host, Arguments) {
    return Object::share(host.accessible() ? Py_True : Py_False);
}

const TroupeSource* find_source(Host& host, PyObject* path) {
    const TroupeSource* source = nullptr;
    const std::string terminated(utf8_of(path));
    if (host.runtime.read_module(host.runtime.context, terminated.c_str(), &source) == 0) {
        host.raise_refusal();
    }
    return source;
}

Object module_version(Host& host, Arguments given) {
    const TroupeSource* source = find_source(host, given[0]);
    return source != nullptr ? Object::own(PyLong_FromUnsignedLongLong(source->version))
                             : Object::none();
}

Object run_module(Host& host, Arguments given) {
    const TroupeSource* source = find_source(host, given[0]);
    if (source == nullptr) {
        host.fail("the module's file has gone");
    }

    const Object file = to_python(*source);
    if (host.runtime.begin_module(host.runtime.context, source) == 0) {
        host.raise_refusal();
    }
    PyObject* result = PyObject_CallOneArg(given[1], file.get());

    // Ending a module that failed may call this host.
    const SetAside exception;
    host.runtime.end_module(host.runtime.context, result != nullptr ? 1 : 0);
    return Object::own(result);
}

Object apply_schema(Host& host, Arguments given) {
    Outgoing outgoing(host);
    const TroupeValue schema = outgoing.convert(given[0]);
    TroupeValue properties{};
    if (host.runtime.apply_schema(host.runtime.context, &schema, &properties) == 0) {
        host.raise_refusal();
    }
    return to_python(host, properties);
}

Object cancel_subscription(Host& host, Arguments given) {
    const bool active = host.runtime.cancel(host.runtime.context, integer_of(given[0])) != 0;
    return Object::share(active ? Py_True : Py_False);
}

Object draw_random(Host& host, Arguments) {
    return Object::own(PyLong_FromUnsignedLongLong(host.runtime.random(host.runtime.context)));
}

Object seed_random(Host& host, Arguments given) {
    const std::uint64_t seed = PyLong_AsUnsignedLongLongMask(given[0]);
    if (PyErr_Occurred() != nullptr) {
        throw Raised();
    }
    host.runtime.seed_random(host.runtime.context, seed);
    return Object::none();
}

std::span<PyMethodDef> runtime_functions() {
    static std::array functions{
        native_function<print_bytes, 1, false>("write_output"),
        native_function<running_native, 0, false>("running"),
        native_function<is_accessible, 0, false>("accessible"),
        native_function<module_version, 1>("module_version"),
        native_function<run_module, 2>("run_module"),
        native_function<apply_schema, 1>("apply_schema"),
        native_function<cancel_subscription, 1>("cancel"),
        native_function<draw_random, 0>("random"),
        native_function<seed_random, 1>("seed_random"),
    };
    return functions;
}

Object make_native(Host& host) {
    const TroupeRuntime& runtime = host.runtime;
    const TroupeEntityModel& model = *runtime.entity_model;
    Host::Objects& objects = host.objects;

    Object native = Object::own(PyModule_New("troupe.native"));
    const auto add = [&](const char* name, const Object& member) {
        checked(PyModule_AddObjectRef(native.get(), name, member.get()));
    };

    const Object self =
        box(as_type(box_type<std::shared_ptr<Host>>("troupe.Host", {})), host.shared_from_this());
    for (const auto functions : {runtime_functions(), open_places(host), open_batches(host)}) {
        for (PyMethodDef& function : functions) {
            add(function.ml_name, Object::own(PyCFunction_New(&function, self.get())));
        }
    }

    objects.error = Object::own(PyErr_NewExceptionWithDoc(
        "troupe.Error", "Troupe refused a call, and changed nothing.", nullptr, nullptr));
    add("Error", objects.error);
    add("Place", objects.place_type);
    add("Batch", objects.batch_type);
    add("Column", objects.column_type);
    add("root", Object::own(PyUnicode_DecodeFSDefault(runtime.root)));
    add("interpreter_is_ours", Object::share(interpreter_is_ours() ? Py_True : Py_False));
    add("services", describe_services(host, {runtime.services, runtime.service_count}));
    add("operations", describe_services(host, {model.operations, model.operation_count}));
    return native;
}

/// Another thread may be doing the same, and then the first to finish wins.
Object shared_package() {
    PyObject* modules = PyImport_GetModuleDict();
    if (PyObject* existing = PyDict_GetItemString(modules, package_name)) {
        return Object::share(existing);
    }

    const Object sources = Object::own(PyDict_New());
    for (const auto& [name, code] : package_files) {
        checked(PyDict_SetItemString(sources.get(), name, string_from(code).get()));
    }

    const Object package = Object::own(PyModule_New(package_name));
    checked(PyModule_AddObjectRef(package.get(), "sources", sources.get()));

    const char* code = utf8_of(PyDict_GetItemString(sources.get(), "__init__")).data();
    PyObject* globals = PyModule_GetDict(package.get());
    const Object compiled = Object::own(Py_CompileString(code, "<troupe>", Py_file_input));
    Object::own(PyEval_EvalCode(compiled.get(), globals, globals));

    return Object::own(
        Py_XNewRef(PyDict_SetDefault(modules, string_from(package_name).get(), package.get())));
}

} // namespace

void open_package(Host& host) {
    Host::Objects& objects = host.objects;
    for (const TroupeHook& hook : std::span(host.runtime.hooks, host.runtime.hook_count)) {
        objects.hook_names.push_back(Object::own(PyUnicode_InternFromString(hook.name)));
    }

    objects.native = make_native(host);
    objects.session = shared_package().attribute("open_session")(objects.native);
    objects.path_type = objects.session.attribute("ScenePath");
    objects.subscription_type = objects.session.attribute("Subscription");
    objects.opaque_type = objects.session.attribute("Opaque");
}

} // namespace troupe::python
