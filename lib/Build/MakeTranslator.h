//===- MakeTranslator.h - How a statement reads in a HIP build --*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_MAKETRANSLATOR_H
#define HIPSHIFT_BUILD_MAKETRANSLATOR_H

#include "Build/MakeProject.h"
#include "Build/Statements.h"

namespace hipshift {

/// Puts the edits that give \p Source its HIP form into \p Result.
void translateMakeStatement(const MakeStatement &Source,
                            const MakeProject &Project, Statement &Result);

/// Whether no edit gives \p Source a HIP form.
bool mustRunAsItIs(const MakeStatement &Source, const MakeProject &Project);

/// Makes the fixed paths in \p Source lead to the stand-in for the toolkit.
void leadToStandIn(const MakeStatement &Source, const MakeProject &Project,
                   bool IsPortable, Rewrite &Changes);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_MAKETRANSLATOR_H
