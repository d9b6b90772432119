//===- Errors.cpp - The last error, and the names of errors ---------------===//

#include "Sim/Runtime/Runtime.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::sim {

using enum Status;

/// "hipErrorOutOfMemory" as "out of memory".
static std::string inWords(StringRef Name) {
  Name.consume_front("hipError");
  std::string Words = convertToSnakeFromCamelCase(Name);
  replace(Words, '_', ' ');
  return Words;
}

extern "C" {

/// Before ROCm 7, each call overwrites the last error.
Status hipPeekAtLastError() {
  return enterQuietly([](Runtime &R) {
    return R.isRocm7() ? thisThread().LastError : thisThread().LastResult;
  });
}

Status hipGetLastError() {
  Status Last = hipPeekAtLastError();
  thisThread().LastError = thisThread().LastResult = Success;
  return Last;
}

Status hipExtGetLastError() {
  return std::exchange(thisThread().LastResult, Success);
}

const char *hipGetErrorName(Status Error) {
  switch (Error) {
  case Success:
    return "hipSuccess";
#define STATUS(Name, Value)                                                    \
  case Name:                                                                   \
    return "hipError" #Name;
#include "Sim/Runtime/Status.def"
  }
  return "hipErrorUnknown";
}

const char *hipGetErrorString(Status Error) {
  switch (Error) {
  case Success:
    return "no error";
  case InvalidValue:
    return "invalid argument";
  case InvalidConfiguration:
    return "invalid configuration argument";
  case InvalidDevice:
    return "invalid device ordinal";
  case InvalidHandle:
    return "invalid resource handle";
  case InvalidSymbol:
    return "invalid device symbol";
  case LaunchFailure:
    return "unspecified launch failure";
  case NoDevice:
    return "no ROCm-capable device is detected";
  case NotInitialized:
    return "initialization error";
  case NotReady:
    return "device not ready";
  default:
    Runtime &R = Runtime::get();
    std::scoped_lock Lock(R.Mutex);
    return R.ErrorTexts.insert(inWords(hipGetErrorName(Error))).first->c_str();
  }
}

Status hipDrvGetErrorName(Status Error, const char **Name) {
  return give(Name, hipGetErrorName(Error));
}

Status hipDrvGetErrorString(Status Error, const char **Text) {
  return give(Text, hipGetErrorString(Error));
}

} // extern "C"

} // namespace hipshift::sim
