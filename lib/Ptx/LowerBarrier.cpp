//===- LowerBarrier.cpp - Barriers and asynchronous copies ----------------===//

#include "Ptx/Lowering.h"

namespace hipshift::ptx {

static constexpr StringLiteral Header = "ptx_barrier";

static std::string lowerReduction(Lowering &L) {
  L.typeAt();
  StringRef Operation = L.require({"popc", "and", "or"});
  if (L.argumentCount() > 3)
    return L.assign(L.call(Header, "bar_red_" + Operation, {},
                           {L.readWord(1), L.readWord(2), L.readPredicate(3)}));
  return L.assignInteger("__syncthreads_" +
                         (Operation == "popc" ? "count" : Operation.str()) +
                         "(" + L.readPredicate(2) + ")");
}

static std::string lowerBar(Lowering &L) {
  L.accessMemory();
  if (L.take("warp")) {
    L.require({"sync"});
    L.use("warp");
    return "hipshift::syncwarp(" + L.readWord(0) + ")";
  }
  L.take("cta");
  L.take("aligned");
  StringRef Operation = L.require({"sync", "arrive", "red"});
  if (Operation == "red")
    return lowerReduction(L);
  if (Operation == "arrive" || L.argumentCount() > 1)
    return L.call(Header, "bar_" + Operation, {},
                  {L.readWord(0), L.readWord(1)});
  // When the whole block takes part, the barrier's number makes no difference.
  L.argument(0);
  return "__syncthreads()";
}

static std::string readOptionalWord(Lowering &L, unsigned Index) {
  return Index < L.argumentCount() ? L.readWord(Index) : "";
}

static std::string lowerMbarrier(Lowering &L) {
  L.accessMemory();
  const Type &State = L.typeAt();
  // Only the threads of one block can reach the barrier.
  L.takeOneOf({"release", "acquire", "relaxed"});
  L.takeOneOf({"cta", "cluster"});
  StringRef Space = takeSpace(L);
  StringRef Operation =
      L.require({"init", "inval", "arrive", "arrive_drop", "test_wait",
                 "try_wait", "pending_count", "expect_tx", "complete_tx"});
  std::string Name = "mbarrier_" + Operation.str();

  if (Operation == "inval") {
    L.ignoreRest();
    return "";
  }
  if (Operation == "pending_count")
    return L.assign(L.call(Header, Name, {}, {L.read(1, State)}));
  if (Operation.starts_with("arrive")) {
    L.take("noComplete");
    Name += L.take("expect_tx") ? "_expect_tx" : "";
    return L.assign(L.call(Header, Name, {},
                           {readAddress(L, 1, Space), readOptionalWord(L, 2)}));
  }
  if (Operation.ends_with("wait")) {
    if (Operation == "try_wait" && L.argumentCount() > 3)
      L.argument(3); // A hint of how long to sleep.
    Name += L.take("parity") ? "_parity" : "";
    return L.assign(
        L.call(Header, Name, {}, {readAddress(L, 1, Space), L.read(2, State)}));
  }
  return L.call(Header, Name, {}, {readAddress(L, 0, Space), L.readWord(1)});
}

/// The copies are done already. Without .noinc, the instruction would hold the
/// barrier up until they are.
static std::string lowerArrivalOfCopies(Lowering &L) {
  L.require({"arrive"});
  L.typeAt();
  StringRef Space = takeSpace(L);
  if (L.take("noinc"))
    return L.call(Header, "mbarrier_arrive", {}, {readAddress(L, 0, Space)});
  L.argument(0);
  return "__threadfence_block()";
}

static std::string lowerAsyncCopy(Lowering &L) {
  L.require({"async"});
  if (!L.takeOneOf({"commit_group", "wait_group", "wait_all"}).empty()) {
    L.ignoreRest();
    return "";
  }
  L.accessMemory();
  if (L.take("mbarrier"))
    return lowerArrivalOfCopies(L);
  L.require({"ca", "cg"});
  L.require({"shared", "shared::cta"});
  L.require({"global"});
  size_t Count = L.argumentCount();
  if (L.take("L2::cache_hint") && Count > 0)
    L.argument(--Count);
  L.takePrefixed("L2::");
  std::string Available;
  if (Count > 3)
    Available = L.isPredicate(L.argument(3).Values.front())
                    ? L.readPredicate(3) + " ? 0 : 16"
                    : L.readWord(3);
  return L.call("ptx_memory", "cp_async", {},
                {readAddress(L, 0, "shared"), readAddress(L, 1, ""),
                 L.readWord(2), Available});
}

std::optional<std::string> lowerBarrier(Lowering &L) {
  if (L.opcode() == "bar" || L.opcode() == "barrier")
    return lowerBar(L);
  if (L.opcode() == "mbarrier")
    return lowerMbarrier(L);
  if (L.opcode() == "cp")
    return lowerAsyncCopy(L);
  return std::nullopt;
}

} // namespace hipshift::ptx
