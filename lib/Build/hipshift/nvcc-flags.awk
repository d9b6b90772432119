# hipshift: off
# awk -f nvcc-flags.awk -- TABLE JOB WORD...
#
# Turns nvcc's flags into Clang's by nvcc-flags.txt, and prints the result for a shell's eval.
#
#   driver     The words are nvcc's. Prints the variables that hipcc.sh reads.
#   filter     The words are a command for Clang, with some of nvcc's flags. Prints the command.
#   libraries  Prints each library of the toolkit that ROCm can stand in for, and ROCm's.

BEGIN {
  job = ARGV[2]
  read_table(ARGV[1])
  for (i = 3; i < ARGC; i++) given[i - 2] = ARGV[i]
  if (job == "libraries") {
    for (name in library) print name, library[name]
    exit
  }
  if (job == "driver") add_habits()
  translate(given, ARGC - 3)
  mend_per_thread_streams(ARGV[1])
  forgive_warnings()
  if (job == "driver") print_variables()
  else for (i = 1; i <= count; i++) printf "%s", quoted(clang[i])
}

function fail(message) {
  print "hipshift: error: " message | "cat >&2"
  exit 1
}

function quoted(word,    pieces, n, i, text) {
  n = split(word, pieces, "'")
  text = pieces[1]
  for (i = 2; i <= n; i++) text = text "'\\''" pieces[i]
  return " '" text "'"
}

