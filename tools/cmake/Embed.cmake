# Writes OUTPUT, a C++ file whose FUNCTION returns the text of FILES. See hipshift_embed.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${name} text)
  string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"Support/EmbeddedFile.h\"
#include <string_view>
using namespace std::string_view_literals;
namespace hipshift {
llvm::ArrayRef<EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile Files[] = {
${entries}  };
  return Files;
}
}
")
