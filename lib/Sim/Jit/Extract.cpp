//===- Extract.cpp - One kernel, as a module of its own -------------------===//

#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Services.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace hipshift::sim {
namespace {

/// Copies functions as references to them turn up.
class Extractor final : public ValueMaterializer {
public:
  Extractor(Emitter &E, Program &P) : E(E), P(P) {}

  Function *extract(Function &Source);

private:
  Value *materialize(Value *V) override;
  Function *copyOf(Function &Source);
  Constant *copyOf(GlobalVariable &Source);
  void copyBodies();
  void lowerFunctionPointers();

  Emitter &E;
  Program &P;
  ValueToValueMapTy Values;
  MapVector<Function *, Function *> Functions;
  DenseMap<GlobalVariable *, GlobalVariable *> LdsVariables;
  size_t Copied = 0;
};

} // namespace

/// The simulator replaces the device library's allocator, which needs slabs
/// from the host and would hide the bounds of each block.
static bool isAllocator(const Function &F) {
  return F.getName() == "__ockl_dm_alloc" || F.getName() == "__ockl_dm_dealloc";
}

static bool hasIndirectCalls(Module &M) {
  return any_of(M, [](Function &F) {
    return any_of(instructions(F), [](Instruction &I) {
      return isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall();
    });
  });
}

Value *Extractor::materialize(Value *V) {
  auto *Named = dyn_cast<GlobalValue>(V);
  if (!Named)
    return nullptr;
  if (auto *F = dyn_cast<Function>(V); F && F->isIntrinsic())
    return E.IR.getOrInsertFunction(F->getName(), F->getFunctionType())
        .getCallee();
  if (GlobalObject *Definition = P.resolve(*Named))
    Named = Definition;
  if (auto *F = dyn_cast<Function>(Named))
    return copyOf(*F);
  return ConstantExpr::getPointerCast(copyOf(cast<GlobalVariable>(*Named)),
                                      V->getType());
}

Function *Extractor::copyOf(Function &Source) {
  Function *&Copy = Functions[&Source];
  if (!Copy)
    Copy = Function::Create(Source.getFunctionType(),
                            GlobalValue::InternalLinkage, "device", E.IR);
  return Copy;
}

Constant *Extractor::copyOf(GlobalVariable &Source) {
  if (Source.getAddressSpace() == Lds) {
    GlobalVariable *&Copy = LdsVariables[&Source];
    if (!Copy) {
      Copy = new GlobalVariable(E.IR, Source.getValueType(), false,
                                GlobalValue::ExternalLinkage, nullptr, "lds",
                                nullptr, GlobalValue::NotThreadLocal, Lds);
      Copy->setAlignment(Source.getAlign());
    }
    return Copy;
  }
  if (Source.isDeclaration())
    stop("undefined device variable '" + demangle(Source.getName()) +
         "'; one that another file defines needs -fgpu-rdc");
  return ConstantExpr::getIntToPtr(
      E.getInt64(reinterpret_cast<uintptr_t>(P.addressOf(Source))),
      Source.getType());
}

void Extractor::copyBodies() {
  for (; Copied < Functions.size(); ++Copied) {
    auto [Source, Copy] = Functions.begin()[Copied];
    if (Source->isDeclaration() || isAllocator(*Source)) {
      E.SetInsertPoint(BasicBlock::Create(E.getContext(), "", Copy));
      if (!isAllocator(*Source) || Copy->arg_size() != 1) {
        E.stopWith("call of undefined device function '" +
                   demangle(Source->getName()) +
                   "' (one that another file defines needs -fgpu-rdc)");
        E.CreateUnreachable();
      } else if (Source->getName() == "__ockl_dm_dealloc") {
        E.callService(service::release, {Copy->getArg(0)});
        E.CreateRetVoid();
      } else {
        E.CreateRet(E.callService(service::allocate, {Copy->getArg(0)},
                                  Copy->getReturnType()));
      }
      continue;
    }
    P.readBody(*Source);
    for (auto [From, To] : zip(Source->args(), Copy->args()))
      Values[&From] = &To;
    SmallVector<ReturnInst *> Returns;
    // The copy shares the source's lines, and leaves the rest of its debug
    // information behind.
    CloneFunctionAttributesInto(Copy, Source, Values, false, nullptr, this);
    CloneFunctionBodyInto(*Copy, *Source, Values, RF_NoModuleLevelChanges,
                          Returns, "", nullptr, nullptr, this);
    for (Instruction &I : instructions(Copy))
      I.dropDbgRecords();
    Copy->setLinkage(GlobalValue::InternalLinkage);
  }
}

/// A function pointer may come from another kernel, so it is a number that
/// each kernel maps to its own copy of the function.
void Extractor::lowerFunctionPointers() {
  SmallVector<Function *> Callees;
  if (hasIndirectCalls(E.IR))
    append_range(Callees, P.addressTakenFunctions());
  for (Function *Source : Callees)
    copyOf(*Source);
  copyBodies();

  for (auto [Source, Copy] : Functions)
    Copy->replaceUsesWithIf(ConstantExpr::getIntToPtr(
                                E.getInt64(P.addressOf(*Source)), E.getPtrTy()),
                            [](Use &U) {
                              auto *Call = dyn_cast<CallInst>(U.getUser());
                              return !Call || !Call->isCallee(&U);
                            });

  Function *Lookup =
      Function::Create(FunctionType::get(E.getPtrTy(), {E.getInt64Ty()}, false),
                       GlobalValue::InternalLinkage, "lookup", E.IR);
  E.forEach<CallInst>([&](CallInst &Call) {
    if (Call.isIndirectCall())
      Call.setCalledOperand(E.CreateCall(
          Lookup, E.CreatePtrToInt(Call.getCalledOperand(), E.getInt64Ty())));
  });
  if (Lookup->use_empty())
    return Lookup->eraseFromParent();

  auto NewBlock = [&] {
    return BasicBlock::Create(E.getContext(), "", Lookup);
  };
  E.SetInsertPoint(NewBlock());
  SwitchInst *Switch = E.CreateSwitch(Lookup->getArg(0), NewBlock());
  E.SetInsertPoint(Switch->getDefaultDest());
  E.stopWith("call through a pointer to no device function");
  E.CreateUnreachable();
  for (Function *Source : Callees) {
    ConstantInt *Number = E.getInt64(P.addressOf(*Source));
    if (Switch->findCaseValue(Number) != Switch->case_default())
      continue;
    E.SetInsertPoint(NewBlock());
    Switch->addCase(Number, E.GetInsertBlock());
    E.CreateRet(copyOf(*Source));
  }
}

