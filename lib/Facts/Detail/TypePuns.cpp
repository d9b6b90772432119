//===- TypePuns.cpp - Memory that is used as two types --------------------===//

#include "Facts/Detail/Bodies.h"
#include "Facts/Detail/Habits.h"
#include "Facts/Records/Habits.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace hipshift {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

namespace {

/// An address, as a variable or a member and the offsets from it.
struct Address {
  /// Where it starts. Null if that is not known.
  const clang::ValueDecl *Base = nullptr;
  /// For a member, the hash of its object, or zero for `this`.
  unsigned Holder = 0;
  /// Hashes of all offsets, and of those that are not constant.
  SmallVector<unsigned, 2> Offsets, Varying;
  /// The last cast to another type, and how many offsets came before it.
  clang::SourceLocation Cast;
  size_t OffsetsAtCast = 0;
  /// Whether the cast starts an array, as in `int *b = (int *)(a + n)`.
  bool StartsArray = false;
  /// Whether it was last formed as `&a[i]`, and by a constant offset.
  bool IsElement = false, EndsInConstant = false;

  /// An array that starts at an offset is apart from what lacks that offset.
  bool mayReach(const Address &Other) const {
    return !StartsArray ||
           llvm::all_of(ArrayRef(Offsets).take_front(OffsetsAtCast),
                        [&](unsigned Offset) {
                          return llvm::is_contained(Other.Offsets, Offset);
                        });
  }
};

/// An `if` or a `switch`, and one of its arms.
using Arm = std::pair<const Stmt *, const Stmt *>;

struct Access {
  Address Where;
  clang::QualType Type;
  bool Reads, Writes;
  /// The optimiser moves nothing across a barrier.
  unsigned BarriersBefore;
  SmallVector<Arm, 2> Arms;
};

} // namespace

/// Bounds the pairs that are compared, and the depth of the recursion.
constexpr size_t MostAccesses = 512, DeepestScan = 256;

static bool areAlternatives(const Access &A, const Access &B) {
  return llvm::any_of(llvm::zip(A.Arms, B.Arms), [](const auto &Pair) {
    const auto &[Mine, Other] = Pair;
    return Mine.first == Other.first && Mine.second != Other.second;
  });
}

class PunRecorder::Scan {
public:
  explicit Scan(PunRecorder &Owner)
      : Owner(Owner), Context(Owner.R.P.context()) {}

  void visit(const Stmt *S);
  /// Whether Clang may take the two to be apart when they are not.
  bool conflict(const Access &Write, const Access &Read) const;

  std::vector<Access> Accesses;
  unsigned Barriers = 0;

private:
  Address pointee(const Expr &Pointer, unsigned Depth = 0) const;
  Address object(const Expr &Value, unsigned Depth = 0) const;
  Address moved(Address From, const Expr &Offset) const;
  Address member(const clang::MemberExpr &Member) const;
  Address inCaller(const Address &Inner, const Expr &Argument,
                   unsigned Depth) const;
  Address returned(const clang::CallExpr &Call, bool IsPointer,
                   unsigned Depth) const;
  unsigned holderHash(const Expr &Object) const;
  void add(Access New);
  void addAccess(const Expr &Value, bool Reads, bool Writes);
  void addCall(const clang::CallExpr &Call);

  PunRecorder &Owner;
  const clang::ASTContext &Context;
  SmallVector<Arm, 2> Arms;
  size_t Nesting = 0;
};

static Address castAt(Address From, const Expr &Cast) {
  if (!llvm::isa<clang::ExplicitCastExpr>(Cast))
    return From;
  From.Cast = Cast.getBeginLoc();
  From.OffsetsAtCast = From.Offsets.size();
  // A fixed place in a buffer is often set aside for a value of another type.
  From.StartsArray = From.EndsInConstant;
  return From;
}

Address PunRecorder::Scan::moved(Address From, const Expr &Offset) const {
  const std::optional<llvm::APSInt> Constant = integerValue(Offset, Context);
  From.StartsArray = From.Cast.isValid();
  From.IsElement = false;
  From.EndsInConstant = Constant.has_value();
  if (!Constant || !Constant->isZero())
    From.Offsets.push_back(hashOf(Offset, Context));
  if (!Constant)
    From.Varying.push_back(From.Offsets.back());
  return From;
}

