//===- TypeMergedArgument.cpp - Template arguments that HIP merges --------===//

#include "Facts/Records/MergedTypes.h"
#include "RuleKit/RuleContext.h"
#include "Rules/Type/Detail/TemplateGroups.h"
#include "Syntax/Expander.h"
#include "Syntax/Namespaces.h"
#include "Syntax/Pastes.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

constexpr StringLiteral Handles[] = {
    "CUdeviceptr", "CUmemGenericAllocationHandle", "CUsurfObject",
    "CUtexObject", "cudaSurfaceObject_t",          "cudaTextureObject_t"};

/// The driver's enumerations and handles that differ from the runtime's.
/// Streams, events and graphs have one type in CUDA too.
constexpr MergedType Twins[] = {
    {"CUarray", "cudaArray_t"},
    {"CUdevice_attribute", "cudaDeviceAttr"},
    {"CUfunc_cache", "cudaFuncCache"},
    {"CUgraphNodeType", "cudaGraphNodeType"},
    {"CUgraphicsResource", "cudaGraphicsResource_t"},
    {"CUlimit", "cudaLimit"},
    {"CUmemorytype", "cudaMemoryType"},
    {"CUmipmappedArray", "cudaMipmappedArray_t"},
    {"CUresult", "cudaError_t"},
    {"CUstreamCaptureMode", "cudaStreamCaptureMode"},
    {"CUstreamCaptureStatus", "cudaStreamCaptureStatus"}};

/// The macro, alias or function that may stand for, or return, the type \p Use.
static const Token *aliasAround(const Token &Use, const SyntaxFile &File) {
  if (const Macro *M = File.macroOf(Use))
    return M->IsFunctionLike ? nullptr : M->Name;
  if (Use.next().isIdentifier() && Use.next(2).is("("))
    return &Use.next();
  const Token *First = &Use, *Last = &Use;
  while (!First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}"}) && !First->is("using"))
    --First;
  if (!First->isOneOf({"using", "typedef"}))
    return nullptr;
  while (!Last->next().isEnd() && !Last->next().is(";"))
    ++Last;
  const Token &End = Last->previous(First->is("typedef"));
  // A pointer or a container is another type, where a trait may not be.
  const Token *Less = findOpeningAngle(End);
  if (End.is("*") || (Less && Less->previous(2).is("::") &&
                      !Less->previous().Text.ends_with("_t")))
    return nullptr;
  return First->is("using") ? First + 1 : Last;
}

/// \p Name, and the names that may stand for it in the unit.
static llvm::SmallSetVector<StringRef, 4>
spellingsOf(StringRef Name, const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 4> Spellings;
  Spellings.insert(Name);
  for (size_t Next = 0; Next < Spellings.size(); ++Next)
    for (const SyntaxFile *File : Unit.files())
      for (const Token *Use : File->uses(Spellings[Next]))
        if (const Token *Alias = aliasAround(*Use, *File))
          Spellings.insert(Alias->Text);
  return Spellings;
}

/// Whether the project names \p Name, or calls a function that returns it.
static bool isInUse(StringRef Name, const RuleContext &Ctx) {
  const NameMapping *Type = Ctx.mappings().findName(Name);
  assert(Type && "every twin is in the tables");
  const auto Shows = [&](StringRef Used) {
    const NameMapping *Other = Ctx.mappings().findName(Used);
    return Other == Type ||
           (Type->Hip == "hipError_t" && Other &&
            Other->Library == Type->Library &&
            (Other->Kind == NameKind::Function || Other->Hip == "hipSuccess" ||
             Other->Hip.starts_with("hipError")));
  };
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const PastingUse &Use :
         findPastingUses(TranslationUnit(*File, Ctx.unit().tree())))
      if (llvm::any_of(Use.Result,
                       [&](const Word &W) { return Shows(W.Text); }))
        return true;
  return llvm::any_of(Ctx.unit().filesAndInputs(), [&](const SyntaxFile *File) {
    return Type->Hip == "hipError_t" ? llvm::any_of(File->names().keys(), Shows)
                                     : !File->uses(Name).empty();
  });
}

