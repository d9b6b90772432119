//===- Call.h - One call of a library function ------------------*- C++ -*-===//
//
// A call checks its arguments at once, and puts its work on a stream. Only that
// work reads device memory, so it is there that bad addresses stop the run.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_LIBRARIES_COMMON_CALL_H
#define HIPSHIFT_SIM_LIBRARIES_COMMON_CALL_H

#include "Sim/Device/Stop.h"
#include "Sim/Libraries/Common/View.h"
#include <functional>
#include <string>
#include <vector>

namespace hipshift::sim::libraries {

/// How a call ended. Each library has its own numbers for these.
enum class Outcome {
  Success,
  NoHandle,
  InvalidValue,
  InvalidEnum,
  NotSupported,
  ZeroPivot,
  /// The runtime refused the stream, or to wait for it.
  Failed,
};

/// What every function says that it needs as a workspace.
constexpr size_t WorkspaceBytes = 256;

struct Handle {
  void *Stream = nullptr;
  /// The pointer mode, which is 0 or 1 in every library.
  int HasScalarsOnDevice = 0;
  /// Only stored: results here do not depend on them.
  int MathMode = 0, AtomicsMode = 1, DeterministicMode = 242;
};

/// An argument that holds a view for each item of a batch.
struct Operand {
  const char *Function, *Name;
  View Shape;
  /// In elements, from one item to the next.
  int64_t Stride = 0;
  /// Whether Shape.Base is a device array of the items' addresses.
  bool IsIndirect = false;
  bool IsOnHost = false;

  /// Stops the run unless the device can reach all of the item.
  View operator[](int Item) const;
  Type type() const { return Shape.Element; }
  bool isNull() const { return !Shape.Base; }
  /// Whether this is a scalar whose value on the host is 0.
  bool isKnownZero() const { return IsOnHost && Shape.get() == 0.0; }
};

class Call {
public:
  Call(const char *Function, const Handle &Settings)
      : Function(Function), Settings(Settings) {}

  /// The first refusal is the call's outcome, and no work runs.
  void require(bool Condition, Outcome Otherwise = Outcome::InvalidValue);
  Outcome outcome() const { return Refusal; }
  /// Ends the call with success and no work, whatever its pointers are.
  void skipIf(bool Condition) { IsEmpty |= Condition; }

  /// The letter for an enumerator, counted from First. A `?` is an enumerator
  /// that the function does not accept.
  char letter(int Value, int First, std::string_view Letters);

  Operand onDevice(const char *Name, const View &Shape, int64_t Stride = 0);
  /// Lets the operand be null. Its view may then not be asked for.
  void allowNull(const Operand &Optional);
  /// Values that the pointer mode places. Those on the host are read now.
  Operand input(const char *Name, const View &Shape);
  /// The same for results. The call waits for those on the host.
  Operand output(const char *Name, const View &Shape, int64_t Stride = 0);
  /// Device memory that ROCm's library would use, and this one only checks.
  void workspace(const void *Base, size_t Bytes = WorkspaceBytes);

  void waitAfterwards() { MustWait = true; }
  /// Submits Work for each item of a batch.
  Outcome run(int Count, std::function<void(int)> Work);

  const char *const Function;
  const Handle Settings;

private:
  Outcome Refusal = Outcome::Success;
  bool IsEmpty = false, MustWait = false;
  std::vector<std::string_view> Nulls;
  std::optional<Operand> Workspace;
};

/// Stores a result on the host, and fails if there is nowhere to store it.
template <typename T> Outcome give(T *To, std::type_identity_t<T> Result) {
  if (!To)
    return Outcome::InvalidValue;
  *To = Result;
  return Outcome::Success;
}

template <typename T> Outcome create(T **To, T Object = T()) {
  return To ? give(To, new T(std::move(Object))) : Outcome::InvalidValue;
}

template <typename T> Outcome destroy(const T *Object) {
  Outcome Result = Object ? Outcome::Success : Outcome::InvalidValue;
  delete Object;
  return Result;
}

} // namespace hipshift::sim::libraries

/// Gives a function of this file a second name.
#define ALIAS(Name, Other)                                                     \
  extern "C" [[gnu::alias(#Other)]] decltype(Other)(Name);

#endif // HIPSHIFT_SIM_LIBRARIES_COMMON_CALL_H
