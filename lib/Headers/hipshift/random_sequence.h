// hipshift: off
// The order in which cuRAND's host API deals out XORWOW's and Philox's numbers.
//
// Subsequences, here called lanes, take turns. In a turn XORWOW gives one value
// or a pair of normal ones, and Philox gives four values. A turn takes as many
// words as its kind of value needs, so each lane keeps its own state.
//
// A HIP compiler makes the numbers on the device. Any other compiler makes them
// on the host, and copies them. One generator may pass between the two.

#ifndef HIPSHIFT_RANDOM_SEQUENCE_H
#define HIPSHIFT_RANDOM_SEQUENCE_H

#include "random_engines.h"

#include <hip/hip_runtime_api.h>
#include <stdlib.h>

// A kind of value is one of the first five, and perhaps the last.
enum {
  HIPSHIFT_RAND_BITS = 0,
  HIPSHIFT_RAND_UNIFORM = 1,
  HIPSHIFT_RAND_POISSON = 2,
  HIPSHIFT_RAND_NORMAL = 4,
  HIPSHIFT_RAND_LOG_NORMAL = HIPSHIFT_RAND_NORMAL | 8,
  HIPSHIFT_RAND_DOUBLE = 16
};

// Philox needs only `blocks`, the number of counters that it has used.
typedef struct {
  unsigned v[5], d;
  unsigned long long blocks;
} hipshift_rand_lane;

typedef struct {
  int is_philox, is_for_host, is_seeded;
  unsigned long long seed;
  unsigned long long offset; // Counts XORWOW's turns, but Philox's values.
  // Where seeding again resumes, unless it is 0. cuRAND adds whole turns to the
  // offset that was set, for Philox too.
  unsigned long long next_offset;
  hipStream_t stream;
  hipshift_rand_lane *host_lanes, *device_lanes;
  hipshift_rand_lane *current; // One of those two.
} hipshift_rand_sequence;

typedef struct {
  int kind;
  void *values;
  size_t count;
  double mean, deviation;
} hipshift_rand_request;

HIPSHIFT_RAND_INLINE unsigned
hipshift_rand_lane_count(const hipshift_rand_sequence *s) {
  return s->is_philox ? 65536 : 4096;
}

// Inverts the distribution from its mode outwards. This is not cuRAND's method.
HIPSHIFT_RAND_INLINE unsigned hipshift_rand_to_poisson(unsigned w,
                                                       double mean) {
  double low = floor(mean), high = low;
  double p_low = exp(low * log(mean) - mean - lgamma(low + 1)), p_high = p_low;
  double rest = w * HIPSHIFT_RAND_2_TO_MINUS_32 - p_low;
  while (rest > 0 && p_low + p_high > 1e-20) {
    p_low *= low-- / mean;
    rest -= p_low;
    if (rest <= 0)
      return (unsigned)low;
    p_high *= mean / ++high;
    rest -= p_high;
  }
  return (unsigned)high;
}

// Stores one value that is not normal, if `index` is in range.
HIPSHIFT_RAND_INLINE void hipshift_rand_store(const hipshift_rand_request *r,
                                              size_t index, unsigned w,
                                              unsigned next) {
  if (index >= r->count)
    return;
  if (r->kind == HIPSHIFT_RAND_BITS)
    ((unsigned *)r->values)[index] = w;
  else if (r->kind == HIPSHIFT_RAND_POISSON)
    ((unsigned *)r->values)[index] = hipshift_rand_to_poisson(w, r->mean);
  else if (r->kind == HIPSHIFT_RAND_UNIFORM)
    ((float *)r->values)[index] = hipshift_rand_to_float(w);
  else
    ((double *)r->values)[index] = hipshift_rand_to_double(w, next);
}

// Stores those of two values that are in range.
HIPSHIFT_RAND_INLINE void
hipshift_rand_store_pair(const hipshift_rand_request *r, size_t index,
                         const unsigned w[4]) {
  const int is_double = r->kind & HIPSHIFT_RAND_DOUBLE;
  const int is_log =
      (r->kind & HIPSHIFT_RAND_LOG_NORMAL) == HIPSHIFT_RAND_LOG_NORMAL;
  if (!(r->kind & HIPSHIFT_RAND_NORMAL)) {
    hipshift_rand_store(r, index, w[0], w[1]);
    hipshift_rand_store(r, index + 1, is_double ? w[2] : w[1], w[3]);
  } else if (is_double) {
    double pair[2];
    hipshift_rand_to_double_normals(w, pair);
    for (int i = 0; i < 2; ++i) {
      const double value = pair[i] * r->deviation + r->mean;
      if (index + i < r->count)
        ((double *)r->values)[index + i] = is_log ? exp(value) : value;
    }
  } else {
    float pair[2];
    hipshift_rand_to_normals(w, pair);
    for (int i = 0; i < 2; ++i) {
      const float value =
          hipshift_rand_mad(pair[i], (float)r->deviation, (float)r->mean);
      if (index + i < r->count)
        ((float *)r->values)[index + i] = is_log ? expf(value) : value;
    }
  }
}

