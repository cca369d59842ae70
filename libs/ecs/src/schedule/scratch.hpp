#pragma once

#include <memory>
#include <mutex>
#include <utility>

namespace troupe::detail {

/// Lends out working lists and takes them back with their capacity, so that work which nests, or
/// runs on several threads, still allocates nothing in a steady frame.
template <typename T>
class Scratch {
    struct Spare {
        T value;
        std::unique_ptr<Spare> next;
    };

public:
    class Loan {
    public:
        Loan(Scratch& lender, std::unique_ptr<Spare> lent)
            : lender_(lender), lent_(std::move(lent)) {}
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;

        ~Loan() {
            const std::lock_guard lock(lender_.mutex_);
            lent_->next = std::move(lender_.spare_);
            lender_.spare_ = std::move(lent_);
        }

        T* operator->() const { return &lent_->value; }
        T& operator*() const { return lent_->value; }

    private:
        Scratch& lender_;
        std::unique_ptr<Spare> lent_;
    };

    /// It holds whatever its last borrower left in it.
    Loan borrow() {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<Spare> lent =
            spare_ != nullptr ? std::move(spare_) : std::make_unique<Spare>();
        spare_ = std::move(lent->next);
        return {*this, std::move(lent)};
    }

private:
    std::mutex mutex_;
    std::unique_ptr<Spare> spare_;
};

} // namespace troupe::detail
