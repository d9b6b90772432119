// hipshift: off
// Copies to and from the arrays of array.h. Each becomes one of HIP's copies
// between pointers, and so waits, or is captured, as those are.
#ifndef HIPSHIFT_ARRAY_COPY_H
#define HIPSHIFT_ARRAY_COPY_H

#include "array.h"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

// NOLINTBEGIN(modernize-use-nullptr): C reads this too.

/// One end of a copy. Widths and x are in bytes.
typedef struct hipshift_end {
  const hipshift_array *array;
  char *data; ///< Null, too, for a missing array.
  size_t pitch, rows;
  hipPos at;
} hipshift_end;

static inline hipshift_end hipshift_in_array(hipArray_const_t handle,
                                             hipPos at) {
  hipshift_end end = {(const hipshift_array *)handle, NULL, 0, 0, at};
  if (end.array) {
    end.data = end.array->data;
    end.pitch = hipshift_row_bytes(end.array);
    end.rows = hipshift_at_least_1(end.array->extent.height);
  }
  return end;
}

static inline hipshift_end hipshift_in_memory(const void *data, size_t pitch,
                                              size_t rows, hipPos at) {
  const hipshift_end end = {NULL, (char *)data, pitch, rows, at};
  return end;
}

static inline hipError_t hipshift_resolve_end(hipPitchedPtr *result,
                                              hipshift_end end, hipExtent box) {
  const hipPos at = end.at;
  if (!end.data)
    return hipErrorInvalidValue;
  if (end.array &&
      (at.x + box.width > end.pitch || at.y + box.height > end.rows ||
       at.z + box.depth > hipshift_at_least_1(end.array->extent.depth)))
    return hipErrorInvalidValue;
  if (box.depth > 1 && box.height > end.rows)
    return hipErrorInvalidPitchValue;
  if ((box.height > 1 || box.depth > 1) && box.width > end.pitch)
    return hipErrorInvalidValue;
  // ROCm checks a pitch and a height that it does not need.
  *result =
      make_hipPitchedPtr(end.data + (at.z * end.rows + at.y) * end.pitch + at.x,
                         end.pitch > box.width ? end.pitch : box.width,
                         box.width, box.depth > 1 ? end.rows : box.height);
  return hipSuccess;
}

static inline int hipshift_is_empty(hipExtent box) {
  return !box.width || !box.height || !box.depth;
}

static inline hipError_t hipshift_resolve_copy(hipMemcpy3DParms *copy,
                                               hipshift_end to,
                                               hipshift_end from,
                                               hipExtent box) {
  memset(copy, 0, sizeof *copy);
  copy->extent = box;
  copy->kind = hipMemcpyDefault;
  const hipError_t status = hipshift_resolve_end(&copy->srcPtr, from, box);
  return status == hipSuccess ? hipshift_resolve_end(&copy->dstPtr, to, box)
                              : status;
}

/// It waits if \p stream is null.
static inline hipError_t hipshift_run_copy(const hipMemcpy3DParms *copy,
                                           const hipStream_t *stream) {
  return stream ? hipMemcpy3DAsync(copy, *stream) : hipMemcpy3D(copy);
}

static inline hipError_t hipshift_copy_box(hipshift_end to, hipshift_end from,
                                           hipExtent box,
                                           const hipStream_t *stream) {
  hipMemcpy3DParms copy;
  if (hipshift_is_empty(box))
    return hipSuccess;
  const hipError_t status = hipshift_resolve_copy(&copy, to, from, box);
  return status == hipSuccess ? hipshift_run_copy(&copy, stream) : status;
}

// 3-D copies.

static inline hipshift_end hipshift_end_3d(hipArray_t array,
                                           hipPitchedPtr memory, hipPos at,
                                           size_t texel) {
  if (!array)
    return hipshift_in_memory(memory.ptr, memory.pitch, memory.ysize, at);
  at.x *= texel;
  return hipshift_in_array(array, at);
}

/// Makes \p result the same copy as \p p, with no array in it.
static inline hipError_t hipshift_without_arrays(hipMemcpy3DParms *result,
                                                 const hipMemcpy3DParms *p) {
  if (!p)
    return hipErrorInvalidValue;
  const hipshift_array *from = (const hipshift_array *)p->srcArray,
                       *to = (const hipshift_array *)p->dstArray;
  *result = *p;
  if (!from && !to)
    return hipSuccess;
  const size_t texel = hipshift_texel_bytes((from ? from : to)->format);
  if ((from && (p->srcPtr.ptr || p->kind == hipMemcpyHostToDevice)) ||
      (to && (p->dstPtr.ptr || p->kind == hipMemcpyDeviceToHost ||
              hipshift_texel_bytes(to->format) != texel)))
    return hipErrorInvalidValue;
  return hipshift_resolve_copy(
      result, hipshift_end_3d(p->dstArray, p->dstPtr, p->dstPos, texel),
      hipshift_end_3d(p->srcArray, p->srcPtr, p->srcPos, texel),
      make_hipExtent(p->extent.width * texel, p->extent.height,
                     p->extent.depth));
}

