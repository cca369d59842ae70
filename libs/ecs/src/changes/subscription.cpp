#include "changes/listeners.hpp"

#include <utility>

namespace troupe {

detail::Listener::~Listener() {
    if (subscription != nullptr) {
        subscription->listener_ = nullptr;
    }
}

Subscription::Subscription(detail::Listener& listener) : listener_(&listener) {
    listener.subscription = this;
}

Subscription::Subscription(Subscription&& other) noexcept {
    *this = std::move(other);
}

Subscription& Subscription::operator=(Subscription&& other) noexcept {
    if (this != &other) {
        cancel();
        listener_ = std::exchange(other.listener_, nullptr);
    }

    if (listener_ != nullptr) {
        listener_->subscription = this;
    }
    return *this;
}

void Subscription::cancel() noexcept {
    if (listener_ == nullptr) {
        return;
    }

    // Held, because dropping its callbacks may cancel others, and so sweep it away. It is null if
    // this subscription is going with those very callbacks.
    const std::shared_ptr<detail::Listener> listener = listener_->weak_from_this().lock();
    keep();
    if (listener != nullptr) {
        listener->owner.cancel(*listener);
    }
}

void Subscription::keep() noexcept {
    if (listener_ != nullptr) {
        std::exchange(listener_, nullptr)->subscription = nullptr;
    }
}

Monitor::Monitor(Monitor&& other) noexcept {
    *this = std::move(other);
}

Monitor& Monitor::operator=(Monitor&& other) noexcept {
    if (this != &other) {
        subscription_ = std::move(other.subscription_);
        delete std::exchange(collected_, std::exchange(other.collected_, nullptr));
        polled_ = std::move(other.polled_);
    }
    return *this;
}

Monitor::~Monitor() {
    subscription_.cancel();
    delete collected_;
}

std::span<const Monitor::Change> Monitor::poll() {
    polled_.clear();
    if (collected_ != nullptr) {
        polled_.swap(*collected_);
    }
    return polled_;
}

} // namespace troupe
