// RUN: check-rule %s %t
// RUN: %hipnvcc -w -ptx %t/out/type-float-cast.cu -o /dev/null
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <cstdint>

#define TO_BYTE(x) ((uint8_t)(x))
// CHECK: #define TO_BYTE(x) (hipshift::cast<uint8_t>(x))
#define CAST(T, x) T(x)
// CHECK: #define CAST(T, x) hipshift::cast<T>(x)
#define STORE(to, x) to = x
// CHECK: #define STORE(to, x) hipshift::converting(to) = x
#define DECLARE(T, name, x) T name = x
// CHECK: #define DECLARE(T, name, x) T name = hipshift::cast<T>(x)
#define CLAMP(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))
#define SAME(x) x
#define BOTH x, x
#define AS_SHORT (short)

struct Pixel {
  uint8_t red, green;
};

__device__ short forms(float x, double d, uint8_t *out, long long *wide) {
  out[0] = (unsigned char) x;
  // CHECK: out[0] = hipshift::cast<unsigned char>(x);
  out[1] = (uint8_t)(x * 2);
  // CHECK: out[1] = hipshift::cast<uint8_t>(x * 2);
  out[2] = static_cast<char>(d) + std::int8_t(x);
  // CHECK: out[2] = hipshift::cast<char>(d) + hipshift::cast<std::int8_t>(x);
  out[3] = x + (short)d;
  // CHECK: out[3] = hipshift::cast<uint8_t>(x + hipshift::cast<short>(d));
  out[4] += x;
  // CHECK: hipshift::converting(out[4]) += x;
  const unsigned short word = (x), words[] = {x, 1};
  // CHECK: word = hipshift::cast<unsigned short>(x), words[] = {hipshift::cast<unsigned short>(x), 1};
  Pixel p{x, 0};
  // CHECK: Pixel p{hipshift::cast<uint8_t>(x), 0};
  make_uchar2(x, 1);
  // CHECK: make_uchar2(hipshift::cast<unsigned char>(x), 1);
  atomicAdd((unsigned long long *)wide, d);
  // CHECK: wide, hipshift::cast<unsigned long long>(d));
  *wide = d;
  // CHECK: *wide = hipshift::cast<long long>(d);
  out[5] = TO_BYTE(x) + CAST(short, x) + SAME((char)x);
  // CHECK: TO_BYTE(x) + CAST(short, x) + SAME(hipshift::cast<char>(x));
  out[5] = AS_SHORT x;
  // CHECK: out[5] = AS_SHORT hipshift::cast<short>(x);
  if (d < 0) return(char)x; else if (d < 1) return(x);
  // CHECK: return hipshift::cast<char>(x); else if (d < 1) return hipshift::cast<short>(x);
  STORE(out[6], x);
  DECLARE(char, c, x);
  make_uchar2(BOTH);
  // DIAG: [[@LINE-1]]:15: warning: {{.*}} write this conversion to 'unsigned char' as a cast
  return SAME(x);
  // CHECK: return hipshift::cast<short>(SAME(x));
}

template <class T> struct Box {
  T value;
  __device__ Box(float x) : value(x) {}
  // CHECK: value(hipshift::cast<decltype(this->value)>(x)) {}
  __device__ void set(T x) { value = x; }
};

__device__ void put(short *to, short x) { *to = x; }
__device__ void put(float *to, float x) { *to = x; }

template <class T> __device__ T generic(T *out, float x) {
  T first = x;
  // CHECK: T first = hipshift::cast<T>(x);
  out[0] = x;
  // CHECK: hipshift::converting(out[0]) = x;
  make_char2(x * out[0], 0);
  // CHECK: make_char2(hipshift::converted(x * out[0]), 0);
  Box<T> box(x);
  box.set(x);
  // CHECK: box.set(hipshift::converted(x));
  char2 pair = {x * out[0], x};
  // CHECK: pair = {hipshift::converted(x * out[0]), hipshift::converted(x)};
  put(out, x);
  // DIAG: [[@LINE-1]]:12: warning: {{.*}} write this conversion to 'short' as a cast
  put(out, T(x));
  // CHECK: put(out, hipshift::cast<T>(x));
  return x;
  // CHECK: return hipshift::cast<T>(x);
}
template __device__ short generic(short *, float);
template __device__ float generic(float *, float);