static inline hipError_t hipshift_copy_3d(const hipMemcpy3DParms *p,
                                          const hipStream_t *stream) {
  hipMemcpy3DParms copy;
  if (p && hipshift_is_empty(p->extent))
    return hipSuccess;
  const hipError_t status = hipshift_without_arrays(&copy, p);
  return hipshift_report(status == hipSuccess ? hipshift_run_copy(&copy, stream)
                                              : status);
}

static inline hipError_t hipshift_memcpy_3d(const hipMemcpy3DParms *p) {
  return hipshift_copy_3d(p, NULL);
}

static inline hipError_t
hipshift_memcpy_3d_async(const hipMemcpy3DParms *p,
                         hipStream_t stream HIPSHIFT_DEFAULT(NULL)) {
  return hipshift_copy_3d(p, &stream);
}

#if HIP_VERSION >= 70100000
static inline hipError_t hipshift_copy_peer(const hipMemcpy3DPeerParms *p,
                                            const hipStream_t *stream) {
  if (!p)
    return hipshift_report(hipErrorInvalidValue);
  const hipMemcpy3DParms copy = {p->srcArray, p->srcPos,       p->srcPtr,
                                 p->dstArray, p->dstPos,       p->dstPtr,
                                 p->extent,   hipMemcpyDefault};
  return hipshift_copy_3d(&copy, stream);
}

static inline hipError_t
hipshift_memcpy_3d_peer(const hipMemcpy3DPeerParms *p) {
  return hipshift_copy_peer(p, NULL);
}

static inline hipError_t
hipshift_memcpy_3d_peer_async(const hipMemcpy3DPeerParms *p,
                              hipStream_t stream HIPSHIFT_DEFAULT(NULL)) {
  return hipshift_copy_peer(p, &stream);
}
#endif

static inline hipError_t
hipshift_graph_add_memcpy_node(hipGraphNode_t *node, hipGraph_t graph,
                               const hipGraphNode_t *after, size_t count,
                               const hipMemcpy3DParms *p) {
  hipMemcpy3DParms copy;
  const hipError_t status = hipshift_without_arrays(&copy, p);
  return status == hipSuccess
             ? hipGraphAddMemcpyNode(node, graph, after, count, &copy)
             : hipshift_report(status);
}

static inline hipError_t
hipshift_graph_memcpy_node_set_params(hipGraphNode_t node,
                                      const hipMemcpy3DParms *p) {
  hipMemcpy3DParms copy;
  const hipError_t status = hipshift_without_arrays(&copy, p);
  return status == hipSuccess ? hipGraphMemcpyNodeSetParams(node, &copy)
                              : hipshift_report(status);
}

static inline hipError_t hipshift_graph_exec_memcpy_node_set_params(
    hipGraphExec_t graph, hipGraphNode_t node, const hipMemcpy3DParms *p) {
  hipMemcpy3DParms copy;
  const hipError_t status = hipshift_without_arrays(&copy, p);
  return status == hipSuccess
             ? hipGraphExecMemcpyNodeSetParams(graph, node, &copy)
             : hipshift_report(status);
}

// Copies of rows, and of bytes that run on from one row to the next.

static inline hipshift_end hipshift_rows_of(hipArray_const_t array, size_t x,
                                            size_t y) {
  return hipshift_in_array(array, make_hipPos(x, y, 0));
}

static inline hipshift_end hipshift_rows_at(const void *data, size_t pitch) {
  return hipshift_in_memory(data, pitch, 0, make_hipPos(0, 0, 0));
}

static inline hipshift_end hipshift_bytes_of(hipArray_const_t array, size_t x,
                                             size_t y) {
  hipshift_end end = hipshift_rows_of(array, x, 0);
  end.at.x += y * end.pitch;
  end.pitch *= end.rows;
  end.rows = 1;
  return end;
}

static inline hipError_t hipshift_copy_rows(hipshift_end to, hipshift_end from,
                                            size_t width, size_t height,
                                            hipMemcpyKind kind,
                                            const hipStream_t *stream) {
  const int to_host =
      kind == hipMemcpyHostToHost || kind == hipMemcpyDeviceToHost;
  const int from_host =
      kind == hipMemcpyHostToHost || kind == hipMemcpyHostToDevice;
  if (!width || !height)
    return hipSuccess;
  if (!to.array && !from.array)
    return hipshift_report(hipErrorInvalidHandle);
  if ((to.array && to_host) || (from.array && from_host))
    return hipshift_report(hipErrorInvalidMemcpyDirection);
  if (height > 1 &&
      ((!to.array && width > to.pitch) || (!from.array && width > from.pitch)))
    return hipshift_report(hipErrorInvalidPitchValue);
  return hipshift_report(
      hipshift_copy_box(to, from, make_hipExtent(width, height, 1), stream));
}

