//===- LowerMatrix.cpp - Tensor-core instructions -------------------------===//

#include "Ptx/Lowering.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {

static constexpr StringLiteral Header = "ptx_matrix";

namespace {

/// A type of the elements of A and B.
struct Factor {
  StringLiteral Name;
  unsigned Width;
  /// The same for the types that may be multiplied with each other.
  StringLiteral Family;
  /// The types of C and D.
  StringLiteral Sums[2];
};

constexpr Factor Factors[] = {
    {"f16", 16, "f16", {"f32", "f16"}},   {"bf16", 16, "bf16", {"f32", "f32"}},
    {"tf32", 32, "tf32", {"f32", "f32"}}, {"f64", 64, "f64", {"f64", "f64"}},
    {"e4m3", 8, "f8", {"f32", "f16"}},    {"e5m2", 8, "f8", {"f32", "f16"}},
    {"s8", 8, "i8", {"s32", "s32"}},      {"u8", 8, "i8", {"s32", "s32"}},
    {"s4", 4, "i4", {"s32", "s32"}},      {"u4", 4, "i4", {"s32", "s32"}},
    {"b1", 1, "b1", {"s32", "s32"}},
};

struct Shape {
  unsigned M = 0, N = 0, K = 0;
};

} // namespace

static const Factor *findFactor(StringRef Name) {
  const Factor *Found =
      llvm::find_if(Factors, [&](const Factor &F) { return F.Name == Name; });
  return Found == std::end(Factors) ? nullptr : Found;
}

static std::optional<Shape> parseShape(StringRef Text) {
  Shape S;
  if (Text.consume_front("m") && !Text.consumeInteger(10, S.M) &&
      Text.consume_front("n") && !Text.consumeInteger(10, S.N) &&
      Text.consume_front("k") && !Text.getAsInteger(10, S.K))
    return S;
  return std::nullopt;
}

static ArrayRef<Value> registersAt(Lowering &L, unsigned Index, size_t Count) {
  const Argument &Given = L.argument(Index);
  if (Given.Values.size() != Count ||
      Given.What !=
          (Count == 1 ? Argument::Shape::Single : Argument::Shape::Vector))
    L.fail("operand " + Twine(Index + 1) + " must be " + Twine(Count) +
           (Count == 1 ? " register" : " registers"));
  return Given.Values;
}

/// `{a, b}`
static std::string readRegisters(Lowering &L, unsigned Index, size_t Count,
                                 const Type &As = type("b32")) {
  SmallVector<std::string> Texts;
  for (const Value &Register : registersAt(L, Index, Count))
    Texts.push_back(L.read(Register, As));
  return "{" + llvm::join(Texts, ", ") + "}";
}

static std::string assignRegisters(Lowering &L, size_t Count,
                                   const std::string &Results) {
  SmallVector<std::string> Texts;
  for (const Value &Register : registersAt(L, 0, Count))
    Texts.push_back(L.write(Register));
  return Results + ".assign_to(" + llvm::join(Texts, ", ") + ")";
}

static std::string spellFactor(Lowering &L, const Factor &F) {
  if (F.Name == "b1") {
    L.require({"popc"});
    return L.qualify(("b1_" + L.require({"xor", "and"})).str());
  }
  const Type *Named = findType(F.Name);
  return Named ? L.spell(*Named) : L.qualify(F.Name);
}

static std::string spellLayout(Lowering &L, bool IsByRows) {
  return L.qualify(IsByRows ? "by_rows" : "by_columns");
}