HIPSHIFT_RAND_INLINE void
hipshift_rand_xorwow_turn(const hipshift_rand_request *r,
                          hipshift_rand_lane *lane, size_t turn) {
  const int is_pair = r->kind & HIPSHIFT_RAND_NORMAL;
  const int words =
      (is_pair ? 2 : 1) * (r->kind & HIPSHIFT_RAND_DOUBLE ? 2 : 1);
  unsigned w[4];
  for (int i = 0; i < 4; ++i)
    w[i] = i < words ? hipshift_xorwow_next(lane->v, &lane->d) : 0;
  if (is_pair)
    hipshift_rand_store_pair(r, 2 * turn, w);
  else
    hipshift_rand_store(r, turn, w[0], w[1]);
}

// A request may begin or end within a turn. The lane moves on only once the
// turn's last value is taken. Indices before the first wrap, out of range.
HIPSHIFT_RAND_INLINE void hipshift_rand_philox_turn(
    const hipshift_rand_sequence *s, const hipshift_rand_request *r,
    hipshift_rand_lane *lane, unsigned subsequence, size_t turn) {
  const size_t index = 4 * turn - s->offset % 4;
  unsigned long long blocks = lane->blocks;
  unsigned w[4] = {0};
  for (size_t i = 0; i < 4; i += 2) {
    if (i == 0 || r->kind & HIPSHIFT_RAND_DOUBLE) {
      w[0] = (unsigned)blocks;
      w[1] = (unsigned)(blocks++ >> 32);
      w[2] = subsequence;
      w[3] = 0;
      hipshift_philox(w, (unsigned)s->seed, (unsigned)(s->seed >> 32));
    } else {
      w[0] = w[2];
      w[1] = w[3];
    }
    hipshift_rand_store_pair(r, index + i, w);
  }
  if (index + 3 < r->count)
    lane->blocks = blocks;
}

HIPSHIFT_RAND_INLINE size_t hipshift_rand_turn_count(
    const hipshift_rand_sequence *s, const hipshift_rand_request *r) {
  if (s->is_philox)
    return (s->offset % 4 + r->count + 3) / 4;
  return r->kind & HIPSHIFT_RAND_NORMAL ? r->count / 2 : r->count;
}

// Takes the turns from `turn` up to `end` that fall to one lane.
HIPSHIFT_RAND_INLINE void
hipshift_rand_take_turns(const hipshift_rand_sequence *s,
                         const hipshift_rand_request *r, size_t turn,
                         size_t end) {
  const unsigned lanes = hipshift_rand_lane_count(s);
  const unsigned subsequence =
      ((s->is_philox ? s->offset / 4 : s->offset) + turn) & (lanes - 1);
  hipshift_rand_lane lane = s->current[subsequence];
  for (; turn < end; turn += lanes)
    if (s->is_philox)
      hipshift_rand_philox_turn(s, r, &lane, subsequence, turn);
    else
      hipshift_rand_xorwow_turn(r, &lane, turn);
  s->current[subsequence] = lane;
}

// Seeding counts each earlier turn as one of 32-bit values.
static inline void hipshift_rand_seed(hipshift_rand_sequence *s) {
  const unsigned lanes = hipshift_rand_lane_count(s);
  if (s->next_offset)
    s->offset = s->next_offset;
  const unsigned long long turns = s->is_philox ? s->offset / 4 : s->offset;
  hipshift_rand_lane lane;
  hipshift_xorwow_seed(lane.v, &lane.d, s->seed);
  hipshift_xorwow_skip(lane.v, &lane.d, turns / lanes);
  lane.blocks = turns / lanes;
  s->current = s->host_lanes;
  s->is_seeded = 1;
  for (unsigned i = 0; i < lanes; ++i) {
    s->current[i] = lane;
    if (i < turns % lanes) {
      hipshift_xorwow_next(s->current[i].v, &s->current[i].d);
      ++s->current[i].blocks;
    }
    if (!s->is_philox)
      hipshift_xorwow_skip_subsequences(lane.v, 1);
  }
}

