// hipshift: off
// NVTX's attributes, domains and names on top of ROCTx, which has only marks
// and ranges. Messages are kept. Colors, payloads, domains and names are not.

#ifndef HIPSHIFT_NVTX_H
#define HIPSHIFT_NVTX_H

#if defined(__cplusplus) && __has_include(<roctracer/roctx.h>)

#include <cstdint>
#include <roctracer/roctx.h>
#include <string>

#define HIPSHIFT_NVTX_VERSION 3
#define HIPSHIFT_NVTX_EVENT_ATTRIB_STRUCT_SIZE                                 \
  static_cast<std::uint16_t>(sizeof(::hipshift::nvtx::eventAttributes_t))

enum {
  HIPSHIFT_NVTX_COLOR_UNKNOWN = 0,
  HIPSHIFT_NVTX_COLOR_ARGB = 1,
};

enum {
  HIPSHIFT_NVTX_MESSAGE_UNKNOWN = 0,
  HIPSHIFT_NVTX_MESSAGE_TYPE_ASCII = 1,
  HIPSHIFT_NVTX_MESSAGE_TYPE_REGISTERED = 3,
};

enum {
  HIPSHIFT_NVTX_PAYLOAD_UNKNOWN,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_INT64,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_DOUBLE,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_INT32,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_FLOAT,
};

namespace hipshift {
namespace nvtx {

using domainHandle_t = struct domain *;
using stringHandle_t = const std::string *;

union messageValue_t {
  const char *ascii;
  stringHandle_t registered;
};

struct eventAttributes_t {
  std::uint16_t version;
  std::uint16_t size;
  std::uint32_t category;
  std::int32_t colorType;
  std::uint32_t color;
  std::int32_t payloadType;
  std::int32_t reserved0;
  union {
    std::uint64_t ullValue;
    std::int64_t llValue;
    double dValue;
    std::uint32_t uiValue;
    std::int32_t iValue;
    float fValue;
  } payload;
  std::int32_t messageType;
  messageValue_t message;
};

inline const char *text_of(const eventAttributes_t *event) {
  switch (event->messageType) {
  case HIPSHIFT_NVTX_MESSAGE_TYPE_ASCII:
    return event->message.ascii;
  case HIPSHIFT_NVTX_MESSAGE_TYPE_REGISTERED:
    return event->message.registered->c_str();
  default:
    return "";
  }
}

inline void markEx(const eventAttributes_t *event) {
  roctxMarkA(text_of(event));
}

inline int rangePushEx(const eventAttributes_t *event) {
  return roctxRangePushA(text_of(event));
}

inline roctx_range_id_t rangeStartEx(const eventAttributes_t *event) {
  return roctxRangeStartA(text_of(event));
}

inline domainHandle_t domainCreateA(const char * /*name*/) { return nullptr; }

inline void domainDestroy(domainHandle_t /*domain*/) {}

// As in NVTX, a registered string lives as long as the program.
inline stringHandle_t domainRegisterStringA(domainHandle_t /*domain*/,
                                            const char *text) {
  return new std::string(text);
}

inline void domainMarkEx(domainHandle_t /*domain*/,
                         const eventAttributes_t *event) {
  markEx(event);
}

inline int domainRangePushEx(domainHandle_t /*domain*/,
                             const eventAttributes_t *event) {
  return rangePushEx(event);
}

inline int domainRangePop(domainHandle_t /*domain*/) { return roctxRangePop(); }

inline roctx_range_id_t domainRangeStartEx(domainHandle_t /*domain*/,
                                           const eventAttributes_t *event) {
  return rangeStartEx(event);
}

inline void domainRangeEnd(domainHandle_t /*domain*/, roctx_range_id_t range) {
  roctxRangeStop(range);
}

// Stands for the calls that only label something in NVIDIA's profiler.
template <class... Arguments> void ignore(const Arguments &.../*arguments*/) {}

} // namespace nvtx
} // namespace hipshift

#endif
#endif // HIPSHIFT_NVTX_H
