# Completion for bash. It reads hipshift's own --help, so it knows every flag.
# shellcheck shell=bash

_hipshift_words() { # PROGRAM COMMAND FLAG WORD
  local help
  if [[ -z $2 ]]; then
    "$1" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'
    printf '%s\n' --help --version
    return
  fi
  help=$("$1" "$2" --help 2>/dev/null)
  if [[ $4 == -* ]]; then
    sed -n 's/^  \(-[-[:alnum:]]*\).*/\1/p' <<<"$help"
  elif [[ $3 == -* ]]; then
    awk -v flag="$3=<value>" '/^  -/ { here = $1 == flag } here && /^    =/ { print substr($1, 2) }' <<<"$help"
  elif [[ $2 == explain ]]; then
    "$1" explain | cut -d' ' -f1
  fi
}

_hipshift() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} command=
  ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
  if [[ $command == simulate && $flag == -- ]]; then
    mapfile -t COMPREPLY < <(compgen -c -- "$word")
    return
  fi
  # Bash splits --flag=value into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  mapfile -t COMPREPLY < <(compgen -W "$(_hipshift_words "${1/#\~/$HOME}" "$command" "$flag" "$word")" -- "$word")
}

complete -o default -F _hipshift hipshift
