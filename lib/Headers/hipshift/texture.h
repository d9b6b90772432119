// hipshift: off
// CUDA's texture fetches, from the objects of texture_object.h and the
// references of texture_reference.h. They need no image hardware.
#ifndef HIPSHIFT_TEXTURE_H
#define HIPSHIFT_TEXTURE_H

#include "sampler.h"

#if defined(__HIP__)
#include <type_traits>

namespace hipshift {

namespace sampler {

template <class T> struct channels_of {
  using type = T;
  static constexpr unsigned count = 1;
  template <class Other> using with = Other;
};
template <class T, unsigned N> struct channels_of<HIP_vector_type<T, N>> {
  using type = T;
  static constexpr unsigned count = N;
  template <class Other> using with = HIP_vector_type<Other, N>;
};

/// What a fetch from a reference gives.
template <class T, hipTextureReadMode Mode>
using result_of = typename std::conditional<
    Mode == hipReadModeElementType, T,
    typename channels_of<T>::template with<float>>::type;

template <class T> __device__ T narrowed(texel bits) {
  using channel = typename channels_of<T>::type;
  static_assert(sizeof(channel) <= 4, "a channel has at most 32 bits");
  T result;
#pragma unroll
  for (unsigned i = 0; i < channels_of<T>::count; ++i) {
    const unsigned word = bits[i];
    __builtin_memcpy(reinterpret_cast<channel *>(&result) + i, &word,
                     sizeof(channel));
  }
  return result;
}

__device__ inline const hipshift_image &image_of(const void *handle) {
  return *static_cast<const hipshift_image *>(handle);
}

/// The start of an image. It is read as constant memory, so that the compiler
/// keeps it in scalar registers and out of loops.
struct header {
  __device__ explicit header(const void *handle) {
    const auto *image =
        (const __attribute__((address_space(4))) hipshift_image *)handle;
    plain = image->plain;
    pitch = image->pitch;
    width = image->size[0];
    height = image->size[1];
    depth = image->size[2];
    data = image->levels[0];
  }

  template <class T> __device__ bool holds(unsigned shape, bool filters) const {
    return plain == HIPSHIFT_PLAIN_IMAGE(shape, channels_of<T>::count,
                                         sizeof(typename channels_of<T>::type),
                                         filters);
  }

  template <class T>
  __device__ const T &at(unsigned x, unsigned y, unsigned z) const {
    return *reinterpret_cast<const T *>(
        data +
        (z * (height * pitch) + __umul24(y, pitch) + x * unsigned(sizeof(T))));
  }