/// What \p Call passes for \p Named, if that is a parameter of \p Callee.
static const Expr *argumentFor(const clang::ValueDecl *Named,
                               const clang::CallExpr &Call,
                               const clang::FunctionDecl &Callee) {
  const auto *Parameter = llvm::dyn_cast_if_present<clang::ParmVarDecl>(Named);
  if (!Parameter || Parameter->getDeclContext() != &Callee)
    return nullptr;
  // The first argument of a member operator is its object.
  const unsigned Index = Parameter->getFunctionScopeIndex() +
                         (llvm::isa<clang::CXXOperatorCallExpr>(Call) &&
                          Callee.isCXXClassMember());
  return Index < Call.getNumArgs() ? Call.getArg(Index) : nullptr;
}

/// What \p F returns, if it does no more than that and declare variables.
static const Expr *onlyResultOf(const clang::FunctionDecl &F) {
  const auto *Body =
      llvm::dyn_cast_if_present<clang::CompoundStmt>(F.getBody());
  const auto *Return =
      Body ? llvm::dyn_cast_if_present<clang::ReturnStmt>(Body->body_back())
           : nullptr;
  return Return && llvm::all_of(llvm::drop_end(Body->body()),
                                llvm::IsaPred<clang::DeclStmt>)
             ? Return->getRetValue()
             : nullptr;
}

unsigned PunRecorder::Scan::holderHash(const Expr &Object) const {
  return llvm::isa<clang::CXXThisExpr>(Object.IgnoreParenCasts())
             ? 0
             : hashOf(Object, Context);
}

Address PunRecorder::Scan::member(const clang::MemberExpr &Member) const {
  return {Member.getMemberDecl(), holderHash(*Member.getBase())};
}

/// \p Inner starts at the parameter that gets \p Argument.
Address PunRecorder::Scan::inCaller(const Address &Inner, const Expr &Argument,
                                    unsigned Depth) const {
  if (!Argument.getType()->isPointerType() && !Argument.isGLValue())
    return {};
  Address Outer = Argument.getType()->isPointerType() ? pointee(Argument, Depth)
                                                      : object(Argument, Depth);
  Outer.StartsArray |=
      Outer.Cast.isValid() &&
      (!Inner.Offsets.empty() || (Argument.isPRValue() && !Outer.IsElement));
  if (Inner.Cast.isValid()) {
    Outer.Cast = Inner.Cast;
    Outer.OffsetsAtCast = Outer.Offsets.size() + Inner.OffsetsAtCast;
    Outer.StartsArray = Inner.StartsArray;
  }
  Outer.Offsets.append(Inner.Offsets);
  Outer.Varying.append(Inner.Varying);
  return Outer;
}

/// The address that a helper or an accessor gives.
Address PunRecorder::Scan::returned(const clang::CallExpr &Call, bool IsPointer,
                                    unsigned Depth) const {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  const Expr *Result =
      Callee && Callee->hasBody(Callee) ? onlyResultOf(*Callee) : nullptr;
  if (!Result)
    return {};
  Address Inner = IsPointer ? pointee(*Result, Depth) : object(*Result, Depth);

  // An index must compare equal to the same one in the caller.
  llvm::SmallDenseMap<uint64_t, const Expr *> Arguments;
  forEachStatement(*Callee->getBody(), [&](const Stmt &S) {
    if (const auto *Use = dyn_cast<clang::DeclRefExpr>(&S))
      if (const Expr *Argument = argumentFor(Use->getDecl(), Call, *Callee))
        Arguments[hashOf(*Use, Context)] = Argument;
  });
  llvm::erase_if(Inner.Varying, [&](unsigned Hash) {
    const Expr *Argument = Arguments.lookup(Hash);
    return Argument && integerValue(*Argument, Context);
  });
  for (unsigned &Hash : llvm::concat<unsigned>(Inner.Offsets, Inner.Varying))
    if (const Expr *Argument = Arguments.lookup(Hash))
      Hash = hashOf(*Argument, Context);

  if (const Expr *Argument = argumentFor(Inner.Base, Call, *Callee)) {
    Address Outer = inCaller(Inner, *Argument, Depth);
    Outer.StartsArray |= Inner.Cast.isValid() && Outer.EndsInConstant;
    return Outer;
  }
  if (const Expr *Argument = Arguments.lookup(Inner.Holder))
    Inner.Holder = holderHash(*Argument->IgnoreUnlessSpelledInSource());
  else if (llvm::isa_and_present<clang::FieldDecl>(Inner.Base) &&
           !Inner.Holder) {
    const auto *Method = dyn_cast<clang::CXXMemberCallExpr>(&Call);
    if (Method || Call.getNumArgs() != 0)
      Inner.Holder = holderHash(Method ? *Method->getImplicitObjectArgument()
                                       : *Call.getArg(0));
  }
  return Inner;
}