function read_table(file,    line, section, column, words, n, i) {
  while ((getline line <file) > 0) {
    sub(/\r$/, "", line)
    if (line ~ /^(#|$)/) continue
    split(line, column, / *\| */)
    n = split(column[1], words, " ")
    if (line ~ /^\[/) section = line
    else if (section == "[habits]") habits = habits " " line
    else if (section == "[host]") for (i = 1; i <= n; i++) host_only[words[i]]
    else if (section == "[gcc]") for (i = 1; i <= n; i++) gcc_only[words[i]]
    else if (section == "[libraries]") { if (column[5] == "") library[column[1]] = column[2] }
    else {
      traits[++rows] = " " column[2] " "
      becomes[rows] = column[3]
      advice[rows] = column[4]
      rows_of[words[1]] = rows_of[words[1]] " " rows
      for (i = 1; i <= n; i++) long_name[words[i]] = words[1]
      kind[words[1]] = traits[rows]
    }
  }
  close(file)
}

function add_habits(    words, n, i) {
  if ("HIPSHIFT_NVCC_HABITS" in ENVIRON) habits = ENVIRON["HIPSHIFT_NVCC_HABITS"]
  n = split(habits, words, " ")
  for (i = 1; i <= n; i++) emit(words[i])
}

function mend_per_thread_streams(table,    folder, i) {
  folder = table
  sub(/[^\/]*$/, "", folder)
  for (i = 1; i <= count; i++)
    if (clang[i] ~ /^-(fgpu-default-stream=per-thread|DHIP_API_PER_THREAD_DEFAULT_STREAM)/) {
      emit("-include")
      return emit(folder "per-thread.h")
    }
}

# Code that nvcc and GCC pass in silence draws other warnings from Clang.
function forgive_warnings(    i) {
  for (i = 1; i <= count; i++) if (clang[i] == "-Werror" && clang[i - 1] !~ /^-X/) return emit("-Wno-error")
}

function emit(word) { clang[++count] = word }

# nvcc splits at the commas that are neither quoted nor escaped. Brackets protect them here too.
function split_list(text, items,    n, i, c, quote, depth) {
  items[n = 1] = ""
  for (i = 1; i <= length(text); i++) {
    c = substr(text, i, 1)
    if (c == "\"") quote = !quote
    depth += (c == "(") - (c == ")")
    if (substr(text, i, 2) == "\\,") items[n] = items[n] substr(text, ++i, 1)
    else if (c == "," && !quote && !depth && !is_tool_list(items[n])) items[++n] = ""
    else items[n] = items[n] c
  }
  return n
}

function is_tool_list(text) { return text ~ /(^| )-W[alp](,[^ ]*)?$/ }

# As a shell does, through which nvcc runs the host compiler.
function split_words(text, words,    n, i, c, quote, open) {
  for (i = 1; i <= length(text); i++) {
    c = substr(text, i, 1)
    if (quote == "" && c ~ /[ \t\r\n]/) { open = 0; continue }
    if (!open) { words[++n] = ""; open = 1 }
    if (c == quote) quote = ""
    else if (quote == "" && c ~ /["']/) quote = c
    else if (c == "\\" && quote != "'" && substr(text, i + 1, 1) ~ (quote == "" ? "[^,]" : "[\"\\\\$]"))
      words[n] = words[n] substr(text, ++i, 1)
    else words[n] = words[n] c
  }
  return n + 0
}

function read_options(file,    line, text, status, words) {
  if (++open_files > 16) fail("'" file "' includes itself")
  while ((status = getline line <file) > 0) text = text "\n" line
  if (status < 0) fail("cannot read '" file "'")
  close(file)
  translate(words, split_words(text, words))
  open_files--
}

# Whether the next word belongs to this flag of Clang's.
function takes_word(flag) {
  return flag ~ /^-X[^=]*$/ ||
    flag ~ /^-([oxzuBT]|M[FTQ]|include|include-pch|i(dirafter|macros|quote|sysroot|system)|mllvm|target|rpath|-param|-sysroot)$/
}

function host_flag(flag,    name) {
  name = flag
  sub(/=.*/, "=", name)
  if (name in gcc_only || flag in gcc_only) return
  if (flag == "-Ofast") { emit("-O3"); name = flag = "-ffast-math" }
  # -ffp-contract=off is what --fmad=false becomes.
  if (name in host_only && flag != "-ffp-contract=off") emit("-Xarch_host")
  emit(flag)
}

function unwrap_host_flags(text,    words, n, i) {
  n = split_words(text, words)
  for (i = 1; i <= n; i++) {
    if (count && takes_word(clang[count]) && clang[count - 1] !~ /^-X/) emit(words[i])
    else if (words[i] ~ /^-(O[0gs]|ffp-contract=off)$/) { emit("-Xarch_host"); emit(words[i]) }
    else if (words[i] ~ /^-l/) link_library(substr(words[i], 3))
    else if (words[i] !~ /^-std=(c|gnu)\+\+(98|03|0x|11|14)$/) host_flag(words[i])
  }
}

function link_library(name,    stem) {
  stem = name
  sub(/_static(_nocallback)?$/, "", stem)
  # With two OpenMP runtimes in a program, every thread would take itself for the first.
  if (name == "gomp" && job == "driver") emit("-fopenmp")
  else if (!(stem in library)) emit("-l" name)
  else if (library[stem] != "") emit("-l" library[stem])
}

function find_row(name, item,    list, n, i) {
  n = split(rows_of[name], list, " ")
  for (i = 1; i <= n; i++)
    if (traits[list[i]] !~ / =/ || index(traits[list[i]], " =" item " ")) return list[i]
  return 0
}

function apply(name, item,    row, words, n, i) {
  if (!(row = find_row(name, item))) fail("'" name "' does not take '" item "'")
  if (traits[row] ~ / error / || (traits[row] ~ / step / && job == "filter"))
    fail("Clang has no counterpart of '" name "'; " advice[row])
  seen[name] = seen[name] quoted(item)
  last[name] = item
  if (name == "--compiler-options") unwrap_host_flags(item)
  else if (name == "--library") link_library(item)
  else if (name == "--options-file") read_options(item)
  else if (name == "--linker-options") {
    # A path with blanks comes as one word from CMake.
    n = item ~ /^[-"]/ && item !~ /=/ && job == "driver" ? split_words(item, words) : split(item, words, "\n")
    for (i = 1; i <= n; i++) { emit("-Xlinker"); emit(words[i]) }
  } else {
    n = split(becomes[row], words, " ")
    for (i = 1; i <= n; i++) emit(sub(/%$/, "", words[i]) ? words[i] item : words[i])
  }
}

function apply_value(name, value,    items, n, i) {
  # CMake gives a filter whole paths, and the project may lie in a folder with a comma.
  if (kind[name] !~ / list / || (job == "filter" && name ~ /include-path|system-include/)) return apply(name, value)
  n = split_list(value, items)
  for (i = 1; i <= n; i++) if (items[i] != "") apply(name, items[i])
}

function translate(words, n,    i, word, flag, name, value, first, items) {
  for (i = 1; i <= n; i++) {
    flag = word = words[i]
    sub(/=.*/, "", flag)
    name = flag in long_name ? long_name[flag] : ""
    value = flag == word ? words[i + 1] : substr(word, length(flag) + 2)
    first = substr(word, 1, 2)
    # Clang has these flags too, with other values or none.
    if (word == "-O" && value !~ /^[0-9]$/) name = ""
    if (flag == "-Werror" && split_list(value, items) && !find_row(name, items[1])) name = ""

    if (word ~ /^,?-[^,("]*,-[A-Za-z]/ && !is_tool_list(word) && !(name != "" && kind[name] ~ / list /)) {
      # A variable held the value of an -Xcompiler that the translation has removed.
      apply_value("--compiler-options", word)
    } else if (name != "" && kind[name] !~ / (value|list) /) {
      if (flag == word) apply(name, "")
      else emit(word)
    } else if (name != "") {
      if (flag == word && ++i > n) fail("'" word "' needs a value")
      apply_value(name, value)
    } else if (first in long_name && kind[long_name[first]] ~ / joined /) {
      apply_value(long_name[first], substr(word, 3))
    } else if (takes_word(word) && i < n) {
      emit(word)
      emit(words[++i])
    } else if (word ~ /^@/ && job == "driver") {
      read_options(substr(word, 2))
    } else if (word !~ /^(-t[0-9]+|arch=compute_.*|,?code=(sm|compute)_.*)?$/) {
      host_flag(word)
    }
  }
}

function set(variable, value) { print variable "=" substr(quoted(value), 2) }

function find_step(    names, n, i) {
  n = split("version help list-gpu-code list-gpu-arch clean-targets ptx cubin fatbin", names, " ")
  for (i = 1; i <= n; i++) if ("--" names[i] in seen) return names[i]
  if (preprocesses) return "preprocess"
  if ("--run" in seen && inputs ~ /^ '[^']*'$/ && inputs !~ /\.(cu|hip|c|cc|cpp|cxx|o)'$/) return "run"
  if ("--device-link" in seen) return "device-link"
  return "--lib" in seen ? "lib" : compiles ? "compile" : "link"
}

function is_for_clang_alone(flag) {
  return flag ~ /^-(X[aco]|R|mllvm|target|nogpu|gline|-(rocm|hip|gpu|target|(no-)?offload))/ ||
    flag ~ /^-(f|m)(no-)?(gpu|hip|cuda|offload|template|lto|strict-return|strict-float|unsafe-fp|wavefront|cumode|code-object)/
}

# Sorts Clang's words by the commands that need them.
function sort_words(    i, word, value, text) {
  for (i = 1; i <= count; i++) {
    word = clang[i]
    value = takes_word(word) ? clang[++i] : ""
    text = quoted(word) (takes_word(word) ? quoted(value) : "")
    if (word == "-o") output = value
    else if (word ~ /^-x/) language = value substr(word, 3)
    else if (word == "-c") compiles = 1
    else if (word ~ /^-std=/) standard = word
    else if (word ~ /^-(l|Wl,|Xlinker$)/ || word ~ /^[^-].*\.(a|so|so\.[0-9.]+)$/) libraries = libraries text
    else if (word ~ /^--offload-arch=/) gpus = gpus text
    else if (word !~ /^-./) inputs = inputs text
    else if (word !~ /^-(v|save-temps)$/) {
      flags = flags text
      if (word == "-Xarch_host") c_flags = c_flags quoted(value)
      else if (!is_for_clang_alone(word)) c_flags = c_flags text
    }

    if (word ~ /^-(E|M|MM)$/) preprocesses = 1
    if (word ~ /^-(S|fsyntax-only|-offload-device-only)$/) compiles = 1
    # hipcc.sh knows relocatable objects only in the form that every Clang can write.
    if (word == "-fgpu-rdc") flags = flags quoted("--no-offload-new-driver")
    if (word ~ /^-O/) optimise = ""
    if (word == "-Xarch_host" && value ~ /^-O/ && optimise != "") optimise = "-Xarch_device -O3"
    if (word ~ /^--rocm-path=/) rocm = substr(word, 13)
    if (word ~ /^-L/) folders = folders quoted(substr(word, 3))
  }
}

function print_variables() {
  # nvcc optimises device code unasked.
  optimise = "-O3"
  rocm = "/opt/rocm"
  sort_words()
  set("step", find_step())
  set("flags", flags " " optimise)
  set("c_flags", c_flags)
  set("gpus", gpus)
  set("inputs", inputs)
  set("libraries", libraries)
  set("folders", folders)
  set("output", output)
  set("language", language == "none" ? "" : language)
  set("standard", standard)
  set("rocm", rocm)
  set("verbose", "--verbose" in seen || "--dryrun" in seen ? "yes" : "")
  set("dry", "--dryrun" in seen ? "yes" : "")
  set("runs", "--run" in seen ? "yes" : "")
  set("run_arguments", seen["--run-args"])
  set("output_folder", last["--output-directory"])
  set("host_compiler", last["--compiler-bindir"])
}
