//===- LowerControl.cpp - Warps, fences and branches ----------------------===//

#include "Ptx/Lowering.h"

namespace hipshift::ptx {

static constexpr StringLiteral Header = "ptx_warp";

/// The forms from before .sync take no mask.
static std::string readMembers(Lowering &L, unsigned Index) {
  return L.take("sync") ? L.readWord(Index) : "0xffffffff";
}

/// For `d|p`, where the function takes p last.
static std::string assignPair(Lowering &L, StringRef Name,
                              const std::string &Parameter,
                              SmallVector<std::string> Arguments) {
  auto [First, Second] = L.writePair();
  Arguments.push_back(Second);
  return First + " = " + L.call(Header, Name, {Parameter}, Arguments);
}

static std::string lowerShuffle(Lowering &L) {
  std::string Mode = L.qualify(L.require({"up", "down", "bfly", "idx"}));
  return assignPair(
      L, "shfl", Mode,
      {L.read(1, L.typeAt()), L.readWord(2), L.readWord(3), readMembers(L, 4)});
}

static std::string lowerVote(Lowering &L) {
  StringRef Mode = L.require({"ballot", "any", "all", "uni"});
  L.typeAt();
  L.use("warp");
  return L.assignInteger("hipshift::" + Mode.str() + "_sync(" +
                         readMembers(L, 2) + ", " + L.readPredicate(1) + ")");
}

static std::string lowerFence(Lowering &L) {
  L.accessMemory();
  // AMD has one path to memory where NVIDIA has several proxies.
  if (L.take("proxy")) {
    L.ignoreRest();
    return "__threadfence()";
  }
  L.take("mbarrier_init");
  L.takeOneOf({"sc", "acq_rel", "acquire", "release"});
  StringRef Scope = L.require({"cta", "cluster", "gl", "gpu", "sys"});
  return Scope == "cta"   ? "__threadfence_block()"
         : Scope == "sys" ? "__threadfence_system()"
                          : "__threadfence()";
}

std::optional<std::string> lowerControl(Lowering &L) {
  StringRef Opcode = L.opcode();
  if (Opcode == "shfl")
    return lowerShuffle(L);
  if (Opcode == "vote")
    return lowerVote(L);
  if (Opcode == "match")
    return assignPair(L, "match_" + L.require({"any", "all"}).str(),
                      L.spell(L.typeAt()),
                      {L.read(1, L.typeAt()), readMembers(L, 2)});
  if (Opcode == "elect")
    return assignPair(L, "elect", "", {readMembers(L, 1)});
  if (Opcode == "redux") {
    const Type &T = L.typeAt();
    if (!T.isInteger())
      return L.fail("reduce floats with shuffles");
    return L.assign(L.call(
        Header, "redux_" + L.require({"add", "min", "max", "and", "or", "xor"}),
        {L.spell(T)}, {L.read(1, T), readMembers(L, 2)}));
  }
  if (Opcode == "activemask") {
    L.typeAt();
    L.use("warp");
    return L.assignInteger("hipshift::activemask()");
  }
  if (Opcode == "membar" || Opcode == "fence")
    return lowerFence(L);
  if (Opcode == "bra") {
    L.take("uni");
    return "goto " + L.label(0);
  }
  if (Opcode == "nanosleep") {
    L.use("control");
    return "hipshift::nanosleep(" + L.read(0, L.typeAt()) + ")";
  }
  if (Opcode == "trap")
    return "__builtin_trap()";
  if (Opcode == "brkpt")
    return "__builtin_debugtrap()";
  // These tune or profile. HIP starts a kernel only after the one before it in
  // its stream has ended, which is all that griddepcontrol waits for.
  if (Opcode == "setmaxnreg" || Opcode == "pmevent" ||
      Opcode == "griddepcontrol") {
    L.ignoreRest();
    return "";
  }
  return std::nullopt;
}

} // namespace hipshift::ptx
