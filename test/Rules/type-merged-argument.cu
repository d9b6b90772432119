// RUN: %nvcc -std=c++17 -w -c %s -o /dev/null
// RUN: check-rule %s %t
// RUN: hipshift translate %s -o %t/portable --style portable 2>/dev/null
// RUN: cp -a %t/portable %t/twice
// RUN: hipshift translate %t/twice -i --style portable 2>/dev/null
// RUN: same-trees %t/portable %t/twice
#include <cuda.h>
#include <cuda_runtime.h>
#include <type_traits>
#include <vector>

// The assertions hold for nvcc above, and for AMD in check-rule.
template <class T> struct Api { static const int level = 0; };
template <> struct Api<cudaError_t> { static const int level = 1; };
// CHECK: template <> struct Api<hipshift::driver_type<hipError_t>> {
template <> struct Api<CUresult> { static const int level = 2; };
template <class T> constexpr int levelOf() { return Api<T>::level; }
using Status = CUresult;
static_assert(Api<cudaError_t>::level == 1 && Api<Status>::level == 2);
static_assert(levelOf<cudaError_t>() == 1 && levelOf<CUresult>() == 2);
static_assert(!std::is_same<CUresult, cudaError_t>::value);

template <class T, int N> struct Kind { static const int value = 0; };
template <class T, int N> struct Kind<T *, N> { static const int value = 1; };
template <class T> constexpr bool IsWide = std::is_same_v<T, unsigned long long>;
typedef CUdeviceptr Address;
// CHECK: static_assert(Kind<unsigned long long, 1>::value == 0 && Kind<void *, 1>::value == 1);
static_assert(Kind<CUdeviceptr, 1>::value == 0 && Kind<void *, 1>::value == 1);
static_assert(IsWide<Address> && !std::is_pointer_v<CUdeviceptr>);

// Nothing tells these from other types.
// CHECK: std::vector<hipDeviceptr_t> pool;
// CHECK-NEXT: Box<hipError_t> last;
// CHECK-NEXT: Tag<hipDeviceptr_t> tag;
template <class T> struct Box { T value; };
template <class T> struct Tag {};
std::vector<CUdeviceptr> pool;
Box<CUresult> last;
Tag<CUdeviceptr> tag;

template <class T> int deduced(T) { return 0; }
// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: 'CUresult' and 'cudaError_t' are one type in HIP, so 'deduced' may select other code
template <> int deduced(CUresult) { return 1; }

// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'is_same_v' may select other code
template <class T> bool isDriver(T) { return std::is_same_v<T, CUresult>; }

template <class T> int overloaded(T) { return 0; }
// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'overloaded' may select other code
int overloaded(cudaError_t) { return 1; }

template <class T> bool isPointer(T) { return std::is_pointer<T>::value; }
template <class T> void ignore(T) {}
bool use(CUdeviceptr p) {
  ignore(p);
  // DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: 'CUdeviceptr' is an integer in CUDA and a pointer on AMD, so 'isPointer'
  return isPointer(p);
}

using Decayed = std::decay_t<CUresult>;
using Results = std::vector<CUresult>;
template <class T> struct Sort {};
// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'Sort' may select other code
template <> struct Sort<Decayed> {};
template <class T> struct Shape {};
template <> struct Shape<Results> {};

template <class T> using Same = T;
struct Driver { using Code = Same<decltype(cuInit(0))>; };
template <class T> struct ByCall {};
// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'ByCall' may select other code
template <> struct ByCall<decltype(cuInit(0))> {};
// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'is_same' may select other code
template <class T> constexpr bool IsCode = std::is_same<T, Driver::Code>::value;
Box<Driver::Code> plain;

// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} two instantiations share 'calls'
template <class T> int count(T) { static int calls; return ++calls; }
// DIAG-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} two instantiations share 'latest'
template <class T> struct Log { static inline T latest; };
template <class T> int once(T) { static int runs; return ++runs; }
int counted() {
  return count(cuInit(0)) + count(cudaFree(0)) + once(cuInit(0)) + once(1) +
         Log<CUresult>::latest + Log<cudaError_t>::latest;
}
