//===- LowerMemory.cpp - Loads, stores and atomics ------------------------===//

#include "Ptx/Lowering.h"

namespace hipshift::ptx {

static constexpr StringLiteral Header = "ptx_memory";

StringRef takeSpace(Lowering &L) {
  if (L.take("shared::cta"))
    return "shared";
  L.takeOneOf({"global", "const"});
  return L.takeOneOf({"shared", "local"});
}

std::string readAddress(Lowering &L, unsigned Index, StringRef Space,
                        unsigned Extra) {
  const Argument &Address = L.argument(Index);
  if (Address.What != Argument::Shape::Address)
    return L.fail("operand " + Twine(Index + 1) + " must be an address");
  const Value &Sum = Address.Values.front();
  std::string Base = L.read(Value{Sum.front()}, type("u64"));
  std::string Offset;
  if (Sum.size() > 2 && (Sum[1].is("+") || Sum[1].is("-")))
    Offset = L.read(Value(Sum.begin() + (Sum[1].is("+") ? 2 : 1), Sum.end()),
                    type("s64"));
  else if (Sum.size() > 1)
    return L.fail("its address is not a register plus an offset");
  if (Extra != 0)
    Offset =
        (Offset.empty() ? "" : "(" + Offset + ") + ") + std::to_string(Extra);
  if (Space.empty() && Offset.empty())
    return Base;
  return L.call(Header, Space.empty() ? "at" : Space, {}, {Base, Offset});
}

/// Hints affect only speed. \p Policy is the index of the cache policy operand.
static void dropCacheHints(Lowering &L, unsigned Policy) {
  if (L.take("L2::cache_hint"))
    L.argument(Policy);
  L.takePrefixed("L1::");
  L.takePrefixed("L2::");
}

static SmallVector<StringRef> takeOrdering(Lowering &L) {
  SmallVector<StringRef> Modifiers;
  if (StringRef Order =
          L.takeOneOf({"relaxed", "acquire", "release", "acq_rel"});
      !Order.empty())
    Modifiers.push_back(Order);
  L.takeOneOf({"gpu", "cluster"});
  if (StringRef Scope = L.takeOneOf({"cta", "sys"}); !Scope.empty())
    Modifiers.push_back(Scope);
  return Modifiers;
}

/// The elements of argument \p Index, which must be as many as .v2 or its kin
/// says.
static ArrayRef<Value> takeElements(Lowering &L, unsigned Index) {
  StringRef Count = L.takeOneOf({"v2", "v4", "v8"});
  const Argument &Data = L.argument(Index);
  Argument::Shape Wanted =
      Count.empty() ? Argument::Shape::Single : Argument::Shape::Vector;
  if (Data.What != Wanted ||
      Data.Values.size() != (Count.empty() ? 1U : Count.back() - '0'))
    L.fail("operand " + Twine(Index + 1) + " has the wrong number of elements");
  return Data.Values;
}

static std::string lowerAccess(Lowering &L, bool IsLoad) {
  L.accessMemory();
  const Type &Written = L.typeAt();
  if (Written.isPredicate())
    return L.fail("it does not take predicates");
  const Type &T =
      Written.Builtin.empty() ? integerType(Written.Width) : Written;
  SmallVector<StringRef> Modifiers = takeOrdering(L);
  // Programs poll with .cg and .cv, since those see other blocks' stores.
  if (!L.takeOneOf({"volatile", "cg", "cv", "wt"}).empty())
    Modifiers.push_back("uncached");
  for (StringRef Hint : {"weak", "mmio", "nc", "ca", "cs", "lu", "wb"})
    L.take(Hint);
  dropCacheHints(L, 2);

  SmallVector<std::string> Arguments = {
      readAddress(L, IsLoad ? 1 : 0, takeSpace(L))};
  ArrayRef<Value> Elements = takeElements(L, IsLoad ? 0 : 1);
  std::string Parameters[] = {L.spell(T), L.spell(Modifiers)};
  if (IsLoad && Elements.size() == 1)
    return L.assign(L.call(Header, "ld", Parameters, Arguments));
  for (const Value &Element : Elements)
    Arguments.push_back(IsLoad ? L.write(Element) : L.read(Element, Written));
  return L.call(Header,
                Twine(IsLoad ? "ld" : "st") +
                    (Elements.size() > 1 ? "_vector" : ""),
                Parameters, Arguments);
}

static std::string lowerAtomic(Lowering &L, bool HasResult) {
  L.accessMemory();
  const Type &T = L.typeAt();
  StringRef Operation = L.require(
      {"add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas"});
  L.take("noftz");
  std::string Parameters[] = {L.spell(T), L.spell(takeOrdering(L))};
  StringRef Space = takeSpace(L);
  unsigned Address = HasResult ? 1 : 0;
  dropCacheHints(L, Address + 2);

  ArrayRef<Value> Elements = takeElements(L, Address + 1);
  if (HasResult && Elements.size() > 1)
    return L.fail("write one atom for each element of the vector");
  std::string Calls;
  for (auto [Index, Element] : llvm::enumerate(Elements))
    Calls += (Index == 0 ? "" : ", ") +
             L.call("ptx_atomic", "atom_" + Operation, Parameters,
                    {readAddress(L, Address, Space, Index * T.Width / 8),
                     L.read(Element, T),
                     Operation == "cas" ? L.read(Address + 2, T) : ""});
  return HasResult ? L.assign(Calls) : Calls;
}

static std::string lowerCvta(Lowering &L) {
  bool FromGeneric = L.take("to");
  StringRef Space = takeSpace(L);
  std::string Source = L.read(1, L.typeAt());
  if (Space.empty())
    return L.assign(L.call("ptx", "mov", {L.spell(L.typeAt())}, {Source}));
  return L.assign(
      L.call(Header, (FromGeneric ? "cvta_to_" : "") + Space, {}, {Source}));
}

std::optional<std::string> lowerMemory(Lowering &L) {
  StringRef Opcode = L.opcode();
  if (Opcode == "ld" || Opcode == "ldu" || Opcode == "st")
    return lowerAccess(L, Opcode != "st");
  if (Opcode == "atom" || Opcode == "red")
    return lowerAtomic(L, Opcode == "atom");
  if (Opcode == "cvta")
    return lowerCvta(L);
  if (Opcode == "isspacep") {
    StringRef Space = L.take("shared::cta")
                          ? "shared"
                          : L.require({"global", "shared", "local"});
    return L.assign(
        L.call(Header, "isspacep_" + Space, {}, {L.read(1, type("u64"))}));
  }
  if (Opcode == "createpolicy") {
    L.ignoreRest();
    return L.assign("0");
  }
  if (llvm::is_contained<StringRef>(
          {"prefetch", "prefetchu", "applypriority", "discard"}, Opcode)) {
    L.ignoreRest();
    return "";
  }
  return std::nullopt;
}

} // namespace hipshift::ptx
