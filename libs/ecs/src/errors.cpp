#include "errors.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace troupe::detail {

namespace {

void print_error(const char* message) noexcept {
    std::fprintf(stderr, "troupe: error: %s\n", message);
}

} // namespace

ErrorHandler Errors::exchange_handler(ErrorHandler handler) {
    return std::exchange(handler_, std::move(handler));
}

void Errors::report(const Error& error) const noexcept {
    try {
        if (handler_) {
            handler_(error);
            return;
        }
    } catch (...) {
        print_error("the error handler threw while it was told of the following");
    }
    print_error(error.what());
}

void Errors::report(const std::string& message) const noexcept {
    try {
        report(Error(message));
    } catch (...) {
        print_error(message.c_str());
    }
}

void Errors::report_caught(std::string_view what) const noexcept {
    try {
        try {
            throw;
        } catch (const std::exception& error) {
            report(std::string(what) + " failed: " + error.what());
        } catch (...) {
            report(std::string(what) + " failed with an exception of an unknown type");
        }
    } catch (...) {
        print_error("out of memory while reporting a failure");
    }
}

void Errors::fail(const std::string& message) const {
    if (on_error_ == OnError::throw_error) {
        throw Error(message);
    }

    report(message);
    std::abort();
}

} // namespace troupe::detail