Address PunRecorder::Scan::pointee(const Expr &Pointer, unsigned Depth) const {
  const Expr &E = *Pointer.IgnoreParens();
  if (++Depth > DeepestScan)
    return {};
  if (const auto *Cast = dyn_cast<clang::CastExpr>(&E)) {
    if (Cast->getCastKind() == clang::CK_ArrayToPointerDecay)
      return object(*Cast->getSubExpr(), Depth);
    const Address Inner = pointee(*Cast->getSubExpr(), Depth);
    return Cast->getCastKind() == clang::CK_BitCast ? castAt(Inner, E) : Inner;
  }
  if (const auto *Sum = dyn_cast<clang::BinaryOperator>(&E);
      Sum && Sum->isAdditiveOp() && Sum->getLHS()->getType()->isPointerType())
    return moved(pointee(*Sum->getLHS(), Depth), *Sum->getRHS());
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(&E);
      Unary && Unary->getOpcode() == clang::UO_AddrOf) {
    Address Element = object(*Unary->getSubExpr(), Depth);
    Element.IsElement = !Unary->getSubExpr()->getType()->isCharType();
    return Element;
  }
  if (const auto *Member = dyn_cast<clang::MemberExpr>(&E))
    return member(*Member);
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
    return returned(*Call, /*IsPointer=*/true, Depth);
  const clang::VarDecl *Variable = variableNamedBy(E);
  if (!Variable || !Variable->isLocalVarDecl() || !Variable->hasInit())
    return {Variable};
  Address Start = pointee(*Variable->getInit(), Depth);
  Start.StartsArray |= Start.Cast.isValid() && !Start.IsElement;
  return Start.Base ? Start : Address{Variable};
}

Address PunRecorder::Scan::object(const Expr &Value, unsigned Depth) const {
  const Expr &E = *Value.IgnoreParens();
  if (++Depth > DeepestScan)
    return {};
  if (const auto *Cast = dyn_cast<clang::CastExpr>(&E)) {
    const Address Inner = object(*Cast->getSubExpr(), Depth);
    return Cast->getCastKind() == clang::CK_LValueBitCast ? castAt(Inner, E)
                                                          : Inner;
  }
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(&E))
    return moved(pointee(*Element->getBase(), Depth), *Element->getIdx());
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(&E);
      Unary && Unary->getOpcode() == clang::UO_Deref)
    return pointee(*Unary->getSubExpr(), Depth);
  if (const auto *Member = dyn_cast<clang::MemberExpr>(&E))
    return member(*Member);
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
    return returned(*Call, /*IsPointer=*/false, Depth);
  const clang::VarDecl *Variable = variableNamedBy(E);
  return Variable && Variable->isLocalVarDecl() && Variable->hasInit() &&
                 Variable->getType()->isReferenceType()
             ? object(*Variable->getInit(), Depth)
             : Address{Variable};
}

void PunRecorder::Scan::add(Access New) {
  New.BarriersBefore = Barriers;
  New.Arms.insert(New.Arms.begin(), Arms.begin(), Arms.end());
  if (New.Where.Base && Accesses.size() < MostAccesses)
    Accesses.push_back(std::move(New));
}

void PunRecorder::Scan::addAccess(const Expr &Value, bool Reads, bool Writes) {
  // Characters alias everything, as do the unions in HIP's vectors and halves.
  const clang::QualType Type = Value.getType();
  const clang::VarDecl *Variable = variableNamedBy(Value);
  if (Type->isBuiltinType() && Type->isArithmeticType() &&
      !Type->isCharType() && !Type.isVolatileQualified() &&
      (!Variable || Variable->getType()->isReferenceType()))
    add({object(Value), Type.getCanonicalType().getUnqualifiedType(), Reads,
         Writes});
}

void PunRecorder::Scan::addCall(const clang::CallExpr &Call) {
  const StringRef Name = calleeName(Call);
  Barriers += Name.starts_with("__sync") || Name.starts_with("__threadfence") ||
              Name == "sync";
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->hasBody(Callee) ||
      !Owner.R.P.fileAt(Callee->getLocation()))
    return;
  const Scan &Inner = Owner.scanOf(*Callee);
  if (&Inner == this || Inner.Barriers) {
    Barriers += Inner.Barriers != 0;
    return;
  }
  for (Access Each : Inner.Accesses)
    if (const Expr *Argument = argumentFor(Each.Where.Base, Call, *Callee)) {
      Each.Where = inCaller(Each.Where, *Argument, 0);
      add(std::move(Each));
    }
}

