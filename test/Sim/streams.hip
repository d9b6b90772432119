// Work on a stream is asynchronous: a missing wait shows, and a right program passes.
//
// RUN: sim-build gfx942 %t %s -- -pthread -Wno-unused-result
// DEFINE: %{run} = timeout 100 %t

#include "Inputs/expect.h"

#include <atomic>
#include <future>
#include <map>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

// What -fgpu-default-stream=per-thread calls in the place of the plain functions.
extern "C" hipError_t hipMemsetAsync_spt(void *, int, size_t, hipStream_t);
extern "C" hipError_t hipStreamSynchronize_spt(hipStream_t);

__global__ void set(int *to, int value) { *to = value; }
__global__ void copy(int *to, const int *from) { *to = *from; }
__global__ void increment(int *count) { ++*count; }
__global__ void say(int number) { printf("kernel %d\n", number); }

__global__ void answer_each(volatile int *question, volatile int *answer, int rounds) {
  for (int round = 1; round <= rounds; ++round) {
    while (*question < round) {
    }
    *answer = round;
  }
}

__global__ void ask_each(volatile int *question, volatile int *answer, int rounds) {
  for (int round = 1; round <= rounds; ++round) {
    *question = round;
    while (*answer < round) {
    }
  }
}

__global__ void count_until(volatile int *flag, volatile int *count) {
  while (!*flag)
    *count = *count + 1;
}

hipStream_t stream(unsigned flags = hipStreamDefault) {
  hipStream_t made;
  OK(hipStreamCreateWithFlags(&made, flags));
  return made;
}

hipEvent_t recorded(hipStream_t on) {
  hipEvent_t event;
  OK(hipEventCreate(&event));
  OK(hipEventRecord(event, on));
  return event;
}

// RUN: %{run} host
void host() {
  int *data = managed<int>(4);
  hipStream_t first = stream(), second = stream();
  set<<<1, 1, 0, first>>>(data, 1);
  hipEvent_t between = recorded(first);
  set<<<1, 1, 0, first>>>(data + 1, 2);
  copy<<<1, 1, 0, second>>>(data + 2, data + 3);
  EXPECT(data[0] == 0);
  EXPECT(hipStreamQuery(first) == hipErrorNotReady && hipEventQuery(between) == hipErrorNotReady);
  float milliseconds;
  EXPECT(hipEventElapsedTime(&milliseconds, between, between) == hipErrorNotReady);
  OK(hipStreamSynchronize(second));
  EXPECT(data[0] == 0);
  OK(hipEventSynchronize(between));
  EXPECT(data[0] == 1 && data[1] == 0);
  while (hipStreamQuery(first) == hipErrorNotReady) {
  }
  EXPECT(data[1] == 2);

  set<<<1, 1, 0, first>>>(data, 3);
  OK(hipStreamDestroy(first));
  EXPECT(data[0] == 3);
  set<<<1, 1, 0, second>>>(data, 4);
  OK(hipFree(managed<int>(1)));
  EXPECT(data[0] == 4);
}

// Whether the consumer sees what the producer wrote. The host waits in the order that hides most.
bool is_ordered(hipStream_t producer, hipStream_t consumer, bool with_event = false) {
  int *data = managed<int>(3);
  set<<<1, 1, 0, consumer>>>(data + 2, 1);
  set<<<1, 1, 0, producer>>>(data, 1);
  if (with_event)
    OK(hipStreamWaitEvent(consumer, recorded(producer), 0));
  copy<<<1, 1, 0, consumer>>>(data + 1, data);
  OK(hipStreamSynchronize(producer));
  OK(hipStreamSynchronize(consumer));
  return data[1] == 1;
}

