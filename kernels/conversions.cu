// Conversions of values that the destination cannot hold, in the forms that
// programs write them.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>
#include <cstdio>

constexpr int kColumns = 20;

#define TO_BYTE(x) ((uint8_t)(x))
#define CAST(T, x) T(x)
#define STORE(to, x) to = x
#define TWICE(x) ((x) + (x))

enum Level : unsigned char {};

struct Fixed {
  float value;
  __device__ operator float() const { return value; }
};

template <class T> struct Box {
  T value;
  __device__ explicit Box(float value) : value(value) {}
};

template <class T> __device__ T scaled(float x) { return x * 1.5f; }
template <class T> __device__ T stored(float x) {
  T slot[1];
  slot[0] = x;
  return slot[0];
}
__host__ __device__ constexpr short halved(double x) { return x / 2; }
__device__ int takes_byte(signed char x) { return x; }

__global__ void from_floats(const float *in, long long *out) {
  const float x = in[threadIdx.x];
  out += threadIdx.x * kColumns;
  *out++ = (unsigned char)x;
  *out++ = static_cast<signed char>(x);
  *out++ = short(x);
  *out++ = (unsigned short)(double)x;
  *out++ = x;
  *out++ = (unsigned long long)x;
  *out++ = TO_BYTE(TWICE(x));
  *out++ = 0ll + CAST(int16_t, x) + CAST(int8_t, x);
  uint8_t byte;
  float same;
  STORE(byte, x);
  STORE(same, x);
  *out++ = byte + (same > 299.5f);
  byte += x;
  *out++ = byte;
  *out++ = make_uchar4(x, 0, 0, 0).x;
  *out++ = takes_byte(x);
  *out++ = scaled<uint8_t>(x) + (scaled<float>(x) > 300);
  *out++ = stored<int8_t>(x) + (stored<float>(x) > 200);
  *out++ = Box<uint16_t>(x).value + (Box<double>(x).value > 65535);
  *out++ = [](float y) -> char { return y; }(x);
  static_assert(halved(9) == 4, "a conversion can be a constant");
  *out++ = halved(x);
  *out++ = (Level)x;
  *out++ = (uint8_t)Fixed{x};
  *out++ = (int)sqrt(x < 0 ? -1.0 : 4.0);
}

__global__ void from_constants(const float *, long long *out) {
  out += threadIdx.x * kColumns;
  const unsigned char byte = 300.0f;
  *out++ = byte;
  *out++ = (unsigned char)-3.5f;
  *out++ = (short)70000.0;
  *out++ = (int)3e9f;
  *out++ = (unsigned)-1.0f;
  *out++ = (int)INFINITY;
  *out++ = (int)NAN;
  *out++ = (int)(double)NAN;
  *out++ = (long long)NAN;
  *out++ = (long long)1e30;
}

struct Weights {
  __half scale;
  __nv_bfloat16 bias;
  __host__ __device__ __half doubled() const { return scale + scale; }
};

__host__ __device__ short sample_of(__nv_bfloat16 x) { return x; }

__host__ __device__ void halves(float x, long long *out) {
  const Weights w{x, x};
  *out++ = static_cast<signed char>(w.scale);
  *out++ = (unsigned char)w.doubled();
  *out++ = short(w.bias);
  const unsigned count = w.bias;
  *out++ = count;
  *out++ = w.scale;
  *out++ = sample_of(w.bias);
  *out++ = TO_BYTE(w.scale);
  *out++ = __half_as_ushort(x == x ? (__half)w.bias : __half(0));
  *out++ = __bfloat16_as_ushort(__nv_bfloat16(x == x ? w.doubled() : __half(0)));

  // Just above a tie, which rounding to float first would hide.
  const int large = (1 << 30) + (1 << 22) + (x > 0);
  __nv_bfloat16 near = large;
  *out++ = __bfloat16_as_ushort(near);
  near = 1 + 0x1p-8 + 0x1p-40;
  *out++ = __bfloat16_as_ushort(near);
  *out++ = __bfloat16_as_ushort(__nv_bfloat16{large * 256ll + 1});

  const __half_raw one = {0x3c00}, table[] = {{0x4200}, {0xc100}};
  __half2_raw pair{0x4000, one.x};
  pair.y += 0x400;
  *out++ = __half2float(one) + __half2float(table[x > 0]) * 10;
  *out++ = __low2float(__half2(pair)) * 10 + __high2float(__half2(pair));
  *out++ = pair.x;
}

__global__ void from_halves(const float *in, long long *out) {
  halves(in[threadIdx.x], out + threadIdx.x * kColumns);
}

void print(const char *title, const long long *out, int rows, int columns) {
  std::printf("%s\n", title);
  for (int row = 0; row < rows; ++row)
    for (int i = 0; i < columns; ++i)
      std::printf("%lld%c", out[row * kColumns + i],
                  i + 1 < columns ? ' ' : '\n');
}

int main() {
  const float values[] = {77.7f, -3.5f,  200,   300,      -1000, 40000, 70000,
                          3e9f,  -1e30f, 1e30f, INFINITY, NAN};
  constexpr int rows = sizeof values / sizeof *values;
  float *in;
  long long *out;
  cudaMallocHost(&in, sizeof values);
  cudaMallocHost(&out, rows * kColumns * sizeof *out);
  for (int i = 0; i < rows; ++i)
    in[i] = values[i];

  from_floats<<<1, rows>>>(in, out);
  cudaDeviceSynchronize();
  print("floats", out, rows, 20);
  from_constants<<<1, 1>>>(in, out);
  cudaDeviceSynchronize();
  print("constants", out, 1, 10);
  from_halves<<<1, rows>>>(in, out);
  cudaDeviceSynchronize();
  print("halves", out, rows, 15);
  for (int i = 0; i < rows; ++i)
    halves(in[i], out + i * kColumns);
  print("halves on the host", out, rows, 15);
}
