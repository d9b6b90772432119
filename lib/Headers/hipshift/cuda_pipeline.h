// hipshift: off
// hipshift::cuda::pipeline stands in for libcu++'s. Copies are done at once, so
// a pipeline only orders the threads that share it.
#ifndef HIPSHIFT_CUDA_PIPELINE_H
#define HIPSHIFT_CUDA_PIPELINE_H

#include "cuda_barrier.h"

#if !defined(__cplusplus)
// Nothing here is for C.
#elif !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__) && __has_include(<cuda/pipeline>)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#include <cuda/pipeline>
#endif
#else

namespace hipshift {
namespace detail {

template <cuda::thread_scope Scope> struct pipeline_stage {
  cuda::barrier<Scope> filled, emptied;
};

/// A thread's place in the ring of stages.
struct pipeline_cursor {
  std::uint8_t stage;
  bool parity;

  constexpr void advance(std::uint8_t stages) {
    if (++stage == stages)
      *this = {0, !parity};
  }
};

} // namespace detail

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, ::std::uint8_t Stages>
struct pipeline_shared_state {
  detail::pipeline_stage<Scope> stages[Stages];
  atomic<::std::uint32_t, Scope> members;
};

template <thread_scope Scope> class pipeline {
public:
  /// All threads of the group call it. make_pipeline is the public way.
  template <class Group, ::std::uint8_t Stages>
  HIPSHIFT_ATOMIC_API pipeline(const Group &group,
                               pipeline_shared_state<Scope, Stages> *state,
                               ::std::size_t producers, ::std::size_t consumers)
      : stages_(state->stages), members_(&state->members), count_(Stages) {
    if (group.thread_rank() == 0) {
      for (auto &stage : state->stages) {
        init(&stage.filled, producers);
        init(&stage.emptied, consumers);
      }
      members_->store(group.size(), memory_order_relaxed);
    }
    group.sync();
  }
  HIPSHIFT_ATOMIC_API pipeline(pipeline &&other)
      : stages_(other.stages_), members_(other.members_), count_(other.count_),
        head_(other.head_), tail_(other.tail_) {
    other.members_ = nullptr;
  }
  HIPSHIFT_ATOMIC_API ~pipeline() { quit(); }

  /// Whether the caller is the last to leave.
  HIPSHIFT_ATOMIC_API bool quit() {
    const bool is_last =
        members_ && members_->fetch_sub(1, memory_order_acq_rel) == 1;
    members_ = nullptr;
    return is_last;
  }

  HIPSHIFT_ATOMIC_API void producer_acquire() {
    stages_[head_.stage].emptied.wait_parity(head_.parity);
  }
  HIPSHIFT_ATOMIC_API void producer_commit() {
    stages_[head_.stage].filled.arrive();
    head_.advance(count_);
  }
  HIPSHIFT_ATOMIC_API void consumer_wait() {
    stages_[tail_.stage].filled.wait_parity(tail_.parity);
  }
  template <class Duration>
  HIPSHIFT_ATOMIC_API bool consumer_wait_for(const Duration &limit) {
    return stages_[tail_.stage].filled.try_wait_parity_for(tail_.parity, limit);
  }
  template <class Time>
  HIPSHIFT_ATOMIC_API bool consumer_wait_until(const Time &end) {
    return consumer_wait_for(end - Time::clock::now());
  }
  HIPSHIFT_ATOMIC_API void consumer_release() {
    stages_[tail_.stage].emptied.arrive();
    tail_.advance(count_);
  }

private:
  detail::pipeline_stage<Scope> *stages_;
  atomic<::std::uint32_t, Scope> *members_;
  ::std::uint8_t count_;
  // A new barrier counts the phase before its first as over, so all stages
  // start out free.
  detail::pipeline_cursor head_{0, true}, tail_{0, false};
};

template <> class pipeline<thread_scope_thread> {
public:
  constexpr bool quit() { return true; }
  constexpr void producer_acquire() {}
  constexpr void producer_commit() {}
  // On NVIDIA a warp waits as one, and its lanes then see each other's copies.
  HIPSHIFT_ATOMIC_API void consumer_wait() { detail::gather_lanes(); }
  template <class Duration>
  HIPSHIFT_ATOMIC_API bool consumer_wait_for(const Duration & /*limit*/) {
    consumer_wait();
    return true;
  }
  template <class Time>
  HIPSHIFT_ATOMIC_API bool consumer_wait_until(const Time &end) {
    return consumer_wait_for(end);
  }
  constexpr void consumer_release() {}
};

constexpr pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
HIPSHIFT_ATOMIC_API pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state) {
  return pipeline<Scope>(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
HIPSHIFT_ATOMIC_API pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state,
              ::std::size_t producers) {
  return pipeline<Scope>(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
HIPSHIFT_ATOMIC_API pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state,
              pipeline_role role) {
  if (group.thread_rank() == 0)
    state->members.store(0, memory_order_relaxed);
  group.sync();
  if (role == pipeline_role::producer)
    state->members.fetch_add(1, memory_order_relaxed);
  group.sync();
  // Only the first thread uses the count.
  return cuda::make_pipeline(
      group, state,
      group.thread_rank() == 0 ? state->members.load(memory_order_relaxed) : 0);
}

template <::std::uint8_t Prior>
HIPSHIFT_ATOMIC_API void
pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &pipe) {
  pipe.consumer_wait();
}

/// The copies are done, so they need not hold the barrier up.
template <thread_scope Scope>
constexpr void
pipeline_producer_commit(pipeline<thread_scope_thread> & /*pipe*/,
                         barrier<Scope> & /*ready*/) {}

} // namespace cuda
} // namespace hipshift
#endif

#endif // HIPSHIFT_CUDA_PIPELINE_H