void PunRecorder::Scan::visit(const Stmt *S) {
  if (!S || Nesting == DeepestScan)
    return;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  const size_t OuterArms = Arms.size();
  if (llvm::isa<clang::SwitchStmt, clang::IfStmt, clang::ConditionalOperator>(
          S))
    Arms.emplace_back(nullptr, nullptr);
  if (llvm::isa<clang::SwitchCase>(S) && !Arms.empty())
    Arms.back().second = S;
  const auto *If = dyn_cast<clang::IfStmt>(S);
  const auto *Choice = dyn_cast<clang::ConditionalOperator>(S);
  for (const Stmt *Child : S->children()) {
    const bool IsTest = (If && Child == If->getCond()) ||
                        (Choice && Child == Choice->getCond());
    if (Arms.size() > OuterArms)
      Arms.back() = {IsTest ? nullptr : S, IsTest ? nullptr : Child};
    visit(Child);
  }
  Arms.truncate(OuterArms);

  if (const auto *Load = dyn_cast<clang::CastExpr>(S)) {
    if (Load->getCastKind() == clang::CK_LValueToRValue)
      addAccess(*Load->getSubExpr(), true, false);
  } else if (const auto *Store = dyn_cast<clang::BinaryOperator>(S)) {
    if (Store->isAssignmentOp())
      addAccess(*Store->getLHS(), Store->isCompoundAssignmentOp(), true);
  } else if (const auto *Step = dyn_cast<clang::UnaryOperator>(S)) {
    if (Step->isIncrementDecrementOp())
      addAccess(*Step->getSubExpr(), true, true);
  } else if (const auto *Call = dyn_cast<clang::CallExpr>(S)) {
    addCall(*Call);
  }
}

bool PunRecorder::Scan::conflict(const Access &Write,
                                 const Access &Read) const {
  if (Write.Where.Base != Read.Where.Base ||
      Write.Where.Holder != Read.Where.Holder || Write.Type == Read.Type ||
      !Read.Reads)
    return false;
  const auto Unsigned = [&](clang::QualType Type) {
    return Type->isSignedIntegerType()
               ? Context.getCorrespondingUnsignedType(Type)
               : Type;
  };
  // Where only constants differ, the optimiser compares the addresses.
  return Unsigned(Write.Type) != Unsigned(Read.Type) &&
         Write.Where.Varying != Read.Where.Varying &&
         Write.BarriersBefore == Read.BarriersBefore &&
         Write.Where.mayReach(Read.Where) && Read.Where.mayReach(Write.Where) &&
         !areAlternatives(Write, Read);
}

static clang::SourceLocation laterOf(clang::SourceLocation A,
                                     clang::SourceLocation B, const Parse &P) {
  return A.isInvalid() ||
                 (B.isValid() &&
                  P.context().getSourceManager().isBeforeInTranslationUnit(A,
                                                                           B))
             ? B
             : A;
}

PunRecorder::PunRecorder(Recorder &R) : R(R) {}
PunRecorder::~PunRecorder() = default;

const PunRecorder::Scan &PunRecorder::scanOf(const clang::FunctionDecl &F) {
  auto [Entry, IsNew] = Scans.try_emplace(&F);
  if (!IsNew)
    return *Entry->second;
  Scan &New = *(Entry->second = std::make_unique<Scan>(*this));
  New.visit(F.getBody());
  return New;
}

void PunRecorder::record(const clang::FunctionDecl &F) {
  const Scan &Found = scanOf(F);
  const clang::PrintingPolicy Style = R.P.context().getPrintingPolicy();
  if (llvm::none_of(Found.Accesses,
                    [](const Access &A) { return A.Where.Cast.isValid(); }))
    return;
  for (const Access &Write : Found.Accesses)
    for (const Access &Read : Found.Accesses)
      if (Write.Writes && Found.conflict(Write, Read))
        // Of two casts, the earlier one usually gives a buffer its first type.
        R.add(R.P.spelling(laterOf(Write.Where.Cast, Read.Where.Cast, R.P)),
              TypePun{Write.Type.getAsString(Style),
                      Read.Type.getAsString(Style)});
}

} // namespace hipshift
