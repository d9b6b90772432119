// RUN: env AMD_FLAGS=-std=c++11 check-rule %s %t
// CHECK: #include "hipshift/texture_reference.h"

static texture<uchar4, cudaTextureType1D, cudaReadModeNormalizedFloat> first, second;
// CHECK: {{^}}hipshift::texture<uchar4, hipTextureType1D, hipReadModeNormalizedFloat> first, second;
texture<float> const static last;
// CHECK: {{^}}hipshift::texture<float> last;

typedef texture<float, 2> Image;
static Image aliased;
// CHECK: {{^}}Image aliased;
#define DECLARE(name) texture<int> name
static DECLARE(spelled);
// CHECK: {{^}}DECLARE(spelled);
#define READER(name) void name(const texture<float, 2> &image)
static READER(read_all) {}
// CHECK: {{^}}static READER(read_all) {}

namespace {
namespace inner {
surface<void, cudaSurfaceType2D> output;
// CHECK: extern "C" { hipshift::surface<void, hipTextureType2D> output; }
}
} // namespace

static __device__ float corner(const Image &image) { return tex2Dgather(image, 0, 0).x; }
// CHECK: {{^}}static __device__ float corner(const Image &image)
static const Image &chosen() { return aliased; }
// CHECK: {{^}}static const Image &chosen()
static bool is_between(int surface, int low) { return surface < low || surface > 9; }
// CHECK: {{^}}static bool is_between(int surface, int low) { return surface < low
__global__ void kernel(float *v) { *v = corner(aliased) + tex1D(first, 0).x; }