static inline hipError_t hipshift_rand_copy(void *to, const void *from,
                                            size_t size, hipStream_t stream) {
  const hipError_t error =
      hipMemcpyAsync(to, from, size, hipMemcpyDefault, stream);
  return error == hipSuccess ? hipStreamSynchronize(stream) : error;
}

// Seeds the lanes if need be, and brings them to where this file uses them.
static inline hipError_t hipshift_rand_prepare(hipshift_rand_sequence *s) {
  const size_t size = hipshift_rand_lane_count(s) * sizeof(hipshift_rand_lane);
  hipshift_rand_lane *place = s->host_lanes;
  hipError_t error = hipSuccess;
#if defined(__HIP__)
  if (!s->is_for_host) {
    if (!s->device_lanes)
      error = hipMalloc(&s->device_lanes, size);
    place = s->device_lanes;
  }
#endif
  if (!s->is_seeded)
    hipshift_rand_seed(s);
  if (error == hipSuccess && s->current != place)
    error = hipshift_rand_copy(place, s->current, size, s->stream);
  if (error == hipSuccess)
    s->current = place;
  return error;
}

static inline void hipshift_rand_fill_on_host(const hipshift_rand_sequence *s,
                                              const hipshift_rand_request *r) {
  const size_t turns = hipshift_rand_turn_count(s, r);
  for (size_t turn = 0; turn < turns; ++turn)
    hipshift_rand_take_turns(s, r, turn, turn + 1);
}

#if defined(__HIP__)

// The cheapest kinds are several times faster in a kernel of their own.
enum { HIPSHIFT_RAND_ANY = -1 };

template <int kind>
static __global__ __attribute__((flatten)) void
hipshift_rand_kernel(hipshift_rand_sequence s, hipshift_rand_request r) {
  if (kind != HIPSHIFT_RAND_ANY)
    r.kind = kind;
  const size_t turn = blockIdx.x * blockDim.x + threadIdx.x;
  const size_t turns = hipshift_rand_turn_count(&s, &r);
  if (turn < turns)
    hipshift_rand_take_turns(&s, &r, turn, turns);
}

static inline hipError_t hipshift_rand_fill_device(hipshift_rand_sequence *s,
                                                   hipshift_rand_request r) {
  const size_t turns = hipshift_rand_turn_count(s, &r);
  const size_t lanes = hipshift_rand_lane_count(s);
  const unsigned threads = turns < lanes ? turns : lanes, block = 64;
  const auto kernel = r.kind == HIPSHIFT_RAND_BITS
                          ? &hipshift_rand_kernel<HIPSHIFT_RAND_BITS>
                      : r.kind == HIPSHIFT_RAND_UNIFORM
                          ? &hipshift_rand_kernel<HIPSHIFT_RAND_UNIFORM>
                          : &hipshift_rand_kernel<HIPSHIFT_RAND_ANY>;
  void *arguments[] = {s, &r};
  return hipLaunchKernel((const void *)kernel, (threads + block - 1) / block,
                         block, arguments, 0, s->stream);
}

#else

static inline hipError_t hipshift_rand_fill_device(hipshift_rand_sequence *s,
                                                   hipshift_rand_request r) {
  const size_t size = r.count * (r.kind & HIPSHIFT_RAND_DOUBLE ? 8 : 4);
  void *const on_device = r.values;
  r.values = malloc(size);
  if (!r.values)
    return hipErrorOutOfMemory;
  hipshift_rand_fill_on_host(s, &r);
  const hipError_t error =
      hipshift_rand_copy(on_device, r.values, size, s->stream);
  free(r.values);
  return error;
}

#endif

static inline hipError_t hipshift_rand_fill(hipshift_rand_sequence *s,
                                            hipshift_rand_request r) {
  hipError_t error = hipshift_rand_prepare(s);
  if (error != hipSuccess || r.count == 0)
    return error;
  if (s->is_for_host)
    hipshift_rand_fill_on_host(s, &r);
  else
    error = hipshift_rand_fill_device(s, r);
  const size_t whole_turns = s->is_philox ? (s->offset % 4 + r.count) / 4
                                          : hipshift_rand_turn_count(s, &r);
  s->next_offset += whole_turns;
  s->offset += s->is_philox ? r.count : whole_turns;
  return error;
}

#endif // HIPSHIFT_RANDOM_SEQUENCE_H
