//===- Address.cpp - How addresses differ between lanes -------------------===//

#include "Sim/Jit/Loops/Address.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Machine/WaveCode.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

namespace hipshift::sim {

using namespace PatternMatch;

AddressAnalysis::AddressAnalysis(LLVMContext &Context, VaryingValues &Varying)
    : Varying(Varying),
      Builder(Context, ConstantFolder(),
              IRBuilderCallbackInserter([this](Instruction *I) {
                if (any_of(I->operands(), [&](Value *V) { return varies(V); }))
                  this->Varying.insert(I);
              })) {}

void AddressAnalysis::addTerms(Sum &To, Value *V, uint64_t Factor,
                               unsigned Depth) {
  constexpr unsigned MaxDepth = 6;
  Value *A, *B;
  ConstantInt *C;
  auto Add = [&](Value *Term, uint64_t Times) {
    addTerms(To, Term, Factor * Times, Depth + 1);
  };
  auto *I =
      varies(V) && Depth < MaxDepth ? dyn_cast<BinaryOperator>(V) : nullptr;
  if (!I) {
    To[V] += Factor;
    return;
  }
  if (match(I, m_Add(m_Value(A), m_Value(B))) ||
      (match(I, m_Or(m_Value(A), m_Value(B))) &&
       haveNoCommonBitsSet(A, B, SimplifyQuery(I->getDataLayout())))) {
    Add(A, 1);
    Add(B, 1);
  } else if (match(I, m_Sub(m_Value(A), m_Value(B)))) {
    Add(A, 1);
    Add(B, -1);
  } else if (match(I, m_c_Mul(m_Value(A), m_ConstantInt(C)))) {
    Add(A, C->getSExtValue());
  } else if (match(I, m_Shl(m_Value(A), m_ConstantInt(C)))) {
    Add(A, uint64_t(1) << C->getLimitedValue(63));
  } else {
    To[V] += Factor;
  }
}

AddressAnalysis::Sum AddressAnalysis::takeVaryingTerms(Sum &From) {
  Sum Taken;
  From.remove_if([&](const auto &Term) {
    return varies(Term.first) && Taken.insert(Term).second;
  });
  return Taken;
}

Value *AddressAnalysis::total(const Sum &Terms, Type *Ty) {
  if (Terms.empty())
    return Constant::getNullValue(Ty);
  Value *&Total = Totals[{Terms.begin(), Terms.end()}];
  if (Total)
    return Total;
  for (auto [Term, Factor] : Terms) {
    if (Factor != 1)
      Term = Builder.CreateMul(
          Term, Builder.CreateTrunc(Builder.getInt64(Factor), Ty));
    Total = Total ? Builder.CreateAdd(Total, Term) : Term;
  }
  return Total;
}

Address AddressAnalysis::split(Value *Pointer, Instruction &User) {
  if (Builder.GetInsertBlock() != User.getParent())
    Totals.clear();
  Builder.SetInsertPoint(&User);
  if (!varies(Pointer))
    return {Pointer};

  // Offsets in LDS and in private memory have 32 bits.
  Type *Word = Builder.getInt32Ty(), *Long = Builder.getInt64Ty();
  Sum Wide, Narrow;
  while (varies(Pointer)) {
    Value *Offset;
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(Pointer)) {
      Pointer = Cast->getPointerOperand();
    } else if (Value *From;
               match(Pointer, m_PtrAdd(m_Value(From), m_Value(Offset))) &&
               is_contained({Word, Long}, Offset->getType())) {
      addTerms(Offset->getType() == Word ? Narrow : Wide, Offset, 1);
      Pointer = From;
    } else {
      Wide[Builder.CreatePtrToInt(Pointer, Long)] = 1;
      Pointer = ConstantPointerNull::get(Builder.getPtrTy());
    }
  }
  if (!Narrow.empty())
    Wide[Builder.CreateSExt(total(Narrow, Word), Long)] = 1;