static std::string lowerProduct(Lowering &L) {
  L.require({"sync"});
  L.take("aligned");
  // The order of these tells whose they are, and not all are types elsewhere.
  SmallVector<StringRef> Types, Layouts;
  Shape S;
  for (StringRef Part : llvm::split(L.spelling(), '.')) {
    if (findType(Part) || findFactor(Part))
      Types.push_back(Part);
    else if (Part == "row" || Part == "col")
      Layouts.push_back(Part);
    else if (std::optional<Shape> Parsed = parseShape(Part))
      S = *Parsed;
    else
      continue;
    L.take(Part);
  }
  if (L.spelling().contains(".kind::"))
    return L.fail(
        "products of FP4 and FP6, and with block scales, are not translated; "
        "use gfx950's __builtin_amdgcn_mfma_scale_* builtins");
  if (Types.size() != 4 || Layouts.size() != 2)
    return L.fail("it needs two layouts and four types");
  const Factor *A = findFactor(Types[1]), *B = findFactor(Types[2]);
  if (!A || !B || A->Family != B->Family ||
      !llvm::is_contained(A->Sums, Types[0]) ||
      !llvm::is_contained(A->Sums, Types[3]))
    return L.fail("it has no form for these types");
  L.typeAt(L.typeCount() - 1);
  const Type &D = type(Types[0]), &C = type(Types[3]);
  const Type &Word = type(A->Width == 64 ? "f64" : "b32");

  const bool IsInQuads = A->Name == "f16" && S.M == 8 && S.N == 8 && S.K == 4;
  const unsigned Depth = IsInQuads ? 2 : S.K / (4 * Word.Width / A->Width);
  if (IsInQuads
          ? C.Width > D.Width
          : (S.M != 8 && S.M != 16) || S.N != 8 || Layouts[0] != "row" ||
                Layouts[1] != "col" || S.K % (4 * Word.Width / A->Width) != 0 ||
                !llvm::is_contained({1U, 2U, 4U}, Depth))
    return L.fail("it has no such shape or layout for these types");
  const unsigned Sums = IsInQuads ? 8 : S.M / 4;
  const std::string Operands[] = {readRegisters(L, 1, S.M / 8 * Depth, Word),
                                  readRegisters(L, 2, Depth, Word),
                                  readRegisters(L, 3,
                                                Sums * C.Width / Word.Width,
                                                C.Width == 16 ? Word : C)};
  const unsigned Results = Sums * D.Width / Word.Width;
  if (IsInQuads)
    return assignRegisters(
        L, Results,
        L.call(Header, "mma_in_quads",
               {L.spell(D), L.spell(C), spellLayout(L, Layouts[0] == "row"),
                spellLayout(L, Layouts[1] == "row")},
               Operands));

  if (A->Width == 64)
    L.take("rn");
  const std::string Left = spellFactor(L, *A);
  return assignRegisters(
      L, Results,
      L.call(
          Header, "mma",
          {L.spell(D), Left, A == B ? Left : spellFactor(L, *B), L.spell(C),
           D.isInteger() && L.take("satfinite") ? L.qualify("satfinite") : ""},
          Operands));
}

/// ldmatrix, stmatrix and movmatrix.
static std::string lowerTransfer(Lowering &L) {
  L.require({"sync"});
  L.take("aligned");
  L.require({"m8n8"});
  if (L.typeAt().Name != "b16")
    return L.fail("only '.b16' is supported");
  if (L.opcode() == "movmatrix") {
    L.require({"trans"});
    return L.assign(L.call(Header, "movmatrix", {}, {L.readWord(1)}));
  }
  L.accessMemory();
  const StringRef Number = L.require({"x1", "x2", "x4"});
  const unsigned Count = Number.empty() ? 1 : Number.back() - '0';
  const std::string Layout = L.take("trans") ? spellLayout(L, false) : "";
  if (L.opcode() == "stmatrix")
    return L.call(
        Header, "stmatrix", {Layout},
        {readAddress(L, 0, takeSpace(L)), readRegisters(L, 1, Count)});
  return assignRegisters(L, Count,
                         L.call(Header, "ldmatrix",
                                {std::to_string(Count), Layout},
                                {readAddress(L, 1, takeSpace(L))}));
}

std::optional<std::string> lowerMatrix(Lowering &L) {
  if (L.opcode() == "mma")
    return lowerProduct(L);
  if (llvm::is_contained<StringRef>({"ldmatrix", "stmatrix", "movmatrix"},
                                    L.opcode()))
    return lowerTransfer(L);
  return std::nullopt;
}

} // namespace hipshift::ptx
