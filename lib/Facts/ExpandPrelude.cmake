# Writes OUTPUT: the files of PRELUDE as one, with their own macros expanded, so
# that each declaration can be told apart on tokens. The #defines stay,
# apart from those named like __VECTORS, which only serve to write it.
list(TRANSFORM PRELUDE PREPEND "--include=")
execute_process(COMMAND ${COMPILER} -x c++ -E -P -dD -nostdinc ${PRELUDE} /dev/null
  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
# What comes before the first line is the compiler's own.
string(FIND "${text}" "#pragma clang force_cuda_host_device" start)
string(SUBSTRING "${text}" ${start} -1 text)
string(REGEX REPLACE "#define __[A-Z][A-Z0-9_]*\\([^\n]*\n" "" text "${text}")
file(WRITE ${OUTPUT} "${text}")
