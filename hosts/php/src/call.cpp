// PHP ends the request on a fatal error, by a long jump. Here the jump is caught at the start of
// the callback, and the interpreter is put back as it was, so that only that instance ends.

#include "call.hpp"

#include "failures.hpp"

#include <algorithm>
#include <utility>

namespace troupe::php {

namespace {

zend_function nameless_function{ZEND_INTERNAL_FUNCTION};
decltype(zend_error_cb) original_error_callback = nullptr;

/// The host's own work must never be what runs out, since nothing would catch the jump.
void lift_memory_limit() {
    zend_set_memory_limit(SIZE_MAX);
}

/// Frees the variables of the frames that a fatal error left, which may be what filled the memory.
void free_frames(zend_execute_data* frame) {
    for (; frame != nullptr; frame = frame->prev_execute_data) {
        const std::uint32_t kind = ZEND_CALL_INFO(frame);
        if (frame->func == nullptr || !ZEND_USER_CODE(frame->func->type) ||
            (kind & ZEND_CALL_GENERATOR) != 0) {
            continue;
        }

        // An included file borrows the variables of the frame that included it.
        if ((kind & ZEND_CALL_HAS_SYMBOL_TABLE) != 0) {
            zend_attach_symbol_table(frame);
        }
        if ((kind & ZEND_CALL_CODE) != 0) {
            zend_detach_symbol_table(frame);
        } else {
            zend_free_compiled_variables(frame);
        }
    }
}

/// Drops the global variables that still lie in frames that could not be freed.
void drop_lost_globals() {
    zend_hash_apply(&EG(symbol_table), [](zval* variable) {
        return Z_TYPE_P(variable) == IS_INDIRECT ? ZEND_HASH_APPLY_REMOVE : ZEND_HASH_APPLY_KEEP;
    });
}

// Some builds of PHP put off the error for exhausted memory until between two instructions. They
// then unwind the frames themselves, and call nothing more until told to forget it.
#ifdef ZEND_HAS_OOM
void raise_delayed_error() {
    if (ZEND_HAS_OOM()) {
        zend_handle_delayed_oom();
    }
}

bool has_delayed_error() {
    return ZEND_HAS_OOM();
}

void forget_delayed_error() {
    EG(delayed_oom) = {};
}
#else
void raise_delayed_error() {}

bool has_delayed_error() {
    return false;
}

void forget_delayed_error() {}
#endif

/// For an error inside the handler of an output buffer.
void reset_output() {
    if (php_output_handler* handler = std::exchange(OG(running), nullptr)) {
        handler->flags |= PHP_OUTPUT_HANDLER_DISABLED;
    }
    if ((OG(flags) & PHP_OUTPUT_ACTIVATED) == 0) {
        php_output_activate();
    }
}

void reset_compiler() {
    for (zend_stack* stack :
         {&CG(loop_var_stack), &CG(delayed_oplines_stack), &CG(short_circuiting_opnums)}) {
        stack->top = 0;
    }
    CG(delayed_variance_obligations) = CG(delayed_autoloads) = CG(unlinked_uses) = nullptr;
    CG(current_linking_class) = nullptr;
    CG(unclean_shutdown) = false;
}

} // namespace

Call::Call(Instance& instance, Services services)
    : instance_(instance),
      runtime_(instance.stage.runtime),
      services_(services),
      outer_(std::exchange(innermost, this)),
      outer_frame_(std::exchange(EG(current_execute_data), &foot_)),
      outer_fiber_(std::exchange(EG(active_fiber), nullptr)), // It must not be suspended from here.
      outer_autoloads_(std::exchange(EG(in_autoload), nullptr)),
      outer_buffers_(php_output_get_level()) {
    foot_.func = &nameless_function;
    if (outer_ != nullptr) {
        lift_memory_limit();
    }
    Instance::make_resident(&instance);
}

Call::~Call() {
    if (HashTable* autoloads = std::exchange(EG(in_autoload), outer_autoloads_)) {
        zend_hash_destroy(autoloads);
        FREE_HASHTABLE(autoloads);
    }
    if (outer_ != nullptr) {
        Instance::make_resident(&outer_->instance_);
        outer_->limit_memory();
    }

    EG(active_fiber) = outer_fiber_;
    EG(current_execute_data) = outer_frame_;
    innermost = outer_;
}

void Call::limit_memory() const {
    zend_set_memory_limit(std::max(runtime_.memory_budget, zend_memory_usage(true)));
}

void Call::protect(void (*body)(const void*), const void* data) {
    zend_try {
        limit_memory();
        body(data);
        raise_delayed_error();
        take_exception();
        if (has_delayed_error()) {
            zend_bailout();
        }
    }
    zend_catch {
        recover();
    }
    zend_end_try();
    lift_memory_limit();
}

void Call::take_exception() {
    // Freeing one may run a destructor that throws another.
    while (zend_object* exception = EG(exception)) {
        blame(instanceof_function(exception->ce, zend_ce_throwable)
                  ? describe_exception(instance_.stage, exception)
                  : host::Failure{.message = "a script cannot exit the process"});
        zend_clear_exception();
    }
}

void Call::recover() {
    blame({.message = "PHP gave up on the script"});
    lift_memory_limit();
    reset_compiler();
    reset_output();
    forget_delayed_error();

    EG(current_execute_data) = &foot_;
    EG(exception) = EG(prev_exception) = nullptr;
    EG(fake_scope) = nullptr;
    EG(filename_override) = nullptr;
    EG(lineno_override) = -1;
    EG(record_errors) = false;
    EG(error_handling) = before_.error_handling;
    EG(flags) = before_.flags;
    gc_protect(before_.collector_paused);

    // Destructors run here, and may fail in their turn. What is left then is leaked.
    if (zend_execute_data* frame = std::exchange(failed_frame_, nullptr)) {
        services_ = Services::closed;
        run([&] { free_frames(frame); });
    }
    drop_lost_globals();

    while (EG(vm_stack) != before_.stack) {
        zend_vm_stack page = std::exchange(EG(vm_stack), EG(vm_stack)->prev);
        efree(page);
    }
    EG(vm_stack_top) = before_.stack_top;
    EG(vm_stack_end) = before_.stack->end;
}

std::optional<host::Failure>& Call::finish() {
    // A buffer that is left open would swallow what other scripts print.
    while (php_output_get_level() > outer_buffers_) {
        run([] {
            OG(active)->flags |= PHP_OUTPUT_HANDLER_REMOVABLE;
            php_output_end();
        });
    }

    while (!held_.empty() || !instance_.spent.empty()) {
        for (const std::int64_t reference : std::exchange(held_, {})) {
            instance_.stage.let_go(reference);
        }
        for (zval& closure : std::exchange(instance_.spent, {})) {
            run([&] { zval_ptr_dtor(&closure); });
        }
    }
    return failure_;
}

void Call::blame(host::Failure failure) {
    if (!failure_) {
        failure_ = std::move(failure);
    }
}

void Call::intercept_errors() {
    original_error_callback = std::exchange(zend_error_cb, on_error);
    zend_set_user_opcode_handler(ZEND_EXIT, on_exit);
}

void Call::on_error(int type, zend_string* file, std::uint32_t line, zend_string* message) {
    Call* call = innermost;
    const std::string_view place = file != nullptr ? view_of(file) : "";

    if (call == nullptr || (type & E_FATAL_ERRORS) == 0) {
        // PHP's own keeps it for error_get_last, or turns it into an exception. It prints nothing.
        const bool shown = (type & EG(error_reporting)) != 0 && EG(error_handling) == EH_NORMAL;
        original_error_callback(type, file, line, message);

        if (call != nullptr && shown &&
            call->instance_.stage.warned.insert(std::to_string(line).append(place)).second) {
            const Stage& stage = call->instance_.stage;
            print_warning(stage, describe_error(stage, place, line, view_of(message)));
        }
        return;
    }

    lift_memory_limit();
    call->blame(describe_error(call->instance_.stage, place, line, view_of(message)));

    // A fiber's frames go with the fiber.
    const bool in_fiber = EG(current_fiber_context) != call->before_.fiber;
    call->failed_frame_ = in_fiber || has_delayed_error() ? nullptr : EG(current_execute_data);
    zend_bailout();
}

int Call::on_exit(zend_execute_data* frame) {
    innermost->blame(describe_error(innermost->instance_.stage,
                                    view_of(frame->func->op_array.filename), frame->opline->lineno,
                                    "a script cannot exit the process; Troupe::quit ends the run"));
    return ZEND_USER_OPCODE_DISPATCH;
}

} // namespace troupe::php
