//===- SharedVariables.cpp - Variables in shared memory -------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/ValueRanges.h"
#include "Facts/Records/SharedMemory.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

static bool isShared(const clang::VarDecl &Variable) {
  return !Variable.isInvalidDecl() && !Variable.getType()->isDependentType() &&
         !Variable.getType()->isIncompleteType() &&
         llvm::any_of(Variable.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr *A) {
                        return A->getAnnotation() == "__shared__";
                      });
}

/// What CUDA grants a block without being asked.
constexpr uint64_t OrdinaryBytes = uint64_t{48} * 1024;

static uint64_t sharedBytesOf(const clang::DeclContext &Function, Recorder &R) {
  uint64_t Bytes = 0;
  for (const clang::Decl *D : Function.decls())
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(D);
        Variable && isShared(*Variable))
      Bytes +=
          R.P.context().getTypeSizeInChars(Variable->getType()).getQuantity();
  return Bytes;
}

/// The third item between the chevrons, or 0 if it is not constant.
static uint64_t dynamicBytesOf(const clang::CUDAKernelCallExpr &Launch,
                               Recorder &R) {
  const clang::CallExpr *Config = Launch.getConfig();
  clang::Expr::EvalResult Bytes;
  return Config && Config->getNumArgs() > 2 &&
                 !Config->getArg(2)->isValueDependent() &&
                 Config->getArg(2)->EvaluateAsInt(Bytes, R.P.context())
             ? Bytes.Val.getInt().getLimitedValue(INT32_MAX)
             : 0;
}

/// What `name` or `&name` refers to.
static const clang::ValueDecl *namedBy(const clang::Expr &E) {
  const clang::Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Address = llvm::dyn_cast<clang::UnaryOperator>(Bare))
    Bare = Address->getSubExpr()->IgnoreParenCasts();
  const auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(Bare);
  return Name ? Name->getDecl() : nullptr;
}

/// The kernel that \p E names, also through a local variable.
static const clang::FunctionDecl *kernelIn(const clang::Expr &E,
                                           ValueRanges &Ranges) {
  const clang::ValueDecl *Named = namedBy(E);
  if (const auto *Variable = llvm::dyn_cast_if_present<clang::VarDecl>(Named);
      Variable && Variable->isLocalVarDecl() && Variable->hasInit() &&
      Ranges.writesOf(*Variable).empty())
    Named = namedBy(*Variable->getInit());
  const clang::FunctionDecl *Kernel = Named ? Named->getAsFunction() : nullptr;
  return Kernel ? Kernel->getDefinition() : nullptr;
}

void recordKernelUse(const clang::CallExpr &Call, std::optional<Place> Name,
                     Recorder &R) {
  if (const auto *Launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&Call)) {
    const clang::FunctionDecl *Declared = Launch->getDirectCallee();
    const clang::FunctionDecl *Kernel =
        Declared ? Declared->getDefinition() : nullptr;
    const uint64_t Dynamic = dynamicBytesOf(*Launch, R);
    if (const uint64_t Bytes =
            Dynamic + (Kernel ? sharedBytesOf(*Kernel, R) : 0);
        Dynamic != 0 && Bytes > OrdinaryBytes)
      R.add(Name, KernelUse{Bytes});
    return;
  }
  if (Call.getNumArgs() != 3 ||
      !libraryName(Call, R.P).ends_with("FuncSetAttribute"))
    return;
  ValueRanges Ranges(R.P, R.Certain);
  const clang::FunctionDecl *Kernel = kernelIn(*Call.getArg(0), Ranges);
  KernelUse Use{Kernel ? sharedBytesOf(*Kernel, R) : 0};
  if (const ValueRange Bytes = Ranges.of(*Call.getArg(2)->IgnoreImpCasts());
      Bytes.High >= 0 && Bytes.High < INT32_MAX) {
    Use.MostRequested = static_cast<int64_t>(Bytes.High);
    Use.IsRequestExact = Bytes.isConstant();
  }
  // In a template, it is the instantiations that know the size.
  const auto IsTemplate = [](const clang::DynTypedNode &Node) {
    const auto *Around = Node.get<clang::FunctionDecl>();
    return Around && Around->isDependentContext();
  };
  if (Use.MostRequested || R.IsInInstantiation ||
      llvm::none_of(R.Path, IsTemplate))
    R.add(Name, Use);
}

/// CUDA's "empty constructor": nothing but other empty constructors runs.
static bool isEmpty(const clang::CXXConstructorDecl &Constructor) {
  const clang::FunctionDecl *Definition = nullptr;
  if (Constructor.isTrivial())
    return true;
  if (!Constructor.hasBody(Definition) || !Definition->hasTrivialBody() ||
      Constructor.getNumParams() > 0 ||
      Constructor.getParent()->isDynamicClass())
    return false;
  return llvm::all_of(
      llvm::cast<clang::CXXConstructorDecl>(Definition)->inits(),
      [](const clang::CXXCtorInitializer *Member) {
        const auto *Call =
            llvm::dyn_cast<clang::CXXConstructExpr>(Member->getInit());
        return Call && isEmpty(*Call->getConstructor());
      });
}

static bool needsConstruction(const clang::VarDecl &Variable) {
  const auto *Call = Variable.getInit()
                         ? llvm::dyn_cast<clang::CXXConstructExpr>(
                               Variable.getInit()->IgnoreImplicit())
                         : nullptr;
  if (!Call)
    return false;
  const clang::CXXDestructorDecl *Destructor =
      Call->getConstructor()->getParent()->getDestructor();
  const clang::FunctionDecl *Definition = nullptr;
  return !isEmpty(*Call->getConstructor()) ||
         (Destructor && !Destructor->isTrivial() &&
          Destructor->hasBody(Definition) && !Definition->hasTrivialBody());
}

/// Whether \p Type is or holds a class of CUDA's that only HIP constructs.
static bool holdsGeneratorState(clang::QualType Type) {
  const clang::CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl())
    return false;
  if (isPlaceholder(*Class))
    return Class->hasUserProvidedDefaultConstructor();
  return llvm::any_of(Class->fields(), [](const clang::FieldDecl *Field) {
    return holdsGeneratorState(Field->getType());
  });
}

static bool isGpuGlobal(const clang::VarDecl &Variable) {
  return Variable.hasGlobalStorage() && !Variable.hasExternalStorage() &&
         llvm::any_of(Variable.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr *A) {
                        return llvm::is_contained(
                            {"__device__", "__constant__", "__managed__"},
                            A->getAnnotation());
                      });
}

void recordSharedObject(const clang::Decl &D, Recorder &R) {
  const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D);
  if (!Variable || !Variable->hasAttrs())
    return;
  if (!isShared(*Variable)) {
    if (isGpuGlobal(*Variable) && holdsGeneratorState(Variable->getType()))
      R.add(R.P.written(D.getLocation()), SharedObject{.IsShared = false});
    return;
  }
  if (needsConstruction(*Variable))
    R.add(R.P.written(D.getLocation()), SharedObject{});
  if (const clang::DeclContext *Function = D.getParentFunctionOrMethod())
    if (const uint64_t Bytes = sharedBytesOf(*Function, R);
        Bytes > OrdinaryBytes)
      R.add(R.P.written(D.getLocation()), KernelUse{Bytes});
}

} // namespace hipshift
