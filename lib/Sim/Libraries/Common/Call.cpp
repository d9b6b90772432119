//===- Call.cpp - One call of a library function --------------------------===//

#include "Sim/Libraries/Common/Call.h"
#include "Sim/Runtime/LibraryCalls.h"

namespace hipshift::sim::libraries {
namespace {

void checkReach(const Operand &Of, const char *What, int Item,
                const char *Address, size_t Bytes) {
  if (Bytes == 0 || isDeviceRange(Address, Bytes))
    return;
  std::string Subject = std::string(Of.Function) + ": " + What + Of.Name;
  if (Item != 0)
    Subject += " of item " + std::to_string(Item);
  if (!isDeviceRange(Address, 1))
    stop("invalid access in " + Subject + " is not in device memory");
  stop("invalid access in " + Subject + " spans " + std::to_string(Bytes) +
       " bytes, and runs past the end of its allocation");
}

} // namespace

View Operand::operator[](int Item) const {
  View Result = Shape;
  if (!IsIndirect) {
    Result.Base += Item * Stride * int64_t(sizeOf(type()));
  } else if (Shape.bytes() != 0) {
    char *Slot = Shape.Base + Item * sizeof(char *);
    if (!IsOnHost)
      checkReach(*this, "the pointer to ", Item, Slot, sizeof(char *));
    Result.Base = *reinterpret_cast<char **>(Slot);
  }
  if (!IsOnHost)
    checkReach(*this, "", Item, Result.Base, Result.bytes());
  return Result;
}

void Call::require(bool Condition, Outcome Otherwise) {
  if (!Condition && Refusal == Outcome::Success)
    Refusal = Otherwise;
}

char Call::letter(int Value, int First, std::string_view Letters) {
  size_t Index = int64_t(Value) - First;
  require(Index < Letters.size(), Outcome::InvalidEnum);
  char Letter = Index < Letters.size() ? Letters[Index] : '?';
  require(Letter != '?');
  return Letter;
}

Operand Call::onDevice(const char *Name, const View &Shape, int64_t Stride) {
  require(sizeOf(Shape.Element) != 0, Outcome::NotSupported);
  if (!Shape.Base && Shape.bytes() != 0)
    Nulls.emplace_back(Name);
  return {Function, Name, Shape, Stride};
}

void Call::allowNull(const Operand &Optional) {
  std::erase(Nulls, Optional.Name);
}

Operand Call::input(const char *Name, const View &Shape) {
  Operand Result = onDevice(Name, Shape);
  if (!Settings.HasScalarsOnDevice && Shape.Base && Shape.bytes() != 0) {
    Result.Shape = Shape.copy();
    Result.Shape.Step.reset();
    Result.IsOnHost = true;
  }
  return Result;
}

Operand Call::output(const char *Name, const View &Shape, int64_t Stride) {
  Operand Result = onDevice(Name, Shape, Stride);
  Result.IsOnHost = !Settings.HasScalarsOnDevice;
  MustWait |= Result.IsOnHost;
  return Result;
}

void Call::workspace(const void *Base, size_t Bytes) {
  Workspace = onDevice("the workspace", View::array(Type::Int8, Base, Bytes));
}

Outcome Call::run(int Count, std::function<void(int)> Work) {
  if (Refusal != Outcome::Success || IsEmpty || Count == 0)
    return Refusal;
  if (!Nulls.empty())
    return Outcome::InvalidValue;

  auto Batch = [Count, Work = std::move(Work), Room = Workspace] {
    if (Room)
      (*Room)[0];
    for (int Item = 0; Item < Count; ++Item)
      Work(Item);
  };
  return submitLibraryCall(Settings.Stream, std::move(Batch)) &&
                 (!MustWait || waitForStream(Settings.Stream))
             ? Outcome::Success
             : Outcome::Failed;
}

} // namespace hipshift::sim::libraries