template <class T> __device__ int never_used(T x, int8_t *out, float scale) {
  out[0] = x * scale;
  // CHECK: out[0] = hipshift::cast<int8_t>(x * scale);
  const short sum = x + 0.5f, other = short(x / 2.0), same = x;
  // CHECK: sum = hipshift::cast<short>(x + 0.5f), other = hipshift::cast<short>(x / 2.0), same = x;
  return (int8_t)roundf(x) + (int8_t)x;
  // CHECK: return hipshift::cast<int8_t>(roundf(x)) + (int8_t)x;
}

__device__ void words(float x, double d, int n, int *out) {
  out[0] = (int)x + (unsigned)(x / x) + (int)fmin(d, 5.0) + (int)(n / 3.0);
  // CHECK: out[0] = (int)x + (unsigned)(x / x) + (int)fmin(d, 5.0) + (int)(n / 3.0);
  out[1] = (int)ceil(double(n) / blockDim.x) + (int)2e9f;
  // CHECK: (int)ceil(double(n) / blockDim.x) + (int)2e9f;
  const double mean = d / n;
  out[2] = (int)mean + (int)d + (int)3e9f;
  // CHECK: hipshift::cast<int>(mean) + hipshift::cast<int>(d) + hipshift::cast<int>(3e9f);
}

__device__ float limit(float x, float high) {
  if (x < 0)
    return 0;
  return x > high ? high : x;
}

__device__ void in_range(float x, const float *in, Pixel p, uint8_t *out) {
  out[0] = fminf(fmaxf(x, 0), 255);
  // CHECK: out[0] = fminf(fmaxf(x, 0), 255);
  out[1] = __saturatef(x) * 255 + 0.5f;
  // CHECK: out[1] = hipshift::saturatef(x) * 255 + 0.5f;
  out[2] = 0.3f * p.red + 0.7f * p.green;
  // CHECK: out[2] = 0.3f * p.red + 0.7f * p.green;
  out[3] = CLAMP(in[0], 0, 255);
  // CHECK: out[3] = CLAMP(in[0], 0, 255);
  out[4] = limit(x, 255);
  // CHECK: out[4] = limit(x, 255);
  out[5] = 127.5f * (sinf(x) + 1);
  // CHECK: out[5] = 127.5f * (sinf(x) + 1);
  out[6] *= 0.5f;
  // CHECK: out[6] *= 0.5f;
  if (x >= 0 && x < 256)
    out[7] = x;
  // CHECK: out[7] = x;
  if (x > 255)
    x = 255;
  x = max(x, 0.0f);
  out[8] = x;
  // CHECK: out[8] = x;
}

__device__ void change(float &);

__device__ void out_of_range(float x, Pixel p, uint8_t *out, size_t *wide) {
  out[0] = fminf(x, 255);
  // CHECK: out[0] = hipshift::cast<uint8_t>(fminf(x, 255));
  out[1] = 1.1f * p.red;
  // CHECK: out[1] = hipshift::cast<uint8_t>(1.1f * p.red);
  out[2] = limit(x, 256);
  // CHECK: out[2] = hipshift::cast<uint8_t>(limit(x, 256));
  *wide = limit(x, 256);
  // CHECK: *wide = hipshift::cast<size_t>(limit(x, 256));
  float grows = 1, escapes = 1;
  for (int i = 0; i < 9; ++i) {
    out[3] = grows;
    // CHECK: out[3] = hipshift::cast<uint8_t>(grows);
    grows *= 3;
  }
  change(escapes);
  out[4] = escapes;
  // CHECK: out[4] = hipshift::cast<uint8_t>(escapes);
}
__device__ void change(float &x) { x = 300; }

char on_host(float x) { return [=] { return (char)x; }(); }
// CHECK: char on_host(float x) { return [=] { return (char)x; }(); }

__device__ long long in_group(float x) {
  return cooperative_groups::inclusive_scan(cooperative_groups::coalesced_threads(), (long long)x);
  // CHECK: coalesced_threads(), hipshift::cast<long long>(x));
}

template <class T> __device__ auto trailing(T x) -> unsigned long long { return x * 2.0; }
// CHECK: { return hipshift::cast<unsigned long long>(x * 2.0); }
template <class T> __device__ unsigned char leading(T x) { return x; }
// CHECK: { return hipshift::cast<unsigned char>(x); }
template <int N> __device__ void several_words(float x) {
  long long list[N] = {x};
  // CHECK: list[N] = {hipshift::cast<long long>(x)};
  unsigned const short mixed = x;
  // CHECK: mixed = hipshift::cast<unsigned short>(x);
  auto to_byte = [](auto y) -> unsigned char { return y; };
  // CHECK: { return hipshift::cast<unsigned char>(y); };
  trailing(x), leading(x), to_byte(x);
}
template __device__ void several_words<2>(float);