// Defines `name`, which waits, and `name_async`. The rest are the parameters
// that come before the direction.
#define HIPSHIFT_COPIES(name, to_end, from_end, height, ...)                   \
  static inline hipError_t name(__VA_ARGS__, hipMemcpyKind kind) {             \
    return hipshift_copy_rows(to_end, from_end, width, height, kind, NULL);    \
  }                                                                            \
  static inline hipError_t name##_async(                                       \
      __VA_ARGS__, hipMemcpyKind kind,                                         \
      hipStream_t stream HIPSHIFT_DEFAULT(NULL)) {                             \
    return hipshift_copy_rows(to_end, from_end, width, height, kind, &stream); \
  }
HIPSHIFT_COPIES(hipshift_memcpy_2d_to_array, hipshift_rows_of(to, x, y),
                hipshift_rows_at(from, pitch), height, hipArray_t to, size_t x,
                size_t y, const void *from, size_t pitch, size_t width,
                size_t height)
HIPSHIFT_COPIES(hipshift_memcpy_2d_from_array, hipshift_rows_at(to, pitch),
                hipshift_rows_of(from, x, y), height, void *to, size_t pitch,
                hipArray_const_t from, size_t x, size_t y, size_t width,
                size_t height)
HIPSHIFT_COPIES(hipshift_memcpy_to_array, hipshift_bytes_of(to, x, y),
                hipshift_rows_at(from, 0), 1, hipArray_t to, size_t x, size_t y,
                const void *from, size_t width)
HIPSHIFT_COPIES(hipshift_memcpy_from_array, hipshift_rows_at(to, 0),
                hipshift_bytes_of(from, x, y), 1, void *to,
                hipArray_const_t from, size_t x, size_t y, size_t width)
#undef HIPSHIFT_COPIES

static inline hipError_t hipshift_memcpy_2d_array_to_array(
    hipArray_t to, size_t x, size_t y, hipArray_const_t from, size_t u,
    size_t v, size_t width, size_t height,
    hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipshift_copy_rows(hipshift_rows_of(to, x, y),
                            hipshift_rows_of(from, u, v), width, height, kind,
                            NULL);
}

static inline hipError_t hipshift_memcpy_array_to_array(
    hipArray_t to, size_t x, size_t y, hipArray_const_t from, size_t u,
    size_t v, size_t bytes,
    hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipshift_copy_rows(hipshift_bytes_of(to, x, y),
                            hipshift_bytes_of(from, u, v), bytes, 1, kind,
                            NULL);
}

// NOLINTEND(modernize-use-nullptr)

#elif defined(__HIP_PLATFORM_NVIDIA__)

// clang-format off
#define hipshift_graph_add_memcpy_node(...) HIPSHIFT_CUDA(GraphAddMemcpyNode, __VA_ARGS__)
#define hipshift_graph_exec_memcpy_node_set_params(...) HIPSHIFT_CUDA(GraphExecMemcpyNodeSetParams, __VA_ARGS__)
#define hipshift_graph_memcpy_node_set_params(...) HIPSHIFT_CUDA(GraphMemcpyNodeSetParams, __VA_ARGS__)
#define hipshift_memcpy_2d_array_to_array(...) HIPSHIFT_CUDA(Memcpy2DArrayToArray, __VA_ARGS__)
#define hipshift_memcpy_2d_from_array(...) HIPSHIFT_CUDA(Memcpy2DFromArray, __VA_ARGS__)
#define hipshift_memcpy_2d_from_array_async(...) HIPSHIFT_CUDA(Memcpy2DFromArrayAsync, __VA_ARGS__)
#define hipshift_memcpy_2d_to_array(...) HIPSHIFT_CUDA(Memcpy2DToArray, __VA_ARGS__)
#define hipshift_memcpy_2d_to_array_async(...) HIPSHIFT_CUDA(Memcpy2DToArrayAsync, __VA_ARGS__)
#define hipshift_memcpy_3d(...) HIPSHIFT_CUDA(Memcpy3D, __VA_ARGS__)
#define hipshift_memcpy_3d_async(...) HIPSHIFT_CUDA(Memcpy3DAsync, __VA_ARGS__)
#define hipshift_memcpy_3d_peer(...) HIPSHIFT_CUDA(Memcpy3DPeer, __VA_ARGS__)
#define hipshift_memcpy_3d_peer_async(...) HIPSHIFT_CUDA(Memcpy3DPeerAsync, __VA_ARGS__)
#define hipshift_memcpy_array_to_array(...) HIPSHIFT_CUDA(MemcpyArrayToArray, __VA_ARGS__)
#define hipshift_memcpy_from_array(...) HIPSHIFT_CUDA(MemcpyFromArray, __VA_ARGS__)
#define hipshift_memcpy_from_array_async(...) HIPSHIFT_CUDA(MemcpyFromArrayAsync, __VA_ARGS__)
#define hipshift_memcpy_to_array(...) HIPSHIFT_CUDA(MemcpyToArray, __VA_ARGS__)
#define hipshift_memcpy_to_array_async(...) HIPSHIFT_CUDA(MemcpyToArrayAsync, __VA_ARGS__)
// clang-format on

#endif
#endif // HIPSHIFT_ARRAY_COPY_H
