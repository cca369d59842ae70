#include "schedule/jobs.hpp"

#include "at_exit.hpp"
#include "core.hpp"

#include <troupe/ecs/reflection.hpp>

#include <utility>

namespace troupe::detail {

namespace {

thread_local Job* running_job = nullptr;

} // namespace

void Jobs::run(std::size_t count, FunctionRef<void(std::size_t)> body,
               std::span<const Permissions* const> permissions) {
    Store& store = core_.store;
    const bool outermost = !store.parallel;
    const Permissions* inherited = outermost ? nullptr : current().permissions;

    const DeferScope scope(core_.world);
    const auto jobs = job_lists_.borrow();
    const AtExit tidy([&] { jobs->clear(); });

    BlockPool& blocks = core_.timeline.blocks();
    for (std::size_t i = 0; i < count; ++i) {
        jobs->push_back({&core_, permissions.empty() ? inherited : permissions[i],
                         CommandBuffer(blocks), CommandBuffer(blocks)});
    }

    const auto run_one = [&](std::size_t i) {
        Job& job = (*jobs)[i];
        Job* const interrupted = std::exchange(running_job, &job);
        try {
            body(i);
        } catch (...) {
            job.failure = std::current_exception();
        }
        running_job = interrupted;
    };

    if (outermost) {
        store.parallel = true;
        const AtExit leave([&] { store.parallel = false; });
        (count > 1 ? *executor : serial_executor()).run(count, run_one);
    } else {
        executor->run(count, run_one);
    }

    if (outermost && pending_count_ != 0) {
        resolve_pending(*jobs);
    }

    std::exception_ptr failure;
    for (Job& job : *jobs) {
        core_.timeline.deferred().append(job.deferred);
        core_.timeline.queued().append(job.queued);
        failure = failure ? failure : job.failure;
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

Job& Jobs::current() const {
    if (running_job == nullptr || running_job->core != &core_) {
        core_.errors.fail("a world was changed from a thread that is not running one of its jobs");
    }
    return *running_job;
}

void Jobs::check_access(const Component& component, bool writes) const {
    const bool ours = running_job != nullptr && running_job->core == &core_;
    const Permissions* permissions = ours ? running_job->permissions : nullptr;

    if (permissions == nullptr ||
        (*permissions)[component.id] >= (writes ? QueryTerm::Use::write : QueryTerm::Use::read)) {
        return;
    }

    const std::string name = name_of(*component.type);
    const std::string verb = writes ? "write" : "read";
    core_.errors.fail(permissions->holder + ' ' + verb + "s " + name +
                      " without declaring it; add " + verb + '<' + name + ">() to its access" +
                      (writes ? ", or ask for a const " + name + " if it only reads" : ""));
}

Entity Jobs::pending() {
    return {pending_count_++, pending_generation_};
}

void Jobs::resolve_pending(std::span<Job> jobs) {
    const AtExit expire(
        [this] { pending_generation_ = (pending_generation_ + 1) | first_pending_generation; });
    resolved_.assign(pending_count_.exchange(0), Entity{});

    const auto each_command = [&](FunctionRef<void(Command&)> visit) {
        for (Job& job : jobs) {
            job.deferred.each(visit);
            job.queued.each(visit);
        }
    };

    std::size_t refused = 0;
    each_command([&](Command& command) {
        if (command.op != Op::spawn || !is_pending(command.entity)) {
            return;
        }

        if (core_.store.entities.make_room(1)) {
            resolved_[command.entity.index()] = core_.store.entities.promise();
        } else {
            ++refused;
        }
    });

    // One that got no handle stays pending, which from now on is as good as dead.
    const auto resolve = [this](Entity& entity) {
        if (is_pending(entity) && entity.index() < resolved_.size() && resolved_[entity.index()]) {
            entity = resolved_[entity.index()];
        }
    };
    const auto resolve_inside = [&](const Type& type, void* value) {
        try {
            visit_entities(type, value, resolve);
        } catch (...) {
            core_.errors.report_caught("the serializer of " + name_of(type));
        }
    };

    each_command([&](Command& command) {
        if (command.op == Op::set_bytes) {
            const ByteRun run(command);
            for (std::size_t at = 0; at < run.count; ++at) {
                resolve(run.entity(at));
                resolve_inside(*run.component->type, run.value(at));
            }
        }

        resolve(command.entity);
        for (Item& item : command.items()) {
            resolve(item.target);
            if (item.value != nullptr) {
                resolve_inside(*item.type, item.value);
            }
        }
    });

    if (refused != 0) {
        core_.errors.report(core_.limit_message(refused));
    }
}

} // namespace troupe::detail
