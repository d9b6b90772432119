// CUDA's vectors are plain structs. So what follows a base class that holds one
// starts after that base's padding, and a packed struct packs them.
#include <array>
#include <cstdint>
#include <cstdio>

struct Point {
  float4 position;
  int id;
};
struct Particle : Point {
  int cell, bin;
};

struct Ends {
  std::array<float2, 2> at;
};
struct Segment {
  Ends ends[2];
  char colour;
};
struct Named : Segment {};
struct Edge : Named {
  short cell;
};

template <class Vector> struct Sample {
  Vector value;
  char channel;
};
template <class Vector> struct Binned : Sample<Vector> {
  int cell;
};

struct Pixel {
  int2 place;
  short depth;
};
struct Owner {
  short cell;
};
struct Fragment : Pixel, Owner {};

struct Ray {
  float3 direction;
  bool is_live;
};
struct Flagged : Ray {
  unsigned char cell : 7;
};

// A constructor makes the padding free for CUDA too.
struct Built {
  __host__ __device__ Built() {}
  float4 position;
  int id;
};
struct Dense : Built {
  int cell;
};

struct __attribute__((packed)) Triangle {
  char kind;
  float3 normal, corners[3];
  uint16_t cell;
};

template <class T> __global__ void read_cell(const T *records, int *out) {
  out[0] = records[1].cell;
  out[1] = sizeof(T);
}

// Each byte of the records holds its own offset.
template <class T> static bool show(const char *name, unsigned char *bytes) {
  int *out = reinterpret_cast<int *>(bytes + 256);
  read_cell<<<1, 1>>>(reinterpret_cast<const T *>(bytes), out);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return false;
  std::printf("%-10s %zu and %d bytes, cell at %d\n", name, sizeof(T), out[1],
              (out[0] & 127) - out[1]);
  return true;
}

int main() {
  unsigned char *bytes;
  if (cudaMallocHost(&bytes, 512) != cudaSuccess)
    return 1;
  for (int i = 0; i < 256; ++i)
    bytes[i] = i;
  return !(show<Particle>("direct", bytes) && show<Edge>("indirect", bytes) &&
           show<Binned<float4>>("float4", bytes) &&
           show<Binned<uchar2>>("uchar2", bytes) &&
           show<Binned<double>>("double", bytes) &&
           show<Fragment>("two bases", bytes) &&
           show<Flagged>("bit-field", bytes) && show<Dense>("built", bytes) &&
           show<Triangle>("packed", bytes));
}