// RUN: %{run} order
void order() {
  hipStream_t blocking = stream(), other = stream(), free = stream(hipStreamNonBlocking);
  EXPECT(is_ordered(blocking, blocking));
  EXPECT(!is_ordered(blocking, other));
  EXPECT(is_ordered(blocking, other, true));
  EXPECT(is_ordered(nullptr, blocking) && is_ordered(blocking, nullptr));
  EXPECT(!is_ordered(nullptr, free) && !is_ordered(free, nullptr));
  EXPECT(is_ordered(hipStreamPerThread, hipStreamLegacy));
  EXPECT(!is_ordered(hipStreamPerThread, blocking));

  int *data = managed<int>(2);
  set<<<1, 1, 0, blocking>>>(data, 1);
  OK(hipMemsetAsync_spt(data + 1, 1, 1, nullptr));
  OK(hipStreamSynchronize_spt(nullptr));
  EXPECT(data[0] == 0 && data[1] == 1);
  OK(hipStreamSynchronize(nullptr));
  EXPECT(data[0] == 1);
}

// RUN: %{run} copies
void copies() {
  int *device, *pinned, pageable = 1;
  hipStream_t free = stream(hipStreamNonBlocking);
  OK(hipMalloc(&device, 4));
  OK(hipHostMalloc(&pinned, 4));
  auto read = [&](hipStream_t on) {
    int value;
    OK(hipMemcpyAsync(&value, device, 4, hipMemcpyDeviceToHost, on));
    return value;
  };
  OK(hipMemcpyAsync(device, &pageable, 4, hipMemcpyHostToDevice, free));
  pageable = 2;
  EXPECT(read(free) == 1);

  *pinned = 3;
  OK(hipMemcpyAsync(device, pinned, 4, hipMemcpyHostToDevice, free));
  *pinned = 4;
  EXPECT(read(free) == 4);

  OK(hipMemset(device, 0, 4));
  EXPECT(read(free) == 4 && read(nullptr) == 0);
  OK(hipMemcpyAsync(pinned, device, 4, hipMemcpyDeviceToHost, free));
  EXPECT(*pinned == 4);
  OK(hipStreamSynchronize(free));
  EXPECT(*pinned == 0);

  OK(hipMallocAsync(&device, 4, free));
  set<<<1, 1, 0, free>>>(device, 5);
  copy<<<1, 1, 0, free>>>(pinned, device);
  OK(hipFreeAsync(device, free));
  OK(hipStreamSynchronize(free));
  EXPECT(*pinned == 5);
}

