//===- ApiFieldOrder.cpp - Structs whose fields HIP orders otherwise ------===//

#include "RuleKit/RuleContext.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {
namespace {

struct Reordered {
  StringLiteral Names;
  /// In CUDA's order, up to the first that HIP lacks or renames.
  StringLiteral Fields;
};

} // namespace

constexpr Reordered Structs[] = {
    {"cudaAccessPolicyWindow CUaccessPolicyWindow",
     "base_ptr num_bytes hitRatio hitProp missProp"},
    {"cudaKernelNodeParams",
     "func gridDim blockDim sharedMemBytes kernelParams extra"},
    {"cudaMemsetParams CUDA_MEMSET_NODE_PARAMS",
     "dst pitch value elementSize width height"},
    {"cudaGraphEdgeData CUgraphEdgeData", "from_port to_port type reserved"},
    {"cudaGraphInstantiateParams", "flags uploadStream errNode_out result_out"},
    {"CUDA_GRAPH_INSTANTIATE_PARAMS", "flags"},
    {"CUDA_MEMCPY3D",
     "srcXInBytes srcY srcZ srcLOD srcMemoryType srcHost srcDevice srcArray"}};

static bool isNamedIn(const TranslationUnit &Unit, StringRef Name) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return !File->uses(Name).empty();
  });
}

/// The struct that \p Type names or holds, also through aliases and macros.
static const Reordered *structIn(TokenRange Type, const TranslationUnit &Unit,
                                 unsigned Depth = 0) {
  constexpr unsigned Deepest = 4;
  for (const Token &T : Type) {
    for (const Reordered &S : Structs)
      if (llvm::is_contained(llvm::split(S.Names, ' '), T.Text))
        return &S;
    if (!T.isIdentifier() || Depth == Deepest)
      continue;
    for (const Declaration &D : Unit.declarations(T.Text))
      if (const Reordered *S =
              D.What == Declaration::Kind::TypeAlias
                  ? structIn(D.Type, Unit, Depth + 1)
              : D.What == Declaration::Kind::Macro && D.Value.size() == 1
                  ? structIn(D.Value, Unit, Depth + 1)
                  : nullptr)
        return S;
  }
  return nullptr;
}

/// The struct of the type, variable, member or array element that ends at \p
/// Last.
static const Reordered *structOf(const Token &Last, const RuleContext &Ctx) {
  if (Last.is("]") && Last.partner())
    return structOf(Last.partner()->previous(), Ctx);
  if (!Last.isIdentifier())
    return nullptr;
  if (Last.is("accessPolicyWindow"))
    return &Structs[0];
  const TranslationUnit &Unit = Ctx.unit();
  if (const Reordered *S = structIn(Last, Unit))
    return S;
  SmallVector<Declaration, 1> Found;
  if (const std::optional<Declaration> D = parseDeclaration(Last, Ctx.file()))
    Found = {*D};
  else if (Last.previous().isOneOf({".", "->"}))
    llvm::copy_if(Unit.declarations(Last.Text), std::back_inserter(Found),
                  [](const Declaration &D) { return D.In; });
  else
    Found = Unit.lookUp(Last);
  const auto Types = llvm::map_range(Found, [&](const Declaration &D) {
    return D.What >= Declaration::Kind::Variable && !mentions(D.Type, "<") &&
                   !mentions(D.Pointers, "*")
               ? structIn(D.Type, Unit)
               : nullptr;
  });
  return !Found.empty() && llvm::all_equal(llvm::to_vector(Types))
             ? *Types.begin()
             : nullptr;
}

/// The last token of what \p Brace initialises or is assigned to.
static const Token &targetOf(const Token &Brace) {
  return Brace.previous(Brace.previous().is("=") ? 2 : 1);
}

static bool declaresArray(const Token &Brace, const SyntaxFile &File) {
  const Token &Last = targetOf(Brace);
  return Last.is("]") && Last.partner() &&
         isDeclaration(Last.partner()->previous(), File);
}

static const Reordered *structBuiltBy(const Token &Brace,
                                      const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const Token &Before = Brace.previous();
  const Function *Around = File.functionOf(Brace);
  if (declaresArray(Brace, File) || (Around && Around->Body == &Brace))
    return nullptr;
  if (Before.is("return"))
    return Around
               ? structIn(startOfPostfix(*Around->Name).previous(), Ctx.unit())
               : nullptr;
  if (Before.is(")"))
    return Before.previous(2).isOneOf({"(", "struct"}) &&
                   !Before.previous(3).isIdentifier()
               ? structIn(Before.previous(), Ctx.unit())
               : nullptr;
  const Token *Outer = Brace.enclosing();
  if (Outer && Before.isOneOf({"{", ","}) && declaresArray(*Outer, File))
    return structOf(targetOf(*Outer), Ctx);
  return structOf(targetOf(Brace), Ctx);
}

static void nameFields(const Token &Brace, const Reordered &Struct,
                       RuleContext &Ctx) {
  const TokenRange Inside = contentsOf(Brace);
  if (Inside.empty() || Inside.front().is(".") || mentions(Inside, ";"))
    return;
  List Values = splitList(Inside);
  llvm::erase_if(Values.Items, std::mem_fn(&TokenRange::empty));
  const bool MayBeMore = !Values.IsCertain || mentions(Inside, "...") ||
                         mentions(Inside, "__VA_ARGS__");
  // One value is usually 0, or a struct to copy.
  if (Values.Items.size() < 2 && !MayBeMore &&
      !Inside.front().isOneOf({"nullptr", "("}))
    return;
  const auto Fields = llvm::to_vector(llvm::split(Struct.Fields, ' '));
  const std::string Message = "HIP has this struct's fields in another order";
  if (MayBeMore || Values.Items.size() > Fields.size())
    return Ctx.warn(Brace.Range, Message + "; assign them by name");
  Fix Remedy;
  for (const auto [Value, Field] : llvm::zip(Values.Items, Fields))
    Remedy.insert(spanOf(Value).Begin, "." + Field + " = ");
  if (Ctx.file().source().language() == Language::Cxx)
    Ctx.warn(Brace.Range,
             Message + ", and g++ rejects names in CUDA's; compile this file "
                       "with Clang, or assign the fields one by one",
             Remedy);
  else
    Ctx.rewrite(Brace.Range, Message, Remedy);
}

static void check(RuleContext &Ctx) {
  const auto IsUsed = [&](const Reordered &S) {
    return llvm::any_of(llvm::split(S.Names, ' '), [&](StringRef Name) {
      return isNamedIn(Ctx.unit(), Name);
    });
  };
  if (Ctx.file().uses("accessPolicyWindow").empty() &&
      llvm::none_of(Structs, IsUsed))
    return;
  for (const Token &T : Ctx.file().tokens())
    if (T.is("{") && T.isOpening() && Ctx.isOpen(T))
      if (const Reordered *Struct = structBuiltBy(T, Ctx))
        nameFields(T, *Struct, Ctx);
}

extern const Rule ApiFieldOrder{
    .Id = "api-field-order",
    .Summary = "Names the fields in braces, where HIP has another order",
    .Documentation = R"(
HIP sorts the fields of some structs by name: access policy windows, and the
parameters of graphs and their nodes. Values in braces would go to the wrong fields.

```cuda
cudaMemsetParams set = {p, 0, 7};                          // before
hipMemsetParams set = {.dst = p, .pitch = 0, .value = 7};  // after
```

g++ wants such names in HIP's order, so the edit has a warning in a `.cpp` file. Braces
that are a call's argument, or lie within those of another struct, are not seen.
)",
    .Check = check,
};

} // namespace hipshift::rules
