//===- Services.h - What compiled kernels call ------------------*- C++ -*-===//
//
// Every argument and result is a pointer or 64 bits of integer, which lets the
// JIT call them all in one way.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_MACHINE_SERVICES_H
#define HIPSHIFT_SIM_MACHINE_SERVICES_H

#include "Sim/Machine/Lane.h"

namespace hipshift::sim {

namespace service {

Lane *currentLane();

/// Waits for the wave at a site, and returns this lane's result.
uint64_t meet(Lane &L, uint64_t Site, uint64_t A, uint64_t B, uint64_t C,
              uint64_t D);
/// Meets without operands, if Condition holds. The result means nothing.
uint64_t meetIf(Lane &L, uint64_t Site, uint64_t Condition);
/// Carries out a site's operation for lanes that are in lockstep.
void exchangeInWave(Lane &L, uint64_t Site, const ExchangeColumns &Values,
                    LaneMask Active);
/// Brackets a call of a function in which lanes meet.
void enterCall(Lane &L, uint64_t Site);
void leaveCall(Lane &L);
/// ds_gws_barrier: waits until Others more workgroups have arrived.
void globalBarrier(Lane &L, uint64_t Site, uint64_t Others);

/// Index is into Kernel::Accesses. The first stops the run if the access is out
/// of bounds or misaligned. The second comes after the access, and stops the
/// run if that raced with another wave's.
void checkAccess(Lane &L, const char *Address, uint64_t Size, uint64_t Index);
void trackAccess(Lane &L, const char *Address, uint64_t Size, uint64_t Index);
/// No access from now on races with an earlier one.
void forgetAccesses(Lane &L);

void noteChange(Lane &L, uint64_t HasChanged);
void checkStack(Lane &L, uint64_t Line);
[[noreturn]] void stopKernel(Lane &L, const char *Message, uint64_t Line);
void stopIf(Lane &L, uint64_t Condition, const char *Message, uint64_t Line);

uint64_t isShared(Lane &L, const char *Address);
uint64_t isPrivate(Lane &L, const char *Address);

char *allocate(Lane &L, uint64_t Size);
void release(Lane &L, char *Address);

/// Time passes only when it is read, so that runs repeat exactly.
uint64_t readClock(Lane &L);
uint64_t readWallClock(Lane &L);
constexpr int WallClockKHz = 100'000;

/// s_getreg and s_setreg.
uint64_t getRegister(Lane &L, uint64_t Field);
void setRegister(Lane &L, uint64_t Field, uint64_t Value);

} // namespace service

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_SERVICES_H