// RUN: %{run} graphs
void graphs() {
  for (size_t edges : {0, 1}) {
    int *data = managed<int>(2), *result = data + 1, one = 1;
    void *set_arguments[] = {&data, &one}, *copy_arguments[] = {&result, &data};
    hipKernelNodeParams producer = {1, nullptr, (void *)set, 1, set_arguments, 0},
                        consumer = {1, nullptr, (void *)copy, 1, copy_arguments, 0};
    hipGraph_t graph;
    hipGraphNode_t first, second;
    hipGraphExec_t ready;
    OK(hipGraphCreate(&graph, 0));
    OK(hipGraphAddKernelNode(&first, graph, nullptr, 0, &producer));
    OK(hipGraphAddKernelNode(&second, graph, &first, edges, &consumer));
    OK(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
    OK(hipGraphLaunch(ready, nullptr));
    OK(hipGraphExecDestroy(ready));
    EXPECT(*data == 0);
    OK(hipDeviceSynchronize());
    EXPECT(*data == 1 && *result == int(edges));
  }
}

// RUN: %{run} polling
void polling() {
  volatile int *data = managed<int>(2);
  answer_each<<<1, 1>>>(data, data + 1, 20);
  for (int round = 1; round <= 20; ++round)
    for (data[0] = round; data[1] < round;)
      std::this_thread::yield();
  OK(hipDeviceSynchronize());

  // Only one of the two is waited for.
  hipStream_t first = stream(), second = stream();
  data = managed<int>(2);
  ask_each<<<1, 1, 0, first>>>(data, data + 1, 20);
  answer_each<<<1, 1, 0, second>>>(data, data + 1, 20);
  OK(hipStreamSynchronize(first));
  EXPECT(data[1] == 20);

  int *flag = managed<int>(2);
  count_until<<<1, 1, 0, first>>>(flag, flag + 1);
  OK(hipLaunchHostFunc(second, [](void *flag) { *(int *)flag = 1; }, flag + 1));
  OK(hipStreamSynchronize(second));
  std::thread late([&] {
    usleep(100'000);
    OK(hipMemsetAsync(flag, 1, 1, second));
  });
  OK(hipStreamSynchronize(first));
  late.join();

  // Another thread writes while this one waits in the runtime.
  data = managed<int>(2);
  answer_each<<<1, 1>>>(data, data + 1, 1);
  late = std::thread([&] {
    usleep(100'000);
    data[0] = 1;
  });
  OK(hipDeviceSynchronize());
  late.join();
}

// RUN: %{run} callbacks
void callbacks() {
  // The host waits outside the runtime. The callback makes a call that does not wait.
  std::promise<int> device;
  auto report = [](void *device) {
    int number = -1;
    OK(hipGetDevice(&number));
    ((std::promise<int> *)device)->set_value(number);
  };
  OK(hipLaunchHostFunc(stream(), report, &device));
  EXPECT(device.get_future().get() == 0);
  OK(hipDeviceSynchronize());
}

// RUN: %exits 86 %{run} waiting_callback 2>&1 | FileCheck %s --check-prefix=CALLBACK
// CALLBACK: error: deadlock: a stream's callback calls a runtime function that waits for the device
void waiting_callback() {
  OK(hipLaunchHostFunc(nullptr, [](void *data) { hipFree(data); }, managed<int>(1)));
  hipDeviceSynchronize();
}

// Each kernel waits for the other, one thread for them, and the first thread for that one.
// RUN: %exits 86 %{run} deadlock 2>&1 | FileCheck %s --check-prefix=DEADLOCK
// DEADLOCK: error: {{.*}}deadlock: {{.*}}answer_each
void deadlock() {
  int *data = managed<int>(2);
  answer_each<<<1, 1, 0, stream()>>>(data, data + 1, 1);
  answer_each<<<1, 1, 0, stream()>>>(data + 1, data, 1);
  std::thread(hipDeviceSynchronize).join();
}

// More launches than the runtime holds back at a time.
// RUN: %{run} threads
void threads() {
  int *counts = managed<int>(8);
  std::vector<std::thread> all;
  for (int *count = counts; count < counts + 8; ++count)
    all.emplace_back([=] {
      for (int i = 0; i < 1000; ++i)
        increment<<<1, 1, 0, hipStreamPerThread>>>(count);
      OK(hipStreamSynchronize(hipStreamPerThread));
      EXPECT(*count == 1000);
      increment<<<1, 1, 0, hipStreamPerThread>>>(count);
    });
  for (int i = 0; i < 8; ++i) {
    all[i].join();
    EXPECT(counts[i] == 1001);
  }
}

template <typename Body> void in_child(Body body) {
  if (fork() == 0) {
    body();
    std::exit(0);
  }
  int status;
  EXPECT(wait(&status) > 0 && status == 0);
}

// Work that is pending at exit runs once, and so does a static destructor's.
// RUN: %{run} ending | FileCheck %s --check-prefix=ENDING --implicit-check-not=kernel
// ENDING: kernel 1
// ENDING: kernel 2
// ENDING: kernel 3
void ending() {
  in_child([] { say<<<1, 1>>>(1); });
  say<<<1, 1>>>(2);
  in_child([] { EXPECT(hipDeviceSynchronize() == hipErrorNotInitialized); });
  static struct Last {
    ~Last() { say<<<1, 1>>>(3); }
  } last;
}

int main(int, char **arguments) {
#define CASE(name) {#name, name}
  std::map<std::string, void (*)()> cases = {
      CASE(host),      CASE(order),            CASE(copies),   CASE(graphs),  CASE(polling),
      CASE(callbacks), CASE(waiting_callback), CASE(deadlock), CASE(threads), CASE(ending)};
  cases.at(arguments[1])();
}