/// The templates and functions that the type or variable \p Use is handed to,
/// or that declare a parameter with it.
static SmallVector<const Token *> receiversOf(const Token &Use, bool IsVariable,
                                              const TranslationUnit &Unit) {
  SmallVector<const Token *> Names;
  SmallVector<const Token *> Places = parameterUses(Use, Unit);
  Places.push_back(&Use);
  for (const Token *Place : Places) {
    for (const Token *Id = templateIdAround(*Place); Id;
         Id = templateIdAround(*Id))
      Names.push_back(Id);
    const Token *Open = Place->enclosing();
    const Function *F = Unit.fileOf(*Place)->functionOf(*Place);
    if (!IsVariable && F && F->Parameters == Open && !F->Name->is("operator"))
      Names.push_back(F->Name);
    else if (IsVariable && Open && Open->previous().isIdentifier() &&
             Place->previous().isOneOf({"(", ","}) &&
             Place->next().isOneOf({",", ")"}))
      Names.push_back(Open - 1);
  }
  llvm::erase_if(Names,
                 [](const Token *T) { return T->Text.ends_with("_cast"); });
  return Names;
}

namespace {

class Separator {
public:
  Separator(const MergedType &Type, RuleContext &Ctx) : Type(Type), Ctx(Ctx) {}

  void run() {
    const TranslationUnit &Unit = Ctx.unit();
    const std::array Names{Type.Name, Type.Twin};
    for (StringRef Name : ArrayRef(Names).drop_back(Type.isHandle()))
      for (StringRef Spelling : spellingsOf(Name, Unit))
        for (const Token *Use : Ctx.file().uses(Spelling)) {
          if (!Ctx.isOpen(*Use) || Use->previous(2).is("driver_type") ||
              (Use->is(Name) && !Ctx.isVendorName(*Use)))
            continue;
          if (!Use->is(Name) && !isAlias(*Use, Name)) {
            if (Name == Type.Name && templateIdAround(*Use))
              checkUse(*Use, /*IsVariable=*/false, /*IsTwin=*/false,
                       /*IsDoubtful=*/true);
            continue;
          }
          checkUse(*Use, /*IsVariable=*/false, /*IsTwin=*/Name == Type.Twin);
          if (Type.isHandle())
            checkVariables(*Use);
        }
    checkHiddenUses();
    checkStatics();
  }

private:
  void checkHiddenUses() {
    for (const auto &[Written, Hidden] : Ctx.facts().seen<HiddenApiType>())
      if (Hidden.Name == Type.Name && !isAlias(Written.back(), Type.Name) &&
          !Written.front().previous(2).is("driver_type"))
        checkUse(Written.front(), /*IsVariable=*/false, /*IsTwin=*/false,
                 /*IsDoubtful=*/true);
  }

  /// How a parse prints \p Instance once its types are merged, if that differs.
  std::optional<std::string> merged(StringRef Instance) const {
    const auto [From, To] = Type.Name == "CUresult"
                                ? MergedType{"cudaError_enum", "cudaError"}
                            : Type.Name == "CUdeviceptr"
                                ? MergedType{"unsigned long long", "void *"}
                                : Type;
    const auto [Before, After] = Instance.split(From);
    return Before == Instance ? std::nullopt
                              : std::optional((Before + To + After).str());
  }

  void checkStatics() {
    for (const auto &[Name, Own] : Ctx.facts().seen<TemplateStatic>()) {
      const std::optional<std::string> Other = merged(Own.Instance);
      if (!Other || !isInUse(Type.Name, Ctx) ||
          !llvm::is_contained(Ctx.facts().at<TemplateStatic>(Name).seen(),
                              TemplateStatic{*Other}))
        continue;
      // A template that tests its argument has a stand-in or a warning already.
      const StringRef Qualified = StringRef(Own.Instance).split('<').first;
      const auto Uses =
          Ctx.file().uses(Qualified.substr(Qualified.rfind(':') + 1));
      if (Uses.empty() ||
          !findTemplateGroup(*Uses.front(), Type, Ctx.unit()).TestsType)
        Ctx.warn(spanOf(Name),
                 cause() + ", so two instantiations share '" +
                     Name.front().Text +
                     "'; select it by a tag type or a name of its own");
    }
  }

  bool isAlias(const Token &Use, StringRef Name) const {
    const auto Found = Ctx.unit().lookUp(Use);
    return Found.size() <= 1 && namesType(Use, Name, Ctx.unit()) &&
           (Found.empty() || Found[0].What == Declaration::Kind::TypeAlias);
  }

  /// Checks the uses of the variables that are declared with \p TypeName.
  void checkVariables(const Token &TypeName) {
    for (const Token *T = &TypeName.next(); T->isIdentifier(); ++T) {
      const std::optional<Declaration> D = parseDeclaration(*T, Ctx.file());
      for (const Token *Use : Ctx.file().uses(T->Text))
        if (D && Use != T && D->isVisibleAt(*Use))
          checkUse(*Use, /*IsVariable=*/true, /*IsTwin=*/false);
      while (!T->isEnd() && !T->isOneOf({",", ";", ")"}))
        T = &T->afterGroup();
      if (!D || D->What != Declaration::Kind::Variable || !T->is(","))
        return;
    }
  }

