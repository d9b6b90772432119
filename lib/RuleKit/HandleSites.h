//===- HandleSites.h - Code that may use a handle as an integer -*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_HANDLESITES_H
#define HIPSHIFT_RULEKIT_HANDLESITES_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Sites for Facts::parsesAround. Most code only declares its handles and
/// passes them on, which tokens can tell.
SmallVector<const Token *> findHandleSites(RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_HANDLESITES_H