Function *Extractor::extract(Function &Source) {
  Function *Copy = copyOf(Source);
  copyBodies();
  lowerFunctionPointers();
  return Copy;
}

void extractKernel(Emitter &E, Program &P, Function &Source, Kernel &K) {
  Function *Body = Extractor(E, P).extract(Source);

  Function *Entry =
      Function::Create(FunctionType::get(E.getVoidTy(), {E.getPtrTy()}, false),
                       GlobalValue::ExternalLinkage, EntryName, E.IR);
  Entry->setDoesNotRecurse();
  E.SetInsertPoint(BasicBlock::Create(E.getContext(), "", Entry));
  const DataLayout &Layout = E.IR.getDataLayout();
  SmallVector<Value *> Arguments;
  for (Argument &A : Source.args()) {
    Type *Ty = A.hasByRefAttr() ? A.getParamByRefType() : A.getType();
    MaybeAlign Stated = A.hasByRefAttr() ? A.getParamAlign() : std::nullopt;
    size_t Offset =
        alignTo(K.ArgumentBytes, Layout.getValueOrABITypeAlignment(Stated, Ty));
    K.Parameters.push_back({Offset, Layout.getTypeAllocSize(Ty)});
    K.ArgumentBytes = Offset + K.Parameters.back().Size;
    Value *Address = E.CreatePtrAdd(Entry->getArg(0), E.getInt64(Offset));
    Arguments.push_back(A.hasByRefAttr()
                            ? E.CreateAddrSpaceCast(Address, A.getType())
                            : E.CreateLoad(Ty, Address));
  }
  E.CreateCall(Body, Arguments)->setAttributes(Body->getAttributes());
  E.CreateRetVoid();

  Source.getFnAttribute("amdgpu-flat-work-group-size")
      .getValueAsString()
      .split(',')
      .second.getAsInteger(10, K.MaxThreads);
}

/// Keeps only what decides how values are passed.
static AttributeList abiAttributes(LLVMContext &Context, AttributeList Old,
                                   unsigned Parameters) {
  auto Filter = [&](AttributeSet Set) {
    AttrBuilder Kept(Context);
    for (auto Kind :
         {Attribute::ZExt, Attribute::SExt, Attribute::ByVal, Attribute::ByRef})
      if (Set.hasAttribute(Kind))
        Kept.addAttribute(Set.getAttribute(Kind));
    return AttributeSet::get(Context, Kept);
  };
  SmallVector<AttributeSet> Sets;
  for (unsigned I = 0; I < Parameters; ++I)
    Sets.push_back(Filter(Old.getParamAttrs(I)));
  return AttributeList::get(Context, {}, Filter(Old.getRetAttrs()), Sets);
}

static void normalize(Emitter &E, Function &F) {
  AttributeList Old = F.getAttributes();
  F.setAttributes(abiAttributes(E.getContext(), Old, F.arg_size()));
  F.setCallingConv(CallingConv::C);
  F.clearMetadata();
  F.setDoesNotThrow();
  for (Attribute Kept : {Old.getFnAttr(Attribute::NoRecurse),
                         Old.getFnAttr("denormal-fp-math-f32")})
    if (Kept.isValid())
      F.addFnAttr(Kept);

  SmallVector<Constant *> Expressions;
  for (Instruction &I : instructions(F)) {
    I.dropUnknownNonDebugMetadata(LLVMContext::MD_tbaa);
    I.dropPoisonGeneratingFlags();
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call) {
      Call->setAttributes(abiAttributes(E.getContext(), Call->getAttributes(),
                                        Call->arg_size()));
      Call->setCallingConv(CallingConv::C);
      Call->setTailCall(false);
    }
    for (Use &Operand : I.operands()) {
      // An undefined value would be whatever a host register happens to hold.
      if (isa<UndefValue>(Operand))
        Operand = Constant::getNullValue(Operand->getType());
      auto *Expression = dyn_cast<ConstantExpr>(Operand);
      if (Expression && !(Call && Call->isCallee(&Operand)))
        Expressions.push_back(Expression);
    }
  }
  for (GlobalVariable &V : E.IR.globals())
    convertUsersOfConstantsToInstructions(&V, &F, false);
  convertUsersOfConstantsToInstructions(Expressions, &F, false, true);
}

void normalize(Emitter &E) {
  for (Function &F : E.IR)
    if (!F.isDeclaration())
      normalize(E, F);
  E.forEach<IntrinsicInst>([](IntrinsicInst &I) {
    if (I.isAssumeLikeIntrinsic() && I.use_empty())
      I.eraseFromParent();
  });
}

} // namespace hipshift::sim