  std::string cause() const {
    return Type.isHandle() ? ("'" + Type.Name +
                              "' is an integer in CUDA and a pointer on AMD")
                                 .str()
                           : ("'" + Type.Name + "' and '" + Type.Twin +
                              "' are one type in HIP")
                                 .str();
  }

  Fix standIn(const Token &Use) const {
    const Token &First = startOfQualifier(Use);
    if (!Type.isHandle())
      return Fix()
          .wrap(tokensFrom(First, Use), "hipshift::driver_type<", ">")
          .include("hipshift/driver_type.h");
    // With the token before it, this edit outranks the plain renaming.
    const unsigned Begin = First.previous().Range.Begin;
    return Fix().replace({Begin, Use.Range.End},
                         Ctx.file().source().text({Begin, First.Range.Begin}) +
                             "unsigned long long");
  }

  /// Drops type-merged-overload's findings on specialisations that now differ.
  void withdrawClashes(const Token &Name) {
    if (llvm::any_of(Ctx.findings(), [&](const Finding &F) {
          return F.Range == Name.Range &&
                 F.Source->Id == "type-merged-overload";
        }))
      Ctx.withdraw(Name.Range);
  }

  bool isReportedAsClash(const TemplateGroup &Group) const {
    return llvm::any_of(Ctx.findings(), [&](const Finding &F) {
      return F.Source->Id == "type-merged-overload" &&
             F.Level != Severity::Translated &&
             Group.Names.contains(Ctx.file().source().text(F.Range));
    });
  }

  /// \p IsDoubtful says that \p Use may also stand for another type.
  void checkUse(const Token &Use, bool IsVariable, bool IsTwin,
                bool IsDoubtful = false) {
    if (const Token *Open = Use.enclosing();
        Open && Open->previous().is("catch") && !Type.isHandle() &&
        isInUse(Type.Name, Ctx) && isInUse(Type.Twin, Ctx))
      return Ctx.warn(Use.Range, cause() + ", so this catches both; throw a "
                                           "type of your own");
    for (const Token *Name : receiversOf(Use, IsVariable, Ctx.unit())) {
      const bool IsArgument = Name->next().is("<") && !IsVariable &&
                              Name < &Use &&
                              &Use < findClosingAngle(Name->next());
      if (!Name->next().is("<") &&
          Ctx.unit().declarations(Name->Text).size() < 2 && !IsVariable)
        continue;
      TemplateGroup Group = findTemplateGroup(*Name, Type, Ctx.unit());
      if (IsDoubtful) {
        Group.TakesOnlyTags = false;
        Group.TestsType |= Name->previous().isOneOf({"struct", "class"}) ||
                           Name->Text.contains("same") ||
                           isDeclaration(*Name, Ctx.file());
      }
      if (!Group.TestsType || (!Type.isHandle() && !(isInUse(Type.Name, Ctx) &&
                                                     isInUse(Type.Twin, Ctx))))
        continue;
      if (Group.TakesOnlyTags && IsArgument) {
        for (const Token *Other : Ctx.file().uses(Name->Text))
          withdrawClashes(*Other);
        if (!IsTwin)
          Ctx.rewrite(Use.Range, cause(), standIn(Use));
        return;
      }
      if (!Group.TakesOnlyTags && !isReportedAsClash(Group) &&
          Reported.insert(Name->Text).second)
        return Ctx.warn(Use.Range,
                        cause() + ", so '" + Name->Text +
                            "' may select other code; select it by a tag type "
                            "or a name of its own");
    }
  }

  MergedType Type;
  RuleContext &Ctx;
  llvm::StringSet<> Reported;
};

} // namespace

static void check(RuleContext &Ctx) {
  for (StringRef Handle : Handles)
    Separator({Handle}, Ctx).run();
  for (const MergedType &Type : Twins)
    Separator(Type, Ctx).run();
}

extern const Rule TypeMergedArgument{
    .Id = "type-merged-argument",
    .Summary = "Keeps template arguments apart that are one type in HIP",
    .Documentation = R"(
`CUresult` and `cudaError_t` both become `hipError_t`, and `CUdeviceptr` turns from
an integer into `void *`. A specialisation, an `is_same` or an overload beside a
template would then serve the wrong type. Where the argument only selects code, it
gets a stand-in, in the specialisation and in each use.

```cuda
Origin<CUresult>::name(), kind<CUdeviceptr>()  // before
Origin<hipshift::driver_type<hipError_t>>::name(), kind<unsigned long long>()
```

Where the argument is deduced, is the type of a value, or comes from a trait or
`decltype`, the rule warns. So it does of a static variable that two instantiations
would share.
)",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
