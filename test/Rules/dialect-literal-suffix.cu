// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
#define WIDE "llu"
constexpr int operator""_count(const char *, decltype(sizeof 0) n) { return n; }
const char *format = "%"WIDE"\n";
// CHECK: "%" WIDE"\n";
static_assert("abc"_count == 3);
// CHECK: "abc"_count
const char *place = "in "__FILE__;
// CHECK: "in " __FILE__;
extern "C"__global__ void k(int *p) { *p = warpSize; }
// CHECK: extern "C" __global__ void k