  unsigned plain, pitch, width, height, depth;
  char *data;
};

/// \p at within [low, high]. NaN gives \p low.
__device__ inline float within(float at, float low, float high) {
  return __builtin_amdgcn_fmed3f(at, low, high);
}

__device__ inline unsigned nearest(float at, unsigned size) {
  return unsigned(within(at, 0, float(size - 1)));
}

/// As span_of, for clamped coordinates in texels.
__device__ inline span clamped_span(float at, unsigned size) {
  const int fixed =
      (int(within(at, 0.5f, float(size) - 0.5f) * 512) - 255) >> 1;
  return {fixed >> 8, (fixed + 255) >> 8, fixed & 255};
}

/// Filters floats, along the first \p Axes axes.
template <class T, int Axes>
__device__ __forceinline__ T filter_plain(const header &image, float3 at,
                                          unsigned layer) {
  const span x = clamped_span(at.x, image.width),
             y = Axes > 1 ? clamped_span(at.y, image.height) : span{},
             z = Axes > 2 ? clamped_span(at.z, image.depth)
                          : span{int(layer), 0, 0};
  const auto blend_square = [&](int slice, int total, unsigned channel) {
    const auto value = [&](int i, int j) {
      return reinterpret_cast<const float *>(
          &image.at<T>(i, j, slice))[channel];
    };
    return blend(
        corner_values{value(x.first, y.first), value(x.second, y.first),
                      value(x.first, y.second), value(x.second, y.second)},
        weights_of(total, x.fraction, y.fraction), 28);
  };
  texel result;
#pragma unroll
  for (unsigned i = 0; i < channels_of<T>::count; ++i) {
    double sum = blend_square(z.first, 256 - z.fraction, i);
    if (Axes > 2)
      sum += blend_square(z.second, z.fraction, i);
    result[i] = bits_of(to_float(sum));
  }
  return narrowed<T>(result);
}

/// The layer's number is unsigned, so a negative one is the last.
template <class T, int Axes>
__device__ __forceinline__ T fetch(hipTextureObject_t handle, float3 at,
                                   unsigned layer, int level = 0) {
  constexpr unsigned shape = Axes == 3 ? hipshift_volume : hipshift_plane;
  const header image(handle);
  layer = __builtin_elementwise_min(layer, image.depth - 1);
  if (image.holds<T>(shape, false))
    return image.at<T>(nearest(at.x, image.width),
                       Axes > 1 ? nearest(at.y, image.height) : 0,
                       Axes > 2 ? nearest(at.z, image.depth) : layer);
  if (std::is_same<typename channels_of<T>::type, float>::value &&
      image.holds<T>(shape, true))
    return filter_plain<T, Axes>(image, at, layer);
  return narrowed<T>(sample(image_of(handle), shape, at, layer, level));
}

template <class T>
__device__ T fetch_element(hipTextureObject_t handle, int i) {
  const header image(handle);
  if (!image.holds<T>(hipshift_buffer, false))
    return narrowed<T>(element(image_of(handle), i));
  return unsigned(i) < image.width
             ? reinterpret_cast<const T *>(image.data)[unsigned(i)]
             : narrowed<T>(0);
}

template <class T>
__device__ T fetch_cube(hipTextureObject_t handle, float3 direction,
                        unsigned cube, int level = 0) {
  const hipshift_image &image = image_of(handle);
  if (length_of(direction) >= 1e38f) // Its reciprocal would be subnormal.
    direction = float3(0, 0, 0);
  const unsigned face = face_of(direction);
  const float3 v = on_face(face, direction);
  cube = __builtin_elementwise_min(cube, image.size[2] / 6 - 1);
  return narrowed<T>(
      sample(image, hipshift_plane,
             float3(across_face(v.x, v.z), across_face(v.y, v.z), 0),
             6 * cube + face, level));
}

__device__ inline float3 in_space(float d) { return {d, 0, 0}; }
__device__ inline float3 in_space(float2 d) { return {d.x, d.y, 0}; }
__device__ inline float3 in_space(float4 d) { return {d.x, d.y, d.z}; }

/// The level for a cubemap, from how the place moves on its face.
__device__ inline int level_on_cube(const hipshift_image &image,
                                    float3 direction, float3 dx, float3 dy) {
  const unsigned face = face_of(direction);
  const float3 v = on_face(face, direction);
  const auto projected = [&](float3 change) {
    const float3 moved = on_face(face, direction + change);
    return (moved / moved.z - v / v.z) / 2;
  };
  return level_of(image, projected(dx), projected(dy));
}

} // namespace sampler

#define HIPSHIFT_LIST(...) __VA_ARGS__

// Defines the forms of a fetch. From an object it returns a value, and perhaps
// says that the texel is resident, or it stores one. Or it reads a reference.
#define HIPSHIFT_FETCH(name, parameters, arguments, ...)                       \
  template <class T>                                                           \
  __device__ __forceinline__ T name(hipTextureObject_t t,                      \
                                    HIPSHIFT_LIST parameters) {                \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  template <class T>                                                           \
  __device__ __forceinline__ void name(T *result, hipTextureObject_t t,        \
                                       HIPSHIFT_LIST parameters) {             \
    *result = hipshift::name<T>(t, HIPSHIFT_LIST arguments);                   \
  }                                                                            \
  template <class T>                                                           \
  __device__ T name(hipTextureObject_t t, HIPSHIFT_LIST parameters,            \
                    bool *is_resident) {                                       \
    *is_resident = true;                                                       \
    return hipshift::name<T>(t, HIPSHIFT_LIST arguments);                      \
  }                                                                            \
  template <class T, int Type, hipTextureReadMode Mode>                        \
  __device__ __forceinline__ sampler::result_of<T, Mode> name(                 \
      const texture<T, Type, Mode> &t, HIPSHIFT_LIST parameters) {             \
    return hipshift::name<sampler::result_of<T, Mode>>(                        \
        t.textureObject, HIPSHIFT_LIST arguments);                             \
  }

// Defines a fetch, and those with a level and with gradients.
#define HIPSHIFT_FETCHES(name, parameters, arguments, Gradient, function,      \
                         place, layer, level_of_gradients)                     \
  HIPSHIFT_FETCH(name, parameters, arguments,                                  \
                 sampler::HIPSHIFT_LIST function(t, float3 place, layer))      \
  HIPSHIFT_FETCH(name##Lod, (HIPSHIFT_LIST parameters, float lod),             \
                 (HIPSHIFT_LIST arguments, lod),                               \
                 sampler::HIPSHIFT_LIST function(                              \
                     t, float3 place, layer,                                   \
                     sampler::level_of(sampler::image_of(t), lod)))            \
  HIPSHIFT_FETCH(name##Grad,                                                   \
                 (HIPSHIFT_LIST parameters, Gradient dx, Gradient dy),         \
                 (HIPSHIFT_LIST arguments, dx, dy),                            \
                 sampler::HIPSHIFT_LIST function(t, float3 place, layer,       \
                                                 level_of_gradients))

#define HIPSHIFT_FLAT                                                          \
  sampler::level_of(sampler::image_of(t), sampler::in_space(dx),               \
                    sampler::in_space(dy))
#define HIPSHIFT_CUBE                                                          \
  sampler::level_on_cube(sampler::image_of(t), float3(x, y, z),                \
                         sampler::in_space(dx), sampler::in_space(dy))

HIPSHIFT_FETCH(tex1Dfetch, (int x), (x), sampler::fetch_element<T>(t, x))
// A line is read at y = 0, and so mixes with the border; a layer's is not.
HIPSHIFT_FETCHES(tex1D, (float x), (x), float, (fetch<T, 1>), (x, 0, 0), 0,
                 HIPSHIFT_FLAT)
HIPSHIFT_FETCHES(tex2D, (float x, float y), (x, y), float2, (fetch<T, 2>),
                 (x, y, 0), 0, HIPSHIFT_FLAT)
HIPSHIFT_FETCHES(tex3D, (float x, float y, float z), (x, y, z), float4,
                 (fetch<T, 3>), (x, y, z), 0, HIPSHIFT_FLAT)
HIPSHIFT_FETCHES(tex1DLayered, (float x, int layer), (x, layer), float,
                 (fetch<T, 1>), (x, 0.5f, 0), layer, HIPSHIFT_FLAT)
HIPSHIFT_FETCHES(tex2DLayered, (float x, float y, int layer), (x, y, layer),
                 float2, (fetch<T, 2>), (x, y, 0), layer, HIPSHIFT_FLAT)
HIPSHIFT_FETCHES(texCubemap, (float x, float y, float z), (x, y, z), float4,
                 (fetch_cube<T>), (x, y, z), 0, HIPSHIFT_CUBE)
HIPSHIFT_FETCHES(texCubemapLayered, (float x, float y, float z, int layer),
                 (x, y, z, layer), float4, (fetch_cube<T>), (x, y, z), layer,
                 HIPSHIFT_CUBE)

#undef HIPSHIFT_CUBE
#undef HIPSHIFT_FLAT
#undef HIPSHIFT_FETCHES
#undef HIPSHIFT_FETCH
#undef HIPSHIFT_LIST

template <class T>
__device__ T tex2Dgather(hipTextureObject_t t, float x, float y,
                         int channel = 0) {
  return sampler::narrowed<T>(
      sampler::gather(sampler::image_of(t), x, y, channel));
}

template <class T>
__device__ void tex2Dgather(T *result, hipTextureObject_t t, float x, float y,
                            int channel = 0) {
  *result = hipshift::tex2Dgather<T>(t, x, y, channel);
}

template <
    class T, int Type, hipTextureReadMode Mode,
    class Result = HIP_vector_type<
        sampler::result_of<typename sampler::channels_of<T>::type, Mode>, 4>>
__device__ Result tex2Dgather(const texture<T, Type, Mode> &t, float x, float y,
                              int channel = 0) {
  return hipshift::tex2Dgather<Result>(t.textureObject, x, y, channel);
}

} // namespace hipshift

#elif defined(__CUDACC__)

#define HIPSHIFT_FETCHES(name)                                                 \
  using ::name;                                                                \
  using ::name##Lod;                                                           \
  using ::name##Grad;

namespace hipshift {
using ::tex1Dfetch;
using ::tex2Dgather;
HIPSHIFT_FETCHES(tex1D)
HIPSHIFT_FETCHES(tex2D)
HIPSHIFT_FETCHES(tex3D)
HIPSHIFT_FETCHES(tex1DLayered)
HIPSHIFT_FETCHES(tex2DLayered)
HIPSHIFT_FETCHES(texCubemap)
HIPSHIFT_FETCHES(texCubemapLayered)
} // namespace hipshift

#undef HIPSHIFT_FETCHES

#endif
#endif // HIPSHIFT_TEXTURE_H