  Address A;
  Sum Index = takeVaryingTerms(Wide), Bias;
  A.Base = Builder.CreatePtrAdd(Pointer, total(Wide, Long));
  Type *Ty = Long;
  if (Index.size() == 1) {
    Value *Term = Index.front().first, *Extended;
    A.Scale = std::exchange(Index.front().second, 1);
    if (match(Term, m_ZExtOrSExt(m_Value(Extended))) &&
        Extended->getType() == Word) {
      A.IsSigned = isa<SExtInst>(Term);
      Ty = Word;
      addTerms(Bias, Extended, 1);
      Index = takeVaryingTerms(Bias);
    }
  }
  A.Index = total(Index, Ty);
  A.Bias = total(Bias, Ty);
  A.Stride = strideOf(A.Index);
  return A;
}

std::optional<int64_t> AddressAnalysis::strideOf(Value *V) {
  if (!varies(V))
    return 0;
  if (auto *A = dyn_cast<Argument>(V))
    return is_contained({Input::X, Input::Index}, inputOf(*A));
  // A value that depends on itself is taken to change alike in all lanes.
  if (auto [Known, IsNew] = Strides.try_emplace(V, 0); !IsNew)
    return Known->second;
  std::optional<int64_t> Stride = guessStride(cast<Instruction>(*V));
  return Strides[V] = Stride;
}

std::optional<int64_t> AddressAnalysis::guessStride(Instruction &I) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
      (hostFunctionOf(I) && I.mayReadOrWriteMemory()))
    return std::nullopt;
  SmallVector<int64_t> Of;
  for (Value *Operand : drop_begin(I.operands(), isa<SelectInst>(I))) {
    std::optional<int64_t> Stride = strideOf(Operand);
    if (!Stride)
      return std::nullopt;
    Of.push_back(*Stride);
  }
  const auto *Moving = find_if(Of, [](int64_t Stride) { return Stride != 0; });
  if (Moving == Of.end())
    return 0;
  if (isa<PHINode, SelectInst, CastInst, FreezeInst, MinMaxIntrinsic>(I))
    return *Moving;
  if (!isa<BinaryOperator, GetElementPtrInst>(I))
    return std::nullopt;

  std::optional<uint64_t> Right;
  if (auto *Known = dyn_cast<ConstantInt>(I.getOperand(1)))
    Right = Known->getValue().trySExtValue();
  uint64_t Left = Of[0];
  auto If = [](bool Holds, uint64_t Stride) {
    return Holds ? std::optional<int64_t>(Stride) : std::nullopt;
  };
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr:
  case Instruction::Add:
  case Instruction::Or:
    return Left + Of[1];
  case Instruction::Sub:
    return Left - Of[1];
  case Instruction::Mul:
    return If(Right.has_value(), Left * Right.value_or(0));
  case Instruction::Shl:
    return If(Right && *Right < 64, Left << Right.value_or(0) % 64);
  // These take an index apart into a row and a column.
  case Instruction::And:
    if (Left == 1 && Right && *Right % ChunkLanes == 0)
      return 0;
    return If(Left && !Of[1] &&
                  Right.value_or(UINT64_MAX) / Left % ChunkLanes ==
                      ChunkLanes - 1,
              Left);
  case Instruction::URem:
  case Instruction::SRem:
    return If(!Of[1] && Right.value_or(ChunkLanes) >= ChunkLanes, Left);
  case Instruction::UDiv:
  case Instruction::SDiv:
    return If(!Of[1] && Left == 1 && Right.value_or(ChunkLanes) >= ChunkLanes,
              0);
  case Instruction::LShr:
  case Instruction::AShr:
    if (!Right || *Right >= 64)
      return std::nullopt;
    if (countr_zero(Left) >= int(*Right))
      return Left >> *Right;
    return If(Left * ChunkLanes <= uint64_t(1) << *Right, 0);
  default:
    return std::nullopt;
  }
}

} // namespace hipshift::sim
